/* gatec: reads one input, and writes what was asked for or runs it. */
#include "gatec.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Messages */

/* The size of the `file:line:column: ` that starts a message, or 0. */
static size_t position_size(const char *message)
{
    const char *end = strstr(message, ": ");
    const char *digits = end;
    while (digits && digits > message && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    return digits != end && digits > message && digits[-1] == ':' ? end + 2 - message : 0;
}

int command_report(const struct command *command, const char *message)
{
    size_t position = position_size(message);
    size_t input = strlen(command->input);
    if (strstr(message, ": error: "))
        fprintf(stderr, "%s\n", message);
    else if (position)
        fprintf(stderr, "%.*serror: %s\n", (int)position, message, message + position);
    else if (!strncmp(message, command->input, input) && !strncmp(message + input, ": ", 2))
        fprintf(stderr, "%s: error: %s\n", command->input, message + input + 2);
    else
        fprintf(stderr, "gatec: error: %s\n", message);
    return STATUS_BAD_INPUT;
}

void command_warn(gate_module *m)
{
    const char *line = gate_module_warnings(m);
    for (const char *end; line && (end = strchr(line, '\n')); line = end + 1)
        fprintf(stderr, "gatec: warning: %.*s\n", (int)(end - line), line);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show_time(void *user, const char *phase, double seconds)
{
    (void)user;
    fprintf(stderr, "%10.3f s  %s\n", seconds, phase);
}

/* `user` says whether the line is on the terminal. A job of one part has no progress to show. */
static bool show_progress(void *user, uint32_t done, uint32_t total)
{
    bool *is_shown = user;
    if (*is_shown)
        fputs("\r\033[K", stderr);
    *is_shown = total > 1 && done < total;
    if (*is_shown)
        fprintf(stderr, "gatec: compiled %u of %u parts", done, total);
    return true;
}

/* Output */

/* As with cc, an object goes to the current directory under the input's name. */
static const char *output_path(const struct command *command)
{
    static char path[PATH_MAX];
    if (command->output || command->emit != EMIT_OBJECT)
        return command->output ? command->output : "-";
    const char *name = strcmp(command->input, "-") ? basename(command->input) : "a";
    const char *dot = strrchr(name, '.');
    snprintf(path, sizeof path, "%.*s.o", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    return path;
}

static bool is_same_file(const char *input, const char *output)
{
    struct stat a;
    struct stat b;
    return strcmp(input, "-") != 0 && strcmp(output, "-") != 0 && !stat(input, &a) &&
           !stat(output, &b) && S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool optimize_if_asked(const struct command *command, gate_module *m)
{
    return command->level < 0 ||
           gate_module_optimize(m, command->level, command->debug ? GATE_OPTIMIZE_DEBUG : 0);
}

static bool compile(const struct command *command, gate_module *m, const char *path)
{
    static bool progress_is_shown;
    if (isatty(STDERR_FILENO) && !command->time)
        gate_options_set_progress(command->options, show_progress, &progress_is_shown, NULL);
    gate_options_set_consuming(command->options, true);
    bool is_written = gate_compile_to_file(m, command->options, path);
    show_progress(&progress_is_shown, 0, 0);
    command_warn(m);
    return is_written;
}

static bool write_output(const struct command *command, gate_module *m, const char *path)
{
    switch (command->emit) {
    case EMIT_GATE:
        return optimize_if_asked(command, m) && gate_module_write_text(m, path);
    case EMIT_DOT:
        return optimize_if_asked(command, m) && gate_module_write_dot(m, command->view, path);
    case EMIT_HEADER:
        return gate_module_write_header(m, path);
    case EMIT_OBJECT:
    case EMIT_ASSEMBLY:
    case EMIT_LLVM:
        break;
    }
    return compile(command, m, path);
}

static int execute(const struct command *command)
{
    const char *path = output_path(command);
    if (!command->run && is_same_file(command->input, path)) {
        fprintf(stderr, "gatec: error: the output would replace the input, %s\n", command->input);
        return STATUS_BAD_USAGE;
    }
    double start = seconds_now();
    gate_module *m = command_read(command);
    if (!m)
        return STATUS_BAD_INPUT;
    if (command->time) {
        show_time(NULL, "read", seconds_now() - start);
        gate_options_set_timing(command->options, show_time, NULL, NULL);
    }
    if (command->run && !gate_module_error(m))
        return command_run(command, m);

    int status = 0;
    if (gate_module_error(m) || !write_output(command, m, path))
        status = command_report(command, gate_module_error(m));
    else if (command->time)
        show_time(NULL, "total", seconds_now() - start);
    gate_module_free(m);
    return status;
}

int main(int argc, char **argv)
{
    static struct command command;
    command.options = gate_options_new();
    if (!command.options) {
        fputs("gatec: error: out of memory\n", stderr);
        return STATUS_BAD_INPUT;
    }
    command_parse(&command, argc, argv);
    int status = execute(&command);
    gate_options_free(command.options);
    return status;
}
