/* Names the values and blocks of a scheduled circuit, and writes its blocks. */
#include "text/printer.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_INLINE_CONSTANT = 256 /* bytes of memory; a larger one is named, and so written once */
};

/* Names */

/* Gives out the names of one name space, each once. */
struct namer {
    struct arena *arena;
    const char *sigil;
    struct pool taken;
    id_vec suffixes; /* by id in `taken`: the last suffix that was tried on that name */
    uint32_t anonymous_count;
};

static bool take_name(struct namer *n, const char *name, uint32_t *id)
{
    *id = pool_intern(n->arena, &n->taken, name, strlen(name));
    bool is_new = *id >= n->suffixes.count;
    if (is_new)
        vec_resize(n->arena, &n->suffixes, *id + 1);
    return is_new;
}

/* The spelling of the wanted name, or of a new one made from it. */
static const char *give_name(struct namer *n, const char *wanted)
{
    const char *name = wanted;
    uint32_t id;
    uint32_t other;
    if (*wanted && !take_name(n, wanted, &id)) {
        do
            name = arena_format(n->arena, "%s.%u", wanted, ++n->suffixes.items[id]);
        while (!take_name(n, name, &other));
    }
    if (!*name || strlen(name) > LIMIT_NAME)
        return arena_format(n->arena, "%s%u", n->sigil, n->anonymous_count++);
    struct buffer spelling = {.arena = n->arena};
    buffer_add_text(&spelling, n->sigil);
    print_name_to(&spelling, name);
    return spelling.bytes;
}

static const char *noted_name(const struct graph *g, gate_id id)
{
    return name_text(g->module, graph_note(g, id).name);
}

static bool is_written_in_place(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    return (op == GATE_OP_CONST || op == GATE_OP_ADDRESS) && !graph_note(g, id).attributes &&
           type_at(g->module, graph_type(g, id))->size <= LONGEST_INLINE_CONSTANT;
}

/* Gates that differ in their kinds may stand for one argument. The first takes its name. */
static void name_parameters(struct listing *l, struct namer *namer)
{
    const struct graph *g = l->graph;
    struct block_gates entry = schedule_block(l->schedule, 0);
    for (uint32_t i = entry.count; i--;) {
        if (graph_op(g, entry.items[i]) == GATE_OP_ARG && !graph_note(g, entry.items[i]).attributes)
            l->arguments[graph_gate(g, entry.items[i])->payload] = entry.items[i];
    }
    for (uint32_t i = 0; i < graph_signature(g)->count; i++) {
        gate_id arg = l->arguments[i];
        const char *name = name_text(g->module, graph_param_note(g, i).name);
        l->parameters[i] = give_name(namer, *name || !arg ? name : noted_name(g, arg));
        if (arg)
            l->values[arg] = l->parameters[i];
    }
}

static uint32_t selector_count(const struct listing *l, block_id block)
{
    struct block_gates gates = schedule_block(l->schedule, block);
    uint32_t count = 0;
    while (graph_op(l->graph, gates.items[count]) == GATE_OP_SELECTOR)
        count++;
    return count;
}

/* Whether a block is just the edge that the builder puts between a branch and a join. */
static bool is_elided(const struct listing *l, block_id id)
{
    const struct graph *g = l->graph;
    const struct block *block = &l->cfg->blocks[id];
    struct gate_note note = graph_note(g, block->head);
    if (graph_shape(g, block->head) != SHAPE_ARM || !opcode_is_jump(graph_op(g, block->end)) ||
        schedule_block(l->schedule, id).count > 1 || note.name || note.attributes ||
        graph_note(g, block->end).attributes)
        return false;
    block_id join = block->successors[0];
    return l->cfg->blocks[join].predecessor_count > 1 || selector_count(l, join);
}

static int compare_names(const void *a, const void *b, void *values)
{
    const char *const *names = values;
    return strverscmp(names[*(const gate_id *)a], names[*(const gate_id *)b]);
}

struct listing print_listing(struct printer *p, struct arena *arena, const struct graph *g)
{
    struct schedule *schedule = schedule_build(arena, g);
    struct listing l = {
        .printer = p,
        .graph = g,
        .schedule = schedule,
        .cfg = schedule->cfg,
        .values = NEW_ARRAY(arena, const char *, graph_bound(g)),
        .labels = NEW_ARRAY(arena, const char *, schedule->cfg->count),
        .parameters = NEW_ARRAY(arena, const char *, graph_signature(g)->count),
        .arguments = NEW_ARRAY(arena, gate_id, graph_signature(g)->count),
    };
    struct namer values = {arena, .sigil = "%"};
    struct namer labels = {arena, .sigil = ""};
    name_parameters(&l, &values);
    for (block_id block = 0; block < l.cfg->count; block++) {
        gate_id head = l.cfg->blocks[block].head;
        struct gate_note note = graph_note(g, head);
        if (block ? !is_elided(&l, block) : note.name || note.attributes)
            l.labels[block] = give_name(&labels, noted_name(g, head));
        struct block_gates gates = schedule_block(schedule, block);
        for (const gate_id *id = gates.items; id < gates.items + gates.count; id++) {
            if (!l.values[*id] && syntax_gives_value(g, *id) && !is_written_in_place(g, *id))
                l.values[*id] = give_name(&values, noted_name(g, *id));
        }
        /* A block's selectors have no order of their own. */
        qsort_r(schedule->gates + schedule->starts[block], selector_count(&l, block),
                sizeof(gate_id), compare_names, l.values);
    }
    return l;
}

/* Blocks */

block_id print_shown_block(const struct listing *l, block_id block)
{
    return block && !l->labels[block] ? l->cfg->blocks[block].successors[0] : block;
}

static void print_gate_notes(const struct listing *l, gate_id id)
{
    struct gate_note note = graph_note(l->graph, id);
    print_notes(l->printer, note.source, note.attributes);
}

/* The target and arguments of the jump that ends a block. */
static void print_jump_target(const struct listing *l, block_id from)
{
    struct printer *p = l->printer;
    const struct block *block = &l->cfg->blocks[from];
    block_id join = block->successors[0];
    const gate_id *selectors = schedule_block(l->schedule, join).items;
    uint32_t count = selector_count(l, join);
    print_text(p, l->labels[join]);
    for (uint32_t i = 0; i < count; i++) {
        print_text(p, i ? ", " : "(");
        print_operand(l, graph_value(l->graph, selectors[i], block->position),
                      (struct demand){.type = graph_type(l->graph, selectors[i])});
    }
    print_text(p, count ? ")" : "");
}

static void print_arm(const struct listing *l, block_id arm)
{
    print_text(l->printer, ", ");
    if (l->labels[arm])
        print_text(l->printer, l->labels[arm]);
    else
        print_jump_target(l, arm);
    print_gate_properties(l->printer, graph_gate(l->graph, l->cfg->blocks[arm].head));
}

static void print_switch(const struct listing *l, const struct block *block)
{
    struct printer *p = l->printer;
    uint32_t cases = block->successor_count - 1;
    print_gate(l, block->end);
    print_arm(l, block->successors[cases]);
    print_gate_notes(l, block->end);
    for (uint32_t i = 0; i < cases; i++) {
        print_text(p, "\n    case ");
        print_constant(p, graph_gate(l->graph, l->cfg->blocks[block->successors[i]].head)->payload);
        print_arm(l, block->successors[i]);
    }
}

static void print_statement(const struct listing *l, block_id id, gate_id gate)
{
    const struct block *block = &l->cfg->blocks[id];
    gate_opcode op = graph_op(l->graph, gate);
    if (op == GATE_OP_SWITCH) {
        print_switch(l, block);
        return;
    }
    if (opcode_is_jump(op)) {
        print_text(l->printer, "jump ");
        print_jump_target(l, id);
    } else {
        print_gate(l, gate);
    }
    for (uint32_t i = 0; op == GATE_OP_BRANCH && i < block->successor_count; i++)
        print_arm(l, block->successors[i]);
    print_gate_notes(l, gate);
}

static void print_label(const struct listing *l, block_id block)
{
    struct printer *p = l->printer;
    const gate_id *selectors = schedule_block(l->schedule, block).items;
    uint32_t count = selector_count(l, block);
    print_text(p, l->labels[block]);
    for (uint32_t i = 0; i < count; i++) {
        print_text(p, i ? ", " : "(");
        print_type(p, graph_type(l->graph, selectors[i]));
        buffer_format(p->out, " %s", l->values[selectors[i]]);
        print_gate_notes(l, selectors[i]);
    }
    print_text(p, count ? ")" : "");
    print_gate_notes(l, l->cfg->blocks[block].head);
    print_text(p, ":\n");
}

static bool has_statement(const struct listing *l, gate_id id)
{
    const struct gate *gate = graph_gate(l->graph, id);
    if (gate->op == GATE_OP_ARG)
        return l->arguments[gate->payload] != id;
    return gate->op != GATE_OP_SELECTOR && !is_written_in_place(l->graph, id);
}

void print_block(const struct listing *l, block_id block)
{
    struct printer *p = l->printer;
    if (l->labels[block])
        print_label(l, block);
    for (uint32_t i = 0; !block && i < l->graph->variables.count; i++)
        buffer_format(p->out, "    declare %u\n", l->graph->variables.items[i]);
    struct block_gates gates = schedule_block(l->schedule, block);
    for (uint32_t i = 0; i < gates.count; i++) {
        if (!has_statement(l, gates.items[i]))
            continue;
        print_text(p, "    ");
        print_statement(l, block, gates.items[i]);
        print_text(p, "\n");
    }
}
