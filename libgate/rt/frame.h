/* The records that generated code keeps on the native stack while the collector may run. Lowering
 * writes them and libgate-rt reads them; docs/frames.md draws them.
 *
 * A circuit that holds roots has a `struct described_frame`, whose contents rt/sites.h describes.
 * A `struct frame` describes itself. It serves entries and C code, and all the frames of 0.1.
 *
 * Every field has the same offset on all targets, so the host's offsetof serves a cross-compiler.
 * Any change needs a new version, since compiled code outlives the library that made it. */
#ifndef LIBGATE_RT_FRAME_H
#define LIBGATE_RT_FRAME_H

#include <stddef.h>
#include <stdint.h>

enum {
    FRAME_VERSION = 1,
    FRAME_MARKS_PER_WORD = 64,
};

enum frame_layout {
    /* No `struct frame` at all: this byte is part of a described frame's `site`. */
    FRAME_DESCRIBED = 0,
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

/* Its storage is declared as words, by C code and by generated code alike. */
struct __attribute__((may_alias)) frame {
    _Alignas(8) struct frame *previous;
    _Alignas(8) uint32_t kind;
    uint16_t version;
    uint8_t layout;
    uint8_t reserved;
    uint32_t count;
    uint32_t site;
    _Alignas(8) void *stack_pointer;
    _Alignas(8) void *frame_pointer;
    _Alignas(8) void *caller_stack_pointer; /* of FRAME_NATIVE alone */
    _Alignas(8) uint64_t words[];
};

/* One that a stack map finds is not linked, and has only its words and, where the frame pointer
 * does not give it, `caller_stack_pointer`. */
struct __attribute__((may_alias)) described_frame {
    _Alignas(8) struct frame *previous;
    _Alignas(8) uint64_t site; /* the offset of a site_record; 0 in a call that cannot collect */
    _Alignas(8) const char *table;
    _Alignas(8) void *stack_pointer;
    _Alignas(8) void *frame_pointer;
    _Alignas(8) void *caller_stack_pointer; /* only in code with stack maps */
    _Alignas(8) uint64_t words[];
};

_Static_assert(offsetof(struct frame, words) == 48 && offsetof(struct described_frame, words) == 48,
               "the layouts are the same on every target");

#endif
