/* Links code into this process with ORC. Each link has a dylib of its own and is told the address
 * of every import, so ORC never looks at the process or at another unit. */
#ifndef LIBGATE_LLVM_ORC_H
#define LIBGATE_LLVM_ORC_H

#include "base/error.h"
#include "base/vec.h"

/* Any number of threads may use one at once. */
struct orc;

struct orc_symbol {
    const char *name;
    void *address;
};

typedef VEC(struct orc_symbol) orc_symbol_vec;

struct orc_link {
    struct arena *owner; /* the code stays until this is freed */
    struct arena *scratch;
    const char *bytes; /* an ELF object */
    size_t size;
    orc_symbol_vec imports;
    orc_symbol_vec wanted; /* global symbols of the object, whose addresses get filled in */
};

/* It goes with the arena, and allocates nothing more in it. LLVM is set up by the first link. */
struct orc *orc_new(struct arena *arena);
bool orc_link(struct orc *orc, struct orc_link *link, struct error *error);

#endif
