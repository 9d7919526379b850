/* Operands, and the instructions that compute a value.
 *
 * LLVM leaves a wide shift, a division by zero and an unfit float undefined, so those gates are
 * `unchecked`. Vectors hold no pointers here: a lane is converted on its way in or out. */
#include "ir/query.h"
#include "llvm/import/importer.h"

/* The instructions that are one gate with the same operands. */
static const gate_opcode plain_opcodes[] = {
    [LLVMFNeg] = GATE_OP_FNEG,      [LLVMAdd] = GATE_OP_ADD,       [LLVMFAdd] = GATE_OP_FADD,
    [LLVMSub] = GATE_OP_SUB,        [LLVMFSub] = GATE_OP_FSUB,     [LLVMMul] = GATE_OP_MUL,
    [LLVMFMul] = GATE_OP_FMUL,      [LLVMUDiv] = GATE_OP_UDIV,     [LLVMSDiv] = GATE_OP_SDIV,
    [LLVMFDiv] = GATE_OP_FDIV,      [LLVMURem] = GATE_OP_UREM,     [LLVMSRem] = GATE_OP_SREM,
    [LLVMFRem] = GATE_OP_FREM,      [LLVMShl] = GATE_OP_SHL,       [LLVMLShr] = GATE_OP_LSHR,
    [LLVMAShr] = GATE_OP_ASHR,      [LLVMAnd] = GATE_OP_AND,       [LLVMOr] = GATE_OP_OR,
    [LLVMXor] = GATE_OP_XOR,        [LLVMTrunc] = GATE_OP_TRUNC,   [LLVMZExt] = GATE_OP_ZEXT,
    [LLVMSExt] = GATE_OP_SEXT,      [LLVMFPToUI] = GATE_OP_FTOU,   [LLVMFPToSI] = GATE_OP_FTOS,
    [LLVMUIToFP] = GATE_OP_UTOF,    [LLVMSIToFP] = GATE_OP_STOF,   [LLVMFPTrunc] = GATE_OP_FDEMOTE,
    [LLVMFPExt] = GATE_OP_FPROMOTE, [LLVMSelect] = GATE_OP_SELECT, [LLVMVAArg] = GATE_OP_VA_ARG,
    [LLVMFreeze] = GATE_OP_FREEZE,
};

static const gate_opcode integer_comparisons[] = {
    [LLVMIntEQ] = GATE_OP_EQ,   [LLVMIntNE] = GATE_OP_NE,   [LLVMIntUGT] = GATE_OP_UGT,
    [LLVMIntUGE] = GATE_OP_UGE, [LLVMIntULT] = GATE_OP_ULT, [LLVMIntULE] = GATE_OP_ULE,
    [LLVMIntSGT] = GATE_OP_SGT, [LLVMIntSGE] = GATE_OP_SGE, [LLVMIntSLT] = GATE_OP_SLT,
    [LLVMIntSLE] = GATE_OP_SLE,
};

static const gate_opcode float_comparisons[] = {
    [LLVMRealOEQ] = GATE_OP_FEQ,  [LLVMRealOGT] = GATE_OP_FGT,  [LLVMRealOGE] = GATE_OP_FGE,
    [LLVMRealOLT] = GATE_OP_FLT,  [LLVMRealOLE] = GATE_OP_FLE,  [LLVMRealONE] = GATE_OP_FONE,
    [LLVMRealORD] = GATE_OP_FORD, [LLVMRealUNO] = GATE_OP_FUNO, [LLVMRealUEQ] = GATE_OP_FUEQ,
    [LLVMRealUGT] = GATE_OP_FUGT, [LLVMRealUGE] = GATE_OP_FUGE, [LLVMRealULT] = GATE_OP_FULT,
    [LLVMRealULE] = GATE_OP_FULE, [LLVMRealUNE] = GATE_OP_FNE,
};

uint32_t import_fast_math(LLVMValueRef instruction)
{
    static const struct {
        LLVMFastMathFlags theirs;
        uint32_t ours;
    } pairs[] = {
        {LLVMFastMathAllowReassoc, GATE_FLAG_REASSOC},
        {LLVMFastMathNoNaNs, GATE_FLAG_NNAN},
        {LLVMFastMathNoInfs, GATE_FLAG_NINF},
        {LLVMFastMathNoSignedZeros, GATE_FLAG_NSZ},
        {LLVMFastMathAllowReciprocal, GATE_FLAG_ARCP},
        {LLVMFastMathAllowContract, GATE_FLAG_CONTRACT},
        {LLVMFastMathApproxFunc, GATE_FLAG_AFN},
    };
    if (!LLVMCanValueUseFastMathFlags(instruction))
        return 0;
    LLVMFastMathFlags theirs = LLVMGetFastMathFlags(instruction);
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        flags |= theirs & pairs[i].theirs ? pairs[i].ours : 0;
    return flags;
}

static uint32_t flags_of(LLVMValueRef user, gate_opcode op)
{
    uint32_t allowed = opcode_table[op].flags;
    uint32_t flags = allowed & GATE_FLAG_UNCHECKED;
    if (!LLVMIsAInstruction(user))
        return flags;
    if (allowed & GATE_FLAG_NSW)
        flags |= (LLVMGetNSW(user) ? GATE_FLAG_NSW : 0) | (LLVMGetNUW(user) ? GATE_FLAG_NUW : 0);
    if (allowed & GATE_FLAG_EXACT)
        flags |= LLVMGetExact(user) ? GATE_FLAG_EXACT : 0;
    if (allowed & GATE_FLAG_FAST_MATH)
        flags |= import_fast_math(user);
    return flags;
}

static gate_id import_plain(struct importer *im, LLVMValueRef user, gate_opcode op)
{
    gate_id inputs[3];
    uint32_t count = (uint32_t)LLVMGetNumOperands(user);
    for (uint32_t i = 0; i < count; i++)
        inputs[i] = import_operand(im, user, i);
    type_id type = import_type_of(im, user);
    return type ? ADD(im, op, type, flags_of(user, op), .count = count, .inputs = inputs) : 0;
}

gate_id import_to_integer(struct importer *im, gate_id value)
{
    if (!value || graph_type(im->body.graph, value) != TYPE_PTR)
        return value;
    return make_convert(im->body.graph, GATE_OP_PTRTOINT, value, type_intptr(im->module));
}

gate_id import_from_integer(struct importer *im, gate_id value, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMPointerTypeKind)
        return value;
    return make_convert(im->body.graph, GATE_OP_INTTOPTR, value, import_type(im, type));
}

gate_opcode import_integer_predicate(LLVMValueRef comparison)
{
    return integer_comparisons[LLVMGetICmpPredicate(comparison)];
}

static gate_id import_integer_comparison(struct importer *im, LLVMValueRef comparison)
{
    gate_opcode op = import_integer_predicate(comparison);
    gate_id a = import_operand(im, comparison, 0);
    gate_id b = import_operand(im, comparison, 1);
    if (opcode_table[op].rule == RULE_SIGNED_ORDER) {
        a = import_to_integer(im, a);
        b = import_to_integer(im, b);
    }
    return make_binary(im->body.graph, op, a, b);
}

static gate_id import_float_comparison(struct importer *im, LLVMValueRef comparison)
{
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(comparison);
    if (predicate == LLVMRealPredicateFalse || predicate == LLVMRealPredicateTrue)
        return make_int(im->body.graph, import_type_of(im, comparison),
                        predicate == LLVMRealPredicateTrue);
    return import_plain(im, comparison, float_comparisons[predicate]);
}

static gate_id import_cast(struct importer *im, LLVMValueRef cast, gate_opcode op)
{
    struct graph *g = im->body.graph;
    gate_id value = import_operand(im, cast, 0);
    type_id type = import_type_of(im, cast);
    if (!value || !type || graph_type(g, value) == type)
        return type ? value : 0;
    if (op != GATE_OP_BITCAST && type_kind(im->module, type) == GATE_TYPE_VECTOR)
        return make_resize(g, value, type, false);
    return make_convert(g, op, value, type);
}

static gate_id import_extract_lane(struct importer *im, LLVMValueRef user)
{
    gate_id vector = import_operand(im, user, 0);
    gate_id index = import_operand(im, user, 1);
    return import_from_integer(im, ADD(im, GATE_OP_EXTRACT, INPUTS(vector, index)),
                               LLVMTypeOf(user));
}

static gate_id import_insert_lane(struct importer *im, LLVMValueRef user)
{
    gate_id vector = import_operand(im, user, 0);
    gate_id lane = import_to_integer(im, import_operand(im, user, 1));
    gate_id index = import_operand(im, user, 2);
    return ADD(im, GATE_OP_INSERT, INPUTS(vector, lane, index));
}

/* A lane that is left undefined stays where it is, which costs least. */
static gate_id import_shuffle(struct importer *im, LLVMValueRef shuffle)
{
    struct module *m = im->module;
    gate_id a = import_operand(im, shuffle, 0);
    gate_id b = import_operand(im, shuffle, 1);
    if (!a || !LLVMIsAInstruction(shuffle))
        return import_refuse(im, "a constant shufflevector");
    uint32_t count = LLVMGetNumMaskElements(shuffle);
    uint32_t width = type_at(m, graph_type(im->body.graph, a))->count;
    constant_id *lanes = NEW_ARRAY(im->body.arena, constant_id, count);
    for (uint32_t i = 0; i < count; i++) {
        int lane = LLVMGetMaskValue(shuffle, i);
        lanes[i] = constant_scalar(m, TYPE_I32,
                                   lane == LLVMGetUndefMaskElem() ? i % width : (uint32_t)lane);
    }
    constant_id mask = constant_list(m, type_vector(m, TYPE_I32, count), lanes, count);
    return mask ? ADD(im, GATE_OP_SHUFFLE, .payload = mask, INPUTS(a, b)) : 0;
}

static gate_id import_extract(struct importer *im, LLVMValueRef user)
{
    gate_id value = import_operand(im, user, 0);
    for (unsigned i = 0; i < LLVMGetNumIndices(user); i++)
        value = make_extract(im->body.graph, value, LLVMGetIndices(user)[i]);
    return value;
}

static gate_id insert_along(struct graph *g, gate_id whole, gate_id member, const unsigned *path,
                            unsigned length)
{
    if (whole && length > 1)
        member = insert_along(g, make_extract(g, whole, path[0]), member, path + 1, length - 1);
    return make_insert(g, whole, member, path[0]);
}

static gate_id import_insert(struct importer *im, LLVMValueRef user)
{
    gate_id whole = import_operand(im, user, 0);
    gate_id member = import_operand(im, user, 1);
    return insert_along(im->body.graph, whole, member, LLVMGetIndices(user),
                        LLVMGetNumIndices(user));
}

static bool refuse_opcode(struct importer *im, LLVMOpcode opcode)
{
    if (opcode == LLVMAddrSpaceCast)
        return import_refuse(im, "address spaces (addrspacecast)");
    if (opcode == LLVMCallBr)
        return import_refuse(im, "assembly that jumps (callbr)");
    if (opcode == LLVMInvoke || opcode == LLVMResume)
        return import_refuse(im, "unwinding (%s)", opcode == LLVMInvoke ? "invoke" : "resume");
    return import_refuse(im, "this instruction");
}

gate_id import_operation(struct importer *im, LLVMValueRef user, LLVMOpcode opcode)
{
    if (import_is_wide(user) ||
        (LLVMGetNumOperands(user) && import_is_wide(LLVMGetOperand(user, 0))))
        return import_wide_operation(im, user, opcode);
    if (opcode < COUNT_OF(plain_opcodes) && plain_opcodes[opcode])
        return import_plain(im, user, plain_opcodes[opcode]);
    switch (opcode) {
    case LLVMICmp:
        return import_integer_comparison(im, user);
    case LLVMFCmp:
        return import_float_comparison(im, user);
    case LLVMBitCast:
        return import_cast(im, user, GATE_OP_BITCAST);
    case LLVMPtrToInt:
        return import_cast(im, user, GATE_OP_PTRTOINT);
    case LLVMIntToPtr:
        return import_cast(im, user, GATE_OP_INTTOPTR);
    case LLVMExtractElement:
        return import_extract_lane(im, user);
    case LLVMInsertElement:
        return import_insert_lane(im, user);
    case LLVMShuffleVector:
        return import_shuffle(im, user);
    case LLVMExtractValue:
        return import_extract(im, user);
    case LLVMInsertValue:
        return import_insert(im, user);
    case LLVMAlloca:
        return import_slot(im, user);
    case LLVMGetElementPtr:
        return import_element(im, user);
    case LLVMLoad:
        return import_load(im, user);
    case LLVMStore:
        return import_store(im, user);
    case LLVMAtomicRMW:
        return import_update(im, user);
    case LLVMAtomicCmpXchg:
        return import_exchange(im, user);
    case LLVMFence:
        return import_fence(im, user);
    case LLVMCall:
        return import_call(im, user);
    default:
        return refuse_opcode(im, opcode);
    }
}

/* A constant whose members may be addresses or expressions, which are inserted among the others. */
static gate_id import_members(struct importer *im, LLVMValueRef value, type_id type)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    uint32_t count = type_at(m, type)->count;
    gate_id *members = NEW_ARRAY(im->body.arena, gate_id, count);
    constant_id *known = NEW_ARRAY(im->body.arena, constant_id, count);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = import_operand(im, value, i);
        if (type_kind(m, type) == GATE_TYPE_VECTOR)
            members[i] = import_to_integer(im, members[i]);
        if (!members[i])
            return 0;
        known[i] = query_constant(g, members[i]);
        if (!known[i])
            known[i] = constant_zero(m, type_member(m, type, i));
    }
    gate_id whole = make_constant(g, constant_list(m, type, known, count));
    for (uint32_t i = 0; i < count; i++)
        if (!query_constant(g, members[i]))
            whole = make_insert(g, whole, members[i], i);
    return whole;
}

static gate_id import_new_constant(struct importer *im, LLVMValueRef value)
{
    if (import_is_wide(value))
        return import_wide_constant(im, value);
    type_id type = import_type_of(im, value);
    if (!type)
        return 0;
    switch (LLVMGetValueKind(value)) {
    case LLVMConstantExprValueKind:
        return import_operation(im, value, LLVMGetConstOpcode(value));
    case LLVMConstantArrayValueKind:
    case LLVMConstantStructValueKind:
    case LLVMConstantVectorValueKind:
        return import_members(im, value, type);
    default:
        return make_constant(im->body.graph, import_constant(im, value));
    }
}

/* Constant expressions are pure, so their gates serve the whole function. */
gate_id import_value(struct importer *im, LLVMValueRef value)
{
    gate_id gate = import_recall(&im->body.gates, value);
    if (gate)
        return gate;
    if (!LLVMIsAConstant(value))
        return import_refuse(im, "the operand %s",
                             import_own_text(im, LLVMPrintValueToString(value)));
    if (!import_descend(im))
        return 0;
    gate = import_new_constant(im, value);
    im->depth--;
    return import_remember(im->body.arena, &im->body.gates, value, gate);
}

gate_id import_operand(struct importer *im, LLVMValueRef user, unsigned index)
{
    return import_value(im, LLVMGetOperand(user, index));
}
