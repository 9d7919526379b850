/* Writing and reading stamps. The format is stored by users, so the hash is one of its own. */
#include "image/stamp.h"

#include "image/dwarf.h"
#include "image/elf.h"

#define STAMP_SECTION ".gate.stamp"

struct seal {
    uint64_t size;
    uint64_t hash;
};

/* FNV-1a, of 64 bits, over all but the seal. */
static uint64_t hash_around(const uint8_t *bytes, size_t size, size_t seal)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (i - seal < sizeof(struct seal) ? 0 : bytes[i])) * UINT64_C(0x100000001b3);
    return hash;
}

void stamp_write(struct image *image, const char *features, struct buffer *out)
{
    uint32_t index = image_open_section(image, STAMP_SECTION, SHT_PROGBITS, SHF_EXCLUDE);
    struct image_section *section = image_section_at(image, index);
    buffer_add_zeros(&section->contents, sizeof(struct seal));
    buffer_append(&section->contents, features, strlen(features) + 1);
    elf_write(image, out);
    struct seal seal = {out->size,
                        hash_around((const uint8_t *)out->bytes, out->size, section->offset)};
    memcpy(out->bytes + section->offset, &seal, sizeof seal);
}

/* An image without a stamp gives the null section, which is empty. */
static struct cursor stamps_of(const struct image *image)
{
    uint32_t index = image_find_section(image, STAMP_SECTION);
    const struct image_section *section = image_section_at(image, index);
    const char *bytes = buffer_text(&section->contents);
    return (struct cursor){bytes,
                           bytes + (section->type == SHT_PROGBITS ? section->contents.size : 0)};
}

bool stamp_check(const struct image *image, const void *bytes, size_t size, struct error *error)
{
    struct cursor stamps = stamps_of(image);
    uint64_t offset = image_section_at(image, image_find_section(image, STAMP_SECTION))->offset;
    return dwarf_take(&stamps, sizeof(uint64_t)) != size ||
           dwarf_take(&stamps, sizeof(uint64_t)) == hash_around(bytes, size, offset) ||
           elf_fail_as_damaged(error, "its bytes are not those that were written");
}

const char *stamp_features(const struct image *image)
{
    struct buffer all = {.arena = image->arena};
    for (struct cursor stamps = stamps_of(image); stamps.at < stamps.end;) {
        dwarf_take_bytes(&stamps, sizeof(struct seal));
        buffer_add_text(&all, dwarf_take_string(&stamps));
    }
    return buffer_text(&all);
}
