/* The pipelines. docs/compiling.md says how they were chosen. */
#include "llvm/passes.h"

#include <llvm-c/Transforms/PassBuilder.h>

#define COMBINE "instcombine<no-verify-fixpoint>"

/* libgate's passes have made SSA and folded it, so both of these start with the inliner. */
static const char quick_passes[] =
    "cgscc(inline),globaldce,elim-avail-extern,"
    "function<eager-inv>("
    "sroa,early-cse<memssa>,simplifycfg,"
    "loop-mssa(loop-rotate,licm),loop(loop-unroll-full),sroa,early-cse,"
    "loop-vectorize,simplifycfg)";

/* What default<O2> does to a function at each step of inlining is done here once, at the end. */
static const char full_passes[] =
    /* The module as a whole, and inlining with light tidying. */
    "inferattrs,function(sroa,early-cse),ipsccp,globalopt,function(" COMBINE ",simplifycfg),"
    "require<globals-aa>,function(invalidate<aa>),"
    "cgscc(inline,function-attrs,"
    "function<eager-inv>(sroa,early-cse<memssa>,simplifycfg," COMBINE ")),"
    "deadargelim,globalopt,globaldce,elim-avail-extern,recompute-globalsaa,"
    "function<eager-inv>("
    /* Loops are put in shape. */
    "jump-threading,correlated-propagation,tailcallelim,simplifycfg,reassociate,"
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,"
    "licm<allowspeculation>,simple-loop-unswitch),simplifycfg," COMBINE ","
    "loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),"
    /* Redundancy goes. */
    "sroa,mldst-motion,gvn,sccp," COMBINE ",jump-threading,correlated-propagation,"
    "adce,memcpyopt,dse,loop-mssa(licm),simplifycfg<hoist-common-insts;sink-common-insts>,"
    /* Vectors. Unrolling by a count that is unknown would double the time of a small loop. */
    "loop(loop-rotate,loop-deletion),inject-tli-mappings,loop-vectorize,loop-load-elim," COMBINE
    ",simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;"
    "hoist-common-insts;sink-common-insts>,slp-vectorizer,vector-combine,"
    "loop-unroll<O2;no-runtime>,"
    /* What those have left. */
    "sroa<preserve-cfg>,infer-alignment," COMBINE ",loop-mssa(licm),loop-sink,div-rem-pairs,"
    "tailcallelim,simplifycfg),"
    "globaldce";

static const struct {
    const char *passes;
    uint32_t codegen_level;
} pipelines[] = {
    [EFFORT_NONE] = {NULL, 0},
    [EFFORT_QUICK] = {quick_passes, 1},
    [EFFORT_FULL] = {full_passes, 2},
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
