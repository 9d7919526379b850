/* The rule for masked accesses, gathers and scatters. Where the machine has no instruction, each
 * lane is accessed in turn, and one that is off goes to a spare slot. So there is no branch:
 *
 *                                               %on = extract <2 x i1> %mask, 0
 *     masked_store <2 x i8> %p, %x, %mask  =>   %at = select ptr %on, %p, %spare
 *                                               %x0 = extract <2 x i8> %x, 0
 *                                               store i8 %at, %x0
 *                                               ... */
#include "ir/chain.h"
#include "ir/query.h"
#include "lower/legalize/rules.h"

enum {
    LEAST_BYTES = 16
};

/* LLVM has the best way for each CPU. The fast engine cuts a longer vector into registers. */
static bool is_native(const struct rewrite *r, const struct masked_access *access)
{
    const struct type *type = type_at(r->g->module, access->type);
    return r->legality->fast_registers.has_masked_accesses && type->bits >= 32 &&
           is_power_of_two(type->count) && type->size >= LEAST_BYTES &&
           (r->op != GATE_OP_SCATTER || r->g->engine != GATE_ENGINE_FAST);
}

static gate_id lane_address(struct graph *g, const struct masked_access *access, uint32_t lane)
{
    if (!access->offsets)
        return make_offset(g, access->base, (int64_t)lane * lane_bits(g, access->type) / 8);
    gate_id offset = make_lane(g, access->offsets, lane);
    if (graph_op(g, access->base) == GATE_OP_CONST) {
        gate_id base = make_convert(g, GATE_OP_PTRTOINT, access->base, TYPE_I64);
        gate_id sum = make_binary(g, GATE_OP_ADD, base, make_width(g, offset, 64, true));
        return make_convert(g, GATE_OP_INTTOPTR, sum, TYPE_PTR);
    }
    return make_binary(g, GATE_OP_OFFSET, access->base, offset);
}

gate_id expand_masked_access(const struct rewrite *r)
{
    struct graph *g = r->g;
    struct masked_access access = query_masked_access(g, r->id);
    if (is_native(r, &access))
        return 0;
    const struct type *type = type_at(g->module, access.type);
    uint128 on = 0;
    bool is_all_on = query_uniform_bits(g, access.mask, &on) && on;
    access.lane.alignment = access_past(access.lane, type->bits / 8).alignment;
    struct spec spec = {
        access.value ? GATE_OP_STORE : GATE_OP_LOAD, access.value ? TYPE_VOID : type->element,
        .payload = access_intern(g->module, access.lane), .count = access.value ? 2 : 1};
    gate_id spare = make_temporary(g, type->element, 0);
    gate_id result = make_zero(g, access.type);
    if (!is_all_on && !access.value)
        chain_insert(g, r->id,
                     &(struct spec){GATE_OP_STORE, .payload = spec.payload,
                                    INPUTS(spare, make_zero(g, type->element))});
    for (uint32_t lane = 0; lane < type->count; lane++) {
        gate_id address = lane_address(g, &access, lane);
        if (!is_all_on)
            address = make_select(g, make_lane(g, access.mask, lane), address, spare);
        spec.inputs = (gate_id[]){address, access.value ? make_lane(g, access.value, lane) : 0};
        gate_id done = chain_insert(g, r->id, &spec);
        result = access.value ? done : make_insert(g, result, done, lane);
    }
    return result;
}
