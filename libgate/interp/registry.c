/* The routines of the process by address, in a search tree behind a lock. */
#include "interp/registry.h"

#include "host/lock.h"

#include <search.h>

static void *tree;

static int compare_addresses(const void *a, const void *b)
{
    uintptr_t first = (uintptr_t)((const struct routine *)a)->address;
    uintptr_t second = (uintptr_t)((const struct routine *)b)->address;
    return (first > second) - (first < second);
}

static void withdraw(void *resource)
{
    const struct routine *routine = resource;
    host_lock();
    tdelete(routine, &tree, compare_addresses);
    host_unlock();
}

void registry_add(struct arena *owner, struct program *program, struct routine *routine)
{
    map_put(owner, &program->routines, (uintptr_t)routine->address, (uintptr_t)routine);
    host_lock();
    bool added = tsearch(routine, &tree, compare_addresses);
    host_unlock();
    if (!added)
        arena_exhausted(owner);
    arena_defer(owner, withdraw, routine);
}

const struct routine *registry_find(const struct program *program, void *address)
{
    const struct routine *routine = word_pointer(map_get(&program->routines, (uintptr_t)address));
    if (routine)
        return routine;
    struct routine key = {.address = address};
    host_lock();
    const struct routine *const *node = tfind(&key, &tree, compare_addresses);
    routine = node ? *node : NULL;
    host_unlock();
    return routine;
}
