/* Where control flow meets. A join starts with the registers of its best predecessor, and each edge
 * into it moves values to match. No edge is critical, so the moves have a place of their own. */
#include "fast/loops.h"
#include "fast/registers.h"

enum {
    SPARE_REGISTERS = 4 /* of each class: an outer loop's invariants leave these to its body */
};

/* A value that merely counts as live everywhere may not exist on the other edges. */
static bool passes_through(const struct compiler *c, gate_id value, block_id join)
{
    block_id own = c->cfg->block_of[value];
    return liveness_outlasts_block(c, value) && own < join && cfg_dominates(c->cfg, own, join);
}

static gate_id selector_operand(const struct compiler *c, uint32_t index)
{
    const struct step *jump = &c->steps.items[c->blocks[c->block].first_step];
    return c->uses.items[jump->first_use + index].value;
}

/* The moves from the end of the current block to the start of a join. */
static void write_edge(struct compiler *c, block_id join)
{
    const struct registers *entry = c->blocks[join].entry;
    register_set unsaved = c->registers.unsaved;
    for (register_set set = entry->occupied; set;) {
        register_id id = register_pop(&set);
        gate_id value = entry->values[id];
        if (c->cfg->block_of[value] == join)
            continue;
        moves_add(c, id, value);
        if (entry->unsaved & register_bit(id))
            unsaved &= ~register_bit(c->values[value].home);
    }
    while (unsaved) {
        gate_id value = c->registers.values[register_pop(&unsaved)];
        if (passes_through(c, value, join))
            moves_add(c, frame_spill_slot(c, value), value);
    }
    struct block_gates selectors = schedule_selectors(c->schedule, join);
    for (uint32_t i = 0; i < selectors.count; i++) {
        const struct value *selector = &c->values[selectors.items[i]];
        if (selector->hint || selector->spill_slot)
            moves_add(c, selector->hint ? selector->hint : selector->spill_slot,
                      selector_operand(c, i));
    }
    moves_run(c);
    for (uint32_t i = 0; c->trace.blocks && i < selectors.count; i++) {
        const struct value *selector = &c->values[selectors.items[i]];
        trace_event(c, EVENT_WRITE, selector->hint ? selector->hint : selector->spill_slot,
                    selectors.items[i]);
    }
    assembler_end(&c->code, block_label(join));
}

static void hold(struct registers *entry, register_id id, gate_id value, bool is_saved)
{
    entry->occupied |= register_bit(id);
    entry->unsaved |= is_saved ? 0 : register_bit(id);
    entry->values[id] = value;
}

/* The registers whose values can stay where they are. */
static register_set find_staying(const struct compiler *c, block_id join, struct loop loop)
{
    register_set staying = 0;
    for (register_set set = c->registers.occupied &
                            (loop.has_calls ? c->machine->preserved_registers : ~(register_set)0);
         set;) {
        register_id id = register_pop(&set);
        gate_id value = c->registers.values[id];
        if (passes_through(c, value, join) &&
            (!loop.is_busy || c->values[value].next_use >= loop.last_use))
            staying |= register_bit(id);
    }
    return staying;
}

/* A selector takes its operand's register if it can, or else one that is not `staying`. */
static void allocate_selectors(struct compiler *c, block_id join, struct loop loop,
                               register_set staying)
{
    struct registers *entry = c->blocks[join].entry;
    struct block_gates selectors = schedule_selectors(c->schedule, join);
    for (uint32_t i = 0; i < selectors.count; i++) {
        gate_id id = selectors.items[i];
        struct value *selector = &c->values[id];
        register_set free = registers_for(c, id) & ~entry->occupied;
        bool crosses_call = selector->last_use < c->blocks[join].next_call;
        if (loop.has_calls && crosses_call && free & c->machine->preserved_registers)
            free &= c->machine->preserved_registers;
        if (free & ~staying)
            free &= ~staying;
        register_id operand = c->values[selector_operand(c, i)].home;
        if (!selector->last_use || !free) {
            selector->hint = 0;
            if (selector->last_use)
                frame_spill_slot(c, id);
            continue;
        }
        bool stays = free & register_bit(operand) &&
                     (loop.last_use || !(free & register_bit(registers_onward_hint(c, id))));
        selector->hint = stays ? operand : registers_pick(c, id, free, crosses_call);
        hold(entry, selector->hint, id, false);
    }
}

/* Fetches before a loop the values that it reads, as far as registers can be spared. */
static void allocate_invariants(struct compiler *c, block_id join, struct loop loop)
{
    struct registers *entry = c->blocks[join].entry;
    for (uint32_t link = c->blocks[c->block].live_out; link;
         link = c->live_links.items[link].next) {
        gate_id id = c->live_links.items[link].value;
        const struct value *value = &c->values[id];
        register_set free = registers_for(c, id) & ~entry->occupied;
        if (value->next_use < loop.last_use || entry->values[value->home] == id ||
            __builtin_popcountll(free) <= SPARE_REGISTERS)
            continue;
        if (loop.has_calls)
            free &= c->machine->preserved_registers;
        if (free)
            hold(entry, registers_pick(c, id, free, loop.has_calls), id, true);
    }
}

/* Sorts an innermost loop's invariants into those that it has room for, which stay on the list, and
 * the others. Returns the registers that keep their values. */
static register_set fit_invariants(const struct compiler *c, struct loop *loop,
                                   struct demand *demand)
{
    register_set staying = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < demand->count; i++) {
        gate_id id = demand->invariants[i];
        if (demand->spare[is_float_class(c->module, graph_type(c->graph, id))]-- <= 0)
            continue;
        demand->invariants[count++] = id;
        staying |= register_bit(c->values[id].home);
    }
    loop->is_busy = count < demand->count;
    demand->count = count;
    for (register_set set = c->registers.occupied & ~staying; set;) {
        register_id id = register_pop(&set);
        if (passes_through(c, c->registers.values[id], loop->header) &&
            demand->spare[(c->machine->float_registers & register_bit(id)) != 0]-- > 0)
            staying |= register_bit(id);
    }
    return staying & c->registers.occupied;
}

/* A constant is not worth a register that the prologue would have to save. */
static void fetch_invariants(struct compiler *c, struct loop loop, const struct demand *demand)
{
    struct registers *entry = c->blocks[loop.header].entry;
    for (uint32_t i = 0; i < demand->count; i++) {
        gate_id id = demand->invariants[i];
        struct value *value = &c->values[id];
        register_set free = registers_for(c, id) & ~entry->occupied;
        if (value->is_rematerialized)
            free &= ~c->machine->preserved_registers | c->frame.used;
        if (free && entry->values[value->home] != id)
            hold(entry, registers_pick(c, id, free, false), id,
                 loop.is_busy || !(c->registers.unsaved & register_bit(value->home)));
        value->is_everywhere |= value->is_rematerialized;
    }
}

static void choose_entry(struct compiler *c, block_id join)
{
    struct registers *entry = c->blocks[join].entry = registers_new(c);
    struct loop loop = loop_at(c, join);
    struct demand demand;
    bool is_measured = c->optimises && loop_find_demand(c, loop, &demand);
    register_set staying =
        is_measured ? fit_invariants(c, &loop, &demand) : find_staying(c, join, loop);
    allocate_selectors(c, join, loop, staying);
    /* A busy loop saves its invariants beforehand, so that evicting one stores nothing. */
    for (register_set set = staying & ~entry->occupied; set;) {
        register_id id = register_pop(&set);
        hold(entry, id, c->registers.values[id],
             loop.is_busy || !(c->registers.unsaved & register_bit(id)));
    }
    if (!loop.last_use)
        return;
    if (is_measured)
        fetch_invariants(c, loop, &demand);
    else
        allocate_invariants(c, join, loop);
    for (register_set set = entry->occupied; set;) {
        gate_id id = entry->values[register_pop(&set)];
        if (c->values[id].next_use >= loop.last_use && c->cfg->block_of[id] != join)
            c->values[id].held_until = loop.last_use;
    }
}

/* The earlier predecessor that is hot and has most in registers. */
static block_id best_predecessor(const struct compiler *c, block_id join)
{
    const struct block *block = &c->cfg->blocks[join];
    block_id best = 0;
    int best_score = -1;
    for (uint32_t i = 0; i < block->predecessor_count && block->predecessors[i] < join; i++) {
        const struct block_plan *plan = &c->blocks[block->predecessors[i]];
        int score = __builtin_popcountll(plan->exit->occupied) + !plan->is_cold * REGISTER_LIMIT;
        if (score >= best_score) {
            best = block->predecessors[i];
            best_score = score;
        }
    }
    return best;
}

void join_enter(struct compiler *c, block_id join)
{
    const struct block *block = &c->cfg->blocks[join];
    block_id best = best_predecessor(c, join);
    liveness_enter(c, best);
    registers_restore(c, c->blocks[best].exit);
    choose_entry(c, join);
    for (uint32_t i = 0; i < block->predecessor_count && block->predecessors[i] < join; i++) {
        const struct block_plan *plan = &c->blocks[block->predecessors[i]];
        liveness_enter(c, block->predecessors[i]);
        registers_restore(c, plan->exit);
        assembler_begin(&c->code, plan->edge);
        write_edge(c, join);
    }
    registers_restore(c, c->blocks[join].entry);
}

void join_jump(struct compiler *c)
{
    block_id join = c->cfg->blocks[c->block].successors[0];
    if (join <= c->block) {
        assembler_fragment(&c->code, block_label(join))->is_pinned = true;
        if (c->optimises && !c->blocks[c->block].is_cold)
            assembler_close_loop(&c->code);
        write_edge(c, join);
        return;
    }
    c->blocks[c->block].edge = assembler_label_after(&c->code, c->code.current);
    assembler_end(&c->code, c->blocks[c->block].edge);
}
