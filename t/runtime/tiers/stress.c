/* stress.t [FIRST COUNT [WORD]]: runs seeded programs on each engine, with both kinds of roots, and
 * compares them with the interpreter of machine.c. Each runs undisturbed, and then with each of its
 * guards failing and each of its calls of the runtime invalidating, in turn; from the start, and
 * from the entry to one of its loops. With a word, only the ways whose names hold it are tried. A
 * single seed is also printed. */
#include "../../tap.h"
#include "tiers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct way {
    const char *name;
    gate_engine engine;
    bool stack_maps;
    unsigned long quick_count; /* of seeds, unless the command line says otherwise */
};

static const struct way ways[] = {
    {"interp, leave frames", GATE_ENGINE_INTERP, false, 150},
    {"fast, leave frames", GATE_ENGINE_FAST, false, 200},
    {"fast, stack maps", GATE_ENGINE_FAST, true, 200},
    {"llvm, leave frames", GATE_ENGINE_LLVM, false, 30},
    {"llvm, stack maps", GATE_ENGINE_LLVM, true, 30},
};

static bool can_be_forced(enum op op)
{
    return op == OP_FOLLOW || (op >= OP_GUARD && op <= OP_TRACE);
}

static bool install(struct machine *m, gate_jit *jit, const struct way *way, unsigned long seed,
                    bool prints)
{
    static const uint32_t levels[] = {2, 1, 2, 3, 1, 0};
    gate_module *module = program_build(m->program);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, way->engine);
    gate_options_set_fallback(options, false);
    gate_options_set_level(options, levels[seed % (sizeof levels / sizeof *levels)]);
    gate_options_set_stack_maps(options, way->stack_maps);
    if (prints)
        fputs(gate_module_text(module), stderr);
    gate_unit unit = gate_jit_add(jit, module, options);
    gate_options_free(options);
    gate_module_free(module);
    if (!unit) {
        tap_note("seed %lu: %s", seed, gate_jit_error(jit));
        return false;
    }
    for (uint32_t i = 0; i < m->program->function_count; i++)
        m->code[i] = gate_jit_lookup(jit, (char[]){'f', (char)('0' + i), 0});
    m->loop_code = m->program->entered ? gate_jit_lookup(jit, "loop") : NULL;
    m->is_invalid = gate_jit_lookup(jit, "invalid");
    return gate_walker_add_maps(m->walker, gate_jit_stack_maps(jit, unit),
                                gate_jit_stack_maps_size(jit, unit));
}

static bool agrees_however_forced(struct machine *m, uint64_t expected, unsigned long seed)
{
    for (m->forced = 0; m->forced <= m->program->length; m->forced++) {
        if (m->forced < m->program->length && !can_be_forced(m->program->code[m->forced].op))
            continue;
        for (int starts_interpreted = 0; starts_interpreted < 2; starts_interpreted++) {
            *m->is_invalid = false;
            if (machine_run(m, starts_interpreted) == expected)
                continue;
            tap_note("seed %lu differs with instruction %u forced, started %s", seed, m->forced,
                     starts_interpreted ? "interpreted" : "compiled");
            return false;
        }
    }
    return true;
}

static bool try_seed(const struct way *way, unsigned long seed, bool prints, struct tally *tally)
{
    static struct program program;
    program_generate(&program, seed);
    struct machine m = {.program = &program, .tally = tally};
    m.walker = gate_walker_new(offsetof(struct machine, frame), offsetof(struct machine, exception),
                               EMPTY);
    uint64_t expected = machine_run(&m, true);
    gate_jit *jit = gate_jit_new();
    bool agrees = install(&m, jit, way, seed, prints) && agrees_however_forced(&m, expected, seed);
    gate_jit_free(jit);
    gate_walker_free(m.walker);
    return agrees;
}

static void try_way(const struct way *way, unsigned long first, unsigned long count)
{
    struct tally tally = {0};
    unsigned long failures = 0;
    for (unsigned long seed = first; seed < first + count; seed++)
        failures += !try_seed(way, seed, count == 1, &tally);
    tap_ok(!failures, "%s: seeds %lu to %lu agree", way->name, first, first + count - 1);
    if (count < way->quick_count)
        return;
    tap_ok(tally.failed_guards && tally.inlined_frames && tally.invalidated_calls &&
               tally.rebuilt_objects && tally.loop_entries && tally.traced_states &&
               !tally.mapped_frames == !way->stack_maps,
           "%s: %lu guards failed, %lu frames were inlined, %lu calls invalidated, %lu objects "
           "rebuilt, %lu loops entered, %lu states and %lu mapped frames traced",
           way->name, tally.failed_guards, tally.inlined_frames, tally.invalidated_calls,
           tally.rebuilt_objects, tally.loop_entries, tally.traced_states, tally.mapped_frames);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        if (argc > 3 && !strstr(ways[i].name, argv[3]))
            continue;
        if (argc > 2)
            try_way(&ways[i], strtoul(argv[1], NULL, 10), strtoul(argv[2], NULL, 10));
        else
            try_way(&ways[i], 0, ways[i].quick_count);
    }
    return tap_done();
}
