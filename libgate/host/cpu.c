/* Asks the processor, or the kernel, for the features that target/ lists for this machine. */
#include "host/cpu.h"

#include "base/buffer.h"
#include "base/vec.h"
#include "base/words.h"

#include <pthread.h>
#include <stdint.h>

struct feature {
    const char *name; /* LLVM's */
    uint8_t word;
    uint8_t bit;
};

#if defined(__x86_64__)
#include <sys/platform/x86.h>

/* The results of cpuid, by leaf and register, as Intel's and AMD's manuals have them. */
enum {
    ECX_1,
    EBX_7,
    ECX_7,
    EDX_7,
    EAX_7_1,
    ECX_EXTENDED,
    WORD_COUNT,
    /* Those that count only if the kernel saves the registers of AVX, or of AVX-512. */
    YMM = WORD_COUNT,
    ZMM = 2 * WORD_COUNT
};

static const struct feature features[] = {
    {"sse3", ECX_1, 0},
    {"pclmul", ECX_1, 1},
    {"ssse3", ECX_1, 9},
    {"cx16", ECX_1, 13},
    {"sse4.1", ECX_1, 19},
    {"sse4.2", ECX_1, 20},
    {"crc32", ECX_1, 20},
    {"movbe", ECX_1, 22},
    {"popcnt", ECX_1, 23},
    {"aes", ECX_1, 25},
    {"bmi", EBX_7, 3},
    {"bmi2", EBX_7, 8},
    {"adx", EBX_7, 19},
    {"sha", EBX_7, 29},
    {"gfni", ECX_7, 8},
    {"sahf", ECX_EXTENDED, 0},
    {"lzcnt", ECX_EXTENDED, 5},
    {"sse4a", ECX_EXTENDED, 6},
    {"prfchw", ECX_EXTENDED, 8},
    {"tbm", ECX_EXTENDED, 21},
    {"fma", YMM + ECX_1, 12},
    {"avx", YMM + ECX_1, 28},
    {"f16c", YMM + ECX_1, 29},
    {"avx2", YMM + EBX_7, 5},
    {"vaes", YMM + ECX_7, 9},
    {"vpclmulqdq", YMM + ECX_7, 10},
    {"avxvnni", YMM + EAX_7_1, 4},
    {"avxifma", YMM + EAX_7_1, 23},
    {"xop", YMM + ECX_EXTENDED, 11},
    {"fma4", YMM + ECX_EXTENDED, 16},
    {"avx512f", ZMM + EBX_7, 16},
    {"avx512dq", ZMM + EBX_7, 17},
    {"avx512ifma", ZMM + EBX_7, 21},
    {"avx512cd", ZMM + EBX_7, 28},
    {"avx512bw", ZMM + EBX_7, 30},
    {"avx512vl", ZMM + EBX_7, 31},
    {"avx512vbmi", ZMM + ECX_7, 1},
    {"avx512vbmi2", ZMM + ECX_7, 6},
    {"avx512vnni", ZMM + ECX_7, 11},
    {"avx512bitalg", ZMM + ECX_7, 12},
    {"avx512vpopcntdq", ZMM + ECX_7, 14},
    {"avx512fp16", ZMM + EDX_7, 23},
    {"avx512bf16", ZMM + EAX_7_1, 5},
};

static uint32_t words[3 * WORD_COUNT];

/* The C library has asked already, and asking again is slow under a hypervisor. */
static uint32_t word_of(uint32_t leaf, enum cpuid_register_index which)
{
    return __x86_get_cpuid_feature_leaf(leaf)->cpuid_array[which];
}

static void read_words(void)
{
    words[ECX_1] = word_of(CPUID_INDEX_1, cpuid_register_index_ecx);
    words[EBX_7] = word_of(CPUID_INDEX_7, cpuid_register_index_ebx);
    words[ECX_7] = word_of(CPUID_INDEX_7, cpuid_register_index_ecx);
    words[EDX_7] = word_of(CPUID_INDEX_7, cpuid_register_index_edx);
    words[EAX_7_1] = word_of(CPUID_INDEX_7_ECX_1, cpuid_register_index_eax);
    words[ECX_EXTENDED] = word_of(CPUID_INDEX_80000001, cpuid_register_index_ecx);
    for (int i = 0; i < WORD_COUNT; i++) {
        words[YMM + i] = CPU_FEATURE_ACTIVE(AVX) ? words[i] : 0;
        words[ZMM + i] = CPU_FEATURE_ACTIVE(AVX512F) ? words[i] : 0;
    }
}
#else
#include <sys/auxv.h>

/* The bits of AT_HWCAP and AT_HWCAP2, from the kernel's asm/hwcap.h. A version of the architecture
 * goes by the instructions that LLVM takes from it: jscvt, ilrcpc and frint. */
static const struct feature features[] = {
    {"crc", 0, 7},    {"lse", 0, 8},   {"fullfp16", 0, 10}, {"rdm", 0, 12},  {"v8.3a", 0, 13},
    {"rcpc", 0, 15},  {"sha3", 0, 17}, {"dotprod", 0, 20},  {"sve", 0, 22},  {"lse2", 0, 25},
    {"v8.4a", 0, 26}, {"sve2", 1, 1},  {"v8.5a", 1, 8},     {"i8mm", 1, 13}, {"bf16", 1, 14},
    {"cssc", 1, 34},  {"mops", 1, 43},
};

static uint64_t words[2];

static void read_words(void)
{
    words[0] = getauxval(AT_HWCAP);
    words[1] = getauxval(AT_HWCAP2);
}
#endif

const char *host_cpu_features(struct arena *arena)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_words);
    struct buffer names = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (words[features[i].word] >> features[i].bit & 1) {
            buffer_add_text(&names, features[i].name);
            buffer_add_char(&names, ' ');
        }
    return buffer_text(&names);
}

const char *host_cpu_lacks(struct arena *arena, const char *needed)
{
    const char *present = host_cpu_features(arena);
    struct buffer missing = {.arena = arena};
    FOR_EACH_WORD(name, size, needed)
        if (!words_have(present, name, size))
            buffer_format(&missing, "%s%.*s", missing.size ? ", " : "", (int)size, name);
    return missing.size ? buffer_text(&missing) : NULL;
}
