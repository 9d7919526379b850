/* Entering an export, reporting its misuse, and checking the handles that it is given. */
#include "api/boundary.h"

#include <stdatomic.h>
#include <string.h>

static const char *const handle_names[] = {
    [HANDLE_REF] = "gate",      [HANDLE_LABEL] = "label",       [HANDLE_VAR] = "variable",
    [HANDLE_TYPE] = "type",     [HANDLE_CONSTANT] = "constant", [HANDLE_SYMBOL] = "symbol",
    [HANDLE_ACCESS] = "access", [HANDLE_REGION] = "region",     [HANDLE_LITERAL] = "literal",
    [HANDLE_SCOPE] = "scope",   [HANDLE_STUB] = "stub",         [HANDLE_BLOCK] = "block",
    [HANDLE_UNIT] = "unit",     [HANDLE_USE] = "use",
};

uint32_t boundary_new_tag(void)
{
    static _Atomic uint32_t last;
    uint32_t tag;
    do
        tag = atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
    while (!tag);
    return tag;
}

struct birth {
    struct arena *arena;
    const char *name;
    gate_module *module;
};

static void make_module(void *context)
{
    struct birth *birth = context;
    birth->module = NEW(birth->arena, gate_module);
    *birth->module = (gate_module){.arena = birth->arena,
                                   .ir = module_new(birth->arena, birth->name),
                                   .tag = boundary_new_tag(),
                                   .folding = true};
}

gate_module *boundary_new_module(const char *name)
{
    struct birth birth = {.arena = arena_new_root(), .name = name};
    if (birth.arena && arena_protect(birth.arena, make_module, &birth))
        return birth.module;
    arena_free(birth.arena);
    return NULL;
}

bool boundary_enter_module(gate_module *m, const char *call, jmp_buf *escape)
{
    if (!m || m->ir->error.code == GATE_ERROR_MEMORY)
        return false;
    m->call = call;
    m->called = NULL;
    arena_set_escape(m->arena, escape);
    return true;
}

bool boundary_enter_circuit(gate_circuit *c, const char *call, jmp_buf *escape)
{
    if (!c || !boundary_enter_module(c->module, call, escape))
        return false;
    struct module *m = c->module->ir;
    c->module->called = c->graph = symbol_at(m, c->symbol)->graph;
    if (c->graph)
        graph_start_editing(c->graph, c->source, c->module->folding);
    /* The escape is not armed yet, and module_fail never takes it. */
    return c->graph || module_fail(m, GATE_ERROR_HANDLE, "%s: %s: the circuit was erased",
                                   symbol_name(m, c->symbol), call);
}

bool boundary_fail(gate_module *m, gate_error_code code, const char *format, ...)
{
    if (module_failed(m->ir))
        return false;
    struct buffer text = {.arena = arena_new(m->arena)};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    if (m->called)
        graph_fail(m->called, code, "%s: %s", m->call, buffer_text(&text));
    else
        module_fail(m->ir, code, "%s: %s", m->call, buffer_text(&text));
    arena_free(text.arena);
    return false;
}

bool boundary_check_array(gate_module *m, const void *items, size_t count, size_t limit)
{
    if (count > limit)
        return boundary_fail(m, GATE_ERROR_LIMIT, "the count is %zu, and the limit %zu", count,
                             limit);
    return items || !count ||
           boundary_fail(m, GATE_ERROR_ARGUMENT, "the array is NULL, but its count is %zu", count);
}

bool boundary_check_name(gate_module *m, const char *name)
{
    if (!name)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "a name is NULL");
    return strnlen(name, LIMIT_NAME + 1) <= LIMIT_NAME ||
           boundary_fail(m, GATE_ERROR_LIMIT, "a name has more than %d bytes", LIMIT_NAME);
}

bool boundary_check_index(gate_module *m, const char *what, uint64_t index, uint64_t count)
{
    return index < count ||
           boundary_fail(m, GATE_ERROR_ARGUMENT, "there is no %s %llu among %llu", what,
                         (unsigned long long)index, (unsigned long long)count);
}

uint32_t boundary_narrow(uint64_t number)
{
    return number > UINT32_MAX ? UINT32_MAX : (uint32_t)number;
}

uint32_t *boundary_ids(gate_module *m, size_t count)
{
    vec_reserve(m->arena, &m->ids, count + 1);
    return m->ids.items;
}

uint32_t handle_id(const void *handle, uint32_t tag, enum handle_kind kind, uint32_t highest)
{
    uint32_t id = (uintptr_t)handle & ((1U << HANDLE_ID_BITS) - 1);
    return id <= highest && handle == handle_make(tag, kind, id) ? id : 0;
}

uint32_t handle_of_module(gate_module *m, const void *handle, enum handle_kind kind,
                          uint32_t highest)
{
    uint32_t id = handle_id(handle, m->tag, kind, highest);
    if (!id)
        boundary_fail(m, GATE_ERROR_HANDLE, "the %s is %s", handle_names[kind],
                      handle ? "not one of this module" : "NULL");
    return id;
}

uint32_t handle_of_circuit(gate_circuit *c, const void *handle, enum handle_kind kind,
                           uint32_t highest)
{
    uint32_t id = handle_id(handle, c->tag, kind, highest);
    if (!id)
        boundary_fail(c->module, GATE_ERROR_HANDLE, "the %s is %s", handle_names[kind],
                      handle ? "not one of this circuit" : "NULL");
    return id;
}

type_id type_of(gate_module *m, gate_type type)
{
    return handle_of_module(m, type, HANDLE_TYPE, pool_count(&m->ir->types));
}

constant_id constant_of(gate_module *m, gate_constant constant)
{
    return handle_of_module(m, constant, HANDLE_CONSTANT, pool_count(&m->ir->constants));
}

symbol_id symbol_of(gate_module *m, gate_symbol symbol)
{
    symbol_id id = handle_of_module(m, symbol, HANDLE_SYMBOL, m->ir->symbols.count);
    if (id && symbol_at(m->ir, id)->kind == GATE_SYMBOL_INVALID)
        return boundary_fail(m, GATE_ERROR_HANDLE, "the symbol %s was erased",
                             symbol_name(m->ir, id));
    return id;
}

bool access_of(gate_module *m, gate_access access, access_id *id)
{
    uint32_t number = handle_of_module(m, access, HANDLE_ACCESS, pool_count(&m->ir->accesses) + 1);
    *id = number ? number - 1 : 0;
    return number != 0;
}

gate_id ref_of(gate_circuit *c, gate_ref ref)
{
    gate_id id = handle_of_circuit(c, ref, HANDLE_REF, graph_bound(c->graph) - 1);
    if (!id || graph_op(c->graph, id) != GATE_OP_INVALID)
        return id;
    id = graph_resolve_and_shorten(c->graph, id);
    return id ? id : boundary_fail(c->module, GATE_ERROR_HANDLE, "the gate was erased");
}

label_id label_of(gate_circuit *c, gate_label label)
{
    const struct builder *b = circuit_builder(c);
    return b ? handle_of_circuit(c, label, HANDLE_LABEL, builder_label_count(b)) : 0;
}

var_id var_of(gate_circuit *c, gate_var var)
{
    const struct builder *b = circuit_builder(c);
    return b ? handle_of_circuit(c, var, HANDLE_VAR, builder_variable_count(b)) : 0;
}

gate_id *refs_of(gate_circuit *c, uint32_t skip, const gate_ref *items, size_t count)
{
    if (!boundary_check_array(c->module, items, count, LIMIT_INPUTS))
        return NULL;
    gate_id *ids = boundary_ids(c->module, skip + count);
    for (size_t i = 0; i < count; i++) {
        ids[skip + i] = ref_of(c, items[i]);
        if (!ids[skip + i])
            return NULL;
    }
    return ids;
}
