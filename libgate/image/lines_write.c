/* The least DWARF with which a debugger shows source lines: a table of lines, and a compilation
 * unit that points to it and lists the functions. */
#include "base/map.h"
#include "image/dwarf.h"
#include "image/lines.h"

enum {
    DWARF_VERSION = 4,
    ADDRESS_SIZE = 8,
    COPY = 1,
    ADVANCE_ADDRESS = 2,
    ADVANCE_LINE = 3,
    SET_FILE = 4,
    SET_COLUMN = 5,
    UNIT = 1, /* the abbreviations */
    FUNCTION = 2,
};

/* Each has its number, its tag, whether it has children, and pairs of an attribute and its form. */
// clang-format off
static const uint8_t abbreviations[] = {
    UNIT, 0x11, 1,
    0x03, 0x08, /* name: string */
    0x11, 0x01, /* low_pc: address */
    0x12, 0x06, /* high_pc: 4 bytes, as a length */
    0x13, 0x0b, /* language: 1 byte */
    0x10, 0x17, /* stmt_list: section offset */
    0, 0,
    FUNCTION, 0x2e, 0,
    0x03, 0x08,
    0x11, 0x01,
    0x12, 0x06,
    0, 0, 0};
// clang-format on

struct writer {
    struct image *image;
    const struct linking *linking;
    uint32_t code; /* the section that is described */
    uint32_t section;
    struct buffer *out;
    struct map file_numbers; /* by the address of the name */
};

static void open_section(struct writer *w, const char *name)
{
    w->section = image_open_section(w->image, name, SHT_PROGBITS, 0);
    w->out = &image_section_at(w->image, w->section)->contents;
}

static void put_string(const struct writer *w, const char *string)
{
    buffer_append(w->out, string, strlen(string) + 1);
}

static void put_address(const struct writer *w, uint64_t offset)
{
    uint32_t symbol = image_section_symbol(w->image, w->code);
    image_relocate(w->image, w->section,
                   (struct image_relocation){w->out->size, (int64_t)offset, symbol,
                                             w->linking->absolute_word});
    dwarf_put(w->out, 0, ADDRESS_SIZE);
}

static void put_operation(const struct writer *w, uint8_t opcode, uint64_t operand)
{
    dwarf_put(w->out, opcode, 1);
    dwarf_put_unsigned(w->out, operand);
}

static void write_header(struct writer *w, uint32_t count)
{
    /* The size of an instruction, its operations, that rows are statements, the special opcodes
     * (none is used), the operands of the standard ones, and no directories. */
    static const uint8_t fixed[] = {1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0};
    dwarf_put(w->out, DWARF_VERSION, 2);
    size_t header = w->out->size;
    dwarf_put(w->out, 0, 4);
    buffer_append(w->out, fixed, sizeof fixed);
    for (uint32_t i = 0; i < count; i++) {
        const char *file = w->image->sites.items[i].file;
        if (!file || map_get(&w->file_numbers, (uintptr_t)file))
            continue;
        map_put(w->image->arena, &w->file_numbers, (uintptr_t)file,
                w->file_numbers.entries.count + 1);
        put_string(w, *file ? file : "?");
        dwarf_put(w->out, 0, 3);
    }
    dwarf_put(w->out, 0, 1);
    dwarf_close_length(w->out, header);
}

static void write_lines(struct writer *w, uint32_t count)
{
    static const uint8_t set_address[] = {0, 1 + ADDRESS_SIZE, 2};
    static const uint8_t end_sequence[] = {0, 1, 1};
    open_section(w, ".debug_line");
    dwarf_put(w->out, 0, 4);
    write_header(w, count);
    buffer_append(w->out, set_address, sizeof set_address);
    put_address(w, 0);
    struct site last = {.line = 1};
    for (const struct site *site = w->image->sites.items; count--; last = *site++) {
        put_operation(w, ADVANCE_ADDRESS, site->offset - last.offset);
        if (site->file && site->file != last.file)
            put_operation(w, SET_FILE, map_get(&w->file_numbers, (uintptr_t)site->file));
        if (site->column != last.column)
            put_operation(w, SET_COLUMN, site->column);
        dwarf_put(w->out, ADVANCE_LINE, 1);
        dwarf_put_signed(w->out, (int64_t)site->line - last.line);
        dwarf_put(w->out, COPY, 1);
    }
    put_operation(w, ADVANCE_ADDRESS,
                  image_section_at(w->image, w->code)->contents.size - last.offset);
    buffer_append(w->out, end_sequence, sizeof end_sequence);
    dwarf_close_length(w->out, 0);
}

static void put_range(const struct writer *w, uint8_t abbreviation, const char *name,
                      uint64_t offset, uint32_t size)
{
    dwarf_put(w->out, abbreviation, 1);
    put_string(w, name);
    put_address(w, offset);
    dwarf_put(w->out, size, 4);
}

static void write_unit(struct writer *w, const char *name)
{
    enum {
        LANGUAGE_C99 = 0x0c
    };
    open_section(w, ".debug_info");
    dwarf_put(w->out, 0, 4);
    dwarf_put(w->out, DWARF_VERSION, 2);
    dwarf_put(w->out, 0, 4);
    dwarf_put(w->out, ADDRESS_SIZE, 1);
    put_range(w, UNIT, name, 0, image_section_at(w->image, w->code)->contents.size);
    dwarf_put(w->out, LANGUAGE_C99, 1);
    dwarf_put(w->out, 0, 4);
    for (uint32_t i = 1; i < w->image->symbols.count; i++) {
        struct image_symbol symbol = w->image->symbols.items[i];
        if (symbol.section == w->code && symbol.type == STT_FUNC && symbol.size)
            put_range(w, FUNCTION, symbol.name, symbol.value, symbol.size);
    }
    dwarf_put(w->out, 0, 1);
    dwarf_close_length(w->out, 0);
}

void lines_write(struct image *image, const struct linking *linking)
{
    uint32_t count = image->sites.count;
    uint32_t first = 0;
    while (first < count && !image->sites.items[first].file)
        first++;
    if (first == count)
        return;
    struct writer w = {image, linking, .code = image->sites.items[0].section};
    open_section(&w, ".debug_abbrev");
    buffer_append(w.out, abbreviations, sizeof abbreviations);
    write_lines(&w, count);
    write_unit(&w, image->sites.items[first].file);
}
