/* Parts are runs of the call graph's postorder, of about equal size, so callers lie near their
 * callees. What LLVM would inline stays within its reach, in one of two ways:
 *
 * - an internal circuit with a single call follows its caller into the caller's part;
 * - a small circuit, like a small constant, is copied into every part that refers to it. If it is
 *   internal and only ever called, no part owns it, and each keeps what it has not inlined.
 *
 * A huge circuit gets a part of its own, on which LLVM spends the least effort. */
#include "llvm/partition.h"

#include "ir/graph.h"
#include "opt/references.h"
#include "llvm/effort.h"

/* Sizes are in gates, with all that would be inlined. */
enum {
    SMALLEST_PART = 2000,
    LARGEST_PART = 40000,
    USUAL_PART_COUNT = 8,
    LARGEST_COPY = 120,
    LARGEST_HINTED_COPY = 240,
    LARGEST_COPIED_CONSTANT = 1024, /* bytes */
};

#define NO_PART UINT32_MAX

struct node {
    id_vec references; /* with repeats */
    uint64_t size;
    uint32_t reference_count;
    uint32_t visited; /* how many of its references the walk has followed */
    symbol_id leader; /* the symbol whose part it shares, or 0 */
    uint32_t part;
    uint32_t copied_to; /* the last part that has a copy, plus one */
    bool is_seen;
    bool has_identity; /* something takes its address, or sees it from outside */
    bool is_copied;
};

struct cutter {
    struct arena *arena;
    const struct module *m;
    enum effort effort;
    struct node *nodes; /* by symbol id */
    id_vec postorder;
    bool *is_shared;
    part_vec parts;
};

static void note_addresses(struct cutter *c, const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_ADDRESS)
            continue;
        FOR_EACH_USE(g, id, use)
            if (graph_op(g, edge_user(g, use)) != GATE_OP_CALL || edge_index(g, use) != 1)
                c->nodes[graph_gate(g, id)->payload].has_identity = true;
    }
}

static void describe(struct cutter *c, symbol_id id)
{
    const struct symbol *symbol = symbol_at(c->m, id);
    struct node *node = &c->nodes[id];
    node->part = NO_PART;
    node->has_identity |= !symbol->graph || symbol->linkage != GATE_LINKAGE_INTERNAL ||
                          symbol->flags & GATE_SYMBOL_KEEP;
    if (symbol->graph)
        note_addresses(c, symbol->graph);
    references_from(c->arena, c->m, id, &node->references);
    for (uint32_t i = 0; i < node->references.count; i++) {
        struct node *target = &c->nodes[node->references.items[i]];
        target->reference_count++;
        target->has_identity |= !symbol->graph;
    }
}

static void walk_from(struct cutter *c, symbol_id root, id_vec *stack)
{
    c->nodes[root].is_seen = true;
    vec_push(c->arena, stack, root);
    while (stack->count) {
        struct node *node = &c->nodes[vec_last(stack)];
        if (node->visited == node->references.count) {
            vec_push(c->arena, &c->postorder, vec_pop(stack));
            continue;
        }
        symbol_id next = node->references.items[node->visited++];
        if (!c->nodes[next].is_seen)
            vec_push(c->arena, stack, next);
        c->nodes[next].is_seen = true;
    }
}

/* Starting from what has an identity puts a circuit with a single call before its caller. */
static void order_symbols(struct cutter *c)
{
    id_vec stack = {0};
    for (int is_rest = 0; is_rest < 2; is_rest++)
        FOR_EACH_SYMBOL(c->m, id)
            if (!c->nodes[id].is_seen && (is_rest || c->nodes[id].has_identity))
                walk_from(c, id, &stack);
}

static bool is_huge(const struct cutter *c, symbol_id id)
{
    return symbol_at(c->m, id)->graph && symbol_at(c->m, id)->graph->is_huge;
}

static bool may_be_inlined(const struct cutter *c, const struct symbol *symbol)
{
    return c->effort != EFFORT_NONE && symbol->graph && symbol->linkage != GATE_LINKAGE_WEAK &&
           !(symbol->flags & GATE_SYMBOL_NOINLINE) && !symbol->graph->vm.root_slot &&
           !symbol->graph->is_huge;
}

static bool is_worth_copying(const struct cutter *c, symbol_id id)
{
    const struct symbol *symbol = symbol_at(c->m, id);
    if (symbol->kind == GATE_SYMBOL_GLOBAL)
        return c->effort != EFFORT_NONE && symbol->flags & GATE_SYMBOL_CONSTANT &&
               symbol->linkage != GATE_LINKAGE_WEAK &&
               type_at(c->m, symbol->type)->size <= LARGEST_COPIED_CONSTANT;
    uint64_t limit = symbol->flags & GATE_SYMBOL_ALWAYS_INLINE ? LARGEST_PART
                     : symbol->flags & GATE_SYMBOL_INLINE_HINT ? LARGEST_HINTED_COPY
                                                               : LARGEST_COPY;
    return may_be_inlined(c, symbol) && c->nodes[id].size <= limit;
}

static bool is_ownerless(const struct node *node)
{
    return node->is_copied && !node->has_identity && node->reference_count;
}

/* A callee that the walk has not finished, as in a recursion, has no size yet and stays a call. */
static void weigh(struct cutter *c, symbol_id id)
{
    const struct symbol *symbol = symbol_at(c->m, id);
    struct node *node = &c->nodes[id];
    uint64_t size = symbol->graph ? graph_count_gates(symbol->graph) : 0;
    for (uint32_t i = 0; symbol->graph && !is_huge(c, id) && i < node->references.count; i++) {
        symbol_id callee_id = node->references.items[i];
        struct node *callee = &c->nodes[callee_id];
        bool follows = callee->reference_count == 1 && !callee->has_identity &&
                       !callee->is_copied && may_be_inlined(c, symbol_at(c->m, callee_id)) &&
                       callee->size && size + callee->size <= LARGEST_PART;
        if (follows)
            callee->leader = id;
        if (follows || callee->is_copied)
            size += callee->size;
    }
    node->size = size;
    node->is_copied = is_worth_copying(c, id);
    for (uint32_t i = 0; i < node->references.count; i++)
        node->is_copied &= c->nodes[node->references.items[i]].leader != id;
}

static bool leads(const struct node *node)
{
    return node->size && !node->leader && !is_ownerless(node);
}

static uint32_t add_part(struct cutter *c, enum effort effort)
{
    struct part part = {
        .is_shared = c->is_shared, .has_constructors = !c->parts.count, .effort = effort};
    vec_push(c->arena, &c->parts, part);
    return c->parts.count - 1;
}

static uint64_t choose_part_size(const struct cutter *c)
{
    uint64_t total = 0;
    FOR_EACH_SYMBOL(c->m, id)
        total += leads(&c->nodes[id]) && !is_huge(c, id) ? c->nodes[id].size : 0;
    uint64_t count = USUAL_PART_COUNT;
    while (count > 1 && total / count < SMALLEST_PART)
        count /= 2;
    return total / count < LARGEST_PART ? total / count + 1 : LARGEST_PART;
}

/* A part ends where that leaves it nearest to the size that is aimed at. */
static void place_leaders(struct cutter *c)
{
    uint64_t wanted = choose_part_size(c);
    uint32_t current = add_part(c, c->effort);
    for (uint32_t i = 0; i < c->postorder.count; i++) {
        struct node *node = &c->nodes[c->postorder.items[i]];
        if (!leads(node))
            continue;
        uint64_t filled = c->parts.items[current].size;
        if (is_huge(c, c->postorder.items[i]))
            node->part = add_part(c, EFFORT_NONE);
        else if (filled && filled + node->size / 2 > wanted)
            node->part = current = add_part(c, c->effort);
        else
            node->part = current;
        c->parts.items[node->part].size += node->size;
    }
}

/* In reverse postorder a leader has its part before its followers, and a user before its data. */
static void place_others(struct cutter *c)
{
    for (uint32_t i = c->postorder.count; i--;) {
        symbol_id id = c->postorder.items[i];
        struct node *node = &c->nodes[id];
        if (is_ownerless(node))
            continue;
        if (node->part == NO_PART)
            node->part = node->leader ? c->nodes[node->leader].part : 0;
        for (uint32_t k = 0; k < node->references.count; k++) {
            struct node *target = &c->nodes[node->references.items[k]];
            if (!target->size && target->part == NO_PART)
                target->part = node->part;
        }
    }
    FOR_EACH_SYMBOL(c->m, id) {
        struct node *node = &c->nodes[id];
        if (symbol_at(c->m, id)->kind == GATE_SYMBOL_ALIAS)
            node->part = c->nodes[node->references.items[0]].part;
        if (symbol_at(c->m, id)->kind != GATE_SYMBOL_IMPORT && !is_ownerless(node))
            vec_push(c->arena, &c->parts.items[node->part].symbols, id);
    }
}

/* What a copied constant refers to is not copied in turn: a table of circuits would bring them all.
 */
static void add_copies(struct cutter *c, uint32_t index)
{
    struct part *part = &c->parts.items[index];
    for (uint32_t i = 0; i < part->symbols.count + part->copies.count; i++) {
        bool is_own = i < part->symbols.count;
        symbol_id user =
            is_own ? part->symbols.items[i] : part->copies.items[i - part->symbols.count];
        const id_vec *references = &c->nodes[user].references;
        for (uint32_t k = 0; k < references->count; k++) {
            symbol_id id = references->items[k];
            struct node *node = &c->nodes[id];
            if (node->part == index || node->copied_to == index + 1)
                continue;
            c->is_shared[id] = !is_ownerless(node);
            if (node->is_copied && symbol_at(c->m, user)->graph) {
                node->copied_to = index + 1;
                vec_push(c->arena, &part->copies, id);
            }
        }
    }
}

static void cut(struct cutter *c)
{
    c->nodes = NEW_ARRAY(c->arena, struct node, c->m->symbols.count + 1);
    for (uint32_t i = 0; i < c->m->constructors.count; i++) {
        symbol_id id = c->m->constructors.items[i].function;
        c->nodes[id].has_identity = c->is_shared[id] = true;
    }
    FOR_EACH_SYMBOL(c->m, id)
        describe(c, id);
    order_symbols(c);
    for (uint32_t i = 0; i < c->postorder.count; i++)
        weigh(c, c->postorder.items[i]);
    place_leaders(c);
    place_others(c);
    for (uint32_t i = 0; i < c->parts.count; i++)
        add_copies(c, i);
}

static void keep_whole(struct cutter *c)
{
    add_part(c, c->effort);
    FOR_EACH_SYMBOL(c->m, id)
        if (symbol_at(c->m, id)->kind != GATE_SYMBOL_IMPORT)
            vec_push(c->arena, &c->parts.items[0].symbols, id);
}

part_vec partition_module(struct arena *arena, const struct module *m, enum effort effort,
                          bool stays_whole)
{
    struct cutter c = {.arena = arena,
                       .m = m,
                       .effort = effort,
                       .is_shared = NEW_ARRAY(arena, bool, m->symbols.count + 1)};
    uint64_t total = 0;
    FOR_EACH_SYMBOL(m, id)
        total += symbol_at(m, id)->graph ? graph_count_gates(symbol_at(m, id)->graph) : 0;
    if (!stays_whole && total >= 2 * (uint64_t)SMALLEST_PART)
        cut(&c);
    else
        keep_whole(&c);
    for (uint32_t i = 0; i < c.parts.count; i++)
        c.parts.items[i].effort = bearable_effort(arena, m, &c.parts.items[i]);
    return c.parts;
}
