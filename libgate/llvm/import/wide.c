/* Integers of more than 128 bits, as far as the bit-fields of packed structs need them.
 *
 * Such a value is an array of i64, lowest first, and zero above its width. It lives only between a
 * function's instructions: no signature, global or aggregate has one. */
#include "llvm/import/importer.h"

enum {
    LIMB = 64,
    MOST_LIMBS = 64,
};

struct limbs {
    gate_id items[MOST_LIMBS];
    uint32_t count;
    gate_id fill; /* what lies above them: zero, or the sign */
};

static uint32_t width_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
}

static uint32_t limb_count(uint32_t width)
{
    return (width + LIMB - 1) / LIMB;
}

bool import_is_wide(LLVMValueRef value)
{
    return width_of(value) > 128 && limb_count(width_of(value)) <= MOST_LIMBS;
}

type_id import_wide_type(struct importer *im, LLVMValueRef value)
{
    return type_array(im->module, TYPE_I64, limb_count(width_of(value)));
}

/* The type that just holds a limb's bits. */
static type_id limb_type(struct importer *im, uint32_t width, uint32_t index)
{
    return type_int(im->module, width - LIMB * index < LIMB ? width - LIMB * index : LIMB);
}

static gate_id shift(struct graph *g, gate_opcode op, gate_id value, uint32_t count)
{
    return value && count ? make_binary(g, op, value, make_int(g, graph_type(g, value), count))
                          : value;
}

/* Any integer operand, narrow ones included. */
static struct limbs split(struct importer *im, LLVMValueRef user, unsigned index, bool is_signed)
{
    struct graph *g = im->body.graph;
    LLVMValueRef operand = LLVMGetOperand(user, index);
    uint32_t width = width_of(operand);
    gate_id value = import_value(im, operand);
    struct limbs limbs = {.count = value ? limb_count(width) : 0, .fill = make_zero(g, TYPE_I64)};
    for (uint32_t i = 0; i < limbs.count; i++) {
        gate_id limb = import_is_wide(operand) ? make_extract(g, value, i)
                                               : shift(g, GATE_OP_LSHR, value, LIMB * i);
        limb = make_resize(g, limb, limb_type(im, width, i), false);
        limbs.items[i] = make_resize(g, limb, TYPE_I64, is_signed);
        if (is_signed)
            limbs.fill = shift(g, GATE_OP_ASHR, limbs.items[i], LIMB - 1);
    }
    return limbs;
}

/* The value of an instruction or constant from its limbs, whose spare bits may hold anything. */
static gate_id join(struct importer *im, LLVMValueRef like, const gate_id *limbs)
{
    struct graph *g = im->body.graph;
    uint32_t width = width_of(like);
    bool is_wide = import_is_wide(like);
    type_id type = is_wide ? import_wide_type(im, like) : import_type_of(im, like);
    gate_id whole = type ? make_zero(g, type) : 0;
    for (uint32_t i = 0; whole && i < limb_count(width); i++) {
        gate_id limb = make_resize(g, limbs[i], limb_type(im, width, i), false);
        limb = make_resize(g, limb, is_wide ? TYPE_I64 : type, false);
        whole = is_wide ? make_insert(g, whole, limb, i)
                        : make_binary(g, GATE_OP_OR, whole, shift(g, GATE_OP_SHL, limb, LIMB * i));
    }
    return whole;
}

gate_id import_wide_constant(struct importer *im, LLVMValueRef value)
{
    if (!LLVMIsAConstantInt(value) && !LLVMIsUndef(value))
        return import_type_of(im, value);
    gate_id limbs[MOST_LIMBS] = {0};
    for (uint32_t i = 0; i < limb_count(width_of(value)); i++) {
        uint64_t bits = LLVMIsUndef(value) ? 0 : import_word(im, value, i);
        limbs[i] = make_int(im->body.graph, TYPE_I64, bits);
    }
    return join(im, value, limbs);
}

static gate_id limb_at(struct graph *g, const struct limbs *limbs, int64_t index)
{
    return index < 0              ? make_zero(g, TYPE_I64)
           : index < limbs->count ? limbs->items[index]
                                  : limbs->fill;
}

/* The first operand's bits from `start` on, which may lie below 0. This serves casts too. */
static gate_id import_window(struct importer *im, LLVMValueRef user, int64_t start, bool is_signed)
{
    struct graph *g = im->body.graph;
    struct limbs source = split(im, user, 0, is_signed);
    uint32_t within = start & (LIMB - 1);
    gate_id limbs[MOST_LIMBS] = {0};
    for (uint32_t i = 0; i < limb_count(width_of(user)) && i < MOST_LIMBS; i++) {
        int64_t low = (start - within) / LIMB + i;
        limbs[i] = shift(g, GATE_OP_LSHR, limb_at(g, &source, low), within);
        if (within)
            limbs[i] =
                make_binary(g, GATE_OP_OR, limbs[i],
                            shift(g, GATE_OP_SHL, limb_at(g, &source, low + 1), LIMB - within));
    }
    return join(im, user, limbs);
}

static gate_id import_bitwise(struct importer *im, LLVMValueRef user, gate_opcode op)
{
    struct limbs a = split(im, user, 0, false);
    struct limbs b = split(im, user, 1, false);
    for (uint32_t i = 0; i < a.count; i++)
        a.items[i] = make_binary(im->body.graph, op, a.items[i], b.items[i]);
    return join(im, user, a.items);
}

/* The highest limb in which the operands differ decides. */
static gate_id import_comparison(struct importer *im, LLVMValueRef user)
{
    struct graph *g = im->body.graph;
    gate_opcode op = import_integer_predicate(user);
    bool is_signed = opcode_table[op].rule == RULE_SIGNED_ORDER;
    struct limbs a = split(im, user, 0, is_signed);
    struct limbs b = split(im, user, 1, is_signed);
    gate_id answer = 0;
    for (uint32_t i = 0; i < a.count; i++) {
        /* Flipping the top bits has a signed comparison order them as unsigned. */
        gate_id flip = make_int(g, TYPE_I64, is_signed && i + 1 < a.count ? UINT64_C(1) << 63 : 0);
        gate_id here = make_binary(g, op, make_binary(g, GATE_OP_XOR, a.items[i], flip),
                                   make_binary(g, GATE_OP_XOR, b.items[i], flip));
        gate_id differ = make_binary(g, GATE_OP_NE, a.items[i], b.items[i]);
        answer = i ? make_select(g, differ, here, answer) : here;
    }
    return answer;
}

static gate_id import_access(struct importer *im, LLVMValueRef user, bool is_store)
{
    struct graph *g = im->body.graph;
    uint32_t width = width_of(is_store ? LLVMGetOperand(user, 0) : user);
    struct limbs limbs = is_store ? split(im, user, 0, false) : (struct limbs){0};
    gate_id base = import_operand(im, user, is_store);
    access_id access = access_intern(
        im->module, (struct access){.alignment = 1, .is_volatile = LLVMGetVolatile(user) != 0});
    for (uint32_t i = 0; i < limb_count(width); i++) {
        gate_id address = make_offset(g, base, (int64_t)(i * sizeof(uint64_t)));
        type_id type = limb_type(im, width, i);
        if (is_store)
            ADD(im, GATE_OP_STORE, .payload = access,
                INPUTS(address, make_resize(g, limbs.items[i], type, false)));
        else
            limbs.items[i] = ADD(im, GATE_OP_LOAD, type, .payload = access, INPUTS(address));
    }
    return is_store ? 0 : join(im, user, limbs.items);
}

gate_id import_wide_operation(struct importer *im, LLVMValueRef user, LLVMOpcode opcode)
{
    bool shifts = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    if (shifts && LLVMIsAConstantInt(LLVMGetOperand(user, 1))) {
        int64_t count = (uint32_t)import_word(im, LLVMGetOperand(user, 1), 0);
        return import_window(im, user, opcode == LLVMShl ? -count : count, opcode == LLVMAShr);
    }
    if ((opcode == LLVMLoad || opcode == LLVMStore) && !LLVMGetOrdering(user))
        return import_access(im, user, opcode == LLVMStore);
    switch (opcode) {
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
        return import_window(im, user, 0, opcode == LLVMSExt);
    case LLVMFreeze:
        return ADD(im, GATE_OP_FREEZE, INPUTS(import_operand(im, user, 0)));
    case LLVMAnd:
        return import_bitwise(im, user, GATE_OP_AND);
    case LLVMOr:
        return import_bitwise(im, user, GATE_OP_OR);
    case LLVMXor:
        return import_bitwise(im, user, GATE_OP_XOR);
    case LLVMICmp:
        return import_comparison(im, user);
    case LLVMSelect: {
        gate_id condition = import_operand(im, user, 0);
        gate_id if_true = import_operand(im, user, 1);
        return make_select(im->body.graph, condition, if_true, import_operand(im, user, 2));
    }
    default:
        return import_refuse(im, "this operation on integers of more than 128 bits");
    }
}
