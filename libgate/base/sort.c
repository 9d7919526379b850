/* The keys are sorted with their positions, by insertion if they are few and else by radix. Each
 * item then moves once. */
#include "base/sort.h"

#include <string.h>

enum {
    FEW = 24,
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS
};

struct entry {
    uint32_t key;
    uint32_t position;
};

static void sort_few(struct entry *entries, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        struct entry entry = entries[i];
        uint32_t at = i;
        for (; at && entries[at - 1].key > entry.key; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* Gives whichever of the two arrays ends up sorted. */
static struct entry *sort_many(struct entry *from, struct entry *to, uint32_t count, uint32_t bits)
{
    for (uint32_t shift = 0; shift < 32 && bits >> shift; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[(from[i].key >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
        struct entry *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static uint32_t key_at(const char *keys, size_t size, uint32_t position)
{
    uint32_t key;
    memcpy(&key, keys + position * size, sizeof key);
    return key;
}

void sort_by_key(struct arena *scratch, void *items, uint32_t count, size_t size, size_t key_offset)
{
    char *bytes = items;
    uint32_t in_order = 1;
    while (in_order < count && key_at(bytes + key_offset, size, in_order - 1) <=
                                   key_at(bytes + key_offset, size, in_order))
        in_order++;
    if (in_order >= count)
        return;

    size_t room = count * (2 * sizeof(struct entry) + size);
    struct entry *entries = arena_take(scratch, room);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (struct entry){key_at(bytes + key_offset, size, i), i};
        bits |= entries[i].key;
    }
    if (count <= FEW)
        sort_few(entries, count);
    const struct entry *sorted =
        count <= FEW ? entries : sort_many(entries, entries + count, count, bits);
    const char *copies = memcpy(entries + 2 * (size_t)count, bytes, count * size);
    for (uint32_t i = 0; i < count; i++)
        memcpy(bytes + i * size, copies + sorted[i].position * size, size);
    arena_release(scratch, entries, room);
}
