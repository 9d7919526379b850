/* A JIT's errors: each thread has its own first one. They are few, since most calls succeed and
 * hosts clear what they have read, so one list serves every JIT. A record goes with its thread or
 * its JIT, whichever ends first. */
#include "jit/jit.h"

#include "host/lock.h"

#include <pthread.h>
#include <stdlib.h>

struct record {
    struct record *next;
    const gate_jit *jit;
    uintptr_t thread;
    struct error error;
};

static struct record *records;
static pthread_key_t exit_key;
static bool has_exit_key;

/* The tag of a JIT whose error there was no memory to record. */
static _Thread_local uint32_t unrecorded;
/* From its first error on, a thread has a number. An address would not do: the child of a fork has
 * the records of threads that are gone, and new ones get their memory. */
static _Thread_local uintptr_t this_thread;
static uintptr_t thread_count;

/* NULL and 0 stand for any. */
static void forget(const gate_jit *jit, uintptr_t thread)
{
    host_lock();
    for (struct record **link = &records, *record; (record = *link);) {
        if ((jit && record->jit != jit) || (thread && record->thread != thread)) {
            link = &record->next;
            continue;
        }
        *link = record->next;
        error_clear(&record->error);
        free(record);
    }
    host_unlock();
}

static void forget_thread(void *thread)
{
    forget(NULL, *(const uintptr_t *)thread);
}

void jit_clear_error(const gate_jit *jit)
{
    if (unrecorded == jit->tag)
        unrecorded = 0;
    if (this_thread)
        forget(jit, this_thread);
}

void jit_forget_errors(const gate_jit *jit)
{
    forget(jit, 0);
}

/* The caller has the lock. */
static struct record *own_record(const gate_jit *jit)
{
    struct record *record = records;
    while (record && (record->jit != jit || record->thread != this_thread))
        record = record->next;
    return record;
}

static struct record *add_record(const gate_jit *jit)
{
    has_exit_key = has_exit_key || !pthread_key_create(&exit_key, forget_thread);
    struct record *record = has_exit_key && !pthread_setspecific(exit_key, &this_thread)
                                ? malloc(sizeof *record)
                                : NULL;
    if (!record)
        return NULL;
    if (!this_thread)
        this_thread = ++thread_count;
    *record = (struct record){records, jit, .thread = this_thread};
    return records = record;
}

bool jit_fail(const gate_jit *jit, gate_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_lock();
    if (unrecorded != jit->tag && !own_record(jit)) {
        struct record *record = add_record(jit);
        if (record)
            error_vset(&record->error, code, format, arguments);
        else
            unrecorded = jit->tag;
    }
    host_unlock();
    va_end(arguments);
    return false;
}

struct error jit_error(const gate_jit *jit)
{
    if (!jit || unrecorded == jit->tag)
        return (struct error){.code = GATE_ERROR_MEMORY};
    host_lock();
    const struct record *record = own_record(jit);
    struct error error = record ? record->error : (struct error){0};
    host_unlock();
    return error;
}
