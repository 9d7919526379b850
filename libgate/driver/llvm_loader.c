/* The module is found from where libgate itself is: in a folder beside it once installed, and
 * directly beside it in a build tree or a wheel. It is never unloaded. */
#include "driver/llvm_loader.h"

#include "host/environment.h"
#include "host/library.h"
#include "host/lock.h"
#include "host/stack.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define FILE_NAME "gate-llvm.so"

/* A program may have the module linked into it, as the tests of the library's inside do. */
// NOLINTNEXTLINE(readability-redundant-declaration): this one is weak
extern const struct llvm_module gate_llvm_module __attribute__((weak, visibility("hidden")));

static bool call_llvm(size_t stack_size, void (*body)(void *), void *context, struct error *error)
{
    USE_DEFAULT_ENVIRONMENT();
    host_begin_foreign_call();
    bool is_exiting = host_is_exiting();
    bool has_run = !is_exiting && host_run_with_stack(stack_size, body, context);
    if (has_run)
        host_precede_destructors();
    host_end_foreign_call();
    if (is_exiting)
        error_set(error, GATE_ERROR_STATE, "LLVM cannot be used, since the process is exiting");
    else if (!has_run)
        error_out_of_memory(error);
    return has_run;
}

struct search {
    const char *user;
    struct error *error;
    const struct llvm_module *found;
};

/* False if there is no such file. */
static bool try_path(struct search *search, const char *folder, const char *name)
{
    char path[HOST_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path ||
        !host_has_file(path))
        return false;
    const char *fault;
    const struct llvm_module *module = host_load_library(path, "gate_llvm_module", &fault);
    if (!module)
        error_set(search->error, GATE_ERROR_UNSUPPORTED,
                  "%s needs LLVM, which cannot be loaded (%s); on Debian, it is in libllvm%d",
                  search->user, fault, GATE_LLVM_MAJOR);
    else if (strcmp(module->version, PACKAGE_VERSION) != 0)
        error_set(search->error, GATE_ERROR_UNSUPPORTED,
                  "%s needs the LLVM module of libgate " PACKAGE_VERSION ", and %s is that of %s",
                  search->user, path, module->version);
    else
        search->found = module;
    return true;
}

static void find_module(void *context)
{
    struct search *search = context;
    char folder[HOST_PATH_SIZE];
    if (&gate_llvm_module) {
        search->found = &gate_llvm_module;
        return;
    }
    if (!host_own_folder(folder))
        snprintf(folder, sizeof folder, "%s", GATE_LIBDIR);
    if (!try_path(search, folder, PACKAGE_NAME "/" FILE_NAME) &&
        !try_path(search, folder, FILE_NAME))
        error_set(search->error, GATE_ERROR_UNSUPPORTED,
                  "%s needs libgate's LLVM module, and %s/" PACKAGE_NAME "/" FILE_NAME
                  " is missing; install it with libgate, or if that was built without LLVM, "
                  "install llvm-%d-dev and build it again",
                  search->user, folder, GATE_LLVM_MAJOR);
}

const struct llvm_module *llvm_load(const char *user, struct error *error)
{
    enum {
        STACK_SIZE = 128 << 10 /* for LLVM's static constructors */
    };
    static const struct llvm_module *_Atomic loaded;
    struct search search = {user, error, loaded};
    if (search.found || !call_llvm(STACK_SIZE, find_module, &search, error) || !search.found)
        return search.found;
    search.found->open(call_llvm);
    return loaded = search.found;
}
