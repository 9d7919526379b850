/* A section may be damaged, so every read is checked. */
#include "rt/section.h"

#include "rt/machine.h"
#include "rt/section_format.h"

#include <string.h>

struct reader {
    const char *bytes;
    size_t size;
    size_t at;
};

static bool skip(struct reader *reader, uint64_t size)
{
    if (size > reader->size - reader->at)
        return false;
    reader->at += size;
    return true;
}

static bool take(struct reader *reader, void *item, size_t size)
{
    if (!skip(reader, size))
        return false;
    memcpy(item, reader->bytes + reader->at - size, size);
    return true;
}

static bool align(struct reader *reader)
{
    return skip(reader, -reader->at % sizeof(uint64_t));
}

static bool read_record(struct reader *reader, struct record *record, struct location_record *frame)
{
    struct live_outs live_outs;
    if (!take(reader, record, sizeof *record))
        return false;
    /* A site that lists no word of its frame needs none. */
    bool has_frame = record->location_count > FRAME_LOCATION;
    *frame = (struct location_record){LOCATION_DIRECT, .dwarf_register = (uint16_t)FRAME_POINTER};
    struct reader locations = *reader;
    return skip(reader, (uint64_t)record->location_count * sizeof *frame) &&
           (has_frame ? skip(&locations, FRAME_LOCATION * sizeof *frame) &&
                            take(&locations, frame, sizeof *frame)
                      : record->id & RECORD_HAS_SITE) &&
           align(reader) && take(reader, &live_outs, sizeof live_outs) &&
           skip(reader, (uint64_t)live_outs.count * LIVE_OUT_SIZE) && align(reader);
}

static bool visit_function(struct reader *records, struct function function, call_visitor *visit,
                           void *context)
{
    if (!function.address)
        return false;
    /* LLVM gives a realigned frame the largest size. */
    uint32_t frame_size = function.frame_size > UINT32_MAX ? 0 : (uint32_t)function.frame_size;
    visit(context, section_function_key((uintptr_t)function.address), (struct mapped_call){0});
    for (uint64_t i = 0; i < function.record_count; i++) {
        struct record record;
        struct location_record frame;
        if (!read_record(records, &record, &frame) || frame.type != LOCATION_DIRECT ||
            (frame.dwarf_register != FRAME_POINTER && frame.dwarf_register != STACK_POINTER))
            return false;
        visit(context, (uintptr_t)function.address + record.offset,
              (struct mapped_call){frame.offset, frame.dwarf_register == FRAME_POINTER, frame_size,
                                   record.id & RECORD_HAS_SITE ? (uint32_t)record.id : 0});
    }
    return true;
}

static bool visit_map(struct reader *reader, call_visitor *visit, void *context)
{
    struct header header;
    if (!take(reader, &header, sizeof header) || header.version != FORMAT_VERSION)
        return false;
    struct reader functions = *reader;
    if (!skip(reader, (uint64_t)header.function_count * sizeof(struct function) +
                          (uint64_t)header.constant_count * sizeof(uint64_t)))
        return false;
    for (uint32_t i = 0; i < header.function_count; i++) {
        struct function function;
        if (!take(&functions, &function, sizeof function) ||
            !visit_function(reader, function, visit, context))
            return false;
    }
    return true;
}

bool section_visit(const void *bytes, size_t size, call_visitor *visit, void *context)
{
    struct reader reader = {bytes, size, 0};
    if (size && !bytes)
        return false;
    while (reader.at < size)
        if (!visit_map(&reader, visit, context))
            return false;
    return true;
}
