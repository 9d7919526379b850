/* Refuses the tail calls that some engine could not turn into a jump. It changes nothing:
 *
 *     tail_call @next(%a, %b, %c, %d, %e, %f, %g)      on x86-64, with seven i64
 *         =>  error: x86_64-linux-gnu has no register left for argument 7, which is i64 */
#include "ir/query.h"
#include "lower/runtime.h"

#define FIRST(count) ((UINT32_C(1) << (count)) - 1)

/* Sets of argument registers, as bits in the order in which they are taken. */
struct taken {
    uint32_t integers;
    uint32_t floats;
};

/* False if the argument would go on the stack. */
static bool take_registers(const struct module *m, gate_convention convention, type_id type,
                           struct taken *taken)
{
    const struct conventions *conventions = m->target->conventions;
    bool is_float = type_kind(m, type) == GATE_TYPE_FLOAT;
    uint32_t size = type_at(m, type)->size;
    uint32_t *family = is_float ? &taken->floats : &taken->integers;
    uint32_t count = is_float ? conventions->arguments.floating : conventions->arguments.integer;
    if (!is_float && convention == GATE_CONVENTION_HANDLER)
        count = conventions->handler_integers;
    uint32_t open = FIRST(count) & ~*family;

    /* A pair starts at an even register. Later floats fill the gap, but integers do not. */
    uint32_t width = size > m->target->pointer_size ? 2 : 1;
    for (uint32_t first = 0; open >> first; first += width) {
        uint32_t wanted = FIRST(width) << first;
        if ((open & wanted) == wanted) {
            *family |= width == 2 && !is_float ? FIRST(first + width) : wanted;
            return true;
        }
    }
    return false;
}

uint32_t tail_call_limit(const struct module *m, gate_convention convention, type_id type)
{
    struct taken taken = {0};
    uint32_t count = 0;
    while (vm_fits_word(m, type) && take_registers(m, convention, type, &taken))
        count++;
    return count;
}

static bool refuse(const struct graph *g, const char *reason)
{
    return graph_fail(g, GATE_ERROR_UNSUPPORTED, "tail_call: %s", reason);
}

static bool check_parameters(const struct graph *g, const struct type *signature)
{
    struct module *m = g->module;
    struct taken taken = {0};
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        if (param->flags & (GATE_PARAM_BYVAL | GATE_PARAM_SRET))
            return refuse(g, "byval and sret parameters cannot be passed on");
        if (!vm_fits_word(m, param->type))
            return graph_fail(g, GATE_ERROR_UNSUPPORTED,
                              "tail_call: argument %u is %s, expected a scalar of up to 64 bits",
                              i + 1, type_name(m, param->type));
        if (!take_registers(m, signature->convention, param->type, &taken))
            return graph_fail(g, GATE_ERROR_UNSUPPORTED,
                              "tail_call: %s has no register left for argument %u, which is %s",
                              m->target->triple, i + 1, type_name(m, param->type));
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
    if (signature->convention == GATE_CONVENTION_TAIL)
        return true;
    if (result != TYPE_VOID && !vm_fits_word(g->module, result))
        return graph_fail(g, GATE_ERROR_UNSUPPORTED,
                          "tail_call: the result is %s, expected void or a scalar of up to 64 bits",
                          type_name(g->module, result));
    return check_parameters(g, signature);
}

static bool goes_to_circuit(const struct graph *g, gate_id call)
{
    const struct module *m = g->module;
    if (type_at(m, query_signature(g, call))->convention == GATE_CONVENTION_HANDLER)
        return true;
    symbol_id callee = query_callee(g, call);
    return callee && symbol_at(m, callee)->kind == GATE_SYMBOL_CIRCUIT &&
           symbol_at(m, callee)->linkage != GATE_LINKAGE_WEAK;
}

bool check_tail_calls(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool collects = graph_signature(g)->flags & GATE_SIGNATURE_COLLECTS;
    bool is_checked = false;
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_TAIL_CALL)
            continue;
        pass_work_on(g, id);
        if (!is_checked && !check_circuit(g))
            return false;
        is_checked = true;
        /* Objects of libgate 0.1 link no frame when they call a stub. C code would then run with no
         * frame from which to find their maps. */
        if (pass->settings->stack_maps && collects && !goes_to_circuit(g, id))
            return refuse(g, "with stack maps, a `collects` callee must be a circuit of this "
                             "module or have the `handler` convention");
    }
    return false;
}
