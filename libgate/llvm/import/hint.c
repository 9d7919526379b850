/* The hints that matter to speed: what C's types say of aliasing, and which way branches go. */
#include "ir/control.h"
#include "llvm/compat.h"
#include "llvm/import/importer.h"

#include <string.h>

struct node {
    LLVMValueRef *operands;
    unsigned count;
};

/* The operands of a metadata node; none for anything else. */
static struct node read_node(struct arena *arena, LLVMValueRef value)
{
    struct node node = {.count =
                            value && LLVMIsAMDNode(value) ? LLVMGetMDNodeNumOperands(value) : 0};
    node.operands = NEW_ARRAY(arena, LLVMValueRef, node.count);
    if (node.count)
        LLVMGetMDNodeOperands(value, node.operands);
    return node;
}

/* The string that a node starts with; empty if it has none. */
static const char *node_name(struct arena *arena, struct node node)
{
    unsigned size = 0;
    const char *text =
        node.count && node.operands[0] ? LLVMGetMDString(node.operands[0], &size) : NULL;
    return memcpy(arena_alloc(arena, size + 1), text ? text : "", size);
}

/* A tag's second operand is the type accessed, and a type's second is its parent. Types overlap
 * only along such a line, which ends with `char` and a root: so each child of `char` is a region.
 */
static uint64_t regions_of_tag(struct importer *im, LLVMValueRef tag)
{
    enum {
        FAMILY,
        CHAR,
        ROOT
    };
    LLVMValueRef line[3] = {NULL};
    struct node node = read_node(im->arena, tag);
    for (uint32_t depth = 0; node.count > 1; depth++) {
        line[FAMILY] = line[CHAR];
        line[CHAR] = line[ROOT];
        line[ROOT] = node.operands[1];
        node = read_node(im->arena, line[ROOT]);
        if (depth > LIMIT_NESTING || node.count > 3 || !*node_name(im->arena, node))
            return 0;
    }
    if (!line[FAMILY])
        return 0;
    if (!im->tbaa_root)
        im->tbaa_root = line[ROOT];
    /* Some regions are left for the user. */
    if (line[ROOT] != im->tbaa_root || im->module->regions.count >= LIMIT_REGIONS / 2)
        return 0;
    const char *name = node_name(im->arena, read_node(im->arena, line[FAMILY]));
    return access_region(im->module, name_intern(im->module, name));
}

uint64_t import_regions(struct importer *im, LLVMValueRef access)
{
    LLVMValueRef tag = LLVMGetMetadata(access, im->tbaa_kind);
    if (!tag)
        return 0;
    uint64_t known = map_get(&im->regions, (uintptr_t)tag);
    if (!known) {
        known = regions_of_tag(im, tag) + 1;
        map_put(im->arena, &im->regions, (uintptr_t)tag, known);
    }
    return known - 1;
}

/* A weight of 0 would mean an unknown one. */
static bool read_profile(struct importer *im, LLVMValueRef end, uint32_t *weights, unsigned count)
{
    struct node node = read_node(im->body.arena, LLVMGetMetadata(end, im->profile_kind));
    if (node.count <= count || strcmp(node_name(im->body.arena, node), "branch_weights") != 0)
        return false;
    for (unsigned i = 0; i < count; i++) {
        weights[i] = (uint32_t)LLVMConstIntGetZExtValue(node.operands[node.count - count + i]);
        weights[i] += !weights[i];
    }
    return true;
}

/* The constant that __builtin_expect says a value has, or NULL. */
static LLVMValueRef expected_value(LLVMValueRef value)
{
    if (!import_calls_intrinsic(value, "llvm.expect"))
        return NULL;
    return LLVMIsAConstantInt(LLVMGetOperand(value, 1));
}

/* The successor that a branch is expected to take, or -1. */
static int expected_arm(LLVMValueRef condition)
{
    LLVMValueRef expected = expected_value(condition);
    if (expected)
        return LLVMIsNull(expected);
    if (!LLVMIsAICmpInst(condition) || !LLVMIsAConstantInt(LLVMGetOperand(condition, 1)))
        return -1;
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(condition);
    expected = expected_value(LLVMGetOperand(condition, 0));
    if (!expected || (predicate != LLVMIntEQ && predicate != LLVMIntNE))
        return -1;
    return (expected == LLVMGetOperand(condition, 1)) != (predicate == LLVMIntEQ);
}

static int expected_case(LLVMValueRef a_switch)
{
    LLVMValueRef expected = expected_value(LLVMGetOperand(a_switch, 0));
    if (!expected)
        return -1;
    unsigned successor = LLVMGetNumSuccessors(a_switch) - 1;
    while (successor && compat_switch_case_value(a_switch, successor) != expected)
        successor--;
    return (int)successor;
}

uint32_t *import_weights(struct importer *im, LLVMValueRef end)
{
    unsigned count = LLVMGetNumSuccessors(end);
    uint32_t *weights = NEW_ARRAY(im->body.arena, uint32_t, count);
    if (read_profile(im, end, weights, count))
        return weights;
    int likely = LLVMIsASwitchInst(end) ? expected_case(end) : expected_arm(LLVMGetCondition(end));
    for (int i = 0; likely >= 0 && i < (int)count; i++)
        weights[i] = i == likely ? WEIGHT_LIKELY : WEIGHT_UNLIKELY;
    return weights;
}
