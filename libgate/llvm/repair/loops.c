/* Finds the loops of LLVM IR that have a counter, which LLVM-C has no analysis for. The passes
 * before have left each loop with a preheader and one latch. */
#include "llvm/repair/repair.h"

enum {
    MAX_STEPS = 256
};

/* Whether a value is computed from a phi on every path, so that the phi dominates it. */
static bool follows_from(LLVMValueRef value, LLVMValueRef phi, int *steps)
{
    if (value == phi)
        return true;
    if (!LLVMIsAInstruction(value) || LLVMIsALoadInst(value) || ++*steps > MAX_STEPS)
        return false;
    bool needs_all = LLVMIsAPHINode(value);
    if (needs_all && LLVMGetInstructionParent(value) == LLVMGetInstructionParent(phi))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        if (follows_from(LLVMGetOperand(value, i), phi, steps) != needs_all)
            return !needs_all;
    }
    return needs_all;
}

/* Which incoming value of a phi comes round a loop and may make it a counter, or -1. */
static int back_edge_of(LLVMValueRef phi)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(phi));
    if (LLVMCountIncoming(phi) != 2 || (kind != LLVMIntegerTypeKind && kind != LLVMPointerTypeKind))
        return -1;
    for (int i = 0; i < 2; i++) {
        if (follows_from(LLVMGetIncomingValue(phi, i), phi, &(int){0}))
            return i;
    }
    return -1;
}

/* The end of the latch if the block is such a loop's header, else NULL. */
static LLVMValueRef latch_end_of(LLVMBasicBlockRef block)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        int edge = back_edge_of(phi);
        if (edge >= 0)
            return LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, edge));
    }
    return NULL;
}

static void push_predecessors(struct arena *arena, llvm_block_vec *blocks, LLVMBasicBlockRef block)
{
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
         use = LLVMGetNextUse(use)) {
        if (LLVMIsAInstruction(LLVMGetUser(use)))
            vec_push(arena, blocks, LLVMGetInstructionParent(LLVMGetUser(use)));
    }
}

/* Walks back from the latch until it meets another header, or has seen the whole loop. */
static bool holds_another(struct arena *arena, const struct map *headers, struct llvm_loop loop)
{
    struct map seen = {0};
    llvm_block_vec pending = {0};
    map_put(arena, &seen, (uintptr_t)loop.header, true);
    vec_push(arena, &pending, LLVMGetInstructionParent(loop.latch_end));
    while (pending.count) {
        LLVMBasicBlockRef block = vec_pop(&pending);
        if (map_get(&seen, (uintptr_t)block))
            continue;
        if (map_get(headers, (uintptr_t)block))
            return true;
        map_put(arena, &seen, (uintptr_t)block, true);
        push_predecessors(arena, &pending, block);
    }
    return false;
}

llvm_loop_vec repair_find_loops(struct emitter *e, LLVMValueRef function)
{
    llvm_loop_vec loops = {0};
    struct map headers = {0};
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef latch_end = latch_end_of(block);
        if (!latch_end)
            continue;
        vec_push(e->arena, &loops, (struct llvm_loop){block, latch_end, false});
        map_put(e->arena, &headers, (uintptr_t)block, true);
    }
    for (uint32_t i = 0; loops.count > 1 && i < loops.count; i++) {
        struct arena *scratch = arena_new(e->arena);
        loops.items[i].is_outer = holds_another(scratch, &headers, loops.items[i]);
        arena_free(scratch);
    }
    return loops;
}

/* The postorder of a search back from the latch. */
llvm_block_vec repair_list_blocks(struct arena *arena, struct llvm_loop loop)
{
    enum {
        UNSEEN,
        ENTERED,
        LISTED
    };
    llvm_block_vec blocks = {0}, pending = {0};
    struct map states = {0};
    vec_push(arena, &blocks, loop.header);
    map_put(arena, &states, (uintptr_t)loop.header, LISTED);
    vec_push(arena, &pending, LLVMGetInstructionParent(loop.latch_end));
    while (pending.count) {
        LLVMBasicBlockRef block = vec_pop(&pending);
        uint64_t state = map_get(&states, (uintptr_t)block);
        if (state == UNSEEN) {
            map_put(arena, &states, (uintptr_t)block, ENTERED);
            vec_push(arena, &pending, block);
            push_predecessors(arena, &pending, block);
        } else if (state == ENTERED) {
            map_put(arena, &states, (uintptr_t)block, LISTED);
            vec_push(arena, &blocks, block);
        }
    }
    return blocks;
}
