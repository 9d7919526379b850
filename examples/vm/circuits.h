/* The VM's code generators. One description of each instruction serves its handler, its stub and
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
    GLUE_RUNTIME,
    GLUE_STUBS,
};

/* A module that knows the VM. */
struct description {
    gate_module *m;
    gate_type i8, i16, i32, i64, f64, ptr, tagged, glue;
    gate_type handler;   /* (glue, pc, registers), of handlers and compiled functions alike */
    gate_type operation; /* (glue, pc, registers, a, b, c) */
    gate_access code, registers, heap;
    uint32_t integer, name, function, array, record; /* kinds */
    gate_stub operate, print, run;
    gate_stub handlers[OP_COUNT], operations[OP_COUNT];
};

/* The circuit under construction, at one instruction. */
struct emitter {
    const struct description *d;
    gate_circuit *c;
    gate_ref glue, pc, registers;
    bool is_stub;
    /* Where a fast path gives up: at this label, or else through a guard with this state. */
    gate_label miss;
    gate_ref state;
    /* In a compiled function the instruction is known, and the registers are variables. */
    const struct instruction *known;
    const gate_label *labels; /* by distance from this instruction */
    gate_var variables[MAX_REGISTERS];
};

/* describe.c */
struct description describe_vm(const char *target);

/* operations.c */
struct operands {
    gate_ref a, b, c;
};

typedef gate_ref fast_path(struct emitter *e, enum opcode op, struct operands in);
/* By opcode; NULL where all the work is the runtime's. */
extern fast_path *const fast_paths[OP_COUNT];
gate_ref emit_k(struct emitter *e);
/* The address of the register that the instruction names at this offset. */
gate_ref emit_register_address(struct emitter *e, size_t field);
gate_ref emit_load(struct emitter *e, gate_type type, gate_ref base, size_t offset,
                   gate_access access);
gate_ref emit_index(struct emitter *e, gate_ref base, gate_ref index, size_t size);
gate_ref emit_run(struct emitter *e, gate_ref stub, gate_ref pc, gate_ref registers);

/* circuits.c */
void build_stubs(const struct description *d);
gate_circuit *build_function(const struct description *d, const struct vm *vm, uint32_t function,
                             const char *name);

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
