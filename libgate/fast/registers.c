/* Hands out registers. */
#include "fast/registers.h"

#include <assert.h>
#include <string.h>

static size_t state_size(const struct compiler *c)
{
    return offsetof(struct registers, values) + c->machine->register_count * sizeof(gate_id);
}

struct registers *registers_new(const struct compiler *c)
{
    return arena_alloc(c->arena, state_size(c));
}

struct registers *registers_save(const struct compiler *c)
{
    return arena_copy(c->arena, &c->registers, state_size(c));
}

void registers_restore(struct compiler *c, const struct registers *saved)
{
    for (register_set set = c->registers.occupied; set;)
        c->values[c->registers.values[register_pop(&set)]].home = 0;
    memcpy(&c->registers, saved, state_size(c));
    for (register_set set = saved->occupied; set;) {
        register_id id = register_pop(&set);
        c->values[saved->values[id]].home = id;
    }
}

register_id registers_onward_hint(const struct compiler *c, gate_id value)
{
    enum {
        MOST_SELECTORS = 3
    };
    for (uint32_t i = 0; i < MOST_SELECTORS && (value = c->values[value].coalesced); i++)
        if (c->values[value].hint)
            return c->values[value].hint;
    return 0;
}

register_id registers_pick(struct compiler *c, gate_id value, register_set free, bool crosses_call)
{
    const struct value *own = &c->values[value];
    register_id onward = own->coalesced ? registers_onward_hint(c, value) : 0;
    register_set suited =
        free & (crosses_call ? c->machine->preserved_registers : ~c->machine->preserved_registers);
    if (!suited)
        suited = free;
    /* The highest registers are the least wanted for arguments and by particular instructions. */
    register_id id = free & register_bit(onward) ? onward
                     : suited & register_bit(own->hint)
                         ? own->hint
                         : (register_id)(REGISTER_LIMIT - 1 - __builtin_clzll(suited));
    c->frame.used |= register_bit(id);
    return id;
}

static bool crosses_call(const struct compiler *c, gate_id value)
{
    return value && c->values[value].last_use < c->step->next_call;
}

static void spill(struct compiler *c, register_id id)
{
    if (c->registers.unsaved & register_bit(id))
        move_value(c, frame_spill_slot(c, c->registers.values[id]), id, c->registers.values[id]);
    registers_unbind(c, id);
}

/* The jump back to a loop's header counts as a use of what the header holds. */
static use_id next_need(const struct compiler *c, register_id id)
{
    const struct value *value = &c->values[c->registers.values[id]];
    bool is_held = value->held_until > value->next_use && value->held_until <= c->step->first_use;
    return is_held ? value->held_until : value->next_use;
}

static register_id furthest_used(const struct compiler *c, register_set set)
{
    register_id furthest = register_pop(&set);
    while (set) {
        register_id id = register_pop(&set);
        if (next_need(c, id) < next_need(c, furthest))
            furthest = id;
    }
    return furthest;
}

/* `dying` are occupied, but may be taken. */
static register_id allocate(struct compiler *c, gate_id value, register_set candidates,
                            register_set dying)
{
    register_set free = candidates & (~(c->locked | c->registers.occupied) | dying);
    if (!free) {
        assert(candidates & ~c->locked);
        register_id victim = furthest_used(c, candidates & ~c->locked);
        spill(c, victim);
        free = register_bit(victim);
    }
    register_id id = registers_pick(c, value, free, crosses_call(c, value));
    c->locked |= register_bit(id);
    if (!(dying & register_bit(id)))
        trace_event(c, EVENT_WRITE, id, 0);
    return id;
}

void step_begin(struct compiler *c, const struct step *step)
{
    c->step = step;
    c->locked = 0;
    c->result = 0;
    for (use_id use = step->first_use + step->use_count; use-- > step->first_use;) {
        struct value *value = &c->values[c->uses.items[use].value];
        value->next_use = c->uses.items[use].next;
        c->locked |= register_bit(value->home);
    }
}

static void rebind(struct compiler *c, register_id to, register_id from)
{
    bool is_saved = !(c->registers.unsaved & register_bit(from));
    registers_unbind(c, from);
    registers_bind(c, to, c->registers.values[from], is_saved);
}

static void vacate(struct compiler *c, register_id id)
{
    bool is_operand = c->locked & register_bit(id);
    c->locked |= register_bit(id);
    if (!(c->registers.occupied & register_bit(id)))
        return;
    gate_id value = c->registers.values[id];
    register_set free = registers_for(c, value) & ~(c->locked | c->registers.occupied);
    if (!free) {
        spill(c, id);
        return;
    }
    register_id refuge = registers_pick(c, value, free, crosses_call(c, value));
    move_value(c, refuge, id, value);
    rebind(c, refuge, id);
    c->locked |= is_operand ? register_bit(refuge) : 0;
}

void step_claim(struct compiler *c, register_id id)
{
    vacate(c, id);
    trace_event(c, EVENT_WRITE, id, 0);
}

register_id step_temporary(struct compiler *c, register_set candidates)
{
    return allocate(c, 0, candidates, 0);
}

void step_copy(struct compiler *c, register_id to, gate_id value)
{
    if (must_rematerialize(c, value))
        rematerialize(c, to, value);
    else
        move_value(c, to, location_of(c, value), value);
    trace_event(c, EVENT_READ, to, value);
}

location_id step_locate(struct compiler *c, gate_id value)
{
    trace_event(c, EVENT_READ, location_of(c, value), value);
    return location_of(c, value);
}

register_id step_read(struct compiler *c, gate_id value)
{
    if (c->values[value].home)
        return step_locate(c, value);
    bool is_rematerialized = c->values[value].is_rematerialized;
    register_id id = allocate(c, is_rematerialized ? 0 : value, registers_for(c, value), 0);
    step_copy(c, id, value);
    if (!is_rematerialized)
        registers_bind(c, id, value, true);
    return id;
}

register_id step_define(struct compiler *c)
{
    return c->result = allocate(c, c->step->gate, registers_for(c, c->step->gate), 0);
}

bool step_can_overwrite(const struct compiler *c, gate_id value)
{
    return c->values[value].home && !liveness_outlasts_step(c, value);
}

register_id step_define_last(struct compiler *c)
{
    register_set dying = 0;
    for (uint32_t i = 0; i < c->step->use_count; i++)
        if (step_can_overwrite(c, step_value(c, i)))
            dying |= register_bit(c->values[step_value(c, i)].home);
    return c->result = allocate(c, c->step->gate, registers_for(c, c->step->gate), dying);
}

register_id step_define_copy(struct compiler *c, gate_id value)
{
    if (step_can_overwrite(c, value))
        return c->result = step_locate(c, value);
    step_copy(c, step_define(c), value);
    return c->result;
}

register_id step_receive(struct compiler *c, gate_id value, register_id from)
{
    register_id id = registers_for(c, value) & register_bit(from)
                         ? from
                         : allocate(c, value, registers_for(c, value), 0);
    registers_bind(c, id, value, false);
    trace_event(c, EVENT_WRITE, id, value);
    return id;
}

static void release_operands(struct compiler *c)
{
    for (uint32_t i = 0; i < c->step->use_count; i++) {
        gate_id id = step_value(c, i);
        if (step_can_overwrite(c, id))
            registers_unbind(c, c->values[id].home);
    }
}

static register_id nearest_used(const struct compiler *c, register_set set)
{
    register_id nearest = register_pop(&set);
    while (set) {
        register_id id = register_pop(&set);
        if (next_need(c, id) > next_need(c, nearest))
            nearest = id;
    }
    return nearest;
}

void step_evacuate(struct compiler *c, register_set destroyed)
{
    release_operands(c);
    register_set refuges = c->machine->preserved_registers & c->machine->integer_registers &
                           ~(destroyed | c->registers.occupied);
    /* A cold call is not worth a register that every prologue would have to save. */
    if (c->blocks[c->block].is_cold)
        refuges &= c->frame.used;
    for (register_set at_risk; refuges && (at_risk = c->registers.occupied & destroyed &
                                                     c->machine->integer_registers);) {
        register_id id = nearest_used(c, at_risk);
        register_id refuge = registers_pick(c, c->registers.values[id], refuges, true);
        moves_add(c, refuge, c->registers.values[id]);
        rebind(c, refuge, id);
        refuges &= ~register_bit(refuge);
    }
    for (register_set at_risk = c->registers.occupied & destroyed; at_risk;) {
        register_id id = register_pop(&at_risk);
        if (c->registers.unsaved & register_bit(id))
            moves_add(c, frame_spill_slot(c, c->registers.values[id]), c->registers.values[id]);
        registers_unbind(c, id);
    }
    c->frame.used |= destroyed;
    c->locked = 0;
}

void step_end(struct compiler *c)
{
    for (uint32_t i = 0; i < c->step->use_count; i++) {
        gate_id id = step_value(c, i);
        struct value *value = &c->values[id];
        if (value->is_rematerialized || liveness_outlasts_step(c, id))
            continue;
        if (value->home)
            registers_unbind(c, value->home);
        if (value->last_block == c->block && graph_op(c->graph, id) != GATE_OP_SELECTOR)
            frame_free_slot(c, id);
    }
    gate_id made = c->step->gate;
    trace_instruction(c);
    if (c->result)
        trace_event(c, EVENT_WRITE, c->result, made);
    if (!c->result || !c->values[made].last_use)
        return;
    registers_bind(c, c->result, made, false);
    /* The first value to flow into a selector further on sets an example for the others. */
    gate_id coalesced = c->values[made].coalesced;
    if (coalesced && !c->values[coalesced].hint && c->cfg->block_of[coalesced] > c->block)
        c->values[coalesced].hint = c->result;
}
