/* The chunks of the interpreter's stack. */
#include "interp/stack.h"

#include <stdlib.h>

enum {
    LEAST_CHUNK = 1 << 15
};

void stack_open(struct stack *stack)
{
    uintptr_t low = (uintptr_t)stack->bytes;
    stack->first = (struct stack_chunk){.low = low, .high = low + sizeof stack->bytes};
    stack->chunk = &stack->first;
    stack->top = stack->first.high;
    stack->heap_size = 0;
}

void stack_close(struct stack *stack)
{
    struct stack_chunk *chunk = stack->first.newer;
    while (chunk) {
        struct stack_chunk *newer = chunk->newer;
        free(chunk);
        chunk = newer;
    }
}

/* Each chunk doubles the stack, so there are few, and passing over one wastes little. */
static struct stack_chunk *add_chunk(struct stack *stack, struct stack_chunk *last, size_t wanted)
{
    size_t left = STACK_LIMIT - stack->heap_size;
    if (wanted > left)
        return NULL;
    size_t size = wanted + stack->heap_size + LEAST_CHUNK;
    size = size < left ? size : left;
    struct stack_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        return NULL;
    uintptr_t low = (uintptr_t)(chunk + 1);
    *chunk = (struct stack_chunk){.older = last, .low = low, .high = low + size};
    last->newer = chunk;
    stack->heap_size += size;
    return chunk;
}

void *stack_grow(struct stack *stack, uint64_t size, uint32_t alignment)
{
    if (size > STACK_LIMIT)
        return NULL;
    size_t wanted = size + alignment;
    struct stack_chunk *chunk = stack->chunk;
    do
        chunk = chunk->newer ? chunk->newer : add_chunk(stack, chunk, wanted);
    while (chunk && chunk->high - chunk->low < wanted);
    if (!chunk)
        return NULL;
    stack->chunk = chunk;
    stack->top = chunk->high;
    return stack_allocate(stack, size, alignment);
}
