/* The exports of <gate/optimize.h>. */
#include "analysis/verify.h"
#include "api/boundary.h"
#include "driver/pipeline.h"

#include <inttypes.h>

enum {
    HIGHEST_LEVEL = 3
};

/* A pass that runs alone has the allowances of the default level. */
static const struct pass_settings default_settings = {.level = 2};

static bool read_settings(gate_module *m, uint32_t level, uint64_t flags,
                          struct pass_settings *settings)
{
    if (level > HIGHEST_LEVEL)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "the level is %u, expected 0 to %d", level,
                             HIGHEST_LEVEL);
    if (flags & ~(uint64_t)GATE_OPTIMIZE_DEBUG)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "unknown flags %#" PRIx64, flags);
    *settings = (struct pass_settings){level, .debug = flags & GATE_OPTIMIZE_DEBUG};
    return true;
}

static bool check_pass(gate_module *m, gate_pass pass)
{
    return (pass >= GATE_PASS_FOLD && pass <= GATE_PASS_INLINE) ||
           boundary_fail(m, GATE_ERROR_ARGUMENT, "unknown pass %d", pass);
}

static bool prepare_module(gate_module *m)
{
    if (!boundary_complete(m) || !verify_module(m->ir))
        return false;
    m->ir->target_is_built_in = true;
    return true;
}

static bool prepare_circuit(gate_circuit *c)
{
    gate_module *m = c->module;
    if (module_failed(m->ir) || !circuit_complete(c) || !verify_graph(c->graph))
        return false;
    m->ir->target_is_built_in = true;
    /* A callee can be inlined only once it is complete. */
    FOR_EACH_GATE(c->graph, id) {
        const struct gate *gate = graph_gate(c->graph, id);
        if (gate->op == GATE_OP_ADDRESS && symbol_at(m->ir, gate->payload)->graph)
            circuit_settle(circuit_handle(m, gate->payload));
    }
    return true;
}

bool gate_module_optimize(gate_module *m, uint32_t level, uint64_t flags)
{
    ENTER_MODULE(m, false);
    struct pass_settings settings;
    if (!read_settings(m, level, flags, &settings) || !prepare_module(m))
        return false;
    return pipeline_optimize(&(struct job){m->ir, .settings = &settings});
}

bool gate_circuit_optimize(gate_circuit *c, uint32_t level, uint64_t flags)
{
    ENTER_CIRCUIT(c, false);
    struct pass_settings settings;
    if (!read_settings(c->module, level, flags, &settings) || !prepare_circuit(c))
        return false;
    return pipeline_optimize(&(struct job){c->module->ir, &settings, .only = c->graph});
}

bool gate_module_run_pass(gate_module *m, gate_pass pass)
{
    ENTER_MODULE(m, false);
    if (!check_pass(m, pass) || !prepare_module(m))
        return false;
    return pipeline_run_pass(&(struct job){m->ir, .settings = &default_settings}, pass);
}

bool gate_circuit_run_pass(gate_circuit *c, gate_pass pass)
{
    ENTER_CIRCUIT(c, false);
    if (!check_pass(c->module, pass) || !prepare_circuit(c))
        return false;
    return pipeline_run_pass(&(struct job){c->module->ir, &default_settings, .only = c->graph},
                             pass);
}
