/* The pipelines. docs/compiling.md says how they were chosen. */
#include "llvm/passes.h"

#include <llvm-c/Transforms/PassBuilder.h>

#define COMBINE "instcombine<no-verify-fixpoint>"
#define QUICK_START                                                                                \
    "cgscc(inline),globaldce,elim-avail-extern,"                                                   \
    "function<eager-inv>(sroa,early-cse<memssa>,simplifycfg"

/* libgate's passes have made SSA and folded it, so both of these start with the inliner. */
static const char quick_passes[] =
    QUICK_START ",loop-mssa(loop-rotate,licm),loop(loop-unroll-full),sroa,early-cse)";

/* What default<O2> does to a function at each step of inlining is done here once, at the end. */
static const char full_passes[] =
    /* The module as a whole, and inlining with a light clean-up. */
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
    "loop(loop-rotate,loop-deletion))";

/* default<O3> as far as its vectorisers. */
static const char aggressive_passes[] =
    "thinlto-pre-link<O3>,globalopt,globaldce,elim-avail-extern,rpo-function-attrs,"
    "function<eager-inv>(float2int,lower-constant-intrinsics,loop(loop-rotate,loop-deletion))";

/* The vectorisers, unrolling, and the clean-up of what those have left. */
#define VECTOR_PASSES(slp, unrolling)                                                              \
    "require<globals-aa>,function<eager-inv>("                                                     \
    "inject-tli-mappings,loop-vectorize,loop-load-elim," COMBINE ","                               \
    "simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;"         \
    "hoist-common-insts;sink-common-insts>," slp "vector-combine,"                                 \
    "loop-unroll<" unrolling ">,"                                                                  \
    "sroa<preserve-cfg>,infer-alignment," COMBINE ",loop-mssa(licm),loop-sink,div-rem-pairs,"      \
    "tailcallelim,simplifycfg),globaldce"

#define WITH_AND_WITHOUT_SLP(unrolling)                                                            \
    VECTOR_PASSES("slp-vectorizer,", unrolling), VECTOR_PASSES("", unrolling)

const struct passes *passes_of(enum effort effort)
{
    static const char quick_vector_passes[] =
        "function<eager-inv>(loop-vectorize,instsimplify,simplifycfg)";
    static const char last_passes[] = "function<eager-inv>(instsimplify,simplifycfg)";
    static const struct passes pipelines[] = {
        [EFFORT_NONE] = {NULL, NULL, NULL, 0},
        [EFFORT_QUICK] = {quick_passes, quick_vector_passes, quick_vector_passes, 1},
        /* Unrolling by a count that is unknown would double the time of a small loop. */
        [EFFORT_FULL] = {full_passes, WITH_AND_WITHOUT_SLP("O2;no-runtime"), 2},
        [EFFORT_AGGRESSIVE] = {aggressive_passes, WITH_AND_WITHOUT_SLP("O3"), 3},
        [EFFORT_WITHOUT_LOOPS] = {QUICK_START ")", last_passes, last_passes, 1},
    };
    return &pipelines[effort];
}

bool passes_run(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                struct error *error)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetCallGraphProfile(options, false);
    LLVMErrorRef failure = LLVMRunPasses(module, passes, machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (!failure)
        return true;
    char *message = LLVMGetErrorMessage(failure);
    error_set(error, GATE_ERROR_BACKEND, "LLVM's passes failed: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}
