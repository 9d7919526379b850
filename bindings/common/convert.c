/* Conversions between a script's values and C's. */
#include "convert.h"

#include <string.h>

#define WIDE_MAX (~(wide)0)

static wide low_bits(unsigned bits)
{
    return WIDE_MAX >> (128 - bits);
}

static bool is_decimal(const char *text)
{
    text += *text == '-';
    return *text && text[strspn(text, "0123456789")] == '\0';
}

/* False if it takes more than 128 bits. */
static bool parse_magnitude(const char *digits, wide *magnitude)
{
    for (*magnitude = 0; *digits; digits++)
        if (__builtin_mul_overflow(*magnitude, 10, magnitude) ||
            __builtin_add_overflow(*magnitude, *digits - '0', magnitude))
            return false;
    return true;
}

static bool fits(wide magnitude, bool negative, unsigned bits, enum sign sign)
{
    wide signed_max = low_bits(bits) >> 1;
    if (negative && magnitude)
        return sign != UNSIGNED && magnitude - 1 <= signed_max;
    return magnitude <= (sign == SIGNED ? signed_max : low_bits(bits));
}

static bool read_number(struct call *call, script_value value, const char *expected, unsigned bits,
                        enum sign sign, wide *out)
{
    static const char *const sign_names[] = {"", " signed", " unsigned"};
    int64_t small;
    wide magnitude;
    bool negative;
    bool parsed = true;
    if (script_get_integer(call, value, &small)) {
        negative = small < 0 && !(script_lacks_unsigned && sign == UNSIGNED && bits == 64);
        magnitude = negative ? -(uint64_t)small : (uint64_t)small;
    } else {
        const char *digits = script_get_digits(call, value);
        if (!digits || !is_decimal(digits))
            return call_expected(call, expected, value);
        negative = *digits == '-';
        parsed = parse_magnitude(digits + negative, &magnitude);
    }
    if (!parsed || !fits(magnitude, negative, bits, sign))
        return call_fail(call, FAULT_RANGE, "the integer does not fit in %u%s bits", bits,
                         sign_names[sign]);
    *out = (negative ? -magnitude : magnitude) & low_bits(bits);
    return true;
}

bool read_integer(struct call *call, script_value value, unsigned bits, enum sign sign, wide *out)
{
    return read_number(call, value, "an integer", bits, sign, out);
}

bool read_float(struct call *call, script_value value, double *out)
{
    return script_get_float(call, value, out) || call_expected(call, "a number", value);
}

bool read_bool(struct call *call, script_value value, bool *out)
{
    return script_get_bool(call, value, out) || call_expected(call, "a boolean", value);
}

bool read_integer_words(struct call *call, script_value value, unsigned bits, enum sign sign,
                        uint64_t *words)
{
    int64_t ignored;
    bool truth;
    wide integer;
    if (bits == 1 && !script_get_integer(call, value, &ignored) &&
        script_get_bool(call, value, &truth))
        integer = truth;
    else if (!read_integer(call, value, bits, sign, &integer))
        return false;
    words[0] = (uint64_t)integer;
    if (bits > 64)
        words[1] = (uint64_t)(integer >> 64);
    return true;
}

bool read_float_word(struct call *call, script_value value, unsigned bits, uint64_t *word)
{
    double real;
    if (!read_float(call, value, &real))
        return false;
    *word = word_of_float(real, bits);
    return true;
}

uint64_t word_of_float(double real, unsigned bits)
{
    float single = (float)real;
    uint64_t word = 0;
    if (bits == 32)
        memcpy(&word, &single, sizeof single);
    else
        memcpy(&word, &real, sizeof real);
    return word;
}

double float_of_word(uint64_t word, unsigned bits)
{
    float single;
    double real;
    memcpy(&single, &word, sizeof single);
    memcpy(&real, &word, sizeof real);
    return bits == 32 ? single : real;
}

bool read_string(struct call *call, script_value value, const char **out)
{
    *out = NULL;
    if (script_is_nothing(call, value))
        return true;
    size_t size;
    *out = script_get_text(call, value, &size);
    if (!*out)
        return call_expected(call, "a string", value);
    return strlen(*out) == size || call_fail(call, FAULT_TYPE, "the string holds a zero byte");
}

bool read_bytes(struct call *call, script_value value, const void **bytes, size_t *size)
{
    struct script_buffer buffer;
    if (script_get_buffer(call, value, &buffer)) {
        *bytes = buffer.bytes;
        *size = buffer.size;
        return true;
    }
    *bytes = script_get_text(call, value, size);
    return *bytes || call_expected(call, "bytes", value);
}

bool read_address(struct call *call, script_value value, const char *expected, void **out)
{
    wide address = 0;
    if (!script_is_nothing(call, value) &&
        !read_number(call, value, expected, 64, SIGNLESS, &address))
        return false;
    *out = (void *)(uintptr_t)address;
    return true;
}

/* Gives the list, with room for its items in C. */
static script_value open_list(struct call *call, script_value value, size_t size, void **items,
                              size_t *count)
{
    script_value list = script_get_list(call, value, count);
    if (!list) {
        call_expected(call, "a list", value);
        return NULL;
    }
    *items = call_keep(call, *count < SIZE_MAX / size ? *count * size : SIZE_MAX, NULL);
    return *items ? list : NULL;
}

bool read_integers(struct call *call, script_value value, size_t size, void **items, size_t *count)
{
    script_value list = open_list(call, value, size, items, count);
    for (size_t i = 0; list && i < *count; i++) {
        wide item;
        if (!read_integer(call, script_list_item(call, list, i), size * 8,
                          size == 8 ? SIGNLESS : UNSIGNED, &item))
            return false;
        memcpy((char *)*items + i * size, &item, size); /* hosts are little-endian */
    }
    return list != NULL;
}

bool read_handles(struct call *call, script_value value, const char *type, void **items,
                  size_t *count)
{
    script_value list = open_list(call, value, sizeof(void *), items, count);
    for (size_t i = 0; list && i < *count; i++)
        if (!read_handle(call, script_list_item(call, list, i), type, (void **)*items + i))
            return false;
    return list != NULL;
}

script_value make_integer(struct call *call, wide value, unsigned bits, enum sign sign)
{
    value &= low_bits(bits);
    bool negative = sign != UNSIGNED && value >> (bits - 1);
    wide magnitude = negative ? -value & low_bits(bits) : value;
    if (fits(magnitude, negative, 64, SIGNED))
        return script_signed(call, (int64_t)(negative ? -magnitude : magnitude));
    if (bits == 64)
        return script_unsigned(call, (uint64_t)value);

    char text[sizeof "-340282366920938463463374607431768211455"] = "";
    char *first = text + sizeof text - 1;
    for (; magnitude; magnitude /= 10)
        *--first = (char)('0' + magnitude % 10);
    if (negative)
        *--first = '-';
    return script_digits(call, first);
}

script_value make_string(struct call *call, const char *text)
{
    return text ? script_text(call, text) : script_nothing(call);
}

script_value make_script_address(struct call *call, const void *address)
{
    return address ? script_unsigned(call, (uintptr_t)address) : script_nothing(call);
}

bool call_finish(struct call *call, script_value result)
{
    if (result) {
        call_end(call);
        return true;
    }
    call_fail(call, FAULT_MEMORY, "out of memory"); /* unless another fault came first */
    script_set_error(call);
    return false;
}
