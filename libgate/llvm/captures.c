/* The stack maps are LLVM's own and fresh, so they are read without checks. What remains of them is
 * the mapped calls, for libgate-rt. */
#include "llvm/captures.h"

#include "rt/section_format.h"

#include <string.h>

enum {
    WORD = sizeof(uint64_t),
    CODE_ALIGNMENT = 4
};

/* Each section has its own, since a linker's veneer on the way to another would spoil registers. */
struct routine {
    uint32_t symbol;                   /* 0 until it is needed */
    uint64_t distance;                 /* the offset of its last four bytes */
    VEC(struct capture_entry) entries; /* whose tables count from the start of their section */
};

struct resolver {
    const struct target *target;
    struct image *part;
    uint32_t tables;
    struct buffer code;       /* of a routine */
    struct routine *routines; /* by section */
    const uint64_t *constants;
    const char *next; /* of the records */
    /* What is kept. */
    struct header header;
    struct buffer functions;
    struct buffer records;
    VEC(struct image_relocation) addresses;
};

static struct routine *routine_in(struct resolver *r, uint32_t section)
{
    struct routine *routine = &r->routines[section];
    if (routine->symbol)
        return routine;
    uint64_t start = image_reserve(r->part, section, r->code.size, CODE_ALIGNMENT);
    memcpy(image_section_at(r->part, section)->contents.bytes + start, r->code.bytes, r->code.size);
    routine->symbol =
        image_add_symbol(r->part, (struct image_symbol){"gate.capture", start, r->code.size,
                                                        section, .type = STT_FUNC});
    routine->distance = start + r->code.size - sizeof(int32_t);
    return routine;
}

static void add_directory(const struct resolver *r, uint32_t section)
{
    const struct routine *routine = &r->routines[section];
    struct buffer *tables = &image_section_at(r->part, r->tables)->contents;
    int32_t start = (int32_t)tables->size;
    buffer_append(tables, &(uint64_t){routine->entries.count}, WORD);
    for (uint32_t i = 0; i < routine->entries.count; i++) {
        struct capture_entry entry = routine->entries.items[i];
        entry.table -= start;
        buffer_append(tables, &entry, sizeof entry);
    }
    image_relocate(r->part, section,
                   (struct image_relocation){routine->distance, start,
                                             image_section_symbol(r->part, r->tables),
                                             r->target->linking->relative_32});
}

/* Returns its offset. The constants that it lists follow it. */
static uint64_t add_table(const struct resolver *r, const struct record *record)
{
    const struct location_record *locations = (const void *)(record + 1);
    uint32_t count = record->location_count - FRAME_LOCATION;
    struct buffer *tables = &image_section_at(r->part, r->tables)->contents;
    uint64_t start = image_reserve(r->part, r->tables, (uint64_t)(1 + count) * WORD, WORD);
    struct capture_table table = {(uint32_t)record->id, .count = (uint16_t)(count - 1)};
    for (uint64_t i = 0; i < count; i++) {
        struct location_record location = locations[FRAME_LOCATION + i];
        struct capture_source source = {location.offset, location.dwarf_register,
                                        location.type == LOCATION_INDIRECT};
        if (location.type == LOCATION_CONSTANT || location.type == LOCATION_LARGE_CONSTANT) {
            uint64_t bits = location.type == LOCATION_CONSTANT ? (uint64_t)location.offset
                                                               : r->constants[location.offset];
            source =
                (struct capture_source){(int32_t)(tables->size - start), CAPTURE_TABLE_BASE, true};
            buffer_append(tables, &bits, WORD);
        } else if (source.base > table.last_register) {
            table.last_register = source.base;
        }
        memcpy(tables->bytes + start + (1 + i) * WORD, &source, WORD);
    }
    memcpy(tables->bytes + start, &table, WORD);
    return start;
}

/* A record has the offset at which the no-ops end. Records come in the order of their code. */
static void write_call(struct resolver *r, struct image_relocation function,
                       const struct record *record)
{
    const struct capture_code *code = r->target->llvm->capture;
    struct image_symbol symbol = r->part->symbols.items[function.symbol];
    struct routine *routine = routine_in(r, symbol.section);
    uint64_t end = symbol.value + (uint64_t)function.addend + record->offset;
    uint64_t start = end - code->call_size;
    memcpy(image_section_at(r->part, symbol.section)->contents.bytes + start, code->call,
           code->call_size);
    image_relocate(r->part, symbol.section,
                   (struct image_relocation){start + code->callee_offset, code->callee_addend,
                                             routine->symbol, r->target->call_relocation});
    struct capture_entry entry = {(int32_t)(end - routine->distance),
                                  (int32_t)add_table(r, record)};
    vec_push(r->part->arena, &routine->entries, entry);
}

static size_t in_whole_words(size_t size)
{
    return (size + WORD - 1) / WORD * WORD;
}

static size_t size_of_record(const struct record *record)
{
    size_t size =
        in_whole_words(sizeof *record + record->location_count * sizeof(struct location_record));
    const struct live_outs *live_outs = (const void *)((const char *)record + size);
    return in_whole_words(size + sizeof *live_outs + (size_t)live_outs->count * LIVE_OUT_SIZE);
}

static void resolve_function(struct resolver *r, struct function function,
                             struct image_relocation address)
{
    uint32_t earlier = r->header.record_count;
    for (uint64_t i = 0; i < function.record_count; i++) {
        const struct record *record = (const void *)r->next;
        r->next += size_of_record(record);
        if (record->id & RECORD_IS_CAPTURE) {
            write_call(r, address, record);
        } else {
            buffer_append(&r->records, record, size_of_record(record));
            r->header.record_count++;
        }
    }
    function.record_count = r->header.record_count - earlier;
    if (!function.record_count)
        return;
    address.offset = sizeof r->header + r->functions.size;
    vec_push(r->part->arena, &r->addresses, address);
    buffer_append(&r->functions, &function, sizeof function);
    r->header.function_count++;
}

static void resolve_maps(struct resolver *r, uint32_t index)
{
    struct image_section *maps = image_section_at(r->part, index);
    const struct header *header = (const void *)maps->contents.bytes;
    const struct function *functions = (const void *)(header + 1);
    r->constants = (const void *)(functions + header->function_count);
    r->next = (const void *)(r->constants + header->constant_count);
    struct image_relocation *addresses =
        NEW_ARRAY(r->part->arena, struct image_relocation, header->function_count);
    for (uint32_t i = 0; i < maps->relocations.count; i++) {
        struct image_relocation address = maps->relocations.items[i];
        addresses[(address.offset - sizeof *header) / sizeof *functions] = address;
    }
    for (uint32_t i = 0; i < header->function_count; i++)
        resolve_function(r, functions[i], addresses[i]);

    maps->contents = (struct buffer){.arena = r->part->arena};
    maps->relocations.count = 0;
    if (!r->header.function_count)
        return;
    buffer_append(&maps->contents, &r->header, sizeof r->header);
    buffer_append(&maps->contents, r->functions.bytes, r->functions.size);
    buffer_append(&maps->contents, r->records.bytes, r->records.size);
    for (uint32_t i = 0; i < r->addresses.count; i++)
        image_relocate(r->part, index, r->addresses.items[i]);
}

/* The section has brought the routine's code, in which Arm's assemblers mark code and data. */
static void empty_section(struct image *part, uint32_t section)
{
    image_section_at(part, section)->contents = (struct buffer){.arena = part->arena};
    for (uint32_t i = 1; i < part->symbols.count; i++)
        if (part->symbols.items[i].section == section)
            part->symbols.items[i].value = 0;
}

void captures_resolve(const struct target *target, struct image *part)
{
    uint32_t tables = image_find_section(part, CAPTURES_SECTION);
    uint32_t maps = image_find_section(part, LLVM_MAPS_SECTION);
    if (!tables)
        return;
    struct resolver r = {target,
                         part,
                         tables,
                         .code = image_section_at(part, tables)->contents,
                         .routines = NEW_ARRAY(part->arena, struct routine, part->sections.count),
                         .header.version = FORMAT_VERSION,
                         .functions = {.arena = part->arena},
                         .records = {.arena = part->arena}};
    empty_section(part, tables);
    if (maps)
        resolve_maps(&r, maps);
    for (uint32_t i = 1; i < part->sections.count; i++)
        if (r.routines[i].symbol)
            add_directory(&r, i);
}
