/* Checks a gate from the outside in: flags, immediates, state and depend inputs, then the rule for
 * its values. The longer rules are in typing_value.c and typing_effect.c. */
#include "ir/checker.h"

#include <stdio.h>

#define MANY LIMIT_INPUTS

/* `gives` and `takes` hold the types that a rule fixes, so that simple rules need no code. */
static const struct {
    struct arity arity;
    type_id gives;
    type_id takes[2];
} rules[] = {
    [RULE_NOTHING] = {{0, 0}, TYPE_VOID, {0}},
    [RULE_BRANCH] = {{1, 1}, TYPE_VOID, {TYPE_I1}},
    [RULE_SWITCH] = {{1, 1}, 0, {0}},
    [RULE_RETURN] = {{0, 1}, 0, {0}},
    [RULE_TAIL_CALL] = {{1, MANY}, 0, {0}},
    [RULE_THROW] = {{1, 1}, TYPE_VOID, {TYPE_TAGGED}},
    [RULE_TRAP] = {{0, 0}, 0, {0}},
    [RULE_TRAP_IF] = {{1, 1}, 0, {TYPE_I1}},
    [RULE_ARG] = {{0, 0}, 0, {0}},
    [RULE_CONST] = {{0, 0}, 0, {0}},
    [RULE_ADDRESS] = {{0, 0}, TYPE_PTR, {0}},
    [RULE_SELECTOR] = {{0, MANY}, 0, {0}},
    [RULE_SELECT] = {{3, 3}, 0, {0}},
    [RULE_FREEZE] = {{1, 1}, 0, {0}},
    [RULE_OPAQUE] = {{0, 1}, 0, {0}},
    [RULE_PLACEHOLDER] = {{0, 0}, 0, {0}},
    [RULE_WATCH] = {{1, 1}, 0, {0}},
    [RULE_INT_UNARY] = {{1, 1}, 0, {0}},
    [RULE_INT_BINARY] = {{2, 2}, 0, {0}},
    [RULE_INT_TERNARY] = {{3, 3}, 0, {0}},
    [RULE_BSWAP] = {{1, 1}, 0, {0}},
    [RULE_CRC] = {{2, 2}, 0, {0}},
    [RULE_OVERFLOW] = {{2, 2}, 0, {0}},
    [RULE_FLOAT_UNARY] = {{1, 1}, 0, {0}},
    [RULE_FLOAT_BINARY] = {{2, 2}, 0, {0}},
    [RULE_FLOAT_TERNARY] = {{3, 3}, 0, {0}},
    [RULE_EQUALITY] = {{2, 2}, 0, {0}},
    [RULE_SIGNED_ORDER] = {{2, 2}, 0, {0}},
    [RULE_UNSIGNED_ORDER] = {{2, 2}, 0, {0}},
    [RULE_FLOAT_COMPARE] = {{2, 2}, 0, {0}},
    [RULE_WIDEN] = {{1, 1}, 0, {0}},
    [RULE_NARROW] = {{1, 1}, 0, {0}},
    [RULE_PROMOTE] = {{1, 1}, 0, {0}},
    [RULE_DEMOTE] = {{1, 1}, 0, {0}},
    [RULE_INT_TO_FLOAT] = {{1, 1}, 0, {0}},
    [RULE_FLOAT_TO_INT] = {{1, 1}, 0, {0}},
    [RULE_BITCAST] = {{1, 1}, 0, {0}},
    [RULE_PTR_TO_INT] = {{1, 1}, 0, {0}},
    [RULE_INT_TO_PTR] = {{1, 1}, 0, {0}},
    [RULE_SLOT] = {{0, 0}, TYPE_PTR, {0}},
    [RULE_ALLOCA] = {{1, 1}, 0, {0}},
    [RULE_MACHINE_POINTER] = {{0, 0}, TYPE_PTR, {0}},
    [RULE_POINTER] = {{1, 1}, TYPE_VOID, {TYPE_PTR}},
    [RULE_OFFSET] = {{2, 2}, 0, {TYPE_PTR}},
    [RULE_ELEMENT] = {{2, MANY}, 0, {0}},
    [RULE_LOAD] = {{1, 2}, 0, {0}},
    [RULE_STORE] = {{2, 3}, 0, {0}},
    [RULE_COPY] = {{3, 5}, 0, {0}},
    [RULE_FILL] = {{3, 4}, 0, {0}},
    [RULE_RMW] = {{2, 3}, 0, {0}},
    [RULE_CMPXCHG] = {{3, 4}, 0, {0}},
    [RULE_PREFETCH] = {{1, 1}, 0, {TYPE_PTR}},
    [RULE_MASKED_LOAD] = {{2, 2}, 0, {TYPE_PTR}},
    [RULE_MASKED_STORE] = {{3, 3}, 0, {TYPE_PTR}},
    [RULE_GATHER] = {{3, 3}, 0, {TYPE_PTR}},
    [RULE_SCATTER] = {{4, 4}, 0, {TYPE_PTR}},
    [RULE_PAUSE] = {{0, 0}, TYPE_VOID, {0}},
    [RULE_EXTRACT] = {{2, 2}, 0, {0}},
    [RULE_INSERT] = {{3, 3}, 0, {0}},
    [RULE_SPLAT] = {{1, 1}, 0, {0}},
    [RULE_SHUFFLE] = {{2, 2}, 0, {0}},
    [RULE_REDUCE] = {{1, 1}, 0, {0}},
    [RULE_SWIZZLE] = {{2, 2}, 0, {0}},
    [RULE_COMPRESS] = {{2, 2}, 0, {0}},
    [RULE_CALL] = {{1, MANY}, 0, {0}},
    [RULE_VA_START] = {{1, 1}, 0, {TYPE_PTR}},
    [RULE_VA_ARG] = {{1, 1}, 0, {0}},
    [RULE_VA_COPY] = {{2, 2}, TYPE_VOID, {TYPE_PTR, TYPE_PTR}},
    [RULE_CALL_STUB] = {{0, MANY}, 0, {0}},
    [RULE_GUARD] = {{2, 2}, 0, {TYPE_I1}},
    [RULE_FRAME_STATE] = {{0, MANY}, 0, {0}},
    [RULE_VIRTUAL_OBJECT] = {{0, MANY}, 0, {0}},
    [RULE_TAGGED_BITS] = {{1, 1}, TYPE_I64, {TYPE_TAGGED}},
    [RULE_TAGGED_FROM] = {{1, 1}, TYPE_TAGGED, {TYPE_I64}},
    [RULE_IS_KIND] = {{1, 1}, TYPE_I1, {TYPE_TAGGED}},
    [RULE_PENDING] = {{0, 0}, TYPE_I1, {0}},
    [RULE_CATCH] = {{0, 0}, TYPE_TAGGED, {0}},
    [RULE_LOAD_STUB] = {{1, 1}, 0, {0}},
};

struct arity typing_arity(gate_opcode op)
{
    return rules[opcode_table[op].rule].arity;
}

bool typing_needs_type(gate_opcode op)
{
    return opcode_table[op].group == GROUP_CONVERT || op == GATE_OP_SELECTOR ||
           op == GATE_OP_PLACEHOLDER || op == GATE_OP_LOAD || op == GATE_OP_SPLAT ||
           op == GATE_OP_VA_ARG || op == GATE_OP_MASKED_LOAD || op == GATE_OP_GATHER;
}

static bool is_id(uint32_t word, uint32_t highest)
{
    return word >= 1 && word <= highest;
}

/* What a word that is expected or given should have been, or NULL if it is that. */
static const char *immediate_fault(const struct checker *c, enum immediate kind, uint32_t word)
{
    const struct module *m = c->module;
    switch (kind) {
    case IMMEDIATE_NONE:
        return "no immediate";
    case IMMEDIATE_NUMBER:
    case IMMEDIATE_WEIGHT:
    case IMMEDIATE_ALIGNMENT: /* check_immediate sees to that */
        return NULL;
    case IMMEDIATE_TYPE:
        if (!is_id(word, pool_count(&m->types)))
            return "a type";
        return opcode_table[c->spec->op].group != GROUP_MEMORY || type_is_sized(m, word)
                   ? NULL
                   : "a type with a size";
    case IMMEDIATE_CONSTANT:
        return is_id(word, pool_count(&m->constants)) && !constant_at(m, word)->holds_symbol
                   ? NULL
                   : "a constant without addresses";
    case IMMEDIATE_SYMBOL:
        return is_id(word, m->symbols.count) && symbol_at(m, word)->kind
                   ? NULL
                   : "a symbol that is not erased";
    case IMMEDIATE_ACCESS:
        return word <= pool_count(&m->accesses) ? NULL : "a description of the access";
    case IMMEDIATE_ORDERING:
        return word >= GATE_ORDERING_ACQUIRE && word <= GATE_ORDERING_SEQ_CST
                   ? NULL
                   : "an ordering of acquire or stronger";
    case IMMEDIATE_RMW:
        return word <= GATE_RMW_UMAX ? NULL : "a known atomic operation";
    case IMMEDIATE_OPCODE:
        return opcode_is_valid(word) ? NULL : "a known opcode";
    case IMMEDIATE_VARIABLE:
        return is_id(word, m->variables.count) ? NULL : "a declared variable";
    case IMMEDIATE_STUB:
        return is_id(word, m->vm.stubs.count) ? NULL : "a stub descriptor";
    case IMMEDIATE_KINDS:
        return (c->spec->flags & FLAG_STATEPOINT) || !((uint64_t)word >> m->vm.kinds.count)
                   ? NULL
                   : "kinds that the module has named";
    }
    return NULL;
}

static bool check_immediate(const struct checker *c, enum immediate kind, uint32_t word)
{
    if (kind == IMMEDIATE_NONE && !word)
        return true;
    struct objection fault = alignment_fault(kind == IMMEDIATE_ALIGNMENT ? word : 0);
    if (fault.code)
        return complain(c, fault.code, "%s, not %u", fault.why, word);
    const char *expected = immediate_fault(c, kind, word);
    return !expected || complain(c, GATE_ERROR_ARGUMENT, "expected %s", expected);
}

static uint32_t flags_of_lowering(gate_opcode op)
{
    if (op == GATE_OP_CALL || op == GATE_OP_STACK_POINTER)
        return FLAG_STATEPOINT | FLAG_PASSES_POSITION;
    if (op == GATE_OP_OPAQUE)
        return FLAG_CAPTURE;
    if (op == GATE_OP_FRAME_ADDRESS)
        return FLAG_CANARY;
    return op == GATE_OP_SLOT || op == GATE_OP_SELECTOR ? FLAG_TEMPORARY : 0;
}

static bool check_header(const struct checker *c)
{
    const struct spec *spec = c->spec;
    const struct opcode_info *info = &opcode_table[spec->op];
    uint32_t unfit = spec->flags & ~info->flags;
    if (unfit)
        unfit &= ~flags_of_lowering(spec->op);
    if (unfit >> FLAG_COUNT)
        return complain(c, GATE_ERROR_ARGUMENT, "unknown flags %#x", unfit);
    if (unfit)
        return complain(c, GATE_ERROR_ARGUMENT, "cannot be %s", flag_names[__builtin_ctz(unfit)]);
    return !(info->payload | info->extra | spec->payload | spec->extra) ||
           (check_immediate(c, info->payload, spec->payload) &&
            check_immediate(c, info->extra, spec->extra));
}

/* What the state or depend input at `index` should have been, or NULL if `source` is that. */
static const char *control_fault(gate_opcode op, uint32_t index, gate_opcode source)
{
    enum shape shape = opcode_shape(source);
    switch (opcode_shape(op)) {
    case SHAPE_ARM:
        if (op == GATE_OP_CASE || op == GATE_OP_DEFAULT)
            return source == GATE_OP_SWITCH ? NULL : "a switch";
        return source == GATE_OP_BRANCH ? NULL : "a branch";
    case SHAPE_JOIN:
        if (op == GATE_OP_LOOP)
            return opcode_is_jump(source) ? NULL : "a block or loop_back";
        return source == GATE_OP_BLOCK ? NULL : "a block";
    case SHAPE_START:
    case SHAPE_SELECTOR:
        if (op == GATE_OP_DEPEND_ENTRY)
            return source == GATE_OP_ENTRY ? NULL : "the entry";
        if (op == GATE_OP_DEPEND_RELAY)
            return shape == SHAPE_ARM ? NULL : "an arm of a branch or switch";
        return shape == SHAPE_JOIN ? NULL : "a merge or loop";
    case SHAPE_END:
    case SHAPE_EFFECT:
    case SHAPE_REJOIN:
        if (opcode_shape(op) == SHAPE_END && index == 0)
            return opcode_is_head(source) ? NULL : "the head of a block";
        return shape == SHAPE_START || shape == SHAPE_EFFECT || shape == SHAPE_REJOIN
                   ? NULL
                   : "an effect or a depend gate";
    case SHAPE_ENTRY:
    case SHAPE_PURE:
    case SHAPE_UNIQUE:
        break;
    }
    return NULL;
}

static bool check_control(const struct checker *c, uint32_t count)
{
    const struct spec *spec = c->spec;
    if (spec->op == GATE_OP_DEPEND_AND && count < 2)
        return complain(c, GATE_ERROR_ARGUMENT, "needs at least 2 depend inputs");
    for (uint32_t i = 0; i < count; i++) {
        const struct gate *source = graph_gate(c->graph, spec->inputs[i]);
        if (source->op == GATE_OP_PLACEHOLDER && source->type == TYPE_VOID)
            continue;
        const char *fault = control_fault(spec->op, i, (gate_opcode)source->op);
        if (fault)
            return complain(c, GATE_ERROR_TYPE, "input %u is `%s`, expected %s", i + 1,
                            opcode_table[source->op].name, fault);
    }
    if (spec->op != GATE_OP_CASE || graph_op(c->graph, spec->inputs[0]) != GATE_OP_SWITCH)
        return true;
    type_id got = constant_at(c->module, spec->payload)->type;
    type_id expected = graph_type(c->graph, graph_value(c->graph, spec->inputs[0], 0));
    return got == expected || complain(c, GATE_ERROR_TYPE, "the value is %s, expected %s",
                                       type_name(c->module, got), type_name(c->module, expected));
}

/* The one type of all operands, which is of these kinds. */
static type_id same_operands(const struct checker *c, uint32_t kinds)
{
    if (!expect_kind(c, 0, kinds))
        return 0;
    for (uint32_t i = 1; i < c->count; i++)
        if (!expect_type(c, i, operand(c, 0)))
            return 0;
    return operand(c, 0);
}

static type_id comparison(const struct checker *c, uint32_t kinds)
{
    type_id type = same_operands(c, kinds | OR_LANES);
    return type ? type_with_lane(c->module, type, TYPE_I1) : 0;
}

static type_id check_return(const struct checker *c)
{
    type_id result = graph_signature(c->graph)->result.type;
    if (result == TYPE_VOID && c->count)
        return complain(c, GATE_ERROR_TYPE, "has a value, but the circuit's result is void");
    if (result != TYPE_VOID && !c->count)
        return complain(c, GATE_ERROR_TYPE, "has no value, expected %s",
                        type_name(c->module, result));
    return !c->count || expect_type(c, 0, result) ? TYPE_VOID : 0;
}

static type_id check_tail_call(const struct checker *c)
{
    struct module *m = c->module;
    const struct type *own = graph_signature(c->graph);
    const struct type *other = type_at(m, c->spec->payload);
    bool is_general =
        own->convention == GATE_CONVENTION_TAIL && other->convention == GATE_CONVENTION_TAIL;
    if (is_general ? other->result.type != own->result.type || other->flags != own->flags
                   : other != own)
        return complain(c, GATE_ERROR_TYPE, "the signature is %s, expected %sthe circuit's own, %s",
                        type_name(m, c->spec->payload),
                        is_general ? "the result and flags of " : "",
                        type_name(m, symbol_at(m, c->graph->symbol)->type));
    return check_call(c, c->spec->payload, 1) ? TYPE_VOID : 0;
}

static type_id check_arg(const struct checker *c)
{
    const struct type *signature = graph_signature(c->graph);
    if (c->spec->payload >= signature->count)
        return complain(c, GATE_ERROR_ARGUMENT,
                        "the index is %u, but the circuit has %u parameters", c->spec->payload,
                        signature->count);
    return signature->members[c->spec->payload].type;
}

static type_id check_const(const struct checker *c)
{
    return checked_value_type(c, constant_at(c->module, c->spec->payload)->type);
}

static type_id check_selector(const struct checker *c)
{
    type_id type = stated_type(c, ANY_VALUE);
    for (uint32_t i = 0; type && i < c->count; i++)
        if (!expect_type(c, i, type))
            return 0;
    return type;
}

static type_id check_bswap(const struct checker *c)
{
    type_id type = same_operands(c, ANY_INT | OR_LANES);
    if (type && type_at(c->module, type)->bits % 16)
        return complain_of_operand(c, 0, "a multiple of 16 bits");
    return type;
}

static type_id check_crc(const struct checker *c)
{
    if (operand(c, 0) < TYPE_I8 || operand(c, 0) > TYPE_I64)
        return complain_of_operand(c, 0, "i8, i16, i32 or i64");
    return expect_type(c, 1, TYPE_I32) ? TYPE_I32 : 0;
}

static type_id check_overflow(const struct checker *c)
{
    type_id fields[] = {operand(c, 0), comparison(c, ANY_INT)};
    return fields[1] ? type_struct(c->module, fields, 2, false) : 0;
}

static type_id given_that(bool passed, type_id type)
{
    return passed ? type : 0;
}

static type_id check_values(const struct checker *c, enum rule rule)
{
    const struct spec *spec = c->spec;
    switch (rule) {
    case RULE_NOTHING:
    case RULE_BRANCH:
    case RULE_THROW:
    case RULE_ADDRESS:
    case RULE_SLOT:
    case RULE_MACHINE_POINTER:
    case RULE_POINTER:
    case RULE_PAUSE:
    case RULE_VA_COPY:
    case RULE_TAGGED_BITS:
    case RULE_TAGGED_FROM:
    case RULE_IS_KIND:
    case RULE_PENDING:
    case RULE_CATCH:
        break;
    case RULE_SWITCH:
        return given_that(expect_kind(c, 0, ANY_INT), TYPE_VOID);
    case RULE_RETURN:
        return check_return(c);
    case RULE_TAIL_CALL:
        return check_tail_call(c);
    case RULE_TRAP:
    case RULE_TRAP_IF:
        return spec->payload
                   ? TYPE_VOID
                   : complain(c, GATE_ERROR_ARGUMENT, "the code is 0, which means no trap");
    case RULE_ARG:
        return check_arg(c);
    case RULE_CONST:
        return check_const(c);
    case RULE_SELECTOR:
        return check_selector(c);
    case RULE_SELECT:
        return check_select(c);
    case RULE_FREEZE:
        return same_operands(c, ANY_VALUE & ~ANY_TAGGED);
    case RULE_OPAQUE:
        return c->count ? same_operands(c, ANY_SCALAR & ~ANY_TAGGED) : TYPE_VOID;
    case RULE_PLACEHOLDER:
        return spec->type == TYPE_VOID ? TYPE_VOID : stated_type(c, ANY_VALUE);
    case RULE_WATCH:
        return given_that(expect_type(c, 0, variable_at(c->module, spec->payload)->type),
                          TYPE_VOID);
    case RULE_INT_UNARY:
    case RULE_INT_BINARY:
    case RULE_INT_TERNARY:
        return same_operands(c, ANY_INT | OR_LANES);
    case RULE_BSWAP:
        return check_bswap(c);
    case RULE_CRC:
        return check_crc(c);
    case RULE_OVERFLOW:
        return check_overflow(c);
    case RULE_FLOAT_UNARY:
    case RULE_FLOAT_BINARY:
    case RULE_FLOAT_TERNARY:
        return same_operands(c, ANY_FLOAT | OR_LANES);
    case RULE_EQUALITY:
        return comparison(c, ANY_INT | ANY_PTR | ANY_TAGGED);
    case RULE_SIGNED_ORDER:
        return comparison(c, ANY_INT);
    case RULE_UNSIGNED_ORDER:
        return comparison(c, ANY_INT | ANY_PTR);
    case RULE_FLOAT_COMPARE:
        return comparison(c, ANY_FLOAT);
    case RULE_WIDEN:
    case RULE_NARROW:
    case RULE_PROMOTE:
    case RULE_DEMOTE:
    case RULE_INT_TO_FLOAT:
    case RULE_FLOAT_TO_INT:
    case RULE_BITCAST:
    case RULE_PTR_TO_INT:
    case RULE_INT_TO_PTR:
        return check_conversion(c, rule);
    case RULE_ALLOCA:
    case RULE_LOAD_STUB:
        return given_that(expect_index(c, 0), TYPE_PTR);
    case RULE_OFFSET:
        return given_that(expect_index(c, 1), TYPE_PTR);
    case RULE_ELEMENT:
        return check_element(c);
    case RULE_LOAD:
    case RULE_STORE:
    case RULE_RMW:
    case RULE_CMPXCHG:
        return check_access(c, rule);
    case RULE_MASKED_LOAD:
    case RULE_MASKED_STORE:
    case RULE_GATHER:
    case RULE_SCATTER:
        return check_masked_access(c, rule);
    case RULE_COPY:
        return check_range(c, 2);
    case RULE_FILL:
        return check_range(c, 1);
    case RULE_PREFETCH:
        return spec->payload <= 1 && spec->extra <= 3
                   ? TYPE_VOID
                   : complain(c, GATE_ERROR_ARGUMENT, "takes 0 or 1, and a locality from 0 to 3");
    case RULE_EXTRACT:
        return check_extract(c, 1);
    case RULE_INSERT: {
        type_id member = check_extract(c, 2);
        return given_that(member && expect_type(c, 1, member), operand(c, 0));
    }
    case RULE_SPLAT:
        return given_that(stated_type(c, ANY_VECTOR) &&
                              expect_type(c, 0, type_lane(c->module, spec->type)),
                          spec->type);
    case RULE_SHUFFLE:
        return check_shuffle(c);
    case RULE_REDUCE:
        return check_reduce(c);
    case RULE_SWIZZLE:
    case RULE_COMPRESS:
        return check_permutation(c, rule);
    case RULE_CALL:
        return check_call(c, spec->payload, 1);
    case RULE_VA_START:
        return graph_signature(c->graph)->flags & GATE_SIGNATURE_VARIADIC
                   ? TYPE_VOID
                   : complain(c, GATE_ERROR_TYPE, "the circuit is not variadic");
    case RULE_VA_ARG:
        return check_va_arg(c);
    case RULE_CALL_STUB:
        return check_call(c, stub_at(c->module, spec->payload)->signature, 0);
    case RULE_GUARD:
        return graph_op(c->graph, c->values[1]) == GATE_OP_FRAME_STATE
                   ? TYPE_VOID
                   : complain_of_operand(c, 1, "a frame state");
    case RULE_FRAME_STATE:
    case RULE_VIRTUAL_OBJECT:
        return check_state(c);
    }
    return rules[rule].gives;
}

static type_id check_rule(struct checker *c)
{
    const struct spec *spec = c->spec;
    enum rule rule = opcode_table[spec->op].rule;
    uint32_t first = opcode_first_value(spec->op, spec->count);
    if (spec->count > LIMIT_INPUTS)
        return complain(c, GATE_ERROR_LIMIT, "has more than %d inputs", LIMIT_INPUTS);
    if (spec->count < first)
        return complain(c, GATE_ERROR_ARGUMENT, "needs %u state and depend inputs, but has %u",
                        first, spec->count);
    c->values = first ? spec->inputs + first : spec->inputs;
    c->count = spec->count - first;
    if (!check_header(c) || (!opcode_floats(spec->op) && !check_control(c, first)))
        return 0;
    if (spec->flags & FLAG_CAPTURE)
        return TYPE_VOID;
    struct arity arity = rules[rule].arity;
    if (c->count < arity.least || c->count > arity.most)
        return complain_of_count(c, arity.least, arity.most);
    for (uint32_t i = 0; i < COUNT_OF(rules[rule].takes) && rules[rule].takes[i]; i++)
        if (!expect_type(c, i, rules[rule].takes[i]))
            return 0;
    return check_values(c, rule);
}

type_id typing_check(const struct graph *g, const struct spec *spec, struct complaint *why)
{
    if (!opcode_is_valid(spec->op)) {
        why->code = GATE_ERROR_ARGUMENT;
        snprintf(why->text, sizeof why->text, "unknown opcode %u", spec->op);
        return 0;
    }
    struct checker c = {.graph = g, .module = g->module, .spec = spec, .why = why};
    type_id type = check_rule(&c);
    if (!type)
        return 0;
    if (spec->type && spec->type != type)
        return complain(&c, GATE_ERROR_TYPE, "gives %s, not %s", type_name(c.module, type),
                        type_name(c.module, spec->type));
    if (opcode_table[spec->op].extra == IMMEDIATE_KINDS && spec->extra && type != TYPE_TAGGED &&
        !(spec->flags & FLAG_STATEPOINT))
        return complain(&c, GATE_ERROR_TYPE, "only a tagged value has kinds");
    return type;
}
