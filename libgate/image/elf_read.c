/* From the bytes of an object to an image. Nothing in them is trusted. */
#include "image/elf.h"

#include <string.h>

struct reader {
    struct image *image;
    struct error *error;
    const char *bytes;
    size_t size;
    uint32_t count; /* of the file's sections */
    Elf64_Shdr *headers;
    uint32_t *listed; /* by the file's section index: the index in the image, or 0 */
};

bool elf_fail_as_damaged(struct error *error, const char *what)
{
    return error_set(error, GATE_ERROR_SYNTAX, "the object is cut short or damaged: %s", what);
}

static bool fail(const struct reader *reader, const char *what)
{
    return elf_fail_as_damaged(reader->error, what);
}

static bool lies_within(const struct reader *reader, uint64_t offset, uint64_t size)
{
    return offset <= reader->size && size <= reader->size - offset;
}

/* Fields are read one by one, since their widths and order differ between the two classes. */
static uint64_t take(const char **at, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, *at, size);
    *at += size;
    return value;
}

static uint64_t take_word(const struct reader *reader, const char **at)
{
    return take(at, reader->image->is_64_bit ? 8 : 4);
}

static Elf64_Shdr take_section_header(const struct reader *reader, const char **at)
{
    Elf64_Shdr header;
    header.sh_name = take(at, 4);
    header.sh_type = take(at, 4);
    header.sh_flags = take_word(reader, at);
    header.sh_addr = take_word(reader, at);
    header.sh_offset = take_word(reader, at);
    header.sh_size = take_word(reader, at);
    header.sh_link = take(at, 4);
    header.sh_info = take(at, 4);
    header.sh_addralign = take_word(reader, at);
    header.sh_entsize = take_word(reader, at);
    return header;
}

/* No two sections share bytes, which also bounds the work of reading them. */
static bool read_headers(struct reader *reader, const char *at)
{
    uint64_t total = 0;
    reader->headers = NEW_ARRAY(reader->image->arena, Elf64_Shdr, reader->count);
    for (uint32_t i = 0; i < reader->count; i++) {
        Elf64_Shdr header = reader->headers[i] = take_section_header(reader, &at);
        uint64_t size = header.sh_type == SHT_NOBITS ? 0 : header.sh_size;
        if (!lies_within(reader, header.sh_offset, size) || (total += size) > reader->size)
            return fail(reader, "a section lies outside it");
        if (header.sh_addralign & (header.sh_addralign - 1))
            return fail(reader, "an alignment is no power of two");
    }
    return reader->headers[0].sh_type == SHT_NULL || fail(reader, "it has no null section");
}

/* NULL, with the error, if there is no such string. */
static const char *string_at(const struct reader *reader, uint32_t table, uint32_t offset)
{
    const Elf64_Shdr *header = table < reader->count ? &reader->headers[table] : NULL;
    if (header && header->sh_type == SHT_STRTAB && offset < header->sh_size) {
        const char *string = reader->bytes + header->sh_offset + offset;
        size_t room = header->sh_size - offset;
        if (memchr(string, 0, room < 2 * (size_t)LIMIT_NAME ? room : 2 * (size_t)LIMIT_NAME))
            return string;
    }
    fail(reader, "a name is not in its table");
    return NULL;
}

static bool is_relocations(const Elf64_Shdr *header)
{
    return header->sh_type == SHT_REL || header->sh_type == SHT_RELA;
}

static bool read_section(struct reader *reader, uint32_t index, uint32_t names)
{
    struct image *image = reader->image;
    const Elf64_Shdr *header = &reader->headers[index];
    struct image_section section = {.name = string_at(reader, names, header->sh_name),
                                    .type = header->sh_type,
                                    .link = header->sh_flags & SHF_LINK_ORDER ? header->sh_link : 0,
                                    .flags = header->sh_flags,
                                    .alignment = header->sh_addralign ? header->sh_addralign : 1,
                                    .entry_size = header->sh_entsize,
                                    .offset = header->sh_offset,
                                    .contents = {.arena = image->arena}};
    if (!section.name || section.link >= reader->count)
        return fail(reader, "a section is ordered by one that is missing");
    if (header->sh_type == SHT_NOBITS)
        section.contents.size = header->sh_size;
    else
        buffer_append(&section.contents, reader->bytes + header->sh_offset, header->sh_size);
    reader->listed[index] = image->sections.count;
    vec_push(image->arena, &image->sections, section);
    return true;
}

static bool read_symbol(const struct reader *reader, const char *at, uint32_t names,
                        struct image_symbol *symbol)
{
    symbol->name = string_at(reader, names, take(&at, 4));
    if (!reader->image->is_64_bit) {
        symbol->value = take(&at, 4);
        symbol->size = take(&at, 4);
    }
    uint8_t info = take(&at, 1);
    symbol->binding = ELF64_ST_BIND(info);
    symbol->type = ELF64_ST_TYPE(info);
    symbol->visibility = take(&at, 1);
    symbol->section = take(&at, 2);
    if (reader->image->is_64_bit) {
        symbol->value = take(&at, 8);
        symbol->size = take(&at, 8);
    }
    if (!symbol->name || symbol->section == SHN_UNDEF || symbol->section == SHN_ABS ||
        symbol->section == SHN_COMMON)
        return symbol->name;
    if (symbol->section >= reader->count)
        return fail(reader, "a symbol's section is missing");
    /* Some linkers give every section a symbol, the tables too. */
    uint32_t listed = reader->listed[symbol->section];
    symbol->section = listed ? listed : SHN_ABS;
    return listed || symbol->type == STT_SECTION || fail(reader, "a symbol lies in a table");
}

static bool read_symbols(const struct reader *reader, const Elf64_Shdr *table)
{
    struct image *image = reader->image;
    size_t size = image->is_64_bit ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
    if (table->sh_entsize != size || table->sh_size < size || image->symbols.count)
        return fail(reader, "its table of symbols is malformed");
    vec_resize(image->arena, &image->symbols, table->sh_size / size);
    for (uint32_t i = 0; i < image->symbols.count; i++)
        if (!read_symbol(reader, reader->bytes + table->sh_offset + i * size, table->sh_link,
                         &image->symbols.items[i]))
            return false;
    return true;
}

static bool read_relocations(const struct reader *reader, const Elf64_Shdr *table)
{
    struct image *image = reader->image;
    size_t size = image->is_64_bit ? sizeof(Elf64_Rela) : sizeof(Elf32_Rel);
    if (table->sh_entsize != size || table->sh_info >= reader->count ||
        !reader->listed[table->sh_info])
        return fail(reader, "a table of relocations is malformed");
    const char *at = reader->bytes + table->sh_offset;
    for (size_t i = 0; i < table->sh_size / size; i++) {
        struct image_relocation relocation = {.offset = take_word(reader, &at)};
        relocation.type = take(&at, image->is_64_bit ? 4 : 1);
        relocation.symbol = take(&at, image->is_64_bit ? 4 : 3);
        if (image->is_64_bit)
            relocation.addend = (int64_t)take(&at, 8);
        if (relocation.symbol >= image->symbols.count)
            return fail(reader, "a relocation's symbol is missing");
        image_relocate(image, reader->listed[table->sh_info], relocation);
    }
    return true;
}

static bool read_sections(struct reader *reader, uint32_t names)
{
    struct image *image = reader->image;
    const Elf64_Shdr *headers = reader->headers;
    reader->listed = NEW_ARRAY(image->arena, uint32_t, reader->count);
    for (uint32_t i = 0; i < reader->count; i++)
        if (headers[i].sh_type != SHT_SYMTAB && headers[i].sh_type != SHT_STRTAB &&
            !is_relocations(&headers[i]) && !read_section(reader, i, names))
            return false;
    for (uint32_t i = 0; i < image->sections.count; i++)
        image_section_at(image, i)->link = reader->listed[image_section_at(image, i)->link];
    for (uint32_t i = 0; i < reader->count; i++)
        if (headers[i].sh_type == SHT_SYMTAB && !read_symbols(reader, &headers[i]))
            return false;
    if (!image->symbols.count)
        image_add_symbol(image, (struct image_symbol){.name = ""});
    for (uint32_t i = 0; i < reader->count; i++)
        if (is_relocations(&headers[i]) && !read_relocations(reader, &headers[i]))
            return false;
    return true;
}

static bool read_file(struct reader *reader)
{
    struct image *image = reader->image;
    const char *at = reader->bytes + EI_NIDENT;
    if (reader->size < sizeof(Elf64_Ehdr) || memcmp(reader->bytes, ELFMAG, SELFMAG) != 0 ||
        reader->bytes[EI_DATA] != ELFDATA2LSB || take(&at, 2) != ET_REL)
        return error_set(reader->error, GATE_ERROR_SYNTAX,
                         "the bytes are not a relocatable ELF object");
    image->is_64_bit = reader->bytes[EI_CLASS] == ELFCLASS64;
    image->os_abi = reader->bytes[EI_OSABI];
    image->machine = take(&at, 2);
    at = reader->bytes +
         (image->is_64_bit ? offsetof(Elf64_Ehdr, e_shoff) : offsetof(Elf32_Ehdr, e_shoff));
    uint64_t table = take_word(reader, &at);
    image->flags = take(&at, 4);
    at += 3 * sizeof(Elf64_Half);
    size_t header_size = take(&at, 2);
    reader->count = take(&at, 2);
    uint32_t names = take(&at, 2);
    /* A count that does not fit its field is written as 0. */
    if (reader->count ? reader->count > LIMIT_SECTIONS : table != 0)
        return error_set(reader->error, GATE_ERROR_LIMIT, "an object has at most %d sections",
                         LIMIT_SECTIONS);
    if (!reader->count ||
        header_size != (image->is_64_bit ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr)) ||
        !lies_within(reader, table, reader->count * header_size))
        return fail(reader, "its table of sections lies outside it");
    return read_headers(reader, reader->bytes + table) && read_sections(reader, names);
}

struct image *elf_read(struct arena *arena, const void *bytes, size_t size, struct error *error)
{
    struct reader reader = {NEW(arena, struct image), error, bytes, .size = size};
    reader.image->arena = arena;
    return read_file(&reader) ? reader.image : NULL;
}
