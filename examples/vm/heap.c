/* A copying collector, after Cheney (1970). libgate-rt finds the roots in generated code and in C;
 * the VM adds its own registers. */
#include "vm.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_WORDS 8192
#define POISON BOX(TAG_RECORD, 0xdead0)

struct copier {
    struct vm *vm;
    value *free;
};

/* An object that has been copied starts with its new reference, which no header looks like. */
static void forward(void *user, uint64_t *root)
{
    struct copier *copier = user;
    if (TAG_OF(*root) < TAG_ARRAY)
        return;
    value *old = (value *)OBJECT_OF(*root);
    if (old < copier->vm->heap || old >= copier->vm->heap_free)
        vm_fail("a root points outside the heap");
    value first = 0;
    memcpy(&first, old, sizeof first);
    if (TAG_OF(first) < TAG_ARRAY) {
        size_t words = 1 + (size_t)OBJECT_OF(*root)->length;
        memcpy(copier->free, old, words * sizeof *old);
        first = BOX(TAG_OF(*root), (uintptr_t)copier->free);
        memcpy(old, &first, sizeof first);
        copier->free += words;
    }
    *root = first;
}

static bool count_frame(void *user, const gate_frame *frame)
{
    struct vm *vm = user;
    vm->seen.frames[gate_frame_kind(frame)]++;
    vm->seen.mapped_frames += gate_frame_get_type(frame) == GATE_FRAME_MAPPED;
    vm->seen.nested_entries += gate_frame_get_type(frame) == GATE_FRAME_ENTRY;
    return true;
}

void vm_collect(struct vm *vm, size_t wanted_words)
{
    size_t used = vm->heap ? (size_t)(vm->heap_free - vm->heap) : 0;
    size_t most = 2 * (used + wanted_words) + SPARE_WORDS;
    value *space = most < SIZE_MAX / sizeof *space ? malloc(most * sizeof *space) : NULL;
    if (!space)
        vm_fail("out of memory");

    struct copier copier = {vm, space};
    if (!gate_walker_visit_roots(vm->walker, &vm->glue, forward, &copier))
        vm_fail("a frame is from a newer libgate, or lacks its stack maps");
    /* Dead registers are kept up to date too, so functions need not clear theirs. */
    for (value *r = vm->stack; r < vm->stack_used; r++)
        forward(&copier, r);
    for (value *at = space; at < copier.free; at += 1 + ((struct object *)at)->length)
        for (uint32_t i = 0; i < ((struct object *)at)->length; i++)
            forward(&copier, &at[1 + i]);

    /* Whatever still points into the old space reads nonsense. */
    for (size_t i = 0; vm->stress && i < used; i++)
        ((volatile value *)vm->heap)[i] = POISON;
    free(vm->heap);
    vm->heap = space;
    vm->heap_free = copier.free;
    vm->heap_end = copier.free + (copier.free - space) + wanted_words + SPARE_WORDS;

    vm->seen.collections++;
    gate_walker_visit_frames(vm->walker, &vm->glue, count_frame, vm);
    vm->seen.nested_entries--; /* the outermost */
}

value vm_allocate(struct vm *vm, enum tag tag, uint32_t length, uint32_t shape)
{
    size_t words = 1 + (size_t)length;
    if (!vm->heap || vm->stress || words > (size_t)(vm->heap_end - vm->heap_free))
        vm_collect(vm, words);
    struct object *object = (struct object *)vm->heap_free;
    vm->heap_free += words;
    object->length = length;
    object->shape = shape;
    for (uint32_t i = 0; i < length; i++)
        object->items[i] = NIL;
    return BOX(tag, (uintptr_t)object);
}
