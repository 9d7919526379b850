/* The floating-point control and status registers of each machine that libgate runs on. */
#include "host/float_state.h"

#if defined(__x86_64__)

/* Arithmetic obeys MXCSR, but the C library's strtod and printf take the rounding mode from the x87
 * unit, and its feclearexcept clears the flags of both. A state has MXCSR's bits in its low halves,
 * and those of the x87 control and status words in its high ones. */
enum {
    X87_SHIFT = 32,
    EXCEPTION_FLAGS = 0x3f,
    DEFAULT_MXCSR = 0x1f80,
    DEFAULT_X87_CONTROL = 0x37f,
};

static const uint64_t default_control = (uint64_t)DEFAULT_X87_CONTROL << X87_SHIFT | DEFAULT_MXCSR;

struct float_state float_state_get(void)
{
    uint32_t mxcsr;
    uint16_t control;
    uint16_t status;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2" : "=m"(mxcsr), "=m"(control), "=a"(status));
    return (struct float_state){(uint64_t)control << X87_SHIFT | (mxcsr & ~EXCEPTION_FLAGS),
                                (uint64_t)(status & EXCEPTION_FLAGS) << X87_SHIFT |
                                    (mxcsr & EXCEPTION_FLAGS)};
}

/* The status word can be written only with the rest of the unit's environment. Storing that masks
 * every exception, so one that is pending does not go off here. */
static void set_x87(uint16_t control, uint16_t flags)
{
    struct {
        uint32_t control;
        uint32_t status;
        uint32_t rest[5];
    } unit;
    __asm__ volatile("fnstenv %0" : "=m"(unit));
    unit.control = control;
    unit.status = (unit.status & ~EXCEPTION_FLAGS) | flags;
    __asm__ volatile("fldenv %0" : : "m"(unit) : "memory");
}

static void change(struct float_state from, struct float_state to)
{
    uint64_t changed = (from.control ^ to.control) | (from.flags ^ to.flags);
    uint32_t mxcsr = (uint32_t)(to.control | to.flags);
    if ((uint32_t)changed)
        __asm__ volatile("ldmxcsr %0" : : "m"(mxcsr) : "memory");
    if (changed >> X87_SHIFT)
        set_x87(to.control >> X87_SHIFT, to.flags >> X87_SHIFT);
}

#elif defined(__aarch64__)

static const uint64_t default_control = 0;

struct float_state float_state_get(void)
{
    struct float_state state;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(state.control), "=r"(state.flags));
    return state;
}

static void change(struct float_state from, struct float_state to)
{
    if (from.control != to.control)
        __asm__ volatile("msr fpcr, %0" : : "r"(to.control) : "memory");
    if (from.flags != to.flags)
        __asm__ volatile("msr fpsr, %0" : : "r"(to.flags) : "memory");
}

#else
#error "libgate runs on x86-64 and AArch64"
#endif

void float_state_set(struct float_state wanted)
{
    change(float_state_get(), wanted);
}

/* Flags change no result. Leaving them set means that most hosts need no write at all. */
struct float_state float_state_reset(void)
{
    struct float_state before = float_state_get();
    change(before, (struct float_state){default_control, before.flags});
    return before;
}
