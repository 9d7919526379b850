/* Lanes on their way into, out of and about vectors. */
#include "fast/aarch64/vectors.h"
#include "fast/shuffle.h"

#define DUP_GENERAL 0x0e000c00U
#define DUP_TO_SCALAR 0x5e000400U
#define UMOV 0x0e003c00U
#define INS_GENERAL 0x4e001c00U
#define INS_LANE 0x6e000400U
#define BSL 0x2e601c00U
#define BIT 0x2ea01c00U
#define BIF 0x2ee01c00U
#define EXT 0x2e000000U
#define TBX 0x0e001000U
#define UZP1 0x0e001800U
#define UZP2 0x0e005800U
#define ZIP1 0x0e003800U
#define ZIP2 0x0e007800U

void a64_write_splat(struct compiler *c)
{
    register_id scalar = a64_read(c, step_value(c, 0));
    uint32_t form = is_vector_register(scalar) ? DUP_LANE : DUP_GENERAL;
    a64_unary(c, step_form(c, form | lane_field(0, c->step->bits / 8)), step_define_last(c),
              scalar);
}

/* By way of memory. */
static void extract_by_index(struct compiler *c)
{
    uint32_t size = c->step->bits / 8;
    location_id slot = frame_swap_slot(c);
    register_id vector = step_read(c, step_value(c, 0));
    register_id index = step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    a64_move(c, slot, vector, c->step->vector_size);
    a64_add(c, SCRATCH, FRAME_POINTER, c->locations.items[slot].offset, SCRATCH);
    a64_try_logical(c, AND, SECOND_SCRATCH, index, c->step->vector_size / size - 1);
    a64_access(c, access_form(LOAD, result, size), result,
               (struct address){SCRATCH, .index = SECOND_SCRATCH, .is_scaled = true});
}

void a64_write_lane_extraction(struct compiler *c)
{
    uint32_t size = c->step->bits / 8;
    uint64_t index;
    if (!constant_of(c, step_value(c, 1), &index)) {
        extract_by_index(c);
        return;
    }
    register_id vector = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    uint32_t form = is_vector_register(result) ? DUP_TO_SCALAR : size == 8 ? FULL | UMOV : UMOV;
    a64_unary(c, form | lane_field(index * size % c->step->vector_size, size), result, vector);
}

void a64_write_lane_insertion(struct compiler *c)
{
    uint32_t size = c->step->bits / 8;
    uint64_t index;
    constant_of(c, step_value(c, 2), &index);
    register_id scalar = a64_read(c, step_value(c, 1));
    uint32_t form = is_vector_register(scalar) ? INS_LANE : INS_GENERAL;
    a64_unary(c, form | lane_field(index * size % c->step->vector_size, size),
              step_define_copy(c, step_value(c, 0)), scalar);
}

/* There is an instruction that overwrites each of the three operands. */
void a64_write_blend(struct compiler *c)
{
    static const struct {
        uint32_t form;
        uint8_t left, right;
    } by_overwritten[] = {{BSL, 1, 2}, {BIF, 2, 0}, {BIT, 1, 0}};
    uint32_t which = 2;
    while (which && !step_can_overwrite(c, step_value(c, which)))
        which--;
    register_id left = step_read(c, step_value(c, by_overwritten[which].left));
    register_id right = step_read(c, step_value(c, by_overwritten[which].right));
    a64_binary(c, step_form(c, by_overwritten[which].form),
               step_define_copy(c, step_value(c, which)), left, right);
}

/* Each lane keeps the bit of its number, and they are added up. Sixteen bytes are first paired into
 * halfwords, with the low half's as their low bytes. */
static void write_mask_bits(struct compiler *c)
{
    uint32_t lane = operand_bits(c) / 8;
    uint32_t count = size_of(c, step_value(c, 0)) / lane;
    uint8_t weights[MOST_VECTOR_BYTES] = {0};
    for (size_t i = 0; i < count; i++)
        weights[i * lane] = 1 << i % 8;
    register_id mask = step_read(c, step_value(c, 0));
    register_id high = count > 8 ? step_temporary(c, FLOAT_REGISTERS) : 0;
    register_id result = step_define(c);
    a64_load_constant(c, VECTOR_SCRATCH, weights);
    a64_binary(c, FULL | VECTOR_AND, VECTOR_SCRATCH, VECTOR_SCRATCH, mask);
    if (high) {
        a64_binary(c, FULL | EXT | 8 << 11, high, VECTOR_SCRATCH, VECTOR_SCRATCH);
        a64_binary(c, FULL | ZIP1, VECTOR_SCRATCH, VECTOR_SCRATCH, high);
    }
    a64_unary(c, lanes_form(FULL | VECTOR_ADDV, high ? 16 : 8), VECTOR_SCRATCH, VECTOR_SCRATCH);
    a64_unary(c, FMOV_TO_GENERAL, result, VECTOR_SCRATCH);
}

void a64_write_vector_bitcast(struct compiler *c)
{
    if (graph_gate(c->graph, c->step->gate)->flags & FLAG_LANE_MASKS)
        write_mask_bits(c);
    else
        write_reinterpretation(c);
}

static bool repeats_lane(const struct byte_map *map, uint32_t lane)
{
    for (uint32_t i = 0; i < map->size; i++)
        if (map->from[i] != map->from[0] / lane * lane + i % lane)
            return false;
    return true;
}

/* The one instruction that does a shuffle, and its two operands; or 0. */
static uint32_t match_shuffle(const struct byte_map *map, uint32_t lane, uint8_t which[2])
{
    static const struct {
        byte_pattern *pattern;
        uint32_t form;
    } patterns[] = {{pattern_zip_low, ZIP1},
                    {pattern_zip_high, ZIP2},
                    {pattern_even, UZP1},
                    {pattern_odd, UZP2}};
    for (uint32_t width = 16; width >= 8 && width >= map->size; width /= 2) {
        uint32_t full = width == 16 ? FULL : 0;
        uint32_t start = map->from[0] % width;
        if (map_matches(map, pattern_window, start, width, which))
            return full | EXT | start << 11;
        for (uint32_t size = lane; size < width; size *= 2)
            for (size_t i = 0; i < COUNT_OF(patterns); i++)
                if (map_matches(map, patterns[i].pattern, size, width, which))
                    return lanes_form(full | patterns[i].form, 8 * size);
    }
    return 0;
}

/* A table lookup gives zero for an index that is out of range, or for TBX leaves the byte. */
static void write_lookup(struct compiler *c, const struct byte_map *map)
{
    register_id from[2] = {step_read(c, step_value(c, 0))};
    from[1] = step_read(c, step_value(c, 1));
    register_id result = step_define(c);
    for (uint32_t i = 0, form = TBL; i < 2; i++) {
        if (!map_reads(map, i))
            continue;
        struct byte_map own = map_of_operand(map, i);
        a64_load_constant(c, VECTOR_SCRATCH, own.from);
        a64_binary(c, FULL | form, result, from[i], VECTOR_SCRATCH);
        form = TBX;
    }
}

void a64_write_shuffle(struct compiler *c)
{
    struct byte_map map = map_of_shuffle(c);
    uint32_t lane = c->step->bits / 8;
    uint8_t which[2];
    uint32_t form;
    if (map_matches(&map, pattern_copy, 0, MOST_VECTOR_BYTES, which)) {
        step_define_copy(c, step_value(c, which[0]));
    } else if (repeats_lane(&map, lane)) {
        register_id from = step_read(c, step_value(c, map.from[0] / FROM_SECOND));
        a64_unary(c, FULL | DUP_LANE | lane_field(map.from[0] % FROM_SECOND, lane),
                  step_define_last(c), from);
    } else if ((form = match_shuffle(&map, lane, which))) {
        register_id left = step_read(c, step_value(c, which[0]));
        register_id right = step_read(c, step_value(c, which[1]));
        a64_binary(c, form, step_define_last(c), left, right);
    } else {
        write_lookup(c, &map);
    }
}
