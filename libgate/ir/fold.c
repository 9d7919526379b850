/* The folder's loop: finds the rules for a gate, and applies them until none has more to say. */
#include "ir/fold.h"

#include "ir/fold_rules.h"

/* A round may step past one gate of a chain that was built unfolded, so the limit keeps the cost of
 * one fold constant. */
enum {
    MOST_ROUNDS = 16
};

gate_id fold_into(struct fold *f, gate_opcode op, uint32_t flags, gate_id a, gate_id b, gate_id c)
{
    f->op = op;
    f->flags = flags & opcode_table[op].flags;
    f->payload = 0;
    f->count = 1 + (b != 0) + (c != 0);
    f->rewritten[0] = a;
    f->rewritten[1] = b;
    f->rewritten[2] = c;
    f->values = f->rewritten;
    return FOLD_AGAIN;
}

gate_id fold_into_resize(struct fold *f, gate_opcode extension, gate_id value)
{
    if (graph_type(f->g, value) == f->type)
        return value;
    bool is_narrower = fold_width(f, value) < type_at(f->m, f->type)->bits;
    return fold_into(f, is_narrower ? extension : GATE_OP_TRUNC, 0, value, 0, 0);
}

static gate_id fold_freeze(struct fold *f)
{
    switch (graph_op(f->g, f->values[0])) {
    case GATE_OP_CONST:
    case GATE_OP_ADDRESS:
    case GATE_OP_SLOT:
    case GATE_OP_FREEZE:
        return f->values[0];
    default:
        return 0;
    }
}

static gate_id apply_identities(struct fold *f)
{
    switch ((enum group)opcode_table[f->op].group) {
    case GROUP_VALUES:
        return f->op == GATE_OP_SELECT ? fold_select(f) : fold_freeze(f);
    case GROUP_INTEGER:
        return fold_integer(f);
    case GROUP_CHECKED:
        return fold_checked(f);
    case GROUP_FLOAT:
        return fold_float(f);
    case GROUP_COMPARE:
        return fold_compare(f);
    case GROUP_CONVERT:
        return fold_convert(f);
    case GROUP_MEMORY:
        return f->op == GATE_OP_OFFSET ? fold_offset(f) : fold_element(f);
    case GROUP_AGGREGATE:
        return fold_aggregate(f);
    case GROUP_STATE:
    case GROUP_DEPEND:
    case GROUP_CALL:
    case GROUP_RUNTIME:
        break;
    }
    return 0;
}

static gate_id apply_rules(struct fold *f)
{
    uint32_t known = 0;
    while (known < f->count && fold_is(f, f->values[known], GATE_OP_CONST))
        known++;
    gate_id result = known == f->count ? fold_constants(f) : 0;
    if (result)
        return result;
    /* With constants to the right, the other rules and the engines look in one place. */
    if (known == 1 && f->count == 2 &&
        (opcode_is_commutative(f->op) || opcode_table[f->op].group == GROUP_COMPARE))
        return fold_into(f, opcode_swapped(f->op), f->flags, f->values[1], f->values[0], 0);
    return apply_identities(f);
}

gate_id fold_gate(struct graph *g, const struct spec *spec)
{
    uint32_t first = opcode_first_value(spec->op, spec->count);
    if (first >= spec->count)
        return 0;
    struct fold f = {.g = g,
                     .m = g->module,
                     .op = spec->op,
                     .type = spec->type,
                     .flags = spec->flags,
                     .payload = spec->payload,
                     .count = spec->count - first,
                     .values = spec->inputs + first};
    gate_id result = FOLD_AGAIN;
    for (int round = 0; round < MOST_ROUNDS && result == FOLD_AGAIN; round++)
        result = apply_rules(&f);
    if (result && result != FOLD_AGAIN)
        return result;
    if (f.values != f.rewritten)
        return 0;
    struct spec simpler = {
        .op = f.op, .type = f.type, .flags = f.flags, .count = f.count, .inputs = f.values};
    return graph_add(g, &simpler);
}
