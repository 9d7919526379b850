/* Calls and returns. Stack arguments get their room just around the call. */
#include "fast/x86/convention.h"
#include "fast/x86/steps.h"

#include "ir/query.h"

enum {
    ALL_REGISTERS = INTEGER_REGISTERS | FLOAT_REGISTERS,
    FIRST_ARGUMENT = 1, /* after the callee */
};

static const struct type *signature_of(const struct compiler *c, gate_id call)
{
    return type_at(c->module, graph_gate(c->graph, call)->payload);
}

/* A variadic argument may have no parameter. */
static struct member parameter_of(const struct compiler *c, gate_id call, uint32_t index)
{
    const struct type *signature = signature_of(c, call);
    if (index < signature->count)
        return signature->members[index];
    gate_id value = graph_value(c->graph, call, FIRST_ARGUMENT + index);
    return (struct member){.type = graph_type(c->graph, value)};
}

void x86_hint_arguments(struct compiler *c, const struct step *call)
{
    struct passed passed = {.convention = signature_of(c, call->gate)->convention};
    for (uint32_t i = FIRST_ARGUMENT; i < call->use_count; i++) {
        struct member param = parameter_of(c, call->gate, i - FIRST_ARGUMENT);
        c->values[c->uses.items[call->first_use + i].value].hint =
            convention_pass(c->module, &passed, &param).id;
    }
}

static void extend(struct compiler *c, register_id id, const struct member *member)
{
    if (member->flags & GATE_PARAM_SEXT)
        move_sign_extended(c, id, in_register(id), type_at(c->module, member->type)->bits, 64);
}

static void store_argument(struct compiler *c, gate_id value, const struct member *param,
                           struct operand to)
{
    if (param->flags & GATE_PARAM_BYVAL) {
        /* No move is planned yet, so any other argument can give up its register. */
        c->locked = 0;
        move_bytes(c, to, in_memory(step_read(c, value), 0),
                   type_at(c->module, param->pointee)->size);
    } else if (c->values[value].home && !(param->flags & GATE_PARAM_SEXT)) {
        move_to_memory(c, to, c->values[value].home);
    } else {
        step_copy(c, RAX, value);
        extend(c, RAX, param);
        move_to_memory(c, to, RAX);
    }
}

/* Where each argument of the step goes. */
static struct passed locate_arguments(struct compiler *c)
{
    struct passed passed = {.convention = signature_of(c, c->step->gate)->convention};
    vec_reserve(c->arena, &c->arguments, c->step->use_count);
    c->arguments.count = c->step->use_count - FIRST_ARGUMENT;
    for (uint32_t i = 0; i < c->arguments.count; i++) {
        struct member param = parameter_of(c, c->step->gate, i);
        c->arguments.items[i] = convention_pass(c->module, &passed, &param);
    }
    return passed;
}

/* Returns how far the stack pointer has moved. */
static int32_t pass_on_stack(struct compiler *c, uint64_t size)
{
    if (!size)
        return 0;
    int32_t room = (int32_t)(size + STACK_ALIGNMENT - 1) & -STACK_ALIGNMENT;
    frame_grow(c, room);
    for (uint32_t i = 0; i < c->arguments.count; i++) {
        struct member param = parameter_of(c, c->step->gate, i);
        if (!c->arguments.items[i].id)
            store_argument(c, step_value(c, FIRST_ARGUMENT + i), &param,
                           in_memory(RSP, c->arguments.items[i].offset));
    }
    return room;
}

static void pass_in_registers(struct compiler *c, register_set destroyed)
{
    const struct type *signature = signature_of(c, c->step->gate);
    const struct argument *locations = c->arguments.items;
    if (!move_near_symbol(c, step_value(c, 0)))
        moves_add(c, CALLEE_REGISTER, step_value(c, 0));
    for (uint32_t i = 0; i < c->arguments.count; i++)
        if (locations[i].id)
            moves_add(c, locations[i].id, step_value(c, FIRST_ARGUMENT + i));
    step_evacuate(c, destroyed);
    moves_run(c);
    for (uint32_t i = 0; i < signature->count; i++)
        if (locations[i].id)
            extend(c, locations[i].id, &signature->members[i]);
}

/* A callee promises nothing of the bits above an integer's width. */
static void receive(struct compiler *c, gate_id value, register_id from)
{
    if (!c->values[value].last_use)
        return;
    register_id home = step_receive(c, value, from);
    if (home < XMM0)
        move_zero_extended(c, home, in_register(from), bits_of(c, value));
}

static void receive_result(struct compiler *c)
{
    const struct graph *g = c->graph;
    gate_id call = c->step->gate;
    const struct type *type = type_at(c->module, graph_type(g, call));
    if (type->kind != GATE_TYPE_STRUCT) {
        receive(c, call, convention_return(&(struct passed){0}, graph_type(g, call)));
        return;
    }
    /* RAX comes last, since its value moves to a register that no other part is in. */
    gate_id in_scratch = 0;
    FOR_EACH_USE(g, call, use) {
        gate_id member = edge_user(g, use);
        uint128 index;
        if (graph_op(g, member) != GATE_OP_EXTRACT ||
            !query_bits(g, graph_input(g, member, 1), &index))
            continue;
        struct passed passed = {0};
        register_id from = 0;
        for (uint32_t i = 0; i <= index; i++)
            from = convention_return(&passed, type->members[i].type);
        if (from == RAX)
            in_scratch = member;
        else
            receive(c, member, from);
    }
    if (in_scratch)
        receive(c, in_scratch, RAX);
}

void write_call(struct compiler *c)
{
    const struct type *signature = signature_of(c, c->step->gate);
    struct passed passed = locate_arguments(c);
    int32_t room = pass_on_stack(c, passed.stack_size);
    pass_in_registers(c, ALL_REGISTERS & ~convention_preserved(signature));
    if (signature->flags & GATE_SIGNATURE_VARIADIC)
        encode_constant(c, RAX, passed.float_count);
    symbol_id callee = move_near_symbol(c, step_value(c, 0));
    if (callee) {
        encode_short(c, CALL_RELATIVE, 0);
        move_name_symbol(c, R_X86_64_PLT32, callee);
    } else {
        encode(c, INDIRECT, INDIRECT_CALL, in_register(CALLEE_REGISTER));
    }
    if (room)
        encode_arithmetic_immediate(c, ADD, 64, in_register(RSP), room);
    c->frame.is_needed = true;
    receive_result(c);
}

void call_helper(struct compiler *c, const char *name)
{
    struct passed passed = {.convention = GATE_CONVENTION_C};
    for (uint32_t i = 0; i < c->step->use_count; i++) {
        struct member param = {.type = graph_type(c->graph, step_value(c, i))};
        moves_add(c, convention_pass(c->module, &passed, &param).id, step_value(c, i));
    }
    step_evacuate(c, ALL_REGISTERS & ~PRESERVED_REGISTERS);
    moves_run(c);
    encode(c, INDIRECT, INDIRECT_CALL, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, R_X86_64_GOTPCREL, image_helper(c->code.builder, name), 0);
    c->frame.is_needed = true;
    receive_result(c);
}

void write_remainder(struct compiler *c)
{
    call_helper(c, c->step->bits == 64 ? "fmod" : "fmodf");
}

static void leave(struct compiler *c, bool is_tail_call, symbol_id callee)
{
    label_id label = assembler_label_after(&c->code, c->code.current);
    vec_push(c->arena, &c->frame.exits, (struct frame_exit){label, is_tail_call, callee});
    assembler_end(&c->code, label);
}

void write_tail_call(struct compiler *c)
{
    locate_arguments(c);
    pass_in_registers(c, 0);
    leave(c, true, move_near_symbol(c, step_value(c, 0)));
}

/* Moves need RAX for themselves, so a part that goes there waits in another register. */
void write_return(struct compiler *c)
{
    struct passed passed = {0};
    for (uint32_t i = 0; i < c->step->use_count; i++) {
        gate_id part = step_value(c, i);
        register_id to = convention_return(&passed, graph_type(c->graph, part));
        if (c->step->use_count == 1)
            step_copy(c, to, part);
        else
            moves_add(c, to == RAX ? CALLEE_REGISTER : to, part);
    }
    moves_run(c);
    if (c->step->use_count > 1 && passed.integers)
        x86_move(c, RAX, CALLEE_REGISTER);
    extend(c, RAX, &graph_signature(c->graph)->result);
    leave(c, false, 0);
}
