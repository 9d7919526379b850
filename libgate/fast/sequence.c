/* The order of the gates in a block, chosen to need few registers. The scheduler leaves a pure gate
 * until an effect needs it. One that uses a loaded value up is better done at once:
 *
 *     %a = load i32 %p                 %a = load i32 %p
 *     %b = load i32 %q                 %x = add i32 %sum, %a
 *     %x = add i32 %sum, %a     =>     %b = load i32 %q
 *     %y = add i32 %x, %b              %y = add i32 %x, %b
 *
 * Effects keep their order. Each gate gets a turn, which is the number of effects up to it. A
 * loop's counters are stepped last, when their old values are no longer needed. */
#include "fast/select.h"

#include <string.h>

/* With fewer loads, a block cannot run out of registers for this reason. */
enum {
    LEAST_LOADS = 4
};

struct turns {
    uint32_t earliest;
    uint32_t chosen;
    bool is_eager;
};

static bool is_in_block(const struct compiler *c, gate_id id)
{
    return c->cfg->block_of[id] == c->block;
}

/* Addresses and comparisons wait, since they are folded into their users. */
static void study_pure_gate(const struct compiler *c, struct turns *turns, gate_id id)
{
    const struct graph *g = c->graph;
    uint32_t variables = 0;
    bool ends_any = false;
    bool ends_eager = false;
    for (uint32_t i = 0; i < graph_input_count(g, id); i++) {
        gate_id input = graph_input(g, id, i);
        variables += graph_op(g, input) != GATE_OP_CONST;
        if (!is_in_block(c, input) || !turns[input].earliest)
            continue;
        if (turns[input].earliest > turns[id].earliest)
            turns[id].earliest = turns[input].earliest;
        if (select_only_user(c, input)) {
            ends_any = true;
            ends_eager |= turns[input].is_eager;
        }
    }
    gate_opcode op = graph_op(g, id);
    turns[id].is_eager = (ends_eager || (ends_any && variables > 1)) && op != GATE_OP_OFFSET &&
                         opcode_table[op].group != GROUP_COMPARE;
}

/* Returns the last turn. */
static uint32_t choose_turns(const struct compiler *c, struct turns *turns,
                             struct block_gates gates)
{
    const struct graph *g = c->graph;
    uint32_t turn = 0;
    for (uint32_t i = 0; i < gates.count; i++) {
        gate_id id = gates.items[i];
        if (graph_shape(g, id) == SHAPE_EFFECT)
            turns[id] = (struct turns){++turn, .is_eager = true};
        else if (opcode_floats(graph_op(g, id)))
            study_pure_gate(c, turns, id);
        turns[id].chosen = turns[id].is_eager ? turns[id].earliest : turn;
    }
    for (uint32_t i = gates.count; i--;) {
        gate_id id = gates.items[i];
        if (!opcode_floats(graph_op(g, id)))
            continue;
        for (uint32_t at = 0; at < graph_input_count(g, id); at++) {
            gate_id input = graph_input(g, id, at);
            if (is_in_block(c, input) && turns[input].chosen > turns[id].chosen)
                turns[input].chosen = turns[id].chosen;
        }
    }
    return turn;
}

/* A stable counting sort, so within a turn the effect comes first and inputs before their users. */
static void sort_by_turn(struct compiler *c, const struct turns *turns, struct block_gates gates,
                         uint32_t last_turn)
{
    uint32_t *starts = NEW_ARRAY(c->arena, uint32_t, last_turn + 2 + (size_t)gates.count);
    gate_id *sorted = starts + last_turn + 2;
    for (uint32_t i = 0; i < gates.count; i++)
        starts[turns[gates.items[i]].chosen + 1]++;
    for (uint32_t turn = 0; turn < last_turn; turn++)
        starts[turn + 1] += starts[turn];
    for (uint32_t i = 0; i < gates.count; i++)
        sorted[starts[turns[gates.items[i]].chosen]++] = gates.items[i];
    memcpy((gate_id *)gates.items, sorted, gates.count * sizeof *sorted);
}

static bool has_many_loads(const struct graph *g, struct block_gates gates)
{
    uint32_t loads = 0;
    for (uint32_t i = 0; i + LEAST_LOADS < gates.count + loads && loads < LEAST_LOADS; i++)
        loads += graph_op(g, gates.items[i]) == GATE_OP_LOAD;
    return loads == LEAST_LOADS;
}

static bool steps_counter(const struct compiler *c, gate_id id)
{
    const struct graph *g = c->graph;
    return (graph_op(g, id) == GATE_OP_ADD || graph_op(g, id) == GATE_OP_OFFSET) &&
           graph_op(g, graph_input(g, id, 0)) == GATE_OP_SELECTOR &&
           graph_op(g, graph_input(g, id, 1)) == GATE_OP_CONST &&
           graph_op(g, select_only_user(c, id)) == GATE_OP_SELECTOR;
}

/* Such a gate stands among the last anyway, as nothing in its block reads it. */
static void step_counters_last(const struct compiler *c, struct block_gates gates)
{
    enum {
        MOST_PASSED = 32
    };
    gate_id *end = (gate_id *)&gates.items[gates.count - 1];
    for (gate_id *at = end; at != gates.items && end - at < MOST_PASSED;) {
        gate_id id = *--at;
        if (steps_counter(c, id)) {
            memmove(at, at + 1, (size_t)(--end - at) * sizeof *at);
            *end = id;
        }
    }
}

void sequence_blocks(struct compiler *c)
{
    struct turns *turns = NULL;
    for (c->block = 0; c->block < c->cfg->count; c->block++) {
        struct block_gates gates = schedule_block(c->schedule, c->block);
        const struct block *block = &c->cfg->blocks[c->block];
        if (has_many_loads(c->graph, gates)) {
            if (!turns)
                turns = NEW_ARRAY(c->arena, struct turns, graph_bound(c->graph));
            sort_by_turn(c, turns, gates, choose_turns(c, turns, gates));
        }
        if (block->successor_count == 1 && block->successors[0] <= c->block)
            step_counters_last(c, gates);
    }
}
