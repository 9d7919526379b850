/* What the host has told a module about its virtual machine. A zeroed description says nothing.
 *
 * The setters check their arguments: on failure they record the module's error, change nothing and
 * return 0 or false. Fields without a setter take any value. */
#ifndef LIBGATE_IR_VM_H
#define LIBGATE_IR_VM_H

#include "base/map.h"
#include "base/vec.h"
#include "ir/ids.h"
#include "target/target.h"

#include <gate/opcodes.h>
#include <gate/vm.h>

enum {
    LIMIT_STUB_INDEX = 1 << 20,
    LIMIT_GLUE_OFFSET = 1 << 30,
};

/* The attribute that holds, in decimal, the call-site id that the host chose for a call. */
#define VM_SITE_ATTRIBUTE "gate.site"
/* Passes write these two: see opt/sites.c. The second is a list, with spaces between its numbers.
 */
#define VM_COUNTED_ATTRIBUTE "gate.counted_site"
#define VM_INLINED_ATTRIBUTE "gate.inlined_at"

struct stub {
    name_id name;
    gate_stub_kind kind;
    uint32_t index; /* in its table */
    type_id signature;
    uint64_t unread; /* the regions that it is promised to leave alone */
    uint64_t unwritten;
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
    struct glue_layout glue[TARGET_COUNT];
    uint64_t empty;        /* the bits of the empty tagged value */
    uint64_t address_mask; /* turns a boxed reference into an address; 0 keeps every bit */
    stub_id deoptimizer;
    symbol_id invalidation_flag;
    VEC(struct stub) stubs; /* stub id n is item n - 1 */
    struct map stub_by_key; /* by name, and by table and index */
    VEC(struct kind) kinds;
};

/* What the host has said about one circuit. It holds no pointers. */
struct vm_circuit {
    uint32_t glue; /* the index of the glue argument plus one, or 0 */
    uint32_t frame_kind;
    bool is_entry;
    /* Lowering sets the rest. */
    bool is_inlined_late;    /* its lowered body will be copied into a caller */
    bool inherits_alloca;    /* from a body that will be copied into it */
    bool has_mapped_callers; /* a call with FLAG_STATEPOINT names it */
    gate_id root_slot;       /* the slot that its own calls with that flag record */
};

static inline void vm_copy(struct arena *arena, struct vm *to, const struct vm *from)
{
    *to = *from;
    vec_copy(arena, &to->stubs, &from->stubs);
    vec_copy(arena, &to->stub_by_key.entries, &from->stub_by_key.entries);
    table_copy(arena, &to->stub_by_key.index, &from->stub_by_key.index);
    vec_copy(arena, &to->kinds, &from->kinds);
}

/* Sets `is_set` itself. */
bool vm_set_glue_layout(struct module *m, const struct target *target, struct glue_layout layout);
/* The layout on the module's own target. */
const struct glue_layout *vm_glue_layout(const struct module *m);
bool vm_set_glue(struct graph *g, uint32_t index);
bool vm_set_address_mask(struct module *m, uint64_t mask);

/* A GATE_STUB_RUNTIME gains `collects`. */
stub_id vm_add_stub(struct module *m, struct stub stub);
stub_id vm_find_stub(const struct module *m, name_id name);
/* The circuit that defines a GATE_STUB_CIRCUIT, or 0. */
symbol_id vm_stub_circuit(const struct module *m, stub_id stub);
/* Where the glue holds a stub's function, on the module's target. */
uint32_t vm_stub_offset(const struct module *m, stub_id stub);
/* The runtime function whose entry lies at this offset in the glue, or 0. */
stub_id vm_runtime_stub_at(const struct module *m, uint32_t offset);
bool vm_set_deoptimizer(struct module *m, stub_id stub);
bool vm_set_invalidation_flag(struct module *m, symbol_id flag);

/* These give the kind's bit, or 0. */
uint32_t vm_add_kind(struct module *m, struct kind kind);
uint32_t vm_find_kind(const struct module *m, name_id name);
uint32_t vm_kind_of(const struct module *m, uint64_t bits);

/* Whether gates of an opcode have no type, and yet are operands. */
static inline bool vm_is_state(gate_opcode op)
{
    return op == GATE_OP_FRAME_STATE || op == GATE_OP_VIRTUAL_OBJECT;
}

/* These take any gate, and give 0 unless it is a call with such a last operand. */
gate_id vm_call_state(const struct graph *g, gate_id id);
gate_id vm_call_object(const struct graph *g, gate_id id);
/* The frame state of a guard or a call, which is its last input; or 0. */
gate_id vm_state_of(const struct graph *g, gate_id id);
/* The state of the frame that a `frame_state` is inlined in, or 0. */
gate_id vm_outer_state(const struct graph *g, gate_id state);
/* The frame states and virtual objects that a state is made of, each after its operands. */
id_vec vm_state_parts(struct arena *arena, const struct graph *g, gate_id state);
/* The index of the field of a `virtual_object` that has this offset and type, or -1. */
int32_t vm_find_field(const struct graph *g, gate_id object, uint64_t offset, type_id type);

/* Whether a type is a scalar of up to 64 bits, as in frame states and tail calls. */
bool vm_fits_word(const struct module *m, type_id type);
/* How entries of the glue's tables are loaded, so that the host may swap them at any time. */
access_id vm_table_access(struct module *m);
/* The text of a gate's attribute, or NULL. */
const char *vm_attribute(const struct graph *g, gate_id id, const char *key);
/* Sets `*id` if the host chose one for the call, or else if one was counted. False if what is
 * written there is no 32-bit number. */
bool vm_read_site(const struct graph *g, gate_id call, uint32_t *id);
/* Appends the sites at which a call was inlined, from the innermost out. False likewise. */
bool vm_read_inlined_at(struct arena *arena, const struct graph *g, gate_id call, id_vec *sites);

#endif
