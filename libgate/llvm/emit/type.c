/* Types and constants. */
#include "llvm/emit/emitter.h"

#include <assert.h>

LLVMTypeRef emit_int_type(const struct emitter *e, uint32_t bits)
{
    return LLVMIntTypeInContext(e->context, bits);
}

LLVMTypeRef emit_lane_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

uint32_t emit_lane_bits(LLVMTypeRef type)
{
    bool has_integers = LLVMGetTypeKind(type) == LLVMVectorTypeKind &&
                        LLVMGetTypeKind(LLVMGetElementType(type)) == LLVMIntegerTypeKind;
    return has_integers ? LLVMGetIntTypeWidth(LLVMGetElementType(type)) : 0;
}

LLVMTypeRef emit_intptr_type(const struct emitter *e)
{
    return emit_int_type(e, 8 * e->m->target->pointer_size);
}

static LLVMTypeRef bytes_type(const struct emitter *e, uint32_t size)
{
    return LLVMArrayType2(emit_int_type(e, 8), size);
}

LLVMTypeRef emit_type_like(LLVMTypeRef like, LLVMTypeRef lane)
{
    if (LLVMGetTypeKind(like) != LLVMVectorTypeKind)
        return lane;
    return LLVMVectorType(lane, LLVMGetVectorSize(like));
}

static LLVMTypeRef *member_types(struct emitter *e, const struct type *type)
{
    LLVMTypeRef *members = NEW_ARRAY(e->arena, LLVMTypeRef, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = emit_type(e, type->members[i].type);
    return members;
}

static LLVMTypeRef translate_type(struct emitter *e, const struct type *type)
{
    switch (type->kind) {
    case GATE_TYPE_VOID:
        return LLVMVoidTypeInContext(e->context);
    case GATE_TYPE_INT:
    case GATE_TYPE_TAGGED:
        return emit_int_type(e, type->bits);
    case GATE_TYPE_FLOAT:
        e->has_floats = true;
        return type->bits == 32 ? LLVMFloatTypeInContext(e->context)
                                : LLVMDoubleTypeInContext(e->context);
    case GATE_TYPE_PTR:
        return LLVMPointerTypeInContext(e->context, 0);
    case GATE_TYPE_VECTOR:
        e->has_uneven_vectors |= !is_power_of_two(type->count);
        e->has_uneven_masks |= type->bits == 1 && !is_power_of_two(type->count);
        return LLVMVectorType(emit_type(e, type->element), type->count);
    case GATE_TYPE_ARRAY:
        return LLVMArrayType2(emit_type(e, type->element), type->count);
    case GATE_TYPE_STRUCT:
        return LLVMStructTypeInContext(e->context, member_types(e, type), type->count, false);
    case GATE_TYPE_FUNCTION:
        return LLVMFunctionType(emit_type(e, type->result.type), member_types(e, type), type->fixed,
                                (type->flags & GATE_SIGNATURE_VARIADIC) != 0);
    case GATE_TYPE_INVALID:
        break;
    }
    assert(!"a type of no kind");
    return NULL;
}

LLVMTypeRef emit_type(struct emitter *e, type_id id)
{
    if (!e->types[id])
        e->types[id] = translate_type(e, type_at(e->m, id));
    return e->types[id];
}

/* Whether it is a scalar whose bits fill its size. */
static bool is_full_scalar(const struct emitter *e, type_id id)
{
    const struct type *type = type_at(e->m, id);
    return type_is_scalar(e->m, id) && type->bits == 8 * type->size;
}

LLVMTypeRef emit_storage_type(struct emitter *e, type_id id)
{
    return is_full_scalar(e, id) ? emit_type(e, id) : bytes_type(e, type_at(e->m, id)->size);
}

LLVMValueRef emit_int(LLVMTypeRef type, uint128 bits)
{
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
        LLVMValueRef lanes[LIMIT_LANES];
        LLVMValueRef lane = emit_int(LLVMGetElementType(type), bits);
        unsigned count = LLVMGetVectorSize(type);
        for (unsigned i = 0; i < count; i++)
            lanes[i] = lane;
        return LLVMConstVector(lanes, count);
    }
    const uint64_t words[] = {(uint64_t)bits, (uint64_t)(bits >> 64)};
    return LLVMConstIntOfArbitraryPrecision(type, COUNT_OF(words), words);
}

LLVMValueRef emit_i32(const struct emitter *e, uint32_t value)
{
    return LLVMConstInt(emit_int_type(e, 32), value, false);
}

/* A float goes by its bits, since passing through a double would quiet a signalling NaN. */
static LLVMValueRef scalar_constant(struct emitter *e, type_id id, uint128 bits)
{
    const struct type *type = type_at(e->m, id);
    LLVMValueRef integer = emit_int(emit_int_type(e, type->bits), bits);
    if (type->kind == GATE_TYPE_FLOAT)
        return LLVMConstBitCast(integer, emit_type(e, id));
    if (type->kind == GATE_TYPE_PTR)
        return LLVMConstIntToPtr(integer, emit_type(e, id));
    return integer;
}

static LLVMValueRef list_constant(struct emitter *e, const struct constant *constant)
{
    const struct type *type = type_at(e->m, constant->type);
    LLVMValueRef *items = NEW_ARRAY(e->scratch, LLVMValueRef, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        items[i] = emit_constant(e, constant->items[i]);
    if (type->kind == GATE_TYPE_VECTOR)
        return LLVMConstVector(items, type->count);
    if (type->kind == GATE_TYPE_ARRAY)
        return LLVMConstArray2(emit_type(e, type->element), items, type->count);
    return LLVMConstStructInContext(e->context, items, type->count, false);
}

static LLVMValueRef bytes_constant(const struct emitter *e, const uint8_t *bytes, size_t size)
{
    return LLVMConstStringInContext2(e->context, (const char *)bytes, size, true);
}

LLVMValueRef emit_constant(struct emitter *e, constant_id id)
{
    const struct constant *constant = constant_at(e->m, id);
    switch ((enum constant_form)constant->form) {
    case CONSTANT_BITS:
        return scalar_constant(e, constant->type, constant_bits(constant));
    case CONSTANT_ZERO:
        return LLVMConstNull(emit_type(e, constant->type));
    case CONSTANT_BYTES:
        return bytes_constant(e, constant_bytes(constant), type_at(e->m, constant->type)->count);
    case CONSTANT_LIST:
        return list_constant(e, constant);
    case CONSTANT_SYMBOL:
        break;
    }
    assert(!"an address in a const gate");
    return NULL;
}

LLVMValueRef emit_symbol_offset(struct emitter *e, symbol_id symbol, int64_t offset)
{
    LLVMValueRef address = emit_symbol(e, symbol);
    if (!offset)
        return address;
    return LLVMConstGEP2(emit_int_type(e, 8), address,
                         VALUES(emit_int(emit_intptr_type(e), (uint64_t)offset)));
}

/* An initialiser that holds addresses is a packed struct of them and of the runs of bytes between.
 */
struct pieces {
    struct emitter *e;
    uint8_t *bytes;
    uint32_t done; /* the bytes that the pieces cover */
    VEC(LLVMTypeRef) types;
    VEC(LLVMValueRef) values; /* only if there are bytes */
};

static void add_run(struct pieces *pieces, uint32_t end)
{
    struct emitter *e = pieces->e;
    uint32_t size = end - pieces->done;
    assert(end >= pieces->done);
    if (size && pieces->bytes)
        vec_push(e->arena, &pieces->values, bytes_constant(e, pieces->bytes + pieces->done, size));
    else if (size)
        vec_push(e->arena, &pieces->types, bytes_type(e, size));
}

static void add_address(void *context, uint32_t at, symbol_id symbol, int64_t offset)
{
    struct pieces *pieces = context;
    struct emitter *e = pieces->e;
    add_run(pieces, at);
    if (pieces->bytes)
        vec_push(e->arena, &pieces->values, emit_symbol_offset(e, symbol, offset));
    else
        vec_push(e->arena, &pieces->types, emit_type(e, TYPE_PTR));
    pieces->done = at + e->m->target->pointer_size;
}

static void add_pieces(struct pieces *pieces, constant_id id)
{
    const struct module *m = pieces->e->m;
    constant_visit_symbols(m, id, add_address, pieces);
    add_run(pieces, type_at(m, constant_at(m, id)->type)->size);
}

LLVMTypeRef emit_initializer_type(struct emitter *e, constant_id id)
{
    const struct constant *constant = constant_at(e->m, id);
    if (constant->form == CONSTANT_SYMBOL)
        return emit_type(e, TYPE_PTR);
    if (!constant->holds_symbol)
        return emit_storage_type(e, constant->type);
    struct pieces pieces = {.e = e};
    add_pieces(&pieces, id);
    return LLVMStructTypeInContext(e->context, pieces.types.items, pieces.types.count, true);
}

LLVMValueRef emit_initializer(struct emitter *e, constant_id id)
{
    const struct constant *constant = constant_at(e->m, id);
    if (constant->form == CONSTANT_SYMBOL)
        return emit_symbol_offset(e, constant->symbol, constant->offset);
    if (constant->form == CONSTANT_BYTES || is_full_scalar(e, constant->type))
        return emit_constant(e, id);
    if (constant_is_zero(e->m, id))
        return LLVMConstNull(emit_storage_type(e, constant->type));

    uint32_t size = type_at(e->m, constant->type)->size;
    struct pieces pieces = {.e = e, .bytes = arena_alloc(e->arena, size)};
    constant_store(e->m, id, pieces.bytes);
    add_pieces(&pieces, id);
    arena_release(e->arena, pieces.bytes, size);
    if (!constant->holds_symbol)
        return pieces.values.items[0];
    return LLVMConstStructInContext(e->context, pieces.values.items, pieces.values.count, true);
}
