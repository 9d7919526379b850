/* Constants. `undef` and `poison` are zero, and a block's address is a small number.
 *
 * An expression must come to a symbol plus an offset, as a linker needs. Inside a function, where
 * any expression can be computed, value.c makes gates of it instead. */
#include "llvm/import/importer.h"

static bool refuse_constant(struct importer *im, LLVMValueRef value)
{
    return import_refuse(im, "the constant %s", import_own_text(im, LLVMPrintValueToString(value)));
}

/* A function's blocks are numbered together, so that a switch over them is dense. */
uint32_t import_block_number(struct importer *im, LLVMBasicBlockRef block)
{
    if (import_recall(&im->block_numbers, block))
        return import_recall(&im->block_numbers, block);
    uint32_t count = 0;
    for (LLVMBasicBlockRef other = LLVMGetFirstBasicBlock(LLVMGetBasicBlockParent(block)); other;
         other = LLVMGetNextBasicBlock(other))
        for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(other)); use;
             use = LLVMGetNextUse(use))
            if (LLVMIsABlockAddress(LLVMGetUser(use)))
                import_remember(im->arena, &im->block_numbers, other, ++count);
    return import_recall(&im->block_numbers, block);
}

static bool evaluate_element(struct importer *im, LLVMValueRef element,
                             struct relocatable *location)
{
    struct module *m = im->module;
    type_id type = import_storage_type(im, LLVMGetGEPSourceElementType(element));
    if (!type || !import_relocatable(im, LLVMGetOperand(element, 0), location))
        return false;
    for (int i = 1; i < LLVMGetNumOperands(element); i++) {
        struct relocatable index;
        if (!import_relocatable(im, LLVMGetOperand(element, i), &index))
            return false;
        if (index.symbol)
            return refuse_constant(im, element);
        if (i > 1 && type_kind(m, type) == GATE_TYPE_STRUCT) {
            location->offset += type_offset(m, type, (uint32_t)index.offset);
            type = type_member(m, type, (uint32_t)index.offset);
        } else {
            type = i > 1 ? type_at(m, type)->element : type;
            location->offset += index.offset * type_at(m, type)->size;
        }
    }
    return true;
}

static uint32_t width_of(struct importer *im, LLVMValueRef value)
{
    type_id type = import_type_of(im, value);
    return type && type_is_scalar(im->module, type) ? type_at(im->module, type)->bits : 0;
}

static bool evaluate_sum(struct importer *im, LLVMValueRef sum, bool subtracts,
                         struct relocatable *location)
{
    struct relocatable other;
    if (!import_relocatable(im, LLVMGetOperand(sum, 0), location) ||
        !import_relocatable(im, LLVMGetOperand(sum, 1), &other))
        return false;
    if (other.symbol && location->symbol != (subtracts ? other.symbol : 0))
        return refuse_constant(im, sum);
    if (other.symbol)
        location->symbol = subtracts ? 0 : other.symbol;
    location->offset += subtracts ? -other.offset : other.offset;
    return true;
}

static bool evaluate_expression(struct importer *im, LLVMValueRef value,
                                struct relocatable *location)
{
    LLVMValueRef operand = LLVMGetOperand(value, 0);
    switch (LLVMGetConstOpcode(value)) {
    case LLVMGetElementPtr:
        return evaluate_element(im, value, location);
    case LLVMAdd:
    case LLVMSub:
        return evaluate_sum(im, value, LLVMGetConstOpcode(value) == LLVMSub, location);
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMTrunc:
        if (!import_relocatable(im, operand, location))
            return false;
        location->offset &= (uint64_t)bits_mask(width_of(im, operand));
        return true;
    default:
        return refuse_constant(im, value);
    }
}

static bool evaluate(struct importer *im, LLVMValueRef value, struct relocatable *location)
{
    if (LLVMIsAGlobalValue(value)) {
        location->symbol = import_recall(&im->symbols, value);
        return location->symbol || refuse_constant(im, value);
    }
    if (LLVMIsAConstantExpr(value))
        return evaluate_expression(im, value, location);
    if (LLVMIsABlockAddress(value))
        location->offset = import_block_number(im, LLVMGetBlockAddressBasicBlock(value));
    else if (LLVMIsAConstantInt(value))
        location->offset = LLVMConstIntGetZExtValue(value);
    else if (!LLVMIsNull(value) && !LLVMIsUndef(value))
        return refuse_constant(im, value);
    return true;
}

bool import_relocatable(struct importer *im, LLVMValueRef value, struct relocatable *location)
{
    *location = (struct relocatable){0};
    uint32_t width = width_of(im, value);
    if (!width || width > 64)
        return refuse_constant(im, value);
    if (!import_descend(im))
        return false;
    bool is_known = evaluate(im, value, location);
    im->depth--;
    location->offset = (uint64_t)bits_signed(location->offset, width);
    if (location->symbol && width != 8 * im->module->target->pointer_size)
        return refuse_constant(im, value);
    return is_known;
}

/* LLVM-C reads at most 64 bits of an integer. */
uint64_t import_word(struct importer *im, LLVMValueRef number, uint32_t index)
{
    LLVMValueRef start = LLVMConstInt(LLVMTypeOf(number), UINT64_C(64) * index, false);
    LLVMValueRef rest = LLVMBuildLShr(im->folder, number, start, "");
    return LLVMConstIntGetZExtValue(LLVMConstTrunc(rest, LLVMInt64TypeInContext(im->context)));
}

/* LLVM-C would read a float by converting it. */
static uint128 bits_of(struct importer *im, LLVMValueRef number, uint32_t width)
{
    number = LLVMConstBitCast(number, LLVMIntTypeInContext(im->context, width));
    if (width <= 64)
        return LLVMConstIntGetZExtValue(number);
    return (uint128)import_word(im, number, 1) << 64 | import_word(im, number, 0);
}

static constant_id import_scalar(struct importer *im, LLVMValueRef value, type_id type)
{
    struct module *m = im->module;
    if (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value)) {
        bool is_extended = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMX86_FP80TypeKind;
        return constant_scalar(m, type,
                               bits_of(im, value, is_extended ? 80 : type_at(m, type)->bits));
    }
    struct relocatable location;
    if (!import_relocatable(im, value, &location))
        return 0;
    return location.symbol ? constant_symbol(m, type, location.symbol, (int64_t)location.offset)
                           : constant_scalar(m, type, location.offset);
}

static constant_id import_as(struct importer *im, LLVMValueRef value, type_id type);

static constant_id import_list(struct importer *im, LLVMValueRef value, type_id type)
{
    struct module *m = im->module;
    if (LLVMIsAConstantDataArray(value) && LLVMIsConstantString(value)) {
        size_t size;
        const char *bytes = LLVMGetAsString(value, &size);
        return constant_string(m, bytes, size);
    }
    if (LLVMIsAConstantExpr(value))
        return refuse_constant(im, value);
    uint32_t count = type_at(m, type)->count;
    constant_id *items = NEW_ARRAY(im->arena, constant_id, count);
    for (uint32_t i = 0; i < count && !module_failed(m); i++)
        items[i] = import_as(im, LLVMGetAggregateElement(value, i), type_member(m, type, i));
    constant_id list = constant_list(m, type, items, count);
    arena_release(im->arena, items, count * sizeof *items);
    return list;
}

static constant_id import_as(struct importer *im, LLVMValueRef value, type_id type)
{
    if (!type || LLVMIsNull(value) || LLVMIsUndef(value))
        return constant_zero(im->module, type);
    if (type_is_scalar(im->module, type))
        return import_scalar(im, value, type);
    constant_id known = import_recall(&im->constants, value);
    return known ? known
                 : import_remember(im->arena, &im->constants, value, import_list(im, value, type));
}

constant_id import_constant(struct importer *im, LLVMValueRef value)
{
    return import_as(im, value, import_storage_type(im, LLVMTypeOf(value)));
}
