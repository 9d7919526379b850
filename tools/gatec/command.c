/* Reads the command line. */
#include "gatec.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: gatec [OPTION...] INPUT\n"
    "       gatec --run [OPTION...] INPUT [-- ARGUMENT...]\n"
    "Compiles or runs circuits. INPUT (- for standard input) is .gate text, or LLVM IR\n"
    "as text or bitcode; its content tells which.\n"
    "\n"
    "  -o OUTPUT         where to write; by default INPUT's name with .o for an object,\n"
    "                    and standard output for text\n"
    "  --emit KIND       obj (the default), asm, llvm, gate, dot or header\n"
    "  --view VIEW       what dot shows: gates (the default) or blocks\n"
    "  -O0 ... -O3       how hard to optimise; -O2 by default, but gate and dot show the\n"
    "                    circuits as read unless a level is given\n"
    "  -g                describe lines and variables to debuggers\n"
    "  -j N              use N threads; by default one for each core\n"
    "  --target TRIPLE   x86_64-linux-gnu, aarch64-linux-gnu, armv7-linux-gnueabihf\n"
    "                    or riscv64-linux-gnu\n"
    "  --cpu NAME        a CPU by LLVM's name for it, or native\n"
    "  --features LIST   features to add or take away, such as +avx2,-fma\n"
    "  --no-pic          make position-dependent code\n"
    "  --no-llvm-passes  optimise with libgate's own passes alone\n"
    "  --stack-maps      record roots in stack maps instead of leave frames\n"
    "  --stack-check[=W] trap on stack overflow, with the limit in the ptr named W\n"
    "  --interruption W  trap in loops and entries while the i32 named W is not 0\n"
    "  --backtraces      have traps say where they were, and how control got there\n"
    "  --root NAME       compile only the stubs or symbols so named, and what they reach\n"
    "  --run             call @main with the C library at hand, and exit with its result\n"
    "  --engine ENGINE   llvm (the default) or fast, for an object or --run; or interp\n"
    "  --no-fallback     fail where the fast engine would leave a circuit to LLVM\n"
    "  --time            print the time of each phase to standard error\n"
    "  --print-after P   print the circuits to standard error after the pass P, or all\n"
    "  --verify-each     verify the circuits after each pass\n"
    "  --help            print this help\n"
    "  --version         print the version\n"
    "\n"
    "The status is 0, 1 for bad input or 2 for bad usage.\n";

enum {
    OPERAND = 1, /* as getopt reports one when its option string starts with `-` */
    OPTION_BACKTRACES = 256,
    OPTION_CPU,
    OPTION_EMIT,
    OPTION_ENGINE,
    OPTION_FEATURES,
    OPTION_HELP,
    OPTION_INTERRUPTION,
    OPTION_NO_FALLBACK,
    OPTION_NO_LLVM_PASSES,
    OPTION_NO_PIC,
    OPTION_PRINT_AFTER,
    OPTION_ROOT,
    OPTION_RUN,
    OPTION_STACK_CHECK,
    OPTION_STACK_MAPS,
    OPTION_TARGET,
    OPTION_TIME,
    OPTION_VERIFY_EACH,
    OPTION_VERSION,
    OPTION_VIEW,
    OPTION_LIMIT
};

static const struct option long_options[] = {
    {"backtraces", no_argument, NULL, OPTION_BACKTRACES},
    {"cpu", required_argument, NULL, OPTION_CPU},
    {"emit", required_argument, NULL, OPTION_EMIT},
    {"engine", required_argument, NULL, OPTION_ENGINE},
    {"features", required_argument, NULL, OPTION_FEATURES},
    {"help", no_argument, NULL, OPTION_HELP},
    {"interruption", required_argument, NULL, OPTION_INTERRUPTION},
    {"no-fallback", no_argument, NULL, OPTION_NO_FALLBACK},
    {"no-llvm-passes", no_argument, NULL, OPTION_NO_LLVM_PASSES},
    {"no-pic", no_argument, NULL, OPTION_NO_PIC},
    {"print-after", required_argument, NULL, OPTION_PRINT_AFTER},
    {"root", required_argument, NULL, OPTION_ROOT},
    {"run", no_argument, NULL, OPTION_RUN},
    {"stack-check", optional_argument, NULL, OPTION_STACK_CHECK},
    {"stack-maps", no_argument, NULL, OPTION_STACK_MAPS},
    {"target", required_argument, NULL, OPTION_TARGET},
    {"time", no_argument, NULL, OPTION_TIME},
    {"verify-each", no_argument, NULL, OPTION_VERIFY_EACH},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"view", required_argument, NULL, OPTION_VIEW},
    {0},
};

static _Noreturn void suggest_help(void)
{
    fputs("Try 'gatec --help'.\n", stderr);
    exit(STATUS_BAD_USAGE);
}

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("gatec: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    suggest_help();
}

static _Noreturn void answer(const char *first, const char *second, const char *third)
{
    if (printf("%s%s%s", first, second, third) >= 0 && !fflush(stdout))
        exit(EXIT_SUCCESS);
    perror("gatec: error: cannot write standard output");
    exit(STATUS_BAD_INPUT);
}

/* The position of the option's argument among choices that `|` separates. */
static int choose(const char *option, const char *choices)
{
    int index = 0;
    for (const char *choice = choices; *choice; index++) {
        size_t size = strcspn(choice, "|");
        if (size == strlen(optarg) && !strncmp(choice, optarg, size))
            return index;
        choice += size + (choice[size] == '|');
    }
    refuse("%s takes %s, not '%s'", option, choices, optarg);
}

static uint32_t thread_count(void)
{
    char *end;
    long long count = strtoll(optarg, &end, 10);
    if (*end || count < 1 || count > UINT32_MAX)
        refuse("-j takes a number of threads from 1 up, not '%s'", optarg);
    return (uint32_t)count;
}

static void set_input(struct command *command, const char *path)
{
    if (command->input)
        refuse("one input at a time: got '%s' and '%s'%s", command->input, path,
               command->run ? "; a program's arguments follow --" : "");
    command->input = path;
}

static void show_dump(void *user, const char *pass, const char *text)
{
    (void)user;
    fprintf(stderr, "; after %s\n%s\n", pass, text);
}

/* The options that only the library needs to hear of. */
static void apply_library_option(gate_options *options, int option)
{
    switch (option) {
    case 'j':
        gate_options_set_threads(options, thread_count());
        break;
    case OPTION_CPU:
        gate_options_set_cpu(options, optarg);
        break;
    case OPTION_FEATURES:
        gate_options_set_features(options, optarg);
        break;
    case OPTION_INTERRUPTION:
        gate_options_set_interruption(options, optarg);
        break;
    case OPTION_STACK_CHECK:
        gate_options_set_stack_check(options, true, optarg);
        break;
    case OPTION_NO_FALLBACK:
        gate_options_set_fallback(options, false);
        break;
    case OPTION_NO_LLVM_PASSES:
        gate_options_set_llvm_passes(options, false);
        break;
    case OPTION_NO_PIC:
        gate_options_set_pic(options, false);
        break;
    case OPTION_PRINT_AFTER:
        gate_options_set_print_after(options, optarg, show_dump, NULL, NULL);
        break;
    case OPTION_VERIFY_EACH:
        gate_options_set_verify_each(options, true);
        break;
    case OPTION_ROOT:
        gate_options_add_root(options, optarg);
        break;
    case OPTION_STACK_MAPS:
        gate_options_set_stack_maps(options, true);
        break;
    default:
        suggest_help(); /* getopt has said what is wrong */
    }
}

static void apply_option(struct command *command, int option)
{
    switch (option) {
    case OPERAND:
        set_input(command, optarg);
        break;
    case 'O':
        optarg = optarg ? optarg : "1";
        command->level = choose("-O", "0|1|2|3");
        break;
    case 'g':
        command->debug = true;
        break;
    case 'o':
        command->output = optarg;
        break;
    case OPTION_ENGINE:
        command->engine = (gate_engine)choose("--engine", "llvm|interp|fast");
        gate_options_set_engine(command->options, command->engine);
        break;
    case OPTION_EMIT:
        command->emit = (enum emit)choose("--emit", "obj|asm|llvm|gate|dot|header");
        break;
    case OPTION_BACKTRACES:
        command->backtraces = true;
        break;
    case OPTION_RUN:
        command->run = true;
        break;
    case OPTION_TARGET:
        command->target = optarg;
        break;
    case OPTION_TIME:
        command->time = true;
        break;
    case OPTION_VIEW:
        command->view = (gate_view)choose("--view", "gates|blocks");
        break;
    case 'h':
    case OPTION_HELP:
        answer(help, "", "");
    case OPTION_VERSION:
        answer("gatec ", gate_version(), "\n");
    default:
        apply_library_option(command->options, option);
    }
}

static void check_combination(const struct command *command, const bool *given)
{
    if (!command->input)
        refuse("no input file");
    if (command->run && (given['o'] || given[OPTION_EMIT]))
        refuse("--run writes no output, so it takes neither -o nor --emit");
    if (!command->run && command->engine == GATE_ENGINE_INTERP)
        refuse("--engine interp needs --run");
    if (!command->run && given[OPTION_ENGINE] && command->emit != EMIT_OBJECT)
        refuse("--engine needs --run or --emit obj");
    if (given[OPTION_NO_FALLBACK] && command->engine != GATE_ENGINE_FAST)
        refuse("--no-fallback needs --engine fast");
    if (command->emit != EMIT_DOT && given[OPTION_VIEW])
        refuse("--view needs --emit dot");
    if (command->emit > EMIT_LLVM && (given[OPTION_PRINT_AFTER] || given[OPTION_VERIFY_EACH]))
        refuse("--print-after and --verify-each need --run, or --emit obj, asm or llvm");
    if (gate_options_error(command->options))
        refuse("%s", gate_options_error(command->options));
}

void command_parse(struct command *command, int argc, char **argv)
{
    bool given[OPTION_LIMIT] = {false};
    argv[0] = "gatec"; /* for getopt's messages */
    gate_options_set_threads(command->options, 0);
    command->level = -1;
    for (int option; (option = getopt_long(argc, argv, "-O::ghj:o:", long_options, NULL)) >= 0;) {
        apply_option(command, option);
        given[option] = true;
    }
    /* What follows `--` is for the program, once there is an input. */
    while (optind < argc && !(command->run && command->input))
        set_input(command, argv[optind++]);
    check_combination(command, given);
    command->arguments = argv + optind - 1;
    command->arguments[0] = (char *)command->input;
    command->argument_count = argc - optind + 1;

    /* With its CPU named, an object is never left to LLVM for the CPU's sake. */
    if (!command->run && !given[OPTION_CPU])
        gate_options_set_cpu(command->options, "generic");
    if (command->level >= 0)
        gate_options_set_level(command->options, command->level);
    if (command->emit <= EMIT_LLVM)
        gate_options_set_output(command->options, (gate_output)command->emit);
    gate_options_set_debug(command->options, command->debug);
    gate_options_set_backtraces(command->options, command->backtraces);
}
