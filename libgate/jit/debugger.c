/* gdb's JIT interface and perf's map file. */
#include "jit/debugger.h"

#include "host/lock.h"
#include "host/process.h"
#include "image/elf.h"

#include <inttypes.h>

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

/* gdb looks for these two in each library, and in a stripped one finds only exports. They are
 * protected, so that libgate never shares a list, without its lock, with another JIT. */
#define FOR_GDB __attribute__((visibility("protected")))

FOR_GDB struct gdb_descriptor __jit_debug_descriptor = {.version = 1};

FOR_GDB __attribute__((noinline)) void __jit_debug_register_code(void)
{
    __asm__ volatile("" ::: "memory");
}

static void notify_gdb(struct gdb_entry *entry, uint32_t action)
{
    __jit_debug_descriptor.relevant = entry;
    __jit_debug_descriptor.action = action;
    __jit_debug_register_code();
}

static void remove_entry(void *resource)
{
    struct gdb_entry *entry = resource;
    host_lock();
    *(entry->previous ? &entry->previous->next : &__jit_debug_descriptor.first) = entry->next;
    if (entry->next)
        entry->next->previous = entry->previous;
    notify_gdb(entry, GDB_UNREGISTER);
    host_unlock();
}

static void add_entry(struct arena *owner, const void *bytes, size_t size)
{
    struct gdb_entry *entry = NEW(owner, struct gdb_entry);
    host_lock();
    *entry = (struct gdb_entry){__jit_debug_descriptor.first, NULL, bytes, size};
    if (entry->next)
        entry->next->previous = entry;
    __jit_debug_descriptor.first = entry;
    notify_gdb(entry, GDB_REGISTER);
    host_unlock();
    arena_defer(owner, remove_entry, entry);
}

/* gdb relocates debugging information itself, by the addresses in the section headers. Unwind
 * tables it takes as they are, so it gets the loaded ones. */
void debugger_tell_gdb(const struct loading *loading)
{
    struct image *image = loading->image;
    for (uint32_t i = 1; i < image->sections.count; i++) {
        struct image_section *section = image_section_at(image, i);
        section->address = (uintptr_t)loading->sections[i];
        if (!section->address)
            section->flags &= ~(uint64_t)SHF_ALLOC;
        if (loading->sections[i] && loading->sections[i] == loading->contents.unwind_table) {
            size_t size = section->contents.size;
            section->contents = (struct buffer){.arena = image->arena};
            buffer_append(&section->contents, loading->sections[i], size);
            section->relocations.count = 0;
        }
    }
    struct buffer file = {.arena = loading->owner};
    elf_write(image, &file);
    add_entry(loading->owner, file.bytes, file.size);
}

void debugger_tell_perf(struct arena *scratch, const struct code_map *map)
{
    struct buffer lines = {.arena = scratch};
    for (uint32_t i = 0; i < map->function_count; i++) {
        const struct mapped_function *function = &map->functions[i];
        buffer_format(&lines, "%" PRIxPTR " %x ", (uintptr_t)map->start + function->offset,
                      function->size);
        for (const char *at = function->name; *at; at++)
            buffer_add_char(&lines, (unsigned char)*at < ' ' ? '?' : *at);
        buffer_add_char(&lines, '\n');
    }
    host_append_perf_map(buffer_text(&lines), lines.size);
}
