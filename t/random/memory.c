/* Objects and accesses to them. Every access is in bounds and reads bytes that were written, and no
 * address reaches a result. */
#include "generator.h"

struct location {
    gate_id address;
    access_id access;
};

static bool may_escape(const struct object *object)
{
    return !object->is_private && !object->is_constant;
}

static gate_id object_pointer(struct generator *gen)
{
    const struct object *object = &gen->objects[below(gen, gen->object_count)];
    return (may_escape(object) ? object : gen->objects)->address;
}

gate_id memory_pointer(struct generator *gen)
{
    if (one_in(gen, 2))
        return object_pointer(gen);
    return gen->pointer ? builder_get(gen->b, gen->pointer)
                        : ADD(gen, GATE_OP_LOAD, TYPE_PTR, INPUTS(gen->pointer_slot));
}

static void set_pointer(struct generator *gen, gate_id pointer)
{
    if (gen->pointer)
        builder_set(gen->b, gen->pointer, pointer);
    else
        ADD(gen, GATE_OP_STORE, INPUTS(gen->pointer_slot, pointer));
}

void memory_redirect_pointer(struct generator *gen)
{
    gate_id pointer = object_pointer(gen);
    if (one_in(gen, 3)) {
        gate_id condition = value_condition(gen);
        pointer = make_select(gen->g, condition, pointer, memory_pointer(gen));
    }
    set_pointer(gen, pointer);
}

static struct object pick_object(struct generator *gen, bool writes)
{
    struct object object = gen->objects[below(gen, gen->object_count)];
    if (one_in(gen, 6) || (writes && object.is_constant))
        return (struct object){.address = memory_pointer(gen), .size = OBJECT_SIZE};
    return object;
}

/* An object whose bytes can be used in any way. */
static struct object pick_untyped(struct generator *gen, bool writes)
{
    struct object object = pick_object(gen, writes);
    return object.only ? gen->objects[0] : object;
}

static gate_id step_by(struct generator *gen, gate_id base, gate_id count, uint32_t stride)
{
    struct graph *g = gen->g;
    uint32_t flags = one_in(gen, 2) ? GATE_FLAG_INBOUNDS : 0;
    if (one_in(gen, 2))
        return ADD(gen, GATE_OP_ELEMENT, .flags = flags,
                   .payload = type_array(gen->m, TYPE_I8, stride), INPUTS(base, count));
    gate_id bytes = make_binary(g, GATE_OP_MUL, count, make_int(g, TYPE_I64, stride));
    return ADD(gen, GATE_OP_OFFSET, .flags = flags, INPUTS(base, bytes));
}

/* Room for `size` bytes in an object, at a multiple of `stride`. */
static struct location locate(struct generator *gen, struct object object, uint32_t size,
                              uint32_t stride, struct access access)
{
    struct graph *g = gen->g;
    uint32_t last = (object.size - size) / stride;
    gate_id address = object.address;
    if (!object.is_private && one_in(gen, 4)) {
        gate_id count = value_pick(gen, TYPE_I64);
        count = make_binary(g, GATE_OP_AND, count, make_int(g, TYPE_I64, last));
        address = step_by(gen, address, count, stride);
    } else if (last) {
        uint32_t count = below(gen, (one_in(gen, 2) && last > 1 ? 1 : last) + 1);
        address = one_in(gen, 4) ? step_by(gen, address, make_int(g, TYPE_I64, count), stride)
                                 : make_offset(g, address, (int64_t)count * stride);
    }
    access.alignment = stride;
    access.regions = one_in(gen, 4) ? 0 : object.region;
    return (struct location){address, access_intern(gen->m, access)};
}

/* Whether every bit that a store of this type writes is defined, and it fits. */
static bool suits_memory(const struct generator *gen, type_id id, uint32_t room)
{
    const struct type *type = type_at(gen->m, id);
    return type->store_size <= room &&
           (type->kind != GATE_TYPE_VECTOR || type->bits * type->count % 8 == 0);
}

static type_id type_for(struct generator *gen, struct object object)
{
    if (object.only)
        return object.only;
    type_id type = value_type(gen);
    if (one_in(gen, 8))
        type = type_struct(gen->m, (type_id[]){TYPE_I16, TYPE_I16, TYPE_F32}, 3, false);
    return suits_memory(gen, type, object.size) ? type : TYPE_I32;
}

static gate_id add_access(struct generator *gen, gate_opcode op)
{
    struct object object = pick_object(gen, op == GATE_OP_STORE);
    type_id type = type_for(gen, object);
    const struct type *record = type_at(gen->m, type);
    uint32_t stride = record->alignment < OBJECT_ALIGNMENT ? record->alignment : OBJECT_ALIGNMENT;
    if (!object.only && one_in(gen, 8))
        stride = 1;
    struct access access = {.is_volatile = !object.is_private && one_in(gen, 16)};
    struct location at = locate(gen, object, record->store_size, stride, access);
    if (op == GATE_OP_LOAD)
        return ADD(gen, op, type, .payload = at.access, INPUTS(at.address));
    gate_id value = value_definite(gen, value_pick(gen, type));
    return ADD(gen, op, .payload = at.access, INPUTS(at.address, value));
}

static gate_id add_range(struct generator *gen, gate_opcode op)
{
    static const uint32_t sizes[] = {0, 1, 3, 4, 4, 8, 8, 12, 16, 16, 24, 32};
    struct object to = pick_untyped(gen, true);
    struct object from = pick_untyped(gen, false);
    uint32_t size = PICK(gen, sizes);
    if (size > to.size || size > from.size)
        size = 8;
    gate_id length = make_int(gen->g, one_in(gen, 2) ? TYPE_I32 : TYPE_I64, size);
    if (one_in(gen, 6))
        length =
            make_binary(gen->g, GATE_OP_UMIN, value_pick(gen, graph_type(gen->g, length)), length);
    uint32_t stride = 1U << below(gen, 4);
    struct location target = locate(gen, to, size, stride, (struct access){0});
    if (op == GATE_OP_MEMSET)
        return ADD(gen, op, .payload = target.access,
                   INPUTS(target.address, value_pick(gen, TYPE_I8), length));
    struct location source = locate(gen, from, size, stride, (struct access){0});
    if (to.address == from.address || !to.region || !from.region)
        op = GATE_OP_MEMMOVE;
    return ADD(gen, op, .payload = target.access, .extra = source.access,
               INPUTS(target.address, source.address, length));
}

static gate_id add_atomic(struct generator *gen, gate_opcode op)
{
    static const type_id types[] = {TYPE_I8, TYPE_I16, TYPE_I32, TYPE_I64};
    type_id type = PICK(gen, types);
    uint32_t size = type_at(gen->m, type)->size;
    struct object object = {.address = memory_pointer(gen), .size = OBJECT_SIZE};
    struct access access = {.ordering = GATE_ORDERING_RELAXED + below(gen, GATE_ORDERING_SEQ_CST)};
    struct location at = locate(gen, object, size, size, access);
    gate_id value = value_pick(gen, type);
    if (op == GATE_OP_ATOMIC_RMW)
        return ADD(gen, op, .payload = at.access, .extra = below(gen, GATE_RMW_UMAX + 1),
                   INPUTS(at.address, value));
    gate_id expected =
        one_in(gen, 2) ? ADD(gen, GATE_OP_LOAD, type, INPUTS(at.address)) : value_pick(gen, type);
    return ADD(gen, op, .payload = at.access, INPUTS(at.address, expected, value));
}

/* Takes stack space, uses it and gives it back. */
static gate_id add_alloca(struct generator *gen)
{
    struct graph *g = gen->g;
    gate_id mark = ADD(gen, .op = GATE_OP_STACK_SAVE);
    gate_id size =
        make_binary(g, GATE_OP_AND, value_pick(gen, TYPE_I64), make_int(g, TYPE_I64, 63));
    size = make_binary(g, GATE_OP_ADD, size, make_int(g, TYPE_I64, OBJECT_SIZE));
    gate_id space = ADD(gen, GATE_OP_ALLOCA, .extra = OBJECT_ALIGNMENT, INPUTS(size));
    ADD(gen, GATE_OP_MEMSET, INPUTS(space, value_pick(gen, TYPE_I8), size));
    gate_id callee = make_address(g, gen->observer);
    gate_id seen = ADD(gen, GATE_OP_CALL, .payload = symbol_at(gen->m, gen->observer)->type,
                       INPUTS(callee, space, size));
    ADD(gen, GATE_OP_STACK_RESTORE, INPUTS(mark));
    return seen;
}

/* An index below `count`: into a struct of the narrowest type that holds it, and else signed. */
static gate_id path_index(struct generator *gen, const struct type *whole, uint32_t *member)
{
    struct graph *g = gen->g;
    *member = below(gen, whole->count);
    if (whole->kind == GATE_TYPE_STRUCT)
        return make_int(g, type_int(gen->m, *member < 2 ? 1 : 2), *member);
    type_id type = one_in(gen, 2) ? TYPE_I8 : TYPE_I64;
    gate_id last = make_int(g, type, *member);
    return one_in(gen, 2) ? last : make_binary(g, GATE_OP_UMIN, value_pick(gen, type), last);
}

/* Puts an aggregate in a slot, changes one member through a path, and reads the whole back. */
static gate_id add_path(struct generator *gen)
{
    struct graph *g = gen->g;
    gate_id slot = make_slot(g, gen->aggregate, 0);
    ADD(gen, GATE_OP_STORE, INPUTS(slot, value_pick(gen, gen->aggregate)));
    id_vec inputs = {0};
    vec_push(gen->arena, &inputs, slot);
    vec_push(gen->arena, &inputs, make_zero(g, TYPE_I32));
    type_id type = gen->aggregate;
    while (type_is_aggregate(gen->m, type) && type_at(gen->m, type)->count && !one_in(gen, 8)) {
        uint32_t member;
        vec_push(gen->arena, &inputs, path_index(gen, type_at(gen->m, type), &member));
        type = type_member(gen->m, type, member);
    }
    gate_id address = ADD(gen, GATE_OP_ELEMENT, .flags = one_in(gen, 2) ? GATE_FLAG_INBOUNDS : 0,
                          .payload = gen->aggregate, .count = inputs.count, .inputs = inputs.items);
    access_id unaligned = access_intern(gen->m, (struct access){.alignment = 1});
    ADD(gen, GATE_OP_STORE, .payload = unaligned, INPUTS(address, value_pick(gen, type)));
    return ADD(gen, GATE_OP_LOAD, gen->aggregate, INPUTS(slot));
}

/* What two addresses in one object say of each other, or a load through an integer. */
static gate_id add_on_addresses(struct generator *gen, gate_opcode op)
{
    struct graph *g = gen->g;
    struct object object = {.address = memory_pointer(gen), .size = OBJECT_SIZE};
    gate_id a = locate(gen, object, 1, 1, (struct access){0}).address;
    gate_id b = locate(gen, object, 1, 1, (struct access){0}).address;
    if (op == GATE_OP_OFFSET)
        return make_binary(g, one_in(gen, 2) ? GATE_OP_EQ : GATE_OP_ULT, a, b);
    a = make_convert(g, GATE_OP_PTRTOINT, a, TYPE_I64);
    if (op == GATE_OP_PTRTOINT)
        return make_binary(g, GATE_OP_SUB, a, make_convert(g, op, b, TYPE_I64));
    return ADD(gen, GATE_OP_LOAD, TYPE_I8, INPUTS(make_convert(g, op, a, TYPE_PTR)));
}

/* A gather or scatter reaches as far as the access of a whole vector would. */
static gate_id add_masked(struct generator *gen, gate_opcode op)
{
    struct module *m = gen->m;
    bool loads = op == GATE_OP_MASKED_LOAD || op == GATE_OP_GATHER;
    uint32_t size = 1U << below(gen, 4);
    uint32_t count = 2U << below(gen, 2);
    struct object object = pick_untyped(gen, !loads);
    if (count * size > object.size)
        return 0;
    type_id type = type_vector(m, type_int(m, 8 * size), count);
    struct location at = locate(gen, object, count * size, size, (struct access){0});
    gate_id inputs[4] = {at.address};
    struct spec spec = {op, loads ? type : 0, .payload = at.access, .count = 1, .inputs = inputs};
    if (!loads)
        inputs[spec.count++] = value_definite(gen, value_pick(gen, type));
    if (op == GATE_OP_GATHER || op == GATE_OP_SCATTER) {
        type_id offsets = type_vector(m, one_in(gen, 2) ? TYPE_I32 : TYPE_I64, count);
        inputs[spec.count++] =
            make_binary(gen->g, GATE_OP_AND, value_definite(gen, value_pick(gen, offsets)),
                        make_int(gen->g, offsets, (uint128)(count - 1) * size));
    }
    inputs[spec.count++] = value_definite(gen, value_pick(gen, type_vector(m, TYPE_I1, count)));
    return builder_add(gen->b, &spec);
}

gate_id memory_add(struct generator *gen, gate_opcode op)
{
    if (gen->is_pure)
        return 0;
    switch (op) {
    case GATE_OP_LOAD:
    case GATE_OP_STORE:
        return add_access(gen, op);
    case GATE_OP_MEMCPY:
    case GATE_OP_MEMMOVE:
    case GATE_OP_MEMSET:
        return add_range(gen, op);
    case GATE_OP_ATOMIC_RMW:
    case GATE_OP_CMPXCHG:
        return add_atomic(gen, op);
    case GATE_OP_FENCE:
        return ADD(gen, op, .payload = GATE_ORDERING_ACQUIRE + below(gen, 4));
    case GATE_OP_MASKED_LOAD:
    case GATE_OP_MASKED_STORE:
    case GATE_OP_GATHER:
    case GATE_OP_SCATTER:
        return add_masked(gen, op);
    case GATE_OP_PAUSE:
        return ADD(gen, .op = op);
    case GATE_OP_TRAP_IF:
        return gen->may_trap ? ADD(gen, op, .payload = GATE_TRAP_USER + gen->block,
                                   INPUTS(value_condition(gen)))
                             : 0;
    case GATE_OP_PREFETCH:
        return ADD(gen, op, .extra = 3, INPUTS(memory_pointer(gen)));
    case GATE_OP_ELEMENT:
        return add_path(gen);
    case GATE_OP_ALLOCA:
        return add_alloca(gen);
    case GATE_OP_OFFSET:
    case GATE_OP_PTRTOINT:
    case GATE_OP_INTTOPTR:
        return add_on_addresses(gen, op);
    default:
        return 0;
    }
}

static uint64_t region_named(struct generator *gen, const char *name)
{
    return access_region(gen->m, name_intern(gen->m, name));
}

static struct object new_slot(struct generator *gen)
{
    struct graph *g = gen->g;
    struct object object = {.size = OBJECT_SIZE, .region = region_named(gen, "stack")};
    object.is_private = !one_in(gen, 4);
    type_id type = value_type(gen);
    if (object.is_private && one_in(gen, 2) && suits_memory(gen, type, OBJECT_SIZE)) {
        object.only = type;
        object.size = type_at(gen->m, type)->store_size;
        object.address = make_slot(g, type, 0);
        ADD(gen, GATE_OP_STORE, INPUTS(object.address, value_definite(gen, value_pick(gen, type))));
        return object;
    }
    if (object.is_private)
        object.size = 8U << below(gen, 3);
    object.address = make_slot(g, type_array(gen->m, TYPE_I8, object.size), OBJECT_ALIGNMENT);
    gate_id size = make_int(g, TYPE_I64, object.size);
    if (one_in(gen, 2))
        ADD(gen, GATE_OP_MEMCPY, INPUTS(object.address, gen->objects[0].address, size));
    else
        ADD(gen, GATE_OP_MEMSET,
            INPUTS(object.address, make_int(g, TYPE_I8, below(gen, 256)), size));
    return object;
}

void memory_begin(struct generator *gen, gate_id outside)
{
    struct graph *g = gen->g;
    struct object *objects = gen->objects;
    objects[0] = (struct object){.address = outside, .size = OBJECT_SIZE};
    objects[1] = (struct object){.address = make_address(g, gen->data),
                                 .size = OBJECT_SIZE,
                                 .region = region_named(gen, "data")};
    objects[2] = (struct object){.address = make_address(g, gen->table),
                                 .size = OBJECT_SIZE,
                                 .region = region_named(gen, "table"),
                                 .is_constant = true};
    gen->object_count = 3;
    for (uint32_t slots = below(gen, MOST_OBJECTS - 2); slots; slots--)
        objects[gen->object_count++] = new_slot(gen);
    gen->pointer = one_in(gen, 2) ? builder_variable(gen->b, 0, TYPE_PTR) : 0;
    gen->pointer_slot = gen->pointer ? 0 : make_slot(g, TYPE_PTR, 0);
    set_pointer(gen, object_pointer(gen));
}
