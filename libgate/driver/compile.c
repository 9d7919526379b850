/* The steps of a compile through LLVM, as the options ask for them. */
#include "driver/compile.h"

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
    bool is_text = settings.output != GATE_OUTPUT_OBJECT;
    struct arena *arena = arena_new(compile->arena);
    part_vec parts = partition_module(arena, prepared, effort_of(options), is_text);
    compile_end_phase(compile, "partition");

    struct buffer *outputs = workers_generate(arena, prepared, &settings, parts, options);
    if (!outputs)
        return false;
    compile_end_phase(compile, "LLVM");
    if (is_text) {
        buffer_append(out, outputs->bytes, outputs->size);
        return true;
    }
    if (!(compile->object = llvm_join(arena, prepared, outputs, parts.count, &prepared->error)))
        return false;
    elf_write(compile->object, out);
    compile_end_phase(compile, "join");
    return true;
}
