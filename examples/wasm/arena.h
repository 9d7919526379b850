/* Memory that is freed all at once, and lists that grow in it. */
#ifndef WASM_ARENA_H
#define WASM_ARENA_H

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Empty when it is zero. */
struct arena {
    struct allocation *last;
};

/* Passes a pointer on, or ends the process if it is NULL. That will do for what grows with a
 * module's bytes. Memories and tables, whose sizes cost a guest nothing, are refused instead. */
void *allocated(void *pointer);

/* An array of zeros. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);
void arena_free(struct arena *arena);

#define NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* A copy of a full list's items, with room for as many again. */
void *arena_grow(struct arena *arena, const void *items, uint32_t *capacity, size_t size);

/* The address of a new last item of a list. It lasts until the next one is added. */
#define APPEND(arena, list)                                                                        \
    ((list).count == (list).capacity                                                               \
         ? (list).items = arena_grow(arena, (list).items, &(list).capacity, sizeof *(list).items)  \
         : NULL,                                                                                   \
     &(list).items[(list).count++])

/* An item of a list, counted from its end. */
#define FROM_END(list, depth) (&(list).items[(list).count - 1 - (depth)])

#endif
