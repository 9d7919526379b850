/* A frame or an `alloca` of over a page could step over the guard page, and write to whatever lies
 * beneath the stack. So each page is touched in turn. LLVM does that where it can, if it is asked.
 * Elsewhere the slots that would make a frame large are allocated one by one, after a probe:
 *
 *                                            %size = call @probe(i64 100000)
 *     %p = alloca [100000 x i8]      =>      %p = alloca i8, i64 %size
 *
 * The probe gives back its argument, which keeps the slot out of the fixed frame. It comes
 * before the stack pointer moves, so that no signal's frame can land beneath the guard page. */
#include "llvm/repair/repair.h"

#include <llvm-c/Target.h>
#include <string.h>

#define PROBE PLACEHOLDER("probe")

enum {
    PAGE = 4096,
    MOST_FIXED = PAGE / 2 /* bytes of slots; the rest of a page is for spills and arguments */
};

static uint64_t size_of(const struct emitter *e, LLVMTypeRef type)
{
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(e->module), type);
}

/* Reads a byte of each page, from the stack pointer down to `size` bytes below it. */
static void define_probe(struct emitter *e, LLVMValueRef probe)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef word = emit_intptr_type(e);
    LLVMTypeRef byte = emit_int_type(e, 8);
    LLVMValueRef size = LLVMGetParam(probe, 0);
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(e->context, probe, "");
    LLVMBasicBlockRef loop = LLVMAppendBasicBlockInContext(e->context, probe, "");
    LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(e->context, probe, "");
    LLVMPositionBuilderAtEnd(builder, entry);
    LLVMValueRef top = emit_intrinsic(e, "llvm.stacksave", TYPES(emit_type(e, TYPE_PTR)), NULL, 0);
    LLVMBuildBr(builder, loop);

    LLVMPositionBuilderAtEnd(builder, loop);
    LLVMValueRef depth = LLVMBuildPhi(builder, word, "");
    LLVMValueRef offset = LLVMBuildNeg(builder, depth, "");
    LLVMValueRef at = LLVMBuildGEP2(builder, byte, top, &offset, 1, "");
    LLVMSetVolatile(LLVMBuildLoad2(builder, byte, at, ""), true);
    LLVMValueRef further = LLVMBuildAdd(builder, depth, emit_int(word, PAGE), "");
    LLVMValueRef next = emit_generic(e, "llvm.umin", VALUES(further, size));
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, depth, size, ""), done, loop);
    LLVMAddIncoming(depth, (LLVMValueRef[]){LLVMConstNull(word), next},
                    (LLVMBasicBlockRef[]){entry, loop}, 2);

    LLVMPositionBuilderAtEnd(builder, done);
    LLVMBuildRet(builder, size);
}

static LLVMValueRef call_probe(struct emitter *e, LLVMValueRef size)
{
    LLVMTypeRef type = LLVMFunctionType(emit_intptr_type(e), TYPES(emit_intptr_type(e)), false);
    LLVMValueRef probe = LLVMGetNamedFunction(e->module, PROBE);
    return LLVMBuildCall2(e->builder, type, probe ? probe : LLVMAddFunction(e->module, PROBE, type),
                          VALUES(size), "");
}

/* Only an `alloca` itself may have these marks, and only one in the fixed frame gains by them. */
static void erase_lifetimes(LLVMValueRef alloca)
{
    for (LLVMUseRef use = LLVMGetFirstUse(alloca), next; use; use = next) {
        next = LLVMGetNextUse(use);
        if (repair_is_intrinsic(LLVMGetUser(use), "llvm.lifetime"))
            LLVMInstructionEraseFromParent(LLVMGetUser(use));
    }
}

/* The slot is aligned by hand, or LLVM would move the stack pointer that far in the prologue. */
static void allocate_after_probe(struct emitter *e, LLVMValueRef alloca)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef word = emit_intptr_type(e);
    LLVMTypeRef byte = emit_int_type(e, 8);
    LLVMPositionBuilderBefore(builder, alloca);
    LLVMValueRef slack = emit_int(word, LLVMGetAlignment(alloca) - 1);
    LLVMValueRef count = LLVMBuildIntCast2(builder, LLVMGetOperand(alloca, 0), word, false, "");
    LLVMValueRef each = emit_int(word, size_of(e, LLVMGetAllocatedType(alloca)));
    LLVMValueRef size = LLVMBuildMul(builder, count, each, "");
    size = call_probe(e, emit_generic(e, "llvm.uadd.sat", VALUES(size, slack)));
    LLVMValueRef room = LLVMBuildArrayAlloca(builder, byte, size, "");
    LLVMValueRef negated = LLVMBuildNeg(builder, LLVMBuildPtrToInt(builder, room, word, ""), "");
    LLVMValueRef padding = LLVMBuildAnd(builder, negated, slack, "");
    LLVMReplaceAllUsesWith(alloca, LLVMBuildGEP2(builder, byte, room, &padding, 1, ""));
    LLVMInstructionEraseFromParent(alloca);
}

static void note_slot(struct emitter *e, LLVMValueRef instruction)
{
    if (LLVMIsAAllocaInst(instruction))
        vec_push(e->arena, &e->work, instruction);
}

/* What an `alloca` takes of the fixed frame, or more than MOST_FIXED if it is not to lie there. */
static uint64_t fixed_size(const struct emitter *e, LLVMValueRef function, LLVMValueRef alloca)
{
    LLVMValueRef count = LLVMIsAConstantInt(LLVMGetOperand(alloca, 0));
    if (LLVMGetInstructionParent(alloca) != LLVMGetEntryBasicBlock(function) || !count ||
        LLVMConstIntGetZExtValue(count) > MOST_FIXED)
        return MOST_FIXED + 1;
    return LLVMConstIntGetZExtValue(count) * size_of(e, LLVMGetAllocatedType(alloca)) +
           LLVMGetAlignment(alloca) - 1;
}

static void probe_slots(struct emitter *e, LLVMValueRef function)
{
    uint64_t fixed = 0;
    repair_visit_function(e, function, note_slot);
    while (e->work.count) {
        LLVMValueRef alloca = vec_pop(&e->work);
        uint64_t size = fixed_size(e, function, alloca);
        if (fixed + size <= MOST_FIXED) {
            fixed += size;
            continue;
        }
        erase_lifetimes(alloca);
        allocate_after_probe(e, alloca);
    }
}

/* Where byval passes the address of a copy, LLVM would put that copy in the fixed frame. */
static void copy_argument(struct emitter *e, LLVMValueRef call, unsigned index, LLVMTypeRef type)
{
    unsigned kind = LLVMGetEnumAttributeKindForName("align", strlen("align"));
    LLVMAttributeRef stated = LLVMGetCallSiteEnumAttribute(call, index + 1, kind);
    repair_position_at_entry(e, LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)));
    LLVMValueRef copy = LLVMBuildAlloca(e->builder, type, "");
    if (stated)
        LLVMSetAlignment(copy, LLVMGetEnumAttributeValue(stated));
    LLVMPositionBuilderBefore(e->builder, call);
    LLVMBuildMemCpy(e->builder, copy, 1, LLVMGetOperand(call, index), 1,
                    emit_int(emit_intptr_type(e), size_of(e, type)));
    LLVMSetOperand(call, index, copy);
}

/* The room for arguments may be made just before the call, where LLVM never probes. */
static void probe_arguments(struct emitter *e, LLVMValueRef call)
{
    if (!LLVMIsACallInst(call) || LLVMIsAIntrinsicInst(call))
        return;
    unsigned byval = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    uint64_t size = 0;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        LLVMAttributeRef copied = LLVMGetCallSiteEnumAttribute(call, i + 1, byval);
        size += e->m->target->pointer_size;
        if (copied && e->m->target->conventions->byval_is_reference) {
            copy_argument(e, call, i, LLVMGetTypeAttributeValue(copied));
            LLVMRemoveCallSiteEnumAttribute(call, i + 1, byval);
            if (LLVMIsAFunction(LLVMGetCalledValue(call)))
                LLVMRemoveEnumAttributeAtIndex(LLVMGetCalledValue(call), i + 1, byval);
        } else if (copied) {
            size += size_of(e, LLVMGetTypeAttributeValue(copied));
        }
    }
    if (size <= MOST_FIXED)
        return;
    LLVMPositionBuilderBefore(e->builder, call);
    call_probe(e, emit_int(emit_intptr_type(e), size));
}

/* LLVM's loop on x86-64 counts in r11, which is also a handler's last argument. */
static bool llvm_can_probe(const struct emitter *e, LLVMValueRef function)
{
    return e->m->target->llvm->probes_stacks &&
           (LLVMGetFunctionCallConv(function) == LLVMCCallConv ||
            LLVMCountParams(function) < e->m->target->conventions->handler_integers);
}

void repair_probe_stacks(struct emitter *e)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        repair_visit_function(e, function, probe_arguments);
        if (llvm_can_probe(e, function))
            LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
        else
            probe_slots(e, function);
    }
    LLVMValueRef probe = LLVMGetNamedFunction(e->module, PROBE);
    if (!probe)
        return;
    LLVMSetLinkage(probe, LLVMPrivateLinkage);
    repair_add_attributes(e, probe, (const char *const[]){"noinline", "nounwind", NULL});
    if (e->m->target->llvm->abi)
        LLVMAddTargetDependentFunctionAttr(probe, "target-features", e->settings->cpu.features);
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    define_probe(e, probe);
}
