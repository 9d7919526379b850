/* The attributes of a symbol that ask something of the code generator: a processor, or hardening.
 *
 *     func @f() attribute("gate.features", "+avx2") attribute("gate.stack_protector", "strong")
 *
 * They are ordinary attributes, so text and copies keep them. docs/importing.md lists them. */
#ifndef LIBGATE_IR_CODEGEN_H
#define LIBGATE_IR_CODEGEN_H

#include "base/arena.h"
#include "base/error.h"
#include "ir/ids.h"

#include <stdbool.h>

enum codegen {
    CODEGEN_CPU,
    CODEGEN_FEATURES,
    CODEGEN_STACK_PROTECTOR,
    CODEGEN_PROTECTED_BUFFER,
    CODEGEN_STACK_PROBES,
    CODEGEN_PROBE_INTERVAL,
    CODEGEN_BRANCH_TARGETS,
    CODEGEN_SHADOW_STACK,
    CODEGEN_SIGN_RETURN,
    CODEGEN_SIGNING_KEY,
    CODEGEN_ZERO_REGISTERS,
    CODEGEN_FRAME_POINTER,
    CODEGEN_REALIGN_STACK,
    CODEGEN_NO_RED_ZONE,
    CODEGEN_NO_JUMP_TABLES,
    CODEGEN_NO_IMPLICIT_FLOAT,
    CODEGEN_TLS_MODEL,
    CODEGEN_COUNT
};

struct codegen_info {
    const char *key;
    const char *values; /* separated by spaces; NULL for a number, and empty for any text */
    bool needs_llvm;    /* the fast engine's code would not do as it asks */
};

extern const struct codegen_info codegen_table[CODEGEN_COUNT];

/* The value that a symbol has, or NULL. */
const char *codegen_get(const struct module *m, symbol_id id, enum codegen which);
void codegen_set(struct module *m, symbol_id id, enum codegen which, const char *value);
bool codegen_allows(enum codegen which, const char *value);
/* Whether a symbol lacks the attribute or has a value that it allows; if not, sets the error. */
bool codegen_check(const struct module *m, symbol_id id, enum codegen which, struct error *error);

/* Whether two circuits are compiled for the same processor, and so pass vectors alike. */
bool codegen_same_processor(const struct module *m, symbol_id a, symbol_id b);
/* Whether the caller's processor has all that the callee's code may use. */
bool codegen_has_features_of(const struct module *m, symbol_id caller, symbol_id callee);
/* Whether the caller asks for all that the callee does, the processor aside. */
bool codegen_has_hardening_of(const struct module *m, symbol_id caller, symbol_id callee);

/* The features that a circuit's code may use, each followed by a space, if it is compiled with this
 * CPU and these features, as cpu_choose takes them. None if a choice is refused. */
const char *codegen_features_of(struct arena *arena, const struct module *m, symbol_id id,
                                const char *cpu, const char *features);
/* The features that a processor needs to run a module's code, each followed by a space, if it is
 * compiled with this CPU and these features, as cpu_choose takes them. A choice that cpu_choose or
 * cpu_refine refuses adds none. */
const char *codegen_needed_features(struct arena *arena, const struct module *m, const char *cpu,
                                    const char *features);

#endif
