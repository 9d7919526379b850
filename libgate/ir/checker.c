/* The expectations that type rules are made of, and their complaints. */
#include "ir/checker.h"

#include <stdio.h>

bool complain(const struct checker *c, gate_error_code code, const char *format, ...)
{
    struct complaint *why = c->why;
    int used = snprintf(why->text, sizeof why->text, "%s: ", opcode_table[c->spec->op].name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text + used, sizeof why->text - (size_t)used, format, arguments);
    va_end(arguments);
    why->code = code;
    return false;
}

bool complain_of_operand(const struct checker *c, uint32_t index, const char *expected)
{
    if (operand(c, index) == TYPE_VOID)
        return complain(c, GATE_ERROR_TYPE, "operand %u is a `%s` without a value, expected %s",
                        index + 1, opcode_table[graph_op(c->graph, c->values[index])].name,
                        expected);
    return complain(c, GATE_ERROR_TYPE, "operand %u is %s, expected %s", index + 1,
                    type_name(c->module, operand(c, index)), expected);
}

bool complain_of_count(const struct checker *c, uint32_t least, uint32_t most)
{
    uint32_t bound = c->count < least ? least : most;
    const char *qualifier = c->count < least ? "at least " : "at most ";
    return complain(c, GATE_ERROR_ARGUMENT, "has %u operand%s, expected %s%u", c->count,
                    c->count == 1 ? "" : "s", least == most ? "" : qualifier, bound);
}

static const char *describe(uint32_t kinds)
{
    switch (kinds & ~(uint32_t)OR_LANES) {
    case ANY_INT:
        return "an integer";
    case ANY_FLOAT:
        return "a float";
    case ANY_PTR:
        return "ptr";
    case ANY_VECTOR:
        return "a vector";
    case ANY_INT | ANY_FLOAT:
        return "an integer or a float";
    case ANY_INT | ANY_PTR:
        return "an integer or ptr";
    case ANY_PTR | ANY_TAGGED:
        return "ptr or tagged";
    case ANY_INT | ANY_PTR | ANY_TAGGED:
        return "an integer, ptr or tagged";
    case ANY_VECTOR | ANY_AGGREGATE:
        return "a struct, array or vector";
    case ANY_SCALAR:
        return "a scalar";
    case ANY_SCALAR & ~ANY_TAGGED:
        return "an integer, a float or ptr";
    case ANY_VALUE & ~ANY_TAGGED:
        return "a value that is not tagged";
    default:
        return "a value";
    }
}

bool complain_of_kind(const struct checker *c, uint32_t index, uint32_t kinds)
{
    return complain_of_operand(c, index, describe(kinds));
}

bool expect_index(const struct checker *c, uint32_t index)
{
    const struct type *type = type_at(c->module, operand(c, index));
    return (type->kind == GATE_TYPE_INT && type->bits <= 64) ||
           complain_of_operand(c, index, "an integer of at most 64 bits");
}

type_id checked_value_type(const struct checker *c, type_id type)
{
    struct objection fault = type_value_fault(c->module, type);
    return fault.code ? complain(c, fault.code, "the type is %s, but %s",
                                 type_name(c->module, type), fault.why)
                      : type;
}

type_id stated_type(const struct checker *c, uint32_t kinds)
{
    type_id type = c->spec->type;
    if (!type)
        return complain(c, GATE_ERROR_TYPE, "needs a type");
    if (!has_kind(c->module, type, kinds))
        return complain(c, GATE_ERROR_TYPE, "the type is %s, expected %s",
                        type_name(c->module, type), describe(kinds));
    return checked_value_type(c, type);
}
