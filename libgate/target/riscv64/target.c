/* 64-bit RISC-V Linux: RV64GC with the ABI LP64D. */
#include "target/answers.h"

static const struct llvm_spellings llvm = {
    /* triple */ "riscv64-unknown-linux-gnu",
    /* abi */ "lp64d",
    /* c_convention */ CC_C,
    /* handler_convention */ CC_C,
    /* handlers_need_inreg */ false,
    /* probes_stacks */ false,
    /* branch_flag */ NULL,
    /* branch_attribute */ NULL,
    /* shadow_stack_flag */ NULL,
    /* shadow_stack_is_usual */ false,
    /* signing_flag */ NULL,
    /* capture */ NULL,
};

const struct target riscv64_target = {
    riscv64_index,
    "riscv64-linux-gnu",
    "riscv64?(gc)?(?(-+([a-z0-9]))-linux?(-gnu))",
    /* pointer_size */ 8,
    /* max_int_alignment */ 16,
    /* max_vector_alignment */ 1 << 16,
    /* stack_alignment */ 16,
    /* has_unwind_tables */ true,
    /* has_stack_maps */ false,
    /* call_relocation */ R_RISCV_CALL_PLT,
    /* code_tags */ 0,
    /* canary */ "__stack_chk_guard",
    &riscv64_conventions,
    &riscv64_processors,
    &llvm,
    &riscv64_legality,
    /* linking */ NULL,
};
