/* A query kernel, as a database would compile for
 *
 *     SELECT sum(price * quantity), count(price * quantity) FROM sales WHERE quantity >= 10
 *
 * Columns are laid out as in Apache Arrow: values, and a bitmap in which a clear bit is NULL. A
 * price is a DECIMAL(38, 2): a 128-bit count of hundredths, of at most 38 digits. A result with
 * more digits is an error, never a wrong sum. */
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>

typedef __int128 decimal;

struct total {
    decimal sum;
    int64_t count;
};

/* False on overflow. */
typedef bool kernel_fn(const decimal *prices, const uint8_t *price_bits, const int32_t *quantities,
                       const uint8_t *quantity_bits, int64_t rows, struct total *total);

enum {
    PRICES,
    PRICE_BITS,
    QUANTITIES,
    QUANTITY_BITS,
    ROWS,
    TOTAL,
    PARAMETER_COUNT
};

#define TEN_TO_19 ((decimal)10000000000000000000U)
#define DECIMAL_MAX (TEN_TO_19 * TEN_TO_19 - 1)

struct kernel {
    gate_module *m;
    gate_circuit *c;
    gate_type i1, i8, i32, i64, i128;
    gate_label overflow;
};

static gate_ref load_item(struct kernel *k, gate_type type, uint32_t column, gate_ref index)
{
    gate_ref base = gate_arg(k->c, column);
    return gate_load(k->c, type, gate_element(k->c, type, base, &index, 1, GATE_FLAG_INBOUNDS));
}

static gate_ref is_present(struct kernel *k, uint32_t bitmap, gate_ref row)
{
    gate_circuit *c = k->c;
    gate_ref byte = load_item(k, k->i8, bitmap, gate_lshr(c, row, gate_int(c, k->i64, 3)));
    /* Shift counts are taken modulo the width, which picks the row's bit. */
    return gate_trunc(c, gate_lshr(c, byte, gate_trunc(c, row, k->i8)), k->i1);
}

/* Goes on in a new block if the condition holds. */
static void require(struct kernel *k, gate_ref condition, gate_label otherwise)
{
    gate_label holds = gate_label_new(k->c, NULL);
    gate_branch(k->c, condition, holds, otherwise);
    gate_bind(k->c, holds);
}

static gate_ref decimal_constant(struct kernel *k, decimal value)
{
    uint64_t high = (uint64_t)(value >> 64);
    return gate_const(k->c, gate_constant_bits(k->m, k->i128, (uint64_t)value, high));
}

/* The result of an operation that gives {value, overflowed}, if it is a decimal. */
static gate_ref checked(struct kernel *k, gate_ref pair)
{
    gate_circuit *c = k->c;
    gate_ref value = gate_extract_at(c, pair, 0);
    require(k, gate_not(c, gate_extract_at(c, pair, 1)), k->overflow);
    require(k, gate_ule(c, gate_abs(c, value), decimal_constant(k, DECIMAL_MAX)), k->overflow);
    return value;
}

static void build_body(struct kernel *k, int32_t least_quantity)
{
    gate_circuit *c = k->c;
    gate_ref one = gate_int(c, k->i64, 1);
    gate_var row = gate_var_new(c, "row", gate_int(c, k->i64, 0));
    gate_var count = gate_var_new(c, "count", gate_int(c, k->i64, 0));
    gate_var sum = gate_var_new(c, "sum", decimal_constant(k, 0));
    gate_label test = gate_label_new(c, "test");
    gate_label next = gate_label_new(c, "next");
    gate_label done = gate_label_new(c, "done");
    k->overflow = gate_label_new(c, "overflow");
    gate_jump(c, test);

    gate_bind(c, test);
    gate_ref index = gate_get(c, row);
    require(k, gate_slt(c, index, gate_arg(c, ROWS)), done);

    /* A comparison with NULL is not true, and aggregates pass over NULL. */
    require(k, is_present(k, QUANTITY_BITS, index), next);
    gate_ref quantity = load_item(k, k->i32, QUANTITIES, index);
    require(k, gate_sge(c, quantity, gate_int(c, k->i32, least_quantity)), next);
    require(k, is_present(k, PRICE_BITS, index), next);

    gate_ref price = load_item(k, k->i128, PRICES, index);
    gate_ref amount = checked(k, gate_smul_overflow(c, price, gate_sext(c, quantity, k->i128)));
    gate_set(c, sum, checked(k, gate_sadd_overflow(c, gate_get(c, sum), amount)));
    gate_set(c, count, gate_add(c, gate_get(c, count), one));
    gate_jump(c, next);

    gate_bind(c, next);
    gate_set(c, row, gate_add(c, index, one));
    gate_jump(c, test);

    gate_bind(c, done);
    gate_type total = gate_type_struct(k->m, (gate_type[]){k->i128, k->i64}, 2);
    gate_store(c, gate_field(c, total, gate_arg(c, TOTAL), 0), gate_get(c, sum));
    gate_store(c, gate_field(c, total, gate_arg(c, TOTAL), 1), gate_get(c, count));
    gate_return(c, gate_int(c, k->i1, 1));

    gate_bind(c, k->overflow);
    gate_return(c, gate_int(c, k->i1, 0));
}

static kernel_fn *compile_kernel(gate_jit *jit, int32_t least_quantity)
{
    gate_module *m = gate_module_new("query", NULL);
    struct kernel k = {
        .m = m,
        .i1 = gate_type_int(m, 1),
        .i8 = gate_type_int(m, 8),
        .i32 = gate_type_int(m, 32),
        .i64 = gate_type_int(m, 64),
        .i128 = gate_type_int(m, 128),
    };
    gate_type ptr = gate_type_ptr(m);
    gate_type params[PARAMETER_COUNT] = {ptr, ptr, ptr, ptr, k.i64, ptr};
    k.c = gate_circuit_new(m, "kernel", gate_type_function(m, k.i1, params, PARAMETER_COUNT));
    build_body(&k, least_quantity);
    gate_jit_add(jit, m, NULL);
    gate_module_free(m);
    return (kernel_fn *)gate_jit_lookup(jit, "kernel");
}

static void print_decimal(decimal value)
{
    char text[sizeof "-" + 38 + sizeof "."] = "";
    char *first = text + sizeof text - 1;
    decimal rest = value < 0 ? -value : value;
    for (int place = 0; rest || place < 3; place++, rest /= 10) {
        if (place == 2)
            *--first = '.';
        *--first = (char)('0' + rest % 10);
    }
    printf("%s%s", value < 0 ? "-" : "", first);
}

/* Runs the query over ten rows, of which the last two have these prices. */
static void run(kernel_fn *kernel, decimal ninth, decimal tenth)
{
    /* Row 3 has no price, and row 4 no quantity: what lies under a NULL must not count. */
    decimal prices[] = {1999, 500, -250, DECIMAL_MAX, 700, 1, 12345, 100, ninth, tenth};
    int32_t quantities[] = {10, 9, 20, 50, 99, 1000, -30, 11, 10, 10};
    uint8_t price_bits[] = {0xF7, 0x03};
    uint8_t quantity_bits[] = {0xEF, 0x03};

    struct total total;
    if (kernel(prices, price_bits, quantities, quantity_bits, 10, &total)) {
        print_decimal(total.sum);
        printf(" from %d rows\n", (int)total.count);
    } else {
        puts("numeric overflow");
    }
}

int main(void)
{
    gate_jit *jit = gate_jit_new();
    kernel_fn *kernel = compile_kernel(jit, 10);
    if (kernel) {
        run(kernel, 0, 0);
        run(kernel, TEN_TO_19 * 1000, 1);                /* more than 64 bits */
        run(kernel, DECIMAL_MAX, 0);                     /* a product past 128 bits */
        run(kernel, DECIMAL_MAX / 16, DECIMAL_MAX / 16); /* a sum of 39 digits */
    } else {
        fprintf(stderr, "%s\n", gate_jit_error(jit));
    }
    gate_jit_free(jit);
    return kernel ? EXIT_SUCCESS : EXIT_FAILURE;
}
