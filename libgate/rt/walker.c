/* Walkers and their walks.
 *
 * A walk follows the chain that is linked from the glue. Code with stack maps links a frame only
 * where it may leave generated code; from such a frame, the walk also follows frame pointers for as
 * long as the return addresses are mapped. So it never steps through C. The frame says which maps
 * that takes, so that a missing map is not mistaken for the end: lower/mapped.c has the argument.
 */
#include "rt/machine.h"
#include "rt/maps.h"
#include "rt/visit.h"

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

/* Visits a record that describes itself. `frame` has the machine's pointers. */
static bool visit_record(struct walk *walk, struct frame *record, gate_frame frame)
{
    static const gate_frame_type types[] = {
        [FRAME_LEAVE] = GATE_FRAME_LEAVE,  [FRAME_ENTRY] = GATE_FRAME_ENTRY,
        [FRAME_STATE] = GATE_FRAME_STATE,  [FRAME_HOST] = GATE_FRAME_HOST,
        [FRAME_NATIVE] = GATE_FRAME_LEAVE, [FRAME_MAPPED] = GATE_FRAME_MAPPED,
    };
    if (record->version != FRAME_VERSION || record->layout < FRAME_LEAVE ||
        record->layout > FRAME_MAPPED)
        return fail(walk);
    frame.record = record;
    frame.kind = record->kind;
    frame.logical = (struct logical_frame){types[record->layout], .site = record->site};
    return walk->visit(walk->user, &frame);
}

/* Visits each logical frame of a described one. */
static bool visit_site(struct walk *walk, void *record, uint32_t offset, gate_frame frame)
{
    const struct site_record *site = site_record_at(frame.table, offset);
    frame.record = record;
    frame.kind = site->kind;
    if ((site->flags & ~(uint32_t)SITE_FLAGS) ||
        ((site->flags & SITE_HAS_MAPPED_CALLERS) &&
         !maps_have_function(&walk->walker->maps, *(const uintptr_t *)frame.table)))
        return fail(walk);
    const struct site_list *list = site_list_at(frame.table, site->frames);
    const struct logical_frame *frames = (const void *)list->items;
    for (size_t i = 0; i < list->count * sizeof *list->items / sizeof *frames; i++) {
        frame.logical = frames[i];
        if (!walk->visit(walk->user, &frame))
            return false;
    }
    return true;
}

/* What a walk needs of a linked record of either form. */
struct link {
    gate_frame frame;
    uint32_t site;
    void *caller_stack_pointer; /* NULL unless it is of code with stack maps */
};

static struct link read_link(const struct frame *record)
{
    if (record->layout != FRAME_DESCRIBED) {
        void *stack_pointer = record->layout == FRAME_HOST ? NULL : record->stack_pointer;
        return (struct link){
            {.stack_pointer = stack_pointer, .frame_pointer = record->frame_pointer},
            .caller_stack_pointer =
                record->layout == FRAME_NATIVE ? record->caller_stack_pointer : NULL};
    }
    const struct described_frame *described = (const void *)record;
    uint32_t site = (uint32_t)described->site;
    bool uses_maps = site && (site_record_at(described->table, site)->flags & SITE_USES_MAPS);
    return (struct link){
        {described->stack_pointer, described->frame_pointer, .table = described->table},
        site,
        uses_maps ? described->caller_stack_pointer : NULL};
}

static bool visit_next_linked(struct walk *walk)
{
    struct frame *record = walk->next;
    struct link link = read_link(record);
    walk->next = record->previous;
    if (record->layout != FRAME_DESCRIBED)
        return visit_record(walk, record, link.frame);
    return !link.site || visit_site(walk, record, link.site, link.frame);
}

/* The stack pointer at the call that made a mapped frame, or NULL. A frame of 0.1 has only its
 * size, and not even that if it is realigned. */
static char *stack_pointer_above(const void *record, const struct mapped_call *call,
                                 const gate_frame *frame)
{
    if (RECORD_ENDS_FRAME)
        return (char *)frame->frame_pointer + sizeof(struct native_frame);
    if (call->site)
        return ((const struct described_frame *)record)->caller_stack_pointer;
    return call->frame_size ? (char *)frame->stack_pointer + call->frame_size : NULL;
}

/* The described frames among them are all of the unit of the first. */
static bool visit_mapped_callers(struct walk *walk, struct link start)
{
    const struct maps *maps = &walk->walker->maps;
    if (!maps_were_added(maps))
        return fail(walk);
    char *stack_pointer = start.caller_stack_pointer;
    for (const struct native_frame *callee = start.frame.frame_pointer;; callee = callee->caller) {
        /* A native frame may hold more records: an entry frame, and those of the circuits that
         * others were inlined into late. They come before its caller. */
        while (walk->next && read_link(walk->next).frame.frame_pointer == callee)
            if (!visit_next_linked(walk))
                return false;
        const struct mapped_call *call = maps_find(maps, strip_signature(callee->return_address));
        if (!call)
            return true;
        if (!stack_pointer || (call->site && !start.site))
            return fail(walk);
        gate_frame frame = {.stack_pointer = stack_pointer, .frame_pointer = callee->caller};
        char *base = call->from_frame_pointer ? (char *)callee->caller : stack_pointer;
        void *record = base + call->offset;
        frame.table = call->site ? start.frame.table : NULL;
        if (!(call->site ? visit_site(walk, record, call->site, frame)
                         : visit_record(walk, record, frame)))
            return false;
        stack_pointer = stack_pointer_above(record, call, &frame);
    }
}

bool gate_walker_visit_frames(const gate_walker *walker, void *glue, gate_frame_fn visit,
                              void *user)
{
    if (!walker || !glue || !visit)
        return false;
    struct walk walk = {walker, visit, user, current_frame(walker, glue), true};
    while (walk.next) {
        struct link link = read_link(walk.next);
        if (!visit_next_linked(&walk) ||
            (link.caller_stack_pointer && !visit_mapped_callers(&walk, link)))
            break;
    }
    return walk.is_complete;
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
