/* Interned types with the target's layout.
 *
 * An integer of odd width takes the next power of two of bytes, of which a store writes only
 * ceil(bits / 8). A vector's lanes are packed bit by bit, and its size is a power of two.
 * Aggregates may hold `tagged` to describe memory, but are then no value types, tuples aside.
 *
 * Constructors check their arguments. On failure they record the module's error and return 0, and
 * they pass a 0 on. */
#ifndef LIBGATE_IR_TYPE_H
#define LIBGATE_IR_TYPE_H

#include "base/buffer.h"
#include "ir/ids.h"

#include <gate/type.h>

/* Every module has these, under the same ids. */
enum {
    TYPE_VOID = 1,
    TYPE_I1,
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_I128,
    TYPE_F32,
    TYPE_F64,
    TYPE_PTR,
    TYPE_TAGGED,
};

/* A struct's field, or a signature's parameter or result. */
struct member {
    type_id type;
    uint32_t offset;    /* of a field */
    uint32_t flags;     /* gate_param_flag */
    uint32_t alignment; /* known of a pointer parameter, or 0; of the copy, for byval */
    type_id pointee;    /* for byval and sret */
};

struct type {
    gate_type_kind kind;
    uint32_t bits;   /* of a scalar, or of a vector's lane */
    uint32_t count;  /* lanes, elements, fields or parameters */
    type_id element; /* of a vector or array */
    uint32_t size;   /* the stride in an array */
    uint32_t store_size;
    uint32_t alignment;
    /* These two are counted up to just past LIMIT_VALUE_PARTS. */
    uint16_t parts;  /* the scalars and vectors inside */
    uint16_t leaves; /* what a walk over its members meets: those, and members that hold none */
    uint8_t depth;
    bool packed;
    bool holds_tagged; /* it is or contains `tagged` */
    uint8_t convention;
    uint32_t flags; /* gate_signature_flag */
    uint32_t fixed; /* named parameters; the rest describe one call's variadic arguments */
    struct member result;
    struct member members[]; /* fields or parameters */
};

/* Whether a vector's lanes, or a scalar, have 8, 16, 32 or 64 bits. */
static inline bool has_regular_lanes(const struct type *type)
{
    return type->bits >= 8 && type->bits <= 64 && is_power_of_two(type->bits);
}

/* Flags that only the parameters of a split signature have: see legalize_types. */
enum {
    PARAM_JOINS_NEXT = 1 << 16, /* the two are members of one array, or halves of one integer */
    PARAM_LOW_HALF = 1 << 17,   /* of an integer of two words, */
    PARAM_HIGH_HALF = 1 << 18,  /* and the rest, which travels as a word however narrow it is */
    PARAM_PADDING = 1 << 19,    /* a lowered `tail` signature has it only to look like all others */
    PARAM_WIDE_FIELD = 1 << 20, /* an integer of two words that was part of an aggregate, */
    PARAM_WIDE_ELEMENT = 1 << 21, /* and of an array that stays together; or half of that */
};

/* A signature before it is interned. */
struct signature {
    gate_convention convention;
    uint32_t flags;
    struct member result;
    const struct member *params;
    uint32_t count;
    uint32_t extras; /* how many of the last parameters are variadic arguments */
    bool is_split;
};

void type_add_builtins(struct module *m);
type_id type_int(struct module *m, uint32_t bits);
type_id type_intptr(const struct module *m);
/* The integer that has as many bytes as a store of this type writes. */
type_id type_of_bits(struct module *m, type_id type);
/* A type with the size and alignment of the target's va_list. */
type_id type_va_list(struct module *m);
type_id type_vector(struct module *m, type_id element, uint64_t lanes);
type_id type_array(struct module *m, type_id element, uint64_t length);
type_id type_struct(struct module *m, const type_id *fields, size_t count, bool packed);
type_id type_function(struct module *m, const struct signature *signature);
/* A signature with the C convention and no flags. */
type_id type_plain_function(struct module *m, type_id result, const type_id *params, size_t count);
/* An interned signature in the form that type_function takes. */
struct signature type_signature(const struct module *m, type_id function);

/* type_at and type_kind are in module.h. */

/* A vector's element; any other type itself. */
type_id type_lane(const struct module *m, type_id type);
/* `lane`, or a vector of it with as many lanes as `like` if that is a vector. */
type_id type_with_lane(struct module *m, type_id like, type_id lane);
/* The type of a lane, element, field or parameter. */
type_id type_member(const struct module *m, type_id type, uint32_t index);
/* The offset of an array's element or a struct's field. */
uint32_t type_offset(const struct module *m, type_id type, uint32_t index);
bool type_is_scalar(const struct module *m, type_id type);
/* A struct or an array. */
bool type_is_aggregate(const struct module *m, type_id type);
/* A struct of scalars of which some are tagged: the several results of a call. */
bool type_is_tuple(const struct module *m, type_id type);
/* Neither void nor a signature. */
bool type_is_sized(const struct module *m, type_id type);
/* Whether a gate can have this type. */
bool type_is_value(const struct module *m, type_id type);
/* Why it cannot. */
struct objection type_value_fault(const struct module *m, type_id type);
/* Why no function can have this signature (a narrow integer lacks its extension, say), or NULL.
 * Signatures are built in steps, so this is asked where one is used. */
const char *type_signature_fault(struct module *m, type_id function);
/* The same for a circuit, which assumes nothing of a narrow parameter that has no extension. */
const char *type_circuit_fault(struct module *m, type_id function);

/* Words in text: of conventions by value, and of the two kinds of flags by bit. */
extern const char *const convention_names[GATE_CONVENTION_TAIL + 1];
extern const char *const signature_flag_names[4];
extern const char *const param_flag_names[6];

/* Writes a type as text spells it: i32, <4 x f32>, [3 x i8], {i32, ptr}, packed {i8, i32},
 * fast func(i8 sext, ptr byval({i64, i64}) align(8), ...) -> i8 zext collects throws.
 * The parameters that describe variadic arguments follow the dots.
 *
 * A type with a non-zero `numbers[id]` is written as $N, unless it is the outermost and `define` is
 * set. `numbers` may be NULL. */
void type_write_numbered(const struct module *m, type_id type, const uint32_t *numbers, bool define,
                         struct buffer *out);
/* Writes what follows the type of a parameter or result, each word after a space. */
void type_write_attributes(const struct module *m, const struct member *member,
                           const uint32_t *numbers, struct buffer *out);
/* The same spelling, for messages. The module owns the string. */
const char *type_name(struct module *m, type_id type);

#endif
