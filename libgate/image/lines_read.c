/* Runs the line number programs of DWARF 2 to 4 (section 6.2 of the last). The image is not
 * relocated, so an address is the section and the offset that its relocation names. */
#include "base/map.h"
#include "image/dwarf.h"
#include "image/lines.h"

enum opcode {
    EXTENDED,
    COPY,
    ADVANCE_ADDRESS,
    ADVANCE_LINE,
    SET_FILE,
    SET_COLUMN,
    ADD_CONSTANT = 8,
    ADVANCE_FIXED,
};

enum extended_opcode {
    END_SEQUENCE = 1,
    SET_ADDRESS
};

typedef VEC(const char *) name_vec;

struct program {
    struct image *image;
    const struct image_section *section;
    struct map relocations; /* from an offset to an index, plus one */

    uint8_t instruction_size;
    int8_t line_base;
    uint8_t line_range;
    uint8_t first_special;
    struct cursor operand_counts;
    name_vec files;

    struct site row;
    uint64_t file;
};

static void read_files(struct program *p, struct cursor *header)
{
    struct arena *arena = p->image->arena;
    name_vec directories = {0};
    for (const char *name; *(name = dwarf_take_string(header));)
        vec_push(arena, &directories, name);
    p->files.count = 0;
    for (const char *name; *(name = dwarf_take_string(header));) {
        uint64_t directory = dwarf_take_number(header, false) - 1;
        dwarf_take_number(header, false);
        dwarf_take_number(header, false);
        if (directory < directories.count && *name != '/')
            name = arena_format(arena, "%.*s/%s", LIMIT_NAME, directories.items[directory], name);
        vec_push(arena, &p->files, name);
    }
}

static bool read_header(struct program *p, struct cursor *unit)
{
    uint32_t version = dwarf_take(unit, 2);
    struct cursor header = dwarf_take_bytes(unit, dwarf_take(unit, 4));
    if (version < 2 || version > 4)
        return false;
    p->instruction_size = dwarf_take(&header, 1);
    dwarf_take_bytes(&header, version == 4 ? 2 : 1);
    p->line_base = (int8_t)dwarf_take(&header, 1);
    p->line_range = dwarf_take(&header, 1);
    p->first_special = dwarf_take(&header, 1);
    p->operand_counts = dwarf_take_bytes(&header, (uint8_t)(p->first_special - 1));
    read_files(p, &header);
    return p->line_range && p->first_special;
}

static void start_sequence(struct program *p)
{
    p->row = (struct site){.line = 1};
    p->file = 1;
}

/* Line 0 is code that belongs to none. */
static void add_row(struct program *p)
{
    struct image *image = p->image;
    struct site site = {p->row.section, .offset = p->row.offset};
    if (p->row.line && p->file - 1 < p->files.count) {
        site = p->row;
        site.file = p->files.items[p->file - 1];
    }
    if (site.section && site.offset < image_section_at(image, site.section)->contents.size)
        vec_push(image->arena, &image->sites, site);
}

static void run_extended(struct program *p, struct cursor operation)
{
    uint8_t opcode = dwarf_take(&operation, 1);
    if (opcode == END_SEQUENCE)
        start_sequence(p);
    if (opcode != SET_ADDRESS)
        return;
    uint64_t index = map_get(&p->relocations, operation.at - p->section->contents.bytes);
    p->row.section = 0;
    if (!index)
        return;
    const struct image_relocation *relocation = &p->section->relocations.items[index - 1];
    const struct image_symbol *symbol = &p->image->symbols.items[relocation->symbol];
    p->row.section = image_is_in_section(symbol) ? symbol->section : 0;
    p->row.offset = symbol->value + relocation->addend;
}

static void run_standard(struct program *p, uint8_t opcode, struct cursor *code)
{
    struct cursor counts = p->operand_counts;
    switch (opcode) {
    case EXTENDED:
        run_extended(p, dwarf_take_bytes(code, dwarf_take_number(code, false)));
        break;
    case COPY:
        add_row(p);
        break;
    case ADVANCE_ADDRESS:
        p->row.offset += dwarf_take_number(code, false) * p->instruction_size;
        break;
    case ADVANCE_LINE:
        p->row.line += dwarf_take_number(code, true);
        break;
    case SET_FILE:
        p->file = dwarf_take_number(code, false);
        break;
    case SET_COLUMN:
        p->row.column = dwarf_take_number(code, false);
        break;
    case ADD_CONSTANT:
        p->row.offset += (UINT8_MAX - p->first_special) / p->line_range * p->instruction_size;
        break;
    case ADVANCE_FIXED:
        p->row.offset += dwarf_take(code, 2);
        break;
    default:
        dwarf_take_bytes(&counts, opcode - 1);
        for (uint64_t count = dwarf_take(&counts, 1); count; count--)
            dwarf_take_number(code, false);
    }
}

static void run_program(struct program *p, struct cursor code)
{
    start_sequence(p);
    while (code.at < code.end) {
        uint8_t opcode = dwarf_take(&code, 1);
        if (opcode < p->first_special) {
            run_standard(p, opcode, &code);
            continue;
        }
        p->row.offset += (opcode - p->first_special) / p->line_range * p->instruction_size;
        p->row.line += p->line_base + (opcode - p->first_special) % p->line_range;
        add_row(p);
    }
}

void lines_read(struct image *image)
{
    uint32_t index = image_find_section(image, ".debug_line");
    struct program p = {image, .section = image_section_at(image, index)};
    if (!index || p.section->type != SHT_PROGBITS || p.section->flags & SHF_COMPRESSED)
        return;
    for (uint32_t i = 0; i < p.section->relocations.count; i++)
        map_put(image->arena, &p.relocations, p.section->relocations.items[i].offset, i + 1);
    const char *bytes = buffer_text(&p.section->contents);
    for (struct cursor all = {bytes, bytes + p.section->contents.size}; all.at < all.end;) {
        struct cursor unit = dwarf_take_bytes(&all, dwarf_take(&all, 4));
        if (read_header(&p, &unit))
            run_program(&p, unit);
    }
}
