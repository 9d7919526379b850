/* Small blocks are cut from chunks. Large ones come from malloc one by one, so that vectors can
 * grow in place; under AddressSanitizer all do, so that it sees their bounds. A scratch arena cuts
 * the lesser of those from chunks too, behind a link that is in no ring. */
#include "base/arena.h"

#include "base/align.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CHUNK = 1024,
    SCRATCH_CHUNK = 16 * 1024,
    LARGEST_CHUNK = 64 * 1024,
    LARGEST_SCRATCH_BLOCK = SCRATCH_CHUNK / 2
};

/* Heads each allocation from malloc, in a ring. */
struct link {
    struct link *next;
    struct link *previous;
};

struct deferred {
    struct deferred *next;
    void (*release)(void *);
    void *resource;
};

struct arena {
    _Alignas(ARENA_ALIGNMENT) struct arena_room room; /* first, where arena_take finds it */
    struct link sibling;
    struct link children;
    struct link blocks;
    struct arena *root;
    jmp_buf *escape; /* of the root */
    struct deferred *deferred;
    uint32_t chunk_size;
    bool is_scratch;
};

static void ring_init(struct link *ring)
{
    ring->next = ring->previous = ring;
}

static void ring_add(struct link *ring, struct link *link)
{
    link->next = ring->next;
    link->previous = ring;
    ring->next->previous = link;
    ring->next = link;
}

static void ring_remove(struct link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

static struct arena *child_at(struct link *sibling)
{
    return (struct arena *)((char *)sibling - offsetof(struct arena, sibling));
}

static struct arena *create(size_t size)
{
    struct arena *arena = malloc(size);
    if (!arena)
        return NULL;
    *arena = (struct arena){.room = {(char *)(arena + 1), size - sizeof *arena},
                            .root = arena,
                            .chunk_size = FIRST_CHUNK};
    ring_init(&arena->sibling);
    ring_init(&arena->children);
    ring_init(&arena->blocks);
    return arena;
}

static struct arena *adopt(struct arena *parent, struct arena *arena)
{
    if (!arena)
        arena_exhausted(parent);
    arena->root = parent->root;
    ring_add(&parent->children, &arena->sibling);
    return arena;
}

struct arena *arena_new_root(void)
{
    return create(FIRST_CHUNK);
}

struct arena *arena_new(struct arena *parent)
{
    return adopt(parent, create(FIRST_CHUNK));
}

struct arena *arena_new_small(struct arena *parent, size_t room)
{
    return adopt(parent, create(sizeof(struct arena) + align_up(room, ARENA_ALIGNMENT)));
}

struct arena *arena_new_scratch(struct arena *parent)
{
    struct arena *arena = arena_new(parent);
    arena->chunk_size = SCRATCH_CHUNK;
    arena->is_scratch = !arena_is_large(1);
    return arena;
}

static void set_root(struct arena *arena, struct arena *root)
{
    arena->root = root;
    for (struct link *child = arena->children.next; child != &arena->children; child = child->next)
        set_root(child_at(child), root);
}

void arena_move(struct arena *arena, struct arena *parent)
{
    ring_remove(&arena->sibling);
    ring_add(&parent->children, &arena->sibling);
    if (arena->root != parent->root)
        set_root(arena, parent->root);
}

void arena_free(struct arena *arena)
{
    if (!arena)
        return;
    /* Children go first: what they hold may rely on what the parent holds. */
    for (struct link *child = arena->children.next, *next; child != &arena->children;
         child = next) {
        next = child->next;
        arena_free(child_at(child));
    }
    for (const struct deferred *call = arena->deferred; call; call = call->next)
        call->release(call->resource);
    for (struct link *block = arena->blocks.next, *next; block != &arena->blocks; block = next) {
        next = block->next;
        free(block);
    }
    ring_remove(&arena->sibling);
    free(arena);
}

static void *try_large(struct arena *arena, size_t size)
{
    struct link *block = size < PTRDIFF_MAX / 2 ? malloc(sizeof *block + size) : NULL;
    if (!block)
        return NULL;
    ring_add(&arena->blocks, block);
    return block + 1;
}

static bool add_chunk(struct arena *arena)
{
    uint32_t chunk_size = arena->chunk_size;
    char *chunk = try_large(arena, chunk_size - sizeof(struct link));
    if (!chunk)
        return false;
    arena->room = (struct arena_room){chunk, chunk_size - sizeof(struct link)};
    arena->chunk_size = chunk_size < LARGEST_CHUNK ? 2 * chunk_size : chunk_size;
    return true;
}

static void *try_cut(struct arena *arena, size_t size)
{
    return size <= arena->room.size || add_chunk(arena) ? arena_cut(&arena->room, size) : NULL;
}

static void *try_take(struct arena *arena, size_t size)
{
    if (!arena_is_large(size))
        return try_cut(arena, size);
    if (!arena->is_scratch || size > LARGEST_SCRATCH_BLOCK)
        return try_large(arena, size);
    struct link *block = try_cut(arena, sizeof *block + size);
    if (!block)
        return NULL;
    block->next = NULL;
    return block + 1;
}

static bool is_from_malloc(const void *block, size_t size)
{
    return arena_is_large(size) && ((const struct link *)block)[-1].next;
}

void *arena_take_more(struct arena *arena, size_t size)
{
    void *block = try_take(arena, size);
    if (!block)
        arena_exhausted(arena);
    return block;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    return memset(arena_take(arena, size), 0, size);
}

void *arena_resize(struct arena *arena, void *block, size_t old_size, size_t new_size)
{
    if (block && is_from_malloc(block, old_size) && arena_is_large(new_size) &&
        new_size < PTRDIFF_MAX / 2) {
        struct link *moved = realloc((struct link *)block - 1, sizeof *moved + new_size);
        if (!moved)
            arena_exhausted(arena);
        moved->next->previous = moved->previous->next = moved;
        return moved + 1;
    }
    void *moved = arena_take(arena, new_size);
    if (block)
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    arena_release(arena, block, old_size);
    return moved;
}

void arena_release(struct arena *arena, void *block, size_t size)
{
    (void)arena;
    if (block && is_from_malloc(block, size)) {
        struct link *link = (struct link *)block - 1;
        ring_remove(link);
        free(link);
    }
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_take(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_take(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_defer(struct arena *arena, void (*release)(void *), void *resource)
{
    struct deferred *call = try_take(arena, sizeof *call);
    if (!call) {
        release(resource);
        arena_exhausted(arena);
    }
    *call = (struct deferred){arena->deferred, release, resource};
    arena->deferred = call;
}

jmp_buf *arena_set_escape(struct arena *arena, jmp_buf *escape)
{
    jmp_buf *before = arena->root->escape;
    arena->root->escape = escape;
    return before;
}

bool arena_protect(struct arena *arena, void (*body)(void *), void *context)
{
    struct arena *root = arena->root; /* the body may free `arena` */
    jmp_buf escape;
    jmp_buf *before = arena_set_escape(root, &escape);
    if (setjmp(escape)) {
        root->escape = before;
        return false;
    }
    body(context);
    root->escape = before;
    return true;
}

void arena_exhausted(struct arena *arena)
{
    longjmp(*arena->root->escape, 1);
}
