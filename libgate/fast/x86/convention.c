/* `c` and `fast` follow the System V psABI, and `handler` is LLVM's preserve_none. */
#include "fast/x86/convention.h"

#include "fast/registers.h"
#include "lower/legalize/legalize.h"

enum {
    INTEGER_RESULTS = 3,
    FLOAT_RESULTS = 2,
    LIMIT_STACK_ARGUMENTS = 1 << 29,
};

const register_id c_integer_arguments[INTEGER_ARGUMENTS] = {RDI, RSI, RDX, RCX, R8, R9};
/* LLVM has RAX as a twelfth. */
static const register_id handler_arguments[] = {R12, R13, R14, R15, RDI, RSI,
                                                RDX, RCX, R8,  R9,  R11};

static register_id take_integer(struct passed *passed, const register_id *order, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!(passed->integers & register_bit(order[i]))) {
            passed->integers |= register_bit(order[i]);
            return order[i];
        }
    }
    return 0;
}

static struct argument take_stack(struct passed *passed, uint64_t size, uint64_t alignment)
{
    uint64_t offset = (passed->stack_size + alignment - 1) & -alignment;
    passed->stack_size = (offset + (size ? size : 1) + STACK_WORD - 1) & -(uint64_t)STACK_WORD;
    return (struct argument){0, (int32_t)offset};
}

static uint32_t copy_alignment(const struct module *m, const struct member *param)
{
    return param->alignment ? param->alignment : type_at(m, param->pointee)->alignment;
}

/* preserve_none leaves integers of up to 16 bits to C's rule. Only fields are still so narrow. */
static bool follows_handler_order(const struct module *m, const struct passed *passed, type_id type)
{
    return passed->convention == GATE_CONVENTION_HANDLER && type_at(m, type)->bits > 16;
}

struct argument convention_pass(const struct module *m, struct passed *passed,
                                const struct member *param)
{
    if (param->flags & GATE_PARAM_BYVAL)
        return take_stack(passed, type_at(m, param->pointee)->size, copy_alignment(m, param));
    const struct conventions *conventions = m->target->conventions;
    register_id id;
    if (is_float_type(param->type))
        id = passed->float_count < conventions->arguments.floating ? XMM0 + passed->float_count++
                                                                   : 0;
    else if (follows_handler_order(m, passed, param->type))
        id = take_integer(passed, handler_arguments, conventions->handler_integers);
    else
        id = take_integer(passed, c_integer_arguments, conventions->arguments.integer);
    return id ? (struct argument){id, 0} : take_stack(passed, STACK_WORD, STACK_WORD);
}

register_id convention_return(struct passed *passed, type_id type)
{
    static const register_id order[INTEGER_RESULTS] = {RAX, RDX, RCX};
    return is_float_type(type) ? XMM0 + passed->float_count++
                               : take_integer(passed, order, INTEGER_RESULTS);
}

static const char *result_fault(const struct module *m, type_id result)
{
    bool needs_x87 = type_is_aggregate(m, result) &&
                     legalize_count_floats(m, result) > FLOAT_RESULTS &&
                     !legalize_returns_in_memory(m, result);
    return needs_x87 ? "a result of three or four floats travels in x87 registers" : NULL;
}

const char *x86_signature_fault(const struct module *m, const struct type *signature)
{
    bool is_handler = signature->convention == GATE_CONVENTION_HANDLER;
    bool is_plain = !(signature->flags & GATE_SIGNATURE_VARIADIC);
    uint64_t integers = type_is_aggregate(m, signature->result.type);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        const struct type *type = type_at(m, param->type);
        bytes += (uint64_t)STACK_WORD * type->parts;
        if (is_handler)
            integers += type->parts - legalize_count_floats(m, param->type);
        if (!(param->flags & GATE_PARAM_BYVAL))
            continue;
        if (copy_alignment(m, param) > STACK_ALIGNMENT)
            return "a byval argument is aligned further than the stack";
        bytes += (uint64_t)type_at(m, param->pointee)->size + STACK_ALIGNMENT;
        is_plain = false;
    }
    if (is_handler && (!is_plain || integers > m->target->conventions->handler_integers))
        return "a handler has variadic, byval or over 11 integer arguments";
    return bytes > LIMIT_STACK_ARGUMENTS ? "a call's arguments take more than 512 MiB"
                                         : result_fault(m, signature->result.type);
}
