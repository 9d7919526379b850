/* The state and helpers that the files of this folder share while they turn a part into LLVM IR.
 * Its circuits are legal (lower/legalize), so each gate has its counterpart there.
 *
 * LLVM's layout of types is never relied on, since it differs from libgate's for wide vectors and
 * leaves the spare bits of odd integers undefined: memory is bytes at libgate's offsets, and LLVM's
 * structs and arrays serve as values only. Each block becomes at most one of LLVM's. */
#ifndef LIBGATE_LLVM_EMIT_EMITTER_H
#define LIBGATE_LLVM_EMIT_EMITTER_H

#include "ir/graph.h"
#include "llvm/generate.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

struct emitter {
    struct arena *arena;
    const struct module *m;
    const struct llvm_settings *settings;
    const struct part *part;
    struct error *error;
    LLVMTargetMachineRef machine;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMTypeRef *types;    /* by type id; made when first asked for */
    LLVMValueRef *symbols; /* by symbol id; likewise */
    VEC(LLVMMetadataRef) scope_lists;
    struct map scope_list_of; /* from a set of regions to its place in those, plus one */
    struct debug *debug;      /* or NULL */
    bool has_captures;

    /* For the repairs. */
    bool defeats_armv7_level_0; /* it has an atomic access or divides vectors */
    bool has_uneven_vectors;    /* their number of lanes is no power of two */
    bool has_uneven_masks;      /* such vectors of i1 */
    bool has_packed_lanes;
    bool has_floats;
    struct unknowns {
        LLVMValueRef function;
        struct map by_type; /* the unknown constants that it has loaded */
    } unknowns;
    uint32_t hidden_comparisons;
    struct map recurrences;        /* by LLVM value */
    struct map fenced_comparisons; /* how many, by LLVM function */
    VEC(LLVMValueRef) work;        /* empty between repairs */

    /* The circuit under way. */
    const struct graph *g;
    struct arena *scratch; /* goes when the circuit is done */
    LLVMValueRef function;
    LLVMValueRef *values;         /* by gate id */
    VEC(LLVMValueRef) insertions; /* into structs and arrays, in order */
};

/* An array and its length, as two arguments. */
#define LIST(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)
#define VALUES(...) LIST(LLVMValueRef, __VA_ARGS__)
#define TYPES(...) LIST(LLVMTypeRef, __VA_ARGS__)

static inline LLVMValueRef operand(const struct emitter *e, gate_id id, uint32_t index)
{
    return e->values[graph_value(e->g, id, index)];
}

static inline type_id operand_type(const struct emitter *e, gate_id id, uint32_t index)
{
    return graph_type(e->g, graph_value(e->g, id, index));
}

static inline bool llvm_has_fault(const struct emitter *e, enum llvm_fault fault)
{
    return e->m->target->legality->llvm_faults & fault;
}

/* module.c */

/* Fills the empty module. False, with the error, if a name cannot be written. */
bool emit_module(struct emitter *e);
/* The address of a symbol, declared if the part does not define it. */
LLVMValueRef emit_symbol(struct emitter *e, symbol_id id);

/* type.c */

LLVMTypeRef emit_type(struct emitter *e, type_id id);
/* A type of the same size, for slots, globals and strides. Its alignment means nothing. */
LLVMTypeRef emit_storage_type(struct emitter *e, type_id id);
LLVMTypeRef emit_int_type(const struct emitter *e, uint32_t bits);
/* A vector's element; any other type itself. */
LLVMTypeRef emit_lane_type(LLVMTypeRef type);
/* The width of a lane, in a vector of integers; else 0. */
uint32_t emit_lane_bits(LLVMTypeRef type);
LLVMTypeRef emit_intptr_type(const struct emitter *e);
/* `lane`, or a vector of it with as many lanes as `like` if that is a vector. */
LLVMTypeRef emit_type_like(LLVMTypeRef like, LLVMTypeRef lane);
/* An integer, or a vector with it in every lane. */
LLVMValueRef emit_int(LLVMTypeRef type, uint128 bits);
LLVMValueRef emit_i32(const struct emitter *e, uint32_t value);
/* A constant that holds no address, as a value. */
LLVMValueRef emit_constant(struct emitter *e, constant_id id);
/* Any constant, as the initialiser of a global. */
LLVMValueRef emit_initializer(struct emitter *e, constant_id id);
LLVMTypeRef emit_initializer_type(struct emitter *e, constant_id id);
LLVMValueRef emit_symbol_offset(struct emitter *e, symbol_id symbol, int64_t offset);

/* circuit.c */

void emit_circuit(struct emitter *e, symbol_id id);

/* The groups of opcodes. Each gives the gate's value, if it has one. */

/* The Integer and Checked groups. */
LLVMValueRef emit_integer(struct emitter *e, gate_id id);
LLVMValueRef emit_float(struct emitter *e, gate_id id);
LLVMValueRef emit_compare(struct emitter *e, gate_id id);
LLVMValueRef emit_convert(struct emitter *e, gate_id id);
LLVMValueRef emit_memory(struct emitter *e, gate_id id);
LLVMValueRef emit_aggregate(struct emitter *e, gate_id id);
/* `call` and `tail_call`. */
LLVMValueRef emit_call(struct emitter *e, gate_id id);
LLVMValueRef emit_opaque(struct emitter *e, gate_id id);

/* sites.c */

/* Has `emit` write a gate, and gives that code a site if it needs one. */
LLVMValueRef emit_at_site(struct emitter *e, gate_id id,
                          LLVMValueRef (*emit)(struct emitter *, gate_id));

/* statepoints.c */

LLVMValueRef emit_mapped_call(struct emitter *e, gate_id id);
/* An `opaque` with FLAG_CAPTURE. Its values have this tag: see repair/located_values.c. */
#define LOCATED_TAG "gate.located"
LLVMValueRef emit_capture(struct emitter *e, gate_id id);
/* A copy of a capture, with the tag that the code generator knows. */
void emit_retagged_capture(struct emitter *e, LLVMValueRef capture);

/* special.c */

LLVMValueRef emit_special(struct emitter *e, gate_id id);
void emit_pause(struct emitter *e, gate_id id);

/* aggregate.c */

/* A vector of this type with the value in every lane. */
LLVMValueRef emit_splat(struct emitter *e, LLVMValueRef lane, LLVMTypeRef type);

/* float.c */

/* Puts the fast-math flags on an instruction, and returns it. */
LLVMValueRef emit_fast_math(LLVMValueRef value, uint32_t flags);

/* members.c */

/* A field of a struct, or an element of an array. */
LLVMValueRef emit_member(struct emitter *e, LLVMValueRef whole, unsigned index);
/* The struct or array with another value there. */
LLVMValueRef emit_with_member(struct emitter *e, LLVMValueRef whole, LLVMValueRef member,
                              unsigned index);
/* Erases those of the finished circuit's insertions that emit_member has made needless. */
void emit_drop_insertions(struct emitter *e);
/* These take values of any type. */
LLVMValueRef emit_select(struct emitter *e, type_id type, LLVMValueRef condition, LLVMValueRef a,
                         LLVMValueRef b);
LLVMValueRef emit_freeze(struct emitter *e, type_id type, LLVMValueRef value);
LLVMValueRef emit_selector(struct emitter *e, type_id type);
/* Gives a selector its value for the way from a finished block. */
void emit_incoming(struct emitter *e, type_id type, LLVMValueRef selector, LLVMValueRef value,
                   LLVMBasicBlockRef from);

/* memory.c */

LLVMValueRef emit_slot(struct emitter *e, type_id type, uint32_t alignment);
void emit_store(struct emitter *e, type_id type, LLVMValueRef value, LLVMValueRef address,
                access_id access);

/* call.c */

LLVMValueRef emit_intrinsic_declaration(struct emitter *e, const char *name, LLVMTypeRef *types,
                                        size_t count);
/* Calls the intrinsic of this name, overloaded on these types. */
LLVMValueRef emit_intrinsic(struct emitter *e, const char *name, LLVMTypeRef *types,
                            size_t type_count, LLVMValueRef *arguments, unsigned count);
/* The same for one that is overloaded on the type of its first argument alone. */
LLVMValueRef emit_generic(struct emitter *e, const char *name, LLVMValueRef *arguments,
                          unsigned count);
struct inline_assembly {
    const char *text;        /* NULL for none */
    const char *constraints; /* if they start with an output, that has the argument's type */
    LLVMValueRef argument;   /* NULL for none */
    bool is_pure;
};
LLVMValueRef emit_assembly(struct emitter *e, struct inline_assembly assembly);
/* Makes LLVM believe that any later call may read and write the memory at an address. */
void emit_escape(struct emitter *e, LLVMValueRef address);

/* attribute.c */

/* Gives a function its convention, and the attributes of its signature and its symbol. */
void emit_function_attributes(struct emitter *e, LLVMValueRef function, symbol_id id);
/* Adds those that concern the body of the circuit under way. */
void emit_circuit_attributes(struct emitter *e, bool needs_own_frame);
/* Gives a function or a call an attribute whose value, if any, is 0. */
void emit_flag(const struct emitter *e, LLVMValueRef owner, const char *name);
/* Says what an argument of an intrinsic points to. */
void emit_element_type(struct emitter *e, LLVMValueRef call, uint32_t argument, LLVMTypeRef type);
/* Gives a call its convention and attributes. Its arguments start at LLVM's `first_argument`. */
void emit_call_attributes(struct emitter *e, LLVMValueRef call, type_id type,
                          uint32_t first_argument);
void emit_metadata(const struct emitter *e, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef node);

/* codegen.c */

/* Tells LLVM what the symbols of a finished part ask of the code generator. Records an error for a
 * value that LLVM would not know. */
void emit_codegen_attributes(struct emitter *e);
LLVMThreadLocalMode emit_tls_model(struct emitter *e, symbol_id id);

/* debug.c: these are called only if `lines` are asked for, and those for variables with `debug`. */

void debug_begin_module(struct emitter *e);
void debug_end_module(struct emitter *e);
void debug_global(struct emitter *e, symbol_id id);
/* With the builder in the circuit's empty entry block. */
void debug_begin_circuit(struct emitter *e);
/* Gives the instructions that follow a gate's source position. */
void debug_locate(struct emitter *e, gate_id id);
/* Shows the debugger a `watch`, or a gate that has a name, once it is emitted. */
void debug_watch(struct emitter *e, gate_id id);

#endif
