/* The register allocator, which runs as the code is written.
 *
 * A value stays in its register, across blocks too, until it dies or the register is wanted; then
 * the one whose next use is furthest goes to its spill slot. A register that a step has been given
 * is locked until the step ends. Nothing here changes the machine's flags. */
#ifndef LIBGATE_FAST_REGISTERS_H
#define LIBGATE_FAST_REGISTERS_H

#include "fast/frame.h"

static inline register_set register_bit(register_id id)
{
    return (register_set)1 << id;
}

/* Takes the lowest register out of a set that is not empty. */
static inline register_id register_pop(register_set *set)
{
    register_id id = (register_id)__builtin_ctzll(*set);
    *set &= *set - 1;
    return id;
}

/* The registers that can hold a value. */
static inline register_set registers_for(const struct compiler *c, gate_id value)
{
    return is_float_class(c->module, graph_type(c->graph, value)) ? c->machine->float_registers
                                                                  : c->machine->integer_registers;
}

static inline void registers_bind(struct compiler *c, register_id id, gate_id value, bool is_saved)
{
    c->registers.occupied |= register_bit(id);
    c->registers.unsaved |= is_saved ? 0 : register_bit(id);
    c->registers.values[id] = value;
    c->values[value].home = id;
}

static inline void registers_unbind(struct compiler *c, register_id id)
{
    c->registers.occupied &= ~register_bit(id);
    c->registers.unsaved &= ~register_bit(id);
    c->values[c->registers.values[id]].home = 0;
}

/* A state in which no register holds anything, and a copy of the present one. Either has room only
 * for the registers that the machine has. */
struct registers *registers_new(const struct compiler *c);
struct registers *registers_save(const struct compiler *c);
/* Goes back to what the registers held at another point. */
void registers_restore(struct compiler *c, const struct registers *saved);
/* The best of some free registers for a value, or for a temporary if that is 0. */
register_id registers_pick(struct compiler *c, gate_id value, register_set free, bool crosses_call);

/* The register of the nearest selector that a value flows into and that has one; or 0. */
register_id registers_onward_hint(const struct compiler *c, gate_id value);

/* A loop may keep a constant in a register. */
static inline bool must_rematerialize(const struct compiler *c, gate_id value)
{
    return c->values[value].is_rematerialized && !c->values[value].home;
}

/* Where a live value that is not rematerialized can be read. */
static inline location_id location_of(struct compiler *c, gate_id value)
{
    return c->values[value].home ? c->values[value].home : frame_spill_slot(c, value);
}

/* What the checker is told. A read counts from when its instruction is written, which is at the
 * latest when the step ends. */

static inline void trace_event(struct compiler *c, int kind, location_id location, uint32_t operand)
{
    if (!c->trace.blocks)
        return;
    event_vec *events = kind == EVENT_READ ? &c->trace.reads : &c->trace.blocks[c->block];
    vec_push(c->arena, events, (struct event){kind, location, operand});
}

static inline void trace_instruction(struct compiler *c)
{
    while (c->trace.reads.count)
        vec_push(c->arena, &c->trace.blocks[c->block], vec_pop(&c->trace.reads));
}

static inline void move_sized(struct compiler *c, location_id to, location_id from, uint32_t size)
{
    trace_event(c, EVENT_MOVE, to, from);
    c->machine->move(c, to, from, size);
}

static inline void rematerialize(struct compiler *c, location_id to, gate_id value)
{
    c->machine->rematerialize(c, to, value);
    trace_event(c, EVENT_WRITE, to, value);
}

static inline void move_value(struct compiler *c, location_id to, location_id from, gate_id value)
{
    move_sized(c, to, from, size_of(c, value));
}

/* For the step under way. */

void step_begin(struct compiler *c, const struct step *step);
/* Empties one particular register. This comes before any other request. */
void step_claim(struct compiler *c, register_id id);
/* Where an operand that is not rematerialized is now, for an instruction that can read a slot. */
location_id step_locate(struct compiler *c, gate_id value);
/* A register that holds an operand, and must not be changed. */
register_id step_read(struct compiler *c, gate_id value);
register_id step_temporary(struct compiler *c, register_set candidates);
/* The register for the result, apart from every operand. */
register_id step_define(struct compiler *c);
/* The same, for code that has read all its operands by the time that it writes the result. */
register_id step_define_last(struct compiler *c);
/* The same, holding a copy of one operand. Any other operand has been fetched. */
register_id step_define_copy(struct compiler *c, gate_id value);
/* Whether step_define_copy would have nothing to copy. */
bool step_can_overwrite(const struct compiler *c, gate_id value);
/* Puts an operand in a register that is scratch or claimed. */
void step_copy(struct compiler *c, register_id to, gate_id value);
/* A home for a value that a call has left in `from`. The caller moves it there. */
register_id step_receive(struct compiler *c, gate_id value, register_id from);
/* Adds the moves that take what outlasts the step out of the registers that a call destroys. Every
 * move of an operand has been added before. */
void step_evacuate(struct compiler *c, register_set destroyed);
void step_end(struct compiler *c);

/* Moves that happen all at once: moves.c. Each has a destination of its own. */
void moves_add(struct compiler *c, location_id to, gate_id value);
void moves_run(struct compiler *c);

#endif
