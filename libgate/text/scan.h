/* The tokens of .gate text, and errors that point into it.
 *
 * After the module's first error the scanner gives only TOKEN_END. So every loop of the parser
 * stops by itself, and a caller checks for failure only before it relies on a result. */
#ifndef LIBGATE_TEXT_SCAN_H
#define LIBGATE_TEXT_SCAN_H

#include "ir/module.h"

/* Punctuation is its own character. */
enum token_kind {
    TOKEN_END = 0,
    TOKEN_NEWLINE = '\n',
    TOKEN_STRING = '"',
    TOKEN_SYMBOL = '@',
    TOKEN_VALUE = '%',
    TOKEN_TYPE_NAME = '$',
    TOKEN_WORD = 256, /* a keyword, a bare name or a number */
    TOKEN_ARROW,
};

struct token {
    int kind;
    uint32_t start; /* an offset in the text; a sigil and quotes belong to the token */
    uint32_t end;
    uint32_t line;
};

struct scanner {
    struct module *module;
    const char *file;
    const char *text; /* ends at its first zero byte */
    struct token token;
    struct buffer decoded; /* what scan_decode last gave */
    bool is_located;       /* the module's error already has its position */
};

/* Copies the input and reads the first token. Fails on what cannot be UTF-8 text. */
bool scan_start(struct scanner *s, struct arena *arena, const void *bytes, size_t size);
/* Moves on, and returns the token that was current. */
struct token scan_next(struct scanner *s);
struct token scan_peek(struct scanner *s);
/* Goes back, or on, to a token that was seen before. */
void scan_seek(struct scanner *s, struct token token);
/* Moves to the end of the line. */
void scan_skip_rest(struct scanner *s);
/* Moves to the first token of the next line. */
void scan_skip_line(struct scanner *s);

bool scan_is_word(const struct scanner *s, const char *word);
bool scan_accept(struct scanner *s, int kind);
bool scan_accept_word(struct scanner *s, const char *word);
/* Takes a word of the table, which may have gaps, and gives its index; else -1. */
int scan_accept_listed(struct scanner *s, const char *const *words, size_t count);
/* Takes any words of the table, and gives the bit 1 << index of each. */
uint32_t scan_flags(struct scanner *s, const char *const *words, size_t count);
bool scan_expect(struct scanner *s, char punctuation);
bool scan_at_line_end(const struct scanner *s);
/* Expects the line to end, and moves to the next that is not blank. */
bool scan_end_line(struct scanner *s);

/* The bytes that a string or name stands for, valid until the next call. */
const struct buffer *scan_decode(struct scanner *s, struct token token);
/* The same as one of the module's names; 0 if it is empty. */
name_id scan_name(struct scanner *s, struct token token);
/* Whether the token is an unquoted name that is all digits. */
bool scan_is_anonymous(const struct scanner *s, struct token token);
/* Counts characters from 1. */
uint32_t scan_column(const struct scanner *s, uint32_t offset);
/* The start of a token as it was written, for a message. */
const char *scan_quote(struct scanner *s, struct token token);

/* These record "file:line:column: error: message", the line and a caret. They return false. */
bool scan_fail(struct scanner *s, gate_error_code code, uint32_t offset, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Says that the current token is not `what`. */
bool scan_unexpected(struct scanner *s, const char *what);
/* True if the module has no error. Else gives a position to one that lacks it. */
bool scan_check(struct scanner *s, uint32_t offset);

static inline bool scan_failed(const struct scanner *s)
{
    return module_failed(s->module);
}

#endif
