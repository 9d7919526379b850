/* Writes the small parts of text: names, strings, types, literals and properties. */
#include "text/printer.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_INLINE_FIELDS = 4
};

struct printer print_start(const struct module *m, struct buffer *out)
{
    struct arena *arena = arena_new(out->arena);
    return (struct printer){m, arena, out, .definitions.arena = arena};
}

/* Names and strings */

/* Text keeps the characters of any script; data has every byte past ASCII escaped. */
static void write_quoted(struct buffer *out, const char *bytes, size_t size, bool is_text)
{
    buffer_add_char(out, '"');
    for (const char *at = bytes; at < bytes + size;) {
        const char *escaped = *at ? strchr(ESCAPED_BYTES, *at) : NULL;
        size_t plain = is_text || (unsigned char)*at < 0x80 ? syntax_printable_size(at) : 0;
        if (escaped)
            buffer_append(out, (char[]){'\\', ESCAPE_LETTERS[escaped - ESCAPED_BYTES]}, 2);
        else if (plain)
            buffer_append(out, at, plain);
        else
            buffer_format(out, "\\%02x", (unsigned char)*at);
        at += plain ? plain : 1;
    }
    buffer_add_char(out, '"');
}

void print_name_to(struct buffer *out, const char *name)
{
    bool is_bare = name[strspn(name, "0123456789")];
    for (const char *at = name; *at; at++)
        is_bare &= syntax_is_name_character(*at);
    if (is_bare)
        buffer_add_text(out, name);
    else
        write_quoted(out, name, strlen(name), true);
}

void print_name(struct printer *p, name_id name)
{
    print_name_to(p->out, name_text(p->module, name));
}

void print_string(struct printer *p, name_id string)
{
    const char *text = name_text(p->module, string);
    write_quoted(p->out, text, strlen(text), true);
}

void print_bytes(struct printer *p, const uint8_t *bytes, size_t size)
{
    write_quoted(p->out, (const char *)bytes, size, false);
}

void print_symbol_name(struct printer *p, symbol_id symbol)
{
    print_text(p, "@");
    print_name(p, symbol_at(p->module, symbol)->name);
}

/* Types */

/* Defines the large structs in a type, inner ones first. A struct that holds an aggregate counts as
 * large, which keeps the text linear in the number of types. */
static void define_types(struct printer *p, type_id id)
{
    if (!id || p->type_numbers.items[id])
        return;
    const struct type *type = type_at(p->module, id);
    bool is_large = type->count > MOST_INLINE_FIELDS;
    bool has_members = type->kind == GATE_TYPE_STRUCT || type->kind == GATE_TYPE_FUNCTION;
    for (uint32_t i = 0; has_members && i < type->count; i++) {
        is_large |= type_is_aggregate(p->module, type->members[i].type);
        define_types(p, type->members[i].type);
        define_types(p, type->members[i].pointee);
    }
    define_types(p, type->element);
    define_types(p, type->result.type);
    if (type->kind != GATE_TYPE_STRUCT || !is_large)
        return;
    buffer_format(&p->definitions, "type $%u = ", ++p->type_count);
    type_write_numbered(p->module, id, p->type_numbers.items, true, &p->definitions);
    buffer_add_char(&p->definitions, '\n');
    p->type_numbers.items[id] = p->type_count;
}

void print_type(struct printer *p, type_id type)
{
    vec_resize(p->arena, &p->type_numbers, pool_count(&p->module->types) + 1);
    define_types(p, type);
    type_write_numbered(p->module, type, p->type_numbers.items, false, p->out);
}

void print_member(struct printer *p, const struct member *member)
{
    print_type(p, member->type);
    define_types(p, member->pointee);
    type_write_attributes(p->module, member, p->type_numbers.items, p->out);
}

/* Literals */

void print_float(struct printer *p, type_id type, uint64_t bits)
{
    uint64_t infinity = syntax_infinity(type);
    uint64_t fraction = bits & syntax_fraction_mask(type);
    if ((bits & infinity) != infinity) {
        syntax_write_float(p->out, type, bits);
        return;
    }
    print_text(p, bits > (infinity | fraction) ? "-" : "");
    if (fraction)
        buffer_format(p->out, "nan:%#" PRIx64, fraction);
    else
        print_text(p, "inf");
}

/* Small numbers are signed decimals. Large ones are mostly masks, which read better in hex. */
static void print_integer(struct printer *p, uint32_t width, uint128 bits)
{
    int128 value = width == 1 ? (int128)bits : bits_signed(bits, width);
    if (value >= INT32_MIN && value <= UINT32_MAX)
        buffer_format(p->out, "%" PRId64, (int64_t)value);
    else if (bits >> 64)
        buffer_format(p->out, "%#" PRIx64 "%016" PRIx64, (uint64_t)(bits >> 64), (uint64_t)bits);
    else
        buffer_format(p->out, "%#" PRIx64, (uint64_t)bits);
}

static void print_list(struct printer *p, const struct constant *list)
{
    const struct type *type = type_at(p->module, list->type);
    const char *brackets = type->kind == GATE_TYPE_VECTOR  ? "<>"
                           : type->kind == GATE_TYPE_ARRAY ? "[]"
                                                           : "{}";
    buffer_add_char(p->out, brackets[0]);
    for (uint32_t i = 0; i < type->count; i++) {
        print_text(p, i ? ", " : "");
        print_constant(p, list->items[i]);
    }
    buffer_add_char(p->out, brackets[1]);
}

void print_constant(struct printer *p, constant_id id)
{
    const struct constant *constant = constant_at(p->module, id);
    const struct type *type = type_at(p->module, constant->type);
    switch ((enum constant_form)constant->form) {
    case CONSTANT_BITS:
        if (type->kind == GATE_TYPE_FLOAT)
            print_float(p, constant->type, constant->words[0]);
        else
            print_integer(p, type->bits, constant_bits(constant));
        break;
    case CONSTANT_SYMBOL:
        print_symbol_name(p, constant->symbol);
        if (constant->offset > 0)
            buffer_format(p->out, " + %" PRId64, constant->offset);
        else if (constant->offset < 0)
            buffer_format(p->out, " - %" PRIu64, -(uint64_t)constant->offset);
        break;
    case CONSTANT_ZERO:
        print_text(p, "zero");
        break;
    case CONSTANT_BYTES:
        print_bytes(p, constant_bytes(constant), type->count);
        break;
    case CONSTANT_LIST:
        print_list(p, constant);
        break;
    }
}

/* Properties */

void print_flags(struct printer *p, uint32_t flags, const char *const *words, size_t count)
{
    for (size_t bit = 0; bit < count && flags >> bit; bit++) {
        if ((flags >> bit & 1) && words[bit])
            buffer_format(p->out, " %s", words[bit]);
    }
}

void print_property(struct printer *p, const char *word, uint32_t number)
{
    if (number)
        buffer_format(p->out, " %s(%u)", word, number);
}

void print_kinds(struct printer *p, uint32_t kinds)
{
    for (uint32_t rest = kinds; rest; rest &= rest - 1) {
        print_text(p, rest == kinds ? " kinds(" : ", ");
        print_name(p, p->module->vm.kinds.items[__builtin_ctz(rest)].name);
    }
    print_text(p, kinds ? ")" : "");
}

static void print_source(struct printer *p, struct source source)
{
    uint32_t numbers[] = {source.line, source.column, source.end_line, source.end_column};
    size_t count = COUNT_OF(numbers);
    while (count && !numbers[count - 1])
        count--;
    if (source.file || count) {
        print_text(p, " at(");
        print_string(p, source.file);
        for (size_t i = 0; i < count; i++)
            buffer_format(p->out, ", %u", numbers[i]);
        print_text(p, ")");
    }
    print_property(p, "scope", source.scope);
}

void print_notes(struct printer *p, source_id source, attributes_id attributes)
{
    print_source(p, source_at(p->module, source));
    struct attributes list = attributes_at(p->module, attributes);
    for (size_t i = 0; i < list.count; i++) {
        print_text(p, " attribute(");
        print_string(p, list.items[i].key);
        print_text(p, ", ");
        print_string(p, list.items[i].value);
        print_text(p, ")");
    }
}
