/* Turns guards into branches to one exit, which calls the deoptimiser and returns its result.
 *
 *     %state = frame_state 7, %x              branch %c, holds, fails
 *     guard %c, %state              =>    holds:
 *     return 1                                return 1
 *                                         fails:
 *                                             store i64 %values, %x      ; and link the record
 *                                             %y = call_stub leave(%glue, 7, %values, 1)
 *                                             return %y                  ; after unlinking it
 *
 * On the way there, one block for each frame state writes its values to a FRAME_STATE record.
 * The deoptimiser reads them in marks, so it sees what a collection makes of them. */
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/frames.h"
#include "lower/runtime.h"

struct exits {
    struct arena *arena;
    struct graph *g;
    gate_id frame;
    struct open_block exit;
    attributes_id site; /* a guard's, which number the call of the deoptimiser */
    id_vec headers;     /* the count and the id, for each way into the exit */
    struct map writers; /* from a frame state to the merge that heads its block */
};

static gate_id to_word(struct graph *g, gate_id value)
{
    return graph_type(g, value) == TYPE_TAGGED ? value : make_to_word(g, value, TYPE_I64);
}

static gate_id from_word(struct graph *g, gate_id before, gate_id word, type_id type)
{
    if (graph_type(g, word) == type)
        return word;
    if (type == TYPE_TAGGED)
        return chain_insert(g, before, &(struct spec){.op = GATE_OP_TAGGED_FROM, INPUTS(word)});
    if (graph_type(g, word) == TYPE_TAGGED)
        word = chain_insert(g, before, &(struct spec){.op = GATE_OP_TAGGED_BITS, INPUTS(word)});
    return make_from_word(g, word, type);
}

static void write_state(struct exits *exits, gate_id before, gate_id state)
{
    struct graph *g = exits->g;
    uint32_t count = graph_value_count(g, state);
    uint64_t roots = 0;
    for (uint32_t i = 0; i < count; i++) {
        gate_id value = graph_value(g, state, i);
        chain_store(g, before, frame_word(g, exits->frame, i), to_word(g, value));
        roots |= (uint64_t)(graph_type(g, value) == TYPE_TAGGED) << i % FRAME_MARKS_PER_WORD;
        if ((i + 1) % FRAME_MARKS_PER_WORD == 0 || i + 1 == count) {
            gate_id marks = frame_word(g, exits->frame, count + i / FRAME_MARKS_PER_WORD);
            chain_store(g, before, marks, make_int(g, TYPE_I64, roots));
            roots = 0;
        }
    }
    frame_reserve(g, exits->frame,
                  count + (count + FRAME_MARKS_PER_WORD - 1) / FRAME_MARKS_PER_WORD);
    gate_id header = frame_count_and_site(g, count, graph_gate(g, state)->payload);
    vec_push(exits->arena, &exits->headers, header);
}

/* The values of a state dominate each guard that has it, and so the block where those meet. */
static gate_id writer_of(struct exits *exits, gate_id state)
{
    gate_id known = map_get(&exits->writers, state);
    if (known)
        return known;
    struct open_block block = control_open_merge(exits->g);
    write_state(exits, control_jump(exits->g, block, exits->exit.head), state);
    map_put(exits->arena, &exits->writers, state, block.head);
    return block.head;
}

static void lower_guard(struct exits *exits, struct located_effect guard)
{
    struct graph *g = exits->g;
    pass_work_on(g, guard.effect);
    gate_id writer = writer_of(exits, graph_value(g, guard.effect, 1));
    struct open_block block = control_cut(g, guard.effect, guard.end);
    control_jump(g, control_branch_off(g, &block, graph_value(g, guard.effect, 0), false), writer);
    control_mend(g, block, guard.effect, guard.end);
    chain_remove(g, guard.effect, 0);
}

static gate_id call_deoptimizer(struct exits *exits, gate_id before, gate_id header)
{
    struct graph *g = exits->g;
    gate_id high = make_binary(g, GATE_OP_LSHR, header, make_int(g, TYPE_I64, 32));
    gate_id id = make_resize(g, high, TYPE_I32, false);
    gate_id count = make_resize(g, header, TYPE_I32, false);
    gate_id values = frame_word(g, exits->frame, 0);
    frame_link(g, before, exits->frame, &(struct frame_header){.layout = FRAME_STATE, header});
    gate_id call = chain_insert(g, before,
                                &(struct spec){.op = GATE_OP_CALL_STUB,
                                               .payload = g->module->vm.deoptimizer,
                                               INPUTS(runtime_glue(g, 0), id, values, count)});
    frame_unlink(g, before, exits->frame);
    if (call)
        graph_edit_note(g, call)->attributes = exits->site;
    if (!call || !query_call_has(g, call, GATE_SIGNATURE_THROWS))
        return call;
    /* The usual early return would leave the record linked. */
    graph_gate(g, call)->flags |= GATE_FLAG_CAUGHT;
    gate_id pending = chain_insert(g, before, &(struct spec){.op = GATE_OP_PENDING});
    return make_select(g, pending, make_zero(g, graph_type(g, call)), call);
}

static void finish_exit(struct exits *exits)
{
    struct graph *g = exits->g;
    gate_id header = make_gate(g, &(struct spec){.op = GATE_OP_SELECTOR,
                                                 .type = TYPE_I64,
                                                 .count = exits->headers.count,
                                                 .inputs = exits->headers.items});
    type_id type = graph_signature(g)->result.type;
    gate_id end = runtime_return_zero(g, exits->exit);
    if (!end)
        return;
    gate_id result = call_deoptimizer(exits, end, header);
    if (result && type != TYPE_VOID)
        graph_set_input(g, end, graph_first_value(g, end), from_word(g, end, result, type));
}

static bool is_guard(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_GUARD;
}

bool lower_guards(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct arena *arena = pass->arena;
    located_vec guards = runtime_find_effects(arena, g, is_guard);
    if (!guards.count)
        return false;
    struct exits exits = {.arena = arena, .g = g, .frame = frame_new(g)};
    exits.site = graph_note(g, guards.items[0].effect).attributes;
    exits.exit = control_open_merge(g);
    /* The selector's first input is its join. */
    vec_push(arena, &exits.headers, exits.exit.head);
    for (uint32_t i = 0; i < guards.count; i++)
        lower_guard(&exits, guards.items[i]);
    finish_exit(&exits);
    return true;
}
