#include "step.h"

#include <signal.h>
#include <stddef.h>
#include <unwind.h>

#ifdef __x86_64__
const bool can_step = true;

/* Each callee-saved register holds this plus its DWARF number. */
#define MARK 0x5a5a0000
#define STRING(text) #text
#define SAVE_AND_MARK(name, number, mark)                                                          \
    "push %" #name "\n mov $" STRING(mark) " + " #number ", %" #name "\n"

void step_call(uint64_t argument, void *function);
extern const char step_return[];
extern uintptr_t step_stack;

// clang-format off
__asm__(".pushsection .bss\n"
        ".p2align 3\n"
        "step_stack: .zero 8\n"
        ".popsection\n"
        ".pushsection .text\n"
        "step_call:\n"
        SAVE_AND_MARK(rbx, 3, MARK) SAVE_AND_MARK(rbp, 6, MARK) SAVE_AND_MARK(r12, 12, MARK)
        SAVE_AND_MARK(r13, 13, MARK) SAVE_AND_MARK(r14, 14, MARK) SAVE_AND_MARK(r15, 15, MARK)
        "push %rax\n"
        "mov %rsp, step_stack(%rip)\n"
        "pushf\n orq $0x100, (%rsp)\n popf\n"
        "call *%rsi\n"
        "step_return:\n"
        "pop %rax\n pop %r15\n pop %r14\n pop %r13\n pop %r12\n pop %rbp\n pop %rbx\n"
        "ret\n"
        ".popsection\n");
// clang-format on

static void (*volatile visitor)(void *address);
static volatile long steps;

static void on_step(int number, siginfo_t *information, void *context)
{
    enum {
        TRAP_FLAG = 0x100
    };
    (void)number;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (information->si_addr == step_return) {
        registers[REG_EFL] &= ~TRAP_FLAG;
        return;
    }
    steps++;
    if (visitor)
        visitor(information->si_addr);
}

long step_through(void *function, uint64_t argument, void (*visit)(void *address))
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    visitor = visit;
    steps = 0;
    step_call(argument, function);
    return steps;
}

static _Unwind_Reason_Code check_frame(struct _Unwind_Context *context, void *is_intact)
{
    static const int saved[] = {3, 6, 12, 13, 14, 15};
    if (_Unwind_GetIP(context) != (uintptr_t)step_return)
        return _URC_NO_REASON;
    bool matches = _Unwind_GetCFA(context) == step_stack;
    for (size_t i = 0; i < sizeof saved / sizeof *saved; i++)
        matches &= _Unwind_GetGR(context, saved[i]) == (uintptr_t)MARK + saved[i];
    *(bool *)is_intact = matches;
    return _URC_NORMAL_STOP;
}

bool step_unwinds(void)
{
    bool is_intact = false;
    _Unwind_Backtrace(check_frame, &is_intact);
    return is_intact;
}
#else
const bool can_step = false;

long step_through(void *function, uint64_t argument, void (*visit)(void *address))
{
    (void)function;
    (void)argument;
    (void)visit;
    return 0;
}

bool step_unwinds(void)
{
    return false;
}
#endif
