/* Stack space, addresses, and plain and atomic accesses. */
#include "ir/query.h"
#include "llvm/import/importer.h"

static const gate_ordering orderings[] = {
    [LLVMAtomicOrderingNotAtomic] = GATE_ORDERING_NONE,
    [LLVMAtomicOrderingUnordered] = GATE_ORDERING_RELAXED,
    [LLVMAtomicOrderingMonotonic] = GATE_ORDERING_RELAXED,
    [LLVMAtomicOrderingAcquire] = GATE_ORDERING_ACQUIRE,
    [LLVMAtomicOrderingRelease] = GATE_ORDERING_RELEASE,
    [LLVMAtomicOrderingAcquireRelease] = GATE_ORDERING_ACQ_REL,
    [LLVMAtomicOrderingSequentiallyConsistent] = GATE_ORDERING_SEQ_CST,
};

static const gate_rmw integer_updates[] = {
    [LLVMAtomicRMWBinOpXchg] = GATE_RMW_XCHG, [LLVMAtomicRMWBinOpAdd] = GATE_RMW_ADD,
    [LLVMAtomicRMWBinOpSub] = GATE_RMW_SUB,   [LLVMAtomicRMWBinOpAnd] = GATE_RMW_AND,
    [LLVMAtomicRMWBinOpNand] = GATE_RMW_NAND, [LLVMAtomicRMWBinOpOr] = GATE_RMW_OR,
    [LLVMAtomicRMWBinOpXor] = GATE_RMW_XOR,   [LLVMAtomicRMWBinOpMax] = GATE_RMW_SMAX,
    [LLVMAtomicRMWBinOpMin] = GATE_RMW_SMIN,  [LLVMAtomicRMWBinOpUMax] = GATE_RMW_UMAX,
    [LLVMAtomicRMWBinOpUMin] = GATE_RMW_UMIN,
};

static const gate_opcode float_updates[] = {
    [LLVMAtomicRMWBinOpFAdd] = GATE_OP_FADD,
    [LLVMAtomicRMWBinOpFSub] = GATE_OP_FSUB,
    [LLVMAtomicRMWBinOpFMax] = GATE_OP_FMAXNUM,
    [LLVMAtomicRMWBinOpFMin] = GATE_OP_FMINNUM,
};

/* The entry block runs once, so what it allocates by a constant count can be a slot. */
gate_id import_slot(struct importer *im, LLVMValueRef alloca)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    if (import_as_local(im, alloca))
        return 0;
    type_id type = import_storage_type(im, LLVMGetAllocatedType(alloca));
    gate_id count = make_resize(g, import_operand(im, alloca, 0), type_intptr(m), false);
    uint32_t alignment = LLVMGetAlignment(alloca);
    if (!type || !count || !import_type_of(im, alloca))
        return 0;
    uint128 known;
    if (!im->body.current && query_bits(g, count, &known))
        return make_slot(g, known == 1 ? type : type_array(m, type, (uint64_t)known),
                         alignment == type_at(m, type)->alignment ? 0 : alignment);
    gate_id size =
        make_binary(g, GATE_OP_MUL, count, make_int(g, type_intptr(m), type_at(m, type)->size));
    return ADD(im, GATE_OP_ALLOCA, .extra = alignment, INPUTS(size));
}

/* An operand of an address computation as a value of `word`, which may be a vector. */
static gate_id as_word(struct importer *im, gate_id value, type_id word)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    if (!value || type_kind(m, graph_type(g, value)) == type_kind(m, word))
        return make_resize(g, value, word, true);
    gate_id lane = make_resize(g, import_to_integer(im, value), type_lane(m, word), true);
    return ADD(im, GATE_OP_SPLAT, word, INPUTS(lane));
}

/* For what `element` cannot say: a vector of addresses, or a path into a vector. */
static gate_id compute_element(struct importer *im, const struct spec *element, type_id result)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    type_id word = result == TYPE_PTR ? type_intptr(m) : result;
    type_id type = element->payload;
    gate_id sum = make_zero(g, word);
    for (uint32_t i = 1; i < element->count; i++) {
        gate_id bytes;
        if (i > 1 && type_kind(m, type) == GATE_TYPE_STRUCT) {
            uint32_t field = (uint32_t)constant_lane(m, query_constant(g, element->inputs[i]), 0);
            bytes = make_int(g, word, type_offset(m, type, field));
            type = type_member(m, type, field);
        } else {
            type = i > 1 ? type_at(m, type)->element : type;
            gate_id index = as_word(im, element->inputs[i], word);
            bytes = make_binary(g, GATE_OP_MUL, index, make_int(g, word, type_at(m, type)->size));
        }
        sum = make_binary(g, GATE_OP_ADD, sum, bytes);
    }
    if (result == TYPE_PTR)
        return make_binary(g, GATE_OP_OFFSET, element->inputs[0], sum);
    return make_binary(g, GATE_OP_ADD, as_word(im, element->inputs[0], word), sum);
}

static bool enters_vector(const struct graph *g, const struct spec *element)
{
    type_id type = element->payload;
    for (uint32_t i = 2; i < element->count; i++) {
        uint128 field = 0;
        if (type_kind(g->module, type) == GATE_TYPE_VECTOR)
            return true;
        query_bits(g, element->inputs[i], &field);
        type = type_member(g->module, type, (uint32_t)field);
    }
    return false;
}

gate_id import_element(struct importer *im, LLVMValueRef element)
{
    struct graph *g = im->body.graph;
    uint32_t count = (uint32_t)LLVMGetNumOperands(element);
    gate_id *inputs = NEW_ARRAY(im->body.arena, gate_id, count);
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = import_operand(im, element, i);
        if (inputs[i] && graph_type(g, inputs[i]) == TYPE_I128)
            inputs[i] = make_resize(g, inputs[i], TYPE_I64, true);
    }
    struct spec spec = {GATE_OP_ELEMENT, .flags = LLVMIsInBounds(element) ? GATE_FLAG_INBOUNDS : 0,
                        .payload = import_storage_type(im, LLVMGetGEPSourceElementType(element)),
                        .count = count, .inputs = inputs};
    type_id result = import_type_of(im, element);
    if (module_failed(im->module))
        return 0;
    if (result != TYPE_PTR || count == 1 || enters_vector(g, &spec))
        return compute_element(im, &spec, result);
    if (spec.payload == TYPE_I8) {
        spec.op = GATE_OP_OFFSET;
        spec.payload = 0;
    }
    return make_gate(g, &spec);
}

/* A greater alignment than libgate can state implies every smaller one. */
static uint32_t alignment_within_limit(uint64_t alignment)
{
    return alignment < LIMIT_ALIGNMENT ? (uint32_t)alignment : LIMIT_ALIGNMENT;
}

static access_id describe(struct importer *im, LLVMValueRef instruction, type_id type,
                          gate_ordering ordering)
{
    uint32_t alignment = alignment_within_limit(LLVMGetAlignment(instruction));
    if (type && alignment == type_at(im->module, type)->alignment)
        alignment = 0;
    return access_intern(im->module,
                         (struct access){import_regions(im, instruction), alignment,
                                         .ordering = ordering,
                                         .is_volatile = LLVMGetVolatile(instruction) != 0});
}

/* Atomic accesses move floats as integers. */
static type_id moved_type(type_id type, gate_ordering ordering)
{
    if (ordering == GATE_ORDERING_NONE)
        return type;
    return type == TYPE_F32 ? TYPE_I32 : type == TYPE_F64 ? TYPE_I64 : type;
}

static gate_id reinterpret(struct importer *im, gate_id value, type_id type)
{
    struct graph *g = im->body.graph;
    return value && graph_type(g, value) != type ? make_convert(g, GATE_OP_BITCAST, value, type)
                                                 : value;
}

gate_id import_load(struct importer *im, LLVMValueRef load)
{
    const struct local *local = import_find_local(im, LLVMGetOperand(load, 0));
    if (local)
        return import_get_local(im, local);
    gate_ordering ordering = orderings[LLVMGetOrdering(load)];
    type_id type = import_type_of(im, load);
    gate_id address = import_operand(im, load, 0);
    if (!type)
        return 0;
    gate_id value = ADD(im, GATE_OP_LOAD, moved_type(type, ordering),
                        .payload = describe(im, load, type, ordering), INPUTS(address));
    return reinterpret(im, value, type);
}

gate_id import_store(struct importer *im, LLVMValueRef store)
{
    gate_ordering ordering = orderings[LLVMGetOrdering(store)];
    gate_id value = import_operand(im, store, 0);
    struct local *local = import_find_local(im, LLVMGetOperand(store, 1));
    if (local)
        import_set_local(im, local, value);
    if (local || !value)
        return 0;
    gate_id address = import_operand(im, store, 1);
    type_id type = moved_type(graph_type(im->body.graph, value), ordering);
    value = reinterpret(im, value, type);
    return ADD(im, GATE_OP_STORE, .payload = describe(im, store, type, ordering),
               INPUTS(address, value));
}

/* Exchanges until no other thread has come between. The first guess of zero saves a load. */
static gate_id update_by_loop(struct importer *im, gate_opcode op, access_id access,
                              gate_id address, gate_id operand)
{
    struct graph *g = im->body.graph;
    struct builder *b = im->body.builder;
    type_id type = graph_type(g, operand);
    type_id bits = moved_type(type, GATE_ORDERING_RELAXED);
    label_id again = builder_label(b, 0);
    label_id done = builder_label(b, 0);
    gate_id guess = builder_parameter(b, again, bits);
    gate_id zero = make_zero(g, bits);
    builder_jump(b, (struct exit){again, .argument_count = 1, .arguments = &zero});

    builder_bind(b, again);
    gate_id old = reinterpret(im, guess, type);
    gate_id updated = reinterpret(im, make_binary(g, op, old, operand), bits);
    gate_id found = ADD(im, GATE_OP_CMPXCHG, .payload = access, INPUTS(address, guess, updated));
    builder_branch(b, make_binary(g, GATE_OP_EQ, found, guess), (struct exit){.label = done},
                   (struct exit){again, .argument_count = 1, .arguments = &found});
    return builder_bind(b, done) ? old : 0;
}

gate_id import_update(struct importer *im, LLVMValueRef update)
{
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(update);
    gate_ordering ordering = orderings[LLVMGetOrdering(update)];
    gate_id address = import_operand(im, update, 0);
    gate_id operand = import_operand(im, update, 1);
    if (!operand)
        return 0;
    type_id type = graph_type(im->body.graph, operand);
    access_id access = describe(im, update, type, ordering);
    if (operation >= COUNT_OF(float_updates))
        return import_refuse(im, "this operation of atomicrmw");
    if (float_updates[operation])
        return update_by_loop(im, float_updates[operation], access, address, operand);
    operand = reinterpret(im, operand, moved_type(type, ordering));
    gate_id old = ADD(im, GATE_OP_ATOMIC_RMW, .payload = access,
                      .extra = integer_updates[operation], INPUTS(address, operand));
    return reinterpret(im, old, type);
}

/* The weakest ordering that gives what both ask for. */
static gate_ordering stronger(gate_ordering a, gate_ordering b)
{
    if (a == GATE_ORDERING_RELEASE && b == GATE_ORDERING_ACQUIRE)
        return GATE_ORDERING_ACQ_REL;
    return a > b ? a : b;
}

gate_id import_exchange(struct importer *im, LLVMValueRef exchange)
{
    struct graph *g = im->body.graph;
    gate_ordering ordering = stronger(orderings[LLVMGetCmpXchgSuccessOrdering(exchange)],
                                      orderings[LLVMGetCmpXchgFailureOrdering(exchange)]);
    gate_id address = import_operand(im, exchange, 0);
    gate_id expected = import_operand(im, exchange, 1);
    gate_id value = import_operand(im, exchange, 2);
    if (!value)
        return 0;
    gate_id old =
        ADD(im, GATE_OP_CMPXCHG, .payload = describe(im, exchange, graph_type(g, value), ordering),
            INPUTS(address, expected, value));
    gate_id pair = make_insert(g, make_zero(g, import_type_of(im, exchange)), old, 0);
    return make_insert(g, pair, make_binary(g, GATE_OP_EQ, old, expected), 1);
}

/* A fence against signal handlers binds only the compiler. */
gate_id import_fence(struct importer *im, LLVMValueRef fence)
{
    if (LLVMIsAtomicSingleThread(fence))
        return ADD(im, .op = GATE_OP_OPAQUE);
    return ADD(im, GATE_OP_FENCE, .payload = orderings[LLVMGetOrdering(fence)]);
}

static bool is_inline(LLVMValueRef call)
{
    return import_calls_intrinsic(call, "llvm.memcpy.inline") ||
           import_calls_intrinsic(call, "llvm.memset.inline");
}

static access_id describe_side(struct importer *im, LLVMValueRef call, unsigned operand)
{
    struct traits traits = {0};
    import_read_traits(im, call, operand + 1, &traits);
    uint64_t alignment =
        traits.of[TRAIT_ALIGN] ? LLVMGetEnumAttributeValue(traits.of[TRAIT_ALIGN]) : 1;
    return access_intern(
        im->module,
        (struct access){.alignment = alignment > 1 ? alignment_within_limit(alignment) : 0,
                        .is_volatile = !LLVMIsNull(LLVMGetOperand(call, 3)),
                        .is_inline = !operand && is_inline(call)});
}

gate_id import_range(struct importer *im, LLVMValueRef call, gate_opcode op)
{
    struct graph *g = im->body.graph;
    gate_id to = import_operand(im, call, 0);
    gate_id from = import_operand(im, call, 1);
    gate_id length = import_operand(im, call, 2);
    if (is_inline(call) && !LLVMIsAConstantInt(LLVMGetOperand(call, 2)))
        return import_refuse(im, "memcpy.inline or memset.inline of a length that is no constant");
    if (length && graph_type(g, length) != TYPE_I32)
        length = make_resize(g, length, TYPE_I64, false);
    access_id to_access = describe_side(im, call, 0);
    access_id from_access = op == GATE_OP_MEMSET ? 0 : describe_side(im, call, 1);
    return ADD(im, op, .payload = to_access, .extra = from_access, INPUTS(to, from, length));
}
