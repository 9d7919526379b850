/* One circuit in the fast engine. It passes through:
 *
 *     layout.c      finds the cold blocks, and puts the blocks in order
 *     sequence.c    puts the gates of each block in order
 *     select.c      backwards: which gates become steps, and what each reads
 *     liveness.c    which values are live at the end of each block
 *     circuit.c     forwards: allocates registers and encodes, step by step
 *
 * An integer or pointer is always zero above its width, in a register or a spill slot alike. */
#ifndef LIBGATE_FAST_COMPILER_H
#define LIBGATE_FAST_COMPILER_H

#include "analysis/schedule.h"
#include "engine/engine.h"
#include "fast/assembler.h"
#include "fast/check.h"
#include "fast/machine.h"

/* An index among the uses. They are listed from the circuit's end backwards, so a smaller one comes
 * later, and 0 is never. */
typedef uint32_t use_id;

struct use {
    gate_id value; /* 0 for the index of an address that has none */
    use_id next;   /* of the same value */
    block_id block;
};

struct value {
    use_id next_use;       /* from the step under way on */
    use_id last_use;       /* or as far as it lives around a loop; 0 if nothing needs it */
    use_id held_until;     /* the end of a loop that starts each round with it in a register */
    block_id last_block;   /* its spill slot is free after this one */
    uint32_t live_out;     /* the label of the last block that was told it is live at its end */
    gate_id coalesced;     /* a selector that it flows into, whose register it would share */
    gate_id next_expiring; /* with the same `last_block` */
    union {
        location_id spill_slot; /* or 0 */
        int32_t frame_offset;   /* of a `slot` gate's storage; or 0 */
    };
    register_id home;       /* the register that holds it now, or 0 */
    register_id hint;       /* the one that it would like; for a selector, the one it arrives in */
    bool is_rematerialized; /* a constant or a fixed address, which is made where it is needed */
    bool is_folded;         /* a load that its user does; it counts as rematerialized too */
    bool is_everywhere;     /* it counts as live in every block that it dominates */
};

/* The code for one gate, and for those that are folded into it. Its uses are the gate's values, but
 * a memory access and `offset` start with a base and an index in place of the address, and a
 * comparison, `select` and `branch` start with the two operands of their test. If one of them is a
 * folded load, the base and index of that come last. */
struct step {
    gate_id gate;
    use_id first_use;
    uint32_t use_count;
    use_id next_call;     /* where the next call is, cold ones aside */
    int32_t displacement; /* of the address */
    uint8_t op;
    uint8_t bits; /* of the result, or of its lanes */
    /* For a step that computes with vectors: the bytes of the largest that it reads or makes. */
    uint8_t vector_size;
    uint8_t scale; /* of its index, as a shift */
    uint8_t test;  /* a comparison; a checked operation, for overflow; `and`, for any bit */
    uint8_t test_bits;
    bool is_negated;
    bool is_idiom;
    bool index_is_i32; /* and is to be extended with its sign */
    bool sets_flags;   /* for the next step, which has the test */
    bool has_flags;    /* the step before has left those of its test */
    uint8_t pattern;   /* of the machine's own, or 0 */
};

/* What the registers hold at one point. Any other live value is in its spill slot. */
struct registers {
    register_set occupied;
    register_set unsaved; /* the value is not in its spill slot as well */
    gate_id values[REGISTER_LIMIT];
};

struct block_plan {
    uint32_t first_step; /* steps are listed backwards too: this one is the block's end */
    uint32_t step_count;
    use_id last_use;   /* its own uses are this one and above */
    use_id next_call;  /* from its start on */
    uint32_t live_out; /* the first link of a list */
    gate_id expiring;  /* the first value whose `last_block` it is */
    gate_id checked;   /* the result of the operation whose overflow its branch tests, or 0 */
    label_id edge;     /* for the moves after a jump forwards */
    bool is_cold;
    struct registers *entry; /* of a join */
    struct registers *exit;
};

struct live_link {
    gate_id value;
    uint32_t next;
};

struct location {
    int32_t offset;   /* of a spill slot, from the frame pointer */
    uint32_t readers; /* these serve moves.c */
    location_id source;
    uint32_t size; /* of the value that is to come from there */
};

struct move {
    location_id to;
    location_id from; /* or 0 for one that is rematerialized */
    gate_id value;
};

/* A return or a tail call, whose epilogue is still to be written. */
struct frame_exit {
    label_id label;
    bool is_tail_call;
    struct reference callee;
};

struct frame_plan {
    uint32_t size;
    register_set used;
    bool is_needed;
    bool shares_slots;
    bool moves_stack; /* an exit may find the stack pointer elsewhere than the prologue left it */
    bool needs_entry_stack; /* the first block reads the caller's stack pointer */
    int32_t entry_stack;    /* where that is kept for later; or 0 */
    int32_t variadic_area;
    location_id swap_slot;
    location_id stack_slot; /* for the stack pointer, while a call has it aligned further */
    VEC(struct frame_exit) exits;
};

enum {
    SMALLEST_SPILL_SLOT = 8,
    SPILL_SLOT_SIZES = 3, /* each twice the one before */
};

/* The exits of guards that have a table in place of code: see captures.c. */
struct captures {
    label_id code;
    block_id join;
    register_set saved;
    location_id slots[REGISTER_LIMIT]; /* of those registers */
    VEC(int32_t) table;
};

/* What the circuits of one module share. */
struct module_compiler {
    struct compile *compile;
    const struct machine *machine;
    uint32_t features;  /* which of the machine's optional ones the CPU has */
    bool has_near_data; /* the module's globals are all within reach of its code */
};

/* What a circuit's code does against attacks on its control flow. */
struct hardening {
    bool marks_branch_targets;
    bool signs_return;      /* if it is saved */
    bool signs_leaf_return; /* even if it is not */
    bool avoids_jump_tables;
};

struct compiler {
    struct arena *arena;
    const struct module_compiler *shared;
    const struct machine *machine;
    const struct graph *graph;
    const struct module *module;
    struct hardening hardening;
    bool optimises; /* the level is not 0 */
    bool was_cancelled;
    uint32_t largest_vector; /* in bytes */
    const struct schedule *schedule;
    struct cfg *cfg;

    struct block_plan *blocks;
    struct value *values; /* by gate id */
    VEC(struct step) steps;
    VEC(struct use) uses;
    VEC(struct live_link) live_links;

    block_id block;
    const gate_id *selecting; /* in the schedule: the gate whose step is being chosen */
    const struct step *step;
    struct registers registers;
    register_set locked; /* for the step under way */
    register_id result;
    VEC(struct location) locations;
    id_vec free_slots[SPILL_SLOT_SIZES];
    VEC(struct move) moves;
    VEC(struct argument) arguments;
    struct frame_plan frame;
    struct captures *captures; /* or NULL */
    struct assembler code;
    struct trace trace; /* it has no blocks unless the compile verifies */
};

/* The labels of the blocks follow these. */
enum {
    PROLOGUE_LABEL = 1,
    FIRST_BLOCK_LABEL
};

static inline label_id block_label(block_id block)
{
    return FIRST_BLOCK_LABEL + block;
}

static inline bool is_float_type(type_id type)
{
    return type == TYPE_F32 || type == TYPE_F64;
}

static inline bool is_vector_type(const struct module *m, type_id type)
{
    return type > TYPE_TAGGED && type_kind(m, type) == GATE_TYPE_VECTOR;
}

/* Whether values of a type live in the registers for floats. */
static inline bool is_float_class(const struct module *m, type_id type)
{
    return is_float_type(type) || is_vector_type(m, type);
}

static inline bool is_byval_argument(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    return gate->op == GATE_OP_ARG &&
           graph_signature(g)->members[gate->payload].flags & GATE_PARAM_BYVAL;
}

/* The user may withdraw a cancellation, but what was skipped for it cannot be made up. */
static inline bool is_cancelled(struct compiler *c)
{
    if (options_cancelled(c->shared->compile->options))
        c->was_cancelled = true;
    return c->was_cancelled;
}

static inline uint32_t size_of(const struct compiler *c, gate_id value)
{
    return type_at(c->module, graph_type(c->graph, value))->size;
}

static inline uint32_t bits_of(const struct compiler *c, gate_id value)
{
    return type_at(c->module, graph_type(c->graph, value))->bits;
}

/* Whether a value is a constant scalar, and if so its bits. */
static inline bool constant_of(const struct compiler *c, gate_id value, uint64_t *bits)
{
    const struct gate *gate = graph_gate(c->graph, value);
    bool is_scalar = gate->op == GATE_OP_CONST && !is_vector_type(c->module, gate->type);
    *bits = is_scalar ? constant_at(c->module, gate->payload)->words[0] : 0;
    return is_scalar;
}

/* The same, as a signed number of `width` bits that fits in 32. */
static inline bool immediate_of(const struct compiler *c, gate_id value, uint32_t width,
                                int32_t *immediate)
{
    uint64_t bits;
    bool is_constant = constant_of(c, value, &bits);
    int64_t number = (int64_t)(bits << (64 - width)) >> (64 - width);
    *immediate = (int32_t)number;
    return is_constant && *immediate == number;
}

/* A value that the step under way reads. */
static inline gate_id step_value(const struct compiler *c, uint32_t index)
{
    return c->uses.items[c->step->first_use + index].value;
}

/* Renumbers the blocks of a cfg that has no schedule yet, and marks the cold ones. Returns every
 * leading label, in the order for the assembler. */
id_vec layout_blocks(struct compiler *c);

void sequence_blocks(struct compiler *c);

void select_steps(struct compiler *c);

void liveness_find(struct compiler *c);
/* Makes a block the current one, for which liveness_outlasts_block answers. */
void liveness_enter(struct compiler *c, block_id block);

static inline bool liveness_outlasts_block(const struct compiler *c, gate_id id)
{
    return c->values[id].live_out == block_label(c->block) || c->values[id].is_everywhere;
}

/* Whether anything reads the value after the step under way. */
static inline bool liveness_outlasts_step(const struct compiler *c, gate_id id)
{
    return c->values[id].next_use >= c->blocks[c->block].last_use || liveness_outlasts_block(c, id);
}

/* Chooses the registers with which a join starts, and writes the edges that come from before. */
void join_enter(struct compiler *c, block_id join);
/* Ends the current block with its jump. */
void join_jump(struct compiler *c);

/* Suggests to the arguments of a call the registers that they will travel in. */
void call_hint_arguments(struct compiler *c, const struct step *call);

/* The step of an `opaque` with FLAG_CAPTURE, and the code that such steps share. */
void write_capture(struct compiler *c);
void captures_finish(struct compiler *c, id_vec *order);

/* Where the slot of the circuit's roots is. One that holds nothing has been swept away. */
int32_t stack_map_frame_offset(struct compiler *c);
/* Appends the circuit's stack map, once its code is in the image. */
void stack_map_write(struct compiler *c, uint32_t frame_size);

/* Appends a legal circuit's code to an image. False, with the error, if the compile is
 * cancelled or the checker finds a fault. */
bool circuit_compile(struct arena *arena, const struct module_compiler *shared,
                     struct image_builder *builder, const struct graph *g, struct error *error);

#endif
