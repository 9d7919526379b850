/* The type rules of memory accesses and calls. */
#include "ir/checker.h"

static bool check_atomic(const struct checker *c, enum rule rule, type_id type)
{
    struct access access = access_at(c->module, c->spec->payload);
    gate_ordering ordering = (gate_ordering)access.ordering;
    if (ordering == GATE_ORDERING_NONE)
        return rule == RULE_LOAD || rule == RULE_STORE ||
               complain(c, GATE_ERROR_ARGUMENT, "needs an atomic ordering");
    gate_ordering wrong = rule == RULE_LOAD ? GATE_ORDERING_RELEASE : GATE_ORDERING_ACQUIRE;
    if ((rule == RULE_LOAD || rule == RULE_STORE) &&
        (ordering == wrong || ordering == GATE_ORDERING_ACQ_REL))
        return complain(c, GATE_ERROR_ARGUMENT, "cannot be %s", ordering_names[ordering]);
    bool is_integer = type >= TYPE_I8 && type <= TYPE_I64;
    bool is_pair = type == TYPE_I128 && rule == RULE_CMPXCHG;
    if (!is_integer && !is_pair && type != TYPE_PTR && type != TYPE_TAGGED)
        return complain(c, GATE_ERROR_TYPE,
                        "an atomic access is to i8, i16, i32, i64, ptr or tagged, not to %s",
                        type_name(c->module, type));
    if (rule == RULE_RMW && c->spec->extra != GATE_RMW_XCHG && !is_integer)
        return complain_of_operand(c, 1, "an integer");
    if (access.alignment && access.alignment < type_at(c->module, type)->size)
        return complain(c, GATE_ERROR_ARGUMENT, "an atomic access must be naturally aligned");
    return true;
}

/* A load, store, atomic_rmw or cmpxchg. */
type_id check_access(const struct checker *c, enum rule rule)
{
    if (!expect_kind(c, 0, ANY_PTR | ANY_TAGGED))
        return 0;
    uint32_t count = typing_arity(c->spec->op).least;
    bool has_offset = c->count > count;
    if (operand(c, 0) == TYPE_TAGGED && !has_offset)
        return complain(c, GATE_ERROR_ARGUMENT,
                        "an access through a tagged base needs an offset, as gate_load_at takes");
    if (has_offset && (!expect_type(c, 0, TYPE_TAGGED) || !expect_index(c, count)))
        return 0;
    if (rule != RULE_LOAD && !expect_kind(c, 1, ANY_VALUE))
        return 0;
    type_id type = rule == RULE_LOAD ? stated_type(c, ANY_VALUE) : operand(c, 1);
    if (!type || (rule == RULE_CMPXCHG && !expect_type(c, 2, type)) || !check_atomic(c, rule, type))
        return 0;
    return rule == RULE_STORE ? TYPE_VOID : type;
}

/* A masked_load, masked_store, gather or scatter. */
type_id check_masked_access(const struct checker *c, enum rule rule)
{
    struct module *m = c->module;
    bool loads = rule == RULE_MASKED_LOAD || rule == RULE_GATHER;
    type_id type = loads ? stated_type(c, ANY_VECTOR) : operand(c, 1);
    uint32_t mask = c->count - 1;
    if (!type || !expect_regular_vector(c, type) ||
        !expect_type(c, mask, type_with_lane(m, type, TYPE_I1)))
        return 0;
    if ((rule == RULE_GATHER || rule == RULE_SCATTER) &&
        operand(c, mask - 1) != type_with_lane(m, type, TYPE_I32) &&
        operand(c, mask - 1) != type_with_lane(m, type, TYPE_I64))
        return complain_of_operand(c, mask - 1, "an i32 or i64 for each lane");
    if (!access_is_plain(access_at(m, c->spec->payload)))
        return complain(c, GATE_ERROR_ARGUMENT, "takes only an alignment and regions");
    return loads ? type : TYPE_VOID;
}

/* A memcpy, memmove or memset, whose second operand has this type. */
type_id check_range(const struct checker *c, type_id second)
{
    if (!expect_type(c, 0, TYPE_PTR) || !expect_type(c, 1, second))
        return 0;
    if (operand(c, 2) != TYPE_I32 && operand(c, 2) != TYPE_I64)
        return complain_of_operand(c, 2, "i32 or i64");
    if (access_at(c->module, c->spec->payload).ordering ||
        access_at(c->module, c->spec->extra).ordering)
        return complain(c, GATE_ERROR_ARGUMENT, "cannot be atomic");
    if (access_at(c->module, c->spec->payload).trap || access_at(c->module, c->spec->extra).trap)
        return complain(c, GATE_ERROR_ARGUMENT, "cannot trap: check its range first");
    return TYPE_VOID;
}

/* Whether C's default argument promotions leave a type as it is. */
static bool is_promoted(const struct module *m, type_id type)
{
    return type != TYPE_F32 &&
           (type_kind(m, type) != GATE_TYPE_INT || type_at(m, type)->bits >= 32);
}

static bool check_argument(const struct checker *c, const struct type *signature, uint32_t index,
                           type_id type)
{
    if (index < signature->count) {
        type_id expected = signature->members[index].type;
        return type == expected ||
               complain(c, GATE_ERROR_TYPE, "argument %u is %s, expected %s", index + 1,
                        type_name(c->module, type), type_name(c->module, expected));
    }
    return (type_is_scalar(c->module, type) && is_promoted(c->module, type)) ||
           complain(c, GATE_ERROR_TYPE,
                    "variadic argument %u is %s: promote it as C does, or describe it in the "
                    "call's signature",
                    index + 1, type_name(c->module, type));
}

/* The arguments are the values from `first` on. */
type_id check_call(const struct checker *c, type_id signature, uint32_t first)
{
    const struct gate *callee = graph_gate(c->graph, first ? c->values[0] : 0);
    bool is_own = callee->op == GATE_OP_ADDRESS && symbol_at(c->module, callee->payload)->graph &&
                  symbol_at(c->module, callee->payload)->linkage != GATE_LINKAGE_WEAK;
    const char *fault = (is_own ? type_circuit_fault : type_signature_fault)(c->module, signature);
    if (fault)
        return complain(c, GATE_ERROR_TYPE, "cannot call by %s: %s",
                        type_name(c->module, signature), fault);
    if (first && !expect_type(c, 0, TYPE_PTR))
        return 0;
    const struct type *type = type_at(c->module, signature);
    uint32_t count = c->count - first;
    bool is_variadic = type->flags & GATE_SIGNATURE_VARIADIC;
    if (count < type->count || (count > type->count && !is_variadic))
        return complain(c, GATE_ERROR_ARGUMENT, "has %u argument%s, expected %s%u", count,
                        count == 1 ? "" : "s", is_variadic ? "at least " : "", type->count);
    if ((c->spec->flags & GATE_FLAG_CAUGHT) && !(type->flags & GATE_SIGNATURE_THROWS))
        return complain(c, GATE_ERROR_ARGUMENT, "is `caught`, but its signature is not `throws`");
    for (uint32_t i = 0; i < count; i++)
        if (!check_argument(c, type, i, operand(c, first + i)))
            return 0;
    return type->result.type;
}

type_id check_va_arg(const struct checker *c)
{
    if (!expect_type(c, 0, TYPE_PTR) || !stated_type(c, ANY_VALUE))
        return 0;
    if (!is_promoted(c->module, c->spec->type))
        return complain(c, GATE_ERROR_TYPE, "no variadic argument is %s, since callers promote it",
                        type_name(c->module, c->spec->type));
    return c->spec->type;
}
