/* The exports of <gate/symbol.h>. */
#include "api/boundary.h"

#include <gate/symbol.h>

static symbol_id add(gate_module *m, gate_symbol_kind kind, const char *name, gate_type type)
{
    return boundary_check_name(m, name) ? symbol_add(m->ir, kind, name, type_of(m, type)) : 0;
}

static symbol_id add_unique(gate_module *m, gate_symbol_kind kind, const char *name, gate_type type)
{
    return boundary_check_name(m, name) ? symbol_add_unique(m->ir, kind, name, type_of(m, type))
                                        : 0;
}

static symbol_id find_or_add(gate_module *m, gate_symbol_kind kind, const char *name,
                             gate_type type)
{
    type_id wanted = type_of(m, type);
    if (!wanted || !boundary_check_name(m, name))
        return 0;
    symbol_id id = symbol_find(m->ir, name);
    if (!id || symbol_at(m->ir, id)->kind != kind)
        return symbol_add(m->ir, kind, name, wanted);
    type_id found = symbol_at(m->ir, id)->type;
    if (found != wanted)
        return boundary_fail(m, GATE_ERROR_TYPE, "%s is %s already, not %s", name,
                             type_name(m->ir, found), type_name(m->ir, wanted));
    return id;
}

gate_circuit *gate_circuit_new(gate_module *m, const char *name, gate_type signature)
{
    ENTER_MODULE(m, NULL);
    return circuit_handle(m, add(m, GATE_SYMBOL_CIRCUIT, name, signature));
}

gate_circuit *gate_circuit_new_unique(gate_module *m, const char *name, gate_type signature)
{
    ENTER_MODULE(m, NULL);
    return circuit_handle(m, add_unique(m, GATE_SYMBOL_CIRCUIT, name, signature));
}

gate_module *gate_circuit_module(gate_circuit *c)
{
    return c ? c->module : NULL;
}

gate_symbol gate_circuit_symbol(gate_circuit *c)
{
    ENTER_CIRCUIT(c, NULL);
    return symbol_handle(c->module, c->symbol);
}

gate_symbol gate_global_new(gate_module *m, const char *name, gate_type type)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, add(m, GATE_SYMBOL_GLOBAL, name, type));
}

gate_symbol gate_global_new_unique(gate_module *m, const char *name, gate_type type)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, add_unique(m, GATE_SYMBOL_GLOBAL, name, type));
}

gate_symbol gate_global_find_or_new(gate_module *m, const char *name, gate_type type)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, find_or_add(m, GATE_SYMBOL_GLOBAL, name, type));
}

bool gate_global_set_initializer(gate_module *m, gate_symbol global, gate_constant value)
{
    ENTER_MODULE(m, false);
    symbol_id id = symbol_of(m, global);
    return id && symbol_set_initializer(m->ir, id, constant_of(m, value));
}

/* All zero, with an error, for a bad handle. */
static struct symbol read_symbol(gate_module *m, gate_symbol symbol)
{
    symbol_id id = symbol_of(m, symbol);
    return id ? *symbol_at(m->ir, id) : (struct symbol){0};
}

gate_constant gate_global_initializer(gate_module *m, gate_symbol global)
{
    ENTER_MODULE(m, NULL);
    struct symbol symbol = read_symbol(m, global);
    if (symbol.kind == GATE_SYMBOL_GLOBAL)
        return constant_handle(m, symbol.value);
    boundary_fail(m, GATE_ERROR_ARGUMENT, "%s is no global", name_text(m->ir, symbol.name));
    return NULL;
}

gate_symbol gate_import(gate_module *m, const char *name, gate_type type)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, find_or_add(m, GATE_SYMBOL_IMPORT, name, type));
}

gate_symbol gate_alias_new(gate_module *m, const char *name, gate_symbol target, int64_t offset)
{
    ENTER_MODULE(m, NULL);
    symbol_id named = symbol_of(m, target);
    if (!named || !boundary_check_name(m, name))
        return NULL;
    const char *fault = symbol_alias_fault(m->ir, named, offset);
    if (fault) {
        boundary_fail(m, GATE_ERROR_ARGUMENT, "%s: %s", name, fault);
        return NULL;
    }
    symbol_id id = symbol_add(m->ir, GATE_SYMBOL_ALIAS, name, symbol_at(m->ir, named)->type);
    if (id) {
        symbol_set_alias(m->ir, id, named, offset);
        symbol_at(m->ir, id)->flags = symbol_at(m->ir, named)->flags & GATE_SYMBOL_THREAD_LOCAL;
    }
    return symbol_handle(m, id);
}

bool gate_module_add_constructor(gate_module *m, gate_symbol function, uint32_t priority)
{
    ENTER_MODULE(m, false);
    return module_add_constructor(m->ir,
                                  (struct constructor){symbol_of(m, function), priority, false});
}

bool gate_module_add_destructor(gate_module *m, gate_symbol function, uint32_t priority)
{
    ENTER_MODULE(m, false);
    return module_add_constructor(m->ir,
                                  (struct constructor){symbol_of(m, function), priority, true});
}

gate_symbol gate_module_find_symbol(gate_module *m, const char *name)
{
    ENTER_MODULE(m, NULL);
    return boundary_check_name(m, name) ? symbol_handle(m, symbol_find(m->ir, name)) : NULL;
}

gate_symbol gate_module_first_symbol(gate_module *m)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, m->ir->first_symbol);
}

gate_symbol gate_symbol_next(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, read_symbol(m, symbol).next);
}

static bool move(gate_module *m, gate_symbol symbol, gate_symbol other, bool after)
{
    symbol_id id = symbol_of(m, symbol);
    symbol_id neighbour = symbol_of(m, other);
    if (!id || !neighbour)
        return false;
    symbol_move(m->ir, id, after ? symbol_at(m->ir, neighbour)->next : neighbour);
    return true;
}

bool gate_symbol_move_before(gate_module *m, gate_symbol symbol, gate_symbol other)
{
    ENTER_MODULE(m, false);
    return move(m, symbol, other, false);
}

bool gate_symbol_move_after(gate_module *m, gate_symbol symbol, gate_symbol other)
{
    ENTER_MODULE(m, false);
    return move(m, symbol, other, true);
}

gate_symbol_kind gate_symbol_get_kind(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, GATE_SYMBOL_INVALID);
    return read_symbol(m, symbol).kind;
}

const char *gate_symbol_name(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, NULL);
    name_id name = read_symbol(m, symbol).name;
    return name ? name_text(m->ir, name) : NULL;
}

const char *gate_symbol_given_name(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, NULL);
    name_id name = read_symbol(m, symbol).given_name;
    return name ? name_text(m->ir, name) : NULL;
}

gate_type gate_symbol_type(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, read_symbol(m, symbol).type);
}

gate_circuit *gate_symbol_circuit(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, NULL);
    const struct graph *g = read_symbol(m, symbol).graph;
    return g ? circuit_handle(m, g->symbol) : NULL;
}

gate_linkage gate_symbol_linkage(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, GATE_LINKAGE_EXPORT);
    return read_symbol(m, symbol).linkage;
}

bool gate_symbol_set_linkage(gate_module *m, gate_symbol symbol, gate_linkage linkage)
{
    ENTER_MODULE(m, false);
    symbol_id id = symbol_of(m, symbol);
    return id && symbol_set_linkage(m->ir, id, linkage);
}

uint64_t gate_symbol_flags(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, 0);
    return read_symbol(m, symbol).flags;
}

bool gate_symbol_set_flags(gate_module *m, gate_symbol symbol, uint64_t flags)
{
    ENTER_MODULE(m, false);
    symbol_id id = symbol_of(m, symbol);
    return id && symbol_set_flags(m->ir, id, flags);
}

bool gate_symbol_set_alignment(gate_module *m, gate_symbol symbol, uint32_t alignment)
{
    ENTER_MODULE(m, false);
    symbol_id id = symbol_of(m, symbol);
    return id && symbol_set_alignment(m->ir, id, alignment);
}
