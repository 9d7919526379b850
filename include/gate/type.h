/* Types and signatures. They are interned, so equal types of a module have equal handles. */
#ifndef GATE_TYPE_H
#define GATE_TYPE_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The families of types. */
typedef enum gate_type_kind {
    GATE_TYPE_INVALID = 0,
    GATE_TYPE_VOID = 1,
    GATE_TYPE_INT = 2,
    GATE_TYPE_FLOAT = 3,
    GATE_TYPE_PTR = 4,
    GATE_TYPE_TAGGED = 5,
    GATE_TYPE_VECTOR = 6,
    GATE_TYPE_STRUCT = 7,
    GATE_TYPE_ARRAY = 8,
    GATE_TYPE_FUNCTION = 9
} gate_type_kind;

/* How arguments and results travel. */
typedef enum gate_convention {
    GATE_CONVENTION_C = 0,       /* the platform's ABI */
    GATE_CONVENTION_FAST = 1,    /* C's registers, aggregates field by field */
    GATE_CONVENTION_HANDLER = 2, /* for interpreters that tail-call; only circuits call it */
    GATE_CONVENTION_TAIL = 3     /* since 0.2: any tail call is possible; only circuits call it */
} gate_convention;

/* Properties of a whole signature. */
typedef enum gate_signature_flag {
    GATE_SIGNATURE_VARIADIC = 1,
    GATE_SIGNATURE_COLLECTS = 2, /* a call may run the collector */
    GATE_SIGNATURE_THROWS = 4,   /* a call may leave an exception pending */
    GATE_SIGNATURE_RETURNS_TWICE = 8
} gate_signature_flag;

/* Properties of one parameter or of the result. */
typedef enum gate_param_flag {
    GATE_PARAM_SEXT = 1,
    GATE_PARAM_ZEXT = 2,
    GATE_PARAM_BYVAL = 4, /* a pointer whose pointee the call copies */
    GATE_PARAM_SRET = 8,  /* a pointer to where the result goes */
    GATE_PARAM_NOALIAS = 16,
    GATE_PARAM_DIRECT = 32 /* already split for the C ABI: passed field by field */
} gate_param_flag;

/* The type of no value. */
GATE_API gate_type gate_type_void(gate_module *m);
/* A signless integer of 1 to 128 bits. */
GATE_API gate_type gate_type_int(gate_module *m, uint32_t bits);
/* The integer that is as wide as the target's pointers. */
GATE_API gate_type gate_type_intptr(gate_module *m);
/* IEEE 754 binary32. */
GATE_API gate_type gate_type_f32(gate_module *m);
/* IEEE 754 binary64. */
GATE_API gate_type gate_type_f64(gate_module *m);
/* An address. */
GATE_API gate_type gate_type_ptr(gate_module *m);
/* A 64-bit word that a collector may rewrite. */
GATE_API gate_type gate_type_tagged(gate_module *m);
/* A vector of integers or floats. */
GATE_API gate_type gate_type_vector(gate_module *m, gate_type element, uint32_t lanes);
/* An array with the target's C layout. */
GATE_API gate_type gate_type_array(gate_module *m, gate_type element, uint64_t length);
/* A struct with the target's C layout. */
GATE_API gate_type gate_type_struct(gate_module *m, const gate_type *items, size_t count);
/* A struct without padding, aligned to one byte. */
GATE_API gate_type gate_type_packed_struct(gate_module *m, const gate_type *items, size_t count);
/* A signature with the C convention and the parameters `items`. */
GATE_API gate_type gate_type_function(gate_module *m, gate_type result, const gate_type *items,
                                      size_t count);

/* The signature with another convention. */
GATE_API gate_type gate_signature_with_convention(gate_module *m, gate_type signature,
                                                  gate_convention convention);
/* The signature with these gate_signature_flag bits in place of its own. */
GATE_API gate_type gate_signature_with_flags(gate_module *m, gate_type signature, uint64_t flags);
/* The variadic signature in which only the first `fixed` parameters are named ones. The others
 * describe the extra arguments of one call, which a struct among them needs. */
GATE_API gate_type gate_signature_with_fixed(gate_module *m, gate_type signature, size_t fixed);
/* The signature with these gate_param_flag bits on a parameter, and for a pointer the alignment
 * that it is known to have (0 for none). Under the C convention, an integer narrower than 32 bits
 * needs sext or zext, except that i1 is C's bool. */
GATE_API gate_type gate_signature_with_param(gate_module *m, gate_type signature, size_t index,
                                             uint64_t flags, uint32_t alignment);
/* The signature with the type that a byval or sret parameter points to. */
GATE_API gate_type gate_signature_with_pointee(gate_module *m, gate_type signature, size_t index,
                                               gate_type pointee);
/* As gate_signature_with_param, for the result. */
GATE_API gate_type gate_signature_with_result(gate_module *m, gate_type signature, uint64_t flags,
                                              uint32_t alignment);

/* A type's family. */
GATE_API gate_type_kind gate_type_get_kind(gate_module *m, gate_type type);
/* The width of a scalar, or of a vector's lane; otherwise 0. */
GATE_API uint32_t gate_type_bits(gate_module *m, gate_type type);
/* The distance in bytes between neighbours in an array. */
GATE_API uint64_t gate_type_size(gate_module *m, gate_type type);
/* The alignment in bytes. */
GATE_API uint32_t gate_type_alignment(gate_module *m, gate_type type);
/* The number of lanes, elements, fields or parameters. */
GATE_API uint64_t gate_type_count(gate_module *m, gate_type type);
/* The type of a lane, element, field or parameter. */
GATE_API gate_type gate_type_member(gate_module *m, gate_type type, uint64_t index);
/* The offset in bytes of a struct's field or an array's element. */
GATE_API uint64_t gate_type_offset(gate_module *m, gate_type type, uint64_t index);
/* The type as text spells it. The module owns the string. */
GATE_API const char *gate_type_name(gate_module *m, gate_type type);

/* A signature's result type. */
GATE_API gate_type gate_signature_result(gate_module *m, gate_type signature);
/* A signature's convention. */
GATE_API gate_convention gate_signature_convention(gate_module *m, gate_type signature);
/* A signature's gate_signature_flag bits. */
GATE_API uint64_t gate_signature_flags(gate_module *m, gate_type signature);
/* A parameter's gate_param_flag bits. */
GATE_API uint64_t gate_signature_param_flags(gate_module *m, gate_type signature, size_t index);
/* The result's gate_param_flag bits. */
GATE_API uint64_t gate_signature_result_flags(gate_module *m, gate_type signature);

#ifdef __cplusplus
}
#endif

#endif
