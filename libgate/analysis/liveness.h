/* Which values are live where a block of a schedule starts.
 *
 * A selector's operand is used at the end of its predecessor, and the selector is defined in its
 * own block. Constants and addresses are never live: they can be made again anywhere. */
#ifndef LIBGATE_ANALYSIS_LIVENESS_H
#define LIBGATE_ANALYSIS_LIVENESS_H

#include "analysis/schedule.h"

/* In the order of the schedule. The list lives in `arena`. */
id_vec liveness_at(struct arena *arena, const struct schedule *schedule, block_id block);

#endif
