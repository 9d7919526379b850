/* What does not change in a loop, for the passes that take work out of loops. */
#ifndef LIBGATE_OPT_INVARIANTS_H
#define LIBGATE_OPT_INVARIANTS_H

#include "opt/pass.h"

/* What some effects may write. */
struct writes {
    uint64_t regions;        /* anywhere */
    uint64_t object_regions; /* in slots and globals that are known, */
    uint64_t objects;        /* of which this is a hashed set */
    bool collects;
};

struct loop_facts {
    struct writes writes;
    block_id entrance; /* the one block from which it is entered, or NO_BLOCK */
    block_id last;     /* the last block that every round passes through */
};

struct invariants {
    const struct graph *graph;
    const struct cfg *cfg;
    struct loop_facts *loops; /* by header */
    /* By gate: its block plus one. The caller enters each effect, in the order of the blocks. */
    uint32_t *places;
};

struct invariants invariants_find(struct pass *pass);

void writes_add(struct writes *writes, const struct graph *g, gate_id effect);
bool writes_may_change(const struct writes *writes, const struct graph *g, gate_id load);

/* Whether a value, or each of an effect's, is ready before a loop starts. */
bool invariants_has_value(struct invariants *invariants, block_id loop, gate_id value);
bool invariants_has_operands(struct invariants *invariants, block_id loop, gate_id effect);

static inline bool invariants_runs_each_round(const struct invariants *invariants, block_id block)
{
    block_id loop = invariants->cfg->blocks[block].loop;
    return loop != NO_BLOCK && invariants->loops[loop].entrance != NO_BLOCK &&
           cfg_dominates(invariants->cfg, block, invariants->loops[loop].last);
}

#endif
