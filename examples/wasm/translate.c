/* The translator's loop, its stack, and the rules for operands and variables. */
#include "translator.h"

#include <string.h>

void push(struct translator *t, enum type type, gate_ref value)
{
    *APPEND(&t->arena, t->stack) = (struct operand){value, type};
}

gate_ref view(struct translator *t, struct operand operand, enum type type)
{
    if (t->types[operand.type] == t->types[type])
        return operand.value;
    if (type == CONDITION)
        return gate_ne(t->c, operand.value, integer(t, I32, 0));
    if (operand.type == CONDITION)
        return gate_zext(t->c, operand.value, t->types[I32]);
    return gate_bitcast(t->c, operand.value, t->types[type]);
}

gate_ref pop(struct translator *t, enum type type)
{
    return view(t, t->stack.items[--t->stack.count], type);
}

/* A module has no lines, so the line is the offset in its bytes. */
void locate(struct translator *t)
{
    gate_source_set(t->c, t->instance->name, t->instruction.position, 0);
}

void trap_if(struct translator *t, gate_ref condition, uint32_t code)
{
    locate(t);
    gate_trap_if(t->c, condition, code);
}

static gate_ref constant(struct translator *t, enum type type, union value value)
{
    if (type != V128) {
        uint64_t bits = type == I32 || type == F32 ? value.i32 : value.i64;
        return gate_const(t->c, gate_constant_bits(t->m, t->types[type], bits, 0));
    }
    uint32_t words[4];
    gate_constant lanes[4];
    memcpy(words, value.v128, sizeof words);
    for (int i = 0; i < 4; i++)
        lanes[i] = gate_constant_int(t->m, t->types[I32], words[i]);
    return gate_const(t->c, gate_constant_list(t->m, t->types[V128], lanes, 4));
}

gate_ref rule_constant(struct translator *t)
{
    return constant(t, t->result, t->instruction.constant);
}

gate_ref rule_drop(struct translator *t)
{
    t->stack.count--;
    return NULL;
}

gate_ref rule_select(struct translator *t)
{
    enum type type = value_type(FROM_END(t->stack, 0)->type);
    gate_ref if_false = pop(t, type);
    gate_ref if_true = pop(t, type);
    push(t, type, gate_select(t->c, t->operands[0], if_true, if_false));
    return NULL;
}

gate_ref rule_select_typed(struct translator *t)
{
    return gate_select(t->c, t->operands[2], t->operands[0], t->operands[1]);
}

gate_ref rule_local_get(struct translator *t)
{
    return gate_get(t->c, t->locals.items[t->instruction.immediates[0]]);
}

gate_ref rule_local_set(struct translator *t)
{
    gate_set(t->c, t->locals.items[t->instruction.immediates[0]], t->operands[0]);
    return t->operands[0];
}

gate_ref rule_global_get(struct translator *t)
{
    const struct global *global = t->instance->globals[t->instruction.immediates[0]];
    if (!global->declaration->is_mutable)
        return constant(t, t->result, global->value);
    return load_at(t, t->result, pointer(t, &global->value), 0, t->access.globals);
}

gate_ref rule_global_set(struct translator *t)
{
    const struct global *global = t->instance->globals[t->instruction.immediates[0]];
    return store_at(t, pointer(t, &global->value), 0, t->operands[0], t->access.globals);
}

static void translate_instruction(struct translator *t)
{
    static const struct {
        rule *build;
        gate_opcode operation;
    } rules[OPCODE_COUNT] = {
#define ROW(code, name, first, second, operands, result, its_rule, operation)                      \
    [code] = {rule_##its_rule, GATE_OP_##operation},
#include "instructions.def"
    };
    const struct instruction *instruction = &t->instruction;
    const struct description *description = instruction->description;
    for (uint32_t i = description->operand_count; i--;)
        t->operands[i] = pop(t, instruction_type(instruction, description->operands[i]));
    t->result = instruction_type(instruction, *description->result);
    t->operation = rules[instruction->opcode].operation;
    gate_ref value = rules[instruction->opcode].build(t);
    if (*description->result)
        push(t, t->result, value);
}

/* Reads on to the `else` or `end` of the innermost block. */
static void skip_unreachable(struct translator *t)
{
    for (uint32_t depth = 0;; read_instruction(&t->r, &t->instruction)) {
        enum opcode opcode = t->instruction.opcode;
        if (!depth && (opcode == OP_ELSE || opcode == OP_END))
            return;
        depth += (opcode == OP_BLOCK || opcode == OP_LOOP || opcode == OP_IF) - (opcode == OP_END);
    }
}

void translate_function(struct translator *t, uint32_t function)
{
    const struct signature *signature = module_signature(t->module, function);
    t->instruction.position =
        t->module->functions.items[function].body.items - t->module->bytes.items;
    locate(t);
    read_locals(&t->r, &t->arena, function);
    t->locals.count = 0;
    for (uint32_t i = 0; i < t->r.locals.count; i++) {
        gate_ref value = i < signature->params.count
                             ? gate_arg(t->c, i)
                             : constant(t, t->r.locals.items[i], (union value){0});
        *APPEND(&t->arena, t->locals) = gate_var_new(t->c, NULL, value);
    }

    t->memory_base = t->instance->memory ? pointer(t, t->instance->memory->base) : NULL;
    t->is_reachable = true;
    open_block(t, (struct signature){.results = signature->results});
    while (t->blocks.count) {
        read_instruction(&t->r, &t->instruction);
        if (!t->is_reachable)
            skip_unreachable(t);
        translate_instruction(t);
    }
    if (t->is_reachable)
        return_values(t, signature->results);
    t->stack.count = 0;
}
