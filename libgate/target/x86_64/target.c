/* x86-64 Linux. */
#include "target/answers.h"

static const struct llvm_spellings llvm = {
    /* triple */ "x86_64-unknown-linux-gnu",
    /* abi */ NULL,
    /* c_convention */ CC_X86_64_SYSV,
    /* handler_convention */ CC_PRESERVE_NONE,
    /* handlers_need_inreg */ false,
    /* probes_stacks */ true,
    /* branch_flag */ "cf-protection-branch",
    /* branch_attribute */ NULL,
    /* shadow_stack_flag */ "cf-protection-return",
    /* shadow_stack_is_usual */ true,
    /* signing_flag */ NULL,
    /* capture */ &x86_64_capture_code,
};

const struct target x86_64_target = {
    x86_64_index,
    "x86_64-linux-gnu",
    "@(x86_64|x86-64|amd64)?(?(-+([a-z0-9]))-linux?(-gnu))",
    /* pointer_size */ 8,
    /* max_int_alignment */ 16,
    /* max_vector_alignment */ 1 << 16,
    /* stack_alignment */ 16,
    /* has_unwind_tables */ true,
    /* has_stack_maps */ true,
    /* call_relocation */ R_X86_64_PLT32,
    /* code_tags */ 0,
    /* canary */ NULL,
    &x86_64_conventions,
    &x86_64_processors,
    &llvm,
    &x86_64_legality,
    &x86_64_linking,
};
