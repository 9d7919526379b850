/* Every id that a circuit holds belongs to its module, so a copy in another module translates each:
 * by structure (types, constants), by name (symbols, regions, stubs), or by copying what it names.
 */
#include "opt/clone.h"

#include "analysis/verify.h"
#include "ir/remap.h"
#include "opt/copy.h"

#include <string.h>

struct cloner {
    struct arena *arena;
    struct module *to;
    const struct module *from;
    struct remap notes;
    struct map types;
    struct map constants;
    struct map symbols;
    id_vec unfilled;     /* originals whose copies have no body or initialiser yet */
    struct graph *graph; /* the copy at hand */
};

static void copy_properties(struct remap *notes, symbol_id to, symbol_id from)
{
    struct symbol *copy = symbol_at(notes->to, to);
    const struct symbol *original = symbol_at(notes->from, from);
    copy->flags = original->flags;
    copy->alignment = original->alignment;
    copy->source = remap_source(notes, original->source);
    copy->attributes = remap_attributes(notes, original->attributes);
}

/* Gives a new circuit the graph and properties of one of the same module. */
static symbol_id duplicate(const struct graph *original, symbol_id id)
{
    struct module *m = original->module;
    if (!id)
        return 0;
    copy_properties(&(struct remap){.to = m, .from = m, .flattens = true}, id, original->symbol);
    struct graph *empty = symbol_at(m, id)->graph;
    symbol_at(m, id)->graph = graph_copy(m, id, original);
    arena_free(empty->arena);
    return id;
}

symbol_id clone_circuit(const struct graph *original, const char *name)
{
    struct module *m = original->module;
    type_id type = symbol_at(m, original->symbol)->type;
    return duplicate(original, symbol_add_unique(m, GATE_SYMBOL_CIRCUIT, name, type));
}

static type_id clone_type(struct cloner *c, type_id id);

static struct member clone_member(struct cloner *c, struct member member)
{
    member.type = clone_type(c, member.type);
    member.pointee = clone_type(c, member.pointee);
    return member;
}

static type_id clone_signature(struct cloner *c, type_id id)
{
    struct signature signature = type_signature(c->from, id);
    struct member *params = NEW_ARRAY(c->arena, struct member, signature.count);
    for (uint32_t i = 0; i < signature.count; i++)
        params[i] = clone_member(c, signature.params[i]);
    signature.params = params;
    signature.result = clone_member(c, signature.result);
    return type_function(c->to, &signature);
}

static type_id rebuild_type(struct cloner *c, type_id id)
{
    const struct type *type = type_at(c->from, id);
    if (type->kind == GATE_TYPE_INT)
        return type_int(c->to, type->bits);
    if (type->kind == GATE_TYPE_VECTOR)
        return type_vector(c->to, clone_type(c, type->element), type->count);
    if (type->kind == GATE_TYPE_ARRAY)
        return type_array(c->to, clone_type(c, type->element), type->count);
    if (type->kind == GATE_TYPE_FUNCTION)
        return clone_signature(c, id);
    type_id *fields = NEW_ARRAY(c->arena, type_id, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = clone_type(c, type->members[i].type);
    return type_struct(c->to, fields, type->count, type->packed);
}

/* This and clone_constant recurse on the nesting of a type, which is limited. */
static type_id clone_type(struct cloner *c, type_id id)
{
    if (id <= TYPE_TAGGED)
        return id;
    if (!map_get(&c->types, id))
        map_put(c->arena, &c->types, id, rebuild_type(c, id));
    return (type_id)map_get(&c->types, id);
}

static symbol_id bind_by_name(struct cloner *c, symbol_id id, type_id type)
{
    const struct symbol *original = symbol_at(c->from, id);
    const char *name = symbol_name(c->from, id);
    symbol_id found = symbol_find(c->to, name);
    if (found && symbol_at(c->to, found)->type != type)
        return module_fail(c->to, GATE_ERROR_TYPE, "%s is %s here, but the circuit needs %s", name,
                           type_name(c->to, symbol_at(c->to, found)->type), type_name(c->to, type));
    if (found)
        return found;
    if (original->linkage == GATE_LINKAGE_INTERNAL)
        return module_fail(c->to, GATE_ERROR_SYMBOL,
                           "%s is internal to its module and is no circuit or constant, so it can "
                           "be neither imported nor copied",
                           name);
    symbol_id import = symbol_add(c->to, GATE_SYMBOL_IMPORT, name, type);
    if (!import)
        return 0;
    copy_properties(&c->notes, import, id);
    if (original->kind == GATE_SYMBOL_IMPORT)
        symbol_at(c->to, import)->linkage = original->linkage;
    return import;
}

static symbol_id adopt(struct cloner *c, symbol_id id, symbol_id copy)
{
    if (!copy)
        return 0;
    copy_properties(&c->notes, copy, id);
    map_put(c->arena, &c->symbols, id, copy);
    vec_push(c->arena, &c->unfilled, id);
    return copy;
}

static symbol_id clone_symbol(struct cloner *c, symbol_id id)
{
    symbol_id copy = (symbol_id)map_get(&c->symbols, id);
    if (copy)
        return copy;
    const struct symbol *original = symbol_at(c->from, id);
    type_id type = clone_type(c, original->type);
    bool is_constant =
        original->kind == GATE_SYMBOL_GLOBAL && (original->flags & GATE_SYMBOL_CONSTANT);
    if (original->linkage != GATE_LINKAGE_INTERNAL || !(original->graph || is_constant))
        return bind_by_name(c, id, type);
    return adopt(c, id, symbol_add_unique(c->to, original->kind, symbol_name(c->from, id), type));
}

static constant_id clone_constant(struct cloner *c, constant_id id);

static constant_id rebuild_constant(struct cloner *c, const struct constant *constant)
{
    type_id type = clone_type(c, constant->type);
    uint32_t count = type_at(c->from, constant->type)->count;
    switch ((enum constant_form)constant->form) {
    case CONSTANT_BITS:
        return constant_scalar(c->to, type, constant_bits(constant));
    case CONSTANT_SYMBOL:
        return constant_symbol(c->to, type, clone_symbol(c, constant->symbol), constant->offset);
    case CONSTANT_ZERO:
        return constant_zero(c->to, type);
    case CONSTANT_BYTES:
        return constant_string(c->to, constant_bytes(constant), count);
    case CONSTANT_LIST:
        break;
    }
    constant_id *items = NEW_ARRAY(c->arena, constant_id, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = clone_constant(c, constant->items[i]);
    return constant_list(c->to, type, items, count);
}

static constant_id clone_constant(struct cloner *c, constant_id id)
{
    if (!map_get(&c->constants, id))
        map_put(c->arena, &c->constants, id, rebuild_constant(c, constant_at(c->from, id)));
    return (constant_id)map_get(&c->constants, id);
}

static uint64_t clone_regions(struct cloner *c, uint64_t regions)
{
    uint64_t copy = 0;
    for (; regions; regions &= regions - 1) {
        name_id name = c->from->regions.items[__builtin_ctzll(regions)];
        copy |= access_region(c->to, remap_name(&c->notes, name));
    }
    return copy;
}

static access_id clone_access(struct cloner *c, access_id id)
{
    struct access access = access_at(c->from, id);
    access.regions = clone_regions(c, access.regions);
    return access_intern(c->to, access);
}

static stub_id clone_stub(struct cloner *c, stub_id id)
{
    struct stub stub = *stub_at(c->from, id);
    stub.name = remap_name(&c->notes, stub.name);
    stub.signature = clone_type(c, stub.signature);
    stub.unread = stub.unread ? ~clone_regions(c, ~stub.unread) : 0;
    stub.unwritten = stub.unwritten ? ~clone_regions(c, ~stub.unwritten) : 0;
    stub_id found = vm_find_stub(c->to, stub.name);
    if (found && memcmp(stub_at(c->to, found), &stub, sizeof stub) != 0)
        return module_fail(c->to, GATE_ERROR_STATE, "the modules describe stub %s differently",
                           name_text(c->to, stub.name));
    return found ? found : vm_add_stub(c->to, stub);
}

static variable_id clone_variable(struct cloner *c, variable_id id)
{
    return remap_variable(&c->notes, c->graph, id, clone_type(c, variable_at(c->from, id)->type));
}

static uint32_t clone_immediate(struct cloner *c, enum immediate kind, uint32_t word)
{
    switch (kind) {
    case IMMEDIATE_TYPE:
        return clone_type(c, word);
    case IMMEDIATE_CONSTANT:
        return clone_constant(c, word);
    case IMMEDIATE_SYMBOL:
        return clone_symbol(c, word);
    case IMMEDIATE_ACCESS:
        return clone_access(c, word);
    case IMMEDIATE_VARIABLE:
        return clone_variable(c, word);
    case IMMEDIATE_STUB:
        return clone_stub(c, word);
    case IMMEDIATE_NONE:
    case IMMEDIATE_NUMBER:
    case IMMEDIATE_WEIGHT:
    case IMMEDIATE_ALIGNMENT:
    case IMMEDIATE_ORDERING:
    case IMMEDIATE_RMW:
    case IMMEDIATE_OPCODE:
    case IMMEDIATE_KINDS:
        break;
    }
    return word;
}

static void adapt_gate(void *context, struct spec *spec, struct gate_note *note)
{
    struct cloner *c = context;
    spec->type = clone_type(c, spec->type);
    spec->payload = clone_immediate(c, opcode_table[spec->op].payload, spec->payload);
    spec->extra = clone_immediate(c, opcode_table[spec->op].extra, spec->extra);
    *note = remap_note(&c->notes, *note);
}

static void clone_body(struct cloner *c, struct graph *g, const struct graph *original)
{
    fault_vec faults = {0};
    if (!verify_collect(c->arena, original, &faults)) {
        module_fail(c->to, GATE_ERROR_VERIFY, "%s: %s", symbol_name(c->from, original->symbol),
                    faults.items[0].message);
        return;
    }
    c->graph = g;
    c->notes.variables = (struct map){0};
    g->vm = original->vm;
    for (uint32_t i = 0; i < original->variables.count; i++)
        clone_variable(c, original->variables.items[i]);
    for (uint32_t i = 0; i < original->params.count; i++) {
        struct param_note note = original->params.items[i];
        note.name = remap_name(&c->notes, note.name);
        note.attributes = remap_attributes(&c->notes, note.attributes);
        *graph_edit_param_note(g, i) = note;
    }
    struct copy copy = {g, copy_clean(c->arena, original),
                        NEW_ARRAY(c->arena, gate_id, graph_bound(original)), adapt_gate, c};
    copy.map[ENTRY_GATE] = ENTRY_GATE;
    copy.map[ENTRY_START] = ENTRY_START;
    *graph_edit_note(g, ENTRY_GATE) = remap_note(&c->notes, graph_note(original, ENTRY_GATE));
    copy_gates(c->arena, &copy);
}

static bool describes_vm(const struct module *m)
{
    return vm_glue_layout(m)->is_set || m->vm.kinds.count || m->vm.stubs.count || m->vm.empty ||
           m->vm.address_mask;
}

static void take_over_vm(struct cloner *c)
{
    const struct vm *from = &c->from->vm;
    struct vm *to = &c->to->vm;
    memcpy(to->glue, from->glue, sizeof to->glue);
    to->empty = from->empty;
    to->address_mask = from->address_mask;
    for (uint32_t i = 0; i < from->kinds.count; i++) {
        struct kind kind = from->kinds.items[i];
        kind.name = remap_name(&c->notes, kind.name);
        vm_add_kind(c->to, kind);
    }
    for (stub_id id = 1; id <= from->stubs.count; id++)
        clone_stub(c, id);
    to->deoptimizer = from->deoptimizer;
}

static bool vms_agree(struct cloner *c)
{
    const struct vm *from = &c->from->vm;
    const struct vm *to = &c->to->vm;
    const struct glue_layout *a = vm_glue_layout(c->from);
    const struct glue_layout *b = vm_glue_layout(c->to);
    bool agree = a->runtime_table == b->runtime_table && a->stub_table == b->stub_table &&
                 a->current_frame == b->current_frame &&
                 a->pending_exception == b->pending_exception && from->empty == to->empty &&
                 from->address_mask == to->address_mask && from->kinds.count <= to->kinds.count &&
                 (!from->deoptimizer || clone_stub(c, from->deoptimizer) == to->deoptimizer);
    for (uint32_t i = 0; agree && i < from->kinds.count; i++)
        agree = from->kinds.items[i].mask == to->kinds.items[i].mask &&
                from->kinds.items[i].pattern == to->kinds.items[i].pattern;
    return agree;
}

static symbol_id clone_all(struct cloner *c, symbol_id root, const char *name)
{
    bool is_first = !c->to->first_symbol;
    c->to->target_is_built_in |= c->from->target_is_built_in;
    if (!describes_vm(c->to))
        take_over_vm(c);
    else if (describes_vm(c->from) && !vms_agree(c))
        return module_fail(c->to, GATE_ERROR_STATE,
                           "%s: the modules describe different virtual machines", name);
    type_id type = clone_type(c, symbol_at(c->from, root)->type);
    symbol_id result = adopt(c, root, symbol_add(c->to, GATE_SYMBOL_CIRCUIT, name, type));
    if (is_first && c->from->trap_handler)
        c->to->trap_handler = clone_symbol(c, c->from->trap_handler);
    if (is_first && c->from->vm.invalidation_flag)
        c->to->vm.invalidation_flag = clone_symbol(c, c->from->vm.invalidation_flag);
    while (c->unfilled.count && !module_failed(c->to)) {
        symbol_id id = vec_pop(&c->unfilled);
        symbol_id copy = (symbol_id)map_get(&c->symbols, id);
        const struct symbol *original = symbol_at(c->from, id);
        if (original->graph)
            clone_body(c, symbol_at(c->to, copy)->graph, original->graph);
        else
            symbol_set_initializer(c->to, copy, clone_constant(c, original->value));
    }
    return module_failed(c->to) ? 0 : result;
}

symbol_id clone_circuit_into(struct module *m, const struct graph *original, const char *name)
{
    const struct module *from = original->module;
    if (m == from) {
        type_id type = symbol_at(m, original->symbol)->type;
        return duplicate(original, symbol_add(m, GATE_SYMBOL_CIRCUIT, name, type));
    }
    if (m->target->index != from->target->index)
        return module_fail(m, GATE_ERROR_TARGET, "%s: the circuit is for %s, and the module for %s",
                           name, from->target->triple, m->target->triple);
    struct vm vm;
    vm_copy(m->arena, &vm, &m->vm);
    symbol_id trap_handler = m->trap_handler;
    symbol_id first_new = m->symbols.count + 1;

    struct arena *arena = arena_new(m->arena);
    struct cloner c = {arena, m, from, .notes = {arena, m, .from = from}};
    symbol_id copy = clone_all(&c, original->symbol, name);
    arena_free(arena);
    if (copy)
        return copy;
    m->vm = vm;
    m->trap_handler = trap_handler;
    for (symbol_id id = first_new; id <= m->symbols.count; id++)
        symbol_erase(m, id);
    return 0;
}
