/* The CPUs and features of x86-64. */
#include "target/answers.h"

static const struct implication implications[] = {
    {"avx", "sse4.2"},
    {"avx2 f16c fma", "avx"},
    {"avx512bf16 avx512bitalg avx512vbmi avx512vbmi2", "avx512bw"},
    {"avx512bw avx512cd avx512dq avx512ifma avx512vl avx512vnni avx512vpopcntdq", "avx512f"},
    {"avx512f", "avx2 f16c fma"},
    {"avx512fp16", "avx512bw avx512dq avx512vl"},
    {"avxifma avxvnni", "avx2"},
    {"fma4", "avx sse4a"},
    {"sse4.1", "ssse3"},
    {"sse4.2", "sse4.1"},
    {"sse4a ssse3", "sse3"},
    {"vaes", "aes avx2"},
    {"vpclmulqdq", "avx pclmul"},
    {"xop", "fma4"},
    {"athlon64 k8 opteron", "prfchw"},
    {"nocona", "cx16 sse3"},
    {"core2", "cx16 sahf ssse3"},
    {"atom bonnell", "core2 movbe"},
    {"penryn", "cx16 sahf sse4.1"},
    {"amdfam10 barcelona", "cx16 lzcnt popcnt prfchw sahf sse4a"},
    {"x86-64-v2 corei7 nehalem", "crc32 cx16 popcnt sahf sse4.2"},
    {"btver1", "amdfam10 ssse3"},
    {"westmere", "x86-64-v2 pclmul"},
    {"corei7-avx sandybridge", "x86-64-v2 avx pclmul"},
    {"core-avx-i ivybridge", "x86-64-v2 f16c pclmul"},
    {"silvermont", "x86-64-v2 movbe pclmul prfchw"},
    {"goldmont goldmont-plus", "silvermont aes sha"},
    {"tremont", "goldmont gfni"},
    {"x86-64-v3", "atom avx2 bmi bmi2 crc32 f16c fma lzcnt popcnt"},
    {"bdver1", "amdfam10 aes crc32 pclmul xop"},
    {"btver2", "amdfam10 aes bmi crc32 f16c movbe pclmul"},
    {"core-avx2 haswell", "x86-64-v3 pclmul"},
    {"broadwell", "x86-64-v3 adx pclmul prfchw"},
    {"bdver2 bdver3", "bdver1 bmi f16c fma tbm"},
    {"skylake", "broadwell aes"},
    {"x86-64-v4", "x86-64-v3 avx512bw avx512cd avx512dq avx512vl"},
    {"knl", "broadwell aes avx512cd"},
    {"znver1 znver2", "broadwell aes sha sse4a"},
    {"bdver4", "bdver2 avx2 bmi2 movbe"},
    {"knm", "knl avx512vpopcntdq"},
    {"znver3", "znver1 vaes vpclmulqdq"},
    {"alderlake gracemont meteorlake raptorlake", "broadwell avxvnni gfni sha vaes vpclmulqdq"},
    {"skylake-avx512", "knl avx512bw avx512dq avx512vl"},
    {"arrowlake arrowlake-s clearwaterforest grandridge lunarlake pantherlake sierraforest",
     "alderlake avxifma"},
    {"cascadelake", "skylake-avx512 avx512vnni"},
    {"cooperlake", "skylake-avx512 avx512bf16 avx512vnni"},
    {"cannonlake", "skylake-avx512 avx512ifma avx512vbmi sha"},
    {"icelake-client icelake-server rocketlake tigerlake",
     "cannonlake avx512bitalg avx512vbmi2 avx512vnni avx512vpopcntdq gfni vaes vpclmulqdq"},
    {"znver4", "icelake-client avx512bf16 sse4a"},
    {"emeraldrapids graniterapids graniterapids-d sapphirerapids",
     "icelake-client avx512bf16 avx512fp16 avxvnni"},
    {"znver5", "znver4 avxvnni"},
    {NULL, NULL},
};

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
    implications,
    /* harmless */ "ermsb fsrm",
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
