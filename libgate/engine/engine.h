/* The one interface of the compilers: from a lowered module to an image.
 *
 * An engine knows nothing of files, JITs or other engines. It compiles the circuits that name it in
 * their graphs, and refers to any other circuit as it would to an import. Several threads may use
 * it at once, each for a module of its own. */
#ifndef LIBGATE_ENGINE_ENGINE_H
#define LIBGATE_ENGINE_ENGINE_H

#include "engine/options.h"
#include "image/image.h"
#include "ir/graph.h"

/* One compile. The caller sets the first four fields and zeroes the rest. */
struct compile {
    struct arena *arena; /* results live here */
    const struct gate_options *options;
    /* For the JIT: always an image, position-independent, by default for this machine's CPU, and
     * with no import assumed to be near. */
    bool in_process;
    bool is_watched;     /* gdb is to be shown the image */
    bool verifies;       /* each pass's result, and an engine's own work */
    int64_t phase_start; /* in nanoseconds */
};

/* Starts timing, and reports the time since the last phase ended, if the options ask for that. */
void compile_start_phases(struct compile *compile);
void compile_end_phase(struct compile *compile, const char *phase);

/* The module is the engine's to edit, and takes its errors. */
struct engine {
    /* The image also defines the module's globals and aliases. NULL on failure. */
    struct image *(*generate)(struct compile *compile, struct module *m);
    /* Appends the assembly or IR that the options ask for. NULL if the engine has no text. */
    bool (*write_text)(struct compile *compile, struct module *m, struct buffer *out);
};

#endif
