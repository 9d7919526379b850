/* The type rules of memory accesses and calls. */
#include "ir/checker.h"

static bool check_atomic(const struct checker *c, enum rule rule, type_id type)
{
    struct access access = access_at(c->module, c->spec->payload);
    gate_ordering ordering = (gate_ordering)access.ordering;
    if (access.is_invariant && (rule != RULE_LOAD || !access_is_plain(access)))
        return complain(c, GATE_ERROR_ARGUMENT, "only a plain load can be invariant");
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

/* A memcpy or memmove, with two bases, or a memset. Each tagged base adds an offset. */
type_id check_range(const struct checker *c, uint32_t bases)
{
    uint32_t count = typing_arity(c->spec->op).least;
    for (uint32_t i = 0; i < bases; i++) {
        if (!expect_kind(c, i, ANY_PTR | ANY_TAGGED))
            return 0;
        if (operand(c, i) != TYPE_TAGGED)
            continue;
        if (count == c->count)
            return complain(c, GATE_ERROR_ARGUMENT,
                            "a range at a tagged base needs an offset, as gate_%s_at takes",
                            opcode_table[c->spec->op].name);
        if (!expect_index(c, count++))
            return 0;
    }
    if (count != c->count)
        return complain_of_count(c, count, count);
    if (bases == 1 && !expect_type(c, 1, TYPE_I8))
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

static gate_opcode op_of(const struct checker *c, uint32_t index)
{
    return graph_op(c->graph, c->values[index]);
}

/* Whether the last operand of a gate is a scalar. */
static bool ends_in_scalar(const struct graph *g, gate_id id)
{
    uint32_t count = graph_value_count(g, id);
    return count && graph_type(g, graph_value(g, id, count - 1)) != TYPE_VOID;
}

/* A frame_state or a virtual_object. */
type_id check_state(const struct checker *c)
{
    bool has_outer = c->spec->op == GATE_OP_FRAME_STATE && c->count && op_of(c, 0) == c->spec->op;
    if (has_outer && !ends_in_scalar(c->graph, c->values[0]))
        return complain(c, GATE_ERROR_TYPE,
                        "its outer state must end in a scalar, which stands for the result");
    for (uint32_t i = has_outer; i < c->count; i++) {
        if (op_of(c, i) == GATE_OP_VIRTUAL_OBJECT)
            continue;
        if (!expect_kind(c, i, ANY_SCALAR))
            return 0;
        if (type_at(c->module, operand(c, i))->bits > 64)
            return complain_of_operand(c, i, "at most 64 bits");
    }
    return TYPE_VOID;
}

/* A call's last operand may be its frame state, or the object that it allocates. */
static bool has_state(const struct checker *c)
{
    return c->count && vm_is_state(op_of(c, c->count - 1)) && c->spec->op != GATE_OP_TAIL_CALL;
}

static bool check_call_state(const struct checker *c, const struct type *signature)
{
    type_id result = signature->result.type;
    gate_id state = c->values[c->count - 1];
    if (!(signature->flags & GATE_SIGNATURE_COLLECTS))
        return complain(c, GATE_ERROR_TYPE, "has a state, but its signature is not `collects`");
    if (graph_op(c->graph, state) == GATE_OP_FRAME_STATE)
        return result == TYPE_VOID || vm_fits_word(c->module, result) ||
               complain(
                   c, GATE_ERROR_TYPE,
                   "has a frame state, so its result must be void or a scalar of up to 64 bits");
    for (uint32_t i = 0; i < graph_value_count(c->graph, state); i++)
        if (graph_type(c->graph, graph_value(c->graph, state, i)) == TYPE_VOID)
            return complain(c, GATE_ERROR_TYPE, "allocates an object whose fields are not scalars");
    return result == TYPE_TAGGED ||
           complain(c, GATE_ERROR_TYPE, "allocates an object, so its result must be tagged");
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
    if (has_state(c) && !check_call_state(c, type))
        return 0;
    uint32_t count = c->count - first - has_state(c);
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
