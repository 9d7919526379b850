/* Takes addresses apart, and puts them together again. */
#include "opt/linear.h"

#include "ir/evaluate.h"
#include "ir/make.h"
#include "ir/path.h"
#include "ir/query.h"

enum {
    MOST_DEPTH = 6
};

struct splitter {
    const struct graph *g;
    struct invariants *invariants;
    block_id loop;
    struct linear *form;
    bool overflows;
};

static bool is_invariant(const struct splitter *s, gate_id id)
{
    return s->loop != NO_BLOCK && invariants_has_value(s->invariants, s->loop, id);
}

static uint32_t width_of(const struct graph *g, gate_id id)
{
    return type_at(g->module, graph_type(g, id))->bits;
}

static bool signed_constant(const struct graph *g, gate_id id, uint64_t *number)
{
    uint128 bits;
    if (!query_bits(g, id, &bits))
        return false;
    *number = (uint64_t)bits_signed(bits, width_of(g, id));
    return true;
}

/* The scale of an index, as a shift, that leaves a factor of 3, 5 or 9, which takes one shifted
 * addition in place of a product; or 0. */
static uint32_t scale_within(uint64_t factor)
{
    for (uint32_t scale = 1; scale <= 3; scale++)
        if (factor == 3U << scale || factor == 5U << scale || factor == 9U << scale)
            return scale;
    return 0;
}

static void add_term(struct splitter *s, gate_id value, uint64_t factor)
{
    s->form->is_regrouped |= scale_within(factor) != 0;
    if (s->form->count < MOST_TERMS)
        s->form->terms[s->form->count++] = (struct term){value, factor, is_invariant(s, value)};
    else
        s->overflows = true;
}

/* Whether a gate's result, extended to 64 bits, is that of its extended operands. */
static bool distributes(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    return (op == GATE_OP_ADD || op == GATE_OP_SUB || op == GATE_OP_MUL || op == GATE_OP_SHL) &&
           (width_of(g, id) == 64 || graph_gate(g, id)->flags & GATE_FLAG_NSW);
}

static void add_index(struct splitter *s, gate_id id, uint64_t factor, uint32_t depth)
{
    const struct graph *g = s->g;
    uint64_t number;
    if (graph_op(g, id) == GATE_OP_SEXT)
        id = graph_input(g, id, 0);
    if (signed_constant(g, id, &number)) {
        s->form->constant += factor * number;
        return;
    }
    if (depth < MOST_DEPTH && distributes(g, id)) {
        gate_opcode op = graph_op(g, id);
        gate_id left = graph_input(g, id, 0);
        gate_id right = graph_input(g, id, 1);
        bool is_constant = signed_constant(g, right, &number);
        if (op == GATE_OP_ADD || op == GATE_OP_SUB) {
            if (is_constant || is_invariant(s, left) != is_invariant(s, right)) {
                s->form->is_regrouped = true;
                add_index(s, left, factor, depth + 1);
                add_index(s, right, op == GATE_OP_ADD ? factor : -factor, depth + 1);
                return;
            }
        } else if (is_constant && (op == GATE_OP_MUL || number < width_of(g, id))) {
            s->form->is_regrouped = true;
            add_index(s, left, op == GATE_OP_MUL ? factor * number : factor << number, depth + 1);
            return;
        }
    }
    add_term(s, id, factor);
}

static void add_element(struct splitter *s, gate_id id)
{
    const struct graph *g = s->g;
    struct path path = path_begin(g, graph_gate(g, id)->payload);
    for (uint32_t i = 1; i < graph_input_count(g, id); i++) {
        int128 bytes;
        if (path_step(&path, graph_input(g, id, i), &bytes))
            s->form->constant += (uint64_t)bytes;
        else
            add_index(s, graph_input(g, id, i), type_at(g->module, path.type)->size, 0);
    }
}

/* Beneath the first index, only what changes in the loop is worth taking apart. */
static void add_pointer(struct splitter *s, gate_id id, bool is_beneath, uint32_t depth)
{
    const struct graph *g = s->g;
    gate_opcode op = graph_op(g, id);
    bool is_constant = op == GATE_OP_OFFSET && graph_op(g, graph_input(g, id, 1)) == GATE_OP_CONST;
    if ((op != GATE_OP_OFFSET && op != GATE_OP_ELEMENT) || depth == MOST_DEPTH ||
        (!is_constant && (s->loop == NO_BLOCK ? is_beneath : is_invariant(s, id)))) {
        s->form->base = id;
        return;
    }
    add_pointer(s, graph_input(g, id, 0), is_beneath || !is_constant, depth + 1);
    if (op == GATE_OP_OFFSET)
        add_index(s, graph_input(g, id, 1), 1, 0);
    else
        add_element(s, id);
}

bool linear_of(struct invariants *invariants, block_id loop, gate_id address, struct linear *form)
{
    struct splitter s = {invariants->graph, invariants, loop, .form = form};
    form->constant = form->count = 0;
    form->is_regrouped = false;
    add_pointer(&s, address, false, 0);
    return !s.overflows;
}

static gate_id add_terms(struct graph *g, gate_id address, const struct linear *form,
                         bool invariant)
{
    for (const struct term *term = form->terms; term < form->terms + form->count; term++) {
        if (term->is_invariant != invariant)
            continue;
        gate_id bytes = make_resize(g, term->value, TYPE_I64, true);
        uint32_t scale = scale_within(term->factor);
        if (term->factor != 1)
            bytes =
                make_binary(g, GATE_OP_MUL, bytes, make_int(g, TYPE_I64, term->factor >> scale));
        if (scale)
            bytes = make_binary(g, GATE_OP_SHL, bytes, make_int(g, TYPE_I64, scale));
        address = make_binary(g, GATE_OP_OFFSET, address, bytes);
    }
    return address;
}

gate_id linear_make(struct graph *g, const struct linear *form)
{
    gate_id address = add_terms(g, add_terms(g, form->base, form, true), form, false);
    return form->constant ? make_offset(g, address, (int64_t)form->constant) : address;
}

bool linear_are_parallel(const struct linear *a, const struct linear *b)
{
    bool are = a->base == b->base && a->count == b->count;
    for (uint32_t i = 0; are && i < a->count; i++)
        are = a->terms[i].value == b->terms[i].value && a->terms[i].factor == b->terms[i].factor;
    return are;
}
