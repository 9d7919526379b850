/* Calls, returns and a circuit's own arguments, by the machine's convention. Stack arguments get
 * their room just around the call. */
#include "fast/steps.h"

#include "base/align.h"
#include "ir/query.h"

enum {
    FIRST_ARGUMENT = 1 /* after the callee */
};

static const struct type *signature_of(const struct compiler *c, gate_id call)
{
    return type_at(c->module, graph_gate(c->graph, call)->payload);
}

static struct passed nothing_passed(const struct type *signature)
{
    return (struct passed){signature->convention,
                           .is_variadic = signature->flags & GATE_SIGNATURE_VARIADIC};
}

/* A variadic argument may have no parameter; then one is made in `room`. */
static const struct member *parameter_of(const struct compiler *c, gate_id call, uint32_t index,
                                         struct member *room)
{
    const struct type *signature = signature_of(c, call);
    if (index < signature->count)
        return &signature->members[index];
    gate_id value = graph_value(c->graph, call, FIRST_ARGUMENT + index);
    *room = (struct member){.type = graph_type(c->graph, value)};
    return room;
}

/* Sets `c->arguments` to where those of a call go. */
static struct passed locate_arguments(struct compiler *c, const struct step *call)
{
    struct passed passed = nothing_passed(signature_of(c, call->gate));
    vec_reserve(c->arena, &c->arguments, call->use_count);
    c->arguments.count = call->use_count - FIRST_ARGUMENT;
    for (uint32_t i = 0; i < c->arguments.count; i++) {
        struct member room;
        c->arguments.items[i] =
            c->machine->calls->pass(c->module, &passed, parameter_of(c, call->gate, i, &room));
    }
    return passed;
}

void call_hint_arguments(struct compiler *c, const struct step *call)
{
    locate_arguments(c, call);
    const struct use *uses = &c->uses.items[call->first_use + FIRST_ARGUMENT];
    for (uint32_t i = 0; i < c->arguments.count; i++)
        c->values[uses[i].value].hint = c->arguments.items[i].id;
}

static bool needs_alignment(const struct compiler *c, const struct passed *passed)
{
    return passed->stack.alignment > c->module->target->stack_alignment;
}

/* Returns the room that it has taken. */
static int32_t pass_on_stack(struct compiler *c, const struct passed *passed)
{
    if (!passed->stack.size)
        return 0;
    uint32_t alignment = c->module->target->stack_alignment;
    if (needs_alignment(c, passed)) {
        if (!c->frame.stack_slot)
            c->frame.stack_slot = frame_new_slot(c, STACK_WORD);
        alignment = passed->stack.alignment;
        c->machine->calls->align_stack(c, c->frame.stack_slot, alignment);
    }
    int32_t room = (int32_t)align_up(passed->stack.size, alignment);
    c->machine->calls->move_stack(c, -room);
    for (uint32_t i = 0; i < c->arguments.count; i++) {
        struct member made;
        /* No move is planned yet, so any other argument can give up its register. */
        c->locked = 0;
        if (!c->arguments.items[i].id)
            c->machine->calls->store_argument(c, step_value(c, FIRST_ARGUMENT + i),
                                              parameter_of(c, c->step->gate, i, &made),
                                              c->arguments.items[i].offset);
        trace_instruction(c);
    }
    return room;
}

static void extend_sign(struct compiler *c, register_id id, const struct member *member)
{
    if (member->flags & GATE_PARAM_SEXT)
        c->machine->extend(c, id, id, type_at(c->module, member->type)->bits, true);
}

/* Makes the moves that have been added, and those that take what lasts out of harm's way. */
static void clear_the_way(struct compiler *c, register_set destroyed)
{
    step_evacuate(c, destroyed);
    moves_run(c);
    while (c->trace.blocks && destroyed)
        trace_event(c, EVENT_WRITE, register_pop(&destroyed), 0);
}

/* Returns the callee, which is in its register unless it has a symbol. */
static struct reference pass_in_registers(struct compiler *c, register_set destroyed)
{
    const struct type *signature = signature_of(c, c->step->gate);
    const struct argument *locations = c->arguments.items;
    gate_id address = step_value(c, 0);
    struct reference callee =
        c->values[address].is_rematerialized ? reference_to(c, address) : (struct reference){0};
    if (!callee.symbol)
        moves_add(c, c->machine->calls->callee_register, address);
    for (uint32_t i = 0; i < c->arguments.count; i++)
        if (locations[i].id &&
            (i >= signature->count || !(signature->members[i].flags & PARAM_PADDING)))
            moves_add(c, locations[i].id, step_value(c, FIRST_ARGUMENT + i));
    clear_the_way(c, destroyed);
    for (uint32_t i = 0; i < signature->count; i++)
        if (locations[i].id)
            extend_sign(c, locations[i].id, &signature->members[i]);
    return callee;
}

/* The other side of a call promises nothing of the bits above an integer's width. */
static void clear_upper_bits(struct compiler *c, gate_id value, register_id to, register_id from)
{
    if (registers_for(c, value) == c->machine->integer_registers)
        c->machine->extend(c, to, from, bits_of(c, value), false);
}

static void receive(struct compiler *c, gate_id value, register_id from)
{
    if (c->values[value].last_use)
        clear_upper_bits(c, value, step_receive(c, value, from), from);
}

static void receive_members(struct compiler *c, const struct type *type)
{
    const struct graph *g = c->graph;
    /* A part in SCRATCH comes last, since it moves to a register that no other part is in. */
    gate_id in_scratch = 0;
    FOR_EACH_USE(g, c->step->gate, use) {
        gate_id member = edge_user(g, use);
        uint128 index;
        if (graph_op(g, member) != GATE_OP_EXTRACT ||
            !query_bits(g, graph_input(g, member, 1), &index))
            continue;
        struct passed passed = {0};
        register_id from = 0;
        for (uint32_t i = 0; i <= index; i++)
            from = c->machine->calls->pass_result(c->module, &passed, type->members[i].type);
        if (from == SCRATCH)
            in_scratch = member;
        else
            receive(c, member, from);
    }
    if (in_scratch)
        receive(c, in_scratch, SCRATCH);
}

static void receive_result(struct compiler *c)
{
    type_id result = graph_type(c->graph, c->step->gate);
    if (type_kind(c->module, result) == GATE_TYPE_STRUCT)
        receive_members(c, type_at(c->module, result));
    else
        receive(c, c->step->gate,
                c->machine->calls->pass_result(c->module, &(struct passed){0}, result));
}

static register_set destroyed_by(const struct machine *machine, gate_convention convention)
{
    register_set all = machine->integer_registers | machine->float_registers;
    return convention == GATE_CONVENTION_HANDLER ? all | machine->preserved_registers
                                                 : all & ~machine->preserved_registers;
}

void write_call(struct compiler *c)
{
    const struct calls *calls = c->machine->calls;
    struct passed passed = locate_arguments(c, c->step);
    c->frame.is_needed = true;
    int32_t room = pass_on_stack(c, &passed);
    calls->call(c, pass_in_registers(c, destroyed_by(c->machine, passed.convention)), &passed);
    const struct gate *gate = graph_gate(c->graph, c->step->gate);
    if (gate->flags & FLAG_STATEPOINT) {
        stack_map_frame_offset(c);
        assembler_note_mapped_return(&c->code, gate->extra);
    }
    if (needs_alignment(c, &passed))
        calls->restore_stack(c, c->frame.stack_slot);
    else if (room)
        calls->move_stack(c, room);
    receive_result(c);
}

static void prepare_for_helper(struct compiler *c)
{
    c->frame.is_needed = true;
    clear_the_way(c, destroyed_by(c->machine, GATE_CONVENTION_C));
}

void write_thread_local(struct compiler *c)
{
    prepare_for_helper(c);
    c->machine->calls->find_thread_local(c, reference_to(c, c->step->gate).symbol);
    receive_result(c);
}

void call_helper(struct compiler *c, const char *name)
{
    const struct calls *calls = c->machine->calls;
    struct passed passed = {.convention = GATE_CONVENTION_C};
    for (uint32_t i = 0; i < c->step->use_count; i++) {
        struct member param = {.type = graph_type(c->graph, step_value(c, i))};
        moves_add(c, calls->pass(c->module, &passed, &param).id, step_value(c, i));
    }
    prepare_for_helper(c);
    calls->call(c, (struct reference){image_helper(c->code.builder, name), false}, &passed);
    receive_result(c);
}

void write_remainder(struct compiler *c)
{
    call_helper(c, c->step->bits == 64 ? "fmod" : "fmodf");
}

static void leave(struct compiler *c, bool is_tail_call, struct reference callee)
{
    label_id label = assembler_label_after(&c->code, c->code.current);
    vec_push(c->arena, &c->frame.exits, (struct frame_exit){label, is_tail_call, callee});
    assembler_end(&c->code, label);
}

void write_tail_call(struct compiler *c)
{
    locate_arguments(c, c->step);
    leave(c, true, pass_in_registers(c, 0));
}

/* Moves need SCRATCH for themselves, so a part that goes there waits in the callee's register. */
void write_return(struct compiler *c)
{
    const struct calls *calls = c->machine->calls;
    const struct member *result = &graph_signature(c->graph)->result;
    struct passed passed = {0};
    bool waits = false;
    register_id to = 0;
    for (uint32_t i = 0; i < c->step->use_count; i++) {
        gate_id part = step_value(c, i);
        to = calls->pass_result(c->module, &passed, graph_type(c->graph, part));
        if (c->step->use_count == 1) {
            step_copy(c, to, part);
        } else {
            waits |= to == SCRATCH;
            moves_add(c, to == SCRATCH ? calls->callee_register : to, part);
        }
    }
    moves_run(c);
    if (waits)
        c->machine->move(c, SCRATCH, calls->callee_register, STACK_WORD);
    extend_sign(c, to, result);
    leave(c, false, (struct reference){0});
}

struct passed locate_parameters(struct compiler *c)
{
    const struct type *signature = graph_signature(c->graph);
    struct passed passed = nothing_passed(signature);
    vec_reserve(c->arena, &c->arguments, signature->count);
    for (uint32_t i = 0; i < signature->count; i++)
        c->arguments.items[i] = c->machine->calls->pass(c->module, &passed, &signature->members[i]);
    return passed;
}

void receive_arguments(struct compiler *c,
                       void (*from_stack)(struct compiler *c, gate_id argument, int32_t offset))
{
    locate_parameters(c);
    struct block_gates gates = schedule_block(c->schedule, 0);
    for (const gate_id *id = gates.items; !graph_input_count(c->graph, *id); id++) {
        if (graph_op(c->graph, *id) != GATE_OP_ARG || !c->values[*id].last_use)
            continue;
        struct argument location = c->arguments.items[graph_gate(c->graph, *id)->payload];
        if (location.id) {
            clear_upper_bits(c, *id, location.id, location.id);
            registers_bind(c, location.id, *id, false);
        } else {
            from_stack(c, *id, location.offset);
        }
        if (!c->values[*id].is_rematerialized)
            trace_event(c, EVENT_WRITE, location_of(c, *id), *id);
    }
}
