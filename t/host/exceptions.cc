// A C++ exception passes through JIT code, and its catcher has its registers back.
extern "C" {
#include "scenario.h"
}
#include "frames.h"

static int64_t throw_it(int64_t n)
{
    throw n;
}

struct noted {
    ~noted() { note_event('~'); }
};

// The compiler keeps these values in callee-saved registers, which the circuits use too.
template <typename Call> __attribute__((noinline)) static void catch_from(Call call)
{
    static volatile int64_t source[] = {11, 12, 13, 14, 15, 16};
    int64_t a = source[0], b = source[1], c = source[2], d = source[3], e = source[4], f = source[5];
    try {
        noted local;
        call();
    } catch (int64_t thrown) {
        note_event('0' + thrown);
    }
    EXPECT(a == 11 && b == 12 && c == 13 && d == 14 && e == 15 && f == 16);
}

static void throw_through(gate_jit *jit, enum way way)
{
    gate_jit_define(jit, "leaf", (void *)throw_it);
    add_by(jit, way, frames_text);
    for (const char *name : (const char *[]){"all", "aligned", "dynamic"})
        catch_from([=] { ((int64_t(*)(int64_t))gate_jit_lookup(jit, name))(2); });

    gate_function *all = word_function_of(jit, "all");
    const uint64_t three = 3;
    catch_from([=] { gate_function_call(all, &three, 1, nullptr); });
    add_divider(jit, way, "after", 5);
    expect_divider(jit, "after", 5);
}

int main()
{
    check_scenario(throw_through, IN_EVERY_WAY, "~2~2~2~3",
                   "exceptions pass through direct and generic calls");
    return tap_done();
}
