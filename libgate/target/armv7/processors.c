/* The CPUs and features of ARMv7. */
#include "target/answers.h"

static const struct implication implications[] = {
    {"neon", "d32"},
    {"vfp4", "d32 fp16"},
    {"cortex-a8", "neon"},
    {"cortex-a9", "fp16 neon"},
    {"cortex-a5", "neon vfp4"},
    {"cortex-a7 cortex-a12 cortex-a15 cortex-a17 cortex-a32 cortex-a35 cortex-a53 cortex-a55 "
     "cortex-a57 cortex-a72 cortex-a73 cortex-a75 cortex-a76 krait",
     "hwdiv hwdiv-arm neon vfp4"},
    {NULL, NULL},
};

const struct processors armv7_processors = {
    /* baseline */ "generic",
    /* baseline_features */ "+vfp3,+neon",
    /* levels */ "",
    /* cpus */
    "generic cortex-a5 cortex-a7 cortex-a8 cortex-a9 cortex-a12 cortex-a15 "
    "cortex-a17 cortex-a32 cortex-a35 cortex-a53 cortex-a55 cortex-a57 cortex-a72 "
    "cortex-a73 cortex-a75 cortex-a76 krait",
    /* features */
    "d32 fp16 hwdiv hwdiv-arm mp neon strict-align thumb-mode vfp4",
    implications,
    /* harmless */ "mp strict-align thumb-mode",
    /* required */ "vfp2 vfp3",
    /* ignored */
    "aes armv7-a armv7ve armv8-a armv8.1-a armv8.2-a armv8.3-a armv8.4-a armv8.5-a armv8.6-a "
    "armv8.7-a armv8.8-a armv8.9-a armv9-a armv9.1-a armv9.2-a armv9.3-a armv9.4-a armv9.5-a "
    "bf16 crc crypto dotprod dsp fp-armv8 fp-armv8d16 fp-armv8d16sp fp-armv8sp fp16fml fp64 "
    "fullfp16 i8mm ras sb sha2 trustzone v8.1a v8.2a v8.3a v8.4a v8.5a v8.6a v8.7a v8.8a "
    "v8.9a vfp2sp vfp3d16 vfp3d16sp vfp3sp vfp4d16 vfp4d16sp vfp4sp virtualization",
    /* essential */ "fp64 fpregs vfp2 vfp2sp",
};
