/* The rules for a guest's memory. An access is kept within it in one of two ways:
 *
 *     guard pages                            checks
 *
 *                                            %end = add i64 %address, 4
 *                                            %beyond = ugt i64 %end, %size
 *                                            trap_if %beyond, 256
 *     %x = load i32 %at trap(256)            %x = load i32 %at
 *
 * Sums are of 64 bits, so they cannot wrap. libgate removes the checks that others imply. */
#include "translator.h"

static gate_ref widen(struct translator *t, gate_ref number)
{
    return gate_zext(t->c, number, t->types[I64]);
}

static gate_ref size_in_bytes(struct translator *t)
{
    return load_at(t, I64, pointer(t, &t->instance->memory->size), 0, t->access.runtime);
}

/* The host's address for a guest's. */
static gate_ref host_address(struct translator *t, gate_ref address)
{
    return gate_offset(t->c, t->memory_base, widen(t, address));
}

/* The same, after a check of the bytes that start there. */
static gate_ref checked_address(struct translator *t, gate_ref address, gate_ref count)
{
    gate_ref end = gate_add(t->c, widen(t, address), count);
    trap_if(t, gate_ugt(t->c, end, size_in_bytes(t)), TRAP_MEMORY_BOUNDS);
    return host_address(t, address);
}

/* The address to which a load or store adds its offset. */
static gate_ref access_base(struct translator *t)
{
    uint64_t reach = (uint64_t)t->instruction.immediates[0] + t->instruction.access_bytes;
    if (t->instance->store->bounds == BOUNDS_CHECKS)
        return checked_address(t, t->operands[0], integer(t, I64, reach));
    locate(t);
    return host_address(t, t->operands[0]);
}

static gate_ref load(struct translator *t, gate_type type)
{
    gate_ref offset = integer(t, I64, t->instruction.immediates[0]);
    return gate_load_at(t->c, type, access_base(t), offset, t->access.guest);
}

static gate_ref store(struct translator *t, gate_ref value)
{
    return store_at(t, access_base(t), t->instruction.immediates[0], value, t->access.guest);
}

/* The integer that is as wide as the access. */
static gate_type accessed_type(struct translator *t)
{
    return gate_type_int(t->m, 8 * t->instruction.access_bytes);
}

gate_ref rule_load(struct translator *t)
{
    return load(t, t->types[t->result]);
}

gate_ref rule_load_narrow(struct translator *t)
{
    return convert(t, load(t, accessed_type(t)));
}

gate_ref rule_load_extend(struct translator *t)
{
    uint32_t lanes = lane_count(t->result);
    return convert(t, load(t, gate_type_vector(t->m, gate_type_int(t->m, 64 / lanes), lanes)));
}

gate_ref rule_load_splat(struct translator *t)
{
    return gate_splat(t->c, load(t, accessed_type(t)), t->types[t->result]);
}

gate_ref rule_load_zero(struct translator *t)
{
    return gate_insert_at(t->c, integer(t, t->result, 0), load(t, accessed_type(t)), 0);
}

gate_ref rule_load_lane(struct translator *t)
{
    return gate_insert_at(t->c, t->operands[1], load(t, accessed_type(t)),
                          t->instruction.immediates[1]);
}

gate_ref rule_store(struct translator *t)
{
    return store(t, t->operands[1]);
}

gate_ref rule_store_narrow(struct translator *t)
{
    return store(t, gate_trunc(t->c, t->operands[1], accessed_type(t)));
}

gate_ref rule_store_lane(struct translator *t)
{
    return store(t, gate_extract_at(t->c, t->operands[1], t->instruction.immediates[1]));
}

gate_ref rule_memory_size(struct translator *t)
{
    gate_ref pages = gate_udiv(t->c, size_in_bytes(t), integer(t, I64, PAGE_BYTES));
    return gate_trunc(t->c, pages, t->types[I32]);
}

gate_ref rule_memory_grow(struct translator *t)
{
    return CALL_C(t, I32, memory_grow, pointer(t, t->instance->memory), t->operands[0]);
}

/* A range is checked even with guard pages, since nothing may be written if it does not fit. */
gate_ref rule_memory_copy(struct translator *t)
{
    gate_ref count = widen(t, t->operands[2]);
    gate_ref to = checked_address(t, t->operands[0], count);
    gate_ref from = checked_address(t, t->operands[1], count);
    return gate_memmove(t->c, to, from, count, t->access.memory, t->access.memory);
}

gate_ref rule_memory_fill(struct translator *t)
{
    gate_ref count = widen(t, t->operands[2]);
    gate_ref byte = gate_trunc(t->c, t->operands[1], gate_type_int(t->m, 8));
    return gate_memset(t->c, checked_address(t, t->operands[0], count), byte, count,
                       t->access.memory);
}
