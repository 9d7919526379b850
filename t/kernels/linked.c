/* The program that an object of kernels is linked into. */
#include "rows.h"

#include <setjmp.h>
#include <stddef.h>

extern void (*const kernels[])(uint8_t *buffer);

static jmp_buf trapped;
static uint32_t trap_code;

void on_trap(uint32_t code)
{
    trap_code = code;
    longjmp(trapped, 1);
}

static uint32_t run(void *context, uint32_t kernel, uint8_t *buffer)
{
    (void)context;
    if (setjmp(trapped))
        return trap_code;
    kernels[kernel](buffer);
    return 0;
}

int main(void)
{
    return rows_run(run, NULL);
}
