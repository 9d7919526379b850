/* Gathers the positions and strings that sites name. */
#include "engine/trap_sites.h"

#include "base/sort.h"
#include <string.h>

struct writer {
    struct arena *arena;
    const struct module *m;
    struct map seen;                     /* the ids of the positions */
    VEC(struct site_position) positions; /* with the ids of names in place of strings */
    struct map offsets;                  /* by the id of a name */
    struct buffer *out;
};

static void add_position(struct writer *w, source_id id)
{
    while (id && id != POSITION_IS_PASSED && !map_get(&w->seen, id)) {
        struct source source = source_at(w->m, id);
        scope_id scope = source.scope;
        while (scope && !scope_at(w->m, scope)->inlined)
            scope = scope_at(w->m, scope)->parent;
        struct scope call = scope ? *scope_at(w->m, scope) : (struct scope){0};
        map_put(w->arena, &w->seen, id, true);
        vec_push(w->arena, &w->positions,
                 (struct site_position){id, source.file, source.line, source.column, call.inlined,
                                        call.source});
        id = call.source;
    }
}

static uint32_t add_string(struct writer *w, name_id name)
{
    if (name && !map_get(&w->offsets, name)) {
        map_put(w->arena, &w->offsets, name, w->out->size);
        buffer_append(w->out, name_text(w->m, name), strlen(name_text(w->m, name)) + 1);
    }
    return name ? (uint32_t)map_get(&w->offsets, name) : 0;
}

/* The strings go after room for the rest, which is filled once their offsets are known. */
static void write_table(struct writer *w, struct code_site *sites, uint32_t count, id_vec sources)
{
    for (uint32_t i = 0; i < count; i++)
        add_position(w, sites[i].position);
    for (uint32_t i = 0; i < sources.count; i++)
        add_position(w, sources.items[i]);
    struct trap_table header = {TRAP_TABLE_MAGIC, .site_count = count,
                                .position_count = w->positions.count};
    size_t site_bytes = count * sizeof *sites;
    size_t position_bytes = w->positions.count * sizeof *w->positions.items;
    buffer_add_zeros(w->out, sizeof header + site_bytes + position_bytes);
    for (uint32_t i = 0; i < count; i++)
        sites[i].circuit =
            add_string(w, sites[i].circuit ? symbol_at(w->m, sites[i].circuit)->name : 0);
    for (uint32_t i = 0; i < w->positions.count; i++) {
        w->positions.items[i].file = add_string(w, w->positions.items[i].file);
        w->positions.items[i].inlined = add_string(w, w->positions.items[i].inlined);
    }
    buffer_add_zeros(w->out,
                     _Alignof(struct trap_table) - w->out->size % _Alignof(struct trap_table));
    header.size = (uint32_t)w->out->size;
    char *at = mempcpy(w->out->bytes, &header, sizeof header);
    if (count)
        at = mempcpy(at, sites, site_bytes);
    if (position_bytes) {
        SORT_BY(w->out->arena, w->positions.items, w->positions.count, id);
        memcpy(at, w->positions.items, position_bytes);
    }
}

static uint32_t find_handler(const struct module *m, struct image *image)
{
    const char *name = symbol_name(m, m->trap_handler);
    for (uint32_t i = 1; i < image->symbols.count; i++)
        if (image->symbols.items[i].origin == m->trap_handler)
            return i;
    return image_add_symbol(image, (struct image_symbol){arena_string(image->arena, name),
                                                         .origin = m->trap_handler,
                                                         .binding = STB_GLOBAL});
}

void trap_table_finish(const struct module *m, struct image *image)
{
    uint32_t index = image_find_section(image, TRAP_TABLE_SECTION);
    if (!index)
        return;
    struct image_section *section = image_section_at(image, index);
    struct buffer bare = section->contents;
    section->contents = (struct buffer){.arena = image->arena};
    section->alignment = _Alignof(struct trap_table);
    write_table(&(struct writer){image->arena, m, .out = &section->contents},
                arena_copy(image->arena, bare.bytes, bare.size),
                bare.size / sizeof(struct code_site), m->trap_sources);
    for (uint32_t i = 0; i < section->relocations.count; i++)
        section->relocations.items[i].offset += sizeof(struct trap_table);
    if (!m->trap_handler || !m->target->linking)
        return;
    section->flags |= SHF_WRITE;
    image_relocate(image, index,
                   (struct image_relocation){offsetof(struct trap_table, trap_handler), 0,
                                             find_handler(m, image),
                                             m->target->linking->absolute_word});
}

const struct trap_table *trap_table_of_positions(struct arena *arena, const struct module *m,
                                                 id_vec sources)
{
    struct buffer out = {.arena = arena};
    write_table(&(struct writer){arena, m, .out = &out}, NULL, 0, sources);
    return (const struct trap_table *)out.bytes;
}
