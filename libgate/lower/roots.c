/* Gives a circuit the frame that holds its roots and its states, and lowers its guards, whose exits
 * read that frame. Each step has a file of its own: states.c, homes.c, spill.c, link.c, guards.c.
 *
 *     call_stub collect(%glue)    =>    store tagged %home, %x     ; and link the frame
 *     return %x                         call_stub collect(%glue)
 *                                       %moved = load tagged %home
 *                                       return %moved              ; after unlinking it
 *
 * Afterwards no tagged value is live across a collecting call, so each is just its bits. */
#include "analysis/rarity.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/guards.h"
#include "lower/link.h"
#include "lower/runtime.h"
#include "lower/spill.h"
#include "lower/states.h"

enum {
    STORED_WORDS = 8 /* longer slots are emptied by copying what is empty already */
};

static void fill_empty(struct graph *g, gate_id before, gate_id slot, uint32_t size)
{
    gate_id empty = make_int(g, TYPE_TAGGED, g->module->vm.empty);
    uint32_t done = 0;
    for (; done < size && done < STORED_WORDS * FRAME_WORD; done += FRAME_WORD)
        chain_store(g, before, make_offset(g, slot, done), empty);
    for (; done < size; done *= 2) {
        gate_id length = make_int(g, TYPE_I32, size - done < done ? size - done : done);
        chain_insert(
            g, before,
            &(struct spec){.op = GATE_OP_MEMCPY, INPUTS(make_offset(g, slot, done), slot, length)});
    }
}

/* Empties the tagged slots, and moves them into the frame if there is one. */
static void lower_tagged_slots(struct framing *f)
{
    struct graph *g = f->g;
    gate_id first_effect = chain_next(g, ENTRY_START);
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_SLOT)
            continue;
        const struct type *type = type_at(g->module, graph_gate(g, id)->payload);
        if (!type->holds_tagged)
            continue;
        fill_empty(g, first_effect, id, type->size);
        if (f->frame)
            graph_replace(g, id, frame_at(f, frame_grow(f, type->size / FRAME_WORD)));
        f->slot_words += type->size / FRAME_WORD;
    }
}

static void prepare_for_maps(struct framing *f)
{
    struct graph *g = f->g;
    /* Inlined into a circuit with another glue, it would lead a walk to that one's callers. */
    runtime_keep_native_frame(g);
    /* LLVM takes a statepoint to only read its slot, unless the slot's address has escaped. Spills
     * are volatile instead; the user's own accesses need the escape. */
    f->access = access_intern(g->module, (struct access){.is_volatile = true});
    if (f->slot_words)
        chain_insert(g, chain_next(g, ENTRY_START),
                     &(struct spec){.op = GATE_OP_OPAQUE, INPUTS(f->frame)});
    mapped_split_stub_calls(f->arena, f->maps, g);
}

static void keep_roots(struct framing *f)
{
    const struct schedule *schedule = schedule_build(f->arena, f->g);
    const uint32_t *rarities = rarity_build(f->arena, schedule->cfg);
    struct homes homes = homes_find(f->arena, schedule);
    uint32_t first_home = frame_grow(f, homes.count);
    if (homes.count)
        spill_tagged(f, &homes, first_home, rarities);
    link_calls(f, &homes, first_home, rarities);
}

/* Also drops the marks of allocations, of which nothing can come any more. */
static bool has_collecting_call(struct graph *g)
{
    bool is_found = false;
    FOR_EACH_GATE(g, id) {
        is_found |= query_is_collecting_call(g, id);
        if (vm_call_object(g, id))
            graph_remove_input(g, id, graph_input_count(g, id) - 1);
    }
    return is_found;
}

/* The states that named them are dead by now, and the next sweep takes those. */
static void drop_virtual_objects(struct graph *g)
{
    for (gate_id id = 1; graph_may_have(g, GATE_OP_VIRTUAL_OBJECT) && id < graph_bound(g); id++)
        if (graph_op(g, id) == GATE_OP_VIRTUAL_OBJECT)
            chain_remove(g, id, make_zero(g, TYPE_TAGGED));
}

static void keep_frame(struct framing *f, bool has_calls)
{
    struct graph *g = f->g;
    f->table = site_table_open(f->pass);
    f->frame = make_temporary(g, TYPE_I64, 0);
    frame_grow(f, FRAME_HEADER / FRAME_WORD);
    lower_tagged_slots(f);
    if (f->maps)
        prepare_for_maps(f);
    if (module_failed(g->module))
        return;
    states_flatten(f);
    drop_virtual_objects(g);
    if (has_calls)
        keep_roots(f);
    if (!module_failed(g->module))
        lower_exits(f);
}

bool lower_roots(struct pass *pass)
{
    struct graph *g = pass->graph;
    uint64_t revision = g->revision;
    struct framing f = {pass, pass->arena, g, .maps = pass->plans->stack_maps};
    bool has_calls = g->vm.glue && has_collecting_call(g);
    if (has_calls || query_has_gate(g, GATE_OP_GUARD)) {
        keep_frame(&f, has_calls);
    } else {
        drop_virtual_objects(g);
        lower_tagged_slots(&f);
    }
    if (g->vm.is_entry && !module_failed(g->module))
        frame_keep_entry(g);
    return g->revision != revision;
}
