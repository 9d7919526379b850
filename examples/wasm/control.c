/* Structured control becomes labels. The values that a branch takes along go through variables:
 *
 *     block (result i32)                 set %carried, 1
 *         i32.const 1                    branch %0, label, next
 *         local.get 0                next:
 *         br_if 0             =>         set %carried, 2
 *         drop                           jump label
 *         i32.const 2                label:
 *     end                                get %carried
 *
 * A block that nothing branches to costs nothing. */
#include "translator.h"

#include <string.h>

static struct types carried_types(const struct block *block)
{
    return block->is_loop ? block->signature.params : block->signature.results;
}

/* The label of an enclosing block, for a branch that is about to take the top of the stack there.
 */
static gate_label prepare_branch(struct translator *t, uint32_t depth)
{
    struct block *block = FROM_END(t->blocks, depth);
    struct types types = carried_types(block);
    if (!block->label) {
        block->label = gate_label_new(t->c, NULL);
        block->carried = types.count ? NEW(&t->arena, gate_var, types.count) : NULL;
    }
    for (uint32_t i = 0; i < types.count; i++) {
        gate_ref value = view(t, *FROM_END(t->stack, types.count - 1 - i), types.items[i]);
        if (block->carried[i])
            gate_set(t->c, block->carried[i], value);
        else
            block->carried[i] = gate_var_new(t->c, NULL, value);
    }
    return block->label;
}

/* Goes on at a label, with the stack as it was below the block. */
static void resume_at(struct translator *t, const struct block *block, gate_label label)
{
    if (t->is_reachable)
        gate_jump(t->c, prepare_branch(t, 0));
    gate_bind(t->c, label);
    t->is_reachable = true;
    t->stack.count = block->height;
}

/* Goes on where the branches to the innermost block meet. */
static void join(struct translator *t, const struct block *block)
{
    resume_at(t, block, block->label);
    struct types types = carried_types(block);
    for (uint32_t i = 0; i < types.count; i++)
        push(t, types.items[i], gate_get(t->c, block->carried[i]));
}

struct block *open_block(struct translator *t, struct signature signature)
{
    struct block *block = APPEND(&t->arena, t->blocks);
    *block =
        (struct block){.signature = signature, .height = t->stack.count - signature.params.count};
    return block;
}

static void translate_loop(struct translator *t)
{
    struct block *block = open_block(t, t->instruction.block);
    block->is_loop = true;
    locate(t); /* for an interruption */
    prepare_branch(t, 0);
    join(t, block);
}

/* Goes on in a new block of the circuit if the condition has this value, and else to a label. */
static void go_on_if(struct translator *t, bool value, gate_label otherwise)
{
    gate_label next = gate_label_new(t->c, NULL);
    gate_branch(t->c, t->operands[0], value ? next : otherwise, value ? otherwise : next);
    gate_bind(t->c, next);
}

static void translate_if(struct translator *t)
{
    struct block *block = open_block(t, t->instruction.block);
    uint32_t count = block->signature.params.count;
    if (count)
        block->arguments = memcpy(NEW(&t->arena, struct operand, count),
                                  FROM_END(t->stack, count - 1), count * sizeof(struct operand));
    block->otherwise = gate_label_new(t->c, NULL);
    go_on_if(t, true, block->otherwise);
}

static void translate_else(struct translator *t)
{
    struct block *block = FROM_END(t->blocks, 0);
    resume_at(t, block, block->otherwise);
    block->otherwise = NULL;
    for (uint32_t i = 0; i < block->signature.params.count; i++)
        push(t, block->arguments[i].type, block->arguments[i].value);
}

static void translate_end(struct translator *t)
{
    struct block *block = FROM_END(t->blocks, 0);
    if (block->otherwise)
        translate_else(t);
    if (block->label && !block->is_loop)
        join(t, block);
    t->blocks.count--;
}

static void translate_branch_table(struct translator *t)
{
    gate_label otherwise = prepare_branch(t, t->instruction.immediates[1]);
    struct reader labels = reader_of(t->instruction.labels);
    while (labels.at < labels.end)
        prepare_branch(t, read_u32(&labels));

    gate_ref table = gate_switch(t->c, t->operands[0], otherwise, 0);
    labels = reader_of(t->instruction.labels);
    for (uint32_t i = 0; labels.at < labels.end; i++) {
        gate_label label = FROM_END(t->blocks, read_u32(&labels))->label;
        if (label != otherwise)
            gate_switch_case(t->c, table, integer(t, I32, i), label, 0);
    }
}

/* Says whether control goes on to the next instruction. */
static bool translate_control(struct translator *t)
{
    switch (t->instruction.opcode) {
    case OP_BLOCK:
        open_block(t, t->instruction.block);
        return true;
    case OP_LOOP:
        translate_loop(t);
        return true;
    case OP_IF:
        translate_if(t);
        return true;
    case OP_ELSE:
        translate_else(t);
        return true;
    case OP_END:
        translate_end(t);
        return t->is_reachable;
    case OP_BR_IF:
        go_on_if(t, false, prepare_branch(t, t->instruction.immediates[0]));
        return true;
    case OP_BR:
        gate_jump(t->c, prepare_branch(t, t->instruction.immediates[0]));
        return false;
    case OP_BR_TABLE:
        translate_branch_table(t);
        return false;
    case OP_RETURN:
        return_values(t, t->blocks.items[0].signature.results);
        return false;
    case OP_UNREACHABLE:
        locate(t);
        gate_trap(t->c, GATE_TRAP_UNREACHABLE);
        return false;
    default:
        return true;
    }
}

gate_ref rule_control(struct translator *t)
{
    t->is_reachable = translate_control(t);
    return NULL;
}
