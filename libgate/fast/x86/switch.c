/* A switch is a binary search, in unsigned order, down to runs of cases that are dense enough for a
 * table or few enough to try in turn. */
#include "fast/x86/steps.h"

enum {
    LINEAR_CASES = 3,
    ENTRIES_PER_CASE = 8, /* in the sparsest table */
    ENTRY_SCALE = 3,
};

struct search {
    struct compiler *c;
    const block_id *arms;
    label_id otherwise;
    register_id value;
    register_id index; /* a temporary */
};

static uint64_t case_at(const struct search *s, uint32_t index)
{
    const struct compiler *c = s->c;
    gate_id head = c->cfg->blocks[s->arms[index]].head;
    return constant_at(c->module, graph_gate(c->graph, head)->payload)->words[0];
}

static void operate_with(struct compiler *c, enum arithmetic operation, register_id id,
                         uint64_t number)
{
    if ((int64_t)number == (int32_t)number) {
        encode_arithmetic_immediate(c, operation, 64, in_register(id), (int32_t)number);
    } else {
        encode_constant(c, RAX, number);
        encode(c, WIDE | arithmetic_form(operation), id, in_register(RAX));
    }
}

/* Goes to `taken` if the condition holds, and on to a new fragment otherwise. */
static void leave_if(struct compiler *c, enum condition condition, label_id taken)
{
    label_id next = assembler_label_after(&c->code, c->code.current);
    assembler_branch(&c->code, condition, taken, next);
    assembler_begin(&c->code, next);
}

static void write_table(const struct search *s, uint32_t first, uint32_t end)
{
    struct compiler *c = s->c;
    uint64_t lowest = case_at(s, first);
    struct operand entry = {RAX, lowest ? s->index : s->value, ENTRY_SCALE, true, 0};
    if (lowest) {
        x86_move(c, s->index, s->value);
        operate_with(c, SUB, s->index, lowest);
    }
    operate_with(c, CMP, entry.index, case_at(s, end - 1) - lowest);
    leave_if(c, ABOVE, s->otherwise);
    struct jump_table table = assembler_begin_table(&c->code);
    encode(c, WIDE | LEA, RAX, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, R_X86_64_PC32, table.symbol, (int32_t)table.offset);
    encode(c, INDIRECT, INDIRECT_JUMP, entry);
    assembler_end(&c->code, 0);
    for (uint64_t number = lowest; first < end; number++)
        assembler_add_table_entry(
            &c->code, number == case_at(s, first) ? block_label(s->arms[first++]) : s->otherwise);
}

/* Recurses as deep as the logarithm of the number of cases. */
static void write_search(const struct search *s, uint32_t first, uint32_t end)
{
    struct compiler *c = s->c;
    uint32_t count = end - first;
    if (count <= LINEAR_CASES) {
        for (uint32_t i = first; i < end; i++) {
            operate_with(c, CMP, s->value, case_at(s, i));
            leave_if(c, EQUAL, block_label(s->arms[i]));
        }
        assembler_end(&c->code, s->otherwise);
    } else if (case_at(s, end - 1) - case_at(s, first) < (uint64_t)ENTRIES_PER_CASE * count) {
        write_table(s, first, end);
    } else {
        uint32_t middle = first + count / 2;
        label_id upper = assembler_label_after(&c->code, c->code.current);
        operate_with(c, CMP, s->value, case_at(s, middle));
        leave_if(c, ABOVE_OR_EQUAL, upper);
        write_search(s, first, middle);
        assembler_begin(&c->code, upper);
        write_search(s, middle, end);
    }
}

void write_switch(struct compiler *c)
{
    const struct block *block = &c->cfg->blocks[c->block];
    uint32_t count = block->successor_count - 1;
    struct search s = {c, block->successors, block_label(block->successors[count]),
                       .value = step_read(c, step_value(c, 0))};
    if (count > LINEAR_CASES)
        s.index = step_temporary(c, INTEGER_REGISTERS);
    write_search(&s, 0, count);
}
