/* A target's calling conventions: its argument registers, how its C ABI classifies a value, and the
 * layout of its va_list. The lowering of calls, the check of tail calls, va_arg, generic calls and
 * the interpreter all read these. */
#ifndef LIBGATE_TARGET_CONVENTIONS_H
#define LIBGATE_TARGET_CONVENTIONS_H

#include <stdbool.h>
#include <stdint.h>

struct register_count {
    uint32_t integer;
    uint32_t floating;
};

enum flat_kind {
    FLAT_INTEGER,
    FLAT_POINTER,
    FLAT_FLOAT,
    FLAT_VECTOR,
    FLAT_AGGREGATE
};

/* A scalar or a vector within a value. */
struct flat_leaf {
    enum flat_kind kind;
    uint32_t size;
    uint32_t offset;
    bool is_misaligned;
    bool is_lone_float; /* a vector of one float */
};

enum {
    MOST_LEAVES = 16 /* no C ABI looks into a value with more */
};

/* A type, flattened to what classification needs. */
struct flat_type {
    enum flat_kind kind;
    uint32_t size;
    uint32_t alignment;
    bool has_empty_array;
    struct register_count needs; /* 64-bit registers, if it goes leaf by leaf */
    uint32_t count;              /* of all its leaves */
    struct flat_leaf leaves[MOST_LEAVES];
};

enum call_role {
    ROLE_RESULT,
    ROLE_NAMED,
    ROLE_EXTRA /* an argument that `...` takes */
};

/* A call, as far as its arguments have been placed. */
struct call_state {
    bool is_variadic;
    enum call_role role; /* of the value at hand */
    struct register_count used;
    uint32_t used_singles; /* as a set, where a float may fill a gap between doubles */
};

enum passing_way {
    WAY_NONE,      /* it has no size, and is left out */
    WAY_CARRIER,   /* as a value of another type with the same bytes, field by field */
    WAY_STACK,     /* copied among the stack arguments: byval */
    WAY_REFERENCE, /* as the address of a copy; for a result, sret */
};

/* What one register carries, or for an integer of two words, a pair of them. */
struct carrier_unit {
    bool is_floating;
    uint32_t size;
};

/* A carrier is an array of `first`, or if `second` has a size, a struct of the two. With a count of
 * 0 the value is its own carrier. */
struct classification {
    enum passing_way way;
    uint32_t count;
    struct carrier_unit first;
    struct carrier_unit second;
    bool is_packed;
    uint32_t offset; /* of the value's bytes among the carrier's */
};

/* Where a variadic function has saved one sort of register. The next lies at the sum of two fields
 * of the va_list: a pointer, and an i32 that counts up to `end`. */
struct save_area {
    uint32_t base_field;
    uint32_t offset_field;
    uint32_t stride; /* 0 if there is no such area */
    int32_t end;
};

struct va_list_layout {
    uint32_t size;
    uint32_t stack_field; /* points to the next argument in memory */
    struct save_area integers;
    struct save_area floats;
    bool aligns_pairs;    /* a value aligned to 16 bytes starts at an even integer register */
    bool never_goes_back; /* an argument that does not fit uses up the registers of its sort */
};

/* What lies above an integer that is narrower than its register. */
enum upper_bits {
    UPPER_BITS_UNSPECIFIED,
    UPPER_BITS_AS_TYPED,    /* what `sext` or `zext` says */
    UPPER_BITS_FROM_BIT_31, /* the same, but any i32 is sign-extended */
};

struct conventions {
    struct register_count arguments; /* a floating-point one counts for a word */
    uint32_t handler_integers;       /* those that the `handler` convention has for a tail call */
    uint32_t float_results;          /* the most that come back unchanged, field by field */
    enum upper_bits upper_bits;
    uint32_t max_argument_alignment; /* on the stack */
    /* The distance from a frame pointer up to the caller's stack pointer, or 0 if that varies. */
    uint32_t frame_record_size;
    bool byval_is_reference; /* the copy's address takes a register */
    /* Whether structs can stand in for what libffi has no type for: wide integers, byval, sret,
     * and a result in two registers. */
    bool structs_stand_in;
    struct va_list_layout va_list;

    /* Places a value that has a size and is no scalar of up to 64 bits, and takes its registers. */
    struct classification (*classify)(const struct flat_type *flat, struct call_state *state);
    /* Takes the registers of an argument that goes leaf by leaf. */
    void (*take)(const struct flat_type *flat, struct call_state *state);
};

/* For the targets' own use. */

static inline struct classification place_in(enum passing_way way)
{
    return (struct classification){.way = way};
}

/* As enough units of one sort to cover `size` bytes. */
static inline struct classification place_as(struct carrier_unit unit, uint32_t size)
{
    return (struct classification){WAY_CARRIER, (size + unit.size - 1) / unit.size, .first = unit};
}

/* For both ARM standards: the size of each member of a homogeneous aggregate, which is up to four
 * floats or short vectors of one sort. 0 for any other value. */
static inline uint32_t homogeneous_member_size(const struct flat_type *flat)
{
    const struct flat_leaf *first = flat->leaves;
    if (!flat->count || flat->count > 4 || flat->has_empty_array)
        return 0;
    for (uint32_t i = 1; i < flat->count; i++)
        if (flat->leaves[i].kind != first->kind || flat->leaves[i].size != first->size)
            return 0;
    bool is_short_vector = first->kind == FLAT_VECTOR && (first->size == 8 || first->size == 16);
    return first->kind == FLAT_FLOAT || is_short_vector ? first->size : 0;
}

#endif
