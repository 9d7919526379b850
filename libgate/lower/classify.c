/* The targets' rules for arguments and results. */
#include "lower/abi.h"

enum {
    EIGHTBYTE = 8,
    REGISTER_PAIR = 16,
    HOMOGENEOUS_MEMBERS = 4,
    X86_64_INTEGER_REGISTERS = 6,
    X86_64_FLOAT_REGISTERS = 8,
    X86_64_FLOAT_RESULTS = 2,
    /* Larger values are copied by a loop rather than word by word. They lie in the same places. */
    ARMV7_LARGEST_CARRIER = 64,
    ARMV7_FLOAT_REGISTERS = 0xffff, /* s0 to s15, as a set */
};

static struct registers registers_of(const struct module *m, type_id id)
{
    const struct type *type = type_at(m, id);
    if (abi_is_floating(type))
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
    return (struct passing){WAY_CARRIER, carrier, .needs = registers_of(m, carrier)};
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

struct halves abi_x86_64_halves(const struct module *m, type_id type)
{
    enum eightbyte classes[2] = {CLASS_NONE, CLASS_NONE};
    struct halves halves = {0};
    if (type_at(m, type)->size <= REGISTER_PAIR)
        classify(m, type, 0, classes);
    if (classes[0] == CLASS_MEMORY || classes[1] == CLASS_MEMORY)
        return halves;
    halves.is_vector = classes[1] == CLASS_SSE_UP;
    for (; halves.count < 2 && classes[halves.count]; halves.count++)
        halves.types[halves.count] = classes[halves.count] == CLASS_INTEGER ? TYPE_I64 : TYPE_F64;
    return halves;
}

bool abi_x86_64_take(struct registers *used, struct registers needs)
{
    struct registers after = {used->integer + needs.integer, used->floating + needs.floating};
    bool fits =
        after.integer <= X86_64_INTEGER_REGISTERS && after.floating <= X86_64_FLOAT_REGISTERS;
    if (fits)
        *used = after;
    return fits;
}

static struct passing pass_x86_64(struct module *m, type_id type, bool is_result)
{
    struct halves halves = abi_x86_64_halves(m, type);
    if (!halves.count)
        return (struct passing){.way = is_result ? WAY_REFERENCE : WAY_STACK};
    if (halves.is_vector)
        return carried_by(m, vector_carrier(m, REGISTER_PAIR));
    if (type_kind(m, type) == GATE_TYPE_INT)
        return carried_by(m, type);
    return carried_by(m,
                      halves.count > 1 ? type_struct(m, halves.types, 2, false) : halves.types[0]);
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
        return (struct passing){WAY_REFERENCE, TYPE_PTR, .needs.integer = 1};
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

/* Whether the sender widens a narrow integer and the receiver truncates it.
 *
 * LLVM would give a handler's narrow arguments C's registers, out of order. And AAPCS64 leaves the
 * upper bits unspecified, which gcc makes use of, while LLVM takes `sext`, `zext` or i1 as a
 * promise about them. */
static bool is_widened(const struct module *m, const struct type *signature,
                       const struct member *member)
{
    if (type_kind(m, member->type) != GATE_TYPE_INT || type_at(m, member->type)->bits >= 32)
        return false;
    if (signature->convention == GATE_CONVENTION_HANDLER)
        return member != &signature->result;
    return signature->convention == GATE_CONVENTION_C && m->target->architecture == ARCH_AARCH64 &&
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

static bool is_unusual_vector(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && !abi_is_usual_vector(type);
}

static bool is_mask_of_one_lane(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && type->bits == 1 && type->count == 1;
}

/* Field by field, LLVM would pass an unusual vector by what the processor can do, so that two
 * modules could disagree. x86-64 would also return a third float on the x87 stack, which changes a
 * signalling NaN. */
static bool goes_by_fields(const struct module *m, type_id type, bool is_result)
{
    return !count_parts(m, type, is_unusual_vector) &&
           !(is_result && m->target->architecture == ARCH_X86_64 &&
             count_parts(m, type, abi_is_floating) > X86_64_FLOAT_RESULTS);
}

bool abi_is_settled(const struct module *m, const struct type *signature,
                    const struct member *member)
{
    if (is_widened(m, signature, member))
        return false;
    if (abi_is_simple(m, member->type))
        return true;
    /* LLVM crashes on a last call whose result has members but no scalars. */
    if (member == &signature->result && !type_at(m, member->type)->size)
        return false;
    if (signature->convention != GATE_CONVENTION_C)
        return goes_by_fields(m, member->type, member == &signature->result);
    /* With AVX-512, LLVM aborts on passing such a mask. C's rule gives it the same register. */
    return (member->flags & GATE_PARAM_DIRECT) &&
           !count_parts(m, member->type, is_mask_of_one_lane);
}

static struct passing pass_member(struct module *m, const struct type *signature,
                                  const struct member *member)
{
    if (abi_is_settled(m, signature, member))
        return carried_by(m, member->type);
    if (is_widened(m, signature, member))
        return (struct passing){WAY_CARRIER, TYPE_I32, .needs.integer = 1,
                                .extension =
                                    member->flags & GATE_PARAM_SEXT ? GATE_OP_SEXT : GATE_OP_ZEXT};
    if (signature->convention != GATE_CONVENTION_C && type_at(m, member->type)->size)
        return (struct passing){.way = WAY_REFERENCE, .carrier = TYPE_PTR};
    return pass(m, member->type, member == &signature->result,
                signature->flags & GATE_SIGNATURE_VARIADIC);
}

struct passing abi_result(struct module *m, const struct type *signature)
{
    return pass_member(m, signature, &signature->result);
}

static uint32_t at_most(uint32_t count, uint32_t limit)
{
    return count < limit ? count : limit;
}

static struct registers fit_x86_64(struct module *m, const struct type *signature,
                                   struct passing *passings)
{
    struct registers used = {.integer = abi_result(m, signature).way == WAY_REFERENCE};
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        if (param->flags & GATE_PARAM_BYVAL)
            continue;
        struct registers needs = passings[i].needs;
        /* What is settled goes field by field, but C never splits a value. */
        if (abi_is_settled(m, signature, param))
            used =
                (struct registers){at_most(used.integer + needs.integer, X86_64_INTEGER_REGISTERS),
                                   at_most(used.floating + needs.floating, X86_64_FLOAT_REGISTERS)};
        else if (!abi_x86_64_take(&used, needs))
            passings[i] = (struct passing){.way = WAY_STACK};
    }
    return used;
}

/* The first run of free single-precision registers that suits members of this size, or 0. */
static uint32_t find_singles(uint32_t open, uint32_t member_size, uint32_t size)
{
    uint32_t run = (UINT32_C(1) << size / sizeof(float)) - 1;
    while (run <= open && (run & open) != run)
        run <<= member_size / sizeof(float);
    return run <= open ? run : 0;
}

/* On the stack, a packed struct of doubles is aligned to 4, but LLVM aligns every double to 8. So
 * it travels as floats, after enough unused ones to fill the registers. LLVM keeps up to four
 * floats together, which has the same effect. */
static struct passing pass_as_singles(struct module *m, uint32_t size, uint32_t open)
{
    uint32_t count = size / sizeof(float);
    uint32_t unused = __builtin_popcount(open);
    if (unused + count <= HOMOGENEOUS_MEMBERS)
        unused = 0;
    return (struct passing){WAY_CARRIER, type_array(m, TYPE_F32, unused + count),
                            .offset = unused * sizeof(float)};
}

static void fit_armv7(struct module *m, const struct type *signature, struct passing *passings)
{
    uint32_t open = ARMV7_FLOAT_REGISTERS;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct type *type = type_at(m, signature->members[i].type);
        const struct type *member = NULL;
        if (!passings[i].carrier || !is_homogeneous(m, passings[i].carrier, &member) || !member ||
            type->size / member->size > HOMOGENEOUS_MEMBERS)
            continue;
        uint32_t run = find_singles(open, member->size, type->size);
        if (!run && type->alignment < EIGHTBYTE && member->size >= EIGHTBYTE &&
            !abi_is_settled(m, signature, &signature->members[i]))
            passings[i] = pass_as_singles(m, type->size, open);
        open = run ? open & ~run : 0;
    }
}

struct registers abi_parameters(struct module *m, const struct type *signature,
                                struct passing *passings)
{
    for (uint32_t i = 0; i < signature->count; i++)
        passings[i] = pass_member(m, signature, &signature->members[i]);
    if (signature->convention != GATE_CONVENTION_C)
        return (struct registers){0};
    if (m->target->architecture == ARCH_X86_64)
        return fit_x86_64(m, signature, passings);
    if (m->target->architecture == ARCH_ARMV7 && !(signature->flags & GATE_SIGNATURE_VARIADIC))
        fit_armv7(m, signature, passings);
    return (struct registers){0};
}
