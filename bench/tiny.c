/* The latency of one small function: building it, and getting its machine code from a JIT. */
#include "bench.h"
#include "kernel.h"
#include "peers/peers.h"

#include <stdio.h>

struct way {
    void (*once)(struct way *way);
    int repeats; /* in one round, so that it lasts about a tenth of a second */
    gate_engine engine;
    gate_jit *jit;
    gate_options *options;
    struct lljit *lljit;
    char name[16];
    unsigned serial;
};

static const char *next_name(struct way *way)
{
    snprintf(way->name, sizeof way->name, "f%u", way->serial++);
    return way->name;
}

static void by_builder(struct way *way)
{
    (void)way;
    gate_module *m = gate_module_new("tiny", NULL);
    gate_circuit *c = kernel_add(m, "f", KERNEL_FACTOR);
    bench_check(gate_circuit_block_count(c) > 0, "the loop does not verify");
    gate_module_free(m);
}

static void by_jit(struct way *way)
{
    gate_module *m = gate_module_new("tiny", NULL);
    kernel_add(m, next_name(way), KERNEL_FACTOR);
    gate_unit unit = gate_jit_add(way->jit, m, way->options);
    gate_module_free(m);
    kernel_check(gate_jit_lookup(way->jit, way->name), KERNEL_FACTOR);
    bench_check(gate_jit_circuit_engine(way->jit, unit, 0) == way->engine,
                "another engine compiled the loop");
}

static void by_llvm(struct way *way)
{
    (void)way;
    peer_llvm_build();
}

static void by_lljit(struct way *way)
{
    peer_lljit_compile(way->lljit, next_name(way));
}

static void by_gccjit(struct way *way)
{
    (void)way;
    peer_gccjit_compile();
}

static void repeat(void *user)
{
    struct way *way = user;
    for (int i = 0; i < way->repeats; i++)
        way->once(way);
}

static struct way jit_way(int repeats, gate_engine engine, uint32_t level)
{
    struct way way = {by_jit, repeats, engine, .jit = gate_jit_new(),
                      .options = gate_options_new()};
    gate_options_set_engine(way.options, engine);
    gate_options_set_level(way.options, level);
    return way;
}

static void begin(void)
{
    gate_module *m = gate_module_new("tiny", NULL);
    size_t gates = count_gates(kernel_add(m, "f", KERNEL_FACTOR));
    gate_module_free(m);
    char method[600];
    snprintf(
        method, sizeof method,
        "A loop of %zu gates (`bench/kernel.h`), each time in a new module. A JIT's time runs\n"
        "from the first builder call to the end of one checked call of the code. The JITs live\n"
        "on and keep their code, except for libgccjit. LLJIT is driven through LLVM-C with one\n"
        "context and without the verifier; \"bare\" means no passes and code generation at\n"
        "level 0, which is its quickest.",
        gates);
    bench_begin("One small function", method);
}

enum {
    BUILD,
    LLVM_BUILD,
    FAST,
    FAST_O2,
    JIT_O0,
    LLJIT_BARE,
    LLJIT_NO_PASSES,
    JIT_O2,
    LLJIT_O2,
    GCCJIT,
    WAY_COUNT
};

static const struct {
    const char *work;
    int way;
    const char *peer;
    int peer_way;
    double most;
} rows[] = {
    {"Build, verify and schedule", BUILD, "LLVM-C, build and verify", LLVM_BUILD, 1},
    {"Fast engine, -O0", FAST, "bare LLJIT", LLJIT_BARE, 1 / 20.0},
    {"Fast engine, -O0", FAST, "LLJIT, no passes, level 2", LLJIT_NO_PASSES, 0},
    {"Fast engine, -O2", FAST_O2, "bare LLJIT", LLJIT_BARE, 0},
    {"LLVM engine, -O0", JIT_O0, "bare LLJIT", LLJIT_BARE, 1.1},
    {"LLVM engine, -O2", JIT_O2, "LLJIT, `default<O2>`", LLJIT_O2, 0.6},
    {"LLVM engine, -O2", JIT_O2, "libgccjit -O2", GCCJIT, 1 / 4.0},
};

int main(void)
{
    struct way ways[WAY_COUNT] = {
        [BUILD] = {.once = by_builder, .repeats = 10000},
        [LLVM_BUILD] = {.once = by_llvm, .repeats = 10000},
        [FAST] = jit_way(2000, GATE_ENGINE_FAST, 0),
        [FAST_O2] = jit_way(2000, GATE_ENGINE_FAST, 2),
        [JIT_O0] = jit_way(200, GATE_ENGINE_LLVM, 0),
        [LLJIT_BARE] = {by_lljit, 200, .lljit = peer_lljit_new(NULL, 0)},
        [LLJIT_NO_PASSES] = {by_lljit, 50, .lljit = peer_lljit_new(NULL, 2)},
        [JIT_O2] = jit_way(30, GATE_ENGINE_LLVM, 2),
        [LLJIT_O2] = {by_lljit, 30, .lljit = peer_lljit_new("default<O2>", 2)},
        [GCCJIT] = {.once = by_gccjit, .repeats = 5},
    };
    struct contender contenders[WAY_COUNT];
    for (int i = 0; i < WAY_COUNT; i++)
        contenders[i] = (struct contender){.run = repeat, .user = &ways[i]};
    bench_race(contenders, WAY_COUNT);

    begin();
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        int ours = rows[i].way;
        int theirs = rows[i].peer_way;
        bench_compare(rows[i].work, contenders[ours].seconds / ways[ours].repeats, "s",
                      rows[i].peer, contenders[theirs].seconds / ways[theirs].repeats,
                      rows[i].most);
    }
    for (int i = 0; i < WAY_COUNT; i++) {
        gate_jit_free(ways[i].jit);
        gate_options_free(ways[i].options);
        if (ways[i].lljit)
            peer_lljit_free(ways[i].lljit);
    }
    return 0;
}
