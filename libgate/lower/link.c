/* A frame is linked at the first call that needs it, and stays so while more are likely to come:
 *
 *                                            link the frame
 *                                            store i64 %site, 8
 *     call_stub first(%glue)                 call_stub first(%glue)
 *     call_stub second(%glue)        =>      store i64 %site, 48
 *     return                                 call_stub second(%glue)
 *                                            unlink the frame
 *                                            return
 *
 * A loop with a hot call links before it starts. A rare call links and unlinks on its own path, so
 * the way around it pays nothing. A mapped call needs no code at all. */
#include "lower/link.h"

#include "analysis/rarity.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"
#include "lower/states.h"
#include "opt/sites.h"

#include <assert.h>

struct linker {
    const struct framing *f;
    const struct homes *homes;
    uint32_t first_home;
    const uint32_t *rarities;
    /* The rarity of the hottest call that links: in a block or the loop that it heads, and in those
     * or any block that they lead to. */
    uint32_t *within;
    uint32_t *ahead;
    bool *starts_linked;
    bool *ends_linked;
    bool moves_stack;
    bool calls_setjmp; /* its second return must find the frame as the first did */
};

/* Sites */

static uint32_t add_roots(const struct linker *l, gate_id call)
{
    const struct homes *homes = l->homes;
    root_vec roots = frame_slot_roots(l->f);
    for (uint32_t end = 0; end < homes->count;) {
        uint32_t first = homes_next(homes, homes->live_after[call], end, true);
        end = homes_next(homes, homes->live_after[call], first, false);
        site_table_add_roots(l->f->arena, &roots, l->first_home + first * FRAME_WORD, end - first);
    }
    return SITE_TABLE_ADD_VEC(l->f->table, &roots);
}

/* Without the last, which is the result that the call has yet to give. */
static uint32_t add_values(const struct framing *f, const struct flat_state *state,
                           const struct state_step *step)
{
    id_vec places = {0};
    for (uint32_t i = 0; i + 1 < step->count; i++)
        vec_push(f->arena, &places, frame_place_of(f, states_value(f->g, state, step->first + i)));
    return SITE_TABLE_ADD_VEC(f->table, &places);
}

static uint32_t add_site(const struct linker *l, gate_id call, gate_frame_type type)
{
    const struct framing *f = l->f;
    const struct flat_state *state = states_find(f, call);
    logical_vec frames = {0};
    for (uint32_t i = 0; state && i < state->steps.count; i++) {
        const struct state_step *step = &state->steps.items[i];
        if (!step->is_object)
            vec_push(f->arena, &frames,
                     (struct logical_frame){type, step->site, .state = step->id,
                                            .values = add_values(f, state, step)});
    }
    id_vec sites = sites_of_call(f->arena, f->g, call);
    while (frames.count < sites.count) {
        struct logical_frame frame = {type, .site = sites.items[frames.count]};
        vec_push(f->arena, &frames, frame);
    }
    assert(frames.count); /* a call has at least its own site */
    frames.items[0].roots = add_roots(l, call);
    struct site_record site = frame_site(f, &frames);
    return site_table_add(f->table, &site, sizeof site);
}

static void store_site(const struct framing *f, gate_id before, uint32_t offset)
{
    chain_store(f->g, before, frame_at(f, offsetof(struct described_frame, site)),
                make_int(f->g, TYPE_I64, offset));
}

/* Linking */

static bool can_map(const struct framing *f, gate_id call)
{
    return f->maps && graph_op(f->g, call) == GATE_OP_CALL && mapped_callee(f->maps, f->g, call);
}

static void map_call(const struct linker *l, gate_id call)
{
    struct graph *g = l->f->g;
    frame_prepare_mapped(l->f, call);
    uint32_t site = add_site(l, call, GATE_FRAME_MAPPED);
    graph_gate(g, call)->flags |= FLAG_STATEPOINT;
    graph_gate(g, call)->extra = site;
    g->vm.root_slot = l->f->frame;
}

static void set_linked(const struct framing *f, gate_id before, bool *is_linked, bool wanted)
{
    if (*is_linked && !wanted)
        frame_unlink(f->g, before, f->frame);
    if (!*is_linked && wanted) {
        frame_store_pointers(f, before);
        chain_store(f->g, before, frame_at(f, offsetof(struct described_frame, table)),
                    make_address(f->g, f->table->symbol));
        frame_link(f->g, before, f->frame);
    }
    *is_linked = wanted;
}

static void link_call(const struct linker *l, gate_id call, bool *is_linked)
{
    if (!*is_linked && can_map(l->f, call)) {
        map_call(l, call);
        return;
    }
    if (*is_linked && l->moves_stack)
        frame_store_stack_pointer(l->f, call);
    set_linked(l->f, call, is_linked, true);
    store_site(l->f, call, add_site(l, call, GATE_FRAME_LEAVE));
    set_linked(l->f, chain_next(l->f->g, call), is_linked, !l->calls_setjmp);
}

static bool starts_linked(const struct linker *l, block_id id)
{
    const struct cfg *cfg = l->homes->schedule->cfg;
    const struct block *block = &cfg->blocks[id];
    if (graph_shape(cfg->graph, block->head) != SHAPE_JOIN)
        return id && l->ends_linked[block->predecessors[0]];
    if (l->calls_setjmp || l->ahead[id] > l->rarities[id])
        return false;
    bool is_linked = block->loop == id && l->within[id] <= l->rarities[id];
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        block_id from = block->predecessors[i];
        is_linked |= l->ends_linked[from] && l->rarities[from] <= l->rarities[id];
    }
    return is_linked;
}

static void link_block(const struct linker *l, block_id id)
{
    struct graph *g = l->f->g;
    struct block_gates gates = schedule_block(l->homes->schedule, id);
    bool is_linked = l->starts_linked[id] = starts_linked(l, id);
    bool shows_nothing = false;
    module_poll(g->module);
    for (uint32_t i = 0; i < gates.count; i++) {
        gate_id gate = gates.items[i];
        pass_work_on(g, gate);
        if (query_is_collecting_call(g, gate)) {
            link_call(l, gate, &is_linked);
            shows_nothing = false;
        } else if (is_linked && !shows_nothing && sites_is_unrecorded_call(g, gate)) {
            store_site(l->f, gate, 0);
            shows_nothing = true;
        } else if (graph_op(g, gate) == GATE_OP_RETURN || graph_op(g, gate) == GATE_OP_TAIL_CALL) {
            set_linked(l->f, gate, &is_linked, false);
        }
    }
    l->ends_linked[id] = is_linked;
}

static void find_calls(struct linker *l)
{
    const struct cfg *cfg = l->homes->schedule->cfg;
    for (block_id id = 0; id < cfg->count; id++) {
        struct block_gates gates = schedule_block(l->homes->schedule, id);
        l->within[id] = RARITY_NEVER;
        for (uint32_t i = 0; i < gates.count; i++)
            if (query_is_collecting_call(cfg->graph, gates.items[i]) &&
                !can_map(l->f, gates.items[i]))
                l->within[id] = l->rarities[id];
    }
    rarity_gather_loops(cfg, l->within);
    for (block_id id = cfg->count; id--;) {
        const struct block *block = &cfg->blocks[id];
        l->ahead[id] = l->within[id];
        for (uint32_t i = 0; i < block->successor_count; i++) {
            block_id next = block->successors[i];
            rarity_lower_to(&l->ahead[id], next > id ? l->ahead[next] : l->within[next]);
        }
    }
}

void link_calls(const struct framing *f, const struct homes *homes, uint32_t first_home,
                const uint32_t *rarities)
{
    const struct cfg *cfg = homes->schedule->cfg;
    struct linker l = {
        .f = f,
        .homes = homes,
        .first_home = first_home,
        .rarities = rarities,
        .within = NEW_ARRAY(f->arena, uint32_t, cfg->count),
        .ahead = NEW_ARRAY(f->arena, uint32_t, cfg->count),
        .starts_linked = NEW_ARRAY(f->arena, bool, cfg->count),
        .ends_linked = NEW_ARRAY(f->arena, bool, cfg->count),
        .moves_stack = runtime_moves_stack(f->g),
        .calls_setjmp = query_calls_returns_twice(f->g),
    };
    find_calls(&l);
    for (block_id id = 0; id < cfg->count; id++)
        link_block(&l, id);
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *block = &cfg->blocks[id];
        pass_work_on(f->g, block->end);
        if (opcode_is_jump(graph_op(f->g, block->end)))
            set_linked(f, block->end, &l.ends_linked[id], l.starts_linked[block->successors[0]]);
    }
}
