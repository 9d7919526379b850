/* The routines of a JIT by address, in a search tree behind a lock. */
#include "interp/registry.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

struct registry {
    pthread_mutex_t lock;
    void *tree;
};

static int compare_addresses(const void *a, const void *b)
{
    uintptr_t first = (uintptr_t)((const struct routine *)a)->address;
    uintptr_t second = (uintptr_t)((const struct routine *)b)->address;
    return (first > second) - (first < second);
}

struct registry *registry_new(void)
{
    struct registry *registry = calloc(1, sizeof *registry);
    if (registry)
        pthread_mutex_init(&registry->lock, NULL);
    return registry;
}

void registry_free(struct registry *registry)
{
    pthread_mutex_destroy(&registry->lock);
    free(registry);
}

static void withdraw(void *resource)
{
    const struct routine *routine = resource;
    struct registry *registry = routine->program->registry;
    pthread_mutex_lock(&registry->lock);
    tdelete(routine, &registry->tree, compare_addresses);
    pthread_mutex_unlock(&registry->lock);
}

void registry_add(struct arena *owner, struct program *program, struct routine *routine)
{
    struct registry *registry = program->registry;
    map_put(owner, &program->routines, (uintptr_t)routine->address, (uintptr_t)routine);
    pthread_mutex_lock(&registry->lock);
    bool added = tsearch(routine, &registry->tree, compare_addresses);
    pthread_mutex_unlock(&registry->lock);
    if (!added)
        arena_exhausted(owner);
    arena_defer(owner, withdraw, routine);
}

const struct routine *registry_find(const struct program *program, void *address)
{
    const struct routine *routine = word_pointer(map_get(&program->routines, (uintptr_t)address));
    if (routine)
        return routine;
    struct registry *registry = program->registry;
    struct routine key = {.address = address};
    pthread_mutex_lock(&registry->lock);
    const struct routine *const *node = tfind(&key, &registry->tree, compare_addresses);
    routine = node ? *node : NULL;
    pthread_mutex_unlock(&registry->lock);
    return routine;
}
