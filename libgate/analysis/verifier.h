/* What the verifier's layers share. Each layer may rely on the rules of those before it. */
#ifndef LIBGATE_ANALYSIS_VERIFIER_H
#define LIBGATE_ANALYSIS_VERIFIER_H

#include "analysis/verify.h"

struct verifier {
    struct arena *arena; /* of the faults */
    struct arena *scratch;
    const struct graph *graph;
    fault_vec *faults;
    uint32_t earlier_faults; /* how many were there before this run */
    id_vec inputs;           /* of the gate being checked */
    struct order live;
    struct cfg *cfg; /* knows the block of every live gate that does not float */
    struct arena *cfg_arena;
};

/* Records a fault. `other` is 0 or a second gate that is involved; the message gets the name of
 * `gate` in front. */
void verifier_fault(struct verifier *v, gate_id gate, gate_id other, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* A gate as messages name it, such as "add %sum (#12)". */
const char *verifier_name(const struct verifier *v, gate_id id);

/* Whether a gate passes its type rule; if not, records the fault. */
bool verifier_check_type(struct verifier *v, gate_id id);

void verify_control(struct verifier *v);
void verify_chains(struct verifier *v);
void verify_dominance(struct verifier *v);
/* The rules of the runtime interface that span a circuit. The last layer. */
void verify_runtime(struct verifier *v);

#endif
