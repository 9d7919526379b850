/* Making constants in their one form, and taking them apart. */
#include "host/float_state.h"
#include "ir/evaluate.h"

#include <string.h>

_Static_assert(sizeof(struct constant) == 24, "interned bytes have no padding");

static constant_id intern(struct module *m, const struct constant *constant, size_t tail)
{
    return pool_intern(m->arena, &m->constants, constant, sizeof *constant + tail);
}

static bool wrong_type(struct module *m, const char *what, type_id type)
{
    return module_fail(m, GATE_ERROR_TYPE, "%s cannot have the type %s", what, type_name(m, type));
}

constant_id constant_scalar(struct module *m, type_id type, uint128 bits)
{
    if (!type)
        return 0;
    if (!type_is_scalar(m, type))
        return wrong_type(m, "a number", type);
    bits &= bits_mask(type_at(m, type)->bits);
    constant_id *recent = &m->recent_scalars[hash_mix(type, (uint64_t)bits) % RECENT_SCALARS];
    if (*recent && constant_at(m, *recent)->type == type &&
        constant_bits(constant_at(m, *recent)) == bits)
        return *recent;
    struct constant constant = {
        .type = type, .form = CONSTANT_BITS, .words = {(uint64_t)bits, (uint64_t)(bits >> 64)}};
    return *recent = intern(m, &constant, 0);
}

static uint64_t nearest_f32(uint64_t f64_bits)
{
    struct float_state host = float_state_reset();
    uint128 bits = evaluate_float((struct operation){GATE_OP_FDEMOTE, 64, 32}, f64_bits, 0, 0);
    float_state_set(host);
    return (uint64_t)bits;
}

constant_id constant_float(struct module *m, type_id type, double value)
{
    if (!type)
        return 0;
    uint64_t bits;
    memcpy(&bits, &value, sizeof value);
    if (type_lane(m, type) == TYPE_F32)
        bits = nearest_f32(bits);
    else if (type_lane(m, type) != TYPE_F64)
        return wrong_type(m, "a float", type);
    return constant_splat(m, type, bits);
}

constant_id constant_zero(struct module *m, type_id type)
{
    if (!type)
        return 0;
    if (!type_is_sized(m, type))
        return wrong_type(m, "a constant", type);
    if (type_is_scalar(m, type))
        return constant_scalar(m, type, 0);
    return intern(m, &(struct constant){.type = type, .form = CONSTANT_ZERO, .words = {0}}, 0);
}

constant_id constant_symbol(struct module *m, type_id type, symbol_id symbol, int64_t offset)
{
    if (!type || !symbol)
        return 0;
    if (type != TYPE_PTR && type != type_intptr(m))
        return wrong_type(m, "an address", type);
    struct constant constant = {
        .type = type, .form = CONSTANT_SYMBOL, .holds_symbol = true, .words = {0}};
    constant.offset = (int64_t)bits_signed((uint64_t)offset, type_at(m, type)->bits);
    constant.symbol = symbol;
    return intern(m, &constant, 0);
}

/* Interns an array of i8 whose bytes are filled in. */
static constant_id intern_bytes(struct module *m, struct constant *constant, size_t size)
{
    const uint8_t *bytes = constant_bytes(constant);
    if (!size || (!bytes[0] && !memcmp(bytes, bytes + 1, size - 1)))
        return constant_zero(m, constant->type);
    constant->form = CONSTANT_BYTES;
    return intern(m, constant, size);
}

constant_id constant_string(struct module *m, const void *bytes, size_t size)
{
    type_id type = type_array(m, TYPE_I8, size);
    if (!type)
        return 0;
    struct constant *constant = module_scratch(m, sizeof *constant + size);
    constant->type = type;
    if (size)
        memcpy(constant->items, bytes, size);
    return intern_bytes(m, constant, size);
}

static bool check_items(struct module *m, type_id type, const constant_id *items, size_t count)
{
    if (!type_is_sized(m, type) || type_is_scalar(m, type))
        return wrong_type(m, "a list of constants", type);
    if (count != type_at(m, type)->count)
        return module_fail(m, GATE_ERROR_ARGUMENT, "%s has %u members, but %zu are given",
                           type_name(m, type), type_at(m, type)->count, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!items[i])
            return false;
        const struct constant *item = constant_at(m, items[i]);
        if (item->type != type_member(m, type, i))
            return module_fail(m, GATE_ERROR_TYPE, "member %u of %s is %s, expected %s", i + 1,
                               type_name(m, type), type_name(m, item->type),
                               type_name(m, type_member(m, type, i)));
        if (item->holds_symbol && type_kind(m, type) == GATE_TYPE_VECTOR)
            return module_fail(m, GATE_ERROR_TYPE, "a constant vector cannot hold an address");
    }
    return true;
}

constant_id constant_list(struct module *m, type_id type, const constant_id *items, size_t count)
{
    if (!type || !check_items(m, type, items, count))
        return 0;
    struct constant *list = module_scratch(m, sizeof *list + count * sizeof *items);
    list->type = type;
    if (type_kind(m, type) == GATE_TYPE_ARRAY && type_at(m, type)->element == TYPE_I8) {
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)list->items)[i] = (uint8_t)constant_at(m, items[i])->words[0];
        return intern_bytes(m, list, count);
    }
    bool is_zero = true;
    for (size_t i = 0; i < count; i++) {
        list->items[i] = items[i];
        list->holds_symbol |= constant_at(m, items[i])->holds_symbol;
        is_zero = is_zero && constant_is_zero(m, items[i]);
    }
    list->form = CONSTANT_LIST;
    return is_zero ? constant_zero(m, type) : intern(m, list, count * sizeof *items);
}

constant_id constant_splat(struct module *m, type_id type, uint128 bits)
{
    if (!type || type_kind(m, type) != GATE_TYPE_VECTOR)
        return constant_scalar(m, type, bits);
    constant_id lanes[LIMIT_LANES];
    constant_id lane = constant_scalar(m, type_lane(m, type), bits);
    uint32_t count = type_at(m, type)->count;
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = lane;
    return constant_list(m, type, lanes, count);
}

constant_id constant_member(struct module *m, constant_id constant, uint32_t index)
{
    const struct constant *whole = constant_at(m, constant);
    if (whole->form == CONSTANT_LIST)
        return whole->items[index];
    if (whole->form == CONSTANT_BYTES)
        return constant_scalar(m, TYPE_I8, constant_bytes(whole)[index]);
    return constant_zero(m, type_member(m, whole->type, index));
}

uint128 constant_lane(const struct module *m, constant_id constant, uint32_t lane)
{
    const struct constant *whole = constant_at(m, constant);
    return constant_bits(whole->form == CONSTANT_LIST ? constant_at(m, whole->items[lane]) : whole);
}

bool constant_is_zero(const struct module *m, constant_id constant)
{
    const struct constant *record = constant_at(m, constant);
    return record->form == CONSTANT_ZERO ||
           (record->form == CONSTANT_BITS && !constant_bits(record));
}

static void visit_symbols(const struct module *m, constant_id id, uint32_t at,
                          constant_visitor *visit, void *context)
{
    const struct constant *constant = constant_at(m, id);
    if (constant->form == CONSTANT_SYMBOL)
        visit(context, at, constant->symbol, constant->offset);
    else if (constant->holds_symbol)
        for (uint32_t i = 0; i < type_at(m, constant->type)->count; i++)
            visit_symbols(m, constant->items[i], at + type_offset(m, constant->type, i), visit,
                          context);
}

void constant_visit_symbols(const struct module *m, constant_id constant, constant_visitor *visit,
                            void *context)
{
    visit_symbols(m, constant, 0, visit, context);
}

static void store_lanes(const struct module *m, constant_id vector, uint8_t *memory)
{
    const struct type *type = type_at(m, constant_at(m, vector)->type);
    for (uint32_t lane = 0, at = 0; lane < type->count; lane++) {
        uint128 bits = constant_lane(m, vector, lane);
        for (uint32_t bit = 0; bit < type->bits; bit++, at++)
            memory[at / 8] |= (uint8_t)((bits >> bit & 1) << at % 8);
    }
}

void constant_store(const struct module *m, constant_id constant, uint8_t *memory)
{
    const struct constant *record = constant_at(m, constant);
    const struct type *type = type_at(m, record->type);
    if (record->form == CONSTANT_BITS)
        memcpy(memory, record->words, type->store_size);
    else if (record->form == CONSTANT_BYTES)
        memcpy(memory, constant_bytes(record), type->size);
    else if (record->form == CONSTANT_LIST && type->kind == GATE_TYPE_VECTOR)
        store_lanes(m, constant, memory);
    else if (record->form == CONSTANT_LIST)
        for (uint32_t i = 0; i < type->count; i++)
            constant_store(m, record->items[i], memory + type_offset(m, record->type, i));
}
