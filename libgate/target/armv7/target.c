/* ARMv7 Linux. */
#include "target/answers.h"

static const struct llvm_spellings llvm = {
    /* triple */ "armv7-unknown-linux-gnueabihf",
    /* abi */ NULL,
    /* c_convention */ CC_ARM_AAPCS_VFP,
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

const struct target armv7_target = {
    armv7_index,
    "armv7-linux-gnueabihf",
    /* Plain `arm` is Debian's spelling, and only with the hard-float environment. */
    "@(armv7?(a|l|hl)|armhf|@(arm|armv7?(a|l|hl))?(-+([a-z0-9]))-linux-gnueabihf)",
    /* pointer_size */ 4,
    /* max_int_alignment */ 8,
    /* max_vector_alignment */ 8,
    /* stack_alignment */ 8,
    /* has_unwind_tables: they would need a personality routine from outside libgcc */ false,
    /* has_stack_maps */ false,
    /* call_relocation */ R_ARM_CALL,
    /* code_tags: the bit that marks Thumb code */ 1,
    /* canary */ "__stack_chk_guard",
    &armv7_conventions,
    &armv7_processors,
    &llvm,
    &armv7_legality,
    /* linking */ NULL,
};
