/* Turns each `trap_if` into a branch, and has all the traps of one code share a call of whatever
 * handles them. With backtraces, a selector tells that call where control came from:
 *
 *                                  branch %bad, fails, next
 *     trap_if 300, %bad        next:
 *     ...                =>        ...
 *     trap 300                     jump fails
 *                              fails:
 *                                  call @gate.trap(300, 0)
 *                                  trap 300 */
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/lower.h"

struct shared_trap {
    gate_id join;
    gate_id position; /* a selector, or 0 */
};

struct lowering {
    struct pass *pass;
    struct graph *g;
    struct map by_code; /* the place among those below, plus one */
    VEC(struct shared_trap) shared;
};

/* An object has a weak circuit of the helper's name, which is just the trap instruction. A linker
 * leaves it at that, and a JIT that loads the object puts its own helper there. 0 if the module has
 * taken the name. */
static symbol_id trap_stub(struct module *m, type_id signature, gate_engine engine)
{
    if (m->trap_stub || symbol_find(m, LOWER_TRAP_HELPER))
        return m->trap_stub;
    m->trap_stub = symbol_add(m, GATE_SYMBOL_CIRCUIT, LOWER_TRAP_HELPER, signature);
    struct symbol *stub = symbol_at(m, m->trap_stub);
    stub->graph->engine = engine;
    stub->linkage = GATE_LINKAGE_WEAK;
    stub->flags = GATE_SYMBOL_HIDDEN | GATE_SYMBOL_COLD | GATE_SYMBOL_NOINLINE;
    make_gate(stub->graph, &(struct spec){GATE_OP_TRAP, .payload = GATE_TRAP_UNREACHABLE,
                                          INPUTS(ENTRY_GATE, ENTRY_START)});
    return m->trap_stub;
}

static void record_backtrace(struct graph *g, struct open_block *block, gate_id position)
{
    struct module *m = g->module;
    type_id signature = type_plain_function(m, TYPE_VOID, (type_id[]){TYPE_I32}, 1);
    gate_id helper = make_address(g, symbol_find_or_import(m, LOWER_BACKTRACE_HELPER, signature));
    make_effect(g, &block->depend,
                &(struct spec){GATE_OP_CALL, .flags = FLAG_PASSES_POSITION, .payload = signature,
                               INPUTS(helper, position)});
}

static void call_handler(struct lowering *l, struct open_block *block, uint32_t code,
                         gate_id position)
{
    struct graph *g = l->g;
    struct module *m = g->module;
    if (m->trap_handler && position) {
        record_backtrace(g, block, position);
        position = 0;
    }
    uint32_t count = m->trap_handler ? 1 : 2;
    type_id signature = type_plain_function(m, TYPE_VOID, (type_id[]){TYPE_I32, TYPE_I32}, count);
    symbol_id handler = m->trap_handler ? m->trap_handler
                        : l->pass->settings->in_process
                            ? symbol_find_or_import(m, LOWER_TRAP_HELPER, signature)
                            : trap_stub(m, signature, g->engine);
    if (!handler)
        return;
    gate_id inputs[] = {make_address(g, handler), make_int(g, TYPE_I32, code),
                        position ? position : make_zero(g, TYPE_I32)};
    make_effect(g, &block->depend,
                &(struct spec){GATE_OP_CALL, .flags = position ? FLAG_PASSES_POSITION : 0,
                               .payload = signature, .count = 1 + count, .inputs = inputs});
}

static struct shared_trap shared_trap(struct lowering *l, uint32_t code)
{
    struct graph *g = l->g;
    uint64_t known = map_get(&l->by_code, code);
    if (known)
        return l->shared.items[known - 1];
    struct open_block block = control_open_merge(g);
    struct shared_trap shared = {block.head, 0};
    if (g->module->keeps_inlined_frames)
        shared.position =
            graph_add(g, &(struct spec){GATE_OP_SELECTOR, TYPE_I32, INPUTS(block.head)});
    call_handler(l, &block, code, shared.position);
    make_end(g, block.head, block.depend, &(struct spec){GATE_OP_TRAP, .payload = code});
    vec_push(l->pass->arena, &l->shared, shared);
    if (!l->pass->settings->debug) /* a debugger should show each trap's own line */
        map_put(l->pass->arena, &l->by_code, code, l->shared.count);
    return shared;
}

static void jump_to_trap(struct lowering *l, struct open_block from, uint32_t code)
{
    struct graph *g = l->g;
    struct shared_trap shared = shared_trap(l, code);
    control_jump(g, from, shared.join);
    if (!shared.position)
        return;
    graph_append_input(g, shared.position, make_int(g, TYPE_I32, g->source));
    vec_push(g->module->arena, &g->module->trap_sources, g->source);
}

static void lower_condition(struct lowering *l, gate_id id, gate_id end)
{
    struct graph *g = l->g;
    uint128 known;
    if (!query_bits(g, graph_value(g, id, 0), &known) || known) {
        pass_work_on(g, id);
        struct open_block block = control_cut(g, id, end);
        struct open_block failing = control_branch_off(g, &block, graph_value(g, id, 0), true);
        jump_to_trap(l, failing, graph_gate(g, id)->payload);
        control_mend(g, block, id, end);
    }
    chain_remove(g, id, 0);
}

bool lower_traps(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct lowering l = {pass, .g = g};
    if (g->symbol == g->module->trap_stub)
        return false;
    for (gate_id end = 1, bound = graph_bound(g); end < bound; end++) {
        if (!graph_op(g, end) || graph_shape(g, end) != SHAPE_END)
            continue;
        gate_id start = control_start(g, graph_input(g, end, 0));
        for (gate_id id = chain_next(g, start), next; id != end; id = next) {
            next = chain_next(g, id);
            if (graph_op(g, id) == GATE_OP_TRAP_IF)
                lower_condition(&l, id, end);
        }
        if (graph_op(g, end) == GATE_OP_TRAP) {
            pass_work_on(g, end);
            jump_to_trap(&l, control_cut(g, end, end), graph_gate(g, end)->payload);
            graph_erase(g, end);
        }
    }
    return true;
}
