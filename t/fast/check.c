/* The checker of the register allocator, on traces with known faults. */
#include "fast/check.h"
#include "../tap.h"

enum {
    R1 = 1,
    R2,
    SLOT,
    LOCATIONS,
    X = 10,
    Y
};

#define MOVE(to, from) {EVENT_MOVE, to, from}
#define WRITE(location, value) {EVENT_WRITE, location, value}
#define READ(location, value) {EVENT_READ, location, value}
#define EVENTS(...)                                                                                \
    {(struct event[]){__VA_ARGS__}, sizeof((struct event[]){__VA_ARGS__}) / sizeof(struct event), 0}
#define GOES_TO(...)                                                                               \
    {.successors = (block_id[]){__VA_ARGS__},                                                      \
     .successor_count = sizeof((block_id[]){__VA_ARGS__}) / sizeof(block_id)}

/* The block with a wrong read, or -1. */
static int find_fault(const struct block blocks[4], event_vec events[4])
{
    struct trace trace = {arena_new_root(), .blocks = events};
    struct wrong_read wrong = trace_check(&trace, blocks, 4, LOCATIONS);
    arena_free(trace.arena);
    return wrong.value ? (int)wrong.block : -1;
}

static void test_join(void)
{
    const struct block diamond[4] = {GOES_TO(1, 2), GOES_TO(3), GOES_TO(3)};
    event_vec events[4] = {EVENTS(WRITE(R1, X)),
                           EVENTS(MOVE(SLOT, R1), WRITE(R1, 0), MOVE(R2, SLOT)),
                           EVENTS(MOVE(R2, R1)), EVENTS(READ(R2, X))};
    tap_is(find_fault(diamond, events), -1, "a value may reach a join by different ways");
    events[3] = (event_vec)EVENTS(READ(R1, X));
    tap_is(find_fault(diamond, events), 3, "a register that one arm destroys is found");
    events[3] = (event_vec)EVENTS(READ(SLOT, X));
    tap_is(find_fault(diamond, events), 3, "so is a slot that one arm does not fill");
}

static void test_loop(void)
{
    const struct block loop[4] = {GOES_TO(1), GOES_TO(2, 3), GOES_TO(1)};
    event_vec events[4] = {EVENTS(WRITE(R1, X)), EVENTS(READ(R1, X), WRITE(R2, Y)),
                           EVENTS(MOVE(SLOT, R2)), EVENTS(READ(R2, Y))};
    tap_is(find_fault(loop, events), -1, "a value may stay in its register around a loop");
    events[2] = (event_vec)EVENTS(MOVE(R1, R2));
    tap_is(find_fault(loop, events), 1, "a fault that shows only in the second round is found");
    events[2] = (event_vec)EVENTS(MOVE(SLOT, R2));
    events[3] = (event_vec)EVENTS(READ(SLOT, Y));
    tap_is(find_fault(loop, events), 3, "so is a copy from the round before");
}

int main(void)
{
    test_join();
    test_loop();
    return tap_done();
}
