/* Validation, by running each function on a stack of types. instructions.def gives the operands
 * and the result of each instruction, and the cases here add what a row cannot say. The translator
 * relies on all of it, and checks nothing again. */
#include "validate.h"

#include "instruction.h"

#include <string.h>

/* Where control cannot reach, the stack gives values that fit any type. */
#define ANY ((enum type)0)

struct block {
    enum opcode opcode;
    struct signature signature;
    uint32_t height; /* of the stack below its parameters */
    bool is_unreachable;
};

struct validator {
    struct reader r;
    struct arena *arena;
    struct instruction instruction;
    LIST(uint8_t) stack;
    LIST(struct block) blocks;
};

static void expect(struct validator *v, bool types_match)
{
    if (!types_match)
        refuse(&v->r, "type mismatch in %s", v->instruction.description->name);
}

static void push(struct validator *v, enum type type)
{
    *APPEND(v->arena, v->stack) = type;
}

/* The type so far below the top of the stack, which must fit the one expected. */
static enum type peek(struct validator *v, uint32_t depth, enum type expected)
{
    const struct block *block = FROM_END(v->blocks, 0);
    if (depth >= v->stack.count - block->height) {
        expect(v, block->is_unreachable);
        return ANY;
    }
    enum type type = *FROM_END(v->stack, depth);
    expect(v, type == expected || type == ANY || expected == ANY);
    return type;
}

static enum type pop(struct validator *v, enum type expected)
{
    enum type type = peek(v, 0, expected);
    v->stack.count -= v->stack.count > FROM_END(v->blocks, 0)->height;
    return type;
}

static void push_all(struct validator *v, struct types types)
{
    if (v->stack.count > MAX_OPERANDS)
        refuse(&v->r, "too many operands: the limit is %d", MAX_OPERANDS);
    for (uint32_t i = 0; i < types.count; i++)
        push(v, types.items[i]);
}

static void pop_all(struct validator *v, struct types types)
{
    for (uint32_t i = types.count; i--;)
        pop(v, types.items[i]);
}

static void open_block(struct validator *v, enum opcode opcode, struct signature signature)
{
    *APPEND(v->arena, v->blocks) = (struct block){opcode, signature, v->stack.count, false};
    push_all(v, signature.params);
}

static struct block close_block(struct validator *v)
{
    struct block block = *FROM_END(v->blocks, 0);
    pop_all(v, block.signature.results);
    expect(v, v->stack.count == block.height);
    v->blocks.count--;
    return block;
}

static void validate_else(struct validator *v)
{
    if (FROM_END(v->blocks, 0)->opcode != OP_IF)
        refuse(&v->r, "END opcode expected");
    open_block(v, OP_ELSE, close_block(v).signature);
}

static void validate_end(struct validator *v)
{
    if (FROM_END(v->blocks, 0)->opcode == OP_IF)
        validate_else(v);
    push_all(v, close_block(v).signature.results);
}

/* Takes the values that leave with control. Nothing that follows in this block is reached. */
static void leave(struct validator *v, struct types types)
{
    pop_all(v, types);
    struct block *block = FROM_END(v->blocks, 0);
    v->stack.count = block->height;
    block->is_unreachable = true;
}

static struct types label_types(struct validator *v, uint32_t depth)
{
    if (depth >= v->blocks.count)
        refuse(&v->r, "unknown label %u", depth);
    const struct block *block = FROM_END(v->blocks, depth);
    return block->opcode == OP_LOOP ? block->signature.params : block->signature.results;
}

static void validate_branch_table(struct validator *v)
{
    struct types otherwise = label_types(v, v->instruction.immediates[1]);
    struct reader labels = reader_of(v->instruction.labels);
    while (labels.at < labels.end) {
        struct types types = label_types(v, read_u32(&labels));
        expect(v, types.count == otherwise.count);
        for (uint32_t i = 0; i < types.count; i++)
            peek(v, types.count - 1 - i, types.items[i]);
    }
    leave(v, otherwise);
}

static void validate_call(struct validator *v, const struct signature *callee, bool is_tail)
{
    if (!is_tail) {
        pop_all(v, callee->params);
        push_all(v, callee->results);
        return;
    }
    struct types results = v->blocks.items[0].signature.results;
    expect(v, results.count == callee->results.count &&
                  !memcmp(results.items, callee->results.items, results.count));
    leave(v, callee->params);
}

static bool is_reference(enum type type)
{
    return type == FUNCREF || type == EXTERNREF;
}

static void validate_select(struct validator *v)
{
    enum type second = pop(v, ANY);
    enum type first = pop(v, second);
    enum type type = first == ANY ? second : first;
    expect(v, !is_reference(type));
    push(v, type);
}

static void validate_control(struct validator *v)
{
    const struct instruction *instruction = &v->instruction;
    const struct module *module = v->r.module;
    enum opcode opcode = instruction->opcode;
    uint32_t index = instruction->immediates[0];
    switch (opcode) {
    case OP_BLOCK:
    case OP_LOOP:
    case OP_IF:
        pop_all(v, instruction->block.params);
        open_block(v, opcode, instruction->block);
        break;
    case OP_ELSE:
        validate_else(v);
        break;
    case OP_END:
        validate_end(v);
        break;
    case OP_UNREACHABLE:
        leave(v, (struct types){0});
        break;
    case OP_BR:
        leave(v, label_types(v, index));
        break;
    case OP_BR_IF:
        pop_all(v, label_types(v, index));
        push_all(v, label_types(v, index));
        break;
    case OP_BR_TABLE:
        validate_branch_table(v);
        break;
    case OP_RETURN:
        leave(v, v->blocks.items[0].signature.results);
        break;
    case OP_CALL:
    case OP_RETURN_CALL:
        validate_call(v, module_signature(module, index), opcode == OP_RETURN_CALL);
        break;
    case OP_CALL_INDIRECT:
    case OP_RETURN_CALL_INDIRECT:
        expect(v, instruction->named_type == FUNCREF);
        validate_call(v, &module->types.items[index], opcode == OP_RETURN_CALL_INDIRECT);
        break;
    default:
        break;
    }
}

static void validate_other(struct validator *v)
{
    const struct instruction *instruction = &v->instruction;
    const struct module *module = v->r.module;
    uint32_t index = instruction->immediates[0];
    switch (instruction->opcode) {
    case OP_DROP:
        pop(v, ANY);
        break;
    case OP_SELECT:
        validate_select(v);
        break;
    case OP_GLOBAL_SET:
        if (!module->globals.items[index].is_mutable)
            refuse(&v->r, "global is immutable");
        break;
    case OP_REF_IS_NULL:
        expect(v, peek(v, 0, ANY) == ANY || is_reference(peek(v, 0, ANY)));
        pop(v, ANY);
        break;
    case OP_REF_FUNC:
        if (!module->functions.items[index].is_referenced)
            refuse(&v->r, "undeclared function reference");
        break;
    case OP_MEMORY_INIT:
    case OP_DATA_DROP:
        if (index >= module->data_count)
            refuse(&v->r, "unknown data segment %u%s", index,
                   module->has_data_count ? "" : ": data count section required");
        break;
    case OP_TABLE_INIT:
    case OP_ELEM_DROP:
        if (index >= module->elements.count)
            refuse(&v->r, "unknown elem segment %u", index);
        expect(v, instruction->opcode == OP_ELEM_DROP ||
                      module->elements.items[index].type == instruction->named_type);
        break;
    case OP_TABLE_COPY:
        expect(v, module->tables.items[index].type == instruction->named_type);
        break;
    case OP_I8X16_SHUFFLE:
        for (int i = 0; i < 16; i++)
            if (instruction->constant.v128[i] >= 32)
                refuse(&v->r, "invalid lane index");
        break;
    default:
        break;
    }
}

static void validate_instruction(struct validator *v)
{
    const struct instruction *instruction = &v->instruction;
    const struct description *description = instruction->description;
    for (uint32_t i = description->operand_count; i--;)
        pop(v, value_type(instruction_type(instruction, description->operands[i])));
    if (instruction->opcode < OP_DROP)
        validate_control(v);
    else
        validate_other(v);
    if (*description->result)
        push(v, value_type(instruction_type(instruction, *description->result)));
}

void validate_functions(struct reader r, struct arena *arena)
{
    const struct module *module = r.module;
    struct validator v = {.r = r, .arena = arena};
    uint32_t locals = 0;
    for (uint32_t i = module->imported[KIND_FUNCTION]; i < module->functions.count; i++) {
        read_locals(&v.r, arena, i);
        locals += v.r.locals.count;
        if (locals > SPARE_LOCALS + module->bytes.count)
            refuse(&v.r, "too many locals: the limit is %d, and one for each byte", SPARE_LOCALS);

        v.stack.count = 0;
        open_block(&v, OP_BLOCK,
                   (struct signature){.results = module_signature(module, i)->results});
        while (v.blocks.count) {
            read_instruction(&v.r, &v.instruction);
            validate_instruction(&v);
        }
        read_end(&v.r);
    }
}
