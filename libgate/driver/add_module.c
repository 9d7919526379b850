/* Turns a module into a unit, on any engine. */
#include "driver/compile.h"

#include "engine/workers.h"
#include "host/process.h"
#include "host/stack_limit.h"
#include "host/trap.h"
#include "image/symbols.h"
#include "interp/interp.h"
#include "jit/jit.h"
#include "jit/thread_local.h"
#include "lower/lower.h"
#include "lower/sandbox.h"
#include "opt/references.h"

struct loader {
    struct unit *unit;
    struct error *error;
    struct module *source; /* the user's, whose signatures the C ABI has not changed */
    struct compile compile;
    struct load load;
    uint32_t *sizes; /* of each circuit's machine code, by symbol id */
};

/* A thread-local that the unit defines. Its symbol becomes an import that is bound to `variable`,
 * and a new global holds its first value. */
struct own_thread_local {
    symbol_id symbol;
    symbol_id image;
    struct thread_variable *variable;
};

/* What the driver takes out of a module before an engine sees it. */
struct plan {
    id_vec published; /* the symbol of each of the unit's definitions */
    struct map bound; /* addresses by symbol id, of what is no longer defined in the module */
    VEC(struct own_thread_local) thread_locals;
    VEC(struct constructor) hooks;
};

/* What lowered code calls in libgate itself. */
static const struct {
    const char *name;
    void *address;
} own_helpers[] = {
    {LOWER_TRAP_HELPER, (void *)trap_raise},
    {LOWER_BACKTRACE_HELPER, (void *)trap_record},
    {LOWER_HIGHEST_LIMIT, &highest_stack_limit},
    {LOWER_LIMIT_HELPER, (void *)stack_limit_of_thread},
    {THREAD_HELPER, (void *)thread_helper},
};

static bool is_thread_local(const struct module *m, symbol_id id)
{
    return symbol_at(m, id)->flags & GATE_SYMBOL_THREAD_LOCAL;
}

static void *bound_address(const struct plan *plan, symbol_id id)
{
    return (void *)(uintptr_t)map_get(&plan->bound, id); // NOLINT(performance-no-int-to-ptr)
}

static void replace(struct loader *loader, struct plan *plan, symbol_id id, void *address)
{
    symbol_demote(loader->load.module, id);
    map_put(loader->load.scratch, &plan->bound, id, (uintptr_t)address);
}

/* The signature that the user gave a symbol, or 0. */
static type_id source_signature(const struct loader *loader, symbol_id id)
{
    const struct module *source = loader->source;
    return id <= source->symbols.count && symbol_is_function(source, id)
               ? symbol_at(source, id)->type
               : 0;
}

/* What the user calls a symbol, which may have been set aside under another name. */
static const char *outward_name(const struct loader *loader, symbol_id id)
{
    const struct module *source = loader->source;
    return symbol_name(id <= source->symbols.count ? source : loader->load.module, id);
}

static void *bind(struct loader *loader, symbol_id id, enum need need)
{
    const struct module *m = loader->load.module;
    for (size_t i = 0; i < COUNT_OF(own_helpers); i++)
        if (id == symbol_find(m, own_helpers[i].name))
            return own_helpers[i].address;
    struct import import = {outward_name(loader, id),     need,
                            is_thread_local(m, id),       loader->source,
                            source_signature(loader, id), 0};
    if (need == NEED_REPLACEMENT && symbol_at(m, id)->kind == GATE_SYMBOL_GLOBAL)
        import.size = type_at(m, symbol_at(m, id)->type)->size;
    return unit_bind(loader->unit, &import, loader->error);
}

static struct call_shape shape_of(const struct loader *loader, symbol_id id)
{
    const struct module *source = loader->source;
    type_id signature = source_signature(loader, id);
    if (!signature)
        return (struct call_shape){0};
    struct call_shape shape = {.signature =
                                   native_describe(loader->unit->arena, source, signature)};
    const struct glue_layout *layout = &source->vm.glue[source->target->index];
    uint32_t glue = symbol_at(source, symbol_aliasee(source, id))->graph->vm.glue;
    if (glue && layout->is_set) {
        shape.has_glue = true;
        shape.glue_word = shape.signature->params[glue - 1].word;
        shape.frame_offset = layout->current_frame;
    }
    return shape;
}

/* An alias is thread-local if its target is, and is bound like it if that has been replaced. */
static void follow_alias(struct loader *loader, struct plan *plan, symbol_id id)
{
    struct module *m = loader->load.module;
    const struct constant *target = constant_at(m, symbol_at(m, id)->value);
    char *address = bound_address(plan, target->symbol);
    if (!address)
        return;
    if (!is_thread_local(m, target->symbol)) {
        replace(loader, plan, id, address + target->offset);
        return;
    }
    struct thread_variable *part =
        thread_variable_part(loader->unit->arena, (void *)address, target->offset);
    symbol_at(m, id)->flags |= GATE_SYMBOL_THREAD_LOCAL;
    replace(loader, plan, id, part);
}

static void take_thread_local(struct loader *loader, struct plan *plan, symbol_id id)
{
    struct module *m = loader->load.module;
    struct symbol own = *symbol_at(m, id);
    struct own_thread_local local = {
        id, symbol_add_unique(m, GATE_SYMBOL_GLOBAL, "gate.image", own.type),
        thread_variable_new(loader->unit->arena, type_at(m, own.type)->size,
                            symbol_alignment(m, id))};
    symbol_at(m, local.image)->value = own.value;
    symbol_at(m, local.image)->linkage = GATE_LINKAGE_HIDDEN;
    vec_push(loader->load.scratch, &plan->thread_locals, local);
    replace(loader, plan, id, local.variable);
}

/* Lists the names that the unit will define. A weak one gives way if the JIT has it. */
static void take_definitions(struct loader *loader, struct plan *plan)
{
    const struct module *m = loader->load.module;
    FOR_EACH_SYMBOL(m, id) {
        gate_linkage linkage = symbol_at(m, id)->linkage;
        if (symbol_at(m, id)->kind == GATE_SYMBOL_IMPORT || linkage == GATE_LINKAGE_INTERNAL)
            continue;
        void *earlier = linkage == GATE_LINKAGE_WEAK ? bind(loader, id, NEED_REPLACEMENT) : NULL;
        if (earlier) {
            replace(loader, plan, id, earlier);
            continue;
        }
        struct definition *definition = unit_define(loader->unit, outward_name(loader, id), NULL);
        definition->is_weak = linkage == GATE_LINKAGE_WEAK;
        definition->shape = shape_of(loader, id);
        vec_push(loader->load.scratch, &plan->published, id);
    }
}

static void take_thread_locals(struct loader *loader, struct plan *plan)
{
    struct module *m = loader->load.module;
    bool has_any = false;
    FOR_EACH_SYMBOL(m, id) {
        has_any |= is_thread_local(m, id);
        if (is_thread_local(m, id) && symbol_at(m, id)->kind == GATE_SYMBOL_GLOBAL)
            take_thread_local(loader, plan, id);
    }
    FOR_EACH_SYMBOL(m, id) {
        if (symbol_at(m, id)->kind == GATE_SYMBOL_ALIAS)
            follow_alias(loader, plan, id);
    }
    FOR_EACH_SYMBOL(m, id) {
        if (has_any && symbol_at(m, id)->graph)
            thread_route_addresses(symbol_at(m, id)->graph);
    }
}

/* Only what is referred to has to exist. */
static void bind_imports(struct loader *loader, const struct plan *plan)
{
    const struct module *m = loader->load.module;
    struct arena *scratch = loader->load.scratch;
    id_vec used = {0};
    references_from_module(scratch, m, &used);
    FOR_EACH_SYMBOL(m, id)
        references_from(scratch, m, id, &used);
    for (uint32_t i = 0; i < plan->bound.entries.count; i++) {
        symbol_id id = plan->bound.entries.items[i].key;
        loader->load.addresses[id] = bound_address(plan, id);
    }
    for (uint32_t i = 0; i < used.count && !loader->error->code; i++) {
        const struct symbol *symbol = symbol_at(m, used.items[i]);
        void **address = &loader->load.addresses[used.items[i]];
        if (symbol->kind == GATE_SYMBOL_IMPORT && !symbol->helper && !*address)
            *address = bind(loader, used.items[i],
                            symbol->linkage == GATE_LINKAGE_WEAK ? NEED_OPTIONAL : NEED_REQUIRED);
    }
}

/* Leaves a module of plain symbols, in which the constructors' addresses can be found. */
static void simplify_symbols(struct loader *loader, struct plan *plan)
{
    struct module *m = loader->load.module;
    for (uint32_t i = 0; i < plan->published.count; i++)
        loader->unit->definitions.items[i].is_thread_local =
            is_thread_local(m, plan->published.items[i]);
    FOR_EACH_SYMBOL(m, id) {
        struct symbol *symbol = symbol_at(m, id);
        symbol->flags &= ~(uint32_t)GATE_SYMBOL_THREAD_LOCAL;
        if (symbol->kind == GATE_SYMBOL_IMPORT && symbol->linkage == GATE_LINKAGE_HIDDEN)
            symbol->linkage = GATE_LINKAGE_EXPORT;
    }
    while (plan->hooks.count < m->constructors.count) {
        struct constructor hook = m->constructors.items[plan->hooks.count];
        vec_push(loader->load.scratch, &plan->hooks, hook);
        if (symbol_at(m, hook.function)->linkage == GATE_LINKAGE_INTERNAL)
            symbol_at(m, hook.function)->linkage = GATE_LINKAGE_HIDDEN;
    }
    m->constructors.count = 0;
}

/* Weak definitions have been settled. What the module has not bound is a helper. */
static void *resolve(void *context, const struct image_symbol *symbol, enum need need)
{
    const struct loader *loader = context;
    void *address = need == NEED_REPLACEMENT ? NULL : loader->load.addresses[symbol->origin];
    return address || need != NEED_REQUIRED ? address
                                            : unit_find_helper(symbol->name, loader->error);
}

static bool load_image(struct loader *loader, struct image *image)
{
    struct loading loading = {image, .scratch = loader->load.scratch, .error = loader->error,
                              .resolve = resolve, .context = loader};
    if (!unit_load(loader->unit, &loading))
        return false;
    for (uint32_t i = 1; i < image->symbols.count; i++) {
        const struct image_symbol *symbol = &image->symbols.items[i];
        if (!symbol->origin || symbol->section == SHN_UNDEF)
            continue;
        loader->load.addresses[symbol->origin] = loading.symbols[i].address;
        loader->sizes[symbol->origin] = symbol->size;
    }
    return true;
}

/* With `c_rules`, LLVM would take a symbol for the process's function of that name. It keeps the
 * flag only if it is that function, or there is none. */
static void distinguish_from_process(const struct loader *loader)
{
    const struct module *m = loader->load.module;
    FOR_EACH_SYMBOL(m, id) {
        struct symbol *symbol = symbol_at(m, id);
        if (symbol->linkage == GATE_LINKAGE_INTERNAL || !(symbol->flags & GATE_SYMBOL_C_RULES))
            continue;
        const void *real = host_find_symbol(symbol_name(m, id));
        if (real && real != loader->load.addresses[id])
            symbol->flags &= ~(uint32_t)GATE_SYMBOL_C_RULES;
    }
}

static bool compile(struct loader *loader)
{
    distinguish_from_process(loader);
    struct image *image = compile_generate(&loader->compile, loader->load.module);
    return image ? load_image(loader, image)
                 : error_copy(loader->error, &loader->load.module->error);
}

/* To the image of the data, interpreted circuits and their aliases are imports. */
static bool interpret(struct loader *loader)
{
    struct load *load = &loader->load;
    const struct module *m = load->module;
    if (!workers_report_alone(&loader->compile, false, loader->error))
        return false;
    if (!interp_place_circuits(load))
        return error_copy(loader->error, &m->error);
    if (!workers_report_alone(&loader->compile, true, loader->error))
        return false;
    compile_end_phase(&loader->compile, "generate");
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->kind == GATE_SYMBOL_ALIAS)
            load->addresses[id] = load->addresses[symbol_aliasee(m, id)];
    struct arena *arena = arena_new(load->scratch);
    struct image_builder data = image_builder_new(arena, m, false);
    image_add_data(&data);
    image_add_aliases(&data);
    bool is_loaded = load_image(loader, data.image);
    arena_free(arena);
    return is_loaded && (interp_translate_circuits(load) || error_copy(loader->error, &m->error));
}

static void record_results(struct loader *loader, const struct plan *plan)
{
    struct unit *unit = loader->unit;
    const struct module *m = loader->load.module;
    void *const *addresses = loader->load.addresses;
    for (uint32_t i = 0; i < plan->published.count; i++) {
        symbol_id id = plan->published.items[i];
        unit->definitions.items[i].address = addresses[id];
        unit->definitions.items[i].size = symbol_is_function(m, id)
                                              ? loader->sizes[id]
                                              : type_at(m, symbol_at(m, id)->type)->size;
    }
    for (uint32_t i = 0; i < plan->thread_locals.count; i++) {
        const struct own_thread_local *local = &plan->thread_locals.items[i];
        local->variable->image = addresses[local->image];
    }
    FOR_EACH_SYMBOL(m, id) {
        if (!symbol_at(m, id)->graph)
            continue;
        const struct graph *g = symbol_at(m, id)->graph;
        struct compiled_circuit circuit = {
            arena_string(unit->arena, outward_name(loader, id)), g->engine,
            g->fallback ? arena_string(unit->arena, g->fallback) : NULL};
        vec_push(unit->arena, &unit->report.circuits, circuit);
    }
}

static bool start(const struct loader *loader, const struct plan *plan)
{
    hook_vec constructors = {0};
    hook_vec destructors = {0};
    for (uint32_t i = 0; i < plan->hooks.count; i++) {
        struct constructor given = plan->hooks.items[i];
        hook_vec *hooks = given.is_destructor ? &destructors : &constructors;
        void *address = loader->load.addresses[given.function];
        if (address)
            vec_push(loader->load.scratch, hooks,
                     (struct hook){(void (*)(void))address, given.priority, i});
    }
    return unit_start(loader->unit, constructors, destructors, loader->error);
}

static void set_aside(struct module *m, symbol_id id)
{
    const char *name = symbol_name(m, id);
    while (symbol_find(m, name))
        name = arena_format(m->arena, "%s.own", name);
    struct symbol *symbol = symbol_at(m, id);
    m->symbol_by_name.items[symbol->name] = 0;
    symbol->name = name_intern(m, name);
    if (symbol->name >= m->symbol_by_name.count)
        vec_resize(m->arena, &m->symbol_by_name, symbol->name + 1);
    m->symbol_by_name.items[symbol->name] = id;
}

/* Lowering imports libgate's own helpers by name. If the user's module has taken one of those
 * names, a copy is prepared in which it has not. */
static void prepare(void *context)
{
    struct loader *loader = context;
    struct module *m = loader->source;
    for (size_t i = 0; i < COUNT_OF(own_helpers); i++) {
        symbol_id id = symbol_find(m, own_helpers[i].name);
        if (id && m == loader->source)
            m = module_copy(loader->load.scratch, m);
        if (id)
            set_aside(m, id);
    }
    loader->load.module = compile_prepare(&loader->compile, m);
    error_copy(&loader->source->error, &m->error);
}

static bool load_module(struct loader *loader)
{
    bool is_interpreted = loader->compile.options->engine == GATE_ENGINE_INTERP;
    struct load *load = &loader->load;
    if (!arena_protect(loader->source->arena, prepare, loader))
        error_out_of_memory(&loader->source->error);
    if (!load->module) {
        error_copy(loader->error, &loader->source->error);
        /* Whenever a compile is cancelled, it is the JIT alone that has the error. */
        if (loader->error->code == GATE_ERROR_CANCELLED)
            error_clear(&loader->source->error);
        return false;
    }

    struct plan plan = {0};
    take_definitions(loader, &plan);
    take_thread_locals(loader, &plan);
    if (module_failed(load->module))
        return error_copy(loader->error, &load->module->error);
    load->addresses = NEW_ARRAY(load->scratch, void *, load->module->symbols.count + 1);
    loader->sizes = NEW_ARRAY(load->scratch, uint32_t, load->module->symbols.count + 1);
    bind_imports(loader, &plan);
    if (loader->error->code)
        return false;
    simplify_symbols(loader, &plan);
    if (!(is_interpreted ? interpret(loader) : compile(loader)))
        return false;
    record_results(loader, &plan);
    compile_end_phase(&loader->compile, "link");
    if (!start(loader, &plan))
        return false;
    if (!is_interpreted)
        arena_free(load->scratch);
    return true;
}

struct request {
    struct module *module;
    const struct gate_options *options;
};

static enum rooting rooting_of(const struct request *request)
{
    const struct module *m = request->module;
    FOR_EACH_SYMBOL(m, id) {
        const struct graph *g = symbol_at(m, id)->graph;
        if (g && (graph_signature(g)->flags & GATE_SIGNATURE_COLLECTS))
            return request->options->stack_maps ? ROOTING_MAPS : ROOTING_FRAMES;
    }
    return ROOTING_NONE;
}

static bool fill_from_module(struct unit *unit, struct error *error, const void *context)
{
    const struct request *request = context;
    if (request->module->target->index != target_host()->index)
        return error_set(error, GATE_ERROR_TARGET, "the module is for %s, and this machine is %s",
                         request->module->target->triple, target_host()->triple);
    if (request->options->stack_maps && request->options->engine == GATE_ENGINE_INTERP)
        return error_set(error, GATE_ERROR_UNSUPPORTED,
                         "the interpreter has no stack maps; leave frames work on every engine");
    unit->rooting = rooting_of(request);
    struct arena *scratch = arena_new(unit->arena);
    struct loader *loader = NEW(scratch, struct loader);
    *loader = (struct loader){.unit = unit,
                              .error = error,
                              .source = request->module,
                              .compile = {scratch, request->options, .in_process = true,
                                          .is_watched = unit->jit->tell_gdb},
                              .load = {.arena = unit->arena, .scratch = scratch}};
    return load_module(loader);
}

uint32_t compile_into_jit(gate_jit *jit, struct module *m, const struct gate_options *options)
{
    return jit_add_unit(jit, fill_from_module, &(struct request){m, options});
}
