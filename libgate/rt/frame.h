/* The record that generated code keeps on the native stack while the collector may run. Lowering
 * writes it and libgate-rt reads it; docs/embedding.md draws it.
 *
 * Every field has the same offset on all targets, so the host's offsetof serves a cross-compiler.
 * Any change needs a new version, since compiled code outlives the library that made it. */
#ifndef LIBGATE_RT_FRAME_H
#define LIBGATE_RT_FRAME_H

#include <stddef.h>
#include <stdint.h>

enum {
    FRAME_VERSION_1 = 1,
    /* It may have `extras`, and on AArch64 a FRAME_MAPPED has its `caller_stack_pointer`. */
    FRAME_VERSION_2 = 2,
    FRAME_MARKS_PER_WORD = 64,
};

enum frame_layout {
    FRAME_LEAVE = 1,
    FRAME_ENTRY = 2,
    /* `count` values of a frame state, then one bit for each that is set if it is a root. */
    FRAME_STATE = 3,
    /* `count` roots of C code, to which `stack_pointer` points. */
    FRAME_HOST = 4,
    /* A leave frame of code with stack maps: its native callers may have FRAME_MAPPED records. */
    FRAME_NATIVE = 5,
    /* Found through a stack map and never linked. Its other three pointers are not written. */
    FRAME_MAPPED = 6,
};

/* What follows the roots, in this order. */
enum frame_extra {
    /* A word with the address of a function in the maps that the frame's callers need. */
    FRAME_HAS_UNIT = 1,
    /* The call was inlined. As uint32_t: a count, then the sites of that many callers. */
    FRAME_HAS_CALLERS = 2,
};

/* Its storage is declared as words, by C code and by generated code alike. */
struct __attribute__((may_alias)) frame {
    _Alignas(8) struct frame *previous;
    _Alignas(8) uint32_t kind;
    uint16_t version;
    uint8_t layout;
    uint8_t extras;
    uint32_t count;
    uint32_t site;
    _Alignas(8) void *stack_pointer;
    _Alignas(8) void *frame_pointer;
    _Alignas(8) void *caller_stack_pointer; /* of FRAME_NATIVE and FRAME_MAPPED alone */
    _Alignas(8) uint64_t words[];
};

_Static_assert(offsetof(struct frame, words) == 48, "the layout is the same on every target");

#endif
