/* The pipelines. docs/compiling.md says how they were chosen. */
#include "llvm/passes.h"

#include <llvm-c/Transforms/PassBuilder.h>

static const struct {
    const char *passes;
    uint32_t codegen_level;
} pipelines[] = {
    [EFFORT_NONE] = {NULL, 0},
    [EFFORT_QUICK] = {"function(sroa,early-cse,simplifycfg),cgscc(inline),globaldce,"
                      "function(sroa,early-cse<memssa>,simplifycfg)",
                      1},
    [EFFORT_FULL] = {"default<O2>", 2},
    [EFFORT_AGGRESSIVE] = {"default<O3>", 3},
};

uint32_t passes_codegen_level(enum effort effort)
{
    return pipelines[effort].codegen_level;
}

bool passes_run(LLVMModuleRef module, LLVMTargetMachineRef machine, enum effort effort,
                struct error *error)
{
    if (!pipelines[effort].passes)
        return true;
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetCallGraphProfile(options, false);
    LLVMErrorRef failure = LLVMRunPasses(module, pipelines[effort].passes, machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (!failure)
        return true;
    char *message = LLVMGetErrorMessage(failure);
    error_set(error, GATE_ERROR_BACKEND, "LLVM's passes failed: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}
