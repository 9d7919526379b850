/* The largest parts go first, each on a stack that is large enough for it. */
#include "llvm/parts.h"

#include "engine/workers.h"
#include "ir/graph.h"
#include "llvm/llvm.h"

#include <stdlib.h>

struct parts {
    const struct module *m;
    const struct llvm_settings *settings;
    const struct part *items;
    struct buffer *outputs;
};

struct call {
    const struct parts *parts;
    uint32_t index;
    struct error *error;
};

static void generate(void *context)
{
    const struct call *call = context;
    const struct parts *parts = call->parts;
    llvm_generate(parts->m, parts->settings, &parts->items[call->index],
                  &parts->outputs[call->index], call->error);
}

/* Several of LLVM's analyses recurse on the depth of an expression, which inlining may add up. */
static size_t stack_needed(const struct module *m, const struct part *part)
{
    enum {
        LEAST = 1 << 20,
        PER_GATE = 128,
        PER_GATE_OF_LARGEST = 1024
    };
    size_t total = 0;
    size_t largest = 0;
    for (uint32_t i = 0; i < part->symbols.count; i++) {
        const struct graph *g = symbol_at(m, part->symbols.items[i])->graph;
        size_t size = g ? graph_bound(g) : 0;
        total += size;
        largest = size > largest ? size : largest;
    }
    return LEAST + total * PER_GATE + largest * PER_GATE_OF_LARGEST;
}

static void run_part(void *context, uint32_t index, struct arena *arena, struct error *error)
{
    const struct parts *parts = context;
    parts->outputs[index].arena = arena;
    llvm_call(arena, stack_needed(parts->m, &parts->items[index]), generate,
              &(struct call){parts, index, error}, error);
}

static int larger_first(const void *a, const void *b, void *parts)
{
    const struct part *left = (const struct part *)parts + *(const uint32_t *)a;
    const struct part *right = (const struct part *)parts + *(const uint32_t *)b;
    if (left->size != right->size)
        return left->size > right->size ? -1 : 1;
    return (left > right) - (left < right);
}

struct buffer *parts_generate(const struct compile *compile, struct module *m,
                              const struct llvm_settings *settings, part_vec parts)
{
    uint32_t *order = NEW_ARRAY(compile->arena, uint32_t, parts.count);
    for (uint32_t i = 0; i < parts.count; i++)
        order[i] = i;
    qsort_r(order, parts.count, sizeof *order, larger_first, parts.items);
    struct parts shared = {m, settings, parts.items,
                           NEW_ARRAY(compile->arena, struct buffer, parts.count)};
    return workers_run(compile, &(struct work){parts.count, order, run_part, .context = &shared},
                       &m->error)
               ? shared.outputs
               : NULL;
}
