/* Helpers and the module's own symbols, in assembly and IR. */
#include "llvm/helpers.h"

#include "engine/helpers.h"
#include "llvm/names.h"

static bool is_weak_import(const struct symbol *symbol)
{
    return symbol->kind == GATE_SYMBOL_IMPORT && symbol->linkage == GATE_LINKAGE_WEAK;
}

bool helpers_may_be_captured(const struct module *m)
{
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if ((helpers_captures(m, symbol) || is_weak_import(symbol)) &&
            names_stands_in_object(m, id) && names_is_in_library(symbol_name(m, id)))
            return true;
    }
    return false;
}

void helpers_strengthen_imports(struct module *m, const struct image *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        symbol_id id = helpers_namesake(m, &object->symbols.items[i]);
        if (id && is_weak_import(symbol_at(m, id)))
            symbol_at(m, id)->linkage = GATE_LINKAGE_EXPORT;
    }
}
