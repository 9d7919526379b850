/* In a circuit an address is a number. In LLVM it also remembers the object that it was computed
 * from, and reaching another object through it is undefined. LLVM further assumes that two names
 * are two objects, that a slot's first contents may be read as anything each time, and that null is
 * never a base. So it is not told which object an address is of:
 *
 *     %at = offset @near, %distance              %base = call ptr @conceal(ptr @near)
 *     store i32 %at, 2                   =>      %at = getelementptr i8, ptr %base, i64 %distance
 *                                                store i32 2, ptr %at
 *
 * Concealing objects, rather than the arithmetic, leaves loops over arguments and loaded pointers
 * as they are. The call can be hoisted and merged like any pure operation, and ends as empty
 * assembly. `c_rules` promises what LLVM assumes, and spares a symbol or a circuit's slots all
 * this. */
#include "analysis/alias.h"
#include "ir/query.h"
#include "llvm/repair/repair.h"

#include <string.h>

#define CONCEAL PLACEHOLDER("conceal")

enum {
    MAX_DEPTH = 6,
    /* The code generator adds a constant into a 32-bit relocation, which overflows if the sum is
     * 2 GiB away from the code. It trusts any that are negative to be small. */
    FAR_OFFSET = 1 << 24,
};

static LLVMValueRef conceal(struct emitter *e, LLVMValueRef address)
{
    LLVMTypeRef pointer = LLVMTypeOf(address);
    LLVMTypeRef type = LLVMFunctionType(pointer, &pointer, 1, false);
    LLVMValueRef function = LLVMGetNamedFunction(e->module, CONCEAL);
    if (!function) {
        function = LLVMAddFunction(e->module, CONCEAL, type);
        repair_add_attributes(e, function,
                              (const char *[]){"memory", "nofree", "nosync", "nounwind",
                                               "speculatable", "willreturn", NULL});
    }
    return LLVMBuildCall2(e->builder, type, function, &address, 1, "");
}

/* Whether another symbol may have the same address. Each part sees its own aliases alone. */
static bool may_share_address(const struct symbol *symbol)
{
    return symbol->kind == GATE_SYMBOL_ALIAS ||
           (!(symbol->flags & GATE_SYMBOL_C_RULES) && !alias_is_own_object(symbol));
}

static bool needs_concealing(const struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    return may_share_address(symbol) ||
           (symbol->kind == GATE_SYMBOL_GLOBAL && !(symbol->flags & GATE_SYMBOL_C_RULES));
}

static bool is_callee(const struct graph *g, edge_id use)
{
    gate_id user = edge_user(g, use);
    return (graph_op(g, user) == GATE_OP_CALL || graph_op(g, user) == GATE_OP_TAIL_CALL) &&
           edge_index(g, use) == graph_first_value(g, user);
}

static bool is_only_called(const struct graph *g, gate_id address)
{
    FOR_EACH_USE(g, address, use)
        if (!is_callee(g, use))
            return false;
    return true;
}

/* Whether a pointer, with `room` bytes of its object ahead, only leads to accesses within those. */
static bool is_only_accessed(const struct graph *g, gate_id pointer, uint64_t room, int depth)
{
    FOR_EACH_USE(g, pointer, use) {
        gate_id user = edge_user(g, use);
        gate_opcode op = graph_op(g, user);
        uint64_t bytes;
        bool is_access = op == GATE_OP_LOAD || op == GATE_OP_STORE || op == GATE_OP_ATOMIC_RMW ||
                         op == GATE_OP_CMPXCHG;
        if (is_access ? edge_index(g, use) != graph_first_value(g, user)
                      : !depth || !alias_constant_step(g, user, &bytes) || bytes >= room ||
                            !is_only_accessed(g, user, room - bytes, depth - 1))
            return false;
    }
    return true;
}

static bool is_far(const struct graph *g, gate_id id, int depth)
{
    uint128 bits;
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_CONST && query_bits(g, id, &bits)) {
        int128 value = bits_signed(bits, type_at(g->module, graph_type(g, id))->bits);
        return value <= -FAR_OFFSET || value >= FAR_OFFSET;
    }
    return depth && (op == GATE_OP_ADD || op == GATE_OP_SUB) &&
           (is_far(g, graph_input(g, id, 0), depth - 1) ||
            is_far(g, graph_input(g, id, 1), depth - 1));
}

/* Whether a large constant is added to an address, other than with the promise to stay inside. */
static bool is_sent_far(const struct graph *g, gate_id address, int depth)
{
    FOR_EACH_USE(g, address, use) {
        gate_id user = edge_user(g, use);
        gate_opcode op = graph_op(g, user);
        bool adds =
            op == GATE_OP_OFFSET || op == GATE_OP_ELEMENT || op == GATE_OP_ADD || op == GATE_OP_SUB;
        bool may_leave = adds && !(graph_gate(g, user)->flags & GATE_FLAG_INBOUNDS);
        for (uint32_t i = 0; may_leave && i < graph_input_count(g, user); i++)
            if (is_far(g, graph_input(g, user, i), 2))
                return true;
        if (depth && (adds || op == GATE_OP_PTRTOINT) && is_sent_far(g, user, depth - 1))
            return true;
    }
    return false;
}

LLVMValueRef repair_address(struct emitter *e, gate_id id)
{
    symbol_id name = graph_gate(e->g, id)->payload;
    const struct symbol *symbol = symbol_at(e->m, name);
    bool is_harmless;
    if (!needs_concealing(e->m, name))
        is_harmless = !is_sent_far(e->g, id, MAX_DEPTH);
    else if (may_share_address(symbol))
        is_harmless = is_only_called(e->g, id);
    else
        is_harmless = is_only_accessed(e->g, id, type_at(e->m, symbol->type)->size, MAX_DEPTH);
    return is_harmless ? emit_symbol(e, name) : conceal(e, emit_symbol(e, name));
}

static void conceal_slot(struct emitter *e, LLVMValueRef slot)
{
    LLVMValueRef concealed = conceal(e, LLVMGetPoison(LLVMTypeOf(slot)));
    LLVMReplaceAllUsesWith(slot, concealed);
    LLVMSetOperand(concealed, 0, slot);
    size_t size;
    const char *name = LLVMGetValueName2(slot, &size);
    if (size) {
        name = arena_copy(e->scratch, name, size);
        LLVMSetValueName2(slot, "", 0);
        LLVMSetValueName2(concealed, name, size);
    }
}

void repair_conceal_slots(struct emitter *e)
{
    emit_flag(e, e->function, "null_pointer_is_valid");
    repair_position_at_entry(e, e->function);
    for (int is_dynamic = 0; is_dynamic < 2; is_dynamic++) {
        FOR_EACH_GATE(e->g, id) {
            const struct gate *gate = graph_gate(e->g, id);
            LLVMValueRef slot = e->values[id];
            if (gate->op != (is_dynamic ? GATE_OP_ALLOCA : GATE_OP_SLOT) || !slot ||
                gate->flags & FLAG_TEMPORARY || id == e->g->vm.root_slot)
                continue;
            if (is_dynamic)
                LLVMPositionBuilderBefore(e->builder, LLVMGetNextInstruction(slot));
            conceal_slot(e, slot);
        }
    }
}

struct initializer {
    const struct module *m;
    bool reveals_object;
};

static void note_address(void *context, uint32_t at, symbol_id symbol, int64_t offset)
{
    struct initializer *initializer = context;
    (void)at;
    initializer->reveals_object |=
        needs_concealing(initializer->m, symbol) || offset <= -FAR_OFFSET || offset >= FAR_OFFSET;
}

static void conceal_initializers(struct emitter *e, const id_vec *symbols)
{
    for (uint32_t i = 0; i < symbols->count; i++) {
        const struct symbol *symbol = symbol_at(e->m, symbols->items[i]);
        struct initializer initializer = {e->m, false};
        if (symbol->kind == GATE_SYMBOL_GLOBAL)
            constant_visit_symbols(e->m, symbol->value, note_address, &initializer);
        if (initializer.reveals_object)
            LLVMSetExternallyInitialized(emit_symbol(e, symbols->items[i]), true);
    }
}

/* LLVM would also learn an object by folding a load from a table of addresses. */
void repair_conceal_initializers(struct emitter *e)
{
    conceal_initializers(e, &e->part->symbols);
    conceal_initializers(e, &e->part->copies);
}

/* The code generator draws no conclusion from what is only handed on. */
static bool is_only_passed(LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAReturnInst(user) && (!LLVMIsACallInst(user) || LLVMIsAIntrinsicInst(user)))
            return false;
    }
    return true;
}

void repair_lower_concealment(struct emitter *e)
{
    static const char same_register[] = "=r,0";
    LLVMValueRef function = LLVMGetNamedFunction(e->module, CONCEAL);
    if (!function)
        return;
    LLVMValueRef assembly =
        LLVMGetInlineAsm(LLVMGlobalGetValueType(function), "", 0, same_register,
                         strlen(same_register), false, false, LLVMInlineAsmDialectATT, false);
    for (LLVMUseRef use; (use = LLVMGetFirstUse(function));) {
        LLVMValueRef call = LLVMGetUser(use);
        if (is_only_passed(call)) {
            LLVMReplaceAllUsesWith(call, LLVMGetOperand(call, 0));
            LLVMInstructionEraseFromParent(call);
            continue;
        }
        LLVMSetOperand(call, 1, assembly);
        repair_add_attributes(e, call, (const char *[]){"memory", "nounwind", "willreturn", NULL});
    }
    LLVMDeleteFunction(function);
}
