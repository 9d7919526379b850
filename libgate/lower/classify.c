/* Decides how each argument and result travels. The target classifies a flattened type, and its
 * answer becomes a carrier type again:
 *
 *     {i32, [2 x f32]}   =>   i32 at 0, f32 at 4, f32 at 8   =>   {i64, f64}      on x86-64
 */
#include "lower/abi.h"

static enum flat_kind kind_of(const struct module *m, type_id id)
{
    if (type_is_aggregate(m, id))
        return FLAT_AGGREGATE;
    if (type_kind(m, id) == GATE_TYPE_VECTOR)
        return FLAT_VECTOR;
    if (type_kind(m, id) == GATE_TYPE_FLOAT)
        return FLAT_FLOAT;
    return id == TYPE_PTR ? FLAT_POINTER : FLAT_INTEGER;
}

static void add_leaves(const struct module *m, type_id id, uint32_t offset, struct flat_type *flat)
{
    const struct type *type = type_at(m, id);
    if (type_is_aggregate(m, id)) {
        flat->has_empty_array |= type->kind == GATE_TYPE_ARRAY && !type->count;
        for (uint32_t i = 0; i < type->count; i++)
            add_leaves(m, type_member(m, id, i), offset + type_offset(m, id, i), flat);
        return;
    }
    if (abi_is_floating(type))
        flat->needs.floating++;
    else
        flat->needs.integer += (type->size + 7) / 8;
    bool is_lone_float = type->kind == GATE_TYPE_VECTOR && type->count == 1 &&
                         type_kind(m, type->element) == GATE_TYPE_FLOAT;
    if (flat->count++ < MOST_LEAVES)
        flat->leaves[flat->count - 1] = (struct flat_leaf){kind_of(m, id), type->size, offset,
                                                           offset % type->alignment, is_lone_float};
}

struct flat_type abi_flatten(const struct module *m, type_id type)
{
    struct flat_type flat = {kind_of(m, type), .size = type_at(m, type)->size,
                             .alignment = type_at(m, type)->alignment};
    if (type != TYPE_VOID)
        add_leaves(m, type, 0, &flat);
    return flat;
}

static type_id unit_type(struct module *m, struct carrier_unit unit)
{
    if (!unit.is_floating)
        return type_int(m, 8 * unit.size);
    return unit.size == 4 ? TYPE_F32 : unit.size == 8 ? TYPE_F64 : type_vector(m, TYPE_F64, 2);
}

static type_id carrier_of(struct module *m, type_id type, struct classification classified)
{
    if (classified.way != WAY_CARRIER)
        return classified.way == WAY_REFERENCE ? TYPE_PTR : 0;
    if (!classified.count)
        return type;
    type_id first = unit_type(m, classified.first);
    if (classified.second.size)
        return type_struct(m, (type_id[]){first, unit_type(m, classified.second)}, 2,
                           classified.is_packed);
    return classified.count == 1 ? first : type_array(m, first, classified.count);
}

/* A value that goes to the engine as it is. */
static struct passing pass_as_is(const struct module *m, type_id type, struct call_state *state)
{
    struct flat_type flat = abi_flatten(m, type);
    m->target->conventions->take(&flat, state);
    return (struct passing){WAY_CARRIER, .carrier = type};
}

static struct passing pass(struct module *m, type_id type, struct call_state *state)
{
    if (abi_is_simple(m, type))
        return pass_as_is(m, type, state);
    if (!type_at(m, type)->size)
        return (struct passing){.way = WAY_NONE};
    struct flat_type flat = abi_flatten(m, type);
    struct classification classified = m->target->conventions->classify(&flat, state);
    return (struct passing){classified.way, carrier_of(m, type, classified),
                            .offset = classified.offset};
}

struct passing abi_extra_argument(struct module *m, type_id type)
{
    return pass(m, type, &(struct call_state){true, .role = ROLE_EXTRA});
}

/* Whether the sender widens a narrow integer and the receiver truncates it.
 *
 * LLVM would give a handler's narrow arguments C's registers, out of order. And where the upper
 * bits are unspecified, gcc makes use of that, while LLVM takes `sext`, `zext` or i1 as a promise
 * about them. */
static bool is_widened(const struct module *m, const struct type *signature,
                       const struct member *member)
{
    if (type_kind(m, member->type) != GATE_TYPE_INT || type_at(m, member->type)->bits >= 32)
        return false;
    if (signature->convention == GATE_CONVENTION_HANDLER)
        return member != &signature->result;
    return signature->convention == GATE_CONVENTION_C &&
           m->target->conventions->upper_bits == UPPER_BITS_UNSPECIFIED &&
           (member->type == TYPE_I1 || member->flags & (GATE_PARAM_SEXT | GATE_PARAM_ZEXT));
}

/* How many of a value's scalars and vectors pass a test. */
static uint32_t count_parts(const struct module *m, type_id id, bool (*test)(const struct type *))
{
    const struct type *type = type_at(m, id);
    if (!type_is_aggregate(m, id))
        return test(type);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < type->count; i++)
        sum += count_parts(m, type_member(m, id, i), test);
    return sum;
}

static bool is_vector(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR;
}

static bool is_unusual_vector(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && !abi_is_usual_vector(type);
}

bool abi_has_unusual_vector(const struct module *m, type_id type)
{
    return count_parts(m, type, is_unusual_vector);
}

static bool is_mask_of_one_lane(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && type->bits == 1 && type->count == 1;
}

/* LLVM means to pass one as if it had more lanes. But on AArch64 it reads only some from the stack.
 */
static bool is_uneven_vector(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && !is_power_of_two(type->count) && type->size >= 8;
}

/* The type with the same layout in which each such vector has all the lanes that fit. */
static type_id with_even_lanes(struct module *m, type_id id)
{
    const struct type *type = type_at(m, id);
    if (is_uneven_vector(type))
        return type_vector(m, type->element, 8 * type->size / type->bits);
    if (type->kind == GATE_TYPE_ARRAY)
        return type_array(m, with_even_lanes(m, type->element), type->count);
    if (type->kind != GATE_TYPE_STRUCT)
        return id;
    type_id *fields = NEW_ARRAY(m->arena, type_id, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = with_even_lanes(m, type->members[i].type);
    return type_struct(m, fields, type->count, type->packed);
}

static bool needs_even_lanes(const struct module *m, type_id type)
{
    return m->target->legality->llvm_faults & LLVM_MISREADS_UNEVEN_ARGUMENTS &&
           count_parts(m, type, is_uneven_vector);
}

/* Field by field, LLVM would pass an unusual vector by what the processor can do, so that two
 * modules could disagree. */
static bool goes_by_fields(const struct module *m, type_id type, bool is_result)
{
    /* On RISC-V it passes a vector in memory, and gives all those of one aggregate the same. */
    if (m->target->legality->llvm_faults & LLVM_OVERLAPS_VECTOR_FIELDS &&
        type_is_aggregate(m, type) && count_parts(m, type, is_vector))
        return false;
    return !abi_has_unusual_vector(m, type) &&
           !(is_result &&
             count_parts(m, type, abi_is_floating) > m->target->conventions->float_results);
}

/* LLVM's preserve_none makes no copy for byval on x86-64, and crashes on AArch64. */
static bool needs_own_copy(const struct module *m, const struct type *signature,
                           const struct member *member)
{
    return member->flags & GATE_PARAM_BYVAL && signature->convention == GATE_CONVENTION_HANDLER &&
           m->target->llvm->handler_convention != m->target->llvm->c_convention;
}

/* From LLVM 21 on, it crashes on an i128 of which one half gets the last register. A struct's field
 * does not go that way. */
static bool needs_wrapping(const struct module *m, const struct type *signature,
                           const struct member *member)
{
    return m->target->legality->llvm_faults & LLVM_PAIRS_ONLY_I128 &&
           signature->convention == GATE_CONVENTION_HANDLER && member != &signature->result &&
           member->type == TYPE_I128;
}

bool abi_is_settled(const struct module *m, const struct type *signature,
                    const struct member *member)
{
    if (is_widened(m, signature, member) || needs_own_copy(m, signature, member) ||
        needs_wrapping(m, signature, member))
        return false;
    if (abi_is_simple(m, member->type))
        return true;
    /* LLVM crashes on a last call whose result has members but no scalars. */
    if (member == &signature->result && !type_at(m, member->type)->size)
        return false;
    if (signature->convention != GATE_CONVENTION_C)
        return goes_by_fields(m, member->type, member == &signature->result) &&
               !needs_even_lanes(m, member->type);
    /* With AVX-512, LLVM aborts on passing such a mask. C's rule gives it the same register. */
    return (member->flags & GATE_PARAM_DIRECT) &&
           !count_parts(m, member->type, is_mask_of_one_lane);
}

static struct passing pass_member(struct module *m, const struct type *signature,
                                  const struct member *member, struct call_state *state)
{
    state->is_variadic = signature->flags & GATE_SIGNATURE_VARIADIC;
    if (needs_own_copy(m, signature, member))
        return (struct passing){WAY_CARRIER, TYPE_PTR, .copied = member};
    if (member->flags & GATE_PARAM_BYVAL && !m->target->conventions->byval_is_reference)
        return (struct passing){WAY_CARRIER, .carrier = member->type};
    if (abi_is_settled(m, signature, member))
        return pass_as_is(m, member->type, state);
    if (is_widened(m, signature, member))
        return (struct passing){WAY_CARRIER, TYPE_I32,
                                .extension =
                                    member->flags & GATE_PARAM_SEXT ? GATE_OP_SEXT : GATE_OP_ZEXT};
    if (needs_wrapping(m, signature, member))
        return pass_as_is(m, type_struct(m, &member->type, 1, false), state);
    if (signature->convention != GATE_CONVENTION_C && needs_even_lanes(m, member->type) &&
        goes_by_fields(m, member->type, member == &signature->result))
        return pass_as_is(m, with_even_lanes(m, member->type), state);
    if (signature->convention != GATE_CONVENTION_C && type_at(m, member->type)->size)
        return (struct passing){.way = WAY_REFERENCE, .carrier = TYPE_PTR};
    return pass(m, member->type, state);
}

struct passing abi_result(struct module *m, const struct type *signature)
{
    return pass_member(m, signature, &signature->result, &(struct call_state){.role = ROLE_RESULT});
}

struct register_count abi_parameters(struct module *m, const struct type *signature,
                                     struct passing *passings)
{
    struct call_state state = {.used.integer = abi_result(m, signature).way == WAY_REFERENCE};
    for (uint32_t i = 0; i < signature->count; i++) {
        state.role = i < signature->fixed ? ROLE_NAMED : ROLE_EXTRA;
        passings[i] = pass_member(m, signature, &signature->members[i], &state);
    }
    return state.used;
}
