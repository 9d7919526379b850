/* AArch64 Linux. */
#include "target/answers.h"

static const struct llvm_spellings llvm = {
    /* triple */ "aarch64-unknown-linux-gnu",
    /* abi */ NULL,
    /* c_convention */ CC_C,
    /* handler_convention */ CC_PRESERVE_NONE,
    /* handlers_need_inreg */ true,
    /* probes_stacks */ true,
    /* branch_flag */ "branch-target-enforcement",
    /* branch_attribute */ "branch-target-enforcement",
    /* shadow_stack_flag */ "guarded-control-stack",
    /* shadow_stack_is_usual */ false,
    /* signing_flag */ "sign-return-address",
    /* capture */ &aarch64_capture_code,
};

const struct target aarch64_target = {
    aarch64_index,
    "aarch64-linux-gnu",
    "@(aarch64|arm64)?(?(-+([a-z0-9]))-linux?(-gnu))",
    /* pointer_size */ 8,
    /* max_int_alignment */ 16,
    /* max_vector_alignment */ 16,
    /* stack_alignment */ 16,
    /* has_unwind_tables */ true,
    /* has_stack_maps */ true,
    /* call_relocation */ R_AARCH64_CALL26,
    /* code_tags */ 0,
    /* canary */ "__stack_chk_guard",
    &aarch64_conventions,
    &aarch64_processors,
    &llvm,
    &aarch64_legality,
    &aarch64_linking,
};
