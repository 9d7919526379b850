/* What makes the store a sandbox, and the way into it. */
#include "store.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void store_open(struct store *store, gate_options *options, enum bounds bounds)
{
    *store = (struct store){.options = options, .bounds = bounds};
    gate_options_set_stack_check(options, true, NULL);
    gate_options_set_backtraces(options, true);
    if (bounds == BOUNDS_GUARD_PAGES)
        gate_fault_install_handler();
}

void store_allow_interruption(struct store *store)
{
    gate_options_set_interruption(store->options, INTERRUPTION_WORD);
}

static void leave_in_arena(void *type)
{
    (void)type;
}

void store_close(struct store *store)
{
    for (uint32_t i = 0; i < store->instances.count; i++) {
        struct instance *instance = store->instances.items[i];
        for (uint32_t type = 0; type < instance->module->types.count; type++)
            gate_function_free(instance->entries[type]);
        gate_jit_free(instance->jit);
    }
    for (uint32_t i = 0; i < store->tables.count; i++)
        free(store->tables.items[i]->elements);
    for (uint32_t i = 0; i < store->memories.count; i++)
        munmap(store->memories.items[i]->base, store->memories.items[i]->reserved);
    tdestroy(store->types, leave_in_arena);
    gate_options_free(store->options);
    arena_free(&store->arena);
}

struct numbered_type {
    const char *signature;
    uint32_t number;
};

static int compare_types(const void *a, const void *b)
{
    return strcmp(((const struct numbered_type *)a)->signature,
                  ((const struct numbered_type *)b)->signature);
}

uint32_t store_type(struct store *store, const char *signature)
{
    struct numbered_type *type = NEW(&store->arena, struct numbered_type, 1);
    *type = (struct numbered_type){signature, store->type_count++};
    struct numbered_type **first = allocated(tsearch(type, &store->types, compare_types));
    return (*first)->number;
}

uint32_t function_call(const struct function *function, union value *values)
{
    uint64_t arguments[] = {(uintptr_t)function->code, (uintptr_t)values};
    return gate_function_call(function->entry, arguments, COUNT_OF(arguments), NULL);
}

const char *trap_name(uint32_t code)
{
    switch (code) {
    case GATE_TRAP_DIVIDE_BY_ZERO:
        return "integer divide by zero";
    case GATE_TRAP_DIVIDE_OVERFLOW:
        return "integer overflow";
    case GATE_TRAP_UNREACHABLE:
        return "unreachable";
    case GATE_TRAP_STACK_OVERFLOW:
        return "call stack exhausted";
    case TRAP_MEMORY_BOUNDS:
        return "out of bounds memory access";
    case TRAP_TABLE_BOUNDS:
        return "out of bounds table access";
    case TRAP_UNDEFINED_ELEMENT:
        return "undefined element";
    case TRAP_NULL_ELEMENT:
        return "uninitialized element";
    case TRAP_SIGNATURE:
        return "indirect call type mismatch";
    case TRAP_CONVERSION:
        return "invalid conversion to integer";
    default:
        return gate_trap_name(code);
    }
}
