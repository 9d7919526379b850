/* Telling the helpers that an object calls from the module's own symbols. */
#include "driver/helpers.h"

#include "llvm/names.h"

#include <string.h>

#define APART "\1helper "

static bool is_marked(const struct elf_symbol *symbol)
{
    return symbol->section == SHN_UNDEF && symbol->type == STT_FUNC;
}

static bool is_helper(const struct module *m, const struct elf_symbol *symbol)
{
    if (symbol->section != SHN_UNDEF || symbol->type != STT_NOTYPE ||
        !strcmp(symbol->name, "_GLOBAL_OFFSET_TABLE_"))
        return false;
    symbol_id id = symbol_find(m, symbol->name);
    if (!id)
        return names_is_in_library(symbol->name);
    /* In place of a stand-in, llvm_join has put the module's own string rather than a copy. */
    return names_stands_in_object(m, id) && symbol->name != symbol_name(m, id);
}

void helpers_mark(const struct module *m, struct elf_object *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++)
        if (is_helper(m, &object->symbols.items[i]))
            object->symbols.items[i].type = STT_FUNC;
}

/* An import is the library's function, whatever its type, unless it is hidden, and so defined in
 * the same link, or thread-local. An alias of a circuit with `c_rules` is C's own helper under a
 * second name, as a C library defines it. */
static bool captures(const struct module *m, const struct symbol *symbol)
{
    if (symbol->kind == GATE_SYMBOL_ALIAS) {
        const struct symbol *target = symbol_at(m, constant_at(m, symbol->value)->symbol);
        if (target->graph && target->flags & GATE_SYMBOL_C_RULES)
            return false;
    }
    if (symbol->kind != GATE_SYMBOL_IMPORT)
        return symbol->linkage != GATE_LINKAGE_INTERNAL;
    return symbol->linkage == GATE_LINKAGE_HIDDEN || symbol->flags & GATE_SYMBOL_THREAD_LOCAL;
}

static bool is_weak_import(const struct symbol *symbol)
{
    return symbol->kind == GATE_SYMBOL_IMPORT && symbol->linkage == GATE_LINKAGE_WEAK;
}

/* The module's symbol with the name of a marked helper, or 0. */
static symbol_id namesake(const struct module *m, const struct elf_symbol *symbol)
{
    return is_marked(symbol) ? symbol_find(m, symbol->name) : 0;
}

symbol_id helpers_find_captor(const struct module *m, const struct elf_object *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        symbol_id id = namesake(m, &object->symbols.items[i]);
        if (id && captures(m, symbol_at(m, id)))
            return id;
    }
    return 0;
}

bool helpers_may_be_captured(const struct module *m)
{
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if ((captures(m, symbol) || is_weak_import(symbol)) && names_stands_in_object(m, id) &&
            names_is_in_library(symbol_name(m, id)))
            return true;
    }
    return false;
}

void helpers_strengthen_imports(struct module *m, const struct elf_object *object)
{
    for (uint32_t i = 1; i < object->symbols.count; i++) {
        symbol_id id = namesake(m, &object->symbols.items[i]);
        if (id && is_weak_import(symbol_at(m, id)))
            symbol_at(m, id)->linkage = GATE_LINKAGE_EXPORT;
    }
}

/* Object files */

/* Where `size` bytes lie in the file, or NULL if they are not all there, or are misaligned. */
static void *locate(const struct buffer *file, uint64_t offset, uint64_t size, size_t alignment)
{
    bool is_there = offset <= file->size && size <= file->size - offset;
    return is_there && offset % alignment == 0 ? file->bytes + offset : NULL;
}

/* The table of names is made anew at the end of the file, with the added ones after its own. */
static void rename_marked(struct buffer *file, const Elf64_Shdr *table, Elf64_Shdr *strings)
{
    size_t count = table->sh_size / sizeof(Elf64_Sym);
    size_t size = strings->sh_size;
    Elf64_Sym *symbols = locate(file, table->sh_offset, table->sh_size, _Alignof(Elf64_Sym));
    const char *old_names = locate(file, strings->sh_offset, size, 1);
    if (!symbols || !old_names)
        return;
    struct buffer names = {.arena = file->arena};
    for (Elf64_Sym *at = symbols; at < symbols + count; at++) {
        if (at->st_shndx != SHN_UNDEF || at->st_info != ELF64_ST_INFO(STB_GLOBAL, STT_FUNC) ||
            at->st_name >= size)
            continue;
        if (!names.size)
            buffer_append(&names, old_names, size);
        const char *name = old_names + at->st_name;
        at->st_name = names.size;
        buffer_format(&names, APART "%.*s%c", LIMIT_NAME, name, 0);
    }
    if (!names.size)
        return;
    strings->sh_offset = file->size;
    strings->sh_size = names.size;
    buffer_append(file, names.bytes, names.size);
}

void helpers_set_apart(struct buffer *file)
{
    const Elf64_Ehdr *header = locate(file, 0, sizeof *header, 1);
    if (!header || header->e_ident[EI_CLASS] != ELFCLASS64)
        return;
    uint32_t count = header->e_shnum;
    Elf64_Shdr *sections =
        locate(file, header->e_shoff, count * sizeof *sections, _Alignof(Elf64_Shdr));
    for (uint32_t i = 0; sections && i < count; i++) {
        if (sections[i].sh_type == SHT_SYMTAB && sections[i].sh_link < count) {
            rename_marked(file, &sections[i], &sections[sections[i].sh_link]);
            return;
        }
    }
}

const char *helpers_real_name(const char *name)
{
    return strncmp(name, APART, strlen(APART)) ? NULL : name + strlen(APART);
}
