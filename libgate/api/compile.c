/* The exports of <gate/compile.h>. A compile works in a child of the module's arena, so running out
 * of memory in the module and in its copy take the same escape. */
#include "driver/compile.h"

#include "api/boundary.h"
#include "base/file.h"

#include <gate/compile.h>

struct result {
    struct compile compile;
    struct module *prepared;
    struct image *image; /* unless the output is text */
    struct buffer bytes;
    gate_object *object;
    struct arena *object_arena;
};

/* The caller frees the compile's arena, whatever the outcome. */
static bool run(gate_module *m, const gate_options *options, struct result *result)
{
    struct arena *arena = arena_new(m->arena);
    *result = (struct result){.compile = {.arena = arena, .options = options_or_default(options)},
                              .bytes = {.arena = arena}};
    if (boundary_complete(m))
        result->prepared = compile_prepare(&result->compile, m->ir);
    boundary_end_compile(m, options);
    if (!result->prepared)
        return false;
    return compile_write(&result->compile, result->prepared, &result->bytes, &result->image) ||
           error_copy(&m->ir->error, &result->prepared->error);
}

bool gate_compile_to_file(gate_module *m, gate_options *options, const char *path)
{
    ENTER_MODULE(m, false);
    if (!path)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "the path is NULL");
    struct result result;
    bool is_written = run(m, options, &result) &&
                      file_write(path, result.bytes.bytes, result.bytes.size, &m->ir->error);
    arena_free(result.compile.arena);
    return is_written;
}

static void list_symbols(gate_object *object, const struct module *m, const struct image *elf)
{
    uint32_t *entries = NEW_ARRAY(object->arena, uint32_t, m->symbols.count + 1);
    for (uint32_t i = 1; i < elf->symbols.count; i++)
        if (image_is_in_section(&elf->symbols.items[i]))
            entries[elf->symbols.items[i].origin] = i;
    FOR_EACH_SYMBOL(m, id) {
        if (!entries[id] || id == m->trap_stub)
            continue;
        const struct image_symbol *entry = &elf->symbols.items[entries[id]];
        const struct image_section *section = &elf->sections.items[entry->section];
        uint64_t tags = entry->type == STT_FUNC ? entry->value & m->target->code_tags : 0;
        struct object_symbol symbol = {
            .name = arena_string(object->arena, entry->name),
            .offset = section->type == SHT_NOBITS ? 0 : section->offset + entry->value - tags,
            .size = entry->size};
        vec_push(object->arena, &object->symbols, symbol);
    }
    arena_release(object->arena, entries, sizeof *entries * (m->symbols.count + 1));
}

static void make_object(void *context)
{
    struct result *result = context;
    gate_object *object = NEW(result->object_arena, gate_object);
    object->arena = object->bytes.arena = result->object_arena;
    buffer_append(&object->bytes, result->bytes.bytes, result->bytes.size);
    if (result->image)
        list_symbols(object, result->prepared, result->image);
    result->object = object;
}

gate_object *gate_compile(gate_module *m, gate_options *options)
{
    ENTER_MODULE(m, NULL);
    struct result result;
    if (run(m, options, &result)) {
        result.object_arena = arena_new_root();
        if (!result.object_arena || !arena_protect(result.object_arena, make_object, &result)) {
            arena_free(result.object_arena);
            error_out_of_memory(&m->ir->error);
        }
    }
    arena_free(result.compile.arena);
    return result.object;
}

void gate_object_free(gate_object *object)
{
    if (object)
        arena_free(object->arena);
}

const void *gate_object_bytes(gate_object *object)
{
    return object ? buffer_text(&object->bytes) : NULL;
}

size_t gate_object_size(gate_object *object)
{
    return object ? object->bytes.size : 0;
}

size_t gate_object_symbol_count(gate_object *object)
{
    return object ? object->symbols.count : 0;
}

static struct object_symbol symbol_of_object(const gate_object *object, size_t index)
{
    bool exists = object && index < object->symbols.count;
    return exists ? object->symbols.items[index] : (struct object_symbol){0};
}

const char *gate_object_symbol_name(gate_object *object, size_t index)
{
    return symbol_of_object(object, index).name;
}

uint64_t gate_object_symbol_offset(gate_object *object, size_t index)
{
    return symbol_of_object(object, index).offset;
}

uint64_t gate_object_symbol_size(gate_object *object, size_t index)
{
    return symbol_of_object(object, index).size;
}
