/* Thread-locals for code that is loaded at run time, which has no room in the process's own block.
 * A thread's copy is made at its first use, and goes with the thread or the variable. */
#ifndef LIBGATE_JIT_THREAD_LOCAL_H
#define LIBGATE_JIT_THREAD_LOCAL_H

#include "ir/graph.h"

/* Code imports this in place of thread-local addresses: ptr (ptr variable). */
#define THREAD_HELPER "gate.thread_local"

struct thread_variable {
    const void *image; /* the first value; set before any use */
    uint32_t size;
    uint32_t alignment;
    size_t slot;
    /* One of these is set if the variable has no copies of its own. */
    const struct thread_variable *whole; /* it lies `offset` bytes into this one */
    const char *process_name;            /* the process's thread-local of this name */
    int64_t offset;
};

/* A variable with copies of its own, which lasts as long as `owner`. */
struct thread_variable *thread_variable_new(struct arena *owner, uint32_t size, uint32_t alignment);
struct thread_variable *thread_variable_part(struct arena *owner,
                                             const struct thread_variable *whole, int64_t offset);
/* The calling thread's copy; NULL without memory, or for a NULL variable. */
void *thread_variable_address(const struct thread_variable *variable);
/* What THREAD_HELPER is bound to: the same, but it traps without memory. */
void *thread_helper(const struct thread_variable *variable);

/* Two words of a loaded object's global offset table. Its code passes them to __tls_get_addr, or
 * takes them for a descriptor, and either way comes to thread_entry_address. */
struct thread_entry {
    void (*descriptor_function)(void);
    const struct thread_variable *variable;
};

struct thread_entry thread_entry_for(const struct thread_variable *variable);
void *thread_entry_address(const struct thread_entry *entry);

/* Has each `address` of a thread-local symbol pass through THREAD_HELPER. The symbols must then be
 * bound to their variables. */
void thread_route_addresses(struct graph *g);

#endif
