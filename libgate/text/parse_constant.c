/* Reads numbers, and literals of any type. The recursion follows the type, so it is bounded. */
#include "text/parser.h"

#include <string.h>

static bool at_number(const struct scanner *s)
{
    return s->token.kind == TOKEN_WORD && syntax_is_digit(s->text[s->token.start]);
}

static bool is_hexadecimal(const char *text)
{
    return text[0] == '0' && (text[1] | 0x20) == 'x';
}

/* Reads digits without a sign. False, with no error yet, if their value is above `most`. */
static bool parse_magnitude(struct scanner *s, uint128 most, uint128 *value)
{
    const char *at = s->text + s->token.start;
    const char *end = s->text + s->token.end;
    *value = 0;
    if (!at_number(s))
        return scan_unexpected(s, "an integer");
    uint32_t base = is_hexadecimal(at) && end - at > 2 ? 16 : 10;
    bool overflows = false;
    for (at += base == 16 ? 2 : 0; at < end; at++) {
        uint32_t digit = syntax_digit_value(*at);
        if (digit >= base)
            return scan_unexpected(s, "an integer");
        overflows |= __builtin_mul_overflow(*value, base, value);
        overflows |= __builtin_add_overflow(*value, digit, value);
    }
    scan_next(s);
    return !overflows && *value <= most;
}

uint128 parse_integer(struct parser *p, uint32_t width)
{
    struct scanner *s = &p->scan;
    struct token number = s->token;
    bool is_negative = scan_accept(s, '-');
    number.end = s->token.end;
    uint128 value;
    if (!parse_magnitude(s, is_negative ? bits_mask(width) / 2 + 1 : bits_mask(width), &value))
        return scan_fail(s, GATE_ERROR_SYNTAX, number.start, "%s does not fit in %u bit%s",
                         scan_quote(s, number), width, width == 1 ? "" : "s");
    return (is_negative ? -value : value) & bits_mask(width);
}

uint32_t parse_number(struct parser *p)
{
    return at_number(&p->scan) ? parse_integer(p, 32) : scan_unexpected(&p->scan, "a number");
}

uint32_t parse_argument(struct parser *p)
{
    scan_expect(&p->scan, '(');
    uint32_t number = parse_number(p);
    scan_expect(&p->scan, ')');
    return number;
}

bool parse_property(struct parser *p, const char *word, uint32_t *value)
{
    if (!scan_accept_word(&p->scan, word))
        return false;
    *value = parse_argument(p);
    return true;
}

/* Floats */

static uint64_t parse_nan_fraction(struct scanner *s, type_id type)
{
    if (!scan_accept(s, ':'))
        return syntax_quiet_bit(type);
    uint32_t start = s->token.start;
    uint128 fraction;
    if (!parse_magnitude(s, syntax_fraction_mask(type), &fraction) || !fraction)
        return scan_fail(s, GATE_ERROR_SYNTAX, start, "the payload of a NaN is from 0x1 to %#llx",
                         (unsigned long long)syntax_fraction_mask(type));
    return fraction;
}

uint64_t parse_float(struct parser *p, type_id type)
{
    struct scanner *s = &p->scan;
    uint64_t sign = (uint64_t)scan_accept(s, '-') << (type_at(p->module, type)->bits - 1);
    if (scan_accept_word(s, "inf"))
        return sign | syntax_infinity(type);
    if (scan_accept_word(s, "nan"))
        return sign | syntax_infinity(type) | parse_nan_fraction(s, type);
    if (!at_number(s))
        return scan_unexpected(s, "a float");
    struct token number = scan_next(s);
    uint64_t bits;
    if (!syntax_read_float(p->arena, buffer_text(scan_decode(s, number)), type, &bits))
        return scan_fail(s, GATE_ERROR_SYNTAX, number.start, "%s is no number that %s can hold",
                         scan_quote(s, number), type_name(p->module, type));
    return sign | bits;
}

bool parse_is_float(struct parser *p)
{
    struct scanner *s = &p->scan;
    struct token start = s->token;
    scan_accept(s, '-');
    const char *text = at_number(s) ? buffer_text(scan_decode(s, s->token)) : "";
    bool is_float = scan_is_word(s, "inf") || scan_is_word(s, "nan") ||
                    strpbrk(text, is_hexadecimal(text) ? ".pP" : ".eE");
    scan_seek(s, start);
    return is_float;
}

/* Addresses */

symbol_id parse_symbol(struct parser *p)
{
    struct scanner *s = &p->scan;
    if (s->token.kind != TOKEN_SYMBOL)
        return scan_unexpected(s, "a symbol");
    struct token name = scan_next(s);
    symbol_id symbol = symbol_find(p->module, name_text(p->module, scan_name(s, name)));
    if (!symbol)
        scan_fail(s, GATE_ERROR_SYMBOL, name.start, "%s is neither defined nor imported",
                  scan_quote(s, name));
    return symbol;
}

int64_t parse_symbol_offset(struct parser *p)
{
    return p->scan.token.kind == '-' || scan_accept(&p->scan, '+') ? parse_integer(p, 64) : 0;
}

static constant_id parse_address(struct parser *p, type_id type)
{
    symbol_id symbol = parse_symbol(p);
    int64_t offset = parse_symbol_offset(p);
    return symbol ? constant_symbol(p->module, type, symbol, offset) : 0;
}

/* Vectors and aggregates */

static constant_id parse_bytes(struct parser *p, type_id type)
{
    struct scanner *s = &p->scan;
    struct token string = scan_next(s);
    const struct buffer *bytes = scan_decode(s, string);
    if (bytes->size != type_at(p->module, type)->count)
        return scan_fail(s, GATE_ERROR_TYPE, string.start, "the string is [%zu x i8], expected %s",
                         bytes->size, type_name(p->module, type));
    return constant_string(p->module, buffer_text(bytes), bytes->size);
}

static constant_id parse_list(struct parser *p, type_id type, const char *brackets)
{
    struct scanner *s = &p->scan;
    uint32_t start = s->token.start;
    uint32_t count = type_at(p->module, type)->count;
    id_vec items = {0};
    scan_expect(s, brackets[0]);
    bool more = s->token.kind != brackets[1];
    for (; more && items.count < count; more = scan_accept(s, ',')) {
        constant_id item = parse_constant(p, type_member(p->module, type, items.count));
        vec_push(p->arena, &items, item);
    }
    if (!more && !scan_expect(s, brackets[1]))
        return 0;
    if (more || items.count < count)
        return scan_fail(s, GATE_ERROR_TYPE, start, "too %s members for %s", more ? "many" : "few",
                         type_name(p->module, type));
    return constant_list(p->module, type, items.items, items.count);
}

/* A scalar, or a vector with it in every lane. */
static constant_id parse_lane(struct parser *p, type_id type)
{
    struct module *m = p->module;
    type_id lane = type_lane(m, type);
    uint128 bits = type_kind(m, lane) == GATE_TYPE_FLOAT ? parse_float(p, lane)
                                                         : parse_integer(p, type_at(m, lane)->bits);
    return constant_splat(m, type, bits);
}

static constant_id parse_any_constant(struct parser *p, type_id type)
{
    struct scanner *s = &p->scan;
    const struct type *info = type_at(p->module, type);
    if (!type_is_sized(p->module, type))
        return module_fail(p->module, GATE_ERROR_TYPE, "no literal has the type %s",
                           type_name(p->module, type));
    if (scan_accept_word(s, "zero"))
        return constant_zero(p->module, type);
    if (s->token.kind == TOKEN_SYMBOL)
        return parse_address(p, type);
    if (info->kind == GATE_TYPE_STRUCT)
        return parse_list(p, type, "{}");
    if (info->kind == GATE_TYPE_ARRAY)
        return s->token.kind == TOKEN_STRING && info->element == TYPE_I8
                   ? parse_bytes(p, type)
                   : parse_list(p, type, "[]");
    if (info->kind == GATE_TYPE_VECTOR && s->token.kind == '<')
        return parse_list(p, type, "<>");
    return parse_lane(p, type);
}

constant_id parse_constant(struct parser *p, type_id type)
{
    uint32_t start = p->scan.token.start;
    constant_id constant = type ? parse_any_constant(p, type) : 0;
    return scan_check(&p->scan, start) ? constant : 0;
}
