/* Rules for addresses, slots and accesses. */
#include "ir/chain.h"
#include "ir/path.h"
#include "ir/query.h"
#include "lower/legalize/rules.h"

static gate_id make_element_offsets(struct graph *g, gate_id element)
{
    type_id word = type_intptr(g->module);
    uint32_t flags = graph_gate(g, element)->flags;
    struct path path = path_begin(g, graph_gate(g, element)->payload);
    gate_id address = graph_value(g, element, 0);
    for (uint32_t i = 1; i < graph_value_count(g, element); i++) {
        gate_id index = graph_value(g, element, i);
        int128 known;
        gate_id bytes;
        if (path_step(&path, index, &known)) {
            bytes = make_int(g, word, (uint128)known);
        } else {
            index = make_resize(g, index, word, true);
            gate_id stride = make_int(g, word, type_at(g->module, path.type)->size);
            bytes = make_gate(g, &(struct spec){GATE_OP_MUL, .flags = flags ? GATE_FLAG_NSW : 0,
                                                INPUTS(index, stride)});
        }
        address =
            make_gate(g, &(struct spec){GATE_OP_OFFSET, .flags = flags, INPUTS(address, bytes)});
    }
    return address;
}

/*     %r = element i32 %p, %i   =>     %bytes = shl i64 %i, 2
 *                                      %r = offset %p, %bytes
 *
 * This runs with the folder on, which makes one displacement of constant indices. */
gate_id expand_element(const struct rewrite *r)
{
    r->g->folds = true;
    gate_id address = make_element_offsets(r->g, r->id);
    r->g->folds = false;
    return address;
}

/*     %r = offset %p, %i   =>   %wide = sext i32 %i to i64
 *                               %r = offset %p, %wide */
gate_id widen_offset(const struct rewrite *r)
{
    struct graph *g = r->g;
    type_id word = type_intptr(g->module);
    uint128 bits;
    gate_id wide =
        query_bits(g, r->b, &bits)
            ? make_int(g, word, (uint128)bits_signed(bits, lane_bits(g, graph_type(g, r->b))))
            : make_resize(g, r->b, word, true);
    return make_binary(g, GATE_OP_OFFSET, r->a, wide);
}

/*                                    %room = slot [72 x i8]
 *                                    %last = offset %room, 63
 *     %r = slot i64 align(64)   =>   %bits = ptrtoint ptr %last to i64
 *                                    %aligned = and i64 %bits, -64
 *                                    %r = inttoptr i64 %aligned to ptr
 *
 * A slot that is aligned no further than the stack stays. */
gate_id expand_slot(const struct rewrite *r)
{
    struct graph *g = r->g;
    const struct gate *gate = graph_gate(g, r->id);
    const struct type *type = type_at(g->module, gate->payload);
    uint64_t alignment = gate->extra ? gate->extra : type->alignment;
    if (alignment <= g->module->target->stack_alignment)
        return 0;
    gate_id room = make_slot(g, type_array(g->module, TYPE_I8, type->size + alignment), 0);
    gate_id last = make_convert(g, GATE_OP_PTRTOINT, make_offset(g, room, (int64_t)alignment - 1),
                                type_intptr(g->module));
    return make_convert(g, GATE_OP_INTTOPTR, make_with(g, GATE_OP_AND, last, -alignment), TYPE_PTR);
}

gate_id access_piece(const struct rewrite *r, uint32_t offset, type_id type, gate_id value)
{
    struct graph *g = r->g;
    struct access whole = access_complete(g->module, graph_gate(g, r->id)->payload,
                                          value ? graph_type(g, r->b) : r->type);
    gate_id inputs[] = {make_offset(g, r->a, offset), value};
    return chain_insert(
        g, r->id,
        &(struct spec){r->op, value ? 0 : type,
                       .payload = access_intern(g->module, access_past(whole, offset)),
                       .count = value ? 2 : 1, .inputs = inputs});
}

/*                                      %low = load i16 %p
 *     %r = load i24 %p          =>     %next = offset %p, 2
 *                                      %high = load i8 %next
 *                                      ...
 *
 * An integer of 3, 5, 6 or 7 bytes takes two or three accesses, which touch no other byte. */
gate_id narrow_access(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool loads = r->op == GATE_OP_LOAD;
    type_id type = loads ? r->type : graph_type(g, r->b);
    uint32_t size = type_at(g->module, type)->store_size;
    if (is_power_of_two(size))
        return 0;
    type_id wide = size < 8 ? TYPE_I64 : TYPE_I128;
    gate_id whole = loads ? make_zero(g, wide) : make_resize(g, r->b, wide, false);
    for (uint32_t done = 0, piece = 8; piece; piece /= 2) {
        if (!(size & piece))
            continue;
        type_id piece_type = type_int(g->module, 8 * piece);
        uint32_t shift = 8 * done;
        if (loads) {
            gate_id part = make_resize(g, access_piece(r, done, piece_type, 0), wide, false);
            whole = make_binary(g, GATE_OP_OR, whole, make_with(g, GATE_OP_SHL, part, shift));
        } else {
            gate_id part = make_with(g, GATE_OP_LSHR, whole, shift);
            access_piece(r, done, piece_type, make_resize(g, part, piece_type, false));
        }
        done += piece;
    }
    return make_resize(g, whole, type, false);
}
