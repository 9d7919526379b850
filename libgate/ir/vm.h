/* What the host has told a module about its virtual machine. A zeroed description says nothing. */
#ifndef LIBGATE_IR_VM_H
#define LIBGATE_IR_VM_H

#include "base/vec.h"
#include "ir/ids.h"
#include "ir/target.h"

enum stub_kind {
    STUB_RUNTIME,
    STUB_RUNTIME_NO_GC,
    STUB_CIRCUIT
};

struct stub {
    name_id name;
    enum stub_kind kind;
    uint32_t index; /* in its table */
    type_id signature;
};

/* Offsets in the glue. */
struct glue_layout {
    bool is_set;
    uint32_t runtime_table;
    uint32_t stub_table;
    uint32_t current_frame;
    uint32_t pending_exception;
};

/* A tagged value has a kind if `(bits & mask) == pattern`. Sets of kinds are bits by index, and
 * where a gate declares its kinds, 0 declares nothing. */
struct kind {
    name_id name;
    uint64_t mask;
    uint64_t pattern;
};

struct vm {
    struct glue_layout glue[ARCH_COUNT];
    uint64_t empty;        /* the bits of the empty tagged value */
    uint64_t address_mask; /* turns a boxed reference into an address; 0 keeps every bit */
    stub_id deoptimizer;
    VEC(struct stub) stubs; /* stub id n is item n - 1 */
    VEC(struct kind) kinds;
};

/* What the host has said about one circuit. It holds no pointers. */
struct vm_circuit {
    uint32_t glue; /* the index of the glue argument plus one, or 0 */
    uint32_t frame_kind;
    bool is_entry;
    /* Set by lowering for stack maps: the slot that calls with FLAG_STATEPOINT record. */
    gate_id root_slot;
};

static inline void vm_copy(struct arena *arena, struct vm *to, const struct vm *from)
{
    *to = *from;
    vec_copy(arena, &to->stubs, &from->stubs);
    vec_copy(arena, &to->kinds, &from->kinds);
}

#endif
