/* Builds the `va_list` of the host. */
#include "interp/variadic.h"

#include <string.h>

enum {
    SLOT_SIZE = 8
};

void variadic_start(void *destination, const struct variadic_list *list)
{
    memcpy(destination, list, sizeof(va_list));
}

const struct variadic_argument *variadic_describe(struct arena *arena, const struct module *m,
                                                  type_id signature)
{
    const struct type *function = type_at(m, signature);
    struct variadic_argument *arguments =
        NEW_ARRAY(arena, struct variadic_argument, function->count);
    for (uint32_t i = 0; i < function->count; i++) {
        const struct member *param = &function->members[i];
        bool is_byval = param->flags & GATE_PARAM_BYVAL;
        const struct type *type = type_at(m, is_byval ? param->pointee : param->type);
        uint32_t alignment = is_byval && param->alignment ? param->alignment : type->alignment;
        arguments[i].size = type->size;
        arguments[i].alignment = alignment > SLOT_SIZE ? alignment : SLOT_SIZE;
    }
    return arguments;
}

/* Measures the arguments, and if there is room, copies them there. */
static struct extent lay_out(uint8_t *room, const struct call *call, uint32_t named,
                             const uint64_t *words)
{
    struct extent extent = {0, SLOT_SIZE};
    for (uint32_t i = named; i < call->signature->count; i++) {
        const struct variadic_argument *argument = &call->arguments[i];
        const struct native_value *param = &call->signature->params[i];
        uint64_t offset = extent_append(&extent, argument->size, argument->alignment);
        if (!room)
            continue;
        const uint64_t *value = words + param->word;
        memcpy(room + offset, param->flags & GATE_PARAM_BYVAL ? word_pointer(*value) : value,
               argument->size);
    }
    extent_append(&extent, 0, SLOT_SIZE);
    return extent;
}

struct extent variadic_measure(const struct call *call, uint32_t named)
{
    return lay_out(NULL, call, named, NULL);
}

#define SET_FIELD(list, field, type, value)                                                        \
    memcpy((list)->bytes + (field), &(type){value}, sizeof(type))

void variadic_gather(struct variadic_list *list, void *room, const struct call *call,
                     uint32_t named, const uint64_t *arguments)
{
    lay_out(room, call, named, arguments);
    const struct va_list_layout *layout = &target_host()->conventions->va_list;
    *list = (struct variadic_list){0};
    SET_FIELD(list, layout->stack_field, void *, room);
    SET_FIELD(list, layout->integers.offset_field, int32_t, layout->integers.end);
    SET_FIELD(list, layout->floats.offset_field, int32_t, layout->floats.end);
}

struct variadic_entry variadic_describe_entry(struct arena *arena, struct module *m,
                                              type_id signature)
{
    struct signature padded = type_signature(m, signature);
    struct register_count all = m->target->conventions->arguments;
    struct variadic_entry entry = {.used = native_describe(arena, m, signature)->used};
    uint32_t integers = all.integer - entry.used.integer;
    uint32_t added = integers + all.floating - entry.used.floating + 1;
    struct member *params = NEW_ARRAY(arena, struct member, padded.count + added);
    memcpy(params, padded.params, padded.count * sizeof *params);
    for (uint32_t i = 0; i + 1 < added; i++)
        params[padded.count++].type = i < integers ? TYPE_I64 : TYPE_F64;
    params[padded.count++] =
        (struct member){.type = TYPE_PTR, .flags = GATE_PARAM_BYVAL, .pointee = TYPE_I64};
    padded.params = params;
    padded.flags &= ~(uint32_t)GATE_SIGNATURE_VARIADIC;
    type_id type = type_function(m, &padded);
    if (!type)
        return entry;
    entry.signature = native_describe(arena, m, type);
    entry.first_word = entry.signature->word_count - added;
    return entry;
}

/* Saves the registers of one sort from `first` on, and returns the word after theirs. */
static const uint64_t *save(struct variadic_list *list, const struct save_area *area, char *room,
                            uint32_t first, uint32_t count, const uint64_t *next)
{
    for (size_t i = first; i < count; i++)
        memcpy(room + i * area->stride, next++, sizeof *next);
    int32_t start = area->end - (int32_t)(count * area->stride);
    SET_FIELD(list, area->base_field, char *, room - start);
    SET_FIELD(list, area->offset_field, int32_t, start + (int32_t)(first * area->stride));
    return next;
}

void variadic_capture(struct variadic_list *list, struct variadic_registers *registers,
                      const struct variadic_entry *entry, const uint64_t *arguments)
{
    const struct va_list_layout *layout = &target_host()->conventions->va_list;
    struct register_count all = target_host()->conventions->arguments;
    char *floats = registers->bytes + (size_t)all.integer * layout->integers.stride;
    const uint64_t *next = arguments + entry->first_word;
    next = save(list, &layout->integers, registers->bytes, entry->used.integer, all.integer, next);
    next = save(list, &layout->floats, floats, entry->used.floating, all.floating, next);
    SET_FIELD(list, layout->stack_field, void *, word_pointer(*next));
}
