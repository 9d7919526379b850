/* A pool of LLVM's target machines, which are costly to make. */
#ifndef LIBGATE_LLVM_MACHINE_H
#define LIBGATE_LLVM_MACHINE_H

#include "llvm/cpu.h"

struct machine_settings {
    struct cpu cpu;
    uint32_t level; /* of the code generator, 0 to 3 */
    bool pic;
};

/* An LLVMTargetMachineRef that is the caller's alone until the arena is freed. */
struct LLVMOpaqueTargetMachine *llvm_machines_borrow(struct arena *arena,
                                                     const struct machine_settings *settings);

#endif
