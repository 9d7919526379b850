/* Each thread has an array of its copies, indexed by the variables' slots. The thread reads its own
 * array without a lock; every change happens under one. */
#include "jit/thread_local.h"

#include "host/lock.h"
#include "host/process.h"
#include "host/tls_descriptor.h"
#include "host/trap.h"
#include "ir/chain.h"
#include "ir/make.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

struct thread {
    LIST_ENTRY(thread) link;
    void **copies;
    size_t count;
};

static struct {
    pthread_key_t exit_key;
    bool has_key;
    LIST_HEAD(, thread) threads;
    size_t *free_slots; /* with room for every slot */
    size_t free_count;
    size_t slot_count;
} registry;

/* The record is on the heap. After a fork the list still has the threads that are gone, whose own
 * memory the C library gives to new ones. */
static _Thread_local struct thread *this_thread;

static void free_thread(void *resource)
{
    struct thread *thread = resource;
    host_lock();
    LIST_REMOVE(thread, link);
    host_unlock();
    for (size_t slot = 0; slot < thread->count; slot++)
        free(thread->copies[slot]);
    free(thread->copies);
    free(thread);
    this_thread = NULL;
}

static void free_variable(void *resource)
{
    size_t slot = ((const struct thread_variable *)resource)->slot;
    host_lock();
    for (struct thread *thread = LIST_FIRST(&registry.threads); thread;
         thread = LIST_NEXT(thread, link)) {
        if (slot < thread->count) {
            free(thread->copies[slot]);
            thread->copies[slot] = NULL;
        }
    }
    registry.free_slots[registry.free_count++] = slot;
    host_unlock();
}

static bool have_free_slot(void)
{
    if (!registry.has_key && pthread_key_create(&registry.exit_key, free_thread) != 0)
        return false;
    registry.has_key = true;
    if (registry.free_count)
        return true;
    size_t count = 2 * registry.slot_count + 16;
    size_t *slots = realloc(registry.free_slots, count * sizeof *slots);
    if (!slots)
        return false;
    registry.free_slots = slots;
    for (size_t slot = count; slot > registry.slot_count;)
        slots[registry.free_count++] = --slot;
    registry.slot_count = count;
    return true;
}

struct thread_variable *thread_variable_new(struct arena *owner, uint32_t size, uint32_t alignment)
{
    struct thread_variable *variable = NEW(owner, struct thread_variable);
    variable->size = size;
    variable->alignment = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    host_lock();
    bool has_slot = have_free_slot();
    if (has_slot)
        variable->slot = registry.free_slots[--registry.free_count];
    host_unlock();
    if (!has_slot)
        arena_exhausted(owner);
    arena_defer(owner, free_variable, variable);
    return variable;
}

struct thread_variable *thread_variable_part(struct arena *owner,
                                             const struct thread_variable *whole, int64_t offset)
{
    struct thread_variable *part = NEW(owner, struct thread_variable);
    *part = (struct thread_variable){.whole = whole, .offset = offset};
    return part;
}

static struct thread *enlist_thread(void)
{
    struct thread *thread = calloc(1, sizeof *thread);
    if (!thread || pthread_setspecific(registry.exit_key, thread) != 0) {
        free(thread);
        return NULL;
    }
    LIST_INSERT_HEAD(&registry.threads, thread, link);
    return this_thread = thread;
}

static bool cover_all_slots(struct thread *thread)
{
    void **copies = realloc(thread->copies, registry.slot_count * sizeof *copies);
    if (!copies)
        return false;
    thread->copies = copies;
    while (thread->count < registry.slot_count)
        copies[thread->count++] = NULL;
    return true;
}

static void *make_copy(const struct thread_variable *variable)
{
    void *copy = NULL;
    host_lock();
    struct thread *thread = this_thread ? this_thread : enlist_thread();
    if (thread && (variable->slot < thread->count || cover_all_slots(thread)) &&
        posix_memalign(&copy, variable->alignment, (size_t)variable->size + 1) == 0)
        thread->copies[variable->slot] = memcpy(copy, variable->image, variable->size);
    host_unlock();
    return copy;
}

void *thread_variable_address(const struct thread_variable *variable)
{
    if (!variable)
        return NULL;
    if (variable->process_name)
        return host_find_symbol(variable->process_name);
    if (variable->whole) {
        char *whole = thread_variable_address(variable->whole);
        return whole ? whole + variable->offset : NULL;
    }
    const struct thread *thread = this_thread;
    if (thread && variable->slot < thread->count && thread->copies[variable->slot])
        return thread->copies[variable->slot];
    return make_copy(variable);
}

void *thread_helper(const struct thread_variable *variable)
{
    void *address = thread_variable_address(variable);
    if (variable && !address) {
        trap_raise(GATE_TRAP_HOST, 0);
        __builtin_trap();
    }
    return address;
}

struct thread_entry thread_entry_for(const struct thread_variable *variable)
{
    return (struct thread_entry){host_descriptor_function, variable};
}

void *thread_entry_address(const struct thread_entry *entry)
{
    return thread_helper(entry->variable);
}

/* An address floats, so its call goes where it dominates every use: first in the circuit. */
static void route_address(struct graph *g, gate_id address)
{
    struct module *m = g->module;
    type_id signature = type_plain_function(m, TYPE_PTR, (const type_id[]){TYPE_PTR}, 1);
    gate_id helper = make_address(g, symbol_find_or_import(m, THREAD_HELPER, signature));
    gate_id call = chain_insert(
        g, chain_next(g, ENTRY_START),
        &(struct spec){.op = GATE_OP_CALL, .payload = signature, INPUTS(helper, address)});
    if (!call)
        return;
    graph_move_uses(g, address, call);
    graph_set_input(g, call, graph_input_count(g, call) - 1, address);
}

void thread_route_addresses(struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_ADDRESS &&
            symbol_at(g->module, graph_gate(g, id)->payload)->flags & GATE_SYMBOL_THREAD_LOCAL)
            route_address(g, id);
    }
}
