/* The reference interpreter's part in loading a unit: gives each circuit an address that C can
 * call, and once all addresses are known, its instructions. */
#include "interp/interp.h"

#include "engine/trap_sites.h"
#include "interp/execute.h"
#include "interp/registry.h"
#include "interp/translate.h"
#include "ir/query.h"

struct variadic_routine {
    const struct routine *routine;
    struct variadic_entry entry;
};

static void enter_routine(void *routine, const uint64_t *arguments, uint64_t *result)
{
    execute_routine(routine, arguments, NULL, result);
}

static void enter_variadic_routine(void *context, const uint64_t *arguments, uint64_t *result)
{
    const struct variadic_routine *variadic = context;
    struct variadic_registers registers;
    struct variadic_list extras;
    variadic_capture(&extras, &registers, &variadic->entry, arguments);
    execute_routine(variadic->routine, arguments, &extras, result);
}

static void refuse_entry(void *routine, const uint64_t *arguments, uint64_t *result)
{
    (void)arguments;
    (void)result;
    execute_trap(routine, GATE_TRAP_BAD_CALL);
}

/* Where libffi cannot receive the arguments, only interpreted code can call the circuit, and
 * machine code that tries it traps. */
static void *make_entry(struct load *load, struct routine *routine, type_id type)
{
    const struct native_signature *signature = routine->signature;
    native_handler *handler = enter_routine;
    void *context = routine;
    if (signature->is_variadic) {
        struct variadic_routine *variadic = NEW(load->arena, struct variadic_routine);
        variadic->routine = routine;
        variadic->entry = variadic_describe_entry(load->arena, load->module, type);
        signature = variadic->entry.signature;
        handler = enter_variadic_routine;
        context = variadic;
    }
    if (signature && !signature->fault)
        return native_closure(load->arena, signature, handler, context, &load->module->error);
    type_id nothing = type_plain_function(load->module, TYPE_VOID, NULL, 0);
    return native_closure(load->arena, native_describe(load->arena, load->module, nothing),
                          refuse_entry, routine, &load->module->error);
}

bool interp_place_circuits(struct load *load)
{
    struct module *m = load->module;
    struct translation *unit = NEW(load->scratch, struct translation);
    unit->load = load;
    unit->program = NEW(load->arena, struct program);
    unit->routines = NEW_ARRAY(load->arena, struct routine, m->symbols.count + 1);
    load->translation = unit;
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if (symbol->kind != GATE_SYMBOL_CIRCUIT)
            continue;
        if (query_calls_returns_twice(symbol->graph))
            return graph_fail(symbol->graph, GATE_ERROR_UNSUPPORTED,
                              "the interpreter cannot call a returns_twice function, such as "
                              "setjmp; use another engine");
        struct routine *routine = &unit->routines[id];
        routine->program = unit->program;
        routine->name =
            m->keeps_inlined_frames ? arena_string(load->arena, symbol_name(m, id)) : NULL;
        routine->signature = native_describe(load->arena, m, symbol->type);
        if (!(routine->address = make_entry(load, routine, symbol->type)))
            return false;
        load->addresses[id] = routine->address;
        registry_add(load->arena, unit->program, routine);
    }
    return !module_failed(m);
}

bool interp_translate_circuits(struct load *load)
{
    struct module *m = load->module;
    struct translation *unit = load->translation;
    if (m->trap_handler)
        unit->program->trap_handler = (void (*)(uint32_t))load->addresses[m->trap_handler];
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if (symbol->kind == GATE_SYMBOL_CIRCUIT && !translate_circuit(unit, symbol->graph))
            return false;
    }
    if (m->keeps_inlined_frames)
        unit->program->positions = trap_table_of_positions(load->arena, m, m->trap_sources);
    return true;
}
