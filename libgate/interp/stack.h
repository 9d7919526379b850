/* The stack of one entry into the interpreter: frames, slots and what `alloca` takes.
 *
 * It grows downwards like a native one, first through bytes of its own and then through chunks of
 * the heap, so recursion does not depend on the thread's stack. Nothing moves, and what has been
 * released stays readable until the stack is closed. */
#ifndef LIBGATE_INTERP_STACK_H
#define LIBGATE_INTERP_STACK_H

#include <stddef.h>
#include <stdint.h>

enum {
    STACK_LIMIT = 1 << 28, /* bytes of heap; docs/semantics.md states it */
    STACK_ALIGNMENT = 16,
    STACK_OWN_BYTES = 1024,
};

struct stack_chunk {
    struct stack_chunk *older;
    struct stack_chunk *newer;
    uintptr_t low;
    uintptr_t high;
};

struct stack {
    uintptr_t top; /* the lowest byte in use, which also serves as a mark */
    struct stack_chunk *chunk;
    size_t heap_size;
    struct stack_chunk first;
    uint8_t bytes[STACK_OWN_BYTES];
};

void stack_open(struct stack *stack);
void stack_close(struct stack *stack);

/* Moves on to a chunk that has room for `size` bytes at any address. NULL if there can be none. */
void *stack_grow(struct stack *stack, uint64_t size, uint32_t alignment);

/* Bytes aligned to a power of two. NULL at the limit, or without memory. */
static inline void *stack_allocate(struct stack *stack, uint64_t size, uint32_t alignment)
{
    uintptr_t room = stack->top - stack->chunk->low;
    if (size > room || alignment > room - size)
        return stack_grow(stack, size, alignment);
    stack->top = (stack->top - size) & -(uintptr_t)alignment;
    return (void *)stack->top;
}

/* Gives back whatever was allocated since `top` had this value. */
static inline void stack_release(struct stack *stack, uintptr_t mark)
{
    while (mark < stack->chunk->low || mark > stack->chunk->high)
        stack->chunk = stack->chunk->older;
    stack->top = mark;
}

#endif
