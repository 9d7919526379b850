/* AArch64's code finds a thread-local by calling the function of a descriptor, which may change no
 * register but x0, and gives the distance from the thread pointer. This one calls C for the
 * address. */
#include "host/tls_descriptor.h"

#ifdef __aarch64__
// clang-format off
#define SAVE_OR_LOAD(pair)                                                                         \
    pair " x1, x2, [sp, 16]\n" pair " x3, x4, [sp, 32]\n" pair " x5, x6, [sp, 48]\n"              \
    pair " x7, x8, [sp, 64]\n" pair " x9, x10, [sp, 80]\n" pair " x11, x12, [sp, 96]\n"           \
    pair " x13, x14, [sp, 112]\n" pair " x15, x16, [sp, 128]\n" pair " x17, x18, [sp, 144]\n"     \
    pair " q0, q1, [sp, 160]\n" pair " q2, q3, [sp, 192]\n" pair " q4, q5, [sp, 224]\n"           \
    pair " q6, q7, [sp, 256]\n" pair " q8, q9, [sp, 288]\n" pair " q10, q11, [sp, 320]\n"         \
    pair " q12, q13, [sp, 352]\n" pair " q14, q15, [sp, 384]\n" pair " q16, q17, [sp, 416]\n"     \
    pair " q18, q19, [sp, 448]\n" pair " q20, q21, [sp, 480]\n" pair " q22, q23, [sp, 512]\n"     \
    pair " q24, q25, [sp, 544]\n" pair " q26, q27, [sp, 576]\n" pair " q28, q29, [sp, 608]\n"     \
    pair " q30, q31, [sp, 640]\n"

void host_resolve_descriptor(void);
__asm__(".text\n"
        ".p2align 4\n"
        ".globl host_resolve_descriptor\n"
        ".hidden host_resolve_descriptor\n"
        ".type host_resolve_descriptor, %function\n"
        "host_resolve_descriptor:\n"
        ".cfi_startproc\n"
        "hint 34\n" /* bti c */
        "sub sp, sp, 672\n"
        ".cfi_def_cfa_offset 672\n"
        "stp x29, x30, [sp]\n"
        ".cfi_offset x29, -672\n"
        ".cfi_offset x30, -664\n"
        "mov x29, sp\n"
        SAVE_OR_LOAD("stp")
        "bl thread_entry_address\n"
        "mrs x1, tpidr_el0\n"
        "sub x0, x0, x1\n"
        SAVE_OR_LOAD("ldp")
        "ldp x29, x30, [sp]\n"
        ".cfi_restore x29\n"
        ".cfi_restore x30\n"
        "add sp, sp, 672\n"
        ".cfi_def_cfa_offset 0\n"
        "ret\n"
        ".cfi_endproc\n"
        ".size host_resolve_descriptor, . - host_resolve_descriptor\n");
// clang-format on

void (*const host_descriptor_function)(void) = host_resolve_descriptor;
#else
void (*const host_descriptor_function)(void) = 0;
#endif
