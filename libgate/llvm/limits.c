/* Sizes at which LLVM would abort or let an offset overflow. docs/compiling.md states them. */
#include "llvm/generate.h"

#include "ir/graph.h"

#include <inttypes.h>

#define LIMIT_FRAME (UINT64_C(1) << 30)
#define LIMIT_32_BIT_DATA (UINT64_C(1) << 31)

/* The stack that a gate takes: a slot, or a call's copies of its arguments. */
static uint64_t stack_size(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    if (gate->op == GATE_OP_SLOT)
        return (uint64_t)type_at(g->module, gate->payload)->size + gate->extra;
    if (gate->op != GATE_OP_CALL)
        return 0;
    const struct type *signature = type_at(g->module, gate->payload);
    uint64_t size = 0;
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->members[i].flags & GATE_PARAM_BYVAL)
            size += type_at(g->module, signature->members[i].pointee)->size;
    return size;
}

static bool check_circuit(const struct graph *g)
{
    uint64_t slots = 0;
    uint64_t arguments = 0;
    FOR_EACH_GATE(g, id) {
        uint64_t size = stack_size(g, id);
        if (graph_op(g, id) == GATE_OP_SLOT)
            slots += size;
        else if (size > arguments)
            arguments = size;
    }
    return slots + arguments <= LIMIT_FRAME ||
           graph_fail(g, GATE_ERROR_LIMIT,
                      "its slots take %" PRIu64 " bytes of stack, and the limit is %" PRIu64,
                      slots + arguments, LIMIT_FRAME);
}

bool llvm_check_limits(struct module *m)
{
    uint64_t data = 0;
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if (symbol->graph && !check_circuit(symbol->graph))
            return false;
        if (symbol->kind == GATE_SYMBOL_GLOBAL)
            data += (uint64_t)type_at(m, symbol->type)->size + symbol->alignment;
    }
    return m->target->pointer_size > 4 || data <= LIMIT_32_BIT_DATA ||
           module_fail(m, GATE_ERROR_LIMIT,
                       "globals take %" PRIu64 " bytes, and the limit on %s is %" PRIu64, data,
                       m->target->triple, LIMIT_32_BIT_DATA);
}
