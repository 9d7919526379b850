/* libgate-rt: walks the frames and roots of code that libgate compiled. It needs neither libgate
 * nor LLVM, and runs on every target. Build with `pkg-config gate-rt`.
 *
 * A glue is walked by its own thread, or while that thread is stopped in a host function. Walks
 * neither lock nor allocate, and any number may run at once. */
#ifndef GATE_RUNTIME_H
#define GATE_RUNTIME_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Knows where a VM's glue keeps its frames, and the stack maps of its code. */
typedef struct gate_walker gate_walker;
/* One frame of a walk. It lasts for the callback that gets it. */
typedef struct gate_frame gate_frame;

/* Who made a frame, and why. */
typedef enum gate_frame_type {
    GATE_FRAME_LEAVE = 1,  /* a circuit in a collecting call, linked from the glue */
    GATE_FRAME_MAPPED = 2, /* the same, found through a stack map */
    GATE_FRAME_ENTRY = 3,  /* a circuit that is marked as an entry; it has no roots */
    GATE_FRAME_STATE = 4,  /* the values that the deoptimiser is working on */
    GATE_FRAME_HOST = 5    /* roots that C code has pushed */
} gate_frame_type;

enum {
    /* The length of the array that gate_walker_push_roots links. */
    GATE_LINK_WORDS = 8
};

/* Gets a root, which it may rewrite. The value can be of any kind, or empty. */
typedef void (*gate_root_fn)(void *user, uint64_t *root);
/* Gets a frame. Returning false ends the walk. */
typedef bool (*gate_frame_fn)(void *user, const gate_frame *frame);

/* A walker for glues with their current frame and pending exception at these offsets, and this
 * empty value. NULL only without memory. */
GATE_API gate_walker *gate_walker_new(size_t current_frame, size_t pending_exception,
                                      uint64_t empty);
/* Frees a walker. Accepts NULL. */
GATE_API void gate_walker_free(gate_walker *walker);

/* Takes in the loaded section `gate_stack_maps`, before its code runs. One thread adds at a time,
 * and walks may go on meanwhile. False, with nothing added, if the section is malformed or memory
 * runs out. An empty one is fine. */
GATE_API bool gate_walker_add_maps(gate_walker *walker, const void *bytes, size_t size);
/* Forgets such a section, before it is unloaded. No other call may be using the walker. */
GATE_API bool gate_walker_remove_maps(gate_walker *walker, const void *bytes, size_t size);

/* Visits each root of a glue once: those of its frames, and the exception if one is pending. False,
 * and then roots were missed, if a frame has a layout that this library does not know, or needs
 * stack maps that the walker does not have. */
GATE_API bool gate_walker_visit_roots(const gate_walker *walker, void *glue, gate_root_fn visit,
                                      void *user);
/* Visits a glue's frames from the innermost out. False as for gate_walker_visit_roots. */
GATE_API bool gate_walker_visit_frames(const gate_walker *walker, void *glue, gate_frame_fn visit,
                                       void *user);

/* Makes `items` roots until the matching pop. `link` is GATE_LINK_WORDS words that the caller
 * leaves alone for as long, usually a local array. False if `count` is past UINT32_MAX. */
GATE_API bool gate_walker_push_roots(const gate_walker *walker, void *glue, uint64_t *link,
                                     uint64_t *items, size_t count);
/* Undoes the last push. False, with nothing changed, if the current frame is not from a push. */
GATE_API bool gate_walker_pop_roots(const gate_walker *walker, void *glue);

/* Who made a frame. */
GATE_API gate_frame_type gate_frame_get_type(const gate_frame *frame);
/* The number that gate_circuit_set_frame_kind gave the circuit; 0 for C code. */
GATE_API uint32_t gate_frame_kind(const gate_frame *frame);
/* The id of the call that is under way, or of the frame state; otherwise 0. */
GATE_API uint32_t gate_frame_site(const gate_frame *frame);
/* The circuit's stack pointer; NULL for C code. */
GATE_API void *gate_frame_stack_pointer(const gate_frame *frame);
/* The circuit's frame pointer; NULL for C code. */
GATE_API void *gate_frame_frame_pointer(const gate_frame *frame);
/* Whether a frame has a frame state: it is that of a guard, or its call carries one. If so, this
 * sets the state's id and the number of its values. Since 0.2. */
GATE_API bool gate_frame_get_state(const gate_frame *frame, uint32_t *id, uint32_t *count);
/* One of those values, as the deoptimiser would get it; 0 past the last. An object that has not
 * been rebuilt reads as the empty value. Since 0.2. */
GATE_API uint64_t gate_frame_value(const gate_frame *frame, uint32_t index);
/* Visits the roots of one frame. */
GATE_API void gate_frame_visit_roots(const gate_frame *frame, gate_root_fn visit, void *user);

#ifdef __cplusplus
}
#endif

#endif
