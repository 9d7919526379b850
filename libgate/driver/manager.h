/* The pass manager. It runs a table of passes, and it alone orders, repeats, skips, times, dumps
 * and verifies them. */
#ifndef LIBGATE_DRIVER_MANAGER_H
#define LIBGATE_DRIVER_MANAGER_H

#include "engine/engine.h"
#include "opt/pass.h"

/* How a row that holds other rows runs them. */
enum grouping {
    RUN_ONCE,
    RUN_AS_PHASE,      /* once, and the user hears its time */
    RUN_EACH_CIRCUIT,  /* all of them on one circuit, then all on the next */
    RUN_CALLEES_FIRST, /* the same, from the leaves of the call graph up */
    RUN_REPEATEDLY     /* until a round changes nothing, or there have been enough */
};

/* What a row's condition may ask about. */
struct progress {
    struct pass *pass;
    uint32_t round;    /* of the innermost repetition, from 0 */
    bool changed;      /* by an earlier row of the same group, in this round */
    bool is_unsettled; /* the last repetition in this group was still changing things when it ended
                        */
};

enum {
    ROW_OPCODES = 8,
    FOR_LLVM = 1 << GATE_ENGINE_LLVM,
    FOR_INTERP = 1 << GATE_ENGINE_INTERP,
    FOR_FAST = 1 << GATE_ENGINE_FAST
};

/* A pass, or a group of rows. A field that is left out sets no condition. A pass works on one graph
 * if it stands in a group that goes through the circuits, and on the whole module otherwise. */
struct row {
    const char *name;
    bool (*run)(struct pass *pass);
    uint8_t keeps;              /* KEEPS_ bits */
    uint8_t needs[ROW_OPCODES]; /* a graph with none of these opcodes is skipped */
    uint8_t from_level;
    uint8_t engines; /* FOR_ bits: of the graph's engine, or else of the one that was asked for */
    bool is_local;   /* it adds no symbol and reads no other circuit, so threads may share it out */
    bool (*when)(const struct progress *progress);

    const struct row *rows; /* ends with an empty one */
    uint8_t grouping;
    uint8_t rounds;
    uint8_t rounds_per_level; /* so many more for each level above 1 */
};

#define ROWS(...) .rows = ((const struct row[]){__VA_ARGS__, {0}})
#define PHASE(...) .grouping = RUN_AS_PHASE, ROWS(__VA_ARGS__)
#define EACH_CIRCUIT(...) .grouping = RUN_EACH_CIRCUIT, ROWS(__VA_ARGS__)
#define CALLEES_FIRST(...) .grouping = RUN_CALLEES_FIRST, ROWS(__VA_ARGS__)
#define REPEAT(...) .grouping = RUN_REPEATEDLY, ROWS(__VA_ARGS__)

/* One run of the manager. */
struct job {
    struct module *module;
    const struct pass_settings *settings;
    struct graph *only;      /* if set, no other circuit changes, and no pass sees the module */
    struct compile *compile; /* NULL for passes that run in place */
    gate_engine engine;      /* the one that was asked for */
};

/* Whether the options or the environment ask to verify after each pass. */
bool manager_verifies(const gate_options *options);
/* Runs the rows until one fails or the compile is cancelled. False, with the module's error. */
bool manager_run(const struct job *job, const struct row *rows);
/* Whether one of the rows, at any depth, has the name. */
bool manager_has_row(const struct row *rows, const char *name);

#endif
