/* A shuffle as a map of bytes, and the patterns that machines have one instruction for. */
#ifndef LIBGATE_FAST_SHUFFLE_H
#define LIBGATE_FAST_SHUFFLE_H

#include "fast/steps.h"

enum {
    FROM_SECOND = MOST_VECTOR_BYTES, /* is added to the index of a byte of the second operand */
    ANY_BYTE = UINT8_MAX,
};

/* Where each byte of the result comes from. */
struct byte_map {
    uint8_t from[MOST_VECTOR_BYTES];
    uint32_t size;
};

/* Those of the step under way: a `shuffle`, whose operands may be one value, or a `trunc`. */
struct byte_map map_of_shuffle(const struct compiler *c);
struct byte_map map_of_truncation(const struct compiler *c);

bool map_reads(const struct byte_map *map, uint32_t operand);
/* The bytes that come from one operand, as if that were the first. The others may be any. */
struct byte_map map_of_operand(const struct byte_map *map, uint32_t operand);
/* Whether it moves only whole, aligned units. If so, `units` gets which one lands in each. */
bool map_in_units(const struct byte_map *map, uint32_t unit, uint8_t *units);

/* The source of a byte, for lanes of `lane` bytes in a register of `width`. */
typedef uint32_t byte_pattern(uint32_t byte, uint32_t lane, uint32_t width);

byte_pattern pattern_copy;
/* Lanes of the two operands in turn, from their low halves or their high ones. */
byte_pattern pattern_zip_low, pattern_zip_high;
/* Every other lane of the first operand, and then of the second. */
byte_pattern pattern_even, pattern_odd;
/* The two operands laid end to end, from the byte `lane` on. */
byte_pattern pattern_window;

/* Whether a map follows a pattern, repeated in each `width` bytes. If so, `operands` gets which of
 * the map's stand for the pattern's first and second. */
bool map_matches(const struct byte_map *map, byte_pattern *pattern, uint32_t lane, uint32_t width,
                 uint8_t operands[2]);

#endif
