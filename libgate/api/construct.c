/* Makes a gate from the handles of its operands. */
#include "api/construct.h"

#include "api/boundary.h"

static gate_ref construct(gate_circuit *c, gate_opcode op, uint64_t flags, type_id type,
                          const gate_ref *items, size_t count)
{
    const gate_id *inputs = refs_of(c, 0, items, count);
    if (!inputs || !circuit_check_flags(c, flags))
        return NULL;
    return circuit_add(
        c, &(struct spec){op, type, (uint32_t)flags, .count = (uint32_t)count, .inputs = inputs});
}

gate_ref construct_plain(gate_circuit *c, gate_opcode op, uint64_t flags, const gate_ref *items,
                         size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    if (!opcode_is_valid(op)) {
        graph_fail(c->graph, GATE_ERROR_ARGUMENT, "unknown opcode %u", op);
        return NULL;
    }
    const struct opcode_info *info = &opcode_table[op];
    c->module->call = info->name;
    if ((info->shape == SHAPE_PURE || info->shape == SHAPE_EFFECT) &&
        (info->payload == IMMEDIATE_NONE || info->payload == IMMEDIATE_ACCESS))
        return construct(c, op, flags, 0, items, count);
    boundary_fail(c->module, GATE_ERROR_ARGUMENT, "needs more than operands");
    return NULL;
}

gate_ref construct_typed(gate_circuit *c, gate_opcode op, uint64_t flags, gate_ref value,
                         gate_type type)
{
    ENTER_CIRCUIT(c, NULL);
    c->module->call = opcode_table[op].name;
    type_id id = type_of(c->module, type);
    return id ? construct(c, op, flags, id, &value, 1) : NULL;
}
