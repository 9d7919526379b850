/* `c` and `fast` follow AAPCS64, and `handler` is LLVM's preserve_none. */
#include "fast/aarch64/convention.h"

#include "fast/convention.h"

static const register_id c_arguments[] = {X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7)};
static const register_id handler_arguments[] = {
    X(20), X(21), X(22), X(23), X(24), X(25), X(26), X(27), X(28), X(0),  X(1), X(2),
    X(3),  X(4),  X(5),  X(6),  X(7),  X(10), X(11), X(12), X(13), X(14), X(9), X(15)};

uint32_t a64_integers_passed(const struct passed *passed)
{
    return __builtin_popcountll(passed->integers >> X(0) & bits_mask(ARGUMENT_REGISTERS));
}

static register_id take_register(const struct module *m, struct passed *passed, type_id type)
{
    if (!is_float_class(m, type))
        return convention_take_register(passed, c_arguments, ARGUMENT_REGISTERS);
    return passed->float_count < ARGUMENT_REGISTERS ? V(passed->float_count++) : 0;
}

/* The members of an array, or the halves of an integer, go all in registers or all on the stack.
 * In the second case the registers of their class are used up, and the members lie packed. */
static void begin_group(const struct module *m, struct passed *passed, const struct member *first)
{
    uint32_t count = 1;
    while (first[count - 1].flags & PARAM_JOINS_NEXT)
        count++;
    bool is_float = is_float_class(m, first->type);
    bool is_pair = first->flags & PARAM_LOW_HALF && !(first->flags & PARAM_WIDE_ELEMENT);
    if (is_pair && a64_integers_passed(passed) % 2)
        take_register(m, passed, first->type);
    if ((is_float ? passed->float_count : a64_integers_passed(passed)) + count > ARGUMENT_REGISTERS)
        while (take_register(m, passed, first->type))
            continue;
    passed->group_left = count;
}

static bool forms_groups(const struct module *m, const struct member *param)
{
    return is_float_class(m, param->type) || type_at(m, param->type)->size == STACK_WORD ||
           param->flags & PARAM_HIGH_HALF;
}

struct argument a64_pass(const struct module *m, struct passed *passed, const struct member *param)
{
    register_id id = 0;
    if (passed->convention == GATE_CONVENTION_HANDLER && !passed->is_variadic &&
        !is_float_class(m, param->type))
        id = convention_take_register(passed, handler_arguments, COUNT_OF(handler_arguments));
    else if (param->flags & GATE_PARAM_SRET)
        id = X(8);
    if (id)
        return (struct argument){id, 0};
    if (param->flags & GATE_PARAM_BYVAL)
        return convention_take_copy(m, passed, param);

    bool continues = passed->group_left;
    if (!continues && param->flags & PARAM_JOINS_NEXT && forms_groups(m, param))
        begin_group(m, passed, param);
    bool is_packed = passed->group_left;
    passed->group_left -= is_packed;
    if ((id = take_register(m, passed, param->type)))
        return (struct argument){id, 0};
    uint32_t size = type_at(m, param->type)->size;
    uint32_t slot = size > STACK_WORD ? size : STACK_WORD;
    uint32_t alignment =
        param->flags & (PARAM_LOW_HALF | PARAM_WIDE_ELEMENT) ? STACK_ALIGNMENT : slot;
    if (continues)
        alignment = param->flags & PARAM_HIGH_HALF ? slot : size;
    return convention_take_stack(passed, is_packed ? size : slot, alignment);
}

register_id a64_pass_result(const struct module *m, struct passed *passed, type_id type)
{
    return take_register(m, passed, type);
}
