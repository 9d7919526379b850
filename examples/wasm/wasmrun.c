/* Runs a WASI command. */
#include "wasi.h"

#include <err.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2,
    EXIT_TRAP = 128 + SIGABRT,
    MAX_FRAMES_SHOWN = 32
};

static const char usage[] =
    "usage: wasmrun [OPTION...] FILE.wasm [-- ARGUMENT...]\n"
    "  --engine fast|llvm|interp  what runs the code (fast)\n"
    "  -O LEVEL                   how hard to optimise, from 0 to 3 (2)\n"
    "  --bounds-checks            check each access, instead of reserving guard pages\n"
    "  --timeout SECONDS          interrupt the guest after so long\n"
    "  --compile-only             stop before the guest starts\n"
    "  --print-after PASS         show the circuits after one of libgate's passes\n";

struct command {
    gate_options *options;
    enum bounds bounds;
    unsigned timeout;
    bool only_compiles;
    char **arguments; /* the guest's, of which the first is its file */
};

static struct store store;

static _Noreturn void misuse(const char *problem, const char *word)
{
    if (problem)
        warnx("%s: %s", problem, word);
    fputs(usage, stderr);
    exit(EXIT_USAGE);
}

static unsigned parse_number(const char *word, long least, long most, const char *problem)
{
    char *end;
    long number = strtol(word, &end, 10);
    if (end == word || *end || number < least || number > most)
        misuse(problem, word);
    return number;
}

static gate_engine parse_engine(const char *word)
{
    for (gate_engine engine = 0; gate_engine_name(engine); engine++)
        if (!strcmp(word, gate_engine_name(engine)))
            return engine;
    misuse("no such engine", word);
}

static void print_circuits(void *user, const char *pass, const char *text)
{
    fprintf(user, "; after %s\n%s", pass, text);
}

static void parse_option(struct command *command, int letter)
{
    switch (letter) {
    case 'e':
        gate_options_set_engine(command->options, parse_engine(optarg));
        break;
    case 'O':
        gate_options_set_level(command->options, parse_number(optarg, 0, 3, "no such level"));
        break;
    case 'b':
        command->bounds = BOUNDS_CHECKS;
        break;
    case 't':
        command->timeout = parse_number(optarg, 1, INT32_MAX, "not a whole number of seconds");
        break;
    case 'c':
        command->only_compiles = true;
        break;
    case 'p':
        gate_options_set_print_after(command->options, optarg, print_circuits, stderr, NULL);
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    default:
        misuse(NULL, NULL);
    }
}

static struct command parse_command(int argc, char **argv)
{
    static const struct option names[] = {
        {"engine", required_argument, NULL, 'e'},
        {"bounds-checks", no_argument, NULL, 'b'},
        {"timeout", required_argument, NULL, 't'},
        {"compile-only", no_argument, NULL, 'c'},
        {"print-after", required_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct command command = {.options = gate_options_new()};
    gate_options_set_engine(command.options, GATE_ENGINE_FAST);
    for (int letter; (letter = getopt_long(argc, argv, "O:", names, NULL)) != -1;)
        parse_option(&command, letter);
    if (optind == argc)
        misuse(NULL, NULL);
    command.arguments = argv + optind;
    return command;
}

/* Reads no further than it takes to see that a file is too long. */
static struct bytes read_file(const char *path)
{
    uint8_t *bytes = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    while (!feof(file) && size <= MAX_MODULE_BYTES) {
        enum {
            STEP = 1 << 20
        };
        bytes = allocated(realloc(bytes, size + STEP));
        size += fread(bytes + size, 1, STEP, file);
        if (ferror(file))
            err(EXIT_FAILURE, "%s", path);
    }
    fclose(file);
    return (struct bytes){bytes, size};
}

static void interrupt(int signal)
{
    (void)signal;
    store.is_interrupted = true;
}

/* Entries and thunks are no part of the guest, and have no position. */
static void report_trap(uint32_t code)
{
    warnx("trap: %s", trap_name(code));
    size_t shown = 0;
    for (size_t i = 0; i < gate_backtrace_depth(); i++) {
        uint32_t position = gate_backtrace_source(i, GATE_SOURCE_LINE);
        if (position && shown++ < MAX_FRAMES_SHOWN)
            fprintf(stderr, "    in %s at %s:0x%x\n", gate_backtrace_circuit(i),
                    gate_backtrace_source_file(i), position);
    }
    if (shown > MAX_FRAMES_SHOWN)
        fputs("    ...\n", stderr);
}

static int run(struct instance *instance, const struct wasi *wasi, unsigned timeout)
{
    struct external start;
    if (!instance_export(instance, bytes_of("_start"), &start) || start.kind != KIND_FUNCTION ||
        strcmp(start.function->signature, ":") != 0)
        errx(EXIT_FAILURE, "%s: it exports no function _start without parameters and results",
             instance->name);

    /* Without SA_RESTART, the signal also ends a read that would wait for ever. */
    if (timeout) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, NULL);
        alarm(timeout);
    }
    uint32_t trap = instance_start(instance);
    if (!trap)
        trap = function_call(start.function, NULL);
    if (!trap || trap == GATE_TRAP_HOST)
        return wasi->status;
    report_trap(trap);
    return EXIT_TRAP;
}

int main(int argc, char **argv)
{
    struct command command = parse_command(argc, argv);
    store_open(&store, command.options, command.bounds);
    if (command.timeout)
        store_allow_interruption(&store);

    const char *path = command.arguments[0];
    struct bytes file = read_file(path);
    struct wasi wasi = {.arena = &store.arena, .arguments = command.arguments};
    struct error error;
    const struct module *module = module_decode(&store.arena, file.items, file.count, &error);
    struct instance *instance =
        module ? instance_new(&store, module, path, wasi_resolve, &wasi, &error) : NULL;
    if (!instance)
        errx(EXIT_FAILURE, "%s: %s", path, error.message);
    int status = command.only_compiles ? EXIT_SUCCESS : run(instance, &wasi, command.timeout);
    store_close(&store);
    free((void *)file.items);
    return status;
}
