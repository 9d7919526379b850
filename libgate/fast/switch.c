/* A switch is a binary search, in unsigned order, down to runs of cases that are dense enough for a
 * table or few enough to try in turn. */
#include "fast/steps.h"

enum {
    LINEAR_CASES = 3,
    ENTRIES_PER_CASE = 16, /* in the sparsest table */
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

/* Goes to `taken` if a register passes a test against a number, and on to a new fragment otherwise.
 */
static void leave_if(struct compiler *c, gate_opcode test, register_id id, uint64_t number,
                     label_id taken)
{
    uint32_t condition = c->machine->switches->compare(c, test, id, number);
    label_id next = assembler_label_after(&c->code, c->code.current);
    assembler_branch(&c->code, condition, taken, next);
    assembler_begin(&c->code, next);
}

/* Where a table's jump lands on its way to a label. No fragment is open. */
static label_id landing_for(struct compiler *c, label_id label)
{
    if (!c->hardening.marks_branch_targets || !c->machine->switches->land)
        return label;
    label_id landing = assembler_label_after(&c->code, c->code.current);
    assembler_begin(&c->code, landing);
    c->machine->switches->land(c);
    assembler_end(&c->code, label);
    return landing;
}

static void write_table(const struct search *s, uint32_t first, uint32_t end)
{
    struct compiler *c = s->c;
    uint64_t lowest = case_at(s, first);
    register_id index = lowest ? s->index : s->value;
    if (lowest)
        c->machine->switches->subtract(c, index, s->value, lowest);
    leave_if(c, GATE_OP_UGT, index, case_at(s, end - 1) - lowest, s->otherwise);
    c->machine->switches->jump(c, assembler_begin_table(&c->code), index);
    assembler_end(&c->code, 0);
    label_id otherwise = landing_for(c, s->otherwise);
    for (uint64_t number = lowest; first < end; number++)
        assembler_add_table_entry(&c->code, number == case_at(s, first)
                                                ? landing_for(c, block_label(s->arms[first++]))
                                                : otherwise);
}

/* Recurses as deep as the logarithm of the number of cases. */
static void write_search(const struct search *s, uint32_t first, uint32_t end)
{
    struct compiler *c = s->c;
    uint32_t count = end - first;
    if (count <= LINEAR_CASES) {
        for (uint32_t i = first; i < end; i++)
            leave_if(c, GATE_OP_EQ, s->value, case_at(s, i), block_label(s->arms[i]));
        assembler_end(&c->code, s->otherwise);
    } else if (!c->hardening.avoids_jump_tables &&
               case_at(s, end - 1) - case_at(s, first) < (uint64_t)ENTRIES_PER_CASE * count) {
        write_table(s, first, end);
    } else {
        uint32_t middle = first + count / 2;
        label_id upper = assembler_label_after(&c->code, c->code.current);
        leave_if(c, GATE_OP_UGE, s->value, case_at(s, middle), upper);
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
        s.index = step_temporary(c, c->machine->integer_registers);
    write_search(&s, 0, count);
}
