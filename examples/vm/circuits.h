/* The VM's code generators. One description of each instruction serves its handler and
 * compiled functions. No circuit holds an address, so any of them can be compiled ahead of time. */
#ifndef VM_CIRCUITS_H
#define VM_CIRCUITS_H

#include "vm.h"

#include <gate/gate.h>

/* The fields of struct glue. */
enum glue_field {
    GLUE_EXCEPTION,
    GLUE_FRAME,
    GLUE_STACK_LIMIT,
    GLUE_CODE,
    GLUE_NURSERY,
    GLUE_NURSERY_FREE,
    GLUE_NURSERY_LIMIT,
    GLUE_RUNTIME,
    GLUE_GLOBALS,
    GLUE_STUBS,
};

/* A module that knows the VM. */
struct description {
    gate_module *m;
    gate_type i1, i8, i16, i32, i64, f64, ptr, tagged, glue;
    gate_type handler; /* (glue, pc, registers), of handlers and of the ways into compiled code */
    gate_access code, registers, state, items, fields, invariant;
    uint32_t integer, name, function, array, record; /* kinds */
    gate_stub operate, allocate, remember, poll, print, run, handlers[OP_COUNT];
    gate_symbol new_record, barrier; /* circuits, once the module has them */
};

/* The circuit under construction, at one instruction. */
struct emitter {
    const struct description *d;
    gate_circuit *c;
    gate_ref glue, pc, registers;
    /* Where a fast path gives up: at this label, or else through a guard with this state. */
    gate_label miss;
    gate_ref state;
    /* Compiled code knows its instruction, and may know that it needs no write barrier. */
    const struct instruction *known;
    bool stores_number;
};

/* describe.c */
struct description describe_vm(const char *target);
/* A C function that gives a value, and may collect and throw. */
gate_type describe_function(const struct description *d, const gate_type *params, size_t count);

/* operations.c */
struct operands {
    gate_ref a, b, c;
};

typedef gate_ref fast_path(struct emitter *e, enum opcode op, struct operands in);
/* By opcode; NULL where all the work is the runtime's. */
extern fast_path *const fast_paths[OP_COUNT];
/* For a circuit whose first parameter is the glue. */
struct emitter emit_begin(const struct description *d, gate_circuit *c, enum frame_kind kind);
void emit_expect(struct emitter *e, gate_ref condition);
gate_ref emit_word(struct emitter *e, uint64_t bits);
gate_ref emit_k(struct emitter *e);
/* The address of the register that the instruction names at this offset. */
gate_ref emit_register_address(struct emitter *e, size_t field);
gate_ref emit_load(struct emitter *e, gate_type type, gate_ref base, size_t offset,
                   gate_access access);
gate_ref emit_index(struct emitter *e, gate_ref base, gate_ref index, size_t size);
gate_ref emit_glue_field(struct emitter *e, enum glue_field field);
gate_ref emit_load_glue(struct emitter *e, enum glue_field field);
gate_ref emit_global(struct emitter *e);
gate_ref emit_box(struct emitter *e, enum tag tag, uint32_t kind, gate_ref payload);
/* Expects an integer, and unboxes it. */
gate_ref emit_integer(struct emitter *e, gate_ref v);
gate_ref emit_operate(struct emitter *e, struct operands in);
gate_ref emit_run(struct emitter *e, gate_ref stub, gate_ref pc, gate_ref registers);

/* memory.c: gives the description its `new_record` and `barrier`. */
void build_memory_helpers(struct description *d);
/* The same with those of a module that the JIT has, for the inliner alone. */
void borrow_memory_helpers(struct description *d, const struct description *owner,
                           enum frame_kind kind);

/* handlers.c */
void build_stubs(struct description *d);

/* unit.c */
enum tier {
    TIER_AHEAD_OF_TIME, /* it has no feedback, and nothing can replace it */
    TIER_COUNTING,      /* it polls now and then, so that it can be replaced */
    TIER_TOP
};

/* A function, and the small ones that it calls. */
struct unit_plan {
    const struct description *d;
    const struct vm *vm;
    const struct instruction *entry; /* an `enter` or a `loop` */
    enum tier tier;
    enum frame_kind kind;
    uint32_t number;
    gate_symbol budget;         /* an i32 that counts calls and rounds down to the next poll */
    bool folded[MAX_FUNCTIONS]; /* the globals whose functions the code counts on */
    gate_symbol bodies[MAX_FUNCTIONS];
};

/* Adds a circuit of the handlers' signature that starts at the entry. False if it cannot. */
bool build_unit(struct unit_plan *unit, const char *name);

/* tiers.c */
struct jit_settings {
    gate_engine engine;
    uint32_t level;
    bool stack_maps;
};

void tiers_start(struct vm *vm, struct jit_settings settings);
void tiers_report(struct vm *vm);
void tiers_stop(struct vm *vm);

#endif
