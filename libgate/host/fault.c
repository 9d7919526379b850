/* A fault at a site becomes a trap in two steps. In the signal handler, while the faulting frame
 * can be unwound, the trap finds its catcher. The thread then leaves the handler in the usual way,
 * which restores its signal mask, and goes on in `resume`. */
#include "host/fault.h"

#include "host/trap.h"
#include "host/trap_table.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

enum {
    STACK_ALIGNMENT = 16
};

/* A thread's first use of a thread-local may allocate, so a foreign fault must not come to one. */
static atomic_bool is_ever_expected;
static _Thread_local volatile struct fault_plan expected;

void fault_expect(struct fault_plan plan)
{
    if (!is_ever_expected)
        is_ever_expected = true;
    expected = plan;
}

static _Noreturn void resume(uint32_t code, trap_handler *handler, struct catcher *catcher)
{
    if (handler)
        handler(code);
    else if (catcher)
        trap_deliver(catcher, code);
    __builtin_trap();
}

/* It is called as from nowhere, so that a walk of the stack ends there. */
static void call_resume(mcontext_t *machine, struct fault_plan plan, struct catcher *catcher)
{
#if defined(__x86_64__)
    /* The frame is never returned to, so its red zone can take the return address. */
    machine->gregs[REG_RSP] = (machine->gregs[REG_RSP] & -STACK_ALIGNMENT) - (greg_t)sizeof(greg_t);
    *(greg_t *)machine->gregs[REG_RSP] = 0; // NOLINT(performance-no-int-to-ptr)
    machine->gregs[REG_RDI] = plan.code;
    machine->gregs[REG_RSI] = (greg_t)plan.handler;
    machine->gregs[REG_RDX] = (greg_t)catcher;
    machine->gregs[REG_RIP] = (greg_t)resume;
#elif defined(__aarch64__)
    machine->regs[0] = plan.code;
    machine->regs[1] = (uintptr_t)plan.handler;
    machine->regs[2] = (uintptr_t)catcher;
    machine->regs[30] = 0;
    machine->pc = (uintptr_t)resume;
#endif
}

static uintptr_t program_counter(const mcontext_t *machine)
{
#if defined(__x86_64__)
    return machine->gregs[REG_RIP];
#elif defined(__aarch64__)
    return machine->pc;
#endif
}

bool fault_recover(ucontext_t *context)
{
    struct found_site found = trap_table_find(program_counter(&context->uc_mcontext));
    struct fault_plan plan = {0};
    if (found.site) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        plan = (struct fault_plan){found.site->trap,
                                   (trap_handler *)(uintptr_t)found.table->trap_handler};
    } else if (is_ever_expected) {
        plan = expected;
        expected.code = 0;
    }
    if (plan.code)
        call_resume(&context->uc_mcontext, plan, trap_find_catcher(0));
    return plan.code;
}

static struct sigaction earlier[2];
static bool is_installed;

static void handle_fault(int signal_number, siginfo_t *info, void *context)
{
    bool was_sent = info->si_code <= 0;
    if (!was_sent && fault_recover(context))
        return;
    const struct sigaction *next = &earlier[signal_number == SIGBUS];
    if (next->sa_flags & SA_SIGINFO) {
        next->sa_sigaction(signal_number, info, context);
    } else if (next->sa_handler != SIG_DFL && next->sa_handler != SIG_IGN) {
        next->sa_handler(signal_number);
    } else if (!was_sent || next->sa_handler == SIG_DFL) {
        /* The instruction faults again, and the process ends as it would have. */
        sigaction(signal_number, next, NULL);
        if (was_sent)
            raise(signal_number);
    }
}

static void install(void)
{
    struct sigaction action = {.sa_sigaction = handle_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    is_installed =
        !sigaction(SIGSEGV, &action, &earlier[0]) && !sigaction(SIGBUS, &action, &earlier[1]);
}

bool fault_install_handler(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    return !pthread_once(&once, install) && is_installed;
}
