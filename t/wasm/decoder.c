/* Fuzzes the decoder of examples/wasm. The translator trusts it, so whatever it accepts must become
 * circuits that verify and compile. Nothing is run. */
#include "../fuzz/fuzz.h"
#undef COUNT_OF
#include "../../examples/wasm/store.h"

#include <string.h>

struct linker {
    struct store *store;
    const struct module *module;
};

static bool never_called(void *user, struct memory *memory, union value *values)
{
    (void)user, (void)memory, (void)values;
    return false;
}

/* Makes up whatever is asked for. */
static bool resolve(void *user, const struct link *import, struct external *external)
{
    struct store *store = ((struct linker *)user)->store;
    const struct module *module = ((struct linker *)user)->module;
    external->kind = import->kind;
    switch (import->kind) {
    case KIND_FUNCTION:
        external->function = NEW(&store->arena, struct function, 1);
        external->function->signature = module_signature(module, import->index)->text;
        external->function->host = never_called;
        return true;
    case KIND_TABLE:
        return (external->table = table_new(store, module->tables.items[import->index]));
    case KIND_MEMORY:
        return (external->memory = memory_new(store, module->memories.items[import->index]));
    case KIND_GLOBAL:
        external->global = NEW(&store->arena, struct global, 1);
        external->global->declaration = &module->globals.items[import->index];
        return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned choice = 0;
    for (size_t i = 0; i < size; i++)
        choice += data[i];
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_level(options, choice & 2);
    struct store store;
    store_open(&store, options, choice & 1 ? BOUNDS_CHECKS : BOUNDS_GUARD_PAGES);
    if (choice & 4)
        store_allow_interruption(&store);

    struct error error = {""};
    struct linker linker = {&store, module_decode(&store.arena, data, size, &error)};
    if (!linker.module && strncmp(error.message, "at 0x", 5) != 0)
        fuzz_fail("a refusal has its position", error.message, NULL);
    if (linker.module && !instance_new(&store, linker.module, "input", resolve, &linker, &error) &&
        !strstr(error.message, "no room") && !strstr(error.message, "unknown import"))
        fuzz_fail("a valid module compiles, if there is room for it", error.message, NULL);
    fuzz_verified_count += linker.module != NULL;
    store_close(&store);
    return 0;
}

/* Most mutations keep the size, and with it the sections. Opcodes of one type are neighbours. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    size_t way = fuzz_random(&seed, 4), at = fuzz_random(&seed, size);
    if (!size || way == 0)
        return LLVMFuzzerMutate(data, size, room);
    if (way == 1)
        data[at] = data[fuzz_random(&seed, size)];
    else
        data[at] += fuzz_random(&seed, 9) - 4;
    return size;
}
