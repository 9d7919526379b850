/* The stack protector, for the fast engine; LLVM has its own. A circuit's slots become one, in
 * which arrays and structs lie above scalars, and a canary above all:
 *
 *                                        %all = slot [40 x i8]
 *     %buffer = slot [24 x i8]           %count = offset %all, 0
 *     %count = slot i64          =>      %buffer = offset %all, 8
 *     ...                                store ptr %all + 32, CANARY
 *     return                             ...
 *                                        %found = load ptr %all + 32
 *                                        %is_smashed = ne ptr %found, CANARY
 *                                        branch %is_smashed, smashed, intact
 *                                    smashed:
 *                                        call @__stack_chk_fail()
 *                                        unreachable
 *                                    intact:
 *                                        return
 *
 * `basic` and `strong` both protect every circuit that still has a slot or an `alloca`. */
#include "base/align.h"
#include "ir/chain.h"
#include "ir/codegen.h"
#include "ir/control.h"
#include "ir/make.h"
#include "lower/lower.h"

#include <string.h>

struct member_slot {
    gate_id slot;
    uint64_t offset;
};

struct merged_slot {
    VEC(struct member_slot) members;
    struct extent extent;
};

static void add_slots(struct pass *pass, struct merged_slot *merged, bool aggregates)
{
    const struct graph *g = pass->graph;
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op != GATE_OP_SLOT || gate->flags & FLAG_TEMPORARY || id == g->vm.root_slot ||
            type_is_aggregate(g->module, gate->payload) != aggregates)
            continue;
        /* Even an empty one has an address of its own. */
        const struct type *type = type_at(g->module, gate->payload);
        uint64_t offset =
            extent_append(&merged->extent, type->size ? type->size : 1,
                          gate->extra > type->alignment ? gate->extra : type->alignment);
        vec_push(pass->arena, &merged->members, (struct member_slot){id, offset});
    }
}

static gate_id access_volatile(struct graph *g, gate_id before, struct spec spec)
{
    spec.payload = access_intern(g->module, (struct access){.is_volatile = true});
    return chain_insert(g, before, &spec);
}

/* It is read anew each time, since a copy in the frame could be overwritten too. */
static gate_id read_canary(struct graph *g, gate_id before)
{
    const char *name = g->module->target->canary;
    if (!name)
        return chain_insert(g, before, &(struct spec){GATE_OP_FRAME_ADDRESS, .flags = FLAG_CANARY});
    gate_id address = make_address(g, symbol_import_helper(g->module, name, TYPE_PTR));
    return access_volatile(g, before, (struct spec){GATE_OP_LOAD, TYPE_PTR, INPUTS(address)});
}

static void check_before(struct graph *g, gate_id end, gate_id place)
{
    pass_work_on(g, end);
    gate_id found = access_volatile(g, end, (struct spec){GATE_OP_LOAD, TYPE_PTR, INPUTS(place)});
    gate_id is_smashed = make_binary(g, GATE_OP_NE, found, read_canary(g, end));
    type_id signature = type_plain_function(g->module, TYPE_VOID, NULL, 0);
    gate_id fail = make_address(g, symbol_import_helper(g->module, "__stack_chk_fail", signature));
    if (!is_smashed || !fail)
        return;
    struct open_block intact = control_cut(g, end, end);
    struct open_block smashed = control_branch_off(g, &intact, is_smashed, true);
    make_effect(g, &smashed.depend,
                &(struct spec){GATE_OP_CALL, .payload = signature, INPUTS(fail)});
    make_end(g, smashed.head, smashed.depend, &(struct spec){.op = GATE_OP_UNREACHABLE});
    control_mend(g, intact, end, end);
}

bool protect_stack(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct module *m = g->module;
    const char *kind = codegen_get(m, g->symbol, CODEGEN_STACK_PROTECTOR);
    if (!kind || !codegen_check(m, g->symbol, CODEGEN_STACK_PROTECTOR, &m->error))
        return false;
    struct merged_slot merged = {0};
    add_slots(pass, &merged, false);
    add_slots(pass, &merged, true);
    if (!merged.members.count && !graph_may_have(g, GATE_OP_ALLOCA) && strcmp(kind, "all") != 0)
        return false;

    uint64_t top = extent_append(&merged.extent, m->target->pointer_size, m->target->pointer_size);
    gate_id all = make_slot(g, type_array(m, TYPE_I8, merged.extent.size), merged.extent.alignment);
    gate_id place = make_offset(g, all, (int64_t)top);
    if (!place)
        return false;
    for (uint32_t i = 0; i < merged.members.count && !module_failed(m); i++) {
        struct member_slot member = merged.members.items[i];
        gate_id address = make_offset(g, all, (int64_t)member.offset);
        if (address)
            graph_replace(g, member.slot, address);
    }
    gate_id first = chain_next(g, ENTRY_START);
    gate_id canary = read_canary(g, first);
    access_volatile(g, first, (struct spec){GATE_OP_STORE, INPUTS(place, canary)});
    for (gate_id id = 1, bound = graph_bound(g); id < bound; id++)
        if (graph_op(g, id) == GATE_OP_RETURN || graph_op(g, id) == GATE_OP_TAIL_CALL)
            check_before(g, id, place);
    return true;
}
