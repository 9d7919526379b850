/* What ir/graph.h promises of any graph, even one that does not verify, checked the slow way. */
#include "edits.h"

#include "../tap.h"
#include "ir/graph.h"
#include "ir/typing.h"

static bool broken(const struct graph *g, gate_id id, const char *what)
{
    tap_note("%s (#%u): %s", opcode_table[graph_op(g, id)].name, id, what);
    return false;
}

/* Every use is a live input slot that names the gate. With the totals equal, every slot is a use.
 */
static bool uses_are_right(const struct graph *g)
{
    uint64_t uses = 0;
    uint64_t inputs = 0;
    for (gate_id id = 1; id < graph_bound(g); id++) {
        edge_id previous = 0;
        FOR_EACH_USE(g, id, use) {
            const struct edge *edge = &g->edges.items[use];
            if (graph_op(g, id) == GATE_OP_INVALID || edge->source != id ||
                edge->previous_use != previous ||
                edge_index(g, use) >= graph_input_count(g, edge->user))
                return broken(g, id, "its use list is wrong");
            previous = use;
            uses++;
        }
        inputs += graph_input_count(g, id);
    }
    return uses == inputs || broken(g, ENTRY_GATE, "an input is unset or on no use list");
}

static bool gate_is_right(struct graph *g, gate_id id, struct arena *arena, id_vec *inputs)
{
    struct spec spec = graph_spec(g, id, arena, inputs);
    struct complaint why = {0};
    if (typing_check(g, &spec, &why) != graph_type(g, id))
        return broken(g, id, why.text);
    /* Asking for a pure gate again finds that very gate. */
    return graph_shape(g, id) != SHAPE_PURE || graph_add(g, &spec) == id ||
           broken(g, id, "it is not the one shared gate of its kind");
}

bool invariants_hold(struct graph *g)
{
    struct arena *arena = arena_new(g->arena);
    id_vec inputs = {0};
    uint32_t pure = 0;
    bool holds = uses_are_right(g);
    FOR_EACH_GATE(g, id) {
        holds = holds && gate_is_right(g, id, arena, &inputs);
        pure += graph_shape(g, id) == SHAPE_PURE;
    }
    arena_free(arena);
    return holds && (pure == g->shared.count || broken(g, ENTRY_GATE, "the table has stale gates"));
}
