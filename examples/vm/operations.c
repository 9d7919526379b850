/* The fast path of each operation. It tests what it expects before it changes anything, so that
 * whoever takes over after a miss can start the operation afresh. */
#include "circuits.h"

struct emitter emit_begin(const struct description *d, gate_circuit *c, enum frame_kind kind)
{
    gate_circuit_set_glue(c, 0);
    gate_circuit_set_frame_kind(c, kind);
    return (struct emitter){.d = d, .c = c, .glue = gate_arg(c, 0)};
}

void emit_expect(struct emitter *e, gate_ref condition)
{
    if (!e->miss) {
        gate_guard(e->c, condition, e->state);
        return;
    }
    gate_label hit = gate_label_new(e->c, NULL);
    gate_branch_weighted(e->c, condition, hit, e->miss, 1000, 1);
    gate_bind(e->c, hit);
}

gate_ref emit_word(struct emitter *e, uint64_t bits)
{
    return gate_int(e->c, e->d->i64, (int64_t)bits);
}

gate_ref emit_load(struct emitter *e, gate_type type, gate_ref base, size_t offset,
                   gate_access access)
{
    return gate_load_at(e->c, type, base, emit_word(e, offset), access);
}

gate_ref emit_index(struct emitter *e, gate_ref base, gate_ref index, size_t size)
{
    return gate_offset(e->c, base, gate_mul(e->c, index, emit_word(e, size)));
}

gate_ref emit_k(struct emitter *e)
{
    if (e->known)
        return emit_word(e, e->known->k);
    gate_ref k = emit_load(e, e->d->i16, e->pc, offsetof(struct instruction, k), e->d->code);
    return gate_sext(e->c, k, e->d->i64);
}

gate_ref emit_register_address(struct emitter *e, size_t field)
{
    gate_ref index = e->known ? gate_int(e->c, e->d->i8, ((const uint8_t *)e->known)[field])
                              : emit_load(e, e->d->i8, e->pc, field, e->d->code);
    return emit_index(e, e->registers, gate_zext(e->c, index, e->d->i64), sizeof(value));
}

/* Runs bytecode, through an entry of the stub table, until it returns or throws. */
gate_ref emit_run(struct emitter *e, gate_ref stub, gate_ref pc, gate_ref registers)
{
    gate_ref arguments[] = {e->glue, pc, registers};
    return gate_call_indirect(e->c, e->d->handler, gate_load_stub(e->c, stub), arguments, 3);
}

gate_ref emit_glue_field(struct emitter *e, enum glue_field field)
{
    return gate_field(e->c, e->d->glue, e->glue, field);
}

gate_ref emit_load_glue(struct emitter *e, enum glue_field field)
{
    bool is_fixed = field == GLUE_CODE || field == GLUE_NURSERY;
    return emit_load(e, e->d->ptr, emit_glue_field(e, field), 0,
                     is_fixed ? e->d->invariant : e->d->state);
}

gate_ref emit_global(struct emitter *e)
{
    gate_ref address = emit_index(e, emit_glue_field(e, GLUE_GLOBALS), emit_k(e), sizeof(value));
    return emit_load(e, e->d->tagged, address, 0, e->d->state);
}

gate_ref emit_operate(struct emitter *e, struct operands in)
{
    gate_ref arguments[] = {e->glue, e->pc, e->registers, in.a, in.b, in.c};
    return gate_call_stub(e->c, e->d->operate, arguments, 6);
}

gate_ref emit_box(struct emitter *e, enum tag tag, uint32_t kind, gate_ref payload)
{
    gate_ref bits = gate_or(e->c, gate_zext(e->c, payload, e->d->i64), emit_word(e, BOX(tag, 0)));
    return gate_declare_kinds(e->c, gate_tagged_from(e->c, bits), kind);
}

gate_ref emit_integer(struct emitter *e, gate_ref v)
{
    emit_expect(e, gate_is_kind(e->c, v, e->d->integer));
    return gate_trunc(e->c, gate_tagged_bits(e->c, v), e->d->i32);
}

/* `enter` and `loop`. Compiled code does its own counting. */
static gate_ref count(struct emitter *e, enum opcode op, struct operands in)
{
    gate_circuit *c = e->c;
    if (op == OP_ENTER)
        emit_expect(e, gate_ule(c, e->registers, emit_load_glue(e, GLUE_STACK_LIMIT)));
    if (e->known)
        return in.a;
    size_t offset = offsetof(struct instruction, data);
    gate_ref left = emit_load(e, e->d->i64, e->pc, offset, e->d->code);
    emit_expect(e, gate_ne(c, left, emit_word(e, 0)));
    gate_store_at(c, e->pc, emit_word(e, offset), gate_sub(c, left, emit_word(e, 1)), e->d->code);
    return in.a;
}

static gate_ref call(struct emitter *e, enum opcode op, struct operands in)
{
    (void)op;
    gate_circuit *c = e->c;
    gate_ref bits = gate_tagged_bits(c, in.a);
    gate_ref tag_and_arity = gate_or(c, emit_k(e), emit_word(e, BOX(TAG_FUNCTION, 0) >> 32));
    emit_expect(e, gate_eq(c, gate_lshr(c, bits, emit_word(e, 32)), tag_and_arity));
    if (!e->known)
        gate_store_at(c, e->pc, emit_word(e, offsetof(struct instruction, data)), bits, e->d->code);

    gate_ref stub = gate_trunc(c, gate_lshr(c, bits, emit_word(e, 16)), e->d->i16);
    gate_ref start = gate_and(c, bits, emit_word(e, UINT16_MAX));
    gate_ref pc = emit_index(e, emit_load_glue(e, GLUE_CODE), start, sizeof(struct instruction));
    gate_ref callee = emit_register_address(e, offsetof(struct instruction, a));
    return emit_run(e, stub, pc, gate_offset(c, callee, emit_word(e, sizeof(value))));
}

static gate_ref arithmetic(struct emitter *e, enum opcode op, struct operands in)
{
    static const gate_opcode checked[] = {[OP_ADD] = GATE_OP_SADD_OVERFLOW,
                                          [OP_SUBTRACT] = GATE_OP_SSUB_OVERFLOW,
                                          [OP_MULTIPLY] = GATE_OP_SMUL_OVERFLOW};
    gate_circuit *c = e->c;
    gate_ref x = emit_integer(e, in.b);
    gate_ref y = emit_integer(e, in.c);
    gate_ref pair = gate_apply(c, checked[op], 0, (gate_ref[]){x, y}, 2);
    emit_expect(e, gate_not(c, gate_extract_at(c, pair, 1)));
    return emit_box(e, TAG_INTEGER, e->d->integer, gate_extract_at(c, pair, 0));
}

static gate_ref compare(struct emitter *e, enum opcode op, struct operands in)
{
    if (op == OP_SAME)
        return emit_box(e, TAG_NAME, e->d->name, gate_eq(e->c, in.b, in.c));
    gate_ref x = emit_integer(e, in.b);
    return emit_box(e, TAG_NAME, e->d->name, gate_slt(e->c, x, emit_integer(e, in.c)));
}

static void call_barrier(struct emitter *e, struct operands in, gate_ref offset)
{
    gate_circuit *c = e->c;
    gate_label refers = gate_label_new(c, NULL);
    gate_label done = gate_label_new(c, NULL);
    gate_branch(c, gate_is_kind(c, in.a, e->d->array | e->d->record), refers, done);
    gate_bind(c, refers);
    gate_ref arguments[] = {e->glue, in.b, gate_trunc(c, offset, e->d->i32), in.a};
    gate_call(c, e->d->barrier, arguments, 4);
    gate_jump(c, done);
    gate_bind(c, done);
}

/* An access names the object and an offset, so no pointer into an object is ever kept. */
static gate_ref access_item(struct emitter *e, bool writes, struct operands in, gate_ref offset,
                            gate_access access)
{
    if (!writes)
        return gate_load_at(e->c, e->d->tagged, in.b, offset, access);
    if (!e->stores_number)
        call_barrier(e, in, offset);
    gate_store_at(e->c, in.b, offset, in.a, access);
    return in.a;
}

static gate_ref element(struct emitter *e, enum opcode op, struct operands in)
{
    const struct description *d = e->d;
    gate_circuit *c = e->c;
    emit_expect(e, gate_is_kind(c, in.b, d->array));
    gate_ref length = emit_load(e, d->i32, in.b, offsetof(struct object, length), d->invariant);
    gate_ref index = emit_integer(e, in.c);
    emit_expect(e, gate_ult(c, index, length));
    gate_ref bytes = gate_mul(c, gate_zext(c, index, d->i64), emit_word(e, sizeof(value)));
    gate_ref offset = gate_add(c, bytes, emit_word(e, sizeof(struct object)));
    return access_item(e, op == OP_PUT, in, offset, d->items);
}

/* Code with guards counts on what the cache holds now. */
static gate_ref cached(struct emitter *e, size_t offset)
{
    if (e->miss)
        return emit_load(e, e->d->i32, e->pc, offset, e->d->code);
    return gate_int(e->c, e->d->i32, *(const uint32_t *)((const char *)e->known + offset));
}

/* The inline cache: the instruction remembers the last shape, and where that has the field. */
static gate_ref field(struct emitter *e, enum opcode op, struct operands in)
{
    const struct description *d = e->d;
    emit_expect(e, gate_is_kind(e->c, in.b, d->record));
    gate_ref shape = emit_load(e, d->i32, in.b, offsetof(struct object, shape), d->invariant);
    emit_expect(e, gate_eq(e->c, shape, cached(e, offsetof(struct instruction, cache.shape))));
    gate_ref offset = cached(e, offsetof(struct instruction, cache.offset));
    return access_item(e, op == OP_WRITE, in, gate_zext(e->c, offset, d->i64), d->fields);
}

static gate_ref print(struct emitter *e, enum opcode op, struct operands in)
{
    (void)op;
    gate_call_stub(e->c, e->d->print, (gate_ref[]){e->glue, in.b}, 2);
    return in.b;
}

fast_path *const fast_paths[OP_COUNT] = {
    [OP_ENTER] = count,    [OP_LOOP] = count,          [OP_CALL] = call,
    [OP_ADD] = arithmetic, [OP_SUBTRACT] = arithmetic, [OP_MULTIPLY] = arithmetic,
    [OP_LESS] = compare,   [OP_SAME] = compare,        [OP_AT] = element,
    [OP_PUT] = element,    [OP_READ] = field,          [OP_WRITE] = field,
    [OP_PRINT] = print,
};
