/* A host opens libgate as a plug-in, and closes it while a thread that has used it lives on. This
 * program is not linked against libgate. */
#include "../tap.h"

#include <dlfcn.h>
#include <gate/gate.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CALL(name, ...) ((__typeof__(&(name)))dlsym(library, #name))(__VA_ARGS__)

static const char text[] = "global @own i64 = 41 thread_local\n"
                           "export func @next() -> i64 {\n"
                           "    %old = load i64 @own volatile\n"
                           "    %new = add i64 %old, 1\n"
                           "    return %new\n"
                           "}\n";

static void *library;
static pthread_barrier_t turn;
static uint64_t result;

/* The thread-local and the error each leave something to do at the thread's end. */
static void *use_library(void *engine)
{
    gate_jit *jit = ((gate_jit * (*)(void)) dlsym(library, "gate_jit_new"))();
    gate_options *options = ((gate_options * (*)(void)) dlsym(library, "gate_options_new"))();
    gate_module *m = CALL(gate_module_parse, "text", text, sizeof text - 1, NULL, 0);
    CALL(gate_options_set_engine, options, *(gate_engine *)engine);
    CALL(gate_jit_add, jit, m, options);
    gate_function *next = CALL(gate_jit_function, jit, "next");
    CALL(gate_function_call, next, NULL, 0, &result);
    CALL(gate_jit_lookup, jit, "missing");
    CALL(gate_function_free, next);
    CALL(gate_module_free, m);
    CALL(gate_options_free, options);
    CALL(gate_jit_free, jit);
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    return NULL;
}

static bool ends_well(pid_t child)
{
    int status = -1;
    return waitpid(child, &status, 0) == child && !status;
}

/* It forks and exits too, since those have handlers as well. */
static bool use_and_close(gate_engine engine)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/.libs/libgate.so", getenv("GATE_BUILD"));
    if (dlsym(RTLD_DEFAULT, "gate_jit_new") || !(library = dlopen(path, RTLD_NOW)))
        return false;
    pthread_t thread;
    pthread_barrier_init(&turn, NULL, 2);
    pthread_create(&thread, NULL, use_library, &engine);
    pthread_barrier_wait(&turn);
    dlclose(library);
    pthread_barrier_wait(&turn);
    pthread_join(thread, NULL);
    pid_t child = fork();
    if (!child)
        _exit(EXIT_SUCCESS);
    return ends_well(child) && result == 42;
}

int main(void)
{
    static const char *const names[] = {
        [GATE_ENGINE_LLVM] = "llvm", [GATE_ENGINE_INTERP] = "interp", [GATE_ENGINE_FAST] = "fast"};
    for (gate_engine engine = 0; engine <= GATE_ENGINE_FAST; engine++) {
        pid_t child = fork();
        if (!child)
            exit(use_and_close(engine) ? EXIT_SUCCESS : EXIT_FAILURE);
        tap_ok(ends_well(child), "%s: a thread ends after dlclose", names[engine]);
    }
    return tap_done();
}
