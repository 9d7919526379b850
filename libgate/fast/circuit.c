/* The forward pass over one circuit, and the stages around it. */
#include "fast/registers.h"

#include "ir/query.h"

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
        machine_enter(c);
    for (register_set set = c->registers.occupied; set;) {
        register_id held = register_pop(&set);
        if (!liveness_outlasts_step(c, c->registers.values[held]))
            registers_unbind(c, held);
    }
}

static void compile_block(struct compiler *c, block_id id)
{
    struct block_plan *plan = &c->blocks[id];
    const struct block *block = &c->cfg->blocks[id];
    const struct step *end = &c->steps.items[plan->first_step];
    enter_block(c, id);
    for (const struct step *step = end + plan->step_count - 1; step != end; step--) {
        step_begin(c, step);
        machine_step(c);
        step_end(c);
    }
    /* What the end reads stays bound, for the edges. Each successor drops what it does not need. */
    step_begin(c, end);
    if (opcode_is_jump(graph_op(c->graph, block->end)))
        join_jump(c);
    else
        machine_step(c);
    if (block->successor_count)
        plan->exit = arena_copy(c->arena, &c->registers, sizeof c->registers);
    frame_expire_slots(c);
}

uint32_t circuit_compile(struct arena *arena, const struct load *load, const struct graph *g,
                         struct image *image)
{
    const struct schedule *schedule = schedule_build(arena, g);
    uint32_t block_count = schedule->cfg->count;
    struct compiler c = {
        .arena = arena,
        .graph = g,
        .module = g->module,
        .placements = load->placements,
        .schedule = schedule,
        .cfg = schedule->cfg,
        .blocks = NEW_ARRAY(arena, struct block_plan, block_count),
        .values = NEW_ARRAY(arena, struct value, graph_bound(g)),
        .frame = {.size = FRAME_HEADER_SIZE, .shares_slots = !query_calls_returns_twice(g)},
        .code = assembler_new(arena, image, g->symbol, block_label(block_count - 1))};
    vec_resize(arena, &c.places, REGISTER_COUNT);

    id_vec order = layout_blocks(&c);
    select_steps(&c);
    liveness_find(&c);
    for (block_id id = 0; id < block_count; id++)
        compile_block(&c, id);
    machine_finish(&c);
    return assembler_finish(&c.code, order.items, order.count);
}
