/* Scalar replacement of aggregates: cuts a small slot into parts that can be promoted.
 *
 *     %s = slot {i32, i32}          %a = slot i32
 *     %p = offset %s, 4       =>    %b = slot i32
 *     store i32 %s, 1               store i32 %a, 1
 *     store i32 %p, 2               store i32 %b, 2
 *
 * Loads and stores that overlap share a part. It has their type if they agree, and otherwise, as
 * for a union, is an integer whose bits they shift and mask. Bytes that are only copied or
 * filled form integer parts of their own. */
#include "opt/pass.h"

#include "analysis/alias.h"
#include "base/map.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"

enum {
    MAX_SLOT_SIZE = 256,
    MAX_WORD = 8,        /* bytes in an integer part */
    MAX_COPY_PARTS = 16, /* that one copy or fill turns into */
    TYPE_MIXED = TYPE_VOID,
};

/* One use of the slot's memory: by an access, or for the gate's address alone. */
struct touch {
    gate_id gate;
    uint32_t offset;
    uint32_t size;  /* of a copy or fill */
    bool is_source; /* of a copy */
};

struct byte {
    type_id type;   /* of the accesses that start here; once cut, of the part that does */
    gate_id slot;   /* of the part that starts here */
    uint16_t start; /* of its part */
    uint16_t size;  /* of the part that starts here */
    bool is_inside; /* an access covers both this and the byte before */
    bool is_edge;   /* a copy or fill starts here, or ends just before */
    bool is_copied;
};

struct splitter {
    struct graph *graph;
    struct module *module;
    struct arena *arena;
    gate_id slot;
    uint32_t size;
    VEC(struct touch) touches;
    struct map ranges;  /* the copies and fills among them */
    struct byte *bytes; /* one more than the size */
    gate_id before;     /* the access that is being rewritten */
};

/* Recurses on the nesting of a type, which is limited. */
static bool mark_value(struct splitter *s, uint32_t offset, type_id id)
{
    const struct type *type = type_at(s->module, id);
    if (type_is_aggregate(s->module, id)) {
        bool ok = type->leaves <= MAX_COPY_PARTS;
        for (uint32_t i = 0; ok && i < type->count; i++)
            ok = mark_value(s, offset + type_offset(s->module, id, i),
                            type_member(s->module, id, i));
        return ok;
    }
    struct byte *first = &s->bytes[offset];
    first->type = first->type && first->type != id ? TYPE_MIXED : id;
    for (uint32_t i = 1; i < type->store_size; i++)
        first[i].is_inside = true;
    /* Lanes that do not fill their bytes would need more than a bitcast. */
    return id != TYPE_TAGGED &&
           (type->kind != GATE_TYPE_VECTOR || type->bits * type->count % 8 == 0);
}

static bool is_plain(const struct splitter *s, access_id access)
{
    return access_is_plain(access_at(s->module, access));
}

static bool mark_range(struct splitter *s, struct touch *touch)
{
    const struct graph *g = s->graph;
    gate_id id = touch->gate;
    uint128 length;
    bool has_tagged_base = graph_value_count(g, id) > 3;
    if (has_tagged_base || !query_bits(g, graph_value(g, id, 2), &length) ||
        length > s->size - touch->offset)
        return false;
    gate_id other = graph_value(g, id, !touch->is_source);
    if (graph_op(g, id) == GATE_OP_MEMSET ? !query_constant(g, other)
                                          : !is_plain(s, graph_gate(g, id)->extra))
        return false;
    /* Met a second time, it is a copy within the slot, whose sides may overlap. */
    if (map_get(&s->ranges, id))
        return false;
    map_put(s->arena, &s->ranges, id, true);
    touch->size = (uint32_t)length;
    struct byte *first = &s->bytes[touch->offset];
    first->is_edge = first[touch->size].is_edge = true;
    for (uint32_t i = 0; i < touch->size; i++)
        first[i].is_copied = true;
    return true;
}

/* Notes one use of the address at an offset. False if the slot has to stay. */
static bool add_touch(struct splitter *s, edge_id use, uint32_t offset)
{
    const struct graph *g = s->graph;
    gate_id user = edge_user(g, use);
    uint32_t operand = edge_index(g, use) - graph_first_value(g, user);
    struct touch touch = {user, offset, .is_source = operand == 1};
    enum rule rule = opcode_table[graph_op(g, user)].rule;
    uint64_t bytes;
    if (alias_constant_step(g, user, &bytes)) {
        if (offset + bytes > s->size)
            return false;
        touch.offset += (uint32_t)bytes;
    } else if (rule == RULE_LOAD || rule == RULE_STORE) {
        type_id type = alias_accessed_type(g, user);
        if (operand || !is_plain(s, graph_gate(g, user)->payload) ||
            type_at(s->module, type)->store_size > s->size - offset || !mark_value(s, offset, type))
            return false;
    } else if ((rule != RULE_COPY && rule != RULE_FILL) ||
               !is_plain(s, graph_gate(g, user)->payload) || !mark_range(s, &touch)) {
        return false;
    }
    vec_push(s->arena, &s->touches, touch);
    return true;
}

static bool find_touches(struct splitter *s)
{
    vec_push(s->arena, &s->touches, (struct touch){.gate = s->slot});
    for (uint32_t i = 0; i < s->touches.count; i++) {
        struct touch address = s->touches.items[i];
        if (graph_shape(s->graph, address.gate) == SHAPE_EFFECT)
            continue;
        FOR_EACH_USE(s->graph, address.gate, use) {
            if (!add_touch(s, use, address.offset))
                return false;
        }
    }
    return true;
}

/* The size of the part for loads and stores at an offset, or 0 if they allow none. */
static uint32_t accessed_part(struct splitter *s, uint32_t offset)
{
    struct byte *first = &s->bytes[offset];
    uint32_t size = 1;
    for (; first[size].is_inside; size++) {
        if (first[size].is_edge)
            return 0;
        if (first[size].type)
            first->type = TYPE_MIXED;
    }
    /* A copy moves every bit, and a fill makes one constant, so they need more of a type. */
    const struct type *type = type_at(s->module, first->type);
    bool suits_copies = type->kind == GATE_TYPE_INT ? type->bits % 8 == 0 : size <= sizeof(uint128);
    if (first->type != TYPE_MIXED && (!first->is_copied || suits_copies))
        return size;
    if (size > MAX_WORD || (size & (size - 1)))
        return 0;
    first->type = type_int(s->module, 8 * size);
    return size;
}

/* The size of the largest aligned word at an offset that is only ever copied, and that whole. */
static uint32_t copied_part(struct splitter *s, uint32_t offset)
{
    struct byte *first = &s->bytes[offset];
    uint32_t room = 1;
    while (room < MAX_WORD && !first[room].type && !first[room].is_edge)
        room++;
    uint32_t size = MAX_WORD;
    while (size > room || offset % size)
        size /= 2;
    first->type = type_int(s->module, 8 * size);
    return size;
}

static bool cut_parts(struct splitter *s)
{
    for (uint32_t offset = 0, size; offset < s->size; offset += size) {
        struct byte *first = &s->bytes[offset];
        size = first->type        ? accessed_part(s, offset)
               : first->is_copied ? copied_part(s, offset)
                                  : 1;
        if (!size)
            return false;
        first->size = (uint16_t)size;
        for (uint32_t i = 0; i < size; i++)
            first[i].start = (uint16_t)offset;
    }
    for (uint32_t i = 0; i < s->touches.count; i++) {
        struct touch touch = s->touches.items[i];
        uint32_t parts = 0;
        for (uint32_t at = 0; at < touch.size; at += s->bytes[touch.offset + at].size)
            parts++;
        if (parts > MAX_COPY_PARTS)
            return false;
    }
    return true;
}

static gate_id slot_of(struct splitter *s, struct byte *part)
{
    if (!part->slot)
        part->slot = make_slot(s->graph, part->type, 0);
    return part->slot;
}

static gate_id read_value(struct splitter *s, uint32_t offset, type_id type)
{
    struct graph *g = s->graph;
    if (type_is_aggregate(s->module, type)) {
        gate_id whole = make_zero(g, type);
        for (uint32_t i = 0; i < type_at(s->module, type)->count; i++) {
            uint32_t at = offset + type_offset(s->module, type, i);
            whole = make_insert(g, whole, read_value(s, at, type_member(s->module, type, i)), i);
        }
        return whole;
    }
    struct byte *part = &s->bytes[s->bytes[offset].start];
    gate_id value = chain_load(g, s->before, part->type, slot_of(s, part));
    if (type == part->type)
        return value;
    gate_id shift = make_int(g, part->type, 8 * (offset - part->start));
    return make_from_word(g, make_binary(g, GATE_OP_LSHR, value, shift), type);
}

/* A part's integer with a value written over some of its bytes. */
static gate_id overwrite(struct splitter *s, struct byte *part, uint32_t offset, gate_id value)
{
    struct graph *g = s->graph;
    uint32_t size = type_at(s->module, graph_type(g, value))->store_size;
    if (size == part->size)
        return make_to_word(g, value, part->type);
    /* Poison in some bytes must not spread to the others. */
    value = make_to_word(g, make_unary(g, GATE_OP_FREEZE, value), part->type);
    gate_id old = make_unary(g, GATE_OP_FREEZE, read_value(s, part->start, part->type));
    uint32_t shift = 8 * (offset - part->start);
    old =
        make_binary(g, GATE_OP_AND, old, make_int(g, part->type, ~(bits_mask(8 * size) << shift)));
    value = make_binary(g, GATE_OP_SHL, value, make_int(g, part->type, shift));
    return make_binary(g, GATE_OP_OR, old, value);
}

static void write_value(struct splitter *s, uint32_t offset, gate_id value)
{
    struct graph *g = s->graph;
    type_id type = graph_type(g, value);
    if (type_is_aggregate(s->module, type)) {
        for (uint32_t i = 0; i < type_at(s->module, type)->count; i++)
            write_value(s, offset + type_offset(s->module, type, i), make_extract(g, value, i));
        return;
    }
    struct byte *part = &s->bytes[s->bytes[offset].start];
    if (type != part->type)
        value = overwrite(s, part, offset, value);
    chain_store(g, s->before, slot_of(s, part), value);
}

/* How to access the other side of a copy, some bytes in. */
static access_id other_side(struct splitter *s, access_id whole, uint32_t bytes)
{
    return access_intern(s->module, access_past(access_complete(s->module, whole, TYPE_I8), bytes));
}

/* Does for one part what a copy or fill does. */
static void transfer_part(struct splitter *s, struct touch touch, uint32_t at)
{
    struct graph *g = s->graph;
    struct gate gate = *graph_gate(g, touch.gate);
    uint32_t offset = touch.offset + at;
    type_id type = s->bytes[offset].type;
    gate_id other = graph_value(g, touch.gate, !touch.is_source);
    uint128 byte;
    if (gate.op == GATE_OP_MEMSET && query_bits(g, other, &byte)) {
        gate_id word = make_int(g, type_of_bits(s->module, type), ~(uint128)0 / 0xff * byte);
        write_value(s, offset, make_from_word(g, word, type));
    } else if (touch.is_source) {
        gate_id value = read_value(s, offset, type);
        chain_insert(g, s->before,
                     &(struct spec){GATE_OP_STORE, .payload = other_side(s, gate.payload, at),
                                    INPUTS(make_offset(g, other, at), value)});
    } else {
        struct spec load = {GATE_OP_LOAD, type, .payload = other_side(s, gate.extra, at),
                            INPUTS(make_offset(g, other, at))};
        write_value(s, offset, chain_insert(g, s->before, &load));
    }
}

static void rewrite(struct splitter *s, struct touch touch)
{
    struct graph *g = s->graph;
    gate_id value = 0;
    s->before = touch.gate;
    pass_work_on(g, touch.gate);
    if (graph_op(g, touch.gate) == GATE_OP_LOAD)
        value = read_value(s, touch.offset, graph_type(g, touch.gate));
    else if (graph_op(g, touch.gate) == GATE_OP_STORE)
        write_value(s, touch.offset, graph_value(g, touch.gate, 1));
    for (uint32_t at = 0; at < touch.size; at += s->bytes[touch.offset + at].size)
        transfer_part(s, touch, at);
    chain_remove(g, touch.gate, value);
}

bool split_slot(struct pass *pass, gate_id slot)
{
    struct graph *g = pass->graph;
    uint32_t size = type_at(g->module, graph_gate(g, slot)->payload)->size;
    if (size > MAX_SLOT_SIZE)
        return false;
    struct splitter s = {g,    g->module, pass->arena,
                         slot, size,      .bytes = NEW_ARRAY(pass->arena, struct byte, size + 1)};
    if (!find_touches(&s) || !cut_parts(&s))
        return false;
    for (uint32_t i = 0; i < s.touches.count; i++) {
        gate_id id = s.touches.items[i].gate;
        if (graph_op(g, id) != GATE_OP_INVALID && graph_shape(g, id) == SHAPE_EFFECT)
            rewrite(&s, s.touches.items[i]);
    }
    return true;
}
