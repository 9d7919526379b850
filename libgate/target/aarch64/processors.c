/* The CPUs and features of AArch64. */
#include "target/answers.h"

static const struct implication implications[] = {
    {"sha3", "sha2"},
    {"sve", "fullfp16"},
    {"sve2", "sve"},
    {"v8.1a", "crc lse rdm"},
    {"v8.2a", "v8.1a"},
    {"v8.3a", "rcpc v8.2a"},
    {"v8.4a", "dotprod lse2 v8.3a"},
    {"v8.5a", "v8.4a"},
    {"v8.6a", "bf16 i8mm v8.5a"},
    {"v8.7a", "v8.6a"},
    {"v8.8a", "mops v8.7a"},
    {"v8.9a", "cssc v8.8a"},
    {"v9a", "v8.5a"},
    {"v9.1a", "v8.6a v9a"},
    {"v9.2a", "v8.7a v9.1a"},
    {"v9.3a", "v8.8a v9.2a"},
    {"v9.4a", "v8.9a v9.3a"},
    {"cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 exynos-m3 kryo thunderx",
     "aes crc sha2"},
    {"falkor", "cortex-a34 rdm"},
    {"thunderx2t99", "aes sha2 v8.1a"},
    {"carmel", "aes fullfp16 sha2 v8.2a"},
    {"a64fx", "carmel sve"},
    {"exynos-m4 exynos-m5 tsv110", "carmel dotprod"},
    {"thunderx3t110", "aes sha2 v8.3a"},
    {"cortex-a55 cortex-a65 cortex-a75 cortex-a76 cortex-a77 cortex-a78 cortex-a78c cortex-x1 "
     "neoverse-e1 neoverse-n1",
     "carmel dotprod rcpc"},
    {"cortex-x1c", "cortex-a55 lse2"},
    {"saphira", "aes sha2 v8.4a"},
    {"apple-m1", "aes fullfp16 sha3 v8.4a"},
    {"cortex-a510 cortex-a710 cortex-a715 cortex-x2 cortex-x3 neoverse-n2 neoverse-v2",
     "bf16 i8mm sve2 v9a"},
    {"neoverse-512tvb neoverse-v1", "apple-m1 bf16 i8mm sve"},
    {"oryon-1", "aes sha3 v8.6a"},
    {"ampere1 ampere1a apple-m2 apple-m3", "apple-m1 v8.6a"},
    {"apple-m4", "apple-m1 v8.7a"},
    {"ampere1b", "apple-m1 cssc v8.7a"},
    {"cortex-a520 cortex-a720 cortex-a725 cortex-x4 cortex-x925 neoverse-n3 neoverse-v3",
     "sve2 v9.2a"},
    {NULL, NULL},
};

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
    implications,
    /* harmless */
    "aes outline-atomics reserve-x18 sha2 strict-align v8.1a v8.2a v8.6a v8.7a v8.8a v8.9a v9a "
    "v9.1a v9.2a v9.3a v9.4a",
    /* required */ "fp-armv8 neon",
    /* ignored */
    "altnzcv am brbe bti ccdp ccidx chk complxnum cpa crypto dit ete faminmax flagm fmv "
    "fp16fml fpac fptoint gcs hbc hcx jsconv ls64 lut mec mte outline-atomics pauth perfmon "
    "predres rand ras rasv2 rcpc-immo rcpc3 rme sb sm4 sme sme-f64f64 sme-i16i64 sme2 spe "
    "spe-eef specres2 specrestrict ssbs sve-aes sve-bitperm sve-sha3 sve-sm4 sve2-aes "
    "sve2-bitperm sve2-sha3 sve2-sm4 trbe v8a v9.5a v9.6a wfxt zcm zcz",
    /* essential */ "fp-armv8 neon",
};
