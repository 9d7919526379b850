/* For the files that describe a target. They give their answers in order, since C lets a designated
 * initialiser leave a field out. This way, a missing answer is a compile error. */
#ifndef LIBGATE_TARGET_ANSWERS_H
#define LIBGATE_TARGET_ANSWERS_H

#include "target/target.h"

#include <elf.h>

#pragma GCC diagnostic error "-Wmissing-field-initializers"

/* The numbers of calling conventions in LLVM IR. */
enum {
    CC_C = 0,
    CC_PRESERVE_NONE = 21,
    CC_ARM_AAPCS_VFP = 68,
    CC_X86_64_SYSV = 78
};

#endif
