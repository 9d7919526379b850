/* Arenas own every allocation of the library, in a tree: freeing one frees its children.
 *
 * Allocation never returns NULL. When memory runs out it jumps to the escape of the tree's root,
 * which the entry point has set, so code in between neither checks nor unwinds. What an arena
 * cannot own (an LLVM object, a mapping) is tied to one with arena_defer. One thread uses a tree at
 * a time. */
#ifndef LIBGATE_BASE_ARENA_H
#define LIBGATE_BASE_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

struct arena;

/* A new tree, or NULL without memory. */
struct arena *arena_new_root(void);
struct arena *arena_new(struct arena *parent);
/* The same with only so much room at first: for an owner of which many live at once. */
struct arena *arena_new_small(struct arena *parent, size_t room);
/* The same for working memory that is soon freed. It asks malloc less often, and wastes more. */
struct arena *arena_new_scratch(struct arena *parent);
/* Runs the deferred calls, last first, and frees the arena and its children. Accepts NULL. */
void arena_free(struct arena *arena);
/* Gives an arena that is no root another parent. */
void arena_move(struct arena *arena, struct arena *parent);

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define EVERY_BLOCK_IS_LARGE
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define EVERY_BLOCK_IS_LARGE
#endif

enum {
    ARENA_ALIGNMENT = 16,
    ARENA_LARGE = 512
};

/* An arena starts with what is left of its latest chunk, so that taking from that needs no call.
 * The size is a multiple of the alignment. */
struct arena_room {
    char *start;
    size_t size;
};

static inline bool arena_is_large(size_t size)
{
#ifdef EVERY_BLOCK_IS_LARGE
    (void)size;
    return true;
#else
    return size >= ARENA_LARGE;
#endif
}

static inline void *arena_cut(struct arena_room *room, size_t size)
{
    char *block = room->start;
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    *room = (struct arena_room){block + size, room->size - size};
    return block;
}

void *arena_take_more(struct arena *arena, size_t size);

/* Memory that is aligned for any scalar. */
static inline void *arena_take(struct arena *arena, size_t size)
{
    struct arena_room *room = (struct arena_room *)arena;
    return arena_is_large(size) || size > room->size ? arena_take_more(arena, size)
                                                     : arena_cut(room, size);
}

/* The same, zeroed. */
void *arena_alloc(struct arena *arena, size_t size);
/* Changes the size of a block, which may move. Added bytes are not zeroed. */
void *arena_resize(struct arena *arena, void *block, size_t old_size, size_t new_size);
/* Gives a block back early. Small blocks stay until the arena goes. */
void arena_release(struct arena *arena, void *block, size_t size);
void *arena_copy(struct arena *arena, const void *bytes, size_t size);
char *arena_string(struct arena *arena, const char *text);
char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
#define NEW_UNSET(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (size_t)(count)))

/* Calls `release(resource)` when the arena is freed, or at once if that cannot be arranged. */
void arena_defer(struct arena *arena, void (*release)(void *), void *resource);

/* Where the tree jumps when memory runs out. Returns the escape that was set before. */
jmp_buf *arena_set_escape(struct arena *arena, jmp_buf *escape);
/* Runs `body` under an escape of its own. False if memory ran out. Calls may nest. */
bool arena_protect(struct arena *arena, void (*body)(void *), void *context);
/* Takes the escape: for memory that something other than an arena failed to give. */
_Noreturn void arena_exhausted(struct arena *arena);

#endif
