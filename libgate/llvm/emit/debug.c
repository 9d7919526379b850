/* DWARF: source positions, scopes, variables and their types.
 *
 * Integers are signless, and are shown as signed. Without optimisation each variable has a home on
 * the stack, since LLVM's quick register allocator loses track of values. */
#include "llvm/emit/emitter.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

/* DWARF's DW_ATE_ numbers. */
enum {
    ENCODING_BOOLEAN = 2,
    ENCODING_FLOAT = 4,
    ENCODING_SIGNED = 5,
    ENCODING_UNSIGNED = 7,
    /* With 5, LLVM-C cannot leave out .debug_names, which gdb takes to index the whole program. */
    DWARF_VERSION = 4,
    LARGEST_COLUMN = 0xffff,
};

#define TEXT(text) (text), strlen(text)

/* A variable as the debugger knows it. */
struct shown {
    LLVMMetadataRef variable;
    LLVMValueRef home; /* or NULL */
};

struct debug {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef unit;
    LLVMMetadataRef *types; /* by type id */
    struct map files;       /* by name id */

    /* The circuit under way. These live in the emitter's scratch arena. */
    LLVMMetadataRef subprogram;
    struct source source;
    struct map scopes;    /* by scope id */
    struct map variables; /* a struct shown, by variable id */
};

static void *recall(const struct map *map, uint64_t key)
{
    return (void *)(uintptr_t)map_get(map, key); // NOLINT(performance-no-int-to-ptr)
}

static void *remember(struct arena *arena, struct map *map, uint64_t key, void *value)
{
    map_put(arena, map, key, (uintptr_t)value);
    return value;
}

static bool is_optimised(const struct emitter *e)
{
    return e->part->effort != EFFORT_NONE;
}

/* No directory is given, so that the output does not depend on where it was made. */
static LLVMMetadataRef file_of(struct emitter *e, name_id name)
{
    LLVMMetadataRef known = recall(&e->debug->files, name);
    if (known)
        return known;
    const char *path = name || e->m->name ? name_text(e->m, name ? name : e->m->name) : "module";
    return remember(e->arena, &e->debug->files, name,
                    LLVMDIBuilderCreateFile(e->debug->builder, TEXT(path), TEXT("")));
}

static LLVMMetadataRef type_of(struct emitter *e, type_id id);

static LLVMMetadataRef scalar_type(struct emitter *e, const struct type *type)
{
    bool is_float = type->kind == GATE_TYPE_FLOAT;
    const char *name = arena_format(e->arena, "%c%u", is_float ? 'f' : 'i', type->bits);
    /* An odd width is stored without its sign, and may not fill its size. */
    unsigned encoding = is_float                       ? ENCODING_FLOAT
                        : type->bits == 1              ? ENCODING_BOOLEAN
                        : type->bits == 8 * type->size ? ENCODING_SIGNED
                                                       : ENCODING_UNSIGNED;
    return LLVMDIBuilderCreateBasicType(e->debug->builder, TEXT(name),
                                        8 * (uint64_t)type->store_size, encoding, LLVMDIFlagZero);
}

/* Fields have no names of their own: they are f0, f1 and so on. */
static LLVMMetadataRef struct_type(struct emitter *e, const struct type *type)
{
    LLVMDIBuilderRef builder = e->debug->builder;
    LLVMMetadataRef *fields = NEW_ARRAY(e->arena, LLVMMetadataRef, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const struct member *field = &type->members[i];
        const char *name = arena_format(e->arena, "f%u", i);
        fields[i] = LLVMDIBuilderCreateMemberType(
            builder, NULL, TEXT(name), NULL, 0, 8 * (uint64_t)type_at(e->m, field->type)->size, 0,
            8 * (uint64_t)field->offset, LLVMDIFlagZero, type_of(e, field->type));
    }
    return LLVMDIBuilderCreateStructType(builder, NULL, TEXT(""), NULL, 0, 8 * (uint64_t)type->size,
                                         0, LLVMDIFlagZero, NULL, fields, type->count, 0, NULL,
                                         TEXT(""));
}

/* Lanes that are packed bit by bit are shown as the bytes that hold them. */
static LLVMMetadataRef sequence_type(struct emitter *e, const struct type *type)
{
    bool is_packed =
        type->kind == GATE_TYPE_VECTOR && type->bits != 8 * type_at(e->m, type->element)->size;
    LLVMMetadataRef range = LLVMDIBuilderGetOrCreateSubrange(
        e->debug->builder, 0, is_packed ? type->store_size : type->count);
    return LLVMDIBuilderCreateArrayType(e->debug->builder, 8 * (uint64_t)type->size, 0,
                                        type_of(e, is_packed ? TYPE_I8 : type->element), &range, 1);
}

static LLVMMetadataRef function_type(struct emitter *e, const struct type *type)
{
    LLVMMetadataRef *types = NEW_ARRAY(e->arena, LLVMMetadataRef, type->fixed + 1);
    types[0] = type_of(e, type->result.type);
    for (uint32_t i = 0; i < type->fixed; i++)
        types[i + 1] = type_of(e, type->members[i].type);
    return LLVMDIBuilderCreateSubroutineType(e->debug->builder, NULL, types, type->fixed + 1,
                                             LLVMDIFlagZero);
}

static LLVMMetadataRef translate_type(struct emitter *e, const struct type *type)
{
    switch (type->kind) {
    case GATE_TYPE_INT:
    case GATE_TYPE_FLOAT:
        return scalar_type(e, type);
    case GATE_TYPE_TAGGED:
        return LLVMDIBuilderCreateBasicType(e->debug->builder, TEXT("tagged"), type->bits,
                                            ENCODING_UNSIGNED, LLVMDIFlagZero);
    case GATE_TYPE_PTR:
        return LLVMDIBuilderCreatePointerType(e->debug->builder, NULL, type->bits, 0, 0, TEXT(""));
    case GATE_TYPE_VECTOR:
    case GATE_TYPE_ARRAY:
        return sequence_type(e, type);
    case GATE_TYPE_STRUCT:
        return struct_type(e, type);
    case GATE_TYPE_FUNCTION:
        return function_type(e, type);
    case GATE_TYPE_VOID:
    case GATE_TYPE_INVALID:
        break;
    }
    return NULL;
}

static LLVMMetadataRef type_of(struct emitter *e, type_id id)
{
    if (!e->debug->types[id])
        e->debug->types[id] = translate_type(e, type_at(e->m, id));
    return e->debug->types[id];
}

static void free_builder(void *builder)
{
    LLVMDisposeDIBuilder(builder);
}

static void add_module_flag(struct emitter *e, const char *name, uint32_t value)
{
    LLVMAddModuleFlag(e->module, LLVMModuleFlagBehaviorWarning, TEXT(name),
                      LLVMValueAsMetadata(emit_i32(e, value)));
}

/* Where a circuit starts: where it was declared, or else at its first gate that says. */
static struct source source_of_symbol(const struct emitter *e, symbol_id id)
{
    const struct symbol *symbol = symbol_at(e->m, id);
    source_id source = symbol->source;
    for (uint32_t i = 0; symbol->graph && !source && i < symbol->graph->notes.count; i++)
        source = symbol->graph->notes.items[i].source;
    return source_at(e->m, source);
}

void debug_begin_module(struct emitter *e)
{
    struct debug *debug = e->debug = NEW(e->arena, struct debug);
    debug->types = NEW_ARRAY(e->arena, LLVMMetadataRef, pool_count(&e->m->types) + 1);
    debug->builder = LLVMCreateDIBuilder(e->module);
    arena_defer(e->arena, free_builder, debug->builder);
    name_id file = 0;
    for (uint32_t i = 0; !file && i < e->part->symbols.count; i++)
        file = source_of_symbol(e, e->part->symbols.items[i]).file;
    debug->unit = LLVMDIBuilderCreateCompileUnit(
        debug->builder, LLVMDWARFSourceLanguageC11, file_of(e, file), TEXT("libgate"),
        is_optimised(e), TEXT(""), 0, TEXT(""),
        e->settings->debug ? LLVMDWARFEmissionFull : LLVMDWARFEmissionLineTablesOnly, 0, false,
        false, TEXT(""), TEXT(""));
    add_module_flag(e, "Dwarf Version", DWARF_VERSION);
    add_module_flag(e, "Debug Info Version", LLVMDebugMetadataVersion());
}

void debug_end_module(struct emitter *e)
{
    LLVMDIBuilderFinalize(e->debug->builder);
}

void debug_global(struct emitter *e, symbol_id id)
{
    const struct symbol *symbol = symbol_at(e->m, id);
    struct source source = source_at(e->m, symbol->source);
    LLVMMetadataRef description = LLVMDIBuilderCreateGlobalVariableExpression(
        e->debug->builder, e->debug->unit, TEXT(symbol_name(e->m, id)), TEXT(""),
        file_of(e, source.file), source.line, type_of(e, symbol->type),
        symbol->linkage == GATE_LINKAGE_INTERNAL,
        LLVMDIBuilderCreateExpression(e->debug->builder, NULL, 0), NULL, 0);
    LLVMGlobalSetMetadata(e->symbols[id], LLVMGetMDKindIDInContext(e->context, TEXT("dbg")),
                          description);
}

/* Scopes nest as deeply as the user likes, so the missing ones are gathered and then made from the
 * outside in. */
static LLVMMetadataRef scope_of(struct emitter *e, scope_id id)
{
    struct debug *debug = e->debug;
    id_vec missing = {0};
    for (; id && !recall(&debug->scopes, id); id = scope_at(e->m, id)->parent)
        vec_push(e->scratch, &missing, id);
    LLVMMetadataRef scope = id ? recall(&debug->scopes, id) : debug->subprogram;
    while (missing.count) {
        id = vec_pop(&missing);
        struct source source = source_at(e->m, scope_at(e->m, id)->source);
        scope = LLVMDIBuilderCreateLexicalBlock(debug->builder, scope, file_of(e, source.file),
                                                source.line, 0);
        remember(e->scratch, &debug->scopes, id, scope);
    }
    return scope;
}

static LLVMMetadataRef location_of(struct emitter *e, struct source source)
{
    LLVMMetadataRef scope = scope_of(e, source.scope);
    if (source.file && LLVMDIScopeGetFile(scope) != file_of(e, source.file))
        scope = LLVMDIBuilderCreateLexicalBlockFile(e->debug->builder, scope,
                                                    file_of(e, source.file), 0);
    return LLVMDIBuilderCreateDebugLocation(
        e->context, source.line, source.column <= LARGEST_COLUMN ? source.column : 0, scope, NULL);
}

/* `position` counts parameters from 1, and is 0 for any other variable. */
static struct shown show(struct emitter *e, name_id name, type_id type, struct source source,
                         uint32_t position)
{
    LLVMDIBuilderRef builder = e->debug->builder;
    LLVMMetadataRef scope = scope_of(e, source.scope);
    LLVMMetadataRef file = file_of(e, source.file);
    const char *text = name_text(e->m, name);
    struct shown shown = {
        position ? LLVMDIBuilderCreateParameterVariable(builder, scope, TEXT(text), position, file,
                                                        source.line, type_of(e, type), true,
                                                        LLVMDIFlagZero)
                 : LLVMDIBuilderCreateAutoVariable(builder, scope, TEXT(text), file, source.line,
                                                   type_of(e, type), true, LLVMDIFlagZero, 0),
        NULL};
    if (is_optimised(e) && !type_is_aggregate(e->m, type))
        return shown;

    LLVMBasicBlockRef current = LLVMGetInsertBlock(e->builder);
    LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(e->builder);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(e->function);
    LLVMPositionBuilder(e->builder, entry, LLVMGetFirstInstruction(entry));
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    shown.home = emit_slot(e, type, 0);
    LLVMPositionBuilderAtEnd(e->builder, current);
    LLVMSetCurrentDebugLocation2(e->builder, location);
    LLVMDIBuilderInsertDeclareRecordAtEnd(builder, shown.home, shown.variable,
                                          LLVMDIBuilderCreateExpression(builder, NULL, 0),
                                          location_of(e, source), current);
    return shown;
}

static void assign(struct emitter *e, struct shown shown, type_id type, LLVMValueRef value,
                   struct source source)
{
    LLVMDIBuilderRef builder = e->debug->builder;
    if (shown.home)
        emit_store(e, type, value, shown.home, 0);
    else
        LLVMDIBuilderInsertDbgValueRecordAtEnd(
            builder, value, shown.variable, LLVMDIBuilderCreateExpression(builder, NULL, 0),
            location_of(e, source), LLVMGetInsertBlock(e->builder));
}

void debug_begin_circuit(struct emitter *e)
{
    enum {
        MOST_PARAMETERS = 0xffff
    };
    struct debug *debug = e->debug;
    const struct symbol *symbol = symbol_at(e->m, e->g->symbol);
    debug->source = source_of_symbol(e, e->g->symbol);
    debug->source.scope = 0;
    debug->scopes = debug->variables = (struct map){0};
    LLVMMetadataRef file = file_of(e, debug->source.file);
    debug->subprogram = LLVMDIBuilderCreateFunction(
        debug->builder, file, TEXT(symbol_name(e->m, e->g->symbol)), TEXT(""), file,
        debug->source.line, type_of(e, symbol->type), symbol->linkage == GATE_LINKAGE_INTERNAL,
        true, debug->source.line, LLVMDIFlagPrototyped, is_optimised(e));
    LLVMSetSubprogram(e->function, debug->subprogram);

    /* What has no position counts as the prologue, so a breakpoint finds the parameters at home. */
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    const struct type *signature = graph_signature(e->g);
    for (uint32_t i = 0; e->settings->debug && i < signature->fixed && i < MOST_PARAMETERS; i++) {
        name_id name = graph_param_note(e->g, i).name;
        type_id type = signature->members[i].type;
        if (name)
            assign(e, show(e, name, type, debug->source, i + 1), type, LLVMGetParam(e->function, i),
                   debug->source);
    }
}

/* A gate that has no position, such as one that lowering made, is on line 0, which debuggers skip.
 */
void debug_locate(struct emitter *e, gate_id id)
{
    struct source source = source_at(e->m, graph_note(e->g, id).source);
    LLVMSetCurrentDebugLocation2(
        e->builder, graph_op(e->g, id) == GATE_OP_SLOT ? NULL : location_of(e, source));
}

static void watch_variable(struct emitter *e, gate_id id)
{
    variable_id key = graph_gate(e->g, id)->payload;
    const struct variable *variable = variable_at(e->m, key);
    struct source source = source_at(e->m, variable->source);
    struct shown *shown = recall(&e->debug->variables, key);
    if (!variable->name)
        return;
    if (!shown) {
        shown = remember(e->scratch, &e->debug->variables, key, NEW(e->scratch, struct shown));
        *shown = show(e, variable->name, variable->type, source, 0);
    }
    assign(e, *shown, operand_type(e, id, 0), operand(e, id, 0), source);
}

/* A circuit that declares no variables shows its named gates instead. */
void debug_watch(struct emitter *e, gate_id id)
{
    struct gate_note note = graph_note(e->g, id);
    struct source source = note.source ? source_at(e->m, note.source) : e->debug->source;
    type_id type = graph_type(e->g, id);
    if (graph_op(e->g, id) == GATE_OP_WATCH)
        watch_variable(e, id);
    else if (!e->g->variables.count && note.name && type != TYPE_VOID &&
             graph_op(e->g, id) != GATE_OP_ARG)
        assign(e, show(e, note.name, type, source, 0), type, e->values[id], source);
}
