/* From the bytes of an object to struct elf_object. */
#include "elf/object.h"

#include <string.h>

struct reader {
    struct elf_object *object;
    const char *bytes;
    Elf64_Shdr *headers;
    uint32_t *place; /* by the file's section index: the index among the listed ones */
};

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
    return take(at, reader->object->is_64_bit ? 8 : 4);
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

static const char *string_at(const struct reader *reader, uint32_t table, uint32_t offset)
{
    return reader->bytes + reader->headers[table].sh_offset + offset;
}

static bool is_relocations(const Elf64_Shdr *header)
{
    return header->sh_type == SHT_REL || header->sh_type == SHT_RELA;
}

static void read_section(struct reader *reader, uint32_t index, uint32_t names)
{
    struct elf_object *object = reader->object;
    const Elf64_Shdr *header = &reader->headers[index];
    struct elf_section section = {.name = string_at(reader, names, header->sh_name),
                                  .type = header->sh_type,
                                  .link = header->sh_flags & SHF_LINK_ORDER ? header->sh_link : 0,
                                  .flags = header->sh_flags,
                                  .alignment = header->sh_addralign ? header->sh_addralign : 1,
                                  .entry_size = header->sh_entsize,
                                  .contents = {.arena = object->arena}};
    if (header->sh_type == SHT_NOBITS)
        section.contents.size = header->sh_size;
    else
        buffer_append(&section.contents, reader->bytes + header->sh_offset, header->sh_size);
    reader->place[index] = object->sections.count;
    vec_push(object->arena, &object->sections, section);
}

static void read_symbols(const struct reader *reader, const Elf64_Shdr *table)
{
    struct elf_object *object = reader->object;
    const char *at = reader->bytes + table->sh_offset;
    vec_resize(object->arena, &object->symbols, table->sh_size / table->sh_entsize);
    for (uint32_t i = 0; i < object->symbols.count; i++) {
        struct elf_symbol *symbol = &object->symbols.items[i];
        symbol->name = string_at(reader, table->sh_link, take(&at, 4));
        if (!object->is_64_bit) {
            symbol->value = take(&at, 4);
            symbol->size = take(&at, 4);
        }
        uint8_t info = take(&at, 1);
        symbol->binding = ELF64_ST_BIND(info);
        symbol->type = ELF64_ST_TYPE(info);
        symbol->visibility = take(&at, 1);
        symbol->section = take(&at, 2);
        if (object->is_64_bit) {
            symbol->value = take(&at, 8);
            symbol->size = take(&at, 8);
        }
        if (elf_is_in_section(symbol))
            symbol->section = reader->place[symbol->section];
    }
}

static void read_relocations(const struct reader *reader, const Elf64_Shdr *table)
{
    struct elf_object *object = reader->object;
    struct elf_section *section = &object->sections.items[reader->place[table->sh_info]];
    const char *at = reader->bytes + table->sh_offset;
    vec_resize(object->arena, &section->relocations, table->sh_size / table->sh_entsize);
    for (uint32_t i = 0; i < section->relocations.count; i++) {
        struct elf_relocation *relocation = &section->relocations.items[i];
        relocation->offset = take_word(reader, &at);
        relocation->type = take(&at, object->is_64_bit ? 4 : 1);
        relocation->symbol = take(&at, object->is_64_bit ? 4 : 3);
        if (object->is_64_bit)
            relocation->addend = (int64_t)take(&at, 8);
    }
}

static void read_sections(struct reader *reader, uint32_t count, uint32_t names)
{
    struct elf_object *object = reader->object;
    for (uint32_t i = 0; i < count; i++) {
        const Elf64_Shdr *header = &reader->headers[i];
        if (header->sh_type != SHT_SYMTAB && header->sh_type != SHT_STRTAB &&
            !is_relocations(header))
            read_section(reader, i, names);
    }
    for (uint32_t i = 0; i < object->sections.count; i++)
        object->sections.items[i].link = reader->place[object->sections.items[i].link];
    for (uint32_t i = 0; i < count; i++) {
        if (reader->headers[i].sh_type == SHT_SYMTAB)
            read_symbols(reader, &reader->headers[i]);
        else if (is_relocations(&reader->headers[i]))
            read_relocations(reader, &reader->headers[i]);
    }
}

struct elf_object *elf_read(struct arena *arena, const char *bytes)
{
    struct elf_object *object = NEW(arena, struct elf_object);
    struct reader reader = {.object = object, .bytes = bytes};
    *object = (struct elf_object){
        .arena = arena, .is_64_bit = bytes[EI_CLASS] == ELFCLASS64, .os_abi = bytes[EI_OSABI]};

    const char *at = bytes + offsetof(Elf64_Ehdr, e_machine);
    object->machine = take(&at, 2);
    at =
        bytes + (object->is_64_bit ? offsetof(Elf64_Ehdr, e_shoff) : offsetof(Elf32_Ehdr, e_shoff));
    const char *next_header = bytes + take_word(&reader, &at);
    object->flags = take(&at, 4);
    at =
        bytes + (object->is_64_bit ? offsetof(Elf64_Ehdr, e_shnum) : offsetof(Elf32_Ehdr, e_shnum));
    uint32_t count = take(&at, 2);
    uint32_t names = take(&at, 2);
    if (!count || count > LIMIT_SECTIONS)
        return NULL;

    reader.headers = NEW_ARRAY(arena, Elf64_Shdr, count);
    reader.place = NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        reader.headers[i] = take_section_header(&reader, &next_header);
    read_sections(&reader, count, names);
    return object;
}
