/* gate.capture for x86-64. Its frame has a word for each base of a source. */
#include "target/captures.h"

/* clang-format off */
#define NEXT_SOURCE_TO_RAX                                                                         \
    "   add $8, %rsi\n"                                                                            \
    "   movslq (%rsi), %rax\n"                                                                     \
    "   movzwl 4(%rsi), %edx\n"                                                                    \
    "   add (%rsp,%rdx,8), %rax\n"                                                                 \
    "   cmpw $0, 6(%rsi)\n"                                                                        \
    "   je 2f\n"                                                                                   \
    "   mov (%rax), %rax\n"                                                                        \
    "2:\n"

const struct capture_code x86_64_capture_code = {
    "   sub $8 * 147, %rsp\n"
    "   .set .Lbase, 0\n"
    ".irp r, rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8, r9, r10, r11, r12, r13, r14, r15\n"
    "   mov %\\r, 8 * .Lbase(%rsp)\n"
    "   .set .Lbase, .Lbase + 1\n"
    ".endr\n"
    "   addq $8 * 148, 8 * 7(%rsp)\n"       /* the caller's stack pointer */

    /* Find the table, by halves. */
    "   lea 3f(%rip), %rsi\n"
    "   mov 8 * 147(%rsp), %eax\n"
    "   sub %esi, %eax\n"
    "   movslq (%rsi), %r8\n"
    "   add %rsi, %r8\n"                    /* the directory */
    "   mov (%r8), %ecx\n"
    "   lea 8(%r8), %rsi\n"
    "1: mov %ecx, %edx\n"
    "   shr %edx\n"
    "   lea (%rsi,%rdx,8), %rdi\n"
    "   cmp (%rdi), %eax\n"
    "   cmovge %rdi, %rsi\n"
    "   sub %edx, %ecx\n"
    "   cmp $1, %ecx\n"
    "   ja 1b\n"
    "   movslq 4(%rsi), %rsi\n"
    "   add %r8, %rsi\n"
    "   mov %rsi, 8 * 146(%rsp)\n"

    /* Save the other registers: those of SSE, of AVX-512 and of APX. */
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
    "   movq %xmm\\n, 8 * (17 + \\n)(%rsp)\n"
    ".endr\n"
    "   cmpw $67, 6(%rsi)\n"
    "   jb 1f\n"
    ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
    "   vmovq %xmm\\n, 8 * (67 - 16 + \\n)(%rsp)\n"
    ".endr\n"
    "   cmpw $130, 6(%rsi)\n"
    "   jb 1f\n"
    ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
    "   mov %r\\n, 8 * (130 - 16 + \\n)(%rsp)\n"
    ".endr\n"

    /* Copy. */
    "1: mov (%rsi), %edi\n"
    "   movzwl 4(%rsi), %ecx\n"
        NEXT_SOURCE_TO_RAX
    "   add %rax, %rdi\n"
    "1:\n"
        NEXT_SOURCE_TO_RAX
    "   stosq\n"
    "   loop 1b\n"
    "   add $8 * 147, %rsp\n"
    "   ret\n"
    "3: .long 0\n",
    .call = {0xe8},
    .call_size = 5,
    .callee_offset = 1,
    .callee_addend = -4,
};
/* clang-format on */
