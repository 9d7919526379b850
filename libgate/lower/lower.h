/* Turns verified, tidy circuits into the simpler ones that engines take.
 *
 * Afterwards there is no `tagged` type in any live gate or signature that is used, no `throw`, no
 * gate of the Runtime group but frame_address and stack_pointer, no `depend_and` and no dead gate.
 * Of the variadic gates only va_start is left. Nothing computes on a vector of one lane. Every
 * division is `unchecked`, behind explicit tests. Whatever handles a trap has been called by the
 * time control reaches `trap`, which is just the target's trap instruction. */
#ifndef LIBGATE_LOWER_LOWER_H
#define LIBGATE_LOWER_LOWER_H

#include "ir/graph.h"

/* Code that runs in this process imports this, and the JIT defines it. */
#define LOWER_TRAP_HELPER "gate.trap" /* void (i32 code): unwinds to a generic call, or returns */

struct lower_settings {
    /* Rewrite C signatures, and the calls and circuits that have them, to what the platform's ABI
     * passes: scalars, byval and sret pointers, and `direct` aggregates, as clang hands them to
     * LLVM. */
    bool c_abi;
    bool in_process;   /* without a handler of the module's own, traps call LOWER_TRAP_HELPER */
    bool stack_maps;   /* record roots with statepoints instead of leave frames */
    bool as_written;   /* inline nothing */
    bool llvm_inlines; /* LLVM's inliner runs afterwards */
};

/* False, with the module's error, if the target cannot do what a circuit asks. */
bool lower_module(struct module *m, const struct lower_settings *settings);

/* The steps, in the order that they run. Each leaves its graphs tidy. */

/* Stubs, guards, exceptions, kinds, frames and roots; checks tail calls. What is left of
 * `always_inline` is done next. */
bool lower_runtime(struct module *m, const struct lower_settings *settings);
void lower_variadics(struct graph *g);
void lower_single_lanes(struct graph *g);
void lower_divisions(struct graph *g);
void lower_traps(struct graph *g, const struct lower_settings *settings);
bool lower_c_abi(struct module *m);

#endif
