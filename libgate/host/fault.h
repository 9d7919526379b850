/* Faults that are traps. */
#ifndef LIBGATE_HOST_FAULT_H
#define LIBGATE_HOST_FAULT_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

typedef void trap_handler(uint32_t code);

/* What a fault is to become. It is none of ours if the code is 0. */
struct fault_plan {
    uint32_t code;
    trap_handler *handler; /* the module's own, or NULL */
};

/* The interpreter calls this just before an access that may trap, and with zeros after it. */
void fault_expect(struct fault_plan plan);

bool fault_recover(ucontext_t *context);
bool fault_install_handler(void);

#endif
