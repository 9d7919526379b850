/* The steps of a compile, as the options ask for them, and the choice of engines. */
#include "driver/compile.h"

#include "driver/pipeline.h"
#include "fast/fast.h"
#include "image/stamp.h"
#include "target/cpu.h"
#include "llvm/llvm.h"

static void end_phase(void *compile, const char *phase)
{
    compile_end_phase(compile, phase);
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

static gate_engine engine_of(const struct compile *compile)
{
    return compile->in_process ? compile->options->engine : GATE_ENGINE_LLVM;
}

/* LLVM takes what the fast engine declines. */
static void choose_engines(const struct compile *compile, struct module *m)
{
    gate_engine engine = engine_of(compile);
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (!g)
            continue;
        g->fallback = engine == GATE_ENGINE_FAST ? fast_declines(g, compile->options) : NULL;
        g->engine = g->fallback ? GATE_ENGINE_LLVM : engine;
    }
}

struct module *compile_prepare(struct compile *compile, struct module *m)
{
    const struct gate_options *options = compile->options;
    gate_engine engine = engine_of(compile);
    struct pipeline_settings settings = {
        .optimize = {.level = options->level,
                     .debug = options->debug,
                     .llvm_follows =
                         engine == GATE_ENGINE_LLVM && options->llvm_passes && options->level,
                     .as_written = engine == GATE_ENGINE_INTERP && !options->level,
                     .may_renumber = true},
        .lower = {.c_abi = engine != GATE_ENGINE_INTERP,
                  .in_process = compile->in_process,
                  .stack_maps = options->stack_maps},
        .phase_done = end_phase,
        .context = compile};
    compile_start_phases(compile);
    if (options->error.code != GATE_OK) {
        error_copy(&m->error, &options->error);
        return NULL;
    }
    /* A wrong name is refused before any work is done. */
    if ((options->cpu || options->features) &&
        !cpu_choose(compile->arena, m->target, options->cpu, options->features, &(struct cpu){0},
                    &m->error))
        return NULL;
    struct module *prepared =
        find_roots(compile, m, &settings) ? pipeline_prepare(compile->arena, m, &settings) : NULL;
    if (prepared)
        choose_engines(compile, prepared);
    return prepared;
}

/* The circuits that are left to LLVM, in a copy of the module that defines nothing else. */
static struct module *fallback_part(struct arena *arena, const struct module *m)
{
    struct module *part = module_copy(arena, m);
    FOR_EACH_SYMBOL(part, id) {
        struct symbol *symbol = symbol_at(part, id);
        symbol_id body =
            symbol->kind == GATE_SYMBOL_ALIAS ? constant_at(part, symbol->value)->symbol : id;
        if (symbol_at(m, body)->graph && symbol_at(m, body)->graph->fallback)
            symbol->linkage = GATE_LINKAGE_HIDDEN;
        else if (symbol->kind != GATE_SYMBOL_IMPORT)
            symbol_demote(part, id);
    }
    return part;
}

static bool has_fallback(const struct module *m)
{
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph && symbol_at(m, id)->graph->fallback)
            return true;
    return false;
}

struct image *compile_generate(struct compile *compile, struct module *prepared)
{
    if (engine_of(compile) == GATE_ENGINE_LLVM)
        return llvm_engine.generate(compile, prepared);
    struct module *part = has_fallback(prepared) ? fallback_part(compile->arena, prepared) : NULL;
    struct image *images[2] = {fast_engine.generate(compile, prepared)};
    if (!images[0] || !part)
        return images[0];
    if ((images[1] = llvm_engine.generate(compile, part)))
        return image_join(images, COUNT_OF(images));
    error_copy(&prepared->error, &part->error);
    return NULL;
}

bool compile_write(struct compile *compile, struct module *prepared, struct buffer *out,
                   struct image **image)
{
    if (compile->options->output != GATE_OUTPUT_OBJECT)
        return llvm_engine.write_text(compile, prepared, out);
    if (!(*image = compile_generate(compile, prepared)))
        return false;
    stamp_write(*image, "", out);
    compile_end_phase(compile, "join");
    return true;
}
