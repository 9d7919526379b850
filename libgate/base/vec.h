/* Growable arrays in an arena. A zeroed vector is empty. Growing moves the items. */
#ifndef LIBGATE_BASE_VEC_H
#define LIBGATE_BASE_VEC_H

#include "base/arena.h"

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    VEC_FIRST_BYTES = 64
};

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

/* Every kind of index is 32 bits wide, so one vector type serves them all. */
typedef VEC(uint32_t) id_vec;

void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t wanted,
               size_t item_size);
void *vec_extend(struct arena *arena, void *items, uint32_t *count, uint32_t *capacity,
                 size_t wanted, size_t item_size);
void *vec_fit(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
              size_t item_size);

#define vec_reserve(arena, vec, wanted)                                                            \
    ((size_t)(wanted) <= (vec)->capacity                                                           \
         ? (void)0                                                                                 \
         : (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, wanted,           \
                                          sizeof(__typeof__(*(vec)->items)))))

/* The item must not read or grow the vector that it joins. */
#define vec_push(arena, vec, ...)                                                                  \
    (vec_reserve(arena, vec, (size_t)(vec)->count + 1),                                            \
     (void)((vec)->items[(vec)->count++] = __VA_ARGS__))

/* Sets the count. Added items are zero. */
#define vec_resize(arena, vec, wanted)                                                             \
    ((void)((vec)->items = vec_extend(arena, (vec)->items, &(vec)->count, &(vec)->capacity,        \
                                      wanted, sizeof(__typeof__(*(vec)->items)))))

/* Makes `to`, which holds nothing, a copy of `from`. */
#define vec_copy(arena, to, from)                                                                  \
    ((to)->count = (to)->capacity = (from)->count,                                                 \
     (void)((to)->items = arena_copy(arena, (from)->items,                                         \
                                     (from)->count * sizeof(__typeof__(*(from)->items)))))

/* The same for a copy that will grow. */
#define vec_copy_with_room(arena, to, from)                                                        \
    ((to)->items = vec_grow(arena, NULL, &(to)->capacity, (size_t)(from)->count * 5 / 4,           \
                            sizeof(__typeof__(*(from)->items))),                                   \
     (to)->count = (from)->count,                                                                  \
     (void)memcpy((to)->items, (from)->items, (from)->count * sizeof(__typeof__(*(from)->items))))

/* Gives back the room for further items. */
#define vec_trim(arena, vec)                                                                       \
    ((void)((vec)->items = vec_fit(arena, (vec)->items, (vec)->count, &(vec)->capacity,            \
                                   sizeof(__typeof__(*(vec)->items)))))

/* Gives back the items of a vector that is not used again. */
#define vec_release(arena, vec)                                                                    \
    arena_release(arena, (vec)->items, (vec)->capacity * sizeof(__typeof__(*(vec)->items)))

/* Empties a vector whose items have passed to another. */
#define vec_forget(vec) ((void)(*(vec) = (__typeof__(*(vec))){0}))

#define vec_reverse(vec)                                                                           \
    for (uint32_t low = 0, high = (vec)->count; low + 1 < high; low++, high--) {                   \
        __typeof__(*(vec)->items) swapped = (vec)->items[low];                                     \
        (vec)->items[low] = (vec)->items[high - 1];                                                \
        (vec)->items[high - 1] = swapped;                                                          \
    }

#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])

#endif
