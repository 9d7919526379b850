/* Identities of conversions and of address arithmetic, which wraps at the target's pointer width.
 */
#include "ir/fold_rules.h"
#include "ir/make.h"
#include "ir/path.h"

static uint32_t pointer_width(const struct fold *f)
{
    return 8 * f->m->target->pointer_size;
}

/* Marks a result that would be wrong for some other target. */
static gate_id for_this_target(struct fold *f, gate_id result)
{
    f->m->target_is_built_in = true;
    return result;
}

gate_id fold_convert(struct fold *f)
{
    gate_id value = f->values[0];
    gate_opcode inner = graph_op(f->g, value);
    if (graph_type(f->g, value) == f->type)
        return value;
    if (opcode_table[inner].group != GROUP_CONVERT)
        return 0;
    gate_id origin = fold_operand(f, value, 0);
    switch (f->op) {
    case GATE_OP_ZEXT:
    case GATE_OP_SEXT:
        return inner == f->op || inner == GATE_OP_ZEXT ? fold_into_resize(f, inner, origin) : 0;
    case GATE_OP_TRUNC:
        return inner == f->op || opcode_table[inner].rule == RULE_WIDEN
                   ? fold_into_resize(f, inner, origin)
                   : 0;
    case GATE_OP_BITCAST:
        return inner == f->op ? fold_into(f, f->op, 0, origin, 0, 0) : 0;
    case GATE_OP_PTRTOINT:
        return inner == GATE_OP_INTTOPTR && fold_width(f, origin) <= pointer_width(f)
                   ? for_this_target(f, fold_into_resize(f, GATE_OP_ZEXT, origin))
                   : 0;
    case GATE_OP_INTTOPTR:
        return inner == GATE_OP_PTRTOINT && fold_width(f, value) >= pointer_width(f)
                   ? for_this_target(f, origin)
                   : 0;
    default:
        return 0;
    }
}

/* Whether an index is a constant, and if so its signed value. */
static bool constant_index(const struct fold *f, gate_id id, int128 *index)
{
    uint128 bits;
    if (!fold_bits(f, id, &bits))
        return false;
    *index = bits_signed(bits, fold_width(f, id));
    return true;
}

/* Offsets take one type, so that equal addresses are one gate. One that wraps promises nothing. */
static gate_id into_offset(struct fold *f, uint32_t flags, gate_id pointer, int128 bytes)
{
    uint128 bits = (uint128)bytes & bits_mask(pointer_width(f));
    if (bits_signed(bits, pointer_width(f)) != bytes)
        flags = 0;
    return fold_into(f, GATE_OP_OFFSET, flags, pointer, make_int(f->g, type_intptr(f->m), bits), 0);
}

gate_id fold_offset(struct fold *f)
{
    gate_id pointer = f->values[0];
    int128 bytes;
    int128 earlier;
    uint128 address;
    if (!constant_index(f, f->values[1], &bytes))
        return 0;
    if (!bytes)
        return pointer;
    if (fold_bits(f, pointer, &address))
        return make_int(f->g, TYPE_PTR, (address + (uint128)bytes) & bits_mask(pointer_width(f)));
    if (fold_is(f, pointer, GATE_OP_OFFSET) &&
        constant_index(f, fold_operand(f, pointer, 1), &earlier))
        return into_offset(f, f->flags & fold_flags(f, pointer), fold_operand(f, pointer, 0),
                           earlier + bytes);
    if (graph_type(f->g, f->values[1]) != type_intptr(f->m))
        return into_offset(f, f->flags, pointer, bytes);
    return 0;
}

/* A path of constants is an offset, and so is a step over bytes. */
gate_id fold_element(struct fold *f)
{
    if (f->count == 2 && type_at(f->m, f->payload)->size == 1)
        return fold_into(f, GATE_OP_OFFSET, f->flags, f->values[0], f->values[1], 0);
    struct path path = path_begin(f->g, f->payload);
    int128 total = 0;
    for (uint32_t i = 1; i < f->count; i++) {
        int128 bytes;
        if (!path_step(&path, f->values[i], &bytes))
            return 0;
        total += bytes;
    }
    return for_this_target(f, into_offset(f, f->flags, f->values[0], total));
}
