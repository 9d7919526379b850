/* Compiles one part of a prepared module through LLVM, in a context of its own.
 *
 * The module is only read, so threads may compile its parts at once. */
#ifndef LIBGATE_LLVM_GENERATE_H
#define LIBGATE_LLVM_GENERATE_H

#include "base/buffer.h"
#include "image/image.h"
#include "ir/module.h"
#include "llvm/machine.h"
#include "llvm/passes.h"

#include <gate/options.h>

#include <stdatomic.h>

struct llvm_settings {
    const atomic_bool *cancelled;
    struct cpu cpu;
    gate_output output;
    bool pic;
    bool in_process;
    bool lines; /* DWARF has source positions, */
    bool debug; /* and also variables and types */
    bool stack_maps;
    bool checks_stack;
};

struct part {
    id_vec symbols; /* the circuits, globals and aliases that it defines, in the module's order */
    /* Circuits and constants whose definitions it sees as well, so that it can inline them. One
     * that is internal and not shared becomes the part's own; the others are only looked into. */
    id_vec copies;
    /* By symbol id, the same for all parts: it has one definition that other parts refer to. */
    const bool *is_shared;
    uint64_t size; /* a guess at the work, for taking the largest first */
    bool has_constructors;
    enum effort effort;
};

/* False, with the error, if the module is more than LLVM can take. */
bool llvm_check_limits(struct module *m);

/* Appends the part's output to `out`, whose arena also serves for scratch. Objects must go through
 * llvm_join, even if there is only one. */
bool llvm_generate(const struct module *m, const struct llvm_settings *settings,
                   const struct part *part, struct buffer *out, struct error *error);

/* Makes the objects of a module's parts, in order, into the final one, whose symbols have their own
 * names. NULL, with the error, past a limit of ELF. */
struct image *llvm_join(struct arena *arena, const struct module *m, const struct buffer *objects,
                        uint32_t count, struct error *error);

#endif
