/* The calling thread's stack. */
#ifndef LIBGATE_HOST_STACK_H
#define LIBGATE_HOST_STACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether an address lies in the stack that the thread was made with, as against a coroutine's. */
bool host_stack_holds(const void *address);
/* The lowest address of that stack, if it holds an address; else 0. */
uintptr_t host_stack_end(const void *address);
/* Runs `body` with at least `size` bytes of stack: on a new one, if the caller's may have less
 * left. It must return. False if there is no memory for the stack. */
bool host_run_with_stack(size_t size, void (*body)(void *context), void *context);

#endif
