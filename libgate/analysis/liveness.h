/* Which values of one type are live where each block of a schedule starts.
 *
 * A selector's operand is used at the end of its predecessor, and the selector is defined in its
 * own block. Constants are never live: they can be made again anywhere. */
#ifndef LIBGATE_ANALYSIS_LIVENESS_H
#define LIBGATE_ANALYSIS_LIVENESS_H

#include "analysis/schedule.h"

static inline bool liveness_tracks(const struct graph *g, gate_id value, type_id type)
{
    return graph_type(g, value) == type && graph_op(g, value) != GATE_OP_CONST;
}

/* One list for each block, in the order of the schedule. They live in `arena`, and take time in
 * proportion to their total length. */
id_vec *liveness_build(struct arena *arena, const struct schedule *schedule, type_id type);

#endif
