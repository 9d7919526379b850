/* Runs a table of passes. Recursion follows the nesting of the table's groups. */
#include "driver/manager.h"

#include "analysis/verify.h"
#include "driver/crew.h"
#include "opt/inliner.h"
#include "text/print.h"

#include <stdlib.h>
#include <string.h>

struct manager {
    struct job job;
    const struct gate_options *options;
    bool verifies;
    const struct row *rows;
    struct pass whole; /* for passes over the module */
    struct crew *crew; /* NULL if one thread does all */
};

/* Some rows of a group, and how each of several circuits has fared in the rows before. */
struct stretch {
    const struct manager *manager;
    const struct row *first;
    const struct row *end;
    struct progress *progress; /* by position */
};

static bool run_round(const struct manager *manager, const struct row *rows, struct pass *pass,
                      uint32_t round);
static void run_rows(const struct manager *manager, const struct row *first, const struct row *end,
                     struct progress *progress);

static bool is_end(const struct row *row)
{
    return !row->run && !row->rows;
}

static bool has_needed_opcode(const struct row *row, const struct graph *g)
{
    for (uint32_t i = 0; i < ROW_OPCODES && row->needs[i]; i++)
        if (graph_may_have(g, row->needs[i]))
            return true;
    return !row->needs[0];
}

static bool applies(const struct manager *manager, const struct row *row,
                    const struct progress *progress)
{
    const struct graph *g = progress->pass->graph;
    if (g ? !has_needed_opcode(row, g) : row->run && manager->job.only)
        return false;
    if (row->engines && !(row->engines >> (g ? g->engine : manager->job.engine) & 1))
        return false;
    return manager->job.settings->level >= row->from_level && (!row->when || row->when(progress));
}

/* A pass that is asked for by name is shown whenever it runs, and `all` shows what changes. */
static void dump(const struct manager *manager, const struct row *row, const struct pass *pass,
                 bool changed)
{
    const struct gate_options *options = manager->options;
    if (strcmp(options->dump_after, row->name) != 0 &&
        !(changed && row->run && !strcmp(options->dump_after, "all")))
        return;
    struct buffer text = {.arena = arena_new(pass->arena)};
    if (pass->graph)
        print_circuit(pass->graph, &text);
    else
        print_module(pass->module, &text);
    options->dump(options->dump_data.user, row->name, buffer_text(&text));
    arena_free(text.arena);
}

static void verify(const struct row *row, const struct pass *pass)
{
    struct module *m = pass->module;
    if (pass->graph && !cfg_is_kept_rightly(pass->arena, pass->graph))
        graph_fail(pass->graph, GATE_ERROR_VERIFY, "the blocks are not as the pass says");
    else if (pass->graph ? verify_graph(pass->graph) : verify_module_afresh(m))
        return;
    const char *faults = arena_string(pass->arena, error_message(&m->error));
    error_clear(&m->error);
    module_fail(m, GATE_ERROR_VERIFY, "after the pass %s: %s", row->name, faults);
}

static bool run_pass(const struct manager *manager, const struct row *row, struct pass *pass)
{
    module_poll(pass->module);
    if (pass->graph)
        graph_start_editing(pass->graph, 0, true);
    bool changed = row->run(pass);
    if (pass->graph && !module_failed(pass->module))
        pass_commit(pass, changed ? row->keeps : row->keeps | KEEPS_CFG);
    if (changed && manager->verifies && !module_failed(pass->module))
        verify(row, pass);
    return changed;
}

static void run_stretch(void *context, struct graph *g, uint32_t position)
{
    const struct stretch *stretch = context;
    struct pass pass = {g->module, stretch->manager->whole.settings, stretch->manager->whole.plans,
                        g,         arena_new(g->module->arena),      .control.cfg = cfg_kept(g)};
    struct progress *progress = &stretch->progress[position];
    progress->pass = &pass;
    run_rows(stretch->manager, stretch->first, stretch->end, progress);
    progress->pass = NULL;
    arena_free(pass.arena);
}

static bool run_on_graph(const struct manager *manager, const struct row *group, struct graph *g)
{
    struct progress progress = {0};
    run_stretch(&(struct stretch){manager, group->rows, NULL, &progress}, g, 0);
    return progress.changed;
}

static bool has_local_row(const struct row *group)
{
    const struct row *row = group->rows;
    while (!is_end(row) && !row->is_local)
        row++;
    return row->is_local;
}

/* For circuits whose order does not matter. With threads, all go through each stretch of local rows
 * at once, and through the other rows in turn. */
static bool run_on_peers(const struct manager *manager, const struct row *group, id_vec circuits)
{
    const struct module *m = manager->job.module;
    bool changed = false;
    if (!manager->crew || !has_local_row(group) || !crew_is_worthwhile(m, circuits)) {
        for (uint32_t i = 0; i < circuits.count; i++)
            changed |= run_on_graph(manager, group, symbol_at(m, circuits.items[i])->graph);
        return changed;
    }
    struct stretch stretch = {manager, .end = group->rows,
                              NEW_ARRAY(manager->whole.arena, struct progress, circuits.count)};
    while (!is_end(stretch.first = stretch.end) && !module_failed(m)) {
        while (!is_end(stretch.end) && stretch.end->is_local == stretch.first->is_local)
            stretch.end++;
        if (stretch.first->is_local)
            crew_run(manager->crew, circuits, run_stretch, &stretch);
        for (uint32_t i = 0; !stretch.first->is_local && i < circuits.count; i++)
            run_stretch(&stretch, symbol_at(m, circuits.items[i])->graph, i);
    }
    for (uint32_t i = 0; i < circuits.count; i++)
        changed |= stretch.progress[i].changed;
    return changed;
}

static bool run_callees_first(const struct manager *manager, const struct row *group)
{
    struct inliner *inliner = manager->whole.plans->inliner;
    id_vec order = inliner_plan(inliner, manager->job.module);
    bool changed = false;
    for (uint32_t first = 0, end = 0; first < order.count; first = end) {
        while (end < order.count &&
               inliner->heights[order.items[end]] == inliner->heights[order.items[first]])
            end++;
        changed |= run_on_peers(manager, group, (id_vec){order.items + first, end - first, 0});
    }
    return changed;
}

/* A pass may add a circuit, which then has its turn too. */
static bool run_on_circuits(const struct manager *manager, const struct row *group)
{
    const struct module *m = manager->job.module;
    if (manager->job.only)
        return run_on_graph(manager, group, manager->job.only);
    if (group->grouping == RUN_CALLEES_FIRST)
        return run_callees_first(manager, group);
    bool changed = false;
    id_vec circuits = {0};
    for (symbol_id next = m->first_symbol; next;) {
        symbol_id last = 0;
        for (circuits.count = 0; next; last = next, next = symbol_at(m, next)->next)
            if (symbol_at(m, next)->graph)
                vec_push(manager->whole.arena, &circuits, next);
        changed |= run_on_peers(manager, group, circuits);
        next = symbol_at(m, last)->next;
    }
    return changed;
}

static bool run_group(const struct manager *manager, const struct row *group,
                      struct progress *progress)
{
    struct pass *pass = progress->pass;
    if (group->grouping == RUN_EACH_CIRCUIT || group->grouping == RUN_CALLEES_FIRST)
        return run_on_circuits(manager, group);
    uint32_t level = pass->settings->level;
    uint32_t rounds = group->grouping == RUN_REPEATEDLY
                          ? group->rounds + group->rounds_per_level * (level - (level > 0))
                          : 1;
    uint32_t round = 0;
    while (round < rounds && run_round(manager, group->rows, pass, round))
        round++;
    if (group->grouping == RUN_REPEATEDLY)
        progress->is_unsettled = round == rounds;
    if (group->grouping == RUN_AS_PHASE && manager->job.compile && !module_failed(pass->module))
        compile_end_phase(manager->job.compile, group->name);
    return round > 0;
}

static void run_row(const struct manager *manager, const struct row *row, struct progress *progress)
{
    struct pass *pass = progress->pass;
    bool changed = row->run ? run_pass(manager, row, pass) : run_group(manager, row, progress);
    if (manager->options->dump && row->name && !module_failed(pass->module))
        dump(manager, row, pass, changed);
    progress->changed |= changed;
}

/* `end` is NULL for all the rest of a group. */
static void run_rows(const struct manager *manager, const struct row *first, const struct row *end,
                     struct progress *progress)
{
    const struct module *m = progress->pass->module;
    for (const struct row *row = first; row != end && !is_end(row) && !module_failed(m); row++)
        if (applies(manager, row, progress))
            run_row(manager, row, progress);
}

static bool run_round(const struct manager *manager, const struct row *rows, struct pass *pass,
                      uint32_t round)
{
    struct progress progress = {pass, .round = round};
    run_rows(manager, rows, NULL, &progress);
    return progress.changed;
}

/* The environment is read once, since a small compile would notice the search. */
static bool environment_asks_to_verify(void)
{
    static atomic_int answer = -1;
    if (answer < 0) {
        const char *value = secure_getenv("GATE_VERIFY_EACH");
        answer = value && !strcmp(value, "1");
    }
    return answer;
}

static void run_table(void *context)
{
    struct manager *manager = context;
    run_round(manager, manager->rows, &manager->whole, 0);
}

bool manager_verifies(const gate_options *options)
{
    return options->verify_each || environment_asks_to_verify();
}

bool manager_run(const struct job *job, const struct row *rows)
{
    const struct gate_options *options = options_or_default(job->settings->options);
    struct arena *arena = arena_new(job->module->arena);
    struct plans plans = {.inliner = &(struct inliner){.arena = arena}};
    struct manager manager = {
        *job,
        options,
        manager_verifies(options),
        rows,
        {job->module, job->settings, &plans, .arena = arena},
        job->compile && !options->dump ? crew_new(arena, job->compile, job->module) : NULL};
    module_run_cancellable(job->module, &options->cancelled, run_table, &manager);
    arena_free(arena);
    return !module_failed(job->module);
}

bool manager_has_row(const struct row *rows, const char *name)
{
    for (const struct row *row = rows; !is_end(row); row++)
        if ((row->name && !strcmp(row->name, name)) ||
            (row->rows && manager_has_row(row->rows, name)))
            return true;
    return false;
}
