/* How a whole compile grows with the number of gates, and what a built gate weighs.
 *
 * Each compile has a process to itself, whose peak of resident memory counts LLVM's share too. To
 * count instructions, the program runs itself under cachegrind as `scale count`. */
#include "bench.h"
#include "kernel.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GROWTH = 10,
    WARM_UP_SIZE = 2
};

struct layout {
    const char *name;
    uint32_t size; /* of the larger module, in loops or steps */
    /* Gives what the circuit "f0" must return. */
    uint64_t (*build)(gate_module *m, uint32_t size);
};

struct setting {
    const char *name;
    gate_engine engine;
    uint32_t level;
};

struct cost {
    double seconds;
    double megabytes;
};

static uint64_t factor_of(uint32_t loop)
{
    return KERNEL_FACTOR + 1000003 * (uint64_t)loop;
}

static uint64_t many_circuits(gate_module *m, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        char name[16];
        snprintf(name, sizeof name, "f%u", i);
        kernel_add(m, name, factor_of(i));
    }
    return kernel_evaluate(0, factor_of(0));
}

static uint64_t row_of_loops(gate_module *m, uint32_t size)
{
    gate_circuit *c = kernel_circuit(m, "f0");
    gate_ref sum = gate_int(c, gate_type_int(m, 64), 0);
    uint64_t result = 0;
    for (uint32_t i = 0; i < size; i++) {
        sum = kernel_build(c, sum, factor_of(i));
        result = kernel_evaluate(result, factor_of(i));
    }
    gate_return(c, sum);
    return result;
}

static uint64_t one_block(gate_module *m, uint32_t size)
{
    gate_circuit *c = kernel_circuit(m, "f0");
    gate_type i64 = gate_type_int(m, 64);
    gate_ref value = gate_arg(c, 1);
    uint64_t result = KERNEL_COUNT;
    for (uint32_t i = 0; i < size; i++) {
        gate_ref index = gate_and(c, value, gate_int(c, i64, 3));
        gate_ref item = gate_load(c, i64, gate_element(c, i64, gate_arg(c, 0), &index, 1, 0));
        value = gate_add(c, gate_rotl(c, value, gate_int(c, i64, 1 + i % 63)), item);
        result = (result << (1 + i % 63) | result >> (63 - i % 63)) + kernel_data[result & 3];
    }
    gate_return(c, value);
    return result;
}

static const struct layout layouts[] = {
    {"many circuits", 300, many_circuits},
    {"one circuit of 90 loops", 90, row_of_loops},
    {"one block", 9000, one_block},
    {"one huge circuit of loops", 5000, row_of_loops},
};

static const struct setting settings[] = {
    {"fast engine -O0", GATE_ENGINE_FAST, 0}, {"fast engine -O1", GATE_ENGINE_FAST, 1},
    {"fast engine -O2", GATE_ENGINE_FAST, 2}, {"LLVM -O0", GATE_ENGINE_LLVM, 0},
    {"LLVM -O1", GATE_ENGINE_LLVM, 1},        {"LLVM -O2", GATE_ENGINE_LLVM, 2},
    {"LLVM -O3", GATE_ENGINE_LLVM, 3},
};

enum {
    LAYOUT_COUNT = sizeof layouts / sizeof *layouts,
    SETTING_COUNT = sizeof settings / sizeof *settings
};

static void compile(const struct layout *layout, const struct setting *setting, uint32_t size)
{
    gate_module *m = gate_module_new("scale", NULL);
    uint64_t expected = layout->build(m, size);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, setting->engine);
    gate_options_set_level(options, setting->level);
    gate_jit *jit = gate_jit_new();
    gate_jit_add(jit, m, options);
    kernel_fn *code = gate_jit_lookup(jit, "f0");
    bench_check(code, "%s", gate_jit_error(jit));
    bench_check(code(kernel_data, KERNEL_COUNT) == expected, "%s: a wrong result", layout->name);
    gate_jit_free(jit);
    gate_options_free(options);
    gate_module_free(m);
}

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

/* A small compile comes first, to page in the code that the real one runs. */
static struct cost measure(const struct layout *layout, const struct setting *setting,
                           uint32_t size)
{
    struct cost cost;
    int ends[2];
    bench_check(!pipe(ends), "cannot make a pipe");
    if (!fork()) {
        compile(layout, setting, WARM_UP_SIZE);
        struct cost before = {bench_now(), peak_megabytes()};
        compile(layout, setting, size);
        cost = (struct cost){bench_now() - before.seconds, peak_megabytes() - before.megabytes};
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    close(ends[1]);
    bench_check(read(ends[0], &cost, sizeof cost) == sizeof cost, "%s, %s: the compile failed",
                layout->name, setting->name);
    close(ends[0]);
    wait(NULL);
    return cost;
}

static void keep_best(struct cost *best, struct cost cost)
{
    best->seconds = fmin(best->seconds, cost.seconds);
    best->megabytes = fmin(best->megabytes, cost.megabytes);
}

/* cachegrind reports on each process that ends, and a child's count starts from its parent's. */
static void compile_in_child(const struct layout *layout, const struct setting *setting,
                             uint32_t size)
{
    if (!fork()) {
        if (size)
            compile(layout, setting, size);
        _exit(0);
    }
    int status;
    bench_check(wait(&status) > 0 && !status, "%s, %s: failed", layout->name, setting->name);
}

static void compile_for_counting(void)
{
    for (const struct setting *setting = settings; setting < settings + SETTING_COUNT; setting++)
        for (const struct layout *layout = layouts; layout < layouts + LAYOUT_COUNT; layout++) {
            compile(layout, setting, WARM_UP_SIZE);
            compile_in_child(layout, setting, 0);
            compile_in_child(layout, setting, layout->size / GROWTH);
            compile_in_child(layout, setting, layout->size);
        }
}

static FILE *start_cachegrind(const char *program)
{
    int ends[2];
    bench_check(!pipe(ends), "cannot make a pipe");
    if (!fork()) {
        dup2(ends[1], STDOUT_FILENO);
        execlp("valgrind", "valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no",
               "--cachegrind-out-file=/dev/stdout", program, "count", NULL);
        _exit(1);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

/* The millions of instructions in the next report, or 0 after the last. */
static double read_count(FILE *reports)
{
    static const char label[] = "summary: ";
    for (char line[BUFSIZ]; fgets(line, sizeof line, reports);)
        if (!strncmp(line, label, strlen(label)))
            return strtod(line + strlen(label), NULL) / 1e6;
    return 0;
}

struct growth {
    struct cost small, large;
    double few_instructions, many_instructions;
};

static void count_instructions(const char *program, struct growth growths[][LAYOUT_COUNT])
{
    FILE *reports = start_cachegrind(program);
    for (int setting = 0; setting < SETTING_COUNT; setting++)
        for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
            struct growth *growth = &growths[setting][layout];
            double idle = read_count(reports);
            growth->few_instructions = read_count(reports) - idle;
            growth->many_instructions = read_count(reports) - idle;
            bench_check(growth->many_instructions > 0, "cachegrind has not counted every compile");
        }
    while (read_count(reports) > 0)
        continue;
    fclose(reports);
    int status;
    bench_check(wait(&status) > 0 && !status, "cachegrind has failed");
}

static void measure_growth(const struct layout *layout, const struct setting *setting,
                           struct growth *growth)
{
    growth->small = growth->large = (struct cost){INFINITY, INFINITY};
    for (int round = 0; round < bench_rounds(); round++) {
        keep_best(&growth->small, measure(layout, setting, layout->size / GROWTH));
        keep_best(&growth->large, measure(layout, setting, layout->size));
    }
}

static void print_instructions(const struct growth *growth, int layout, int setting)
{
    char work[80];
    snprintf(work, sizeof work, "Instructions for %s, %s", layouts[layout].name,
             settings[setting].name);
    bench_compare(work, growth->many_instructions, "million", "a tenth", growth->few_instructions,
                  13);
}

static int steepest_layout(const struct growth growths[LAYOUT_COUNT])
{
    int steepest = 0;
    for (int i = 1; i < LAYOUT_COUNT; i++)
        if (growths[i].many_instructions / growths[i].few_instructions >
            growths[steepest].many_instructions / growths[steepest].few_instructions)
            steepest = i;
    return steepest;
}

static size_t bytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

/* Verifying completes each circuit, and so frees its builder. */
static void weigh(const struct layout *layout)
{
    size_t before = bytes_in_use();
    gate_module *m = gate_module_new("scale", NULL);
    layout->build(m, layout->size);
    bench_check(gate_module_verify(m), "%s", gate_module_error(m));
    size_t gates = 0;
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s))
        gates += count_gates(gate_symbol_circuit(m, s));
    char work[80];
    snprintf(work, sizeof work, "Memory for each of %zu gates in %s", gates, layout->name);
    bench_figure(work, (double)(bytes_in_use() - before) / (double)gates, "bytes", 100);
    gate_module_free(m);
}

static void report(const char *program)
{
    struct growth growths[SETTING_COUNT][LAYOUT_COUNT];
    for (int setting = 0; setting < SETTING_COUNT; setting++)
        for (int layout = 0; layout < LAYOUT_COUNT; layout++)
            measure_growth(&layouts[layout], &settings[setting], &growths[setting][layout]);
    count_instructions(program, growths);
    bench_begin("Ten times the gates",
                "Four modules are built and compiled by the JIT on one thread, each beside the\n"
                "same at a tenth of its size. Memory is the growth of the process's peak. The\n"
                "second and third are just short of [huge](compiling.md#huge-circuits); the last\n"
                "is huge at both sizes. First comes the steepest at each level.");
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        int layout = steepest_layout(growths[setting]);
        print_instructions(&growths[setting][layout], layout, setting);
    }
    puts("\nAll of them:\n");
    for (int layout = 0; layout < LAYOUT_COUNT; layout++)
        for (int setting = 0; setting < SETTING_COUNT; setting++) {
            const struct growth *growth = &growths[setting][layout];
            struct cost small = growth->small, large = growth->large;
            print_instructions(growth, layout, setting);
            bench_compare("... time", large.seconds, "s", "a tenth", small.seconds, 13);
            bench_compare("... memory", large.megabytes, "MB", "a tenth", small.megabytes, 11);
        }
    puts("\nOnce built and verified, the same modules hold this much from `malloc`:\n");
    for (int layout = 0; layout < LAYOUT_COUNT; layout++)
        weigh(&layouts[layout]);
}

int main(int count, char **words)
{
    if (count > 1)
        compile_for_counting();
    else
        report(words[0]);
    return 0;
}
