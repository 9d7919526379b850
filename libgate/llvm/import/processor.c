/* A function's CPU and features. What every processor of the target has is left out, so that a
 * function of a plain build is compiled for the one that the options choose.
 *
 *     "target-cpu"="x86-64" "target-features"="+avx,+avx2,+cx8,+sse2,+xsave"
 *         =>  attribute("gate.features", "+avx,+avx2") */
#include "ir/codegen.h"
#include "llvm/cpu.h"
#include "llvm/import/importer.h"

#include <string.h>

/* The features that cpu.c does not list. */
static const struct {
    /* These only offer instructions, most of which nothing but an intrinsic would bring. */
    const char *optional;
    /* Taking one of these away changes the ABI. Code runs without any other. */
    const char *essential;
} features_of[ARCH_COUNT] = {
    [ARCH_X86_64] =
        {"64bit amx-avx512 amx-bf16 amx-complex amx-fp16 amx-fp8 amx-int8 amx-movrs amx-tf32 "
         "amx-tile amx-transpose avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-256 avx10.2-512 "
         "avx512er avx512pf avx512vp2intersect avxneconvert avxvnniint16 avxvnniint8 ccmp cf "
         "cldemote clflushopt clwb clzero cmov cmpccxadd cx8 egpr enqcmd evex512 fsgsbase fxsr "
         "hreset invpcid kl lwp mmx movdir64b movdiri movrs mwaitx ndd nf pconfig pku ppx "
         "prefetchi prefetchwt1 ptwrite push2pop2 raoint rdpid rdpru rdrnd rdseed rtm serialize "
         "sgx sha512 shstk sm3 sm4 tsxldtrk uintr usermsr waitpkg wbnoinvd widekl x87 xsave xsavec "
         "xsaveopt xsaves zu 3dnow 3dnowa",
         "sse sse2"},
    [ARCH_AARCH64] =
        {"altnzcv am brbe bti ccdp ccidx chk complxnum cpa crypto dit ete faminmax flagm fmv "
         "fp16fml fpac fptoint gcs hbc hcx jsconv ls64 lut mec mte outline-atomics pauth perfmon "
         "predres rand ras rasv2 rcpc-immo rcpc3 rme sb sm4 sme sme-f64f64 sme-i16i64 sme2 spe "
         "spe-eef specres2 specrestrict ssbs sve-aes sve-bitperm sve-sha3 sve-sm4 sve2-aes "
         "sve2-bitperm sve2-sha3 sve2-sm4 trbe v8a v9.5a v9.6a wfxt zcm zcz",
         "fp-armv8 neon"},
    [ARCH_ARMV7] =
        {"aes armv7-a armv7ve armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a "
         "armv8.7-a armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a armv9.3-a armv9.4-a armv9.5-a "
         "bf16 crc crypto dotprod dsp fp-armv8 fp-armv8d16 fp-armv8d16sp fp-armv8sp fp16fml fp64 "
         "fullfp16 i8mm ras sb sha2 trustzone v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a "
         "v8.9a vfp2sp vfp3d16 vfp3d16sp vfp3sp vfp4d16 vfp4d16sp vfp4sp virtualization",
         "fp64 fpregs vfp2 vfp2sp"},
};

/* Appends a feature, with its sign, to those that are carried if it is to be. `outline-atomics` is
 * not, since it only chooses how atomics are done, and by helpers that the JIT cannot find. */
static bool sift_feature(struct importer *im, const char *item, struct buffer *carried)
{
    enum architecture architecture = im->module->target->architecture;
    const struct cpu_names *names = &cpu_names[architecture];
    size_t size = strlen(item + 1);
    bool is_added = *item == '+';
    if (!is_added &&
        (*item != '-' || codegen_lists(features_of[architecture].essential, item + 1, size)))
        return import_refuse(im, "the target feature %s", item);
    if (codegen_lists(features_of[architecture].optional, item + 1, size) ||
        codegen_lists(names->required, item + 1, size))
        return true;
    if (!codegen_lists(names->features, item + 1, size))
        return !is_added || import_refuse(im, "the target feature %s", item);
    buffer_format(carried, "%s%s", carried->size ? "," : "", item);
    return true;
}

/* Most functions have the features of the one before. */
static const char *sift_features(struct importer *im, const char *features)
{
    if (im->last_features && !strcmp(features, im->last_features))
        return im->last_carried_features;
    struct buffer carried = {.arena = im->arena};
    char *rest = arena_format(im->arena, "%s", features);
    for (const char *item; (item = strsep(&rest, ","));)
        if (*item && !sift_feature(im, item, &carried))
            return NULL;
    im->last_features = features;
    return im->last_carried_features = buffer_text(&carried);
}

bool import_processor(struct importer *im, symbol_id circuit, const char *cpu, const char *features)
{
    const struct cpu_names *names = &cpu_names[im->module->target->architecture];
    const char *carried = sift_features(im, features);
    if (!carried)
        return false;
    codegen_set(im->module, circuit, CODEGEN_FEATURES, carried);
    if (!*cpu || !strcmp(cpu, names->baseline) || !strcmp(cpu, "generic"))
        return true;
    /* Clang spells out the features of a CPU, after which its name is only advice. */
    if (!codegen_lists(names->cpus, cpu, strlen(cpu)))
        return *features || import_refuse(im, "the target CPU %s", cpu);
    codegen_set(im->module, circuit, CODEGEN_CPU, cpu);
    return true;
}
