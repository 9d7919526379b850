/* The targets' rules for arguments and results. */
#include "lower/abi.h"

enum {
    EIGHTBYTE = 8,
    REGISTER_PAIR = 16,
    HOMOGENEOUS_MEMBERS = 4,
    X86_64_INTEGER_REGISTERS = 6,
    X86_64_FLOAT_REGISTERS = 8,
    /* Larger values are copied by a loop rather than word by word. They lie in the same places. */
    ARMV7_LARGEST_CARRIER = 64,
};

static struct registers registers_of(const struct module *m, type_id id)
{
    const struct type *type = type_at(m, id);
    if (abi_is_floating(m, id))
        return (struct registers){.floating = 1};
    if (!type_is_aggregate(m, id))
        return (struct registers){.integer = (type->bits + 63) / 64};
    struct registers sum = {0};
    for (uint32_t i = 0; i < type->count; i++) {
        struct registers member = registers_of(m, type_member(m, id, i));
        sum.integer += member.integer;
        sum.floating += member.floating;
    }
    return sum;
}

static struct passing carried_by(const struct module *m, type_id carrier)
{
    return (struct passing){WAY_CARRIER, carrier, registers_of(m, carrier)};
}

static type_id repeat(struct module *m, type_id element, uint32_t count)
{
    return count == 1 ? element : type_array(m, element, count);
}

/* What stands for every vector of this size, 8 or 16 bytes, in one floating-point register. */
static type_id vector_carrier(struct module *m, uint32_t size)
{
    return size == EIGHTBYTE ? TYPE_F64 : type_vector(m, TYPE_F64, 2);
}

/* The psABI's classes. Merging two gives the later. */
enum eightbyte {
    CLASS_NONE,
    CLASS_SSE_UP,
    CLASS_SSE,
    CLASS_INTEGER,
    CLASS_MEMORY
};

static enum eightbyte leaf_class(const struct module *m, const struct type *type)
{
    if (type->kind != GATE_TYPE_VECTOR)
        return type->kind == GATE_TYPE_FLOAT ? CLASS_SSE : CLASS_INTEGER;
    if (type->count == 1 && type_kind(m, type->element) == GATE_TYPE_FLOAT)
        return CLASS_MEMORY; /* as gcc has it */
    return type->size < EIGHTBYTE ? CLASS_INTEGER : CLASS_SSE;
}

static void merge(enum eightbyte *class, enum eightbyte other)
{
    if (other > *class)
        *class = other;
}

static void classify(const struct module *m, type_id id, uint32_t offset, enum eightbyte classes[2])
{
    const struct type *type = type_at(m, id);
    if (!type->size)
        return;
    if (type_is_aggregate(m, id)) {
        for (uint32_t i = 0; i < type->count; i++)
            classify(m, type_member(m, id, i), offset + type_offset(m, id, i), classes);
        return;
    }
    enum eightbyte class = offset % type->alignment ? CLASS_MEMORY : leaf_class(m, type);
    merge(&classes[offset / EIGHTBYTE], class);
    if (type->size > EIGHTBYTE)
        merge(&classes[1], class == CLASS_SSE ? CLASS_SSE_UP : class);
}

static struct passing pass_x86_64(struct module *m, type_id type, bool is_result)
{
    enum eightbyte classes[2] = {CLASS_NONE, CLASS_NONE};
    if (type_at(m, type)->size > REGISTER_PAIR)
        classes[0] = CLASS_MEMORY;
    else
        classify(m, type, 0, classes);
    if (classes[0] == CLASS_MEMORY || classes[1] == CLASS_MEMORY)
        return (struct passing){.way = is_result ? WAY_REFERENCE : WAY_STACK};
    if (classes[1] == CLASS_SSE_UP)
        return carried_by(m, vector_carrier(m, REGISTER_PAIR));
    if (type_kind(m, type) == GATE_TYPE_INT)
        return carried_by(m, type);
    type_id halves[2];
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        halves[i] = classes[i] == CLASS_SSE ? TYPE_F64 : TYPE_I64;
    return carried_by(m, classes[1] ? type_struct(m, halves, 2, false) : halves[0]);
}

/* Whether every leaf is a float or a short vector of one sort, which `first` comes to hold. */
static bool is_homogeneous(const struct module *m, type_id id, const struct type **first)
{
    const struct type *type = type_at(m, id);
    if (type->kind == GATE_TYPE_ARRAY)
        return type->count && is_homogeneous(m, type->element, first);
    if (type->kind == GATE_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->count; i++)
            if (!is_homogeneous(m, type->members[i].type, first))
                return false;
        return true;
    }
    bool is_short_vector =
        type->kind == GATE_TYPE_VECTOR && (type->size == EIGHTBYTE || type->size == REGISTER_PAIR);
    if (!*first)
        *first = type;
    return (type->kind == GATE_TYPE_FLOAT || is_short_vector) && type->kind == (*first)->kind &&
           type->size == (*first)->size;
}

/* The carrier of what both ARM standards pass in consecutive floating-point registers, or 0. */
static type_id homogeneous_carrier(struct module *m, type_id type)
{
    const struct type *member = NULL;
    if (!is_homogeneous(m, type, &member) || !member)
        return 0;
    uint32_t count = type_at(m, type)->size / member->size;
    if (count > HOMOGENEOUS_MEMBERS)
        return 0;
    return repeat(m, member->size < EIGHTBYTE ? TYPE_F32 : vector_carrier(m, member->size), count);
}

static struct passing pass_aarch64(struct module *m, type_id id)
{
    const struct type *type = type_at(m, id);
    type_id carrier = type->kind == GATE_TYPE_INT ? id : homogeneous_carrier(m, id);
    if (carrier)
        return carried_by(m, carrier);
    if (type->size > REGISTER_PAIR)
        return (struct passing){WAY_REFERENCE, TYPE_PTR, {.integer = 1}};
    if (type->alignment == REGISTER_PAIR)
        return carried_by(m, TYPE_I128);
    return carried_by(m, repeat(m, TYPE_I64, (type->size + EIGHTBYTE - 1) / EIGHTBYTE));
}

/* A variadic function uses no floating-point register, even for its named parameters. */
static struct passing pass_armv7(struct module *m, type_id id, bool is_result, bool is_variadic)
{
    const struct type *type = type_at(m, id);
    type_id carrier = is_variadic ? 0 : homogeneous_carrier(m, id);
    if (carrier)
        return carried_by(m, carrier);
    uint32_t largest_result = type->kind == GATE_TYPE_VECTOR ? REGISTER_PAIR : 4;
    if (type->size > (is_result ? largest_result : ARMV7_LARGEST_CARRIER))
        return (struct passing){.way = is_result ? WAY_REFERENCE : WAY_STACK};
    type_id word = type->alignment >= EIGHTBYTE ? TYPE_I64 : TYPE_I32;
    uint32_t word_size = type_at(m, word)->size;
    return carried_by(m, repeat(m, word, (type->size + word_size - 1) / word_size));
}

static struct passing pass(struct module *m, type_id type, bool is_result, bool is_variadic)
{
    if (abi_is_simple(m, type))
        return carried_by(m, type);
    if (!type_at(m, type)->size)
        return (struct passing){.way = WAY_NONE};
    if (m->target->architecture == ARCH_X86_64)
        return pass_x86_64(m, type, is_result);
    if (m->target->architecture == ARCH_AARCH64)
        return pass_aarch64(m, type);
    return pass_armv7(m, type, is_result, is_variadic);
}

struct passing abi_argument(struct module *m, type_id type, bool is_variadic)
{
    return pass(m, type, false, is_variadic);
}

struct passing abi_result(struct module *m, type_id type, bool is_variadic)
{
    return pass(m, type, true, is_variadic);
}

static uint32_t at_most(uint32_t count, uint32_t limit)
{
    return count < limit ? count : limit;
}

struct registers abi_parameters(struct module *m, const struct type *signature,
                                struct passing *passings)
{
    bool is_variadic = signature->flags & GATE_SIGNATURE_VARIADIC;
    struct registers used = {.integer = !(signature->result.flags & GATE_PARAM_DIRECT) &&
                                        abi_result(m, signature->result.type, is_variadic).way ==
                                            WAY_REFERENCE};
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        bool is_settled = (param->flags & GATE_PARAM_DIRECT) || abi_is_simple(m, param->type);
        passings[i] =
            is_settled ? carried_by(m, param->type) : abi_argument(m, param->type, is_variadic);
        if (m->target->architecture != ARCH_X86_64 || (param->flags & GATE_PARAM_BYVAL))
            continue;
        struct registers after = {used.integer + passings[i].needs.integer,
                                  used.floating + passings[i].needs.floating};
        bool fits =
            after.integer <= X86_64_INTEGER_REGISTERS && after.floating <= X86_64_FLOAT_REGISTERS;
        /* A value is never split between registers and the stack. */
        if (fits || is_settled)
            used = (struct registers){at_most(after.integer, X86_64_INTEGER_REGISTERS),
                                      at_most(after.floating, X86_64_FLOAT_REGISTERS)};
        else
            passings[i] = (struct passing){.way = WAY_STACK};
    }
    return used;
}
