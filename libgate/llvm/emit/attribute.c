/* Conventions and attributes of functions and calls. Attributes are looked up by name, since their
 * numbers differ between versions of LLVM. */
#include "host/stack_limit.h"
#include "llvm/compat.h"
#include "llvm/emit/emitter.h"

#include <string.h>

enum {
    ASYNCHRONOUS_UNWIND_TABLE = 2,
    WHOLE = -1 /* the index of the function itself, as against a parameter */
};

static void add(LLVMValueRef owner, int index, LLVMAttributeRef attribute)
{
    if (LLVMIsAFunction(owner))
        LLVMAddAttributeAtIndex(owner, index, attribute);
    else
        LLVMAddCallSiteAttribute(owner, index, attribute);
}

static unsigned kind_of(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void add_number(const struct emitter *e, LLVMValueRef owner, int index, const char *name,
                       uint64_t value)
{
    add(owner, index, LLVMCreateEnumAttribute(e->context, kind_of(name), value));
}

static void add_flag(const struct emitter *e, LLVMValueRef owner, int index, const char *name)
{
    add_number(e, owner, index, name, 0);
}

void emit_flag(const struct emitter *e, LLVMValueRef owner, const char *name)
{
    add_flag(e, owner, WHOLE, name);
}

static void add_type(const struct emitter *e, LLVMValueRef owner, int index, const char *name,
                     LLVMTypeRef type)
{
    add(owner, index, LLVMCreateTypeAttribute(e->context, kind_of(name), type));
}

void emit_metadata(const struct emitter *e, LLVMValueRef instruction, const char *kind,
                   LLVMMetadataRef node)
{
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(e->context, kind, strlen(kind)),
                    LLVMMetadataAsValue(e->context, node));
}

/* Where the bits above a narrow integer are unspecified, its receiver extends it. */
static void add_extension(struct emitter *e, LLVMValueRef owner, int index,
                          const struct member *member)
{
    enum upper_bits upper_bits = e->m->target->conventions->upper_bits;
    if (upper_bits == UPPER_BITS_UNSPECIFIED)
        return;
    if (member->flags & GATE_PARAM_SEXT ||
        (upper_bits == UPPER_BITS_FROM_BIT_31 && member->type == TYPE_I32))
        add_flag(e, owner, index, "signext");
    else if (member->flags & GATE_PARAM_ZEXT || member->type == TYPE_I1)
        add_flag(e, owner, index, "zeroext");
}

static void add_member(struct emitter *e, LLVMValueRef owner, int index,
                       const struct member *member)
{
    uint32_t alignment = member->alignment;
    add_extension(e, owner, index, member);
    if (member->flags & GATE_PARAM_NOALIAS)
        add_flag(e, owner, index, "noalias");
    if (member->flags & (GATE_PARAM_BYVAL | GATE_PARAM_SRET)) {
        add_type(e, owner, index, member->flags & GATE_PARAM_BYVAL ? "byval" : "sret",
                 emit_storage_type(e, member->pointee));
        if (!alignment)
            alignment = type_at(e->m, member->pointee)->alignment;
    }
    if (alignment)
        add_number(e, owner, index, member->type == TYPE_PTR ? "align" : "alignstack", alignment);
}

static unsigned convention_of(const struct emitter *e, const struct type *signature)
{
    bool is_handler = signature->convention == GATE_CONVENTION_HANDLER;
    return is_handler ? e->m->target->llvm->handler_convention : LLVMCCallConv;
}

/* Attribute indices count parameters from 1. */
static void add_signature(struct emitter *e, LLVMValueRef owner, const struct type *signature,
                          uint32_t first_argument, uint32_t count)
{
    if (!first_argument)
        add_member(e, owner, LLVMAttributeReturnIndex, &signature->result);
    for (uint32_t i = 0; i < count; i++)
        add_member(e, owner, (int)(first_argument + i + 1), &signature->members[i]);
    if (signature->flags & GATE_SIGNATURE_RETURNS_TWICE)
        emit_flag(e, owner, "returns_twice");
}

void emit_element_type(struct emitter *e, LLVMValueRef call, uint32_t argument, LLVMTypeRef type)
{
    add_type(e, call, (int)argument + 1, "elementtype", type);
}

void emit_call_attributes(struct emitter *e, LLVMValueRef call, type_id type,
                          uint32_t first_argument)
{
    const struct type *signature = type_at(e->m, type);
    LLVMSetInstructionCallConv(call, convention_of(e, signature));
    add_signature(e, call, signature, first_argument, signature->count);
    /* AArch64's quick instruction selector would pass a handler's arguments in C's registers. It
     * leaves tail calls, statepoints and calls with `inreg` to the full one. That attribute means
     * nothing at a call there, but a definition that has it can make no tail call. */
    if (!first_argument && signature->count && e->m->target->llvm->handlers_need_inreg &&
        convention_of(e, signature) != LLVMCCallConv && !LLVMIsTailCall(call))
        add_flag(e, call, 1, "inreg");
}

/* A name says what a function does only if that is promised, and the C library can be what defines
 * it: a hidden import is defined in the same link, and the JIT binds a name to what it is given. */
static bool may_be_builtin(const struct emitter *e, const struct symbol *symbol)
{
    return symbol->kind == GATE_SYMBOL_IMPORT && symbol->flags & GATE_SYMBOL_C_RULES &&
           !symbol_is_hidden(symbol) && !e->settings->in_process;
}

void emit_function_attributes(struct emitter *e, LLVMValueRef function, symbol_id id)
{
    static const struct {
        uint32_t flags;
        const char *name;
    } attributes[] = {
        {GATE_SYMBOL_NORETURN, "noreturn"},
        {GATE_SYMBOL_COLD, "cold"},
        {GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE, "willreturn"},
        {GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE, "nounwind"},
    };
    const struct symbol *symbol = symbol_at(e->m, id);
    const struct type *signature = type_at(e->m, symbol->type);
    LLVMSetFunctionCallConv(function, convention_of(e, signature));
    add_signature(e, function, signature, 0, signature->fixed);
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (symbol->flags & attributes[i].flags)
            emit_flag(e, function, attributes[i].name);
    if (symbol->flags & (GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE))
        add_number(e, function, WHOLE, "memory",
                   symbol->flags & GATE_SYMBOL_READNONE ? 0 : COMPAT_MEMORY_READ);
    if (!may_be_builtin(e, symbol))
        emit_flag(e, function, "nobuiltin");
}

void emit_circuit_attributes(struct emitter *e, bool needs_own_frame)
{
    const struct llvm_settings *settings = e->settings;
    const struct symbol *symbol = symbol_at(e->m, e->g->symbol);
    if (e->g->is_huge)
        emit_flag(e, e->function, "optnone");
    else if (symbol->flags & GATE_SYMBOL_COLD)
        emit_flag(e, e->function, "optsize");
    if (needs_own_frame || e->g->is_huge || symbol->flags & GATE_SYMBOL_NOINLINE)
        emit_flag(e, e->function, "noinline");
    else if (symbol->flags & GATE_SYMBOL_ALWAYS_INLINE)
        emit_flag(e, e->function, "alwaysinline");
    else if (symbol->flags & GATE_SYMBOL_INLINE_HINT)
        emit_flag(e, e->function, "inlinehint");
    if (symbol->alignment)
        LLVMSetAlignment(e->function, symbol->alignment);

    /* Without tables, debugging information has its own. */
    if (e->m->target->has_unwind_tables)
        add_number(e, e->function, WHOLE, "uwtable", ASYNCHRONOUS_UNWIND_TABLE);
    if (settings->stack_maps)
        LLVMAddTargetDependentFunctionAttr(e->function, "frame-pointer", "all");
    if (settings->checks_stack)
        LLVMAddTargetDependentFunctionAttr(e->function, "warn-stack-size",
                                           arena_format(e->scratch, "%d", MOST_CHECKED_FRAME));
    /* The lowest level's own tuning is for processors of twenty years ago. */
    const struct processors *processors = e->m->target->processors;
    if (*processors->levels && !strcmp(settings->cpu.name, processors->baseline))
        LLVMAddTargetDependentFunctionAttr(e->function, "tune-cpu", "generic");
}
