/* Fuzzes the reader and the loader of objects. No code that they load is run. */
#include "fuzz.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

static bool has_hooks(const uint8_t *data, size_t size)
{
    return memmem(data, size, ".init_array", strlen(".init_array")) ||
           memmem(data, size, ".fini_array", strlen(".fini_array"));
}

/* An object of another size than its stamp says has been through a tool, and is read as it is. So
 * one more byte lets damage get past the stamp. */
static gate_unit add_unstamped(gate_jit *jit, const uint8_t *data, size_t size)
{
    uint8_t *copy = calloc(size + 1, 1);
    gate_unit unit = gate_jit_add_object(jit, memcpy(copy, data, size), size + 1);
    free(copy);
    return unit;
}

static void look_around(gate_jit *jit)
{
    char *code = gate_jit_lookup(jit, "run");
    for (size_t offset = 0; code && offset < 256; offset += 8) {
        const char *name = gate_jit_circuit_at(jit, code + offset);
        const char *file = gate_jit_source_file_at(jit, code + offset);
        if ((name && !gate_jit_unit_at(jit, code + offset)) || (file && !name))
            fuzz_fail("a position lies in a circuit, and that in a unit", name, file);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static int64_t anything;
    if (!size || has_hooks(data, size))
        return 0;
    gate_jit *jit = gate_jit_new();
    gate_jit_set_gdb(jit, true);
    gate_jit_define(jit, "imported", &anything);
    gate_unit unit = add_unstamped(jit, data, size);
    const char *error = gate_jit_error(jit);
    if (unit ? error != NULL : !error || !*error)
        fuzz_fail("an object is loaded, or refused for a reason", error, NULL);
    fuzz_verified_count += !!unit;
    /* A thread's copy of a variable can be as large as the object likes. */
    if (unit && !memmem(data, size, ".tbss", strlen(".tbss")))
        look_around(jit);
    gate_jit_free(jit);
    return 0;
}

/* Offsets hold an object together, so most mutations change a field in place. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const uint64_t edges[] = {0,          1,          0x7f,       0xff,      SHN_ABS,
                                     SHN_COMMON, 0x7fffffff, 0x80000000, 1UL << 32, 1UL << 40,
                                     INT64_MAX,  1UL << 63,  -8UL,       -1UL};
    size_t width = (size_t)1 << fuzz_random(&seed, 4);
    if (size < width || !fuzz_random(&seed, 16))
        return LLVMFuzzerMutate(data, size, room);
    uint8_t *field = data + fuzz_random(&seed, size / width) * width;
    uint64_t value = 0;
    memcpy(&value, field, width);
    const uint64_t choices[] = {edges[fuzz_random(&seed, COUNT_OF(edges))], fuzz_random(&seed, 48),
                                value + fuzz_random(&seed, 17) - 8,
                                value ^ UINT64_C(1) << fuzz_random(&seed, 8 * width)};
    memcpy(field, &choices[fuzz_random(&seed, COUNT_OF(choices))], width);
    return size;
}
