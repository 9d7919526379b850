/* Compiles while the program runs. A hot function or loop becomes a unit at once. If the fast
 * engine made that and it stays hot, LLVM makes another on a thread of its own. A unit that is
 * replaced, or is found to be wrong, gets its flag set, and each of its calls that are under way
 * goes back to the handlers. No code is patched, and none is freed before the end. */
#include "circuits.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BUDGET_PER_CALL = 200, /* times `hot`: the calls and rounds from one poll to the next */
    NAME_SIZE = 32
};

struct unit {
    struct tiers *tiers;
    struct description d;
    struct unit_plan plan;
    gate_engine engine;
    gate_unit code;
    bool is_installed, is_discarded;
    struct unit *successor;
    pthread_t thread; /* that compiles it, if it is a successor */
    bool has_thread;
    atomic_bool is_compiled;
};

struct tiers {
    struct jit_settings settings;
    gate_jit *jit;
    gate_options *options[GATE_ENGINE_FAST + 1]; /* by engine */
    struct description stubs;
    struct unit **units;
    uint32_t unit_count;
    unsigned long circuits[GATE_ENGINE_FAST + 1], loops[GATE_ENGINE_FAST + 1];
};

/* The JIT has one set of names for all units. */
static const char *name_of(const struct unit *u, const char *prefix, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "%s.%u", prefix, u->plan.number);
    return name;
}

static void *find(const struct unit *u, const char *prefix)
{
    char name[NAME_SIZE];
    return gate_jit_lookup(u->tiers->jit, name_of(u, prefix, name));
}

static gate_unit compile(struct tiers *t, gate_module *m, gate_engine engine)
{
    gate_unit code = gate_jit_add(t->jit, m, t->options[engine]);
    if (!code && gate_jit_error_code(t->jit) != GATE_ERROR_CANCELLED)
        vm_fail("%s", gate_jit_error(t->jit));
    return code;
}

static void *compile_unit(void *context)
{
    struct unit *u = context;
    u->code = compile(u->tiers, u->d.m, u->engine);
    gate_module_free(u->d.m);
    u->is_compiled = true;
    return NULL;
}

static void admit(struct vm *vm, gate_unit code)
{
    struct tiers *t = vm->tiers;
    for (size_t i = 0; i < gate_jit_circuit_count(t->jit, code); i++)
        t->circuits[gate_jit_circuit_engine(t->jit, code, i)]++;
    if (!gate_walker_add_maps(vm->walker, gate_jit_stack_maps(t->jit, code),
                              gate_jit_stack_maps_size(t->jit, code)))
        vm_fail("cannot read the stack maps");
}

/* NULL if no way leads to the entry but through code that has never run. */
static struct unit *new_unit(struct vm *vm, const struct instruction *entry, gate_engine engine)
{
    struct tiers *t = vm->tiers;
    struct unit *u = calloc(1, sizeof *u);
    struct unit **units = realloc(t->units, (t->unit_count + 1) * sizeof(struct unit *));
    if (!u || !units)
        vm_fail("out of memory");
    t->units = units;
    u->tiers = t;
    u->engine = engine;
    u->d = describe_vm(NULL);
    u->plan =
        (struct unit_plan){&u->d,
                           vm,
                           entry,
                           engine == GATE_ENGINE_FAST ? TIER_COUNTING : TIER_TOP,
                           engine == t->settings.engine ? FRAME_OF_FUNCTION : FRAME_OF_PROMOTED,
                           .number = t->unit_count};
    t->units[t->unit_count++] = u;
    gate_module *m = u->d.m;
    char name[NAME_SIZE];
    borrow_memory_helpers(&u->d, &t->stubs, u->plan.kind);
    gate_module_set_invalidation_flag(m, gate_global_new(m, name_of(u, "invalid", name), u->d.i8));
    if (u->plan.tier == TIER_COUNTING || vm->stress)
        u->plan.budget = gate_global_new(m, name_of(u, "budget", name), u->d.i32);
    if (build_unit(&u->plan, name_of(u, "unit", name)))
        return u;
    gate_module_free(m);
    u->is_discarded = true;
    return NULL;
}

static void refill_budget(const struct vm *vm, const struct unit *u)
{
    uint64_t budget = vm->stress ? vm->hot : (uint64_t)vm->hot * BUDGET_PER_CALL;
    if (u->plan.budget)
        *(int32_t *)find(u, "budget") = budget < INT32_MAX ? (int32_t)budget : INT32_MAX;
}

/* Has the handlers go to some code from an `enter` or a `loop`; or with NULL, count anew. */
static void redirect(struct vm *vm, const struct instruction *entry, void *code)
{
    struct instruction *pc = &vm->code[entry - vm->code];
    bool is_function = pc->op == OP_ENTER;
    pc->data = code ? UINT64_MAX : (uint64_t)vm->hot * (is_function ? 1 : ROUNDS_PER_CALL);
    if (is_function) {
        vm->glue.stubs[STUB_FUNCTIONS + pc->k] = code ? code : vm->glue.stubs[OP_ENTER];
        return;
    }
    vm->glue.stubs[STUB_LOOPS + pc->b] = code;
    pc->op = code ? OP_COMPILED : OP_LOOP;
}

static void install(struct vm *vm, struct unit *u)
{
    admit(vm, u->code);
    refill_budget(vm, u);
    redirect(vm, u->plan.entry, find(u, "unit"));
    u->is_installed = true;
    vm->tiers->loops[u->engine] += u->plan.entry->op != OP_ENTER;
}

static void heat(struct vm *vm, struct instruction *entry)
{
    /* An expression at the top level runs once. */
    if (entry->op == OP_ENTER && !vm->functions[entry->k].name)
        return;
    struct unit *u = new_unit(vm, entry, vm->tiers->settings.engine);
    if (!u) {
        redirect(vm, entry, NULL);
        return;
    }
    compile_unit(u);
    install(vm, u);
}

static void discard(struct vm *vm, uint32_t number)
{
    struct unit *u = vm->tiers->units[number];
    if (u->is_installed && !u->is_discarded) {
        *(uint8_t *)find(u, "invalid") = true;
        redirect(vm, u->plan.entry, NULL);
    }
    u->is_discarded = true;
}

static void redefine(struct vm *vm, uint32_t global)
{
    for (uint32_t i = 0; i < vm->tiers->unit_count; i++)
        if (vm->tiers->units[i]->plan.folded[global])
            discard(vm, i);
}

static void wait_for(struct unit *u)
{
    if (u->has_thread)
        pthread_join(u->thread, NULL);
    u->has_thread = false;
}

/* However slow the other thread is, a stress run gets to try its code. */
static void poll(struct vm *vm, uint32_t number)
{
    struct unit *u = vm->tiers->units[number];
    struct unit *next = u->successor;
    refill_budget(vm, u);
    if (u->plan.tier == TIER_TOP || u->is_discarded)
        return;
    if (!next || next->is_discarded) {
        next = u->successor = new_unit(vm, u->plan.entry, GATE_ENGINE_LLVM);
        if (next && !(next->has_thread = !pthread_create(&next->thread, NULL, compile_unit, next)))
            vm_fail("cannot start a thread");
    } else if (next->is_compiled || vm->stress) {
        wait_for(next);
        discard(vm, number);
        install(vm, next);
    }
}

void tiers_start(struct vm *vm, struct jit_settings settings)
{
    static const struct compiler compiler = {heat, poll, discard, redefine};
    struct tiers *t = calloc(1, sizeof *t);
    if (!t || !(t->jit = gate_jit_new()))
        vm_fail("out of memory");
    t->settings = settings;
    for (gate_engine engine = 0; engine <= GATE_ENGINE_FAST; engine++) {
        gate_options *options = t->options[engine] = gate_options_new();
        gate_options_set_engine(options, engine);
        gate_options_set_level(options, settings.level);
        gate_options_set_stack_maps(options, settings.stack_maps);
    }
    vm->tiers = t;
    vm->compiler = vm->hot ? &compiler : NULL;

    t->stubs = describe_vm(NULL);
    gate_module *m = t->stubs.m;
    build_stubs(&t->stubs);
    admit(vm, compile(t, m, settings.engine));
    for (size_t i = 0; i < gate_module_stub_count(m); i++) {
        gate_stub stub = gate_module_stub(m, i);
        if (gate_stub_symbol(m, stub))
            vm->glue.stubs[gate_stub_index(m, stub)] =
                gate_jit_lookup(t->jit, gate_stub_name(m, stub));
    }
}

void tiers_report(struct vm *vm)
{
    for (gate_engine engine = 0; engine <= GATE_ENGINE_FAST; engine++)
        fprintf(stderr, "circuits by %s: %lu\nloops by %s: %lu\n", gate_engine_name(engine),
                vm->tiers->circuits[engine], gate_engine_name(engine), vm->tiers->loops[engine]);
}

void tiers_stop(struct vm *vm)
{
    struct tiers *t = vm->tiers;
    gate_options_set_cancelled(t->options[GATE_ENGINE_LLVM], true);
    for (uint32_t i = 0; i < t->unit_count; i++) {
        wait_for(t->units[i]);
        free(t->units[i]);
    }
    for (gate_engine engine = 0; engine <= GATE_ENGINE_FAST; engine++)
        gate_options_free(t->options[engine]);
    gate_module_free(t->stubs.m);
    gate_jit_free(t->jit);
    free(t->units);
    free(t);
}
