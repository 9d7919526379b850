/* The exports of <gate/runtime.h>.
 *
 * A walk follows the chain that is linked from the glue. Code with stack maps links a frame only
 * where it may leave generated code; from such a frame, the walk also follows frame pointers for as
 * long as the return addresses are mapped. So it never steps through C. The frame says which maps
 * that takes, so that a missing map is not mistaken for the end: lower/mapped.c has the argument.
 */
#include "rt/frame.h"
#include "rt/machine.h"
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
    uint32_t site;
    bool has_roots; /* those of inlined circuits and their callers are all in the innermost frame */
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
    bool is_complete;
};

/* The functions that take a walk return whether it goes on. */
static bool fail(struct walk *walk)
{
    walk->is_complete = false;
    return false;
}

static bool is_understood(const struct frame *record)
{
    return (record->version == FRAME_VERSION_1 || record->version == FRAME_VERSION_2) &&
           record->layout >= FRAME_LEAVE && record->layout <= FRAME_MAPPED &&
           !(record->extras & ~(FRAME_HAS_UNIT | FRAME_HAS_CALLERS));
}

static uint32_t number_at(const uint64_t *words, uint32_t index)
{
    return (uint32_t)(index % 2 ? words[index / 2] >> 32 : words[index / 2]);
}

/* Visits a record's frame, and then those of the circuits that it was inlined into. */
static bool visit_record(struct walk *walk, struct frame *record, void *stack_pointer,
                         void *frame_pointer)
{
    if (!is_understood(record))
        return fail(walk);
    const uint64_t *extras = record->extras ? record->words + record->count : NULL;
    if ((record->extras & FRAME_HAS_UNIT) &&
        !maps_have_function(&walk->walker->maps, (uintptr_t)*extras++))
        return fail(walk);
    uint32_t callers = record->extras & FRAME_HAS_CALLERS ? number_at(extras, 0) : 0;
    for (uint32_t i = 0; i <= callers; i++) {
        uint32_t site = i ? number_at(extras, i) : record->site;
        if (!walk->visit(walk->user, &(gate_frame){record, stack_pointer, frame_pointer, site, !i}))
            return false;
    }
    return true;
}

/* The stack pointer at the call that made a mapped frame, or NULL. Version 1 has only the frame's
 * size, which a realigned frame lacks. */
static char *stack_pointer_above(const struct frame *record, const struct mapped_call *call,
                                 char *stack_pointer, struct native_frame *frame_pointer)
{
    if (RECORD_ENDS_FRAME)
        return (char *)(frame_pointer + 1);
    if (record->version == FRAME_VERSION_1)
        return call->frame_size ? stack_pointer + call->frame_size : NULL;
    return record->caller_stack_pointer;
}

static bool visit_next_linked(struct walk *walk)
{
    struct frame *record = walk->next;
    walk->next = record->previous;
    void *stack_pointer = record->layout == FRAME_HOST ? NULL : record->stack_pointer;
    return visit_record(walk, record, stack_pointer, record->frame_pointer);
}

static bool visit_mapped_callers(struct walk *walk, const struct frame *start)
{
    const struct maps *maps = &walk->walker->maps;
    if (!maps_were_added(maps))
        return fail(walk);
    char *stack_pointer = start->caller_stack_pointer;
    for (const struct native_frame *callee = start->frame_pointer;; callee = callee->caller) {
        /* A native frame may hold more records: a frame state, an entry frame, and those of the
         * circuits that were inlined late. They come before its caller. */
        while (walk->next && walk->next->frame_pointer == callee)
            if (!visit_next_linked(walk))
                return false;
        const struct mapped_call *call = maps_find(maps, strip_signature(callee->return_address));
        if (!call)
            return true;
        if (!stack_pointer)
            return fail(walk);
        char *base = call->from_frame_pointer ? (char *)callee->caller : stack_pointer;
        struct frame *record = (void *)(base + call->offset);
        if (!visit_record(walk, record, stack_pointer, callee->caller))
            return false;
        stack_pointer = stack_pointer_above(record, call, stack_pointer, callee->caller);
    }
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
    return walk.is_complete;
}

void gate_frame_visit_roots(const gate_frame *frame, gate_root_fn visit, void *user)
{
    if (!frame->has_roots)
        return;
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
                                           .version = FRAME_VERSION_1,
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
    return frame->site;
}

void *gate_frame_stack_pointer(const gate_frame *frame)
{
    return frame->stack_pointer;
}

void *gate_frame_frame_pointer(const gate_frame *frame)
{
    return frame->frame_pointer;
}
