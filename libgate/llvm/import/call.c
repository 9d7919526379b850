/* Calls of functions, and of the empty assembly by which C hides things from optimisers. */
#include "llvm/import/importer.h"

#include <stdlib.h>
#include <string.h>

/* One output of a piece of assembly. */
struct output {
    const char *constraint; /* without its marks */
    gate_id address;        /* where it goes, if not into the result */
    type_id pointee;        /* what is there */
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

static type_id pointee_of(struct importer *im, LLVMValueRef call, unsigned argument)
{
    struct traits traits = {0};
    import_read_traits(im, call, argument + 1, &traits);
    return import_storage_type(im, LLVMGetTypeAttributeValue(traits.of[TRAIT_ELEMENTTYPE]));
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
    type_id pointee = is_indirect ? pointee_of(im, call, assembly->argument) : 0;
    gate_id value =
        is_indirect || !is_output ? hide(im, import_operand(im, call, assembly->argument++)) : 0;
    if (is_output) {
        vec_push(im->body.arena, &assembly->outputs,
                 (struct output){text + marks, .address = value, .pointee = pointee});
        return;
    }
    struct output *tied = is_indirect ? NULL : tied_output(assembly, text + marks);
    if (tied)
        tied->value = value;
}

/* An output has the low bits of its input, whatever the types of the two. */
static gate_id reinterpret(struct importer *im, gate_id value, type_id type)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    type_id given = graph_type(g, value);
    if (given == type)
        return value;
    if (!type_is_scalar(m, given) || !type_is_scalar(m, type))
        return import_refuse(im, "assembly whose output is %s, and is tied to an input that is %s",
                             type_name(m, type), type_name(m, given));
    gate_id bits = import_to_integer(im, value);
    if (given == TYPE_F32 || given == TYPE_F64)
        bits = make_convert(g, GATE_OP_BITCAST, value, type_int(m, type_at(m, given)->bits));
    if (type == TYPE_PTR)
        return make_convert(g, GATE_OP_INTTOPTR, bits, type);
    bits = make_resize(g, bits, type_int(m, type_at(m, type)->bits), false);
    return type == TYPE_F32 || type == TYPE_F64 ? make_convert(g, GATE_OP_BITCAST, bits, type)
                                                : bits;
}

/* The output decides how many bytes are written, and promises no alignment. */
static void store_output(struct importer *im, const struct output *output)
{
    struct module *m = im->module;
    if (!output->pointee)
        return;
    gate_id value = output->value;
    uint32_t size = type_at(m, output->pointee)->store_size;
    if (size != type_at(m, graph_type(im->body.graph, value))->store_size) {
        bool fits_integer = size && size <= sizeof(uint128);
        value = reinterpret(im, value, fits_integer ? type_int(m, 8 * size) : output->pointee);
    }
    ADD(im, GATE_OP_STORE, .payload = access_intern(m, (struct access){.alignment = 1}),
        INPUTS(output->address, value));
}

/* What empty assembly leaves in an output: the input that was there, or else nothing defined. */
static gate_id output_value(struct importer *im, const struct output *output, type_id type)
{
    struct graph *g = im->body.graph;
    if (!output->value && *output->constraint == '{')
        return import_refuse(im, "assembly that reads the register %s", output->constraint);
    if (!output->value)
        return hide(im, make_zero(g, type));
    return reinterpret(im, output->value, type);
}

static gate_id gather_outputs(struct importer *im, const struct assembly *assembly, type_id type)
{
    struct graph *g = im->body.graph;
    bool is_several = type_kind(im->module, type) == GATE_TYPE_STRUCT;
    gate_id result = is_several ? make_zero(g, type) : 0;
    for (uint32_t i = 0, field = 0; i < assembly->outputs.count; i++) {
        const struct output *output = &assembly->outputs.items[i];
        if (output->address && output->value) {
            store_output(im, output);
        } else if (!output->address && is_several) {
            gate_id value = output_value(im, output, type_member(im->module, type, field));
            result = make_insert(g, result, value, field++);
        } else if (!output->address) {
            result = output_value(im, output, type);
        }
    }
    return result;
}

/* Whether assembly is one of the spellings of a spin-loop hint, in any case and spacing. */
static bool is_pause(const char *bare)
{
    return !strcasecmp(bare, "pause") || !strcasecmp(bare, "repnop") || !strcasecmp(bare, "yield");
}

static gate_id import_assembly(struct importer *im, LLVMValueRef call, LLVMValueRef code)
{
    size_t size;
    const char *text = LLVMGetInlineAsmAsmString(code, &size);
    char *bare = NEW_ARRAY(im->body.arena, char, size + 1);
    for (size_t i = 0, length = 0; i < size; i++)
        if (!strchr(" \t\n;", text[i]))
            bare[length++] = text[i];
    if (is_pause(bare))
        ADD(im, .op = GATE_OP_PAUSE);
    else if (*bare)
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
    if (LLVMGetNumOperandBundles(call) && !import_calls_intrinsic(call, "llvm.assume"))
        return import_refuse(im, "operand bundles");
    if (LLVMIsAInlineAsm(callee))
        return import_check_call_attributes(im, call) ? import_assembly(im, call, callee) : 0;
    if (LLVMIsAFunction(callee) && !import_recall(&im->symbols, callee))
        return import_intrinsic(im, call);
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
