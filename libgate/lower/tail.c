/* Refuses the tail calls that some engine could not turn into a jump. */
#include "ir/query.h"
#include "lower/runtime.h"

/* The registers that carry arguments, counted in units of `word` and `float_word` bytes. */
struct registers {
    uint32_t integers;
    uint32_t handler_integers;
    uint32_t floats;
    uint32_t word;
    uint32_t float_word;
};

/* `handler` is LLVM's preserve_none where that exists. x86-64 keeps the last of its twelve
 * registers for the jump's target; AArch64's are those that every supported LLVM orders alike. */
static const struct registers registers_of[ARCH_COUNT] = {
    [ARCH_X86_64] = {6, 11, 8, 8, 8},
    [ARCH_AARCH64] = {8, 17, 8, 8, 8},
    [ARCH_ARMV7] = {4, 4, 16, 4, 4},
};

struct demand {
    bool is_float;
    uint32_t units; /* for one value */
    uint32_t available;
};

static struct demand demand_of(const struct module *m, gate_convention convention, type_id type)
{
    const struct registers *registers = &registers_of[m->target->architecture];
    uint32_t size = type_at(m, type)->size;
    if (type_kind(m, type) == GATE_TYPE_FLOAT)
        return (struct demand){true, size > registers->float_word ? 2 : 1, registers->floats};
    bool is_handler = convention == GATE_CONVENTION_HANDLER;
    return (struct demand){false, size > registers->word ? 2 : 1,
                           is_handler ? registers->handler_integers : registers->integers};
}

uint32_t tail_call_limit(const struct module *m, gate_convention convention, type_id type)
{
    if (!vm_fits_word(m, type))
        return 0;
    struct demand demand = demand_of(m, convention, type);
    return demand.available / demand.units;
}

static bool refuse(const struct graph *g, const char *reason)
{
    return graph_fail(g, GATE_ERROR_UNSUPPORTED, "tail_call: %s", reason);
}

static bool check_parameters(const struct graph *g, const struct type *signature)
{
    struct module *m = g->module;
    uint32_t used[2] = {0, 0};
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        if (param->flags & (GATE_PARAM_BYVAL | GATE_PARAM_SRET))
            return refuse(g, "byval and sret parameters cannot be passed on");
        if (!vm_fits_word(m, param->type))
            return graph_fail(g, GATE_ERROR_UNSUPPORTED,
                              "tail_call: argument %u is %s, expected a scalar of up to 64 bits",
                              i + 1, type_name(m, param->type));
        struct demand demand = demand_of(m, signature->convention, param->type);
        uint32_t *count = &used[demand.is_float];
        /* A pair starts at an even register. Later floats fill the gap, but integers do not. */
        if (!demand.is_float)
            *count += *count % demand.units;
        *count += demand.units;
        if (*count > demand.available)
            return graph_fail(g, GATE_ERROR_UNSUPPORTED,
                              "tail_call: argument %u does not fit in the %u %s registers of %s",
                              i + 1, demand.available, demand.is_float ? "float" : "integer",
                              m->target->triple);
    }
    return true;
}

static bool check_circuit(const struct graph *g)
{
    const struct type *signature = graph_signature(g);
    type_id result = signature->result.type;
    if (signature->flags & GATE_SIGNATURE_VARIADIC)
        return refuse(g, "variadic arguments cannot be passed on");
    if (query_calls_returns_twice(g))
        return refuse(g, "the circuit calls a `returns_twice` function");
    if (result != TYPE_VOID && !vm_fits_word(g->module, result))
        return graph_fail(g, GATE_ERROR_UNSUPPORTED,
                          "tail_call: the result is %s, expected void or a scalar of up to 64 bits",
                          type_name(g->module, result));
    return check_parameters(g, signature);
}

bool tail_calls_check(struct graph *g, const struct lower_settings *settings)
{
    bool collects = graph_signature(g)->flags & GATE_SIGNATURE_COLLECTS;
    bool is_checked = false;
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_TAIL_CALL)
            continue;
        g->source = graph_note(g, id).source;
        if (!is_checked && !check_circuit(g))
            return false;
        is_checked = true;
        /* C code would run with no frame linked from which to find the callers' stack maps. */
        if (settings->stack_maps && collects && !runtime_calls_circuit(g, id))
            return refuse(g, "with stack maps, a `collects` callee must be a circuit of this "
                             "module or have the `handler` convention");
    }
    return true;
}
