/* What a function's bytecode and its feedback say: which registers are live, what they hold, and
 * what each instruction can count on. Nothing here concerns libgate. */
#ifndef VM_ANALYSIS_H
#define VM_ANALYSIS_H

#include "vm.h"

/* How compiled code keeps a register. */
enum form {
    FORM_BOXED,
    FORM_INTEGER,
    FORM_DOUBLE,
    FORM_TRUTH,
    FORM_COUNT
};

enum strategy {
    STRATEGY_GENERAL, /* the fast path, and else the runtime */
    STRATEGY_GUARDED, /* the fast path alone, or the last callee */
    STRATEGY_DOUBLES,
    STRATEGY_LEAVE, /* it has never run, so the handlers are to find out more */
};

/* Just before one instruction. */
struct point {
    uint64_t live;
    bool is_reached;
    uint8_t forms[MAX_REGISTERS];
    enum strategy strategy;
};

/* One for each of the function's instructions. The caller frees them. */
struct point *analyze(const struct vm *vm, const struct function *f, bool has_feedback);
/* How an instruction leaves its register `a`, if it gives a result. */
enum form result_form(const struct instruction *pc, const struct point *point);
/* The registers that an instruction reads. */
uint64_t registers_read(const struct instruction *pc);

static inline bool is_loop(const struct instruction *pc)
{
    return pc->op == OP_LOOP || pc->op == OP_COMPILED;
}

#endif
