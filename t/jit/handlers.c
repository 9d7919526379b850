/* What a unit has asked the C library to call later is never called once its code is gone. */
#include "../host/scenario.h"

#include <stdio.h>
#include <stdlib.h>

/* @plain notes 'h', and the others the letter that they are given. */
static const char format[] = "import func @note(i32)\n"
                             "import func @%s(%s) -> i32\n"
                             "import global @__dso_handle i8\n"
                             "func @plain() {\ncall @note(104)\nreturn\n}\n"
                             "func @given(ptr %%letter) {\n"
                             "    %%bits = ptrtoint ptr %%letter to i32\n"
                             "    call @note(%%bits)\n"
                             "    return\n"
                             "}\n"
                             "func @with_status(i32 %%status, ptr %%letter) {\n"
                             "    call @given(%%letter)\n"
                             "    return\n"
                             "}\n"
                             "export func @register() {\ncall @%s(%s)\nreturn\n}\n";

/* In the events, 'r' follows the unit's removal and 'e' comes just before the end. */
static const struct registrar {
    const char *name;
    const char *params;
    const char *arguments;
    void (*end)(int status);
    const char *if_kept;
    const char *if_removed;
} registrars[] =
    {
        {"atexit", "ptr", "@plain", exit, "eh", "hre"},
        {"__cxa_atexit", "ptr, ptr, ptr", "@given, 104, @__dso_handle", exit, "eh", "hre"},
        {"at_quick_exit", "ptr", "@plain", quick_exit, "eh", "re"},
        {"on_exit", "ptr, ptr", "@with_status, 104", exit, "eh", "reh"},
        {"pthread_atfork", "ptr, ptr, ptr", "@plain, @plain, @plain", NULL, "ehhh", "re"},
        {"__cxa_thread_atexit_impl", "ptr, ptr, ptr", "@given, 104, @__dso_handle", exit, "eh",
         "reh"},
},
  *registrar;

static gate_unit add_registering(gate_jit *jit, enum way way)
{
    char text[sizeof format + 256];
    snprintf(text, sizeof text, format, registrar->name, registrar->params, registrar->name,
             registrar->arguments);
    return add_by(jit, way, text);
}

static void run_register(gate_jit *jit)
{
    ((void (*)(void))gate_jit_lookup(jit, "register"))();
}

static void end(void)
{
    note_event('e');
    if (registrar->end)
        registrar->end(EXIT_SUCCESS);
    pid_t child = fork_with_deadline();
    if (child)
        expect_clean_exit(child);
}

static void keep_unit(gate_jit *jit, enum way way)
{
    add_registering(jit, way);
    run_register(jit);
    end();
}

/* Another unit then takes the memory, if that is free. */
static void replace(gate_jit *jit, enum way way, gate_unit unit)
{
    EXPECT(gate_jit_remove(jit, unit));
    note_event('r');
    add_divider(jit, way, "successor", 1);
}

static void remove_unit(gate_jit *jit, enum way way)
{
    gate_unit unit = add_registering(jit, way);
    run_register(jit);
    replace(jit, way, unit);
    end();
}

static pthread_barrier_t turn;

static void *register_and_wait(void *jit)
{
    run_register(jit);
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    return NULL;
}

static void remove_before_thread_ends(gate_jit *jit, enum way way)
{
    gate_unit unit = add_registering(jit, way);
    void *code = gate_jit_lookup(jit, "register");
    pthread_barrier_init(&turn, NULL, 2);
    pthread_t thread = start_thread(register_and_wait, jit);
    pthread_barrier_wait(&turn);
    replace(jit, way, unit);
    pthread_barrier_wait(&turn);
    join_thread(thread);
    EXPECT(!gate_jit_circuit_at(jit, code));
}

/* As a destructor does when it is the first to use a local static object of C++. */
static void register_in_destructor(gate_jit *jit, enum way way)
{
    replace(jit, way,
            add_by(jit, way,
                   "import func @note(i32)\nimport func @atexit(ptr) -> i32\n"
                   "func @late() {\ncall @note(104)\nreturn\n}\n"
                   "func @last() {\ncall @note(100)\ncall @atexit(@late)\nreturn\n}\n"
                   "destructor @last\n"));
    exit(EXIT_SUCCESS);
}

int main(void)
{
    for (size_t i = 0; i < COUNT_OF(registrars); i++) {
        registrar = &registrars[i];
        tap_note("%s", registrar->name);
        check_scenario(keep_unit, IN_EVERY_WAY, registrar->if_kept, "a live unit's handler runs");
        check_scenario(remove_unit, IN_EVERY_WAY, registrar->if_removed,
                       "a removed one's runs while it can, or never");
    }
    check_scenario(remove_before_thread_ends, IN_EVERY_WAY, "rh",
                   "a thread's handler holds the unit until it has run");
    check_scenario(register_in_destructor, IN_EVERY_WAY, "dhr",
                   "a handler from a destructor runs before the unit goes");
    return tap_done();
}
