/* What the passes that lower runtime features share. */
#ifndef LIBGATE_LOWER_RUNTIME_H
#define LIBGATE_LOWER_RUNTIME_H

#include "ir/control.h"
#include "lower/lower.h"
#include "lower/mapped.h"

/* How many arguments of a type a tail call can pass; 0 if it can pass none. */
uint32_t tail_call_limit(const struct module *m, gate_convention convention, type_id type);

/* An effect, with the end of its block. */
struct located_effect {
    gate_id effect;
    gate_id end;
};

typedef VEC(struct located_effect) located_vec;

/* The effects that `wanted` accepts, each block's in order, as control_cut needs them. */
located_vec runtime_find_effects(struct arena *arena, const struct graph *g,
                                 bool (*wanted)(const struct graph *g, gate_id effect));
/* The address `offset` bytes into the circuit's glue. */
gate_id runtime_glue(struct graph *g, uint32_t offset);
/* Whether a circuit has an `alloca` or a `stack_restore`. */
bool runtime_moves_stack(const struct graph *g);
/* Keeps LLVM from inlining a circuit. */
void runtime_keep_native_frame(const struct graph *g);
/* Described accesses, just before an effect or an end. */
gate_id runtime_load(struct graph *g, gate_id before, type_id type, gate_id address,
                     access_id access);
void runtime_store(struct graph *g, gate_id before, gate_id address, gate_id value,
                   access_id access);
/* A tagged value as it is just before an effect or an end, in a gate that cannot float. */
gate_id runtime_pin_tagged(struct graph *g, gate_id before, gate_id value);
/* Ends a block by returning zero bits, or nothing. */
gate_id runtime_return_zero(struct graph *g, struct open_block block);

#endif
