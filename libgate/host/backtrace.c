/* Turns sites into frames. */
#include "host/backtrace.h"

struct backtrace *backtrace_of_thread(void)
{
    static _Thread_local struct backtrace backtrace;
    return &backtrace;
}

static void add_frames(const struct trap_table *table, const char *circuit, uint32_t id,
                       uint32_t passed)
{
    struct backtrace *backtrace = backtrace_of_thread();
    struct site_position position = {.call = id == POSITION_IS_PASSED ? passed : id};
    while (backtrace->depth < BACKTRACE_LIMIT) {
        position = trap_table_position(table, position.call);
        backtrace->frames[backtrace->depth++] = (struct backtrace_frame){
            position.inlined ? trap_table_string(table, position.inlined) : circuit,
            trap_table_string(table, position.file), position.line, position.column};
        if (!position.inlined)
            return;
    }
}

void backtrace_add_native(uintptr_t address, uint32_t passed)
{
    if (backtrace_of_thread()->depth == BACKTRACE_LIMIT)
        return;
    struct found_site found = trap_table_find(address);
    if (found.site && found.site->circuit)
        add_frames(found.table, trap_table_string(found.table, found.site->circuit),
                   found.site->position, passed);
}

void backtrace_add_interpreted(const struct interpreted_frame *frame, uint32_t passed)
{
    for (; frame && backtrace_of_thread()->depth < BACKTRACE_LIMIT; frame = frame->caller)
        if (frame->table)
            add_frames(frame->table, frame->circuit, frame->position, passed);
}
