/* Calls: of functions, of intrinsics, and of the empty assembly behind `opaque`. */
#include "llvm/emit/emitter.h"

#include <string.h>

LLVMValueRef emit_intrinsic_declaration(struct emitter *e, const char *name, LLVMTypeRef *types,
                                        size_t count)
{
    return LLVMGetIntrinsicDeclaration(e->module, LLVMLookupIntrinsicID(name, strlen(name)), types,
                                       count);
}

LLVMValueRef emit_intrinsic(struct emitter *e, const char *name, LLVMTypeRef *types,
                            size_t type_count, LLVMValueRef *arguments, unsigned count)
{
    LLVMValueRef callee = emit_intrinsic_declaration(e, name, types, type_count);
    return LLVMBuildCall2(e->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

LLVMValueRef emit_generic(struct emitter *e, const char *name, LLVMValueRef *arguments,
                          unsigned count)
{
    return emit_intrinsic(e, name, TYPES(LLVMTypeOf(arguments[0])), arguments, count);
}

LLVMValueRef emit_call(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    if (gate->flags & FLAG_STATEPOINT)
        return emit_mapped_call(e, id);

    uint32_t count = graph_value_count(e->g, id) - 1;
    LLVMValueRef *arguments = NEW_ARRAY(e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = operand(e, id, i + 1);
    LLVMValueRef call = LLVMBuildCall2(e->builder, emit_type(e, gate->payload), operand(e, id, 0),
                                       arguments, count, "");
    if (gate->op == GATE_OP_TAIL_CALL)
        LLVMSetTailCallKind(call, LLVMTailCallKindMustTail);
    emit_call_attributes(e, call, gate->payload, 0);
    return call;
}

LLVMValueRef emit_assembly(struct emitter *e, struct inline_assembly assembly)
{
    unsigned count = assembly.argument != NULL;
    LLVMTypeRef parameter = count ? LLVMTypeOf(assembly.argument) : NULL;
    LLVMTypeRef result = *assembly.constraints == '=' ? parameter : emit_type(e, TYPE_VOID);
    LLVMTypeRef type = LLVMFunctionType(result, &parameter, count, false);
    const char *text = assembly.text ? assembly.text : "";
    LLVMValueRef code = LLVMGetInlineAsm(type, text, strlen(text), assembly.constraints,
                                         strlen(assembly.constraints), !assembly.is_pure, false,
                                         LLVMInlineAsmDialectATT, false);
    return LLVMBuildCall2(e->builder, type, code, &assembly.argument, count, "");
}

static LLVMValueRef hide_register(struct emitter *e, LLVMValueRef value)
{
    return emit_assembly(e, (struct inline_assembly){.constraints = "=r,0", .argument = value});
}

void emit_escape(struct emitter *e, LLVMValueRef address)
{
    emit_assembly(e, (struct inline_assembly){.constraints = "r", .argument = address});
}

/* An integer goes through one register after another. */
static LLVMValueRef hide_integer(struct emitter *e, LLVMValueRef value)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef word = emit_intptr_type(e);
    LLVMValueRef result = NULL;
    for (unsigned at = 0; at < LLVMGetIntTypeWidth(type); at += LLVMGetIntTypeWidth(word)) {
        LLVMValueRef piece = at ? LLVMBuildLShr(builder, value, emit_int(type, at), "") : value;
        piece = hide_register(e, LLVMBuildIntCast2(builder, piece, word, false, ""));
        piece = LLVMBuildIntCast2(builder, piece, type, false, "");
        if (at)
            piece = LLVMBuildOr(builder, result,
                                LLVMBuildShl(builder, piece, emit_int(type, at), ""), "");
        result = piece;
    }
    return result;
}

LLVMValueRef emit_opaque(struct emitter *e, gate_id id)
{
    type_id type = graph_type(e->g, id);
    if (graph_gate(e->g, id)->flags & FLAG_CAPTURE)
        return emit_capture(e, id);
    if (type == TYPE_VOID)
        return emit_assembly(e, (struct inline_assembly){.constraints = "~{memory}"});
    if (type == TYPE_PTR)
        return hide_register(e, operand(e, id, 0));
    LLVMTypeRef integer = emit_int_type(e, type_at(e->m, type)->bits);
    LLVMValueRef bits = LLVMBuildBitCast(e->builder, operand(e, id, 0), integer, "");
    return LLVMBuildBitCast(e->builder, hide_integer(e, bits), emit_type(e, type), "");
}
