/* Draws circuits for Graphviz, each as a cluster. Labels are the printer's own text, so the user's
 * names arrive quoted and as valid UTF-8, and need only DOT's escapes. */
#include "text/print.h"
#include "text/printer.h"

/* Graphviz refuses a long string, and cannot lay out a very wide or tall node. */
enum {
    MOST_COLUMNS = 100,
    MOST_LINES = 1000
};

struct picture {
    struct printer printer; /* writes to `label` */
    struct buffer label;
    struct buffer *out;
    const struct graph *graph;
    uint32_t number; /* of the circuit, which sets its nodes apart */
};

/* Writes the text that has gathered as a label, and forgets it. `line_end` is \n to centre a line
 * and \l to set it flush left. */
static void write_label(struct picture *d, const char *line_end)
{
    uint32_t lines = 0;
    uint32_t column = 0;
    buffer_add_text(d->out, "label=\"");
    for (const char *at = buffer_text(&d->label); *at && lines < MOST_LINES; at++) {
        column += !syntax_continues_character(*at);
        if (*at == '\n') {
            buffer_format(d->out, "%s%s", column > MOST_COLUMNS + 1 ? "..." : "", line_end);
            buffer_add_text(d->out, ++lines == MOST_LINES && at[1] ? "...\\l" : "");
            column = 0;
        } else if (column <= MOST_COLUMNS) {
            buffer_add_text(d->out, *at == '"' || *at == '\\' ? "\\" : "");
            buffer_add_char(d->out, *at);
            buffer_add_text(d->out, *at == '&' ? "amp;" : "");
        }
    }
    buffer_add_char(d->out, '"');
    buffer_truncate(&d->label, 0);
}

/* Gates */

enum edge_kind {
    EDGE_STATE,
    EDGE_DEPEND,
    EDGE_VALUE
};

static const char *const edge_styles[] = {
    [EDGE_STATE] = "class=state, color=\"#b3261e\", penwidth=2, weight=4",
    [EDGE_DEPEND] = "class=depend, color=\"#1a63b8\", style=dashed, weight=2",
    [EDGE_VALUE] = "class=value, color=\"#444444\"",
};

static enum edge_kind input_kind(const struct graph *g, gate_id id, uint32_t index)
{
    enum shape shape = graph_shape(g, id);
    if (index >= graph_first_value(g, id))
        return EDGE_VALUE;
    bool is_depend =
        shape == SHAPE_EFFECT || shape == SHAPE_REJOIN || (shape == SHAPE_END && index);
    return is_depend ? EDGE_DEPEND : EDGE_STATE;
}

static const char *node_style(const struct graph *g, gate_id id)
{
    if (opcode_table[graph_op(g, id)].group == GROUP_STATE)
        return "style=filled, fillcolor=\"#fbe3e0\"";
    if (opcode_table[graph_op(g, id)].group == GROUP_DEPEND || graph_shape(g, id) == SHAPE_EFFECT)
        return "style=filled, fillcolor=\"#dfecfb\"";
    return "style=\"filled,rounded\", fillcolor=\"#f4f4f4\"";
}

/* Whether an input comes round a loop, and so should not push its user down the page. */
static bool closes_loop(const struct graph *g, gate_id id, uint32_t index)
{
    gate_id join = id;
    if (graph_op(g, id) == GATE_OP_SELECTOR && index--)
        join = graph_input(g, id, 0);
    gate_id jump = join && index < graph_input_count(g, join) ? graph_input(g, join, index) : 0;
    return jump && graph_op(g, jump) == GATE_OP_LOOP_BACK;
}

static void draw_inputs(struct picture *d, gate_id id, const bool *shown)
{
    const struct graph *g = d->graph;
    uint32_t first = graph_first_value(g, id);
    bool order_matters = graph_value_count(g, id) > 1 && !opcode_is_commutative(graph_op(g, id));
    for (uint32_t i = 0; i < graph_input_count(g, id); i++) {
        gate_id input = graph_input(g, id, i);
        if (!shown[input])
            continue;
        buffer_format(d->out, "    g%u_%u -> g%u_%u [%s", d->number, input, d->number, id,
                      edge_styles[input_kind(g, id, i)]);
        if (order_matters && i >= first)
            buffer_format(d->out, ", label=%u", i - first + 1);
        else if (graph_shape(g, id) == SHAPE_JOIN && first > 1)
            buffer_format(d->out, ", label=%u", i + 1);
        buffer_add_text(d->out, closes_loop(g, id, i) ? ", constraint=false];\n" : "];\n");
    }
}

/* The live gates; or, since liveness means little in a faulty graph, all of them. */
static const bool *choose_gates(struct arena *arena, const struct graph *g, bool is_faulty)
{
    const struct schedule *schedule = is_faulty ? NULL : schedule_build(arena, g);
    bool *shown = NEW_ARRAY(arena, bool, graph_bound(g));
    FOR_EACH_GATE(g, id)
        shown[id] = is_faulty || schedule_is_live(schedule, id);
    return shown;
}

static void draw_gates(struct picture *d, struct arena *arena, const char *const *faults)
{
    const struct graph *g = d->graph;
    const bool *shown = choose_gates(arena, g, faults);
    FOR_EACH_GATE(g, id) {
        if (!shown[id])
            continue;
        const char *fault = faults ? faults[id] : NULL;
        /* Messages name gates by number. */
        if (faults)
            buffer_format(&d->label, "#%u ", id);
        print_raw_gate(&d->printer, g, id);
        buffer_format(&d->label, "\n%s", fault ? fault : "");
        buffer_format(d->out, "    g%u_%u [%s, ", d->number, id,
                      fault ? "class=fault, style=filled, fillcolor=\"#ffd54a\", penwidth=3"
                            : node_style(g, id));
        write_label(d, "\\n");
        buffer_add_text(d->out, "];\n");
        draw_inputs(d, id, shown);
    }
}

/* Blocks */

static void draw_exit(struct picture *d, const struct listing *l, block_id from, block_id to)
{
    const struct gate *head = graph_gate(d->graph, l->cfg->blocks[to].head);
    buffer_format(d->out, "    b%u_%u -> b%u_%u [", d->number, from, d->number,
                  print_shown_block(l, to));
    if (head->op == GATE_OP_CASE)
        print_constant(&d->printer, head->payload);
    else if (opcode_shape(head->op) == SHAPE_ARM)
        print_opcode(&d->printer, head);
    write_label(d, "\\n");
    buffer_add_text(d->out, "];\n");
}

static void draw_blocks(struct picture *d, const struct listing *l)
{
    for (block_id id = 0; id < l->cfg->count; id++) {
        const struct block *block = &l->cfg->blocks[id];
        if (print_shown_block(l, id) != id)
            continue;
        print_block(l, id);
        buffer_format(d->out, "    b%u_%u [fontname=monospace, ", d->number, id);
        write_label(d, "\\l");
        buffer_add_text(d->out, "];\n");
        for (uint32_t i = 0; i < block->successor_count; i++)
            draw_exit(d, l, id, block->successors[i]);
    }
}

static void draw_circuit(struct picture *d, gate_view view)
{
    struct arena *arena = arena_new(d->printer.arena);
    const char **faults = print_find_faults(arena, d->graph);
    struct listing l = faults ? (struct listing){0} : print_listing(&d->printer, arena, d->graph);
    print_function_head(&d->printer, d->graph->symbol, faults ? NULL : &l);
    buffer_format(&d->label, "\n%s", faults && faults[0] ? faults[0] : "");
    buffer_format(d->out, "  subgraph cluster_%u {\n    ", ++d->number);
    write_label(d, "\\n");
    buffer_add_text(d->out, ";\n");
    if (faults || view == GATE_VIEW_GATES)
        draw_gates(d, arena, faults);
    else
        draw_blocks(d, &l);
    buffer_add_text(d->out, "  }\n");
    arena_free(arena);
}

void dot_write(const struct module *m, symbol_id only, gate_view view, struct buffer *out)
{
    struct picture d = {.printer = print_start(m, out), .out = out};
    d.label.arena = d.printer.arena;
    d.printer.out = &d.label;
    buffer_add_text(out, "digraph {\n"
                         "  graph [fontname=Helvetica, fontsize=12, color=\"#cccccc\", "
                         "ranksep=0.25, nodesep=0.2];\n"
                         "  node [fontname=Helvetica, fontsize=11, shape=box, height=0.3];\n"
                         "  edge [fontname=Helvetica, fontsize=9, arrowsize=0.6];\n");
    FOR_EACH_SYMBOL(m, id) {
        d.graph = symbol_at(m, id)->graph;
        if (d.graph && (!only || id == only))
            draw_circuit(&d, view);
    }
    buffer_add_text(out, "}\n");
    arena_free(d.printer.arena);
}
