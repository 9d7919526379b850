/* Constants that LLVM's passes do not know. Combining a value with one keeps a faulty transform
 * from recognising the value, yet leaves it free to be moved, merged and vectorised.
 *
 *     %zero = load i1, ptr @gate.symbol.zero
 *     %hidden = xor i1 %less, %zero              =>      br i1 %less, ...
 *     br i1 %hidden, ...
 *
 * The left is what the passes see: the constant is only declared. The right is what is left once
 * it is revealed. */
#include "llvm/repair/repair.h"

#define ZERO PLACEHOLDER("zero")

LLVMValueRef repair_load_unknown(struct emitter *e, LLVMValueRef function, const char *name,
                                 LLVMTypeRef stored, LLVMTypeRef type)
{
    enum {
        ALIGNMENT = 16
    };
    LLVMValueRef global = LLVMGetNamedGlobal(e->module, name);
    if (!global) {
        global = LLVMAddGlobal(e->module, stored, name);
        LLVMSetGlobalConstant(global, true);
        LLVMSetAlignment(global, ALIGNMENT);
    }
    /* A function has one load of each type, so that the inliner does not think it larger. */
    if (e->unknowns.function != function)
        e->unknowns = (struct unknowns){.function = function};
    LLVMValueRef known = (LLVMValueRef)map_get(&e->unknowns.by_type, (uintptr_t)type);
    if (known)
        return known;
    repair_position_at_entry(e, function);
    LLVMValueRef value = LLVMBuildLoad2(e->builder, emit_lane_type(type), global, "");
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        value = emit_splat(e, value, type);
    map_put(e->arena, &e->unknowns.by_type, (uintptr_t)type, (uintptr_t)value);
    return value;
}

LLVMValueRef repair_unknown_zero(struct emitter *e, LLVMValueRef function, LLVMTypeRef type)
{
    return repair_load_unknown(e, function, ZERO, emit_int_type(e, 128), type);
}

void repair_define_unknown(struct emitter *e, const char *name, LLVMValueRef value,
                           LLVMValueRef (*known)(struct emitter *, LLVMValueRef load))
{
    LLVMValueRef global = LLVMGetNamedGlobal(e->module, name);
    if (!global)
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(global), next; use; use = next) {
        next = LLVMGetNextUse(use);
        LLVMValueRef load = LLVMIsALoadInst(LLVMGetUser(use));
        LLVMValueRef replacement = load && LLVMGetFirstUse(load) ? known(e, load) : NULL;
        if (replacement)
            LLVMReplaceAllUsesWith(load, replacement);
        if (load && !LLVMGetFirstUse(load))
            LLVMInstructionEraseFromParent(load);
    }
    /* The passes may have merged one of the loads with another, through a selected address. */
    LLVMSetInitializer(global, value);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    if (!LLVMGetFirstUse(global))
        LLVMDeleteGlobal(global);
}

static LLVMValueRef zero_of(struct emitter *e, LLVMValueRef load)
{
    (void)e;
    return LLVMConstNull(LLVMTypeOf(load));
}

void repair_reveal_zeros(struct emitter *e)
{
    if (!LLVMGetNamedGlobal(e->module, ZERO))
        return;
    repair_define_unknown(e, ZERO, LLVMConstNull(emit_int_type(e, 128)), zero_of);
    passes_run(e->module, e->machine, "function(instsimplify)", e->error);
}
