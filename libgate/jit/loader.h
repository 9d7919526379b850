/* The loader: places an image in the code pool and relocates it. Images from both compilers, and
 * objects from disk, all come this way. None is trusted. */
#ifndef LIBGATE_JIT_LOADER_H
#define LIBGATE_JIT_LOADER_H

#include "host/code_pool.h"
#include "image/image.h"

/* What an image needs of a name. */
enum need {
    NEED_REQUIRED,
    NEED_OPTIONAL,    /* a weak import */
    NEED_REPLACEMENT, /* a weak definition, which gives way to any other */
};

/* The caller sets the fields down to `context`, and zeroes the rest. Results live in `scratch`. */
struct loading {
    struct image *image;
    struct arena *owner; /* the code stays until this is freed */
    struct arena *scratch;
    struct error *error;
    bool is_debugged; /* its code is to take breakpoints */
    /* The address of a symbol, or NULL. It records the error if the symbol is required. */
    void *(*resolve)(void *context, const struct image_symbol *symbol, enum need need);
    void *context;

    struct code *code;
    uint8_t **sections; /* the address of each; NULL if it is not loaded */
    /* The address of each symbol; of a thread-local, its struct thread_variable. */
    struct loaded_symbol {
        void *address;
        bool is_foreign; /* `resolve` has given it */
    } *symbols;
    struct code_contents contents; /* for code_publish, which is left to the caller */
};

/* The image must be for this machine. False, with the error, on failure. */
bool loader_load(struct loading *loading);

#endif
