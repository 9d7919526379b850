/* Checked construction, and shorthands for the gates that passes make most. */
#include "ir/make.h"

#include "ir/fold.h"
#include "ir/typing.h"

#include <string.h>

enum {
    FEW_INPUTS = 16
};

static gate_id make(struct graph *g, const struct spec *spec, bool folds_division)
{
    for (uint32_t i = 0; i < spec->count; i++)
        if (!spec->inputs[i])
            return 0;
    if (graph_bound(g) > LIMIT_GATES)
        return graph_fail(g, GATE_ERROR_LIMIT, "a circuit has at most %d gates", LIMIT_GATES);
    struct complaint why;
    struct spec typed = *spec;
    typed.type = typing_check(g, spec, &why);
    if (!typed.type)
        return graph_fail(g, why.code, "%s", why.text);
    const struct opcode_info *info = &opcode_table[spec->op];
    if (g->folds && spec->count &&
        (info->shape == SHAPE_PURE || (folds_division && info->group == GROUP_INTEGER))) {
        gate_id simpler = fold_gate(g, &typed);
        if (simpler)
            return simpler;
    }
    return graph_add(g, &typed);
}

gate_id make_gate(struct graph *g, const struct spec *spec)
{
    return make(g, spec, false);
}

/* Makes the gate whose inputs are `control` and then the values. */
static gate_id make_after(struct graph *g, const gate_id *control, uint32_t control_count,
                          const struct spec *values)
{
    gate_id few[FEW_INPUTS];
    struct spec spec = *values;
    spec.count += control_count;
    gate_id *inputs = spec.count <= FEW_INPUTS ? few : NEW_ARRAY(g->arena, gate_id, spec.count);
    for (uint32_t i = 0; i < spec.count; i++)
        inputs[i] = i < control_count ? control[i] : values->inputs[i - control_count];
    spec.inputs = inputs;
    gate_id id = make(g, &spec, true);
    if (inputs != few)
        arena_release(g->arena, inputs, spec.count * sizeof *inputs);
    return id;
}

gate_id make_effect(struct graph *g, gate_id *depend, const struct spec *values)
{
    gate_id first_new = graph_bound(g);
    gate_id id = make_after(g, depend, 1, values);
    if (id >= first_new && graph_shape(g, id) == SHAPE_EFFECT)
        *depend = id;
    return id;
}

gate_id make_end(struct graph *g, gate_id head, gate_id depend, const struct spec *values)
{
    return make_after(g, (gate_id[]){head, depend}, 2, values);
}

gate_id make_constant(struct graph *g, constant_id constant)
{
    if (!constant)
        return 0;
    struct module *m = g->module;
    const struct constant *record = constant_at(m, constant);
    if (record->form == CONSTANT_SYMBOL) {
        gate_id address = make_offset(g, make_address(g, record->symbol), record->offset);
        return record->type == TYPE_PTR ? address
                                        : make_convert(g, GATE_OP_PTRTOINT, address, record->type);
    }
    /* A scalar is the commonest gate of all, and has no rule to break. */
    if (record->type <= TYPE_TAGGED && graph_bound(g) <= LIMIT_GATES)
        return graph_add(g, &(struct spec){GATE_OP_CONST, record->type, .payload = constant});
    if (!record->holds_symbol)
        return make_gate(g, &(struct spec){GATE_OP_CONST, .payload = constant});
    gate_id whole = make_zero(g, record->type);
    for (uint32_t i = 0; whole && i < type_at(m, record->type)->count; i++)
        whole = make_insert(g, whole, make_constant(g, record->items[i]), i);
    return whole;
}

gate_id make_int(struct graph *g, type_id type, uint128 bits)
{
    constant_id constant = constant_splat(g->module, type, bits);
    return constant ? graph_add(g, &(struct spec){GATE_OP_CONST, type, .payload = constant}) : 0;
}

gate_id make_zero(struct graph *g, type_id type)
{
    return make_constant(g, constant_zero(g->module, type));
}

gate_id make_arg(struct graph *g, uint32_t index)
{
    return make_gate(g, &(struct spec){GATE_OP_ARG, .payload = index});
}

gate_id make_address(struct graph *g, symbol_id symbol)
{
    return symbol ? make_gate(g, &(struct spec){GATE_OP_ADDRESS, .payload = symbol}) : 0;
}

gate_id make_placeholder(struct graph *g, type_id type)
{
    return type ? make_gate(g, &(struct spec){GATE_OP_PLACEHOLDER, .type = type}) : 0;
}

gate_id make_slot(struct graph *g, type_id type, uint32_t alignment)
{
    return type ? make_gate(g, &(struct spec){GATE_OP_SLOT, .payload = type, .extra = alignment})
                : 0;
}

gate_id make_temporary(struct graph *g, type_id type, uint32_t alignment)
{
    gate_id slot = make_slot(g, type, alignment);
    if (slot)
        graph_gate(g, slot)->flags = FLAG_TEMPORARY;
    return slot;
}

gate_id make_unary(struct graph *g, gate_opcode op, gate_id a)
{
    return make_gate(g, &(struct spec){op, INPUTS(a)});
}

gate_id make_binary(struct graph *g, gate_opcode op, gate_id a, gate_id b)
{
    return make_gate(g, &(struct spec){op, INPUTS(a, b)});
}

gate_id make_select(struct graph *g, gate_id condition, gate_id a, gate_id b)
{
    return make_gate(g, &(struct spec){GATE_OP_SELECT, INPUTS(condition, a, b)});
}

gate_id make_convert(struct graph *g, gate_opcode op, gate_id value, type_id type)
{
    return type ? make_gate(g, &(struct spec){op, type, INPUTS(value)}) : 0;
}

gate_id make_resize(struct graph *g, gate_id value, type_id type, bool is_signed)
{
    if (!value || !type)
        return 0;
    if (graph_type(g, value) == type)
        return value;
    gate_opcode widen = is_signed ? GATE_OP_SEXT : GATE_OP_ZEXT;
    bool narrows = type_at(g->module, type)->bits < type_at(g->module, graph_type(g, value))->bits;
    return make_convert(g, narrows ? GATE_OP_TRUNC : widen, value, type);
}

gate_id make_to_word(struct graph *g, gate_id value, type_id word)
{
    type_id type = graph_type(g, value);
    if (type == TYPE_PTR)
        return make_convert(g, GATE_OP_PTRTOINT, value, word);
    if (type_kind(g->module, type) != GATE_TYPE_INT)
        value = make_convert(g, GATE_OP_BITCAST, value, type_of_bits(g->module, type));
    return make_resize(g, value, word, false);
}

gate_id make_from_word(struct graph *g, gate_id word, type_id type)
{
    if (type == TYPE_PTR)
        return make_convert(g, GATE_OP_INTTOPTR, word, type);
    if (type_kind(g->module, type) == GATE_TYPE_INT)
        return make_resize(g, word, type, false);
    word = make_resize(g, word, type_of_bits(g->module, type), false);
    return make_convert(g, GATE_OP_BITCAST, word, type);
}

gate_id make_offset(struct graph *g, gate_id pointer, int64_t bytes)
{
    if (!bytes)
        return pointer;
    return make_binary(g, GATE_OP_OFFSET, pointer,
                       make_int(g, type_intptr(g->module), (uint64_t)bytes));
}

gate_id make_extract(struct graph *g, gate_id whole, uint32_t index)
{
    return make_binary(g, GATE_OP_EXTRACT, whole, make_int(g, TYPE_I32, index));
}

gate_id make_insert(struct graph *g, gate_id whole, gate_id member, uint32_t index)
{
    gate_id position = make_int(g, TYPE_I32, index);
    return make_gate(g, &(struct spec){GATE_OP_INSERT, INPUTS(whole, member, position)});
}
