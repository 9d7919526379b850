/* The calling convention of the System V psABI for AMD64. */
#include "target/answers.h"

enum {
    INTEGER_REGISTERS = 6,
    FLOAT_REGISTERS = 8,
    EIGHTBYTE = 8,
    SAVED_INTEGERS_END = INTEGER_REGISTERS * 8,
    SAVED_FLOATS_END = SAVED_INTEGERS_END + FLOAT_REGISTERS * 16,
};

/* The psABI's classes. Merging two gives the later. */
enum eightbyte {
    CLASS_NONE,
    CLASS_SSE_UP,
    CLASS_SSE,
    CLASS_INTEGER,
    CLASS_MEMORY
};

/* Vectors are classified as gcc has it. */
static enum eightbyte class_of(const struct flat_leaf *leaf)
{
    if (leaf->is_misaligned || leaf->is_lone_float)
        return CLASS_MEMORY;
    bool is_sse = leaf->kind == FLAT_VECTOR ? leaf->size >= EIGHTBYTE : leaf->kind == FLAT_FLOAT;
    return is_sse ? CLASS_SSE : CLASS_INTEGER;
}

static void merge(enum eightbyte *class, enum eightbyte other)
{
    if (other > *class)
        *class = other;
}

static void add_registers(struct register_count needs, struct register_count *used)
{
    used->integer += needs.integer;
    used->floating += needs.floating;
    used->integer = used->integer < INTEGER_REGISTERS ? used->integer : INTEGER_REGISTERS;
    used->floating = used->floating < FLOAT_REGISTERS ? used->floating : FLOAT_REGISTERS;
}

static struct classification classify(const struct flat_type *flat, struct call_state *state)
{
    struct classification in_memory =
        place_in(state->role == ROLE_RESULT ? WAY_REFERENCE : WAY_STACK);
    enum eightbyte classes[2] = {CLASS_NONE, CLASS_NONE};
    if (flat->size > 2 * EIGHTBYTE)
        return in_memory;
    for (const struct flat_leaf *leaf = flat->leaves; leaf < flat->leaves + flat->count; leaf++) {
        enum eightbyte class = class_of(leaf);
        if (class == CLASS_MEMORY)
            return in_memory;
        merge(&classes[leaf->offset / EIGHTBYTE], class);
        if (leaf->size > EIGHTBYTE)
            merge(&classes[1], class == CLASS_SSE ? CLASS_SSE_UP : class);
    }

    /* A value is never split between registers and the stack. */
    struct register_count needs = {(classes[0] == CLASS_INTEGER) + (classes[1] == CLASS_INTEGER),
                                   (classes[0] == CLASS_SSE) + (classes[1] == CLASS_SSE)};
    if (state->used.integer + needs.integer > INTEGER_REGISTERS ||
        state->used.floating + needs.floating > FLOAT_REGISTERS)
        return in_memory;
    add_registers(needs, &state->used);
    if (flat->kind == FLAT_INTEGER)
        return place_in(WAY_CARRIER);
    if (classes[1] == CLASS_SSE_UP)
        return place_as((struct carrier_unit){true, 2 * EIGHTBYTE}, flat->size);
    return (struct classification){WAY_CARRIER, 1, .first = {classes[0] == CLASS_SSE, EIGHTBYTE},
                                   .second = {classes[1] == CLASS_SSE, classes[1] ? EIGHTBYTE : 0}};
}

static void take(const struct flat_type *flat, struct call_state *state)
{
    add_registers(flat->needs, &state->used);
}

const struct conventions x86_64_conventions = {
    /* arguments */ {INTEGER_REGISTERS, FLOAT_REGISTERS},
    /* handler_integers: the twelfth holds the jump's target */ 11,
    /* float_results: a third goes on the x87 stack, which changes a signalling NaN */ 2,
    /* upper_bits */ UPPER_BITS_AS_TYPED,
    /* max_argument_alignment */ UINT32_MAX,
    /* frame_record_size: a return address and rbp */ 16,
    /* byval_is_reference */ false,
    /* structs_stand_in */ true,
    {
        /* size */ 24,
        /* stack_field */ 8,
        /* integers */ {16, 0, 8, SAVED_INTEGERS_END},
        /* floats */ {16, 4, 16, SAVED_FLOATS_END},
        /* aligns_pairs */ false,
        /* never_goes_back */ false,
    },
    classify,
    take,
};
