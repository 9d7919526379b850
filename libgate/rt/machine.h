/* What stack maps need to know of the machine that this library runs on. */
#ifndef LIBGATE_RT_MACHINE_H
#define LIBGATE_RT_MACHINE_H

#include <stdint.h>

/* The registers have DWARF's numbers. The frame record is where the frame pointer points. */
#if defined(__x86_64__)
enum {
    FRAME_POINTER = 6,
    STACK_POINTER = 7,
    RECORD_ENDS_FRAME = 1
};
#elif defined(__aarch64__)
enum {
    FRAME_POINTER = 29,
    STACK_POINTER = 31,
    RECORD_ENDS_FRAME = 0 /* registers may be saved above it */
};
#else
/* No other target has stack maps. */
enum {
    FRAME_POINTER = -1,
    STACK_POINTER = -1,
    RECORD_ENDS_FRAME = 0
};
#endif

/* A saved return address, without the signature that pointer authentication puts in its top bits.
 */
static inline uintptr_t strip_signature(uintptr_t address)
{
#if defined(__aarch64__)
    /* This is xpaclri, which does nothing on a processor that cannot sign. */
    __asm__("mov x30, %0; hint #7; mov %0, x30" : "+r"(address) : : "x30");
#endif
    return address;
}

#endif
