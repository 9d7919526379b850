/* Runs a program through the JIT, or compiles it ahead of time for precompiled.c. */
#include "circuits.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: vm [-O LEVEL] [--stack-maps] [--engine fast|llvm|interp] [--hot CALLS]\n"
    "          [--stress] [--report] PROGRAM\n"
    "       vm [-O LEVEL] [--stack-maps] [--target TRIPLE] --object FILE --header FILE PROGRAM\n";

struct command {
    struct jit_settings settings;
    uint32_t hot; /* 0 leaves every function to the handlers */
    bool stress, report;
    const char *target, *object, *header, *program;
};

static gate_engine engine_named(const char *name)
{
    for (gate_engine engine = 0; gate_engine_name(engine); engine++)
        if (!strcmp(name, gate_engine_name(engine)))
            return engine;
    vm_fail("no engine is called %s", name);
}

static uint32_t count_in(const char *text)
{
    char *end = NULL;
    unsigned long count = strtoul(text, &end, 10);
    if (end == text || *end || count > INT32_MAX)
        vm_fail("%s is not a count", text);
    return (uint32_t)count;
}

static bool read_command(int argc, char **argv, struct command *command)
{
    static const struct option options[] = {
        {"stack-maps", no_argument, NULL, 'm'},
        {"engine", required_argument, NULL, 'e'},
        {"hot", required_argument, NULL, 'h'},
        {"stress", no_argument, NULL, 's'},
        {"report", no_argument, NULL, 'r'},
        {"target", required_argument, NULL, 't'},
        {"object", required_argument, NULL, 'o'},
        {"header", required_argument, NULL, 'H'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "O:", options, NULL)) != -1;) {
        if (option == '?')
            return false;
        command->settings.stack_maps |= option == 'm';
        command->stress |= option == 's';
        command->report |= option == 'r';
        if (option == 'O')
            command->settings.level = count_in(optarg);
        else if (option == 'e')
            command->settings.engine = engine_named(optarg);
        else if (option == 'h')
            command->hot = count_in(optarg);
        else if (option == 't')
            command->target = optarg;
        else if (option == 'o')
            command->object = optarg;
        else if (option == 'H')
            command->header = optarg;
    }
    command->program = argv[optind];
    return optind == argc - 1 && !command->object == !command->header;
}

/* The object holds the stubs, the program's text and each function. */
static void compile_ahead(const struct vm *vm, const struct command *command, const char *source)
{
    struct description d = describe_vm(command->target);
    build_stubs(&d);
    for (uint32_t i = 0; i < vm->function_count; i++) {
        char name[32];
        snprintf(name, sizeof name, "function_%u", i);
        gate_stub_new(d.m, name, GATE_STUB_CIRCUIT, STUB_FUNCTIONS + i, d.handler);
        struct unit_plan unit = {&d, vm, &vm->code[vm->functions[i].start], TIER_AHEAD_OF_TIME,
                                 .kind = FRAME_OF_FUNCTION};
        build_unit(&unit, name);
    }
    gate_constant text = gate_constant_string(d.m, source);
    gate_symbol global = gate_global_new(d.m, "program_text", gate_constant_type(d.m, text));
    gate_global_set_initializer(d.m, global, text);

    gate_options *options = gate_options_new();
    gate_options_set_level(options, command->settings.level);
    gate_options_set_stack_maps(options, command->settings.stack_maps);
    if (!gate_compile_to_file(d.m, options, command->object) ||
        !gate_module_write_header(d.m, command->header))
        vm_fail("%s", gate_module_error(d.m));
    gate_options_free(options);
    gate_module_free(d.m);
}

static bool run(struct vm *vm, const struct command *command)
{
    vm->hot = command->hot;
    tiers_start(vm, command->settings);
    bool ok = vm_run_program(vm);
    if (command->report) {
        vm_report(vm);
        tiers_report(vm);
    }
    tiers_stop(vm);
    return ok;
}

int main(int argc, char **argv)
{
    struct command command = {.settings = {.engine = GATE_ENGINE_FAST, .level = 2}, .hot = 100};
    if (!read_command(argc, argv, &command)) {
        fputs(usage, stderr);
        return 2;
    }
    struct vm *vm = vm_new(command.stress);
    char *source = vm_read_file(command.program);
    vm_parse(vm, source);
    bool ok = true;
    if (command.object)
        compile_ahead(vm, &command, source);
    else
        ok = run(vm, &command);
    free(source);
    vm_free(vm);
    return !ok;
}
