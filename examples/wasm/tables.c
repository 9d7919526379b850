/* The rules for references, tables and segments. Whatever loops is left to C. */
#include "translator.h"

gate_ref rule_function(struct translator *t)
{
    return pointer(t, t->instance->functions[t->instruction.immediates[0]]);
}

gate_ref rule_is_null(struct translator *t)
{
    return gate_eq(t->c, pop(t, POINTER), pointer(t, NULL));
}

/* The table that the first or the second immediate names. */
static gate_ref table_named(struct translator *t, int immediate)
{
    return pointer(t, t->instance->tables[t->instruction.immediates[immediate]]);
}

/* A table that cannot grow never moves, so its size and address are constants. */
static bool is_fixed(const struct table *table)
{
    return table->size == table->declaration.limits.most;
}

static gate_ref size_of(struct translator *t, const struct table *table)
{
    if (is_fixed(table))
        return integer(t, I32, table->size);
    return load_at(t, I32, pointer(t, &table->size), 0, t->access.runtime);
}

gate_ref element_address(struct translator *t, uint32_t table_index, gate_ref index, uint32_t code)
{
    const struct table *table = t->instance->tables[table_index];
    trap_if(t, gate_uge(t->c, index, size_of(t, table)), code);
    gate_ref elements =
        is_fixed(table) ? pointer(t, table->elements)
                        : load_at(t, POINTER, pointer(t, &table->elements), 0, t->access.runtime);
    gate_ref wide = gate_zext(t->c, index, t->types[I64]);
    return gate_element(t->c, t->types[POINTER], elements, &wide, 1, 0);
}

static gate_ref element_named(struct translator *t)
{
    return element_address(t, t->instruction.immediates[0], t->operands[0], TRAP_TABLE_BOUNDS);
}

gate_ref rule_table_get(struct translator *t)
{
    return load_at(t, POINTER, element_named(t), 0, t->access.elements);
}

gate_ref rule_table_set(struct translator *t)
{
    return store_at(t, element_named(t), 0, t->operands[1], t->access.elements);
}

gate_ref rule_table_size(struct translator *t)
{
    return size_of(t, t->instance->tables[t->instruction.immediates[0]]);
}

gate_ref rule_table_grow(struct translator *t)
{
    return CALL_C(t, I32, table_grow, table_named(t, 0), t->operands[0], t->operands[1]);
}

static gate_ref trap_unless(struct translator *t, gate_ref condition, uint32_t code)
{
    trap_if(t, gate_not(t->c, condition), code);
    return NULL;
}

gate_ref rule_table_fill(struct translator *t)
{
    gate_ref fits = CALL_C(t, CONDITION, table_fill, table_named(t, 0), t->operands[0],
                           t->operands[1], t->operands[2]);
    return trap_unless(t, fits, TRAP_TABLE_BOUNDS);
}

gate_ref rule_table_copy(struct translator *t)
{
    gate_ref fits = CALL_C(t, CONDITION, table_copy, table_named(t, 0), table_named(t, 1),
                           t->operands[0], t->operands[1], t->operands[2]);
    return trap_unless(t, fits, TRAP_TABLE_BOUNDS);
}

gate_ref rule_table_init(struct translator *t)
{
    gate_ref fits = CALL_C(t, CONDITION, instance_copy_elements, pointer(t, t->instance),
                           integer(t, I32, t->instruction.immediates[0]), table_named(t, 1),
                           t->operands[0], t->operands[1], t->operands[2]);
    return trap_unless(t, fits, TRAP_TABLE_BOUNDS);
}

gate_ref rule_memory_init(struct translator *t)
{
    gate_ref fits = CALL_C(t, CONDITION, instance_copy_data, pointer(t, t->instance),
                           integer(t, I32, t->instruction.immediates[0]), t->operands[0],
                           t->operands[1], t->operands[2]);
    return trap_unless(t, fits, TRAP_MEMORY_BOUNDS);
}

gate_ref rule_drop_segment(struct translator *t)
{
    bool is_data = t->instruction.opcode == OP_DATA_DROP;
    bool *dropped = is_data ? t->instance->dropped_data : t->instance->dropped_elements;
    return gate_store(t->c, pointer(t, &dropped[t->instruction.immediates[0]]),
                      integer(t, CONDITION, true));
}
