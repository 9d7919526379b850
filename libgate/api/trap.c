/* <gate/trap.h>. */
#include "host/trap.h"
#include "host/backtrace.h"
#include "host/fault.h"

#include <gate/trap.h>

bool gate_fault_recover(void *context)
{
    return context && fault_recover(context);
}

bool gate_fault_install_handler(void)
{
    return fault_install_handler();
}

bool gate_fault_add_table(const void *bytes, size_t size)
{
    return (bytes || !size) && trap_table_add_linked(bytes, size);
}

void gate_backtrace_record(uint32_t position)
{
    trap_record(position);
}

static struct backtrace_frame frame_at(size_t index)
{
    const struct backtrace *backtrace = backtrace_of_thread();
    return index < backtrace->depth ? backtrace->frames[index] : (struct backtrace_frame){0};
}

size_t gate_backtrace_depth(void)
{
    return backtrace_of_thread()->depth;
}

const char *gate_backtrace_circuit(size_t index)
{
    return frame_at(index).circuit;
}

const char *gate_backtrace_source_file(size_t index)
{
    return frame_at(index).file;
}

uint32_t gate_backtrace_source(size_t index, gate_source_part part)
{
    return part == GATE_SOURCE_LINE     ? frame_at(index).line
           : part == GATE_SOURCE_COLUMN ? frame_at(index).column
                                        : 0;
}
