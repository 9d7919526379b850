/* The names that a module defines and imports: circuits, globals, imports and aliases. */
#ifndef GATE_SYMBOL_H
#define GATE_SYMBOL_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a symbol names. */
typedef enum gate_symbol_kind {
    GATE_SYMBOL_INVALID = 0,
    GATE_SYMBOL_CIRCUIT = 1,
    GATE_SYMBOL_GLOBAL = 2,
    GATE_SYMBOL_IMPORT = 3, /* a function or data defined elsewhere */
    GATE_SYMBOL_ALIAS = 4
} gate_symbol_kind;

/* Who can see a symbol. */
typedef enum gate_linkage {
    GATE_LINKAGE_EXPORT = 0,
    GATE_LINKAGE_HIDDEN = 1,   /* other objects of the same program or shared library */
    GATE_LINKAGE_INTERNAL = 2, /* this module alone */
    GATE_LINKAGE_WEAK = 3      /* a definition that another may replace; an import that may be 0 */
} gate_linkage;

/* Properties of a symbol. The first six are for functions, the next two for data. */
typedef enum gate_symbol_flag {
    GATE_SYMBOL_NORETURN = 1,
    GATE_SYMBOL_COLD = 2,
    GATE_SYMBOL_NOINLINE = 4,
    GATE_SYMBOL_ALWAYS_INLINE = 8,
    GATE_SYMBOL_READONLY = 16, /* a promise: it returns, and writes no memory */
    GATE_SYMBOL_READNONE = 32, /* a promise: it returns, and touches no memory */
    GATE_SYMBOL_CONSTANT = 64,
    GATE_SYMBOL_THREAD_LOCAL = 128,
    GATE_SYMBOL_MERGEABLE = 256,    /* its address need not be unique */
    GATE_SYMBOL_KEEP = 512,         /* emitted even if nothing uses it */
    GATE_SYMBOL_INLINE_HINT = 1024, /* for functions: worth inlining at a larger size */
    GATE_SYMBOL_C_RULES = 2048,     /* a promise, since 0.2: it keeps the rules of C for its kind */
    GATE_SYMBOL_HIDDEN = 4096,      /* since 0.2: though weak, it is seen only as a hidden one is */
    GATE_SYMBOL_PROTECTED = 8192,   /* since 0.2: a shared library's own uses reach its own */
    GATE_SYMBOL_COMMON = 16384, /* since 0.2, for weak data that is zero: the largest is linked */
    GATE_SYMBOL_RETAIN = 32768, /* since 0.2: linkers keep it too; this sets KEEP as well */
    GATE_SYMBOL_NO_BUILTIN = 65536,  /* since 0.2, for circuits: no loop becomes a library call */
    GATE_SYMBOL_INLINE_ONLY = 131072 /* since 0.2: calls that are not inlined take an import */
} gate_symbol_flag;

/* A new exported circuit with its entry bound. The module owns it. */
GATE_API gate_circuit *gate_circuit_new(gate_module *m, const char *name, gate_type signature);
/* A new internal circuit. If the name is taken, the symbol gets one made from it. */
GATE_API gate_circuit *gate_circuit_new_unique(gate_module *m, const char *name,
                                               gate_type signature);
/* The module that owns a circuit. */
GATE_API gate_module *gate_circuit_module(gate_circuit *c);
/* A circuit's symbol. */
GATE_API gate_symbol gate_circuit_symbol(gate_circuit *c);

/* A new exported global, zero at first. */
GATE_API gate_symbol gate_global_new(gate_module *m, const char *name, gate_type type);
/* A new internal global. If the name is taken, the symbol gets one made from it. */
GATE_API gate_symbol gate_global_new_unique(gate_module *m, const char *name, gate_type type);
/* The global of this name, made as by gate_global_new if there is none. The types must agree. */
GATE_API gate_symbol gate_global_find_or_new(gate_module *m, const char *name, gate_type type);
/* Sets a global's first value. */
GATE_API bool gate_global_set_initializer(gate_module *m, gate_symbol global, gate_constant value);
/* A global's first value. */
GATE_API gate_constant gate_global_initializer(gate_module *m, gate_symbol global);
/* Declares a function (if `type` is a signature) or data that is defined elsewhere. Importing a
 * name again with the same type gives the same symbol. */
GATE_API gate_symbol gate_import(gate_module *m, const char *name, gate_type type);
/* A second name for a circuit, or for a place `offset` bytes into a global. */
GATE_API gate_symbol gate_alias_new(gate_module *m, const char *name, gate_symbol target,
                                    int64_t offset);
/* Has a function without parameters run when the code is loaded; low priorities, from 0 to 65535,
 * run first. */
GATE_API bool gate_module_add_constructor(gate_module *m, gate_symbol function, uint32_t priority);
/* Has a function without parameters run when the code is unloaded; low priorities run last. */
GATE_API bool gate_module_add_destructor(gate_module *m, gate_symbol function, uint32_t priority);

/* The symbol of this name. NULL, without an error, if there is none. */
GATE_API gate_symbol gate_module_find_symbol(gate_module *m, const char *name);
/* The first symbol in the module's order; NULL if there is none. */
GATE_API gate_symbol gate_module_first_symbol(gate_module *m);
/* The next symbol in the module's order; NULL after the last. */
GATE_API gate_symbol gate_symbol_next(gate_module *m, gate_symbol symbol);
/* Moves a symbol in the module's order, to just before another. */
GATE_API bool gate_symbol_move_before(gate_module *m, gate_symbol symbol, gate_symbol other);
/* Moves a symbol in the module's order, to just after another. */
GATE_API bool gate_symbol_move_after(gate_module *m, gate_symbol symbol, gate_symbol other);

/* What a symbol names. */
GATE_API gate_symbol_kind gate_symbol_get_kind(gate_module *m, gate_symbol symbol);
/* The name that is unique in the module. The module owns the string. */
GATE_API const char *gate_symbol_name(gate_module *m, gate_symbol symbol);
/* The name that was asked for. The module owns the string. */
GATE_API const char *gate_symbol_given_name(gate_module *m, gate_symbol symbol);
/* A function's signature, or the type of data. */
GATE_API gate_type gate_symbol_type(gate_module *m, gate_symbol symbol);
/* The circuit that a symbol names. NULL, without an error, for other symbols. */
GATE_API gate_circuit *gate_symbol_circuit(gate_module *m, gate_symbol symbol);
/* Who can see a symbol. */
GATE_API gate_linkage gate_symbol_linkage(gate_module *m, gate_symbol symbol);
/* Sets who can see a symbol. An import cannot be internal. */
GATE_API bool gate_symbol_set_linkage(gate_module *m, gate_symbol symbol, gate_linkage linkage);
/* A symbol's gate_symbol_flag bits. */
GATE_API uint64_t gate_symbol_flags(gate_module *m, gate_symbol symbol);
/* Replaces a symbol's gate_symbol_flag bits. */
GATE_API bool gate_symbol_set_flags(gate_module *m, gate_symbol symbol, uint64_t flags);
/* Sets a symbol's alignment: a power of two, or 0 for its type's own. */
GATE_API bool gate_symbol_set_alignment(gate_module *m, gate_symbol symbol, uint32_t alignment);

#ifdef __cplusplus
}
#endif

#endif
