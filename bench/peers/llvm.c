/* Raw LLVM-C, used with care: phis instead of slots, no names, and no verifier before the JIT. */
#include "../bench.h"
#include "../kernel.h"
#include "peers.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>

struct lljit {
    LLVMOrcLLJITRef jit;
    LLVMOrcThreadSafeContextRef shared;
    LLVMContextRef context;
    LLVMTargetMachineRef machine;
    const char *passes;
};

static LLVMModuleRef build(LLVMContextRef context, const char *name)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("tiny", context);
    LLVMTypeRef i64 = LLVMInt64TypeInContext(context);
    LLVMTypeRef params[] = {LLVMPointerTypeInContext(context, 0), i64};
    LLVMValueRef f = LLVMAddFunction(module, name, LLVMFunctionType(i64, params, 2, false));
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(context, f, "");
    LLVMBasicBlockRef test = LLVMAppendBasicBlockInContext(context, f, "");
    LLVMBasicBlockRef body = LLVMAppendBasicBlockInContext(context, f, "");
    LLVMBasicBlockRef done = LLVMAppendBasicBlockInContext(context, f, "");
    LLVMBuilderRef b = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(b, entry);
    LLVMBuildBr(b, test);

    LLVMPositionBuilderAtEnd(b, test);
    LLVMValueRef i = LLVMBuildPhi(b, i64, "");
    LLVMValueRef sum = LLVMBuildPhi(b, i64, "");
    LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntULT, i, LLVMGetParam(f, 1), ""), body, done);

    LLVMPositionBuilderAtEnd(b, body);
    LLVMValueRef address = LLVMBuildGEP2(b, i64, LLVMGetParam(f, 0), &i, 1, "");
    LLVMValueRef item = LLVMBuildLoad2(b, i64, address, "");
    LLVMValueRef high = LLVMBuildLShr(b, item, LLVMConstInt(i64, KERNEL_SHIFT, false), "");
    LLVMValueRef mixed = LLVMBuildMul(b, LLVMBuildXor(b, item, high, ""),
                                      LLVMConstInt(i64, KERNEL_FACTOR, false), "");
    LLVMValueRef is_less = LLVMBuildICmp(b, LLVMIntULT, mixed, sum, "");
    LLVMValueRef difference = LLVMBuildSub(b, sum, mixed, "");
    LLVMValueRef total =
        LLVMBuildSelect(b, is_less, difference, LLVMBuildAdd(b, sum, mixed, ""), "");
    LLVMValueRef next = LLVMBuildAdd(b, i, LLVMConstInt(i64, 1, false), "");
    LLVMBuildBr(b, test);
    LLVMBasicBlockRef from[] = {entry, body};
    LLVMAddIncoming(i, (LLVMValueRef[]){LLVMConstNull(i64), next}, from, 2);
    LLVMAddIncoming(sum, (LLVMValueRef[]){LLVMConstNull(i64), total}, from, 2);

    LLVMPositionBuilderAtEnd(b, done);
    LLVMBuildRet(b, sum);
    LLVMDisposeBuilder(b);
    return module;
}

void peer_llvm_build(void)
{
    static LLVMContextRef context;
    if (!context)
        context = LLVMContextCreate();
    LLVMModuleRef module = build(context, "f");
    bench_check(!LLVMVerifyModule(module, LLVMReturnStatusAction, NULL), "invalid LLVM IR");
    LLVMDisposeModule(module);
}

static void check(LLVMErrorRef error)
{
    if (error)
        bench_check(false, "LLVM: %s", LLVMGetErrorMessage(error));
}

static LLVMTargetMachineRef new_machine(int level)
{
    char *triple = LLVMGetDefaultTargetTriple();
    char *cpu = LLVMGetHostCPUName();
    char *features = LLVMGetHostCPUFeatures();
    LLVMTargetRef target;
    bench_check(!LLVMGetTargetFromTriple(triple, &target, NULL), "LLVM lacks %s", triple);
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(target, triple, cpu, features, level,
                                                           LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMDisposeMessage(triple);
    LLVMDisposeMessage(cpu);
    LLVMDisposeMessage(features);
    return machine;
}

struct lljit *peer_lljit_new(const char *passes, int codegen_level)
{
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    struct lljit *jit = malloc(sizeof *jit);
    *jit = (struct lljit){.machine = new_machine(codegen_level), .passes = passes};
#if GATE_LLVM_MAJOR >= 21
    jit->context = LLVMContextCreate();
    jit->shared = LLVMOrcCreateNewThreadSafeContextFromLLVMContext(jit->context);
#else
    jit->shared = LLVMOrcCreateNewThreadSafeContext();
    jit->context = LLVMOrcThreadSafeContextGetContext(jit->shared);
#endif
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(
        builder, LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(new_machine(codegen_level)));
    check(LLVMOrcCreateLLJIT(&jit->jit, builder));
    return jit;
}

void peer_lljit_compile(struct lljit *jit, const char *name)
{
    LLVMModuleRef module = build(jit->context, name);
    if (jit->passes) {
        LLVMSetTarget(module, LLVMOrcLLJITGetTripleString(jit->jit));
        LLVMSetDataLayout(module, LLVMOrcLLJITGetDataLayoutStr(jit->jit));
        LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
        check(LLVMRunPasses(module, jit->passes, jit->machine, options));
        LLVMDisposePassBuilderOptions(options);
    }
    check(LLVMOrcLLJITAddLLVMIRModule(jit->jit, LLVMOrcLLJITGetMainJITDylib(jit->jit),
                                      LLVMOrcCreateNewThreadSafeModule(module, jit->shared)));
    LLVMOrcExecutorAddress address;
    check(LLVMOrcLLJITLookup(jit->jit, &address, name));
    kernel_check((kernel_fn *)address, KERNEL_FACTOR);
}

void peer_lljit_free(struct lljit *jit)
{
    check(LLVMOrcDisposeLLJIT(jit->jit));
    LLVMOrcDisposeThreadSafeContext(jit->shared);
    LLVMDisposeTargetMachine(jit->machine);
    free(jit);
}
