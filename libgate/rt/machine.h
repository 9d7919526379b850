/* What stack maps need to know of the machine that this library runs on. */
#ifndef LIBGATE_RT_MACHINE_H
#define LIBGATE_RT_MACHINE_H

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

#endif
