/* <gate/text.h> */
#include "api/boundary.h"
#include "base/file.h"
#include "host/environment.h"
#include "text/header.h"
#include "text/parse.h"
#include "text/print.h"

#include <gate/module.h>
#include <string.h>

/* Reading */

static bool check_parse(gate_module *m, const char *name, uint64_t flags)
{
    if (flags & ~(uint64_t)GATE_PARSE_DEBUG)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "unknown flags");
    return boundary_check_name(m, name) && !module_failed(m->ir);
}

gate_module *gate_module_parse(const char *name, const void *bytes, size_t size, const char *target,
                               uint64_t flags)
{
    gate_module *const m = gate_module_new(name, target);
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, m);
    if (check_parse(m, name, flags) && boundary_check_array(m, bytes, size, SIZE_MAX))
        parse_module(m->ir, &(struct parse_input){name, bytes, size, flags & GATE_PARSE_DEBUG});
    return m;
}

static void parse_file(gate_module *m, const char *name, const char *path, uint64_t flags)
{
    struct buffer text = {.arena = arena_new(m->arena)};
    if (file_read(path, &text, &m->ir->error))
        parse_module(m->ir,
                     &(struct parse_input){name, text.bytes, text.size, flags & GATE_PARSE_DEBUG});
    arena_free(text.arena);
}

static const char *input_name(const char *path)
{
    return path && !strcmp(path, "-") ? "<stdin>" : path;
}

gate_module *gate_module_parse_file(const char *path, const char *target, uint64_t flags)
{
    gate_module *const m = gate_module_new(input_name(path), target);
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, m);
    if (check_parse(m, path, flags))
        parse_file(m, input_name(path), path, flags);
    return m;
}

/* Writing */

/* Completes the circuits that can be, of which `only` may be the one wanted, and gives up the text
 * that was last returned. */
static struct buffer begin_text(gate_module *m, gate_circuit *only)
{
    if (only)
        circuit_settle(only);
    for (uint32_t i = 0; !only && i < m->circuits.count; i++) {
        gate_circuit *c = m->circuits.items[i];
        if (c && symbol_at(m->ir, c->symbol)->graph)
            circuit_settle(c);
    }
    arena_free(m->text_arena);
    m->text_arena = NULL;
    m->text_arena = arena_new(m->arena);
    return (struct buffer){.arena = m->text_arena};
}

static const char *module_text(gate_module *m)
{
    struct buffer text = begin_text(m, NULL);
    print_module(m->ir, &text);
    return text.bytes;
}

static const char *dot_text(gate_module *m, gate_circuit *only, gate_view view)
{
    if (view != GATE_VIEW_GATES && view != GATE_VIEW_BLOCKS) {
        boundary_fail(m, GATE_ERROR_ARGUMENT, "unknown view %d", (int)view);
        return NULL;
    }
    struct buffer text = begin_text(m, only);
    dot_write(m->ir, only ? only->symbol : 0, view, &text);
    return text.bytes;
}

static bool write_text(gate_module *m, const char *path, const char *text)
{
    return text && file_write(path, text, strlen(text), &m->ir->error);
}

const char *gate_module_text(gate_module *m)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, NULL);
    return module_text(m);
}

const char *gate_circuit_text(gate_circuit *c)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_CIRCUIT(c, NULL);
    struct buffer text = begin_text(c->module, c);
    print_circuit(c->graph, &text);
    return text.bytes;
}

const char *gate_module_dot(gate_module *m, gate_view view)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, NULL);
    return dot_text(m, NULL, view);
}

const char *gate_circuit_dot(gate_circuit *c, gate_view view)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_CIRCUIT(c, NULL);
    return dot_text(c->module, c, view);
}

bool gate_module_write_text(gate_module *m, const char *path)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, false);
    return boundary_check_name(m, path) && write_text(m, path, module_text(m));
}

bool gate_module_write_dot(gate_module *m, gate_view view, const char *path)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, false);
    return boundary_check_name(m, path) && write_text(m, path, dot_text(m, NULL, view));
}

bool gate_module_write_header(gate_module *m, const char *path)
{
    USE_DEFAULT_ENVIRONMENT();
    ENTER_MODULE(m, false);
    struct buffer text = begin_text(m, NULL);
    return boundary_check_name(m, path) && header_write(m->ir, &text) &&
           write_text(m, path, text.bytes);
}
