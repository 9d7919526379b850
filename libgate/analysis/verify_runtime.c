/* The rules of the runtime interface that span a circuit. What may touch a tagged value is a matter
 * of each gate's type rule. */
#include "analysis/verifier.h"
#include "ir/query.h"

enum {
    RUNTIME_FLAGS = GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS,
    PROMISES = GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE,
};

/* What a circuit lacks is reported once, at the first gate that needs it. */
struct needs {
    struct verifier *v;
    bool glue_is_judged;
    uint32_t flags; /* those that the signature has, or that were reported */
};

static const char *flag_name(uint32_t flags)
{
    return flags & GATE_SIGNATURE_COLLECTS ? "collects" : "throws";
}

static void need_glue(struct needs *needs, gate_id id)
{
    const struct graph *g = needs->v->graph;
    if (needs->glue_is_judged)
        return;
    needs->glue_is_judged = true;
    if (!g->vm.glue)
        verifier_fault(needs->v, id, 0, "needs the glue, but the circuit names no argument as it");
    else if (!vm_glue_layout(g->module)->is_set)
        verifier_fault(needs->v, id, 0, "needs the glue, whose layout on %s is not described",
                       g->module->target->triple);
}

static void need_flags(struct needs *needs, gate_id id, uint32_t flags)
{
    uint32_t missing = flags & RUNTIME_FLAGS & ~needs->flags;
    if (missing & GATE_SIGNATURE_COLLECTS)
        verifier_fault(needs->v, id, 0, "may collect, so the circuit must be `collects`");
    if (missing & GATE_SIGNATURE_THROWS)
        verifier_fault(needs->v, id, 0,
                       "may throw with no catch label, so the circuit must be `throws`");
    needs->flags |= missing;
}

static void check_callee(struct verifier *v, gate_id call, uint32_t flags)
{
    const struct module *m = v->graph->module;
    symbol_id callee = query_callee(v->graph, call);
    if (!callee)
        return;
    const struct symbol *symbol = symbol_at(m, callee);
    uint32_t hidden = type_at(m, symbol->type)->flags & RUNTIME_FLAGS & ~flags;
    if (hidden)
        verifier_fault(v, call, 0, "calls %s, which is `%s`, by a signature that is not",
                       symbol_name(m, callee), flag_name(hidden));
    if (flags && (symbol->flags & PROMISES))
        verifier_fault(v, call, 0, "calls %s as `%s`, which is promised to write no memory",
                       symbol_name(m, callee), flag_name(flags));
}

static void check_site(struct verifier *v, gate_id id)
{
    uint32_t site = 0;
    if (!vm_read_site(v->graph, id, &site))
        verifier_fault(v, id, 0, "has an attribute %s that is no 32-bit decimal number",
                       vm_attribute(v->graph, id, VM_SITE_ATTRIBUTE) ? VM_SITE_ATTRIBUTE
                                                                     : VM_COUNTED_ATTRIBUTE);
    if (!vm_read_inlined_at(v->scratch, v->graph, id, &(id_vec){0}))
        verifier_fault(v, id, 0,
                       "has an attribute " VM_INLINED_ATTRIBUTE
                       " that is no list of 32-bit decimal numbers");
}

static void check_call(struct needs *needs, gate_id call)
{
    const struct graph *g = needs->v->graph;
    const struct gate *gate = graph_gate(g, call);
    uint32_t flags = type_at(g->module, query_signature(g, call))->flags & RUNTIME_FLAGS;
    check_callee(needs->v, call, flags);
    /* A tail call has the circuit's own flags, and leaves no frame. */
    if (gate->op == GATE_OP_TAIL_CALL)
        return;
    if (flags || gate->op == GATE_OP_CALL_STUB)
        need_glue(needs, call);
    need_flags(needs, call,
               gate->flags & GATE_FLAG_CAUGHT ? flags & ~GATE_SIGNATURE_THROWS : flags);
    if (flags)
        check_site(needs->v, call);
}

/* A call with a frame state can deoptimise too. */
static void check_guard(struct needs *needs, gate_id guard)
{
    const struct graph *g = needs->v->graph;
    struct module *m = g->module;
    need_glue(needs, guard);
    type_id result = graph_signature(g)->result.type;
    if (!m->vm.deoptimizer)
        verifier_fault(needs->v, guard, 0, "needs a deoptimizer, but the module names none");
    else if (result != TYPE_VOID && !vm_fits_word(m, result))
        verifier_fault(needs->v, guard, 0,
                       "returns what the deoptimizer gives, so the circuit's result must be void "
                       "or a scalar of up to 64 bits");
    else
        need_flags(needs, guard, type_at(m, stub_at(m, m->vm.deoptimizer)->signature)->flags);
    if (graph_op(g, guard) == GATE_OP_GUARD)
        check_site(needs->v, guard);
}

/* Recursion is bounded by LIMIT_NESTING, and repeated fields are looked at once. */
static bool is_all_tagged(const struct module *m, type_id id, bool *known)
{
    const struct type *type = type_at(m, id);
    if (id == TYPE_TAGGED || known[id])
        return true;
    if (!type->holds_tagged)
        return false;
    uint32_t count = type->kind == GATE_TYPE_ARRAY ? 1 : type->count;
    for (uint32_t i = 0; i < count; i++)
        if (!is_all_tagged(m, type_member(m, id, i), known))
            return false;
    return known[id] = true;
}

/* Such a slot becomes a run of roots in the frame. */
static void check_slot(struct verifier *v, gate_id slot, bool **known)
{
    const struct module *m = v->graph->module;
    const struct gate *gate = graph_gate(v->graph, slot);
    if (!type_at(m, gate->payload)->holds_tagged)
        return;
    if (!*known)
        *known = NEW_ARRAY(v->scratch, bool, pool_count(&m->types) + 1);
    if (!is_all_tagged(m, gate->payload, *known))
        verifier_fault(v, slot, 0, "holds tagged values, so it can hold nothing else");
    else if (gate->extra > type_at(m, TYPE_TAGGED)->alignment)
        verifier_fault(v, slot, 0, "holds tagged values, so it cannot be aligned to more than 8");
}

/* The collector could not find its members anywhere else. */
static void check_tuple(struct verifier *v, gate_id id)
{
    static const bool makes[OPCODE_LIMIT] = {
        [GATE_OP_CALL] = true,   [GATE_OP_CALL_STUB] = true, [GATE_OP_CONST] = true,
        [GATE_OP_INSERT] = true, [GATE_OP_SELECT] = true,    [GATE_OP_SELECTOR] = true};
    static const bool takes[OPCODE_LIMIT] = {[GATE_OP_EXTRACT] = true,
                                             [GATE_OP_INSERT] = true,
                                             [GATE_OP_SELECT] = true,
                                             [GATE_OP_SELECTOR] = true,
                                             [GATE_OP_RETURN] = true};
    const struct graph *g = v->graph;
    gate_id culprit = makes[graph_op(g, id)] ? 0 : id;
    FOR_EACH_USE(g, id, use) {
        gate_opcode op = graph_op(g, edge_user(g, use));
        bool is_member = op == GATE_OP_INSERT && edge_index(g, use);
        if (!culprit && edge_is_value(g, use) && (!takes[op] || is_member))
            culprit = edge_user(g, use);
    }
    if (culprit)
        verifier_fault(v, culprit, 0,
                       "has a struct that holds tagged values, which only a call can give and "
                       "`return` can take");
}

/* It becomes an import. */
static void check_inline_only(struct verifier *v)
{
    const struct module *m = v->graph->module;
    const struct symbol *symbol = symbol_at(m, v->graph->symbol);
    if (!(symbol->flags & GATE_SYMBOL_INLINE_ONLY))
        return;
    if (symbol->linkage == GATE_LINKAGE_INTERNAL || symbol->linkage == GATE_LINKAGE_WEAK ||
        vm_stub_circuit(m, vm_find_stub(m, symbol->name)))
        verifier_fault(v, ENTRY_GATE, 0,
                       "is inline_only, so it cannot be internal, weak or a stub");
}

static void check_stub_definition(struct verifier *v)
{
    const struct module *m = v->graph->module;
    const struct symbol *symbol = symbol_at(m, v->graph->symbol);
    stub_id stub = vm_find_stub(m, symbol->name);
    if (!stub || stub_at(m, stub)->kind != GATE_STUB_CIRCUIT)
        return;
    if (stub_at(m, stub)->signature != symbol->type)
        verifier_fault(v, ENTRY_GATE, 0, "defines a stub, whose signature is %s, but is %s itself",
                       type_name(v->graph->module, stub_at(m, stub)->signature),
                       type_name(v->graph->module, symbol->type));
    if (symbol->linkage == GATE_LINKAGE_INTERNAL)
        verifier_fault(v, ENTRY_GATE, 0,
                       "defines a stub, so it cannot be internal: the host needs its address");
}

void verify_runtime(struct verifier *v)
{
    const struct graph *g = v->graph;
    struct needs needs = {.v = v, .flags = graph_signature(g)->flags};
    bool *all_tagged = NULL;
    if (g->is_lowered)
        return;
    check_stub_definition(v);
    check_inline_only(v);
    if (g->vm.is_entry)
        need_glue(&needs, ENTRY_GATE);
    for (uint32_t i = 0; i < v->live.gates.count; i++) {
        gate_id id = v->live.gates.items[i];
        gate_opcode op = graph_op(g, id);
        if (op == GATE_OP_CALL || op == GATE_OP_CALL_STUB || op == GATE_OP_TAIL_CALL)
            check_call(&needs, id);
        else if (op == GATE_OP_SLOT)
            check_slot(v, id, &all_tagged);
        else if (op == GATE_OP_THROW || op == GATE_OP_PENDING || op == GATE_OP_CATCH ||
                 op == GATE_OP_LOAD_STUB)
            need_glue(&needs, id);
        if (op == GATE_OP_THROW)
            need_flags(&needs, id, GATE_SIGNATURE_THROWS);
        if (opcode_shape(op) == SHAPE_EFFECT && vm_state_of(g, id))
            check_guard(&needs, id);
        if (graph_type(g, id) > TYPE_TAGGED && type_is_tuple(g->module, graph_type(g, id)))
            check_tuple(v, id);
    }
}
