/* Edits of a constant that has very many uses. */
#include "bench.h"

#include <gate/gate.h>
#include <math.h>
#include <stdlib.h>

enum {
    USES = 1000000,
    GROWTH = 10
};

struct times {
    double replacing;
    double erasing;
};

static size_t count_uses(gate_circuit *c, gate_ref ref)
{
    size_t count = 0;
    for (gate_use use = gate_ref_first_use(c, ref); use; use = gate_use_next(c, use))
        count++;
    return count;
}

/* Half the uses are stores, and half are pure gates, which have to be hashed again. */
static void measure(size_t uses, struct times *best)
{
    gate_module *m = gate_module_new("uses", NULL);
    gate_type i64 = gate_type_int(m, 64), ptr = gate_type_ptr(m);
    gate_circuit *c = gate_circuit_new(m, "f", gate_type_function(m, gate_type_void(m), &ptr, 1));
    gate_ref old = gate_int(c, i64, 7), new = gate_int(c, i64, 9);
    gate_ref *users = malloc(uses * sizeof *users);
    bench_check(users, "out of memory");
    for (size_t i = 0; i < uses; i += 2) {
        users[i] = gate_store(c, gate_arg(c, 0), old);
        users[i + 1] = gate_xor(c, gate_load(c, i64, gate_arg(c, 0)), old);
    }
    gate_return_void(c);
    bench_check(count_uses(c, old) == uses, "the constant lacks uses");

    double start = bench_now();
    gate_ref_replace_uses(c, old, new);
    best->replacing = fmin(best->replacing, bench_now() - start);
    bench_check(!count_uses(c, old) && count_uses(c, new) == uses, "not every use has moved");

    start = bench_now();
    for (size_t i = 0; i < uses; i++)
        gate_ref_erase(c, users[i]);
    best->erasing = fmin(best->erasing, bench_now() - start);
    bench_check(!count_uses(c, new) && gate_module_verify(m), "not every use is gone");
    free(users);
    gate_module_free(m);
}

int main(void)
{
    struct times small = {INFINITY, INFINITY}, large = small;
    for (int round = 0; round < bench_rounds(); round++) {
        measure(USES / GROWTH, &small);
        measure(USES, &large);
    }
    bench_begin(
        "A million uses",
        "One constant is used by a million gates, half of them pure. Quadratic growth would be\n"
        "100x.");
    bench_compare("Replacing all its uses", large.replacing, "s", "a tenth", small.replacing, 0);
    bench_compare("Erasing its users one by one", large.erasing, "s", "a tenth", small.erasing, 0);
    return 0;
}
