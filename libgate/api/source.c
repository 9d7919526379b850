/* The exports of <gate/source.h>, literals aside. */
#include "api/boundary.h"

#include <gate/source.h>
#include <string.h>

static bool set_source(gate_circuit *c, const char *file, struct source source)
{
    struct module *m = c->module->ir;
    source.file = source_at(m, c->source).file;
    if (!file || strcmp(file, name_text(m, source.file)) != 0) {
        if (!boundary_check_name(c->module, file))
            return false;
        source.file = name_intern(m, file);
    }
    if (!symbol_at(m, c->symbol)->source)
        symbol_at(m, c->symbol)->source = source_intern(m, source);
    source.scope = source_at(m, c->graph->source).scope;
    c->source = source_intern(m, source);
    return true;
}

bool gate_source_set(gate_circuit *c, const char *file, uint32_t line, uint32_t column)
{
    ENTER_CIRCUIT(c, false);
    return set_source(c, file, (struct source){.line = line, .column = column});
}

bool gate_source_set_range(gate_circuit *c, const char *file, uint32_t line, uint32_t column,
                           uint32_t end_line, uint32_t end_column)
{
    ENTER_CIRCUIT(c, false);
    return set_source(c, file, (struct source){0, line, column, end_line, end_column, 0});
}

const char *gate_ref_source_file(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    const struct module *m = c->module->ir;
    return id ? name_text(m, source_at(m, graph_note(c->graph, id).source).file) : NULL;
}

uint32_t gate_ref_source(gate_circuit *c, gate_ref ref, gate_source_part part)
{
    ENTER_CIRCUIT(c, 0);
    struct source source = source_at(c->module->ir, graph_note(c->graph, ref_of(c, ref)).source);
    const uint32_t parts[] = {source.line, source.column, source.end_line, source.end_column};
    return boundary_check_index(c->module, "part", part, COUNT_OF(parts)) ? parts[part] : 0;
}

static scope_id scope_of(gate_circuit *c, gate_scope scope)
{
    return handle_of_circuit(c, scope, HANDLE_SCOPE, c->module->ir->scopes.count);
}

static gate_scope scope_handle(const gate_circuit *c, scope_id id)
{
    return handle_make(c->tag, HANDLE_SCOPE, id);
}

static void enter_scope(gate_circuit *c, scope_id scope)
{
    struct source source = source_at(c->module->ir, c->source);
    source.scope = scope;
    c->source = source_intern(c->module->ir, source);
}

static scope_id add_inner_scope(struct graph *g)
{
    return scope_add(g->module,
                     (struct scope){source_at(g->module, g->source).scope, .source = g->source});
}

gate_scope gate_scope_begin(gate_circuit *c)
{
    ENTER_CIRCUIT(c, NULL);
    scope_id scope = add_inner_scope(c->graph);
    enter_scope(c, scope);
    return scope_handle(c, scope);
}

bool gate_scope_end(gate_circuit *c)
{
    ENTER_CIRCUIT(c, false);
    scope_id scope = source_at(c->module->ir, c->graph->source).scope;
    if (!scope)
        return boundary_fail(c->module, GATE_ERROR_STATE, "no scope is open");
    enter_scope(c, scope_at(c->module->ir, scope)->parent);
    return true;
}

bool gate_scope_resume(gate_circuit *c, gate_scope scope)
{
    ENTER_CIRCUIT(c, false);
    scope_id id = scope_of(c, scope);
    if (id)
        enter_scope(c, id);
    return id != 0;
}

gate_scope gate_ref_scope(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    source_id source = graph_note(c->graph, ref_of(c, ref)).source;
    return scope_handle(c, source_at(c->module->ir, source).scope);
}

gate_scope gate_scope_parent(gate_circuit *c, gate_scope scope)
{
    ENTER_CIRCUIT(c, NULL);
    scope_id id = scope_of(c, scope);
    return id ? scope_handle(c, scope_at(c->module->ir, id)->parent) : NULL;
}

static variable_id declare(gate_circuit *c, gate_var var)
{
    var_id id = var_of(c, var);
    return id ? builder_declare(c->builder, id) : 0;
}

bool gate_var_declare(gate_circuit *c, gate_var var)
{
    ENTER_CIRCUIT(c, false);
    return declare(c, var) != 0;
}

bool gate_ref_set_name(gate_circuit *c, gate_ref ref, const char *name)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = ref_of(c, ref);
    if (!id || !boundary_check_name(c->module, name))
        return false;
    graph_edit_note(c->graph, id)->name = name_intern(c->module->ir, name);
    return true;
}

const char *gate_ref_name(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    return id ? name_text(c->module->ir, graph_note(c->graph, id).name) : NULL;
}

static bool check_param(gate_circuit *c, uint32_t index)
{
    return boundary_check_index(c->module, "parameter", index, graph_signature(c->graph)->count);
}

bool gate_param_set_name(gate_circuit *c, uint32_t index, const char *name)
{
    ENTER_CIRCUIT(c, false);
    if (!check_param(c, index) || !boundary_check_name(c->module, name))
        return false;
    graph_edit_param_note(c->graph, index)->name = name_intern(c->module->ir, name);
    return true;
}

const char *gate_param_name(gate_circuit *c, uint32_t index)
{
    ENTER_CIRCUIT(c, NULL);
    return check_param(c, index) ? name_text(c->module->ir, graph_param_note(c->graph, index).name)
                                 : NULL;
}

static bool check_attribute(gate_module *m, const char *key, const char *value)
{
    return boundary_check_name(m, key) && boundary_check_name(m, value) &&
           (*key || boundary_fail(m, GATE_ERROR_ARGUMENT, "an attribute needs a key"));
}

static bool set_attribute(gate_module *m, attributes_id *list, const char *key, const char *value)
{
    name_id name = name_intern(m->ir, key);
    *list = attributes_with(m->ir, *list, name, name_intern(m->ir, value));
    return true;
}

static const char *get_attribute(gate_module *m, attributes_id list, const char *key)
{
    if (!boundary_check_name(m, key))
        return NULL;
    name_id name = pool_find(&m->ir->names, key, strlen(key));
    return name_text(m->ir, attributes_get(m->ir, list, name));
}

static const char *get_key(const gate_module *m, attributes_id id, size_t position)
{
    struct attributes list = attributes_at(m->ir, id);
    return position < list.count ? name_text(m->ir, list.items[position].key) : NULL;
}

bool gate_symbol_set_attribute(gate_module *m, gate_symbol symbol, const char *key,
                               const char *value)
{
    ENTER_MODULE(m, false);
    symbol_id id = symbol_of(m, symbol);
    return id && check_attribute(m, key, value) &&
           set_attribute(m, &symbol_at(m->ir, id)->attributes, key, value);
}

const char *gate_symbol_attribute(gate_module *m, gate_symbol symbol, const char *key)
{
    ENTER_MODULE(m, NULL);
    symbol_id id = symbol_of(m, symbol);
    return id ? get_attribute(m, symbol_at(m->ir, id)->attributes, key) : NULL;
}

const char *gate_symbol_attribute_key(gate_module *m, gate_symbol symbol, size_t position)
{
    ENTER_MODULE(m, NULL);
    symbol_id id = symbol_of(m, symbol);
    return id ? get_key(m, symbol_at(m->ir, id)->attributes, position) : NULL;
}

bool gate_param_set_attribute(gate_circuit *c, uint32_t index, const char *key, const char *value)
{
    ENTER_CIRCUIT(c, false);
    return check_param(c, index) && check_attribute(c->module, key, value) &&
           set_attribute(c->module, &graph_edit_param_note(c->graph, index)->attributes, key,
                         value);
}

const char *gate_param_attribute(gate_circuit *c, uint32_t index, const char *key)
{
    ENTER_CIRCUIT(c, NULL);
    if (!check_param(c, index))
        return NULL;
    return get_attribute(c->module, graph_param_note(c->graph, index).attributes, key);
}

const char *gate_param_attribute_key(gate_circuit *c, uint32_t index, size_t position)
{
    ENTER_CIRCUIT(c, NULL);
    if (!check_param(c, index))
        return NULL;
    return get_key(c->module, graph_param_note(c->graph, index).attributes, position);
}

bool gate_ref_set_attribute(gate_circuit *c, gate_ref ref, const char *key, const char *value)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = ref_of(c, ref);
    if (!id || !check_attribute(c->module, key, value))
        return false;
    enum shape shape = graph_shape(c->graph, id);
    if (shape != SHAPE_EFFECT && shape != SHAPE_END)
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT,
                             "got `%s`, expected an effect or the end of a block",
                             opcode_table[graph_op(c->graph, id)].name);
    return set_attribute(c->module, &graph_edit_note(c->graph, id)->attributes, key, value);
}

const char *gate_ref_attribute(gate_circuit *c, gate_ref ref, const char *key)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    return id ? get_attribute(c->module, graph_note(c->graph, id).attributes, key) : NULL;
}

const char *gate_ref_attribute_key(gate_circuit *c, gate_ref ref, size_t position)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    return id ? get_key(c->module, graph_note(c->graph, id).attributes, position) : NULL;
}

bool gate_var_set_attribute(gate_circuit *c, gate_var var, const char *key, const char *value)
{
    ENTER_CIRCUIT(c, false);
    variable_id id = check_attribute(c->module, key, value) ? declare(c, var) : 0;
    return id && set_attribute(c->module, &variable_at(c->module->ir, id)->attributes, key, value);
}

size_t gate_declared_count(gate_circuit *c)
{
    ENTER_CIRCUIT(c, 0);
    return c->graph->variables.count;
}

static const struct variable *read_declared(gate_circuit *c, size_t index)
{
    const id_vec *variables = &c->graph->variables;
    if (!boundary_check_index(c->module, "declared variable", index, variables->count))
        return NULL;
    return variable_at(c->module->ir, variables->items[index]);
}

const char *gate_declared_name(gate_circuit *c, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    const struct variable *variable = read_declared(c, index);
    return variable ? name_text(c->module->ir, variable->name) : NULL;
}

const char *gate_declared_attribute(gate_circuit *c, size_t index, const char *key)
{
    ENTER_CIRCUIT(c, NULL);
    const struct variable *variable = read_declared(c, index);
    return variable ? get_attribute(c->module, variable->attributes, key) : NULL;
}

const char *gate_declared_attribute_key(gate_circuit *c, size_t index, size_t position)
{
    ENTER_CIRCUIT(c, NULL);
    const struct variable *variable = read_declared(c, index);
    return variable ? get_key(c->module, variable->attributes, position) : NULL;
}
