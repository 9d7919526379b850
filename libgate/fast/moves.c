/* Orders moves that are meant to happen all at once, in linear time. A location is written once
 * nothing is left to read it; what remains after that are cycles. SCRATCH breaks each, or for a
 * value that is too large for it, a spill slot. */
#include "fast/registers.h"

void moves_add(struct compiler *c, location_id to, gate_id value)
{
    struct move move = {to, must_rematerialize(c, value) ? 0 : location_of(c, value), value};
    trace_event(c, EVENT_READ, to, value);
    if (move.from == to)
        return;
    vec_push(c->arena, &c->moves, move);
    if (move.from) {
        c->locations.items[to].source = move.from;
        c->locations.items[to].size = size_of(c, value);
        c->locations.items[move.from].readers++;
    }
}

/* Writes a location if it is ready, then its source if that has made it ready, and so on. */
static void run_chain(struct compiler *c, location_id to)
{
    struct location *locations = c->locations.items;
    for (location_id from; (from = locations[to].source) && !locations[to].readers; to = from) {
        move_sized(c, to, from, locations[to].size);
        locations[to].source = 0;
        locations[from].readers--;
    }
}

static void run_cycle(struct compiler *c, location_id first)
{
    uint32_t size = c->locations.items[first].size;
    location_id aside = size > STACK_WORD ? frame_swap_slot(c) : SCRATCH;
    struct location *locations = c->locations.items;
    location_id from = locations[first].source;
    move_sized(c, aside, from, size);
    locations[first].source = 0;
    locations[from].readers--;
    run_chain(c, from);
    move_sized(c, first, aside, size);
}

void moves_run(struct compiler *c)
{
    const struct move *moves = c->moves.items;
    for (uint32_t i = 0; i < c->moves.count; i++)
        run_chain(c, moves[i].to);
    for (uint32_t i = 0; i < c->moves.count; i++)
        if (c->locations.items[moves[i].to].source)
            run_cycle(c, moves[i].to);
    for (uint32_t i = 0; i < c->moves.count; i++)
        if (!moves[i].from)
            rematerialize(c, moves[i].to, moves[i].value);
    c->moves.count = 0;
    trace_instruction(c);
}
