/* The exports of <gate/runtime.h>.
 *
 * A walk follows the chain that is linked from the glue. Code with stack maps links a frame only
 * where it may leave generated code; from such a frame, the walk also follows frame pointers for as
 * long as the return addresses are mapped. So it never steps through C. */
#include "rt/frame.h"
#include "rt/maps.h"

#include <gate/runtime.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(struct frame) <= GATE_LINK_WORDS * sizeof(uint64_t), "a link holds a frame");

struct gate_walker {
    size_t current_frame;
    size_t pending_exception;
    uint64_t empty;
    struct maps maps;
};

struct gate_frame {
    struct frame *record;
    void *stack_pointer;
    void *frame_pointer;
};

/* What a frame pointer points to, on x86-64 and AArch64 alike. */
struct native_frame {
    struct native_frame *caller;
    uintptr_t return_address;
};

gate_walker *gate_walker_new(size_t current_frame, size_t pending_exception, uint64_t empty)
{
    gate_walker *walker = malloc(sizeof *walker);
    if (walker)
        *walker = (gate_walker){current_frame, pending_exception, empty, {NULL}};
    return walker;
}

void gate_walker_free(gate_walker *walker)
{
    if (walker)
        maps_free(&walker->maps);
    free(walker);
}

bool gate_walker_add_maps(gate_walker *walker, const void *bytes, size_t size)
{
    return walker && maps_add(&walker->maps, bytes, size);
}

bool gate_walker_remove_maps(gate_walker *walker, const void *bytes, size_t size)
{
    return walker && maps_remove(&walker->maps, bytes, size);
}

/* The host declares this slot with a type of its own. */
static struct frame *current_frame(const gate_walker *walker, const void *glue)
{
    void *frame = NULL;
    memcpy(&frame, (const char *)glue + walker->current_frame, sizeof frame);
    return frame;
}

static void set_current_frame(const gate_walker *walker, void *glue, void *frame)
{
    memcpy((char *)glue + walker->current_frame, &frame, sizeof frame);
}

struct walk {
    const gate_walker *walker;
    gate_frame_fn visit;
    void *user;
    struct frame *next; /* in the chain */
    bool is_understood;
};

/* Whether the walk goes on. */
static bool visit_frame(struct walk *walk, gate_frame frame)
{
    const struct frame *record = frame.record;
    walk->is_understood = record->version == FRAME_VERSION && record->layout >= FRAME_LEAVE &&
                          record->layout <= FRAME_MAPPED;
    return walk->is_understood && walk->visit(walk->user, &frame);
}

/* The stack pointer at the call that made a native frame. x86-64 pushes some arguments, so the size
 * of a frame would not tell there; AArch64 may save registers above the frame pointer. */
static char *stack_pointer_above(const gate_frame *frame, const struct mapped_call *call)
{
#if defined(__aarch64__)
    return (char *)frame->stack_pointer + call->frame_size;
#else
    (void)call;
    return (char *)frame->frame_pointer + sizeof(struct native_frame);
#endif
}

static bool visit_next_linked(struct walk *walk)
{
    struct frame *record = walk->next;
    walk->next = record->previous;
    void *stack_pointer = record->layout == FRAME_HOST ? NULL : record->stack_pointer;
    return visit_frame(walk, (gate_frame){record, stack_pointer, record->frame_pointer});
}

static bool visit_mapped_callers(struct walk *walk, const struct frame *record)
{
    if (!maps_were_added(&walk->walker->maps))
        return walk->is_understood = false;
    const struct native_frame *callee = record->frame_pointer;
    char *stack_pointer = record->caller_stack_pointer;
    for (const struct mapped_call *call;
         (call = maps_find(&walk->walker->maps, callee->return_address)); callee = callee->caller) {
        /* The callee's frame state and entry frame come before its caller. */
        while (walk->next && walk->next->frame_pointer == callee)
            if (!visit_next_linked(walk))
                return false;
        char *base = call->from_frame_pointer ? (char *)callee->caller : stack_pointer;
        gate_frame frame = {(void *)(base + call->offset), stack_pointer, callee->caller};
        if (!visit_frame(walk, frame))
            return false;
        stack_pointer = stack_pointer_above(&frame, call);
    }
    return true;
}

bool gate_walker_visit_frames(const gate_walker *walker, void *glue, gate_frame_fn visit,
                              void *user)
{
    if (!walker || !glue || !visit)
        return false;
    struct walk walk = {walker, visit, user, current_frame(walker, glue), true};
    for (const struct frame *record; (record = walk.next);)
        if (!visit_next_linked(&walk) ||
            (record->layout == FRAME_NATIVE && !visit_mapped_callers(&walk, record)))
            break;
    return walk.is_understood;
}

void gate_frame_visit_roots(const gate_frame *frame, gate_root_fn visit, void *user)
{
    struct frame *record = frame->record;
    uint64_t *words = record->layout == FRAME_HOST ? record->stack_pointer : record->words;
    const uint64_t *marks = record->layout == FRAME_STATE ? words + record->count : NULL;
    for (uint32_t i = 0; i < record->count; i++)
        if (!marks || (marks[i / FRAME_MARKS_PER_WORD] >> i % FRAME_MARKS_PER_WORD & 1))
            visit(user, &words[i]);
}

struct root_visitor {
    gate_root_fn visit;
    void *user;
};

static bool visit_roots_of(void *context, const gate_frame *frame)
{
    const struct root_visitor *visitor = context;
    gate_frame_visit_roots(frame, visitor->visit, visitor->user);
    return true;
}

bool gate_walker_visit_roots(const gate_walker *walker, void *glue, gate_root_fn visit, void *user)
{
    struct root_visitor visitor = {visit, user};
    if (!visit || !gate_walker_visit_frames(walker, glue, visit_roots_of, &visitor))
        return false;
    uint64_t *exception = (void *)((char *)glue + walker->pending_exception);
    if (*exception != walker->empty)
        visit(user, exception);
    return true;
}

bool gate_walker_push_roots(const gate_walker *walker, void *glue, uint64_t *link, uint64_t *items,
                            size_t count)
{
    if (!walker || !glue || !link || (count && !items) || count != (uint32_t)count)
        return false;
    *(struct frame *)link = (struct frame){.previous = current_frame(walker, glue),
                                           .version = FRAME_VERSION,
                                           .layout = FRAME_HOST,
                                           .count = (uint32_t)count,
                                           .stack_pointer = items};
    set_current_frame(walker, glue, link);
    return true;
}

bool gate_walker_pop_roots(const gate_walker *walker, void *glue)
{
    const struct frame *record = walker && glue ? current_frame(walker, glue) : NULL;
    if (!record || record->layout != FRAME_HOST)
        return false;
    set_current_frame(walker, glue, record->previous);
    return true;
}

gate_frame_type gate_frame_get_type(const gate_frame *frame)
{
    static const gate_frame_type types[] = {
        [FRAME_LEAVE] = GATE_FRAME_LEAVE,  [FRAME_ENTRY] = GATE_FRAME_ENTRY,
        [FRAME_STATE] = GATE_FRAME_STATE,  [FRAME_HOST] = GATE_FRAME_HOST,
        [FRAME_NATIVE] = GATE_FRAME_LEAVE, [FRAME_MAPPED] = GATE_FRAME_MAPPED,
    };
    return types[frame->record->layout];
}

uint32_t gate_frame_kind(const gate_frame *frame)
{
    return frame->record->kind;
}

uint32_t gate_frame_site(const gate_frame *frame)
{
    return frame->record->site;
}

void *gate_frame_stack_pointer(const gate_frame *frame)
{
    return frame->stack_pointer;
}

void *gate_frame_frame_pointer(const gate_frame *frame)
{
    return frame->frame_pointer;
}
