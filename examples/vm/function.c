/* Compiles instructions. Where the feedback allows it, a fast path's tests become guards, numbers
 * stay unboxed, and a call goes straight to its callee, for libgate to inline. */
#include "function.h"

#include <string.h>

gate_type form_type(const struct description *d, enum form form)
{
    return (gate_type[]){d->tagged, d->i32, d->f64, d->i1}[form];
}

void function_seek(struct function_builder *b, uint32_t index)
{
    struct emitter *e = &b->e;
    b->index = index;
    memcpy(b->forms, b->points[index].forms, sizeof b->forms);
    e->known = &b->unit->vm->code[b->f->start + index];
    e->pc = emit_index(e, emit_load_glue(e, GLUE_CODE), emit_word(e, b->f->start + index),
                       sizeof(struct instruction));
}

/* Registers */

gate_ref function_get(const struct function_builder *b, uint32_t r)
{
    return gate_get(b->e.c, b->variables[r][b->forms[r]]);
}

static void set(struct function_builder *b, uint32_t r, enum form form, gate_ref v)
{
    gate_set(b->e.c, b->variables[r][form], v);
    b->forms[r] = form;
}

static gate_ref boxed(struct function_builder *b, uint32_t r)
{
    struct emitter *e = &b->e;
    gate_ref v = function_get(b, r);
    if (b->forms[r] == FORM_DOUBLE)
        return gate_tagged_from(e->c, gate_bitcast(e->c, v, e->d->i64));
    if (b->forms[r] == FORM_INTEGER)
        return emit_box(e, TAG_INTEGER, e->d->integer, v);
    return b->forms[r] == FORM_TRUTH ? emit_box(e, TAG_NAME, e->d->name, v) : v;
}

/* Gives `a` a boxed result, which is known to suit the form that the analysis has for it. */
static void set_result(struct function_builder *b, gate_ref v)
{
    struct emitter *e = &b->e;
    enum form form = result_form(e->known, &b->points[b->index]);
    if (form != FORM_BOXED)
        v = gate_trunc(e->c, gate_tagged_bits(e->c, v), form_type(e->d, form));
    if (gives_result(e->known->op))
        set(b, e->known->a, form, v);
}

/* Ends the block by going `distance` instructions on, with each register as it is wanted there. */
static void go(struct function_builder *b, int distance)
{
    const struct point *there = &b->points[(int)b->index + distance];
    for (uint32_t r = 0; r < MAX_REGISTERS; r++)
        if ((there->live >> r & 1) && there->forms[r] != b->forms[r])
            set(b, r, FORM_BOXED, boxed(b, r));
    gate_jump(b->e.c, b->labels[(int)b->index + distance]);
    memcpy(b->forms, b->points[b->index].forms, sizeof b->forms);
}

/* A double is its own box. All that is constant here costs only room in libgate's tables. */
gate_ref function_state(struct function_builder *b, uint32_t added, uint64_t dead)
{
    struct emitter *e = &b->e;
    uint64_t live = b->points[b->index].live & ~dead;
    uint64_t integers = 0;
    gate_ref values[STATE_VALUES + MAX_REGISTERS];
    size_t count = STATE_VALUES;
    for (uint32_t r = 0; r < MAX_REGISTERS; r++) {
        integers |= (uint64_t)(b->forms[r] == FORM_INTEGER) << r;
        if (live >> r & 1)
            values[count++] = b->forms[r] == FORM_TRUTH ? boxed(b, r) : function_get(b, r);
    }
    values[STATE_UNIT] = emit_word(e, b->unit->number);
    values[STATE_LIVE] = emit_word(e, live);
    values[STATE_INTEGERS] = emit_word(e, integers);
    values[STATE_REGISTERS] = e->registers;
    return gate_frame_state(e->c, b->f->start + b->index + added, values, count);
}

/* The state during a call, which has only what is needed afterwards. */
static gate_ref state_in_call(struct function_builder *b)
{
    const struct instruction *pc = b->e.known;
    const struct point *point = &b->points[b->index];
    uint64_t needed =
        point[is_loop(pc) ? pc->k : 1].live & ~((uint64_t)gives_result(pc->op) << pc->a);
    return function_state(b, STATE_IN_CALL,
                          ~(needed | (pc->catcher ? point[pc->catcher].live : 0)));
}

/* Operations */

static gate_ref double_of(struct function_builder *b, uint32_t r, uint8_t seen)
{
    struct emitter *e = &b->e;
    gate_circuit *c = e->c;
    if (b->forms[r] == FORM_DOUBLE)
        return function_get(b, r);
    gate_ref v = boxed(b, r);
    if (b->forms[r] == FORM_INTEGER || seen == SEEN_INTEGER)
        return gate_stof(c, emit_integer(e, v), e->d->f64);
    gate_ref bits = gate_tagged_bits(c, v);
    gate_ref number = gate_bitcast(c, bits, e->d->f64);
    emit_expect(e, gate_ult(c, bits, emit_word(e, BOX(TAG_INTEGER + (seen != SEEN_DOUBLE), 0))));
    if (seen == SEEN_DOUBLE)
        return number;
    gate_ref converted = gate_stof(c, gate_trunc(c, bits, e->d->i32), e->d->f64);
    return gate_select(c, gate_is_kind(c, v, e->d->integer), converted, number);
}

static void emit_doubles(struct function_builder *b)
{
    static const gate_opcode opcodes[] = {
        [OP_ADD] = GATE_OP_FADD,    [OP_SUBTRACT] = GATE_OP_FSUB, [OP_MULTIPLY] = GATE_OP_FMUL,
        [OP_DIVIDE] = GATE_OP_FDIV, [OP_LESS] = GATE_OP_FLT,      [OP_SQRT] = GATE_OP_SQRT};
    const struct instruction *pc = b->e.known;
    struct feedback seen = b->unit->vm->feedback[b->f->start + b->index];
    gate_ref operands[] = {double_of(b, pc->b, seen.b), NULL};
    operands[1] = double_of(b, pc->c, seen.c);
    set(b, pc->a, result_form(pc, &b->points[b->index]),
        gate_apply(b->e.c, opcodes[pc->op], 0, operands, pc->op == OP_SQRT ? 1 : 2));
}

/* The mark lets libgate do without a record that never leaves the unit. A new one is young, so its
 * fields need no barrier. */
static gate_ref emit_record(struct function_builder *b)
{
    struct emitter *e = &b->e;
    const struct description *d = e->d;
    const struct instruction *pc = e->known;
    gate_ref fields[2 + MAX_REGISTERS] = {gate_int(e->c, d->i32, pc->k),
                                          gate_int(e->c, d->i32, (int64_t)pc->data)};
    for (int i = 0; i < pc->k; i++)
        fields[2 + i] = gate_int(e->c, d->tagged, (int64_t)NIL);
    gate_ref object = gate_virtual_object(e->c, STATE_OF_RECORD, fields, 2 + (size_t)pc->k);
    gate_ref record =
        gate_call(e->c, d->new_record, (gate_ref[]){e->glue, fields[0], fields[1]}, 3);
    gate_ref_set_state(e->c, gate_declare_kinds(e->c, record, d->record), object);
    for (int i = 0; i < pc->k; i++)
        gate_store_at(e->c, record, emit_word(e, sizeof(struct object) + i * sizeof(value)),
                      boxed(b, pc->a + 1 + i), d->fields);
    return record;
}

/* Calls the function that was called last, if the unit can have it. */
static gate_ref emit_direct_call(struct function_builder *b)
{
    struct emitter *e = &b->e;
    const struct instruction *pc = e->known;
    const struct vm *vm = b->unit->vm;
    gate_symbol callee = unit_callee(b->unit, vm_function_at(vm, &vm->code[(uint16_t)pc->data]));
    if (!callee)
        return NULL;
    emit_expect(e, gate_eq(e->c, boxed(b, pc->a), gate_int(e->c, e->d->tagged, (int64_t)pc->data)));
    gate_ref arguments[2 + MAX_REGISTERS] = {
        e->glue, emit_index(e, e->registers, emit_word(e, pc->a + 1), sizeof(value))};
    for (int i = 0; i < pc->k; i++)
        arguments[2 + i] = boxed(b, pc->a + 1 + i);
    gate_ref state = state_in_call(b);
    gate_ref call = gate_call(e->c, callee, arguments, 2 + (size_t)pc->k);
    gate_ref_set_state(e->c, call, state);
    return call;
}

static struct operands read_operands(struct function_builder *b)
{
    const struct instruction *pc = b->e.known;
    uint64_t read = registers_read(pc);
    gate_ref nil = gate_int(b->e.c, b->e.d->tagged, (int64_t)NIL);
    gate_ref a = read >> pc->a & 1 ? boxed(b, pc->a) : nil;
    gate_ref second = read >> pc->b & 1 ? boxed(b, pc->b) : nil;
    return (struct operands){a, second, read >> pc->c & 1 ? boxed(b, pc->c) : nil};
}

/* Ends the block of an operation's fast path, or of its slow one. */
static void emit_path(struct function_builder *b, fast_path *path)
{
    struct emitter *e = &b->e;
    const struct instruction *pc = e->known;
    for (int r = pc->a + 1; path && pc->op == OP_CALL && r <= pc->a + pc->k; r++)
        gate_store_at(e->c, e->registers, emit_word(e, r * sizeof(value)), boxed(b, r),
                      e->d->registers);
    struct operands in = read_operands(b);
    gate_ref state = !path || pc->op == OP_CALL ? state_in_call(b) : NULL;
    gate_ref result = path ? path(e, pc->op, in) : emit_operate(e, in);
    if (state)
        gate_ref_set_state(e->c, result, state);
    set_result(b, result);
    go(b, 1);
}

static void emit_operation(struct function_builder *b, enum strategy strategy)
{
    struct emitter *e = &b->e;
    enum opcode op = e->known->op;
    gate_ref result = op == OP_RECORD                                 ? emit_record(b)
                      : op == OP_CALL && strategy == STRATEGY_GUARDED ? emit_direct_call(b)
                                                                      : NULL;
    if (result)
        set_result(b, result);
    else if (strategy == STRATEGY_DOUBLES)
        emit_doubles(b);
    if (result || strategy == STRATEGY_DOUBLES) {
        go(b, 1);
        return;
    }
    e->miss = fast_paths[op] && strategy == STRATEGY_GENERAL ? gate_label_new(e->c, "miss") : NULL;
    e->stores_number = b->forms[e->known->a] != FORM_BOXED;
    emit_path(b, fast_paths[op]);
    if (!e->miss)
        return;
    gate_bind(e->c, e->miss);
    e->miss = NULL;
    emit_path(b, NULL);
}

/* Control */

static void emit_throw(struct function_builder *b, gate_ref exception)
{
    const struct instruction *pc = b->e.known;
    if (!pc->catcher) {
        gate_throw(b->e.c, exception);
        return;
    }
    set(b, pc[pc->catcher].a, FORM_BOXED, exception);
    go(b, pc->catcher);
}

static void emit_caught_operation(struct function_builder *b, enum strategy strategy)
{
    gate_circuit *c = b->e.c;
    gate_label caught = gate_label_new(c, "caught");
    gate_var exception = gate_var_new(c, "exception", gate_int(c, b->e.d->tagged, (int64_t)NIL));
    gate_begin_catch(c, caught, exception);
    emit_operation(b, strategy);
    gate_end_catch(c);
    gate_bind(c, caught);
    emit_throw(b, gate_get(c, exception));
}

static void emit_unless(struct function_builder *b)
{
    gate_circuit *c = b->e.c;
    uint32_t r = b->e.known->a;
    gate_label jump = gate_label_new(c, NULL);
    gate_label stay = gate_label_new(c, NULL);
    gate_branch(c,
                b->forms[r] == FORM_TRUTH
                    ? function_get(b, r)
                    : gate_ne(c, boxed(b, r), gate_int(c, b->e.d->tagged, (int64_t)NIL)),
                stay, jump);
    gate_bind(c, jump);
    go(b, b->e.known->k);
    gate_bind(c, stay);
    go(b, 1);
}

/* The poll: when the budget is used up, the runtime may swap this code for better. */
static void emit_poll(struct function_builder *b)
{
    struct emitter *e = &b->e;
    gate_circuit *c = e->c;
    if (!b->unit->budget)
        return;
    gate_label poll = gate_label_new(c, "poll");
    gate_label done = gate_label_new(c, NULL);
    gate_ref address = gate_address(c, b->unit->budget);
    gate_ref one = gate_int(c, e->d->i32, 1);
    gate_ref left = gate_sub(c, emit_load(e, e->d->i32, address, 0, e->d->state), one);
    gate_store_at(c, address, emit_word(e, 0), left, e->d->state);
    gate_branch_weighted(c, gate_slt(c, left, one), poll, done, 1, 1000);
    gate_bind(c, poll);
    gate_ref state = state_in_call(b);
    gate_ref arguments[] = {e->glue, gate_int(c, e->d->i32, b->unit->number)};
    gate_ref_set_state(c, gate_call_stub(c, e->d->poll, arguments, 2), state);
    gate_jump(c, done);
    gate_bind(c, done);
}

static bool makes_calls(const struct function_builder *b)
{
    for (const struct instruction *pc = b->e.known; pc < b->e.known + b->f->length; pc++)
        if (pc->op == OP_CALL || pc->op == OP_TABULATE)
            return true;
    return false;
}

/* The stack check comes first: a poll that deoptimises goes on after the instruction. */
static void emit_enter(struct function_builder *b)
{
    struct emitter *e = &b->e;
    for (uint32_t r = 0; r < b->f->arity; r++)
        set(b, r, FORM_BOXED, gate_arg(e->c, 2 + r));
    gate_label checked = gate_label_new(e->c, NULL);
    if (makes_calls(b)) {
        struct operands in = read_operands(b);
        e->miss = gate_label_new(e->c, "grow");
        fast_paths[OP_ENTER](e, OP_ENTER, in);
        gate_jump(e->c, checked);
        gate_bind(e->c, e->miss);
        e->miss = NULL;
        gate_ref state = state_in_call(b);
        gate_ref_set_state(e->c, emit_operate(e, in), state);
    }
    gate_jump(e->c, checked);
    gate_bind(e->c, checked);
    emit_poll(b);
}

static void emit_constant(struct function_builder *b)
{
    struct emitter *e = &b->e;
    enum form form = result_form(e->known, &b->points[b->index]);
    int64_t bits = form == FORM_INTEGER ? (int32_t)e->known->data : (int64_t)e->known->data;
    set(b, e->known->a, form,
        form == FORM_DOUBLE ? gate_bitcast(e->c, emit_word(e, e->known->data), e->d->f64)
                            : gate_int(e->c, form_type(e->d, form), bits));
}

/* A function is a constant for as long as the unit is valid. */
static gate_ref emit_named_function(struct function_builder *b)
{
    struct emitter *e = &b->e;
    if (b->unit->tier == TIER_AHEAD_OF_TIME)
        return emit_global(e);
    b->unit->folded[e->known->k] = true;
    return gate_int(e->c, e->d->tagged, (int64_t)b->unit->vm->glue.globals[e->known->k]);
}

/* The instructions that go on to one other, and have no slow path. Returns how far that is. */
static int emit_plain(struct function_builder *b)
{
    struct emitter *e = &b->e;
    const struct instruction *pc = e->known;
    if (pc->op == OP_CONSTANT)
        emit_constant(b);
    else if (pc->op == OP_GLOBAL)
        set_result(b, emit_named_function(b));
    else if (pc->op == OP_MOVE)
        set(b, pc->a, b->forms[pc->b], function_get(b, pc->b));
    else if (pc->op == OP_ENTER)
        emit_enter(b);
    else if (is_loop(pc))
        emit_poll(b);
    return pc->op == OP_JUMP || is_loop(pc) ? pc->k : 1;
}

void function_emit(struct function_builder *b)
{
    struct emitter *e = &b->e;
    const struct instruction *pc = e->known;
    enum strategy strategy = b->points[b->index].strategy;
    e->state = pc->op >= OP_CALL && strategy != STRATEGY_GENERAL ? function_state(b, 0, 0) : NULL;
    if (strategy == STRATEGY_LEAVE) {
        emit_expect(e, gate_int(e->c, e->d->i1, false));
        gate_unreachable(e->c);
    } else if (pc->op == OP_UNLESS) {
        emit_unless(b);
    } else if (pc->op == OP_THROW) {
        emit_throw(b, boxed(b, pc->a));
    } else if (pc->op == OP_RETURN) {
        gate_return(e->c, boxed(b, pc->a));
    } else if (pc->op < OP_CALL) {
        go(b, emit_plain(b));
    } else if (pc->catcher) {
        emit_caught_operation(b, strategy);
    } else {
        emit_operation(b, strategy);
    }
}
