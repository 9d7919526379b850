/* Checks the names of CPUs and features, and works out what they imply. */
#include "target/cpu.h"

#include "base/buffer.h"
#include "base/words.h"
#include "host/cpu.h"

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
    bool is_native = name && !strcmp(name, "native");
    if (is_native && target->index != target_host()->index)
        return error_set(error, GATE_ERROR_TARGET, "the native CPU is not one for %s",
                         target->triple);
    const struct processors *names = target->processors;
    *cpu = (struct cpu){target, names->baseline, names->baseline_features, is_native};
    return cpu_refine(arena, is_native ? NULL : name, features, cpu, error);
}

/* 0 for a name that is no listed feature. */
static feature_set feature_bit(const struct processors *names, const char *name, size_t size)
{
    feature_set bit = 1;
    FOR_EACH_WORD(feature, length, names->features) {
        if (length == size && !memcmp(feature, name, size))
            return bit;
        bit <<= 1;
    }
    return 0;
}

/* Adds a feature or a CPU to a set that has all that its members imply. */
static feature_set with(const struct processors *names, feature_set set, const char *name,
                        size_t size)
{
    feature_set bit = feature_bit(names, name, size);
    if (set & bit)
        return set;
    for (const struct implication *row = names->implications; row->names; row++)
        if (words_have(row->names, name, size))
            FOR_EACH_WORD(implied, length, row->implied)
                set = with(names, set, implied, length);
    return set | bit;
}

/* As in LLVM, the features that imply one go with it. */
static feature_set without(const struct processors *names, feature_set set, feature_set removed)
{
    feature_set bit = 1;
    FOR_EACH_WORD(feature, size, names->features) {
        if (set & bit && with(names, 0, feature, size) & removed)
            set &= ~bit;
        bit <<= 1;
    }
    return set;
}

feature_set cpu_features(struct arena *arena, const struct cpu *cpu)
{
    const struct processors *names = cpu->target->processors;
    feature_set set = with(names, 0, cpu->name, strlen(cpu->name));
    if (cpu->is_native)
        FOR_EACH_WORD(feature, size, host_cpu_features(arena))
            set |= feature_bit(names, feature, size);
    FOR_EACH_WORD(item, size, cpu->features)
        set = *item == '+' ? with(names, set, item + 1, size - 1)
                           : without(names, set, feature_bit(names, item + 1, size - 1));
    return set;
}

const char *cpu_spell_needs(struct arena *arena, const struct target *target, feature_set set)
{
    struct buffer text = {.arena = arena};
    FOR_EACH_WORD(feature, size, target->processors->features) {
        if (set & 1 && !words_have(target->processors->harmless, feature, size))
            buffer_format(&text, "%.*s ", (int)size, feature);
        set >>= 1;
    }
    return buffer_text(&text);
}
