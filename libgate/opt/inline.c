/* Replaces one call by a copy of its callee. */
#include "opt/inline.h"

#include "ir/chain.h"
#include "ir/codegen.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "ir/remap.h"
#include "opt/copy.h"
#include "opt/nest.h"

enum {
    CALL_COST = 3
};

/* These gates mean something else in another circuit's frame. */
static const char *const obstacles[OPCODE_LIMIT] = {
    [GATE_OP_TAIL_CALL] = "it has a tail call",
    [GATE_OP_VA_START] = "it has a va_start",
    [GATE_OP_ALLOCA] = "it has an alloca",
    [GATE_OP_STACK_RESTORE] = "it has a stack_restore",
    [GATE_OP_FRAME_ADDRESS] = "it asks for its frame address",
    [GATE_OP_STACK_POINTER] = "it asks for its stack pointer",
};

static const char *symbol_obstacle(const struct graph *g)
{
    const struct module *m = g->module;
    const struct symbol *symbol = symbol_at(m, g->symbol);
    stub_id stub = vm_find_stub(m, symbol->name);
    if (symbol->linkage == GATE_LINKAGE_WEAK)
        return "it is weak";
    if (stub && vm_stub_circuit(m, stub) == g->symbol)
        return "it is a stub";
    if (g->vm.is_entry)
        return "it pushes an entry frame";
    if ((graph_signature(g)->flags & GATE_SIGNATURE_RETURNS_TWICE) || query_calls_returns_twice(g))
        return "it returns twice, or calls a function that does";
    return NULL;
}

static uint32_t cost_of(const struct gate *gate)
{
    if (gate->op == GATE_OP_CALL || gate->op == GATE_OP_CALL_STUB)
        return CALL_COST + gate->input_count / 2;
    if (gate->op == GATE_OP_BRANCH || gate->op == GATE_OP_CASE)
        return 1;
    enum shape shape = opcode_shape(gate->op);
    return shape == SHAPE_SELECTOR || (shape == SHAPE_EFFECT && gate->op != GATE_OP_WATCH) ||
           (shape == SHAPE_PURE && gate->input_count);
}

/* The processor decides in which registers a vector travels, alone or as a member. */
static bool may_pass_vectors(const struct graph *g, gate_id call)
{
    bool is_found =
        graph_type(g, call) != TYPE_VOID && !type_is_scalar(g->module, graph_type(g, call));
    for (uint32_t i = 0; i < graph_value_count(g, call); i++)
        is_found |= !type_is_scalar(g->module, graph_type(g, graph_value(g, call, i)));
    return is_found;
}

struct callee inline_study(const struct graph *g)
{
    struct callee callee = {.graph = g, .obstacle = symbol_obstacle(g)};
    uint32_t returns = 0;
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        callee.cost += cost_of(gate);
        if (gate->op == GATE_OP_RETURN)
            callee.only_return = returns++ ? 0 : id;
        if (opcode_shape(gate->op) < SHAPE_EFFECT)
            continue;
        callee.catches |= (gate->flags & GATE_FLAG_CAUGHT) != 0;
        callee.has_states |= gate->op == GATE_OP_FRAME_STATE;
        callee.lacks_states |= g->vm.glue && query_is_collecting_call(g, id) &&
                               !vm_call_state(g, id) && !vm_call_object(g, id);
        callee.has_watches |= gate->op == GATE_OP_WATCH;
        callee.passes_vectors |= gate->op == GATE_OP_CALL && may_pass_vectors(g, id);
        if (obstacles[gate->op])
            callee.obstacle = obstacles[gate->op];
        if (gate->op != GATE_OP_SLOT)
            continue;
        callee.frame_size += type_at(g->module, gate->payload)->size;
        if (type_at(g->module, gate->payload)->holds_tagged)
            callee.obstacle = "it has a slot that is a root";
    }
    return callee;
}

static gate_id argument(const struct graph *g, gate_id call, uint32_t index)
{
    return graph_value(g, call, 1 + index);
}

const char *inline_codegen_obstacle(const struct graph *g, const struct callee *callee)
{
    const struct module *m = g->module;
    symbol_id id = callee->graph->symbol;
    uint32_t outer = symbol_at(m, g->symbol)->flags;
    uint32_t inner = symbol_at(m, id)->flags;
    if (inner & ~outer & GATE_SYMBOL_NO_BUILTIN)
        return "it is no_builtin, and the caller is not";
    if (!codegen_has_features_of(m, g->symbol, id))
        return "it is for a processor with features that the caller's may lack";
    if (callee->passes_vectors && !codegen_same_processor(m, g->symbol, id))
        return "the caller's processor may pass vectors otherwise";
    if (!codegen_has_hardening_of(m, g->symbol, id))
        return "it asks for hardening that the caller lacks";
    return NULL;
}

static bool members_agree(struct member a, struct member b)
{
    return a.type == b.type && !((a.flags ^ b.flags) & ~GATE_PARAM_NOALIAS) &&
           a.alignment == b.alignment && a.pointee == b.pointee;
}

bool inline_signatures_agree(const struct module *m, type_id call, type_id circuit)
{
    const struct type *a = type_at(m, call);
    const struct type *b = type_at(m, circuit);
    bool agree = a->convention == b->convention && a->flags == b->flags && a->count == b->count &&
                 a->fixed == b->fixed && members_agree(a->result, b->result);
    for (uint32_t i = 0; agree && call != circuit && i < a->count; i++)
        agree = members_agree(a->members[i], b->members[i]);
    return agree;
}

const char *inline_obstacle(const struct graph *g, gate_id call, const struct callee *callee)
{
    const struct graph *body = callee->graph;
    const struct type *signature = graph_signature(body);
    if (callee->obstacle)
        return callee->obstacle;
    gate_id state = vm_call_state(g, call);
    if (!inline_signatures_agree(g->module, query_signature(g, call),
                                 symbol_at(g->module, body->symbol)->type) ||
        graph_value_count(g, call) != 1 + signature->count + (state || vm_call_object(g, call)))
        return "the call does not match its signature";
    if (body->vm.glue && !query_passes_glue(g, call, body))
        return "its glue is not the caller's";
    if ((signature->flags & GATE_SIGNATURE_COLLECTS) && body->vm.frame_kind != g->vm.frame_kind)
        return "its frame is of another kind";
    if (callee->has_states && !state)
        return "it has a guard or a frame state, and the call has no frame state";
    if (callee->lacks_states && state)
        return "the call has a frame state, and one of the callee's has none";
    return inline_codegen_obstacle(g, callee);
}

/* What the callee sees of an argument: the value, or for `byval` the address of a copy. */
static gate_id pass_argument(struct graph *g, gate_id call, uint32_t index)
{
    struct member param = type_at(g->module, query_signature(g, call))->members[index];
    if (!(param.flags & GATE_PARAM_BYVAL))
        return argument(g, call, index);
    const struct type *pointee = type_at(g->module, param.pointee);
    gate_id slot =
        make_slot(g, param.pointee, param.alignment > pointee->alignment ? param.alignment : 0);
    gate_id size = make_int(g, TYPE_I32, pointee->size);
    chain_insert(g, call,
                 &(struct spec){GATE_OP_MEMCPY, INPUTS(slot, argument(g, call, index), size)});
    return slot;
}

struct inlining {
    struct graph *graph; /* whose current source is the call's */
    struct remap notes;
};

/* Inlined gates keep their lines. The callee's variables become the caller's, in a scope of their
 * own at the call. Without any, and unless backtraces need it, its gates stand in the call's scope.
 */
static struct inlining begin_inlining(struct arena *arena, struct graph *g,
                                      const struct callee *callee)
{
    struct module *m = g->module;
    scope_id scope = source_at(m, g->source).scope;
    name_id inlined = m->keeps_inlined_frames ? symbol_at(m, callee->graph->symbol)->name : 0;
    bool has_scope = callee->has_watches || inlined;
    if (has_scope)
        scope = scope_add(m, (struct scope){scope, g->source, inlined});
    return (struct inlining){g, {arena, m, m, scope, .flattens = !has_scope}};
}

static void adapt_gate(void *context, struct spec *spec, struct gate_note *note)
{
    struct inlining *inlining = context;
    struct graph *g = inlining->graph;
    bool is_placed = note->source || g->module->keeps_inlined_frames;
    note->source = is_placed ? remap_source(&inlining->notes, note->source) : g->source;
    if (spec->op == GATE_OP_WATCH)
        spec->payload = remap_variable(&inlining->notes, g, spec->payload,
                                       variable_at(g->module, spec->payload)->type);
}

/* Turns the copied returns into jumps to `join`, and gives the value that they return, or 0. */
static gate_id gather_returns(const struct copy *copy, gate_id join)
{
    struct graph *g = copy->to;
    type_id type = graph_signature(copy->from)->result.type;
    gate_id result =
        type == TYPE_VOID ? 0 : graph_add(g, &(struct spec){GATE_OP_SELECTOR, type, INPUTS(join)});
    FOR_EACH_GATE(copy->from, original) {
        gate_id id = copy->map[original];
        if (graph_op(copy->from, original) != GATE_OP_RETURN)
            continue;
        if (result)
            graph_append_input(g, result, graph_value(g, id, 0));
        graph_rewrite(g, id,
                      &(struct spec){GATE_OP_BLOCK, TYPE_VOID,
                                     INPUTS(graph_input(g, id, 0), chain_previous(g, id))});
        graph_append_input(g, join, id);
    }
    return result;
}

/* Takes away a copied return and leaves its block open. Gives the value that it returns, or 0. */
static gate_id reopen_return(struct graph *g, gate_id end, struct open_block *block)
{
    gate_id result = graph_value_count(g, end) ? graph_value(g, end, 0) : 0;
    *block = control_cut(g, end, end);
    graph_erase(g, end);
    return result;
}

bool inline_call(struct arena *arena, struct graph *g, gate_id call, gate_id end,
                 const struct callee *callee)
{
    const struct graph *body = callee->graph;
    if (!(symbol_at(g->module, body->symbol)->flags & GATE_SYMBOL_C_RULES))
        symbol_at(g->module, g->symbol)->flags &= ~(uint32_t)GATE_SYMBOL_C_RULES;
    g->source = graph_note(g, call).source;
    gate_id *arguments = NEW_ARRAY(arena, gate_id, graph_signature(body)->count);
    for (uint32_t i = 0; i < graph_signature(body)->count; i++)
        arguments[i] = pass_argument(g, call, i);

    struct inlining inlining = begin_inlining(arena, g, callee);
    struct copy copy = {g, body, NEW_ARRAY(arena, gate_id, graph_bound(body)), adapt_gate,
                        &inlining};
    struct open_block before = control_cut(g, call, end);
    copy.map[ENTRY_GATE] = before.head;
    copy.map[ENTRY_START] = before.depend;
    FOR_EACH_GATE(body, id) {
        if (graph_op(body, id) == GATE_OP_ARG)
            copy.map[id] = arguments[graph_gate(body, id)->payload];
    }
    gate_id first = graph_bound(g);
    copy_gates(arena, &copy);

    /* An exception that the call catches comes to the same join as the returns. */
    bool is_caught = graph_gate(g, call)->flags & GATE_FLAG_CAUGHT;
    bool joins = is_caught || !callee->only_return;
    struct open_block after = joins ? control_open_merge(g) : before;
    gate_id result = joins ? gather_returns(&copy, after.head)
                           : reopen_return(g, copy.map[callee->only_return], &after);
    if (callee->has_states)
        nest_states(arena, g, first, call);
    if (is_caught)
        nest_exceptions(arena, g, first, after.head, result);
    else if (callee->catches && query_call_has(g, call, GATE_SIGNATURE_THROWS))
        nest_rethrow(g, &after);
    control_mend(g, after, call, end);
    chain_remove(g, call, result);
    return after.head != before.head;
}
