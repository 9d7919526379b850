/* Types. A struct may hold a `long double`, as max_align_t does, so long as no value has it. */
#include "llvm/import/importer.h"

static type_id translate(struct importer *im, LLVMTypeRef type, bool is_value);

static const char *spelling(struct importer *im, LLVMTypeRef type)
{
    return import_own_text(im, LLVMPrintTypeToString(type));
}

static type_id translate_struct(struct importer *im, LLVMTypeRef type, bool is_value)
{
    unsigned count = LLVMCountStructElementTypes(type);
    type_id *fields = NEW_ARRAY(im->arena, type_id, count);
    for (unsigned i = 0; i < count; i++) {
        fields[i] = translate(im, LLVMStructGetTypeAtIndex(type, i), is_value);
        if (!fields[i])
            return 0;
    }
    struct module *m = im->module;
    type_id id = type_struct(m, fields, count, LLVMIsPackedStruct(type));
    if (!id || !im->layout || !count)
        return id;
    bool agrees = LLVMABISizeOfType(im->layout, type) == type_at(m, id)->size;
    for (unsigned i = 0; agrees && i < count; i++)
        agrees = LLVMOffsetOfElement(im->layout, type, i) == type_offset(m, id, i);
    return agrees ? id
                  : import_refuse(im, "%s, which the input lays out otherwise than %s does",
                                  spelling(im, type), m->target->triple);
}

static type_id translate_new(struct importer *im, LLVMTypeRef type, bool is_value)
{
    struct module *m = im->module;
    switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind:
        return TYPE_VOID;
    case LLVMFloatTypeKind:
        return TYPE_F32;
    case LLVMDoubleTypeKind:
        return TYPE_F64;
    case LLVMHalfTypeKind:
    case LLVMBFloatTypeKind:
        return is_value ? import_refuse(im, "16-bit floats (%s)", spelling(im, type)) : TYPE_I16;
    case LLVMX86_FP80TypeKind:
    case LLVMFP128TypeKind:
        return is_value ? import_refuse(im, "long double (%s)", spelling(im, type)) : TYPE_I128;
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > 128)
            return import_refuse(im, "integers of more than 128 bits (%s)", spelling(im, type));
        return type_int(m, LLVMGetIntTypeWidth(type));
    case LLVMPointerTypeKind:
        if (LLVMGetPointerAddressSpace(type))
            return import_refuse(im, "address spaces (%s)", spelling(im, type));
        return TYPE_PTR;
    case LLVMVectorTypeKind: {
        type_id lane = translate(im, LLVMGetElementType(type), is_value);
        return type_vector(m, lane == TYPE_PTR ? type_intptr(m) : lane, LLVMGetVectorSize(type));
    }
    case LLVMArrayTypeKind:
        return type_array(m, translate(im, LLVMGetElementType(type), is_value),
                          LLVMGetArrayLength2(type));
    case LLVMStructTypeKind:
        return translate_struct(im, type, is_value);
    default:
        return import_refuse(im, "the type %s", spelling(im, type));
    }
}

static type_id translate(struct importer *im, LLVMTypeRef type, bool is_value)
{
    struct map *known = is_value ? &im->value_types : &im->storage_types;
    type_id id = import_recall(known, type);
    if (id || !import_descend(im))
        return id;
    id = translate_new(im, type, is_value);
    im->depth--;
    return import_remember(im->arena, known, type, id);
}

type_id import_storage_type(struct importer *im, LLVMTypeRef type)
{
    return translate(im, type, false);
}

type_id import_type(struct importer *im, LLVMTypeRef type)
{
    return translate(im, type, true);
}

type_id import_type_of(struct importer *im, LLVMValueRef value)
{
    return translate(im, LLVMTypeOf(value), true);
}
