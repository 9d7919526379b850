/* What the host can ask of one frame of a walk. */
#include "rt/visit.h"

#include <string.h>

static void visit_own_roots(struct frame *record, gate_root_fn visit, void *user)
{
    uint64_t *words = record->layout == FRAME_HOST ? record->stack_pointer : record->words;
    const uint64_t *marks = record->layout == FRAME_STATE ? words + record->count : NULL;
    for (uint32_t i = 0; i < record->count; i++)
        if (!marks || (marks[i / FRAME_MARKS_PER_WORD] >> i % FRAME_MARKS_PER_WORD & 1))
            visit(user, &words[i]);
}

void gate_frame_visit_roots(const gate_frame *frame, gate_root_fn visit, void *user)
{
    if (!frame->table)
        visit_own_roots(frame->record, visit, user);
    if (!frame->logical.roots)
        return;
    const struct site_list *list = site_list_at(frame->table, frame->logical.roots);
    const struct root_run *end = (const void *)(list->items + list->count);
    for (const struct root_run *run = (const void *)list->items; run < end; run++) {
        uint64_t *words = (void *)((char *)frame->record + run->first);
        for (uint32_t i = 0; i < run->count; i++)
            visit(user, &words[i]);
    }
}

bool gate_frame_get_state(const gate_frame *frame, uint32_t *id, uint32_t *count)
{
    if (!frame->logical.values)
        return false;
    *id = frame->logical.state;
    *count = site_list_at(frame->table, frame->logical.values)->count;
    return true;
}

uint64_t gate_frame_value(const gate_frame *frame, uint32_t index)
{
    uint32_t id = 0;
    uint32_t count = 0;
    if (!gate_frame_get_state(frame, &id, &count) || index >= count)
        return 0;
    uint32_t place = site_list_at(frame->table, frame->logical.values)->items[index];
    const char *base = place & VALUE_IS_CONSTANT ? frame->table : frame->record;
    uint64_t value = 0;
    memcpy(&value, base + (place & ~(uint32_t)VALUE_IS_CONSTANT), sizeof value);
    return value;
}

gate_frame_type gate_frame_get_type(const gate_frame *frame)
{
    return (gate_frame_type)frame->logical.type;
}

uint32_t gate_frame_kind(const gate_frame *frame)
{
    return frame->kind;
}

uint32_t gate_frame_site(const gate_frame *frame)
{
    return frame->logical.site;
}

void *gate_frame_stack_pointer(const gate_frame *frame)
{
    return frame->stack_pointer;
}

void *gate_frame_frame_pointer(const gate_frame *frame)
{
    return frame->frame_pointer;
}
