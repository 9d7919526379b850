/* A forward analysis of what each location is sure to hold. A copy from
 * an earlier round of a loop cannot pass for the present one, since the way into the loop lacks it.
 */
#include "fast/check.h"

#include <string.h>

static struct wrong_read replay(event_vec events, gate_id *holds)
{
    for (const struct event *event = events.items; events.count--; event++) {
        if (event->kind == EVENT_MOVE)
            holds[event->location] = holds[event->operand];
        else if (event->kind == EVENT_WRITE)
            holds[event->location] = event->operand;
        else if (holds[event->location] != event->operand)
            return (struct wrong_read){.location = event->location, .value = event->operand};
    }
    return (struct wrong_read){0};
}

/* Keeps what two paths agree on. Returns whether that is less than before. */
static bool meet(gate_id *known, const gate_id *arriving, uint32_t count)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        has_changed |= known[i] && known[i] != arriving[i];
        known[i] = known[i] == arriving[i] ? known[i] : 0;
    }
    return has_changed;
}

/* What is known only shrinks, so a read that is wrong in one round is wrong in the last. */
struct wrong_read trace_check(const struct trace *trace, const struct block *blocks,
                              uint32_t block_count, uint32_t location_count)
{
    size_t size = location_count * sizeof(gate_id);
    gate_id **entries = NEW_ARRAY(trace->arena, gate_id *, block_count);
    gate_id *holds = arena_alloc(trace->arena, size);
    entries[0] = arena_alloc(trace->arena, size);
    for (bool is_settled = false; !is_settled;) {
        is_settled = true;
        for (block_id id = 0; id < block_count; id++) {
            memcpy(holds, entries[id], size);
            struct wrong_read wrong = replay(trace->blocks[id], holds);
            if (wrong.value)
                return (struct wrong_read){id, wrong.location, wrong.value};
            for (uint32_t i = 0; i < blocks[id].successor_count; i++) {
                block_id next = blocks[id].successors[i];
                if (!entries[next])
                    entries[next] = arena_copy(trace->arena, holds, size);
                else if (meet(entries[next], holds, location_count) && next <= id)
                    is_settled = false;
            }
        }
    }
    return (struct wrong_read){0};
}
