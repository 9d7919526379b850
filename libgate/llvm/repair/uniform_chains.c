/* From LLVM 21 on, the vectoriser asks whether a value is the same in each lane by asking that of
 * its operands, and remembers no answer. So its time doubles with each link of a chain like this,
 * which a store in the loop keeps from being hoisted:
 *
 *     %x0 = load i32, ptr %seed
 *     %s0 = lshr i32 %x0, 7
 *     %x1 = xor i32 %x0, %s0
 *     ...
 *     br i1 %more, ...              =>     br i1 %more, ..., !llvm.loop !{vectorize.enable, false}
 *
 * The visits are counted here, with a memory, and a loop that needs too many stays scalar. */
#include "llvm/repair/repair.h"

#include <llvm-c/DebugInfo.h>

/* What is known of a value in the loop: one of these, or UNIFORM plus the visits that it takes. */
enum {
    INVARIANT, /* it is made outside */
    STEPPING,  /* it moves with a counter, so a load from it differs from lane to lane */
    VARYING,   /* it is not uniform by its operands, but may be for a few rounds, as `i >> 4` is */
    UNIFORM,
};

enum {
    MOST_VISITS = 4096
};

struct walk {
    struct map values;
    uint64_t mask_visits; /* the most that a branch's condition has taken so far */
};

static uint64_t visits_of(uint64_t known)
{
    return known > UNIFORM ? known - UNIFORM : known == INVARIANT;
}

static bool keeps_stepping(LLVMValueRef instruction)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(instruction);
    return op == LLVMAdd || op == LLVMSub || op == LLVMMul || op == LLVMShl ||
           op == LLVMGetElementPtr || op == LLVMZExt || op == LLVMSExt;
}

static uint64_t classify(const struct walk *w, LLVMValueRef instruction)
{
    uint64_t visits = 1;
    uint32_t varying = 0, stepping = 0;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        uint64_t known = map_get(&w->values, (uintptr_t)LLVMGetOperand(instruction, i));
        visits += visits_of(known);
        varying += known == VARYING;
        stepping += known == STEPPING;
    }
    if (LLVMIsALoadInst(instruction))
        return stepping ? VARYING : UNIFORM + 1;
    if (stepping == 1 && !varying && keeps_stepping(instruction))
        return STEPPING;
    if (stepping || varying)
        return VARYING;
    /* A phi becomes a blend, with a mask for each way in. */
    if (LLVMIsAPHINode(instruction))
        visits += LLVMCountIncoming(instruction) * w->mask_visits;
    return UNIFORM + visits;
}

static bool takes_too_many_visits(struct arena *arena, struct llvm_loop loop)
{
    struct walk w = {0};
    llvm_block_vec blocks = repair_list_blocks(arena, loop);
    for (uint32_t i = 0; i < blocks.count; i++) {
        for (LLVMValueRef each = LLVMGetFirstInstruction(blocks.items[i]); each;
             each = LLVMGetNextInstruction(each)) {
            bool is_carried = blocks.items[i] == loop.header && LLVMIsAPHINode(each);
            uint64_t known = is_carried ? STEPPING : classify(&w, each);
            if (visits_of(known) > MOST_VISITS)
                return true;
            if (LLVMIsATerminatorInst(each) && visits_of(known) > w.mask_visits)
                w.mask_visits = visits_of(known);
            map_put(arena, &w.values, (uintptr_t)each, known);
        }
    }
    return false;
}

/* A loop's metadata starts with itself. */
static void keep_scalar(struct emitter *e, struct llvm_loop loop)
{
    static const char name[] = "llvm.loop.vectorize.enable";
    LLVMMetadataRef hint[] = {LLVMMDStringInContext2(e->context, name, sizeof name - 1),
                              LLVMValueAsMetadata(LLVMConstNull(emit_int_type(e, 1)))};
    LLVMMetadataRef items[] = {LLVMTemporaryMDNode(e->context, NULL, 0),
                               LLVMMDNodeInContext2(e->context, hint, COUNT_OF(hint))};
    LLVMMetadataRef node = LLVMMDNodeInContext2(e->context, items, COUNT_OF(items));
    LLVMMetadataReplaceAllUsesWith(items[0], node);
    emit_metadata(e, loop.latch_end, "llvm.loop", node);
}

void repair_spare_uniform_chains(struct emitter *e)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        llvm_loop_vec loops = repair_find_loops(e, function);
        for (uint32_t i = 0; i < loops.count; i++) {
            struct arena *scratch = arena_new(e->arena);
            if (!loops.items[i].is_outer && takes_too_many_visits(scratch, loops.items[i]))
                keep_scalar(e, loops.items[i]);
            arena_free(scratch);
        }
    }
}
