/* The passes behind docs/sandboxing.md. driver/pipeline.c says when each runs. */
#ifndef LIBGATE_LOWER_SANDBOX_H
#define LIBGATE_LOWER_SANDBOX_H

#include "opt/pass.h"

/* Code with stack checks and no limit of its own imports these, and the JIT defines them: see
 * host/stack_limit.h. */
#define LOWER_HIGHEST_LIMIT "gate.highest_stack_limit" /* a ptr */
#define LOWER_LIMIT_HELPER "gate.stack_limit"          /* ptr () */

/* Over one graph. */
bool insert_polls(struct pass *pass);
bool insert_stack_checks(struct pass *pass);

/* Over the whole module. */
bool lower_tail_convention(struct pass *pass);

#endif
