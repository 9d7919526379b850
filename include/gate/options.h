/* How to compile. Wherever options are taken, NULL stands for new ones.
 *
 * A setter that is misused changes nothing, returns false and records the options' first error,
 * which a compile then reports as its own. Compiles only read options, so threads may share them.
 */
#ifndef GATE_OPTIONS_H
#define GATE_OPTIONS_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What gate_compile makes. */
typedef enum gate_output {
    GATE_OUTPUT_OBJECT = 0,   /* a relocatable ELF object */
    GATE_OUTPUT_ASSEMBLY = 1, /* text for the GNU assembler */
    GATE_OUTPUT_LLVM = 2      /* LLVM IR as text, after the level's passes */
} gate_output;

/* What runs a module in a JIT. */
typedef enum gate_engine {
    GATE_ENGINE_LLVM = 0,
    GATE_ENGINE_INTERP = 1, /* the reference interpreter */
    GATE_ENGINE_FAST = 2    /* libgate's own quick code generator for x86-64 and AArch64 */
} gate_engine;

/* Hears that `done` of a compile's `total` parts are finished, from 0 on. False cancels the
 * compile. It runs on the thread that asked for the compile, and must not use the module. */
typedef bool (*gate_progress_fn)(void *user, uint32_t done, uint32_t total);
/* Hears the wall time of each phase of a compile, under the same terms. The names may change. */
typedef void (*gate_phase_fn)(void *user, const char *phase, double seconds);
/* Hears, under the same terms, the .gate text of a circuit or of the module after a pass. The text
 * lasts until it returns, and is for people: what lowering makes need not parse. */
typedef void (*gate_dump_fn)(void *user, const char *pass, const char *text);

/* New options: a position-independent object, through LLVM at level 2, on the calling thread. The
 * caller frees them. NULL only without memory. */
GATE_API gate_options *gate_options_new(void);
/* Frees options. Accepts NULL. */
GATE_API void gate_options_free(gate_options *options);
/* The message of the first error, or NULL. It lasts until the error is cleared. */
GATE_API const char *gate_options_error(gate_options *options);
/* Forgets the error, so that the options can be used. */
GATE_API void gate_options_clear_error(gate_options *options);

/* How hard to optimise, from 0 to 3. */
GATE_API bool gate_options_set_level(gate_options *options, uint32_t level);
/* Whether to describe source ranges and variables to debuggers. */
GATE_API bool gate_options_set_debug(gate_options *options, bool enabled);
/* How many threads may work at once; 0 is one for each core. The output does not depend on it. */
GATE_API bool gate_options_set_threads(gate_options *options, uint32_t threads);
/* The CPU by LLVM's name for it, or "native". NULL is the default: the target's baseline for
 * objects, and this machine's in a JIT. Compiling checks the name against the module's target. */
GATE_API bool gate_options_set_cpu(gate_options *options, const char *cpu);
/* Features to add to the CPU's or take away, such as "+avx2,-fma"; NULL for none. Compiling checks
 * the names against the module's target. */
GATE_API bool gate_options_set_features(gate_options *options, const char *features);
/* Whether code is position-independent, as shared libraries and PIEs need. */
GATE_API bool gate_options_set_pic(gate_options *options, bool enabled);
/* What gate_compile makes. */
GATE_API bool gate_options_set_output(gate_options *options, gate_output output);
/* What runs a module in a JIT. Since 0.2, the fast engine makes objects too. Text, and objects for
 * the interpreter, come from LLVM. */
GATE_API bool gate_options_set_engine(gate_options *options, gate_engine engine);
/* Since 0.2: whether LLVM takes what the fast engine cannot compile. It does at first. Otherwise
 * that is an error, which says why. */
GATE_API bool gate_options_set_fallback(gate_options *options, bool enabled);
/* Whether roots are recorded in stack maps instead of leave frames. */
GATE_API bool gate_options_set_stack_maps(gate_options *options, bool enabled);
/* Whether circuits trap with GATE_TRAP_STACK_OVERFLOW once their frames reach below an address.
 * `limit` names a ptr that holds it: a global, or else an import. With NULL, JIT code gets the
 * limit of the thread that makes a generic call. Since 0.2. */
GATE_API bool gate_options_set_stack_check(gate_options *options, bool enabled, const char *limit);
/* Names an i32, a global or else an import, that loops and entries poll: while it is not 0, they
 * trap with GATE_TRAP_INTERRUPTED. NULL for none. Since 0.2. */
GATE_API bool gate_options_set_interruption(gate_options *options, const char *word);
/* Whether a trap leaves a backtrace, which <gate/trap.h> reads. Since 0.2. */
GATE_API bool gate_options_set_backtraces(gate_options *options, bool enabled);
/* Whether a compile works on the module's own circuits instead of a copy, which saves time and
 * memory. All its symbols are then erased, whatever the outcome; it still has its error, and must
 * still be freed. Since 0.2. */
GATE_API bool gate_options_set_consuming(gate_options *options, bool enabled);
/* Whether LLVM's passes run after libgate's own. They do at first. Without them, libgate's passes
 * run at the level, and LLVM only selects instructions, in its quickest way. */
GATE_API bool gate_options_set_llvm_passes(gate_options *options, bool enabled);
/* Adds a symbol to those chosen. If any are, only they and what they reach are compiled. */
GATE_API bool gate_options_add_root(gate_options *options, const char *name);
/* Reports progress; NULL stops that. `release`, unless NULL, gets `user` when the callback is
 * replaced or the options are freed. */
GATE_API bool gate_options_set_progress(gate_options *options, gate_progress_fn progress,
                                        void *user, gate_release_fn release);
/* Reports the time of each phase; NULL stops that. `release` is as for progress. */
GATE_API bool gate_options_set_timing(gate_options *options, gate_phase_fn phase, void *user,
                                      gate_release_fn release);
/* Shows the result of the named pass each time that it runs, or for "all" of every pass that
 * changes something. The names may change. A NULL `dump` stops that. `release` is as for progress,
 * and is called at once on failure. Since 0.2. */
GATE_API bool gate_options_set_print_after(gate_options *options, const char *pass,
                                           gate_dump_fn dump, void *user, gate_release_fn release);
/* Whether to verify after each pass, to find the one at fault. GATE_VERIFY_EACH=1 in the
 * environment does the same for every compile of a process. Since 0.2. */
GATE_API bool gate_options_set_verify_each(gate_options *options, bool enabled);
/* While this is true, compiles with these options stop with GATE_ERROR_CANCELLED, those under way
 * included. Unlike the other setters, any thread or signal handler may call it at any time. A
 * module is as it was, once its error is cleared, unless it was handed over. Since 0.2. */
GATE_API bool gate_options_set_cancelled(gate_options *options, bool cancelled);

#ifdef __cplusplus
}
#endif

#endif
