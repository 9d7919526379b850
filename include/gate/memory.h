/* Stack slots, addresses, and loads and stores with their descriptions. */
#ifndef GATE_MEMORY_H
#define GATE_MEMORY_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The orderings of C11. */
typedef enum gate_ordering {
    GATE_ORDERING_NONE = 0, /* not atomic */
    GATE_ORDERING_RELAXED = 1,
    GATE_ORDERING_ACQUIRE = 2,
    GATE_ORDERING_RELEASE = 3,
    GATE_ORDERING_ACQ_REL = 4,
    GATE_ORDERING_SEQ_CST = 5
} gate_ordering;

/* How gate_atomic_rmw combines memory with its operand. Only xchg takes ptr and tagged. */
typedef enum gate_rmw {
    GATE_RMW_XCHG = 0,
    GATE_RMW_ADD = 1,
    GATE_RMW_SUB = 2,
    GATE_RMW_AND = 3,
    GATE_RMW_NAND = 4,
    GATE_RMW_OR = 5,
    GATE_RMW_XOR = 6,
    GATE_RMW_SMIN = 7,
    GATE_RMW_SMAX = 8,
    GATE_RMW_UMIN = 9,
    GATE_RMW_UMAX = 10
} gate_rmw;

/* The region of this name, made if it is new. A module has up to 64. */
GATE_API gate_region gate_region_get(gate_module *m, const char *name);

/* The plain description: naturally aligned, neither volatile nor atomic, in every region. */
GATE_API gate_access gate_access_plain(gate_module *m);
/* The description with an alignment in bytes, or 0 for the natural one. */
GATE_API gate_access gate_access_with_alignment(gate_module *m, gate_access access,
                                                uint32_t alignment);
/* The description, volatile or not. Volatile accesses are never reordered, merged or dropped. */
GATE_API gate_access gate_access_with_volatile(gate_module *m, gate_access access,
                                               bool is_volatile);
/* The description with an atomic ordering. */
GATE_API gate_access gate_access_with_ordering(gate_module *m, gate_access access,
                                               gate_ordering ordering);
/* The description of a load, invariant or not. That is a promise: what it has read does not change
 * for the rest of the call, so no store or call comes between it and the next. Since 0.2. */
GATE_API gate_access gate_access_with_invariant(gate_module *m, gate_access access,
                                                bool is_invariant);
/* The description with one more region. Two accesses that both name regions, and have none in
 * common, are promised not to overlap. */
GATE_API gate_access gate_access_with_region(gate_module *m, gate_access access,
                                             gate_region region);
/* The description of a load, store or atomic update whose fault is a trap with this code; 0 for
 * none. It is never dropped, nor reordered with other effects. <gate/trap.h> has the host's part.
 * Since 0.2. */
GATE_API gate_access gate_access_with_trap(gate_module *m, gate_access access, uint32_t code);
/* That code, or 0. Since 0.2. */
GATE_API uint32_t gate_access_trap(gate_module *m, gate_access access);
/* A description's alignment in bytes; 0 for the natural one. */
GATE_API uint32_t gate_access_alignment(gate_module *m, gate_access access);
/* Whether a description is volatile. */
GATE_API bool gate_access_is_volatile(gate_module *m, gate_access access);
/* A description's atomic ordering. */
GATE_API gate_ordering gate_access_ordering(gate_module *m, gate_access access);
/* Whether the regions of two descriptions let them overlap. */
GATE_API bool gate_access_may_alias(gate_module *m, gate_access a, gate_access b);

/* The address of stack space for one value, which lasts the whole call. An alignment of 0 is the
 * type's own. */
GATE_API gate_ref gate_slot(gate_circuit *c, gate_type type, uint32_t alignment);
/* The address of `size` new bytes of stack. An alignment of 0 is the stack's own. */
GATE_API gate_ref gate_alloca(gate_circuit *c, gate_ref size, uint32_t alignment);
/* The address reached by indices: the first steps over whole values of `type`, the others go into
 * arrays and, as constants, structs. `flags` is 0 or GATE_FLAG_INBOUNDS. */
GATE_API gate_ref gate_element(gate_circuit *c, gate_type type, gate_ref pointer,
                               const gate_ref *items, size_t count, uint64_t flags);
/* The address of a field of the struct at `pointer`. */
GATE_API gate_ref gate_field(gate_circuit *c, gate_type type, gate_ref pointer, uint32_t index);

/* A plain load. */
GATE_API gate_ref gate_load(gate_circuit *c, gate_type type, gate_ref address);
/* A plain store. Like every effect it is a gate, though one without a value. */
GATE_API gate_ref gate_store(gate_circuit *c, gate_ref address, gate_ref value);
/* A described load from `offset` bytes past a ptr or a tagged reference. */
GATE_API gate_ref gate_load_at(gate_circuit *c, gate_type type, gate_ref base, gate_ref offset,
                               gate_access access);
/* A described store to `offset` bytes past a ptr or a tagged reference. */
GATE_API gate_ref gate_store_at(gate_circuit *c, gate_ref base, gate_ref offset, gate_ref value,
                                gate_access access);
/* Combines memory with a value in one step, and gives what was there. `access` must be atomic. */
GATE_API gate_ref gate_atomic_rmw(gate_circuit *c, gate_rmw operation, gate_ref base,
                                  gate_ref offset, gate_ref value, gate_access access);
/* Stores `value` if memory holds `expected`, and gives what was there. `access` must be atomic.
 * Since 0.2, this alone among atomics takes i128 too. */
GATE_API gate_ref gate_cmpxchg(gate_circuit *c, gate_ref base, gate_ref offset, gate_ref expected,
                               gate_ref value, gate_access access);
/* Loads the lanes of a vector for which `mask` is 1; the others are zero, and their memory is not
 * touched. Here and in the next three, an alignment is that of each lane. Since 0.2. */
GATE_API gate_ref gate_masked_load(gate_circuit *c, gate_type type, gate_ref address, gate_ref mask,
                                   gate_access access);
/* Stores the lanes of a vector for which `mask` is 1. Since 0.2. */
GATE_API gate_ref gate_masked_store(gate_circuit *c, gate_ref address, gate_ref value,
                                    gate_ref mask, gate_access access);
/* A masked load of each lane from its own signed i32 or i64 offset in bytes. Since 0.2. */
GATE_API gate_ref gate_gather(gate_circuit *c, gate_type type, gate_ref base, gate_ref offsets,
                              gate_ref mask, gate_access access);
/* A masked store of each lane at its own offset, in lane order. Since 0.2. */
GATE_API gate_ref gate_scatter(gate_circuit *c, gate_ref base, gate_ref offsets, gate_ref value,
                               gate_ref mask, gate_access access);
/* Copies `length` (i32 or i64) bytes between ranges that are equal or do not overlap. */
GATE_API gate_ref gate_memcpy(gate_circuit *c, gate_ref to, gate_ref from, gate_ref length,
                              gate_access to_access, gate_access from_access);
/* Copies `length` (i32 or i64) bytes between ranges that may overlap. */
GATE_API gate_ref gate_memmove(gate_circuit *c, gate_ref to, gate_ref from, gate_ref length,
                               gate_access to_access, gate_access from_access);
/* Fills `length` (i32 or i64) bytes with an i8. */
GATE_API gate_ref gate_memset(gate_circuit *c, gate_ref to, gate_ref byte, gate_ref length,
                              gate_access access);
/* As gate_memcpy, at offsets in bytes past ptr or tagged references. Since 0.2. */
GATE_API gate_ref gate_memcpy_at(gate_circuit *c, gate_ref to, gate_ref to_offset, gate_ref from,
                                 gate_ref from_offset, gate_ref length, gate_access to_access,
                                 gate_access from_access);
/* As gate_memmove, likewise. Since 0.2. */
GATE_API gate_ref gate_memmove_at(gate_circuit *c, gate_ref to, gate_ref to_offset, gate_ref from,
                                  gate_ref from_offset, gate_ref length, gate_access to_access,
                                  gate_access from_access);
/* As gate_memset, likewise. Since 0.2. */
GATE_API gate_ref gate_memset_at(gate_circuit *c, gate_ref to, gate_ref offset, gate_ref byte,
                                 gate_ref length, gate_access access);
/* Orders accesses between threads: acquire or stronger. */
GATE_API gate_ref gate_fence(gate_circuit *c, gate_ordering ordering);
/* Hints that an address will be used soon, with a locality from 0 (none) to 3. */
GATE_API gate_ref gate_prefetch(gate_circuit *c, gate_ref address, bool for_writing,
                                uint32_t locality);

#ifdef __cplusplus
}
#endif

#endif
