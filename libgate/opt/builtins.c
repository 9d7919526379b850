/* Calls of the C library that a few gates do better: a short `memcmp` that is only tested for
 * equality.
 *
 *     %order = call @memcmp(%p, %q, 4)          %a = load i32 %p align(1)
 *     %same = eq i32 %order, 0           =>     %b = load i32 %q align(1)
 *                                               %same = eq i32 %a, %b
 *
 * Only an import with `c_rules` is known by its name, and only in a circuit without `no_builtin`.
 */
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/pass.h"

#include <string.h>

enum {
    MOST_COMPARED = 16 /* bytes */
};

static bool calls_memcmp(const struct graph *g, gate_id call)
{
    symbol_id id = graph_value_count(g, call) == 4 && graph_type(g, call) == TYPE_I32
                       ? query_callee(g, call)
                       : 0;
    if (!id || graph_gate(g, call)->flags)
        return false;
    const struct symbol *callee = symbol_at(g->module, id);
    const char *name = symbol_name(g->module, id);
    return callee->kind == GATE_SYMBOL_IMPORT && callee->flags & GATE_SYMBOL_C_RULES &&
           (!strcmp(name, "memcmp") || !strcmp(name, "bcmp")) &&
           graph_type(g, graph_value(g, call, 1)) == TYPE_PTR &&
           graph_type(g, graph_value(g, call, 2)) == TYPE_PTR;
}

static bool is_only_tested(const struct graph *g, gate_id id)
{
    FOR_EACH_USE(g, id, use) {
        gate_id user = edge_user(g, use);
        uint128 bits;
        if (edge_is_value(g, use) && (opcode_table[graph_op(g, user)].rule != RULE_EQUALITY ||
                                      !query_bits(g, graph_input(g, user, 1), &bits) || bits))
            return false;
    }
    return true;
}

static gate_id load_piece(struct graph *g, gate_id call, uint32_t operand, type_id type,
                          uint32_t offset)
{
    access_id access = access_intern(g->module, (struct access){.alignment = 1});
    return chain_insert(
        g, call,
        &(struct spec){GATE_OP_LOAD, type, .payload = access,
                       INPUTS(make_offset(g, graph_value(g, call, operand), offset))});
}

/* One word of each side is enough, or two that may overlap. */
static gate_id make_difference(struct graph *g, gate_id call, uint32_t size)
{
    uint32_t piece = sizeof(uint64_t);
    while (piece > size)
        piece /= 2;
    type_id type = type_int(g->module, 8 * piece);
    gate_id bits = make_zero(g, type);
    for (uint32_t done = 0; done < size; done += piece) {
        uint32_t offset = done ? size - piece : 0;
        gate_id left = load_piece(g, call, 1, type, offset);
        bits = make_binary(g, GATE_OP_OR, bits,
                           make_binary(g, GATE_OP_XOR, left, load_piece(g, call, 2, type, offset)));
    }
    return make_convert(g, GATE_OP_ZEXT, make_binary(g, GATE_OP_NE, bits, make_zero(g, type)),
                        TYPE_I32);
}

bool expand_builtins(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool changed = false;
    if (symbol_at(g->module, g->symbol)->flags & GATE_SYMBOL_NO_BUILTIN)
        return false;
    FOR_EACH_GATE(g, id) {
        uint128 size;
        if (graph_op(g, id) != GATE_OP_CALL || !calls_memcmp(g, id) ||
            !query_bits(g, graph_value(g, id, 3), &size) || !size || size > MOST_COMPARED ||
            !is_only_tested(g, id))
            continue;
        pass_work_on(g, id);
        chain_remove(g, id, make_difference(g, id, (uint32_t)size));
        changed = true;
    }
    return changed;
}
