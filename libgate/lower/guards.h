/* The exits of guards. */
#ifndef LIBGATE_LOWER_GUARDS_H
#define LIBGATE_LOWER_GUARDS_H

#include "lower/frames.h"

/* One call of the deoptimiser, in the table of sites. Only generated code of the same unit reads
 * what follows `site`, so that may change from one release to the next. */
struct step_record {
    struct site_record site;
    uint32_t gathered; /* in the first step: the list of the values of all */
    uint32_t id;
    uint32_t first; /* the word of the frame where its values start */
    uint32_t count;
    uint32_t result;       /* the word that is emptied if an exception is pending */
    uint32_t unused_bits;  /* of what the deoptimiser gives */
    uint32_t destinations; /* the list of the words that get it */
    uint32_t next;         /* or 0 */
};

/* The words that an exit captures; its values follow. */
enum {
    CAPTURED_STEP,
    CAPTURED_GLUE,
    CAPTURED_VALUES
};

/* Turns the guards, whose states are flat, into branches to exits. */
void lower_exits(struct framing *f);
/* The module's circuit `func(ptr, i32) -> i64`, of a frame and the offset of what an exit has
 * captured there. It takes the exit's steps with the frame linked, and gives the last result. */
symbol_id deoptimize_circuit(struct module *m, struct site_table *table, gate_engine engine);

#endif
