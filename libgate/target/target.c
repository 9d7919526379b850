/* Finds targets by name. */
#include "target/target.h"

#include "host/cpu.h"

#include <fnmatch.h>

#define TARGET_ADDRESS(name, backend) &name##_target,
const struct target *const target_table[TARGET_COUNT] = {EACH_TARGET(TARGET_ADDRESS)};

const struct target *target_find(const char *triple)
{
    for (size_t i = 0; i < TARGET_COUNT; i++)
        if (!fnmatch(target_table[i]->spellings, triple, FNM_EXTMATCH))
            return target_table[i];
    return NULL;
}

const struct target *target_host(void)
{
    return &HOST_TARGET;
}

const char *target_list(struct arena *arena)
{
    const char *list = target_table[0]->triple;
    for (size_t i = 1; i < TARGET_COUNT; i++)
        list = arena_format(arena, "%s%s %s", list, i + 1 < TARGET_COUNT ? "," : " and",
                            target_table[i]->triple);
    return list;
}
