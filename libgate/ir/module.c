/* Making and copying modules, and what they hold besides their tables. */
#include "ir/graph.h"

#include <string.h>

enum {
    LOWEST_PRIORITY = 65535
};

static const atomic_bool never;

static void release_error(void *error)
{
    error_clear(error);
}

static struct module *allocate(struct arena *arena)
{
    struct module *m = NEW(arena, struct module);
    arena_defer(arena, release_error, &m->error);
    arena_defer(arena, release_error, &m->warnings);
    m->arena = arena;
    return m;
}

struct module *module_new(struct arena *arena, const char *name)
{
    struct module *m = allocate(arena);
    m->target = target_host();
    m->cancelled = &never;
    m->name = name_intern(m, name);
    type_add_builtins(m);
    return m;
}

bool module_set_target(struct module *m, const char *triple)
{
    const struct target *target = strlen(triple) < 100 ? target_find(triple) : NULL;
    if (!target)
        return module_fail(m, GATE_ERROR_TARGET, "unknown target '%s': the targets are %s", triple,
                           target_list(m->arena));
    m->target_is_explicit = true;
    if (target->index != m->target->index) {
        m->target = target;
        m->types = (struct pool){0};
        type_add_builtins(m);
    }
    return true;
}

/* The copy's symbols still have the original's graphs. */
static struct module *copy_tables(struct arena *arena, const struct module *m)
{
    struct module *copy = allocate(arena);
    *copy = *m;
    copy->arena = arena;
    copy->error = copy->warnings = (struct error){0};
    copy->cancelled = &never;
    copy->scratch = NULL;
    copy->scratch_size = 0;
    pool_copy(arena, &copy->names, &m->names);
    pool_copy(arena, &copy->types, &m->types);
    pool_copy(arena, &copy->constants, &m->constants);
    pool_copy(arena, &copy->accesses, &m->accesses);
    pool_copy(arena, &copy->sources, &m->sources);
    pool_copy(arena, &copy->attribute_lists, &m->attribute_lists);
    pool_copy(arena, &copy->literals, &m->literals);
    vec_copy(arena, &copy->regions, &m->regions);
    vec_copy(arena, &copy->scopes, &m->scopes);
    vec_copy(arena, &copy->variables, &m->variables);
    vec_copy(arena, &copy->symbols, &m->symbols);
    vec_copy(arena, &copy->symbol_by_name, &m->symbol_by_name);
    vec_copy(arena, &copy->constructors, &m->constructors);
    vm_copy(arena, &copy->vm, &m->vm);
    return copy;
}

struct module *module_take(struct arena *arena, struct module *m)
{
    struct module *copy = copy_tables(arena, m);
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (!g)
            continue;
        symbol_at(m, id)->graph = graph_new(m, id);
        symbol_at(m, id)->graph->vm = g->vm;
        arena_move(g->arena, arena);
        g->module = copy;
    }
    return copy;
}

struct module *module_copy(struct arena *arena, const struct module *m)
{
    struct module *copy = copy_tables(arena, m);
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph)
            symbol_at(copy, id)->graph = graph_copy(copy, id, symbol_at(m, id)->graph);
    return copy;
}

bool module_add_constructor(struct module *m, struct constructor constructor)
{
    if (!constructor.function)
        return false;
    const struct type *type = type_at(m, symbol_at(m, constructor.function)->type);
    if (type->kind != GATE_TYPE_FUNCTION || type->convention != GATE_CONVENTION_C || type->count)
        return module_fail(m, GATE_ERROR_TYPE,
                           "%s: a constructor or destructor is a C function without parameters",
                           symbol_name(m, constructor.function));
    if (constructor.priority > LOWEST_PRIORITY)
        return module_fail(m, GATE_ERROR_ARGUMENT, "a priority is at most %d, not %u",
                           LOWEST_PRIORITY, constructor.priority);
    vec_push(m->arena, &m->constructors, constructor);
    return true;
}

bool module_set_trap_handler(struct module *m, symbol_id handler)
{
    if (!handler)
        return false;
    type_id expected = type_plain_function(m, TYPE_VOID, &(type_id){TYPE_I32}, 1);
    if (symbol_at(m, handler)->type != expected)
        return module_fail(m, GATE_ERROR_TYPE, "the trap handler %s is %s, expected %s",
                           symbol_name(m, handler), type_name(m, symbol_at(m, handler)->type),
                           type_name(m, expected));
    m->trap_handler = handler;
    return true;
}

bool module_fail(struct module *m, gate_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vset(&m->error, code, format, arguments);
    va_end(arguments);
    return false;
}

void module_run_cancellable(struct module *m, const atomic_bool *flag, void (*body)(void *),
                            void *context)
{
    m->cancelled = flag;
    bool has_finished = arena_protect(m->arena, body, context);
    m->cancelled = &never;
    if (!has_finished && m->error.code != GATE_ERROR_CANCELLED)
        arena_exhausted(m->arena);
}

void module_abandon(struct module *m)
{
    error_clear(&m->error);
    module_fail(m, GATE_ERROR_CANCELLED, "the compile was cancelled");
    arena_exhausted(m->arena);
}

void module_warn(struct module *m, struct arena *scratch, const char *lines)
{
    const char *earlier =
        m->warnings.code ? arena_string(scratch, error_message(&m->warnings)) : "";
    error_clear(&m->warnings);
    error_set(&m->warnings, GATE_ERROR_UNSUPPORTED, "%s%s", earlier, lines);
}

void *module_scratch(struct module *m, size_t size)
{
    if (size > m->scratch_size) {
        m->scratch = arena_resize(m->arena, m->scratch, m->scratch_size, size);
        m->scratch_size = size;
    }
    return memset(m->scratch, 0, size);
}

name_id name_intern(struct module *m, const char *text)
{
    return text ? name_intern_bytes(m, text, strlen(text)) : 0;
}

name_id name_intern_bytes(struct module *m, const char *bytes, size_t size)
{
    return size ? pool_intern(m->arena, &m->names, bytes, size) : 0;
}
