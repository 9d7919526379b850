/* The making of host/trap_table.h's table. A compiler writes bare sites into the section, each with
 * the id of its source as its position, and its circuit's symbol in place of a string. */
#ifndef LIBGATE_ENGINE_TRAP_SITES_H
#define LIBGATE_ENGINE_TRAP_SITES_H

#include "host/trap_table.h"
#include "image/image.h"
#include "ir/query.h"

/* Whether a gate's code needs a site; if so, all of that but where it lies. */
static inline bool site_of_gate(const struct graph *g, gate_id id, struct code_site *site)
{
    const struct gate *gate = graph_gate(g, id);
    uint32_t trap = query_fault_code(g, id);
    if (!g->module->keeps_inlined_frames) {
        *site = (struct code_site){.trap = trap};
        return trap;
    }
    *site = (struct code_site){.trap = trap,
                               .position = gate->flags & FLAG_PASSES_POSITION
                                               ? POSITION_IS_PASSED
                                               : graph_note(g, id).source,
                               .circuit = g->symbol};
    return trap || gate->op == GATE_OP_CALL;
}

/* Makes a whole table of an image's bare sites, if it has any. */
void trap_table_finish(const struct module *m, struct image *image);
/* A table without sites, for these sources. */
const struct trap_table *trap_table_of_positions(struct arena *arena, const struct module *m,
                                                 id_vec sources);

#endif
