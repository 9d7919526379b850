/* The pipeline: every pass between a user's module and an engine, in one table. manager.h explains
 * the columns. Above the table stand its conditions, and the few passes that need the driver. */
#include "driver/pipeline.h"

#include "analysis/verify.h"
#include "driver/engines.h"
#include "ir/codegen.h"
#include "lower/legalize/legalize.h"
#include "lower/lower.h"
#include "lower/sandbox.h"
#include "opt/references.h"

enum {
    SMALL_GRAPH = 128 /* at level 0, passes cost a smaller one more than they could save it */
};

/* Conditions */

#define CONDITION(name, test)                                                                      \
    static bool name(const struct progress *progress)                                              \
    {                                                                                              \
        const struct pass_settings *settings __attribute__((unused)) = progress->pass->settings;   \
        const struct graph *g __attribute__((unused)) = progress->pass->graph;                     \
        return test;                                                                               \
    }

CONDITION(optimising, !settings->as_written)
CONDITION(in_place, !settings->options)
CONDITION(on_copy, settings->options)
CONDITION(not_debugging, !settings->debug)
CONDITION(with_stack_maps, settings->stack_maps)
CONDITION(checking_stack, settings->checks_stack)
CONDITION(polling, settings->interruption)
CONDITION(has_tail_convention, progress->pass->module->has_tail_convention)
CONDITION(has_attributes, symbol_at(g->module, g->symbol)->attributes)
CONDITION(has_glue, g->vm.glue)
CONDITION(may_have_roots, g->vm.glue || graph_may_have(g, GATE_OP_SLOT) ||
                              graph_may_have(g, GATE_OP_VIRTUAL_OBJECT))
CONDITION(after_change, progress->changed)
/* Guards and checks repeat themselves, and so do the loads that they need. */
CONDITION(thorough, !settings->is_brisk || g->vm.glue || graph_may_have(g, GATE_OP_IS_KIND) ||
                        graph_may_have(g, GATE_OP_TRAP_IF) || graph_may_have(g, GATE_OP_TRAP))
CONDITION(unsettled, thorough(progress) && progress->is_unsettled)
CONDITION(later_round, progress->round)
CONDITION(worthwhile, settings->level || graph_bound(g) >= SMALL_GRAPH)
CONDITION(unhurried, !settings->is_hurried && worthwhile(progress))
CONDITION(hurried_after_change, settings->is_hurried && progress->changed)
CONDITION(worthwhile_or_changed,
          !settings->is_hurried && (progress->changed || worthwhile(progress)))
CONDITION(llvm_follows, settings->llvm_follows && !g->is_huge)
/* After lowering, LLVM could not see what kinds, guards, stubs and allocations promise. */
CONDITION(on_our_own, !llvm_follows(progress) || g->vm.glue)
CONDITION(left_to_llvm, !on_our_own(progress))

/* The driver's own passes */

static bool verify_input(struct pass *pass)
{
    /* The verifier needs the blocks of what the builder has made, and so will the passes. */
    FOR_EACH_SYMBOL(pass->module, id) {
        struct graph *g = symbol_at(pass->module, id)->graph;
        if (g && graph_proof(g) == PROOF_BUILT)
            cfg_keep(g, pass->arena);
    }
    if (verify_module(pass->module) && manager_verifies(pass->settings->options))
        verify_module_afresh(pass->module);
    return false;
}

static bool keep_roots(struct pass *pass)
{
    const struct gate_options *options = pass->settings->options;
    if (!options->roots.count)
        return false;
    symbol_id *roots = NEW_ARRAY(pass->arena, symbol_id, options->roots.count);
    for (uint32_t i = 0; i < options->roots.count; i++)
        if (!(roots[i] = symbol_find(pass->module, options->roots.items[i])))
            return module_fail(pass->module, GATE_ERROR_SYMBOL,
                               "the module has no symbol '%s' to compile from",
                               options->roots.items[i]);
    erase_unreachable_symbols(pass->module, roots, options->roots.count);
    return true;
}

static bool find_features(struct pass *pass)
{
    const struct gate_options *options = pass->settings->options;
    const char *cpu = options->cpu || !pass->settings->in_process ? options->cpu : "native";
    pass->graph->features = codegen_features_of(pass->graph->arena, pass->module,
                                                pass->graph->symbol, cpu, options->features);
    return false;
}

/* A row leaves out the columns that it has no use for. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* clang-format off */
#define NEEDS(...) .needs = {__VA_ARGS__}
#define LOCAL .is_local = true
#define OP(name) GATE_OP_##name

/* The passes that have more than one row. Inlining, simplification and jump threading commit their
 * own changes of control, so what is in the cache afterwards holds. */
#define CLEANUP   "cleanup",         cleanup,             KEEPS_ALL
#define PIN_SITES "pin-sites",       pin_sites,           KEEPS_ALL, .when = has_glue
#define INLINE    "inline",          inline_calls,        KEEPS_ALL, NEEDS(OP(CALL))
#define OFFER     "offer",           offer_for_inlining,  KEEPS_ALL
#define PROMOTE   "promote",         promote_slots,       KEEPS_CFG, NEEDS(OP(SLOT))
#define SIMPLIFY  "simplify",        simplify,            KEEPS_ALL
#define THREAD    "jump-threading",  thread_jumps,        KEEPS_CFG, NEEDS(OP(BRANCH), OP(SWITCH))
#define CFG       "simplify-cfg",    simplify_cfg,        KEEPS_NOTHING, NEEDS(OP(BRANCH), OP(MERGE), OP(LOOP))
#define FORWARD   "load-forwarding", forward_loads,       KEEPS_CFG, NEEDS(OP(LOAD), OP(TAGGED_BITS))
#define GVN       "gvn",             number_values,       KEEPS_CFG
#define CHECKS    "checks",          eliminate_checks,    KEEPS_CFG
#define BOUNDS    "bounds",          eliminate_bounds_checks, KEEPS_CFG, NEEDS(OP(TRAP_IF), OP(TRAP))
#define DCE       "dce",             eliminate_dead_code, KEEPS_ALL
#define COMPACT   "compact",         compact_if_sparse,   KEEPS_CLEAN, .when = on_copy
#define UNPIN     "unpin-sites",     unpin_sites,         KEEPS_ALL, .when = has_glue

static const struct row optimisation[] = {
    /* A callee is judged by its size once it is optimised. Sites get their numbers before any
     * call moves. */
    {.when = optimising, CALLEES_FIRST(
        {PIN_SITES},
        {INLINE},
        /* Promoting a pointer to a slot lets that slot be promoted in the next round. */
        {LOCAL, .rounds = 3, REPEAT({PROMOTE})},
        {SIMPLIFY, LOCAL, .when = hurried_after_change},
        {LOCAL, .when = worthwhile_or_changed, ROWS(
            {THREAD},
            {SIMPLIFY},
            {COMPACT},
            {"mark-huge", mark_huge, KEEPS_ALL, .when = llvm_follows},
            /* LLVM cannot see the kinds and division checks that lowering will expand. */
            {.when = left_to_llvm, ROWS({CHECKS}, {BOUNDS}, {SIMPLIFY, .when = after_change})},
            {.when = on_our_own, ROWS(
                {"builtins", expand_builtins, KEEPS_CFG, NEEDS(OP(CALL)), .from_level = 2},
                {.rounds = 1, .rounds_per_level = 1, REPEAT(
                    {.when = thorough, ROWS(
                        {FORWARD},
                        {GVN},
                        {CHECKS},
                        {"escape", replace_allocations, KEEPS_CFG, NEEDS(OP(VIRTUAL_OBJECT))},
                        {DCE})},
                    {THREAD, .when = later_round},
                    {CFG},
                    {SIMPLIFY, .when = after_change})},
                {.from_level = 1, ROWS({BOUNDS}, {SIMPLIFY, .when = after_change})},
                {DCE, .when = unsettled},
                {.from_level = 2, .rounds = 2, REPEAT(
                    {"unroll", unroll_loops, KEEPS_NOTHING, NEEDS(OP(SELECTOR))},
                    {.when = after_change, ROWS(
                        {SIMPLIFY}, {.rounds = 2, REPEAT({PROMOTE})}, {FORWARD}, {SIMPLIFY})})},
                {"hoist", hoist_loads, KEEPS_ALL, NEEDS(OP(LOAD)), .from_level = 1, .when = thorough},
                {.from_level = 2, ROWS(
                    {"hoist-guarded", hoist_guarded_loads, KEEPS_NOTHING, NEEDS(OP(LOAD))},
                    {"load-joins", join_loads, KEEPS_CFG, NEEDS(OP(LOAD))},
                    {SIMPLIFY, .when = after_change})},
                /* The first round then dominates the loop, which repeats its loads and guards. */
                {.from_level = 1, .when = has_glue, ROWS(
                    {"peel", peel_loops, KEEPS_NOTHING},
                    {.when = after_change, .rounds = 2, REPEAT({SIMPLIFY}, {FORWARD}, {CHECKS}, {DCE})},
                    {"dead-stores", eliminate_dead_stores, KEEPS_CFG, NEEDS(OP(STORE))})},
                {COMPACT})})},
        {OFFER})},
    /* Until now, an object might still have vanished in a caller. */
    {.when = optimising, EACH_CIRCUIT(
        {"inline-allocations", inline_allocations, KEEPS_ALL, NEEDS(OP(VIRTUAL_OBJECT)), .when = on_copy},
        {.when = after_change, ROWS({SIMPLIFY}, {FORWARD}, {DCE})})},
    /* Where the user will see the graphs, only the numbers that have shifted stay written. */
    {.when = in_place, EACH_CIRCUIT({UNPIN})},
    {"global-dce", eliminate_dead_symbols, KEEPS_ALL},
    {0},
};

static const struct row pipeline[] = {
    {"verify", PHASE({.run = verify_input})},
    {"optimise", PHASE(
        {EACH_CIRCUIT(
            {CLEANUP},
            {"drop-watches", drop_watches, KEEPS_CFG, NEEDS(OP(WATCH)), .when = not_debugging})},
        {"keep-roots", keep_roots, KEEPS_ALL},
        {.rows = optimisation},
        {"drop-inline-only", drop_inline_only, KEEPS_ALL})},
    {"lower", PHASE(
        /* Both plans read the circuits as the user wrote them, and the second reads the first. */
        {"plan-late-inlining", plan_late_inlining, .when = optimising},
        {"plan-stack-maps",    plan_stack_maps,    .when = with_stack_maps},
        /* Each makes work for the next: a check for an exception ends the lives of roots, and
         * must follow the guard that a call with a frame state gets from `roots`. */
        {EACH_CIRCUIT(
            {"tail-calls", check_tail_calls, KEEPS_ALL,      NEEDS(OP(TAIL_CALL))},
            {PIN_SITES},
            {"tuples",     lower_tuples,     KEEPS_CFG,      .when = has_glue},
            {"exceptions", lower_exceptions, DEFERS_CLEANUP, .when = has_glue},
            {"roots",      lower_roots,      DEFERS_CLEANUP, .when = may_have_roots},
            {"stubs",      lower_stubs,      DEFERS_CLEANUP, NEEDS(OP(CALL_STUB), OP(LOAD_STUB))})},
        {"site-table", finish_site_table, KEEPS_ALL},
        /* Those four are type-checked against signatures that still say `tagged`. */
        {"untag", lower_tagged, KEEPS_CLEAN},
        /* Guards, throws and frames are plain code by now, which means the same in any caller. */
        {"late-inline", inline_late, .when = optimising},
        /* Each of these adds traps, and a trap's handler is called by the C ABI. */
        {EACH_CIRCUIT(
            {"variadics",    lower_variadics,     NEEDS(OP(VA_ARG), OP(VA_COPY), OP(VA_END))},
            {"divisions",    lower_divisions,     KEEPS_CFG, NEEDS(OP(SDIV), OP(UDIV), OP(SREM), OP(UREM)),
                             .engines = FOR_LLVM | FOR_FAST},
            {"polls",        insert_polls,        KEEPS_ALL, .when = polling},
            {"stack-checks", insert_stack_checks, .when = checking_stack, .engines = FOR_LLVM | FOR_FAST},
            {"traps",        lower_traps,         NEEDS(OP(TRAP), OP(TRAP_IF))})},
        {"tail-convention", lower_tail_convention, .when = has_tail_convention},
        {"c-abi", lower_c_abi, .engines = FOR_LLVM | FOR_FAST},
        /* Until here, a circuit's engine is the one that was asked for. */
        {"choose-engine", hand_to_llvm, KEEPS_ALL, .engines = FOR_FAST},
        {"choose-engine", spare_llvm,   KEEPS_ALL, .engines = FOR_LLVM},
        {EACH_CIRCUIT(
            {"find-features", find_features, KEEPS_ALL,
                NEEDS(OP(PEXT), OP(PDEP), OP(CLMUL), OP(CLMULH), OP(CRC32C), OP(SWIZZLE), OP(COMPRESS))},
            {"stack-protector", protect_stack, .engines = FOR_FAST, .when = has_attributes},
            {"captures", lower_captures, NEEDS(OP(OPAQUE)), .engines = FOR_LLVM | FOR_INTERP},
            {"legalize", legalize, KEEPS_CFG, .engines = FOR_LLVM},
            /* Widening looks for the extensions that regrouping has laid bare. */
            {LOCAL, .from_level = 1, .engines = FOR_FAST, ROWS(
                {"combine",   combine_gates,     KEEPS_CFG},
                {"vectorize", vectorize_loops,   KEEPS_NOTHING, NEEDS(OP(SELECTOR)), .from_level = 2},
                {"addresses", regroup_addresses, KEEPS_CFG},
                {"induction", widen_inductions,  KEEPS_CFG, NEEDS(OP(SEXT))})},
            /* Any folding after it would merge its copies again. */
            {"sink", sink_values, KEEPS_ALL, NEEDS(OP(BRANCH), OP(SWITCH)), LOCAL, .when = unhurried},
            /* The fast engine does not mind dead gates, so coming last saves it a sweep. */
            {"legalize", legalize, KEEPS_CFG | DEFERS_CLEANUP, .engines = FOR_FAST})})},
    {0},
};

#define CONTROL "simplify", simplify_control, KEEPS_ALL

static const struct row public_passes[] = {
    [GATE_PASS_FOLD]    = {"simplify", simplify_values, KEEPS_ALL},
    [GATE_PASS_CONTROL] = {ROWS({CONTROL},
                                {ROWS({THREAD}, {CONTROL, .when = after_change})},
                                {ROWS({CFG}, {CONTROL, .when = after_change})})},
    [GATE_PASS_DEAD]    = {DCE},
    [GATE_PASS_NUMBER]  = {GVN},
    [GATE_PASS_PROMOTE] = {PROMOTE},
    [GATE_PASS_FORWARD] = {FORWARD},
    [GATE_PASS_CHECKS]  = {CHECKS},
    [GATE_PASS_INLINE]  = {ROWS({INLINE}, {OFFER})},
};
/* clang-format on */

bool pipeline_compile(const struct job *job)
{
    FOR_EACH_SYMBOL(job->module, id)
        if (symbol_at(job->module, id)->graph)
            symbol_at(job->module, id)->graph->engine = job->engine;
    return manager_run(job, pipeline);
}

bool pipeline_optimize(const struct job *job)
{
    const struct row rows[] = {{EACH_CIRCUIT({CLEANUP})}, {.rows = optimisation}, {0}};
    return manager_run(job, rows);
}

bool pipeline_run_pass(const struct job *job, gate_pass pass)
{
    const struct row rows[] = {{EACH_CIRCUIT({CLEANUP})},
                               {CALLEES_FIRST({PIN_SITES}, public_passes[pass])},
                               {EACH_CIRCUIT({UNPIN})},
                               {0}};
    return manager_run(job, rows);
}

bool pipeline_has_pass(const char *name)
{
    return manager_has_row(pipeline, name);
}
