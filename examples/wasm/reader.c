/* The primitives of the binary format. */
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>

void refuse(const struct reader *r, const char *format, ...)
{
    struct error *error = r->refusal->error;
    int length = sprintf(error->message, "at 0x%tx: ", r->at - r->module->bytes.items);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
    va_end(arguments);
    longjmp(r->refusal->exit, 1);
}

uint64_t read_integer(struct reader *r, unsigned bits, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < bits; shift += 7) {
        uint8_t byte = read_byte(r);
        if (bits - shift < 7) {
            /* The bits beyond the width must be zeros, or copies of the sign. */
            uint8_t beyond = 0x7f & 0x7f << (bits - shift - is_signed);
            if ((byte & beyond) && !(is_signed && (byte & beyond) == beyond))
                refuse(r, "integer too large");
        }
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return is_signed && byte & 0x40 ? value | ~UINT64_C(0x7f) << shift : value;
    }
    refuse(r, "integer representation too long");
}

uint32_t read_count(struct reader *r)
{
    uint32_t count = read_u32(r);
    if (count > r->end - r->at)
        refuse(r, "length out of bounds");
    return count;
}

struct bytes read_bytes(struct reader *r, uint32_t count)
{
    if (count > r->end - r->at)
        refuse(r, "unexpected end of section or function");
    r->at += count;
    return (struct bytes){r->at - count, count};
}

static bool is_utf8(struct bytes text)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (uint32_t i = 0; i < text.count;) {
        uint32_t point = text.items[i++];
        if (point < 0x80)
            continue;
        unsigned more = point >= 0xf0 ? 3 : point >= 0xe0 ? 2 : 1;
        if (point < 0xc0 || point >= 0xf8 || more > text.count - i)
            return false;
        point &= 0x3f >> more;
        for (uint32_t end = i + more; i < end; i++) {
            if ((text.items[i] & 0xc0) != 0x80)
                return false;
            point = point << 6 | (text.items[i] & 0x3f);
        }
        if (point < least[more] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
            return false;
    }
    return true;
}

struct bytes read_name(struct reader *r)
{
    struct bytes name = read_bytes(r, read_count(r));
    if (!is_utf8(name))
        refuse(r, "malformed UTF-8 encoding");
    return name;
}

static const uint8_t types_by_code[256] = {
    [0x7f] = I32,  [0x7e] = I64,     [0x7d] = F32,       [0x7c] = F64,
    [0x7b] = V128, [0x70] = FUNCREF, [0x6f] = EXTERNREF,
};

enum type read_type(struct reader *r)
{
    enum type type = types_by_code[read_byte(r)];
    if (!type)
        refuse(r, "malformed value type");
    return type;
}

enum type read_reference_type(struct reader *r)
{
    enum type type = types_by_code[read_byte(r)];
    if (type != FUNCREF && type != EXTERNREF)
        refuse(r, "malformed reference type");
    return type;
}

void read_end(const struct reader *r)
{
    if (r->at != r->end)
        refuse(r, "section size mismatch");
}

void read_locals(struct reader *r, struct arena *arena, uint32_t function)
{
    struct bytes body = r->module->functions.items[function].body;
    r->at = body.items;
    r->end = body.items + body.count;

    struct types params = module_signature(r->module, function)->params;
    r->locals.count = 0;
    for (uint32_t i = 0; i < params.count; i++)
        *APPEND(arena, r->locals) = params.items[i];
    for (uint32_t groups = read_count(r); groups; groups--) {
        uint32_t count = read_u32(r);
        enum type type = read_type(r);
        if (count > MAX_LOCALS - r->locals.count)
            refuse(r, "too many locals: the limit is %d", MAX_LOCALS);
        while (count--)
            *APPEND(arena, r->locals) = type;
    }
}
