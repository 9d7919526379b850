/* LLVM-C cannot be asked which names it knows, so these are listed: the ones that every supported
 * version knows, and that can run the target's Linux ABI. A test hands each to LLVM. */
#include "llvm/cpu.h"

#include "base/buffer.h"
#include "ir/codegen.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <pthread.h>
#include <string.h>

const struct cpu_names cpu_names[ARCH_COUNT] = {
    [ARCH_X86_64] =
        {
            .baseline = "x86-64",
            .baseline_features = "",
            .cpus = "x86-64 x86-64-v2 x86-64-v3 x86-64-v4 alderlake amdfam10 arrowlake arrowlake-s "
                    "athlon64 atom barcelona bdver1 bdver2 bdver3 bdver4 bonnell broadwell btver1 "
                    "btver2 cannonlake cascadelake clearwaterforest cooperlake core-avx-i "
                    "core-avx2 core2 corei7 corei7-avx emeraldrapids goldmont goldmont-plus "
                    "gracemont grandridge graniterapids graniterapids-d haswell icelake-client "
                    "icelake-server ivybridge k8 knl knm lunarlake meteorlake nehalem nocona "
                    "opteron pantherlake penryn raptorlake rocketlake sandybridge sapphirerapids "
                    "sierraforest silvermont skylake skylake-avx512 tigerlake tremont westmere "
                    "znver1 znver2 znver3 znver4 znver5",
            .features = "adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq "
                        "avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni "
                        "avx512vpopcntdq avxifma avxvnni bmi bmi2 crc32 cx16 ermsb f16c fma fma4 "
                        "fsrm gfni lzcnt movbe pclmul popcnt prfchw sahf sha sse3 sse4.1 sse4.2 "
                        "sse4a ssse3 tbm vaes vpclmulqdq xop",
            .required = "sse sse2",
        },
    [ARCH_AARCH64] =
        {
            .baseline = "generic",
            .baseline_features = "+neon",
            .cpus = "generic a64fx ampere1 ampere1a ampere1b apple-m1 apple-m2 apple-m3 apple-m4 "
                    "carmel cortex-a34 cortex-a35 cortex-a510 cortex-a520 cortex-a53 cortex-a55 "
                    "cortex-a57 cortex-a65 cortex-a710 cortex-a715 cortex-a72 cortex-a720 "
                    "cortex-a725 cortex-a73 cortex-a75 cortex-a76 cortex-a77 cortex-a78 "
                    "cortex-a78c cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4 cortex-x925 "
                    "exynos-m3 exynos-m4 exynos-m5 falkor kryo neoverse-512tvb neoverse-e1 "
                    "neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3 "
                    "oryon-1 saphira thunderx thunderx2t99 thunderx3t110 tsv110",
            .features = "aes bf16 crc cssc dotprod fullfp16 i8mm lse lse2 mops outline-atomics "
                        "rcpc rdm reserve-x18 sha2 sha3 strict-align sve sve2 v8.1a v8.2a v8.3a "
                        "v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9a v9.1a v9.2a v9.3a v9.4a",
            .required = "fp-armv8 neon",
        },
    [ARCH_ARMV7] =
        {
            .baseline = "generic",
            .baseline_features = "+vfp3,+neon",
            .cpus = "generic cortex-a5 cortex-a7 cortex-a8 cortex-a9 cortex-a12 cortex-a15 "
                    "cortex-a17 cortex-a32 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a72 "
                    "cortex-a73 cortex-a75 cortex-a76 krait",
            .features = "d32 fp16 hwdiv hwdiv-arm mp neon strict-align thumb-mode vfp4",
            .required = "vfp2 vfp3",
        },
};

/* Asking the processor is slow under a hypervisor, so it is done once. */
static char *host_name;
static char *host_features;

static void describe_host(void)
{
    host_name = LLVMGetHostCPUName();
    host_features = LLVMGetHostCPUFeatures();
}

static bool check_feature(const struct target *target, const char *item, int size,
                          struct error *error)
{
    const struct cpu_names *names = &cpu_names[target->architecture];
    if (item[0] != '+' && item[0] != '-')
        return error_set(error, GATE_ERROR_TARGET, "feature '%.*s' must start with + or -", size,
                         item);
    if (codegen_lists(names->required, item + 1, size - 1))
        return item[0] == '+' ||
               error_set(error, GATE_ERROR_TARGET, "the C ABI of %s needs the feature '%.*s'",
                         target->triple, size - 1, item + 1);
    return codegen_lists(names->features, item + 1, size - 1) ||
           error_set(error, GATE_ERROR_TARGET, "unknown feature '%.*s' for %s; the known ones: %s",
                     size - 1, item + 1, target->triple, names->features);
}

static bool add_features(struct arena *arena, const char *features, struct cpu *cpu,
                         struct error *error)
{
    struct buffer all = {.arena = arena};
    buffer_add_text(&all, cpu->features);
    for (features += strspn(features, ", "); *features; features += strspn(features, ", ")) {
        size_t size = strcspn(features, ", ");
        if (!check_feature(cpu->target, features, (int)size, error))
            return false;
        buffer_format(&all, "%s%.*s", all.size ? "," : "", (int)size, features);
        features += size;
    }
    cpu->features = buffer_text(&all);
    return true;
}

bool cpu_refine(struct arena *arena, const char *name, const char *features, struct cpu *cpu,
                struct error *error)
{
    const struct cpu_names *names = &cpu_names[cpu->target->architecture];
    if (name && strcmp(name, "generic") != 0) {
        if (!codegen_lists(names->cpus, name, strlen(name)))
            return error_set(error, GATE_ERROR_TARGET,
                             "unknown CPU '%s' for %s; the known ones: %s", name,
                             cpu->target->triple, names->cpus);
        cpu->name = name;
    }
    return !features || add_features(arena, features, cpu, error);
}

bool cpu_choose(struct arena *arena, const struct target *target, const char *name,
                const char *features, struct cpu *cpu, struct error *error)
{
    const struct cpu_names *names = &cpu_names[target->architecture];
    *cpu = (struct cpu){target, names->baseline, names->baseline_features};
    if (name && !strcmp(name, "native")) {
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        if (target != target_host())
            return error_set(error, GATE_ERROR_TARGET, "the native CPU is not one for %s",
                             target->triple);
        pthread_once(&once, describe_host);
        cpu->name = host_name;
        cpu->features = host_features;
        name = NULL;
    }
    return cpu_refine(arena, name, features, cpu, error);
}
