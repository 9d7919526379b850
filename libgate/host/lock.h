/* The library's locks, which a fork or an exit on another thread never finds taken.
 *
 * There is one mutex for everything that threads share. It is held for a few instructions at a
 * time, and never over a user's code or an arena's escape. Calls into LLVM and the dynamic linker,
 * which have locks and static objects of their own, are counted instead: `fork` and `exit` wait for
 * them. */
#ifndef LIBGATE_HOST_LOCK_H
#define LIBGATE_HOST_LOCK_H

#include <stdbool.h>
#include <stdint.h>

void host_lock(void);
void host_unlock(void);

/* Any number of threads may be between these two, but they do not nest. No escape or user's code
 * may come between them, and the thread is not cancelled there. */
void host_begin_foreign_call(void);
void host_end_foreign_call(void);

/* Has `exit` wait for foreign calls before it destroys any static object that exists by now.
 * The caller is in such a call. */
void host_precede_destructors(void);
/* Whether `exit` has got that far. It stays the same during a foreign call. */
bool host_is_exiting(void);

struct fork_counts {
    uint32_t all;      /* the forks that this process has come out of, on either side */
    uint32_t as_child; /* those in which it was the child */
};

/* The caller has the lock. */
struct fork_counts host_fork_counts(void);

/* Sections in which a thread, or a signal handler, reads shared data without the lock. */
void host_begin_reading(void);
void host_end_reading(void);
/* Returns once no reader can still see what the caller has made unreachable. */
void host_wait_for_readers(void);

#endif
