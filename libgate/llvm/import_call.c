/* Calls of functions, and of the empty assembly by which C hides things from optimisers. */
#include "llvm/importer.h"

#include <stdlib.h>
#include <string.h>

/* One output of a piece of assembly. */
struct output {
    const char *constraint; /* without its marks */
    gate_id address;        /* where it goes, if not into the result */
    gate_id value;          /* of the input that shares its place, or 0 */
};

struct assembly {
    VEC(struct output) outputs;
    unsigned argument; /* the next that no constraint has taken */
    bool touches_memory;
};

static gate_id hide(struct importer *im, gate_id value)
{
    if (!value || !type_is_scalar(im->module, graph_type(im->body.graph, value)))
        return value;
    return ADD(im, GATE_OP_OPAQUE, INPUTS(value));
}

/* An input shares an output's place by its number, or by naming the same register. */
static struct output *tied_output(struct assembly *assembly, const char *constraint)
{
    char *end;
    unsigned long number = strtoul(constraint, &end, 10);
    for (uint32_t i = 0; i < assembly->outputs.count; i++)
        if (end != constraint
                ? number == i
                : *constraint == '{' && !strcmp(constraint, assembly->outputs.items[i].constraint))
            return &assembly->outputs.items[i];
    return NULL;
}

static void read_constraint(struct importer *im, LLVMValueRef call, struct assembly *assembly,
                            const char *text)
{
    if (*text == '~') {
        assembly->touches_memory |= !strcmp(text, "~{memory}");
        return;
    }
    size_t marks = strspn(text, "=*&%");
    bool is_indirect = memchr(text, '*', marks);
    bool is_output = *text == '=';
    assembly->touches_memory |= is_indirect;
    gate_id value =
        is_indirect || !is_output ? hide(im, import_operand(im, call, assembly->argument++)) : 0;
    if (is_output) {
        vec_push(im->body.arena, &assembly->outputs,
                 (struct output){text + marks, .address = value});
        return;
    }
    struct output *tied = is_indirect ? NULL : tied_output(assembly, text + marks);
    if (tied)
        tied->value = value;
}

/* What empty assembly leaves in an output: the input that was there, or else nothing defined. */
static gate_id output_value(struct importer *im, const struct output *output, type_id type)
{
    struct graph *g = im->body.graph;
    if (!output->value && *output->constraint == '{')
        return import_refuse(im, "assembly that reads the register %s", output->constraint);
    if (!output->value)
        return hide(im, make_zero(g, type));
    if (graph_type(g, output->value) == type)
        return output->value;
    gate_id bits = import_to_integer(im, output->value);
    return type == TYPE_PTR ? make_convert(g, GATE_OP_INTTOPTR, bits, type)
                            : make_resize(g, bits, type, false);
}

static gate_id gather_outputs(struct importer *im, const struct assembly *assembly, type_id type)
{
    struct graph *g = im->body.graph;
    bool is_several = type_kind(im->module, type) == GATE_TYPE_STRUCT;
    gate_id result = is_several ? make_zero(g, type) : 0;
    for (uint32_t i = 0, field = 0; i < assembly->outputs.count; i++) {
        const struct output *output = &assembly->outputs.items[i];
        if (output->address && output->value) {
            ADD(im, GATE_OP_STORE, INPUTS(output->address, output->value));
        } else if (!output->address && is_several) {
            gate_id value = output_value(im, output, type_member(im->module, type, field));
            result = make_insert(g, result, value, field++);
        } else if (!output->address) {
            result = output_value(im, output, type);
        }
    }
    return result;
}

static gate_id import_assembly(struct importer *im, LLVMValueRef call, LLVMValueRef code)
{
    size_t size;
    const char *text = LLVMGetInlineAsmAsmString(code, &size);
    for (size_t i = 0; i < size; i++)
        if (!strchr(" \t\n", text[i]))
            return import_refuse(im, "assembly that is not empty");
    text = LLVMGetInlineAsmConstraintString(code, &size);
    char *rest = arena_format(im->body.arena, "%.*s", (int)size, text);
    struct assembly assembly = {0};
    for (const char *constraint; (constraint = strsep(&rest, ",")) && *constraint;)
        read_constraint(im, call, &assembly, constraint);
    if (assembly.touches_memory || (!assembly.argument && !assembly.outputs.count))
        ADD(im, .op = GATE_OP_OPAQUE);
    type_id type = import_type_of(im, call);
    return type ? gather_outputs(im, &assembly, type) : 0;
}

static gate_id import_callee(struct importer *im, LLVMValueRef callee)
{
    symbol_id inline_body = import_recall(&im->inline_bodies, callee);
    /* Such a body may call the definition that it stands in for. */
    if (inline_body && inline_body != im->body.graph->symbol)
        return make_address(im->body.graph, inline_body);
    return import_value(im, callee);
}

/* One call can take back what the rules of C promise of its caller, or of an imported callee. */
static void withdraw_promises(struct importer *im, LLVMValueRef call, LLVMValueRef callee)
{
    struct module *m = im->module;
    if (LLVMGetTailCallKind(call) == LLVMTailCallKindNoTail)
        symbol_at(m, im->body.graph->symbol)->flags &= ~GATE_SYMBOL_C_RULES;
    struct traits traits = {0};
    import_read_traits(im, call, LLVMAttributeFunctionIndex, &traits);
    symbol_id id = import_recall(&im->symbols, callee);
    if (traits.of[TRAIT_NOBUILTIN] && id && symbol_at(m, id)->kind == GATE_SYMBOL_IMPORT)
        symbol_at(m, id)->flags &= ~GATE_SYMBOL_C_RULES;
}

gate_id import_call(struct importer *im, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(callee))
        return import_assembly(im, call, callee);
    if (LLVMIsAFunction(callee) && !import_recall(&im->symbols, callee))
        return import_intrinsic(im, call);
    if (LLVMGetNumOperandBundles(call))
        return import_refuse(im, "operand bundles");
    withdraw_promises(im, call, callee);

    uint32_t count = LLVMGetNumArgOperands(call) + 1;
    gate_id *inputs = NEW_ARRAY(im->body.arena, gate_id, count);
    inputs[0] = import_callee(im, callee);
    for (uint32_t i = 1; i < count; i++)
        inputs[i] = import_operand(im, call, i - 1);
    struct spec spec = {GATE_OP_CALL, .payload = import_signature(im, call), .count = count,
                        .inputs = inputs};
    if (!spec.payload)
        return 0;
    if (LLVMGetTailCallKind(call) != LLVMTailCallKindMustTail)
        return builder_add(im->body.builder, &spec);
    /* LLVM has verified that it differs from the caller's own in hints at most. */
    spec.op = GATE_OP_TAIL_CALL;
    spec.payload = symbol_at(im->module, im->body.graph->symbol)->type;
    builder_end(im->body.builder, &spec);
    return 0;
}
