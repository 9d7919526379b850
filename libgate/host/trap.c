/* A trap finds its catcher by unwinding the stack. A list of the calls under way could not be
 * trusted, since a host may leave one by longjmp, or switch between coroutines that each have one.
 */
#include "host/trap.h"

#include "base/vec.h"
#include "host/backtrace.h"
#include "host/float_state.h"
#include "host/stack.h"
#include "host/stack_limit.h"

#include <gate/opcodes.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <unwind.h>

struct catcher {
    jmp_buf jump;
    volatile uint32_t code;
    const struct catcher *volatile self; /* while its call is under way */
    struct catcher *volatile outer;
    const struct interpreted_frame *const *volatile frames;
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
trap_catch(trap_body *body, void *context, const struct interpreted_frame *const *frames)
{
    __attribute__((cleanup(end_catch))) struct catcher catcher;
    catcher.outer = latest;
    catcher.frames = frames;
    if (!catcher_depth)
        catcher_depth = (char *)__builtin_dwarf_cfa() - (char *)&catcher;
    catcher.code = 0;
    catcher.self = latest = &catcher;
    if (!setjmp(catcher.jump))
        body(context);
    return catcher.code;
}

struct search {
    bool records;      /* a backtrace, which goes on past the interpreter's catchers */
    uint32_t position; /* that the trap helper was given */
    char *frame;       /* the top of the last frame that has been left */
    bool is_in_catch;
    struct catcher *found;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *argument)
{
    struct search *search = argument;
    search->frame = (char *)_Unwind_GetCFA(context); // NOLINT(performance-no-int-to-ptr)
    if (search->is_in_catch) {
        struct catcher *catcher = (struct catcher *)(search->frame - catcher_depth);
        search->found = search->found ? search->found : catcher;
        if (!search->records || !catcher->frames)
            return _URC_NORMAL_STOP;
        backtrace_add_interpreted(*catcher->frames, search->position);
    }
    search->is_in_catch = _Unwind_GetRegionStart(context) == (uintptr_t)trap_catch;
    int is_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
    if (search->records)
        backtrace_add_native(address - !is_interrupted, search->position);
    return _URC_NO_REASON;
}

/* The unwinder gets no further than a host's frame without unwind tables, or the end of a stack
 * that the host has switched to. The thread's latest call then serves, unless it is known to be
 * over. */
static struct catcher *find_catcher(struct search search)
{
    _Unwind_Backtrace(visit_frame, &search);
    if (search.found || !latest)
        return search.found;
    bool was_passed =
        (char *)latest < search.frame && host_stack_holds(latest) && host_stack_holds(&search);
    return was_passed || latest->self != latest ? NULL : latest;
}

void trap_record(uint32_t position)
{
    trap_find_catcher(position);
}

struct catcher *trap_find_catcher(uint32_t position)
{
    backtrace_of_thread()->depth = 0;
    return find_catcher((struct search){true, .position = position});
}

void trap_deliver(struct catcher *catcher, uint32_t code)
{
    catcher->code = code;
    longjmp(catcher->jump, 1);
}

void trap_raise(uint32_t code, uint32_t position)
{
    struct catcher *catcher = trap_find_catcher(position);
    if (catcher)
        trap_deliver(catcher, code);
}

void trap_pass_on(uint32_t code)
{
    struct catcher *catcher = find_catcher((struct search){0});
    if (catcher)
        trap_deliver(catcher, code);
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
    stack_limit_enter();
    return trap_catch(body, context, NULL);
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
        [GATE_TRAP_INTERRUPTED] = "interruption",
    };
    if (code < COUNT_OF(names))
        return names[code];
    return code >= GATE_TRAP_USER ? "user trap" : "unknown trap";
}
