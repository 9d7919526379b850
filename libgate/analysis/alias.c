/* Takes addresses apart, and compares them. */
#include "analysis/alias.h"

#include "ir/path.h"
#include "ir/query.h"

/* How many gates of address arithmetic to look through, which keeps each question cheap. */
enum {
    MAX_STEPS = 8
};

static uint64_t wrap(const struct graph *g, uint64_t offset)
{
    return offset & (uint64_t)bits_mask(8 * g->module->target->pointer_size);
}

static bool signed_constant(const struct graph *g, gate_id id, uint64_t *value)
{
    uint128 bits;
    if (graph_op(g, id) != GATE_OP_CONST || !query_bits(g, id, &bits))
        return false;
    *value = (uint64_t)bits_signed(bits, type_at(g->module, graph_type(g, id))->bits);
    return true;
}

static bool element_step(const struct graph *g, gate_id id, uint64_t *total)
{
    struct path path = path_begin(g, graph_gate(g, id)->payload);
    *total = 0;
    for (uint32_t i = 1; i < graph_input_count(g, id); i++) {
        int128 bytes;
        if (!path_step(&path, graph_input(g, id, i), &bytes))
            return false;
        *total += (uint64_t)bytes;
    }
    return true;
}

bool alias_constant_step(const struct graph *g, gate_id id, uint64_t *bytes)
{
    if (graph_op(g, id) == GATE_OP_OFFSET)
        return signed_constant(g, graph_input(g, id, 1), bytes);
    return graph_op(g, id) == GATE_OP_ELEMENT && element_step(g, id, bytes);
}

bool alias_is_own_object(const struct symbol *symbol)
{
    return (symbol->kind == GATE_SYMBOL_GLOBAL || symbol->kind == GATE_SYMBOL_CIRCUIT) &&
           symbol->linkage != GATE_LINKAGE_WEAK;
}

/* The symbol whose flags speak for a `slot` or the `address` of one's own global; else NULL. */
static const struct symbol *owner_of(const struct graph *g, gate_id object)
{
    if (graph_op(g, object) == GATE_OP_SLOT)
        return symbol_at(g->module, g->symbol);
    if (graph_op(g, object) != GATE_OP_ADDRESS)
        return NULL;
    const struct symbol *symbol = symbol_at(g->module, graph_gate(g, object)->payload);
    return symbol->kind == GATE_SYMBOL_GLOBAL && alias_is_own_object(symbol) ? symbol : NULL;
}

/* The object in which a pointer is promised to lie, else 0. */
static gate_id promised_object(const struct graph *g, gate_id pointer)
{
    bool is_inbounds = true;
    for (uint32_t steps = 0; steps < MAX_STEPS; steps++) {
        const struct symbol *owner = owner_of(g, pointer);
        if (owner)
            return is_inbounds || owner->flags & GATE_SYMBOL_C_RULES ? pointer : 0;
        const struct gate *gate = graph_gate(g, pointer);
        if (gate->op != GATE_OP_OFFSET && gate->op != GATE_OP_ELEMENT)
            break;
        is_inbounds &= (gate->flags & GATE_FLAG_INBOUNDS) != 0;
        pointer = graph_input(g, pointer, 0);
    }
    return 0;
}

static struct location locate_pointer(const struct graph *g, gate_id pointer)
{
    struct location location = {.base = pointer};
    uint64_t bytes;
    for (uint32_t i = 0; i < MAX_STEPS && alias_constant_step(g, location.base, &bytes); i++) {
        location.offset = wrap(g, location.offset + bytes);
        location.base = graph_input(g, location.base, 0);
    }
    const struct symbol *owner = owner_of(g, location.base);
    if (!owner) {
        location.object = promised_object(g, pointer);
        return location;
    }
    type_id type = owner->graph ? graph_gate(g, location.base)->payload : owner->type;
    location.object = location.offset < type_at(g->module, type)->size ? location.base : 0;
    return location;
}

struct location alias_locate_access(const struct graph *g, gate_id access)
{
    gate_id base = graph_value(g, access, 0);
    if (graph_type(g, base) != TYPE_TAGGED)
        return locate_pointer(g, base);
    gate_id index = graph_input(g, access, graph_input_count(g, access) - 1);
    uint64_t offset;
    if (signed_constant(g, index, &offset))
        return (struct location){.base = base, .offset = wrap(g, offset)};
    return (struct location){.base = base, .index = index};
}

type_id alias_accessed_type(const struct graph *g, gate_id access)
{
    return graph_type(g, graph_op(g, access) == GATE_OP_LOAD ? access : graph_value(g, access, 1));
}

bool alias_is_plain_access(const struct graph *g, gate_id id, gate_opcode op)
{
    return graph_op(g, id) == op && query_effects(g, id) == opcode_table[op].effects;
}

bool alias_cannot_fault(const struct graph *g, gate_id load)
{
    const struct module *m = g->module;
    struct location location = alias_locate_access(g, load);
    type_id type = graph_type(g, load);
    if (location.object != location.base || !type_is_scalar(m, type) || type == TYPE_TAGGED)
        return false;
    const struct symbol *owner = owner_of(g, location.base);
    type_id whole = owner->graph ? graph_gate(g, location.base)->payload : owner->type;
    return location.offset + type_at(m, type)->size <= type_at(m, whole)->size;
}

/* Those of the access that an immediate describes, if it does. */
static uint64_t regions_in(const struct graph *g, enum immediate kind, uint32_t word)
{
    uint64_t regions = kind == IMMEDIATE_ACCESS ? access_at(g->module, word).regions : 0;
    return regions ? regions : ALL_REGIONS;
}

/* Such a load, as a poll makes, orders no other access. */
static bool is_relaxed_load(const struct graph *g, const struct gate *gate)
{
    return gate->op == GATE_OP_LOAD && !access_at(g->module, gate->payload).is_volatile &&
           access_at(g->module, gate->payload).ordering == GATE_ORDERING_RELAXED;
}

uint64_t alias_regions_read(const struct graph *g, gate_id effect)
{
    const struct gate *gate = graph_gate(g, effect);
    uint32_t others =
        GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS | GATE_SIGNATURE_RETURNS_TWICE;
    if (gate->op == GATE_OP_CALL_STUB && !query_call_has(g, effect, others))
        return ~stub_at(g->module, gate->payload)->unread;
    uint32_t effects = query_effects(g, effect);
    if (effects & (GATE_EFFECT_UNKNOWN | GATE_EFFECT_TRAPS))
        return ALL_REGIONS;
    if (!(effects & GATE_EFFECT_READS))
        return 0;
    return gate->op == GATE_OP_LOAD ? regions_in(g, IMMEDIATE_ACCESS, gate->payload) : ALL_REGIONS;
}

uint64_t alias_regions_written(const struct graph *g, gate_id effect)
{
    const struct gate *gate = graph_gate(g, effect);
    if (gate->op == GATE_OP_CALL_STUB && !query_call_has(g, effect, GATE_SIGNATURE_RETURNS_TWICE))
        return ~stub_at(g->module, gate->payload)->unwritten;
    uint32_t effects = query_effects(g, effect);
    if (effects & (GATE_EFFECT_UNKNOWN | GATE_EFFECT_COLLECTS))
        return is_relaxed_load(g, gate) ? 0 : ALL_REGIONS;
    return effects & GATE_EFFECT_WRITES
               ? regions_in(g, opcode_table[gate->op].payload, gate->payload)
               : 0;
}

bool alias_may_overlap(const struct graph *g, struct location a, uint64_t a_size, struct location b,
                       uint64_t b_size)
{
    if (a.base == b.base && a.index == b.index)
        return wrap(g, b.offset - a.offset) < a_size || wrap(g, a.offset - b.offset) < b_size;
    return !a.object || !b.object || a.object == b.object;
}

/* The last field that starts at or before an offset. */
static uint32_t field_at(const struct type *type, uint64_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = type->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (type->members[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Quicker than locating the pointer. */
static bool may_start_at_address(const struct graph *g, gate_id pointer)
{
    for (uint32_t steps = 0; steps < MAX_STEPS; steps++) {
        if (graph_op(g, pointer) != GATE_OP_OFFSET && graph_op(g, pointer) != GATE_OP_ELEMENT)
            break;
        pointer = graph_input(g, pointer, 0);
    }
    return graph_op(g, pointer) == GATE_OP_ADDRESS;
}

constant_id alias_constant_loaded(const struct graph *g, gate_id load)
{
    struct module *m = g->module;
    if (!may_start_at_address(g, graph_value(g, load, 0)))
        return 0;
    struct location location = alias_locate_access(g, load);
    if (location.object != location.base || graph_op(g, location.base) != GATE_OP_ADDRESS)
        return 0;
    const struct symbol *global = symbol_at(m, graph_gate(g, location.base)->payload);
    if (!(global->flags & GATE_SYMBOL_CONSTANT) ||
        !access_is_plain(access_at(m, graph_gate(g, load)->payload)))
        return 0;

    constant_id value = global->value;
    type_id type = global->type;
    while (type_is_aggregate(m, type) && location.offset < type_at(m, type)->size) {
        const struct type *outer = type_at(m, type);
        uint32_t index = outer->kind == GATE_TYPE_STRUCT
                             ? field_at(outer, location.offset)
                             : (uint32_t)(location.offset / type_at(m, outer->element)->size);
        location.offset -= type_offset(m, type, index);
        value = constant_member(m, value, index);
        type = type_member(m, type, index);
    }
    return !location.offset && type == graph_type(g, load) && type_is_scalar(m, type) ? value : 0;
}
