/* Each shape works out its result in C while it builds. */
#include "shapes.h"

#include <stdlib.h>

enum {
    LIVE_BLOCKS = 100
};

gate_circuit *shape_circuit(gate_module *m)
{
    gate_type i64 = gate_type_int(m, 64);
    return gate_circuit_new(m, "f", gate_type_function(m, i64, &i64, 1));
}

static gate_ref number(gate_circuit *c, uint64_t value)
{
    return gate_int(c, gate_type_int(gate_circuit_module(c), 64), (int64_t)value);
}

static gate_label *new_labels(gate_circuit *c, uint32_t count)
{
    gate_label *labels = calloc(count, sizeof(gate_label));
    if (!labels)
        abort();
    for (uint32_t i = 0; i < count; i++)
        labels[i] = gate_label_new(c, NULL);
    return labels;
}

static uint64_t chain_of_values(gate_circuit *c, uint32_t size)
{
    gate_ref x = gate_arg(c, 0);
    gate_ref value = x;
    uint64_t result = SHAPE_ARGUMENT;
    for (uint32_t i = 0; i < size / 2; i++) {
        value = gate_xor(c, gate_mul(c, value, x), x);
        result = result * SHAPE_ARGUMENT ^ SHAPE_ARGUMENT;
    }
    gate_return(c, value);
    return result;
}

static uint64_t chain_of_effects(gate_circuit *c, uint32_t size)
{
    gate_type i64 = gate_type_int(gate_circuit_module(c), 64);
    gate_ref slot = gate_slot(c, i64, 0);
    gate_store(c, slot, gate_arg(c, 0));
    for (uint32_t i = 0; i < size / 3; i++)
        gate_store(c, slot, gate_add(c, gate_load(c, i64, slot), gate_arg(c, 0)));
    gate_return(c, gate_load(c, i64, slot));
    return (uint64_t)(size / 3 + 1) * SHAPE_ARGUMENT;
}

/* Adds the argument to a variable if that is below a bound: three blocks. */
static uint64_t add_diamond(gate_circuit *c, gate_var var, uint64_t value, uint64_t bound)
{
    gate_label then = gate_label_new(c, NULL);
    gate_label after = gate_label_new(c, NULL);
    gate_branch(c, gate_ult(c, gate_get(c, var), number(c, bound)), then, after);
    gate_bind(c, then);
    gate_set(c, var, gate_add(c, gate_get(c, var), gate_arg(c, 0)));
    gate_jump(c, after);
    gate_bind(c, after);
    return value < bound ? value + SHAPE_ARGUMENT : value;
}

static uint64_t row_of_blocks(gate_circuit *c, uint32_t size)
{
    gate_var var = gate_var_new(c, "v", gate_arg(c, 0));
    uint64_t result = SHAPE_ARGUMENT;
    for (uint64_t i = 0; i <= size / 3; i++)
        result = add_diamond(c, var, result, i * 10);
    gate_return(c, gate_get(c, var));
    return result;
}

static uint64_t wide_switch(gate_circuit *c, uint32_t size)
{
    gate_var var = gate_var_new(c, "v", number(c, 0));
    gate_label done = gate_label_new(c, "done");
    gate_ref choice = gate_switch(c, gate_arg(c, 0), done, 0);
    for (uint64_t i = 0; i < size; i++) {
        gate_label arm = gate_label_new(c, NULL);
        gate_switch_case(c, choice, number(c, i), arm, 0);
        gate_bind(c, arm);
        gate_set(c, var, gate_add(c, gate_arg(c, 0), number(c, i * i)));
        gate_jump(c, done);
    }
    gate_bind(c, done);
    gate_return(c, gate_get(c, var));
    return SHAPE_ARGUMENT + (uint64_t)SHAPE_ARGUMENT * SHAPE_ARGUMENT;
}

/* Each join sets a new variable, and reads the one that was set LIVE_BLOCKS joins before. */
static uint64_t many_variables(gate_circuit *c, uint32_t size)
{
    gate_var vars[LIVE_BLOCKS];
    uint64_t values[LIVE_BLOCKS];
    gate_var sum = gate_var_new(c, "sum", gate_arg(c, 0));
    uint64_t result = SHAPE_ARGUMENT;
    for (uint32_t i = 0; i < size; i++) {
        uint32_t k = i % LIVE_BLOCKS;
        if (i >= LIVE_BLOCKS) {
            gate_set(c, sum, gate_xor(c, gate_get(c, sum), gate_get(c, vars[k])));
            result ^= values[k];
        }
        vars[k] = gate_var_new(c, NULL, gate_add(c, gate_get(c, sum), number(c, i)));
        values[k] = add_diamond(c, vars[k], result + i, 1000);
    }
    gate_return(c, gate_get(c, sum));
    return result;
}

/* The innermost loop counts to the argument; each of the others goes round until a higher count. */
static uint64_t nested_loops(gate_circuit *c, uint32_t size)
{
    gate_var count = gate_var_new(c, "count", number(c, 0));
    gate_label *headers = new_labels(c, size);
    for (uint32_t i = 0; i < size; i++) {
        gate_jump(c, headers[i]);
        gate_bind(c, headers[i]);
    }
    gate_set(c, count, gate_add(c, gate_get(c, count), number(c, 1)));
    for (uint32_t i = 0; i < size; i++) {
        gate_label after = gate_label_new(c, NULL);
        gate_ref bound = gate_add(c, gate_arg(c, 0), number(c, i));
        gate_branch(c, gate_ult(c, gate_get(c, count), bound), headers[size - 1 - i], after);
        gate_bind(c, after);
    }
    gate_return(c, gate_get(c, count));
    free((void *)headers);
    return SHAPE_ARGUMENT + size - 1;
}

/* Tests inside tests, so that the dominator tree is deep, and all their exits meet in one block. */
static uint64_t nested_tests(gate_circuit *c, uint32_t size)
{
    gate_var var = gate_var_new(c, "v", gate_arg(c, 0));
    gate_label done = gate_label_new(c, "done");
    uint64_t result = SHAPE_ARGUMENT;
    for (uint32_t i = 0; i < size; i++) {
        gate_label inside = gate_label_new(c, NULL);
        gate_branch(c, gate_eq(c, gate_get(c, var), number(c, 0)), done, inside);
        gate_bind(c, inside);
        gate_set(c, var, gate_mul(c, gate_get(c, var), gate_arg(c, 0)));
        result *= SHAPE_ARGUMENT;
    }
    gate_jump(c, done);
    gate_bind(c, done);
    gate_return(c, gate_get(c, var));
    return result;
}

const struct shape shapes[] = {
    {"gates in a chain", 1000000, chain_of_values},
    {"gates in a chain of effects", 1000000, chain_of_effects},
    {"blocks in a row", 100000, row_of_blocks},
    {"cases of a switch", 100000, wide_switch},
    {"variables across as many joins", 10000, many_variables},
    {"nested loops", 1000, nested_loops},
    {"nested tests", 50000, nested_tests},
    {0},
};
