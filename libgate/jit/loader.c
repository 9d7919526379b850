/* What a linker and a dynamic linker do, for one image. It gets a block of the pool:
 *
 *     code:  executable sections | stubs | read-only sections | global offset table
 *     data:  writable sections | zeros | common symbols
 *
 * Whatever lies outside the block may be any distance away, and is reached through the table. */
#include "jit/loader.h"

#include "image/elf.h"
#include "image/unwind.h"
#include "jit/thread_local.h"
#include "target/target.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    WORD = sizeof(void *),
    ARM_PAGE = 4096
};

#define LIMIT_CODE (UINT64_C(1) << 30)
#define LIMIT_DATA (UINT64_C(1) << 44)

/* The offsets in these are counted from the first multiple of their alignment. */
enum area_id {
    CODE,
    DATA,
    THREAD_LOCALS,
    AREA_COUNT
};

struct area {
    uint64_t size;
    uint64_t alignment;
    uint8_t *start;    /* where it runs */
    uint8_t *writable; /* where it is written */
};

/* Each is a number of words, or of stubs, plus one; or 0 if the symbol has none. */
struct extras {
    uint32_t entry;
    uint32_t thread_entry;
    uint32_t stub;
};

struct linker {
    struct loading *loading;
    const struct image *image;
    const struct linking *linking;
    struct area areas[AREA_COUNT];
    uint64_t *offsets; /* of each section in its area */
    struct extras *extras;
    uint32_t table_words;
    uint32_t stub_count;
    uint64_t table;
    uint64_t stubs;
    uint32_t unwind_section;
    uint32_t frame_count;
    struct thread_variable *thread_locals;
};

static bool damaged(const struct linker *l, const char *what)
{
    return elf_fail_as_damaged(l->loading->error, what);
}

static bool is_loaded(const struct image_section *section)
{
    return section->flags & SHF_ALLOC && section->type != SHT_NOTE;
}

/* .data.rel.ro is writable only for the sake of its relocations. */
static enum area_id area_of(const struct image_section *section)
{
    static const char relocated[] = ".data.rel.ro";
    if (section->flags & SHF_TLS)
        return THREAD_LOCALS;
    bool is_written =
        section->flags & SHF_WRITE && strncmp(section->name, relocated, strlen(relocated)) != 0;
    return is_written || section->type == SHT_NOBITS ? DATA : CODE;
}

/* Binding */

/* The C++ ABI has each shared library pass its own address to __cxa_atexit. */
static bool is_linkers_own(const struct image_symbol *symbol)
{
    return symbol->name[0] == '_' && !symbol->origin &&
           (!strcmp(symbol->name, "__dso_handle") ||
            !strcmp(symbol->name, "_GLOBAL_OFFSET_TABLE_"));
}

static bool bind_symbol(struct linker *l, uint32_t index)
{
    struct loading *loading = l->loading;
    const struct image_symbol *symbol = &l->image->symbols.items[index];
    bool is_weak = symbol->binding == STB_WEAK || symbol->binding == STB_GNU_UNIQUE ||
                   symbol->section == SHN_COMMON;
    bool is_defined = symbol->section != SHN_UNDEF || is_linkers_own(symbol);
    if (symbol->type == STT_GNU_IFUNC)
        return error_set(loading->error, GATE_ERROR_UNSUPPORTED,
                         "'%s' is an indirect function, which the JIT cannot load", symbol->name);
    if (is_defined && !is_weak)
        return true;
    enum need need = is_defined ? NEED_REPLACEMENT : is_weak ? NEED_OPTIONAL : NEED_REQUIRED;
    void *address = loading->resolve(loading->context, symbol, need);
    loading->symbols[index] = (struct loaded_symbol){address, address || !is_defined};
    return loading->error->code == GATE_OK;
}

static const struct relocation_kind *kind_of(const struct linker *l, uint32_t type)
{
    for (size_t i = 0; i < l->linking->kind_count; i++)
        if (l->linking->kinds[i].type == type)
            return &l->linking->kinds[i];
    return NULL;
}

static void need_words(struct linker *l, uint32_t *entry, uint32_t count)
{
    if (*entry)
        return;
    *entry = l->table_words + 1;
    l->table_words += count;
}

/* Notes the table entry and the stub that a relocation needs. */
static bool plan_relocation(struct linker *l, const struct image_section *section,
                            const struct image_relocation *relocation)
{
    const struct relocation_kind *kind = kind_of(l, relocation->type);
    const struct image_symbol *symbol = &l->image->symbols.items[relocation->symbol];
    if (!kind)
        return error_set(
            l->loading->error, GATE_ERROR_UNSUPPORTED,
            "section '%s' has a relocation of type %u against '%s'; the JIT loads only "
            "position-independent code, with dynamic models for thread-locals",
            section->name, relocation->type,
            symbol->type == STT_SECTION && image_is_in_section(symbol)
                ? image_section_at(l->image, symbol->section)->name
                : symbol->name);
    if (section->type == SHT_NOBITS || relocation->offset > section->contents.size ||
        kind->size > section->contents.size - relocation->offset)
        return damaged(l, "a relocation lies outside its section");
    bool is_thread_local = symbol->type == STT_TLS ||
                           (image_is_in_section(symbol) &&
                            area_of(image_section_at(l->image, symbol->section)) == THREAD_LOCALS);
    if (is_thread_local != (kind->referent >= REFERENT_TLS_INDEX))
        return damaged(l, "a relocation does not suit its symbol");

    struct extras *extras =
        &l->extras[kind->referent == REFERENT_TLS_BLOCK ? 0 : relocation->symbol];
    bool is_far =
        kind->referent == REFERENT_CALLEE && l->loading->symbols[relocation->symbol].is_foreign;
    if (is_far && !extras->stub)
        extras->stub = ++l->stub_count;
    if (is_far || kind->referent == REFERENT_TABLE_ENTRY)
        need_words(l, &extras->entry, 1);
    else if (is_thread_local && kind->referent != REFERENT_TLS_OFFSET)
        need_words(l, &extras->thread_entry, 2);
    return true;
}

static bool bind(struct linker *l)
{
    for (uint32_t i = 1; i < l->image->symbols.count; i++)
        if (!bind_symbol(l, i))
            return false;
    for (uint32_t i = 1; i < l->image->sections.count; i++) {
        const struct image_section *section = image_section_at(l->image, i);
        for (uint32_t k = 0; is_loaded(section) && k < section->relocations.count; k++)
            if (!plan_relocation(l, section, &section->relocations.items[k]))
                return false;
    }
    return true;
}

/* Layout */

/* An area that has grown past any limit stays there, rather than wrap. */
static uint64_t reserve(struct area *area, uint64_t size, uint64_t alignment)
{
    if (area->size > LIMIT_DATA || size > LIMIT_DATA || alignment > LIMIT_CODE) {
        area->size = LIMIT_DATA + 1;
        return 0;
    }
    if (area->alignment < alignment)
        area->alignment = alignment;
    uint64_t offset = area->size + (-area->size & (alignment - 1));
    area->size = offset + size;
    return offset;
}

/* The unwind table is followed by a zero word, which ends it. */
static void lay_out_sections(struct linker *l, bool executable)
{
    for (uint32_t i = 1; i < l->image->sections.count; i++) {
        const struct image_section *section = image_section_at(l->image, i);
        if (!is_loaded(section) || executable != !!(section->flags & SHF_EXECINSTR))
            continue;
        struct area *area = &l->areas[area_of(section)];
        l->offsets[i] = reserve(area, section->contents.size, section->alignment);
        if (l->unwind_section || area != &l->areas[CODE] ||
            strcmp(section->name, UNWIND_SECTION) != 0)
            continue;
        l->unwind_section = i;
        reserve(area, sizeof(uint32_t), 1);
        const char *bytes = buffer_text(&section->contents);
        struct cursor table = {bytes, bytes + section->contents.size};
        while (unwind_next_entry(&table, &(struct unwind_entry){0}))
            l->frame_count++;
    }
}

/* Until it has an address, a common symbol's is its offset among the data. */
static bool lay_out_commons(struct linker *l)
{
    for (uint32_t i = 1; i < l->image->symbols.count; i++) {
        const struct image_symbol *symbol = &l->image->symbols.items[i];
        if (symbol->section != SHN_COMMON || l->loading->symbols[i].is_foreign)
            continue;
        if (!symbol->value || symbol->value & (symbol->value - 1))
            return damaged(l, "an alignment is no power of two");
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        l->loading->symbols[i].address =
            (void *)reserve(&l->areas[DATA], symbol->size, symbol->value);
    }
    return true;
}

static uint64_t size_with_slack(const struct area *area)
{
    return area->size + (area->alignment > CODE_CELL ? area->alignment - CODE_CELL : 0);
}

static void start_area(struct area *area, uint8_t *start, uint8_t *writable)
{
    uint64_t padding = -(uintptr_t)start & (area->alignment - 1);
    area->start = start + padding;
    area->writable = writable + padding;
}

static bool lay_out(struct linker *l)
{
    struct loading *loading = l->loading;
    struct area *code = &l->areas[CODE];
    struct area *data = &l->areas[DATA];
    struct area *locals = &l->areas[THREAD_LOCALS];
    lay_out_sections(l, true);
    l->stubs = reserve(code, (uint64_t)l->stub_count * l->linking->stub_size, sizeof(uint32_t));
    lay_out_sections(l, false);
    l->table = reserve(code, (uint64_t)l->table_words * WORD, WORD);
    if (!lay_out_commons(l))
        return false;
    uint64_t first_values = reserve(data, locals->size, 1);
    uint64_t code_size = size_with_slack(code);
    uint64_t least_cells = (uint64_t)l->frame_count + !!l->stub_count + 1; /* see code_contents */
    if (code_size < least_cells * CODE_CELL)
        code_size = least_cells * CODE_CELL;
    if (code_size > LIMIT_CODE || data->size > LIMIT_DATA || locals->size > UINT32_MAX)
        return error_set(loading->error, GATE_ERROR_LIMIT,
                         "a unit has at most 1 GiB of code and constants, 16 TiB of data and "
                         "4 GiB of thread-locals");

    loading->code = (loading->is_debugged ? code_allocate_for_debugger : code_allocate)(
        loading->owner, code_size, size_with_slack(data), loading->error);
    if (!loading->code)
        return false;
    start_area(code, loading->code->executable, loading->code->writable);
    start_area(data, loading->code->data, loading->code->data);
    locals->start = locals->writable = data->start + first_values;
    return true;
}

/* Addresses */

static uint8_t *writable_at(const struct linker *l, uint32_t section)
{
    return l->areas[area_of(image_section_at(l->image, section))].writable + l->offsets[section];
}

static void copy_sections(struct linker *l)
{
    for (uint32_t i = 1; i < l->image->sections.count; i++) {
        const struct image_section *section = image_section_at(l->image, i);
        if (!is_loaded(section))
            continue;
        const struct area *area = &l->areas[area_of(section)];
        l->loading->sections[i] = area->start + l->offsets[i];
        if (section->type != SHT_NOBITS)
            memcpy(writable_at(l, i), buffer_text(&section->contents), section->contents.size);
        if (area != &l->areas[THREAD_LOCALS] || l->thread_locals)
            continue;
        l->thread_locals = thread_variable_new(l->loading->owner, area->size, area->alignment);
        l->thread_locals->image = area->start;
    }
}

static bool locate_symbol(struct linker *l, const struct image_symbol *symbol, void **address)
{
    if (symbol->section == SHN_UNDEF) {
        *address = l->areas[CODE].start + l->table;
    } else if (symbol->section == SHN_ABS) {
        *address = (void *)symbol->value; // NOLINT(performance-no-int-to-ptr)
    } else if (symbol->section == SHN_COMMON) {
        *address = l->areas[DATA].start + (uintptr_t)*address;
    } else if (l->loading->sections[symbol->section]) {
        const struct image_section *section = image_section_at(l->image, symbol->section);
        if (symbol->value > section->contents.size)
            return damaged(l, "a symbol lies outside its section");
        *address = l->loading->sections[symbol->section] + symbol->value;
        if (area_of(section) == THREAD_LOCALS)
            *address = thread_variable_part(l->loading->owner, l->thread_locals,
                                            (int64_t)(l->offsets[symbol->section] + symbol->value));
    }
    bool is_thread_local = image_is_in_section(symbol) &&
                           area_of(image_section_at(l->image, symbol->section)) == THREAD_LOCALS;
    return is_thread_local || symbol->type != STT_TLS ||
           damaged(l, "a thread-local lies among other data");
}

static bool locate_symbols(struct linker *l)
{
    for (uint32_t i = 1; i < l->image->symbols.count; i++) {
        struct loaded_symbol *loaded = &l->loading->symbols[i];
        if (!loaded->is_foreign && !locate_symbol(l, &l->image->symbols.items[i], &loaded->address))
            return false;
    }
    return true;
}

/* Relocation */

/* False if the value does not fit. */
static bool patch(const struct relocation_kind *kind, uint8_t *writable, uintptr_t place,
                  uintptr_t value)
{
    if (kind->base == BASE_PLACE)
        value -= place;
    else if (kind->base == BASE_PAGE)
        value = (value & -(uintptr_t)ARM_PAGE) - (place & -(uintptr_t)ARM_PAGE);
    int64_t field = (int64_t)value >> kind->shift;
    uint64_t mask = kind->bits < 64 ? (UINT64_C(1) << kind->bits) - 1 : UINT64_MAX;
    if (!kind->is_truncated && (uint64_t)field + mask / 2 + 1 > mask)
        return false;
    uint64_t word = 0;
    memcpy(&word, writable, kind->size);
    if (kind->scatter)
        word = (word & ~kind->scatter(mask)) | kind->scatter(field & mask);
    else
        word = (word & ~(mask << kind->position)) | (field & mask) << kind->position;
    memcpy(writable, &word, kind->size);
    return true;
}

static uint64_t entry_offset(const struct linker *l, uint32_t entry)
{
    return l->table + (uint64_t)(entry - 1) * WORD;
}

static uint64_t stub_offset(const struct linker *l, uint32_t stub)
{
    return l->stubs + (uint64_t)(stub - 1) * l->linking->stub_size;
}

static void write_stub(const struct linker *l, const struct extras *extras)
{
    const struct area *code = &l->areas[CODE];
    uint64_t stub = stub_offset(l, extras->stub);
    memcpy(code->writable + stub, l->linking->stub, l->linking->stub_size);
    for (size_t i = 0; i < COUNT_OF(l->linking->stub_relocations); i++) {
        struct stub_relocation at = l->linking->stub_relocations[i];
        if (at.type)
            patch(kind_of(l, at.type), code->writable + stub + at.offset,
                  (uintptr_t)code->start + stub + at.offset,
                  (uintptr_t)code->start + entry_offset(l, extras->entry) + at.addend);
    }
}

static void fill_table(const struct linker *l)
{
    uint8_t *code = l->areas[CODE].writable;
    for (uint32_t i = 0; l->table_words && i < l->image->symbols.count; i++) {
        const struct extras *extras = &l->extras[i];
        void *address = i ? l->loading->symbols[i].address : l->thread_locals;
        struct thread_entry entry = thread_entry_for(address);
        if (extras->entry)
            memcpy(code + entry_offset(l, extras->entry), &address, sizeof address);
        if (extras->thread_entry)
            memcpy(code + entry_offset(l, extras->thread_entry), &entry, sizeof entry);
        if (extras->stub)
            write_stub(l, extras);
    }
}

static uintptr_t referent_of(const struct linker *l, enum referent referent, uint32_t index)
{
    uintptr_t code = (uintptr_t)l->areas[CODE].start;
    const struct extras *extras = &l->extras[index];
    const struct image_symbol *symbol = &l->image->symbols.items[index];
    switch (referent) {
    case REFERENT_CALLEE:
        if (extras->stub)
            return code + stub_offset(l, extras->stub);
        break;
    case REFERENT_TABLE_ENTRY:
        return code + entry_offset(l, extras->entry);
    case REFERENT_TLS_INDEX:
    case REFERENT_TLS_DESCRIPTOR:
        return code + entry_offset(l, extras->thread_entry);
    case REFERENT_TLS_BLOCK:
        return code + entry_offset(l, l->extras[0].thread_entry);
    case REFERENT_TLS_OFFSET:
        return image_is_in_section(symbol) ? l->offsets[symbol->section] + symbol->value : 0;
    case REFERENT_SYMBOL:
        break;
    }
    return (uintptr_t)l->loading->symbols[index].address;
}

static bool relocate_section(const struct linker *l, uint32_t index)
{
    const struct image_section *section = image_section_at(l->image, index);
    uint8_t *writable = writable_at(l, index);
    for (uint32_t i = 0; i < section->relocations.count; i++) {
        const struct image_relocation *at = &section->relocations.items[i];
        const struct relocation_kind *kind = kind_of(l, at->type);
        if (!patch(kind, writable + at->offset, (uintptr_t)l->loading->sections[index] + at->offset,
                   referent_of(l, kind->referent, at->symbol) + (uintptr_t)at->addend))
            return error_set(l->loading->error, GATE_ERROR_LIMIT,
                             "'%s' is too far from section '%s', which expects it within reach",
                             l->image->symbols.items[at->symbol].name, section->name);
    }
    return true;
}

/* Unwind tables */

static int compare_frames(const void *a, const void *b)
{
    const uint8_t *left = ((const struct code_frame *)a)->start;
    const uint8_t *right = ((const struct code_frame *)b)->start;
    return (left > right) - (left < right);
}

static void list_frames(const struct linker *l)
{
    struct code_contents *contents = &l->loading->contents;
    const struct area *code = &l->areas[CODE];
    struct code_frame *frames =
        NEW_UNSET(l->loading->scratch, struct code_frame, l->frame_count + 1);
    size_t count = 0;
    if (l->unwind_section) {
        const char *bytes = contents->unwind_table = l->loading->sections[l->unwind_section];
        struct cursor table = {
            bytes, bytes + image_section_at(l->image, l->unwind_section)->contents.size};
        for (struct unwind_entry found;
             count < l->frame_count && unwind_next_entry(&table, &found);)
            if (found.start - (uintptr_t)code->start < l->stubs)
                frames[count++] =
                    (struct code_frame){code->start + (found.start - (uintptr_t)code->start),
                                        (const uint8_t *)found.entry};
    }
    if (count > 1)
        qsort(frames, count, sizeof *frames, compare_frames);
    if (l->stub_count)
        frames[count++] = (struct code_frame){code->start + l->stubs, NULL};
    contents->frames = frames;
    contents->frame_count = count;
}

bool loader_load(struct loading *loading)
{
    const struct image *image = loading->image;
    struct linker l = {.loading = loading,
                       .image = image,
                       .linking = target_host()->linking,
                       .areas = {{.alignment = 1}, {.alignment = 1}, {.alignment = 1}},
                       .offsets = NEW_ARRAY(loading->scratch, uint64_t, image->sections.count),
                       .extras = NEW_ARRAY(loading->scratch, struct extras, image->symbols.count)};
    loading->sections = NEW_ARRAY(loading->scratch, uint8_t *, image->sections.count);
    loading->symbols = NEW_ARRAY(loading->scratch, struct loaded_symbol, image->symbols.count);
    if (!bind(&l) || !lay_out(&l))
        return false;
    copy_sections(&l);
    if (!locate_symbols(&l))
        return false;
    fill_table(&l);
    for (uint32_t i = 1; i < image->sections.count; i++)
        if (loading->sections[i] && !relocate_section(&l, i))
            return false;
    list_frames(&l);
    return true;
}
