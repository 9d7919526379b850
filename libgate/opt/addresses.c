/* Reassociation of addresses: constants go last, where an instruction adds them for nothing, and
 * what a loop does not change goes first, where the scheduler can hoist it.
 *
 *     %j = add nsw i32 %row, %i              %first = offset %p, 4 * sext(%row)
 *     %k = add nsw i32 %j, 1           =>    %at = offset %first, 4 * sext(%i)
 *     %q = element i32 %p, %k                %q = offset %at, 4
 *
 * Neighbouring accesses then share all but their constant. What an address lies in is no longer
 * promised, so this comes after the passes that ask. */
#include "opt/counted.h"
#include "opt/linear.h"

bool regroup_addresses(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    struct invariants invariants =
        cfg->has_cycles ? counted_invariants(pass) : (struct invariants){.graph = g};
    bool changed = false;
    for (block_id id = 0; id < cfg->count; id++) {
        module_poll(g->module);
        for (gate_id effect = graph_input(g, cfg->blocks[id].end, 1);
             graph_shape(g, effect) == SHAPE_EFFECT; effect = graph_input(g, effect, 0)) {
            struct linear form;
            if ((graph_op(g, effect) != GATE_OP_LOAD && graph_op(g, effect) != GATE_OP_STORE) ||
                !linear_of(&invariants, cfg->blocks[id].loop, graph_input(g, effect, 1), &form) ||
                !form.is_regrouped)
                continue;
            pass_work_on(g, effect);
            graph_set_input(g, effect, 1, linear_make(g, &form));
            changed = true;
        }
    }
    return changed;
}
