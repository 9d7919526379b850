/* What the parts of gatec share. It uses the public API alone. */
#ifndef GATEC_H
#define GATEC_H

#include <gate/gate.h>

enum {
    STATUS_BAD_INPUT = 1,
    STATUS_BAD_USAGE = 2
};

/* The first three have the values of gate_output. */
enum emit {
    EMIT_OBJECT = GATE_OUTPUT_OBJECT,
    EMIT_ASSEMBLY = GATE_OUTPUT_ASSEMBLY,
    EMIT_LLVM = GATE_OUTPUT_LLVM,
    EMIT_GATE,
    EMIT_DOT,
    EMIT_HEADER,
};

struct command {
    gate_options *options;
    const char *input;
    const char *output; /* or NULL */
    const char *target; /* or NULL */
    gate_engine engine;
    enum emit emit;
    gate_view view;
    int level; /* -1 if none is given */
    bool debug;
    bool backtraces;
    bool time;
    bool run;
    /* For the program that is run; the first is its own name, and NULL follows the last. */
    char **arguments;
    int argument_count;
};

/* Fills in the command and its options. Exits after --help, --version and bad usage. */
void command_parse(struct command *command, int argc, char **argv);
/* The input as a module, which may hold an error. NULL, after a message, if it cannot be read. */
gate_module *command_read(const struct command *command);
/* Calls @main, frees the module, and returns the status to exit with. */
int command_run(const struct command *command, gate_module *m);
/* Prints an error about the command's input, and returns STATUS_BAD_INPUT. */
int command_report(const struct command *command, const char *message);
/* Prints the warnings of the module's last compile. */
void command_warn(gate_module *m);

#endif
