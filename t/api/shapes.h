/* Circuits that are huge in one way each, for the test of sizes and the benchmark of scaling. */
#ifndef GATE_T_SHAPES_H
#define GATE_T_SHAPES_H

#include <gate/gate.h>

struct shape {
    const char *name;
    uint32_t size; /* the one that libgate promises to handle */
    /* Fills a blank `i64 (i64)`, and gives what it returns for the argument SHAPE_ARGUMENT. */
    uint64_t (*build)(gate_circuit *c, uint32_t size);
};

enum {
    SHAPE_ARGUMENT = 77
};

/* The last has no name. */
extern const struct shape shapes[];

/* Adds the blank circuit "f" that a shape fills. */
gate_circuit *shape_circuit(gate_module *m);

#endif
