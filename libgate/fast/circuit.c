/* The forward pass over one circuit, and the stages around it. */
#include "fast/registers.h"

#include "engine/trap_sites.h"
#include "host/stack_limit.h"
#include "ir/codegen.h"

#include <string.h>

static void enter_block(struct compiler *c, block_id id)
{
    const struct block *block = &c->cfg->blocks[id];
    if (graph_shape(c->graph, block->head) == SHAPE_JOIN)
        join_enter(c, id);
    else if (id && block->predecessors[0] != id - 1)
        registers_restore(c, c->blocks[block->predecessors[0]].exit);
    liveness_enter(c, id);
    assembler_begin(&c->code, block_label(id));
    if (!id)
        c->machine->enter(c);
    for (register_set set = c->registers.occupied; set;) {
        register_id held = register_pop(&set);
        const struct value *value = &c->values[c->registers.values[held]];
        if (value->is_rematerialized ? value->held_until > c->blocks[id].last_use
                                     : !liveness_outlasts_step(c, c->registers.values[held]))
            registers_unbind(c, held);
    }
}

static void begin_step(struct compiler *c, const struct step *step)
{
    const struct graph *g = c->graph;
    if (step->gate < g->notes.count && g->notes.items[step->gate].source)
        assembler_note_source(&c->code, g->notes.items[step->gate].source);
    step_begin(c, step);
}

static void compile_block(struct compiler *c, block_id id)
{
    struct block_plan *plan = &c->blocks[id];
    const struct block *block = &c->cfg->blocks[id];
    const struct step *end = &c->steps.items[plan->first_step];
    enter_block(c, id);
    for (const struct step *step = end + plan->step_count - 1; step != end; step--) {
        if (is_cancelled(c))
            return;
        begin_step(c, step);
        uint32_t start = c->code.bytes.count;
        c->machine->step(c);
        struct code_site site;
        if (!opcode_floats(step->op) && site_of_gate(c->graph, step->gate, &site)) {
            site.size = c->code.bytes.count - start;
            assembler_note_site(&c->code, site);
        }
        step_end(c);
    }
    /* What the end reads stays bound, for the edges. Each successor drops what it does not need. */
    begin_step(c, end);
    if (opcode_is_jump(graph_op(c->graph, block->end)))
        join_jump(c);
    else
        c->machine->step(c);
    trace_instruction(c);
    if (block->successor_count)
        plan->exit = registers_save(c);
    frame_expire_slots(c);
}

static bool asks_for(const struct graph *g, enum codegen which, const char *value)
{
    const char *found = codegen_get(g->module, g->symbol, which);
    return found && !strcmp(found, value);
}

/* One object without marks would turn the protection off for a whole program. */
static struct hardening hardening_of(const struct graph *g, bool is_for_object)
{
    if (!symbol_at(g->module, g->symbol)->attributes)
        return (struct hardening){is_for_object, .signs_return = is_for_object};
    return (struct hardening){
        is_for_object || asks_for(g, CODEGEN_BRANCH_TARGETS, "true"),
        is_for_object || codegen_get(g->module, g->symbol, CODEGEN_SIGN_RETURN),
        asks_for(g, CODEGEN_SIGN_RETURN, "all"), asks_for(g, CODEGEN_NO_JUMP_TABLES, "true")};
}

/* A circuit beyond this limit would take the checker gigabytes. */
static bool check_allocation(const struct compiler *c, struct error *error)
{
    enum {
        MOST_BLOCKS_TIMES_LOCATIONS = 1 << 26
    };
    if (!c->trace.blocks ||
        (uint64_t)c->cfg->count * c->locations.count > MOST_BLOCKS_TIMES_LOCATIONS)
        return true;
    struct wrong_read wrong =
        trace_check(&c->trace, c->cfg->blocks, c->cfg->count, c->locations.count);
    return !wrong.value || error_set(error, GATE_ERROR_BACKEND,
                                     "%s: block %u reads gate %u from location %u, where the "
                                     "register allocator may have left another",
                                     symbol_name(c->module, c->graph->symbol), wrong.block,
                                     wrong.value, wrong.location);
}

/* False if the compile is cancelled. */
static bool write_blocks(struct compiler *c)
{
    struct arena *scratch = arena_new_scratch(c->arena);
    struct order order = order_gates(scratch, c->cfg);
    c->schedule = schedule_from_order(c->arena, scratch, c->cfg, &order);
    arena_free(scratch);
    if (c->optimises)
        sequence_blocks(c);
    select_steps(c);
    if (!is_cancelled(c))
        liveness_find(c);
    for (block_id id = 0; id < c->cfg->count && !is_cancelled(c); id++)
        compile_block(c, id);
    return !is_cancelled(c);
}

bool circuit_compile(struct arena *arena, const struct module_compiler *shared,
                     struct image_builder *builder, const struct graph *g, struct error *error)
{
    struct cfg *cfg = cfg_build(arena, g);
    const struct machine *machine = shared->machine;
    uint32_t block_count = cfg->count;
    struct compiler c = {
        .arena = arena,
        .shared = shared,
        .machine = machine,
        .graph = g,
        .module = g->module,
        .hardening = hardening_of(g, !shared->compile->in_process),
        .optimises = shared->compile->options->level > 0,
        .cfg = cfg,
        .blocks = NEW_ARRAY(arena, struct block_plan, block_count),
        .values = NEW_ARRAY(arena, struct value, graph_bound(g)),
        .frame = {.size = machine->frame_header_size,
                  .shares_slots = !query_calls_returns_twice(g)},
        .code = assembler_new(arena, builder, machine->jumps, block_label(block_count - 1))};
    vec_resize(arena, &c.locations, REGISTER_LIMIT);
    if (shared->compile->verifies)
        c.trace = (struct trace){arena, .blocks = NEW_ARRAY(arena, event_vec, block_count)};

    id_vec order = layout_blocks(&c);
    if (!write_blocks(&c))
        return error_set(error, GATE_ERROR_CANCELLED, "the compile was cancelled");
    if (!check_allocation(&c, error))
        return false;
    if (c.captures)
        captures_finish(&c, &order);
    uint32_t frame_size = machine->finish(&c);
    if (shared->compile->options->checks_stack && frame_size > MOST_CHECKED_FRAME)
        return error_set(error, GATE_ERROR_LIMIT,
                         "%s: with stack checks, values take at most %d KiB of a frame",
                         symbol_name(g->module, g->symbol), MOST_CHECKED_FRAME >> 10);
    uint32_t alignment = symbol_at(g->module, g->symbol)->alignment;
    assembler_finish(&c.code, g->symbol,
                     alignment > machine->entry_alignment ? alignment : machine->entry_alignment,
                     order);
    if (c.code.mapped_calls.count)
        stack_map_write(&c, frame_size);
    return true;
}
