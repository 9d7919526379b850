/* A generational copying collector, after Cheney (1970). Objects start in the nursery, and the
 * first collection that they survive moves them to the old space. libgate-rt finds the roots in
 * generated code and in C; the VM adds its own registers, and the fields that the write barrier has
 * noted. */
#include "vm.h"

#include <stdlib.h>
#include <string.h>

#define POISON BOX(TAG_RECORD, 0xdead0)

enum {
    LARGE_WORDS = NURSERY_WORDS / 8, /* such an object is old from the start */
    STRESS_WORDS = 8,                /* in the nursery, so that it is always about to fill up */
    STRESS_MINORS = 4                /* collections, of which one is major */
};

struct copier {
    struct vm *vm;
    value *free;
    bool is_major;
};

static bool is_young(const struct vm *vm, value v)
{
    return TAG_OF(v) >= TAG_ARRAY &&
           (uintptr_t)OBJECT_OF(v) - (uintptr_t)vm->glue.nursery < NURSERY_WORDS * sizeof(value);
}

/* An object that has been copied starts with its new reference, which no header looks like. */
static void forward(void *user, uint64_t *root)
{
    struct copier *copier = user;
    const struct vm *vm = copier->vm;
    if (copier->is_major ? TAG_OF(*root) < TAG_ARRAY : !is_young(vm, *root))
        return;
    value *from = (value *)OBJECT_OF(*root);
    if (is_young(vm, *root) ? from >= vm->glue.nursery_free
                            : from < vm->old || from >= vm->old_free)
        vm_fail("a root points outside the heap");
    value first = 0;
    memcpy(&first, from, sizeof first);
    if (TAG_OF(first) < TAG_ARRAY) {
        value *to = copier->free;
        uint32_t length = OBJECT_OF(*root)->length;
        memcpy(to, &first, sizeof first);
        for (uint32_t i = 1; i <= length; i++)
            to[i] = from[i];
        copier->free += 1 + (size_t)length;
        first = BOX(TAG_OF(*root), (uintptr_t)to);
        memcpy(from, &first, sizeof first);
    }
    *root = first;
}

/* Copies what is live to `space`, and returns the end of that. */
static value *evacuate(struct vm *vm, value *space, bool is_major)
{
    struct copier copier = {vm, space, is_major};
    if (!gate_walker_visit_roots(vm->walker, &vm->glue, forward, &copier))
        vm_fail("a frame is from a newer libgate, or lacks its stack maps");
    /* Dead registers are kept up to date too, so functions need not clear theirs. */
    for (value *r = vm->stack; r < vm->stack_used; r++)
        forward(&copier, r);
    for (uint32_t i = 0; !is_major && i < vm->remembered_count; i++)
        forward(&copier, vm->remembered[i]);
    for (value *at = space; at < copier.free; at += 1 + ((struct object *)at)->length)
        for (uint32_t i = 0; i < ((struct object *)at)->length; i++)
            forward(&copier, &at[1 + i]);
    return copier.free;
}

/* Whatever still points there reads nonsense. */
static void poison(const struct vm *vm, value *from, const value *to)
{
    for (volatile value *at = from; vm->stress && at < to; at++)
        *at = POISON;
}

/* The old space then has room for as much again as is live, and for `wanted` words more. */
static void collect_all(struct vm *vm, size_t wanted)
{
    size_t young = (size_t)(vm->glue.nursery_free - vm->glue.nursery);
    size_t spare = wanted + (vm->stress ? STRESS_WORDS : NURSERY_WORDS) * 4;
    size_t most = 2 * (young + (vm->old ? (size_t)(vm->old_free - vm->old) : 0)) + spare;
    value *space = most < SIZE_MAX / sizeof *space ? malloc(most * sizeof *space) : NULL;
    if (!space)
        vm_fail("out of memory");
    value *end = evacuate(vm, space, true);
    poison(vm, vm->old, vm->old_free);
    free(vm->old);
    vm->old = space;
    vm->old_free = end;
    vm->old_end = end + (end - space) + spare;
    vm->seen.major_collections++;
}

static bool count_frame(void *user, const gate_frame *frame)
{
    struct vm *vm = user;
    vm->seen.frames[gate_frame_kind(frame)]++;
    vm->seen.mapped_frames += gate_frame_get_type(frame) == GATE_FRAME_MAPPED;
    vm->seen.nested_entries += gate_frame_get_type(frame) == GATE_FRAME_ENTRY;
    return true;
}

/* Empties the nursery, and leaves room for `old_words` in the old space. */
void vm_collect(struct vm *vm, size_t old_words)
{
    struct glue *glue = &vm->glue;
    size_t young = (size_t)(glue->nursery_free - glue->nursery);
    unsigned long count = vm->seen.minor_collections + vm->seen.major_collections;
    if (!vm->old || young + old_words > (size_t)(vm->old_end - vm->old_free) ||
        vm->remembered_count == MOST_REMEMBERED || (vm->stress && count % STRESS_MINORS == 0)) {
        collect_all(vm, old_words);
    } else {
        vm->old_free = evacuate(vm, vm->old_free, false);
        vm->seen.minor_collections++;
    }
    poison(vm, glue->nursery, glue->nursery_free);
    glue->nursery_free = glue->nursery;
    glue->nursery_limit = glue->nursery + (vm->stress ? STRESS_WORDS : NURSERY_WORDS);
    vm->remembered_count = 0;

    gate_walker_visit_frames(vm->walker, glue, count_frame, vm);
    vm->seen.nested_entries--; /* the outermost */
}

value vm_allocate(struct vm *vm, enum tag tag, uint32_t length, uint32_t shape)
{
    size_t words = 1 + (size_t)length;
    bool is_large = words >= LARGE_WORDS;
    value **next = is_large ? &vm->old_free : &vm->glue.nursery_free;
    const value *limit = is_large ? vm->old_end : vm->glue.nursery_limit;
    if (vm->stress || !limit || words > (size_t)(limit - *next))
        vm_collect(vm, is_large ? words : 0);
    struct object *object = (struct object *)*next;
    *next += words;
    object->length = length;
    object->shape = shape;
    for (uint32_t i = 0; i < length; i++)
        object->items[i] = NIL;
    return BOX(tag, (uintptr_t)object);
}

/* A field that has a young object is listed already. Once the list is full, the next collection
 * looks at everything. */
void vm_remember(struct vm *vm, value object, uint32_t offset)
{
    value *field = (value *)((char *)OBJECT_OF(object) + offset);
    vm->seen.remembered_fields++;
    if (!is_young(vm, *field) && vm->remembered_count < MOST_REMEMBERED)
        vm->remembered[vm->remembered_count++] = field;
}

void vm_write(struct vm *vm, value object, uint32_t index, value item)
{
    if (is_young(vm, item) && !is_young(vm, object))
        vm_remember(vm, object, sizeof(struct object) + index * sizeof item);
    OBJECT_OF(object)->items[index] = item;
}
