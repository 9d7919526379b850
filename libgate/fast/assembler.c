/* Lays fragments out. Distances are measured once, with every jump in its far form; they can only
 * shrink from there. */
#include "fast/assembler.h"

#include "fast/machine.h"

#include <string.h>

enum {
    TYPICAL_FRAGMENT_SIZE = 24
};

struct assembler assembler_new(struct arena *arena, struct image *image, symbol_id symbol,
                               uint32_t label_count)
{
    struct assembler a = {arena, image, symbol, .first_reference = image->references.count};
    vec_reserve(arena, &a.fragments, 2 * (size_t)label_count);
    vec_resize(arena, &a.fragments, label_count + 1);
    vec_reserve(arena, &a.bytes, TYPICAL_FRAGMENT_SIZE * (size_t)label_count);
    return a;
}

label_id assembler_label_after(struct assembler *a, label_id leader)
{
    struct fragment fragment = {.follower = assembler_fragment(a, leader)->follower};
    vec_push(a->arena, &a->fragments, fragment);
    return assembler_fragment(a, leader)->follower = a->fragments.count - 1;
}

static void add_reference(struct assembler *a, enum reference_form form, symbol_id symbol,
                          label_id target)
{
    uint32_t at = a->bytes.count - assembler_fragment(a, a->current)->start;
    vec_push(a->image->arena, &a->image->references,
             (struct reference){at, form, symbol, 0, a->current, target});
    vec_resize(a->arena, &a->bytes, a->bytes.count + (form == REFERENCE_RELATIVE ? 4 : 8));
}

void assembler_add_symbol(struct assembler *a, enum reference_form form, symbol_id symbol)
{
    add_reference(a, form, symbol, 0);
}

void assembler_add_label(struct assembler *a, enum reference_form form, label_id label)
{
    add_reference(a, form, a->symbol, label);
}

static bool only_jumps(const struct fragment *fragment)
{
    return !fragment->size && !fragment->taken && fragment->next && !fragment->is_pinned;
}

/* The first fragment on the way from `label` that does anything. */
static label_id destination(const struct assembler *a, label_id label)
{
    struct fragment *fragments = a->fragments.items;
    label_id end = label;
    while (only_jumps(&fragments[end]))
        end = fragments[end].next;
    while (label != end) {
        label_id next = fragments[label].next;
        fragments[label].next = end;
        label = next;
    }
    return end;
}

/* Leaves only the jumps that a fragment needs when `following` comes after it. */
static void fall_through(const struct assembler *a, struct fragment *fragment, label_id following)
{
    label_id taken = destination(a, fragment->taken);
    label_id next = destination(a, fragment->next);
    bool inverts = taken && taken == following;
    fragment->taken = taken == next ? 0 : inverts ? next : taken;
    fragment->next = inverts || next == following ? 0 : next;
    if (inverts)
        fragment->condition = machine_invert(fragment->condition);
}

static uint32_t size_with_jumps(const struct fragment *fragment)
{
    return fragment->size +
           (fragment->taken ? machine_jump_size(true, fragment->taken_is_near) : 0) +
           (fragment->next ? machine_jump_size(false, fragment->next_is_near) : 0);
}

static uint32_t assign_offsets(const struct assembler *a, id_vec order)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        struct fragment *fragment = assembler_fragment(a, order.items[i]);
        fragment->offset = offset;
        offset += size_with_jumps(fragment);
    }
    return offset;
}

static bool is_near(const struct assembler *a, const struct fragment *from, label_id label)
{
    uint32_t target = assembler_fragment(a, label)->offset;
    uint32_t first_jump = from->offset + from->size;
    return target > from->offset ? target - first_jump <= NEAR_JUMP_REACH
                                 : from->offset + size_with_jumps(from) - target <= NEAR_JUMP_REACH;
}

static void write_fragment(const struct assembler *a, const struct fragment *fragment,
                           uint8_t *code)
{
    uint8_t *at =
        mempcpy(code + fragment->offset, a->bytes.items + fragment->start, fragment->size);
    if (fragment->taken)
        at = machine_write_jump(at, fragment->condition, fragment->taken_is_near,
                                code + assembler_fragment(a, fragment->taken)->offset);
    if (fragment->next)
        machine_write_jump(at, CONDITION_ALWAYS, fragment->next_is_near,
                           code + assembler_fragment(a, fragment->next)->offset);
}

static id_vec lay_out(const struct assembler *a, const label_id *leaders, uint32_t count)
{
    id_vec order = {NEW_ARRAY(a->arena, label_id, a->fragments.count),
                    .capacity = a->fragments.count};
    assembler_fragment(a, leaders[0])->is_pinned = true;
    for (uint32_t i = 0; i < count; i++)
        for (label_id label = leaders[i]; label; label = assembler_fragment(a, label)->follower)
            if (!only_jumps(assembler_fragment(a, label)))
                order.items[order.count++] = label;
    for (uint32_t i = 0; i < order.count; i++)
        fall_through(a, assembler_fragment(a, order.items[i]),
                     i + 1 < order.count ? order.items[i + 1] : 0);
    assign_offsets(a, order);
    for (uint32_t i = 0; i < order.count; i++) {
        struct fragment *fragment = assembler_fragment(a, order.items[i]);
        fragment->taken_is_near = fragment->taken && is_near(a, fragment, fragment->taken);
        fragment->next_is_near = fragment->next && is_near(a, fragment, fragment->next);
    }
    return order;
}

uint32_t assembler_finish(struct assembler *a, const label_id *leaders, uint32_t count)
{
    struct image *image = a->image;
    id_vec order = lay_out(a, leaders, count);
    uint32_t start = (image->bytes.count + ENTRY_ALIGNMENT - 1) & -ENTRY_ALIGNMENT;
    vec_resize(image->arena, &image->bytes, (size_t)start + assign_offsets(a, order));
    for (uint32_t i = 0; i < order.count; i++)
        write_fragment(a, assembler_fragment(a, order.items[i]), image->bytes.items + start);
    for (uint32_t i = a->first_reference; i < image->references.count; i++) {
        struct reference *reference = &image->references.items[i];
        reference->at += start + assembler_fragment(a, reference->fragment)->offset;
        reference->offset = assembler_fragment(a, destination(a, reference->target))->offset;
    }
    return start;
}
