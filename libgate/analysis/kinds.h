/* Which kinds a tagged value can have at each point of a scheduled circuit.
 *
 * A value starts with what it declares, or as a constant is. Selectors and selects unite their
 * operands' sets. The branches and guards that dominate a point narrow the set there. Any edit
 * outdates the result, so ask every question before the first. */
#ifndef LIBGATE_ANALYSIS_KINDS_H
#define LIBGATE_ANALYSIS_KINDS_H

#include "analysis/schedule.h"

/* The module's kinds by index, and above them KINDS_OTHER. Empty where control never gets. */
typedef uint64_t kind_set;
/* The bit patterns that no kind names. */
#define KINDS_OTHER ((kind_set)1 << LIMIT_KINDS)

struct kinds;

/* The result lives in `arena`. */
struct kinds *kinds_build(struct arena *arena, const struct schedule *schedule);

/* The kinds of a tagged value just before a gate that the schedule lists. For an operand of a
 * selector, ask before the end of the predecessor. */
kind_set kinds_before(const struct kinds *kinds, gate_id value, gate_id position);

/* What an `is_kind` gives just before `position`: 1, 0, or -1 if that is not known. The test floats
 * and is shared, so the answer may replace that one use of it, never the gate. */
int kinds_answer(const struct kinds *kinds, gate_id test, gate_id position);

#endif
