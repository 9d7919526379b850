/* Gives a circuit its frames: the one that holds its roots during collecting calls, and an entry
 * frame if it asks for one. The first roots are its tagged slots; spill.c adds the live values.
 *
 *     call_stub collect(%glue)    =>    store tagged %root, %x     ; and link the frame
 *     return %x                         call_stub collect(%glue)
 *                                       %moved = load tagged %root ; after unlinking it
 *                                       return %moved
 *
 * Afterwards no tagged value is live across a collecting call, so each is just its bits. */
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/frames.h"
#include "lower/runtime.h"
#include "lower/spill.h"
#include "opt/sites.h"

enum {
    WORD = sizeof(uint64_t),
    STORED_WORDS = 8 /* longer slots are emptied by copying what is empty already */
};

struct roots {
    struct spill_area area;
    struct arena *arena;
    const struct mapped_plan *maps; /* NULL for leave frames */
};

static void fill_empty(struct graph *g, gate_id before, gate_id slot, uint32_t size)
{
    gate_id empty = make_int(g, TYPE_TAGGED, g->module->vm.empty);
    uint32_t done = 0;
    for (; done < size && done < STORED_WORDS * WORD; done += WORD)
        chain_store(g, before, make_offset(g, slot, done), empty);
    for (; done < size; done *= 2) {
        gate_id length = make_int(g, TYPE_I32, size - done < done ? size - done : done);
        chain_insert(
            g, before,
            &(struct spec){.op = GATE_OP_MEMCPY, INPUTS(make_offset(g, slot, done), slot, length)});
    }
}

/* Empties the tagged slots, and moves them into the frame if there is one. Returns their words. */
static uint64_t lower_tagged_slots(struct graph *g, gate_id frame)
{
    gate_id first_effect = chain_next(g, ENTRY_START);
    uint64_t words = 0;
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_SLOT)
            continue;
        const struct type *type = type_at(g->module, graph_gate(g, id)->payload);
        if (!type->holds_tagged)
            continue;
        fill_empty(g, first_effect, id, type->size);
        if (frame)
            graph_replace(g, id, frame_word(g, frame, words));
        words += type->size / WORD;
    }
    return words;
}

/* Stores a word just before a call, and moves `*index` on. */
static void append_word(struct roots *roots, struct graph *g, gate_id call, uint64_t *index,
                        gate_id word)
{
    gate_id address = frame_word(g, roots->area.frame, (*index)++);
    runtime_store(g, call, address, word, roots->area.access);
}

/* The list is that of the call's sites, with the count of its callers in place of its own. */
static void append_callers(struct roots *roots, struct graph *g, gate_id call, uint64_t *index,
                           const id_vec *sites)
{
    for (uint32_t i = 0; i < sites->count; i += 2) {
        uint64_t low = i ? sites->items[i] : sites->count - 1;
        uint64_t high = i + 1 < sites->count ? sites->items[i + 1] : 0;
        append_word(roots, g, call, index, make_int(g, TYPE_I64, high << 32 | low));
    }
}

static void wrap_call(struct roots *roots, struct graph *g, gate_id call, enum frame_layout layout,
                      uint32_t root_count, const id_vec *sites)
{
    gate_id frame = roots->area.frame;
    struct frame_header header = {.layout = layout,
                                  frame_count_and_site(g, root_count, sites->items[0])};
    uint64_t words = root_count;
    if (header.layout == FRAME_NATIVE && g->vm.has_mapped_callers) {
        header.extras |= FRAME_HAS_UNIT;
        append_word(roots, g, call, &words, make_address(g, mapped_marker(roots->maps)));
    }
    if (sites->count > 1) {
        header.extras |= FRAME_HAS_CALLERS;
        append_callers(roots, g, call, &words, sites);
    }
    frame_reserve(g, frame, words);
    if (header.layout == FRAME_MAPPED) {
        frame_describe(g, call, frame, &header, roots->area.access);
        graph_gate(g, call)->flags |= FLAG_STATEPOINT;
        graph_gate(g, call)->extra = sites->items[0];
        g->vm.root_slot = frame;
        return;
    }
    frame_link(g, call, frame, &header);
    frame_unlink(g, chain_next(g, call), frame);
}

static void record_call(struct roots *roots, struct graph *g, struct located_effect call)
{
    uint32_t root_count = roots->area.root_counts[call.effect];
    id_vec sites = sites_of_call(roots->arena, g, call.effect);
    pass_work_on(g, call.effect);
    if (!roots->maps || !mapped_callee(roots->maps, g, call.effect)) {
        wrap_call(roots, g, call.effect, roots->maps ? FRAME_NATIVE : FRAME_LEAVE, root_count,
                  &sites);
    } else if (graph_op(g, call.effect) == GATE_OP_CALL) {
        wrap_call(roots, g, call.effect, FRAME_MAPPED, root_count, &sites);
    } else {
        struct stub_arms arms = mapped_split_stub_call(roots->arena, g, call.effect, call.end);
        wrap_call(roots, g, arms.direct, FRAME_MAPPED, root_count, &sites);
        wrap_call(roots, g, arms.indirect, FRAME_NATIVE, root_count, &sites);
    }
}

static bool makes_collecting_call(const struct graph *g)
{
    if (!(graph_signature(g)->flags & GATE_SIGNATURE_COLLECTS))
        return false;
    FOR_EACH_GATE(g, id) {
        if (query_is_collecting_call(g, id))
            return true;
    }
    return false;
}

static void prepare_for_maps(struct graph *g, struct spill_area *area)
{
    /* Inlined into a circuit with another glue, it would lead a walk to that one's callers. */
    runtime_keep_native_frame(g);
    /* LLVM takes a statepoint to only read its slot, unless the slot's address has escaped. Spills
     * are volatile instead; the user's own accesses need the escape. */
    area->access = access_intern(g->module, (struct access){.is_volatile = true});
    if (area->first)
        chain_insert(g, chain_next(g, ENTRY_START),
                     &(struct spec){.op = GATE_OP_OPAQUE, INPUTS(area->frame)});
}

static void keep_roots(struct arena *arena, struct graph *g, const struct mapped_plan *maps)
{
    struct roots roots = {
        .area = {.root_counts = NEW_ARRAY(arena, uint32_t, graph_bound(g))},
        .arena = arena,
        .maps = maps,
    };
    roots.area.frame = frame_new(g);
    uint64_t slot_words = lower_tagged_slots(g, roots.area.frame);
    frame_reserve(g, roots.area.frame, slot_words);
    if (module_failed(g->module))
        return;
    roots.area.first = (uint32_t)slot_words;
    if (maps)
        prepare_for_maps(g, &roots.area);
    spill_tagged(arena, g, &roots.area);
    located_vec calls = runtime_find_effects(arena, g, query_is_collecting_call);
    for (uint32_t i = 0; i < calls.count && !module_failed(g->module); i++)
        record_call(&roots, g, calls.items[i]);
}

static void keep_entry_frame(struct graph *g)
{
    gate_id frame = frame_new(g);
    frame_link(g, chain_next(g, ENTRY_START), frame,
               &(struct frame_header){.layout = FRAME_ENTRY, frame_count_and_site(g, 0, 0)});
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_RETURN || graph_op(g, id) == GATE_OP_TAIL_CALL)
            frame_unlink(g, id, frame);
    }
}

bool lower_roots(struct pass *pass)
{
    struct graph *g = pass->graph;
    uint64_t revision = g->revision;
    if (g->vm.is_entry)
        keep_entry_frame(g);
    if (makes_collecting_call(g))
        keep_roots(pass->arena, g, pass->plans->stack_maps);
    else
        lower_tagged_slots(g, 0);
    return g->revision != revision;
}
