/* What the machines' code for steps has in common: calls, switches, and questions about the step
 * under way. */
#ifndef LIBGATE_FAST_STEPS_H
#define LIBGATE_FAST_STEPS_H

#include "fast/registers.h"

#include <assert.h>

/* Writes the step under way. */
typedef void step_writer(struct compiler *c);

enum {
    FIRST_STORED = 2,       /* the uses before it are the address */
    FIRST_CHOICE = 2,       /* the uses before it are the test's */
    INLINE_COPY_SIZE = 128, /* a longer copy or fill calls the C library */
};

/* The rows that every machine's table of writers starts with. That of `eq` serves all comparisons,
 * and what is left of `extract` reads an overflow flag. */
#define SHARED_WRITERS(write_comparison)                                                           \
    [GATE_OP_EQ] = (write_comparison), [GATE_OP_EXTRACT] = (write_comparison),                     \
    [GATE_OP_SWITCH] = write_switch, [GATE_OP_RETURN] = write_return,                              \
    [GATE_OP_TAIL_CALL] = write_tail_call, [GATE_OP_CALL] = write_call,                            \
    [GATE_OP_FREM] = write_remainder, [GATE_OP_FREEZE] = write_identity,                           \
    [GATE_OP_OPAQUE] = write_identity, [GATE_OP_ZEXT] = write_identity,                            \
    [GATE_OP_INTTOPTR] = write_identity, [GATE_OP_ADDRESS] = write_thread_local

static inline void step_write(struct compiler *c, step_writer *const for_scalars[OPCODE_LIMIT],
                              step_writer *const for_vectors[OPCODE_LIMIT], step_writer *for_idioms)
{
    gate_opcode op = opcode_table[c->step->op].group == GROUP_COMPARE ? GATE_OP_EQ : c->step->op;
    step_writer *write = (c->step->vector_size ? for_vectors : for_scalars)[op];
    assert(write && "the machine has no writer for an opcode that its legality leaves");
    (c->step->is_idiom ? for_idioms : write)(c);
}

/* steps.c */
step_writer write_identity;
/* A `bitcast` between a vector and a scalar of its size. */
step_writer write_reinterpretation;
/* The bytes of a constant vector, repeated as far as there is room. */
void vector_constant_bytes(const struct compiler *c, gate_id value,
                           uint8_t bytes[MOST_VECTOR_BYTES]);
bool is_one_byte_repeated(const uint8_t bytes[MOST_VECTOR_BYTES]);
/* Ends a `branch`, which takes its first arm under one of the machine's conditions. */
void step_branch(struct compiler *c, uint32_t condition);
/* The symbol that a value is the address of, if it is. */
struct reference reference_to(struct compiler *c, gate_id value);

/* Whether a `memcpy` or `memset` is short enough to do in line, and if so its size. If not, this
 * has written the call of the C library. */
bool step_is_short_copy(struct compiler *c, uint32_t *size);

/* switch.c */
step_writer write_switch;

/* call.c */
step_writer write_call, write_tail_call, write_return, write_remainder, write_thread_local;
/* Calls a function of the C library with the step's values. */
void call_helper(struct compiler *c, const char *name);
/* Sets `c->arguments` to where the circuit's own arguments come. */
struct passed locate_parameters(struct compiler *c);
/* Binds those that come in registers, and has `from_stack` see to the others. */
void receive_arguments(struct compiler *c,
                       void (*from_stack)(struct compiler *c, gate_id argument, int32_t offset));

/* The width of the gate's first value. A use may stand for it with a narrower one. */
static inline uint32_t operand_bits(const struct compiler *c)
{
    return bits_of(c, graph_value(c->graph, c->step->gate, 0));
}

/* The width that an integer is computed in. */
static inline uint32_t word_bits(uint32_t bits)
{
    return bits > 32 ? 64 : 32;
}

/* These two are for a load, a store or an atomic update. */
static inline gate_ordering ordering_of(const struct compiler *c, gate_id access)
{
    access_id id = graph_gate(c->graph, access)->payload;
    return id ? access_at(c->module, id).ordering : GATE_ORDERING_NONE;
}

static inline uint32_t accessed_size(const struct compiler *c, gate_id access)
{
    bool stores = graph_op(c->graph, access) == GATE_OP_STORE;
    gate_id value = stores ? graph_value(c->graph, access, 1) : access;
    return type_at(c->module, graph_type(c->graph, value))->store_size;
}

#endif
