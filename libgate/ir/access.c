/* Descriptions of memory accesses, and the regions that they name. */
#include "ir/module.h"

const char *const ordering_names[] = {"none",    "relaxed", "acquire",
                                      "release", "acq_rel", "seq_cst"};
const char *const rmw_names[] = {"xchg", "add",  "sub",  "and",  "nand", "or",
                                 "xor",  "smin", "smax", "umin", "umax"};

struct objection alignment_fault(uint64_t alignment)
{
    if (alignment <= LIMIT_ALIGNMENT && !(alignment & (alignment - 1)))
        return (struct objection){0};
    return (struct objection){alignment > LIMIT_ALIGNMENT ? GATE_ERROR_LIMIT : GATE_ERROR_ARGUMENT,
                              "an alignment is a power of two up to 65536"};
}

bool access_check(struct module *m, struct access access)
{
    struct objection fault = alignment_fault(access.alignment);
    if (fault.code)
        return module_fail(m, fault.code, "%s, not %u", fault.why, access.alignment);
    if (access.ordering > GATE_ORDERING_SEQ_CST)
        return module_fail(m, GATE_ERROR_ARGUMENT, "unknown atomic ordering %u", access.ordering);
    return true;
}

access_id access_intern(struct module *m, struct access access)
{
    if (access_is_plain(access) && !access.regions && !access.alignment && !access.is_inline &&
        !access.is_invariant)
        return 0;
    return pool_intern(m->arena, &m->accesses, &access, sizeof access);
}

struct access access_at(const struct module *m, access_id id)
{
    return id ? *(const struct access *)pool_record(&m->accesses, id) : (struct access){0};
}

struct access access_complete(const struct module *m, access_id id, type_id type)
{
    struct access access = access_at(m, id);
    if (!access.alignment)
        access.alignment = type_at(m, type)->alignment;
    return access;
}

uint64_t access_region(struct module *m, name_id name)
{
    uint32_t index = 0;
    while (index < m->regions.count && m->regions.items[index] != name)
        index++;
    if (index >= LIMIT_REGIONS)
        return module_fail(m, GATE_ERROR_LIMIT, "a module has at most %d regions", LIMIT_REGIONS);
    if (index == m->regions.count)
        vec_push(m->arena, &m->regions, name);
    return UINT64_C(1) << index;
}
