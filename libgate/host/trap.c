/* A trap finds its catcher by unwinding the stack. A list of the calls under way could not be
 * trusted, since a host may leave one by longjmp, or switch between coroutines that each have one.
 */
#include "host/trap.h"

#include "base/vec.h"
#include "host/float_state.h"
#include "host/stack.h"

#include <gate/opcodes.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <unwind.h>

struct catcher {
    jmp_buf jump;
    volatile uint32_t code;
    const struct catcher *volatile self; /* while its call is under way */
    struct catcher *volatile outer;
};

/* How far below the top of trap_catch's frame its catcher lies. */
static _Atomic ptrdiff_t catcher_depth;
static _Thread_local struct catcher *latest;

/* It runs when an exception or a thread's cancellation passes, too. */
static void end_catch(struct catcher *catcher)
{
    catcher->self = NULL;
    latest = catcher->outer;
}

/* The frame must be recognisable, and the catcher must lie in it. */
#if __has_attribute(noipa)
__attribute__((noipa))
#endif
__attribute__((noinline, no_sanitize("address"))) uint32_t
trap_catch(trap_body *body, void *context)
{
    __attribute__((cleanup(end_catch))) struct catcher catcher;
    catcher.outer = latest;
    if (!catcher_depth)
        catcher_depth = (char *)__builtin_dwarf_cfa() - (char *)&catcher;
    catcher.code = 0;
    catcher.self = latest = &catcher;
    if (!setjmp(catcher.jump))
        body(context);
    return catcher.code;
}

struct search {
    char *frame; /* the top of the last frame that has been left */
    bool is_in_catch;
    struct catcher *found;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *argument)
{
    struct search *search = argument;
    search->frame = (char *)_Unwind_GetCFA(context); // NOLINT(performance-no-int-to-ptr)
    if (search->is_in_catch) {
        search->found = (struct catcher *)(search->frame - catcher_depth);
        return _URC_NORMAL_STOP;
    }
    search->is_in_catch = _Unwind_GetRegionStart(context) == (uintptr_t)trap_catch;
    return _URC_NO_REASON;
}

/* The unwinder gets no further than a host's frame without unwind tables, or the end of a stack
 * that the host has switched to. The thread's latest call then serves, unless it is known to be
 * over. */
static struct catcher *find_catcher(void)
{
    struct search search = {0};
    _Unwind_Backtrace(visit_frame, &search);
    if (search.found || !latest)
        return search.found;
    bool was_passed =
        (char *)latest < search.frame && host_stack_holds(latest) && host_stack_holds(&search);
    return was_passed || latest->self != latest ? NULL : latest;
}

void trap_raise(uint32_t code)
{
    struct catcher *catcher = find_catcher();
    if (!catcher)
        return;
    catcher->code = code;
    longjmp(catcher->jump, 1);
}

/* Whose floating-point state the thread has. */
static _Thread_local struct side {
    bool is_code;
    struct float_state host; /* if it is the code's */
} side;

struct crossing {
    struct side before;
    struct float_state floats;
};

static void cross_back(const struct crossing *crossing)
{
    side = crossing->before;
    float_state_set(crossing->floats);
}

/* A callback may change the host's state for good, or end on another thread's coroutine. */
static void return_to_host(const struct crossing *crossing)
{
    cross_back(&(struct crossing){crossing->before, side.is_code ? side.host : crossing->floats});
}

uint32_t trap_call_code(trap_body *body, void *context)
{
    __attribute__((cleanup(return_to_host)))
    const struct crossing crossing = {side, float_state_reset()};
    side = (struct side){true, crossing.floats};
    return trap_catch(body, context);
}

void trap_call_host(trap_body *body, void *context)
{
    if (!side.is_code) {
        body(context);
        return;
    }
    struct float_state own = float_state_get();
    float_state_set(side.host);
    side.is_code = false;
    body(context);
    cross_back(&(struct crossing){{true, float_state_get()}, own});
}

const char *trap_name(uint32_t code)
{
    static const char *const names[] = {
        [GATE_TRAP_NONE] = "no trap",
        [GATE_TRAP_DIVIDE_BY_ZERO] = "division by zero",
        [GATE_TRAP_DIVIDE_OVERFLOW] = "division overflow",
        [GATE_TRAP_UNREACHABLE] = "unreachable code",
        [GATE_TRAP_HOST] = "failure in the host",
        [GATE_TRAP_BAD_CALL] = "arguments that do not fit the call",
        [GATE_TRAP_STACK_OVERFLOW] = "stack overflow",
    };
    if (code < COUNT_OF(names))
        return names[code];
    return code >= GATE_TRAP_USER ? "user trap" : "unknown trap";
}
