/* From an image to the bytes of a file. Its sections keep their numbers; their
 * relocations, the symbols and one table of all names follow. */
#include "image/elf.h"

#include <string.h>

enum {
    LARGEST_FILE_ALIGNMENT = 64
};

struct writer {
    const struct image *image;
    struct buffer *out;
    struct buffer names;
    VEC(Elf64_Shdr) headers;
    uint32_t *indices; /* by symbol: its index in the file */
    uint32_t word_size;
};

static void put(struct buffer *out, uint64_t value, size_t size)
{
    buffer_append(out, &value, size);
}

static uint32_t add_name(struct writer *writer, const char *prefix, const char *name)
{
    if (!*name)
        return 0;
    uint32_t offset = writer->names.size;
    buffer_add_text(&writer->names, prefix);
    buffer_append(&writer->names, name, strlen(name) + 1);
    return offset;
}

static uint64_t align(struct buffer *out, uint64_t alignment)
{
    if (alignment > LARGEST_FILE_ALIGNMENT)
        alignment = LARGEST_FILE_ALIGNMENT;
    buffer_add_zeros(out, -out->size % alignment);
    return out->size;
}

/* Ends a table that was written from `header.sh_offset` on. */
static void end_table(struct writer *writer, Elf64_Shdr header)
{
    header.sh_size = writer->out->size - header.sh_offset;
    header.sh_addralign = header.sh_entsize ? writer->word_size : 1;
    vec_push(writer->image->arena, &writer->headers, header);
}

static void write_section(struct writer *writer, struct image_section *section)
{
    section->offset = align(writer->out, section->alignment);
    if (section->type != SHT_NOBITS)
        buffer_append(writer->out, buffer_text(&section->contents), section->contents.size);
    Elf64_Shdr header = {.sh_name = add_name(writer, "", section->name),
                         .sh_type = section->type,
                         .sh_flags = section->flags,
                         .sh_addr = section->address,
                         .sh_offset = section->offset,
                         .sh_size = section->contents.size,
                         .sh_link = section->link,
                         .sh_addralign = section->alignment,
                         .sh_entsize = section->entry_size};
    vec_push(writer->image->arena, &writer->headers, header);
}

static void write_symbol(struct writer *writer, const struct image_symbol *symbol)
{
    struct buffer *out = writer->out;
    uint32_t name = add_name(writer, "", symbol->name);
    uint8_t info = ELF64_ST_INFO(symbol->binding, symbol->type);
    if (writer->image->is_64_bit)
        buffer_append(out,
                      &(Elf64_Sym){name, info, symbol->visibility, symbol->section, symbol->value,
                                   symbol->size},
                      sizeof(Elf64_Sym));
    else
        buffer_append(out,
                      &(Elf32_Sym){name, symbol->value, symbol->size, info, symbol->visibility,
                                   symbol->section},
                      sizeof(Elf32_Sym));
}

/* Local symbols must come first. The table of names will be the last section. */
static void write_symbols(struct writer *writer, uint32_t names)
{
    const struct image *image = writer->image;
    Elf64_Shdr header = {.sh_name = add_name(writer, "", ".symtab"),
                         .sh_type = SHT_SYMTAB,
                         .sh_offset = align(writer->out, writer->word_size),
                         .sh_link = names,
                         .sh_entsize = image->is_64_bit ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym)};
    uint32_t count = 0;
    for (int is_global = 0; is_global < 2; is_global++) {
        header.sh_info = count;
        for (uint32_t i = 0; i < image->symbols.count; i++) {
            if ((image->symbols.items[i].binding != STB_LOCAL) != is_global)
                continue;
            writer->indices[i] = count++;
            write_symbol(writer, &image->symbols.items[i]);
        }
    }
    end_table(writer, header);
}

static void write_relocations(struct writer *writer, uint32_t index, uint32_t symbols)
{
    bool is_64_bit = writer->image->is_64_bit;
    const struct image_section *section = &writer->image->sections.items[index];
    Elf64_Shdr header = {.sh_name = add_name(writer, is_64_bit ? ".rela" : ".rel", section->name),
                         .sh_type = is_64_bit ? SHT_RELA : SHT_REL,
                         .sh_flags = SHF_INFO_LINK,
                         .sh_offset = align(writer->out, writer->word_size),
                         .sh_link = symbols,
                         .sh_info = index,
                         .sh_entsize = is_64_bit ? sizeof(Elf64_Rela) : sizeof(Elf32_Rel)};
    for (uint32_t i = 0; i < section->relocations.count; i++) {
        struct image_relocation item = section->relocations.items[i];
        uint32_t symbol = writer->indices[item.symbol];
        if (is_64_bit)
            buffer_append(writer->out,
                          &(Elf64_Rela){item.offset, ELF64_R_INFO(symbol, item.type), item.addend},
                          sizeof(Elf64_Rela));
        else
            buffer_append(writer->out, &(Elf32_Rel){item.offset, ELF32_R_INFO(symbol, item.type)},
                          sizeof(Elf32_Rel));
    }
    end_table(writer, header);
}

static void write_names(struct writer *writer)
{
    Elf64_Shdr header = {.sh_name = add_name(writer, "", ".strtab"),
                         .sh_type = SHT_STRTAB,
                         .sh_offset = writer->out->size};
    buffer_append(writer->out, writer->names.bytes, writer->names.size);
    end_table(writer, header);
}

static void write_section_header(const struct writer *writer, const Elf64_Shdr *header)
{
    struct buffer *out = writer->out;
    put(out, header->sh_name, 4);
    put(out, header->sh_type, 4);
    put(out, header->sh_flags, writer->word_size);
    put(out, header->sh_addr, writer->word_size);
    put(out, header->sh_offset, writer->word_size);
    put(out, header->sh_size, writer->word_size);
    put(out, header->sh_link, 4);
    put(out, header->sh_info, 4);
    put(out, header->sh_addralign, writer->word_size);
    put(out, header->sh_entsize, writer->word_size);
}

/* Writes the section headers, and the file's header over its first bytes. */
static void write_headers(const struct writer *writer, size_t header_size)
{
    const struct image *image = writer->image;
    uint64_t table = align(writer->out, writer->word_size);
    for (uint32_t i = 0; i < writer->headers.count; i++)
        write_section_header(writer, &writer->headers.items[i]);

    const uint8_t identity[EI_NIDENT] = {
        ELFMAG0,     ELFMAG1,    ELFMAG2,      ELFMAG3, image->is_64_bit ? ELFCLASS64 : ELFCLASS32,
        ELFDATA2LSB, EV_CURRENT, image->os_abi};
    struct buffer header = {.arena = image->arena};
    buffer_append(&header, identity, sizeof identity);
    put(&header, ET_REL, 2);
    put(&header, image->machine, 2);
    put(&header, EV_CURRENT, 4);
    buffer_add_zeros(&header, 2 * (size_t)writer->word_size); /* no entry and no program headers */
    put(&header, table, writer->word_size);
    put(&header, image->flags, 4);
    put(&header, header_size, 2);
    put(&header, 0, 4);
    put(&header, image->is_64_bit ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr), 2);
    put(&header, writer->headers.count, 2);
    put(&header, writer->headers.count - 1, 2);
    memcpy(writer->out->bytes, header.bytes, header_size);
}

void elf_write(struct image *image, struct buffer *out)
{
    struct writer writer = {.image = image,
                            .out = out,
                            .names = {.arena = image->arena},
                            .indices = NEW_ARRAY(image->arena, uint32_t, image->symbols.count),
                            .word_size = image->is_64_bit ? 8 : 4};
    size_t header_size = image->is_64_bit ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr);
    buffer_add_zeros(out, header_size);
    buffer_add_zeros(&writer.names, 1);
    vec_resize(image->arena, &writer.headers, 1);

    uint32_t symbols = image->sections.count;
    uint32_t names = symbols + 1;
    for (uint32_t i = 1; i < image->sections.count; i++) {
        write_section(&writer, &image->sections.items[i]);
        names += image->sections.items[i].relocations.count != 0;
    }
    write_symbols(&writer, names);
    for (uint32_t i = 1; i < image->sections.count; i++)
        if (image->sections.items[i].relocations.count)
            write_relocations(&writer, i, symbols);
    write_names(&writer);
    write_headers(&writer, header_size);
}
