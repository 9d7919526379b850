/* The fast path of each operation. It tests what it expects before it changes anything, so that
 * whoever takes over after a miss can start the operation afresh. */
#include "circuits.h"

static void expect(struct emitter *e, gate_ref condition)
{
    if (!e->miss) {
        gate_guard(e->c, condition, e->state);
        return;
    }
    gate_label hit = gate_label_new(e->c, NULL);
    gate_branch_weighted(e->c, condition, hit, e->miss, 1000, 1);
    gate_bind(e->c, hit);
}

static gate_ref word(struct emitter *e, uint64_t bits)
{
    return gate_int(e->c, e->d->i64, (int64_t)bits);
}

gate_ref emit_load(struct emitter *e, gate_type type, gate_ref base, size_t offset,
                   gate_access access)
{
    return gate_load_at(e->c, type, base, word(e, offset), access);
}

gate_ref emit_index(struct emitter *e, gate_ref base, gate_ref index, size_t size)
{
    return gate_offset(e->c, base, gate_mul(e->c, index, word(e, size)));
}

gate_ref emit_k(struct emitter *e)
{
    if (e->known)
        return word(e, e->known->k);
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

static gate_ref load_glue(struct emitter *e, enum glue_field field)
{
    return gate_load(e->c, e->d->ptr, gate_field(e->c, e->d->glue, e->glue, field));
}

static gate_ref box(struct emitter *e, enum tag tag, uint32_t kind, gate_ref payload)
{
    gate_ref bits = gate_or(e->c, gate_zext(e->c, payload, e->d->i64), word(e, BOX(tag, 0)));
    return gate_declare_kinds(e->c, gate_tagged_from(e->c, bits), kind);
}

static gate_ref integer_of(struct emitter *e, gate_ref v)
{
    expect(e, gate_is_kind(e->c, v, e->d->integer));
    return gate_trunc(e->c, gate_tagged_bits(e->c, v), e->d->i32);
}

static gate_ref enter(struct emitter *e, enum opcode op, struct operands in)
{
    (void)op;
    gate_circuit *c = e->c;
    size_t offset = offsetof(struct instruction, data);
    gate_ref calls = emit_load(e, e->d->i64, e->pc, offset, e->d->code);
    expect(e, gate_ule(c, e->registers, load_glue(e, GLUE_STACK_LIMIT)));
    expect(e, gate_ne(c, calls, word(e, 0)));
    gate_store_at(c, e->pc, word(e, offset), gate_sub(c, calls, word(e, 1)), e->d->code);
    return in.a;
}

static gate_ref call(struct emitter *e, enum opcode op, struct operands in)
{
    (void)op;
    gate_circuit *c = e->c;
    gate_ref bits = gate_tagged_bits(c, in.a);
    gate_ref tag_and_arity = gate_or(c, emit_k(e), word(e, BOX(TAG_FUNCTION, 0) >> 32));
    expect(e, gate_eq(c, gate_lshr(c, bits, word(e, 32)), tag_and_arity));

    gate_ref stub = gate_trunc(c, gate_lshr(c, bits, word(e, 16)), e->d->i16);
    gate_ref start = gate_and(c, bits, word(e, UINT16_MAX));
    gate_ref pc = emit_index(e, load_glue(e, GLUE_CODE), start, sizeof(struct instruction));
    gate_ref callee = emit_register_address(e, offsetof(struct instruction, a));
    return emit_run(e, stub, pc, gate_offset(c, callee, word(e, sizeof(value))));
}

static gate_ref arithmetic(struct emitter *e, enum opcode op, struct operands in)
{
    static const gate_opcode forms[][2] = {
        [OP_ADD] = {GATE_OP_SADD_OVERFLOW, GATE_OP_FADD},
        [OP_SUBTRACT] = {GATE_OP_SSUB_OVERFLOW, GATE_OP_FSUB},
        [OP_MULTIPLY] = {GATE_OP_SMUL_OVERFLOW, GATE_OP_FMUL},
    };
    gate_circuit *c = e->c;
    gate_ref x = integer_of(e, in.b);
    gate_ref y = integer_of(e, in.c);
    gate_ref pair = gate_apply(c, forms[op][0], 0, (gate_ref[]){x, y}, 2);
    gate_ref overflows = gate_extract_at(c, pair, 1);
    if (e->is_stub) {
        /* Only the stub has room for the overflow path, which gives a double. */
        gate_label overflow = gate_label_new(c, "overflow");
        gate_label exact = gate_label_new(c, "exact");
        gate_branch(c, overflows, overflow, exact);
        gate_bind(c, overflow);
        gate_ref doubles[] = {gate_stof(c, x, e->d->f64), gate_stof(c, y, e->d->f64)};
        gate_ref number = gate_apply(c, forms[op][1], 0, doubles, 2);
        gate_return(c, gate_tagged_from(c, gate_bitcast(c, number, e->d->i64)));
        gate_bind(c, exact);
    } else {
        expect(e, gate_not(c, overflows));
    }
    return box(e, TAG_INTEGER, e->d->integer, gate_extract_at(c, pair, 0));
}

static gate_ref compare(struct emitter *e, enum opcode op, struct operands in)
{
    if (op == OP_SAME)
        return box(e, TAG_NAME, e->d->name, gate_eq(e->c, in.b, in.c));
    gate_ref x = integer_of(e, in.b);
    return box(e, TAG_NAME, e->d->name, gate_slt(e->c, x, integer_of(e, in.c)));
}

/* An access names the object and an offset, so no pointer into an object is ever kept. */
static gate_ref access_item(struct emitter *e, bool writes, struct operands in, gate_ref offset)
{
    if (!writes)
        return gate_load_at(e->c, e->d->tagged, in.b, offset, e->d->heap);
    gate_store_at(e->c, in.b, offset, in.a, e->d->heap);
    return in.a;
}

static gate_ref element(struct emitter *e, enum opcode op, struct operands in)
{
    gate_circuit *c = e->c;
    expect(e, gate_is_kind(c, in.b, e->d->array));
    gate_ref index = integer_of(e, in.c);
    gate_ref length = emit_load(e, e->d->i32, in.b, offsetof(struct object, length), e->d->heap);
    expect(e, gate_ult(c, index, length));
    gate_ref bytes = gate_mul(c, gate_zext(c, index, e->d->i64), word(e, sizeof(value)));
    return access_item(e, op == OP_PUT, in, gate_add(c, bytes, word(e, sizeof(struct object))));
}

/* The inline cache: the instruction remembers the last shape, and where that has the field. */
static gate_ref field(struct emitter *e, enum opcode op, struct operands in)
{
    const struct description *d = e->d;
    expect(e, gate_is_kind(e->c, in.b, d->record));
    gate_ref shape = emit_load(e, d->i32, in.b, offsetof(struct object, shape), d->heap);
    gate_ref last = emit_load(e, d->i32, e->pc, offsetof(struct instruction, cache.shape), d->code);
    expect(e, gate_eq(e->c, shape, last));
    gate_ref at = emit_load(e, d->i32, e->pc, offsetof(struct instruction, cache.offset), d->code);
    return access_item(e, op == OP_WRITE, in, gate_zext(e->c, at, d->i64));
}

static gate_ref print(struct emitter *e, enum opcode op, struct operands in)
{
    (void)op;
    gate_call_stub(e->c, e->d->print, (gate_ref[]){e->glue, in.b}, 2);
    return in.b;
}

fast_path *const fast_paths[OP_COUNT] = {
    [OP_ENTER] = enter,         [OP_CALL] = call,           [OP_ADD] = arithmetic,
    [OP_SUBTRACT] = arithmetic, [OP_MULTIPLY] = arithmetic, [OP_LESS] = compare,
    [OP_SAME] = compare,        [OP_AT] = element,          [OP_PUT] = element,
    [OP_READ] = field,          [OP_WRITE] = field,         [OP_PRINT] = print,
};
