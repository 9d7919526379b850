/* The stack limit that generic calls supply. */
#include "host/stack_limit.h"

#include "host/stack.h"

atomic_uintptr_t highest_stack_limit;

uintptr_t stack_limit_of_thread(void)
{
    uintptr_t end = host_stack_end(__builtin_frame_address(0));
    return end ? end + STACK_RESERVE : 0;
}

static void raise_to(uintptr_t limit)
{
    uintptr_t highest = highest_stack_limit;
    while (highest < limit && !atomic_compare_exchange_weak(&highest_stack_limit, &highest, limit))
        continue;
}

void stack_limit_start(void)
{
    raise_to(1);
}

void stack_limit_enter(void)
{
    if (highest_stack_limit)
        raise_to(stack_limit_of_thread());
}
