/* What a pass is given, and the passes that optimise. driver/pipeline.c says when each runs.
 *
 * A pass takes clean graphs (see cleanup.h) and returns whether it changed anything. It may leave
 * dead gates and stale analyses behind, for the manager to deal with. It starts with a graph whose
 * new gates fold and have no source range, and need not put either back. */
#ifndef LIBGATE_OPT_PASS_H
#define LIBGATE_OPT_PASS_H

#include "analysis/reaching.h"

/* What one run of the pipeline is for. No pass changes it. */
struct pass_settings {
    uint32_t level;    /* 0 to 3 */
    bool debug;        /* keep call frames and variables for a debugger */
    bool llvm_follows; /* LLVM's passes run afterwards, so do only what saves them time */
    bool as_written;   /* only lower: at level 0 the interpreter is the reference for all passes */
    bool is_hurried;   /* level 0 of the fast engine, which is quicker than the passes would be */
    bool is_brisk;     /* level 1 of the fast engine, where few redundancies are worth a search */
    bool in_process;   /* the code is for a JIT */
    bool writes_text;  /* assembly or LLVM IR, rather than an object */
    bool stack_maps;   /* record roots with statepoints instead of leave frames */
    bool checks_stack;
    const char *stack_limit;  /* the name of that word, or NULL */
    const char *interruption; /* the name of the word to poll, or NULL */
    const char *cpu_fault;    /* why the fast engine has no code for the CPU, or NULL */
    /* Of a compile. NULL for passes that run in place, where the user's handles name the gates. */
    const gate_options *options;
    /* Unless 0, a seed that shuffles work lists, for tests that the order does not matter. */
    uint64_t shuffle;
};

/* What passes over the whole module work out for later ones. */
struct plans {
    struct inliner *inliner;
    struct late_inliner *late_inliner;
    struct mapped_plan *stack_maps;
    struct site_table *sites;
};

struct pass {
    struct module *module;
    const struct pass_settings *settings;
    struct plans *plans;
    struct graph *graph; /* NULL in a pass over the whole module */
    struct arena *arena; /* lasts until the manager goes on to another graph, or else to the end */
    /* The cache of analyses, which the functions below fill. */
    struct control_analyses {
        const struct cfg *cfg;
        const block_id *preorder;
        const struct frontiers *frontiers;
    } control;
    id_vec effects;
    bool knows_setjmp;
    bool calls_setjmp;
};

/* What is still true after a pass has changed a graph. */
enum {
    KEEPS_NOTHING = 0,
    KEEPS_CFG = 1,   /* the blocks and edges, and so dominators, loops and frontiers */
    KEEPS_CLEAN = 2, /* it has left no dead gate */
    KEEPS_ALL = KEEPS_CFG | KEEPS_CLEAN,
    DEFERS_CLEANUP = 4 /* the passes that follow do not mind dead gates, so one sweep serves all */
};

/* Works out the blocks if they will be wanted next, which spares a clean-up its own search. */
void pass_prepare_cleanup(struct pass *pass);
/* Cleans up the graph, and drops the analyses that were not kept: the one place that does. The
 * manager calls it after each pass, and a pass of several steps between them. */
void pass_commit(struct pass *pass, uint32_t keeps);

const struct cfg *pass_cfg(struct pass *pass);
/* The blocks in a preorder of the dominator tree. In this order, what is known in a block that does
 * not dominate the current one is never of use again, so tables need no scopes. */
const block_id *pass_preorder(struct pass *pass);
/* NULL where frontiers_build gives that. */
const struct frontiers *pass_frontiers(struct pass *pass);
/* Whether the circuit calls a function that returns twice, which keeps its slots in memory. */
bool pass_calls_setjmp(struct pass *pass);
/* A block's effects in order, as they are now. The list lasts until the next call. */
const id_vec *pass_effects(struct pass *pass, block_id block);
/* Whether a block has no effects and closes no cycle, so that control may go around it. */
bool pass_can_skip(const struct cfg *cfg, block_id block);

void pass_list_selectors(const struct graph *g, gate_id join, struct arena *arena, id_vec *found);
/* Whether a gate is pure, and two copies of it are sure to agree. */
bool pass_can_repeat(const struct graph *g, gate_id id);

/* Has the gates that are made from now on take the source range of this one. */
static inline void pass_work_on(struct graph *g, gate_id id)
{
    g->source = id < g->notes.count ? g->notes.items[id].source : 0;
}

/* The passes, each described at the head of its file. */

bool cleanup(struct pass *pass);
bool drop_watches(struct pass *pass);
bool compact_if_sparse(struct pass *pass);
bool pin_sites(struct pass *pass);
bool unpin_sites(struct pass *pass);
bool inline_calls(struct pass *pass);
bool inline_allocations(struct pass *pass);
bool drop_inline_only(struct pass *pass);
bool offer_for_inlining(struct pass *pass);
bool promote_slots(struct pass *pass);
bool simplify(struct pass *pass);
bool simplify_values(struct pass *pass);
bool simplify_control(struct pass *pass);
/* These two leave constant branches and joins of one input for `simplify`. */
bool thread_jumps(struct pass *pass);
bool simplify_cfg(struct pass *pass);
bool forward_loads(struct pass *pass);
bool expand_builtins(struct pass *pass);
bool join_loads(struct pass *pass);
bool eliminate_dead_stores(struct pass *pass);
bool replace_allocations(struct pass *pass);
bool hoist_loads(struct pass *pass);
bool hoist_guarded_loads(struct pass *pass);
bool peel_loops(struct pass *pass);
/* It leaves constant branches. */
bool unroll_loops(struct pass *pass);
bool number_values(struct pass *pass);
bool eliminate_checks(struct pass *pass);
/* It too leaves constant branches. */
bool eliminate_bounds_checks(struct pass *pass);
bool eliminate_dead_code(struct pass *pass);
bool eliminate_dead_symbols(struct pass *pass);
bool sink_values(struct pass *pass);
/* These four are for lowered circuits, on a target whose pointers have 64 bits. */
bool combine_gates(struct pass *pass);
bool vectorize_loops(struct pass *pass);
bool regroup_addresses(struct pass *pass);
bool widen_inductions(struct pass *pass);

/* Steps that passes share. */

/* Promotes slots that are only loaded and stored, whole and as their own type, whatever that is. */
bool promote_these(struct pass *pass, id_vec slots);
/* If a small slot is only accessed at constant offsets, moves its contents to new slots that are
 * each loaded and stored whole, as one scalar or vector type. */
bool split_slot(struct pass *pass, gate_id slot);

#endif
