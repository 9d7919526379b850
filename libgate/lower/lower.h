/* The passes that turn circuits into the simpler ones that engines take. driver/pipeline.c says
 * when each runs.
 *
 * Afterwards there is no `tagged` type in any live gate or signature that is used, no `throw`, no
 * gate of the Runtime group but frame_address and stack_pointer, no `depend_and` and no dead gate.
 * Of the variadic gates only va_start is left. For the compilers, every division is `unchecked`,
 * behind explicit tests. Whatever handles a trap has been called by the time control reaches
 * `trap`, which is just the target's trap instruction.
 *
 * If the target cannot do what a circuit asks, a pass records the module's error. */
#ifndef LIBGATE_LOWER_LOWER_H
#define LIBGATE_LOWER_LOWER_H

#include "opt/pass.h"

/* Code that runs in this process imports this, and the JIT defines it. */
/* void (i32 code, i32 position): unwinds to a generic call, or returns. */
#define LOWER_TRAP_HELPER "gate.trap"
/* void (i32 position): precedes a call of the module's own trap handler. */
#define LOWER_BACKTRACE_HELPER "gate_backtrace_record"

/* Over one graph. */
bool check_tail_calls(struct pass *pass);
bool lower_tuples(struct pass *pass);
bool lower_exceptions(struct pass *pass);
bool lower_roots(struct pass *pass);
bool lower_stubs(struct pass *pass);
bool lower_captures(struct pass *pass);
bool lower_variadics(struct pass *pass);
bool lower_divisions(struct pass *pass);
bool lower_traps(struct pass *pass);
bool protect_stack(struct pass *pass);

/* Over the whole module. */
bool plan_late_inlining(struct pass *pass);
bool plan_stack_maps(struct pass *pass);
bool finish_site_table(struct pass *pass);
bool lower_tagged(struct pass *pass);
bool inline_late(struct pass *pass);
/* Rewrites C signatures, and the calls and circuits that have them, to what the platform's ABI
 * passes: scalars, byval and sret pointers, and `direct` aggregates, as clang hands them to LLVM.
 */
bool lower_c_abi(struct pass *pass);

#endif
