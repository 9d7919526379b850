/* The lives of a JIT and its units, and the table of names. No user's code runs under the lock. */
#include "jit/jit.h"

#include "host/lock.h"
#include "host/trap.h"

#include <stdlib.h>
#include <string.h>

/* The C++ ABI's, which the C library has: runs what was registered for one owner. */
extern void __cxa_finalize(void *owner);

static void release_jit(gate_jit *jit)
{
    if (--jit->holders)
        return;
    jit_forget_errors(jit);
    jit_table_free(&jit->names);
    jit_table_free(&jit->units);
    free(jit);
}

gate_jit *jit_new(uint32_t tag)
{
    gate_jit *jit = malloc(sizeof *jit);
    if (!jit)
        return NULL;
    *jit = (gate_jit){.holders = 1, .tag = tag};
    if (jit_table_start(&jit->names) && jit_table_start(&jit->units))
        return jit;
    release_jit(jit);
    return NULL;
}

void jit_close(gate_jit *jit)
{
    for (size_t i = 0; i < jit->units.bucket_count; i++)
        while (jit->units.buckets[i])
            unit_withdraw((struct unit *)jit->units.buckets[i]);
    release_jit(jit);
}

static uint32_t hash_name(const char *name)
{
    return hash_bytes(name, strlen(name));
}

/* The one definition that is not weak, or else a weak one. */
static struct definition *find_name(const gate_jit *jit, const char *name, uint32_t hash)
{
    struct definition *found = NULL;
    for (struct jit_entry *entry = NULL; (entry = jit_table_find(&jit->names, hash, entry));) {
        struct definition *definition = (struct definition *)entry;
        if (strcmp(definition->name, name) == 0 && (!found || found->is_weak))
            found = definition;
    }
    return found;
}

static bool has_free_names(const struct unit *unit, struct error *error)
{
    for (uint32_t i = 0; i < unit->definitions.count; i++) {
        const struct definition *own = &unit->definitions.items[i];
        const struct definition *other = find_name(unit->jit, own->name, own->entry.key);
        if (other && !other->is_weak && !own->is_weak)
            return error_set(error, GATE_ERROR_SYMBOL, "'%s' is defined in the JIT already",
                             own->name);
    }
    return true;
}

static void count_rooting(const struct unit *unit, int step)
{
    if (unit->rooting == ROOTING_FRAMES)
        unit->jit->framed_units += step;
    else if (unit->rooting == ROOTING_MAPS)
        unit->jit->mapped_units += step;
}

/* Whether a unit may join the others. The caller has the lock. */
static bool fits_in(const struct unit *unit, struct error *error)
{
    if ((unit->rooting == ROOTING_FRAMES && unit->jit->mapped_units) ||
        (unit->rooting == ROOTING_MAPS && unit->jit->framed_units))
        return error_set(error, GATE_ERROR_STATE,
                         "a JIT cannot mix collecting circuits with and without stack maps, since "
                         "calls between them would lose roots");
    return has_free_names(unit, error);
}

static bool check_fit(const struct unit *unit, struct error *error)
{
    host_lock();
    bool fits = fits_in(unit, error);
    host_unlock();
    return fits;
}

static void run_hook(void *hook)
{
    ((const struct hook *)hook)->function();
}

static int compare_hooks(const void *a, const void *b)
{
    const struct hook *left = a;
    const struct hook *right = b;
    uint64_t left_key = map_pair(left->priority, left->order);
    uint64_t right_key = map_pair(right->priority, right->order);
    return (left_key > right_key) - (left_key < right_key);
}

static void sort_hooks(hook_vec hooks)
{
    if (hooks.count)
        qsort(hooks.items, hooks.count, sizeof *hooks.items, compare_hooks);
}

bool unit_start(struct unit *unit, hook_vec constructors, hook_vec destructors, struct error *error)
{
    /* Publishing asks again, but by then the constructors have had their effects. */
    if (constructors.count + destructors.count && !check_fit(unit, error))
        return false;
    sort_hooks(constructors);
    sort_hooks(destructors);
    hook_vec kept = {0};
    if (destructors.count)
        vec_copy(unit->arena, &kept, &destructors);
    for (uint32_t i = 0; i < constructors.count; i++) {
        uint32_t code = trap_call_code(run_hook, &constructors.items[i]);
        if (code)
            return error_set(error, GATE_ERROR_TRAP, "a constructor trapped with code %u: %s", code,
                             trap_name(code));
    }
    unit->destructors = kept;
    return true;
}

static void finalize(void *unit)
{
    __cxa_finalize(unit);
}

/* A chain of importing units can be as long as the user likes, so this keeps a list. */
void unit_release(struct unit *unit)
{
    if (--unit->holders != 0)
        return;
    while (unit) {
        if (unit->has_handlers)
            trap_call_code(finalize, unit);
        while (unit->destructors.count)
            trap_call_code(run_hook, &vec_pop(&unit->destructors));
        /* A destructor may have registered more. */
        if (unit->has_handlers)
            trap_call_code(finalize, unit);
        struct unit *next = unit->next_to_free;
        for (uint32_t i = 0; i < unit->sources.count; i++) {
            struct unit *source = unit->sources.items[i];
            if (--source->holders == 0) {
                source->next_to_free = next;
                next = source;
            }
        }
        gate_jit *jit = unit->jit;
        arena_free(unit->arena);
        release_jit(jit);
        unit = next;
    }
}

const struct definition *jit_hold_name(gate_jit *jit, const char *name)
{
    uint32_t hash = hash_name(name);
    host_lock();
    const struct definition *definition = find_name(jit, name, hash);
    if (definition)
        definition->unit->holders++;
    host_unlock();
    return definition;
}

struct unit *jit_hold_unit(gate_jit *jit, uint32_t serial)
{
    host_lock();
    struct unit *unit = (struct unit *)jit_table_find(&jit->units, serial, NULL);
    if (unit)
        unit->holders++;
    host_unlock();
    return unit;
}

struct definition *unit_define(struct unit *unit, const char *name, void *address)
{
    struct definition definition = {.entry.key = hash_name(name),
                                    .name = arena_string(unit->arena, name),
                                    .unit = unit,
                                    .address = address};
    vec_push(unit->arena, &unit->definitions, definition);
    return &vec_last(&unit->definitions);
}

static uint32_t publish(struct unit *unit, struct error *error)
{
    gate_jit *jit = unit->jit;
    uint32_t serial = 0;
    host_lock();
    if (fits_in(unit, error)) {
        count_rooting(unit, 1);
        while (!serial || jit_table_find(&jit->units, serial, NULL))
            serial = ++jit->last_serial;
        unit->serial = unit->entry.key = serial;
        jit_table_insert(&jit->units, &unit->entry);
        for (uint32_t i = 0; i < unit->definitions.count; i++)
            jit_table_insert(&jit->names, &unit->definitions.items[i].entry);
    }
    host_unlock();
    return serial;
}

bool unit_withdraw(struct unit *unit)
{
    gate_jit *jit = unit->jit;
    host_lock();
    bool was_there = jit_table_remove(&jit->units, &unit->entry);
    if (was_there)
        count_rooting(unit, -1);
    for (uint32_t i = 0; was_there && i < unit->definitions.count; i++)
        jit_table_remove(&jit->names, &unit->definitions.items[i].entry);
    host_unlock();
    if (was_there)
        unit_release(unit);
    return was_there;
}

struct addition {
    gate_jit *jit;
    struct arena *arena;
    unit_filler *fill;
    const void *context;
    struct unit *unit;
    struct error error;
    bool is_filled;
};

static void fill_unit(void *context)
{
    struct addition *addition = context;
    struct unit *unit = addition->unit = NEW(addition->arena, struct unit);
    unit->arena = addition->arena;
    unit->jit = addition->jit;
    unit->holders = 1;
    unit->jit->holders++;
    addition->is_filled = addition->fill(unit, &addition->error, addition->context);
}

uint32_t jit_add_unit(gate_jit *jit, unit_filler *fill, const void *context)
{
    struct addition addition = {
        .jit = jit, .arena = arena_new_root(), .fill = fill, .context = context};
    if (!addition.arena || !arena_protect(addition.arena, fill_unit, &addition))
        error_out_of_memory(&addition.error);
    uint32_t serial = addition.is_filled ? publish(addition.unit, &addition.error) : 0;
    if (serial)
        return serial;
    jit_fail(jit, addition.error.code, "%s", error_message(&addition.error));
    error_clear(&addition.error);
    if (addition.unit)
        unit_release(addition.unit);
    else
        arena_free(addition.arena);
    return 0;
}
