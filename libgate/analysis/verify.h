/* The verifier: what it accepts, every later stage may rely on. Dead gates are not judged. */
#ifndef LIBGATE_ANALYSIS_VERIFY_H
#define LIBGATE_ANALYSIS_VERIFY_H

#include "analysis/schedule.h"

struct fault {
    gate_id gate;
    gate_id other;       /* a second gate that is involved, or 0 */
    const char *message; /* names the gates, but not the circuit */
};

typedef VEC(struct fault) fault_vec;

/* Appends the circuit's faults, which live in `arena`, and records no error. A layer of rules that
 * finds faults is the last to run, since the next one builds on it. True if there are none. */
bool verify_collect(struct arena *arena, const struct graph *g, fault_vec *faults);
/* The same, with the faults as the module's error, at the source position of the first. */
bool verify_graph(const struct graph *g);
/* The same, and then a schedule in `arena` from what the verifier has worked out; or NULL. */
struct schedule *verify_and_schedule(struct arena *arena, const struct graph *g);
/* As verify_graph, but takes the graph's proof on trust, and leaves it a whole one. */
bool verify_unproved(struct graph *g);
/* A circuit, or what a global or alias refers to. */
bool verify_symbol(struct module *m, symbol_id id);
/* Every circuit, and the rules between symbols. */
bool verify_module(struct module *m);
/* The same without trusting any proof, as a check of libgate itself. */
bool verify_module_afresh(struct module *m);

#endif
