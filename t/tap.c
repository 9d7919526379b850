/* The Test Anything Protocol for tests in C. */
#include "tap.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct path {
    struct path *next;
    char *text;
};

static unsigned results;
static unsigned failures;
static char *directory;
static struct path *paths;

static _Noreturn void bail_out(const char *what)
{
    printf("Bail out! %s\n", what);
    exit(EXIT_FAILURE);
}

static char *format_list(const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        bail_out("out of memory");
    return text;
}

static char *join(const char *parent, const char *name)
{
    char *text;
    if (asprintf(&text, "%s/%s", parent, name) < 0)
        bail_out("out of memory");
    return text;
}

static void report(bool passed, const char *skip_reason, const char *format, va_list arguments)
{
    char *name = format_list(format, arguments);
    failures += !passed;
    printf("%s %u - ", passed ? "ok" : "not ok", ++results);
    /* In a name, '#' would start a directive and a newline another result. */
    for (const char *c = name; *c; c++) {
        if (*c == '#')
            putchar('\\');
        putchar(*c == '\n' ? ' ' : *c);
    }
    if (skip_reason)
        printf(" # SKIP %s", skip_reason);
    putchar('\n');
    fflush(stdout);
    free(name);
}

/* Reports under the calling function's `name, ...` parameters. */
#define REPORT(passed, skip_reason)                                                                \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, name);                                                                 \
        report(passed, skip_reason, name, arguments);                                              \
        va_end(arguments);                                                                         \
    } while (0)

static const char *shown(const char *text)
{
    return text ? text : "(NULL)";
}

bool tap_ok(bool passed, const char *name, ...)
{
    REPORT(passed, NULL);
    return passed;
}

bool tap_is(int64_t got, int64_t expected, const char *name, ...)
{
    bool passed = got == expected;
    REPORT(passed, NULL);
    if (!passed)
        tap_note("     got: %" PRId64 " (0x%" PRIx64 ")\nexpected: %" PRId64 " (0x%" PRIx64 ")",
                 got, (uint64_t)got, expected, (uint64_t)expected);
    return passed;
}

bool tap_is_double(double got, double expected, const char *name, ...)
{
    uint64_t bits[2];
    memcpy(bits, (double[]){got, expected}, sizeof bits);
    bool passed = bits[0] == bits[1];
    REPORT(passed, NULL);
    if (!passed)
        tap_note("     got: %.17g\nexpected: %.17g", got, expected);
    return passed;
}

bool tap_is_string(const char *got, const char *expected, const char *name, ...)
{
    bool passed = got && expected ? strcmp(got, expected) == 0 : got == expected;
    REPORT(passed, NULL);
    if (!passed)
        tap_note("     got: %s\nexpected: %s", shown(got), shown(expected));
    return passed;
}

bool tap_contains(const char *text, const char *part, const char *name, ...)
{
    bool passed = text && strstr(text, part);
    REPORT(passed, NULL);
    if (!passed)
        tap_note("    got: %s\nwithout: %s", shown(text), part);
    return passed;
}

void tap_skip(const char *reason, const char *name, ...)
{
    REPORT(true, reason);
}

void tap_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    for (char *rest = text; rest;)
        printf("# %s\n", strsep(&rest, "\n"));
    fflush(stdout);
    free(text);
}

_Noreturn void tap_skip_all(const char *reason)
{
    printf("1..0 # SKIP %s\n", reason);
    exit(EXIT_SUCCESS);
}

const char *tap_path(const char *name)
{
    if (!directory) {
        const char *parent = getenv("TMPDIR");
        directory = join(parent ? parent : "/tmp", "gate-XXXXXX");
        if (!mkdtemp(directory))
            bail_out("cannot make a temporary directory");
    }
    struct path *path = malloc(sizeof *path);
    if (!path)
        bail_out("out of memory");
    *path = (struct path){paths, join(directory, name)};
    paths = path;
    return path->text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int tap_done(void)
{
    if (directory)
        nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(directory);
    while (paths) {
        struct path *path = paths;
        paths = path->next;
        free(path->text);
        free(path);
    }
    if (results == 0)
        bail_out("the test checked nothing");
    printf("1..%u\n", results);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
