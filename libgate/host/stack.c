/* Finding the bounds of a thread's stack, and calling a function on another. */
#include "host/stack.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    GUARD_SIZE = 64 << 10 /* the largest page of any host */
};

/* The frame pointer keeps the old stack, so that unwinders find their way back to it. Unlike
 * swapcontext, this makes no system call and is an ordinary call to sanitizers and shadow stacks.
 */
void host_call_on_stack(void *context, void (*body)(void *), void *top);
__asm__(".text\n"
        ".p2align 4\n"
        ".globl host_call_on_stack\n"
        ".hidden host_call_on_stack\n"
        ".type host_call_on_stack, %function\n"
        "host_call_on_stack:\n"
        ".cfi_startproc\n"
#if defined(__x86_64__)
        "push %rbp\n"
        ".cfi_def_cfa_offset 16\n"
        ".cfi_offset rbp, -16\n"
        "mov %rsp, %rbp\n"
        ".cfi_def_cfa_register rbp\n"
        "mov %rdx, %rsp\n"
        "call *%rsi\n"
        "leave\n"
        ".cfi_def_cfa rsp, 8\n"
#elif defined(__aarch64__)
        "stp x29, x30, [sp, -16]!\n"
        ".cfi_def_cfa_offset 16\n"
        ".cfi_offset x29, -16\n"
        ".cfi_offset x30, -8\n"
        "mov x29, sp\n"
        ".cfi_def_cfa_register x29\n"
        "mov sp, x2\n"
        "blr x1\n"
        "mov sp, x29\n"
        "ldp x29, x30, [sp], 16\n"
        ".cfi_def_cfa sp, 0\n"
        ".cfi_restore x29\n"
        ".cfi_restore x30\n"
#else
#error "this host cannot switch stacks yet"
#endif
        "ret\n"
        ".cfi_endproc\n"
        ".size host_call_on_stack, . - host_call_on_stack\n");

struct bounds {
    uintptr_t low;
    uintptr_t high;
};

/* They are empty if they cannot be found. */
static struct bounds own_bounds(void)
{
    static _Thread_local struct bounds bounds;
    pthread_attr_t attributes;
    if (bounds.high || pthread_getattr_np(pthread_self(), &attributes))
        return bounds;
    void *low;
    size_t size;
    if (!pthread_attr_getstack(&attributes, &low, &size))
        bounds = (struct bounds){(uintptr_t)low, (uintptr_t)low + size};
    pthread_attr_destroy(&attributes);
    return bounds;
}

bool host_stack_holds(const void *address)
{
    struct bounds bounds = own_bounds();
    return bounds.low <= (uintptr_t)address && (uintptr_t)address < bounds.high;
}

uintptr_t host_stack_end(const void *address)
{
    return host_stack_holds(address) ? own_bounds().low : 0;
}

bool host_run_with_stack(size_t size, void (*body)(void *context), void *context)
{
    const void *here = __builtin_frame_address(0);
    if (host_stack_holds(here) && (uintptr_t)here - own_bounds().low >= size) {
        body(context);
        return true;
    }
    size = (size / GUARD_SIZE + 2) * GUARD_SIZE;
    char *stack = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED)
        return false;
    mprotect(stack, GUARD_SIZE, PROT_NONE);
    host_call_on_stack(context, body, stack + size);
    munmap(stack, size);
    return true;
}
