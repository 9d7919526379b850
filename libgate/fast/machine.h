/* All that the rest of the fast engine knows of an architecture: one struct of data and functions,
 * which that architecture's folder defines. A module's target chooses it. */
#ifndef LIBGATE_FAST_MACHINE_H
#define LIBGATE_FAST_MACHINE_H

#include "ir/graph.h"

struct compiler;
struct step;

typedef uint8_t register_id;
typedef uint64_t register_set;
/* Where a value can be: a register, or from REGISTER_LIMIT on a spill slot. */
typedef uint32_t location_id;

/* Where an argument travels: in a register, or if that is 0 among the stack arguments. */
struct argument {
    register_id id;
    int32_t offset;
};

enum {
    REGISTER_LIMIT = 64,
    /* The allocator never hands this one out, so for a value it also means none. It can hold a
     * value of either class, and the machine's `move` keeps it. */
    SCRATCH = 0,
    CONDITION_ALWAYS = UINT8_MAX,
};

/* A jump has a short form, if it is near, and a long one. */
struct jumps {
    uint32_t near_reach;
    uint8_t sizes[2][2]; /* by whether it is conditional, and whether it is near */
    uint8_t inversion;   /* the bits in which a condition differs from its opposite */
    /* Returns the end of the jump. */
    uint8_t *(*write)(uint8_t *at, uint8_t condition, bool is_near, const uint8_t *target);
};

struct machine {
    uint16_t elf_machine;
    uint32_t register_count;
    register_set integer_registers;
    register_set float_registers;
    register_set preserved_registers; /* across a C call */
    uint32_t frame_header_size;       /* below the frame pointer: room for those */
    uint32_t largest_scale;           /* of an index in an address, as a shift */
    uint32_t entry_alignment;
    struct jumps jumps;

    /* Why its code cannot run on this computer, or calls with this signature cannot be made; or
     * NULL.
     */
    const char *(*host_fault)(void);
    const char *(*signature_fault)(const struct module *m, const struct type *signature);

    /* Suggests to the arguments of a call the registers that they will travel in. */
    void (*hint_arguments)(struct compiler *c, const struct step *call);
    /* Binds the arguments that arrive in registers. */
    void (*enter)(struct compiler *c);
    /* Writes the code of one step; that of a block's end also ends the fragment. */
    void (*step)(struct compiler *c);
    /* Writes the prologue and the epilogues, now that the frame is known. */
    void (*finish)(struct compiler *c);
    /* These two keep the flags. */
    void (*move)(struct compiler *c, location_id to, location_id from);
    /* Makes a constant, or the address of a symbol or slot, with the help of SCRATCH. */
    void (*rematerialize)(struct compiler *c, location_id to, gate_id value);
};

extern const struct machine x86_machine;

#endif
