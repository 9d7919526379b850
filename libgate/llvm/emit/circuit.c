/* A circuit's blocks, control and selectors, and the dispatch of its other gates. */
#include "analysis/schedule.h"
#include "ir/query.h"
#include "llvm/repair/repair.h"

#include <assert.h>
#include <string.h>

struct layout {
    const struct schedule *schedule;
    const struct block *blocks;
    LLVMBasicBlockRef *labels; /* by block; NULL for an arm that is bypassed */
};

/* Most arms hold nothing but a jump, and LLVM is quicker without them. One is bypassed unless
 * another arm of its branch already goes straight to the same join, whose selectors could not tell
 * the two apart. `entered_from` notes that, by join, as the branch's block plus one: so ask about
 * the arms of one branch together. */
static bool can_bypass(const struct emitter *e, const struct layout *layout, block_id b,
                       block_id *entered_from)
{
    const struct block *block = &layout->blocks[b];
    if (graph_shape(e->g, block->head) != SHAPE_ARM ||
        !opcode_is_jump(graph_op(e->g, block->end)) ||
        schedule_block(layout->schedule, b).count > 1)
        return false;
    if (e->settings->debug && e->part->effort == EFFORT_NONE)
        return false;
    block_id join = block->successors[0];
    if (graph_op(e->g, schedule_block(layout->schedule, join).items[0]) != GATE_OP_SELECTOR)
        return true;
    if (entered_from[join] == block->predecessors[0] + 1)
        return false;
    entered_from[join] = block->predecessors[0] + 1;
    return true;
}

static void add_labels(struct emitter *e, struct layout *layout)
{
    uint32_t count = layout->schedule->cfg->count;
    block_id *entered_from = NEW_ARRAY(e->scratch, block_id, count);
    layout->labels = NEW_ARRAY(e->scratch, LLVMBasicBlockRef, count);
    bool *is_bypassed = NEW_ARRAY(e->scratch, bool, count);
    for (block_id b = 0; b < count; b++) {
        if (is_bypassed[b])
            continue;
        for (uint32_t i = 0; i < layout->blocks[b].successor_count; i++) {
            block_id next = layout->blocks[b].successors[i];
            is_bypassed[next] = can_bypass(e, layout, next, entered_from);
        }
        const char *name = name_text(e->m, graph_note(e->g, layout->blocks[b].head).name);
        layout->labels[b] = LLVMAppendBasicBlockInContext(e->context, e->function, name);
    }
}

/* Where control goes to enter a block. */
static LLVMBasicBlockRef entrance(const struct layout *layout, block_id b)
{
    return layout->labels[layout->labels[b] ? b : layout->blocks[b].successors[0]];
}

/* Where control comes from when it leaves a block. */
static LLVMBasicBlockRef origin(const struct layout *layout, block_id b)
{
    return layout->labels[layout->labels[b] ? b : layout->blocks[b].predecessors[0]];
}

static uint32_t arm_weight(const struct emitter *e, const struct layout *layout, block_id arm)
{
    return graph_gate(e->g, layout->blocks[arm].head)->extra;
}

/* An arm of unknown weight counts as the mean of the others. */
static void add_weights(struct emitter *e, const struct layout *layout, const struct block *block,
                        LLVMValueRef end)
{
    uint32_t count = block->successor_count;
    uint64_t total = 0;
    uint32_t known = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += arm_weight(e, layout, block->successors[i]);
        known += arm_weight(e, layout, block->successors[i]) != 0;
    }
    if (known < 2)
        return;

    /* LLVM lists a switch's default first. */
    uint32_t first = graph_op(e->g, block->end) == GATE_OP_SWITCH ? count - 1 : 0;
    LLVMMetadataRef *items = NEW_ARRAY(e->scratch, LLVMMetadataRef, count + 1);
    items[0] = LLVMMDStringInContext2(e->context, "branch_weights", strlen("branch_weights"));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t weight = arm_weight(e, layout, block->successors[(first + i) % count]);
        items[i + 1] = LLVMValueAsMetadata(emit_i32(e, weight ? weight : total / known));
    }
    emit_metadata(e, end, "prof", LLVMMDNodeInContext2(e->context, items, count + 1));
}

static LLVMValueRef emit_switch(struct emitter *e, const struct layout *layout,
                                const struct block *block)
{
    uint32_t cases = block->successor_count - 1;
    LLVMValueRef end = LLVMBuildSwitch(e->builder, operand(e, block->end, 0),
                                       entrance(layout, block->successors[cases]), cases);
    for (uint32_t i = 0; i < cases; i++) {
        block_id arm = block->successors[i];
        LLVMValueRef value = emit_constant(e, graph_gate(e->g, layout->blocks[arm].head)->payload);
        LLVMAddCase(end, value, entrance(layout, arm));
    }
    return end;
}

static void emit_return(struct emitter *e, LLVMValueRef value)
{
    if (graph_signature(e->g)->result.type == TYPE_VOID)
        LLVMBuildRetVoid(e->builder);
    else
        LLVMBuildRet(e->builder, value);
}

/* What only pads a signature is never read, so it need not be put anywhere. */
static LLVMValueRef emit_padded_call(struct emitter *e, gate_id id)
{
    LLVMValueRef call = emit_call(e, id);
    const struct type *signature = type_at(e->m, graph_gate(e->g, id)->payload);
    for (uint32_t i = 0; !(graph_gate(e->g, id)->flags & FLAG_STATEPOINT) && i < signature->count;
         i++)
        if (signature->members[i].flags & PARAM_PADDING)
            LLVMSetOperand(call, i, LLVMGetPoison(emit_type(e, signature->members[i].type)));
    return call;
}

static void emit_end(struct emitter *e, const struct layout *layout, const struct block *block)
{
    gate_id id = block->end;
    const block_id *next = block->successors;
    switch (graph_op(e->g, id)) {
    case GATE_OP_BLOCK:
    case GATE_OP_LOOP_BACK:
        LLVMBuildBr(e->builder, entrance(layout, next[0]));
        break;
    case GATE_OP_BRANCH:
        add_weights(e, layout, block,
                    LLVMBuildCondBr(e->builder, operand(e, id, 0), entrance(layout, next[0]),
                                    entrance(layout, next[1])));
        break;
    case GATE_OP_SWITCH:
        add_weights(e, layout, block, emit_switch(e, layout, block));
        break;
    case GATE_OP_RETURN:
        emit_return(e, graph_value_count(e->g, id) ? operand(e, id, 0) : NULL);
        break;
    case GATE_OP_TAIL_CALL:
        emit_return(e, emit_padded_call(e, id));
        break;
    case GATE_OP_TRAP:
        emit_intrinsic(e, "llvm.trap", NULL, 0, NULL, 0);
        LLVMBuildUnreachable(e->builder);
        break;
    default:
        assert(graph_op(e->g, id) == GATE_OP_UNREACHABLE);
        LLVMBuildUnreachable(e->builder);
    }
}

/* LLVM would merge these, and keep a copy of the frame pointer in a register across calls. */
static LLVMValueRef emit_frame_address(struct emitter *e, LLVMTypeRef type)
{
    LLVMValueRef call = emit_intrinsic(e, "llvm.frameaddress", &type, 1, VALUES(emit_i32(e, 0)));
    emit_flag(e, call, "convergent");
    return call;
}

/* The gates that are too few or too plain for a file of their own. */
static LLVMValueRef emit_other(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    LLVMTypeRef type = emit_type(e, gate->type);
    switch (gate->op) {
    case GATE_OP_ARG:
        return LLVMGetParam(e->function, gate->payload);
    case GATE_OP_CONST:
        return emit_constant(e, gate->payload);
    case GATE_OP_ADDRESS:
        return repair_address(e, id);
    case GATE_OP_SELECTOR:
        return emit_selector(e, gate->type);
    case GATE_OP_SELECT:
        return emit_select(e, gate->type, operand(e, id, 0), operand(e, id, 1), operand(e, id, 2));
    case GATE_OP_FREEZE:
        return emit_freeze(e, gate->type, operand(e, id, 0));
    case GATE_OP_OPAQUE:
        return emit_opaque(e, id);
    case GATE_OP_CALL:
        return emit_padded_call(e, id);
    case GATE_OP_VA_START:
        return emit_generic(e, "llvm.va_start", VALUES(operand(e, id, 0)));
    case GATE_OP_FRAME_ADDRESS:
        return emit_frame_address(e, type);
    case GATE_OP_STACK_POINTER:
        return emit_intrinsic(e,
                              gate->flags & FLAG_STATEPOINT ? "llvm.sponentry" : "llvm.stacksave",
                              &type, 1, NULL, 0);
    default:
        assert(gate->op == GATE_OP_WATCH);
        return NULL;
    }
}

static LLVMValueRef emit_gate(struct emitter *e, gate_id id)
{
    switch ((enum group)opcode_table[graph_op(e->g, id)].group) {
    case GROUP_INTEGER:
    case GROUP_CHECKED:
        return emit_integer(e, id);
    case GROUP_FLOAT:
        return emit_float(e, id);
    case GROUP_COMPARE:
        return emit_compare(e, id);
    case GROUP_CONVERT:
        return emit_convert(e, id);
    case GROUP_MEMORY:
        return emit_memory(e, id);
    case GROUP_AGGREGATE:
        return graph_op(e->g, id) == GATE_OP_SWIZZLE ? emit_special(e, id) : emit_aggregate(e, id);
    case GROUP_STATE:
    case GROUP_DEPEND:
    case GROUP_VALUES:
    case GROUP_CALL:
    case GROUP_RUNTIME:
        break;
    }
    return emit_other(e, id);
}

static void name_value(const struct emitter *e, gate_id id)
{
    LLVMValueRef value = e->values[id];
    name_id name = graph_note(e->g, id).name;
    if (graph_op(e->g, id) == GATE_OP_ARG && !name)
        name = graph_param_note(e->g, graph_gate(e->g, id)->payload).name;
    if (name && graph_type(e->g, id) != TYPE_VOID && !LLVMIsConstant(value))
        LLVMSetValueName2(value, name_text(e->m, name), strlen(name_text(e->m, name)));
}

static void emit_block(struct emitter *e, const struct layout *layout, block_id b)
{
    struct block_gates gates = schedule_block(layout->schedule, b);
    uint32_t watched = 0;
    LLVMPositionBuilderAtEnd(e->builder, layout->labels[b]);
    for (uint32_t i = 0; i + 1 < gates.count; i++) {
        gate_id id = gates.items[i];
        if (e->debug)
            debug_locate(e, id);
        if (graph_op(e->g, id) != GATE_OP_SLOT)
            e->values[id] = emit_at_site(e, id, emit_gate);
        if (e->settings->output == GATE_OUTPUT_LLVM)
            name_value(e, id);
        /* Nothing may stand between two of LLVM's phis. */
        while (e->settings->debug && watched <= i &&
               graph_op(e->g, gates.items[i + 1]) != GATE_OP_SELECTOR)
            debug_watch(e, gates.items[watched++]);
    }
    if (e->debug)
        debug_locate(e, layout->blocks[b].end);
    emit_end(e, layout, &layout->blocks[b]);
}

/* They come before all else, where LLVM and the repairs look for them. */
static void emit_slots(struct emitter *e, const struct layout *layout)
{
    struct block_gates gates = schedule_block(layout->schedule, 0);
    for (const gate_id *id = gates.items; !graph_input_count(e->g, *id); id++)
        if (graph_op(e->g, *id) == GATE_OP_SLOT)
            e->values[*id] = emit_memory(e, *id);
}

static void fill_selectors(struct emitter *e, const struct layout *layout, block_id b)
{
    const struct block *block = &layout->blocks[b];
    const gate_id *gates = schedule_block(layout->schedule, b).items;
    for (; graph_op(e->g, *gates) == GATE_OP_SELECTOR; gates++) {
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            block_id from = block->predecessors[i];
            LLVMValueRef value = operand(e, *gates, layout->blocks[from].position);
            emit_incoming(e, graph_type(e->g, *gates), e->values[*gates], value,
                          origin(layout, from));
        }
    }
}

void emit_circuit(struct emitter *e, symbol_id id)
{
    e->g = symbol_at(e->m, id)->graph;
    e->function = e->symbols[id];
    e->scratch = arena_new(e->arena);
    e->values = NEW_ARRAY(e->scratch, LLVMValueRef, graph_bound(e->g));

    struct layout layout = {.schedule = schedule_build(e->scratch, e->g)};
    const struct cfg *cfg = layout.schedule->cfg;
    layout.blocks = cfg->blocks;
    emit_circuit_attributes(e, query_calls_returns_twice(e->g) || e->g->vm.root_slot ||
                                   e->m->keeps_inlined_frames || e->settings->checks_stack);
    add_labels(e, &layout);
    LLVMPositionBuilderAtEnd(e->builder, layout.labels[0]);
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    emit_slots(e, &layout);
    if (e->debug)
        debug_begin_circuit(e);
    for (block_id b = 0; b < cfg->count; b++)
        if (layout.labels[b])
            emit_block(e, &layout, b);
    for (block_id b = 0; b < cfg->count; b++)
        fill_selectors(e, &layout, b);
    emit_drop_insertions(e);
    repair_run(e, AFTER_CIRCUIT);
    arena_free(e->scratch);
    e->scratch = NULL;
}
