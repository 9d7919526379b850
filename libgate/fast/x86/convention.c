/* `c` and `fast` follow the System V psABI, and `handler` is LLVM's preserve_none. */
#include "fast/x86/convention.h"

#include "fast/convention.h"

const register_id c_integer_arguments[INTEGER_ARGUMENTS] = {RDI, RSI, RDX, RCX, R8, R9};
static const register_id handler_arguments[] = {R12, R13, R14, R15, RDI, RSI,
                                                RDX, RCX, R8,  R9,  R11, STANDS_FOR_RAX};
static const register_id integer_results[] = {RAX, RDX, RCX};

/* The halves of an integer go both in registers or both on the stack. Before LLVM 21, the last
 * register then stays unused. */
static register_id take_c_register(struct passed *passed, const struct member *param)
{
    register_id last = c_integer_arguments[INTEGER_ARGUMENTS - 1];
    bool has_two = !(passed->integers & register_bit(c_integer_arguments[INTEGER_ARGUMENTS - 2]));
    if (param->flags & PARAM_LOW_HALF && !has_two) {
        passed->group_left = 2;
        passed->integers |= GATE_LLVM_MAJOR < 21 ? register_bit(last) : 0;
    }
    if (!passed->group_left)
        return convention_take_register(passed, c_integer_arguments, INTEGER_ARGUMENTS);
    passed->group_left--;
    return 0;
}

/* preserve_none leaves integers of up to 16 bits to C's rule. Only fields are still so narrow. */
static bool follows_handler_order(const struct module *m, const struct passed *passed,
                                  const struct member *param)
{
    return passed->convention == GATE_CONVENTION_HANDLER &&
           (type_at(m, param->type)->bits > 16 || param->flags & PARAM_HIGH_HALF);
}

struct argument x86_pass(const struct module *m, struct passed *passed, const struct member *param)
{
    if (param->flags & GATE_PARAM_BYVAL)
        return convention_take_copy(m, passed, param);
    register_id id;
    if (is_float_class(m, param->type))
        id = passed->float_count < FLOAT_ARGUMENTS ? XMM0 + passed->float_count++ : 0;
    else if (follows_handler_order(m, passed, param))
        id = convention_take_register(passed, handler_arguments, COUNT_OF(handler_arguments));
    else
        id = take_c_register(passed, param);
    if (id)
        return (struct argument){id, 0};
    uint32_t size = is_vector_type(m, param->type) ? VECTOR_ARGUMENT_SIZE : STACK_WORD;
    return convention_take_stack(passed, size,
                                 param->flags & PARAM_LOW_HALF ? STACK_ALIGNMENT : size);
}

register_id x86_pass_result(const struct module *m, struct passed *passed, type_id type)
{
    return is_float_class(m, type)
               ? XMM0 + passed->float_count++
               : convention_take_register(passed, integer_results, COUNT_OF(integer_results));
}
