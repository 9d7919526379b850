/* What the parts of the generator share. C leaves the order of arguments open, so no call takes two
 * that draw random numbers: a seed gives one module under every compiler. */
#ifndef GATE_T_RANDOM_GENERATOR_H
#define GATE_T_RANDOM_GENERATOR_H

#include "generate.h"

#include "build/builder.h"
#include "ir/make.h"

enum {
    MOST_TYPES = 5,
    MOST_HELPERS = 4,
    MOST_OBJECTS = 8,
    MOST_VARIABLES = 6,
    MOST_BLOCKS = 40,
    KIND_COUNT = 3,
};

/* Memory that has been filled. */
struct object {
    gate_id address;
    uint32_t size;
    uint64_t region; /* 0 if it may be any object */
    type_id only;    /* if not 0, the one type that it is accessed as */
    bool is_private; /* it is accessed at constant offsets alone, so it can be promoted */
    bool is_constant;
};

struct known_value {
    gate_id gate;
    uint32_t block;
};

struct generator {
    const struct recipe *recipe;
    struct arena *arena;
    struct module *m;
    uint64_t state;
    uint32_t statement_count;
    bool is_narrow;
    bool has_vm;
    bool may_trap;
    type_id types[MOST_TYPES]; /* few, so that values meet */
    uint32_t type_count;
    type_id aggregate; /* made of those */
    symbol_id helpers[MOST_HELPERS];
    uint32_t helper_count;
    symbol_id observer;
    symbol_id data;
    symbol_id table;
    stub_id observer_stub;

    /* The circuit at hand. */
    struct graph *g;
    struct builder *b;
    bool is_pure; /* it keeps the promise `readnone` */
    gate_id glue;
    struct object objects[MOST_OBJECTS];
    uint32_t object_count;
    var_id variables[MOST_VARIABLES];
    type_id variable_types[MOST_VARIABLES];
    uint32_t variable_count;
    var_id sum;       /* of all that was observed; or 0, if it lives in */
    gate_id sum_slot; /* this */
    var_id pointer;   /* to any object that is not private; or 0, if it lives in */
    gate_id pointer_slot;
    VEC(struct known_value) values;
    uint32_t block;
    uint64_t dominators; /* of that block, as a set */
};

static inline uint32_t below(struct generator *gen, uint32_t bound)
{
    return (uint32_t)(random_next(&gen->state) % bound);
}

static inline bool one_in(struct generator *gen, uint32_t odds)
{
    return !below(gen, odds);
}

#define PICK(gen, array) ((array)[below(gen, COUNT_OF(array))])
#define ADD(gen, ...) builder_add((gen)->b, &(struct spec){__VA_ARGS__})

type_id value_new_type(struct generator *gen);
/* A struct or array, perhaps nested, packed or with empty members. */
type_id value_new_aggregate(struct generator *gen, uint32_t depth);
/* One of the module's scalars and vectors. */
type_id value_type(struct generator *gen);
/* The same, or its aggregate. */
type_id value_any_type(struct generator *gen);
constant_id value_constant(struct generator *gen, type_id type);
/* Some value that is available here. */
gate_id value_pick(struct generator *gen, type_id type);
gate_id value_condition(struct generator *gen);
/* The same value, but with one pattern for every NaN, since engines may differ on those. */
gate_id value_definite(struct generator *gen, gate_id value);
/* An i64 that depends on all of a value. */
gate_id value_digest(struct generator *gen, gate_id value);
void value_observe(struct generator *gen, gate_id value);
gate_id value_sum(struct generator *gen);
/* Makes a value available to later statements, and perhaps observes it. Accepts 0. */
void value_keep(struct generator *gen, gate_id value);

/* These add a gate with this opcode, with its operands, and give a value or 0. They add nothing if
 * the opcode is not theirs, or does not suit the circuit. */
gate_id operation_add(struct generator *gen, gate_opcode op);
gate_id memory_add(struct generator *gen, gate_opcode op);

/* Adds the circuit's objects and fills its slots. `outside` is its pointer argument. */
void memory_begin(struct generator *gen, gate_id outside);
/* The address of OBJECT_SIZE writable bytes. */
gate_id memory_pointer(struct generator *gen);
void memory_redirect_pointer(struct generator *gen);

#endif
