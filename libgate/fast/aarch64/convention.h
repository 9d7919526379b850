/* Where arguments and results travel. It agrees with what LLVM does for the same signature, so that
 * code from the two engines can call each other. */
#ifndef LIBGATE_FAST_AARCH64_CONVENTION_H
#define LIBGATE_FAST_AARCH64_CONVENTION_H

#include "fast/aarch64/encode.h"

enum {
    ARGUMENT_REGISTERS = 8, /* of each class */
    /* A branch through it may land on the `bti c` with which a hardened function starts. */
    CALLEE_REGISTER = SECOND_SCRATCH,
};

/* How many of X0 to X7 are taken. */
uint32_t a64_integers_passed(const struct passed *passed);
struct argument a64_pass(const struct module *m, struct passed *passed, const struct member *param);
register_id a64_pass_result(const struct module *m, struct passed *passed, type_id type);

#endif
