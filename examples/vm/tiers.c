/* Compiles while the program runs. A hot function is compiled at once. If the fast engine did that
 * and it stays hot, a copy goes to LLVM on another thread, which swaps the function's entry in the
 * stub table. No code is patched, and none is freed before the end, since calls may be in it. */
#include "circuits.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define PROMOTION_FACTOR 10

struct promotion {
    struct vm *vm;
    uint32_t function;
    void *replaces;
    gate_circuit *copy; /* in a module that belongs to the thread */
    pthread_t thread;
    struct promotion *next;
};

struct tiers {
    struct jit_settings settings;
    gate_jit *jit;
    pthread_mutex_t maps_lock;
    gate_circuit *circuits[MAX_FUNCTIONS]; /* compiled by the fast engine, and not promoted yet */
    struct promotion *promotions;
    uint32_t serial;
    atomic_ulong by_engine[GATE_ENGINE_FAST + 1];
};

static void compile(struct vm *vm, gate_module *m, gate_engine engine)
{
    struct tiers *t = vm->tiers;
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, t->settings.level);
    gate_options_set_stack_maps(options, t->settings.stack_maps);
    gate_unit unit = gate_jit_add(t->jit, m, options);
    gate_options_free(options);
    if (!unit)
        vm_fail("%s", gate_jit_error(t->jit));
    for (size_t i = 0; i < gate_jit_circuit_count(t->jit, unit); i++)
        t->by_engine[gate_jit_circuit_engine(t->jit, unit, i)]++;

    pthread_mutex_lock(&t->maps_lock);
    if (!gate_walker_add_maps(vm->walker, gate_jit_stack_maps(t->jit, unit),
                              gate_jit_stack_maps_size(t->jit, unit)))
        vm_fail("cannot read the stack maps");
    pthread_mutex_unlock(&t->maps_lock);
}

static void *compile_circuit(struct vm *vm, gate_circuit *c, gate_engine engine)
{
    gate_module *m = gate_circuit_module(c);
    compile(vm, m, engine);
    return gate_jit_lookup(vm->tiers->jit, gate_symbol_name(m, gate_circuit_symbol(c)));
}

static void *run_promotion(void *context)
{
    struct promotion *p = context;
    void *code = compile_circuit(p->vm, p->copy, GATE_ENGINE_LLVM);
    /* If a guard has failed meanwhile, the entry has changed and this code is out of date. */
    atomic_compare_exchange_strong(&p->vm->glue.stubs[STUB_FUNCTIONS + p->function], &p->replaces,
                                   code);
    gate_module_free(gate_circuit_module(p->copy));
    return NULL;
}

static void promote(struct vm *vm, uint32_t function, const char *name)
{
    struct tiers *t = vm->tiers;
    gate_module *m = gate_module_new("promoted", NULL);
    gate_circuit *copy = gate_module_copy_circuit(m, t->circuits[function], name);
    struct promotion *p = malloc(sizeof *p);
    if (!copy || !p)
        vm_fail("cannot copy %s", name);
    gate_circuit_set_frame_kind(copy, FRAME_OF_PROMOTED);
    *p = (struct promotion){.vm = vm,
                            .function = function,
                            .replaces = vm->glue.stubs[STUB_FUNCTIONS + function],
                            .copy = copy,
                            .next = t->promotions};
    if (pthread_create(&p->thread, NULL, run_promotion, p))
        vm_fail("cannot start a thread");
    t->promotions = p;
}

static void wait_for_promotions(struct tiers *t)
{
    for (struct promotion *p; (p = t->promotions); free(p)) {
        pthread_join(p->thread, NULL);
        t->promotions = p->next;
    }
}

static void keep_circuit(struct tiers *t, uint32_t function, gate_circuit *c)
{
    if (t->circuits[function])
        gate_module_free(gate_circuit_module(t->circuits[function]));
    t->circuits[function] = c;
}

static void heat(struct vm *vm, uint32_t function)
{
    struct tiers *t = vm->tiers;
    const struct function *f = &vm->functions[function];
    _Atomic(void *) *entry = &vm->glue.stubs[STUB_FUNCTIONS + function];
    /* A failed guard inside a `try` would have to rebuild the native frame of that handler. */
    if (f->has_try || !f->name)
        return;
    char name[64];
    snprintf(name, sizeof name, "%.40s.%u", f->name, ++t->serial);
    if (*entry == vm->glue.stubs[OP_ENTER]) {
        struct description d = describe_vm(NULL);
        keep_circuit(t, function, build_function(&d, vm, function, name));
        if (gate_module_error(d.m))
            vm_fail("%s", gate_module_error(d.m));
        *entry = compile_circuit(vm, t->circuits[function], t->settings.engine);
    } else if (t->circuits[function] && t->settings.engine == GATE_ENGINE_FAST) {
        promote(vm, function, name);
        keep_circuit(t, function, NULL);
    } else {
        /* However slow the other thread is, a stress run gets to try its code. */
        if (vm->stress)
            wait_for_promotions(t);
        return;
    }
    vm->code[f->start].data = (uint64_t)vm->hot * PROMOTION_FACTOR;
}

void tiers_start(struct vm *vm, struct jit_settings settings)
{
    struct tiers *t = calloc(1, sizeof *t);
    if (!t || !(t->jit = gate_jit_new()))
        vm_fail("out of memory");
    t->settings = settings;
    pthread_mutex_init(&t->maps_lock, NULL);
    vm->tiers = t;
    vm->heat = vm->hot ? heat : NULL;

    struct description d = describe_vm(NULL);
    build_stubs(&d);
    compile(vm, d.m, settings.engine);
    for (size_t i = 0; i < gate_module_stub_count(d.m); i++) {
        gate_stub stub = gate_module_stub(d.m, i);
        if (gate_stub_symbol(d.m, stub))
            vm->glue.stubs[gate_stub_index(d.m, stub)] =
                gate_jit_lookup(t->jit, gate_stub_name(d.m, stub));
    }
    gate_module_free(d.m);
}

void tiers_report(struct vm *vm)
{
    wait_for_promotions(vm->tiers);
    for (gate_engine engine = 0; engine <= GATE_ENGINE_FAST; engine++)
        fprintf(stderr, "circuits by %s: %lu\n", gate_engine_name(engine),
                vm->tiers->by_engine[engine]);
}

void tiers_stop(struct vm *vm)
{
    struct tiers *t = vm->tiers;
    wait_for_promotions(t);
    for (uint32_t i = 0; i < vm->function_count; i++)
        keep_circuit(t, i, NULL);
    gate_jit_free(t->jit);
    pthread_mutex_destroy(&t->maps_lock);
    free(t);
}
