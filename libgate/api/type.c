/* The exports of <gate/type.h>. */
#include "api/boundary.h"

#include <gate/type.h>

static gate_type builtin(gate_module *m, type_id id)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, id);
}

gate_type gate_type_void(gate_module *m)
{
    return builtin(m, TYPE_VOID);
}

gate_type gate_type_f32(gate_module *m)
{
    return builtin(m, TYPE_F32);
}

gate_type gate_type_f64(gate_module *m)
{
    return builtin(m, TYPE_F64);
}

gate_type gate_type_ptr(gate_module *m)
{
    return builtin(m, TYPE_PTR);
}

gate_type gate_type_tagged(gate_module *m)
{
    return builtin(m, TYPE_TAGGED);
}

gate_type gate_type_int(gate_module *m, uint32_t bits)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, type_int(m->ir, bits));
}

gate_type gate_type_intptr(gate_module *m)
{
    ENTER_MODULE(m, NULL);
    m->ir->target_is_built_in = true;
    return type_handle(m, type_intptr(m->ir));
}

gate_type gate_type_vector(gate_module *m, gate_type element, uint32_t lanes)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, type_vector(m->ir, type_of(m, element), lanes));
}

gate_type gate_type_array(gate_module *m, gate_type element, uint64_t length)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, type_array(m->ir, type_of(m, element), length));
}

/* NULL if the array is unusable. A bad handle in it becomes 0. */
static const type_id *types_of(gate_module *m, const gate_type *items, size_t count)
{
    if (!boundary_check_array(m, items, count, LIMIT_MEMBERS))
        return NULL;
    type_id *ids = boundary_ids(m, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = type_of(m, items[i]);
    return ids;
}

gate_type gate_type_struct(gate_module *m, const gate_type *items, size_t count)
{
    ENTER_MODULE(m, NULL);
    const type_id *fields = types_of(m, items, count);
    return fields ? type_handle(m, type_struct(m->ir, fields, count, false)) : NULL;
}

gate_type gate_type_packed_struct(gate_module *m, const gate_type *items, size_t count)
{
    ENTER_MODULE(m, NULL);
    const type_id *fields = types_of(m, items, count);
    return fields ? type_handle(m, type_struct(m->ir, fields, count, true)) : NULL;
}

gate_type gate_type_function(gate_module *m, gate_type result, const gate_type *items, size_t count)
{
    ENTER_MODULE(m, NULL);
    type_id result_id = type_of(m, result);
    const type_id *params = types_of(m, items, count);
    return params ? type_handle(m, type_plain_function(m->ir, result_id, params, count)) : NULL;
}

/* All zero, with an error, for what is no signature. type_function passes that on as failure. */
static struct signature read_signature(gate_module *m, gate_type signature)
{
    type_id id = type_of(m, signature);
    if (id && type_kind(m->ir, id) == GATE_TYPE_FUNCTION)
        return type_signature(m->ir, id);
    if (id)
        boundary_fail(m, GATE_ERROR_TYPE, "got %s, expected a signature", type_name(m->ir, id));
    return (struct signature){0};
}

gate_type gate_signature_with_convention(gate_module *m, gate_type signature,
                                         gate_convention convention)
{
    ENTER_MODULE(m, NULL);
    struct signature changed = read_signature(m, signature);
    changed.convention = convention;
    return type_handle(m, type_function(m->ir, &changed));
}

gate_type gate_signature_with_flags(gate_module *m, gate_type signature, uint64_t flags)
{
    ENTER_MODULE(m, NULL);
    struct signature changed = read_signature(m, signature);
    changed.flags = boundary_narrow(flags);
    return type_handle(m, type_function(m->ir, &changed));
}

gate_type gate_signature_with_fixed(gate_module *m, gate_type signature, size_t fixed)
{
    ENTER_MODULE(m, NULL);
    struct signature changed = read_signature(m, signature);
    if (fixed && !boundary_check_index(m, "parameter", fixed - 1, changed.count))
        return NULL;
    changed.extras = changed.count - (uint32_t)fixed;
    return type_handle(m, type_function(m->ir, &changed));
}

/* All zero, with an error, if there is no such parameter. */
static struct member read_param(gate_module *m, gate_type signature, size_t index)
{
    struct signature read = read_signature(m, signature);
    return boundary_check_index(m, "parameter", index, read.count) ? read.params[index]
                                                                   : (struct member){0};
}

static gate_type with_param(gate_module *m, gate_type signature, size_t index, struct member param)
{
    if (!param.type)
        return NULL;
    struct signature changed = read_signature(m, signature);
    size_t size = changed.count * sizeof param;
    struct member *params = arena_copy(m->arena, changed.params, size);
    params[index] = param;
    changed.params = params;
    type_id id = type_function(m->ir, &changed);
    arena_release(m->arena, params, size);
    return type_handle(m, id);
}

gate_type gate_signature_with_param(gate_module *m, gate_type signature, size_t index,
                                    uint64_t flags, uint32_t alignment)
{
    ENTER_MODULE(m, NULL);
    struct member param = read_param(m, signature, index);
    param.flags = boundary_narrow(flags);
    param.alignment = alignment;
    return with_param(m, signature, index, param);
}

gate_type gate_signature_with_pointee(gate_module *m, gate_type signature, size_t index,
                                      gate_type pointee)
{
    ENTER_MODULE(m, NULL);
    struct member param = read_param(m, signature, index);
    param.pointee = type_of(m, pointee);
    return param.pointee ? with_param(m, signature, index, param) : NULL;
}

gate_type gate_signature_with_result(gate_module *m, gate_type signature, uint64_t flags,
                                     uint32_t alignment)
{
    ENTER_MODULE(m, NULL);
    struct signature changed = read_signature(m, signature);
    changed.result.flags = boundary_narrow(flags);
    changed.result.alignment = alignment;
    return type_handle(m, type_function(m->ir, &changed));
}

/* All zero, with an error, for a bad handle. */
static const struct type *read_type(gate_module *m, gate_type type)
{
    static const struct type none;
    type_id id = type_of(m, type);
    return id ? type_at(m->ir, id) : &none;
}

gate_type_kind gate_type_get_kind(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, GATE_TYPE_INVALID);
    return read_type(m, type)->kind;
}

uint32_t gate_type_bits(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, 0);
    return read_type(m, type)->bits;
}

uint64_t gate_type_size(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, 0);
    return read_type(m, type)->size;
}

uint32_t gate_type_alignment(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, 0);
    return read_type(m, type)->alignment;
}

uint64_t gate_type_count(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, 0);
    return read_type(m, type)->count;
}

gate_type gate_type_member(gate_module *m, gate_type type, uint64_t index)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_index(m, "member", index, read_type(m, type)->count))
        return NULL;
    return type_handle(m, type_member(m->ir, type_of(m, type), (uint32_t)index));
}

uint64_t gate_type_offset(gate_module *m, gate_type type, uint64_t index)
{
    ENTER_MODULE(m, 0);
    type_id id = type_of(m, type);
    if (id && !type_is_aggregate(m->ir, id))
        return boundary_fail(m, GATE_ERROR_TYPE, "got %s, expected a struct or an array",
                             type_name(m->ir, id));
    if (!id || !boundary_check_index(m, "member", index, type_at(m->ir, id)->count))
        return 0;
    return type_offset(m->ir, id, (uint32_t)index);
}

const char *gate_type_name(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, NULL);
    type_id id = type_of(m, type);
    return id ? type_name(m->ir, id) : NULL;
}

gate_type gate_signature_result(gate_module *m, gate_type signature)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, read_signature(m, signature).result.type);
}

gate_convention gate_signature_convention(gate_module *m, gate_type signature)
{
    ENTER_MODULE(m, GATE_CONVENTION_C);
    return read_signature(m, signature).convention;
}

uint64_t gate_signature_flags(gate_module *m, gate_type signature)
{
    ENTER_MODULE(m, 0);
    return read_signature(m, signature).flags;
}

uint64_t gate_signature_param_flags(gate_module *m, gate_type signature, size_t index)
{
    ENTER_MODULE(m, 0);
    return read_param(m, signature, index).flags;
}

uint64_t gate_signature_result_flags(gate_module *m, gate_type signature)
{
    ENTER_MODULE(m, 0);
    return read_signature(m, signature).result.flags;
}
