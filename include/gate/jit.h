/* Running circuits in this process.
 *
 * A JIT holds units. A unit is one added module or object; its symbols, unless internal, join the
 * JIT's names, where lookups and the imports of later units find them. Any number of threads may
 * use one JIT at once.
 *
 * Code lives while anything holds it: the JIT (until gate_jit_remove or gate_jit_free), a
 * gate_function, or a unit that imports from it. A bare address holds nothing. */
#ifndef GATE_JIT_H
#define GATE_JIT_H

#include <gate/base.h>
#include <gate/options.h>
#include <gate/source.h>
#include <gate/type.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A unit of a JIT: a light handle, which dies when the unit is removed. */
typedef struct gate_unit_handle *gate_unit;
/* A function of a JIT with its signature. It keeps its code alive. */
typedef struct gate_function gate_function;

/* A host function behind an import. `import` tells the signature, and lasts for the call. Arguments
 * and result are words, as for gate_function_call. Returning false traps with GATE_TRAP_HOST. */
typedef bool (*gate_host_fn)(void *user, gate_function *import, const uint64_t *arguments,
                             uint64_t *result);

/* An empty JIT. NULL only without memory. */
GATE_API gate_jit *gate_jit_new(void);
/* Removes every unit and gives up the JIT. Functions looked up in it live on. Accepts NULL. */
GATE_API void gate_jit_free(gate_jit *jit);

/* The message of the calling thread's first error, or NULL. It lasts until the error is cleared. An
 * error does not hinder later calls. */
GATE_API const char *gate_jit_error(gate_jit *jit);
/* The code of the first error, or GATE_OK. */
GATE_API gate_error_code gate_jit_error_code(gate_jit *jit);
/* Forgets the calling thread's error. */
GATE_API void gate_jit_clear_error(gate_jit *jit);

/* Lets the imports of later units bind to what this process has loaded, such as the C library. It
 * starts off, and then only the helpers of code generators (memcpy, fmod) are found there. */
GATE_API bool gate_jit_set_process_symbols(gate_jit *jit, bool enabled);
/* Tells gdb of later units: their circuits' names, and any debug information. */
GATE_API bool gate_jit_set_gdb(gate_jit *jit, bool enabled);
/* Tells perf the names of the circuits of later units, through /tmp/perf-PID.map. */
GATE_API bool gate_jit_set_perf(gate_jit *jit, bool enabled);

/* Gives a name to a function or data of the host, for later units to import. */
GATE_API bool gate_jit_define(gate_jit *jit, const char *name, void *address);
/* Gives a name to a callback, which each unit calls by the signature that it imports it with.
 * `release`, unless NULL, gets `user` once nothing can call it, or at once on failure. */
GATE_API bool gate_jit_define_callback(gate_jit *jit, const char *name, gate_host_fn callback,
                                       void *user, gate_release_fn release);
/* Frees a name that the host has defined. Units that have imported it keep what they got. */
GATE_API bool gate_jit_undefine(gate_jit *jit, const char *name);

/* Compiles a module for this machine on the options' engine, binds its imports and runs its
 * constructors. On failure nothing is added and the JIT has the error. The module can be edited,
 * added again or freed afterwards. */
GATE_API gate_unit gate_jit_add(gate_jit *jit, gate_module *m, gate_options *options);
/* Adds a position-independent object file that was compiled earlier for this machine. */
GATE_API gate_unit gate_jit_add_object(gate_jit *jit, const void *bytes, size_t size);
/* Frees a unit's names for new use. Once nothing holds the unit, its destructors run and its code,
 * data and debug entries go; no thread may be running it then. */
GATE_API bool gate_jit_remove(gate_jit *jit, gate_unit unit);

/* Whether a unit or the host defines this name. */
GATE_API bool gate_jit_has(gate_jit *jit, const char *name);
/* The address of a name; of a thread-local, the calling thread's copy. */
GATE_API void *gate_jit_lookup(gate_jit *jit, const char *name);
/* The size in bytes of a name's machine code or data; 0 where the JIT does not know it. */
GATE_API size_t gate_jit_symbol_size(gate_jit *jit, const char *name);

/* How many circuits a unit has compiled, internal ones included. An object has none. */
GATE_API size_t gate_jit_circuit_count(gate_jit *jit, gate_unit unit);
/* The name of one of those circuits. The unit owns the string. */
GATE_API const char *gate_jit_circuit_name(gate_jit *jit, gate_unit unit, size_t index);
/* The engine that compiled it. The fast engine leaves to LLVM what it does not cover. */
GATE_API gate_engine gate_jit_circuit_engine(gate_jit *jit, gate_unit unit, size_t index);
/* Why that is not the engine that was asked for; NULL, without an error, if it is. */
GATE_API const char *gate_jit_circuit_fallback(gate_jit *jit, gate_unit unit, size_t index);
/* An engine's name: "llvm", "interp" or "fast". NULL for any other value. */
GATE_API const char *gate_engine_name(gate_engine engine);

/* A unit's loaded stack maps, for libgate-rt; NULL, without an error, if it has none. */
GATE_API const void *gate_jit_stack_maps(gate_jit *jit, gate_unit unit);
/* Their size in bytes. */
GATE_API size_t gate_jit_stack_maps_size(gate_jit *jit, gate_unit unit);

/* The unit whose code lies at an address, such as a program counter; else NULL. This and the next
 * three record no error, take no lock, and are safe in a signal handler, even while units come and
 * go. For a return address, ask about the byte before it. Since 0.2. */
GATE_API gate_unit gate_jit_unit_at(gate_jit *jit, void *address);
/* The name of the circuit there, or NULL. The unit owns the string. Since 0.2. */
GATE_API const char *gate_jit_circuit_at(gate_jit *jit, void *address);
/* The file of the source position there, or NULL. The unit owns the string. Since 0.2. */
GATE_API const char *gate_jit_source_file_at(gate_jit *jit, void *address);
/* The line or the column of that position; 0 if it is not known. Since 0.2. */
GATE_API uint32_t gate_jit_source_at(gate_jit *jit, void *address, gate_source_part part);

/* The circuit of this name, for generic calls. Free it with gate_function_free. Signatures with
 * vectors or the handler convention are refused. */
GATE_API gate_function *gate_jit_function(gate_jit *jit, const char *name);
/* The same under a signature of `m` that the caller vouches for: for a function of an object or of
 * the host, or to pass variadic arguments. */
GATE_API gate_function *gate_jit_function_as(gate_jit *jit, const char *name, gate_module *m,
                                             gate_type signature);
/* Lets go of a function, before or after its JIT. Accepts NULL. */
GATE_API void gate_function_free(gate_function *function);

/* Calls a function on any engine. Returns 0, or the gate_trap_code that stopped it, after putting
 * back the glue's current frame. It records no error, and threads may call at once.
 *
 * Values are 64-bit words. A scalar takes one, or two (low, then high) if it is wider; floats are
 * their bits; integers come out zero above their width. A struct or array is its image in memory,
 * padded to whole words. `result` has room for gate_function_result_words, or is NULL. A wrong
 * `count` gives GATE_TRAP_BAD_CALL. */
GATE_API uint32_t gate_function_call(gate_function *function, const uint64_t *items, size_t count,
                                     uint64_t *result);
/* A few words for a trap code, such as "division by zero". */
GATE_API const char *gate_trap_name(uint32_t code);

/* The function's name. The function owns the string. */
GATE_API const char *gate_function_name(gate_function *function);
/* Its address, which C can call as long as the function is not freed. */
GATE_API void *gate_function_address(gate_function *function);
/* Whether its signature is variadic. */
GATE_API bool gate_function_is_variadic(gate_function *function);
/* How many parameters it has. */
GATE_API size_t gate_function_param_count(gate_function *function);
/* The family of a parameter's type; GATE_TYPE_INVALID past the last. */
GATE_API gate_type_kind gate_function_param_kind(gate_function *function, size_t index);
/* The width of a scalar parameter; otherwise 0. */
GATE_API uint32_t gate_function_param_bits(gate_function *function, size_t index);
/* A parameter's gate_param_flag bits. */
GATE_API uint64_t gate_function_param_flags(gate_function *function, size_t index);
/* How many words a parameter takes. */
GATE_API size_t gate_function_param_words(gate_function *function, size_t index);
/* The family of the result's type. */
GATE_API gate_type_kind gate_function_result_kind(gate_function *function);
/* The width of a scalar result; otherwise 0. */
GATE_API uint32_t gate_function_result_bits(gate_function *function);
/* The result's gate_param_flag bits. */
GATE_API uint64_t gate_function_result_flags(gate_function *function);
/* How many words the result takes; 0 for void. */
GATE_API size_t gate_function_result_words(gate_function *function);

#ifdef __cplusplus
}
#endif

#endif
