/* Reads .gate text into a module. */
#ifndef LIBGATE_TEXT_PARSE_H
#define LIBGATE_TEXT_PARSE_H

#include "ir/module.h"

struct parse_input {
    const char *file; /* for messages and source ranges */
    const void *bytes;
    size_t size;
    /* Give the file's own lines and names to the circuits that have no source range. */
    bool debug;
};

/* Fills a new module and verifies it. A target that the module was given overrides the text's.
 * Nothing is folded. On failure the module keeps what was read so far, and has the error. */
bool parse_module(struct module *m, const struct parse_input *input);

#endif
