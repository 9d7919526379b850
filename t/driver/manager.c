/* The pass manager, on tables of passes that only record or misbehave. */
#include "../circuits.h"

#include "api/boundary.h"
#include "driver/manager.h"
#include "ir/chain.h"
#include "ir/make.h"

#include <stdio.h>

static char trace[64];
static const struct cfg *last_cfg;

static bool note(const char *letter, bool changed)
{
    size_t size = strlen(trace);
    snprintf(trace + size, sizeof trace - size, "%s", letter);
    return changed;
}

static bool changes(struct pass *pass)
{
    return note(pass->graph ? "c" : "C", true);
}

static bool looks(struct pass *pass)
{
    return note(pass->graph ? "l" : "L", false);
}

static bool asks_for_cfg(struct pass *pass)
{
    bool is_cached = pass_cfg(pass) == last_cfg;
    last_cfg = pass_cfg(pass);
    return note(is_cached ? "=" : "+", false);
}

/* Returns an i32 from a circuit of i64. */
static bool breaks(struct pass *pass)
{
    struct graph *g = pass->graph;
    graph_set_input(g, chain_end(g, ENTRY_START), 2, make_int(g, TYPE_I32, 1));
    return true;
}

static void check(const struct row *rows, const char *expected, const char *name)
{
    struct fixture f = fixture_new();
    gate_return(f.c, gate_add(f.c, f.x, f.y));
    gate_module_verify(f.m);
    gate_options *options = gate_options_new();
    gate_options_set_verify_each(options, true);
    struct pass_settings settings = {.level = 2, .options = options};
    trace[0] = 0;
    if (manager_run(&(struct job){f.m->ir, .settings = &settings}, rows))
        tap_is_string(trace, expected, "%s", name);
    else
        tap_contains(gate_module_error(f.m), expected, "%s", name);
    gate_options_free(options);
    gate_module_free(f.m);
}

#define TABLE(...) ((const struct row[]){__VA_ARGS__, {0}})
#define ON_CIRCUIT(...) TABLE({EACH_CIRCUIT(__VA_ARGS__)})

int main(void)
{
    const struct row change = {"change", .run = changes};
    const struct row look = {"look", .run = looks};
    const struct row ask = {"ask", .run = asks_for_cfg};
    check(TABLE(look, {EACH_CIRCUIT(look, change)}, change), "LlcC", "rows run in order");
    check(ON_CIRCUIT({.run = looks, .needs = {GATE_OP_LOAD}}, change), "c",
          "a pass without its opcodes is skipped");
    check(ON_CIRCUIT({.run = looks, .needs = {GATE_OP_LOAD, GATE_OP_ADD}}), "l",
          "and one of them is enough");
    check(TABLE({.run = looks, .from_level = 3}, {"c", changes, .from_level = 2}), "C",
          "a pass waits for its level");
    check(ON_CIRCUIT({.run = looks, .engines = FOR_FAST}, {"c", changes, .engines = FOR_LLVM}), "c",
          "and for its engine");
    check(TABLE({.rounds = 1, .rounds_per_level = 2, REPEAT(look, change)}), "LCLCLC",
          "a repetition has so many rounds");
    check(TABLE({.rounds = 3, REPEAT(look)}), "L", "and ends when nothing changes");
    check(ON_CIRCUIT(ask, look, ask, {"c", changes, .keeps = KEEPS_CFG}, ask, change, ask),
          "+l=c=c+", "analyses last until a pass changes what it does not keep");
    check(ON_CIRCUIT({"breaker", .run = breaks}, look), "after the pass breaker: f: return",
          "verification names the pass at fault");
    return tap_done();
}
