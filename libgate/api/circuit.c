/* The life of a circuit behind its handle: built, then complete and open to edits. */
#include "api/boundary.h"
#include "engine/options.h"
#include "ir/chain.h"
#include "ir/make.h"

#include <inttypes.h>

gate_circuit *circuit_handle(gate_module *m, symbol_id symbol)
{
    if (!symbol)
        return NULL;
    if (symbol >= m->circuits.count)
        vec_resize(m->arena, &m->circuits, symbol + 1);
    if (!m->circuits.items[symbol]) {
        gate_circuit *c = NEW(m->arena, gate_circuit);
        *c = (gate_circuit){.module = m, .symbol = symbol, .tag = boundary_new_tag()};
        m->circuits.items[symbol] = c;
    }
    m->circuits.items[symbol]->graph = symbol_at(m->ir, symbol)->graph;
    return m->circuits.items[symbol];
}

bool circuit_is_blank(const gate_circuit *c)
{
    if (c->builder || c->was_built)
        return false;
    FOR_EACH_GATE(c->graph, id)
        if (id > ENTRY_START && !opcode_floats(graph_op(c->graph, id)))
            return false;
    return true;
}

struct builder *circuit_builder(gate_circuit *c)
{
    if (circuit_is_blank(c))
        c->builder = builder_new(c->graph);
    if (!c->builder)
        boundary_fail(c->module, GATE_ERROR_STATE,
                      "the circuit was read or made from raw gates, so only edits can change it; "
                      "effects go where gate_circuit_insert_before says");
    return c->builder;
}

static gate_id insert_effect(gate_circuit *c, const struct spec *values)
{
    const struct graph *g = c->graph;
    gate_id before = c->insert_before;
    if (graph_op(g, before) == GATE_OP_INVALID ||
        (graph_shape(g, before) != SHAPE_EFFECT && graph_shape(g, before) != SHAPE_END))
        return boundary_fail(c->module, GATE_ERROR_STATE, "the point of insertion is gone");
    return chain_insert(c->graph, before, values);
}

gate_ref circuit_add(gate_circuit *c, const struct spec *values)
{
    if (opcode_shape(values->op) != SHAPE_EFFECT)
        return ref_handle(c, make_gate(c->graph, values));
    if (c->insert_before)
        return ref_handle(c, insert_effect(c, values));
    struct builder *b = circuit_builder(c);
    return b ? ref_handle(c, builder_add(b, values)) : NULL;
}

bool circuit_end(gate_circuit *c, const struct spec *values)
{
    struct builder *b = circuit_builder(c);
    return b && builder_end(b, values);
}

bool circuit_check_flags(gate_circuit *c, uint64_t flags)
{
    return !(flags >> FLAG_COUNT) ||
           boundary_fail(c->module, GATE_ERROR_ARGUMENT, "unknown flags %#" PRIx64,
                         flags >> FLAG_COUNT << FLAG_COUNT);
}

bool circuit_complete(gate_circuit *c)
{
    if (!c->builder)
        return true;
    if (!builder_finish(c->builder))
        return false;
    builder_free(c->builder);
    graph_note_proof(c->graph, PROOF_BUILT);
    c->graph->source = c->source;
    c->builder = NULL;
    c->was_built = true;
    return true;
}

bool circuit_settle(gate_circuit *c)
{
    return !c->builder || (builder_is_closed(c->builder) && circuit_complete(c));
}

bool boundary_complete(gate_module *m)
{
    if (module_failed(m->ir))
        return false;
    for (symbol_id id = 1; id < m->circuits.count; id++)
        if (m->circuits.items[id] && symbol_at(m->ir, id)->graph &&
            !circuit_complete(circuit_handle(m, id)))
            return false;
    return true;
}

void boundary_end_compile(gate_module *m, const gate_options *options)
{
    if (!m || !options_or_default(options)->consumes_module)
        return;
    FOR_EACH_SYMBOL(m->ir, id)
        symbol_erase(m->ir, id);
}
