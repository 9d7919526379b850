/* Which of LLVM's passes run, and how hard its code generator works. */
#ifndef LIBGATE_LLVM_PASSES_H
#define LIBGATE_LLVM_PASSES_H

#include "base/error.h"

#include <stdint.h>

/* The first four are the levels. */
enum effort {
    EFFORT_NONE,
    EFFORT_QUICK,
    EFFORT_FULL,
    EFFORT_AGGRESSIVE,
};

struct LLVMOpaqueModule;
struct LLVMOpaqueTargetMachine;

/* The level of the code generator, 0 to 3. */
uint32_t passes_codegen_level(enum effort effort);
bool passes_run(struct LLVMOpaqueModule *module, struct LLVMOpaqueTargetMachine *machine,
                enum effort effort, struct error *error);

#endif
