#include "kernel.h"

#include "bench.h"

const uint64_t kernel_data[KERNEL_COUNT] = {1071, 462, 0x123456789abcdef, 21, 99991};

gate_circuit *kernel_circuit(gate_module *m, const char *name)
{
    gate_type params[] = {gate_type_ptr(m), gate_type_int(m, 64)};
    return gate_circuit_new(m, name, gate_type_function(m, params[1], params, 2));
}

gate_ref kernel_build(gate_circuit *c, gate_ref sum, uint64_t factor)
{
    gate_type i64 = gate_ref_type(c, sum);
    gate_var total = gate_var_new(c, NULL, sum);
    gate_var index = gate_var_new(c, NULL, gate_int(c, i64, 0));
    gate_label test = gate_label_new(c, NULL);
    gate_label body = gate_label_new(c, NULL);
    gate_label done = gate_label_new(c, NULL);
    gate_jump(c, test);

    gate_bind(c, test);
    gate_ref i = gate_get(c, index);
    sum = gate_get(c, total);
    gate_branch(c, gate_ult(c, i, gate_arg(c, 1)), body, done);

    gate_bind(c, body);
    gate_ref item = gate_load(c, i64, gate_element(c, i64, gate_arg(c, 0), &i, 1, 0));
    gate_ref folded = gate_xor(c, item, gate_lshr(c, item, gate_int(c, i64, KERNEL_SHIFT)));
    gate_ref mixed = gate_mul(c, folded, gate_int(c, i64, (int64_t)factor));
    gate_ref is_less = gate_ult(c, mixed, sum);
    gate_ref difference = gate_sub(c, sum, mixed);
    gate_set(c, total, gate_select(c, is_less, difference, gate_add(c, sum, mixed)));
    gate_set(c, index, gate_add(c, i, gate_int(c, i64, 1)));
    gate_jump(c, test);

    gate_bind(c, done);
    return sum;
}

uint64_t kernel_evaluate(uint64_t sum, uint64_t factor)
{
    for (size_t i = 0; i < KERNEL_COUNT; i++) {
        uint64_t mixed = (kernel_data[i] ^ kernel_data[i] >> KERNEL_SHIFT) * factor;
        sum = mixed < sum ? sum - mixed : sum + mixed;
    }
    return sum;
}

gate_circuit *kernel_add(gate_module *m, const char *name, uint64_t factor)
{
    gate_circuit *c = kernel_circuit(m, name);
    gate_return(c, kernel_build(c, gate_int(c, gate_type_int(m, 64), 0), factor));
    return c;
}

void kernel_check(kernel_fn *code, uint64_t factor)
{
    bench_check(code && code(kernel_data, KERNEL_COUNT) == kernel_evaluate(0, factor),
                "the loop gives a wrong sum");
}

size_t count_gates(gate_circuit *c)
{
    size_t count = 0;
    for (gate_ref ref = gate_circuit_entry(c); ref; ref = gate_ref_next(c, ref))
        count++;
    return count;
}
