/* The fast engine: a module's circuits and data become one image.
 *
 * A large module is cut into parts, which threads may compile at once and which are then joined.
 * The cuts depend on the module alone, so the bytes are the same with any number of threads. */
#include "fast/fast.h"

#include "engine/helpers.h"
#include "engine/stack_maps.h"
#include "engine/workers.h"
#include "fast/compiler.h"
#include "fast/coverage.h"
#include "image/lines.h"
#include "lower/legalize/legalize.h"

enum {
    MOST_NEAR_DATA_BYTES = 1 << 29,
    PART_GATES = 1 << 15, /* a few milliseconds of work */
    MOST_PARTS = 64,      /* each has a table of all the module's symbols */
};

struct generation {
    struct module *m;
    struct module_compiler shared;
    id_vec circuits;
    id_vec part_ends; /* among those */
    struct image **images;
};

static bool has_near_data(const struct module *m)
{
    uint64_t total = 0;
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->kind == GATE_SYMBOL_GLOBAL)
            total += (uint64_t)type_at(m, symbol_at(m, id)->type)->size + symbol_alignment(m, id);
    return total <= MOST_NEAR_DATA_BYTES;
}

/* This is all that edits the module, so it comes before any thread starts. */
static void split_circuits(void *context)
{
    struct generation *g = context;
    FOR_EACH_SYMBOL(g->m, id) {
        struct graph *graph = symbol_at(g->m, id)->graph;
        if (graph && graph->engine == GATE_ENGINE_FAST && !module_failed(g->m)) {
            module_poll(g->m);
            legalize_types(graph);
            vec_push(g->shared.compile->arena, &g->circuits, id);
        }
    }
}

static uint32_t size_of_circuit(const struct generation *g, uint32_t index)
{
    return graph_bound(symbol_at(g->m, g->circuits.items[index])->graph);
}

static void cut_parts(struct generation *g)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < g->circuits.count; i++)
        total += size_of_circuit(g, i);
    uint64_t least = total / MOST_PARTS > PART_GATES ? total / MOST_PARTS : PART_GATES;
    uint64_t size = 0;
    for (uint32_t i = 0; i + 1 < g->circuits.count; i++) {
        if ((size += size_of_circuit(g, i)) >= least) {
            vec_push(g->shared.compile->arena, &g->part_ends, i + 1);
            size = 0;
        }
    }
    vec_push(g->shared.compile->arena, &g->part_ends, g->circuits.count);
}

/* The first part has the data too. */
static void compile_part(void *context, uint32_t part, struct arena *arena, struct error *error)
{
    struct generation *g = context;
    struct image_builder builder = image_builder_new(arena, g->m, !g->shared.compile->in_process);
    for (uint32_t i = part ? g->part_ends.items[part - 1] : 0; i < g->part_ends.items[part]; i++) {
        struct arena *scratch = arena_new_scratch(arena);
        bool is_whole = circuit_compile(scratch, &g->shared, &builder,
                                        symbol_at(g->m, g->circuits.items[i])->graph, error);
        arena_free(scratch);
        if (!is_whole)
            return;
    }
    if (!part)
        image_add_data(&builder);
    image_add_aliases(&builder);
    g->images[part] = builder.image;
}

static struct image *compile_parts(struct generation *g)
{
    struct compile *compile = g->shared.compile;
    uint32_t count = g->part_ends.count;
    g->images = NEW_ARRAY(compile->arena, struct image *, count);
    struct error *error = &g->m->error;
    if (count > 1) {
        workers_run(compile, &(struct work){count, NULL, compile_part, .context = g}, error);
    } else if (workers_report_alone(compile, false, error)) {
        compile_part(g, 0, compile->arena, error);
        if (!module_failed(g->m))
            workers_report_alone(compile, true, error);
    }
    return module_failed(g->m) ? NULL : image_join(compile->arena, g->images, count);
}

static bool is_within_reach(struct generation *g, const struct image *image)
{
    uint32_t most = g->shared.machine->most_code_bytes;
    return image_section_at(image, image_find_section(image, ".text"))->contents.size <= most ||
           module_fail(g->m, GATE_ERROR_LIMIT,
                       "the fast engine makes at most %u MiB of code at once", most >> 20);
}

/* Without these notes a linker would make the stack executable, and drop branch protection. */
static void add_notes(struct image *image, const struct machine *machine)
{
    const struct {
        Elf64_Nhdr header;
        char name[sizeof ELF_NOTE_GNU];
        uint32_t property[4];
    } note = {{sizeof note.name, sizeof note.property, NT_GNU_PROPERTY_TYPE_0},
              ELF_NOTE_GNU,
              {machine->property_type, sizeof machine->property_bits, machine->property_bits}};
    image_open_section(image, ".note.GNU-stack", SHT_PROGBITS, 0);
    struct image_section *section = image_section_at(
        image, image_open_section(image, NOTE_GNU_PROPERTY_SECTION_NAME, SHT_NOTE, SHF_ALLOC));
    section->alignment = sizeof(uint64_t);
    buffer_append(&section->contents, &note, sizeof note);
}

static struct image *generate(struct compile *compile, struct module *m)
{
    struct generation g = {m, .shared = {compile, machine_for(m->target),
                                         examine_processor(compile, m->target).features,
                                         has_near_data(m)}};
    module_run_cancellable(m, &compile->options->cancelled, split_circuits, &g);
    if (module_failed(m))
        return NULL;
    cut_parts(&g);
    struct image *image = compile_parts(&g);
    if (!image || !is_within_reach(&g, image))
        return NULL;
    if (!compile->in_process) {
        if (!helpers_check_captors(m, image))
            return NULL;
        stack_maps_bind_locally(m, image);
        add_notes(image, g.shared.machine);
    }
    if (compile->options->debug && (compile->is_watched || !compile->in_process))
        lines_write(image, m->target->linking);
    compile_end_phase(compile, "generate");
    return image;
}

const struct engine fast_engine = {.generate = generate};
