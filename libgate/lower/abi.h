/* How the targets' C ABIs pass a value: the System V psABI for x86-64, AAPCS64, and AAPCS with
 * hard floats.
 *
 * Where C has no such type, the nearest one serves: an odd integer or vector travels as one of its
 * size, and on ARMv7 an integer of over 64 bits as a struct of two uint64_t. Vectors of over 16
 * bytes go through memory on every CPU, as they do on a baseline one. */
#ifndef LIBGATE_LOWER_ABI_H
#define LIBGATE_LOWER_ABI_H

#include "ir/graph.h"

enum way {
    WAY_NONE,      /* it has no size, and is left out */
    WAY_CARRIER,   /* as a value of `carrier` with the same bytes, field by field */
    WAY_STACK,     /* copied among the stack arguments: byval */
    WAY_REFERENCE, /* as the address of a copy; for a result, sret */
};

struct registers {
    uint32_t integer;
    uint32_t floating;
};

struct passing {
    enum way way;
    type_id carrier;
    struct registers needs; /* on the 64-bit targets */
    gate_opcode extension;  /* how a narrow integer becomes its carrier, or 0 */
    uint32_t offset;        /* of the value's bytes among the carrier's */
};

/* The eightbytes of a value on x86-64, each as i64 or f64. It has none if it goes through memory.
 */
struct halves {
    uint32_t count;
    type_id types[2];
    bool is_vector; /* both lie in one register */
};

struct halves abi_x86_64_halves(const struct module *m, type_id type);
/* Adds to the argument registers in use, unless there are not enough. */
bool abi_x86_64_take(struct registers *used, struct registers needs);

/* An argument, as if every register were free. */
struct passing abi_argument(struct module *m, type_id type, bool is_variadic);
struct passing abi_result(struct module *m, const struct type *signature);
/* Whether a signature's parameter or result can go to an engine as it is. */
bool abi_is_settled(const struct module *m, const struct type *signature,
                    const struct member *member);
/* Fills in how each parameter travels, given those before it. Returns the registers that those of a
 * C function take on x86-64. */
struct registers abi_parameters(struct module *m, const struct type *signature,
                                struct passing *passings);

/* The value of another type whose bytes start `offset` into this one's, or before them if that is
 * negative. May add effects just before `before`. */
gate_id abi_reinterpret(struct graph *g, gate_id before, gate_id value, type_id type,
                        int64_t offset);

/* Whether every target passes the type as it is, wherever it stands. */
static inline bool abi_is_simple(const struct module *m, type_id type)
{
    return type == TYPE_VOID || (type_is_scalar(m, type) && type_at(m, type)->bits <= 64);
}

/* Whether a vector fits one register of every processor, lane for lane. */
static inline bool abi_is_usual_vector(const struct type *type)
{
    return type->size <= 16 && type->bits >= 8 && type->bits <= 64 && is_power_of_two(type->bits);
}

/* Whether a scalar or vector travels in the floating-point registers. */
static inline bool abi_is_floating(const struct type *type)
{
    return type->kind == GATE_TYPE_FLOAT || type->kind == GATE_TYPE_VECTOR;
}

#endif
