/* The exports of <gate/vm.h>. */
#include "analysis/verify.h"
#include "api/boundary.h"
#include "ir/make.h"
#include "ir/query.h"
#include "ir/typing.h"
#include "lower/runtime.h"
#include "opt/loop_entry.h"

#include <gate/vm.h>
#include <stdio.h>

static stub_id stub_of(gate_module *m, gate_stub stub)
{
    return handle_of_module(m, stub, HANDLE_STUB, m->ir->vm.stubs.count);
}

static gate_stub stub_handle(const gate_module *m, stub_id id)
{
    return handle_make(m->tag, HANDLE_STUB, id);
}

/* All zero, with an error, for a bad handle. */
static struct stub read_stub(gate_module *m, gate_stub stub)
{
    stub_id id = stub_of(m, stub);
    return id ? *stub_at(m->ir, id) : (struct stub){0};
}

bool gate_module_set_glue_layout(gate_module *m, const char *target, uint32_t runtime_table,
                                 uint32_t stub_table, uint32_t current_frame,
                                 uint32_t pending_exception)
{
    ENTER_MODULE(m, false);
    const struct target *found = target ? target_find(target) : m->ir->target;
    if (!found)
        return boundary_fail(m, GATE_ERROR_TARGET, "unknown target %s", target);
    return vm_set_glue_layout(m->ir, found,
                              (struct glue_layout){.runtime_table = runtime_table,
                                                   .stub_table = stub_table,
                                                   .current_frame = current_frame,
                                                   .pending_exception = pending_exception});
}

bool gate_module_set_empty_value(gate_module *m, uint64_t bits)
{
    ENTER_MODULE(m, false);
    /* A variable that was never set has been read as the value of the time. */
    FOR_EACH_SYMBOL(m->ir, id)
        if (symbol_at(m->ir, id)->graph && bits != m->ir->vm.empty)
            return boundary_fail(m, GATE_ERROR_STATE, "it comes too late: the circuit %s is made",
                                 symbol_name(m->ir, id));
    m->ir->vm.empty = bits;
    return true;
}

bool gate_module_set_address_mask(gate_module *m, uint64_t mask)
{
    ENTER_MODULE(m, false);
    return vm_set_address_mask(m->ir, mask);
}

bool gate_module_set_deoptimizer(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, false);
    return vm_set_deoptimizer(m->ir, stub_of(m, stub));
}

bool gate_module_set_invalidation_flag(gate_module *m, gate_symbol flag)
{
    ENTER_MODULE(m, false);
    return vm_set_invalidation_flag(m->ir, symbol_of(m, flag));
}

uint32_t gate_kind_new(gate_module *m, const char *name, uint64_t mask, uint64_t pattern)
{
    ENTER_MODULE(m, 0);
    if (!boundary_check_name(m, name))
        return 0;
    return vm_add_kind(m->ir, (struct kind){name_intern(m->ir, name), mask, pattern});
}

uint32_t gate_module_find_kind(gate_module *m, const char *name)
{
    ENTER_MODULE(m, 0);
    return boundary_check_name(m, name) ? vm_find_kind(m->ir, name_intern(m->ir, name)) : 0;
}

gate_stub gate_stub_new(gate_module *m, const char *name, gate_stub_kind kind, uint32_t index,
                        gate_type signature)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_name(m, name))
        return NULL;
    struct stub stub = {name_intern(m->ir, name), kind, index, .signature = type_of(m, signature)};
    return stub_handle(m, vm_add_stub(m->ir, stub));
}

bool gate_stub_set_regions(gate_module *m, gate_stub stub, uint64_t effects,
                           const gate_region *items, size_t count)
{
    ENTER_MODULE(m, false);
    stub_id id = stub_of(m, stub);
    if (!id || !boundary_check_array(m, items, count, LIMIT_INPUTS))
        return false;
    if (!effects || (effects & ~(uint64_t)EFFECTS_UPDATES))
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "the effects must be reads, writes or both");
    uint64_t untouched = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = handle_of_module(m, items[i], HANDLE_REGION, m->ir->regions.count);
        if (!number)
            return false;
        untouched &= ~(UINT64_C(1) << (number - 1));
    }
    if (effects & GATE_EFFECT_READS)
        stub_at(m->ir, id)->unread = untouched;
    if (effects & GATE_EFFECT_WRITES)
        stub_at(m->ir, id)->unwritten = untouched;
    return true;
}

gate_stub gate_module_find_stub(gate_module *m, const char *name)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_name(m, name))
        return NULL;
    return stub_handle(m, vm_find_stub(m->ir, name_intern(m->ir, name)));
}

size_t gate_module_stub_count(gate_module *m)
{
    ENTER_MODULE(m, 0);
    return m->ir->vm.stubs.count;
}

gate_stub gate_module_stub(gate_module *m, size_t position)
{
    ENTER_MODULE(m, NULL);
    uint32_t count = m->ir->vm.stubs.count;
    if (position < count)
        return stub_handle(m, (stub_id)position + 1);
    boundary_fail(m, GATE_ERROR_ARGUMENT, "no stub %zu among %u", position, count);
    return NULL;
}

const char *gate_stub_name(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, NULL);
    name_id name = read_stub(m, stub).name;
    return name ? name_text(m->ir, name) : NULL;
}

gate_stub_kind gate_stub_get_kind(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, GATE_STUB_INVALID);
    return read_stub(m, stub).kind;
}

uint32_t gate_stub_index(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, 0);
    return read_stub(m, stub).index;
}

gate_type gate_stub_signature(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, NULL);
    return type_handle(m, read_stub(m, stub).signature);
}

gate_symbol gate_stub_symbol(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, NULL);
    return symbol_handle(m, vm_stub_circuit(m->ir, stub_of(m, stub)));
}

bool gate_circuit_set_glue(gate_circuit *c, uint32_t index)
{
    ENTER_CIRCUIT(c, false);
    return vm_set_glue(c->graph, index);
}

bool gate_circuit_set_frame_kind(gate_circuit *c, uint32_t kind)
{
    ENTER_CIRCUIT(c, false);
    c->graph->vm.frame_kind = kind;
    return true;
}

bool gate_circuit_set_entry(gate_circuit *c, bool is_entry)
{
    ENTER_CIRCUIT(c, false);
    c->graph->vm.is_entry = is_entry;
    return true;
}

static gate_ref add_with_values(gate_circuit *c, gate_opcode op, uint32_t payload,
                                const gate_ref *items, size_t count)
{
    const gate_id *values = refs_of(c, 0, items, count);
    if (!values)
        return NULL;
    return circuit_add(
        c,
        &(struct spec){.op = op, .payload = payload, .count = (uint32_t)count, .inputs = values});
}

gate_ref gate_call_stub(gate_circuit *c, gate_stub stub, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    stub_id id = stub_of(c->module, stub);
    return id ? add_with_values(c, GATE_OP_CALL_STUB, id, items, count) : NULL;
}

bool gate_ref_set_site(gate_circuit *c, gate_ref call, uint32_t id)
{
    ENTER_CIRCUIT(c, false);
    struct module *m = c->graph->module;
    gate_id gate = ref_of(c, call);
    if (!gate)
        return false;
    if (!query_call_has(c->graph, gate, GATE_SIGNATURE_COLLECTS))
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT, "expected a `collects` call");
    char digits[sizeof "4294967295"];
    snprintf(digits, sizeof digits, "%u", id);
    struct gate_note *note = graph_edit_note(c->graph, gate);
    note->attributes = attributes_with(m, note->attributes, name_intern(m, VM_SITE_ATTRIBUTE),
                                       name_intern(m, digits));
    return true;
}

uint32_t gate_tail_call_limit(gate_module *m, gate_convention convention, gate_type type)
{
    ENTER_MODULE(m, 0);
    if ((uint32_t)convention > GATE_CONVENTION_HANDLER)
        return boundary_fail(m, GATE_ERROR_ARGUMENT, "unknown convention %d", convention);
    type_id id = type_of(m, type);
    return id ? tail_call_limit(m->ir, convention, id) : 0;
}

gate_ref gate_frame_state(gate_circuit *c, uint32_t id, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    return add_with_values(c, GATE_OP_FRAME_STATE, id, items, count);
}

gate_ref gate_virtual_object(gate_circuit *c, uint32_t id, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    return add_with_values(c, GATE_OP_VIRTUAL_OBJECT, id, items, count);
}

/* Changes a gate that is not pure, if the type rules allow it. */
static bool rewrite_checked(struct graph *g, gate_id id, const struct spec *spec)
{
    struct complaint why;
    if (!typing_check(g, spec, &why))
        return graph_fail(g, why.code, "%s", why.text);
    graph_rewrite(g, id, spec);
    return true;
}

bool gate_ref_set_state(gate_circuit *c, gate_ref call, gate_ref state)
{
    ENTER_CIRCUIT(c, false);
    struct graph *g = c->graph;
    gate_id id = ref_of(c, call);
    gate_id operand = id ? ref_of(c, state) : 0;
    if (!operand)
        return false;
    if (!query_is_collecting_call(g, id) || !vm_is_state(graph_op(g, operand)))
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT,
                             "expected a `collects` call, and a frame state or a virtual object");
    struct arena *scratch = arena_new(g->arena);
    id_vec inputs = {0};
    struct spec spec = graph_spec(g, id, scratch, &inputs);
    inputs.count -= vm_call_state(g, id) || vm_call_object(g, id);
    vec_push(scratch, &inputs, operand);
    spec.inputs = inputs.items;
    spec.count = inputs.count;
    bool is_set = rewrite_checked(g, id, &spec);
    arena_free(scratch);
    return is_set;
}

gate_circuit *gate_circuit_enter_at(gate_circuit *c, const char *name, gate_ref ref,
                                    const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    if (!boundary_check_name(c->module, name) || !circuit_complete(c) || !verify_graph(c->graph))
        return NULL;
    gate_id at = ref_of(c, ref);
    const gate_id *values = at ? refs_of(c, 0, items, count) : NULL;
    symbol_id entry = values ? loop_entry_add(c->graph, name, at, values, (uint32_t)count) : 0;
    return entry ? circuit_handle(c->module, entry) : NULL;
}

/* An empty set is what gate_module_find_kind makes of a misspelt name. */
static bool check_kinds(gate_circuit *c, uint32_t kinds)
{
    return kinds || boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the set of kinds is empty");
}

gate_ref gate_is_kind(gate_circuit *c, gate_ref value, uint32_t kinds)
{
    ENTER_CIRCUIT(c, NULL);
    return check_kinds(c, kinds) ? add_with_values(c, GATE_OP_IS_KIND, kinds, &value, 1) : NULL;
}

static gate_id declare_kinds(gate_circuit *c, gate_id id, uint32_t kinds, struct arena *scratch)
{
    struct graph *g = c->graph;
    const struct opcode_info *info = &opcode_table[graph_op(g, id)];
    if (info->extra != IMMEDIATE_KINDS)
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT,
                             "the value is a %s, expected an arg, load, call or tagged_from",
                             info->name);
    id_vec inputs = {0};
    struct spec spec = graph_spec(g, id, scratch, &inputs);
    spec.extra = kinds;
    if (info->shape == SHAPE_PURE)
        return make_gate(g, &spec);
    return rewrite_checked(g, id, &spec) ? id : 0;
}

gate_ref gate_declare_kinds(gate_circuit *c, gate_ref value, uint32_t kinds)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, value);
    if (!id || !check_kinds(c, kinds))
        return NULL;
    struct arena *scratch = arena_new(c->graph->arena);
    gate_ref declared = ref_handle(c, declare_kinds(c, id, kinds, scratch));
    arena_free(scratch);
    return declared;
}

bool gate_throw(gate_circuit *c, gate_ref value)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = ref_of(c, value);
    return id && circuit_end(c, &(struct spec){.op = GATE_OP_THROW, INPUTS(id)});
}

bool gate_begin_catch(gate_circuit *c, gate_label handler, gate_var exception)
{
    ENTER_CIRCUIT(c, false);
    struct builder *builder = circuit_builder(c);
    label_id label = builder ? label_of(c, handler) : 0;
    var_id var = label ? var_of(c, exception) : 0;
    return var && builder_begin_catch(builder, label, var);
}

bool gate_end_catch(gate_circuit *c)
{
    ENTER_CIRCUIT(c, false);
    struct builder *builder = circuit_builder(c);
    return builder && builder_end_catch(builder);
}
