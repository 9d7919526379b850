/* gdb's JIT interface and perf's map file. */
#include "engine/debugger.h"

#include "base/buffer.h"
#include "ir/target.h"

#include <elf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

/* These layouts and names are gdb's. */
struct gdb_entry {
    struct gdb_entry *next;
    struct gdb_entry *previous;
    const void *bytes;
    uint64_t size;
};

struct gdb_descriptor {
    uint32_t version;
    uint32_t action;
    struct gdb_entry *relevant;
    struct gdb_entry *first;
};

enum {
    GDB_REGISTER = 1,
    GDB_UNREGISTER = 2
};

/* gdb finds only exported definitions, and libLLVM has them. ORC's own use of them would do for
 * adding an object, but never takes one off the list. */
extern struct gdb_descriptor __jit_debug_descriptor;
extern void __jit_debug_register_code(void);

static pthread_mutex_t gdb_lock = PTHREAD_MUTEX_INITIALIZER;

static void notify_gdb(struct gdb_entry *entry, uint32_t action)
{
    __jit_debug_descriptor.relevant = entry;
    __jit_debug_descriptor.action = action;
    __jit_debug_register_code();
}

static void remove_entry(void *resource)
{
    struct gdb_entry *entry = resource;
    pthread_mutex_lock(&gdb_lock);
    *(entry->previous ? &entry->previous->next : &__jit_debug_descriptor.first) = entry->next;
    if (entry->next)
        entry->next->previous = entry->previous;
    notify_gdb(entry, GDB_UNREGISTER);
    pthread_mutex_unlock(&gdb_lock);
}

void debugger_add_object(struct arena *owner, const void *bytes, size_t size)
{
    struct gdb_entry *entry = NEW(owner, struct gdb_entry);
    pthread_mutex_lock(&gdb_lock);
    *entry = (struct gdb_entry){__jit_debug_descriptor.first, NULL, bytes, size};
    if (entry->next)
        entry->next->previous = entry;
    __jit_debug_descriptor.first = entry;
    notify_gdb(entry, GDB_REGISTER);
    pthread_mutex_unlock(&gdb_lock);
    arena_defer(owner, remove_entry, entry);
}

enum {
    TEXT = 1,
    SYMBOLS,
    STRINGS,
    SECTION_COUNT
};

/* An object that has names for the code and none of its bytes. The strings follow the symbols. */
struct names_object {
    Elf64_Ehdr header;
    Elf64_Shdr sections[SECTION_COUNT];
    Elf64_Sym symbols[];
};

static uint32_t add_string(struct buffer *strings, const char *text)
{
    size_t offset = strings->size;
    buffer_append(strings, text, strlen(text) + 1);
    return offset;
}

void debugger_add_code(struct arena *owner, const struct named_code *items, size_t count)
{
    if (!count)
        return;
    size_t strings_at = sizeof(struct names_object) + (count + 1) * sizeof(Elf64_Sym);
    struct names_object *object = arena_alloc(owner, strings_at);
    struct buffer strings = {.arena = owner};
    add_string(&strings, "");
    uintptr_t start = (uintptr_t)items[0].address;
    for (size_t i = 0; i < count; i++)
        object->symbols[i + 1] = (Elf64_Sym){.st_name = add_string(&strings, items[i].name),
                                             .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                                             .st_shndx = TEXT,
                                             .st_value = (uintptr_t)items[i].address - start,
                                             .st_size = items[i].size};
    object->header = (Elf64_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_REL,
        .e_machine = target_host()->architecture == ARCH_X86_64 ? EM_X86_64 : EM_AARCH64,
        .e_version = EV_CURRENT,
        .e_shoff = offsetof(struct names_object, sections),
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = STRINGS};
    object->sections[TEXT] =
        (Elf64_Shdr){.sh_name = add_string(&strings, ".text"),
                     .sh_type = SHT_NOBITS,
                     .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                     .sh_addr = start,
                     .sh_size = object->symbols[count].st_value + items[count - 1].size};
    object->sections[SYMBOLS] = (Elf64_Shdr){.sh_name = add_string(&strings, ".symtab"),
                                             .sh_type = SHT_SYMTAB,
                                             .sh_offset = offsetof(struct names_object, symbols),
                                             .sh_size = (count + 1) * sizeof(Elf64_Sym),
                                             .sh_link = STRINGS,
                                             .sh_info = 1,
                                             .sh_entsize = sizeof(Elf64_Sym)};
    object->sections[STRINGS] = (Elf64_Shdr){
        .sh_name = add_string(&strings, ".strtab"), .sh_type = SHT_STRTAB, .sh_offset = strings_at};
    object->sections[STRINGS].sh_size = strings.size;

    char *bytes = arena_resize(owner, object, strings_at, strings_at + strings.size);
    memcpy(bytes + strings_at, strings.bytes, strings.size);
    debugger_add_object(owner, bytes, strings_at + strings.size);
}

void debugger_tell_perf(struct arena *scratch, const struct named_code *items, size_t count)
{
    struct buffer lines = {.arena = scratch};
    for (size_t i = 0; i < count; i++) {
        buffer_format(&lines, "%" PRIxPTR " %zx ", (uintptr_t)items[i].address, items[i].size);
        for (const char *at = items[i].name; *at; at++)
            buffer_add_char(&lines, (unsigned char)*at < ' ' ? '?' : *at);
        buffer_add_char(&lines, '\n');
    }
    /* One appending write keeps the lines of several threads whole. A profile that lacks names is
     * no reason to refuse the code, so a failure goes unreported. */
    const char *path = arena_format(scratch, "/tmp/perf-%d.map", (int)getpid());
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file < 0)
        return;
    ssize_t written = write(file, buffer_text(&lines), lines.size);
    (void)written;
    close(file);
}
