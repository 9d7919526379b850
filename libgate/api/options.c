/* The exports of <gate/options.h>. */
#include "engine/options.h"
#include "driver/pipeline.h"

#include <string.h>

enum {
    HIGHEST_LEVEL = 3
};

/* Returns false if the options are NULL, or if memory runs out in this call. */
#define ENTER_OPTIONS(options)                                                                     \
    jmp_buf escape;                                                                                \
    if (!(options))                                                                                \
        return false;                                                                              \
    arena_set_escape((options)->arena, &escape);                                                   \
    if (setjmp(escape))                                                                            \
    return error_out_of_memory(&(options)->error)

static gate_options *allocate_options(struct arena *arena)
{
    jmp_buf escape;
    arena_set_escape(arena, &escape);
    if (setjmp(escape))
        return NULL;
    return arena_copy(arena, options_or_default(NULL), sizeof(gate_options));
}

gate_options *gate_options_new(void)
{
    struct arena *arena = arena_new_root();
    gate_options *options = arena ? allocate_options(arena) : NULL;
    if (options)
        options->arena = arena;
    else
        arena_free(arena);
    return options;
}

static void replace_data(struct callback_data *data, void *user, gate_release_fn release)
{
    struct callback_data old = *data;
    *data = (struct callback_data){user, release};
    if (old.release)
        old.release(old.user);
}

void gate_options_free(gate_options *options)
{
    if (!options)
        return;
    replace_data(&options->progress_data, NULL, NULL);
    replace_data(&options->phase_data, NULL, NULL);
    replace_data(&options->dump_data, NULL, NULL);
    error_clear(&options->error);
    arena_free(options->arena);
}

const char *gate_options_error(gate_options *options)
{
    return options ? error_message(&options->error) : NULL;
}

void gate_options_clear_error(gate_options *options)
{
    if (options)
        error_clear(&options->error);
}

static bool check_range(gate_options *options, const char *what, uint32_t value, uint32_t highest)
{
    if (!options)
        return false;
    return value <= highest ||
           error_set(&options->error, GATE_ERROR_ARGUMENT, "options: %s is %u, expected 0 to %u",
                     what, value, highest);
}

static bool check_length(gate_options *options, const char *what, const char *text)
{
    return !text || strnlen(text, LIMIT_NAME + 1) <= LIMIT_NAME ||
           error_set(&options->error, GATE_ERROR_LIMIT, "options: %s is longer than %d bytes", what,
                     LIMIT_NAME);
}

static bool replace_text(gate_options *options, const char *what, char **field, const char *text)
{
    if (!check_length(options, what, text))
        return false;
    char *copy = text ? arena_string(options->arena, text) : NULL;
    if (*field)
        arena_release(options->arena, *field, strlen(*field) + 1);
    *field = copy;
    return true;
}

bool gate_options_set_level(gate_options *options, uint32_t level)
{
    if (!check_range(options, "the level", level, HIGHEST_LEVEL))
        return false;
    options->level = level;
    return true;
}

bool gate_options_set_output(gate_options *options, gate_output output)
{
    if (!check_range(options, "the kind of output", output, GATE_OUTPUT_LLVM))
        return false;
    options->output = output;
    return true;
}

bool gate_options_set_engine(gate_options *options, gate_engine engine)
{
    if (!check_range(options, "the engine", engine, GATE_ENGINE_FAST))
        return false;
    options->engine = engine;
    return true;
}

bool gate_options_set_threads(gate_options *options, uint32_t threads)
{
    if (options)
        options->threads = threads;
    return options != NULL;
}

bool gate_options_set_debug(gate_options *options, bool enabled)
{
    if (options)
        options->debug = enabled;
    return options != NULL;
}

bool gate_options_set_pic(gate_options *options, bool enabled)
{
    if (options)
        options->pic = enabled;
    return options != NULL;
}

bool gate_options_set_stack_maps(gate_options *options, bool enabled)
{
    if (options)
        options->stack_maps = enabled;
    return options != NULL;
}

bool gate_options_set_llvm_passes(gate_options *options, bool enabled)
{
    if (options)
        options->llvm_passes = enabled;
    return options != NULL;
}

bool gate_options_set_fallback(gate_options *options, bool enabled)
{
    if (options)
        options->forbids_fallback = !enabled;
    return options != NULL;
}

bool gate_options_set_consuming(gate_options *options, bool enabled)
{
    if (options)
        options->consumes_module = enabled;
    return options != NULL;
}

bool gate_options_set_backtraces(gate_options *options, bool enabled)
{
    if (options)
        options->backtraces = enabled;
    return options != NULL;
}

bool gate_options_set_stack_check(gate_options *options, bool enabled, const char *limit)
{
    ENTER_OPTIONS(options);
    if (!replace_text(options, "the stack limit's name", &options->stack_limit, limit))
        return false;
    options->checks_stack = enabled;
    return true;
}

bool gate_options_set_interruption(gate_options *options, const char *word)
{
    ENTER_OPTIONS(options);
    return replace_text(options, "the polled word's name", &options->interruption, word);
}

bool gate_options_set_cpu(gate_options *options, const char *cpu)
{
    ENTER_OPTIONS(options);
    return replace_text(options, "the CPU's name", &options->cpu, cpu);
}

bool gate_options_set_features(gate_options *options, const char *features)
{
    ENTER_OPTIONS(options);
    return replace_text(options, "the list of features", &options->features, features);
}

bool gate_options_add_root(gate_options *options, const char *name)
{
    ENTER_OPTIONS(options);
    if (!name)
        return error_set(&options->error, GATE_ERROR_ARGUMENT, "options: a root's name is NULL");
    if (!check_length(options, "a root's name", name))
        return false;
    const char *copy = arena_string(options->arena, name);
    vec_push(options->arena, &options->roots, copy);
    return true;
}

bool gate_options_set_progress(gate_options *options, gate_progress_fn progress, void *user,
                               gate_release_fn release)
{
    if (!options)
        return false;
    options->progress = progress;
    replace_data(&options->progress_data, user, release);
    return true;
}

bool gate_options_set_timing(gate_options *options, gate_phase_fn phase, void *user,
                             gate_release_fn release)
{
    if (!options)
        return false;
    options->phase = phase;
    replace_data(&options->phase_data, user, release);
    return true;
}

static bool name_dumped_pass(gate_options *options, const char *pass)
{
    ENTER_OPTIONS(options);
    if (!pass || (strcmp(pass, "all") != 0 && !pipeline_has_pass(pass)))
        return error_set(&options->error, GATE_ERROR_ARGUMENT,
                         "options: there is no pass named '%.100s'", pass ? pass : "");
    return replace_text(options, "the pass's name", &options->dump_after, pass);
}

bool gate_options_set_print_after(gate_options *options, const char *pass, gate_dump_fn dump,
                                  void *user, gate_release_fn release)
{
    if (!name_dumped_pass(options, dump ? pass : "all")) {
        if (release)
            release(user);
        return false;
    }
    options->dump = dump;
    replace_data(&options->dump_data, user, release);
    return true;
}

bool gate_options_set_verify_each(gate_options *options, bool enabled)
{
    if (options)
        options->verify_each = enabled;
    return options != NULL;
}

bool gate_options_set_cancelled(gate_options *options, bool cancelled)
{
    if (options)
        options->cancelled = cancelled;
    return options != NULL;
}
