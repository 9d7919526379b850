/* Measures a loop before its registers are chosen. A value of its own counts as live from its step
 * to its last use in the loop, in the order of the blocks. */
#include "fast/loops.h"

#include "fast/registers.h"

enum {
    SMALL_LOOP_STEPS = 24, /* such a loop is unlikely to run out of registers */
    EACH_ROUND = 4,        /* the weight of a use that every round makes; any other has 1 */
};

struct survey {
    struct compiler *c;
    struct loop loop;
    struct demand *demand;
    uint32_t weights[MOST_INVARIANTS];
    int32_t free[2];
};

struct loop loop_at(const struct compiler *c, block_id join)
{
    const struct block *block = &c->cfg->blocks[join];
    block_id latch = block->predecessors[block->predecessor_count - 1];
    if (latch < join)
        return (struct loop){.header = join};
    const struct block_plan *first = &c->blocks[join];
    const struct block_plan *last = &c->blocks[latch];
    uint32_t steps = first->first_step + first->step_count - last->first_step;
    return (struct loop){join, latch, last->last_use, first->next_call >= last->last_use,
                         steps > SMALL_LOOP_STEPS};
}

static bool class_of(const struct compiler *c, gate_id value)
{
    return is_float_class(c->module, graph_type(c->graph, value));
}

/* Keeps the list in order of weight. */
static void count_invariant(struct survey *s, gate_id id, uint32_t weight)
{
    struct demand *demand = s->demand;
    uint32_t at = 0;
    while (at < demand->count && demand->invariants[at] != id)
        at++;
    if (at == MOST_INVARIANTS)
        return;
    weight += at < demand->count ? s->weights[at] : 0;
    demand->count += at == demand->count;
    for (; at && s->weights[at - 1] < weight; at--) {
        demand->invariants[at] = demand->invariants[at - 1];
        s->weights[at] = s->weights[at - 1];
    }
    demand->invariants[at] = id;
    s->weights[at] = weight;
}

static void count_definition(struct survey *s, gate_id id)
{
    if (!s->c->values[id].last_use)
        return;
    bool class = class_of(s->c, id);
    if (--s->free[class] < s->demand->spare[class])
        s->demand->spare[class] = s->free[class];
}

/* A constant is cheaper to make again than another value is to reload. */
static void count_step(struct survey *s, const struct step *step, uint32_t weight)
{
    const struct compiler *c = s->c;
    for (uint32_t i = 0; i < step->use_count; i++) {
        const struct use *use = &c->uses.items[step->first_use + i];
        const struct value *value = &c->values[use->value];
        if (!use->value || value->is_folded)
            continue;
        if (value->is_rematerialized) {
            if (weight && !opcode_is_jump(step->op) && !c->machine->is_immediate(c, step, i))
                count_invariant(s, use->value, (weight + 1) / 2);
        } else if (c->cfg->block_of[use->value] >= s->loop.header) {
            s->free[class_of(c, use->value)] += use->next < s->loop.last_use;
        } else if (weight) {
            count_invariant(s, use->value, weight);
        }
    }
    count_definition(s, step->gate);
}

static void count_block(struct survey *s, block_id id)
{
    const struct compiler *c = s->c;
    const struct block_plan *plan = &c->blocks[id];
    struct block_gates selectors = schedule_selectors(c->schedule, id);
    for (uint32_t i = 0; i < selectors.count; i++)
        count_definition(s, selectors.items[i]);
    uint32_t weight = plan->is_cold ? 0 : cfg_dominates(c->cfg, id, s->loop.latch) ? EACH_ROUND : 1;
    for (uint32_t i = plan->step_count; i--;)
        count_step(s, &c->steps.items[plan->first_step + i], weight);
}

bool loop_find_demand(struct compiler *c, struct loop loop, struct demand *demand)
{
    if (!loop.last_use || loop.has_calls)
        return false;
    for (block_id id = loop.header; id <= loop.latch; id++)
        if (c->cfg->blocks[id].loop != loop.header)
            return false;
    struct survey s = {c, loop, demand,
                       .free = {__builtin_popcountll(c->machine->integer_registers),
                                __builtin_popcountll(c->machine->float_registers)}};
    demand->spare[0] = s.free[0];
    demand->spare[1] = s.free[1];
    demand->count = 0;
    for (block_id id = loop.header; id <= loop.latch; id++)
        count_block(&s, id);
    /* Unless all invariants fit, the others take turns in one register. */
    int32_t wanted[2] = {0};
    for (uint32_t i = 0; i < demand->count; i++)
        wanted[class_of(c, demand->invariants[i])]++;
    for (int class = 0; class < 2; class ++)
        demand->spare[class] -= wanted[class] > demand->spare[class];
    return true;
}
