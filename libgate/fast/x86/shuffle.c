/* Shuffles. A common one is one instruction. In any other, each operand's bytes are put in place
 * by a table, and the two are blended. */
#include "fast/shuffle.h"
#include "fast/x86/vectors.h"

#include <string.h>

enum {
    VPALIGNR = PACKED_3A(0x0f),
    VSHUFPS = MAP_0F | 0xc6,
    VPERMQ = LONG | WIDE | PACKED_3A(0x00),
    VPERM2I128 = LONG | PACKED_3A(0x46),
    EXCHANGE_HALVES = 0x4e, /* for VPERMQ */
};

static uint32_t form_for(const struct byte_map *map, uint32_t form)
{
    return map->size > HALF_SIZE ? LONG | form : form;
}

static void encode_picks(struct compiler *c, uint32_t form, register_id to, register_id left,
                         register_id right, uint32_t picks)
{
    encode_vex(c, form, to, left, in_register(right));
    encode_immediate(c, picks, 1);
}

/* Four units, by two bits each. */
static uint32_t pack_picks(const uint8_t *units)
{
    return (units[0] & 3) | (units[1] & 3) << 2 | (units[2] & 3) << 4 | (units[3] & 3) << 6;
}

/* The bytes that stay in their half, or else those that do not. A table gives zero for the rest. */
static struct byte_map within_halves(const struct byte_map *map, bool crosses)
{
    struct byte_map own = *map;
    for (uint32_t i = 0; i < map->size; i++)
        if (map->from[i] != ANY_BYTE)
            own.from[i] = (map->from[i] / HALF_SIZE % 2 != i / HALF_SIZE) == crosses
                              ? map->from[i] ^ (crosses ? HALF_SIZE : 0)
                              : ANY_BYTE;
    return own;
}

static bool is_empty(struct byte_map map)
{
    return !map_reads(&map, 0) && !map_reads(&map, 1);
}

/* Whether units of 4 bytes stay in their half, and move alike in both. */
static bool moves_words_alike(const struct byte_map *map, uint8_t *words)
{
    if (!map_in_units(map, 4, words) || !is_empty(within_halves(map, true)))
        return false;
    for (uint32_t i = 0; i < 4; i++) {
        if (words[i] == ANY_BYTE && words[i + 4] != ANY_BYTE)
            words[i] = words[i + 4] - 4;
        if (words[i + 4] != ANY_BYTE && words[i + 4] != words[i] + 4)
            return false;
    }
    return true;
}

static void permute_halves(struct compiler *c, register_id to, register_id from,
                           const struct byte_map *map)
{
    uint8_t units[MOST_VECTOR_BYTES];
    if (map_matches(map, pattern_copy, 0, MOST_VECTOR_BYTES, units))
        x86_move(c, to, from, map->size);
    else if (moves_words_alike(map, units))
        encode_picks(c, form_for(map, VPSHUFD), to, 0, from, pack_picks(units));
    else
        encode_with_constant(c, form_for(map, VPSHUFB), to, from, map->from);
}

/* `to` may be `from`, but not XMM15. */
static void permute(struct compiler *c, register_id to, register_id from,
                    const struct byte_map *map)
{
    struct byte_map staying = within_halves(map, false);
    struct byte_map crossing = within_halves(map, true);
    uint8_t units[MOST_VECTOR_BYTES];
    if (is_empty(crossing)) {
        permute_halves(c, to, from, map);
    } else if (map_in_units(map, 8, units)) {
        encode_picks(c, VPERMQ, to, 0, from, pack_picks(units));
    } else if (map_in_units(map, 4, units)) {
        uint8_t indices[MOST_VECTOR_BYTES] = {0};
        for (size_t i = 0; i < sizeof indices / 4; i++)
            indices[4 * i] = units[i];
        encode_with_constant(c, LONG | VMOV, XMM15, 0, indices);
        encode_vex(c, VPERMD, to, XMM15, in_register(from));
    } else if (is_empty(staying)) {
        encode_picks(c, VPERMQ, to, 0, from, EXCHANGE_HALVES);
        permute_halves(c, to, to, &crossing);
    } else {
        encode_picks(c, VPERMQ, XMM15, 0, from, EXCHANGE_HALVES);
        encode_with_constant(c, form_for(map, VPSHUFB), XMM15, XMM15, crossing.from);
        encode_with_constant(c, form_for(map, VPSHUFB), to, from, staying.from);
        encode_vex(c, form_for(map, VPOR), to, to, in_register(XMM15));
    }
}

static bool try_zip(struct compiler *c, const register_id from[2], const struct byte_map *map)
{
    static const uint8_t opcodes[2][4] = {{0x60, 0x61, 0x62, 0x6c}, {0x68, 0x69, 0x6a, 0x6d}};
    uint8_t which[2];
    for (uint32_t i = 0; i < 2 * COUNT_OF(opcodes[0]); i++) {
        if (map_matches(map, i % 2 ? pattern_zip_high : pattern_zip_low, 1 << i / 2, HALF_SIZE,
                        which)) {
            encode_vex(c, form_for(map, PACKED(opcodes[i % 2][i / 2])), step_define_last(c),
                       from[which[0]], in_register(from[which[1]]));
            return true;
        }
    }
    return false;
}

/* Whether each unit of 4 bytes comes whole from one operand; and if so the set from the second. */
static bool blends_words(const struct byte_map *map, uint32_t *set)
{
    *set = 0;
    for (uint32_t i = 0; i < map->size; i++) {
        if (map->from[i] / FROM_SECOND != map->from[i / 4 * 4] / FROM_SECOND)
            return false;
        *set |= map->from[i] / FROM_SECOND << i / 4;
    }
    return true;
}

static bool try_one_instruction(struct compiler *c, const register_id from[2],
                                const struct byte_map *map)
{
    enum {
        SECOND_WORDS = FROM_SECOND / 4
    };
    uint8_t units[MOST_VECTOR_BYTES];
    uint32_t start = map->from[0] % HALF_SIZE;
    if (map->size > HALF_SIZE && map_in_units(map, HALF_SIZE, units))
        encode_picks(c, VPERM2I128, step_define_last(c), from[0], from[1],
                     units[0] | units[1] << 4);
    else if (map_matches(map, pattern_window, start, HALF_SIZE, units))
        encode_picks(c, form_for(map, VPALIGNR), step_define_last(c), from[units[1]],
                     from[units[0]], start);
    else if (map->size >= HALF_SIZE && moves_words_alike(map, units) &&
             units[0] / SECOND_WORDS == units[1] / SECOND_WORDS &&
             units[2] / SECOND_WORDS == units[3] / SECOND_WORDS)
        encode_picks(c, form_for(map, VSHUFPS), step_define_last(c), from[units[0] / SECOND_WORDS],
                     from[units[2] / SECOND_WORDS], pack_picks(units));
    else
        return try_zip(c, from, map);
    return true;
}

/* The register that has an operand's bytes where the result wants them. */
static register_id put_in_place(struct compiler *c, register_id from, struct byte_map map)
{
    if (map_matches(&map, pattern_copy, 0, MOST_VECTOR_BYTES, (uint8_t[2]){0}))
        return from;
    register_id placed = step_temporary(c, FLOAT_REGISTERS);
    permute(c, placed, from, &map);
    return placed;
}

static void write_permutation(struct compiler *c, gate_id value, struct byte_map map)
{
    if (map_matches(&map, pattern_copy, 0, MOST_VECTOR_BYTES, (uint8_t[2]){0}) &&
        step_can_overwrite(c, value)) {
        step_define_copy(c, value);
        return;
    }
    register_id from = step_read(c, value);
    permute(c, step_define_last(c), from, &map);
}

void write_shuffle(struct compiler *c)
{
    struct byte_map map = map_of_shuffle(c);
    if (!map_reads(&map, 0) || !map_reads(&map, 1)) {
        uint32_t only = map_reads(&map, 1);
        write_permutation(c, step_value(c, only), map_of_operand(&map, only));
        return;
    }
    register_id from[2] = {step_read(c, step_value(c, 0))};
    from[1] = step_read(c, step_value(c, 1));
    if (try_one_instruction(c, from, &map))
        return;
    for (uint32_t i = 0; i < 2; i++)
        from[i] = put_in_place(c, from[i], map_of_operand(&map, i));
    register_id result = step_define_last(c);
    uint32_t set;
    if (blends_words(&map, &set)) {
        encode_picks(c, form_for(&map, VPBLENDD), result, from[0], from[1], set);
        return;
    }
    uint8_t mask[MOST_VECTOR_BYTES] = {0};
    for (uint32_t i = 0; i < map.size; i++)
        mask[i] = map.from[i] >= FROM_SECOND ? UINT8_MAX : 0;
    encode_with_constant(c, form_for(&map, VMOV), XMM15, 0, mask);
    encode_blend(c, result, XMM15, from[1], from[0]);
}

void write_vector_truncation(struct compiler *c)
{
    write_permutation(c, step_value(c, 0), map_of_truncation(c));
}
