/* All that the rest of the fast engine knows of an architecture. x86/ fills it in. */
#ifndef LIBGATE_FAST_MACHINE_H
#define LIBGATE_FAST_MACHINE_H

#include "ir/graph.h"

struct compiler;
struct step;

typedef uint8_t register_id;
typedef uint32_t register_set;
/* Where a value can be: a register, or from REGISTER_COUNT on a spill slot. */
typedef uint32_t place_id;

/* Where an argument travels: in a register, or if that is 0 among the stack arguments. */
struct location {
    register_id id;
    int32_t offset;
};

enum {
    REGISTER_COUNT = 32,
    /* The allocator never hands this one out, so for a value it also means none. It can hold a
     * value of either class, and machine_move keeps it. */
    SCRATCH = 0,
    INTEGER_REGISTERS = 0xffce,
    FLOAT_REGISTERS = 0x7fff0000,
    PRESERVED_REGISTERS = 0xf008, /* across a C call */

    STACK_ALIGNMENT = 16,
    FRAME_HEADER_SIZE = 40, /* below the frame pointer: room for the preserved registers */
    LARGEST_SCALE = 3,      /* of an index in an address, as a shift */
    ENTRY_ALIGNMENT = 16,
    NEAR_JUMP_REACH = 127,
    CONDITION_ALWAYS = 16,
};

/* Why no code can be made for this machine, or for calls with this signature; or NULL. */
const char *machine_host_fault(void);
const char *machine_signature_fault(const struct module *m, const struct type *signature);
/* Whether a result of so many integers and floats comes back in registers. */
bool machine_returns_in_registers(uint32_t integers, uint32_t floats);

/* Suggests to the arguments of a call the registers that they will travel in. */
void machine_hint_arguments(struct compiler *c, const struct step *call);
/* Binds the arguments that arrive in registers. */
void machine_enter(struct compiler *c);
/* Writes the code of one step; that of a block's end also ends the fragment. */
void machine_step(struct compiler *c);
/* Writes the prologue and the epilogues, now that the frame is known. */
void machine_finish(struct compiler *c);

/* These two keep the flags. */
void machine_move(struct compiler *c, place_id to, place_id from);
/* Makes a constant, or the address of a symbol or slot, with the help of SCRATCH. */
void machine_remake(struct compiler *c, place_id to, gate_id value);

static inline uint8_t machine_invert(uint8_t condition)
{
    return condition ^ 1;
}

static inline uint32_t machine_jump_size(bool is_conditional, bool is_near)
{
    return is_near ? 2 : 5 + is_conditional;
}

/* Returns the end of the jump. */
uint8_t *machine_write_jump(uint8_t *at, uint8_t condition, bool is_near, const uint8_t *target);

#endif
