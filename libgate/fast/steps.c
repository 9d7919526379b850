/* The steps, and parts of steps, that need no instruction of their own. */
#include "fast/steps.h"

#include <string.h>

void write_identity(struct compiler *c)
{
    if (graph_gate(c->graph, c->step->gate)->flags & FLAG_CAPTURE)
        write_capture(c);
    else if (c->step->use_count)
        step_define_copy(c, step_value(c, 0));
}

void write_reinterpretation(struct compiler *c)
{
    gate_id value = step_value(c, 0);
    if (registers_for(c, value) == registers_for(c, c->step->gate)) {
        write_identity(c);
        return;
    }
    register_id from = step_read(c, value);
    c->machine->move(c, step_define(c), from, STACK_WORD);
    if (registers_for(c, c->step->gate) == c->machine->integer_registers)
        c->machine->extend(c, c->result, c->result, c->step->bits, false);
}

void vector_constant_bytes(const struct compiler *c, gate_id value,
                           uint8_t bytes[MOST_VECTOR_BYTES])
{
    uint32_t size = size_of(c, value);
    memset(bytes, 0, size);
    constant_store(c->module, graph_gate(c->graph, value)->payload, bytes);
    for (uint32_t i = size; i < MOST_VECTOR_BYTES; i++)
        bytes[i] = bytes[i - size];
}

bool is_one_byte_repeated(const uint8_t bytes[MOST_VECTOR_BYTES])
{
    return !memcmp(bytes, bytes + 1, MOST_VECTOR_BYTES - 1);
}

/* The ranges of a memcpy may be equal, which C's does not allow. */
bool step_is_short_copy(struct compiler *c, uint32_t *size)
{
    bool fills = c->step->op == GATE_OP_MEMSET;
    uint64_t number;
    if (c->step->op == GATE_OP_MEMMOVE || (fills && !constant_of(c, step_value(c, 1), &number)) ||
        !constant_of(c, step_value(c, 2), &number) || number > INLINE_COPY_SIZE) {
        call_helper(c, fills ? "memset" : "memmove");
        return false;
    }
    *size = (uint32_t)number;
    return true;
}

void step_branch(struct compiler *c, uint32_t condition)
{
    const block_id *arms = c->cfg->blocks[c->block].successors;
    assembler_branch(&c->code, condition, block_label(arms[0]), block_label(arms[1]));
}

/* A shared library's symbol may be replaced by another's, unless it says otherwise. */
static bool is_near(const struct compiler *c, const struct symbol *symbol)
{
    const struct compile *compile = c->shared->compile;
    if (!symbol->graph && (symbol->kind != GATE_SYMBOL_GLOBAL || !c->shared->has_near_data))
        return false;
    return compile->in_process || !compile->options->pic ||
           symbol->linkage == GATE_LINKAGE_INTERNAL || symbol_is_hidden(symbol);
}

struct reference reference_to(struct compiler *c, gate_id value)
{
    const struct gate *gate = graph_gate(c->graph, value);
    if (gate->op != GATE_OP_ADDRESS)
        return (struct reference){0};
    return (struct reference){image_symbol_for(c->code.builder, gate->payload),
                              is_near(c, symbol_at(c->module, gate->payload))};
}
