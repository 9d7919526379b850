/* Where arguments and results travel. It agrees with what LLVM does for the same signature, so that
 * code from the two engines can call each other. */
#ifndef LIBGATE_FAST_X86_CONVENTION_H
#define LIBGATE_FAST_X86_CONVENTION_H

#include "fast/x86/encode.h"

enum {
    INTEGER_ARGUMENTS = 6,
    FLOAT_ARGUMENTS = 8,
    STACK_WORD = 8,
    CALLEE_REGISTER = R10, /* no convention passes anything in it */
};

extern const register_id c_integer_arguments[INTEGER_ARGUMENTS];

/* What the arguments so far have taken. It starts as zero, but for the convention. */
struct passed {
    gate_convention convention;
    register_set integers;
    uint32_t float_count;
    uint64_t stack_size;
};

struct argument convention_pass(const struct module *m, struct passed *passed,
                                const struct member *param);
const char *x86_signature_fault(const struct module *m, const struct type *signature);
/* The register for the next part of a result. */
register_id convention_return(struct passed *passed, type_id type);

/* The registers that a function must leave as it found them, the frame pointer aside. */
static inline register_set convention_preserved(const struct type *signature)
{
    return signature->convention == GATE_CONVENTION_HANDLER ? 0 : PRESERVED_REGISTERS;
}

#endif
