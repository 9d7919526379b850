/* How the cost of building, verifying and scheduling grows with each way of being huge. */
#include "bench.h"
#include "shapes.h"

#include <malloc.h>
#include <stdio.h>

enum {
    GROWTH = 10
};

struct job {
    const struct shape *shape;
    uint32_t size;
    double megabytes;
};

static double megabytes_in_use(void)
{
    struct mallinfo2 info = mallinfo2();
    return (double)(info.uordblks + info.hblkhd) / (1 << 20);
}

static void run(void *user)
{
    struct job *job = user;
    double before = megabytes_in_use();
    gate_module *m = gate_module_new("huge", NULL);
    gate_circuit *c = shape_circuit(m);
    job->shape->build(c, job->size);
    bench_check(gate_circuit_block_count(c) > 0, "%s", gate_module_error(m));
    job->megabytes = megabytes_in_use() - before;
    gate_module_free(m);
}

int main(void)
{
    bench_begin("Building at scale",
                "Building, verifying and scheduling one circuit, beside the same at a tenth of the "
                "size. Memory is what the module and its schedule then hold from `malloc`.");
    for (const struct shape *shape = shapes; shape->name; shape++) {
        struct job jobs[] = {{shape, shape->size, 0}, {shape, shape->size / GROWTH, 0}};
        struct contender contenders[] = {{run, &jobs[0], 0}, {run, &jobs[1], 0}};
        bench_race(contenders, 2);
        char work[80];
        snprintf(work, sizeof work, "%u %s: time", shape->size, shape->name);
        bench_compare(work, contenders[0].seconds, "s", "a tenth", contenders[1].seconds, 0);
        bench_compare("... memory", jobs[0].megabytes, "MB", "a tenth", jobs[1].megabytes, 0);
    }
    return 0;
}
