/* gate.capture for AArch64. Its frame has a word for each base of a source. */
#include "target/captures.h"

/* clang-format off */
#define NEXT_SOURCE_TO_X3                                                                          \
    "   ldrsw x3, [x0, #8]!\n"                                                                     \
    "   ldrh w4, [x0, #4]\n"                                                                       \
    "   ldr x4, [sp, x4, lsl #3]\n"                                                                \
    "   add x3, x3, x4\n"                                                                          \
    "   ldrh w4, [x0, #6]\n"                                                                       \
    "   cbz w4, 2f\n"                                                                              \
    "   ldr x3, [x3]\n"                                                                            \
    "2:\n"

const struct capture_code aarch64_capture_code = {
    "   sub sp, sp, #8 * 148\n"
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, "
            "24, 25, 26, 27, 28, 29, 30, 31\n"
    "   .if \\n < 31\n"
    "   str x\\n, [sp, #8 * \\n]\n"
    "   .endif\n"
    "   str d\\n, [sp, #8 * (64 + \\n)]\n"
    ".endr\n"
    "   add x0, sp, #8 * 148\n"
    "   str x0, [sp, #8 * 31]\n"            /* the caller's stack pointer */

    /* Find the table, by halves. */
    "   adr x0, 3f\n"
    "   sub w1, w30, w0\n"
    "   ldrsw x2, [x0]\n"
    "   add x2, x2, x0\n"                   /* the directory */
    "   ldr x3, [x2]\n"
    "   add x0, x2, #8\n"
    "1: lsr x4, x3, #1\n"
    "   add x5, x0, x4, lsl #3\n"
    "   ldr w6, [x5]\n"
    "   cmp w1, w6\n"
    "   csel x0, x5, x0, ge\n"
    "   sub x3, x3, x4\n"
    "   cmp x3, #1\n"
    "   b.hi 1b\n"
    "   ldrsw x0, [x0, #4]\n"
    "   add x0, x0, x2\n"
    "   str x0, [sp, #8 * 146]\n"

    /* Copy. */
    "   ldr w1, [x0]\n"
    "   ldrh w2, [x0, #4]\n"
        NEXT_SOURCE_TO_X3
    "   add x1, x1, x3\n"
    "1:\n"
        NEXT_SOURCE_TO_X3
    "   str x3, [x1], #8\n"
    "   subs w2, w2, #1\n"
    "   b.ne 1b\n"
    "   add sp, sp, #8 * 148\n"
    "   ret\n"
    "3: .long 0\n",
    .call = {0, 0, 0, 0x94},
    .call_size = 4,
};
/* clang-format on */
