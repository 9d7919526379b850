/* Newer versions of LLVM begin their assembly with attributes that the GNU assembler 2.40 refuses.
 * They repeat what AArch64's note of properties says, or what RISC-V's A and C imply, and go:
 *
 *     .aeabi_attribute 0, 1
 *     .attribute 5, "rv64i2p1_a2p1_zaamo1p0"      =>      .attribute 5, "rv64i2p1_a2p1" */
#include "llvm/repair/repair.h"

#include "base/bytes.h"

#include <string.h>

static const struct {
    const char *extension;
    const char *implied_by;
} parts[] = {
    {"_zaamo1p0", "_a2p"}, {"_zalrsc1p0", "_a2p"}, {"_zca1p0", "_c2p"}, {"_zcd1p0", "_c2p"}};

/* The length of an implied extension's name at a place in a line, or 0. */
static size_t implied_at(const char *line, size_t size, size_t at)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (bytes_start_with(line + at, size - at, parts[i].extension) &&
            memmem(line, at, parts[i].implied_by, strlen(parts[i].implied_by)))
            return strlen(parts[i].extension);
    }
    return 0;
}

static void append_architecture(struct buffer *out, const char *line, size_t size)
{
    for (size_t at = 0; at < size;) {
        size_t skipped = implied_at(line, size, at);
        if (!skipped)
            buffer_add_char(out, line[at++]);
        at += skipped;
    }
}

void repair_append_assembly(struct buffer *out, const char *text, size_t size)
{
    for (const char *end = text + size; text < end; text += size) {
        const char *newline = memchr(text, '\n', end - text);
        size = (newline ? newline + 1 : end) - text;
        if (bytes_start_with(text, size, "\t.attribute\t5, "))
            append_architecture(out, text, size);
        else if (!bytes_start_with(text, size, "\t.aeabi_"))
            buffer_append(out, text, size);
    }
}
