/* What the files of the importer share.
 *
 * Every function fails as the constructors of ir/ do: it records the module's error and gives 0,
 * which the next one passes on. The loop over instructions stops at the first error. */
#ifndef LIBGATE_LLVM_IMPORT_IMPORTER_H
#define LIBGATE_LLVM_IMPORT_IMPORTER_H

#include "build/builder.h"
#include "ir/make.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

/* What the importer asks of functions, calls and their parameters. */
enum trait {
    TRAIT_SIGNEXT,
    TRAIT_ZEROEXT,
    TRAIT_BYVAL,
    TRAIT_SRET,
    TRAIT_NOALIAS,
    TRAIT_ALIGN,
    TRAIT_ALIGNSTACK,
    TRAIT_ELEMENTTYPE,
    TRAIT_RETURNS_TWICE,
    TRAIT_NORETURN,
    TRAIT_COLD,
    TRAIT_NOINLINE,
    TRAIT_ALWAYSINLINE,
    TRAIT_INLINEHINT,
    TRAIT_WILLRETURN,
    TRAIT_MEMORY,
    TRAIT_NOBUILTIN,
    TRAIT_NULL_IS_VALID,
    TRAIT_SSP,
    TRAIT_SSPSTRONG,
    TRAIT_SSPREQ,
    TRAIT_NOREDZONE,
    TRAIT_NOIMPLICITFLOAT,
    TRAIT_COUNT
};

/* The attributes at one index of a function or call; NULL where one is absent. */
struct traits {
    LLVMAttributeRef of[TRAIT_COUNT];
};

/* The function being imported. All of it goes with `arena`. */
struct body {
    struct arena *arena;
    struct graph *graph;
    struct builder *builder;
    struct map gates;             /* by LLVM value */
    struct map labels;            /* by LLVM block */
    struct map edges;             /* by two labels: one more than a position in `incoming` */
    VEC(LLVMValueRef) incoming;   /* for each edge, the value of each phi at its end */
    VEC(struct arrival) arrivals; /* by label */
    id_vec waiting;               /* labels that are jumped to, and not imported yet */
    VEC(struct local) locals;
    struct map local_numbers; /* by `alloca`: one more than a position in `locals` */
    bool keeps_memory;        /* it calls setjmp, after which only memory is as it was left */
    label_id current;         /* 0 in the entry block */
};

struct importer {
    struct module *module;
    struct arena *arena; /* lasts as long as the import, and so do LLVM's objects */
    LLVMContextRef context;
    LLVMModuleRef input;
    LLVMBuilderRef folder;    /* is given constants alone, and so builds nothing */
    LLVMTargetDataRef layout; /* NULL unless the input states one */
    LLVMValueRef owner;       /* the symbol and */
    LLVMValueRef instruction; /* the instruction at hand, for messages */
    uint32_t depth;           /* of the type or constant at hand */

    /* By LLVM's own pointers. */
    struct map storage_types;
    struct map value_types;
    struct map constants;
    struct map symbols;
    struct map inline_bodies; /* the circuits of `available_externally` functions */
    struct map block_numbers; /* of blocks whose address is taken */
    struct map intrinsics;    /* one more than a row of the table */
    struct map regions;       /* by access tag: one more than the set */

    id_vec traits; /* by LLVM's number for an attribute: one more than the trait */
    VEC(struct string_attribute) strings;
    struct map string_numbers;    /* by LLVM's attribute: one more than a position in `strings` */
    VEC(LLVMAttributeRef) listed; /* the attributes at hand */
    struct map hint_kinds;        /* by one more than LLVM's number for a kind of metadata */
    const char *last_features;    /* of the last function, and */
    const char *last_carried_features; /* what was carried of them */
    bool has_no_builtins;              /* some function takes no name for the C library's */
    unsigned tbaa_kind;
    unsigned profile_kind;
    unsigned lifetime_start; /* the numbers of two intrinsics */
    unsigned lifetime_end;
    LLVMValueRef tbaa_root;
    struct body body;
};

#define FOR_EACH_INPUT(im, Kind, value)                                                            \
    for (LLVMValueRef value = LLVMGetFirst##Kind((im)->input); (value);                            \
         (value) = LLVMGetNext##Kind(value))

static inline uint32_t import_recall(const struct map *map, const void *key)
{
    return (uint32_t)map_get(map, (uintptr_t)key);
}

static inline uint32_t import_remember(struct arena *arena, struct map *map, const void *key,
                                       uint32_t id)
{
    map_put(arena, map, (uintptr_t)key, id);
    return id;
}

/* import.c */

/* Records that circuits cannot represent something, named by a noun phrase. Returns false. */
bool import_refuse(struct importer *im, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* A string that LLVM has allocated, to be freed with the importer. */
const char *import_own_text(struct importer *im, char *text);
/* Goes one level down a type or constant, or fails at the limit. The caller comes back up. */
bool import_descend(struct importer *im);

/* type.c */

/* A type that describes memory, in which a float of another format is an integer of its size. */
type_id import_storage_type(struct importer *im, LLVMTypeRef type);
/* The type of a value. A vector of pointers is one of integers. */
type_id import_type(struct importer *im, LLVMTypeRef type);
type_id import_type_of(struct importer *im, LLVMValueRef value);

/* attribute.c */

void import_learn_traits(struct importer *im);
/* Adds the attributes at an index of a function or a call, and refuses those that are unknown. */
void import_read_traits(struct importer *im, LLVMValueRef owner, LLVMAttributeIndex index,
                        struct traits *traits);
bool import_check_call_attributes(struct importer *im, LLVMValueRef call);
/* Gives a circuit what its function asks of the code generator. All symbols have been added. */
bool import_function_attributes(struct importer *im, LLVMValueRef function, symbol_id circuit);

/* processor.c */

/* Carries a function's "target-cpu" and "target-features", which may be empty. */
bool import_processor(struct importer *im, symbol_id circuit, const char *cpu,
                      const char *features);

/* metadata.c */

void import_learn_metadata(struct importer *im);
/* These refuse what is unknown: on an instruction, a function or a global; and on the module. */
bool import_check_metadata(struct importer *im, LLVMValueRef owner);
bool import_check_module_metadata(struct importer *im);
/* Gives every definition the hardening that the module's flags ask for. */
void import_module_flags(struct importer *im);

/* placement.c */

/* The last step, since it destroys the input. */
bool import_check_placement(struct importer *im);

/* signature.c */

/* The signature of a function or a call. */
type_id import_signature(struct importer *im, LLVMValueRef owner);

/* constant.c */

/* A symbol plus an offset, or without a symbol a number. */
struct relocatable {
    symbol_id symbol;
    uint64_t offset;
};

constant_id import_constant(struct importer *im, LLVMValueRef value);
/* The 64 bits of a constant integer that start at this multiple of 64. */
uint64_t import_word(struct importer *im, LLVMValueRef number, uint32_t index);
/* Evaluates a constant pointer or integer of at most 64 bits. */
bool import_relocatable(struct importer *im, LLVMValueRef value, struct relocatable *location);
/* The number that stands for a block's address. It is never 0. */
uint32_t import_block_number(struct importer *im, LLVMBasicBlockRef block);

/* symbol.c */

/* Adds every symbol, and the initialisers of globals. */
bool import_symbols(struct importer *im);
/* The circuit that a function's body goes into, or 0. */
symbol_id import_circuit_of(const struct importer *im, LLVMValueRef function);
/* Whether a global is a table of 32-bit distances, which is imported as one of pointers. */
bool import_is_relative_table(LLVMValueRef global);

/* locals.c */

/* Makes a variable of an `alloca`, if it can be one. */
bool import_as_local(struct importer *im, LLVMValueRef alloca);
/* NULL unless the address is such an `alloca`. */
struct local *import_find_local(struct importer *im, LLVMValueRef address);
gate_id import_get_local(struct importer *im, const struct local *local);
void import_set_local(struct importer *im, struct local *local, gate_id value);

/* control.c */

name_id import_name(struct importer *im, LLVMValueRef value);
bool import_body(struct importer *im, LLVMValueRef function, symbol_id circuit);

/* value.c */

gate_id import_value(struct importer *im, LLVMValueRef value);
gate_id import_operand(struct importer *im, LLVMValueRef user, unsigned index);
/* The value, if any, of a constant expression or of an instruction other than a phi or an end. */
gate_id import_operation(struct importer *im, LLVMValueRef user, LLVMOpcode opcode);
/* The flags that an instruction's fast-math flags come to. */
uint32_t import_fast_math(LLVMValueRef instruction);
/* A pointer as an integer, and such an integer as a value of `type`. Others stay as they are. */
gate_id import_to_integer(struct importer *im, gate_id value);
gate_id import_from_integer(struct importer *im, gate_id value, LLVMTypeRef type);
/* The opcode that an `icmp` comes to. */
gate_opcode import_integer_predicate(LLVMValueRef comparison);

/* wide.c */

/* Whether a value is an integer of more than 128 bits, which the next three stand in for. */
bool import_is_wide(LLVMValueRef value);
type_id import_wide_type(struct importer *im, LLVMValueRef value);
gate_id import_wide_constant(struct importer *im, LLVMValueRef value);
/* An instruction that gives such a value, or has one as its first operand. */
gate_id import_wide_operation(struct importer *im, LLVMValueRef user, LLVMOpcode opcode);

/* memory.c */

gate_id import_slot(struct importer *im, LLVMValueRef alloca);
gate_id import_element(struct importer *im, LLVMValueRef element);
gate_id import_load(struct importer *im, LLVMValueRef load);
gate_id import_store(struct importer *im, LLVMValueRef store);
gate_id import_update(struct importer *im, LLVMValueRef update);
gate_id import_exchange(struct importer *im, LLVMValueRef exchange);
gate_id import_fence(struct importer *im, LLVMValueRef fence);
/* A call of llvm.memcpy, llvm.memmove or llvm.memset. */
gate_id import_masked(struct importer *im, LLVMValueRef call, gate_opcode op);
gate_id import_range(struct importer *im, LLVMValueRef call, gate_opcode op);

/* call.c */

gate_id import_call(struct importer *im, LLVMValueRef call);

/* intrinsic.c */

gate_id import_intrinsic(struct importer *im, LLVMValueRef call);
/* Whether a value is a call of the intrinsic with this name, less its types. */
bool import_calls_intrinsic(LLVMValueRef value, const char *name);

/* math.c: the intrinsics that take more than one gate. */

/* Calls the C library's function of this name, or its twin for f32, lane by lane. */
gate_id import_library_call(struct importer *im, LLVMValueRef call, const char *name);
gate_id import_float_class(struct importer *im, LLVMValueRef call);

/* hint.c */

/* The regions that an access's type tag comes to; 0 for all. */
uint64_t import_regions(struct importer *im, LLVMValueRef access);
/* The weight of each successor of a branch or switch; 0 where nothing is known. */
uint32_t *import_weights(struct importer *im, LLVMValueRef end);

/* Adds a pure gate, or an effect to the block at hand. */
#define ADD(im, ...) builder_add((im)->body.builder, &(struct spec){__VA_ARGS__})

#endif
