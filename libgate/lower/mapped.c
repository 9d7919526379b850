/* A caller that links no frame is found only from its callee's frame, through a return address.
 * A walk that meets an address without a map must know that no such caller lies beyond it. So a
 * call is mapped only where all of this is certain:
 *
 * - The callee is a circuit of this module that makes no tail call. What a pointer or a table holds
 *   may be C, or code with leave frames, or of a unit whose maps are missing. So a stub is tested:
 *
 *       call_stub s(%g)    =>    if the table holds @s:  call @s(%g), mapped
 *                                else:                   call_stub s(%g), with a linked frame
 *
 * - The callee has a frame on the caller's glue whenever the host runs.
 * - LLVM addresses the caller's frame from the stack or frame pointer. With an `alloca` it may use
 *   a third register, which a walk cannot recover.
 *
 * A run of mapped frames thus lies within one unit. The linked frame from which it starts names the
 * unit's marker, and a walker that does not know the marker fails. */
#include "lower/mapped.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"
#include "opt/sites.h"

struct traits {
    bool may_be_caller;
    bool may_be_callee;
};

struct mapped_plan {
    struct traits *traits; /* by symbol */
    symbol_id marker;
};

/* Statepoints pass plain scalars, which the C ABI leaves as they are. */
static bool suits_statepoint(const struct module *m, const struct type *signature)
{
    if (signature->flags & (GATE_SIGNATURE_VARIADIC | GATE_SIGNATURE_RETURNS_TWICE))
        return false;
    for (uint32_t i = 0; i < signature->count; i++)
        if (!vm_fits_word(m, signature->members[i].type) || signature->members[i].pointee)
            return false;
    return signature->result.type == TYPE_VOID || vm_fits_word(m, signature->result.type);
}

static struct traits study(struct graph *g)
{
    struct module *m = g->module;
    bool moves_stack = g->vm.inherits_alloca || runtime_moves_stack(g);
    /* LLVM could bring the `alloca` into a circuit that has mapped calls. */
    if (moves_stack)
        runtime_keep_native_frame(g);
    if (!g->vm.glue || g->vm.is_inlined_late)
        return (struct traits){0};
    return (struct traits){
        .may_be_caller = !moves_stack,
        .may_be_callee = symbol_at(m, g->symbol)->linkage != GATE_LINKAGE_WEAK &&
                         suits_statepoint(m, graph_signature(g)) &&
                         !query_has_gate(g, GATE_OP_TAIL_CALL) && !sites_has_unrecorded_call(g),
    };
}

static symbol_id known_callee(const struct graph *g, gate_id call)
{
    if (graph_op(g, call) == GATE_OP_CALL_STUB)
        return vm_stub_circuit(g->module, graph_gate(g, call)->payload);
    return query_callee(g, call);
}

symbol_id mapped_callee(const struct mapped_plan *plan, const struct graph *g, gate_id call)
{
    symbol_id callee = known_callee(g, call);
    if (!callee || !plan->traits[g->symbol].may_be_caller || !plan->traits[callee].may_be_callee)
        return 0;
    const struct symbol *symbol = symbol_at(g->module, callee);
    if (query_signature(g, call) != symbol->type || !query_passes_glue(g, call, symbol->graph))
        return 0;
    return callee;
}

/* Copies a `call_stub` to the end of a block: as it is, or with a `callee` as a direct call. */
static gate_id copy_call(struct arena *arena, struct graph *g, struct open_block *block,
                         gate_id call, gate_id callee)
{
    id_vec values = {0};
    if (callee)
        vec_push(arena, &values, callee);
    for (uint32_t i = 0; i < graph_value_count(g, call); i++)
        vec_push(arena, &values, graph_value(g, call, i));
    struct spec spec = {.op = callee ? GATE_OP_CALL : GATE_OP_CALL_STUB,
                        .payload = callee ? query_signature(g, call) : graph_gate(g, call)->payload,
                        .count = values.count,
                        .inputs = values.items};
    gate_id copy = make_effect(g, &block->depend, &spec);
    attributes_id site = graph_note(g, call).attributes;
    if (copy)
        graph_edit_note(g, copy)->attributes = site;
    return copy;
}

static void split_stub_call(struct arena *arena, struct graph *g, gate_id call, gate_id end)
{
    struct module *m = g->module;
    pass_work_on(g, call);
    gate_id circuit = make_address(g, known_callee(g, call));
    gate_id entry = runtime_glue(g, vm_stub_offset(m, graph_gate(g, call)->payload));
    gate_id held = runtime_load(g, call, TYPE_PTR, entry, vm_table_access(m));
    struct open_block own = control_cut(g, call, end);
    struct open_block other =
        control_branch_off(g, &own, make_binary(g, GATE_OP_EQ, held, circuit), false);
    gate_id direct = copy_call(arena, g, &own, call, circuit);
    gate_id indirect = copy_call(arena, g, &other, call, 0);

    struct open_block after = control_open_merge(g);
    control_jump(g, own, after.head);
    control_jump(g, other, after.head);
    control_mend(g, after, call, end);
    struct spec result = {GATE_OP_SELECTOR, graph_type(g, call),
                          INPUTS(after.head, direct, indirect)};
    chain_remove(g, call, result.type == TYPE_VOID ? 0 : graph_add(g, &result));
}

void mapped_split_stub_calls(struct arena *arena, const struct mapped_plan *plan, struct graph *g)
{
    located_vec calls = runtime_find_effects(arena, g, query_is_collecting_call);
    for (uint32_t i = 0; i < calls.count; i++) {
        gate_id call = calls.items[i].effect;
        if (graph_op(g, call) == GATE_OP_CALL_STUB && mapped_callee(plan, g, call))
            split_stub_call(arena, g, call, calls.items[i].end);
    }
}

/* LLVM lists only functions with a statepoint, and its passes may remove any of the user's. So the
 * marker is a circuit of its own, which never runs: it calls its argument. */
static symbol_id add_marker(struct module *m)
{
    type_id signature = type_plain_function(m, TYPE_VOID, &(type_id){TYPE_PTR}, 1);
    symbol_id marker = symbol_add_unique(m, GATE_SYMBOL_CIRCUIT, "gate.unit", signature);
    if (!marker)
        return 0;
    struct graph *g = symbol_at(m, marker)->graph;
    runtime_keep_native_frame(g);
    gate_id end = runtime_return_zero(g, (struct open_block){ENTRY_GATE, ENTRY_START});
    chain_insert(g, end,
                 &(struct spec){.op = GATE_OP_CALL,
                                .flags = FLAG_STATEPOINT,
                                .payload = type_plain_function(m, TYPE_VOID, NULL, 0),
                                INPUTS(make_arg(g, 0))});
    g->vm.root_slot = make_temporary(g, TYPE_I64, 0);
    chain_insert(g, end, &(struct spec){.op = GATE_OP_OPAQUE, INPUTS(g->vm.root_slot)});
    return marker;
}

static bool mark_callees(const struct mapped_plan *plan, const struct graph *g)
{
    bool found = false;
    FOR_EACH_GATE(g, id) {
        symbol_id callee =
            query_call_has(g, id, GATE_SIGNATURE_COLLECTS) ? mapped_callee(plan, g, id) : 0;
        if (callee) {
            symbol_at(g->module, callee)->graph->vm.has_mapped_callers = true;
            found = true;
        }
    }
    return found;
}

/* Also sets `has_mapped_callers` on the circuits. */
bool plan_stack_maps(struct pass *pass)
{
    struct module *m = pass->module;
    struct arena *arena = pass->arena;
    if (!m->target->has_stack_maps)
        return module_fail(m, GATE_ERROR_UNSUPPORTED,
                           "%s has no stack maps; leave frames work on every target",
                           m->target->triple);
    struct mapped_plan *plan = pass->plans->stack_maps = NEW(arena, struct mapped_plan);
    plan->traits = NEW_ARRAY(arena, struct traits, m->symbols.count + 1);
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph)
            plan->traits[id] = study(symbol_at(m, id)->graph);
    bool has_maps = false;
    FOR_EACH_SYMBOL(m, id)
        if (plan->traits[id].may_be_caller)
            has_maps |= mark_callees(plan, symbol_at(m, id)->graph);
    plan->marker = has_maps ? add_marker(m) : 0;
    return has_maps;
}

symbol_id mapped_marker(const struct mapped_plan *plan)
{
    return plan->marker;
}
