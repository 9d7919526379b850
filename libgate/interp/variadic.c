/* Builds the `va_list` of the System V ABI for x86-64 and of the AAPCS64. */
#include "interp/variadic.h"

#include "lower/abi.h"

#include <stdarg.h>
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

/* Takes the next place of this size and alignment. */
static uint64_t advance(struct variadic_extent *extent, uint32_t size, uint32_t alignment)
{
    uint64_t offset = (extent->size + alignment - 1) & -(uint64_t)alignment;
    extent->size = offset + size;
    if (alignment > extent->alignment)
        extent->alignment = alignment;
    return offset;
}

/* Measures the arguments, and if there is room, copies them there. */
static struct variadic_extent lay_out(uint8_t *room, const struct call *call, uint32_t named,
                                      const uint64_t *words)
{
    struct variadic_extent extent = {0, SLOT_SIZE};
    for (uint32_t i = named; i < call->signature->count; i++) {
        const struct variadic_argument *argument = &call->arguments[i];
        const struct native_value *param = &call->signature->params[i];
        uint64_t offset = advance(&extent, argument->size, argument->alignment);
        if (!room)
            continue;
        const uint64_t *value = words + param->word;
        memcpy(room + offset, param->flags & GATE_PARAM_BYVAL ? word_pointer(*value) : value,
               argument->size);
    }
    advance(&extent, 0, SLOT_SIZE);
    return extent;
}

struct variadic_extent variadic_measure(const struct call *call, uint32_t named)
{
    return lay_out(NULL, call, named, NULL);
}

void variadic_gather(struct variadic_list *list, void *room, const struct call *call,
                     uint32_t named, const uint64_t *arguments)
{
    lay_out(room, call, named, arguments);
    if (target_host()->architecture == ARCH_AARCH64)
        *list = (struct variadic_list){.aarch64 = {.stack = room}};
    else
        *list = (struct variadic_list){
            .x86_64 = {.integer_offset = offsetof(struct variadic_registers, floats),
                       .float_offset = sizeof(struct variadic_registers),
                       .stack = room}};
}

struct variadic_entry variadic_describe_entry(struct arena *arena, struct module *m,
                                              type_id signature)
{
    struct signature padded = type_signature(m, signature);
    struct registers used =
        abi_parameters(m, type_at(m, signature), NEW_ARRAY(arena, struct passing, padded.count));
    struct variadic_entry entry = {.integer_count = VARIADIC_INTEGER_REGISTERS - used.integer,
                                   .float_count = VARIADIC_FLOAT_REGISTERS - used.floating};
    uint32_t added = entry.integer_count + entry.float_count + 1;
    struct member *params = NEW_ARRAY(arena, struct member, padded.count + added);
    memcpy(params, padded.params, padded.count * sizeof *params);
    for (uint32_t i = 0; i + 1 < added; i++)
        params[padded.count++].type = i < entry.integer_count ? TYPE_I64 : TYPE_F64;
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

void variadic_capture(struct variadic_list *list, struct variadic_registers *registers,
                      const struct variadic_entry *entry, const uint64_t *arguments)
{
    const uint64_t *next = arguments + entry->first_word;
    uint32_t first_integer = VARIADIC_INTEGER_REGISTERS - entry->integer_count;
    uint32_t first_float = VARIADIC_FLOAT_REGISTERS - entry->float_count;
    for (uint32_t i = first_integer; i < VARIADIC_INTEGER_REGISTERS; i++)
        registers->integers[i] = *next++;
    for (uint32_t i = first_float; i < VARIADIC_FLOAT_REGISTERS; i++)
        registers->floats[i] = *next++;
    list->x86_64.integer_offset = first_integer * sizeof *registers->integers;
    list->x86_64.float_offset =
        offsetof(struct variadic_registers, floats) + first_float * sizeof *registers->floats;
    list->x86_64.stack = word_pointer(*next);
    list->x86_64.registers = registers;
}
