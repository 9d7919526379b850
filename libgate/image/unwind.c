/* An .eh_frame is a common information entry (CIE), and a frame description entry (FDE) for each
 * function. The Linux Standard Base has the format. */
#include "image/unwind.h"

enum {
    ENTRY_ALIGNMENT = 4,
    FROM_ITSELF_32 = 0x1b, /* how an FDE names its code */
    SHORT_ADVANCE = 0x40,  /* plus a distance below that */
    ADVANCE_2 = 0x03,
    ADVANCE_4 = 0x04,
};

static struct buffer *table_of(const struct unwind_writer *writer)
{
    return &image_section_at(writer->image, writer->section)->contents;
}

static void write_common_entry(struct buffer *out, const struct linking *linking)
{
    struct {
        uint32_t length;
        uint32_t id;
        uint8_t fields[9];
        uint8_t rules[sizeof linking->entry_rules];
    } entry = {.length = sizeof entry - sizeof entry.length,
               .fields = {1, 'z', 'R', 0, linking->code_factor, linking->data_factor & 0x7f,
                          linking->return_column, 1, FROM_ITSELF_32}};
    memcpy(entry.rules, linking->entry_rules, sizeof entry.rules);
    buffer_append(out, &entry, sizeof entry);
}

struct unwind_writer unwind_begin(struct image *image, const struct linking *linking,
                                  uint32_t symbol, uint64_t offset, uint32_t size)
{
    struct unwind_writer writer = {
        image, linking,
        .section = image_open_section(image, UNWIND_SECTION, SHT_PROGBITS, SHF_ALLOC)};
    struct buffer *out = table_of(&writer);
    if (!out->size) {
        image_section_at(image, writer.section)->alignment = ENTRY_ALIGNMENT;
        write_common_entry(out, linking);
    }
    writer.entry = out->size;
    /* The length, the distance back to the CIE, the code, and no augmentation. */
    const uint32_t fields[] = {0, writer.entry + sizeof *fields, 0, size, 0};
    buffer_append(out, fields, 4 * sizeof *fields + 1);
    image_relocate(image, writer.section,
                   (struct image_relocation){writer.entry + 2 * sizeof *fields, (int64_t)offset,
                                             symbol, linking->relative_32});
    return writer;
}

void unwind_add_rule(struct unwind_writer *writer, uint32_t offset, enum frame_rule rule,
                     uint32_t dwarf_register, uint32_t number)
{
    struct buffer *out = table_of(writer);
    uint64_t distance = (offset - writer->offset) / writer->linking->code_factor;
    if (distance > UINT16_MAX)
        dwarf_put(out, distance << 8 | ADVANCE_4, 5);
    else if (distance >= SHORT_ADVANCE)
        dwarf_put(out, distance << 8 | ADVANCE_2, 3);
    else if (distance)
        dwarf_put(out, SHORT_ADVANCE | distance, 1);
    writer->offset = offset;
    bool has_number = rule == FRAME_CFA || rule == FRAME_SAVED;
    if (has_number || rule == FRAME_RESTORED)
        dwarf_put(out, dwarf_register << 8 | rule, 2);
    else
        dwarf_put(out, rule, 1);
    if (has_number)
        dwarf_put_unsigned(out, number);
}

void unwind_end(const struct unwind_writer *writer)
{
    struct buffer *out = table_of(writer);
    buffer_add_zeros(out, -out->size % ENTRY_ALIGNMENT);
    dwarf_close_length(out, writer->entry);
}

/* Position-independent code in the small model names its functions by a 32-bit distance. */
bool unwind_next_entry(struct cursor *table, struct unwind_entry *found)
{
    for (;;) {
        found->entry = table->at;
        uint32_t length = dwarf_take(table, sizeof length);
        if (!length || length > table->end - table->at)
            return false;
        struct cursor entry = dwarf_take_bytes(table, length);
        if (!dwarf_take(&entry, sizeof(uint32_t)))
            continue;
        found->start = (uintptr_t)entry.at;
        found->start += (int32_t)dwarf_take(&entry, sizeof(int32_t));
        return true;
    }
}
