/* Cuts .gate text into tokens, and words errors with their line and a caret. */
#include "text/scan.h"

#include "base/file.h"
#include "text/syntax.h"

#include <string.h>

enum {
    QUOTED_BYTES = 60,  /* of a token in a message */
    CONTEXT_BYTES = 100 /* of the line, on each side of the caret */
};

/* Errors */

static bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

static uint32_t line_start(const struct scanner *s, uint32_t offset)
{
    while (offset && !is_line_break(s->text[offset - 1]))
        offset--;
    return offset;
}

static uint32_t line_number(const struct scanner *s, uint32_t offset)
{
    uint32_t line = 1;
    for (const char *at = s->text; at < s->text + offset; at++)
        line += is_line_break(*at) && !(at[0] == '\r' && at[1] == '\n');
    return line;
}

uint32_t scan_column(const struct scanner *s, uint32_t offset)
{
    uint32_t column = 1;
    for (uint32_t i = line_start(s, offset); i < offset; i++)
        column += !syntax_continues_character(s->text[i]);
    return column;
}

static void add_excerpt(const struct scanner *s, uint32_t offset, struct buffer *out)
{
    const char *at = s->text + offset;
    const char *from = s->text + line_start(s, offset);
    size_t rest = strcspn(at, "\r\n");
    size_t begin = out->size;
    if (at - from > CONTEXT_BYTES) {
        buffer_add_text(out, "...");
        for (from = at - CONTEXT_BYTES; from < at && syntax_continues_character(*from);)
            from++;
    }
    syntax_add_printable(out, from, at - from);
    size_t caret = out->size;
    syntax_add_printable(out, at, rest > CONTEXT_BYTES ? CONTEXT_BYTES : rest);
    buffer_add_text(out, rest > CONTEXT_BYTES ? "...\n" : "\n");
    for (size_t i = begin; i < caret; i++) {
        if (!syntax_continues_character(out->bytes[i]))
            buffer_add_char(out, out->bytes[i] == '\t' ? '\t' : ' ');
    }
    buffer_add_char(out, '^');
}

bool scan_check(struct scanner *s, uint32_t offset)
{
    struct error *error = &s->module->error;
    if (error->code == GATE_OK)
        return true;
    s->token.kind = TOKEN_END;
    if (s->is_located || error->code == GATE_ERROR_MEMORY)
        return false;
    s->is_located = true;

    struct buffer message = {.arena = s->decoded.arena};
    buffer_format(&message, "%s:%u:%u: error: ", s->file, line_number(s, offset),
                  scan_column(s, offset));
    /* The cause may hold the user's names, which must not break the line. */
    syntax_add_printable(&message, error_message(error), strlen(error_message(error)));
    buffer_add_char(&message, '\n');
    add_excerpt(s, offset, &message);
    gate_error_code code = error->code;
    error_clear(error);
    return error_set(error, code, "%s", message.bytes);
}

bool scan_fail(struct scanner *s, gate_error_code code, uint32_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vset(&s->module->error, code, format, arguments);
    va_end(arguments);
    scan_check(s, offset);
    return false;
}

const char *scan_quote(struct scanner *s, struct token token)
{
    struct buffer quote = {.arena = s->decoded.arena};
    bool is_long = token.end - token.start > QUOTED_BYTES;
    syntax_add_printable(&quote, s->text + token.start,
                         is_long ? QUOTED_BYTES : token.end - token.start);
    buffer_add_text(&quote, is_long ? "..." : "");
    return buffer_text(&quote);
}

bool scan_unexpected(struct scanner *s, const char *what)
{
    struct token found = s->token;
    if (scan_at_line_end(s))
        return scan_fail(s, GATE_ERROR_SYNTAX, found.start, "expected %s, found the end of the %s",
                         what, found.kind == TOKEN_END ? "file" : "line");
    uint32_t code = syntax_character(s->text + found.start);
    if (found.kind != TOKEN_WORD && code >= 0x80)
        return scan_fail(s, GATE_ERROR_SYNTAX, found.start, "expected %s, found `%s` (U+%04X)",
                         what, scan_quote(s, found), code);
    return scan_fail(s, GATE_ERROR_SYNTAX, found.start, "expected %s, found `%s`", what,
                     scan_quote(s, found));
}

/* Tokens */

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

enum character_class {
    CHARACTER_LETTER,
    CHARACTER_BLANK,
    CHARACTER_PUNCTUATION
};

/* What creeps in from web pages, word processors, input methods and joined files. The rest of
 * Unicode counts as letters, so that no name depends on its version. The joiners U+200C and U+200D
 * are part of the spelling of some scripts. */
static enum character_class classify(const char *at)
{
    static const struct {
        uint16_t first;
        uint16_t last;
        enum character_class class;
    } ranges[] = {
        {0x00a0, 0x00a0, CHARACTER_BLANK},       {0x00ab, 0x00ab, CHARACTER_PUNCTUATION},
        {0x00ad, 0x00ad, CHARACTER_PUNCTUATION}, {0x00bb, 0x00bb, CHARACTER_PUNCTUATION},
        {0x00d7, 0x00d7, CHARACTER_PUNCTUATION}, {0x060c, 0x060c, CHARACTER_PUNCTUATION},
        {0x2000, 0x200b, CHARACTER_BLANK},       {0x200e, 0x202e, CHARACTER_PUNCTUATION},
        {0x202f, 0x202f, CHARACTER_BLANK},       {0x2030, 0x205e, CHARACTER_PUNCTUATION},
        {0x205f, 0x2060, CHARACTER_BLANK},       {0x2061, 0x206f, CHARACTER_PUNCTUATION},
        {0x2190, 0x22ff, CHARACTER_PUNCTUATION}, {0x3000, 0x3000, CHARACTER_BLANK},
        {0x3001, 0x3002, CHARACTER_PUNCTUATION}, {0x3008, 0x3011, CHARACTER_PUNCTUATION},
        {0xfeff, 0xfeff, CHARACTER_BLANK},       {0xff01, 0xff0f, CHARACTER_PUNCTUATION},
        {0xff1a, 0xff20, CHARACTER_PUNCTUATION}, {0xff3b, 0xff3e, CHARACTER_PUNCTUATION},
        {0xff5b, 0xff64, CHARACTER_PUNCTUATION},
    };
    uint32_t code = syntax_character(at);
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return ranges[i].class;
    return CHARACTER_LETTER;
}

/* The size of a character beyond ASCII, if it is of this class; else 0. */
static size_t wide_size(const char *at, enum character_class class)
{
    return (unsigned char)*at >= 0x80 && classify(at) == class ? syntax_printable_size(at) : 0;
}

static size_t blank_size(const char *at)
{
    return *at == ' ' || *at == '\t' || *at == '\f' ? 1 : wide_size(at, CHARACTER_BLANK);
}

static const char *skip_name(const char *at)
{
    for (;;) {
        while (syntax_is_name_character(*at))
            at++;
        size_t size = wide_size(at, CHARACTER_LETTER);
        if (!size)
            return at;
        at += size;
    }
}

/* A word that starts with a digit may be a float, which goes on through its exponent's sign. */
static const char *skip_word(const char *start)
{
    const char *end = skip_name(start);
    if (!syntax_is_digit(*start) || (*end != '+' && *end != '-'))
        return end;
    char exponent = (start[1] | 0x20) == 'x' ? 'p' : 'e';
    return (end[-1] | 0x20) == exponent ? skip_name(end + 1) : end;
}

/* NULL if the line ends first. */
static const char *skip_string(const char *at)
{
    for (at++; *(at += strcspn(at, "\"\\\r\n")) == '\\';)
        at += at[1] == '"' || at[1] == '\\' ? 2 : 1;
    return *at == '"' ? at + 1 : NULL;
}

/* The end of the token at `at`, or NULL for a string that has none. */
static const char *skip_token(const char *at, int *kind)
{
    *kind = (unsigned char)*at;
    switch (*at) {
    case '\0':
        return at;
    case '\r':
        *kind = TOKEN_NEWLINE;
        return at + 1 + (at[1] == '\n');
    case '"':
        return skip_string(at);
    case '@':
    case '%':
    case '$':
        return at[1] == '"' ? skip_string(at + 1) : skip_name(at + 1);
    case '-':
        *kind = at[1] == '>' ? TOKEN_ARROW : '-';
        return at + 1 + (at[1] == '>');
    }
    const char *end = skip_word(at);
    if (end == at) {
        size_t size = syntax_printable_size(at);
        return at + (size ? size : 1);
    }
    *kind = TOKEN_WORD;
    return end;
}

struct token scan_next(struct scanner *s)
{
    struct token last = s->token;
    if (!scan_check(s, last.start))
        return last;
    const char *at = s->text + last.end;
    for (size_t size; (size = blank_size(at));)
        at += size;
    if (*at == ';')
        at += strcspn(at, "\r\n");

    struct token next = {.start = at - s->text, .line = last.line + (last.kind == TOKEN_NEWLINE)};
    const char *end = skip_token(at, &next.kind);
    next.end = (end ? end : at) - s->text;
    s->token = next;
    if (!end)
        scan_fail(s, GATE_ERROR_SYNTAX, next.start, "this string has no closing quote");
    else if (end == at + 1 && (*at == '@' || *at == '%' || *at == '$'))
        scan_fail(s, GATE_ERROR_SYNTAX, next.start, "expected a name after `%c`", *at);
    return last;
}

void scan_seek(struct scanner *s, struct token token)
{
    if (!scan_failed(s))
        s->token = token;
}

struct token scan_peek(struct scanner *s)
{
    struct token current = scan_next(s);
    struct token next = s->token;
    scan_seek(s, current);
    return next;
}

static void skip_blank_lines(struct scanner *s)
{
    while (s->token.kind == TOKEN_NEWLINE)
        scan_next(s);
}

void scan_skip_rest(struct scanner *s)
{
    if (scan_at_line_end(s))
        return;
    s->token.end += strcspn(s->text + s->token.end, "\r\n");
    scan_next(s);
}

void scan_skip_line(struct scanner *s)
{
    scan_skip_rest(s);
    skip_blank_lines(s);
}

/* What the input is instead of text, or NULL. */
static const char *foreign_format(const char *text, size_t size)
{
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff") ||
        (size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3]))
        return "the file is UTF-16 or UTF-32; save it as UTF-8";
    if (starts_with(text, "BC\xc0\xde"))
        return "this is LLVM bitcode, not .gate text";
    return starts_with(text, "\177ELF") ? "this is an ELF file, not .gate text" : NULL;
}

bool scan_start(struct scanner *s, struct arena *arena, const void *bytes, size_t size)
{
    if (size > LIMIT_FILE)
        return module_fail(s->module, GATE_ERROR_LIMIT, "%s: error: the file is over 2 GiB",
                           s->file);
    struct buffer copy = {.arena = arena};
    buffer_append(&copy, bytes, size);
    const char *text = buffer_text(&copy);
    const char *format = foreign_format(text, size);
    if (format)
        return module_fail(s->module, GATE_ERROR_SYNTAX, "%s:1:1: error: %s", s->file, format);

    s->text = starts_with(text, "\ufeff") ? text + 3 : text;
    s->decoded = (struct buffer){.arena = arena};
    s->token = (struct token){.kind = TOKEN_NEWLINE};
    if (strlen(text) != size)
        return scan_fail(s, GATE_ERROR_SYNTAX, strlen(s->text), "a zero byte: this is not text");
    skip_blank_lines(s);
    return !scan_failed(s);
}

/* Matching */

bool scan_is_word(const struct scanner *s, const char *word)
{
    const char *text = s->text + s->token.start;
    size_t size = s->token.end - s->token.start;
    return s->token.kind == TOKEN_WORD && *text == *word && !strncmp(text, word, size) &&
           !word[size];
}

bool scan_accept(struct scanner *s, int kind)
{
    if (s->token.kind != kind)
        return false;
    scan_next(s);
    return true;
}

bool scan_accept_word(struct scanner *s, const char *word)
{
    return scan_is_word(s, word) && scan_accept(s, TOKEN_WORD);
}

int scan_accept_listed(struct scanner *s, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && s->token.kind == TOKEN_WORD; i++) {
        if (words[i] && scan_accept_word(s, words[i]))
            return (int)i;
    }
    return -1;
}

uint32_t scan_flags(struct scanner *s, const char *const *words, size_t count)
{
    uint32_t flags = 0;
    for (int bit; (bit = scan_accept_listed(s, words, count)) >= 0;)
        flags |= UINT32_C(1) << bit;
    return flags;
}

bool scan_expect(struct scanner *s, char punctuation)
{
    return scan_accept(s, punctuation) || scan_unexpected(s, (char[]){'`', punctuation, '`', 0});
}

bool scan_at_line_end(const struct scanner *s)
{
    return s->token.kind == TOKEN_NEWLINE || s->token.kind == TOKEN_END;
}

bool scan_end_line(struct scanner *s)
{
    if (!scan_at_line_end(s))
        return scan_unexpected(s, "the end of the line");
    skip_blank_lines(s);
    return !scan_failed(s);
}

/* Strings and names */

/* Decodes the escape whose backslash is at `at`, and returns what follows it. */
static const char *decode_escape(struct scanner *s, const char *at)
{
    const char *letter = strchr(ESCAPE_LETTERS, at[1]);
    if (letter) {
        buffer_add_char(&s->decoded, ESCAPED_BYTES[letter - ESCAPE_LETTERS]);
        return at + 2;
    }
    uint32_t high = syntax_digit_value(at[1]);
    uint32_t low = syntax_digit_value(at[2]);
    if (high < 16 && low < 16) {
        buffer_add_char(&s->decoded, (char)(high << 4 | low));
        return at + 3;
    }
    scan_fail(s, GATE_ERROR_SYNTAX, at - s->text,
              "unknown escape: expected \\\\, \\\", \\n, \\t or two hexadecimal digits");
    return at + 1;
}

const struct buffer *scan_decode(struct scanner *s, struct token token)
{
    buffer_truncate(&s->decoded, 0);
    if (scan_failed(s))
        return &s->decoded;
    const char *at = s->text + token.start;
    const char *end = s->text + token.end;
    at += token.kind != TOKEN_WORD && token.kind != TOKEN_STRING;
    if (*at == '"') {
        at++;
        end--;
    }
    for (const char *escape; (escape = memchr(at, '\\', end - at)); at = decode_escape(s, escape))
        buffer_append(&s->decoded, at, escape - at);
    buffer_append(&s->decoded, at, end - at);
    return &s->decoded;
}

name_id scan_name(struct scanner *s, struct token token)
{
    const struct buffer *name = scan_decode(s, token);
    if (name->size > LIMIT_NAME)
        return scan_fail(s, GATE_ERROR_LIMIT, token.start, "a name has at most %d bytes",
                         LIMIT_NAME);
    if (strlen(buffer_text(name)) != name->size)
        return scan_fail(s, GATE_ERROR_SYNTAX, token.start, "a name cannot hold a zero byte");
    return name_intern(s->module, buffer_text(name));
}

bool scan_is_anonymous(const struct scanner *s, struct token token)
{
    uint32_t start = token.start + (token.kind == TOKEN_VALUE);
    return strspn(s->text + start, "0123456789") == token.end - start;
}
