/* The targets' facts, from their psABIs, and the spellings of their triples. */
#include "target/target.h"

#include "base/vec.h"

#include <fnmatch.h>

const struct target target_table[ARCH_COUNT] = {
    {ARCH_X86_64, "x86_64-linux-gnu", .pointer_size = 8, .max_int_alignment = 16,
     .max_vector_alignment = 1 << 16, .stack_alignment = 16, .va_list_size = 24,
     .legality = &x86_64_legality, .linking = &x86_64_linking},
    {ARCH_AARCH64, "aarch64-linux-gnu", .pointer_size = 8, .max_int_alignment = 16,
     .max_vector_alignment = 16, .stack_alignment = 16, .va_list_size = 32,
     .legality = &aarch64_legality, .linking = &aarch64_linking},
    {ARCH_ARMV7, "armv7-linux-gnueabihf", .pointer_size = 4, .max_int_alignment = 8,
     .max_vector_alignment = 8, .stack_alignment = 8, .va_list_size = 4,
     .legality = &armv7_legality},
};

/* An architecture alone, or with Linux and an optional vendor and environment. Plain `arm` is
 * Debian's spelling of ARMv7, and only with the hard-float environment. */
static const char *const spellings[ARCH_COUNT] = {
    [ARCH_X86_64] = "@(x86_64|x86-64|amd64)?(?(-+([a-z0-9]))-linux?(-gnu))",
    [ARCH_AARCH64] = "@(aarch64|arm64)?(?(-+([a-z0-9]))-linux?(-gnu))",
    [ARCH_ARMV7] = "@(armv7?(a|l|hl)|armhf|@(arm|armv7?(a|l|hl))?(-+([a-z0-9]))-linux-gnueabihf)",
};

const struct target *target_find(const char *triple)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (!fnmatch(spellings[i], triple, FNM_EXTMATCH))
            return &target_table[i];
    return NULL;
}

const struct target *target_host(void)
{
#if defined(__x86_64__)
    return &target_table[ARCH_X86_64];
#elif defined(__aarch64__)
    return &target_table[ARCH_AARCH64];
#else
#error "libgate runs on x86-64 and AArch64"
#endif
}
