/* Signatures, from LLVM's function types and the attributes beside them.
 *
 * A front end has lowered the C ABI already, so whatever lowering would touch is marked `direct`. A
 * call that agrees with its callee gets the callee's own signature, which inlining asks for. */
#include "llvm/import/importer.h"

/* LLVM gives its fast convention only to functions whose callers it sees, so C's can replace it. */
static bool check_convention(struct importer *im, unsigned convention)
{
    return convention == LLVMCCallConv || convention == LLVMFastCallConv ||
           convention == im->module->target->llvm->c_convention ||
           import_refuse(im, "the calling convention cc%u", convention);
}

static bool is_plain(type_id type)
{
    return type == TYPE_VOID || type == TYPE_I32 || type == TYPE_I64 || type == TYPE_F32 ||
           type == TYPE_F64 || type == TYPE_PTR;
}

/* `function` or `call` may be NULL. Hints come from the function alone. */
static struct member import_member(struct importer *im, LLVMTypeRef type, LLVMValueRef function,
                                   LLVMValueRef call, LLVMAttributeIndex index)
{
    struct member member = {.type = import_type(im, type)};
    struct traits traits = {0};
    if (function)
        import_read_traits(im, function, index, &traits);
    if (traits.of[TRAIT_NOALIAS] && member.type == TYPE_PTR)
        member.flags |= GATE_PARAM_NOALIAS;
    if (call)
        import_read_traits(im, call, index, &traits);

    if (traits.of[TRAIT_SIGNEXT] || traits.of[TRAIT_ZEROEXT])
        member.flags |= traits.of[TRAIT_SIGNEXT] ? GATE_PARAM_SEXT : GATE_PARAM_ZEXT;
    else if (!is_plain(member.type))
        member.flags |= GATE_PARAM_DIRECT;

    enum trait holder = traits.of[TRAIT_BYVAL] ? TRAIT_BYVAL : TRAIT_SRET;
    if (traits.of[holder]) {
        member.flags |= holder == TRAIT_BYVAL ? GATE_PARAM_BYVAL : GATE_PARAM_SRET;
        member.pointee = import_storage_type(im, LLVMGetTypeAttributeValue(traits.of[holder]));
        if (traits.of[TRAIT_ALIGN])
            member.alignment = (uint32_t)LLVMGetEnumAttributeValue(traits.of[TRAIT_ALIGN]);
    }

    /* AArch64 aligns every argument on the stack to 8 bytes, or as its type asks. */
    uint64_t on_stack =
        traits.of[TRAIT_ALIGNSTACK] ? LLVMGetEnumAttributeValue(traits.of[TRAIT_ALIGNSTACK]) : 0;
    if (member.type && on_stack > 8 && on_stack > type_at(im->module, member.type)->alignment)
        import_refuse(im, "an argument with alignstack(%u)", (unsigned)on_stack);
    return member;
}

/* Whether the variadic arguments need no description. */
static bool are_plain(const struct member *params, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (params[i].flags || params[i].type == TYPE_F32)
            return false;
    return true;
}

type_id import_signature(struct importer *im, LLVMValueRef owner)
{
    LLVMValueRef call = LLVMIsAFunction(owner) ? NULL : owner;
    LLVMValueRef function = call ? LLVMIsAFunction(LLVMGetCalledValue(call)) : owner;
    LLVMTypeRef type = call ? LLVMGetCalledFunctionType(call) : LLVMGlobalGetValueType(owner);
    struct traits traits = {0};
    if (function)
        import_read_traits(im, function, LLVMAttributeFunctionIndex, &traits);
    if (call)
        import_read_traits(im, call, LLVMAttributeFunctionIndex, &traits);
    if (function && LLVMGlobalGetValueType(function) != type)
        function = NULL;
    check_convention(im, call ? LLVMGetInstructionCallConv(call) : LLVMGetFunctionCallConv(owner));

    uint32_t fixed = LLVMCountParamTypes(type);
    uint32_t count = call ? LLVMGetNumArgOperands(call) : fixed;
    struct member *params = NEW_ARRAY(call ? im->body.arena : im->arena, struct member, count);
    for (uint32_t i = 0; i < count; i++) {
        LLVMValueRef value = call ? LLVMGetOperand(call, i) : LLVMGetParam(owner, i);
        params[i] = import_member(im, LLVMTypeOf(value), i < fixed ? function : NULL, call, i + 1);
    }
    if (are_plain(params + fixed, count - fixed))
        count = fixed;
    struct signature signature = {
        .flags = (LLVMIsFunctionVarArg(type) ? GATE_SIGNATURE_VARIADIC : 0) |
                 (traits.of[TRAIT_RETURNS_TWICE] ? GATE_SIGNATURE_RETURNS_TWICE : 0),
        .result =
            import_member(im, LLVMGetReturnType(type), function, call, LLVMAttributeReturnIndex),
        .params = params,
        .count = count,
        .extras = count - fixed,
    };
    return module_failed(im->module) ? 0 : type_function(im->module, &signature);
}
