/* Folds the sum that an address is into the base, index, scale and displacement of its step. */
#include "fast/select.h"

static bool displace(const struct compiler *c, struct step *step, gate_id bytes, uint32_t scale)
{
    int32_t number;
    int32_t sum;
    if (!immediate_of(c, bytes, bits_of(c, bytes), &number) ||
        __builtin_add_overflow(step->displacement, number * ((int64_t)1 << scale), &sum))
        return false;
    step->displacement = sum;
    return true;
}

/* Moves a shift, an added constant or an extension from a 64-bit index into the step. Returns what
 * is left. */
static gate_id match_index(const struct compiler *c, struct step *step, struct address_modes modes,
                           gate_id index)
{
    const struct graph *g = c->graph;
    gate_opcode op = graph_op(g, index);
    uint64_t by;
    if ((op == GATE_OP_SHL || op == GATE_OP_MUL) && constant_of(c, graph_input(g, index, 1), &by)) {
        if (op == GATE_OP_MUL)
            by = is_power_of_two(by) ? (uint64_t)__builtin_ctzll(by) : UINT64_MAX;
        if (by < 32 && modes.scales >> by & 1) {
            step->scale = (uint8_t)by;
            index = graph_input(g, index, 0);
        }
    }
    if (modes.has_both && graph_op(g, index) == GATE_OP_ADD &&
        displace(c, step, graph_input(g, index, 1), step->scale))
        return graph_input(g, index, 0);
    step->index_is_i32 = modes.extends_index && graph_op(g, index) == GATE_OP_SEXT &&
                         graph_type(g, graph_input(g, index, 0)) == TYPE_I32;
    return step->index_is_i32 ? graph_input(g, index, 0) : index;
}

/* An address that is a step anyway, or was moved out of a loop, is the better base. */
static bool is_better_base(const struct compiler *c, const struct step *step, gate_id address)
{
    return address != step->gate &&
           (c->values[address].last_use || c->cfg->block_of[address] != c->block);
}

void select_address(struct compiler *c, struct step *step, gate_id base)
{
    const struct graph *g = c->graph;
    struct address_modes modes = c->machine->address_modes(c, step);
    gate_id index = 0;
    for (uint32_t depth = 0;
         depth < PATTERN_DEPTH && graph_op(g, base) == GATE_OP_OFFSET && (modes.has_both || !index);
         depth++) {
        gate_id bytes = graph_input(g, base, 1);
        if (!modes.has_displacement || !displace(c, step, bytes, 0)) {
            if (index || !modes.scales || (step->displacement && !modes.has_both) ||
                is_better_base(c, step, base))
                break;
            index = match_index(c, step, modes, bytes);
        }
        base = graph_input(g, base, 0);
    }
    select_use(c, base);
    select_use(c, index);
}
