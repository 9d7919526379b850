/* The example VM's tail-calling handlers beside the same as a computed-goto loop in C. */
#include "../examples/vm/circuits.h"
#include "bench.h"
#include "peers/threaded.h"

#include <math.h>

/* The last expression of each gives the result. */
static const struct program {
    const char *name;
    int32_t result;
    const char *source;
} programs[] = {
    {"Calls: fib(32)", 2178309,
     "(def (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))"
     "(fib 32)"},
    {"Arithmetic: a loop of 10 million rounds", 5000000,
     "(let i 0 (let sign 1 (let sum 0"
     "  (while (< i 10000000) (set sum (- sum (* sign i))) (set sign (- 0 sign)) (set i (+ i 1)))"
     "  sum)))"},
    {"Arrays: a sieve up to 100,000, 40 times", 9592,
     "(def (sieve marks n) (let count 0 (let i 2"
     "  (while (< i n)"
     "    (if (at marks i) (let k (+ i i) (set count (+ count 1))"
     "      (while (< k n) (put marks k 'nil) (set k (+ k i)))))"
     "    (set i (+ i 1)))"
     "  count)))"
     "(let marks (array 100000 'true) (let rounds 39"
     "  (while (< 0 rounds) (sieve marks 100000) (set rounds (- rounds 1)))"
     "  (sieve marks 100000)))"},
    {"Records: binary trees of depth 12, 100 times", 819100,
     "(def (tree d) (if (< d 1) (record left 'nil right 'nil)"
     "                          (record left (tree (- d 1)) right (tree (- d 1)))))"
     "(def (nodes t) (if (. t left) (+ 1 (+ (nodes (. t left)) (nodes (. t right)))) 1))"
     "(let rounds 100 (let total 0"
     "  (while (< 0 rounds) (set total (+ total (nodes (tree 12)))) (set rounds (- rounds 1)))"
     "  total))"},
};

struct job {
    const struct program *program;
    struct vm *vm;
};

static uint32_t last_expression(const struct vm *vm)
{
    return vm->function_count - 1;
}

static void check(const struct job *job, value result)
{
    bench_check(result == BOX(TAG_INTEGER, (uint32_t)job->program->result), "%s gives %#llx",
                job->program->name, (unsigned long long)result);
}

static void by_handlers(void *user)
{
    const struct job *job = user;
    struct vm *vm = job->vm;
    check(job, vm_call(vm, vm_function_value(vm, last_expression(vm)), vm->stack));
}

static void by_computed_goto(void *user)
{
    const struct job *job = user;
    struct vm *vm = job->vm;
    check(job, threaded_run(vm, &vm->code[vm->functions[last_expression(vm)].start], vm->stack));
}

int main(void)
{
    bench_begin(
        "An interpreter's handlers",
        "The example VM runs bytecode with no function compiled. Its handlers come from\n"
        "LLVM at level 2. The peer, `bench/peers/threaded.c`, is the same handlers as a\n"
        "computed-goto loop under gcc -O2; the two share the slow paths and the collector.");
    size_t count = sizeof programs / sizeof *programs;
    double ours = 1, theirs = 1;
    for (size_t i = 0; i < count; i++) {
        struct job job = {&programs[i], vm_new(false)};
        vm_parse(job.vm, programs[i].source);
        tiers_start(job.vm, (struct jit_settings){.engine = GATE_ENGINE_LLVM, .level = 2});
        bench_check(vm_run_program(job.vm), "%s throws", programs[i].name);
        struct contender contenders[] = {{by_handlers, &job, 0}, {by_computed_goto, &job, 0}};
        bench_race(contenders, 2);
        bench_compare(programs[i].name, contenders[0].seconds, "s", "computed goto",
                      contenders[1].seconds, 0);
        ours *= pow(contenders[0].seconds, 1.0 / count);
        theirs *= pow(contenders[1].seconds, 1.0 / count);
        tiers_stop(job.vm);
        vm_free(job.vm);
    }
    bench_compare("Geometric mean", ours, "s", "computed goto", theirs, 1);
    return 0;
}
