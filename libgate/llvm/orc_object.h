/* Loads an ELF object for this machine, and says where everything in it has gone. */
#ifndef LIBGATE_LLVM_ORC_OBJECT_H
#define LIBGATE_LLVM_ORC_OBJECT_H

#include "llvm/orc.h"

#include <gate/symbol.h>

struct loaded_symbol {
    const char *name;
    void *address;
    size_t size;
    gate_linkage linkage; /* export, internal or weak */
    bool is_function;
};

/* A function to run at loading or unloading. */
struct hook {
    void (*function)(void);
    uint32_t priority;
    uint32_t order; /* among those of one priority */
};

typedef VEC(struct hook) hook_vec;

/* What the object needs of a name. */
enum need {
    NEED_REQUIRED,
    NEED_OPTIONAL,    /* a weak import */
    NEED_REPLACEMENT, /* a weak definition, which gives way to any other */
};

/* The caller sets the fields down to `context` and zeroes the rest. Results live in `scratch`. */
struct object_load {
    struct arena *owner; /* the code stays until this is freed */
    struct arena *scratch;
    struct error *error;
    bool tell_gdb;
    /* The address of a name, or NULL. It records the error if the name is required. */
    void *(*resolve)(void *context, const char *name, enum need need);
    void *context;

    VEC(struct loaded_symbol) symbols;
    hook_vec constructors;
    hook_vec destructors;
    const char *stack_maps;
    size_t stack_maps_size;
};

bool orc_load_object(struct orc *orc, struct object_load *load, const void *bytes, size_t size);

#endif
