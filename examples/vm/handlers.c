/* The first tier. A handler does one instruction and tail-calls the next one's. */
#include "circuits.h"

#define A offsetof(struct instruction, a)
#define B offsetof(struct instruction, b)
#define C offsetof(struct instruction, c)

static struct emitter begin(const struct description *d, gate_circuit *c)
{
    struct emitter e = emit_begin(d, c, FRAME_OF_STUB);
    e.pc = gate_arg(c, 1);
    e.registers = gate_arg(c, 2);
    return e;
}

/* The circuit that has a stub's name defines it. */
static struct emitter begin_stub(const struct description *d, gate_stub stub)
{
    return begin(
        d, gate_circuit_new(d->m, gate_stub_name(d->m, stub), gate_stub_signature(d->m, stub)));
}

static gate_ref read_register(struct emitter *e, size_t field)
{
    return emit_load(e, e->d->tagged, emit_register_address(e, field), 0, e->d->registers);
}

static void write_result(struct emitter *e, gate_ref v)
{
    gate_store_at(e->c, emit_register_address(e, A), emit_word(e, 0), v, e->d->registers);
}

static struct operands read_operands(struct emitter *e, enum opcode op)
{
    gate_ref a = read_register(e, A);
    gate_ref b = op == OP_LOOP ? a : read_register(e, B);
    return (struct operands){a, b, read_register(e, C)};
}

static void dispatch(struct emitter *e, gate_ref index, gate_ref pc)
{
    gate_ref arguments[] = {e->glue, pc, e->registers};
    gate_tail_call(e->c, gate_load_stub(e->c, index), arguments, 3);
}

/* Ends the block by going so many instructions on. */
static void go(struct emitter *e, gate_ref distance)
{
    gate_ref pc = emit_index(e, e->pc, distance, sizeof(struct instruction));
    dispatch(e, emit_load(e, e->d->i8, pc, offsetof(struct instruction, op), e->d->code), pc);
}

static void go_on(struct emitter *e, enum opcode op)
{
    go(e, op == OP_LOOP ? emit_k(e) : emit_word(e, 1));
}

static void emit_throw(struct emitter *e, gate_ref exception)
{
    gate_circuit *c = e->c;
    const struct description *d = e->d;
    gate_label here = gate_label_new(c, "here");
    gate_label above = gate_label_new(c, "above");
    gate_ref catcher = gate_sext(
        c, emit_load(e, d->i16, e->pc, offsetof(struct instruction, catcher), d->code), d->i64);
    gate_branch(c, gate_ne(c, catcher, emit_word(e, 0)), here, above);
    gate_bind(c, above);
    gate_throw(c, exception);
    gate_bind(c, here);
    struct emitter at_catch = *e;
    at_catch.pc = emit_index(e, e->pc, catcher, sizeof(struct instruction));
    write_result(&at_catch, exception);
    go(&at_catch, emit_word(e, 1));
}

/* Does an operation, by its fast path or else by the runtime, and goes on or throws. */
static void emit_operation(struct emitter *e, enum opcode op, fast_path *path)
{
    gate_circuit *c = e->c;
    gate_label caught = gate_label_new(c, "caught");
    gate_var exception = gate_var_new(c, "exception", gate_int(c, e->d->tagged, (int64_t)NIL));
    struct operands in = read_operands(e, op);
    gate_begin_catch(c, caught, exception);
    gate_ref result = path ? path(e, op, in) : emit_operate(e, in);
    gate_end_catch(c);
    if (gives_result(op))
        write_result(e, result);
    go_on(e, op);
    gate_bind(c, caught);
    emit_throw(e, gate_get(c, exception));
}

/* A miss has a circuit of its own, so that the handler makes no call and needs no native frame. */
static void emit_fast_path(struct emitter *e, enum opcode op)
{
    gate_circuit *slow = gate_circuit_new_unique(e->d->m, "handle_miss", e->d->handler);
    struct emitter in_slow = begin(e->d, slow);
    emit_operation(&in_slow, op, NULL);
    e->miss = gate_label_new(e->c, "miss");
    emit_operation(e, op, fast_paths[op]);
    gate_bind(e->c, e->miss);
    gate_tail_call(e->c, gate_address(e->c, gate_circuit_symbol(slow)),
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
    go(e, emit_k(e));
    gate_bind(c, stay);
    go_on(e, OP_UNLESS);
}

static void emit_handler(struct emitter *e, enum opcode op)
{
    const struct description *d = e->d;
    if (op == OP_CONSTANT)
        write_result(e,
                     emit_load(e, d->tagged, e->pc, offsetof(struct instruction, data), d->code));
    else if (op == OP_GLOBAL || op == OP_MOVE)
        write_result(e, op == OP_MOVE ? read_register(e, B) : emit_global(e));

    if (op == OP_JUMP) {
        go(e, emit_k(e));
    } else if (op == OP_UNLESS) {
        emit_unless(e);
    } else if (op == OP_THROW) {
        emit_throw(e, read_register(e, A));
    } else if (op == OP_RETURN) {
        gate_return(e->c, read_register(e, A));
    } else if (op == OP_COMPILED) {
        gate_ref loop = gate_zext(e->c, emit_load(e, d->i8, e->pc, B, d->code), d->i64);
        dispatch(e, gate_add(e->c, loop, emit_word(e, STUB_LOOPS)), e->pc);
    } else if (op < OP_ENTER) {
        go_on(e, op);
    } else if (fast_paths[op]) {
        emit_fast_path(e, op);
    } else {
        emit_operation(e, op, NULL);
    }
}

void build_stubs(struct description *d)
{
    build_memory_helpers(d);
    for (enum opcode op = 0; op < OP_COUNT; op++) {
        struct emitter e = begin_stub(d, d->handlers[op]);
        emit_handler(&e, op);
    }
    /* The one way in from C, which cannot call a handler. */
    struct emitter e = begin_stub(d, d->run);
    gate_circuit_set_entry(e.c, true);
    gate_return(e.c, emit_run(&e, gate_arg(e.c, 3), e.pc, e.registers));
}
