/* What symbols ask of the code generator (ir/codegen.h), as LLVM's attributes and module flags.
 *
 *     func @f() no_builtin                       define void @f() sspstrong "no-builtins"
 *         attribute("gate.features", "+avx2")        "target-cpu"="x86-64"
 *         attribute("gate.stack_protector", ...)     "target-features"="+avx2"
 *
 * LLVM aborts on values that it does not know, so each is checked first. */
#include "ir/codegen.h"
#include "base/words.h"
#include "ir/query.h"
#include "llvm/emit/emitter.h"

#include <string.h>

enum {
    WIDEST_WITHOUT_AVX512 = 32 /* bytes of a vector */
};

/* What holds for every circuit of the module. */
struct shared {
    bool has_branch_targets;
    bool has_shadow_stack;
    bool signs_returns;
    bool protects_stacks;
    VEC(const char *) own_builtins; /* attributes that forbid calls of what the module defines */
};

static const char *checked_value(struct emitter *e, symbol_id id, enum codegen which)
{
    return codegen_check(e->m, id, which, e->error) ? codegen_get(e->m, id, which) : NULL;
}

LLVMThreadLocalMode emit_tls_model(struct emitter *e, symbol_id id)
{
    const char *model = checked_value(e, id, CODEGEN_TLS_MODEL);
    if (!model)
        return LLVMGeneralDynamicTLSModel;
    if (!strcmp(model, "local-dynamic"))
        return LLVMLocalDynamicTLSModel;
    return strcmp(model, "initial-exec") ? LLVMLocalExecTLSModel : LLVMInitialExecTLSModel;
}

static void add_text(const struct emitter *e, symbol_id id, const char *name, const char *value)
{
    LLVMAddTargetDependentFunctionAttr(e->symbols[id], name, value);
}

/* The processor */

static bool is_wide(const struct module *m, type_id type)
{
    return type_kind(m, type) != GATE_TYPE_FUNCTION &&
           type_at(m, type)->size > WIDEST_WITHOUT_AVX512;
}

static bool has_wide_member(const struct module *m, type_id id)
{
    const struct type *signature = type_at(m, id);
    bool is_found = is_wide(m, signature->result.type);
    for (uint32_t i = 0; i < signature->count; i++)
        is_found |= is_wide(m, signature->members[i].type);
    return is_found;
}

/* Whether a value that the circuit takes, gives or passes could travel in an AVX-512 register. */
static bool passes_wide_values(const struct graph *g)
{
    FOR_EACH_GATE(g, id)
        if (graph_op(g, id) == GATE_OP_CALL && has_wide_member(g->module, query_signature(g, id)))
            return true;
    return has_wide_member(g->module, symbol_at(g->module, g->symbol)->type);
}

/* Gives the features that a circuit needs besides its own for values to travel in AVX-512's
 * registers. Before 22, LLVM has one for their width, which only some CPUs imply. */
static const char *claim_wide_registers(struct emitter *e, symbol_id id, const char *own)
{
    if (!own || !strstr(own, "+avx512"))
        return "";
    /* repair_avoid_avx512 is going to take those registers away. */
    if (e->has_uneven_masks && passes_wide_values(symbol_at(e->m, id)->graph))
        error_set(e->error, GATE_ERROR_UNSUPPORTED,
                  "%s: LLVM cannot pass 512-bit vectors in a module with vectors of i1 whose "
                  "number of lanes is no power of two",
                  symbol_name(e->m, id));
    return GATE_LLVM_MAJOR < 22 ? ",+evex512" : "";
}

/* LLVM inlines an `alwaysinline` function without a look at its features, unless a call objects. */
static void guard_calls_from(struct emitter *e, symbol_id caller)
{
    const struct graph *g = symbol_at(e->m, caller)->graph;
    struct map barred = {0};
    FOR_EACH_GATE(g, id) {
        symbol_id callee = graph_op(g, id) == GATE_OP_ADDRESS ? graph_gate(g, id)->payload : 0;
        if (callee && symbol_at(e->m, callee)->flags & GATE_SYMBOL_ALWAYS_INLINE &&
            !codegen_has_features_of(e->m, caller, callee))
            map_put(e->arena, &barred, (uintptr_t)e->symbols[callee], true);
    }
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(e->symbols[caller]);
         block && barred.entries.count; block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            if (LLVMIsACallInst(at) && map_get(&barred, (uintptr_t)LLVMGetCalledValue(at)))
                emit_flag(e, at, "noinline");
}

static void add_processor(struct emitter *e, symbol_id id)
{
    const char *name = codegen_get(e->m, id, CODEGEN_CPU);
    const char *features = codegen_get(e->m, id, CODEGEN_FEATURES);
    guard_calls_from(e, id);
    /* IR that names an ABI must also name the features that it takes, or llc would lack them. */
    if (!name && !features && !e->m->target->llvm->abi)
        return;
    struct cpu cpu = e->settings->cpu;
    struct error fault = {0};
    if (!cpu_refine(e->arena, name, features, &cpu, &fault)) {
        error_set(e->error, fault.code, "%s: %s", symbol_name(e->m, id), error_message(&fault));
        error_clear(&fault);
        return;
    }
    add_text(e, id, "target-cpu", cpu.name);
    /* This takes the place of the tuning that emit_circuit_attributes gives a baseline. */
    const char *levels = cpu.target->processors->levels;
    if (name && *levels && !words_have(levels, name, strlen(name)))
        add_text(e, id, "tune-cpu", name);
    const char *all =
        arena_format(e->arena, "%s%s", cpu.features, claim_wide_registers(e, id, features));
    add_text(e, id, "target-features", all);
}

/* Hardening */

static void add_hardening(struct emitter *e, symbol_id id, const struct shared *shared)
{
    static const struct {
        const char *name;
        const char *value; /* NULL for the symbol's own */
        bool is_flag;
    } spellings[CODEGEN_COUNT] = {
        [CODEGEN_PROTECTED_BUFFER] = {.name = "stack-protector-buffer-size"},
        [CODEGEN_PROBE_INTERVAL] = {.name = "stack-probe-size"},
        [CODEGEN_ZERO_REGISTERS] = {.name = "zero-call-used-regs"},
        [CODEGEN_REALIGN_STACK] = {"stackrealign", .value = ""},
        [CODEGEN_NO_RED_ZONE] = {"noredzone", .is_flag = true},
        [CODEGEN_NO_JUMP_TABLES] = {.name = "no-jump-tables"},
        [CODEGEN_NO_IMPLICIT_FLOAT] = {"noimplicitfloat", .is_flag = true},
    };
    const char *values[CODEGEN_COUNT];
    for (enum codegen which = 0; which < CODEGEN_COUNT; which++) {
        const char *value = values[which] = checked_value(e, id, which);
        if (value && spellings[which].is_flag)
            emit_flag(e, e->symbols[id], spellings[which].name);
        else if (value && spellings[which].name)
            add_text(e, id, spellings[which].name,
                     spellings[which].value ? spellings[which].value : value);
    }
    const char *protector = values[CODEGEN_STACK_PROTECTOR];
    if (protector)
        emit_flag(e, e->symbols[id],
                  !strcmp(protector, "all")      ? "sspreq"
                  : !strcmp(protector, "strong") ? "sspstrong"
                                                 : "ssp");
    /* With stack maps, every function has a frame pointer already. */
    if (values[CODEGEN_FRAME_POINTER] && !e->settings->stack_maps)
        add_text(e, id, "frame-pointer", values[CODEGEN_FRAME_POINTER]);
    const struct llvm_spellings *llvm = e->m->target->llvm;
    if (shared->has_branch_targets && llvm->branch_attribute)
        add_text(e, id, llvm->branch_attribute, "");
    if (!llvm->signing_flag)
        return;
    if (shared->signs_returns)
        add_text(e, id, "sign-return-address",
                 values[CODEGEN_SIGN_RETURN] ? values[CODEGEN_SIGN_RETURN] : "non-leaf");
    if (values[CODEGEN_SIGN_RETURN] && values[CODEGEN_SIGNING_KEY])
        add_text(e, id, "sign-return-address-key", values[CODEGEN_SIGNING_KEY]);
}

static void add_module_flag(struct emitter *e, const char *name, uint32_t value)
{
    LLVMAddModuleFlag(e->module, LLVMModuleFlagBehaviorOverride, name, strlen(name),
                      LLVMValueAsMetadata(emit_i32(e, value)));
}

/* These make the note by which an object tells the linker that all of its code is fit. */
static void add_module_flags(struct emitter *e, const struct shared *shared)
{
    const struct llvm_spellings *llvm = e->m->target->llvm;
    if (llvm->abi)
        LLVMAddModuleFlag(e->module, LLVMModuleFlagBehaviorError, "target-abi",
                          strlen("target-abi"),
                          LLVMMDStringInContext2(e->context, llvm->abi, strlen(llvm->abi)));
    if (shared->has_branch_targets && llvm->branch_flag)
        add_module_flag(e, llvm->branch_flag, 1);
    if (shared->has_shadow_stack && llvm->shadow_stack_flag)
        add_module_flag(e, llvm->shadow_stack_flag, 1);
    if (shared->signs_returns && llvm->signing_flag)
        add_module_flag(e, llvm->signing_flag, 1);
    /* LLVM would take the canary, __stack_chk_guard, to be defined in this link. */
    if (shared->protects_stacks && e->settings->pic)
        add_module_flag(e, "direct-access-external-data", 0);
}

/* The C library */

/* LLVM replaces loops and runs of accesses by calls of these. If the program defines one, then that
 * code may be the very definition, or a helper of it. */
static void find_own_builtins(struct emitter *e, struct shared *shared)
{
    static const char *const names[] = {"memcpy", "memmove", "memset", "memcmp", "bcmp",
                                        "memchr", "strlen",  "wcslen", "calloc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        symbol_id id = symbol_find(e->m, names[i]);
        if (id && (symbol_at(e->m, id)->kind != GATE_SYMBOL_IMPORT ||
                   symbol_is_hidden(symbol_at(e->m, id))))
            vec_push(e->arena, &shared->own_builtins,
                     arena_format(e->arena, "no-builtin-%s", names[i]));
    }
}

static void describe_circuits(struct emitter *e, const id_vec *ids, const struct shared *shared)
{
    for (uint32_t i = 0; i < ids->count; i++) {
        symbol_id id = ids->items[i];
        if (!symbol_at(e->m, id)->graph)
            continue;
        add_processor(e, id);
        add_hardening(e, id, shared);
        if (symbol_at(e->m, id)->flags & GATE_SYMBOL_NO_BUILTIN)
            add_text(e, id, "no-builtins", "");
        for (uint32_t k = 0; k < shared->own_builtins.count; k++)
            add_text(e, id, shared->own_builtins.items[k], "");
    }
}

void emit_codegen_attributes(struct emitter *e)
{
    /* One object without the notes would turn the protection off for a whole program. */
    bool is_marked = !e->settings->in_process;
    struct shared shared = {.has_branch_targets = is_marked,
                            .signs_returns = is_marked,
                            .has_shadow_stack =
                                is_marked && e->m->target->llvm->shadow_stack_is_usual};
    FOR_EACH_SYMBOL(e->m, id) {
        shared.has_branch_targets |= checked_value(e, id, CODEGEN_BRANCH_TARGETS) != NULL;
        shared.has_shadow_stack |= checked_value(e, id, CODEGEN_SHADOW_STACK) != NULL;
        shared.signs_returns |= checked_value(e, id, CODEGEN_SIGN_RETURN) != NULL;
        shared.protects_stacks |= codegen_get(e->m, id, CODEGEN_STACK_PROTECTOR) != NULL;
    }
    find_own_builtins(e, &shared);
    add_module_flags(e, &shared);
    describe_circuits(e, &e->part->symbols, &shared);
    describe_circuits(e, &e->part->copies, &shared);
}
