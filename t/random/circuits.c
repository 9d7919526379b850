/* Random circuits mean the same after each pass, after a trip through text, and on every engine.
 *
 *     random_circuits.t
 *         the quick slice
 *     random_circuits.t FIRST SECONDS [PART]
 *         seeds from FIRST on, by the checks whose names hold PART
 *     random_circuits.t reduce SEED PART
 *         prints a small module on which such a check fails
 *     random_circuits.t print SEED [STATEMENT...]
 *         prints a module without those statements, and what it does in the interpreter
 *
 * Each seed has a process of its own, so that a crash or a hang is one more failure. */
#include "edits.h"
#include "run.h"

#include "../tap.h"
#include "api/boundary.h"
#include "driver/pipeline.h"
#include "opt/cleanup.h"

#include <gate/gate.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    QUICK_SEEDS = 300,
    LLVM_SHARE = 5, /* in the quick slice, LLVM gets one seed in this many */
    SECONDS_FOR_A_SEED = 300,
};

struct trial {
    const struct recipe *recipe;
    struct sample sample;
    struct behaviour expected;
};

struct check {
    const char *name;
    bool (*passes)(const struct check *check, struct trial *trial);
    gate_pass pass;
    struct way way;
};

static bool verifies(gate_module *m)
{
    if (!gate_module_verify(m))
        tap_note("%s", gate_module_error(m));
    return !gate_module_error(m);
}

static bool on_engine(const struct check *check, struct trial *trial)
{
    return run_agrees(trial->sample.module, check->way, &trial->expected);
}

static gate_module *parse(const char *text)
{
    return gate_module_parse("random", text, strlen(text), NULL, 0);
}

static bool through_text(const struct check *check, struct trial *trial)
{
    (void)check;
    const char *text = gate_module_text(trial->sample.module);
    gate_module *m = parse(text);
    bool passes = verifies(m) && strcmp(text, gate_module_text(m)) == 0 &&
                  run_agrees(m, REFERENCE, &trial->expected);
    gate_module_free(m);
    return passes;
}

static void each_graph(struct module *m, void (*pass)(struct graph *))
{
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph)
            pass(symbol_at(m, id)->graph);
}

static gate_module *clean_copy(const struct trial *trial)
{
    gate_module *m = generate_module(trial->recipe).module;
    each_graph(m->ir, cleanup_graph);
    return m;
}

static bool still_agrees(gate_module *m, const struct trial *trial)
{
    bool passes = verifies(m) && run_agrees(m, REFERENCE, &trial->expected);
    gate_module_free(m);
    return passes;
}

static void run_shuffled(gate_module *m, gate_pass pass, uint64_t *state)
{
    struct pass_settings settings = {2, .shuffle = random_next(state)};
    pipeline_run_pass(&(struct job){m->ir, .settings = &settings}, pass);
}

static bool after_pass(const struct check *check, struct trial *trial)
{
    uint64_t state = trial->recipe->seed;
    gate_module *m = clean_copy(trial);
    run_shuffled(m, check->pass, &state);
    bool holds = true;
    FOR_EACH_SYMBOL(m->ir, id)
        if (symbol_at(m->ir, id)->graph)
            holds &= invariants_hold(symbol_at(m->ir, id)->graph);
    return still_agrees(m, trial) && holds;
}

static bool after_any_order(const struct check *check, struct trial *trial)
{
    (void)check;
    uint64_t state = trial->recipe->seed;
    gate_module *m = clean_copy(trial);
    for (uint32_t i = 0; i < 12 && gate_module_verify(m); i++)
        run_shuffled(m, GATE_PASS_FOLD + random_next(&state) % GATE_PASS_INLINE, &state);
    return still_agrees(m, trial);
}

static bool after_sinking(const struct check *check, struct trial *trial)
{
    (void)check;
    gate_module *m = clean_copy(trial);
    gate_module_optimize(m, 3, 0);
    const struct row rows[] = {{EACH_CIRCUIT({"sink", .run = sink_values})}, {0}};
    manager_run(&(struct job){m->ir, .settings = &(struct pass_settings){.level = 3}}, rows);
    return still_agrees(m, trial);
}

/* Text shows shapes, names and source ranges, but no ids. */
static bool after_compacting(const struct check *check, struct trial *trial)
{
    (void)check;
    gate_module *m = clean_copy(trial);
    gate_module_optimize(m, 1, 0);
    char *before = strdup(gate_module_text(m));
    bool holds = true;
    FOR_EACH_SYMBOL(m->ir, id) {
        struct graph *g = symbol_at(m->ir, id)->graph;
        if (!g)
            continue;
        uint32_t count = graph_count_gates(g);
        graph_compact(g);
        holds &= graph_bound(g) == count + 1 && invariants_hold(g);
    }
    holds &= strcmp(before, gate_module_text(m)) == 0;
    free(before);
    return still_agrees(m, trial) && holds;
}

/* Whatever the order of the work list, folding again finds nothing to do. */
static bool at_fixed_point(const struct check *check, struct trial *trial)
{
    (void)check;
    uint64_t state = trial->recipe->seed;
    gate_module *m = clean_copy(trial);
    run_shuffled(m, GATE_PASS_FOLD, &state);
    char *once = strdup(gate_module_text(m));
    run_shuffled(m, GATE_PASS_FOLD, &state);
    bool passes = strcmp(once, gate_module_text(m)) == 0;
    free(once);
    gate_module_free(m);
    return passes;
}

static bool in_another_module(const struct check *check, struct trial *trial)
{
    (void)check;
    gate_module *from = trial->sample.module;
    gate_module *m = gate_module_new("other", NULL);
    gate_symbol data = gate_module_find_symbol(from, "data");
    gate_type word = gate_type_int(m, 64);
    gate_constant words[OBJECT_SIZE / 8 + 1];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        gate_constant original = gate_constant_member(from, gate_global_initializer(from, data), i);
        words[i] = gate_constant_bits(m, word, gate_constant_low_bits(from, original), 0);
    }
    gate_type type = gate_type_array(m, word, COUNT_OF(words));
    gate_symbol own = gate_global_new(m, "data", type);
    gate_global_set_initializer(m, own, gate_constant_list(m, type, words, COUNT_OF(words)));
    gate_symbol_set_alignment(m, own, OBJECT_ALIGNMENT);
    gate_module_copy_circuit(m, gate_symbol_circuit(from, gate_module_find_symbol(from, "main")),
                             "main");
    return still_agrees(m, trial);
}

static bool after_sound_edits(const struct check *check, struct trial *trial)
{
    gate_module *m = generate_module(trial->recipe).module;
    bool passes =
        edit_soundly(m, trial->recipe->seed) && run_agrees(m, check->way, &trial->expected);
    return still_agrees(m, trial) && passes;
}

/* The result may mean anything, so it is not run. It can be shown, and if it verifies, optimised.
 */
static bool after_wild_edits(const struct check *check, struct trial *trial)
{
    (void)check;
    gate_module *m = generate_module(trial->recipe).module;
    bool passes = edit_wildly(m, trial->recipe->seed) && gate_module_text(m) &&
                  gate_module_dot(m, GATE_VIEW_GATES);
    if (passes && gate_module_verify(m)) {
        gate_module_optimize(m, 3, 0);
        passes = verifies(m);
    }
    gate_module_free(m);
    return passes;
}

static const struct check checks[] = {
    {"text round trip", .passes = through_text},
    {"copy in another module", .passes = in_another_module},
    {"sound edits", after_sound_edits, .way = {.engine = GATE_ENGINE_INTERP, .level = 1}},
    {"wild edits", .passes = after_wild_edits},
    {"pass fold", after_pass, .pass = GATE_PASS_FOLD},
    {"pass control", after_pass, .pass = GATE_PASS_CONTROL},
    {"pass dead", after_pass, .pass = GATE_PASS_DEAD},
    {"pass number", after_pass, .pass = GATE_PASS_NUMBER},
    {"pass promote", after_pass, .pass = GATE_PASS_PROMOTE},
    {"pass forward", after_pass, .pass = GATE_PASS_FORWARD},
    {"pass checks", after_pass, .pass = GATE_PASS_CHECKS},
    {"pass inline", after_pass, .pass = GATE_PASS_INLINE},
    {"passes in any order", .passes = after_any_order},
    {"passes and spreading", .passes = after_sinking},
    {"passes and compacting", .passes = after_compacting},
    {"pass fold reaches a fixed point", .passes = at_fixed_point},
    {"interp -O2", on_engine, .way = {.engine = GATE_ENGINE_INTERP, .level = 2}},
    {"fast -O0", on_engine, .way = {.engine = GATE_ENGINE_FAST, .level = 0}},
    {"fast -O2", on_engine, .way = {.engine = GATE_ENGINE_FAST, .level = 2}},
    {"llvm -O0", on_engine, .way = {.engine = GATE_ENGINE_LLVM, .level = 0}},
    {"llvm -O2", on_engine, .way = {.engine = GATE_ENGINE_LLVM, .level = 2, .llvm_passes = true}},
};

enum {
    CHECK_COUNT = COUNT_OF(checks)
};

/* Shared with the child processes. */
static struct tally {
    uint32_t current; /* the check under way; CHECK_COUNT before the first */
    uint32_t tried[CHECK_COUNT + 1];
    uint32_t failed[CHECK_COUNT + 1];
    bool has_opcode[OPCODE_LIMIT];
} *tally;

static const char *name_of(uint32_t check)
{
    return check < CHECK_COUNT ? checks[check].name : "the module verifies and runs";
}

static void note_opcodes(struct graph *g)
{
    FOR_EACH_GATE(g, id)
        tally->has_opcode[graph_op(g, id)] = true;
}

static bool needs_llvm(const struct check *check, const struct sample *sample)
{
    return check->passes == on_engine && check->way.engine != GATE_ENGINE_INTERP &&
           (check->way.engine == GATE_ENGINE_LLVM || !sample->is_narrow);
}

static bool run_checks(const struct recipe *recipe, const char *part, bool spares_llvm)
{
    struct trial trial = {recipe, .sample = generate_module(recipe)};
    gate_module *m = trial.sample.module;
    each_graph(m->ir, note_opcodes);
    tally->tried[tally->current = CHECK_COUNT]++;
    bool passes = verifies(m) && run_module(m, REFERENCE, &trial.expected);
    for (uint32_t i = 0; passes && i < CHECK_COUNT; i++) {
        if (!strstr(checks[i].name, part) || (spares_llvm && needs_llvm(&checks[i], &trial.sample)))
            continue;
        tally->tried[tally->current = i]++;
        passes = checks[i].passes(&checks[i], &trial);
    }
    gate_module_free(m);
    return passes;
}

/* The wait status of a process that runs the checks: 0 if they pass. */
static int attempt(const struct recipe *recipe, const char *part, bool spares_llvm, bool is_quiet)
{
    fflush(stdout);
    pid_t child = fork();
    if (!child) {
        if (is_quiet && !freopen("/dev/null", "w", stdout))
            abort();
        alarm(SECONDS_FOR_A_SEED);
        exit(!run_checks(recipe, part, spares_llvm));
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

static void try_seed(uint64_t seed, const char *part, bool spares_llvm)
{
    int status = attempt(&(struct recipe){.seed = seed}, part, spares_llvm, false);
    if (!status)
        return;
    tally->failed[tally->current]++;
    tap_note("seed %" PRIu64 " fails: %s %s", seed, name_of(tally->current),
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "");
}

/* Leaves out ever smaller runs of statements, as long as the same check fails in the same way. */
static int reduce(uint64_t seed, const char *part)
{
    struct recipe recipe = {.seed = seed};
    int failure = attempt(&recipe, part, false, true);
    uint32_t check = tally->current;
    struct sample sample = generate_module(&recipe);
    gate_module_free(sample.module);
    uint32_t count =
        sample.statement_count < MOST_STATEMENTS ? sample.statement_count : MOST_STATEMENTS;
    for (uint32_t run = count; failure && run; run /= 2) {
        for (uint32_t first = 0; first < count; first += run) {
            struct recipe smaller = recipe;
            memset(smaller.omits + first, true, run < count - first ? run : count - first);
            if (memcmp(smaller.omits, recipe.omits, count) != 0 &&
                attempt(&smaller, part, false, true) == failure && tally->current == check)
                recipe = smaller;
        }
    }
    gate_module *m = generate_module(&recipe).module;
    printf("; seed %" PRIu64 ": %s\n%s", seed, failure ? name_of(check) : "nothing fails",
           gate_module_text(m));
    gate_module_free(m);
    return 0;
}

static int print(char **numbers)
{
    struct recipe recipe = {.seed = strtoull(*numbers, NULL, 10)};
    while (*++numbers)
        recipe.omits[strtoul(*numbers, NULL, 10) % MOST_STATEMENTS] = true;
    struct sample sample = generate_module(&recipe);
    gate_module *m = sample.module;
    struct behaviour behaviour;
    bool runs = run_module(m, REFERENCE, &behaviour);
    if (runs) {
        printf("%s; statements: %u\n", gate_module_text(m), sample.statement_count);
        host_print(&behaviour);
    }
    gate_module_free(m);
    return !runs;
}

static void report(void)
{
    for (uint32_t i = 0; i <= CHECK_COUNT; i++)
        if (tally->tried[i])
            tap_is(tally->failed[i], 0, "%s, for %u seeds", name_of(i), tally->tried[i]);
    uint32_t missing = 0;
    for (gate_opcode op = 0; (int)op < OPCODE_LIMIT; op++) {
        if (generate_covers(op) && !tally->has_opcode[op]) {
            tap_note("no %s", opcode_table[op].name);
            missing++;
        }
    }
    tap_is(missing, 0, "the circuits cover the opcode table");
}

int main(int argc, char **argv)
{
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (argc == 4 && strcmp(argv[1], "reduce") == 0)
        return reduce(strtoull(argv[2], NULL, 10), argv[3]);
    if (argc >= 3 && strcmp(argv[1], "print") == 0)
        return print(argv + 2);
    if (argc >= 3) {
        time_t end = time(NULL) + strtol(argv[2], NULL, 10);
        for (uint64_t seed = strtoull(argv[1], NULL, 10); time(NULL) < end; seed++)
            try_seed(seed, argc > 3 ? argv[3] : "", false);
    } else {
        for (uint64_t seed = 1; seed <= QUICK_SEEDS; seed++)
            try_seed(seed, "", seed % LLVM_SHARE);
    }
    report();
    return tap_done();
}
