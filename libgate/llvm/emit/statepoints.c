/* Statepoints, for which LLVM writes a stack map: mapped calls, and the captures of guards' exits.
 * What a map is to locate is a `deopt` operand, since LLVM drops a slot from `gc-live`. */
#include "analysis/alias.h"
#include "rt/section_format.h"
#include "llvm/captures.h"
#include "llvm/emit/emitter.h"

#include <string.h>

/* After these come the callee's arguments, and then two zeros. */
enum {
    ID,
    PATCHED_BYTES,
    CALLEE,
    ARGUMENT_COUNT,
    FLAGS,
    LEADING,
    TRAILING = 2
};

enum {
    LIVE_IN = 2 /* a flag: what is located need not outlast the call, so any register will do */
};

struct statepoint {
    uint64_t id;
    uint32_t patched_bytes; /* of no-ops that stand for the call */
    uint32_t flags;
    LLVMValueRef callee;
    LLVMTypeRef type;
    gate_id call;    /* which has the arguments, if there are any */
    const char *tag; /* of the bundle that has what is located */
    LLVMValueRef *located;
    uint32_t located_count;
};

static LLVMValueRef emit_statepoint(struct emitter *e, struct statepoint point)
{
    uint32_t count = LLVMCountParamTypes(point.type);
    uint32_t total = LEADING + count + TRAILING;
    LLVMValueRef *arguments = NEW_ARRAY(e->scratch, LLVMValueRef, total);
    arguments[ID] = emit_int(emit_int_type(e, 64), point.id);
    arguments[PATCHED_BYTES] = emit_i32(e, point.patched_bytes);
    arguments[CALLEE] = point.callee;
    arguments[ARGUMENT_COUNT] = emit_i32(e, count);
    arguments[FLAGS] = emit_i32(e, point.flags);
    for (uint32_t i = 0; i < count; i++)
        arguments[LEADING + i] = operand(e, point.call, i + 1);
    arguments[total - 2] = arguments[total - 1] = emit_i32(e, 0);

    LLVMValueRef callee = emit_intrinsic_declaration(e, "llvm.experimental.gc.statepoint",
                                                     TYPES(emit_type(e, TYPE_PTR)));
    LLVMOperandBundleRef bundle =
        LLVMCreateOperandBundle(point.tag, strlen(point.tag), point.located, point.located_count);
    LLVMValueRef token = LLVMBuildCallWithOperandBundles(e->builder, LLVMGlobalGetValueType(callee),
                                                         callee, arguments, total, &bundle, 1, "");
    LLVMDisposeOperandBundle(bundle);
    LLVMSetGC(LLVMGetBasicBlockParent(LLVMGetInsertBlock(e->builder)), "statepoint-example");
    emit_element_type(e, token, CALLEE, point.type);
    return token;
}

LLVMValueRef emit_mapped_call(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    LLVMValueRef roots = e->values[e->g->vm.root_slot];
    LLVMValueRef token = emit_statepoint(
        e, (struct statepoint){RECORD_HAS_SITE | gate->extra, .callee = operand(e, id, 0),
                               .type = emit_type(e, gate->payload), .call = id, .tag = "deopt",
                               .located = &roots, .located_count = roots != NULL});
    emit_call_attributes(e, token, gate->payload, LEADING);
    if (gate->type == TYPE_VOID)
        return NULL;
    return emit_intrinsic(e, "llvm.experimental.gc.result", TYPES(emit_type(e, gate->type)),
                          VALUES(token));
}

static void add_capture_routine(struct emitter *e, const struct capture_code *code)
{
    if (e->has_captures)
        return;
    e->has_captures = true;
    const char *text = arena_format(
        e->scratch, ".pushsection " CAPTURES_SECTION ",\"a\"\n%s.popsection", code->routine);
    LLVMAppendModuleInlineAsm(e->module, text, strlen(text));
}

static LLVMValueRef emit_capture_point(struct emitter *e, uint64_t record, const char *tag,
                                       LLVMValueRef *values, uint32_t count)
{
    /* The allocator of level 0 would want all of them in registers at once. */
    uint32_t flags = e->part->effort == EFFORT_NONE ? 0 : LIVE_IN;
    LLVMValueRef token = emit_statepoint(
        e, (struct statepoint){record, e->m->target->llvm->capture->call_size, flags,
                               LLVMConstNull(emit_type(e, TYPE_PTR)),
                               LLVMFunctionType(emit_type(e, TYPE_VOID), NULL, 0, false),
                               .tag = tag, .located = values, .located_count = count});
    emit_flag(e, token, "nomerge");
    return token;
}

LLVMValueRef emit_capture(struct emitter *e, gate_id id)
{
    add_capture_routine(e, e->m->target->llvm->capture);
    uint32_t count = graph_value_count(e->g, id);
    LLVMValueRef *values = NEW_ARRAY(e->scratch, LLVMValueRef, count);
    /* A map can say where a slot is, but an address within one would take a register. */
    gate_id destination = graph_value(e->g, id, 0);
    uint64_t offset = 0;
    bool is_within = alias_constant_step(e->g, destination, &offset);
    values[0] = is_within ? operand(e, destination, 0) : e->values[destination];
    for (uint32_t i = 1; i < count; i++)
        values[i] = operand(e, id, i);
    return emit_capture_point(e, RECORD_IS_CAPTURE | offset, LOCATED_TAG, values, count);
}

void emit_retagged_capture(struct emitter *e, LLVMValueRef capture)
{
    uint32_t first = LLVMGetNumArgOperands(capture);
    uint32_t count = LLVMGetNumOperands(capture) - 1 - first; /* the callee comes last */
    LLVMValueRef *values = NEW_ARRAY(e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = LLVMGetOperand(capture, first + i);
    emit_capture_point(e, LLVMConstIntGetZExtValue(LLVMGetOperand(capture, ID)), "deopt", values,
                       count);
}
