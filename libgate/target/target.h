/* The description of a target. All are little-endian Linux.
 *
 * Code asks a target questions, and never which target it is. The answers are in target/NAME/.
 * Tell two targets apart by their indices, since a separately loaded module has its own copies. */
#ifndef LIBGATE_TARGET_TARGET_H
#define LIBGATE_TARGET_TARGET_H

#include "base/arena.h"
#include "target/captures.h"
#include "target/conventions.h"
#include "target/legality.h"
#include "target/linking.h"

/* Each target's folder, and LLVM's name for its back end. */
#define EACH_TARGET(X) X(x86_64, X86) X(aarch64, AArch64) X(armv7, ARM) X(riscv64, RISCV)

#define TARGET_INDEX(name, backend) name##_index,
enum {
    EACH_TARGET(TARGET_INDEX) TARGET_COUNT
};

/* Each of these CPUs or features has what the others have. */
struct implication {
    const char *names;
    const char *implied;
};

/* Lists of LLVM's names: those that every supported version knows, and that can run the target's
 * Linux ABI. LLVM-C cannot be asked for them, so a test hands each to LLVM. */
struct processors {
    const char *baseline;
    const char *baseline_features;
    const char *levels; /* CPUs that are levels of the architecture, with no tuning of their own */
    const char *cpus;
    const char *features;                   /* at most 64 */
    const struct implication *implications; /* up to one without names */
    /* Features that a processor need not have: they tune code, stand only for what they imply, or
     * offer nothing that a circuit can reach. */
    const char *harmless;
    const char *required; /* features that the C ABI needs, which cannot be taken away */
    /* Features that only imported code names. These offer instructions that nothing but an
     * intrinsic would bring, */
    const char *ignored;
    const char *essential; /* and taking one of these away would change the ABI. */
};

/* What LLVM is told. A name is NULL where the target has no such thing. */
struct llvm_spellings {
    const char *triple;
    const char *abi;              /* if the triple leaves it open */
    uint32_t c_convention;        /* a number that means the same as `ccc` */
    uint32_t handler_convention;  /* preserve_none, where LLVM has it */
    bool handlers_need_inreg;     /* see emit_call_attributes */
    bool probes_stacks;           /* "probe-stack" works in every supported version */
    const char *branch_flag;      /* the module flag for marked branch targets, */
    const char *branch_attribute; /* and what each function needs besides */
    const char *shadow_stack_flag;
    bool shadow_stack_is_usual; /* distributions expect it of every object */
    const char *signing_flag;   /* for signed return addresses */
    const struct capture_code *capture;
};

struct target {
    uint32_t index;        /* below TARGET_COUNT */
    const char *triple;    /* the canonical spelling, such as "x86_64-linux-gnu" */
    const char *spellings; /* all of them, as an extended pattern of fnmatch */

    uint32_t pointer_size;
    uint32_t max_int_alignment;
    uint32_t max_vector_alignment;
    uint32_t stack_alignment;

    bool has_unwind_tables;
    bool has_stack_maps;
    uint32_t call_relocation; /* the type that a direct call has */
    uint32_t code_tags;       /* bits of a function's symbol that are no part of its address */
    const char *canary;       /* the stack protector's variable; NULL if each thread has its own */

    const struct conventions *conventions;
    const struct processors *processors;
    const struct llvm_spellings *llvm;
    const struct legality *legality;
    const struct linking *linking; /* NULL if only LLVM and the system's linker deal with it */
};

#define TARGET_DECLARATION(name, backend)                                                          \
    extern const struct target name##_target;                                                      \
    extern const struct conventions name##_conventions;                                            \
    extern const struct processors name##_processors;
EACH_TARGET(TARGET_DECLARATION)

extern const struct target *const target_table[TARGET_COUNT];

/* The target that a triple names in any usual spelling, or NULL. */
const struct target *target_find(const char *triple);
const struct target *target_host(void);
/* Every triple, as a sentence lists them. */
const char *target_list(struct arena *arena);

#endif
