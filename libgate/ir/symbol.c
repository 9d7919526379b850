/* The symbol table: names, order, and what each kind of symbol may be. */
#include "ir/graph.h"

#include <string.h>

enum {
    VISIBILITY_FLAGS = GATE_SYMBOL_HIDDEN | GATE_SYMBOL_PROTECTED,
    SHARED_FLAGS = VISIBILITY_FLAGS | GATE_SYMBOL_MERGEABLE | GATE_SYMBOL_KEEP |
                   GATE_SYMBOL_RETAIN | GATE_SYMBOL_C_RULES,
    DATA_FLAGS =
        SHARED_FLAGS | GATE_SYMBOL_CONSTANT | GATE_SYMBOL_THREAD_LOCAL | GATE_SYMBOL_COMMON,
    FUNCTION_FLAGS = SHARED_FLAGS | GATE_SYMBOL_NORETURN | GATE_SYMBOL_COLD | GATE_SYMBOL_NOINLINE |
                     GATE_SYMBOL_ALWAYS_INLINE | GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE |
                     GATE_SYMBOL_INLINE_HINT | GATE_SYMBOL_NO_BUILTIN | GATE_SYMBOL_INLINE_ONLY,
};

static bool fail(struct module *m, gate_error_code code, symbol_id id, const char *reason)
{
    return module_fail(m, code, "%s: %s", symbol_name(m, id), reason);
}

static void unlink_symbol(struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    *(symbol->previous ? &symbol_at(m, symbol->previous)->next : &m->first_symbol) = symbol->next;
    *(symbol->next ? &symbol_at(m, symbol->next)->previous : &m->last_symbol) = symbol->previous;
}

static void link_symbol(struct module *m, symbol_id id, symbol_id before)
{
    struct symbol *symbol = symbol_at(m, id);
    symbol_id *backward = before ? &symbol_at(m, before)->previous : &m->last_symbol;
    symbol->previous = *backward;
    symbol->next = before;
    *backward = id;
    *(symbol->previous ? &symbol_at(m, symbol->previous)->next : &m->first_symbol) = id;
}

static bool check_type(struct module *m, gate_symbol_kind kind, const char *name, type_id type)
{
    const char *fault = NULL;
    if (kind == GATE_SYMBOL_CIRCUIT ||
        (kind != GATE_SYMBOL_GLOBAL && type_kind(m, type) == GATE_TYPE_FUNCTION)) {
        fault = kind == GATE_SYMBOL_IMPORT ? type_signature_fault(m, type)
                                           : type_circuit_fault(m, type);
        if (!fault && type_at(m, type)->fixed != type_at(m, type)->count)
            fault = "only a call's signature describes variadic arguments";
    } else if (!type_is_sized(m, type)) {
        fault = "data needs a type with a size";
    }
    return !fault || module_fail(m, GATE_ERROR_TYPE, "%s cannot have the type %s: %s", name,
                                 type_name(m, type), fault);
}

symbol_id symbol_add(struct module *m, gate_symbol_kind kind, const char *name, type_id type)
{
    if (!name || !*name)
        return module_fail(m, GATE_ERROR_ARGUMENT, "a symbol needs a name");
    if (strlen(name) > LIMIT_NAME)
        return module_fail(m, GATE_ERROR_LIMIT, "a name has more than %d bytes", LIMIT_NAME);
    symbol_id holder = symbol_find(m, name);
    if (holder)
        return module_fail(m, GATE_ERROR_SYMBOL, "the name %s is taken%s", name,
                           kind == GATE_SYMBOL_CIRCUIT &&
                                   symbol_at(m, holder)->kind == GATE_SYMBOL_IMPORT
                               ? " by an import; a circuit needs none, and can be called as soon "
                                 "as it is made"
                               : "");
    if (!type || !check_type(m, kind, name, type))
        return 0;
    struct symbol symbol = {.kind = kind, .name = name_intern(m, name), .type = type};
    symbol.given_name = symbol.name;
    if (kind == GATE_SYMBOL_GLOBAL)
        symbol.value = constant_zero(m, type);
    vec_push(m->arena, &m->symbols, symbol);
    symbol_id id = m->symbols.count;
    if (symbol.name >= m->symbol_by_name.count)
        vec_resize(m->arena, &m->symbol_by_name, symbol.name + 1);
    m->symbol_by_name.items[symbol.name] = id;
    link_symbol(m, id, 0);
    if (kind == GATE_SYMBOL_CIRCUIT)
        symbol_at(m, id)->graph = graph_new(m, id);
    return id;
}

symbol_id symbol_add_unique(struct module *m, gate_symbol_kind kind, const char *name, type_id type)
{
    const char *unique = name;
    while (unique && symbol_find(m, unique))
        unique = arena_format(m->arena, "%s.%u", name, ++m->unique_counter);
    symbol_id id = symbol_add(m, kind, unique, type);
    if (id) {
        symbol_at(m, id)->linkage = GATE_LINKAGE_INTERNAL;
        symbol_at(m, id)->given_name = name_intern(m, name);
    }
    return id;
}

symbol_id symbol_find_or_import(struct module *m, const char *name, type_id type)
{
    symbol_id id = symbol_find(m, name);
    return id ? id : symbol_add(m, GATE_SYMBOL_IMPORT, name, type);
}

symbol_id symbol_find(const struct module *m, const char *name)
{
    name_id id = pool_find(&m->names, name, strlen(name));
    return id < m->symbol_by_name.count ? m->symbol_by_name.items[id] : 0;
}

const char *symbol_name(const struct module *m, symbol_id id)
{
    return name_text(m, symbol_at(m, id)->name);
}

bool symbol_is_function(const struct module *m, symbol_id id)
{
    return type_kind(m, symbol_at(m, id)->type) == GATE_TYPE_FUNCTION;
}

uint32_t symbol_alignment(const struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    uint32_t natural = type_at(m, symbol->type)->alignment;
    return symbol->alignment > natural ? symbol->alignment : natural;
}

symbol_id symbol_import_helper(struct module *m, const char *name, type_id type)
{
    const char *own_name = arena_format(m->arena, "gate.helper.%s", name);
    symbol_id id = symbol_find(m, own_name);
    if (id && symbol_at(m, id)->helper)
        return id;
    if ((id = symbol_add_unique(m, GATE_SYMBOL_IMPORT, own_name, type)))
        symbol_at(m, id)->helper = name;
    return id;
}

symbol_id symbol_aliasee(const struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    return symbol->kind == GATE_SYMBOL_ALIAS ? constant_at(m, symbol->value)->symbol : id;
}

bool symbol_is_thread_local(const struct module *m, symbol_id id)
{
    return symbol_at(m, symbol_aliasee(m, id))->flags & GATE_SYMBOL_THREAD_LOCAL;
}

void symbol_demote(struct module *m, symbol_id id)
{
    struct symbol *symbol = symbol_at(m, id);
    symbol->kind = GATE_SYMBOL_IMPORT;
    symbol->linkage = GATE_LINKAGE_EXPORT;
    symbol->flags &= ~(uint32_t)(GATE_SYMBOL_ALWAYS_INLINE | GATE_SYMBOL_KEEP);
    symbol->graph = NULL;
    symbol->value = 0;
}

bool symbol_set_linkage(struct module *m, symbol_id id, gate_linkage linkage)
{
    if ((uint32_t)linkage > GATE_LINKAGE_WEAK)
        return fail(m, GATE_ERROR_ARGUMENT, id, "unknown linkage");
    if (linkage == GATE_LINKAGE_INTERNAL && symbol_at(m, id)->kind == GATE_SYMBOL_IMPORT)
        return fail(m, GATE_ERROR_ARGUMENT, id, "an import cannot be internal");
    symbol_at(m, id)->linkage = linkage;
    return true;
}

bool symbol_set_flags(struct module *m, symbol_id id, uint64_t flags)
{
    const uint64_t inlining = GATE_SYMBOL_NOINLINE | GATE_SYMBOL_ALWAYS_INLINE;
    const struct type *type = type_at(m, symbol_at(m, id)->type);
    bool is_function = type->kind == GATE_TYPE_FUNCTION;
    if (flags & ~(uint64_t)(FUNCTION_FLAGS | DATA_FLAGS))
        return fail(m, GATE_ERROR_ARGUMENT, id, "unknown symbol flags");
    if (flags & ~(uint64_t)(is_function ? FUNCTION_FLAGS : DATA_FLAGS))
        return fail(m, GATE_ERROR_ARGUMENT, id,
                    is_function ? "a function cannot be constant or thread-local, nor common"
                                : "data cannot take the flags of a function");
    if ((flags & inlining) == inlining)
        return fail(m, GATE_ERROR_ARGUMENT, id, "noinline and always_inline exclude each other");
    if ((flags & VISIBILITY_FLAGS) == VISIBILITY_FLAGS)
        return fail(m, GATE_ERROR_ARGUMENT, id, "hidden and protected exclude each other");
    if (flags & GATE_SYMBOL_COMMON && flags & (GATE_SYMBOL_CONSTANT | GATE_SYMBOL_THREAD_LOCAL))
        return fail(m, GATE_ERROR_ARGUMENT, id, "common data is neither constant nor thread-local");
    if ((flags & (GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE)) &&
        (type->flags & (GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS)))
        return fail(m, GATE_ERROR_ARGUMENT, id,
                    "a function that collects or throws writes memory, so it is neither readonly "
                    "nor readnone");
    symbol_at(m, id)->flags = (uint32_t)flags | (flags & GATE_SYMBOL_RETAIN ? GATE_SYMBOL_KEEP : 0);
    return true;
}

bool symbol_set_alignment(struct module *m, symbol_id id, uint64_t alignment)
{
    struct objection fault = alignment_fault(alignment);
    if (fault.code)
        return fail(m, fault.code, id, fault.why);
    symbol_at(m, id)->alignment = (uint32_t)alignment;
    return true;
}

bool symbol_set_initializer(struct module *m, symbol_id id, constant_id value)
{
    struct symbol *symbol = symbol_at(m, id);
    if (symbol->kind != GATE_SYMBOL_GLOBAL)
        return fail(m, GATE_ERROR_ARGUMENT, id, "only a global has an initialiser");
    if (!value)
        return false;
    if (constant_at(m, value)->type != symbol->type)
        return module_fail(m, GATE_ERROR_TYPE, "%s: the initialiser is %s, expected %s",
                           symbol_name(m, id), type_name(m, constant_at(m, value)->type),
                           type_name(m, symbol->type));
    symbol->value = value;
    return true;
}

const char *symbol_alias_fault(const struct module *m, symbol_id target, int64_t offset)
{
    if (symbol_at(m, target)->flags & GATE_SYMBOL_INLINE_ONLY)
        return "an alias cannot name what is inline_only";
    const struct symbol *symbol = symbol_at(m, target);
    if (symbol->kind != GATE_SYMBOL_CIRCUIT && symbol->kind != GATE_SYMBOL_GLOBAL)
        return "an alias names a circuit or a global";
    if (offset < 0 || offset > type_at(m, symbol->type)->size)
        return "the offset lies outside the target";
    return NULL;
}

bool symbol_set_alias(struct module *m, symbol_id id, symbol_id target, int64_t offset)
{
    const char *fault = symbol_alias_fault(m, target, offset);
    if (fault)
        return fail(m, GATE_ERROR_ARGUMENT, id, fault);
    symbol_at(m, id)->value = constant_symbol(m, TYPE_PTR, target, offset);
    return true;
}

void symbol_move(struct module *m, symbol_id id, symbol_id before)
{
    if (id != before) {
        unlink_symbol(m, id);
        link_symbol(m, id, before);
    }
}

/* The link to the next symbol stays, so that a walk may erase the symbol that it is at. */
void symbol_erase(struct module *m, symbol_id id)
{
    struct symbol *symbol = symbol_at(m, id);
    unlink_symbol(m, id);
    m->symbol_by_name.items[symbol->name] = 0;
    if (symbol->graph)
        arena_free(symbol->graph->arena);
    symbol->graph = NULL;
    symbol->kind = GATE_SYMBOL_INVALID;
}
