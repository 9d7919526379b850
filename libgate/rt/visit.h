/* A frame as a walk hands it to the host. */
#ifndef LIBGATE_RT_VISIT_H
#define LIBGATE_RT_VISIT_H

#include "rt/frame.h"
#include "rt/sites.h"

#include <gate/runtime.h>

struct gate_frame {
    void *stack_pointer;
    void *frame_pointer;
    void *record;      /* a `struct described_frame` if there is a table, else a `struct frame` */
    const char *table; /* of sites */
    uint32_t kind;
    struct logical_frame logical; /* without a table, only its type and site */
};

#endif
