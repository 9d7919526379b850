/* The table of attributes for the code generator, and how those of two circuits compare. */
#include "ir/codegen.h"

#include "base/words.h"
#include "ir/module.h"
#include "target/cpu.h"

#include <string.h>

const struct codegen_info codegen_table[CODEGEN_COUNT] = {
    [CODEGEN_CPU] = {"gate.cpu", "", false},
    [CODEGEN_FEATURES] = {"gate.features", "", false},
    [CODEGEN_STACK_PROTECTOR] = {"gate.stack_protector", "basic strong all", false},
    [CODEGEN_PROTECTED_BUFFER] = {"gate.protected_buffer", NULL, false},
    [CODEGEN_STACK_PROBES] = {"gate.stack_probes", "true", false},
    [CODEGEN_PROBE_INTERVAL] = {"gate.probe_interval", NULL, false},
    [CODEGEN_BRANCH_TARGETS] = {"gate.branch_targets", "true", false},
    [CODEGEN_SHADOW_STACK] = {"gate.shadow_stack", "true", false},
    [CODEGEN_SIGN_RETURN] = {"gate.sign_return", "non-leaf all", false},
    [CODEGEN_SIGNING_KEY] = {"gate.signing_key", "a_key b_key", false},
    [CODEGEN_ZERO_REGISTERS] = {"gate.zero_registers",
                                "used-gpr-arg used-gpr used-arg used all-gpr-arg all-gpr all-arg "
                                "all",
                                true},
    [CODEGEN_FRAME_POINTER] = {"gate.frame_pointer", "non-leaf all", false},
    [CODEGEN_REALIGN_STACK] = {"gate.realign_stack", "true", true},
    [CODEGEN_NO_RED_ZONE] = {"gate.no_red_zone", "true", false},
    [CODEGEN_NO_JUMP_TABLES] = {"gate.no_jump_tables", "true", false},
    [CODEGEN_NO_IMPLICIT_FLOAT] = {"gate.no_implicit_float", "true", true},
    [CODEGEN_TLS_MODEL] = {"gate.tls_model", "local-dynamic initial-exec local-exec", false},
};

const char *codegen_get(const struct module *m, symbol_id id, enum codegen which)
{
    return attributes_find(m, symbol_at(m, id)->attributes, codegen_table[which].key);
}

void codegen_set(struct module *m, symbol_id id, enum codegen which, const char *value)
{
    name_id key = name_intern(m, codegen_table[which].key);
    struct symbol *symbol = symbol_at(m, id);
    symbol->attributes = attributes_with(m, symbol->attributes, key, name_intern(m, value));
}

bool codegen_allows(enum codegen which, const char *value)
{
    enum {
        MOST_DIGITS = 9
    };
    const char *values = codegen_table[which].values;
    size_t size = strlen(value);
    if (!values)
        return size && size <= MOST_DIGITS && strspn(value, "0123456789") == size;
    return !*values || words_have(values, value, size);
}

bool codegen_check(const struct module *m, symbol_id id, enum codegen which, struct error *error)
{
    const struct codegen_info *info = &codegen_table[which];
    const char *value = codegen_get(m, id, which);
    return !value || codegen_allows(which, value) ||
           error_set(error, GATE_ERROR_ARGUMENT, "%s: the attribute %s is '%s', and must be %s%s",
                     symbol_name(m, id), info->key, value, info->values ? "one of: " : "a number",
                     info->values ? info->values : "");
}

static const char *text_of(const struct module *m, symbol_id id, enum codegen which)
{
    const char *value = codegen_get(m, id, which);
    return value ? value : "";
}

static bool agree(const struct module *m, symbol_id a, symbol_id b, enum codegen which)
{
    return symbol_at(m, a)->attributes == symbol_at(m, b)->attributes ||
           !strcmp(text_of(m, a, which), text_of(m, b, which));
}

bool codegen_same_processor(const struct module *m, symbol_id a, symbol_id b)
{
    return agree(m, a, b, CODEGEN_CPU) && agree(m, a, b, CODEGEN_FEATURES);
}

/* Whether `whole` has each of the features of `part` that start with this sign. */
static bool includes(const char *whole, const char *part, char sign)
{
    FOR_EACH_WORD(feature, size, part)
        if (*feature == sign && !words_have(whole, feature, size))
            return false;
    return true;
}

bool codegen_has_features_of(const struct module *m, symbol_id caller, symbol_id callee)
{
    const char *outer = text_of(m, caller, CODEGEN_FEATURES);
    const char *inner = text_of(m, callee, CODEGEN_FEATURES);
    return agree(m, caller, callee, CODEGEN_CPU) &&
           (outer == inner || (includes(outer, inner, '+') && includes(inner, outer, '-')));
}

bool codegen_has_hardening_of(const struct module *m, symbol_id caller, symbol_id callee)
{
    for (enum codegen which = CODEGEN_FEATURES + 1; which < CODEGEN_COUNT; which++)
        if (!agree(m, caller, callee, which) && codegen_get(m, callee, which))
            return false;
    return true;
}

const char *codegen_features_of(struct arena *arena, const struct module *m, symbol_id id,
                                const char *cpu, const char *features)
{
    struct error fault = {0};
    struct cpu chosen;
    bool is_chosen = cpu_choose(arena, m->target, cpu, features, &chosen, &fault) &&
                     cpu_refine(arena, codegen_get(m, id, CODEGEN_CPU),
                                codegen_get(m, id, CODEGEN_FEATURES), &chosen, &fault);
    error_clear(&fault);
    return is_chosen ? cpu_spell_needs(arena, m->target, cpu_features(arena, &chosen)) : "";
}

const char *codegen_needed_features(struct arena *arena, const struct module *m, const char *cpu,
                                    const char *features)
{
    struct error fault = {0};
    struct cpu chosen;
    bool is_chosen = cpu_choose(arena, m->target, cpu, features, &chosen, &fault);
    feature_set needed = 0;
    symbol_id last = 0;
    FOR_EACH_SYMBOL(m, id) {
        if (!is_chosen || !symbol_at(m, id)->graph || (last && codegen_same_processor(m, id, last)))
            continue;
        struct cpu own = chosen;
        if (cpu_refine(arena, codegen_get(m, id, CODEGEN_CPU), codegen_get(m, id, CODEGEN_FEATURES),
                       &own, &fault))
            needed |= cpu_features(arena, &own);
        last = id;
    }
    error_clear(&fault);
    return cpu_spell_needs(arena, m->target, needed);
}
