/* The pool is a few regions, which grow with what is in use. Each is one reservation:
 *
 *     the unwinders' search table | struct code_region | owners | code | data
 *
 * The search table and the owners have an entry for each cell of code. So publishing a block writes
 * only its own entries, which keeps the table sorted and lets other threads read it meanwhile.
 *
 * Blocks have sizes of a few classes. They are cut from the end of what has been used, and freed
 * ones are kept on a list for their class; a region that is empty starts afresh. Free bytes are
 * zero.
 *
 * In a region of private code, blocks are whole pages, and there is no second view.
 *
 * An emulator would go on running its translation of a block's old code. Under one, code is never
 * put where other code has been, until the region is unmapped.
 *
 * A fork shares the code with the child, which may go on running what the parent frees. So the
 * parent never writes again where there was code at a fork, and the child writes to no region that
 * it has inherited. For the same reason no bookkeeping lives among the code. */
#include "host/code_pool.h"

#include "host/address_space.h"
#include "host/lock.h"
#include "host/unwinder.h"

#include <assert.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum area_id {
    CODE,
    DATA,
    AREA_COUNT
};

enum {
    CLASSES_PER_DOUBLING = 4,
    CLASS_COUNT = 48 * CLASSES_PER_DOUBLING,
    SMALLEST_AREA = 256 << 10,
};

/* Together these leave all of a region within the reach of 32-bit distances. */
static const size_t largest_area[AREA_COUNT] = {16 << 20, 1 << 30};

struct code_block {
    struct code_block *next_free;
    size_t offset;
    size_t size;
    uint32_t forks; /* as they were when it was last given out */
};

struct area {
    uint8_t *start;
    size_t size;
    size_t used;
    struct code_block *free[CLASS_COUNT];
};

struct code_region {
    struct code_region *_Atomic next;
    struct reservation reservation;
    struct search_table *table;
    const void *_Atomic *owners;
    uint8_t *view; /* of the code, for writing */
    struct area areas[AREA_COUNT];
    size_t block_count;
    uint32_t generation;  /* the forks that the process had been the child of */
    bool has_lost_blocks; /* to a fork */
    bool is_private;
    bool is_translated; /* by an emulator */
};

/* A host that has LeakSanitizer must be told that a region's own mapping holds its free blocks. */
extern void __lsan_register_root_region(const void *start, size_t size) __attribute__((weak));
extern void __lsan_unregister_root_region(const void *start, size_t size) __attribute__((weak));

static struct code_region *_Atomic regions; /* the newest first */
static size_t bytes_in_use[AREA_COUNT];

static size_t round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

/* Rounds a size up to that of its class, and returns the class. */
static uint32_t classify(size_t *size)
{
    size_t cells = round_up(*size, CODE_CELL) / CODE_CELL;
    uint32_t shift = 0;
    while (cells > 2 * CLASSES_PER_DOUBLING) {
        cells = (cells + 1) / 2;
        shift++;
    }
    *size = (cells << shift) * CODE_CELL;
    return shift * CLASSES_PER_DOUBLING + cells;
}

static void forget_free_blocks(struct code_region *region)
{
    for (struct area *area = region->areas; area < region->areas + AREA_COUNT; area++) {
        size_t largest = area->used;
        for (uint32_t size_class = classify(&largest); size_class; size_class--) {
            for (struct code_block *block; (block = area->free[size_class]); free(block))
                area->free[size_class] = block->next_free;
        }
        area->used = 0;
    }
}

/* Nothing else can reach the region any more. */
static void free_region(struct code_region *region)
{
    if (__lsan_unregister_root_region)
        __lsan_unregister_root_region(region, sizeof *region);
    forget_free_blocks(region);
    if (!region->is_private)
        host_unmap_view(region->view, region->areas[CODE].size);
    host_release(region->reservation);
}

/* Returns where the code is written, or NULL. */
static uint8_t *map_code(uint8_t *start, size_t size, bool is_private, bool *is_translated)
{
    if (!is_private)
        return host_map_code(start, size, is_translated);
    return host_map_data(start, size) ? start : NULL;
}

static struct code_region *new_region(const size_t sizes[AREA_COUNT], bool is_private)
{
    size_t cells = sizes[CODE] / CODE_CELL;
    size_t table_size = round_up(search_table_size(cells), CODE_CELL);
    size_t head =
        round_up(table_size + sizeof(struct code_region) + cells * sizeof(void *), HOST_GRANULE);
    struct reservation reservation;
    if (!host_reserve(head + sizes[CODE] + sizes[DATA], &reservation))
        return NULL;
    uint8_t *code = reservation.start + head;
    uint8_t *view = NULL;
    bool is_translated = false;
    if (!host_map_data(reservation.start, head) ||
        !host_map_data(code + sizes[CODE], sizes[DATA]) ||
        !(view = map_code(code, sizes[CODE], is_private, &is_translated))) {
        int cause = errno;
        host_release(reservation);
        errno = cause;
        return NULL;
    }
    struct code_region *region = (struct code_region *)(reservation.start + table_size);
    region->reservation = reservation;
    region->table = search_table_new(reservation.start, cells, code, sizes[CODE]);
    region->owners = (const void *_Atomic *)(region + 1);
    region->view = view;
    region->is_private = is_private;
    region->is_translated = is_translated;
    for (enum area_id id = CODE; id < AREA_COUNT; id++) {
        region->areas[id].start = id == CODE ? code : code + sizes[CODE];
        region->areas[id].size = sizes[id];
    }
    if (__lsan_register_root_region)
        __lsan_register_root_region(region, sizeof *region);
    return region;
}

/* An area that was made for one huge block serves others only as far as code can reach them. */
static bool has_room(const struct area *area, size_t size)
{
    if (!size || area->free[classify(&size)])
        return true;
    return size <= area->size - area->used &&
           (!area->used || area->used + size <= largest_area[DATA]);
}

/* `*block` is a new record, which is kept unless the area has a free block of that size. */
static void take_block(struct area *area, struct code_block **block)
{
    struct code_block **list = &area->free[classify(&(*block)->size)];
    if (*list) {
        free(*block);
        *block = *list;
        *list = (*block)->next_free;
    } else {
        (*block)->offset = area->used;
        area->used += (*block)->size;
    }
    (*block)->forks = host_fork_counts().all;
}

static size_t size_of(const struct code *code, enum area_id id)
{
    return code->blocks[id] ? code->blocks[id]->size : 0;
}

/* The caller has the lock. */
static bool take_from(struct code_region *region, struct code *code)
{
    if (region->generation != host_fork_counts().as_child ||
        region->is_private != code->is_private ||
        !has_room(&region->areas[CODE], size_of(code, CODE)) ||
        !has_room(&region->areas[DATA], size_of(code, DATA)))
        return false;
    for (enum area_id id = CODE; id < AREA_COUNT; id++) {
        if (code->blocks[id])
            take_block(&region->areas[id], &code->blocks[id]);
        bytes_in_use[id] += size_of(code, id);
    }
    const struct code_block *block = code->blocks[CODE];
    assert(block);
    code->executable = region->areas[CODE].start + block->offset;
    code->writable = region->view + block->offset;
    code->data = region->areas[DATA].start + (code->blocks[DATA] ? code->blocks[DATA]->offset : 0);
    code->region = region;
    region->block_count++;
    search_table_clear(region->table, block->offset / CODE_CELL, block->size / CODE_CELL,
                       code->executable);
    search_table_set_count(region->table, region->areas[CODE].used / CODE_CELL);
    return true;
}

/* The caller has the lock, and frees the region once it has let go of that. */
static struct code_region *unlist(struct code_region *region)
{
    struct code_region *_Atomic *link = &regions;
    while (*link != region)
        link = &(*link)->next;
    *link = region->next;
    return region;
}

static void retire(struct code_region *unlisted)
{
    if (!unlisted)
        return;
    host_wait_for_readers();
    free_region(unlisted);
}

static bool take_from_new_region(struct code *code, const size_t in_use[AREA_COUNT])
{
    size_t sizes[AREA_COUNT];
    for (enum area_id id = CODE; id < AREA_COUNT; id++) {
        size_t usual = in_use[id] > in_use[CODE] ? in_use[id] : in_use[CODE];
        usual = usual + SMALLEST_AREA < largest_area[id] ? usual + SMALLEST_AREA : largest_area[id];
        sizes[id] = round_up(size_of(code, id) > usual ? size_of(code, id) : usual, HOST_GRANULE);
    }
    struct code_region *region = new_region(sizes, code->is_private);
    if (!region)
        return false;
    host_lock();
    struct code_region *spare = regions && !regions->block_count ? unlist(regions) : NULL;
    region->generation = host_fork_counts().as_child;
    take_from(region, code);
    region->next = regions;
    regions = region;
    host_unlock();
    retire(spare);
    return true;
}

static void withdraw(const struct code *code)
{
    const struct code_block *block = code->blocks[CODE];
    size_t first = block->offset / CODE_CELL;
    if (code->registered)
        unwinder_deregister(code->registered);
    if (code->registered_stubs)
        unwinder_deregister(code->registered_stubs);
    free(code->registered_stubs);
    search_table_clear(code->region->table, first, block->size / CODE_CELL, code->executable);
    if (!code->region->owners[first])
        return;
    for (size_t cell = 0; cell < block->size / CODE_CELL; cell++)
        code->region->owners[first + cell] = NULL;
    host_wait_for_readers();
}

/* The caller has the lock. Returns the region if it is to be freed. The newest stays, so that
 * adding and removing one unit maps nothing. */
static struct code_region *give_back(const struct code *code)
{
    struct code_region *region = code->region;
    for (enum area_id id = CODE; id < AREA_COUNT; id++) {
        struct code_block *block = code->blocks[id];
        if (!block)
            continue;
        bytes_in_use[id] -= block->size;
        if (id == CODE && block->forks != host_fork_counts().all) {
            region->has_lost_blocks = true;
            free(block);
            continue;
        }
        if (id == CODE && region->is_private)
            host_clear_private_code(code->writable, block->size);
        else if (id == CODE)
            host_clear_code(code->writable, block->size);
        if (id == CODE && region->is_translated) {
            free(block);
            continue;
        }
        struct code_block **list = &region->areas[id].free[classify(&block->size)];
        block->next_free = *list;
        *list = block;
    }
    if (--region->block_count)
        return NULL;
    if (region != regions || region->has_lost_blocks)
        return unlist(region);
    if (!region->is_translated)
        forget_free_blocks(region);
    return NULL;
}

static void release(void *resource)
{
    const struct code *code = resource;
    if (!code->region) {
        free(code->blocks[CODE]);
        free(code->blocks[DATA]);
        return;
    }
    withdraw(code);
    host_clear_data(code->data, size_of(code, DATA));
    host_lock();
    struct code_region *empty = give_back(code);
    host_unlock();
    retire(empty);
}

static struct code *allocate(struct arena *owner, size_t code_size, size_t data_size,
                             bool is_private, struct error *error)
{
    struct code *code = NEW(owner, struct code);
    code->is_private = is_private;
    arena_defer(owner, release, code);
    size_t sizes[AREA_COUNT] = {
        round_up(code_size ? code_size : 1, is_private ? host_page_size() : CODE_CELL), data_size};
    for (enum area_id id = CODE; id < AREA_COUNT && sizes[id]; id++) {
        if (!(code->blocks[id] = malloc(sizeof(struct code_block))))
            arena_exhausted(owner);
        classify(&sizes[id]);
        code->blocks[id]->size = sizes[id];
    }
    host_lock();
    struct code_region *region = regions;
    while (region && !take_from(region, code))
        region = region->next;
    const size_t in_use[AREA_COUNT] = {bytes_in_use[CODE], bytes_in_use[DATA]};
    host_unlock();
    if ((region || take_from_new_region(code, in_use)) &&
        (!is_private || host_open_private_code(code->writable, size_of(code, CODE))))
        return code;
    if (errno == ENOMEM)
        error_out_of_memory(error);
    else
        error_set(error, GATE_ERROR_IO, "cannot map memory for code: %s", strerror(errno));
    return NULL;
}

struct code *code_allocate(struct arena *owner, size_t code_size, size_t data_size,
                           struct error *error)
{
    return allocate(owner, code_size, data_size, false, error);
}

struct code *code_allocate_for_debugger(struct arena *owner, size_t code_size, size_t data_size,
                                        struct error *error)
{
    return allocate(owner, code_size, data_size, host_allows_private_code(), error);
}

/* Code before the first frame keeps the first pair, which says that nothing is known of it. A
 * search would otherwise end at the stubs of the block before, whose entry covers any address. */
static void list_frames(const struct code *code, const struct code_contents *contents)
{
    const struct code_block *block = code->blocks[CODE];
    const struct code_frame *frame = contents->frames;
    for (size_t cell = frame->start != code->executable; cell < block->size / CODE_CELL; cell++) {
        search_table_set(code->region->table, block->offset / CODE_CELL + cell, frame->start,
                         frame->entry);
        frame += frame + 1 < contents->frames + contents->frame_count;
    }
}

/* Without memory for their entry, stubs still run, and only a sample taken in one is lost. */
static void register_frames(struct code *code, const struct code_contents *contents)
{
    if (contents->unwind_table)
        unwinder_register(code->registered = contents->unwind_table);
    if (!contents->frame_count || contents->frames[contents->frame_count - 1].entry)
        return;
    const uint8_t *stubs = contents->frames[contents->frame_count - 1].start;
    code->registered_stubs =
        unwinder_describe_stubs(stubs, code->executable + code->blocks[CODE]->size - stubs);
    if (code->registered_stubs)
        unwinder_register(code->registered_stubs);
}

bool code_publish(struct code *code, const struct code_contents *contents)
{
    struct code_region *region = code->region;
    size_t first = code->blocks[CODE]->offset / CODE_CELL;
    size_t cells = code->blocks[CODE]->size / CODE_CELL;
    if (code->is_private && !host_seal_private_code(code->executable, cells * CODE_CELL))
        return false;
    host_synchronize_code(code->executable, cells * CODE_CELL);
    if (contents->frame_count)
        list_frames(code, contents);
    for (size_t cell = 0; contents->owner && cell < cells; cell++)
        atomic_store_explicit(&region->owners[first + cell], contents->owner, memory_order_release);
    if (!region->reservation.library)
        register_frames(code, contents);
    return true;
}

const void *code_find_owner(const void *address)
{
    for (const struct code_region *region = regions; region; region = region->next) {
        size_t offset = (uintptr_t)address - (uintptr_t)region->areas[CODE].start;
        if (offset < region->areas[CODE].size)
            return region->owners[offset / CODE_CELL];
    }
    return NULL;
}
