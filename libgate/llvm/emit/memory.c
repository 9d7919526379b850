/* The Memory group. Regions become alias scopes. */
#include "ir/path.h"
#include "ir/query.h"
#include "llvm/compat.h"
#include "llvm/repair/repair.h"

#include <assert.h>
#include <string.h>

static const LLVMAtomicOrdering orderings[] = {
    [GATE_ORDERING_NONE] = LLVMAtomicOrderingNotAtomic,
    [GATE_ORDERING_RELAXED] = LLVMAtomicOrderingMonotonic,
    [GATE_ORDERING_ACQUIRE] = LLVMAtomicOrderingAcquire,
    [GATE_ORDERING_RELEASE] = LLVMAtomicOrderingRelease,
    [GATE_ORDERING_ACQ_REL] = LLVMAtomicOrderingAcquireRelease,
    [GATE_ORDERING_SEQ_CST] = LLVMAtomicOrderingSequentiallyConsistent,
};

static const LLVMAtomicRMWBinOp updates[] = {
    [GATE_RMW_XCHG] = LLVMAtomicRMWBinOpXchg, [GATE_RMW_ADD] = LLVMAtomicRMWBinOpAdd,
    [GATE_RMW_SUB] = LLVMAtomicRMWBinOpSub,   [GATE_RMW_AND] = LLVMAtomicRMWBinOpAnd,
    [GATE_RMW_NAND] = LLVMAtomicRMWBinOpNand, [GATE_RMW_OR] = LLVMAtomicRMWBinOpOr,
    [GATE_RMW_XOR] = LLVMAtomicRMWBinOpXor,   [GATE_RMW_SMIN] = LLVMAtomicRMWBinOpMin,
    [GATE_RMW_SMAX] = LLVMAtomicRMWBinOpMax,  [GATE_RMW_UMIN] = LLVMAtomicRMWBinOpUMin,
    [GATE_RMW_UMAX] = LLVMAtomicRMWBinOpUMax,
};

static LLVMMetadataRef named_node(const struct emitter *e, const char *name, LLVMMetadataRef parent)
{
    LLVMMetadataRef items[] = {LLVMMDStringInContext2(e->context, name, strlen(name)), parent};
    return LLVMMDNodeInContext2(e->context, items, parent ? 2 : 1);
}

static LLVMMetadataRef scope_list(struct emitter *e, uint64_t regions)
{
    uint32_t known = (uint32_t)map_get(&e->scope_list_of, regions);
    if (known)
        return e->scope_lists.items[known - 1];
    LLVMMetadataRef domain = named_node(e, "regions", NULL);
    LLVMMetadataRef scopes[LIMIT_REGIONS];
    size_t count = 0;
    for (uint32_t i = 0; i < e->m->regions.count; i++)
        if (regions >> i & 1)
            scopes[count++] = named_node(e, name_text(e->m, e->m->regions.items[i]), domain);
    vec_push(e->arena, &e->scope_lists, LLVMMDNodeInContext2(e->context, scopes, count));
    map_put(e->arena, &e->scope_list_of, regions, e->scope_lists.count);
    return vec_last(&e->scope_lists);
}

/* LLVM parts two accesses if all the scopes of one are among those that the other is outside. */
static void add_regions(struct emitter *e, LLVMValueRef instruction, uint64_t regions)
{
    uint64_t others = regions ? ~regions & (uint64_t)bits_mask(e->m->regions.count) : 0;
    if (!others)
        return;
    emit_metadata(e, instruction, "alias.scope", scope_list(e, regions));
    emit_metadata(e, instruction, "noalias", scope_list(e, others));
}

/* `access` has its alignment filled in, here and below. */
static LLVMValueRef describe(struct emitter *e, LLVMValueRef instruction, struct access access)
{
    LLVMSetAlignment(instruction, access.alignment);
    if (access.is_volatile || access.trap)
        LLVMSetVolatile(instruction, true);
    add_regions(e, instruction, access.regions);
    e->defeats_armv7_level_0 |= access.ordering != GATE_ORDERING_NONE;
    return instruction;
}

static LLVMValueRef describe_move(struct emitter *e, LLVMValueRef instruction, struct access access)
{
    LLVMSetOrdering(instruction, orderings[access.ordering]);
    return describe(e, instruction, access);
}

static LLVMValueRef step(struct emitter *e, LLVMTypeRef unit, LLVMValueRef pointer,
                         LLVMValueRef count, bool inbounds)
{
    if (inbounds)
        return LLVMBuildInBoundsGEP2(e->builder, unit, pointer, &count, 1, "");
    return LLVMBuildGEP2(e->builder, unit, pointer, &count, 1, "");
}

static LLVMValueRef step_bytes(struct emitter *e, LLVMValueRef pointer, uint64_t bytes,
                               bool inbounds)
{
    if (!bytes)
        return pointer;
    return step(e, emit_int_type(e, 8), pointer, emit_int(emit_intptr_type(e), bytes), inbounds);
}

/* For an integer or vector that LLVM might not lay out as libgate does: how many bits it has. It
 * then travels as an integer of whole bytes. 0 for any other. */
static uint32_t irregular_bits(const struct type *type)
{
    if (type->kind != GATE_TYPE_VECTOR)
        return type->bits % 8 ? type->bits : 0;
    return is_irregular_lane(type->bits) ? type->bits * type->count : 0;
}

static LLVMValueRef load(struct emitter *e, type_id id, LLVMValueRef address, struct access access)
{
    const struct type *type = type_at(e->m, id);
    if (type_is_aggregate(e->m, id)) {
        LLVMValueRef whole = LLVMConstNull(emit_type(e, id));
        for (uint32_t i = 0; type->size && i < type->count; i++) {
            uint32_t offset = type_offset(e->m, id, i);
            LLVMValueRef member =
                load(e, type_member(e->m, id, i), step_bytes(e, address, offset, true),
                     access_past(access, offset));
            whole = emit_with_member(e, whole, member, i);
        }
        return whole;
    }
    uint32_t bits = irregular_bits(type);
    LLVMTypeRef stored = bits ? emit_int_type(e, 8 * type->store_size) : emit_type(e, id);
    LLVMValueRef value = describe_move(e, LLVMBuildLoad2(e->builder, stored, address, ""), access);
    if (!bits)
        return value;
    value = LLVMBuildTruncOrBitCast(e->builder, value, emit_int_type(e, bits), "");
    return repair_from_bits(e, id, value);
}

static void store(struct emitter *e, type_id id, LLVMValueRef value, LLVMValueRef address,
                  struct access access)
{
    const struct type *type = type_at(e->m, id);
    if (type_is_aggregate(e->m, id)) {
        for (uint32_t i = 0; type->size && i < type->count; i++) {
            uint32_t offset = type_offset(e->m, id, i);
            LLVMValueRef member = emit_member(e, value, i);
            store(e, type_member(e->m, id, i), member, step_bytes(e, address, offset, true),
                  access_past(access, offset));
        }
        return;
    }
    if (irregular_bits(type))
        value = LLVMBuildZExtOrBitCast(e->builder, repair_to_bits(e, id, value),
                                       emit_int_type(e, 8 * type->store_size), "");
    describe_move(e, LLVMBuildStore(e->builder, value, address), access);
}

void emit_store(struct emitter *e, type_id type, LLVMValueRef value, LLVMValueRef address,
                access_id access)
{
    store(e, type, value, address, access_complete(e->m, access, type));
}

LLVMValueRef emit_slot(struct emitter *e, type_id type, uint32_t alignment)
{
    LLVMValueRef slot = LLVMBuildAlloca(e->builder, emit_storage_type(e, type), "");
    LLVMSetAlignment(slot, alignment ? alignment : type_at(e->m, type)->alignment);
    return slot;
}

static LLVMValueRef emit_alloca(struct emitter *e, gate_id id)
{
    uint32_t alignment = graph_gate(e->g, id)->extra;
    LLVMValueRef size =
        LLVMBuildIntCast2(e->builder, operand(e, id, 0), emit_intptr_type(e), false, "");
    LLVMValueRef block = LLVMBuildArrayAlloca(e->builder, emit_int_type(e, 8), size, "");
    LLVMSetAlignment(block, alignment ? alignment : e->m->target->stack_alignment);
    return block;
}

/* Constant steps are summed until a variable one comes, so every address on the way is one that the
 * path itself passes, as `inbounds` needs. */
static LLVMValueRef emit_element(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    bool inbounds = gate->flags & GATE_FLAG_INBOUNDS;
    LLVMValueRef pointer = operand(e, id, 0);
    struct path path = path_begin(e->g, gate->payload);
    uint64_t pending = 0;
    for (uint32_t i = 1; i < gate->input_count; i++) {
        int128 bytes;
        if (path_step(&path, graph_value(e->g, id, i), &bytes)) {
            pending += (uint64_t)bytes;
            continue;
        }
        pointer = step(e, emit_storage_type(e, path.type),
                       step_bytes(e, pointer, pending, inbounds), operand(e, id, i), inbounds);
        pending = 0;
    }
    return step_bytes(e, pointer, pending, inbounds);
}

/* The inline intrinsics take the same operands as the plain ones. */
static void make_inline(struct emitter *e, gate_id id, LLVMValueRef call)
{
    gate_opcode op = graph_op(e->g, id);
    LLVMValueRef length = operand(e, id, 2);
    if (op == GATE_OP_MEMMOVE || !LLVMIsAConstantInt(length)) {
        error_set(e->error, GATE_ERROR_UNSUPPORTED,
                  "%s: only a memcpy or memset of a constant length can be inline",
                  symbol_name(e->m, e->g->symbol));
        return;
    }
    const char *name = op == GATE_OP_MEMSET ? "llvm.memset.inline" : "llvm.memcpy.inline";
    LLVMTypeRef types[] = {emit_type(e, TYPE_PTR), emit_type(e, TYPE_PTR), LLVMTypeOf(length)};
    size_t skipped = op == GATE_OP_MEMSET;
    LLVMSetOperand(call, LLVMGetNumArgOperands(call),
                   emit_intrinsic_declaration(e, name, types + skipped, COUNT_OF(types) - skipped));
}

/* memcpy, memmove and memset. LLVM has one description for both sides of a copy. */
static LLVMValueRef emit_range(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    struct access to = access_complete(e->m, gate->payload, TYPE_I8);
    struct access from =
        gate->op == GATE_OP_MEMSET ? to : access_complete(e->m, gate->extra, TYPE_I8);
    LLVMValueRef target = operand(e, id, 0);
    LLVMValueRef source = operand(e, id, 1);
    LLVMValueRef length = operand(e, id, 2);
    LLVMValueRef call;
    if (gate->op == GATE_OP_MEMSET)
        call = LLVMBuildMemSet(e->builder, target, source, length, to.alignment);
    else if (gate->op == GATE_OP_MEMCPY)
        call = LLVMBuildMemCpy(e->builder, target, to.alignment, source, from.alignment, length);
    else
        call = LLVMBuildMemMove(e->builder, target, to.alignment, source, from.alignment, length);
    if (to.is_volatile || from.is_volatile)
        LLVMSetOperand(call, 3, emit_int(emit_int_type(e, 1), 1));
    if (to.is_inline || from.is_inline)
        make_inline(e, id, call);
    if (to.regions && from.regions)
        add_regions(e, call, to.regions | from.regions);
    return call;
}

/* A constant base has no object for the offsets to stay in. */
static LLVMValueRef lane_addresses(struct emitter *e, const struct masked_access *access)
{
    LLVMValueRef base = e->values[access->base];
    LLVMValueRef offsets = e->values[access->offsets];
    if (graph_op(e->g, access->base) != GATE_OP_CONST)
        return step(e, emit_int_type(e, 8), base, offsets, false);
    LLVMTypeRef words = emit_type_like(LLVMTypeOf(offsets), emit_intptr_type(e));
    LLVMValueRef sums = LLVMBuildAdd(
        e->builder,
        emit_splat(e, LLVMBuildPtrToInt(e->builder, base, emit_intptr_type(e), ""), words),
        LLVMBuildIntCast2(e->builder, offsets, words, true, ""), "");
    return LLVMBuildIntToPtr(e->builder, sums, emit_type_like(words, LLVMTypeOf(base)), "");
}

static LLVMValueRef emit_masked(struct emitter *e, gate_id id)
{
    static const char *const names[2][2] = {{"llvm.masked.load", "llvm.masked.gather"},
                                            {"llvm.masked.store", "llvm.masked.scatter"}};
    struct masked_access access = query_masked_access(e->g, id);
    LLVMTypeRef type = emit_type(e, access.type);
    LLVMValueRef address = access.offsets ? lane_addresses(e, &access) : e->values[access.base];
    LLVMValueRef arguments[4];
    unsigned count = 0;
    if (access.value)
        arguments[count++] = e->values[access.value];
    arguments[count++] = address;
    if (COMPAT_MASKED_TAKES_ALIGNMENT)
        arguments[count++] = emit_i32(e, 1);
    arguments[count++] = e->values[access.mask];
    if (!access.value)
        arguments[count++] = LLVMConstNull(type);
    LLVMValueRef call = emit_intrinsic(e, names[access.value != 0][access.offsets != 0],
                                       TYPES(type, LLVMTypeOf(address)), arguments, count);
    /* Without an operand for it, a lane's natural alignment would be assumed. */
    if (!COMPAT_MASKED_TAKES_ALIGNMENT)
        LLVMSetInstrParamAlignment(call, access.value ? 2 : 1, 1);
    add_regions(e, call, access.lane.regions);
    return call;
}

static LLVMValueRef emit_atomic(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    struct access access = access_complete(e->m, gate->payload, gate->type);
    LLVMAtomicOrdering ordering = orderings[access.ordering];
    if (gate->op == GATE_OP_ATOMIC_RMW)
        return describe(e,
                        LLVMBuildAtomicRMW(e->builder, updates[gate->extra], operand(e, id, 0),
                                           operand(e, id, 1), ordering, false),
                        access);

    /* A failed exchange stores nothing, so it has nothing to release. */
    LLVMAtomicOrdering failure = ordering;
    if (access.ordering == GATE_ORDERING_RELEASE)
        failure = LLVMAtomicOrderingMonotonic;
    else if (access.ordering == GATE_ORDERING_ACQ_REL)
        failure = LLVMAtomicOrderingAcquire;
    LLVMValueRef pair = LLVMBuildAtomicCmpXchg(e->builder, operand(e, id, 0), operand(e, id, 1),
                                               operand(e, id, 2), ordering, failure, false);
    return LLVMBuildExtractValue(e->builder, describe(e, pair, access), 0, "");
}

LLVMValueRef emit_memory(struct emitter *e, gate_id id)
{
    enum {
        DATA_CACHE = 1
    };
    const struct gate *gate = graph_gate(e->g, id);
    switch (gate->op) {
    case GATE_OP_SLOT:
        return emit_slot(e, gate->payload, gate->extra);
    case GATE_OP_ALLOCA:
        return emit_alloca(e, id);
    case GATE_OP_STACK_SAVE:
        return emit_intrinsic(e, "llvm.stacksave", TYPES(emit_type(e, TYPE_PTR)), NULL, 0);
    case GATE_OP_STACK_RESTORE:
        return emit_generic(e, "llvm.stackrestore", VALUES(operand(e, id, 0)));
    case GATE_OP_OFFSET:
        return step(e, emit_int_type(e, 8), operand(e, id, 0), operand(e, id, 1),
                    gate->flags & GATE_FLAG_INBOUNDS);
    case GATE_OP_ELEMENT:
        return emit_element(e, id);
    case GATE_OP_LOAD:
        return load(e, gate->type, operand(e, id, 0),
                    access_complete(e->m, gate->payload, gate->type));
    case GATE_OP_STORE:
        emit_store(e, operand_type(e, id, 1), operand(e, id, 1), operand(e, id, 0), gate->payload);
        return NULL;
    case GATE_OP_MEMCPY:
    case GATE_OP_MEMMOVE:
    case GATE_OP_MEMSET:
        return emit_range(e, id);
    case GATE_OP_ATOMIC_RMW:
    case GATE_OP_CMPXCHG:
        return emit_atomic(e, id);
    case GATE_OP_MASKED_LOAD:
    case GATE_OP_MASKED_STORE:
    case GATE_OP_GATHER:
    case GATE_OP_SCATTER:
        return emit_masked(e, id);
    case GATE_OP_PAUSE:
        emit_pause(e, id);
        return NULL;
    case GATE_OP_FENCE:
        return LLVMBuildFence(e->builder, orderings[gate->payload], false, "");
    default:
        assert(gate->op == GATE_OP_PREFETCH);
        return emit_generic(e, "llvm.prefetch",
                            VALUES(operand(e, id, 0), emit_i32(e, gate->payload),
                                   emit_i32(e, gate->extra), emit_i32(e, DATA_CACHE)));
    }
}
