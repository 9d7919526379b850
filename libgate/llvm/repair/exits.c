/* LLVM assumes that control leaves a function only by returning, and that nobody looks at the
 * stack. A circuit is also left by a trap or a `longjmp`, and may compare its stack pointer with a
 * limit.
 *
 *     store i32 %note, 42
 *     %q = udiv i32 %a, %b          lost the first store, which a trap's handler should have seen
 *     store i32 %note, 0
 *
 * So during the passes any call may unwind, and a trap is a call of a function that may read
 * anything. Both are put right for the code generator, which moves no store past a call. */
#include "ir/query.h"
#include "llvm/repair/repair.h"

#define TRAP PLACEHOLDER("trap")

static void keep_frame(struct emitter *e, LLVMValueRef call)
{
    (void)e;
    if (LLVMIsACallInst(call) && !LLVMIsTailCall(call) && !LLVMIsAIntrinsicInst(call) &&
        !LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        LLVMSetTailCallKind(call, LLVMTailCallKindNoTail);
}

/* A recursion that became a loop would never reach its limit, wherever that is checked. */
void repair_keep_frames(struct emitter *e)
{
    repair_visit_function(e, e->function, keep_frame);
}

static void escape(struct emitter *e, LLVMValueRef value)
{
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind ||
        (!LLVMIsAAllocaInst(value) && (!LLVMIsACallInst(value) || LLVMIsTailCall(value))))
        return;
    LLVMPositionBuilderBefore(e->builder, LLVMGetNextInstruction(value));
    emit_escape(e, value);
}

/* LLVM drops the stores to a slot or a new allocation that come last before a call that does not
 * return, unless it believes that the callee can read them. */
void repair_escape_for_setjmp(struct emitter *e)
{
    if (!query_calls_returns_twice(e->g))
        return;
    repair_visit_function(e, e->function, escape);
    repair_position_at_entry(e, e->function);
    for (LLVMValueRef at = LLVMGetFirstParam(e->function); at; at = LLVMGetNextParam(at))
        if (LLVMGetTypeKind(LLVMTypeOf(at)) == LLVMPointerTypeKind)
            emit_escape(e, at);
}

void repair_hide_traps(struct emitter *e)
{
    LLVMValueRef trap = LLVMGetNamedFunction(e->module, "llvm.trap");
    if (!trap)
        return;
    LLVMValueRef stand_in = LLVMAddFunction(e->module, TRAP, LLVMGlobalGetValueType(trap));
    repair_add_attributes(e, stand_in, (const char *[]){"noreturn", "cold", NULL});
    LLVMReplaceAllUsesWith(trap, stand_in);
}

void repair_restore_exits(struct emitter *e)
{
    LLVMValueRef stand_in = LLVMGetNamedFunction(e->module, TRAP);
    if (stand_in) {
        LLVMReplaceAllUsesWith(stand_in, emit_intrinsic_declaration(e, "llvm.trap", NULL, 0));
        LLVMDeleteFunction(stand_in);
    }
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            emit_flag(e, function, "nounwind");
}
