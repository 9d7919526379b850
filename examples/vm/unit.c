/* A unit is one module of compiled code: a function, the small ones that it calls, and a way in
 * from the handlers, at the function's start or at one of its loops. */
#include "function.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SMALL_FUNCTION = 48 /* instructions */
};

static gate_circuit *begin_body(struct unit_plan *unit, const struct function *f)
{
    const struct description *d = unit->d;
    gate_type params[2 + MAX_REGISTERS] = {d->ptr, d->ptr};
    for (uint32_t r = 0; r < f->arity; r++)
        params[2 + r] = d->tagged;
    gate_circuit *c = gate_circuit_new_unique(d->m, f->name ? f->name : "top_level",
                                              describe_function(d, params, 2 + f->arity));
    unit->bodies[f - unit->vm->functions] = gate_circuit_symbol(c);
    return c;
}

static struct function_builder begin_builder(struct unit_plan *unit, const struct function *f)
{
    return (struct function_builder){
        .unit = unit, .f = f, .points = analyze(unit->vm, f, unit->tier != TIER_AHEAD_OF_TIME)};
}

/* Makes a circuit the one under construction, with a variable for each form that is live. */
static void begin_circuit(struct function_builder *b, gate_circuit *c, uint32_t registers)
{
    const struct description *d = b->unit->d;
    b->e = emit_begin(d, c, b->unit->kind);
    b->e.registers = gate_arg(c, registers);
    uint64_t used = 0;
    for (uint32_t i = 0; i < b->f->length; i++)
        used |= b->points[i].live | UINT64_C(1) << b->unit->vm->code[b->f->start + i].a;
    for (uint32_t r = 0; r < MAX_REGISTERS; r++)
        for (enum form form = 0; (r < b->f->arity || (used >> r & 1)) && form < FORM_COUNT; form++)
            b->variables[r][form] =
                gate_var_new(c, NULL, gate_const(c, gate_constant_zero(d->m, form_type(d, form))));
}

/* The values that are live where a loop starts. */
struct loop_start {
    uint32_t index; /* of the instruction; 0 if there is no loop to enter */
    gate_ref effect;
    gate_ref values[2 + MAX_REGISTERS];
    size_t count;
};

static void list_live(struct function_builder *b, struct loop_start *start)
{
    start->count = 0;
    start->values[start->count++] = b->e.glue;
    start->values[start->count++] = b->e.registers;
    for (uint32_t r = 0; r < MAX_REGISTERS; r++)
        if (b->points[start->index].live >> r & 1)
            start->values[start->count++] = function_get(b, r);
}

static void build_body(struct function_builder *b, gate_circuit *c, struct loop_start *start)
{
    begin_circuit(b, c, 1);
    if (!(b->labels = calloc(b->f->length, sizeof *b->labels)))
        vm_fail("out of memory");
    for (uint32_t i = 0; i < b->f->length; i++)
        b->labels[i] = gate_label_new(c, NULL);
    gate_jump(c, b->labels[0]);
    for (uint32_t i = 0; i < b->f->length; i++) {
        if (!b->points[i].is_reached)
            continue;
        gate_bind(c, b->labels[i]);
        function_seek(b, i);
        if (i && i == start->index) {
            start->effect = emit_load_glue(&b->e, GLUE_CODE);
            list_live(b, start);
        }
        function_emit(b);
    }
    free(b->labels);
}

/* One that loops or calls itself is better off in a unit of its own, which may be further on. */
static bool is_small(const struct vm *vm, const struct function *f)
{
    value own = vm_function_value(vm, (uint32_t)(f - vm->functions));
    const struct instruction *code = &vm->code[f->start];
    bool fits = f->length <= SMALL_FUNCTION;
    for (const struct instruction *pc = code; fits && pc < code + f->length; pc++)
        fits = !is_loop(pc) && (pc->op != OP_CALL || pc->data != own);
    return fits;
}

gate_symbol unit_callee(struct unit_plan *unit, const struct function *f)
{
    gate_symbol *body = &unit->bodies[f - unit->vm->functions];
    if (*body || !is_small(unit->vm, f))
        return *body;
    struct function_builder b = begin_builder(unit, f);
    build_body(&b, begin_body(unit, f), &(struct loop_start){0});
    gate_symbol_set_flags(unit->d->m, *body, GATE_SYMBOL_ALWAYS_INLINE);
    free(b.points);
    return *body;
}

/* Takes a register from the handlers. Returns whether it suits the form that is wanted. */
static gate_ref unbox(struct function_builder *b, uint32_t r, enum form form, gate_ref *unboxed)
{
    struct emitter *e = &b->e;
    gate_circuit *c = e->c;
    gate_ref v = emit_load(e, e->d->tagged, e->registers, r * sizeof(value), e->d->registers);
    gate_ref bits = gate_tagged_bits(c, v);
    gate_set(c, b->variables[r][FORM_BOXED], v);
    b->forms[r] = FORM_BOXED;
    *unboxed = form == FORM_BOXED    ? v
               : form == FORM_DOUBLE ? gate_bitcast(c, bits, e->d->f64)
                                     : gate_trunc(c, bits, form_type(e->d, form));
    if (form == FORM_DOUBLE)
        return gate_ult(c, bits, emit_word(e, BOX(TAG_INTEGER, 0)));
    if (form == FORM_TRUTH)
        return gate_ule(c, gate_sub(c, bits, emit_word(e, NIL)), emit_word(e, NAME_TRUE));
    return form == FORM_INTEGER ? gate_is_kind(c, v, e->d->integer) : gate_int(c, e->d->i1, true);
}

/* The circuit that the handlers call, with the registers in memory. */
static void build_way_in(struct function_builder *b, const char *name, gate_symbol callee,
                         uint32_t index, uint64_t registers)
{
    struct emitter *e = &b->e;
    begin_circuit(b, gate_circuit_new(b->unit->d->m, name, b->unit->d->handler), 2);
    function_seek(b, index);
    gate_ref arguments[2 + MAX_REGISTERS] = {e->glue, e->registers};
    size_t count = 2;
    gate_ref suits = gate_int(e->c, e->d->i1, true);
    for (uint32_t r = 0; r < MAX_REGISTERS; r++)
        if (registers >> r & 1)
            suits = gate_and(e->c, suits, unbox(b, r, b->forms[r], &arguments[count++]));
    if (index)
        gate_guard(e->c, suits, function_state(b, 0, 0));
    gate_return(e->c, gate_call(e->c, callee, arguments, count));
}

bool build_unit(struct unit_plan *unit, const char *name)
{
    const struct function *f = vm_function_at(unit->vm, unit->entry);
    struct function_builder b = begin_builder(unit, f);
    struct loop_start start = {0};
    if (is_loop(unit->entry))
        start.index = (uint32_t)(unit->entry + unit->entry->k - &unit->vm->code[f->start]);
    bool is_possible = b.points[start.index].is_reached;
    if (is_possible) {
        gate_circuit *c = begin_body(unit, f);
        build_body(&b, c, &start);
        if (start.index) {
            char inner[sizeof "loop.4294967295"];
            snprintf(inner, sizeof inner, "loop.%u", unit->number);
            c = gate_circuit_enter_at(c, inner, start.effect, start.values, start.count);
            gate_symbol_set_linkage(unit->d->m, gate_circuit_symbol(c), GATE_LINKAGE_INTERNAL);
        }
        build_way_in(&b, name, gate_circuit_symbol(c), start.index,
                     start.index ? b.points[start.index].live : (UINT64_C(1) << f->arity) - 1);
    }
    free(b.points);
    return is_possible;
}
