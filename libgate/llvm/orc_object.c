/* LLVM-C tells only where global symbols have gone. So ORC is given a copy of the object with one
 * more global symbol at the start of each section, and every other address follows from those. */
#include "llvm/orc_object.h"

#include "base/buffer.h"
#include "engine/debugger.h"
#include "ir/target.h"

#include <elf.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_PRIORITY = 65535
};

struct object {
    struct object_load *load;
    struct buffer file; /* a copy, which moves as it grows */
    uint32_t section_count;
    uint32_t symbol_table;
    uint32_t symbol_count; /* before the markers */
    struct orc_link link;
    char **addresses; /* by section; NULL if it is not loaded */
};

static Elf64_Ehdr *header(const struct object *o)
{
    return (Elf64_Ehdr *)o->file.bytes;
}

static Elf64_Shdr *section(const struct object *o, uint32_t index)
{
    return (Elf64_Shdr *)(o->file.bytes + header(o)->e_shoff) + index;
}

static Elf64_Sym *symbol(const struct object *o, uint32_t index)
{
    return (Elf64_Sym *)(o->file.bytes + section(o, o->symbol_table)->sh_offset) + index;
}

/* The buffer ends in a zero byte, so even a damaged table gives a string. */
static const char *string(const struct object *o, uint32_t table, uint32_t offset)
{
    const Elf64_Shdr *strings = section(o, table);
    return offset < strings->sh_size ? o->file.bytes + strings->sh_offset + offset : "";
}

static const char *section_name(const struct object *o, uint32_t index)
{
    return string(o, header(o)->e_shstrndx, section(o, index)->sh_name);
}

static const char *symbol_name(const struct object *o, uint32_t index)
{
    return arena_string(o->load->scratch,
                        string(o, section(o, o->symbol_table)->sh_link, symbol(o, index)->st_name));
}

static bool lies_within(const struct object *o, uint64_t offset, uint64_t size)
{
    return offset <= o->file.size && size <= o->file.size - offset;
}

static bool is_string_table(const struct object *o, uint32_t index)
{
    return index < o->section_count && section(o, index)->sh_type == SHT_STRTAB;
}

static bool has_sound_sections(struct object *o)
{
    o->section_count = header(o)->e_shnum;
    if (header(o)->e_shoff % 8 || header(o)->e_shentsize != sizeof(Elf64_Shdr) ||
        !lies_within(o, header(o)->e_shoff, o->section_count * sizeof(Elf64_Shdr)))
        return false;
    for (uint32_t i = 0; i < o->section_count; i++) {
        const Elf64_Shdr *at = section(o, i);
        if (at->sh_type != SHT_NOBITS && !lies_within(o, at->sh_offset, at->sh_size))
            return false;
        if (at->sh_type != SHT_SYMTAB)
            continue;
        if (at->sh_offset % 8 || !is_string_table(o, at->sh_link))
            return false;
        o->symbol_table = i;
        o->symbol_count = at->sh_size / sizeof(Elf64_Sym);
    }
    return is_string_table(o, header(o)->e_shstrndx);
}

/* ORC maps whole pages, and aligns nothing further. */
static bool check_alignments(const struct object *o)
{
    uint64_t page = sysconf(_SC_PAGESIZE);
    for (uint32_t i = 0; i < o->section_count; i++)
        if (section(o, i)->sh_flags & SHF_ALLOC && section(o, i)->sh_addralign > page)
            return error_set(o->load->error, GATE_ERROR_LIMIT,
                             "section '%s' is to be aligned to %" PRIu64
                             " bytes, and the JIT's limit is a page, %" PRIu64,
                             section_name(o, i), section(o, i)->sh_addralign, page);
    return true;
}

static bool check_object(struct object *o)
{
    struct error *error = o->load->error;
    if (o->file.size < sizeof(Elf64_Ehdr) || memcmp(o->file.bytes, ELFMAG, SELFMAG) != 0 ||
        header(o)->e_type != ET_REL)
        return error_set(error, GATE_ERROR_SYNTAX, "the bytes are not a relocatable ELF object");
    uint16_t machine = target_host()->architecture == ARCH_X86_64 ? EM_X86_64 : EM_AARCH64;
    if (header(o)->e_ident[EI_CLASS] != ELFCLASS64 || header(o)->e_machine != machine)
        return error_set(error, GATE_ERROR_TARGET, "the object is not for this machine, %s",
                         target_host()->triple);
    if (!has_sound_sections(o))
        return error_set(error, GATE_ERROR_SYNTAX, "the object is cut short or damaged");
    return true;
}

/* Has the object import each name that it lacks, and each weak one that is defined already. */
static bool bind_symbol(struct object *o, uint32_t index)
{
    struct object_load *load = o->load;
    Elf64_Sym *at = symbol(o, index);
    if (ELF64_ST_TYPE(at->st_info) == STT_TLS)
        return error_set(load->error, GATE_ERROR_UNSUPPORTED,
                         "'%s' is thread-local, which the JIT cannot load from an object",
                         symbol_name(o, index));
    bool is_weak = ELF64_ST_BIND(at->st_info) == STB_WEAK;
    bool is_defined = at->st_shndx != SHN_UNDEF;
    if (is_defined && !is_weak)
        return true;
    const char *name = symbol_name(o, index);
    if (strcmp(name, "_GLOBAL_OFFSET_TABLE_") == 0)
        return true;
    enum need need = is_defined ? NEED_REPLACEMENT : is_weak ? NEED_OPTIONAL : NEED_REQUIRED;
    void *address = load->resolve(load->context, name, need);
    if (!address && need != NEED_OPTIONAL)
        return need == NEED_REPLACEMENT;
    *at = (Elf64_Sym){.st_name = at->st_name, .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)};
    vec_push(load->scratch, &o->link.imports, (struct orc_symbol){name, address});
    return true;
}

/* ORC takes the unwinding tables apart, so they have no one address. */
static bool is_marked(const struct object *o, uint32_t index)
{
    return section(o, index)->sh_flags & SHF_ALLOC &&
           strcmp(section_name(o, index), ".eh_frame") != 0;
}

static bool holds_hooks(const Elf64_Shdr *at)
{
    return at->sh_type == SHT_INIT_ARRAY || at->sh_type == SHT_FINI_ARRAY;
}

/* Moves a section to the end of the file, with more bytes after its own. */
static void extend_section(struct object *o, uint32_t index, const struct buffer *more)
{
    size_t size = section(o, index)->sh_size;
    size_t padding = -o->file.size % 8;
    char *moved = (char *)buffer_add_zeros(&o->file, padding + size + more->size) + padding;
    memcpy(moved, o->file.bytes + section(o, index)->sh_offset, size);
    memcpy(moved + size, buffer_text(more), more->size);
    section(o, index)->sh_offset = moved - o->file.bytes;
    section(o, index)->sh_size += more->size;
}

/* Does what a linker would: makes the common symbols weak ones, in a new section of zeros. */
static void allocate_commons(struct object *o)
{
    Elf64_Shdr zeros = {.sh_name = section(o, header(o)->e_shstrndx)->sh_size,
                        .sh_type = SHT_NOBITS,
                        .sh_flags = SHF_ALLOC | SHF_WRITE};
    for (uint32_t i = 1; i < o->symbol_count; i++) {
        Elf64_Sym *at = symbol(o, i);
        if (at->st_shndx != SHN_COMMON)
            continue;
        uint64_t alignment = at->st_value ? at->st_value : 1;
        at->st_value = zeros.sh_size + -zeros.sh_size % alignment;
        at->st_shndx = o->section_count;
        at->st_info = ELF64_ST_INFO(STB_WEAK, STT_OBJECT);
        zeros.sh_size = at->st_value + at->st_size;
        if (zeros.sh_addralign < alignment)
            zeros.sh_addralign = alignment;
    }
    if (!zeros.sh_addralign)
        return;
    struct buffer name = {.arena = o->load->scratch};
    buffer_append(&name, ".bss", sizeof ".bss");
    extend_section(o, header(o)->e_shstrndx, &name);
    size_t size = o->section_count * sizeof zeros;
    size_t padding = -o->file.size % 8;
    char *moved = (char *)buffer_add_zeros(&o->file, padding + size + sizeof zeros) + padding;
    memcpy(moved, section(o, 0), size);
    memcpy(moved + size, &zeros, sizeof zeros);
    header(o)->e_shoff = moved - o->file.bytes;
    header(o)->e_shnum = ++o->section_count;
}

static void add_markers(struct object *o)
{
    struct arena *scratch = o->load->scratch;
    struct buffer symbols = {.arena = scratch};
    struct buffer names = {.arena = scratch};
    uint32_t strings = section(o, o->symbol_table)->sh_link;
    for (uint32_t i = 1; i < o->section_count; i++) {
        if (!is_marked(o, i))
            continue;
        const char *name = arena_format(scratch, "\1section %u", i);
        Elf64_Sym marker = {.st_name = section(o, strings)->sh_size + names.size,
                            .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE),
                            .st_shndx = i};
        buffer_append(&symbols, &marker, sizeof marker);
        buffer_append(&names, name, strlen(name) + 1);
        vec_push(scratch, &o->link.wanted, (struct orc_symbol){name, NULL});
        /* Without its dot the name means nothing to LLJIT, which would remember it for good. */
        if (holds_hooks(section(o, i)))
            section(o, i)->sh_name++;
    }
    extend_section(o, o->symbol_table, &symbols);
    extend_section(o, strings, &names);
}

static void read_hooks(const struct object *o, uint32_t index, hook_vec *hooks)
{
    const char *suffix = strchr(section_name(o, index), '.');
    struct hook hook = {.priority = suffix ? strtoul(suffix + 1, NULL, 10) : DEFAULT_PRIORITY};
    for (size_t at = 0; at + sizeof(void *) <= section(o, index)->sh_size; at += sizeof(void *)) {
        memcpy(&hook.function, o->addresses[index] + at, sizeof(void *));
        hook.order = hooks->count;
        vec_push(o->load->scratch, hooks, hook);
    }
}

static void read_sections(struct object *o)
{
    struct object_load *load = o->load;
    o->addresses = NEW_ARRAY(load->scratch, char *, o->section_count);
    for (uint32_t i = 1, marker = 0; i < o->section_count; i++) {
        if (!is_marked(o, i))
            continue;
        const Elf64_Shdr *at = section(o, i);
        char *address = o->addresses[i] = o->link.wanted.items[marker++].address;
        if (holds_hooks(at))
            read_hooks(o, i,
                       at->sh_type == SHT_INIT_ARRAY ? &load->constructors : &load->destructors);
        if (strcmp(section_name(o, i), "gate_stack_maps") != 0)
            continue;
        /* ORC lays sections of one name end to end, in an order of its own. */
        if (!load->stack_maps || address < load->stack_maps)
            load->stack_maps = address;
        load->stack_maps_size += at->sh_size;
    }
}

static void read_symbols(const struct object *o)
{
    for (uint32_t i = 1; i < o->symbol_count; i++) {
        const Elf64_Sym *at = symbol(o, i);
        uint32_t binding = ELF64_ST_BIND(at->st_info);
        if (at->st_shndx >= o->section_count || !o->addresses[at->st_shndx] || !at->st_name)
            continue;
        struct loaded_symbol loaded = {.name = symbol_name(o, i),
                                       .address = o->addresses[at->st_shndx] + at->st_value,
                                       .size = at->st_size,
                                       .linkage = binding == STB_LOCAL  ? GATE_LINKAGE_INTERNAL
                                                  : binding == STB_WEAK ? GATE_LINKAGE_WEAK
                                                                        : GATE_LINKAGE_EXPORT,
                                       .is_function = ELF64_ST_TYPE(at->st_info) == STT_FUNC};
        vec_push(o->load->scratch, &o->load->symbols, loaded);
    }
}

/* gdb relocates debugging information itself, but not unwind tables. They hold nothing but 32-bit
 * distances to code, so any address near that will do for them. */
static void relocate_unwind_tables(const struct object *o, const Elf64_Shdr *relocations)
{
    Elf64_Shdr *tables = section(o, relocations->sh_info);
    for (size_t i = 0; i < relocations->sh_size / sizeof(Elf64_Rela); i++) {
        Elf64_Rela entry;
        memcpy(&entry, o->file.bytes + relocations->sh_offset + i * sizeof entry, sizeof entry);
        const Elf64_Sym *code = symbol(o, ELF64_R_SYM(entry.r_info));
        if (code->st_shndx >= o->section_count || !o->addresses[code->st_shndx])
            continue;
        uint64_t address =
            (uintptr_t)o->addresses[code->st_shndx] + code->st_value + entry.r_addend;
        if (!tables->sh_addr)
            tables->sh_addr = address;
        uint32_t distance = address - (tables->sh_addr + entry.r_offset);
        memcpy(o->file.bytes + tables->sh_offset + entry.r_offset, &distance, sizeof distance);
    }
}

static void tell_gdb(const struct object *o, const void *bytes, size_t size)
{
    struct object original = *o;
    original.file = (struct buffer){.bytes = arena_copy(o->load->owner, bytes, size)};
    original.section_count = header(&original)->e_shnum;
    for (uint32_t i = 1; i < original.section_count; i++) {
        section(&original, i)->sh_addr = (uintptr_t)o->addresses[i];
        if (!o->addresses[i])
            section(&original, i)->sh_flags &= ~(uint64_t)SHF_ALLOC;
    }
    for (uint32_t i = 1; i < original.section_count; i++)
        if (strcmp(section_name(o, i), ".rela.eh_frame") == 0)
            relocate_unwind_tables(&original, section(&original, i));
    debugger_add_object(o->load->owner, original.file.bytes, size);
}

bool orc_load_object(struct orc *orc, struct object_load *load, const void *bytes, size_t size)
{
    struct object o = {.load = load,
                       .file = {.arena = load->scratch},
                       .link = {.owner = load->owner, .scratch = load->scratch}};
    buffer_append(&o.file, bytes, size);
    if (!check_object(&o))
        return false;
    if (!o.symbol_table)
        return true;
    allocate_commons(&o);
    if (!check_alignments(&o))
        return false;
    for (uint32_t i = 1; i < o.symbol_count; i++)
        if (!bind_symbol(&o, i))
            return false;
    add_markers(&o);
    o.link.bytes = o.file.bytes;
    o.link.size = o.file.size;
    if (!orc_link(orc, &o.link, load->error))
        return false;
    read_sections(&o);
    read_symbols(&o);
    if (load->tell_gdb)
        tell_gdb(&o, bytes, size);
    return true;
}
