/* Builds the handlers, the stubs and compiled functions.
 *
 * A handler does one instruction and tail-calls the next one's. A compiled function is the same
 * instructions in a row, with variables for registers, jumps for dispatch and guards for tests. */
#include "circuits.h"

#include <stdlib.h>

#define A offsetof(struct instruction, a)
#define B offsetof(struct instruction, b)
#define C offsetof(struct instruction, c)

static struct emitter begin(const struct description *d, gate_circuit *c, enum frame_kind kind)
{
    gate_circuit_set_glue(c, 0);
    gate_circuit_set_frame_kind(c, kind);
    return (struct emitter){
        .d = d, .c = c, .glue = gate_arg(c, 0), .pc = gate_arg(c, 1), .registers = gate_arg(c, 2)};
}

/* The circuit that has a stub's name defines it. */
static struct emitter begin_stub(const struct description *d, gate_stub stub)
{
    gate_circuit *c =
        gate_circuit_new(d->m, gate_stub_name(d->m, stub), gate_stub_signature(d->m, stub));
    return begin(d, c, FRAME_OF_STUB);
}

static gate_ref number(struct emitter *e, int64_t n)
{
    return gate_int(e->c, e->d->i64, n);
}

static gate_ref read_register(struct emitter *e, size_t field)
{
    if (e->known)
        return gate_get(e->c, e->variables[((const uint8_t *)e->known)[field]]);
    return emit_load(e, e->d->tagged, emit_register_address(e, field), 0, e->d->registers);
}

static void write_result(struct emitter *e, gate_ref v)
{
    if (e->known)
        gate_set(e->c, e->variables[e->known->a], v);
    else
        gate_store_at(e->c, emit_register_address(e, A), number(e, 0), v, e->d->registers);
}

static gate_ref opcode_at(struct emitter *e, gate_ref pc)
{
    return emit_load(e, e->d->i8, pc, offsetof(struct instruction, op), e->d->code);
}

/* Ends the block by going `distance` instructions on, and k more if it `jumps`. */
static void go(struct emitter *e, bool jumps, int distance)
{
    gate_circuit *c = e->c;
    if (e->known) {
        gate_jump(c, e->labels[(jumps ? e->known->k : 0) + distance]);
        return;
    }
    gate_ref steps = gate_add(c, jumps ? emit_k(e) : number(e, 0), number(e, distance));
    gate_ref pc = emit_index(e, e->pc, steps, sizeof(struct instruction));
    gate_ref arguments[] = {e->glue, pc, e->registers};
    gate_tail_call(c, gate_load_stub(c, opcode_at(e, pc)), arguments, 3);
}

static struct operands read_operands(struct emitter *e)
{
    gate_ref a = read_register(e, A);
    gate_ref b = read_register(e, B);
    return (struct operands){a, b, read_register(e, C)};
}

static gate_ref call_operation(struct emitter *e, gate_stub stub, struct operands in)
{
    gate_ref arguments[] = {e->glue, e->pc, e->registers, in.a, in.b, in.c};
    return gate_call_stub(e->c, stub, arguments, 6);
}

static void emit_slow_path(struct emitter *e, enum opcode op)
{
    write_result(e, call_operation(e, e->d->operations[op], read_operands(e)));
    go(e, false, 1);
}

/* A circuit of its own, so that the handler makes no call and needs no native frame. */
static gate_symbol build_slow_handler(const struct description *d, enum opcode op)
{
    gate_circuit *c = gate_circuit_new_unique(d->m, "handle_miss", d->handler);
    struct emitter e = begin(d, c, FRAME_OF_STUB);
    emit_slow_path(&e, op);
    return gate_circuit_symbol(c);
}

static void emit_operation(struct emitter *e, enum opcode op)
{
    gate_circuit *c = e->c;
    if (!fast_paths[op]) {
        emit_slow_path(e, op);
        return;
    }
    e->miss = e->known && !e->known->has_missed ? NULL : gate_label_new(c, "miss");
    struct operands in = read_operands(e);
    gate_ref result = fast_paths[op](e, op, in);
    if (result != in.a)
        write_result(e, result);
    go(e, false, 1);
    if (!e->miss)
        return;
    gate_bind(c, e->miss);
    if (e->known)
        emit_slow_path(e, op);
    else
        gate_tail_call(c, gate_address(c, build_slow_handler(e->d, op)),
                       (gate_ref[]){e->glue, e->pc, e->registers}, 3);
}

static void emit_unless(struct emitter *e)
{
    gate_circuit *c = e->c;
    gate_label jump = gate_label_new(c, NULL);
    gate_label stay = gate_label_new(c, NULL);
    gate_ref nil = gate_int(c, e->d->tagged, (int64_t)NIL);
    gate_branch(c, gate_eq(c, read_register(e, A), nil), jump, stay);
    gate_bind(c, jump);
    go(e, true, 0);
    gate_bind(c, stay);
    go(e, false, 1);
}

static void emit_try(struct emitter *e)
{
    gate_circuit *c = e->c;
    gate_label caught = gate_label_new(c, "caught");
    gate_var exception = gate_var_new(c, "exception", gate_int(c, e->d->tagged, (int64_t)NIL));
    gate_ref body = gate_offset(c, e->pc, number(e, sizeof(struct instruction)));

    gate_begin_catch(c, caught, exception);
    gate_ref result = emit_run(e, opcode_at(e, body), body, e->registers);
    gate_end_catch(c);
    write_result(e, result);
    go(e, true, 0);

    gate_bind(c, caught);
    write_result(e, gate_get(c, exception));
    go(e, true, 1);
}

static gate_ref constant(struct emitter *e)
{
    if (e->known)
        return gate_int(e->c, e->d->tagged, (int64_t)e->known->data);
    return emit_load(e, e->d->tagged, e->pc, offsetof(struct instruction, data), e->d->code);
}

static void emit_instruction(struct emitter *e, enum opcode op)
{
    switch (op) {
    case OP_CONSTANT:
    case OP_MOVE:
        write_result(e, op == OP_MOVE ? read_register(e, B) : constant(e));
        go(e, false, 1);
        break;
    case OP_JUMP:
        go(e, true, 0);
        break;
    case OP_UNLESS:
        emit_unless(e);
        break;
    case OP_TRY:
        emit_try(e);
        break;
    case OP_THROW:
        gate_throw(e->c, read_register(e, A));
        break;
    case OP_RETURN:
        gate_return(e->c, read_register(e, A));
        break;
    default:
        emit_operation(e, op);
    }
}

/* An operation as a function: its fast path, and else the C runtime. */
static void build_operation(const struct description *d, enum opcode op)
{
    struct emitter e = begin_stub(d, d->operations[op]);
    struct operands in = {gate_arg(e.c, 3), gate_arg(e.c, 4), gate_arg(e.c, 5)};
    e.is_stub = true;
    e.miss = gate_label_new(e.c, "miss");
    gate_return(e.c, fast_paths[op](&e, op, in));
    gate_bind(e.c, e.miss);
    gate_return(e.c, call_operation(&e, d->operate, in));
}

void build_stubs(const struct description *d)
{
    for (enum opcode op = 0; op < OP_COUNT; op++) {
        struct emitter e = begin_stub(d, d->handlers[op]);
        emit_instruction(&e, op);
        if (fast_paths[op])
            build_operation(d, op);
    }
    /* The one way in from C, which cannot call a handler. */
    struct emitter e = begin_stub(d, d->run);
    gate_circuit_set_entry(e.c, true);
    gate_return(e.c, emit_run(&e, gate_arg(e.c, 3), e.pc, e.registers));
}

/* What the handlers need to take over at this instruction. */
static gate_ref frame_state(struct emitter *e, uint32_t id)
{
    gate_ref values[1 + MAX_REGISTERS] = {e->registers};
    for (uint32_t r = 0; r < e->known->live; r++)
        values[1 + r] = gate_get(e->c, e->variables[r]);
    return gate_frame_state(e->c, id, values, 1 + e->known->live);
}

/* Of a compiled function's registers, only arguments are ever in memory. */
static void store_arguments(struct emitter *e)
{
    for (int r = e->known->a + 1; r <= e->known->a + e->known->k; r++)
        gate_store_at(e->c, e->registers, number(e, r * (int64_t)sizeof(value)),
                      gate_get(e->c, e->variables[r]), e->d->registers);
}

gate_circuit *build_function(const struct description *d, const struct vm *vm, uint32_t function,
                             const char *name)
{
    const struct function *f = &vm->functions[function];
    gate_circuit *c = gate_circuit_new(d->m, name, d->handler);
    struct emitter e = begin(d, c, FRAME_OF_FUNCTION);
    for (uint32_t r = 0; r < MAX_REGISTERS; r++) {
        gate_ref first =
            r < f->arity ? emit_load(&e, d->tagged, e.registers, r * sizeof(value), d->registers)
                         : gate_int(c, d->tagged, (int64_t)NIL);
        e.variables[r] = gate_var_new(c, NULL, first);
    }
    gate_label *labels = calloc(f->length, sizeof *labels);
    if (!labels)
        vm_fail("out of memory");
    for (uint32_t i = 0; i < f->length; i++)
        labels[i] = gate_label_new(c, NULL);
    gate_jump(c, labels[0]);

    for (uint32_t i = 0; i < f->length; i++) {
        gate_bind(c, labels[i]);
        e.known = &vm->code[f->start + i];
        e.labels = &labels[i];
        e.pc = emit_index(&e, gate_arg(c, 1), number(&e, i), sizeof(struct instruction));
        e.state = frame_state(&e, f->start + i);
        if (e.known->op == OP_CALL)
            store_arguments(&e);
        emit_instruction(&e, e.known->op);
    }
    free(labels);
    return c;
}
