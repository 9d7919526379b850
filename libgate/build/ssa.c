/* SSA construction after Braun et al. (2013), done at once when all edges are known.
 *
 * A node stands for a variable's value on entry to a block. Nodes propagate backwards from the
 * reads until they meet settings. Those whose operands agree are then merged away, by union-find,
 * and only the rest become selectors, so that the graph never sees a trivial one.
 *
 * A node in every block that a variable passes through would be quadratic. So once the nodes have
 * cost as much as dominators would, those are found, and such blocks are skipped. */
#include "analysis/reaching.h"
#include "build/state.h"
#include "ir/make.h"

/* A gate id, or IS_NODE and a node's index. 0 comes from a block that cannot be reached. */
typedef uint32_t value;
#define IS_NODE (UINT32_C(1) << 31)

enum {
    FREE_NODES = 256,
    FREE_NODES_PER_BLOCK = 4
};

struct node {
    label_id block;
    var_id var;
    gate_id gate;   /* its placeholder, if it was read; later its selector */
    value same_as;  /* itself until it is merged away */
    uint32_t first; /* its operands, one for each edge into the block */
    uint32_t count;
    uint32_t agreed; /* the operands before this are the node itself or `witness` */
    value witness;
    value next_in_block;
};

/* What a block ends with, for the last variable that was looked for there. */
struct ending {
    var_id var;
    value value;
};

struct ssa {
    struct builder *builder;
    struct graph *graph;
    struct arena *arena;
    VEC(struct node) nodes;
    id_vec operands;
    value *node_of_gate;    /* for the placeholders of reads */
    value *last_in_block;   /* by label */
    struct ending *endings; /* by label */
    uint64_t patience;      /* how many nodes there may be before blocks are skipped */
    struct reaching reaching;
    label_id *label_of_block; /* NULL unless blocks are skipped */
};

static struct node *node_at(const struct ssa *s, value node)
{
    return &s->nodes.items[node & ~IS_NODE];
}

static value add_node(struct ssa *s, label_id block, var_id var, gate_id placeholder)
{
    value node = s->nodes.count | IS_NODE;
    vec_push(
        s->arena, &s->nodes,
        (struct node){block, var, placeholder, node, .next_in_block = s->last_in_block[block]});
    s->last_in_block[block] = node;
    return node;
}

static void start_skipping(struct ssa *s)
{
    const struct builder *b = s->builder;
    const struct cfg *cfg = cfg_build(s->arena, s->graph);
    const struct frontiers *frontiers = frontiers_build(s->arena, cfg);
    s->patience = UINT64_MAX;
    if (!frontiers)
        return;
    s->reaching = reaching_new(s->arena, cfg, frontiers, preorder_build(s->arena, cfg));
    s->label_of_block = NEW_ARRAY(s->arena, label_id, cfg->count);
    for (label_id id = 0; id < b->labels.count; id++)
        if (label_at(b, id)->is_reached)
            s->label_of_block[cfg->block_of[label_at(b, id)->head]] = id;
}

static block_id block_of(const struct ssa *s, label_id label)
{
    return s->reaching.cfg->block_of[label_at(s->builder, label)->head];
}

static void find_definitions(struct ssa *s, var_id var)
{
    const struct builder *b = s->builder;
    reaching_begin(&s->reaching);
    for (uint32_t i = b->vars.items[var].last_final; i; i = b->finals.items[i].previous) {
        label_id label = b->finals.items[i].block;
        value last = s->endings[label].value;
        bool only_reads =
            (last & IS_NODE) && node_at(s, last)->block == label && node_at(s, last)->var == var;
        if (label_at(b, label)->is_reached && !only_reads)
            reaching_note_setting(&s->reaching, block_of(s, label));
    }
    reaching_solve(&s->reaching, 0);
}

static value value_at_end(struct ssa *s, label_id block, var_id var)
{
    if (!label_at(s->builder, block)->is_reached)
        return 0;
    if (s->label_of_block && s->endings[block].var != var) {
        block_id nearest = reaching_nearest(&s->reaching, block_of(s, block));
        block = nearest == NO_BLOCK ? 0 : s->label_of_block[nearest];
    }
    if (s->endings[block].var != var)
        s->endings[block] = (struct ending){var, add_node(s, block, var, 0)};
    return s->endings[block].value;
}

static void find_operands(struct ssa *s, value node)
{
    label_id block = node_at(s, node)->block;
    uint32_t first = s->operands.count;
    FOR_EACH_FLOW_IN(s->builder, block, flow) {
        value operand = value_at_end(s, flow->from, node_at(s, node)->var);
        vec_push(s->arena, &s->operands, operand);
    }
    node_at(s, node)->first = first;
    node_at(s, node)->count = s->operands.count - first;
}

/* One variable at a time, so that an array by block can stand in for a table by block and variable.
 * A read's node has the read's index. */
static void propagate_nodes(struct ssa *s, var_id var)
{
    const struct builder *b = s->builder;
    for (uint32_t i = b->vars.items[var].last_final; i; i = b->finals.items[i].previous) {
        gate_id gate = graph_resolve(s->graph, b->finals.items[i].value);
        s->endings[b->finals.items[i].block] =
            (struct ending){var, s->node_of_gate[gate] ? s->node_of_gate[gate] : gate};
    }
    if (s->nodes.count > s->patience)
        start_skipping(s);
    if (s->label_of_block)
        find_definitions(s, var);
    uint32_t next = s->nodes.count;
    for (uint32_t i = b->vars.items[var].last_read; i; i = b->reads.items[i].previous)
        find_operands(s, i | IS_NODE);
    for (; next < s->nodes.count; next++)
        find_operands(s, next | IS_NODE);
}

static value find(const struct ssa *s, value start)
{
    value root = start;
    while ((root & IS_NODE) && node_at(s, root)->same_as != root)
        root = node_at(s, root)->same_as;
    while (start != root) {
        value next = node_at(s, start)->same_as;
        node_at(s, start)->same_as = root;
        start = next;
    }
    return root;
}

static gate_id unset_value(const struct ssa *s, const struct node *node)
{
    type_id type = s->builder->vars.items[node->var].type;
    return type == TYPE_TAGGED ? make_int(s->graph, type, s->graph->module->vm.empty)
                               : make_zero(s->graph, type);
}

/* Operands that agree stay agreed, so a second try goes on where the first stopped. */
static bool merge_if_trivial(struct ssa *s, value id)
{
    struct node *node = node_at(s, id);
    node->witness = find(s, node->witness);
    if (node->witness == id)
        node->witness = 0;
    for (; node->agreed < node->count; node->agreed++) {
        value operand = find(s, s->operands.items[node->first + node->agreed]);
        if (!operand || operand == id)
            continue;
        if (node->witness && operand != node->witness)
            return false;
        node->witness = operand;
    }
    node->same_as = node->witness ? node->witness : unset_value(s, node);
    return true;
}

/* A sweep forwards settles all code without loops; one backwards, loops inside loops. */
static void merge_trivial_nodes(struct ssa *s, id_vec *left)
{
    id_vec kept = {0};
    for (uint32_t before = UINT32_MAX; left->count < before;) {
        before = left->count;
        while (left->count) {
            value node = vec_pop(left);
            if (!merge_if_trivial(s, node))
                vec_push(s->arena, &kept, node);
        }
        id_vec emptied = *left;
        *left = kept;
        kept = emptied;
    }
}

static gate_id gate_of(const struct ssa *s, value any)
{
    value root = find(s, any);
    return root & IS_NODE ? node_at(s, root)->gate : graph_resolve_and_shorten(s->graph, root);
}

static void make_selectors(struct ssa *s, const id_vec *nodes)
{
    struct graph *g = s->graph;
    const struct var *vars = s->builder->vars.items;
    for (uint32_t i = 0; i < nodes->count; i++) {
        struct node *node = node_at(s, nodes->items[i]);
        if (!node->gate)
            node->gate =
                graph_add(g, &(struct spec){GATE_OP_PLACEHOLDER, .type = vars[node->var].type});
        if (vars[node->var].name && !graph_note(g, node->gate).name)
            graph_edit_note(g, node->gate)->name = vars[node->var].name;
    }
    id_vec inputs = {0};
    for (uint32_t i = 0; i < nodes->count; i++) {
        const struct node *node = node_at(s, nodes->items[i]);
        inputs.count = 0;
        vec_push(s->arena, &inputs, label_at(s->builder, node->block)->head);
        for (uint32_t k = 0; k < node->count; k++) {
            value operand = s->operands.items[node->first + k];
            vec_push(s->arena, &inputs, operand ? gate_of(s, operand) : unset_value(s, node));
        }
        graph_rewrite(g, node->gate,
                      &(struct spec){GATE_OP_SELECTOR, vars[node->var].type, .count = inputs.count,
                                     .inputs = inputs.items});
    }
}

void ssa_complete(struct builder *b, const id_vec *blocks)
{
    struct ssa s = {.builder = b, .graph = b->graph, .arena = b->arena};
    s.node_of_gate = NEW_ARRAY(s.arena, value, graph_bound(s.graph));
    s.last_in_block = NEW_ARRAY(s.arena, value, b->labels.count);
    s.endings = NEW_ARRAY(s.arena, struct ending, b->labels.count);
    vec_resize(s.arena, &s.nodes, 1);
    for (uint32_t i = 1; i < b->reads.count; i++) {
        struct read read = b->reads.items[i];
        s.node_of_gate[read.placeholder] = add_node(&s, read.block, read.var, read.placeholder);
    }
    s.patience = s.nodes.count + FREE_NODES + (uint64_t)FREE_NODES_PER_BLOCK * b->labels.count;
    for (var_id var = 1; var < b->vars.count; var++)
        if (b->vars.items[var].last_read)
            propagate_nodes(&s, var);

    id_vec left = {0};
    for (uint32_t i = blocks->count; i--;)
        for (value node = s.last_in_block[blocks->items[i]]; node;
             node = node_at(&s, node)->next_in_block)
            vec_push(s.arena, &left, node);
    merge_trivial_nodes(&s, &left);
    make_selectors(&s, &left);

    for (uint32_t i = 1; i < b->reads.count; i++) {
        const struct node *node = node_at(&s, i | IS_NODE);
        bool is_reached = label_at(b, node->block)->is_reached;
        graph_replace(s.graph, node->gate,
                      is_reached ? gate_of(&s, i | IS_NODE) : unset_value(&s, node));
    }
}
