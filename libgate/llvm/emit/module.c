/* A part's symbols: declarations, linkage, globals, aliases and constructors. */
#include "image/symbols.h"
#include "llvm/emit/emitter.h"
#include "llvm/names.h"

static const char *llvm_name(struct emitter *e, symbol_id id)
{
    const char *name = names_for_llvm(e->arena, e->m, id, e->settings->output);
    if (name)
        return name;
    error_set(e->error, GATE_ERROR_UNSUPPORTED,
              "the name '%s' would be misread in text; compile to an object, or make it internal",
              symbol_name(e->m, id));
    return "";
}

/* LLVM-C cannot mark a symbol as defined in this link, but the mark outlasts being hidden. */
static void mark_near(LLVMValueRef global)
{
    LLVMVisibility visibility = LLVMGetVisibility(global);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    LLVMSetVisibility(global, visibility);
}

/* The JIT has bound imports and weak definitions already, to addresses that may be far away. */
static void set_visibility(struct emitter *e, LLVMValueRef global, const struct symbol *symbol)
{
    if (symbol->linkage == GATE_LINKAGE_INTERNAL ||
        (symbol->kind == GATE_SYMBOL_IMPORT && e->settings->in_process))
        return;
    if (symbol_is_hidden(symbol))
        LLVMSetVisibility(global, LLVMHiddenVisibility);
    else if (symbol->flags & GATE_SYMBOL_PROTECTED)
        LLVMSetVisibility(global, LLVMProtectedVisibility);
}

static void set_linkage(struct emitter *e, LLVMValueRef global, symbol_id id, bool is_defined)
{
    const struct symbol *symbol = symbol_at(e->m, id);
    bool is_import = symbol->kind == GATE_SYMBOL_IMPORT;
    switch (symbol->linkage) {
    case GATE_LINKAGE_EXPORT:
        if (!is_import && (!e->settings->pic || e->settings->in_process))
            mark_near(global);
        break;
    case GATE_LINKAGE_HIDDEN:
        break;
    case GATE_LINKAGE_INTERNAL:
        if (e->part->is_shared[id] || !is_defined)
            LLVMSetVisibility(global, LLVMHiddenVisibility);
        else
            LLVMSetLinkage(global, LLVMInternalLinkage);
        break;
    case GATE_LINKAGE_WEAK:
        if (id == e->m->trap_stub && is_defined && !e->part->is_shared[id])
            LLVMSetLinkage(global, LLVMLinkOnceAnyLinkage); /* it goes if all traps do */
        else if (is_import || is_defined)
            LLVMSetLinkage(global, is_import ? LLVMExternalWeakLinkage : LLVMWeakAnyLinkage);
        break;
    }
    set_visibility(e, global, symbol);
    if (symbol->flags & GATE_SYMBOL_COMMON && is_defined && !e->settings->in_process)
        LLVMSetLinkage(global, LLVMCommonLinkage);
    if (symbol->flags & GATE_SYMBOL_MERGEABLE)
        LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
}

static LLVMValueRef add_function(struct emitter *e, symbol_id id)
{
    symbol_id target = symbol_aliasee(e->m, id);
    LLVMTypeRef type = emit_type(e, symbol_at(e->m, target)->type);
    LLVMValueRef function = LLVMAddFunction(e->module, llvm_name(e, id), type);
    emit_function_attributes(e, function, id);
    return function;
}

static LLVMValueRef add_data(struct emitter *e, symbol_id id, bool is_defined)
{
    const struct symbol *symbol = symbol_at(e->m, id);
    LLVMTypeRef type = emit_storage_type(e, symbol->type);
    uint32_t alignment =
        symbol->alignment ? symbol->alignment : type_at(e->m, symbol->type)->alignment;
    if (is_defined)
        type = emit_initializer_type(e, symbol->value);
    else if (symbol->kind == GATE_SYMBOL_ALIAS)
        alignment = 1;
    LLVMValueRef global = LLVMAddGlobal(e->module, type, llvm_name(e, id));
    LLVMSetAlignment(global, alignment);
    LLVMSetGlobalConstant(global, (symbol->flags & GATE_SYMBOL_CONSTANT) != 0);
    return global;
}

static LLVMValueRef add_alias(struct emitter *e, symbol_id id)
{
    const struct constant *location = constant_at(e->m, symbol_at(e->m, id)->value);
    LLVMValueRef target = emit_symbol(e, location->symbol);
    LLVMTypeRef type = location->offset ? emit_int_type(e, 8) : LLVMGlobalGetValueType(target);
    return LLVMAddAlias2(e->module, type, 0,
                         emit_symbol_offset(e, location->symbol, location->offset),
                         llvm_name(e, id));
}

static void declare(struct emitter *e, symbol_id id, bool is_defined)
{
    LLVMValueRef global;
    if (is_defined && symbol_at(e->m, id)->kind == GATE_SYMBOL_ALIAS)
        global = add_alias(e, id);
    else if (symbol_is_function(e->m, symbol_aliasee(e->m, id)))
        global = add_function(e, id);
    else
        global = add_data(e, id, is_defined);
    if (symbol_is_thread_local(e->m, id))
        LLVMSetThreadLocalMode(global, emit_tls_model(e, id));
    set_linkage(e, global, id, is_defined);
    e->symbols[id] = global;
}

LLVMValueRef emit_symbol(struct emitter *e, symbol_id id)
{
    if (!e->symbols[id])
        declare(e, id, false);
    return e->symbols[id];
}

static void declare_all(struct emitter *e, const id_vec *ids, bool aliases)
{
    for (uint32_t i = 0; i < ids->count; i++)
        if ((symbol_at(e->m, ids->items[i])->kind == GATE_SYMBOL_ALIAS) == aliases)
            declare(e, ids->items[i], true);
}

static void define(struct emitter *e, symbol_id id)
{
    const struct symbol *symbol = symbol_at(e->m, id);
    if (symbol->kind == GATE_SYMBOL_CIRCUIT)
        emit_circuit(e, id);
    else if (symbol->kind == GATE_SYMBOL_GLOBAL)
        LLVMSetInitializer(e->symbols[id], emit_initializer(e, symbol->value));
}

/* LLVM-C's target machines would put LLVM's own list into .ctors, which lld does not run. */
static LLVMValueRef add_constructor(struct emitter *e, struct constructor constructor)
{
    LLVMValueRef entry = LLVMAddGlobal(e->module, emit_type(e, TYPE_PTR), "gate.hook");
    LLVMSetInitializer(entry, emit_symbol(e, constructor.function));
    LLVMSetLinkage(entry, LLVMPrivateLinkage);
    LLVMSetAlignment(entry, e->m->target->pointer_size);
    LLVMSetSection(entry, constructor_section(e->arena, constructor));
    return entry;
}

static void add_list(struct emitter *e, const char *name, LLVMValueRef *items, uint32_t count)
{
    if (!count)
        return;
    LLVMValueRef list = LLVMConstArray2(emit_type(e, TYPE_PTR), items, count);
    LLVMValueRef global = LLVMAddGlobal(e->module, LLVMTypeOf(list), name);
    LLVMSetLinkage(global, LLVMAppendingLinkage);
    LLVMSetSection(global, "llvm.metadata");
    LLVMSetInitializer(global, list);
}

/* Tells LLVM what must stay though nothing refers to it, and what the linker must keep too. */
static void list_kept(struct emitter *e)
{
    VEC(LLVMValueRef) kept = {0};
    VEC(LLVMValueRef) retained = {0};
    for (uint32_t i = 0; e->part->has_constructors && i < e->m->constructors.count; i++)
        vec_push(e->arena, &kept, add_constructor(e, e->m->constructors.items[i]));
    for (uint32_t i = 0; i < e->part->symbols.count; i++) {
        symbol_id id = e->part->symbols.items[i];
        uint32_t flags = symbol_at(e->m, id)->flags;
        if (flags & GATE_SYMBOL_RETAIN && !e->settings->in_process)
            vec_push(e->arena, &retained, e->symbols[id]);
        else if (flags & GATE_SYMBOL_KEEP)
            vec_push(e->arena, &kept, e->symbols[id]);
    }
    add_list(e, "llvm.compiler.used", kept.items, kept.count);
    add_list(e, "llvm.used", retained.items, retained.count);
}

bool emit_module(struct emitter *e)
{
    const struct part *part = e->part;
    e->types = NEW_ARRAY(e->arena, LLVMTypeRef, pool_count(&e->m->types) + 1);
    e->symbols = NEW_ARRAY(e->arena, LLVMValueRef, e->m->symbols.count + 1);
    if (e->settings->lines)
        debug_begin_module(e);
    declare_all(e, &part->symbols, false);
    declare_all(e, &part->copies, false);
    declare_all(e, &part->symbols, true);

    for (uint32_t i = 0; i < part->symbols.count; i++) {
        symbol_id id = part->symbols.items[i];
        define(e, id);
        if (e->settings->debug && symbol_at(e->m, id)->kind == GATE_SYMBOL_GLOBAL)
            debug_global(e, id);
    }
    for (uint32_t i = 0; i < part->copies.count; i++) {
        symbol_id id = part->copies.items[i];
        define(e, id);
        if (LLVMGetLinkage(e->symbols[id]) != LLVMInternalLinkage)
            LLVMSetLinkage(e->symbols[id], LLVMAvailableExternallyLinkage);
    }
    list_kept(e);
    emit_codegen_attributes(e);
    if (e->debug)
        debug_end_module(e);
    return e->error->code == GATE_OK;
}
