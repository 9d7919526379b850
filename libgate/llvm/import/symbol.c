/* Symbols: all are added before any initialiser or body, since those may refer forwards.
 *
 * A declaration that nothing uses is left out, whatever its type. An `available_externally`
 * function, as C's `inline` gives, is an import for its address and an internal circuit for calls.
 */
#include "base/words.h"
#include "ir/codegen.h"
#include "llvm/import/importer.h"

#include <llvm-c/Comdat.h>
#include <string.h>

/* In the `memory` attribute, each kind of location has a bit for reading and then one for writing.
 */
#define MEMORY_WRITES UINT64_C(0xaaaaaaaaaaaaaaaa)

/* A leading 1 asks LLVM to leave the name as it is. */
static const char *name_of(LLVMValueRef value)
{
    const char *name = LLVMGetValueName2(value, &(size_t){0});
    return !*name ? "unnamed" : name + (*name == '\1');
}

static bool is_in_section(LLVMValueRef value, const char *prefix)
{
    const char *section = LLVMGetSection(value);
    return section && !strncmp(section, prefix, strlen(prefix));
}

static bool is_defined_elsewhere(LLVMValueRef value)
{
    return LLVMIsDeclaration(value) || LLVMGetLinkage(value) == LLVMAvailableExternallyLinkage;
}

static bool is_wanted(LLVMValueRef value)
{
    if (!strncmp(name_of(value), "llvm.", strlen("llvm.")) || is_in_section(value, "llvm.metadata"))
        return false;
    return !is_defined_elsewhere(value) || LLVMGetFirstUse(value);
}

/* A linker keeps one of the comdats of a name, and one of the weak symbols of a name: so each
 * member of such a group is weak. The copies that are not kept only take up room. */
static bool is_in_chosen_group(LLVMValueRef value)
{
    LLVMComdatRef comdat = LLVMIsAGlobalObject(value) ? LLVMGetComdat(value) : NULL;
    return comdat && LLVMGetComdatSelectionKind(comdat) != LLVMNoDeduplicateComdatSelectionKind;
}

static gate_linkage linkage_of(LLVMValueRef value)
{
    switch (LLVMGetLinkage(value)) {
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage:
        return GATE_LINKAGE_INTERNAL;
    case LLVMExternalLinkage:
    case LLVMAvailableExternallyLinkage:
        if (is_in_chosen_group(value))
            return GATE_LINKAGE_WEAK;
        return LLVMGetVisibility(value) == LLVMHiddenVisibility ? GATE_LINKAGE_HIDDEN
                                                                : GATE_LINKAGE_EXPORT;
    default:
        return GATE_LINKAGE_WEAK;
    }
}

static bool check_linkage(struct importer *im, LLVMValueRef value)
{
    if (LLVMGetLinkage(value) == LLVMAppendingLinkage)
        return import_refuse(im, "appending linkage");
    if (LLVMGetDLLStorageClass(value) != LLVMDefaultStorageClass)
        return import_refuse(im, "dllimport or dllexport");
    if (is_in_chosen_group(value) &&
        LLVMGetComdatSelectionKind(LLVMGetComdat(value)) != LLVMAnyComdatSelectionKind)
        return import_refuse(im, "a comdat that is chosen by its size or contents");
    return LLVMIsAGlobalAlias(value) || import_check_metadata(im, value);
}

/* What LLVM's linkage and visibility say beyond linkage_of. */
static uint32_t linkage_flags(LLVMValueRef value)
{
    LLVMVisibility visibility = LLVMGetVisibility(value);
    bool is_weak = linkage_of(value) == GATE_LINKAGE_WEAK;
    return (visibility == LLVMHiddenVisibility && is_weak ? GATE_SYMBOL_HIDDEN : 0) |
           (visibility == LLVMProtectedVisibility ? GATE_SYMBOL_PROTECTED : 0) |
           (LLVMGetLinkage(value) == LLVMCommonLinkage ? GATE_SYMBOL_COMMON : 0) |
           (LLVMGetUnnamedAddress(value) == LLVMGlobalUnnamedAddr ? GATE_SYMBOL_MERGEABLE : 0);
}

static symbol_id add_symbol(struct importer *im, LLVMValueRef value, gate_symbol_kind kind,
                            type_id type, uint32_t flags)
{
    struct module *m = im->module;
    if (!type || !import_type_of(im, value) || !check_linkage(im, value))
        return 0;
    gate_linkage linkage = linkage_of(value);
    symbol_id id = linkage == GATE_LINKAGE_INTERNAL
                       ? symbol_add_unique(m, kind, name_of(value), type)
                       : symbol_add(m, kind, name_of(value), type);
    flags |= linkage_flags(value);
    if (!id || !symbol_set_linkage(m, id, linkage) || !symbol_set_flags(m, id, flags))
        return 0;
    if (kind != GATE_SYMBOL_ALIAS && !symbol_set_alignment(m, id, LLVMGetAlignment(value)))
        return 0;
    return import_remember(im->arena, &im->symbols, value, id);
}

/* The sections in which compilers sort code by how often it runs are only a hint. */
static bool check_section(struct importer *im, LLVMValueRef value)
{
    static const char hints[] = ".text .text.startup .text.exit .text.hot .text.unlikely";
    const char *section = LLVMGetSection(value);
    return !section || !*section || is_defined_elsewhere(value) ||
           (LLVMIsAFunction(value) && words_have(hints, section, strlen(section))) ||
           import_refuse(im, "a named section (%s)", section);
}

static bool copies_an_argument(const struct type *signature)
{
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->members[i].flags & GATE_PARAM_BYVAL)
            return true;
    return false;
}

static uint32_t function_flags(struct importer *im, LLVMValueRef function, type_id signature)
{
    static const uint32_t flag_of[TRAIT_COUNT] = {
        [TRAIT_NORETURN] = GATE_SYMBOL_NORETURN,
        [TRAIT_COLD] = GATE_SYMBOL_COLD,
        [TRAIT_NOINLINE] = GATE_SYMBOL_NOINLINE,
        [TRAIT_ALWAYSINLINE] = GATE_SYMBOL_ALWAYS_INLINE,
        [TRAIT_INLINEHINT] = GATE_SYMBOL_INLINE_HINT,
    };
    struct traits traits = {0};
    import_read_traits(im, function, LLVMAttributeFunctionIndex, &traits);
    bool is_foreign = traits.of[TRAIT_NOBUILTIN] && is_defined_elsewhere(function);
    uint32_t flags = is_foreign ? 0 : GATE_SYMBOL_C_RULES;
    for (uint32_t i = 0; i < TRAIT_COUNT; i++)
        flags |= traits.of[i] ? flag_of[i] : 0;
    if (!traits.of[TRAIT_MEMORY] || !traits.of[TRAIT_WILLRETURN])
        return flags;
    uint64_t memory = LLVMGetEnumAttributeValue(traits.of[TRAIT_MEMORY]);
    if (memory & MEMORY_WRITES)
        return flags;
    bool reads = memory || copies_an_argument(type_at(im->module, signature));
    return flags | (reads ? GATE_SYMBOL_READONLY : GATE_SYMBOL_READNONE);
}

static bool add_function(struct importer *im, LLVMValueRef function)
{
    if (LLVMGetGC(function))
        return import_refuse(im, "a collector strategy (%s)", LLVMGetGC(function));
    if (LLVMHasPrefixData(function) || LLVMHasPrologueData(function))
        return import_refuse(im, "prefix or prologue data");
    type_id signature = import_signature(im, function);
    if (!signature || !check_section(im, function))
        return false;
    uint32_t flags = function_flags(im, function, signature);
    gate_symbol_kind kind =
        is_defined_elsewhere(function) ? GATE_SYMBOL_IMPORT : GATE_SYMBOL_CIRCUIT;
    if (!add_symbol(im, function, kind, signature, flags))
        return false;
    if (LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage)
        return true;
    const char *name = arena_format(im->arena, "%s.inline", name_of(function));
    symbol_id body = symbol_add_unique(im->module, GATE_SYMBOL_CIRCUIT, name, signature);
    return import_remember(im->arena, &im->inline_bodies, function, body) &&
           symbol_set_flags(im->module, body, flags | GATE_SYMBOL_C_RULES);
}

symbol_id import_circuit_of(const struct importer *im, LLVMValueRef function)
{
    return import_recall(is_defined_elsewhere(function) ? &im->inline_bodies : &im->symbols,
                         function);
}

/* In `trunc(sub(ptrtoint(@target), ptrtoint(@table)))`, the `ptrtoint(@target)`; else NULL. */
static LLVMValueRef relative_target(LLVMValueRef entry, LLVMValueRef table)
{
    if (entry && LLVMIsAConstantExpr(entry) && LLVMGetConstOpcode(entry) == LLVMTrunc)
        entry = LLVMGetOperand(entry, 0);
    if (!entry || !LLVMIsAConstantExpr(entry) || LLVMGetConstOpcode(entry) != LLVMSub)
        return NULL;
    LLVMValueRef base = LLVMIsAConstantExpr(LLVMGetOperand(entry, 1));
    return base && LLVMGetOperand(base, 0) == table ? LLVMGetOperand(entry, 0) : NULL;
}

/* LLVM's optimiser makes these of private tables, and reads them with llvm.load.relative alone. */
bool import_is_relative_table(LLVMValueRef global)
{
    if (!LLVMIsAGlobalVariable(global) || linkage_of(global) != GATE_LINKAGE_INTERNAL)
        return false;
    LLVMValueRef entries = LLVMIsAConstantArray(LLVMGetInitializer(global));
    if (!entries || !relative_target(LLVMGetOperand(entries, 0), global))
        return false;
    for (LLVMUseRef use = LLVMGetFirstUse(global); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_base = LLVMIsAConstantExpr(user) && LLVMGetConstOpcode(user) == LLVMPtrToInt;
        if (!is_base && !import_calls_intrinsic(user, "llvm.load.relative"))
            return false;
    }
    return true;
}

static constant_id import_relative_table(struct importer *im, LLVMValueRef table, type_id type)
{
    uint32_t count = type_at(im->module, type)->count;
    constant_id *items = NEW_ARRAY(im->arena, constant_id, count);
    for (uint32_t i = 0; i < count; i++) {
        LLVMValueRef target = relative_target(LLVMGetOperand(LLVMGetInitializer(table), i), table);
        struct relocatable location;
        if (!target || !import_relocatable(im, target, &location) || !location.symbol)
            return import_refuse(im, "a table that mixes distances with other constants");
        items[i] = constant_symbol(im->module, TYPE_PTR, location.symbol, (int64_t)location.offset);
    }
    return constant_list(im->module, type, items, count);
}

static const char *const tls_models[] = {
    [LLVMNotThreadLocal] = "",
    [LLVMGeneralDynamicTLSModel] = "",
    [LLVMLocalDynamicTLSModel] = "local-dynamic",
    [LLVMInitialExecTLSModel] = "initial-exec",
    [LLVMLocalExecTLSModel] = "local-exec",
};

static bool add_global(struct importer *im, LLVMValueRef global)
{
    struct module *m = im->module;
    LLVMTypeRef stated = LLVMGlobalGetValueType(global);
    bool is_table = import_is_relative_table(global);
    type_id type = is_table ? type_array(m, TYPE_PTR, LLVMGetArrayLength2(stated))
                            : import_storage_type(im, stated);
    uint32_t flags = GATE_SYMBOL_C_RULES |
                     (LLVMIsGlobalConstant(global) ? GATE_SYMBOL_CONSTANT : 0) |
                     (LLVMIsThreadLocal(global) ? GATE_SYMBOL_THREAD_LOCAL : 0);
    if (LLVMIsExternallyInitialized(global))
        return import_refuse(im, "an externally_initialized global");
    if (!check_section(im, global))
        return false;
    gate_symbol_kind kind = is_defined_elsewhere(global) ? GATE_SYMBOL_IMPORT : GATE_SYMBOL_GLOBAL;
    symbol_id id = add_symbol(im, global, kind, type, flags);
    if (id && LLVMIsThreadLocal(global))
        codegen_set(m, id, CODEGEN_TLS_MODEL, tls_models[LLVMGetThreadLocalMode(global)]);
    return id && (!is_table || symbol_set_alignment(m, id, 0));
}

static bool initialize_global(struct importer *im, LLVMValueRef global)
{
    struct module *m = im->module;
    symbol_id id = import_recall(&im->symbols, global);
    if (!id || is_defined_elsewhere(global))
        return true;
    return symbol_set_initializer(m, id,
                                  import_is_relative_table(global)
                                      ? import_relative_table(im, global, symbol_at(m, id)->type)
                                      : import_constant(im, LLVMGetInitializer(global)));
}

/* An alias of an alias names what that names. */
static bool add_alias(struct importer *im, LLVMValueRef alias)
{
    struct module *m = im->module;
    LLVMValueRef aliasee = alias;
    while (LLVMIsAGlobalAlias(aliasee))
        aliasee = LLVMAliasGetAliasee(aliasee);
    struct relocatable location;
    if (!import_relocatable(im, aliasee, &location))
        return false;
    if (!location.symbol)
        return import_refuse(im, "an alias of a number");
    const struct symbol *target = symbol_at(m, location.symbol);
    type_id type = location.offset ? TYPE_I8 : target->type;
    /* The rules of C give data an address that no other symbol has. */
    if (target->kind == GATE_SYMBOL_GLOBAL)
        symbol_at(m, location.symbol)->flags &= ~GATE_SYMBOL_C_RULES;
    symbol_id id =
        add_symbol(im, alias, GATE_SYMBOL_ALIAS, type, target->flags & GATE_SYMBOL_THREAD_LOCAL);
    return id && symbol_set_alias(m, id, location.symbol, (int64_t)location.offset);
}

/* The entries of one of the arrays by which LLVM is told about other symbols. */
static LLVMValueRef special_list(struct importer *im, const char *name, int *count)
{
    im->owner = LLVMGetNamedGlobal(im->input, name);
    LLVMValueRef list = im->owner ? LLVMGetInitializer(im->owner) : NULL;
    *count = list ? LLVMGetNumOperands(list) : 0;
    return list;
}

/* A constructor that names a global is to run only if the linker chooses this object's copy of
 * that. Here each object's runs, which comes to the same if it tests C++'s guard variable. */
static bool check_constructor_key(struct importer *im, LLVMValueRef key)
{
    if (!LLVMIsAGlobalValue(key) || (!is_defined_elsewhere(key) && !is_in_chosen_group(key)))
        return true;
    const char *name = name_of(key);
    const char *guard = strncmp(name, "_Z", 2)
                            ? arena_format(im->arena, "_ZGV%zu%s", strlen(name), name)
                            : arena_format(im->arena, "_ZGV%s", name + 2);
    return LLVMGetNamedGlobal(im->input, guard) ||
           import_refuse(im, "a constructor that depends on the comdat of %s", name);
}

static void import_constructors(struct importer *im, const char *name, bool are_destructors)
{
    int count;
    LLVMValueRef list = special_list(im, name, &count);
    for (int i = 0; i < count; i++) {
        LLVMValueRef entry = LLVMGetOperand(list, i);
        struct relocatable priority;
        struct relocatable function;
        if (check_constructor_key(im, LLVMGetAggregateElement(entry, 2)) &&
            import_relocatable(im, LLVMGetAggregateElement(entry, 0), &priority) &&
            import_relocatable(im, LLVMGetAggregateElement(entry, 1), &function))
            module_add_constructor(
                im->module,
                (struct constructor){function.symbol, (uint32_t)priority.offset, are_destructors});
    }
}

static void import_kept(struct importer *im, const char *name, uint32_t flags)
{
    int count;
    LLVMValueRef list = special_list(im, name, &count);
    for (int i = 0; i < count; i++) {
        symbol_id id = import_recall(&im->symbols, LLVMGetOperand(list, i));
        if (id)
            symbol_at(im->module, id)->flags |= flags;
    }
}

/* What LLVM reserves for itself and does not emit is in the section llvm.metadata. */
static bool check_special(struct importer *im, LLVMValueRef global)
{
    static const char known[] = "llvm.global_ctors llvm.global_dtors llvm.used llvm.compiler.used";
    const char *name = name_of(global);
    return is_defined_elsewhere(global) || is_in_section(global, "llvm.metadata") ||
           words_have(known, name, strlen(name)) || import_refuse(im, "this global of LLVM's own");
}

static bool visit(struct importer *im, LLVMValueRef value,
                  bool (*step)(struct importer *, LLVMValueRef))
{
    im->owner = value;
    return step(im, value);
}

bool import_symbols(struct importer *im)
{
    size_t assembly_size;
    LLVMGetModuleInlineAsm(im->input, &assembly_size);
    if (assembly_size)
        return import_refuse(im, "assembly at the level of the module");
    im->owner = LLVMGetFirstGlobalIFunc(im->input);
    if (im->owner)
        return import_refuse(im, "an ifunc");

    FOR_EACH_INPUT(im, Global, global)
        if (!visit(im, global, is_wanted(global) ? add_global : check_special))
            return false;
    FOR_EACH_INPUT(im, Function, function)
        if (is_wanted(function) && !visit(im, function, add_function))
            return false;
    FOR_EACH_INPUT(im, GlobalAlias, alias)
        if (!visit(im, alias, add_alias))
            return false;
    FOR_EACH_INPUT(im, Global, global)
        if (!visit(im, global, initialize_global))
            return false;
    import_constructors(im, "llvm.global_ctors", false);
    import_constructors(im, "llvm.global_dtors", true);
    import_kept(im, "llvm.used", GATE_SYMBOL_KEEP | GATE_SYMBOL_RETAIN);
    import_kept(im, "llvm.compiler.used", GATE_SYMBOL_KEEP);
    return !module_failed(im->module);
}
