/* Reads opcodes and their immediates, as instructions.def describes them. */
#include "instruction.h"

#include <string.h>

static const struct description descriptions[OPCODE_COUNT] = {
#define ROW(code, name, first, second, operands, result, ...)                                      \
    [code] = {                                                                                     \
        #name, {IMMEDIATE_##first, IMMEDIATE_##second}, sizeof operands - 1, operands, result},
#include "instructions.def"
};

static enum opcode read_opcode(struct reader *r)
{
    uint64_t code = read_byte(r);
    if (code == 0xfc || code == 0xfd) {
        uint32_t rest = read_u32(r);
        code = rest > 0xff ? OPCODE_COUNT : (code - 0xfb) << 8 | rest;
    }
    if (code >= OPCODE_COUNT || !descriptions[code].name)
        refuse(r, "illegal opcode");
    return code;
}

static struct signature read_block_type(struct reader *r)
{
    static const char each_type[] = {I32, I64, F32, F64, V128, FUNCREF, EXTERNREF, 0};
    uint8_t first = read_byte(r);
    if (first == 0x40)
        return (struct signature){0};
    r->at--;
    if (first > 0x40 && first < 0x80)
        return (struct signature){.results = {strchr(each_type, read_type(r)), 1}};
    uint64_t index = read_integer(r, 33, true);
    if (index >= r->module->types.count)
        refuse(r, "unknown type");
    return r->module->types.items[index];
}

static uint32_t read_labels(struct reader *r, struct bytes *labels)
{
    uint32_t count = read_count(r);
    labels->items = r->at;
    for (uint32_t i = 0; i < count; i++)
        read_u32(r);
    labels->count = r->at - labels->items;
    return count;
}

static void need_memory(struct reader *r)
{
    if (!r->module->memories.count)
        refuse(r, "unknown memory 0");
}

/* The alignment is only a hint, so all that matters is the offset. */
static uint32_t read_access(struct reader *r, struct instruction *instruction, uint32_t log_bytes)
{
    uint32_t log_alignment = read_u32(r);
    uint32_t offset = read_u32(r);
    need_memory(r);
    if (log_alignment > log_bytes)
        refuse(r, "alignment must not be larger than natural");
    instruction->access_bytes = 1 << log_bytes;
    return offset;
}

static uint32_t read_lane(struct reader *r, const char *operands)
{
    uint32_t lane = read_byte(r);
    if (lane >= lane_count(operands[0]) + lane_count(operands[1]))
        refuse(r, "invalid lane index");
    return lane;
}

static void read_constant(struct reader *r, enum immediate immediate, union value *constant)
{
    uint32_t size = immediate == IMMEDIATE_F32 ? 4 : immediate == IMMEDIATE_F64 ? 8 : 16;
    *constant = (union value){0};
    if (immediate == IMMEDIATE_I32)
        constant->i32 = read_integer(r, 32, true);
    else if (immediate == IMMEDIATE_I64)
        constant->i64 = read_integer(r, 64, true);
    else
        memcpy(constant, read_bytes(r, size).items, size);
}

static uint32_t read_immediate(struct reader *r, struct instruction *instruction,
                               enum immediate immediate)
{
    const struct module *module = r->module;
    uint32_t number = 0;
    switch (immediate) {
    case IMMEDIATE_NONE:
        break;
    case IMMEDIATE_BLOCK:
        instruction->block = read_block_type(r);
        break;
    case IMMEDIATE_LABEL:
        return read_u32(r);
    case IMMEDIATE_LABELS:
        return read_labels(r, &instruction->labels);
    case IMMEDIATE_TYPE:
        return read_index(r, module->types.count, "type");
    case IMMEDIATE_FUNCTION:
        return read_index(r, module->functions.count, "function");
    case IMMEDIATE_TABLE:
        number = read_index(r, module->tables.count, "table");
        instruction->named_type = module->tables.items[number].type;
        break;
    case IMMEDIATE_MEMORY:
        if (read_byte(r))
            refuse(r, "zero byte expected");
        need_memory(r);
        break;
    case IMMEDIATE_GLOBAL:
        number = read_index(r, module->globals.count, "global");
        instruction->named_type = module->globals.items[number].type;
        break;
    case IMMEDIATE_LOCAL:
        number = read_index(r, r->locals.count, "local");
        instruction->named_type = r->locals.items[number];
        break;
    case IMMEDIATE_ELEMENTS:
    case IMMEDIATE_DATA:
        return read_u32(r);
    case IMMEDIATE_VALUE_TYPES:
        if (read_u32(r) != 1)
            refuse(r, "invalid result arity");
        instruction->named_type = read_type(r);
        break;
    case IMMEDIATE_REFERENCE_TYPE:
        instruction->named_type = read_reference_type(r);
        instruction->constant = (union value){.reference = NULL};
        break;
    case IMMEDIATE_I32:
    case IMMEDIATE_I64:
    case IMMEDIATE_F32:
    case IMMEDIATE_F64:
    case IMMEDIATE_V128:
        read_constant(r, immediate, &instruction->constant);
        break;
    case IMMEDIATE_LANE:
        return read_lane(r, instruction->description->operands);
    case IMMEDIATE_ACCESS_1:
    case IMMEDIATE_ACCESS_2:
    case IMMEDIATE_ACCESS_4:
    case IMMEDIATE_ACCESS_8:
    case IMMEDIATE_ACCESS_16:
        return read_access(r, instruction, immediate - IMMEDIATE_ACCESS_1);
    }
    return number;
}

void read_instruction(struct reader *r, struct instruction *instruction)
{
    instruction->position = r->at - r->module->bytes.items;
    instruction->opcode = read_opcode(r);
    instruction->description = &descriptions[instruction->opcode];
    const uint8_t *immediates = instruction->description->immediates;
    for (int i = 0; i < 2 && immediates[i]; i++)
        instruction->immediates[i] = read_immediate(r, instruction, immediates[i]);
}
