/* The CPUs and features of x86-64. */
#include "target/answers.h"

const struct processors x86_64_processors = {
    /* baseline */ "x86-64",
    /* baseline_features */ "",
    /* levels */ "x86-64 x86-64-v2 x86-64-v3 x86-64-v4",
    /* cpus */
    "x86-64 x86-64-v2 x86-64-v3 x86-64-v4 alderlake amdfam10 arrowlake arrowlake-s "
    "athlon64 atom barcelona bdver1 bdver2 bdver3 bdver4 bonnell broadwell btver1 "
    "btver2 cannonlake cascadelake clearwaterforest cooperlake core-avx-i "
    "core-avx2 core2 corei7 corei7-avx emeraldrapids goldmont goldmont-plus "
    "gracemont grandridge graniterapids graniterapids-d haswell icelake-client "
    "icelake-server ivybridge k8 knl knm lunarlake meteorlake nehalem nocona "
    "opteron pantherlake penryn raptorlake rocketlake sandybridge sapphirerapids "
    "sierraforest silvermont skylake skylake-avx512 tigerlake tremont westmere "
    "znver1 znver2 znver3 znver4 znver5",
    /* features */
    "adx aes avx avx2 avx512bf16 avx512bitalg avx512bw avx512cd avx512dq "
    "avx512f avx512fp16 avx512ifma avx512vbmi avx512vbmi2 avx512vl avx512vnni "
    "avx512vpopcntdq avxifma avxvnni bmi bmi2 crc32 cx16 ermsb f16c fma fma4 "
    "fsrm gfni lzcnt movbe pclmul popcnt prfchw sahf sha sse3 sse4.1 sse4.2 "
    "sse4a ssse3 tbm vaes vpclmulqdq xop",
    /* required */ "sse sse2",
    /* ignored */
    "64bit amx-avx512 amx-bf16 amx-complex amx-fp16 amx-fp8 amx-int8 amx-movrs amx-tf32 "
    "amx-tile amx-transpose avx10.1 avx10.1-256 avx10.1-512 avx10.2 avx10.2-256 avx10.2-512 "
    "avx512er avx512pf avx512vp2intersect avxneconvert avxvnniint16 avxvnniint8 ccmp cf "
    "cldemote clflushopt clwb clzero cmov cmpccxadd cx8 egpr enqcmd evex512 fsgsbase fxsr "
    "hreset invpcid kl lwp mmx movdir64b movdiri movrs mwaitx ndd nf pconfig pku ppx "
    "prefetchi prefetchwt1 ptwrite push2pop2 raoint rdpid rdpru rdrnd rdseed rtm serialize "
    "sgx sha512 shstk sm3 sm4 tsxldtrk uintr usermsr waitpkg wbnoinvd widekl x87 xsave xsavec "
    "xsaveopt xsaves zu 3dnow 3dnowa",
    /* essential */ "sse sse2",
};
