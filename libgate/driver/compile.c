/* The steps of a compile, as the options ask for them. */
#include "driver/compile.h"

#include "driver/llvm_loader.h"
#include "driver/pipeline.h"
#include "engine/trap_sites.h"
#include "fast/fast.h"
#include "image/stamp.h"
#include "ir/codegen.h"
#include "target/cpu.h"

static gate_engine engine_of(const struct compile *compile)
{
    const struct gate_options *options = compile->options;
    bool is_fast_object =
        options->engine == GATE_ENGINE_FAST && options->output == GATE_OUTPUT_OBJECT;
    return compile->in_process || is_fast_object ? options->engine : GATE_ENGINE_LLVM;
}

/* A wrong name is refused before any work is done. So is an object from the fast engine for a named
 * CPU that it has no code for. */
static bool check_cpu(const struct compile *compile, struct module *m,
                      struct pass_settings *settings)
{
    const struct gate_options *options = compile->options;
    bool is_named = options->cpu || options->features;
    if (is_named && !cpu_choose(compile->arena, m->target, options->cpu, options->features,
                                &(struct cpu){0}, &m->error))
        return false;
    if (engine_of(compile) == GATE_ENGINE_FAST || (compile->in_process && settings->llvm_follows))
        settings->cpu_fault = fast_declines_cpu(compile, m->target);
    return !settings->cpu_fault || !is_named || compile->in_process ||
           module_fail(m, GATE_ERROR_TARGET, "the fast engine cannot make this object: %s",
                       settings->cpu_fault);
}

/* The verifier lets these pass, since a JIT has no use for common data. */
static bool check_common_data(struct module *m)
{
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if (symbol->kind == GATE_SYMBOL_ALIAS &&
            symbol_at(m, symbol_aliasee(m, id))->flags & GATE_SYMBOL_COMMON)
            return module_fail(m, GATE_ERROR_ARGUMENT, "%s: common data can have no alias",
                               symbol_name(m, id));
        if (symbol->flags & GATE_SYMBOL_COMMON && symbol->kind != GATE_SYMBOL_IMPORT &&
            (symbol->kind != GATE_SYMBOL_GLOBAL || symbol->linkage != GATE_LINKAGE_WEAK ||
             !constant_is_zero(m, symbol->value)))
            return module_fail(m, GATE_ERROR_ARGUMENT,
                               "%s: only a weak global that is zero can be common",
                               symbol_name(m, id));
    }
    return true;
}

struct module *compile_prepare(struct compile *compile, struct module *m)
{
    const struct gate_options *options = compile->options;
    gate_engine engine = engine_of(compile);
    struct pass_settings settings = {
        .level = options->level,
        .debug = options->debug,
        .llvm_follows = engine == GATE_ENGINE_LLVM && options->llvm_passes && options->level,
        .as_written = engine == GATE_ENGINE_INTERP && !options->level,
        .is_hurried = engine == GATE_ENGINE_FAST && !options->level,
        .is_brisk = engine == GATE_ENGINE_FAST && options->level == 1,
        .in_process = compile->in_process,
        .writes_text = !compile->in_process && options->output != GATE_OUTPUT_OBJECT,
        .stack_maps = options->stack_maps,
        .checks_stack = options->checks_stack,
        .stack_limit = options->stack_limit,
        .interruption = options->interruption,
        .options = options};
    compile->verifies = manager_verifies(options);
    compile_start_phases(compile);
    if (options->error.code != GATE_OK) {
        error_copy(&m->error, &options->error);
        return NULL;
    }
    if (!check_cpu(compile, m, &settings))
        return NULL;
    if (m->warnings.code)
        error_clear(&m->warnings);
    struct module *copy =
        options->consumes_module ? module_take(compile->arena, m) : module_copy(compile->arena, m);
    copy->keeps_inlined_frames = options->backtraces;
    if (!pipeline_compile(&(struct job){copy, &settings, .compile = compile, .engine = engine}) ||
        (!compile->in_process && !check_common_data(copy))) {
        error_copy(&m->error, &copy->error);
        return NULL;
    }
    if (copy->warnings.code)
        error_copy(&m->warnings, &copy->warnings);
    return copy;
}

/* The circuits that are left to LLVM, in a copy of the module that defines nothing else. */
static struct module *fallback_part(struct arena *arena, const struct module *m)
{
    struct module *part = module_copy(arena, m);
    FOR_EACH_SYMBOL(part, id) {
        struct symbol *symbol = symbol_at(part, id);
        const struct graph *body = symbol_at(m, symbol_aliasee(m, id))->graph;
        if (body && body->engine == GATE_ENGINE_LLVM)
            symbol->linkage = GATE_LINKAGE_HIDDEN;
        else if (symbol->kind != GATE_SYMBOL_IMPORT)
            symbol_demote(part, id);
    }
    return part;
}

static const struct graph *first_for(const struct module *m, gate_engine engine)
{
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph && symbol_at(m, id)->graph->engine == engine)
            return symbol_at(m, id)->graph;
    return NULL;
}

static struct image *generate_with_llvm(struct compile *compile, struct module *m, const char *user)
{
    const struct llvm_module *llvm = llvm_load(user, &m->error);
    return llvm ? llvm->engine->generate(compile, m) : NULL;
}

static struct image *generate_with_both(struct compile *compile, struct module *prepared,
                                        const char *user)
{
    struct module *part = fallback_part(compile->arena, prepared);
    struct image *images[2] = {fast_engine.generate(compile, prepared)};
    if (images[0] && (images[1] = generate_with_llvm(compile, part, user)))
        return image_join(compile->arena, images, COUNT_OF(images));
    error_copy(&prepared->error, &part->error);
    return NULL;
}

static struct image *generate(struct compile *compile, struct module *prepared)
{
    if (engine_of(compile) == GATE_ENGINE_LLVM)
        return (first_for(prepared, GATE_ENGINE_FAST) ? generate_with_both : generate_with_llvm)(
            compile, prepared, "the LLVM engine");
    const struct graph *declined = first_for(prepared, GATE_ENGINE_LLVM);
    if (!declined && (compile->in_process || !fast_declines_cpu(compile, prepared->target)))
        return fast_engine.generate(compile, prepared);
    const char *user =
        declined ? arena_format(compile->arena, "%s, which the fast engine declines (%s),",
                                symbol_name(prepared, declined->symbol), declined->fallback)
                 : "an object for this CPU";
    if (!compile->in_process || compile->options->stack_maps)
        return generate_with_llvm(compile, prepared, user);
    return generate_with_both(compile, prepared, user);
}

struct image *compile_generate(struct compile *compile, struct module *prepared)
{
    struct image *image = generate(compile, prepared);
    if (image)
        trap_table_finish(prepared, image);
    return image;
}

bool compile_write(struct compile *compile, struct module *prepared, struct buffer *out,
                   struct image **image)
{
    if (compile->options->output != GATE_OUTPUT_OBJECT) {
        const struct llvm_module *llvm = llvm_load("writing assembly or IR", &prepared->error);
        return llvm && llvm->engine->write_text(compile, prepared, out);
    }
    if (!(*image = compile_generate(compile, prepared)))
        return false;
    const struct gate_options *options = compile->options;
    stamp_write(*image,
                codegen_needed_features(compile->arena, prepared, options->cpu, options->features),
                out);
    compile_end_phase(compile, "join");
    return true;
}
