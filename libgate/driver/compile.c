/* The steps of a compile through LLVM, as the options ask for them. */
#include "driver/compile.h"

#include "driver/helpers.h"
#include "driver/pipeline.h"
#include "driver/workers.h"
#include "host/float_state.h"

#include <time.h>

enum {
    NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000
};

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

/* The division is inexact, and the host may trap on that. `volatile` keeps it in its place. */
static double seconds_since(int64_t start)
{
    struct float_state host = float_state_reset();
    volatile double seconds = (double)(now() - start) / NANOSECONDS_PER_SECOND;
    float_state_set(host);
    return seconds;
}

void compile_end_phase(struct compile *compile, const char *phase)
{
    const struct gate_options *options = compile->options;
    if (!options->phase)
        return;
    options->phase(options->phase_data.user, phase, seconds_since(compile->phase_start));
    compile->phase_start = now();
}

static void end_phase(void *compile, const char *phase)
{
    compile_end_phase(compile, phase);
}

static bool choose_cpu(const struct compile *compile, struct module *m, struct cpu *cpu)
{
    const struct gate_options *options = compile->options;
    const char *name = options->cpu || !compile->in_process ? options->cpu : "native";
    return cpu_choose(compile->arena, m->target, name, options->features, cpu, &m->error);
}

static bool find_roots(const struct compile *compile, struct module *m,
                       struct pipeline_settings *settings)
{
    const struct gate_options *options = compile->options;
    symbol_id *roots = NEW_ARRAY(compile->arena, symbol_id, options->roots.count);
    for (uint32_t i = 0; i < options->roots.count; i++)
        if (!(roots[i] = symbol_find(m, options->roots.items[i])))
            return module_fail(m, GATE_ERROR_SYMBOL,
                               "the module has no symbol '%s' to compile from",
                               options->roots.items[i]);
    settings->roots = roots;
    settings->root_count = options->roots.count;
    return true;
}

static enum effort effort_of(const struct gate_options *options)
{
    return options->llvm_passes ? (enum effort)options->level : EFFORT_NONE;
}

struct module *compile_prepare(struct compile *compile, struct module *m)
{
    const struct gate_options *options = compile->options;
    gate_engine engine = compile->in_process ? options->engine : GATE_ENGINE_LLVM;
    struct pipeline_settings settings = {
        .optimize = {.level = options->level,
                     .debug = options->debug,
                     .llvm_follows =
                         engine == GATE_ENGINE_LLVM && effort_of(options) != EFFORT_NONE,
                     .as_written = engine == GATE_ENGINE_INTERP && !options->level,
                     .may_renumber = true},
        .lower = {.c_abi = engine != GATE_ENGINE_INTERP,
                  .in_process = compile->in_process,
                  .stack_maps = options->stack_maps},
        .phase_done = end_phase,
        .context = compile};
    if (options->phase)
        compile->phase_start = now();
    if (options->error.code != GATE_OK) {
        error_copy(&m->error, &options->error);
        return NULL;
    }
    /* A wrong name is refused before any work is done. */
    if ((options->cpu || options->features) && !choose_cpu(compile, m, &(struct cpu){0}))
        return NULL;
    return find_roots(compile, m, &settings) ? pipeline_prepare(compile->arena, m, &settings)
                                             : NULL;
}

/* What the steps of compile_generate share. They fail with the error in `m`. */
struct generation {
    struct compile *compile;
    struct module *m;
    struct llvm_settings settings;
    enum effort effort;
    bool stays_whole;
};

/* The output of each part, in an arena of the compile. */
static struct buffer *generate_parts(const struct generation *g, uint32_t *count)
{
    struct arena *arena = arena_new(g->compile->arena);
    part_vec parts = partition_module(arena, g->m, g->effort, g->stays_whole);
    compile_end_phase(g->compile, "partition");
    *count = parts.count;
    struct buffer *outputs =
        workers_generate(arena, g->m, &g->settings, parts, g->compile->options);
    if (outputs)
        compile_end_phase(g->compile, "LLVM");
    return outputs;
}

static struct elf_object *generate_object(const struct generation *g)
{
    uint32_t count;
    const struct buffer *parts = generate_parts(g, &count);
    struct elf_object *object =
        parts ? llvm_join(g->compile->arena, g->m, parts, count, &g->m->error) : NULL;
    if (object)
        helpers_mark(g->m, object);
    return object;
}

/* An object in which a linker will not take a symbol of the module for a helper. The call may be
 * one that LLVM's passes have made, of memset for a loop, say. Then less effort avoids it. */
static struct elf_object *generate_linkable_object(struct generation *g)
{
    for (;;) {
        struct elf_object *object = generate_object(g);
        symbol_id captor = object ? helpers_find_captor(g->m, object) : 0;
        if (!captor)
            return object;
        if (g->effort == EFFORT_NONE) {
            module_fail(g->m, GATE_ERROR_SYMBOL,
                        "the code needs the library's %s, and the module's symbol of that name "
                        "would be called instead; rename it, make it internal, or give it c_rules "
                        "if it does the same",
                        symbol_name(g->m, captor));
            return NULL;
        }
        g->effort = g->effort > EFFORT_QUICK ? EFFORT_QUICK : EFFORT_NONE;
    }
}

static bool write_object(struct generation *g, struct buffer *out)
{
    struct compile *compile = g->compile;
    compile->object = compile->in_process ? generate_object(g) : generate_linkable_object(g);
    if (!compile->object)
        return false;
    elf_write(compile->object, out);
    compile_end_phase(compile, "join");
    return true;
}

/* Text does not show which helpers it calls, so where that matters an object is made to see. */
static bool write_text(struct generation *g, struct buffer *out)
{
    g->stays_whole = true;
    if (helpers_may_be_captured(g->m)) {
        struct generation trial = *g;
        trial.settings.output = GATE_OUTPUT_OBJECT;
        const struct elf_object *object = generate_linkable_object(&trial);
        if (!object)
            return false;
        helpers_strengthen_imports(g->m, object);
        g->effort = trial.effort;
    }
    const struct buffer *text = generate_parts(g, &(uint32_t){0});
    if (text)
        buffer_append(out, text->bytes, text->size);
    return text;
}

bool compile_generate(struct compile *compile, struct module *prepared, struct buffer *out)
{
    const struct gate_options *options = compile->options;
    struct llvm_settings settings = {
        .machines = compile->machines ? compile->machines : llvm_machines_new(compile->arena),
        .output = compile->in_process ? GATE_OUTPUT_OBJECT : options->output,
        .pic = compile->in_process || options->pic,
        .in_process = compile->in_process,
        .unwind_tables = !compile->in_process || compile->is_watched,
        .debug = options->debug,
        .stack_maps = options->stack_maps};
    if (!choose_cpu(compile, prepared, &settings.cpu) || !llvm_check_limits(prepared))
        return false;
    struct generation g = {compile, prepared, settings, effort_of(options), .stays_whole = false};
    return settings.output == GATE_OUTPUT_OBJECT ? write_object(&g, out) : write_text(&g, out);
}
