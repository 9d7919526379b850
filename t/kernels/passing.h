/* The C side of the kernels of signatures.py. A caller sends what is in `given`, a callee puts what
 * it gets in `seen`, and the result goes the other way through the slot after the arguments. */
#ifndef GATE_T_KERNELS_PASSING_H
#define GATE_T_KERNELS_PASSING_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    SLOTS = 64,
    SLOT_SIZE = 512
};

_Alignas(16) uint8_t given[SLOTS][SLOT_SIZE];
_Alignas(16) uint8_t seen[SLOTS][SLOT_SIZE];

#define GIVEN(type, slot) (*(type *)(void *)given[slot])
#define SEEN(type, slot) (*(type *)(void *)seen[slot])

/* A scalar or vector inside a value. A list of them ends with one of no size. */
struct leaf {
    uint8_t slot;
    uint16_t offset;
    uint8_t size;
    bool is_bool;
};

/* Gives every leaf new bits, and makes what is seen of it differ. */
static void prepare(const struct leaf *leaf)
{
    static uint32_t state;
    for (; leaf->size; leaf++) {
        for (unsigned at = leaf->offset; at < leaf->offset + leaf->size; at++) {
            state = state * 1664525 + 1013904223;
            given[leaf->slot][at] = state >> (leaf->is_bool ? 31 : 24);
            seen[leaf->slot][at] = ~given[leaf->slot][at];
        }
    }
}

/* One bit for each slot whose value did not arrive. */
static uint64_t lost(const struct leaf *leaf)
{
    uint64_t slots = 0;
    for (; leaf->size; leaf++)
        if (memcmp(given[leaf->slot] + leaf->offset, seen[leaf->slot] + leaf->offset, leaf->size))
            slots |= (uint64_t)1 << leaf->slot;
    return slots;
}

#endif
