/* ARMv7's vector unit takes a subnormal f32 for zero, and its scalar unit does not. The legaliser
 * leaves no arithmetic on vectors of f32 there, but LLVM would make some again. So a circuit that
 * computes with f32 is not vectorised, and its lanes pass a fence:
 *
 *     %x = extractelement <4 x float> %v, i32 0        %x = extractelement <4 x float> %v, i32 0
 *     %r = fadd float %x, %y                     =>    %lane = call @llvm.arithmetic.fence(%x)
 *                                                      %r = fadd float %lane, %y
 *
 * So does a promotion, since what follows it might be done in f32 after all. */
#include "lower/legalize/legalize.h"
#include "llvm/repair/repair.h"

static bool has_singles(LLVMValueRef value)
{
    return LLVMGetTypeKind(emit_lane_type(LLVMTypeOf(value))) == LLVMFloatTypeKind;
}

static void fence_lane(struct emitter *e, LLVMValueRef instruction)
{
    if (LLVMIsAFPExtInst(instruction) ||
        (LLVMIsAExtractElementInst(instruction) && has_singles(instruction)))
        repair_fence_result(e, instruction);
}

/* A demotion counts where its result may be multiplied, to quiet a NaN. */
static bool computes_with_singles(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_FDEMOTE)
        return !(symbol_at(g->module, g->symbol)->flags & GATE_SYMBOL_C_RULES);
    return legalize_is_float_arithmetic(op) && graph_type(g, graph_value(g, id, 0)) == TYPE_F32;
}

void repair_keep_subnormals(struct emitter *e)
{
    if (!e->has_floats || !llvm_has_fault(e, LLVM_FLUSHES_SUBNORMALS))
        return;
    repair_visit_function(e, e->function, fence_lane);
    FOR_EACH_GATE(e->g, id) {
        if (computes_with_singles(e->g, id)) {
            /* This also keeps the vectorisers from any circuit that it is inlined into. */
            emit_flag(e, e->function, "noimplicitfloat");
            return;
        }
    }
}
