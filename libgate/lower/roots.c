/* Gives a circuit its frames: the one that holds its roots during collecting calls, and an entry
 * frame if it asks for one. The first roots are its tagged slots; spill.c adds the live values. */
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/frames.h"
#include "lower/runtime.h"
#include "lower/spill.h"

enum {
    WORD = sizeof(uint64_t),
    STORED_WORDS = 8 /* longer slots are emptied by copying what is empty already */
};

struct roots {
    struct spill_area area;
    bool stack_maps;
    bool has_fixed_size; /* a walker can step over the native frame */
    uint32_t call_count;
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
static uint64_t place_slots(struct graph *g, gate_id frame)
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

static bool has_fixed_size(const struct graph *g)
{
    const struct module *m = g->module;
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_ALLOCA || gate->op == GATE_OP_STACK_RESTORE)
            return false;
        uint32_t alignment = type_at(m, gate->type)->alignment;
        if (gate->op == GATE_OP_SLOT)
            alignment = gate->extra | type_at(m, gate->payload)->alignment;
        if (alignment >= 2 * m->target->stack_alignment)
            return false;
    }
    return true;
}

/* Statepoints pass plain scalars, which the C ABI leaves as they are. */
static bool suits_statepoint(const struct module *m, const struct type *signature)
{
    if (signature->flags & (GATE_SIGNATURE_VARIADIC | GATE_SIGNATURE_RETURNS_TWICE))
        return false;
    for (uint32_t i = 0; i < signature->count; i++)
        if (!vm_fits_word(m, signature->members[i].type) || signature->members[i].pointee)
            return false;
    return signature->result.type == TYPE_VOID || vm_fits_word(m, signature->result.type);
}

/* Even with stack maps, a call that may reach C links the frame: the walk has to start somewhere,
 * and C code need keep no frame pointers. */
static bool uses_statepoint(const struct roots *roots, const struct graph *g, gate_id call)
{
    return roots->stack_maps && roots->has_fixed_size && runtime_calls_circuit(g, call) &&
           suits_statepoint(g->module, type_at(g->module, query_signature(g, call)));
}

static void wrap_call(void *context, struct graph *g, gate_id call, uint32_t root_count)
{
    struct roots *roots = context;
    gate_id frame = roots->area.frame;
    uint32_t site = ++roots->call_count;
    vm_read_site(g, call, &site);
    frame_reserve(g, frame, root_count);
    gate_id header = frame_count_and_site(g, root_count, site);
    if (uses_statepoint(roots, g, call)) {
        frame_describe(g, call, frame, FRAME_MAPPED, header, roots->area.access);
        graph_gate(g, call)->flags |= FLAG_STATEPOINT;
        graph_gate(g, call)->extra = site;
        g->vm.root_slot = frame;
        return;
    }
    frame_link(g, call, frame, roots->stack_maps ? FRAME_NATIVE : FRAME_LEAVE, header);
    frame_unlink(g, chain_next(g, call), frame);
}

static bool makes_collecting_call(const struct graph *g)
{
    if (!(graph_signature(g)->flags & GATE_SIGNATURE_COLLECTS))
        return false;
    FOR_EACH_GATE(g, id) {
        if (runtime_call_has(g, id, GATE_SIGNATURE_COLLECTS))
            return true;
    }
    return false;
}

static void prepare_for_maps(struct graph *g, struct spill_area *area)
{
    /* Two linked frames in one native frame would each lead a walk to the same callers. */
    struct symbol *symbol = symbol_at(g->module, g->symbol);
    symbol->flags = (symbol->flags & ~(uint32_t)GATE_SYMBOL_ALWAYS_INLINE) | GATE_SYMBOL_NOINLINE;
    /* LLVM takes a statepoint to only read its slot, unless the slot's address has escaped. Spills
     * are volatile instead; the user's own accesses need the escape. */
    area->access = access_intern(g->module, (struct access){.is_volatile = true});
    if (area->first)
        chain_insert(g, chain_next(g, ENTRY_START),
                     &(struct spec){.op = GATE_OP_OPAQUE, INPUTS(area->frame)});
}

static void keep_roots(struct arena *arena, struct graph *g, bool stack_maps)
{
    struct roots roots = {
        .area = {.frame = frame_new(g), .at_call = wrap_call, .context = &roots},
        .stack_maps = stack_maps,
        .has_fixed_size = stack_maps && has_fixed_size(g),
    };
    uint64_t slot_words = place_slots(g, roots.area.frame);
    frame_reserve(g, roots.area.frame, slot_words);
    if (module_failed(g->module))
        return;
    roots.area.first = (uint32_t)slot_words;
    if (stack_maps)
        prepare_for_maps(g, &roots.area);
    spill_tagged(arena, g, &roots.area);
}

static void keep_entry_frame(struct graph *g)
{
    gate_id frame = frame_new(g);
    frame_link(g, chain_next(g, ENTRY_START), frame, FRAME_ENTRY, frame_count_and_site(g, 0, 0));
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_RETURN || graph_op(g, id) == GATE_OP_TAIL_CALL)
            frame_unlink(g, id, frame);
    }
}

void roots_lower(struct arena *arena, struct graph *g, const struct lower_settings *settings)
{
    g->source = 0;
    if (g->vm.is_entry)
        keep_entry_frame(g);
    if (makes_collecting_call(g))
        keep_roots(arena, g, settings->stack_maps);
    else
        place_slots(g, 0);
}
