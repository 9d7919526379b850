/* A query kernel, as a database would compile for
 *
 *     SELECT sum(price * quantity), count(price * quantity) FROM sales WHERE quantity >= 10
 *
 * Columns are laid out as in Apache Arrow: values, and a bitmap in which a clear bit is NULL. A
 * price is a DECIMAL(38, 2): a 128-bit count of hundredths, of at most 38 digits. A result with
 * more digits is an error, never a wrong sum.
 *
 * The filter takes eight rows at once, as a vector, and leaves a bit for each that is to be summed.
 * The kernel is compiled twice, as the two tiers of a database would. */
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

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

enum {
    BATCH = 8 /* the rows of one byte of a bitmap */
};

#define TEN_TO_19 ((decimal)10000000000000000000U)
#define DECIMAL_MAX (TEN_TO_19 * TEN_TO_19 - 1)

struct kernel {
    gate_module *m;
    gate_circuit *c;
    gate_type i1, i8, i32, i64, i128;
    gate_label overflow;
};

static gate_ref item_address(struct kernel *k, gate_type type, uint32_t column, gate_ref index)
{
    return gate_element(k->c, type, gate_arg(k->c, column), &index, 1, GATE_FLAG_INBOUNDS);
}

static gate_ref load_item(struct kernel *k, gate_type type, uint32_t column, gate_ref index)
{
    return gate_load(k->c, type, item_address(k, type, column, index));
}

/* A bit for each row of the batch at `first` that passes. A comparison with NULL is not true, and
 * aggregates pass over NULL. The mask keeps the last batch from reading past the column. */
static gate_ref filter(struct kernel *k, gate_ref first, int32_t least_quantity)
{
    gate_circuit *c = k->c;
    gate_type quantities = gate_type_vector(k->m, k->i32, BATCH);
    gate_ref byte = gate_udiv(c, first, gate_int(c, k->i64, BATCH));
    gate_ref count =
        gate_umin(c, gate_sub(c, gate_arg(c, ROWS), first), gate_int(c, k->i64, BATCH));
    gate_ref exist = gate_not(c, gate_trunc(c, gate_shl(c, gate_int(c, k->i64, -1), count), k->i8));
    gate_ref present = gate_and(c, exist, load_item(k, k->i8, QUANTITY_BITS, byte));
    present = gate_and(c, present, load_item(k, k->i8, PRICE_BITS, byte));

    gate_ref mask = gate_bitcast(c, present, gate_type_vector(k->m, k->i1, BATCH));
    gate_ref batch = gate_masked_load(c, quantities, item_address(k, k->i32, QUANTITIES, first),
                                      mask, gate_access_plain(k->m));
    gate_ref least = gate_splat(c, gate_int(c, k->i32, least_quantity), quantities);
    return gate_and(c, present, gate_bitcast(c, gate_sge(c, batch, least), k->i8));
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
    gate_var first = gate_var_new(c, "first", gate_int(c, k->i64, 0));
    gate_var passed = gate_var_new(c, "passed", gate_int(c, k->i8, 0));
    gate_var count = gate_var_new(c, "count", gate_int(c, k->i64, 0));
    gate_var sum = gate_var_new(c, "sum", decimal_constant(k, 0));
    gate_label batch = gate_label_new(c, "batch");
    gate_label row = gate_label_new(c, "row");
    gate_label next = gate_label_new(c, "next");
    gate_label done = gate_label_new(c, "done");
    k->overflow = gate_label_new(c, "overflow");
    gate_jump(c, batch);

    gate_bind(c, batch);
    require(k, gate_slt(c, gate_get(c, first), gate_arg(c, ROWS)), done);
    gate_set(c, passed, filter(k, gate_get(c, first), least_quantity));
    gate_jump(c, row);

    gate_bind(c, row);
    gate_ref bits = gate_get(c, passed);
    require(k, gate_ne(c, bits, gate_int(c, k->i8, 0)), next);
    gate_ref index = gate_add(c, gate_get(c, first), gate_zext(c, gate_ctz(c, bits), k->i64));
    gate_ref quantity = gate_sext(c, load_item(k, k->i32, QUANTITIES, index), k->i128);
    gate_ref amount =
        checked(k, gate_smul_overflow(c, load_item(k, k->i128, PRICES, index), quantity));
    gate_set(c, sum, checked(k, gate_sadd_overflow(c, gate_get(c, sum), amount)));
    gate_set(c, count, gate_add(c, gate_get(c, count), gate_int(c, k->i64, 1)));
    gate_set(c, passed, gate_and(c, bits, gate_sub(c, bits, gate_int(c, k->i8, 1))));
    gate_jump(c, row);

    gate_bind(c, next);
    gate_set(c, first, gate_add(c, gate_get(c, first), gate_int(c, k->i64, BATCH)));
    gate_jump(c, batch);

    gate_bind(c, done);
    gate_type total = gate_type_struct(k->m, (gate_type[]){k->i128, k->i64}, 2);
    gate_store(c, gate_field(c, total, gate_arg(c, TOTAL), 0), gate_get(c, sum));
    gate_store(c, gate_field(c, total, gate_arg(c, TOTAL), 1), gate_get(c, count));
    gate_return(c, gate_int(c, k->i1, 1));

    gate_bind(c, k->overflow);
    gate_return(c, gate_int(c, k->i1, 0));
}

static kernel_fn *compile_kernel(gate_jit *jit, gate_engine engine, int32_t least_quantity)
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
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_jit_add(jit, m, options);
    gate_options_free(options);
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

static double milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool run_tier(gate_engine engine)
{
    gate_jit *jit = gate_jit_new();
    double start = milliseconds();
    kernel_fn *kernel = compile_kernel(jit, engine, 10);
    if (kernel) {
        fprintf(stderr, "%s: ready in %.2f ms\n", gate_engine_name(engine), milliseconds() - start);
        run(kernel, 0, 0);
        run(kernel, TEN_TO_19 * 1000, 1);                /* more than 64 bits */
        run(kernel, DECIMAL_MAX, 0);                     /* a product past 128 bits */
        run(kernel, DECIMAL_MAX / 16, DECIMAL_MAX / 16); /* a sum of 39 digits */
    } else {
        fprintf(stderr, "%s\n", gate_jit_error(jit));
    }
    gate_jit_free(jit);
    return kernel;
}

int main(void)
{
    return run_tier(GATE_ENGINE_FAST) && run_tier(GATE_ENGINE_LLVM) ? EXIT_SUCCESS : EXIT_FAILURE;
}
