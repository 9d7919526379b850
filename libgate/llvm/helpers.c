/* Telling the helpers that an object calls from the module's own symbols. */
#include "llvm/helpers.h"

#include "llvm/names.h"

static bool is_marked(const struct image_symbol *symbol)
{
    return symbol->section == SHN_UNDEF && symbol->type == STT_FUNC;
}

/* An import is the library's function, whatever its type, unless it is hidden, and so defined in
 * the same link, or thread-local. An alias of a circuit with `c_rules` is C's own helper under a
 * second name, as a C library defines it. */
static bool captures(const struct module *m, const struct symbol *symbol)
{
    if (symbol->kind == GATE_SYMBOL_ALIAS) {
        const struct symbol *target = symbol_at(m, constant_at(m, symbol->value)->symbol);
        if (target->graph && target->flags & GATE_SYMBOL_C_RULES)
            return false;
    }
    if (symbol->kind != GATE_SYMBOL_IMPORT)
        return symbol->linkage != GATE_LINKAGE_INTERNAL;
    return symbol->linkage == GATE_LINKAGE_HIDDEN || symbol->flags & GATE_SYMBOL_THREAD_LOCAL;
}

static bool is_weak_import(const struct symbol *symbol)
{
    return symbol->kind == GATE_SYMBOL_IMPORT && symbol->linkage == GATE_LINKAGE_WEAK;
}

/* The module's symbol with the name of a marked helper, or 0. */
static symbol_id namesake(const struct module *m, const struct image_symbol *symbol)
{
    return is_marked(symbol) ? symbol_find(m, symbol->name) : 0;
}

symbol_id helpers_find_captor(const struct module *m, const struct image *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        symbol_id id = namesake(m, &object->symbols.items[i]);
        if (id && captures(m, symbol_at(m, id)))
            return id;
    }
    return 0;
}

bool helpers_may_be_captured(const struct module *m)
{
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if ((captures(m, symbol) || is_weak_import(symbol)) && names_stands_in_object(m, id) &&
            names_is_in_library(symbol_name(m, id)))
            return true;
    }
    return false;
}

void helpers_strengthen_imports(struct module *m, const struct image *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        symbol_id id = namesake(m, &object->symbols.items[i]);
        if (id && is_weak_import(symbol_at(m, id)))
            symbol_at(m, id)->linkage = GATE_LINKAGE_EXPORT;
    }
}
