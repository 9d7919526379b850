/* The exchange loops that LLVM's code generator makes of atomic operations go wrong on AArch64. */
#include "llvm/repair/repair.h"

#include <llvm-c/Target.h>

static void compute_operands(struct emitter *e, LLVMValueRef atomic)
{
    if (!LLVMIsAAtomicCmpXchgInst(atomic) && !LLVMIsAAtomicRMWInst(atomic))
        return;
    LLVMPositionBuilderBefore(e->builder, atomic);
    for (int i = 0; i < LLVMGetNumOperands(atomic); i++) {
        LLVMValueRef value = LLVMGetOperand(atomic, i);
        if (LLVMIsAConstantExpr(value) ||
            (LLVMIsAGlobalVariable(value) && LLVMIsThreadLocal(value)))
            LLVMSetOperand(atomic, i, LLVMBuildFreeze(e->builder, value, ""));
    }
}

/* At level 0 on AArch64, an exchange loop takes whatever is in x0 for an operand that is a constant
 * made from a thread-local's address. As the result of an instruction, that gets a register. */
void repair_compute_atomic_operands(struct emitter *e)
{
    if (e->part->effort == EFFORT_NONE)
        repair_visit_module(e, compute_operands);
}

static bool may_become_exchange_loop(const struct emitter *e, LLVMValueRef atomic)
{
    bool exchanges = LLVMIsAAtomicCmpXchgInst(atomic) || LLVMIsAAtomicRMWInst(atomic);
    if (!exchanges && !((LLVMIsALoadInst(atomic) || LLVMIsAStoreInst(atomic)) &&
                        LLVMGetOrdering(atomic) != LLVMAtomicOrderingNotAtomic))
        return false;
    LLVMValueRef value = LLVMIsALoadInst(atomic) ? atomic : LLVMGetOperand(atomic, exchanges);
    return (exchanges && e->part->effort == EFFORT_NONE) ||
           LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(e->module), LLVMTypeOf(value)) > 64;
}

static void clobber_flags_before(struct emitter *e, LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(e->builder, instruction);
    emit_assembly(e, (struct inline_assembly){.constraints = "~{cc}"});
}

static void enclose_exchange(struct emitter *e, LLVMValueRef atomic)
{
    if (!may_become_exchange_loop(e, atomic))
        return;
    clobber_flags_before(e, atomic);
    clobber_flags_before(e, LLVMGetNextInstruction(atomic));
}

/* On AArch64, an exchange at level 0 or of 128 bits is one instruction until registers have been
 * allocated, and LLVM does not know that its loop compares. Empty assembly on each side says so. */
void repair_declare_spoilt_flags(struct emitter *e)
{
    if (llvm_has_fault(e, LLVM_EXCHANGE_SPOILS_FLAGS))
        repair_visit_module(e, enclose_exchange);
}
