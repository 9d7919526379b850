/* The thread's stack of generic calls. */
#include "engine/trap.h"

#include "host/float_state.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

struct catcher {
    jmp_buf jump;
    volatile uint32_t code;
    struct trap_cleanup *cleanups;
    struct catcher *outer;
    struct float_state host_floats;
    bool is_in_host; /* a callback is running, in that state */
};

static _Thread_local struct catcher *innermost;

uint32_t trap_catch(void (*body)(void *context), void *context)
{
    struct catcher catcher;
    catcher.code = 0;
    catcher.cleanups = NULL;
    catcher.outer = innermost;
    catcher.host_floats = float_state_reset();
    catcher.is_in_host = false;
    innermost = &catcher;
    if (!setjmp(catcher.jump))
        body(context);
    innermost = catcher.outer;
    float_state_set(catcher.host_floats);
    return catcher.code;
}

void trap_call_host(void (*body)(void *context), void *context)
{
    struct catcher *catcher = innermost;
    if (!catcher || catcher->is_in_host) {
        body(context);
        return;
    }
    struct float_state own = float_state_get();
    float_state_set(catcher->host_floats);
    catcher->is_in_host = true;
    body(context);
    catcher->is_in_host = false;
    catcher->host_floats = float_state_get();
    float_state_set(own);
}

void trap_raise(uint32_t code)
{
    struct catcher *catcher = innermost;
    if (!catcher)
        return;
    for (struct trap_cleanup *cleanup; (cleanup = catcher->cleanups);) {
        catcher->cleanups = cleanup->outer;
        cleanup->run(cleanup->context);
    }
    catcher->code = code;
    longjmp(catcher->jump, 1);
}

void trap_push_cleanup(struct trap_cleanup *cleanup)
{
    if (!innermost)
        return;
    cleanup->outer = innermost->cleanups;
    innermost->cleanups = cleanup;
}

void trap_pop_cleanup(struct trap_cleanup *cleanup)
{
    if (innermost)
        innermost->cleanups = cleanup->outer;
}
