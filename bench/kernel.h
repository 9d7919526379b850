/* One loop of about 30 gates, built in each contender's own way, and worked out in C:
 *
 *     for (uint64_t i = 0; i < count; i++) {
 *         uint64_t mixed = (data[i] ^ data[i] >> 7) * 31;
 *         sum = mixed < sum ? sum - mixed : sum + mixed;
 *     }
 */
#ifndef BENCH_KERNEL_H
#define BENCH_KERNEL_H

#include <gate/gate.h>

enum {
    KERNEL_SHIFT = 7,
    KERNEL_FACTOR = 31,
    KERNEL_COUNT = 5
};

typedef uint64_t kernel_fn(const uint64_t *data, uint64_t count);

extern const uint64_t kernel_data[KERNEL_COUNT];

/* Adds a blank circuit of type kernel_fn. */
gate_circuit *kernel_circuit(gate_module *m, const char *name);
/* Adds the loop, with a factor of one's own, to the open block. Gives the sum after it. */
gate_ref kernel_build(gate_circuit *c, gate_ref sum, uint64_t factor);
/* What that comes to on kernel_data. */
uint64_t kernel_evaluate(uint64_t sum, uint64_t factor);
/* Adds a circuit that returns the loop's sum from 0. */
gate_circuit *kernel_add(gate_module *m, const char *name, uint64_t factor);
/* Fails unless this is the code of such a circuit. */
void kernel_check(kernel_fn *code, uint64_t factor);

size_t count_gates(gate_circuit *c);

#endif
