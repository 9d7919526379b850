/* Circuits with frames of many shapes, for tests that unwind through them. Each takes a word and
 * calls the host's `leaf`, and `all` calls every one of them. */
#ifndef GATE_T_HOST_FRAMES_H
#define GATE_T_HOST_FRAMES_H

static const char frames_text[] =
    "import func @leaf(i64) -> i64\n"
    "global @own i64 = 1 thread_local\n"

    /* More values live across a call than there are callee-saved registers. */
    "export func @crowded(i64 %n) -> i64 noinline {\n"
    "    %a = opaque i64 %n\n %b = opaque i64 %a\n %c = opaque i64 %b\n %d = opaque i64 %c\n"
    "    %e = opaque i64 %d\n %f = opaque i64 %e\n %g = opaque i64 %f\n"
    "    %got = call @leaf(%n)\n"
    "    %sum = call @wide(%got, %a, %b, %c, %d, %e, %f, %g, %n)\n"
    "    %more = add i64 %sum, %a\n"
    "    return %more\n"
    "}\n"
    "export func @wide(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i)"
    " -> i64 noinline {\n"
    "    %got = call @leaf(%i)\n"
    "    %sum = add i64 %got, %h\n"
    "    return %sum\n"
    "}\n"

    /* There is code after an epilogue, and one of them ends in a jump. */
    "export func @exits(i64 %n) -> i64 noinline {\n"
    "    switch i64 %n, late\n case 0, early\n case 1, tail\n"
    "early:\n"
    "    return 7\n"
    "tail:\n"
    "    %first = call @leaf(%n)\n"
    "    %both = add i64 %first, %n\n"
    "    tail_call @leaf(%both)\n"
    "late:\n"
    "    %got = call @crowded(%n)\n"
    "    %sum = mul i64 %got, %n\n"
    "    return %sum\n"
    "}\n"

#define THROUGH_MEMORY(name, place)                                                                \
    "export func @" name "(i64 %n) -> i64 noinline {\n"                                            \
    "    %size = mul i64 %n, 5000\n"                                                               \
    "    %place = " place "\n"                                                                     \
    "    %hidden = opaque ptr %place\n"                                                            \
    "    %got = call @exits(%n)\n"                                                                 \
    "    %bits = ptrtoint ptr %hidden to i64\n"                                                    \
    "    %sum = xor i64 %got, %bits\n"                                                             \
    "    return %sum\n"                                                                            \
    "}\n"
    // clang-format off
    THROUGH_MEMORY("large", "slot [70000 x i8]")
    THROUGH_MEMORY("two_pages", "slot [9000 x i8]")
    THROUGH_MEMORY("aligned", "slot [64 x i8] align(256)")
    THROUGH_MEMORY("dynamic", "alloca %size")
    // clang-format on

    "export func @all(i64 %n) -> i64 {\n"
    "    %own = load i64 @own volatile\n"
    "    call @large(%n)\n call @two_pages(%n)\n call @aligned(%n)\n call @dynamic(%n)\n"
    "    %sum = add i64 %own, %n\n"
    "    return %sum\n"
    "}\n";

#endif
