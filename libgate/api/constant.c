/* The exports of <gate/constant.h>. */
#include "api/boundary.h"

#include <gate/constant.h>
#include <string.h>

constant_id boundary_int(gate_module *m, gate_type type, int64_t value)
{
    type_id id = type_of(m, type);
    if (!id)
        return 0;
    const struct type *lane = type_at(m->ir, type_lane(m->ir, id));
    if (lane->kind != GATE_TYPE_INT && lane->kind != GATE_TYPE_PTR &&
        lane->kind != GATE_TYPE_TAGGED)
        return boundary_fail(m, GATE_ERROR_TYPE,
                             "the type is %s, expected an integer, ptr or tagged",
                             type_name(m->ir, id));
    uint128 bits = (uint128)value & bits_mask(lane->bits);
    if (bits_signed(bits, lane->bits) != value && (int128)bits != value)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "%lld does not fit %s", (long long)value,
                             type_name(m->ir, id));
    return constant_splat(m->ir, id, bits);
}

gate_constant gate_constant_int(gate_module *m, gate_type type, int64_t value)
{
    ENTER_MODULE(m, NULL);
    return constant_handle(m, boundary_int(m, type, value));
}

gate_constant gate_constant_bits(gate_module *m, gate_type type, uint64_t low, uint64_t high)
{
    ENTER_MODULE(m, NULL);
    type_id id = type_of(m, type);
    uint128 bits = (uint128)high << 64 | low;
    uint32_t width = id ? type_at(m->ir, id)->bits : 0;
    if (width && bits > bits_mask(width)) {
        boundary_fail(m, GATE_ERROR_ARGUMENT, "the bits do not fit %s", type_name(m->ir, id));
        return NULL;
    }
    return constant_handle(m, constant_splat(m->ir, id, bits));
}

gate_constant gate_constant_float(gate_module *m, gate_type type, double value)
{
    ENTER_MODULE(m, NULL);
    return constant_handle(m, constant_float(m->ir, type_of(m, type), value));
}

gate_constant gate_constant_zero(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, NULL);
    return constant_handle(m, constant_zero(m->ir, type_of(m, type)));
}

gate_constant gate_constant_address(gate_module *m, gate_symbol symbol, int64_t offset)
{
    ENTER_MODULE(m, NULL);
    return constant_handle(m, constant_symbol(m->ir, TYPE_PTR, symbol_of(m, symbol), offset));
}

gate_constant gate_constant_bytes(gate_module *m, const uint8_t *items, size_t count)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_array(m, items, count, LIMIT_OBJECT))
        return NULL;
    return constant_handle(m, constant_string(m->ir, items, count));
}

gate_constant gate_constant_string(gate_module *m, const char *text)
{
    ENTER_MODULE(m, NULL);
    if (text)
        return constant_handle(m, constant_string(m->ir, text, strlen(text) + 1));
    boundary_fail(m, GATE_ERROR_ARGUMENT, "the text is NULL");
    return NULL;
}

gate_constant gate_constant_list(gate_module *m, gate_type type, const gate_constant *items,
                                 size_t count)
{
    ENTER_MODULE(m, NULL);
    type_id id = type_of(m, type);
    if (!id || !boundary_check_array(m, items, count, LIMIT_OBJECT))
        return NULL;
    constant_id *members = boundary_ids(m, count);
    for (size_t i = 0; i < count; i++)
        members[i] = constant_of(m, items[i]);
    return constant_handle(m, constant_list(m->ir, id, members, count));
}

/* All zero, with an error, for a bad handle. */
static const struct constant *read_constant(gate_module *m, gate_constant constant)
{
    static const struct constant none;
    constant_id id = constant_of(m, constant);
    return id ? constant_at(m->ir, id) : &none;
}

static uint128 read_bits(gate_module *m, gate_constant constant)
{
    const struct constant *record = read_constant(m, constant);
    if (record->form == CONSTANT_SYMBOL)
        return (uint64_t)record->offset;
    if (record->form == CONSTANT_BITS)
        return constant_bits(record);
    return boundary_fail(m, GATE_ERROR_TYPE, "the constant is %s, expected a scalar",
                         type_name(m->ir, record->type));
}

gate_type gate_constant_type(gate_module *m, gate_constant constant)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, read_constant(m, constant)->type);
}

uint64_t gate_constant_low_bits(gate_module *m, gate_constant constant)
{
    ENTER_MODULE(m, 0);
    return (uint64_t)read_bits(m, constant);
}

uint64_t gate_constant_high_bits(gate_module *m, gate_constant constant)
{
    ENTER_MODULE(m, 0);
    return (uint64_t)(read_bits(m, constant) >> 64);
}

gate_symbol gate_constant_symbol(gate_module *m, gate_constant constant)
{
    ENTER_MODULE(m, NULL);
    const struct constant *record = read_constant(m, constant);
    return record->form == CONSTANT_SYMBOL ? symbol_handle(m, record->symbol) : NULL;
}

gate_constant gate_constant_member(gate_module *m, gate_constant constant, uint64_t index)
{
    ENTER_MODULE(m, NULL);
    constant_id id = constant_of(m, constant);
    if (!id || !boundary_check_index(m, "member", index,
                                     type_at(m->ir, constant_at(m->ir, id)->type)->count))
        return NULL;
    return constant_handle(m, constant_member(m->ir, id, (uint32_t)index));
}
