/* What the tests of libgate as a guest in a process share: the ways in which code gets into a JIT,
 * and scenarios, each of which has a process to itself and so may limit, crash or end it. */
#ifndef GATE_T_HOST_SCENARIO_H
#define GATE_T_HOST_SCENARIO_H

#include "../jit/support.h"

#include <pthread.h>
#include <sys/types.h>

/* Each is a bit, so that they make sets. */
enum way {
    BY_LLVM = 1 << GATE_ENGINE_LLVM,
    BY_INTERP = 1 << GATE_ENGINE_INTERP,
    BY_FAST = 1 << GATE_ENGINE_FAST,
    BY_OBJECT = 1 << ENGINE_COUNT,
    AS_MACHINE_CODE = BY_LLVM | BY_FAST | BY_OBJECT,
    IN_EVERY_WAY = AS_MACHINE_CODE | BY_INTERP,
};

/* Adds text with its source positions. NULL, with the JIT's error, if it is refused. */
gate_unit try_add_by(gate_jit *jit, enum way way, uint32_t level, const char *text);
/* The same at level 2, where a refusal fails the scenario, as does a fallback to LLVM. */
gate_unit add_by(gate_jit *jit, enum way way, const char *text);
/* A function from a word to a word, for generic calls. An object's have no signatures. */
gate_function *word_function_of(gate_jit *jit, const char *name);
/* Adds a circuit `name`, which divides `number` by its argument. */
gate_unit add_divider(gate_jit *jit, enum way way, const char *name, int number);
/* Fails the scenario unless that circuit gives its result and traps as it should. */
void expect_divider(gate_jit *jit, const char *name, int number);

/* Runs a scenario once for each of some ways, in a child with a new JIT that sees the process's
 * symbols. It passes if the child has noted just these events, and returns or exits with 0. */
typedef void scenario(gate_jit *jit, enum way way);
void check_scenario(scenario *run, unsigned ways, const char *events, const char *name);
/* The same, but under an emulator it is skipped for this reason. */
void check_unless_emulated(const char *reason, scenario *run, unsigned ways, const char *events,
                           const char *name);
#define CODE_IS_A_FILE "under qemu-user, code lies in a file"

/* These may be called from any thread, child or signal handler of a scenario. Circuits can import
 * the first as `note`. Outside any scenario, the second ends the test. */
void note_event(int letter);
_Noreturn void fail_scenario(const char *format, ...) TAP_PRINTF(1);

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : fail_scenario("%s:%d: expected %s", __FILE__, __LINE__, #condition))

/* Like fork, but a child that hangs is ended. */
pid_t fork_with_deadline(void);
void expect_clean_exit(pid_t child);

pthread_t start_thread(void *(*run)(void *), void *argument);
void *join_thread(pthread_t thread);

struct mappings {
    int count;
    int writable_code;    /* how many can be both written and run */
    int64_t code_bytes;   /* of those that can be run */
    char name_there[256]; /* of the one that holds the given address */
};

struct mappings read_mappings(const void *address);
int64_t resident_bytes(void);
int64_t heap_bytes(void);
/* Compiles an object, which leaves the pool of code untouched. */
void load_llvm(void);
/* Lets the process open no more files. */
void use_up_descriptors(void);
/* A sanitizer has memory, mappings and frames of its own. */
bool is_sanitized(void);
/* Whether this is a cross build, under qemu-user. */
bool is_emulated(void);

#endif
