/* The rules between a module's symbols. */
#include "analysis/verify.h"

struct reference_check {
    struct module *module;
    symbol_id user;
    bool is_sound;
};

static void check_reference(void *context, uint32_t at, symbol_id id, int64_t offset)
{
    (void)at;
    (void)offset;
    struct reference_check *check = context;
    struct module *m = check->module;
    const struct symbol *user = symbol_at(m, check->user);
    const struct symbol *target = symbol_at(m, id);
    const char *fault = NULL;
    if (!target->kind)
        fault = "was erased";
    else if (user->kind == GATE_SYMBOL_GLOBAL && (target->flags & GATE_SYMBOL_THREAD_LOCAL))
        fault = "is thread-local, and so has no constant address";
    else if (user->kind == GATE_SYMBOL_ALIAS &&
             ((user->flags ^ target->flags) & GATE_SYMBOL_THREAD_LOCAL))
        fault = "differs from it in being thread-local";
    else if (user->kind == GATE_SYMBOL_ALIAS &&
             symbol_is_function(m, check->user) != symbol_is_function(m, id))
        fault = "differs from it in being a function";
    if (fault)
        check->is_sound = module_fail(m, GATE_ERROR_VERIFY, "%s refers to %s, which %s",
                                      symbol_name(m, check->user), symbol_name(m, id), fault);
}

bool verify_symbol(struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    if (symbol->graph)
        return verify_unproved(symbol->graph);
    if (symbol->kind == GATE_SYMBOL_ALIAS && !symbol->value)
        return module_fail(m, GATE_ERROR_VERIFY, "the alias %s has no target", symbol_name(m, id));
    struct reference_check check = {m, id, true};
    if (symbol->value)
        constant_visit_symbols(m, symbol->value, check_reference, &check);
    return check.is_sound;
}

static bool check_role(struct module *m, symbol_id id, const char *role)
{
    return !id || symbol_at(m, id)->kind ||
           module_fail(m, GATE_ERROR_VERIFY, "the %s %s was erased", role, symbol_name(m, id));
}

/* The tables' lengths are not stated, so only the entries that are described can be checked. */
static bool check_glue(struct module *m)
{
    const struct glue_layout *glue = vm_glue_layout(m);
    for (stub_id id = 1; glue->is_set && id <= m->vm.stubs.count; id++) {
        uint32_t offset = vm_stub_offset(m, id);
        stub_id other = vm_runtime_stub_at(m, offset);
        const char *sharer =
            other && other != id            ? name_text(m, stub_at(m, other)->name)
            : offset == glue->current_frame ? "the current frame"
            : offset / sizeof(uint64_t) == glue->pending_exception / sizeof(uint64_t)
                ? "the pending exception"
                : NULL;
        if (sharer)
            return module_fail(m, GATE_ERROR_VERIFY,
                               "glue: stub %s and %s are both at offset %u, so a table has too "
                               "little room",
                               name_text(m, stub_at(m, id)->name), sharer, offset);
    }
    return true;
}

static bool check_invalidation_flag(struct module *m)
{
    const struct symbol *flag =
        m->vm.invalidation_flag ? symbol_at(m, m->vm.invalidation_flag) : NULL;
    if (!flag || (flag->linkage != GATE_LINKAGE_INTERNAL && !(flag->flags & GATE_SYMBOL_CONSTANT)))
        return true;
    return module_fail(m, GATE_ERROR_VERIFY,
                       "the invalidation flag %s is internal or constant, so no host could set it",
                       symbol_name(m, m->vm.invalidation_flag));
}

bool verify_module(struct module *m)
{
    if (!check_glue(m))
        return false;
    FOR_EACH_SYMBOL(m, id)
        if (!verify_symbol(m, id))
            return false;
    for (uint32_t i = 0; i < m->constructors.count; i++)
        if (!check_role(m, m->constructors.items[i].function, "constructor"))
            return false;
    return check_invalidation_flag(m) && check_role(m, m->trap_handler, "trap handler");
}

bool verify_module_afresh(struct module *m)
{
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph)
            graph_note_proof(symbol_at(m, id)->graph, PROOF_NONE);
    return verify_module(m);
}
