/* LLVM as an engine: the module is cut into parts, which are compiled apart and then joined. */
#include "llvm/llvm.h"

#include "engine/helpers.h"
#include "image/lines.h"
#include "llvm/helpers.h"
#include "llvm/parts.h"

/* What the steps share. They fail with the error in `m`. */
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
    struct buffer *outputs = parts_generate(g->compile, g->m, &g->settings, parts);
    if (outputs)
        compile_end_phase(g->compile, "LLVM");
    return outputs;
}

static struct image *generate_object(const struct generation *g)
{
    uint32_t count;
    const struct buffer *parts = generate_parts(g, &count);
    return parts ? llvm_join(g->compile->arena, g->m, parts, count, &g->m->error) : NULL;
}

/* An object in which a linker will not take a symbol of the module for a helper. The call may be
 * one that LLVM's passes have made, of memset for a loop, say. Then less effort avoids it. */
static struct image *generate_linkable_object(struct generation *g)
{
    for (;;) {
        struct image *object = generate_object(g);
        if (!object || !helpers_find_captor(g->m, object))
            return object;
        if (g->effort == EFFORT_NONE)
            return helpers_check_captors(g->m, object) ? object : NULL;
        g->effort = g->effort > EFFORT_QUICK ? EFFORT_QUICK : EFFORT_NONE;
    }
}

/* Text does not show which helpers it calls, so where that matters an object is made to see. */
static bool generate_text(struct generation *g, struct buffer *out)
{
    g->stays_whole = true;
    if (helpers_may_be_captured(g->m)) {
        struct generation trial = *g;
        trial.settings.output = GATE_OUTPUT_OBJECT;
        const struct image *object = generate_linkable_object(&trial);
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

static bool has_positions(const struct module *m)
{
    return pool_count(&m->sources) > 0;
}

static bool start(struct generation *g, struct compile *compile, struct module *m)
{
    const struct gate_options *options = compile->options;
    *g = (struct generation){
        .compile = compile,
        .m = m,
        .settings = {.output = compile->in_process ? GATE_OUTPUT_OBJECT : options->output,
                     .pic = compile->in_process || options->pic,
                     .in_process = compile->in_process,
                     .lines = options->debug || (compile->in_process && has_positions(m)),
                     .cancelled = &options->cancelled,
                     .debug = options->debug,
                     .checks_stack = options->checks_stack,
                     .stack_maps = options->stack_maps},
        .effort = options->llvm_passes ? (enum effort)options->level : EFFORT_NONE};
    const char *cpu = options->cpu || !compile->in_process ? options->cpu : "native";
    return llvm_choose_cpu(compile->arena, m->target, cpu, options->features, &g->settings.cpu,
                           &m->error) &&
           llvm_check_limits(m);
}

static struct image *generate(struct compile *compile, struct module *m)
{
    struct generation g;
    if (!start(&g, compile, m))
        return NULL;
    if (!compile->in_process)
        return generate_linkable_object(&g);
    struct image *image = generate_object(&g);
    if (image && g.settings.lines)
        lines_read(image);
    return image;
}

static bool write_text(struct compile *compile, struct module *m, struct buffer *out)
{
    struct generation g;
    return start(&g, compile, m) && generate_text(&g, out);
}

const struct engine llvm_engine = {generate, write_text};
