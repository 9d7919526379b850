/* An `alloca` that is only loaded and stored, whole and as its own scalar type, becomes a variable
 * of the builder. Most of what a front end writes is that, and it then costs no gates at all.
 *
 *     %x = alloca i32
 *     store i32 %given, ptr %x
 *     %value = load i32, ptr %x           =>        return %given
 *     ret i32 %value
 */
#include "llvm/import/importer.h"

struct local {
    var_id variable;
    uint32_t store_count;
    gate_id only_value; /* if its one store has been met, in the entry block */
};

static bool is_scalar(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMPointerTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
           (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 128);
}

static bool is_plain_access(LLVMValueRef access, LLVMValueRef moved, LLVMValueRef alloca)
{
    return moved != alloca && LLVMTypeOf(moved) == LLVMGetAllocatedType(alloca) &&
           !LLVMGetVolatile(access) && LLVMGetOrdering(access) == LLVMAtomicOrderingNotAtomic;
}

static bool marks_lifetime(const struct importer *im, LLVMValueRef user)
{
    unsigned id = LLVMIsAIntrinsicInst(user) ? LLVMGetIntrinsicID(LLVMGetCalledValue(user)) : 0;
    return id == im->lifetime_start || id == im->lifetime_end;
}

static bool count_stores(const struct importer *im, LLVMValueRef alloca, uint32_t *count)
{
    for (LLVMUseRef use = LLVMGetFirstUse(alloca); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = LLVMGetInstructionOpcode(user);
        *count += opcode == LLVMStore;
        if (opcode == LLVMLoad    ? !is_plain_access(user, user, alloca)
            : opcode == LLVMStore ? !is_plain_access(user, LLVMGetOperand(user, 0), alloca)
                                  : !marks_lifetime(im, user))
            return false;
    }
    return true;
}

bool import_as_local(struct importer *im, LLVMValueRef alloca)
{
    struct body *body = &im->body;
    struct local local = {0};
    LLVMValueRef count = LLVMGetOperand(alloca, 0);
    if (body->keeps_memory || body->current || !is_scalar(LLVMGetAllocatedType(alloca)) ||
        !LLVMIsAConstantInt(count) || LLVMGetIntTypeWidth(LLVMTypeOf(count)) > 64 ||
        LLVMConstIntGetZExtValue(count) != 1 || !import_type_of(im, alloca) ||
        !count_stores(im, alloca, &local.store_count))
        return false;
    local.variable = builder_variable(body->builder, import_name(im, alloca),
                                      import_type(im, LLVMGetAllocatedType(alloca)));
    vec_push(body->arena, &body->locals, local);
    import_remember(body->arena, &body->local_numbers, alloca, body->locals.count);
    return true;
}

struct local *import_find_local(struct importer *im, LLVMValueRef address)
{
    uint32_t number =
        LLVMIsAAllocaInst(address) ? import_recall(&im->body.local_numbers, address) : 0;
    return number ? &im->body.locals.items[number - 1] : NULL;
}

gate_id import_get_local(struct importer *im, const struct local *local)
{
    return local->only_value ? local->only_value : builder_get(im->body.builder, local->variable);
}

void import_set_local(struct importer *im, struct local *local, gate_id value)
{
    if (local->store_count == 1 && !im->body.current)
        local->only_value = value;
    else
        builder_set(im->body.builder, local->variable, value);
}
