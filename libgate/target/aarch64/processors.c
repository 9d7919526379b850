/* The CPUs and features of AArch64. */
#include "target/answers.h"

const struct processors aarch64_processors = {
    /* baseline */ "generic",
    /* baseline_features */ "+neon",
    /* levels */ "",
    /* cpus */
    "generic a64fx ampere1 ampere1a ampere1b apple-m1 apple-m2 apple-m3 apple-m4 "
    "carmel cortex-a34 cortex-a35 cortex-a510 cortex-a520 cortex-a53 cortex-a55 "
    "cortex-a57 cortex-a65 cortex-a710 cortex-a715 cortex-a72 cortex-a720 "
    "cortex-a725 cortex-a73 cortex-a75 cortex-a76 cortex-a77 cortex-a78 "
    "cortex-a78c cortex-x1 cortex-x1c cortex-x2 cortex-x3 cortex-x4 cortex-x925 "
    "exynos-m3 exynos-m4 exynos-m5 falkor kryo neoverse-512tvb neoverse-e1 "
    "neoverse-n1 neoverse-n2 neoverse-n3 neoverse-v1 neoverse-v2 neoverse-v3 "
    "oryon-1 saphira thunderx thunderx2t99 thunderx3t110 tsv110",
    /* features */
    "aes bf16 crc cssc dotprod fullfp16 i8mm lse lse2 mops outline-atomics "
    "rcpc rdm reserve-x18 sha2 sha3 strict-align sve sve2 v8.1a v8.2a v8.3a "
    "v8.4a v8.5a v8.6a v8.7a v8.8a v8.9a v9a v9.1a v9.2a v9.3a v9.4a",
    /* required */ "fp-armv8 neon",
    /* ignored */
    "altnzcv am brbe bti ccdp ccidx chk complxnum cpa crypto dit ete faminmax flagm fmv "
    "fp16fml fpac fptoint gcs hbc hcx jsconv ls64 lut mec mte outline-atomics pauth perfmon "
    "predres rand ras rasv2 rcpc-immo rcpc3 rme sb sm4 sme sme-f64f64 sme-i16i64 sme2 spe "
    "spe-eef specres2 specrestrict ssbs sve-aes sve-bitperm sve-sha3 sve-sm4 sve2-aes "
    "sve2-bitperm sve2-sha3 sve2-sm4 trbe v8a v9.5a v9.6a wfxt zcm zcz",
    /* essential */ "fp-armv8 neon",
};
