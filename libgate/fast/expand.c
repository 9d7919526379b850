/* Rewrites the operations that a machine is unlikely to have an instruction for, as gates that it
 * has. So the code for them is written once, and gains from every pattern of the selector's. */
#include "fast/expand.h"

#include "fast/compiler.h"
#include "ir/chain.h"

/* Runs with the folder on, which makes one displacement of constant indices. */
static gate_id expand_element(const struct expansion *e)
{
    e->g->folds = true;
    gate_id address = make_element_offsets(e->g, e->id);
    e->g->folds = false;
    return address;
}

static gate_id expand_offset(const struct expansion *e)
{
    if (graph_type(e->g, e->b) == TYPE_I64)
        return 0;
    const struct gate *bytes = graph_gate(e->g, e->b);
    gate_id wide =
        bytes->op != GATE_OP_CONST
            ? make_resize(e->g, e->b, TYPE_I64, true)
            : make_int(e->g, TYPE_I64,
                       (uint128)bits_signed(constant_lane(e->g->module, bytes->payload, 0),
                                            type_at(e->g->module, bytes->type)->bits));
    return make_binary(e->g, GATE_OP_OFFSET, e->a, wide);
}

/* A slot that is aligned further than the stack lies somewhere in a larger one. */
static gate_id expand_slot(const struct expansion *e)
{
    struct graph *g = e->g;
    const struct gate *gate = graph_gate(g, e->id);
    const struct type *type = type_at(g->module, gate->payload);
    uint64_t alignment = gate->extra ? gate->extra : type->alignment;
    if (alignment <= g->module->target->stack_alignment)
        return 0;
    gate_id room = make_slot(g, type_array(g->module, TYPE_I8, type->size + alignment), 0);
    gate_id last =
        make_convert(g, GATE_OP_PTRTOINT, make_offset(g, room, (int64_t)alignment - 1), TYPE_I64);
    return make_convert(g, GATE_OP_INTTOPTR, make_with(g, GATE_OP_AND, last, -alignment), TYPE_PTR);
}

/* An access of 3, 5, 6 or 7 bytes becomes two or three, which touch no other byte. */
static gate_id expand_access(const struct expansion *e)
{
    struct graph *g = e->g;
    bool loads = e->op == GATE_OP_LOAD;
    type_id type = loads ? e->type : graph_type(g, e->b);
    uint32_t size = type_at(g->module, type)->store_size;
    if (is_power_of_two(size))
        return 0;
    gate_id whole = loads ? make_int(g, TYPE_I64, 0) : make_resize(g, e->b, TYPE_I64, false);
    for (uint32_t done = 0, piece = 4; piece; piece /= 2) {
        if (!(size & piece))
            continue;
        type_id piece_type = type_int(g->module, 8 * piece);
        gate_id address = make_offset(g, e->a, done);
        uint64_t shift = 8 * (uint64_t)done;
        if (loads) {
            gate_id part =
                make_resize(g, chain_load(g, e->id, piece_type, address), TYPE_I64, false);
            whole = make_binary(g, GATE_OP_OR, whole, make_with(g, GATE_OP_SHL, part, shift));
        } else {
            gate_id part = make_with(g, GATE_OP_LSHR, whole, shift);
            chain_store(g, e->id, address, make_resize(g, part, piece_type, false));
        }
        done += piece;
    }
    return make_resize(g, whole, type, false);
}

static expansion_rule *const rules[OPCODE_LIMIT] = {
    [GATE_OP_SDIV] = expand_division,
    [GATE_OP_UDIV] = expand_division,
    [GATE_OP_SREM] = expand_division,
    [GATE_OP_UREM] = expand_division,
    [GATE_OP_SMULH] = expand_high_product,
    [GATE_OP_UMULH] = expand_high_product,
    [GATE_OP_SHL] = expand_shift,
    [GATE_OP_LSHR] = expand_shift,
    [GATE_OP_ASHR] = expand_shift,
    [GATE_OP_ROTL] = expand_funnel,
    [GATE_OP_ROTR] = expand_funnel,
    [GATE_OP_FSHL] = expand_funnel,
    [GATE_OP_FSHR] = expand_funnel,
    [GATE_OP_BITREV] = expand_bit_reversal,
    [GATE_OP_ABS] = expand_extreme,
    [GATE_OP_SMIN] = expand_extreme,
    [GATE_OP_SMAX] = expand_extreme,
    [GATE_OP_UMIN] = expand_extreme,
    [GATE_OP_UMAX] = expand_extreme,
    [GATE_OP_SADD_SAT] = expand_saturating,
    [GATE_OP_UADD_SAT] = expand_saturating,
    [GATE_OP_SSUB_SAT] = expand_saturating,
    [GATE_OP_USUB_SAT] = expand_saturating,
    [GATE_OP_EXTRACT] = expand_checked,
    [GATE_OP_SLT] = expand_signed_order,
    [GATE_OP_SLE] = expand_signed_order,
    [GATE_OP_SGT] = expand_signed_order,
    [GATE_OP_SGE] = expand_signed_order,
    [GATE_OP_COPYSIGN] = expand_copysign,
    [GATE_OP_FMULADD] = expand_fmuladd,
    [GATE_OP_FMIN] = expand_float_extreme,
    [GATE_OP_FMAX] = expand_float_extreme,
    [GATE_OP_FMINNUM] = expand_float_extreme,
    [GATE_OP_FMAXNUM] = expand_float_extreme,
    [GATE_OP_ROUND] = expand_round,
    [GATE_OP_UTOF] = expand_unsigned_to_float,
    [GATE_OP_FTOS] = expand_float_to_integer,
    [GATE_OP_FTOU] = expand_float_to_integer,
    [GATE_OP_SLOT] = expand_slot,
    [GATE_OP_OFFSET] = expand_offset,
    [GATE_OP_ELEMENT] = expand_element,
    [GATE_OP_LOAD] = expand_access,
    [GATE_OP_STORE] = expand_access,
};

static void expand_gate(struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    uint32_t first = graph_first_value(g, id);
    uint32_t count = gate->input_count - first;
    struct expansion e = {.g = g,
                          .id = id,
                          .op = gate->op,
                          .type = gate->type,
                          .bits = type_at(g->module, gate->type)->bits,
                          .is_unchecked = gate->flags & GATE_FLAG_UNCHECKED,
                          .a = count > 0 ? graph_input(g, id, first) : 0,
                          .b = count > 1 ? graph_input(g, id, first + 1) : 0,
                          .c = count > 2 ? graph_input(g, id, first + 2) : 0};
    gate_id simpler = rules[e.op](&e);
    if (!simpler)
        return;
    if (opcode_shape(e.op) == SHAPE_EFFECT)
        chain_remove(g, id, e.op == GATE_OP_STORE ? 0 : simpler);
    else
        graph_replace(g, id, simpler);
}

void expand_circuit(struct graph *g)
{
    /* The folder would undo some of this work. */
    g->folds = false;
    for (gate_id id = 1; id < graph_bound(g) && !module_failed(g->module); id++)
        if (rules[graph_op(g, id)])
            expand_gate(g, id);
}
