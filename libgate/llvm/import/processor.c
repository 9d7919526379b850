/* A function's CPU and features. What every processor of the target has is left out, so that a
 * function of a plain build is compiled for the one that the options choose.
 *
 *     "target-cpu"="x86-64" "target-features"="+avx,+avx2,+cx8,+sse2,+xsave"
 *         =>  attribute("gate.features", "+avx,+avx2") */
#include "base/words.h"
#include "ir/codegen.h"
#include "llvm/import/importer.h"

#include <string.h>

/* Appends a feature, with its sign, to those that are carried if it is to be. `outline-atomics` is
 * not, since it only chooses how atomics are done, and by helpers that the JIT cannot find. */
static bool sift_feature(struct importer *im, const char *item, struct buffer *carried)
{
    const struct processors *names = im->module->target->processors;
    size_t size = strlen(item + 1);
    bool is_added = *item == '+';
    if (!is_added && (*item != '-' || words_have(names->essential, item + 1, size)))
        return import_refuse(im, "the target feature %s", item);
    if (words_have(names->ignored, item + 1, size) || words_have(names->required, item + 1, size))
        return true;
    if (!words_have(names->features, item + 1, size))
        return !is_added || import_refuse(im, "the target feature %s", item);
    buffer_format(carried, "%s%s", carried->size ? "," : "", item);
    return true;
}

/* Most functions have the features of the one before. */
static const char *sift_features(struct importer *im, const char *features)
{
    if (im->last_features && !strcmp(features, im->last_features))
        return im->last_carried_features;
    struct buffer carried = {.arena = im->arena};
    char *rest = arena_format(im->arena, "%s", features);
    for (const char *item; (item = strsep(&rest, ","));)
        if (*item && !sift_feature(im, item, &carried))
            return NULL;
    im->last_features = features;
    return im->last_carried_features = buffer_text(&carried);
}

bool import_processor(struct importer *im, symbol_id circuit, const char *cpu, const char *features)
{
    const struct processors *names = im->module->target->processors;
    const char *carried = sift_features(im, features);
    if (!carried)
        return false;
    codegen_set(im->module, circuit, CODEGEN_FEATURES, carried);
    if (!*cpu || !strcmp(cpu, names->baseline) || !strcmp(cpu, "generic"))
        return true;
    /* Clang spells out the features of a CPU, after which its name is only advice. */
    if (!words_have(names->cpus, cpu, strlen(cpu)))
        return *features || import_refuse(im, "the target CPU %s", cpu);
    codegen_set(im->module, circuit, CODEGEN_CPU, cpu);
    return true;
}
