/* The search table, with an .eh_frame of its own for the code that brings none. */
#include "host/unwinder.h"

#include <stdatomic.h>
#include <stdlib.h>

extern void __register_frame(const void *entries);
extern void __deregister_frame(const void *entries);

/* How pointers are written. */
enum {
    ABSOLUTE = 0x00,
    UNSIGNED_32 = 0x03,
    FROM_ITSELF_32 = 0x1b,
    FROM_TABLE_32 = 0x3b,
};

/* The state at a function's first instruction: the factors of code and data offsets, the column of
 * the return address, the augmentation, and the rules. */
#if defined(__x86_64__)
/* The caller's stack is at rsp + 8, and rip lies below it. */
#define ENTRY_STATE(encoding) 1, 0x78, 16, 1, encoding, 0x0c, 7, 8, 0x90, 1
#elif defined(__aarch64__)
/* It is at sp, and x30 is as it was. */
#define ENTRY_STATE(encoding) 4, 0x78, 30, 1, encoding, 0x0c, 31, 0
#else
#error "this host's frames are not described yet"
#endif

struct description {
    uint32_t length;
    uint32_t to_common;
    int32_t start;
    uint32_t size;
    uint32_t no_rules;
};

struct own_frames {
    uint32_t length;
    uint32_t id;
    uint8_t common[16];
    struct description unknown; /* covers no code */
    struct description stub;    /* covers all of it */
    uint32_t end;
};

struct search_table {
    uint8_t version;
    uint8_t encodings[3];
    int32_t to_frames;
    _Atomic uint32_t count;
    struct pair {
        _Atomic int32_t start;
        _Atomic int32_t entry;
    } pairs[];
};

static int32_t distance(const void *from, const void *to)
{
    return (int32_t)((const char *)to - (const char *)from);
}

static struct own_frames *frames_of(struct search_table *table)
{
    return (struct own_frames *)((char *)&table->to_frames + table->to_frames);
}

size_t search_table_size(size_t count)
{
    return sizeof(struct search_table) + count * sizeof(struct pair) + sizeof(struct own_frames);
}

static void describe(struct own_frames *frames, struct description *entry, const uint8_t *code,
                     size_t size)
{
    *entry = (struct description){sizeof *entry - sizeof entry->length,
                                  distance(frames, &entry->to_common),
                                  distance(&entry->start, code), size, 0};
}

struct search_table *search_table_new(void *memory, size_t count, const uint8_t *code, size_t size)
{
    struct search_table *table = memory;
    struct own_frames *frames = (struct own_frames *)&table->pairs[count];
    *table = (struct search_table){
        1, {FROM_ITSELF_32, UNSIGNED_32, FROM_TABLE_32}, distance(&table->to_frames, frames), 0};
    *frames = (struct own_frames){.length = offsetof(struct own_frames, unknown) - sizeof(uint32_t),
                                  .common = {1, 'z', 'R', 0, ENTRY_STATE(FROM_ITSELF_32)}};
    describe(frames, &frames->unknown, code, 0);
    describe(frames, &frames->stub, code, size);
    return table;
}

void search_table_set_count(struct search_table *table, size_t count)
{
    atomic_store_explicit(&table->count, count, memory_order_release);
}

void search_table_set(struct search_table *table, size_t index, const uint8_t *start,
                      const uint8_t *entry)
{
    const void *description = entry ? entry : (const void *)&frames_of(table)->stub;
    struct pair *pair = &table->pairs[index];
    atomic_store_explicit(&pair->entry, distance(table, description), memory_order_relaxed);
    atomic_store_explicit(&pair->start, distance(table, start), memory_order_relaxed);
}

void search_table_clear(struct search_table *table, size_t index, size_t count,
                        const uint8_t *start)
{
    for (size_t i = 0; i < count; i++)
        search_table_set(table, index + i, start, (const uint8_t *)&frames_of(table)->unknown);
}

/* The heap may be any distance from the code, so this entry has whole addresses. */
void *unwinder_describe_stubs(const uint8_t *start, size_t size)
{
    struct far_frames {
        uint32_t common_length;
        uint32_t id;
        uint8_t common[16];
        uint32_t length;
        uint32_t to_common;
        const uint8_t *start;
        size_t size;
        uint32_t no_rules;
        uint32_t end;
    } *frames = malloc(sizeof *frames);
    if (frames)
        *frames = (struct far_frames){
            .common_length = offsetof(struct far_frames, length) - sizeof(uint32_t),
            .common = {1, 'z', 'R', 0, ENTRY_STATE(ABSOLUTE)},
            .length = offsetof(struct far_frames, end) - offsetof(struct far_frames, to_common),
            .to_common = offsetof(struct far_frames, to_common),
            .start = start,
            .size = size};
    return frames;
}

void unwinder_register(const void *entries)
{
    __register_frame(entries);
}

void unwinder_deregister(const void *entries)
{
    __deregister_frame(entries);
}
