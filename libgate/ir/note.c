/* What a front end has said about a graph's gates and parameters, and errors that cite it. */
#include "ir/graph.h"

struct gate_note *graph_edit_note(struct graph *g, gate_id id)
{
    if (id >= g->notes.count)
        vec_resize(g->arena, &g->notes, id + 1);
    return &g->notes.items[id];
}

struct param_note graph_param_note(const struct graph *g, uint32_t index)
{
    return index < g->params.count ? g->params.items[index] : (struct param_note){0};
}

struct param_note *graph_edit_param_note(struct graph *g, uint32_t index)
{
    if (index >= g->params.count)
        vec_resize(g->arena, &g->params, index + 1);
    return &g->params.items[index];
}

__attribute__((format(printf, 4, 0))) static bool fail(const struct graph *g, source_id at,
                                                       gate_error_code code, const char *format,
                                                       va_list arguments)
{
    struct module *m = g->module;
    if (module_failed(m))
        return false;
    struct buffer text = {.arena = arena_new(m->arena)};
    struct source source = source_at(m, at);
    if (source.line && source.column)
        buffer_format(&text, "%s:%u:%u: ", name_text(m, source.file), source.line, source.column);
    else if (source.line)
        buffer_format(&text, "%s:%u: ", name_text(m, source.file), source.line);
    buffer_format(&text, "%s: ", symbol_name(m, g->symbol));
    buffer_vformat(&text, format, arguments);
    module_fail(m, code, "%s", text.bytes);
    arena_free(text.arena);
    return false;
}

bool graph_fail(const struct graph *g, gate_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(g, g->source, code, format, arguments);
    va_end(arguments);
    return false;
}

bool graph_fail_at(const struct graph *g, gate_id id, gate_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(g, graph_note(g, id).source, code, format, arguments);
    va_end(arguments);
    return false;
}
