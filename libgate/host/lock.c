/* The mutex, the count of foreign calls, and the handlers that hold both across a fork. */
#include "host/lock.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* How C++ has a thread's objects destroyed. The C library exports it, but declares it nowhere. */
int __cxa_thread_atexit_impl(void (*destroy)(void *), void *object, void *in_library); // NOLINT

/* A fork must not starve behind compiles that overlap. */
#define NO_FOREIGN_CALLS PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t foreign_calls = NO_FOREIGN_CALLS;
static struct fork_counts forks;
static atomic_bool has_foreign_calls;
static atomic_bool is_exiting;
static atomic_uint readers;

static _Thread_local struct {
    bool is_in_foreign_call;
    int cancel_state;
} thread;

void host_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void host_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void host_begin_foreign_call(void)
{
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &thread.cancel_state);
    has_foreign_calls = true;
    pthread_rwlock_rdlock(&foreign_calls);
    thread.is_in_foreign_call = true;
}

void host_end_foreign_call(void)
{
    thread.is_in_foreign_call = false;
    pthread_rwlock_unlock(&foreign_calls);
    pthread_setcancelstate(thread.cancel_state, NULL);
}

/* A crash handler may fork or exit from within a foreign call, and cannot wait for that one. */
static void stop_foreign_calls(void)
{
    if (!thread.is_in_foreign_call)
        pthread_rwlock_wrlock(&foreign_calls);
}

static void resume_foreign_calls(void)
{
    if (!thread.is_in_foreign_call)
        pthread_rwlock_unlock(&foreign_calls);
}

static void before_exit(void)
{
    stop_foreign_calls();
    is_exiting = true;
    resume_foreign_calls();
}

/* Exit handlers run last first, and LLVM registers the destructor of a local static object when it
 * first uses it, so the handler has to be registered anew. Each time costs memory for good, while
 * new objects soon become rare: so in the end it is done ever more seldom. */
void host_precede_destructors(void)
{
    enum {
        EVERY_TIME = 1024
    };
    static _Atomic uint64_t calls;
    uint64_t count = ++calls;
    if (count < EVERY_TIME || !(count & (count - 1)))
        atexit(before_exit);
}

/* That leaves the objects of calls that are still under way. But `exit` first destroys the calling
 * thread's own objects, and for the main thread nothing else does. */
static void before_exit_of_main_thread(void *unused)
{
    (void)unused;
    if (has_foreign_calls && gettid() == getpid())
        before_exit();
}

bool host_is_exiting(void)
{
    return is_exiting;
}

static void before_fork(void)
{
    stop_foreign_calls();
    host_lock();
    forks.all++;
}

static void after_fork_in_parent(void)
{
    host_unlock();
    resume_foreign_calls();
}

/* The other threads are gone, whatever they were waiting for or reading. */
static void after_fork_in_child(void)
{
    forks.as_child++;
    readers = 0;
    host_unlock();
    if (!thread.is_in_foreign_call)
        foreign_calls = (pthread_rwlock_t)NO_FOREIGN_CALLS;
}

__attribute__((constructor)) static void watch_process(void)
{
    __cxa_thread_atexit_impl(before_exit_of_main_thread, NULL, &forks);
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

struct fork_counts host_fork_counts(void)
{
    return forks;
}

void host_begin_reading(void)
{
    readers++;
}

void host_end_reading(void)
{
    readers--;
}

void host_wait_for_readers(void)
{
    while (readers)
        sched_yield();
}
