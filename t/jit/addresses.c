/* From an address to its unit, circuit and source position, in a signal handler too. */
#include "../host/scenario.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

static const char text[] = "import func @look(i32)\n"
                           "func @inner() noinline at(\"inner.js\", 1) {\n"
                           "    call @look(0) at(\"inner.js\", 2, 3)\n"
                           "    call @look(1) at(\"inner.js\", 70000, 300)\n"
                           "    opaque at(\"inner.js\", 4, 1)\n"
                           "    return at(\"inner.js\", 5, 1)\n"
                           "}\n"
                           "export func @outer() at(\"файл.js\", 10) {\n"
                           "    call @inner() at(\"файл.js\", 11, 5)\n"
                           "    call @look(2) at(\"файл.js\", 12, 7)\n"
                           "    opaque at(\"файл.js\", 13, 1)\n"
                           "    return at(\"файл.js\", 14, 1)\n"
                           "}\n";

static const struct place {
    const char *circuit;
    const char *file;
    uint32_t line;
    uint32_t column;
} places[] = {
    {"inner", "inner.js", 2, 3}, {"inner", "inner.js", 70000, 300}, {"outer", "файл.js", 12, 7}};

static gate_jit *current;
static gate_unit unit;
static void *addresses[COUNT_OF(places)];

static void look(int32_t index)
{
    addresses[index] = (char *)__builtin_return_address(0) - 1;
}

static void expect_places(void)
{
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *circuit = gate_jit_circuit_at(current, addresses[i]);
        const char *file = gate_jit_source_file_at(current, addresses[i]);
        EXPECT(gate_jit_unit_at(current, addresses[i]) == unit);
        EXPECT(circuit && !strcmp(circuit, places[i].circuit));
        EXPECT(file && !strcmp(file, places[i].file));
        EXPECT(gate_jit_source_at(current, addresses[i], GATE_SOURCE_LINE) == places[i].line);
        EXPECT(gate_jit_source_at(current, addresses[i], GATE_SOURCE_COLUMN) == places[i].column);
    }
}

static void expect_nothing_at(gate_jit *jit, void *address)
{
    EXPECT(!gate_jit_unit_at(jit, address) && !gate_jit_circuit_at(jit, address));
    EXPECT(!gate_jit_source_file_at(jit, address));
    EXPECT(!gate_jit_source_at(jit, address, GATE_SOURCE_LINE) && !gate_jit_error(jit));
}

static void add_and_run(gate_jit *jit, enum way way)
{
    gate_jit_define(current = jit, "look", (void *)look);
    unit = add_by(jit, way, text);
    ((void (*)(void))gate_jit_lookup(jit, "outer"))();
}

static void find_places(gate_jit *jit, enum way way)
{
    add_and_run(jit, way);
    expect_places();
    expect_nothing_at(jit, NULL);
    expect_nothing_at(jit, (void *)look);
    expect_nothing_at(gate_jit_new(), addresses[0]);
    gate_jit_remove(jit, unit);
    expect_nothing_at(jit, addresses[0]);
}

static void find_ends(gate_jit *jit, enum way way)
{
    gate_unit own = add_divider(jit, way, "f", 1);
    char *start = gate_jit_lookup(jit, "f");
    char *end = start + gate_jit_symbol_size(jit, "f");
    for (char *at = start; at < end; at++)
        EXPECT(gate_jit_unit_at(jit, at) == own && !strcmp(gate_jit_circuit_at(jit, at), "f"));
    const char *next = gate_jit_circuit_at(jit, end);
    EXPECT(start < end && (!next || strcmp(next, "f") != 0));
    EXPECT(!gate_jit_source_file_at(jit, start) &&
           !gate_jit_source_at(jit, start, GATE_SOURCE_LINE));
}

static atomic_int signal_count;
static void *_Atomic fleeting;

static void on_signal(int number)
{
    (void)number;
    expect_places();
    EXPECT(gate_jit_unit_at(current, fleeting) != unit);
    signal_count++;
}

/* The handler interrupts the very thread that adds and removes units, locks and all. */
static void find_from_handler(gate_jit *jit, enum way way)
{
    add_and_run(jit, way);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
    timer_t timer;
    EXPECT(!timer_create(CLOCK_MONOTONIC,
                         &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1},
                         &timer));
    const struct timespec often = {.tv_nsec = 100000};
    timer_settime(timer, 0, &(struct itimerspec){often, often}, NULL);
    while (signal_count < 1000) {
        gate_unit other = add_divider(jit, BY_FAST, "other", 1);
        fleeting = gate_jit_lookup(jit, "other");
        gate_jit_remove(jit, other);
    }
}

int main(void)
{
    check_scenario(find_places, AS_MACHINE_CODE, "", "a call has its unit, circuit and position");
    check_scenario(find_ends, AS_MACHINE_CODE, "", "a circuit has just its own bytes");
    check_scenario(find_from_handler, AS_MACHINE_CODE, "",
                   "a signal handler finds them while units come and go");
    return tap_done();
}
