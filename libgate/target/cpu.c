/* Checks the names of CPUs and features. */
#include "target/cpu.h"

#include "base/buffer.h"
#include "base/words.h"

static bool check_feature(const struct target *target, const char *item, int size,
                          struct error *error)
{
    const struct processors *names = target->processors;
    if (item[0] != '+' && item[0] != '-')
        return error_set(error, GATE_ERROR_TARGET, "feature '%.*s' must start with + or -", size,
                         item);
    if (words_have(names->required, item + 1, size - 1))
        return item[0] == '+' ||
               error_set(error, GATE_ERROR_TARGET, "the C ABI of %s needs the feature '%.*s'",
                         target->triple, size - 1, item + 1);
    return words_have(names->features, item + 1, size - 1) ||
           error_set(error, GATE_ERROR_TARGET, "unknown feature '%.*s' for %s; the known ones: %s",
                     size - 1, item + 1, target->triple, names->features);
}

static bool add_features(struct arena *arena, const char *features, struct cpu *cpu,
                         struct error *error)
{
    struct buffer all = {.arena = arena};
    buffer_add_text(&all, cpu->features);
    FOR_EACH_WORD(item, size, features) {
        if (!check_feature(cpu->target, item, (int)size, error))
            return false;
        buffer_format(&all, "%s%.*s", all.size ? "," : "", (int)size, item);
    }
    cpu->features = buffer_text(&all);
    return true;
}

bool cpu_refine(struct arena *arena, const char *name, const char *features, struct cpu *cpu,
                struct error *error)
{
    const struct processors *names = cpu->target->processors;
    if (name && strcmp(name, "generic") != 0) {
        if (!words_have(names->cpus, name, strlen(name)))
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
    bool is_native = name && !strcmp(name, CPU_NATIVE);
    if (is_native && target->index != target_host()->index)
        return error_set(error, GATE_ERROR_TARGET, "the native CPU is not one for %s",
                         target->triple);
    *cpu =
        (struct cpu){target, target->processors->baseline, target->processors->baseline_features};
    if (is_native)
        *cpu = (struct cpu){target, CPU_NATIVE, ""};
    return cpu_refine(arena, is_native ? NULL : name, features, cpu, error);
}
