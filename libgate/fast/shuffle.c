/* Reads and matches maps of bytes. */
#include "fast/shuffle.h"

#include <string.h>

static struct byte_map empty_map(const struct compiler *c)
{
    struct byte_map map = {.size = size_of(c, c->step->gate)};
    memset(map.from, ANY_BYTE, sizeof map.from);
    return map;
}

struct byte_map map_of_shuffle(const struct compiler *c)
{
    struct byte_map map = empty_map(c);
    gate_id id = c->step->gate;
    uint32_t lane = c->step->bits / 8;
    uint32_t first = size_of(c, graph_input(c->graph, id, 0));
    uint32_t both = first + size_of(c, graph_input(c->graph, id, 1));
    uint32_t second = step_value(c, 0) == step_value(c, 1) ? 0 : FROM_SECOND;
    for (uint32_t i = 0; i < map.size; i++) {
        uint32_t index = constant_lane(c->module, graph_gate(c->graph, id)->payload, i / lane);
        uint32_t byte = index % (both / lane) * lane + i % lane;
        map.from[i] = byte < first ? byte : byte - first + second;
    }
    return map;
}

struct byte_map map_of_truncation(const struct compiler *c)
{
    struct byte_map map = empty_map(c);
    uint32_t lane = c->step->bits / 8;
    for (uint32_t i = 0; i < map.size; i++)
        map.from[i] = i / lane * (operand_bits(c) / 8) + i % lane;
    return map;
}

bool map_reads(const struct byte_map *map, uint32_t operand)
{
    for (uint32_t i = 0; i < map->size; i++)
        if (map->from[i] / FROM_SECOND == operand)
            return true;
    return false;
}

struct byte_map map_of_operand(const struct byte_map *map, uint32_t operand)
{
    struct byte_map own = *map;
    for (uint32_t i = 0; i < map->size; i++)
        own.from[i] = map->from[i] / FROM_SECOND == operand ? map->from[i] % FROM_SECOND : ANY_BYTE;
    return own;
}

bool map_in_units(const struct byte_map *map, uint32_t unit, uint8_t *units)
{
    memset(units, ANY_BYTE, MOST_VECTOR_BYTES / unit);
    for (uint32_t i = 0; i < map->size; i++) {
        uint8_t from = map->from[i];
        if (from == ANY_BYTE)
            continue;
        if (from % unit != i % unit ||
            (units[i / unit] != ANY_BYTE && units[i / unit] != from / unit))
            return false;
        units[i / unit] = from / unit;
    }
    return true;
}

uint32_t pattern_copy(uint32_t byte, uint32_t lane, uint32_t width)
{
    (void)lane, (void)width;
    return byte;
}

uint32_t pattern_zip_low(uint32_t byte, uint32_t lane, uint32_t width)
{
    (void)width;
    return byte / lane % 2 * FROM_SECOND + byte / lane / 2 * lane + byte % lane;
}

uint32_t pattern_zip_high(uint32_t byte, uint32_t lane, uint32_t width)
{
    return pattern_zip_low(byte, lane, width) + width / 2;
}

uint32_t pattern_window(uint32_t byte, uint32_t lane, uint32_t width)
{
    return (byte + lane) / width * FROM_SECOND + (byte + lane) % width;
}

uint32_t pattern_even(uint32_t byte, uint32_t lane, uint32_t width)
{
    return pattern_window(byte, byte / lane * lane, width);
}

uint32_t pattern_odd(uint32_t byte, uint32_t lane, uint32_t width)
{
    return pattern_even(byte, lane, width) + lane;
}

bool map_matches(const struct byte_map *map, byte_pattern *pattern, uint32_t lane, uint32_t width,
                 uint8_t operands[2])
{
    operands[0] = operands[1] = ANY_BYTE;
    for (uint32_t i = 0; i < map->size; i++) {
        uint8_t from = map->from[i];
        if (from == ANY_BYTE)
            continue;
        uint32_t wanted = pattern(i % width, lane, width) + i / width * width;
        uint8_t *operand = &operands[wanted / FROM_SECOND];
        if (from % FROM_SECOND != wanted % FROM_SECOND ||
            (*operand != ANY_BYTE && *operand != from / FROM_SECOND))
            return false;
        *operand = from / FROM_SECOND;
    }
    for (uint32_t i = 0; i < 2; i++)
        if (operands[i] == ANY_BYTE)
            operands[i] = operands[!i];
    return true;
}
