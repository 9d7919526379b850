/* Moving values between locations, and making those that have none. */
#include "fast/aarch64/steps.h"

enum {
    VECTOR_SIZE = 16
};

static void access_slot(struct compiler *c, uint32_t form, register_id data, location_id slot,
                        uint32_t size)
{
    struct address address = {FRAME_POINTER, .displacement = c->locations.items[slot].offset};
    a64_access(c, access_form(form, data, size > STACK_WORD ? size : STACK_WORD), data, address);
}

static void move_register(struct compiler *c, register_id to, register_id from, uint32_t size)
{
    if (!is_vector_register(to) && !is_vector_register(from))
        a64_binary(c, WIDE | ORR, to, ZERO, from);
    else if (!is_vector_register(to))
        a64_unary(c, WIDE | DOUBLE | FMOV_TO_GENERAL, to, from);
    else if (!is_vector_register(from))
        a64_unary(c, WIDE | DOUBLE | FMOV_FROM_GENERAL, to, from);
    else
        a64_binary(c, size > STACK_WORD ? FULL | VECTOR_ORR : VECTOR_ORR, to, from, from);
}

void a64_move(struct compiler *c, location_id to, location_id from, uint32_t size)
{
    if (to == from)
        return;
    if (from >= REGISTER_LIMIT) {
        register_id loaded = to < REGISTER_LIMIT ? (register_id)to : VECTOR_SCRATCH;
        access_slot(c, LOAD, loaded, from, size);
        from = loaded;
    }
    if (to >= REGISTER_LIMIT)
        access_slot(c, STORE, (register_id)from, to, size);
    else if (to != from)
        move_register(c, (register_id)to, (register_id)from, size);
}

/* FMOV has eight bits for a float: the sign, three of the exponent and four of the fraction. */
static bool try_float(struct compiler *c, register_id to, uint64_t bits, uint32_t width)
{
    uint32_t zeros = width == 64 ? 48 : 19;
    uint32_t spread = width - zeros - 7; /* an exponent's top bit, and copies of its opposite */
    uint64_t top = bits >> (zeros + 6) & bits_mask(spread);
    if (bits & bits_mask(zeros) || (top != 1U << (spread - 1) && top != bits_mask(spread - 1)))
        return false;
    uint32_t field = (uint32_t)(bits >> (width - 1) << 7 | (bits >> zeros & 0x7f));
    a64_emit(c, float_form(FMOV_IMMEDIATE, width) | field << 13 | number_of(to));
    return true;
}

static void rematerialize_address(struct compiler *c, register_id to, gate_id value)
{
    int32_t offset;
    if (frame_offset_of(c, value, &offset)) {
        a64_add(c, to, FRAME_POINTER, offset, to);
        return;
    }
    struct reference reference = reference_to(c, value);
    if (reference.is_near)
        a64_near_address(c, to, reference.symbol, 0);
    else
        a64_far_address(c, to, reference.symbol);
}

void a64_load_constant(struct compiler *c, register_id to, const uint8_t *bytes)
{
    struct image_offset at = assembler_add_constant(&c->code, bytes, VECTOR_SIZE);
    assembler_note_relocation(&c->code, R_AARCH64_ADR_PREL_PG_HI21, at.symbol, (int32_t)at.offset);
    a64_emit(c, ADRP | number_of(SCRATCH));
    assembler_note_relocation(&c->code, R_AARCH64_LDST128_ABS_LO12_NC, at.symbol,
                              (int32_t)at.offset);
    a64_access(c, access_form(LOAD, to, VECTOR_SIZE), to, (struct address){.base = SCRATCH});
}

void a64_fill_vector(struct compiler *c, register_id to, uint8_t byte)
{
    a64_emit(c, FULL | MOVI_BYTES | byte >> 5 << 16 | (byte & 31) << 5 | number_of(to));
}

static void rematerialize_vector(struct compiler *c, location_id to, gate_id value)
{
    uint8_t bytes[MOST_VECTOR_BYTES];
    vector_constant_bytes(c, value, bytes);
    register_id first = to < REGISTER_LIMIT ? (register_id)to : VECTOR_SCRATCH;
    if (is_one_byte_repeated(bytes))
        a64_fill_vector(c, first, bytes[0]);
    else
        a64_load_constant(c, first, bytes);
    a64_move(c, to, first, size_of(c, value));
}

void a64_rematerialize(struct compiler *c, location_id to, gate_id value)
{
    if (is_vector_type(c->module, graph_type(c->graph, value))) {
        rematerialize_vector(c, to, value);
        return;
    }
    register_id first = to < V(0) ? (register_id)to : SCRATCH;
    uint64_t bits;
    if (!constant_of(c, value, &bits))
        rematerialize_address(c, first, value);
    else if (!bits && to != first)
        first = ZERO;
    else if (to != first && to < REGISTER_LIMIT && is_float_type(graph_type(c->graph, value)) &&
             try_float(c, (register_id)to, bits, bits_of(c, value)))
        return;
    else
        a64_constant(c, first, bits);
    a64_move(c, to, first, STACK_WORD);
}

void a64_extend(struct compiler *c, register_id to, register_id from, uint32_t bits, bool is_signed)
{
    if (bits == 64)
        a64_move(c, to, from, STACK_WORD);
    else if (bits == 32 && !is_signed)
        a64_binary(c, ORR, to, ZERO, from);
    else
        a64_extract(c, is_signed ? WIDE | SBFM : word_form(UBFM, bits), to, from, 0, bits);
}

static void access_piece(struct compiler *c, uint32_t form, struct address address, uint32_t offset,
                         uint32_t size)
{
    address.displacement += (int32_t)offset;
    a64_access(c, access_form(form, VECTOR_SCRATCH, size), VECTOR_SCRATCH, address);
}

/* All pieces have one size, and the last may overlap the one before. */
void a64_move_bytes(struct compiler *c, struct address to, const struct address *from,
                    uint32_t size)
{
    uint32_t piece = VECTOR_SIZE;
    while (piece > size && piece > 1)
        piece /= 2;
    for (uint32_t done = 0; done < size; done += piece) {
        uint32_t offset = done + piece > size ? size - piece : done;
        if (from)
            access_piece(c, LOAD, *from, offset, piece);
        access_piece(c, STORE, to, offset, piece);
    }
}
