/* Handles, error codes and the version: what every other header needs. */
#ifndef GATE_BASE_H
#define GATE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(SWIG)
#define GATE_API __attribute__((visibility("default")))
#else
#define GATE_API
#endif

/* A unit of compilation: types, symbols and circuits for one target. */
typedef struct gate_module gate_module;
/* One function's graph. It belongs to its module. */
typedef struct gate_circuit gate_circuit;
/* How to compile. */
typedef struct gate_options gate_options;
/* Compiled output in memory. */
typedef struct gate_object gate_object;
/* A home for code that runs in this process. */
typedef struct gate_jit gate_jit;

/* Light handles are values: compare them with ==, never dereference or free them. A call that takes
 * one also takes its owner, and refuses one that is NULL, erased or another owner's. */

/* A gate of a circuit. */
typedef struct gate_ref_handle *gate_ref;
/* A place in a circuit that the builder can jump to. */
typedef struct gate_label_handle *gate_label;
/* A variable of a circuit's builder. */
typedef struct gate_var_handle *gate_var;
/* A type of a module. */
typedef struct gate_type_handle *gate_type;
/* A constant of a module. */
typedef struct gate_constant_handle *gate_constant;
/* A circuit, global, import or alias of a module. */
typedef struct gate_symbol_handle *gate_symbol;
/* A module's description of a memory access. */
typedef struct gate_access_handle *gate_access;
/* A named set of a module's memory locations. */
typedef struct gate_region_handle *gate_region;
/* A numbered literal of a module. */
typedef struct gate_literal_handle *gate_literal;
/* A lexical scope of a circuit, for debuggers. */
typedef struct gate_scope_handle *gate_scope;
/* A stub descriptor of a module. */
typedef struct gate_stub_handle *gate_stub;

/* What went wrong, in a form that programs can rely on. The message says more. */
typedef enum gate_error_code {
    GATE_OK = 0,
    GATE_ERROR_MEMORY = 1,      /* memory ran out; the owner can only be freed */
    GATE_ERROR_HANDLE = 2,      /* a handle is NULL, erased or foreign */
    GATE_ERROR_TYPE = 3,        /* a type is not the one expected */
    GATE_ERROR_ARGUMENT = 4,    /* a count, index, flag or name is wrong */
    GATE_ERROR_STATE = 5,       /* the call does not fit what came before it */
    GATE_ERROR_VERIFY = 6,      /* a circuit or module is malformed */
    GATE_ERROR_SYNTAX = 7,      /* input cannot be read */
    GATE_ERROR_UNSUPPORTED = 8, /* valid, but beyond this target, engine or importer */
    GATE_ERROR_TARGET = 9,      /* an unknown target, CPU or feature */
    GATE_ERROR_IO = 10,         /* a file cannot be read or written */
    GATE_ERROR_LIMIT = 11,      /* a stated limit was passed */
    GATE_ERROR_SYMBOL = 12,     /* a name is missing or defined twice */
    GATE_ERROR_BACKEND = 13,    /* the code generator failed */
    GATE_ERROR_TRAP = 14,       /* generated code trapped */
    GATE_ERROR_CANCELLED = 15   /* the host asked a compile to stop */
} gate_error_code;

/* Why code trapped. Codes from GATE_TRAP_USER up are the user's own. */
typedef enum gate_trap_code {
    GATE_TRAP_NONE = 0,
    GATE_TRAP_DIVIDE_BY_ZERO = 1,
    GATE_TRAP_DIVIDE_OVERFLOW = 2,
    GATE_TRAP_UNREACHABLE = 3,
    GATE_TRAP_HOST = 4,           /* a host callback failed */
    GATE_TRAP_BAD_CALL = 5,       /* the arguments of a generic call do not fit */
    GATE_TRAP_STACK_OVERFLOW = 6, /* a stack check failed, or the interpreter ran out of stack */
    GATE_TRAP_INTERRUPTED = 7,    /* since 0.2: the host has set the word that code polls */
    GATE_TRAP_USER = 256
} gate_trap_code;

/* Frees the user pointer of a stored callback, once the library is done with it. */
typedef void (*gate_release_fn)(void *user);

/* The library's version, such as "0.1.0". */
GATE_API const char *gate_version(void);

#ifdef __cplusplus
}
#endif

#endif
