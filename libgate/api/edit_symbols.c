/* The exports of <gate/edit.h> that add, erase and relate symbols. */
#include "api/boundary.h"
#include "opt/clone.h"
#include "opt/references.h"

#include <gate/edit.h>

gate_circuit *gate_circuit_clone(gate_circuit *c, const char *name)
{
    ENTER_CIRCUIT(c, NULL);
    if (!boundary_check_name(c->module, name) || !circuit_complete(c))
        return NULL;
    symbol_id copy = clone_circuit(c->graph, name);
    return copy ? circuit_handle(c->module, copy) : NULL;
}

/* Completes the circuits of the module that a copy is taken from, under that module's escape. */
static bool settle_source(gate_circuit *original)
{
    ENTER_CIRCUIT(original, false);
    gate_module *m = original->module;
    for (uint32_t i = 0; i < m->circuits.count; i++) {
        gate_circuit *c = m->circuits.items[i];
        if (c && symbol_at(m->ir, c->symbol)->graph)
            circuit_settle(c);
    }
    return circuit_settle(original);
}

gate_circuit *gate_module_copy_circuit(gate_module *m, gate_circuit *original, const char *name)
{
    bool is_ready = settle_source(original);
    ENTER_MODULE(m, NULL);
    if (!is_ready) {
        boundary_fail(m, GATE_ERROR_HANDLE, "the circuit is NULL, erased or unfinished");
        return NULL;
    }
    if (module_failed(m->ir) || !boundary_check_name(m, name))
        return NULL;
    symbol_id copy = clone_circuit_into(m->ir, original->graph, name);
    return copy ? circuit_handle(m, copy) : NULL;
}

/* The ids of an array of symbols, in the module's own buffer. */
static bool read_symbols(gate_module *m, const gate_symbol *items, size_t count)
{
    if (!boundary_check_array(m, items, count, LIMIT_GATES))
        return false;
    vec_resize(m->arena, &m->ids, count);
    for (size_t i = 0; i < count; i++)
        if (!(m->ids.items[i] = symbol_of(m, items[i])))
            return false;
    return true;
}

static bool erase_symbols(gate_module *m, const gate_symbol *items, size_t count)
{
    if (!read_symbols(m, items, count))
        return false;
    struct reference obstacle = erase_unreferenced(m->ir, m->ids.items, m->ids.count);
    return !obstacle.to ||
           boundary_fail(
               m, GATE_ERROR_STATE, "%s is still used by %s", symbol_name(m->ir, obstacle.to),
               obstacle.from ? symbol_name(m->ir, obstacle.from)
                             : "the module, as a constructor or its trap handler or flag");
}

bool gate_symbol_erase(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, false);
    return erase_symbols(m, &symbol, 1);
}

bool gate_module_erase_symbols(gate_module *m, const gate_symbol *items, size_t count)
{
    ENTER_MODULE(m, false);
    return erase_symbols(m, items, count);
}

bool gate_module_keep_reached(gate_module *m, const gate_symbol *items, size_t count)
{
    ENTER_MODULE(m, false);
    if (!boundary_complete(m) || !read_symbols(m, items, count))
        return false;
    erase_unreachable_symbols(m->ir, m->ids.items, m->ids.count);
    return true;
}

static gate_circuit *find_user(gate_module *m, symbol_id used, symbol_id start)
{
    for (symbol_id id = start; used && id; id = symbol_at(m->ir, id)->next)
        if (symbol_at(m->ir, id)->graph && references_include(m->ir, id, used))
            return circuit_handle(m, id);
    return NULL;
}

gate_circuit *gate_symbol_first_user(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, NULL);
    return find_user(m, symbol_of(m, symbol), m->ir->first_symbol);
}

gate_circuit *gate_symbol_next_user(gate_module *m, gate_symbol symbol, gate_circuit *user)
{
    ENTER_MODULE(m, NULL);
    if (!user || user->module != m || !symbol_at(m->ir, user->symbol)->graph) {
        boundary_fail(m, GATE_ERROR_HANDLE, "the circuit is NULL, erased or another module's");
        return NULL;
    }
    return find_user(m, symbol_of(m, symbol), symbol_at(m->ir, user->symbol)->next);
}
