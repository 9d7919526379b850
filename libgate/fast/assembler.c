/* Lays fragments out. Distances are measured once, with every jump in its far form; they can only
 * shrink from there. */
#include "fast/assembler.h"

#include <string.h>

enum {
    TYPICAL_FRAGMENT_SIZE = 24,
    MOST_REPEATED_BYTES = 64, /* for one jump back */
    MOST_REPEATED_FRAGMENTS = 4,
    CACHE_LINE = 64,
    MOST_PADDING = 32,
};

struct assembler assembler_new(struct arena *arena, struct image_builder *builder,
                               const struct jumps *jumps, uint32_t label_count)
{
    struct assembler a = {arena, builder, .jumps = jumps};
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

static struct note *add_note(struct assembler *a, int kind)
{
    uint32_t at = a->bytes.count - assembler_fragment(a, a->current)->start;
    vec_push(a->arena, &a->notes, (struct note){kind, a->current, .at = at});
    return &vec_last(&a->notes);
}

void assembler_note_relocation(struct assembler *a, uint32_t type, uint32_t symbol, int32_t addend)
{
    struct note *note = add_note(a, NOTE_RELOCATION);
    note->relocation.type = type;
    note->relocation.symbol = symbol;
    note->relocation.addend = addend;
}

void assembler_note_source(struct assembler *a, source_id source)
{
    if (source != a->source)
        add_note(a, NOTE_SOURCE)->source = a->source = source;
}

void assembler_note_mapped_return(struct assembler *a, uint32_t id)
{
    add_note(a, NOTE_MAPPED_CALL)->call_id = id;
}

void assembler_note_site(struct assembler *a, struct code_site site)
{
    add_note(a, NOTE_SITE)->site = a->sites.count;
    vec_push(a->arena, &a->sites, site);
}

void assembler_note_frame_rule(struct assembler *a, enum frame_rule kind, uint32_t dwarf_register,
                               uint32_t number)
{
    struct note *note = add_note(a, NOTE_FRAME_RULE);
    note->rule.kind = kind;
    note->rule.dwarf_register = dwarf_register;
    note->rule.number = number;
}

struct image_offset assembler_add_constant(struct assembler *a, const uint8_t *bytes, uint32_t size)
{
    struct image *image = a->builder->image;
    uint32_t section = image_open_section(image, ".rodata", SHT_PROGBITS, SHF_ALLOC);
    uint32_t offset = image_reserve(image, section, size, size & -size);
    memcpy(image_section_at(image, section)->contents.bytes + offset, bytes, size);
    return (struct image_offset){image_section_symbol(image, section), offset};
}

static uint32_t table_section(const struct assembler *a)
{
    return image_open_section(a->builder->image, ".data.rel.ro", SHT_PROGBITS,
                              SHF_ALLOC | SHF_WRITE);
}

struct image_offset assembler_begin_table(struct assembler *a)
{
    struct image *image = a->builder->image;
    uint32_t section = table_section(a);
    return (struct image_offset){image_section_symbol(image, section),
                                 image_reserve(image, section, 0, sizeof(uint64_t))};
}

void assembler_add_table_entry(struct assembler *a, label_id target)
{
    uint32_t offset = image_reserve(a->builder->image, table_section(a), sizeof(uint64_t), 1);
    vec_push(a->arena, &a->table_entries, (struct table_entry){offset, target});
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
        fragment->condition = a->jumps->invert(fragment->condition);
}

static uint32_t size_with_jumps(const struct assembler *a, const struct fragment *fragment)
{
    return fragment->size + (fragment->taken ? a->jumps->sizes[true][fragment->taken_is_near] : 0) +
           (fragment->next ? a->jumps->sizes[false][fragment->next_is_near] : 0);
}

static uint32_t assign_offsets(const struct assembler *a, id_vec order)
{
    uint32_t offset = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        struct fragment *fragment = assembler_fragment(a, order.items[i]);
        uint32_t room = -offset % CACHE_LINE;
        fragment->padding = room < fragment->loop_size && room <= MOST_PADDING ? room : 0;
        fragment->offset = offset += fragment->padding;
        offset += size_with_jumps(a, fragment);
    }
    return offset;
}

/* Marks the top of a small loop that this fragment closes, once jumps have their lengths. */
static void measure_loop(struct assembler *a, const struct fragment *fragment)
{
    struct fragment *top = assembler_fragment(a, fragment->taken);
    uint32_t size = fragment->offset + fragment->size + a->jumps->sizes[true][true] - top->offset;
    if (fragment->taken && top->offset <= fragment->offset && size <= CACHE_LINE &&
        !top->loop_size) {
        top->loop_size = (uint8_t)size;
        a->pads = true;
    }
}

static bool is_near(const struct assembler *a, const struct fragment *from, uint32_t condition,
                    label_id label)
{
    uint32_t reach = a->jumps->near_reach(condition);
    uint32_t target = assembler_fragment(a, label)->offset;
    uint32_t first_jump = from->offset + from->size;
    return target > from->offset ? target - first_jump <= reach
                                 : from->offset + size_with_jumps(a, from) - target <= reach;
}

static void write_fragment(const struct assembler *a, const struct fragment *fragment,
                           uint8_t *code)
{
    if (fragment->padding)
        a->jumps->pad(code + fragment->offset - fragment->padding, fragment->padding);
    uint8_t *at =
        mempcpy(code + fragment->offset, a->bytes.items + fragment->start, fragment->size);
    if (fragment->taken)
        at = a->jumps->write(at, fragment->condition, fragment->taken_is_near,
                             code + assembler_fragment(a, fragment->taken)->offset);
    if (fragment->next)
        a->jumps->write(at, CONDITION_ALWAYS, fragment->next_is_near,
                        code + assembler_fragment(a, fragment->next)->offset);
}

/* Stack maps name each call once, and the rules for unwinding depend on their order. */
static bool can_repeat(const struct assembler *a, label_id label)
{
    for (uint32_t i = assembler_fragment(a, label)->first_note;
         i < a->notes.count && a->notes.items[i].fragment == label; i++)
        if (a->notes.items[i].kind == NOTE_MAPPED_CALL || a->notes.items[i].kind == NOTE_FRAME_RULE)
            return false;
    return true;
}

static bool leads_to(const struct assembler *a, const struct fragment *fragment, label_id label)
{
    return label &&
           (destination(a, fragment->taken) == label || destination(a, fragment->next) == label);
}

/* How many fragments from a loop's top on should be repeated at its bottom, before `following`: as
 * far as the test that leaves for there, or the jump by a table; or else just a first test. */
static uint32_t count_repeated(const struct assembler *a, const label_id *top, label_id following)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < MOST_REPEATED_FRAGMENTS; i++) {
        const struct fragment *fragment = assembler_fragment(a, top[i]);
        if ((size += fragment->size) > MOST_REPEATED_BYTES || fragment->closes_loop ||
            !can_repeat(a, top[i]))
            return i && assembler_fragment(a, top[0])->taken;
        if (!fragment->next || leads_to(a, fragment, following))
            return i + 1;
        if (!leads_to(a, fragment, top[i + 1]))
            break;
    }
    return assembler_fragment(a, top[0])->taken != 0;
}

/* Loop rotation, which saves a jump in each round:
 *
 *     top:   cmp i, n              top:   cmp i, n
 *            jge done                     jge done
 *     body:  ...           =>      body:  ...
 *            jmp top                      cmp i, n
 *     done:                               jl body
 *
 * `top` points into the order without copies. */
static void rotate(struct assembler *a, id_vec *order, const label_id *top, label_id following)
{
    for (uint32_t i = 0, count = count_repeated(a, top, following); i < count; i++) {
        struct fragment copy = *assembler_fragment(a, top[i]);
        copy.original = top[i];
        copy.is_pinned = true;
        copy.taken = destination(a, copy.taken);
        copy.next = destination(a, copy.next);
        if (copy.taken && copy.next == top[i + 1]) {
            copy.next = copy.taken;
            copy.taken = top[i + 1];
            copy.condition = a->jumps->invert(copy.condition);
        }
        struct fragment *last = assembler_fragment(a, vec_last(order));
        *(last->taken == top[i] ? &last->taken : &last->next) = a->fragments.count;
        vec_push(a->arena, order, a->fragments.count);
        vec_push(a->arena, &a->fragments, copy);
    }
}

/* `plain` has a 0 beyond its end. */
static id_vec rotate_loops(struct assembler *a, id_vec plain)
{
    id_vec order = {0};
    vec_reserve(a->arena, &order, 2 * (size_t)plain.count);
    for (uint32_t i = 0; i < plain.count; i++) {
        struct fragment *fragment = assembler_fragment(a, plain.items[i]);
        fragment->position = i + 1;
        vec_push(a->arena, &order, plain.items[i]);
        uint32_t top = fragment->closes_loop ? assembler_fragment(a, fragment->next)->position : 0;
        if (top)
            rotate(a, &order, &plain.items[top - 1], plain.items[i + 1]);
    }
    return order;
}

static void choose_jumps(const struct assembler *a, id_vec order)
{
    for (uint32_t i = 0; i < order.count; i++) {
        struct fragment *fragment = assembler_fragment(a, order.items[i]);
        fragment->taken_is_near =
            fragment->taken && is_near(a, fragment, fragment->condition, fragment->taken);
        fragment->next_is_near =
            fragment->next && is_near(a, fragment, CONDITION_ALWAYS, fragment->next);
    }
}

/* A loop that lies across two lines takes twice as long to fetch. The jumps are chosen again, with
 * all the padding that there may be. */
static void align_loops(struct assembler *a, id_vec order)
{
    assign_offsets(a, order);
    for (uint32_t i = 0; i < order.count; i++)
        measure_loop(a, assembler_fragment(a, order.items[i]));
    if (!a->pads)
        return;
    for (uint32_t i = 0, offset = 0; i < order.count; i++) {
        struct fragment *fragment = assembler_fragment(a, order.items[i]);
        fragment->taken_is_near = fragment->next_is_near = false;
        fragment->offset = offset += fragment->loop_size ? MOST_PADDING : 0;
        offset += size_with_jumps(a, fragment);
    }
    choose_jumps(a, order);
}

static id_vec lay_out(struct assembler *a, const label_id *leaders, uint32_t count)
{
    id_vec order = {NEW_ARRAY(a->arena, label_id, a->fragments.count),
                    .capacity = a->fragments.count};
    assembler_fragment(a, leaders[0])->is_pinned = true;
    for (uint32_t i = 0; i < count; i++)
        for (label_id label = leaders[i]; label; label = assembler_fragment(a, label)->follower)
            if (!only_jumps(assembler_fragment(a, label)))
                order.items[order.count++] = label;
    if (a->rotates)
        order = rotate_loops(a, order);
    for (uint32_t i = 0; i < order.count; i++)
        fall_through(a, assembler_fragment(a, order.items[i]),
                     i + 1 < order.count ? order.items[i + 1] : 0);
    assign_offsets(a, order);
    choose_jumps(a, order);
    if (a->rotates && a->jumps->pad)
        align_loops(a, order);
    return order;
}

/* Where a circuit lies in its image. */
struct placed {
    uint32_t section;
    uint32_t start;
    struct unwind_writer unwind;
};

/* Of two sites at one offset, the first has no code. */
static void add_site(const struct assembler *a, uint32_t section, uint32_t offset, source_id id)
{
    struct image *image = a->builder->image;
    const struct module *m = a->builder->module;
    struct source source = source_at(m, id);
    if (image->sites.count && vec_last(&image->sites).offset == offset)
        image->sites.count--;
    struct site site = {section, offset, source.line ? name_text(m, source.file) : NULL,
                        source.line, source.column};
    vec_push(image->arena, &image->sites, site);
}

static void add_code_site(const struct assembler *a, const struct placed *placed, uint32_t end,
                          struct code_site site)
{
    struct image *image = a->builder->image;
    uint32_t index = image_open_section(image, TRAP_TABLE_SECTION, SHT_PROGBITS, SHF_ALLOC);
    struct buffer *contents = &image_section_at(image, index)->contents;
    image_relocate(image, index,
                   (struct image_relocation){contents->size, placed->start + end - site.size,
                                             image_section_symbol(image, placed->section),
                                             placed->unwind.linking->relative_32});
    buffer_append(contents, &site, sizeof site);
}

static void write_notes(struct assembler *a, label_id label, struct placed *placed)
{
    const struct fragment *fragment = assembler_fragment(a, label);
    if (fragment->original)
        label = fragment->original;
    for (uint32_t i = fragment->first_note;
         i < a->notes.count && a->notes.items[i].fragment == label; i++) {
        const struct note *note = &a->notes.items[i];
        uint32_t offset = fragment->offset + note->at;
        switch (note->kind) {
        case NOTE_RELOCATION:
            image_relocate(
                a->builder->image, placed->section,
                (struct image_relocation){placed->start + offset, note->relocation.addend,
                                          note->relocation.symbol, note->relocation.type});
            break;
        case NOTE_SOURCE:
            if (note->at < size_with_jumps(a, fragment))
                add_site(a, placed->section, placed->start + offset, note->source);
            break;
        case NOTE_MAPPED_CALL:
            vec_push(a->arena, &a->mapped_calls, (struct mapped_return){offset, note->call_id});
            break;
        case NOTE_SITE:
            add_code_site(a, placed, offset, a->sites.items[note->site]);
            break;
        case NOTE_FRAME_RULE:
            unwind_add_rule(&placed->unwind, offset, note->rule.kind, note->rule.dwarf_register,
                            note->rule.number);
            break;
        }
    }
}

static void write_tables(const struct assembler *a, const struct placed *placed)
{
    struct image *image = a->builder->image;
    uint32_t section = a->table_entries.count ? table_section(a) : 0;
    for (uint32_t i = 0; i < a->table_entries.count; i++) {
        struct table_entry entry = a->table_entries.items[i];
        uint32_t target = assembler_fragment(a, destination(a, entry.target))->offset;
        struct image_relocation relocation = {entry.offset, placed->start + target,
                                              image_section_symbol(image, placed->section),
                                              placed->unwind.linking->absolute_word};
        image_relocate(image, section, relocation);
    }
}

void assembler_finish(struct assembler *a, symbol_id circuit, uint32_t alignment, id_vec leaders)
{
    struct image *image = a->builder->image;
    const struct module *m = a->builder->module;
    id_vec order = lay_out(a, leaders.items, leaders.count);
    uint32_t size = assign_offsets(a, order);
    uint32_t text = image_open_section(image, ".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
    uint32_t start = image_reserve(image, text, size,
                                   a->pads && alignment < CACHE_LINE ? CACHE_LINE : alignment);
    image_define(a->builder, circuit, text, start, size);
    struct placed placed = {
        text, start,
        unwind_begin(image, m->target->linking, image_section_symbol(image, text), start, size)};
    if (symbol_at(m, circuit)->source || image->sites.count)
        add_site(a, text, start, symbol_at(m, circuit)->source);
    uint8_t *code = (uint8_t *)image_section_at(image, text)->contents.bytes + start;
    for (uint32_t i = 0; i < order.count; i++) {
        write_fragment(a, assembler_fragment(a, order.items[i]), code);
        write_notes(a, order.items[i], &placed);
    }
    unwind_end(&placed.unwind);
    write_tables(a, &placed);
}
