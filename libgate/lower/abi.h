/* How a value travels in a call, by the target's conventions.
 *
 * Where C has no such type, the nearest one serves: an odd integer or vector travels as one of its
 * size. Vectors of over 16 bytes go through memory on every CPU, as they do on a baseline one. */
#ifndef LIBGATE_LOWER_ABI_H
#define LIBGATE_LOWER_ABI_H

#include "ir/graph.h"

struct passing {
    enum passing_way way;
    type_id carrier;
    gate_opcode extension;       /* how a narrow integer becomes its carrier, or 0 */
    uint32_t offset;             /* of the value's bytes among the carrier's */
    const struct member *copied; /* a byval parameter whose copy the caller has to make itself */
};

struct flat_type abi_flatten(const struct module *m, type_id type);
/* A variadic argument, as if every register were free. */
struct passing abi_extra_argument(struct module *m, type_id type);
struct passing abi_result(struct module *m, const struct type *signature);
/* Whether a signature's parameter or result can go to an engine as it is. */
bool abi_is_settled(const struct module *m, const struct type *signature,
                    const struct member *member);
/* Fills in how each parameter travels, given those before it. Returns the registers that those of a
 * C function take, if the target counts them. */
struct register_count abi_parameters(struct module *m, const struct type *signature,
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

/* Whether the halves of a wide integer that is passed as it is make an aligned pair, which is not
 * split between registers and the stack. From LLVM 21 on, x86-64 passes a field, or an integer of
 * an odd width, as two words like any others. */
static inline bool abi_pairs_halves(const struct module *m, type_id type, bool is_field)
{
    return !(m->target->legality->llvm_faults & LLVM_PAIRS_ONLY_I128) ||
           (!is_field && type_at(m, type)->bits == 128);
}

/* Whether a vector fits one register of every processor, lane for lane. */
static inline bool abi_is_usual_vector(const struct type *type)
{
    return type->size <= 16 && has_regular_lanes(type);
}

/* Whether a scalar or vector travels in the floating-point registers. */
static inline bool abi_is_floating(const struct type *type)
{
    return type->kind == GATE_TYPE_FLOAT || type->kind == GATE_TYPE_VECTOR;
}

/* Whether a value is or holds a vector that is not usual. */
bool abi_has_unusual_vector(const struct module *m, type_id type);

#endif
