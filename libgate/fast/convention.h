/* What the machines' calling conventions are made of. */
#ifndef LIBGATE_FAST_CONVENTION_H
#define LIBGATE_FAST_CONVENTION_H

#include "base/align.h"
#include "fast/registers.h"

/* The first of some integer registers that is not taken yet, or 0. */
static inline register_id convention_take_register(struct passed *passed, const register_id *order,
                                                   uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!(passed->integers & register_bit(order[i]))) {
            passed->integers |= register_bit(order[i]);
            return order[i];
        }
    }
    return 0;
}

static inline struct argument convention_take_stack(struct passed *passed, uint64_t size,
                                                    uint64_t alignment)
{
    return (struct argument){0, (int32_t)extent_append(&passed->stack, size, alignment)};
}

/* The copy of a byval argument takes whole words, and at least one. */
static inline struct argument convention_take_copy(const struct module *m, struct passed *passed,
                                                   const struct member *param)
{
    const struct type *type = type_at(m, param->pointee);
    uint64_t size = type->size ? type->size : 1;
    uint32_t alignment = param->alignment ? param->alignment : type->alignment;
    return convention_take_stack(passed, align_up(size, STACK_WORD),
                                 alignment > STACK_WORD ? alignment : STACK_WORD);
}

#endif
