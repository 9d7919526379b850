/* Where arguments and results travel. It agrees with what LLVM does for the same signature, so that
 * code from the two engines can call each other. */
#ifndef LIBGATE_FAST_X86_CONVENTION_H
#define LIBGATE_FAST_X86_CONVENTION_H

#include "fast/x86/encode.h"

enum {
    INTEGER_ARGUMENTS = 6,
    FLOAT_ARGUMENTS = 8,
    VECTOR_ARGUMENT_SIZE = 16, /* on the stack, however short it is */
    CALLEE_REGISTER = R10,     /* no convention passes anything in it */
    /* A handler's twelfth integer travels in RAX, which is scratch. On both sides of the call it is
     * in this register, which no convention passes anything in and no handler preserves. */
    STANDS_FOR_RAX = RBX,
};

extern const register_id c_integer_arguments[INTEGER_ARGUMENTS];

struct argument x86_pass(const struct module *m, struct passed *passed, const struct member *param);
register_id x86_pass_result(const struct module *m, struct passed *passed, type_id type);

#endif
