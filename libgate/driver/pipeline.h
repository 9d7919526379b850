/* The way from a user's module to what an engine takes, and the parts of it that run in place. */
#ifndef LIBGATE_DRIVER_PIPELINE_H
#define LIBGATE_DRIVER_PIPELINE_H

#include "driver/manager.h"

#include <gate/optimize.h>

/* These return false, with the module's error. */

/* Verifies, optimises and lowers a module that no handle names. Symbols and types keep their ids.
 */
bool pipeline_compile(const struct job *job);
/* In place, on graphs that verify. */
bool pipeline_optimize(const struct job *job);
bool pipeline_run_pass(const struct job *job, gate_pass pass);

/* Whether a pass or phase of a compile has the name. */
bool pipeline_has_pass(const char *name);

#endif
