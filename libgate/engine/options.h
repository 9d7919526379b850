/* What a user's options hold. Every engine reads them; api/options.c alone writes them. */
#ifndef LIBGATE_ENGINE_OPTIONS_H
#define LIBGATE_ENGINE_OPTIONS_H

#include "base/error.h"
#include "base/vec.h"

#include <gate/options.h>
#include <stdatomic.h>

struct callback_data {
    void *user;
    gate_release_fn release;
};

struct gate_options {
    struct arena *arena; /* the root; the options themselves live in it */
    struct error error;
    uint32_t level;
    uint32_t threads; /* 0 is one for each core */
    gate_output output;
    gate_engine engine;
    bool debug;
    bool pic;
    bool stack_maps;
    bool llvm_passes;
    bool forbids_fallback;
    bool consumes_module;
    bool verify_each;
    bool backtraces;
    bool checks_stack;
    atomic_bool cancelled; /* the one field that changes while compiles read it */
    char *cpu;             /* or NULL */
    char *features;        /* or NULL */
    char *stack_limit;     /* the name of a word, or NULL */
    char *interruption;    /* likewise */
    VEC(const char *) roots;
    gate_progress_fn progress; /* or NULL */
    gate_phase_fn phase;       /* or NULL */
    gate_dump_fn dump;         /* or NULL */
    char *dump_after;
    struct callback_data dump_data;
    struct callback_data progress_data;
    struct callback_data phase_data;
};

static inline const struct gate_options *options_or_default(const struct gate_options *options)
{
    static const struct gate_options defaults = {
        .level = 2, .threads = 1, .pic = true, .llvm_passes = true};
    return options ? options : &defaults;
}

/* Whether the host has asked to stop. Any thread may ask. See also module_run_cancellable. */
static inline bool options_cancelled(const struct gate_options *options)
{
    return atomic_load_explicit(&options->cancelled, memory_order_relaxed);
}

#endif
