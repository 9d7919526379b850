/* Reads the input once, since it may be a pipe, and tells LLVM IR from .gate text by its content.
 */
#include "gatec.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    FIRST_CAPACITY = 1 << 16,
    MOST_BYTES = 0x7fffffff /* as in the library */
};

struct input {
    char *bytes; /* a zero follows them */
    size_t size;
};

/* Returns 0 or an errno. */
static int read_stream(FILE *stream, struct input *input)
{
    for (size_t capacity = FIRST_CAPACITY; input->size <= MOST_BYTES; capacity *= 2) {
        char *grown = realloc(input->bytes, capacity + 1);
        if (!grown)
            return ENOMEM;
        input->bytes = grown;
        input->size += fread(grown + input->size, 1, capacity - input->size, stream);
        grown[input->size] = '\0';
        if (input->size < capacity)
            return ferror(stream) ? errno : 0;
    }
    return EFBIG;
}

static int read_path(const char *path, struct input *input)
{
    if (!strcmp(path, "-"))
        return read_stream(stdin, input);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    struct stat status;
    bool is_too_large = !fstat(fileno(stream), &status) && status.st_size > MOST_BYTES;
    int cause = is_too_large ? EFBIG : read_stream(stream, input);
    fclose(stream);
    return cause;
}

/* What follows a prefix, or NULL. */
static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

/* Both languages have the same comments. */
static const char *skip_blanks(const char *text)
{
    while (isspace((unsigned char)*text) || *text == ';')
        text += *text == ';' ? strcspn(text, "\r\n") : 1;
    return text;
}

/* Whether the input starts as only LLVM IR can. */
static bool is_llvm(const char *text)
{
    static const char *const magic[] = {"BC\xc0\xde", "\xde\xc0\x17\x0b"};
    static const char *const openings[][2] = {
        {"source_filename", ""},
        {"define", ""},
        {"declare", ""},
        {"attributes", ""},
        {"target", "triple"},
        {"@", ""},
        {"module", "asm"},
        {"%", ""},
        {"!", ""},
        {"$", ""},
        {"target", "datalayout"},
    };
    if (after(text, magic[0]) || after(text, magic[1]))
        return true;
    const char *marked = after(text, "\xef\xbb\xbf");
    text = skip_blanks(marked ? marked : text);
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
        const char *rest = after(text, openings[i][0]);
        if (rest && after(skip_blanks(rest), openings[i][1]))
            return true;
    }
    return false;
}

static bool is_named_as_llvm(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (!strcasecmp(dot, ".ll") || !strcasecmp(dot, ".bc"));
}

/* The name decides only which reader explains an input that is neither. */
static gate_module *make_module(const struct command *command, struct input input)
{
    const char *name = strcmp(command->input, "-") ? command->input : "<stdin>";
    if (!is_llvm(input.bytes)) {
        gate_module *m =
            gate_module_parse(name, input.bytes, input.size, command->target,
                              command->debug || command->backtraces ? GATE_PARSE_DEBUG : 0);
        if (!m || !gate_module_error(m) || !is_named_as_llvm(name))
            return m;
        gate_module_free(m);
    }
    return gate_module_import(name, input.bytes, input.size, command->target);
}

gate_module *command_read(const struct command *command)
{
    struct input input = {0};
    int cause = read_path(command->input, &input);
    gate_module *m = cause || !input.bytes ? NULL : make_module(command, input);
    free(input.bytes);
    if (cause == EFBIG)
        fprintf(stderr, "gatec: error: cannot read %s: it has more than %d bytes\n", command->input,
                MOST_BYTES);
    else if (cause)
        fprintf(stderr, "gatec: error: cannot read %s: %s\n", command->input, strerror(cause));
    else if (!m)
        command_report(command, "out of memory");
    return m;
}
