/* The registers of the `handler` convention, in the order of docs/embedding.md. */
#include "host.h"

__attribute__((visibility("hidden"), used)) size_t probed_integers[17];
__attribute__((visibility("hidden"), used)) double probed_floats[8];

#if defined(__x86_64__)
#define PROBE                                                                                      \
    "lea probed_integers(%rip), %rax\n"                                                            \
    ".irp r, r12, r13, r14, r15, rdi, rsi, rdx, rcx, r8, r9, r11\n"                                \
    "mov %\\r, (%rax); add $8, %rax\n"                                                             \
    ".endr\n"                                                                                      \
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"                                                             \
    "movsd %xmm\\n, probed_floats + 8 * \\n(%rip)\n"                                               \
    ".endr\n"                                                                                      \
    "mov $42, %eax; ret\n"
#elif defined(__aarch64__)
#define PROBE                                                                                      \
    "adrp x16, probed_integers; add x16, x16, :lo12:probed_integers\n"                             \
    ".irp n, 20, 21, 22, 23, 24, 25, 26, 27, 28, 0, 1, 2, 3, 4, 5, 6, 7\n"                         \
    "str x\\n, [x16], 8\n"                                                                         \
    ".endr\n"                                                                                      \
    "adrp x16, probed_floats; add x16, x16, :lo12:probed_floats\n"                                 \
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"                                                             \
    "str d\\n, [x16], 8\n"                                                                         \
    ".endr\n"                                                                                      \
    "mov x0, 42; ret\n"
#elif defined(__riscv)
#define PROBE                                                                                      \
    "lla t0, probed_integers; lla t1, probed_floats\n"                                             \
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"                                                             \
    "sd a\\n, 8 * \\n(t0); fsd fa\\n, 8 * \\n(t1)\n"                                               \
    ".endr\n"                                                                                      \
    "li a0, 42; ret\n"
#else
#define PROBE                                                                                      \
    "ldr ip, 3f; 1: add ip, pc; stm ip, {r0-r3}\n"                                                 \
    "ldr ip, 4f; 2: add ip, pc; vstm ip, {d0-d7}\n"                                                \
    "mov r0, #42; mov r1, #0; bx lr\n"                                                             \
    ".balign 4\n"                                                                                  \
    "3: .word probed_integers - 1b - 4\n"                                                          \
    "4: .word probed_floats - 2b - 4\n"
#endif

__asm__(".pushsection .text\n"
        ".balign 4\n"
#if defined(__arm__)
        ".syntax unified\n"
        ".thumb_func\n"
#endif
        ".globl probe_registers\n"
        ".type probe_registers, %function\n"
        "probe_registers:\n" PROBE ".popsection");
