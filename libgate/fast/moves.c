/* Orders moves that are meant to happen all at once, in linear time. A place is written once
 * nothing is left to read it; what remains after that are cycles, each of which SCRATCH breaks. */
#include "fast/registers.h"

void moves_add(struct compiler *c, place_id to, gate_id value)
{
    struct move move = {to, 0, value};
    if (!c->values[value].is_remade)
        move = (struct move){to, place_of(c, value), 0};
    if (move.from == to)
        return;
    vec_push(c->arena, &c->moves, move);
    if (move.from) {
        c->places.items[to].source = move.from;
        c->places.items[move.from].readers++;
    }
}

/* Writes a place if it is ready, then its source if that has made it ready, and so on. */
static void run_chain(struct compiler *c, place_id to)
{
    struct place *places = c->places.items;
    for (place_id from; (from = places[to].source) && !places[to].readers; to = from) {
        machine_move(c, to, from);
        places[to].source = 0;
        places[from].readers--;
    }
}

static void run_cycle(struct compiler *c, place_id first)
{
    struct place *places = c->places.items;
    place_id from = places[first].source;
    machine_move(c, SCRATCH, from);
    places[first].source = 0;
    places[from].readers--;
    run_chain(c, from);
    machine_move(c, first, SCRATCH);
}

void moves_run(struct compiler *c)
{
    const struct move *moves = c->moves.items;
    for (uint32_t i = 0; i < c->moves.count; i++)
        run_chain(c, moves[i].to);
    for (uint32_t i = 0; i < c->moves.count; i++)
        if (c->places.items[moves[i].to].source)
            run_cycle(c, moves[i].to);
    for (uint32_t i = 0; i < c->moves.count; i++)
        if (moves[i].remade)
            machine_remake(c, moves[i].to, moves[i].remade);
    c->moves.count = 0;
}
