/* From a module and the user's options to LLVM's output, for files and for the JIT. */
#ifndef LIBGATE_DRIVER_COMPILE_H
#define LIBGATE_DRIVER_COMPILE_H

#include "base/buffer.h"
#include "elf/object.h"
#include "engine/options.h"
#include "ir/module.h"
#include "llvm/machine.h"

/* One compile. The caller sets the first five fields and zeroes the rest. */
struct compile {
    struct arena *arena; /* results live here */
    const struct gate_options *options;
    struct llvm_machines *machines; /* or NULL, to make them for this compile alone */
    /* For the JIT: always an object, position-independent, by default for this machine's CPU, and
     * with no import assumed to be near. */
    bool in_process;
    bool is_watched; /* gdb is to walk through that code, which is otherwise spared unwind tables */
    int64_t phase_start;       /* in nanoseconds */
    struct elf_object *object; /* what compile_generate has written, unless that is text */
};

/* pipeline_prepare as the options ask, for their engine. NULL, with the error in `m`. */
struct module *compile_prepare(struct compile *compile, struct module *m);
/* Appends LLVM's output for a prepared module to an empty `out`. False, with the error in
 * `prepared`. */
bool compile_generate(struct compile *compile, struct module *prepared, struct buffer *out);
/* Reports the time since the last phase ended, if the options ask for that. */
void compile_end_phase(struct compile *compile, const char *phase);

struct object_symbol {
    const char *name;
    uint64_t offset; /* in the bytes */
    uint64_t size;
};

struct gate_object {
    struct arena *arena; /* the root; the object itself lives in it */
    struct buffer bytes;
    VEC(struct object_symbol) symbols;
};

#endif
