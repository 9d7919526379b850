/* A function's blocks. A phi is a parameter of a label, and a computed goto is a switch.
 *
 * A block is imported after one that jumps to it, and so after all that dominate it: every operand
 * is known when it is met. Blocks that nothing reaches are left out. */
#include "ir/query.h"
#include "llvm/compat.h"
#include "llvm/import/importer.h"

#include <llvm-c/DebugInfo.h>

/* What a label stands for. The labels that one instruction makes for itself have no block. */
struct arrival {
    LLVMBasicBlockRef block;
    uint32_t phi_count;
    bool is_reached;
};

name_id import_name(struct importer *im, LLVMValueRef value)
{
    size_t size;
    const char *name = LLVMGetValueName2(value, &size);
    return size && size <= LIMIT_NAME ? name_intern(im->module, name) : 0;
}

/* Folding may give a gate that has a name already, or a constant, which takes none. */
static void define(struct importer *im, LLVMValueRef value, gate_id gate)
{
    struct body *body = &im->body;
    if (!gate || !LLVMGetFirstUse(value))
        return;
    import_remember(body->arena, &body->gates, value, gate);
    name_id name = import_name(im, value);
    if (name && graph_op(body->graph, gate) != GATE_OP_CONST && !graph_note(body->graph, gate).name)
        graph_edit_note(body->graph, gate)->name = name;
}

static label_id label_of(const struct body *body, LLVMBasicBlockRef block)
{
    return import_recall(&body->labels, block);
}

static void add_labels(struct importer *im, LLVMValueRef function)
{
    struct body *body = &im->body;
    vec_resize(body->arena, &body->arrivals, LLVMCountBasicBlocks(function));
    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
    body->arrivals.items[0].block = block;
    while ((block = LLVMGetNextBasicBlock(block))) {
        label_id label =
            builder_label(body->builder, import_name(im, LLVMBasicBlockAsValue(block)));
        import_remember(body->arena, &body->labels, block, label);
        body->arrivals.items[label].block = block;
    }
}

/* Files a phi's values by edge, so that no jump has to search for its own. */
static void file_incoming(struct body *body, label_id label, LLVMValueRef phi, uint32_t index)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        uint64_t edge = map_pair(label_of(body, LLVMGetIncomingBlock(phi, i)), label);
        uint64_t position = map_get(&body->edges, edge);
        if (!position) {
            position = body->incoming.count + 1;
            map_put(body->arena, &body->edges, edge, position);
            vec_resize(body->arena, &body->incoming,
                       body->incoming.count + body->arrivals.items[label].phi_count);
        }
        body->incoming.items[position - 1 + index] = LLVMGetIncomingValue(phi, i);
    }
}

static void reach(struct importer *im, label_id label)
{
    struct body *body = &im->body;
    struct arrival *arrival = &body->arrivals.items[label];
    arrival->is_reached = true;
    vec_push(body->arena, &body->waiting, label);
    LLVMValueRef first = LLVMGetFirstInstruction(arrival->block);
    for (LLVMValueRef phi = first; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
        arrival->phi_count++;
    LLVMValueRef phi = first;
    for (uint32_t i = 0; i < arrival->phi_count; i++, phi = LLVMGetNextInstruction(phi)) {
        define(im, phi,
               builder_parameter(body->builder, label,
                                 import_is_wide(phi) ? import_wide_type(im, phi)
                                                     : import_type_of(im, phi)));
        file_incoming(body, label, phi, i);
    }
}

static struct exit exit_to(struct importer *im, LLVMValueRef end, unsigned successor,
                           uint32_t weight)
{
    struct body *body = &im->body;
    label_id label = label_of(body, LLVMGetSuccessor(end, successor));
    if (!body->arrivals.items[label].is_reached)
        reach(im, label);
    uint32_t count = body->arrivals.items[label].phi_count;
    if (!count || module_failed(im->module))
        return (struct exit){label, .weight = weight};
    uint64_t position = map_get(&body->edges, map_pair(body->current, label));
    gate_id *arguments = NEW_ARRAY(body->arena, gate_id, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = import_value(im, body->incoming.items[position - 1 + i]);
    return (struct exit){label, weight, .argument_count = count, .arguments = arguments};
}

static void import_branch(struct importer *im, LLVMValueRef end)
{
    if (LLVMGetNumSuccessors(end) == 1) {
        builder_jump(im->body.builder, exit_to(im, end, 0, 0));
        return;
    }
    const uint32_t *weights = import_weights(im, end);
    gate_id condition = import_value(im, LLVMGetCondition(end));
    struct exit if_false = exit_to(im, end, 1, weights[1]);
    struct exit if_true = exit_to(im, end, 0, weights[0]);
    builder_branch(im->body.builder, condition, if_true, if_false);
}

static void import_switch(struct importer *im, LLVMValueRef end)
{
    const uint32_t *weights = import_weights(im, end);
    gate_id value = import_operand(im, end, 0);
    gate_id a_switch = builder_switch(im->body.builder, value, exit_to(im, end, 0, weights[0]));
    for (unsigned i = 1; a_switch && i < LLVMGetNumSuccessors(end); i++) {
        struct exit to = exit_to(im, end, i, weights[i]);
        to.value = import_constant(im, compat_switch_case_value(end, i));
        builder_case(im->body.builder, a_switch, to);
    }
}

static void import_computed_goto(struct importer *im, LLVMValueRef end)
{
    struct body *body = &im->body;
    label_id nowhere = builder_label(body->builder, 0);
    gate_id number = import_to_integer(im, import_operand(im, end, 0));
    gate_id a_switch = builder_switch(body->builder, number, (struct exit){.label = nowhere});
    struct map listed = {0};
    for (unsigned i = 0; a_switch && i < LLVMGetNumSuccessors(end); i++) {
        uint32_t block = import_block_number(im, LLVMGetSuccessor(end, i));
        if (!block || map_get(&listed, block))
            continue;
        map_put(body->arena, &listed, block, true);
        struct exit to = exit_to(im, end, i, 0);
        to.value = constant_scalar(im->module, type_intptr(im->module), block);
        builder_case(body->builder, a_switch, to);
    }
    if (a_switch && builder_bind(body->builder, nowhere))
        builder_end(body->builder, &(struct spec){.op = GATE_OP_UNREACHABLE});
}

static void import_return(struct importer *im, LLVMValueRef end)
{
    uint32_t count = (uint32_t)LLVMGetNumOperands(end);
    gate_id value = count ? import_operand(im, end, 0) : 0;
    builder_end(im->body.builder, &(struct spec){GATE_OP_RETURN, .count = count, .inputs = &value});
}

static void import_instruction(struct importer *im, LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMBr)
        import_branch(im, instruction);
    else if (opcode == LLVMSwitch)
        import_switch(im, instruction);
    else if (opcode == LLVMIndirectBr)
        import_computed_goto(im, instruction);
    else if (opcode == LLVMRet)
        import_return(im, instruction);
    else if (opcode == LLVMUnreachable)
        builder_end(im->body.builder, &(struct spec){.op = GATE_OP_UNREACHABLE});
    else if (opcode != LLVMPHI)
        define(im, instruction, import_operation(im, instruction, opcode));
}

/* LLVM keeps a path in two halves, split wherever the front end saw fit. */
static name_id file_of(struct importer *im, LLVMValueRef value)
{
    unsigned size, directory_size;
    const char *file = LLVMGetDebugLocFilename(value, &size);
    const char *directory = LLVMGetDebugLocDirectory(value, &directory_size);
    if (!size || !directory_size || *file == '/')
        return name_intern_bytes(im->module, file, size);
    return name_intern(im->module, arena_format(im->body.arena, "%.*s/%.*s", (int)directory_size,
                                                directory, (int)size, file));
}

/* Where an instruction or a function stands in the front end's source, or 0. */
static source_id source_of(struct importer *im, LLVMValueRef value)
{
    struct source source = {.line = LLVMGetDebugLocLine(value)};
    if (!source.line)
        return 0;
    source.file = file_of(im, value);
    source.column = LLVMIsAInstruction(value) ? LLVMGetDebugLocColumn(value) : 0;
    return source_intern(im->module, source);
}

/* A nameless block that only a jump leads to is imported as more of the block that jumps. */
static LLVMBasicBlockRef continuation_of(LLVMValueRef instruction)
{
    if (LLVMGetInstructionOpcode(instruction) != LLVMBr || LLVMGetNumSuccessors(instruction) != 1)
        return NULL;
    LLVMBasicBlockRef next = LLVMGetSuccessor(instruction, 0);
    bool continues = !LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(next))) &&
                     !LLVMIsAPHINode(LLVMGetFirstInstruction(next)) &&
                     !*LLVMGetBasicBlockName(next);
    return continues ? next : NULL;
}

/* A trap or a tail call ends the block early. */
static void import_block(struct importer *im, bool has_sources)
{
    struct body *body = &im->body;
    LLVMValueRef instruction = LLVMGetFirstInstruction(body->arrivals.items[body->current].block);
    while (builder_is_open(body->builder) && !module_failed(im->module)) {
        im->instruction = instruction;
        if (has_sources)
            body->graph->source = source_of(im, instruction);
        if (!import_check_metadata(im, instruction))
            return;
        LLVMValueRef next = LLVMGetNextInstruction(instruction);
        LLVMBasicBlockRef continuation = next ? NULL : continuation_of(instruction);
        if (continuation)
            body->current = label_of(body, continuation);
        else
            import_instruction(im, instruction);
        instruction = continuation ? LLVMGetFirstInstruction(continuation) : next;
    }
}

static void import_parameters(struct importer *im, LLVMValueRef function)
{
    struct body *body = &im->body;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMValueRef parameter = LLVMGetParam(function, i);
        import_remember(body->arena, &body->gates, parameter, make_arg(body->graph, i));
        name_id name = import_name(im, parameter);
        if (name)
            graph_edit_param_note(body->graph, i)->name = name;
    }
}

static bool build_body(struct importer *im, LLVMValueRef function, symbol_id circuit,
                       bool keeps_memory)
{
    struct module *m = im->module;
    struct body *body = &im->body;
    *body = (struct body){.arena = arena_new_scratch(im->arena),
                          .graph = symbol_at(m, circuit)->graph,
                          .keeps_memory = keeps_memory};
    body->builder = builder_new(body->graph);
    bool has_sources = LLVMGetSubprogram(function);
    if (has_sources)
        symbol_at(m, circuit)->source = source_of(im, function);
    import_parameters(im, function);
    add_labels(im, function);

    import_block(im, has_sources);
    while (body->waiting.count && !module_failed(m)) {
        body->current = vec_pop(&body->waiting);
        builder_bind(body->builder, body->current);
        import_block(im, has_sources);
    }
    if (module_failed(m))
        return false;

    im->instruction = NULL;
    body->graph->source = 0;
    builder_finish(body->builder);
    builder_free(body->builder);
    /* LLVM's verifier has proved what the builder cannot. */
    graph_note_proof(body->graph, PROOF_SOUND);
    arena_free(body->arena);
    *body = (struct body){0};
    return !module_failed(m);
}

/* A call of setjmp is too rare to be looked for beforehand. */
bool import_body(struct importer *im, LLVMValueRef function, symbol_id circuit)
{
    struct module *m = im->module;
    if (!build_body(im, function, circuit, false))
        return false;
    struct graph *g = symbol_at(m, circuit)->graph;
    if (!query_calls_returns_twice(g))
        return true;
    arena_free(g->arena);
    symbol_at(m, circuit)->graph = NULL;
    symbol_at(m, circuit)->graph = graph_new(m, circuit);
    return build_body(im, function, circuit, true);
}
