/* All that the rest of the fast engine knows of an architecture: one struct of data and functions,
 * which that architecture's folder defines. A module's target chooses it. */
#ifndef LIBGATE_FAST_MACHINE_H
#define LIBGATE_FAST_MACHINE_H

#include "base/align.h"
#include "ir/graph.h"

struct compiler;
struct step;

typedef uint8_t register_id;
typedef uint64_t register_set;
/* Where a value can be: a register, or from REGISTER_LIMIT on a spill slot. */
typedef uint32_t location_id;

enum {
    REGISTER_LIMIT = 64,
    /* The allocator never hands this one out, so for a value it also means none. It can hold a
     * word of either class, and the machine's `move` keeps it. */
    SCRATCH = 0,
    STACK_WORD = 8,
    MOST_VECTOR_BYTES = 32,
    CONDITION_ALWAYS = UINT8_MAX,
};

/* A jump has a short form, if it is near, and a long one. Conditions are the machine's own. */
struct jumps {
    uint8_t sizes[2][2]; /* by whether it is conditional, and whether it is near */
    uint32_t (*near_reach)(uint32_t condition);
    uint32_t (*invert)(uint32_t condition);
    /* Returns the end of the jump. */
    uint8_t *(*write)(uint8_t *at, uint32_t condition, bool is_near, const uint8_t *target);
    /* Writes instructions that do nothing. NULL if small loops are not worth aligning. */
    void (*pad)(uint8_t *at, uint32_t size);
};

/* A symbol of the image, or 0. A near one is in the same link, within reach of the code. */
struct reference {
    uint32_t symbol;
    bool is_near;
};

/* Where an argument travels: in a register, or if that is 0 among the stack arguments. */
struct argument {
    register_id id;
    int32_t offset;
};

/* What a call's arguments have taken so far. */
struct passed {
    gate_convention convention;
    bool is_variadic;
    register_set integers;
    uint32_t float_count;
    struct extent stack;
    uint32_t group_left; /* how many more belong with the last: see PARAM_JOINS_NEXT */
};

/* Some data of the image's, such as a table of addresses. */
struct image_offset {
    uint32_t symbol;
    uint32_t offset;
};

/* Where the values of a guard's exit are, and go. Offsets are from the frame pointer. */
struct capture_record {
    int32_t to;
    uint32_t first; /* itself the value of the first word */
    uint32_t count; /* at least 1 */
    int32_t from[];
};

struct calls {
    register_id callee_register; /* no convention passes anything in it */
    /* `param` is an item of its signature's array if it joins the next. */
    struct argument (*pass)(const struct module *m, struct passed *passed,
                            const struct member *param);
    register_id (*pass_result)(const struct module *m, struct passed *passed, type_id type);
    /* Adds to the stack pointer. On a long way down it touches each page. */
    void (*move_stack)(struct compiler *c, int32_t bytes);
    /* Saves the stack pointer in a spill slot and aligns it downwards; and takes it back. */
    void (*align_stack)(struct compiler *c, location_id slot, uint32_t alignment);
    void (*restore_stack)(struct compiler *c, location_id slot);
    /* At an offset from the stack pointer. */
    void (*store_argument)(struct compiler *c, gate_id value, const struct member *param,
                           int32_t offset);
    /* Without a symbol, the callee is in its register. */
    void (*call)(struct compiler *c, struct reference callee, const struct passed *passed);
    /* Finds a thread-local of an object, as if by a C call that returns its address. */
    void (*find_thread_local)(struct compiler *c, uint32_t symbol);
    /* The first puts a number in SCRATCH. The second carries out the struct capture_record at that
     * offset in a table, and may change the registers that a call does. */
    void (*choose_capture)(struct compiler *c, uint32_t offset);
    void (*run_capture)(struct compiler *c, struct image_offset table);
};

struct switches {
    /* Returns the condition for `eq`, `ugt` or `uge`. */
    uint32_t (*compare)(struct compiler *c, gate_opcode test, register_id id, uint64_t number);
    void (*subtract)(struct compiler *c, register_id to, register_id from, uint64_t number);
    void (*jump)(struct compiler *c, struct image_offset table, register_id index);
    /* Marks where such a jump may land, if branch targets are marked. NULL if it needs no mark. */
    void (*land)(struct compiler *c);
};

/* What a step's instruction can add to the base of its address. */
struct address_modes {
    uint32_t scales; /* the sum of the factors that an index may have */
    bool has_displacement;
    bool has_both;
    bool extends_index; /* an index may be a signed i32 */
};

struct machine {
    uint16_t elf_machine;
    /* The features, by the target's names, that all code needs; and those that it uses if it may,
     * as the bits of `struct compiler`'s `features` from the lowest up. */
    const char *required_features;
    const char *optional_features[4];
    const char *required_level; /* the least CPU that will do */
    /* What the GNU property note of an object says, since it marks branch targets. */
    uint32_t property_type;
    uint32_t property_bits;

    uint32_t register_count;
    register_set integer_registers;
    register_set float_registers;     /* for vectors too */
    register_set preserved_registers; /* across a C call */
    uint8_t dwarf_frame_pointer;
    /* Slots lie below the frame pointer or above it, beyond a header. */
    bool frame_grows_up;
    uint32_t frame_header_size;
    uint32_t entry_alignment;
    uint32_t most_code_bytes; /* in one image */

    const struct jumps *jumps;
    const struct calls *calls;
    const struct switches *switches;

    /* Gives a step its uses and returns true, if one of the machine's own patterns matches. */
    bool (*select)(struct compiler *c, struct step *step);
    struct address_modes (*address_modes)(const struct compiler *c, const struct step *step);
    /* Whether a step's instruction could read one of its first two uses from memory. May be NULL.
     */
    bool (*reads_memory)(const struct compiler *c, const struct step *step, uint32_t index);
    /* Whether a use that is rematerialized needs no register. A wrong answer only costs time. */
    bool (*is_immediate)(const struct compiler *c, const struct step *step, uint32_t index);

    /* Binds the arguments that arrive in registers. */
    void (*enter)(struct compiler *c);
    /* Writes the code of one step; that of a block's end also ends the fragment. */
    void (*step)(struct compiler *c);
    /* Writes the prologue and the epilogues, now that the frame is known. Returns its size. */
    uint32_t (*finish)(struct compiler *c);
    /* These two keep the flags. `size` is that of the value. */
    void (*move)(struct compiler *c, location_id to, location_id from, uint32_t size);
    /* Makes a constant, or the address of a symbol or slot, with the help of SCRATCH. */
    void (*rematerialize)(struct compiler *c, location_id to, gate_id value);
    /* The low bits of a register, with zeros or copies of their sign above, up to bit 63. */
    void (*extend)(struct compiler *c, register_id to, register_id from, uint32_t bits,
                   bool is_signed);
};

extern const struct machine x86_machine;
extern const struct machine aarch64_machine;

#endif
