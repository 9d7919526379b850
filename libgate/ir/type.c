/* Making types, and laying them out. */
#include "base/align.h"
#include "ir/module.h"

enum {
    SIGNATURE_FLAGS = GATE_SIGNATURE_VARIADIC | GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS |
                      GATE_SIGNATURE_RETURNS_TWICE,
    EXTENSIONS = GATE_PARAM_SEXT | GATE_PARAM_ZEXT,
    POINTEE_FLAGS = GATE_PARAM_BYVAL | GATE_PARAM_SRET,
    POINTER_FLAGS = POINTEE_FLAGS | GATE_PARAM_NOALIAS,
    PARAM_FLAGS = EXTENSIONS | POINTER_FLAGS | GATE_PARAM_DIRECT,
};

_Static_assert(sizeof(struct type) == 44 + sizeof(struct member), "interned bytes have no padding");

static uint32_t power_of_two_from(uint32_t size)
{
    return size <= 1 ? 1 : 1U << (32 - __builtin_clz(size - 1));
}

static size_t record_size(size_t members)
{
    return sizeof(struct type) + members * sizeof(struct member);
}

static type_id intern(struct module *m, const struct type *type, size_t members)
{
    if (type->depth > LIMIT_NESTING)
        return module_fail(m, GATE_ERROR_LIMIT, "types nest more than %d deep", LIMIT_NESTING);
    return pool_intern(m->arena, &m->types, type, record_size(members));
}

/* The layout of a scalar or vector with this many bits in all. */
static struct type register_type(gate_type_kind kind, uint32_t bits, uint32_t max_alignment)
{
    uint32_t store_size = (bits + 7) / 8;
    uint32_t size = power_of_two_from(store_size);
    return (struct type){.kind = kind,
                         .bits = bits,
                         .size = size,
                         .store_size = store_size,
                         .alignment = size < max_alignment ? size : max_alignment,
                         .parts = 1,
                         .leaves = 1,
                         .holds_tagged = kind == GATE_TYPE_TAGGED};
}

static void add_builtin(struct module *m, gate_type_kind kind, uint32_t bits)
{
    struct type type = register_type(kind, bits, m->target->max_int_alignment);
    pool_append(m->arena, &m->types, &type, sizeof type);
}

/* Only type_int could make one of these again, and it looks among them first. */
void type_add_builtins(struct module *m)
{
    static const struct type none = {.kind = GATE_TYPE_VOID, .alignment = 1};
    static const uint32_t widths[] = {1, 8, 16, 32, 64, 128};
    vec_reserve(m->arena, &m->types.entries, 2 * TYPE_TAGGED);
    pool_append(m->arena, &m->types, &none, sizeof none);
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        add_builtin(m, GATE_TYPE_INT, widths[i]);
    add_builtin(m, GATE_TYPE_FLOAT, 32);
    add_builtin(m, GATE_TYPE_FLOAT, 64);
    add_builtin(m, GATE_TYPE_PTR, 8 * m->target->pointer_size);
    add_builtin(m, GATE_TYPE_TAGGED, 64);
}

type_id type_int(struct module *m, uint32_t bits)
{
    if (bits < 1 || bits > 128)
        return module_fail(m, GATE_ERROR_ARGUMENT, "an integer has 1 to 128 bits, not %u", bits);
    for (type_id id = TYPE_I1; id <= TYPE_I128; id++)
        if (type_at(m, id)->bits == bits)
            return id;
    struct type type = register_type(GATE_TYPE_INT, bits, m->target->max_int_alignment);
    return intern(m, &type, 0);
}

type_id type_of_bits(struct module *m, type_id type)
{
    return type_int(m, 8 * type_at(m, type)->store_size);
}

type_id type_intptr(const struct module *m)
{
    return m->target->pointer_size == 8 ? TYPE_I64 : TYPE_I32;
}

type_id type_va_list(struct module *m)
{
    return type_array(m, TYPE_PTR, m->target->conventions->va_list.size / m->target->pointer_size);
}

type_id type_vector(struct module *m, type_id element, uint64_t lanes)
{
    if (!element)
        return 0;
    const struct type *lane = type_at(m, element);
    if (lane->kind != GATE_TYPE_INT && lane->kind != GATE_TYPE_FLOAT)
        return module_fail(m, GATE_ERROR_TYPE, "a vector holds integers or floats, not %s",
                           type_name(m, element));
    if (lanes < 1 || lanes > LIMIT_LANES)
        return module_fail(m, lanes ? GATE_ERROR_LIMIT : GATE_ERROR_ARGUMENT,
                           "a vector has 1 to %d lanes, not %llu", LIMIT_LANES,
                           (unsigned long long)lanes);
    struct type type = register_type(GATE_TYPE_VECTOR, lane->bits * (uint32_t)lanes,
                                     m->target->max_vector_alignment);
    type.bits = lane->bits;
    type.count = (uint32_t)lanes;
    type.element = element;
    type.depth = 1;
    return intern(m, &type, 0);
}

static uint16_t capped(uint64_t count)
{
    return count > LIMIT_VALUE_PARTS ? LIMIT_VALUE_PARTS + 1 : (uint16_t)count;
}

/* Accounts in an aggregate for `count` members of one type. */
static bool add_members(struct module *m, struct type *whole, type_id id, uint64_t count)
{
    if (!id)
        return false;
    if (!type_is_sized(m, id))
        return module_fail(m, GATE_ERROR_TYPE, "a struct or array cannot hold %s",
                           type_name(m, id));
    const struct type *member = type_at(m, id);
    whole->parts = capped(whole->parts + member->parts * count);
    /* A walk may look at the element of an array that has none. */
    whole->leaves =
        capped(whole->leaves + (member->leaves ? member->leaves : 1) * (count ? count : 1));
    whole->holds_tagged |= member->holds_tagged;
    if (member->depth >= whole->depth)
        whole->depth = (uint8_t)(member->depth + 1);
    if (!whole->packed && member->alignment > whole->alignment)
        whole->alignment = member->alignment;
    return true;
}

static bool set_size(struct module *m, struct type *type, uint64_t size)
{
    size = align_up(size, type->alignment);
    if (size > LIMIT_OBJECT)
        return module_fail(m, GATE_ERROR_LIMIT, "a type takes more than %d bytes", LIMIT_OBJECT);
    type->size = type->store_size = (uint32_t)size;
    return true;
}

type_id type_array(struct module *m, type_id element, uint64_t length)
{
    if (length > LIMIT_OBJECT)
        return module_fail(m, GATE_ERROR_LIMIT, "an array has more than %d elements", LIMIT_OBJECT);
    struct type type = {
        .kind = GATE_TYPE_ARRAY, .count = (uint32_t)length, .element = element, .alignment = 1};
    if (!add_members(m, &type, element, length) ||
        !set_size(m, &type, length * type_at(m, element)->size))
        return 0;
    return intern(m, &type, 0);
}

static bool check_member_count(struct module *m, size_t count)
{
    return count <= LIMIT_MEMBERS ||
           module_fail(m, GATE_ERROR_LIMIT, "a type has more than %d members", LIMIT_MEMBERS);
}

static bool lay_out_fields(struct module *m, struct type *type, const type_id *fields)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        if (!add_members(m, type, fields[i], 1))
            return false;
        const struct type *field = type_at(m, fields[i]);
        size = align_up(size, type->packed ? 1 : field->alignment);
        type->members[i] = (struct member){.type = fields[i], .offset = (uint32_t)size};
        size += field->size;
    }
    return set_size(m, type, size);
}

type_id type_struct(struct module *m, const type_id *fields, size_t count, bool packed)
{
    if (!check_member_count(m, count))
        return 0;
    struct type *type = module_scratch(m, record_size(count));
    *type = (struct type){
        .kind = GATE_TYPE_STRUCT, .count = (uint32_t)count, .alignment = 1, .packed = packed};
    return lay_out_fields(m, type, fields) ? intern(m, type, count) : 0;
}

static const char *attribute_fault(const struct module *m, const struct member *member,
                                   bool is_result)
{
    gate_type_kind kind = type_kind(m, member->type);
    if (member->flags & ~(uint32_t)PARAM_FLAGS)
        return "unknown flags";
    if ((member->flags & EXTENSIONS) && kind != GATE_TYPE_INT)
        return "only an integer takes sext or zext";
    if (((member->flags & POINTER_FLAGS) || member->alignment) && kind != GATE_TYPE_PTR)
        return "only a ptr takes byval, sret, noalias or an alignment";
    if ((member->flags & EXTENSIONS) == EXTENSIONS)
        return "sext and zext exclude each other";
    if ((member->flags & POINTEE_FLAGS) == POINTEE_FLAGS)
        return "byval and sret exclude each other";
    if (is_result && ((member->flags & POINTEE_FLAGS) || member->pointee))
        return "only a parameter takes byval or sret";
    if (member->pointee && (kind != GATE_TYPE_PTR || !type_is_sized(m, member->pointee) ||
                            type_at(m, member->pointee)->holds_tagged))
        return "a pointee needs a ptr, a size and no tagged value";
    return NULL;
}

static struct objection member_fault(const struct module *m, const struct member *member,
                                     bool is_result)
{
    if (!type_is_value(m, member->type) && !(is_result && member->type == TYPE_VOID))
        return type_value_fault(m, member->type);
    const char *why = !is_result && type_is_tuple(m, member->type)
                          ? "only a result can be a struct that holds tagged values"
                          : attribute_fault(m, member, is_result);
    return why ? (struct objection){GATE_ERROR_TYPE, why} : alignment_fault(member->alignment);
}

static bool check_members(struct module *m, const struct signature *signature)
{
    if (!signature->result.type)
        return false;
    struct objection fault = member_fault(m, &signature->result, true);
    if (fault.code)
        return module_fail(m, fault.code, "the result, %s: %s",
                           type_name(m, signature->result.type), fault.why);
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->params[i];
        if (!param->type)
            return false;
        struct member plain = *param;
        if (signature->is_split)
            plain.flags &= ~(uint32_t)(PARAM_JOINS_NEXT | PARAM_LOW_HALF | PARAM_HIGH_HALF |
                                       PARAM_PADDING | PARAM_WIDE_FIELD | PARAM_WIDE_ELEMENT);
        fault = member_fault(m, &plain, false);
        if (fault.code)
            return module_fail(m, fault.code, "parameter %u, %s: %s", i + 1,
                               type_name(m, param->type), fault.why);
    }
    return true;
}

type_id type_function(struct module *m, const struct signature *signature)
{
    if (signature->count > LIMIT_PARAMS)
        return module_fail(m, GATE_ERROR_LIMIT, "a signature has more than %d parameters",
                           LIMIT_PARAMS);
    if (!check_members(m, signature))
        return 0;
    if ((uint32_t)signature->convention > GATE_CONVENTION_TAIL)
        return module_fail(m, GATE_ERROR_ARGUMENT, "unknown convention %u", signature->convention);
    if (signature->flags & ~(uint32_t)SIGNATURE_FLAGS)
        return module_fail(m, GATE_ERROR_ARGUMENT, "unknown signature flags %#x", signature->flags);
    if (signature->extras > (signature->flags & GATE_SIGNATURE_VARIADIC ? signature->count : 0))
        return module_fail(m, GATE_ERROR_ARGUMENT,
                           "only a variadic signature describes extra arguments");
    m->has_returns_twice |= (signature->flags & GATE_SIGNATURE_RETURNS_TWICE) != 0;
    m->has_tail_convention |= signature->convention == GATE_CONVENTION_TAIL;
    struct type *type = module_scratch(m, record_size(signature->count));
    *type = (struct type){.kind = GATE_TYPE_FUNCTION,
                          .count = signature->count,
                          .alignment = 1,
                          .convention = (uint8_t)signature->convention,
                          .flags = signature->flags,
                          .fixed = signature->count - signature->extras,
                          .result = signature->result};
    for (uint32_t i = 0; i < signature->count; i++) {
        type->members[i] = signature->params[i];
        type->members[i].offset = 0;
    }
    type->result.offset = 0;
    return intern(m, type, signature->count);
}

type_id type_plain_function(struct module *m, type_id result, const type_id *params, size_t count)
{
    if (!check_member_count(m, count))
        return 0;
    struct member *members = NEW_ARRAY(m->arena, struct member, count);
    for (size_t i = 0; i < count; i++)
        members[i].type = params[i];
    type_id id = type_function(
        m, &(struct signature){.result.type = result, .params = members, .count = (uint32_t)count});
    arena_release(m->arena, members, count * sizeof *members);
    return id;
}

struct signature type_signature(const struct module *m, type_id function)
{
    const struct type *type = type_at(m, function);
    return (struct signature){.convention = (gate_convention)type->convention,
                              .flags = type->flags,
                              .result = type->result,
                              .params = type->members,
                              .count = type->count,
                              .extras = type->count - type->fixed};
}

type_id type_lane(const struct module *m, type_id type)
{
    return type_kind(m, type) == GATE_TYPE_VECTOR ? type_at(m, type)->element : type;
}

type_id type_with_lane(struct module *m, type_id like, type_id lane)
{
    const struct type *shape = type_at(m, like);
    return shape->kind == GATE_TYPE_VECTOR ? type_vector(m, lane, shape->count) : lane;
}

type_id type_member(const struct module *m, type_id type, uint32_t index)
{
    const struct type *whole = type_at(m, type);
    return whole->element ? whole->element : whole->members[index].type;
}

uint32_t type_offset(const struct module *m, type_id type, uint32_t index)
{
    const struct type *whole = type_at(m, type);
    return whole->element ? index * type_at(m, whole->element)->size : whole->members[index].offset;
}

bool type_is_scalar(const struct module *m, type_id type)
{
    return type_kind(m, type) >= GATE_TYPE_INT && type_kind(m, type) <= GATE_TYPE_TAGGED;
}

bool type_is_aggregate(const struct module *m, type_id type)
{
    return type_kind(m, type) == GATE_TYPE_STRUCT || type_kind(m, type) == GATE_TYPE_ARRAY;
}

bool type_is_sized(const struct module *m, type_id type)
{
    return type != TYPE_VOID && type_kind(m, type) != GATE_TYPE_FUNCTION;
}

bool type_is_tuple(const struct module *m, type_id type)
{
    const struct type *whole = type_at(m, type);
    bool is_tuple = whole->kind == GATE_TYPE_STRUCT && whole->holds_tagged;
    for (uint32_t i = 0; is_tuple && i < whole->count; i++)
        is_tuple = type_is_scalar(m, whole->members[i].type);
    return is_tuple;
}

struct objection type_value_fault(const struct module *m, type_id type)
{
    if (!type_is_sized(m, type))
        return (struct objection){GATE_ERROR_TYPE, "a value has a size"};
    if (type_is_aggregate(m, type) && type_at(m, type)->holds_tagged && !type_is_tuple(m, type))
        return (struct objection){GATE_ERROR_TYPE,
                                  "only a struct of scalars can hold tagged values"};
    if (type_is_aggregate(m, type) && type_at(m, type)->leaves > LIMIT_VALUE_PARTS)
        return (struct objection){GATE_ERROR_LIMIT, "no value holds more than 4096 members"};
    return (struct objection){0};
}

bool type_is_value(const struct module *m, type_id type)
{
    return !type_value_fault(m, type).code;
}

static const char *use_fault(const struct module *m, const struct type *function,
                             const struct member *member, bool is_sent)
{
    const struct type *type = type_at(m, member->type);
    if (is_sent && function->convention == GATE_CONVENTION_C && type->kind == GATE_TYPE_INT &&
        type->bits > 1 && type->bits < 32 && !(member->flags & (EXTENSIONS | GATE_PARAM_DIRECT)))
        return "under the C convention, an integer narrower than 32 bits needs sext or zext";
    if (!(member->flags & POINTEE_FLAGS) != !member->pointee)
        return "byval and sret go with a pointee type";
    if ((member->flags & GATE_PARAM_SRET) &&
        (member != function->members || !function->fixed || function->result.type != TYPE_VOID))
        return "only the first parameter can be sret, and only with a void result";
    return NULL;
}

static const char *signature_fault(const struct module *m, type_id function, bool sends_arguments)
{
    const struct type *type = type_at(m, function);
    if (type->kind != GATE_TYPE_FUNCTION)
        return "it is not a signature";
    if ((type->flags & GATE_SIGNATURE_VARIADIC) && type->convention != GATE_CONVENTION_C)
        return "only the C convention can be variadic";
    const char *fault = use_fault(m, type, &type->result, true);
    for (uint32_t i = 0; !fault && i < type->count; i++)
        fault = use_fault(m, type, &type->members[i], sends_arguments);
    return fault;
}

const char *type_signature_fault(struct module *m, type_id function)
{
    return signature_fault(m, function, true);
}

const char *type_circuit_fault(struct module *m, type_id function)
{
    return signature_fault(m, function, false);
}
