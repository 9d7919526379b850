/* The runtime interface: what a virtual machine tells libgate about itself, and the gates that
 * build on that. docs/embedding.md is the guide; <gate/runtime.h> reads the frames at run time. */
#ifndef GATE_VM_H
#define GATE_VM_H

#include <gate/type.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What stands behind a stub descriptor. The first two share the glue's runtime table. */
typedef enum gate_stub_kind {
    GATE_STUB_INVALID = 0,
    GATE_STUB_RUNTIME = 1, /* a host function that may collect */
    GATE_STUB_NO_GC = 2,   /* a host function that never collects */
    GATE_STUB_CIRCUIT = 3  /* a circuit, in the glue's stub table */
} gate_stub_kind;

/* Describes the glue, the VM's per-thread block, on a target (NULL for the module's own): the
 * offsets of its two arrays of function pointers, of the pointer to the current frame, and of the
 * tagged value that is the pending exception. */
GATE_API bool gate_module_set_glue_layout(gate_module *m, const char *target,
                                          uint32_t runtime_table, uint32_t stub_table,
                                          uint32_t current_frame, uint32_t pending_exception);
/* Sets the bits of the tagged value that stands for none. They start as 0, and cannot change once
 * the module has a circuit. */
GATE_API bool gate_module_set_empty_value(gate_module *m, uint64_t bits);
/* Sets the mask that turns a boxed reference into an address. At first every bit is kept. */
GATE_API bool gate_module_set_address_mask(gate_module *m, uint64_t mask);
/* Names the stub that failing guards call, once for each virtual object and frame. It takes the
 * glue, the i32 id, a ptr to the values as 64-bit words and their i32 count, and returns tagged or
 * i64. */
GATE_API bool gate_module_set_deoptimizer(gate_module *m, gate_stub stub);

/* Names an integer global or import that the host sets to anything but 0 to invalidate the module's
 * code. Each call that carries a frame state then deoptimises when it returns. Since 0.2. */
GATE_API bool gate_module_set_invalidation_flag(gate_module *m, gate_symbol flag);

/* Names the tagged values whose `bits & mask` is `pattern`. A module has up to 32 kinds, no two of
 * which overlap. Returns the kind's bit; sets of kinds are made with `|`. */
GATE_API uint32_t gate_kind_new(gate_module *m, const char *name, uint64_t mask, uint64_t pattern);
/* The bit of the kind with this name. 0, without an error, if there is none. */
GATE_API uint32_t gate_module_find_kind(gate_module *m, const char *name);

/* Describes entry `index` of one of the glue's tables. GATE_STUB_RUNTIME adds `collects` to the
 * signature. A circuit of the same name defines a GATE_STUB_CIRCUIT. */
GATE_API gate_stub gate_stub_new(gate_module *m, const char *name, gate_stub_kind kind,
                                 uint32_t index, gate_type signature);
/* Promises that a stub reads, or writes, no regions but these, which may be none. `effects` has
 * GATE_EFFECT_READS, GATE_EFFECT_WRITES or both. To move an object is not to write it. Since 0.2.
 */
GATE_API bool gate_stub_set_regions(gate_module *m, gate_stub stub, uint64_t effects,
                                    const gate_region *items, size_t count);
/* The stub of this name. NULL, without an error, if there is none. */
GATE_API gate_stub gate_module_find_stub(gate_module *m, const char *name);
/* How many stub descriptors the module has. */
GATE_API size_t gate_module_stub_count(gate_module *m);
/* A stub descriptor, in the order of their making. */
GATE_API gate_stub gate_module_stub(gate_module *m, size_t position);
/* A stub's name. The module owns the string. */
GATE_API const char *gate_stub_name(gate_module *m, gate_stub stub);
/* What stands behind a stub. */
GATE_API gate_stub_kind gate_stub_get_kind(gate_module *m, gate_stub stub);
/* A stub's index in its table. */
GATE_API uint32_t gate_stub_index(gate_module *m, gate_stub stub);
/* A stub's signature. */
GATE_API gate_type gate_stub_signature(gate_module *m, gate_stub stub);
/* The circuit that defines a stub. NULL, without an error, if this module has none. */
GATE_API gate_symbol gate_stub_symbol(gate_module *m, gate_stub stub);

/* Names the ptr argument that is the circuit's glue. */
GATE_API bool gate_circuit_set_glue(gate_circuit *c, uint32_t index);
/* Sets the number that the circuit's frames show to a walker. It starts as 0. */
GATE_API bool gate_circuit_set_frame_kind(gate_circuit *c, uint32_t kind);
/* Has the circuit keep an entry frame while it runs, to mark where C enters generated code. */
GATE_API bool gate_circuit_set_entry(gate_circuit *c, bool is_entry);

/* Calls the function that the glue's table holds for a stub. The glue is not passed unless it is
 * among `items`. */
GATE_API gate_ref gate_call_stub(gate_circuit *c, gate_stub stub, const gate_ref *items,
                                 size_t count);
/* Sets the id that the frame of a collecting call shows. Otherwise a circuit's collecting calls
 * are numbered from 1 as it was written, whatever is inlined or removed. */
GATE_API bool gate_ref_set_site(gate_circuit *c, gate_ref call, uint32_t id);
/* How many arguments of a scalar type a tail call can pass under a convention, on the module's
 * target. Floats have registers of their own; all other types share theirs. */
GATE_API uint32_t gate_tail_call_limit(gate_module *m, gate_convention convention, gate_type type);

/* An id and the scalars, of up to 64 bits each, that a failing gate_guard hands over. Since 0.2,
 * virtual objects may be among them, and the first may be the state of the frame that this one is
 * inlined in. The last value of such an outer state stands for this frame's result. */
GATE_API gate_ref gate_frame_state(gate_circuit *c, uint32_t id, const gate_ref *items,
                                   size_t count);
/* An id and the fields of an object, which lie from its address on as those of a C struct do. In a
 * frame state it stands for what the deoptimiser makes of them. Since 0.2. */
GATE_API gate_ref gate_virtual_object(gate_circuit *c, uint32_t id, const gate_ref *items,
                                      size_t count);
/* Gives a `collects` call a frame state, from which the caller can go on once the call has
 * returned. Or gives it a virtual object, as a promise that it does nothing but return a new object
 * with those fields; the call goes if the object does not escape. Since 0.2. */
GATE_API bool gate_ref_set_state(gate_circuit *c, gate_ref call, gate_ref state);
/* A new exported circuit that runs this one, which must verify, from the start of the block that
 * has the effect or end `ref`. Its parameters are `items`: the values that are live there, and the
 * glue. Those that are pure functions of the others may be left out. Since 0.2. */
GATE_API gate_circuit *gate_circuit_enter_at(gate_circuit *c, const char *name, gate_ref ref,
                                             const gate_ref *items, size_t count);
/* Whether a tagged value has one of a set of kinds, which is not empty. */
GATE_API gate_ref gate_is_kind(gate_circuit *c, gate_ref value, uint32_t kinds);
/* Promises that a tagged argument, load, call or tagged_from has one of a set of kinds. Returns
 * the gate that carries the promise: the same one, except for an argument. */
GATE_API gate_ref gate_declare_kinds(gate_circuit *c, gate_ref value, uint32_t kinds);

/* Ends the block by throwing a tagged value that is not the empty one: to the current catch label,
 * or else to the caller. */
GATE_API bool gate_throw(gate_circuit *c, gate_ref value);
/* Until the matching gate_end_catch, gate_throw and `throws` calls that leave an exception pending
 * put it in a tagged variable, empty the glue's slot and go to `handler`. */
GATE_API bool gate_begin_catch(gate_circuit *c, gate_label handler, gate_var exception);
/* Makes the catch label before the last gate_begin_catch the current one again. */
GATE_API bool gate_end_catch(gate_circuit *c);

#ifdef __cplusplus
}
#endif

#endif
