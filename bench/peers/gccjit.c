#include "../bench.h"
#include "../kernel.h"
#include "peers.h"

#include <libgccjit.h>

#define VALUE(variable) gcc_jit_lvalue_as_rvalue(variable)
#define BINARY(op, a, b) gcc_jit_context_new_binary_op(c, NULL, GCC_JIT_BINARY_OP_##op, u64, a, b)
#define LESS(a, b) gcc_jit_context_new_comparison(c, NULL, GCC_JIT_COMPARISON_LT, a, b)
#define NUMBER(n) gcc_jit_context_new_rvalue_from_int(c, u64, n)

static void build(gcc_jit_context *c)
{
    gcc_jit_type *u64 = gcc_jit_context_get_int_type(c, 8, false);
    gcc_jit_param *params[] = {
        gcc_jit_context_new_param(c, NULL, gcc_jit_type_get_pointer(u64), "data"),
        gcc_jit_context_new_param(c, NULL, u64, "count")};
    gcc_jit_function *f =
        gcc_jit_context_new_function(c, NULL, GCC_JIT_FUNCTION_EXPORTED, u64, "f", 2, params, 0);
    gcc_jit_lvalue *i = gcc_jit_function_new_local(f, NULL, u64, "i");
    gcc_jit_lvalue *sum = gcc_jit_function_new_local(f, NULL, u64, "sum");
    gcc_jit_lvalue *mixed = gcc_jit_function_new_local(f, NULL, u64, "mixed");
    gcc_jit_block *entry = gcc_jit_function_new_block(f, NULL);
    gcc_jit_block *test = gcc_jit_function_new_block(f, NULL);
    gcc_jit_block *body = gcc_jit_function_new_block(f, NULL);
    gcc_jit_block *less = gcc_jit_function_new_block(f, NULL);
    gcc_jit_block *more = gcc_jit_function_new_block(f, NULL);
    gcc_jit_block *done = gcc_jit_function_new_block(f, NULL);

    gcc_jit_block_add_assignment(entry, NULL, i, NUMBER(0));
    gcc_jit_block_add_assignment(entry, NULL, sum, NUMBER(0));
    gcc_jit_block_end_with_jump(entry, NULL, test);
    gcc_jit_block_end_with_conditional(
        test, NULL, LESS(VALUE(i), gcc_jit_param_as_rvalue(params[1])), body, done);

    gcc_jit_rvalue *item = VALUE(
        gcc_jit_context_new_array_access(c, NULL, gcc_jit_param_as_rvalue(params[0]), VALUE(i)));
    gcc_jit_rvalue *folded = BINARY(BITWISE_XOR, item, BINARY(RSHIFT, item, NUMBER(KERNEL_SHIFT)));
    gcc_jit_block_add_assignment(body, NULL, mixed, BINARY(MULT, folded, NUMBER(KERNEL_FACTOR)));
    gcc_jit_block_add_assignment(body, NULL, i, BINARY(PLUS, VALUE(i), NUMBER(1)));
    gcc_jit_block_end_with_conditional(body, NULL, LESS(VALUE(mixed), VALUE(sum)), less, more);
    gcc_jit_block_add_assignment(less, NULL, sum, BINARY(MINUS, VALUE(sum), VALUE(mixed)));
    gcc_jit_block_end_with_jump(less, NULL, test);
    gcc_jit_block_add_assignment(more, NULL, sum, BINARY(PLUS, VALUE(sum), VALUE(mixed)));
    gcc_jit_block_end_with_jump(more, NULL, test);
    gcc_jit_block_end_with_return(done, NULL, VALUE(sum));
}

void peer_gccjit_compile(void)
{
    gcc_jit_context *context = gcc_jit_context_acquire();
    gcc_jit_context_set_int_option(context, GCC_JIT_INT_OPTION_OPTIMIZATION_LEVEL, 2);
    build(context);
    gcc_jit_result *result = gcc_jit_context_compile(context);
    bench_check(result, "libgccjit failed");
    kernel_check(gcc_jit_result_get_code(result, "f"), KERNEL_FACTOR);
    gcc_jit_result_release(result);
    gcc_jit_context_release(context);
}
