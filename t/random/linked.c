/* The program around a random module's object, for targets.py, which renames its entry. */
#include "host.h"

#include <setjmp.h>

uint64_t entry(uintptr_t glue, uintptr_t buffer, uint64_t a, uint64_t b, uint64_t c);
void trapped(uint32_t code);

static jmp_buf escape;
static uint32_t trap_code;

void trapped(uint32_t code)
{
    trap_code = code;
    longjmp(escape, 1);
}

static uint32_t call_entry(void *context, const uint64_t *arguments, uint64_t *result)
{
    (void)context;
    if (setjmp(escape))
        return trap_code;
    *result = entry(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4]);
    return 0;
}

int main(void)
{
    struct behaviour behaviour = host_run(call_entry, NULL);
    host_print(&behaviour);
    return 0;
}
