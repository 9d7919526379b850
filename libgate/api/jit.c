/* The exports of <gate/jit.h>. A unit's handle is its JIT's tag above its serial. */
#include "jit/jit.h"

#include "api/boundary.h"
#include "driver/compile.h"
#include "host/trap.h"
#include "jit/code_map.h"
#include "jit/thread_local.h"

#include <gate/module.h>

gate_jit *gate_jit_new(void)
{
    return jit_new(boundary_new_tag());
}

void gate_jit_free(gate_jit *jit)
{
    if (jit)
        jit_close(jit);
}

const char *gate_jit_error(gate_jit *jit)
{
    struct error error = jit_error(jit);
    return error_message(&error);
}

gate_error_code gate_jit_error_code(gate_jit *jit)
{
    return jit_error(jit).code;
}

void gate_jit_clear_error(gate_jit *jit)
{
    if (jit)
        jit_clear_error(jit);
}

bool gate_jit_set_process_symbols(gate_jit *jit, bool enabled)
{
    if (jit)
        jit->process_symbols = enabled;
    return jit;
}

bool gate_jit_set_gdb(gate_jit *jit, bool enabled)
{
    if (jit)
        jit->tell_gdb = enabled;
    return jit;
}

bool gate_jit_set_perf(gate_jit *jit, bool enabled)
{
    if (jit)
        jit->tell_perf = enabled;
    return jit;
}

static bool check_pointer(gate_jit *jit, const char *call, const void *pointer, const char *what)
{
    return jit && (pointer || jit_fail(jit, GATE_ERROR_ARGUMENT, "%s: the %s is NULL", call, what));
}

/* A definition whose unit the caller must release; or NULL and an error. */
static const struct definition *hold_name(gate_jit *jit, const char *call, const char *name)
{
    if (!check_pointer(jit, call, name, "name"))
        return NULL;
    const struct definition *definition = jit_hold_name(jit, name);
    if (!definition)
        jit_fail(jit, GATE_ERROR_SYMBOL, "%s: nothing defines '%s', or it is internal to its unit",
                 call, name);
    return definition;
}

static gate_unit unit_handle(const gate_jit *jit, uint32_t serial)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): never dereferenced
    return serial ? (gate_unit)((uintptr_t)jit->tag << 32 | serial) : NULL;
}

/* A unit that the caller must release; or NULL and an error. */
static struct unit *hold_unit(gate_jit *jit, const char *call, gate_unit handle)
{
    if (!jit)
        return NULL;
    uint32_t serial = (uintptr_t)handle;
    bool is_own = handle == unit_handle(jit, serial);
    struct unit *unit = is_own ? jit_hold_unit(jit, serial) : NULL;
    if (!unit)
        jit_fail(jit, GATE_ERROR_HANDLE, "%s: the unit %s", call,
                 !handle  ? "is NULL"
                 : is_own ? "has been removed"
                          : "belongs to another JIT");
    return unit;
}

struct host_definition {
    const char *name;
    void *address;
    gate_host_fn callback;
    struct callback_data *data; /* its release is cleared once a unit answers for it */
};

static bool fill_from_host(struct unit *unit, struct error *error, const void *context)
{
    (void)error;
    const struct host_definition *host = context;
    unit->is_hosts = true;
    struct definition *definition = unit_define(unit, host->name, host->address);
    if (!host->callback)
        return true;
    definition->callback = host->callback;
    definition->user = host->data->user;
    gate_release_fn release = host->data->release;
    host->data->release = NULL;
    if (release)
        arena_defer(unit->arena, release, definition->user);
    return true;
}

bool gate_jit_define(gate_jit *jit, const char *name, void *address)
{
    return check_pointer(jit, __func__, name, "name") &&
           check_pointer(jit, __func__, address, "address") &&
           jit_add_unit(jit, fill_from_host,
                        &(struct host_definition){.name = name, .address = address});
}

bool gate_jit_define_callback(gate_jit *jit, const char *name, gate_host_fn callback, void *user,
                              gate_release_fn release)
{
    struct callback_data data = {user, release};
    bool is_defined =
        check_pointer(jit, __func__, name, "name") &&
        check_pointer(jit, __func__, (void *)callback, "callback") &&
        jit_add_unit(jit, fill_from_host, &(struct host_definition){name, NULL, callback, &data});
    if (data.release)
        data.release(user);
    return is_defined;
}

bool gate_jit_undefine(gate_jit *jit, const char *name)
{
    const struct definition *definition = hold_name(jit, __func__, name);
    if (!definition)
        return false;
    struct unit *unit = definition->unit;
    bool is_hosts = unit->is_hosts;
    if (is_hosts)
        unit_withdraw(unit);
    else
        jit_fail(jit, GATE_ERROR_STATE, "%s: '%s' belongs to a unit", __func__, name);
    unit_release(unit);
    return is_hosts;
}

static bool complete_module(gate_module *m)
{
    ENTER_MODULE(m, false);
    m->call = "gate_jit_add";
    return boundary_complete(m);
}

/* A NULL module has an error too: there was no memory for it. */
static bool pass_on_error(gate_jit *jit, gate_module *m)
{
    return jit_fail(jit, gate_module_error_code(m), "%s", gate_module_error(m));
}

gate_unit gate_jit_add(gate_jit *jit, gate_module *m, gate_options *options)
{
    bool is_ready = jit && (complete_module(m) || pass_on_error(jit, m));
    gate_unit unit =
        is_ready ? unit_handle(jit, compile_into_jit(jit, m->ir, options_or_default(options)))
                 : NULL;
    boundary_end_compile(m, options);
    return unit;
}

gate_unit gate_jit_add_object(gate_jit *jit, const void *bytes, size_t size)
{
    if (!check_pointer(jit, __func__, bytes, "object"))
        return NULL;
    return unit_handle(jit, jit_add_object(jit, bytes, size));
}

bool gate_jit_remove(gate_jit *jit, gate_unit unit)
{
    struct unit *held = hold_unit(jit, __func__, unit);
    if (!held)
        return false;
    unit_withdraw(held);
    unit_release(held);
    return true;
}

bool gate_jit_has(gate_jit *jit, const char *name)
{
    const struct definition *definition =
        check_pointer(jit, __func__, name, "name") ? jit_hold_name(jit, name) : NULL;
    if (definition)
        unit_release(definition->unit);
    return definition;
}

void *gate_jit_lookup(gate_jit *jit, const char *name)
{
    const struct definition *definition = hold_name(jit, __func__, name);
    if (!definition)
        return NULL;
    void *address = definition->address;
    if (definition->callback)
        jit_fail(jit, GATE_ERROR_TYPE, "%s: '%s' is a callback, and has no address", __func__,
                 name);
    else if (definition->is_thread_local && !(address = thread_variable_address(address)))
        jit_fail(jit, GATE_ERROR_MEMORY, "out of memory");
    unit_release(definition->unit);
    return address;
}

size_t gate_jit_symbol_size(gate_jit *jit, const char *name)
{
    const struct definition *definition = hold_name(jit, __func__, name);
    if (!definition)
        return 0;
    size_t size = definition->size;
    unit_release(definition->unit);
    return size;
}

/* What a unit tells about itself; all zero, with an error, for a bad handle. */
static struct unit_report report_of(gate_jit *jit, const char *call, gate_unit unit)
{
    struct unit *held = hold_unit(jit, call, unit);
    if (!held)
        return (struct unit_report){0};
    struct unit_report report = held->report;
    unit_release(held);
    return report;
}

static struct compiled_circuit circuit_of(gate_jit *jit, const char *call, gate_unit unit,
                                          size_t index)
{
    struct unit_report report = report_of(jit, call, unit);
    if (index < report.circuits.count)
        return report.circuits.items[index];
    if (jit)
        jit_fail(jit, GATE_ERROR_ARGUMENT, "%s: index %zu is past the unit's %u circuits", call,
                 index, report.circuits.count);
    return (struct compiled_circuit){0};
}

size_t gate_jit_circuit_count(gate_jit *jit, gate_unit unit)
{
    return report_of(jit, __func__, unit).circuits.count;
}

const char *gate_jit_circuit_name(gate_jit *jit, gate_unit unit, size_t index)
{
    return circuit_of(jit, __func__, unit, index).name;
}

gate_engine gate_jit_circuit_engine(gate_jit *jit, gate_unit unit, size_t index)
{
    return circuit_of(jit, __func__, unit, index).engine;
}

const char *gate_jit_circuit_fallback(gate_jit *jit, gate_unit unit, size_t index)
{
    return circuit_of(jit, __func__, unit, index).fallback;
}

const char *gate_engine_name(gate_engine engine)
{
    static const char *const names[] = {
        [GATE_ENGINE_LLVM] = "llvm", [GATE_ENGINE_INTERP] = "interp", [GATE_ENGINE_FAST] = "fast"};
    return (size_t)engine < COUNT_OF(names) ? names[engine] : NULL;
}

const void *gate_jit_stack_maps(gate_jit *jit, gate_unit unit)
{
    return report_of(jit, __func__, unit).stack_maps;
}

size_t gate_jit_stack_maps_size(gate_jit *jit, gate_unit unit)
{
    return report_of(jit, __func__, unit).stack_maps_size;
}

gate_unit gate_jit_unit_at(gate_jit *jit, void *address)
{
    return unit_handle(jit, code_map_find(jit, address).serial);
}

const char *gate_jit_circuit_at(gate_jit *jit, void *address)
{
    return code_map_find(jit, address).function;
}

const char *gate_jit_source_file_at(gate_jit *jit, void *address)
{
    return code_map_find(jit, address).site.file;
}

uint32_t gate_jit_source_at(gate_jit *jit, void *address, gate_source_part part)
{
    struct site site = code_map_find(jit, address).site;
    return part == GATE_SOURCE_LINE ? site.line : part == GATE_SOURCE_COLUMN ? site.column : 0;
}

gate_function *gate_jit_function(gate_jit *jit, const char *name)
{
    const struct definition *definition = hold_name(jit, __func__, name);
    return definition ? function_new(definition, NULL, 0) : NULL;
}

static type_id usable_signature(gate_module *m, gate_type signature)
{
    ENTER_MODULE(m, 0);
    m->call = "gate_jit_function_as";
    type_id id = type_of(m, signature);
    if (!id)
        return 0;
    if (m->ir->target->index != target_host()->index)
        return boundary_fail(m, GATE_ERROR_TARGET, "the module is not for this machine");
    const char *fault = type_kind(m->ir, id) == GATE_TYPE_FUNCTION ? type_signature_fault(m->ir, id)
                                                                   : "the type is not a signature";
    return fault ? boundary_fail(m, GATE_ERROR_TYPE, "%s", fault) : id;
}

gate_function *gate_jit_function_as(gate_jit *jit, const char *name, gate_module *m,
                                    gate_type signature)
{
    if (!jit)
        return NULL;
    type_id id = usable_signature(m, signature);
    if (!id) {
        pass_on_error(jit, m);
        return NULL;
    }
    const struct definition *definition = hold_name(jit, __func__, name);
    return definition ? function_new(definition, m->ir, id) : NULL;
}

void gate_function_free(gate_function *function)
{
    if (function)
        function_free(function);
}

uint32_t gate_function_call(gate_function *function, const uint64_t *items, size_t count,
                            uint64_t *result)
{
    if (!function || count != function->shape.signature->word_count || (count && !items))
        return GATE_TRAP_BAD_CALL;
    if (result)
        return function_call(function, items, result);
    uint64_t ignored[function->shape.signature->result.word_count + 1];
    return function_call(function, items, ignored);
}

const char *gate_trap_name(uint32_t code)
{
    return trap_name(code);
}

const char *gate_function_name(gate_function *function)
{
    return function ? function->name : NULL;
}

void *gate_function_address(gate_function *function)
{
    return function ? function->address : NULL;
}

static const struct native_signature *signature_of(const gate_function *function)
{
    static const struct native_signature none;
    return function ? function->shape.signature : &none;
}

static struct native_value param_of(const gate_function *function, size_t index)
{
    const struct native_signature *signature = signature_of(function);
    return index < signature->count ? signature->params[index] : (struct native_value){0};
}

bool gate_function_is_variadic(gate_function *function)
{
    return signature_of(function)->is_variadic;
}

size_t gate_function_param_count(gate_function *function)
{
    return signature_of(function)->count;
}

gate_type_kind gate_function_param_kind(gate_function *function, size_t index)
{
    return param_of(function, index).kind;
}

uint32_t gate_function_param_bits(gate_function *function, size_t index)
{
    return param_of(function, index).bits;
}

uint64_t gate_function_param_flags(gate_function *function, size_t index)
{
    return param_of(function, index).flags;
}

size_t gate_function_param_words(gate_function *function, size_t index)
{
    return param_of(function, index).word_count;
}

gate_type_kind gate_function_result_kind(gate_function *function)
{
    return signature_of(function)->result.kind;
}

uint32_t gate_function_result_bits(gate_function *function)
{
    return signature_of(function)->result.bits;
}

uint64_t gate_function_result_flags(gate_function *function)
{
    return signature_of(function)->result.flags;
}

size_t gate_function_result_words(gate_function *function)
{
    return signature_of(function)->result.word_count;
}
