/* Telling the helpers that an object calls from the module's own symbols. */
#include "engine/helpers.h"

symbol_id helpers_namesake(const struct module *m, const struct image_symbol *symbol)
{
    bool is_helper = symbol->section == SHN_UNDEF && symbol->type == STT_FUNC;
    return is_helper ? symbol_find(m, symbol->name) : 0;
}

/* An import is the library's function, whatever its type, unless it is hidden, and so defined in
 * the same link, or thread-local. A circuit with `c_rules` is C's own helper, as a C library
 * defines it, and so is an alias of one. */
bool helpers_captures(const struct module *m, const struct symbol *symbol)
{
    const struct symbol *body = symbol->kind == GATE_SYMBOL_ALIAS
                                    ? symbol_at(m, constant_at(m, symbol->value)->symbol)
                                    : symbol;
    if (body->graph && body->flags & GATE_SYMBOL_C_RULES)
        return false;
    if (symbol->kind != GATE_SYMBOL_IMPORT)
        return symbol->linkage != GATE_LINKAGE_INTERNAL;
    return symbol->linkage == GATE_LINKAGE_HIDDEN || symbol->flags & GATE_SYMBOL_THREAD_LOCAL;
}

symbol_id helpers_find_captor(const struct module *m, const struct image *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        symbol_id id = helpers_namesake(m, &object->symbols.items[i]);
        if (id && helpers_captures(m, symbol_at(m, id)))
            return id;
    }
    return 0;
}

bool helpers_check_captors(struct module *m, const struct image *object)
{
    symbol_id captor = helpers_find_captor(m, object);
    return !captor ||
           module_fail(m, GATE_ERROR_SYMBOL,
                       "the code needs the library's %s, and the module's symbol of that name "
                       "would be called instead; rename it, make it internal, or give it c_rules "
                       "if it does the same",
                       symbol_name(m, captor));
}
