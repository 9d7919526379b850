/* Settings of the code generator on which LLVM fails, and which are avoided. */
#include "llvm/repair/repair.h"

#include <string.h>

/* Whether there is a masked load or store of bytes or halves that do not fill a register. */
static bool has_short_masked_access(const struct emitter *e)
{
    enum {
        REGISTER_BITS = 128
    };
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        size_t size;
        const char *name = LLVMGetValueName2(function, &size);
        bool stores = !strncmp(name, "llvm.masked.store.", strlen("llvm.masked.store."));
        if (!stores && strncmp(name, "llvm.masked.load.", strlen("llvm.masked.load.")) != 0)
            continue;
        LLVMTypeRef vector = stores ? LLVMTypeOf(LLVMGetParam(function, 0))
                                    : LLVMGetReturnType(LLVMGlobalGetValueType(function));
        LLVMTypeRef lane = LLVMGetElementType(vector);
        if (LLVMGetTypeKind(lane) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(lane) <= 16 &&
            LLVMGetIntTypeWidth(lane) * LLVMGetVectorSize(vector) < REGISTER_BITS)
            return true;
    }
    return false;
}

/* LLVM widens masks to fit AVX-512's registers. It can loop for ever over logic on an uneven one,
 * and leaves stray bits in that of a short access, which then reaches too far. No signature travels
 * otherwise without those registers. */
void repair_avoid_avx512(struct emitter *e)
{
    static const char key[] = "target-features";
    bool hangs = llvm_has_fault(e, LLVM_HANGS_ON_UNEVEN_MASKS) && e->has_uneven_masks;
    if (!hangs && !(llvm_has_fault(e, LLVM_OVERRUNS_SHORT_MASKS) && has_short_masked_access(e)))
        return;
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        LLVMAttributeRef own =
            LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
        unsigned size = strlen(e->settings->cpu.features);
        const char *had = own ? LLVMGetStringAttributeValue(own, &size) : e->settings->cpu.features;
        char *features = arena_format(e->arena, "%.*s%s-avx512f", (int)size, had, size ? "," : "");
        LLVMAddTargetDependentFunctionAttr(function, key, features);
    }
}

/* At level 0 on ARMv7, LLVM aborts on a division of vectors. And its exchange loop overwrites the
 * flags, and the upper bits of a narrow operand, though they are still needed. */
enum effort repair_codegen_effort(const struct emitter *e)
{
    bool is_raised = e->part->effort == EFFORT_NONE && llvm_has_fault(e, LLVM_FAILS_AT_LEVEL_0) &&
                     e->defeats_armv7_level_0;
    return is_raised ? EFFORT_QUICK : e->part->effort;
}
