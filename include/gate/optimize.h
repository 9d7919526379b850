/* libgate's own passes, run in place. Compiling runs them by itself, on its private copy.
 *
 * Each call verifies first, and changes nothing if that fails or an error is pending. A pass
 * straightens forked depend chains and erases dead gates, which kills their handles. */
#ifndef GATE_OPTIMIZE_H
#define GATE_OPTIMIZE_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A pass that can be run alone. */
typedef enum gate_pass {
    GATE_PASS_FOLD = 1,    /* folds pure gates, divisions and selectors to a fixed point */
    GATE_PASS_CONTROL = 2, /* takes constant branches, removes dead control and joins blocks */
    GATE_PASS_DEAD = 3,    /* removes gates whose values and effects nothing needs */
    GATE_PASS_NUMBER = 4,  /* merges equal selectors, divisions and calls that touch no memory */
    GATE_PASS_PROMOTE = 5, /* turns stack slots, and parts of them, into values */
    GATE_PASS_FORWARD = 6, /* gives loads the values that earlier stores and loads have */
    GATE_PASS_CHECKS = 7,  /* removes tests, guards and division checks whose answer is known */
    GATE_PASS_INLINE = 8   /* inlines small and once-called circuits */
} gate_pass;

/* Variations on a level. */
typedef enum gate_optimize_flag {
    GATE_OPTIMIZE_DEBUG = 1 /* keeps call frames for a debugger: only always_inline is inlined */
} gate_optimize_flag;

/* Runs the passes of a level from 0 to 3 on every circuit, with gate_optimize_flag bits, and erases
 * the internal symbols that nothing uses afterwards. */
GATE_API bool gate_module_optimize(gate_module *m, uint32_t level, uint64_t flags);
/* Runs the passes of a level on one circuit. No other symbol changes. */
GATE_API bool gate_circuit_optimize(gate_circuit *c, uint32_t level, uint64_t flags);
/* Runs one pass on every circuit. No symbol is erased. */
GATE_API bool gate_module_run_pass(gate_module *m, gate_pass pass);
/* Runs one pass on one circuit. */
GATE_API bool gate_circuit_run_pass(gate_circuit *c, gate_pass pass);

#ifdef __cplusplus
}
#endif

#endif
