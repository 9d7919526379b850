/* The first half of slot promotion. */
#ifndef LIBGATE_OPT_SPLIT_H
#define LIBGATE_OPT_SPLIT_H

#include "opt/pass.h"

/* If a small slot is only accessed at constant offsets, moves its contents to new slots that are
 * each loaded and stored whole, as one scalar or vector type. Leaves dead gates behind. */
bool split_slot(struct pass *pass, gate_id slot);

#endif
