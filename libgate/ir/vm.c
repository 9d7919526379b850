/* Checked changes to the description of a virtual machine, and questions about it. */
#include "ir/vm.h"

#include "ir/graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAGGED_SIZE = 8
};

static bool check_glue_offset(struct module *m, const char *what, uint32_t offset,
                              uint32_t alignment)
{
    if (offset > LIMIT_GLUE_OFFSET)
        return module_fail(m, GATE_ERROR_LIMIT, "glue: the %s is at %u, past the limit of %d", what,
                           offset, LIMIT_GLUE_OFFSET);
    if (offset % alignment)
        return module_fail(m, GATE_ERROR_ARGUMENT,
                           "glue: the %s is at %u, expected a multiple of %u", what, offset,
                           alignment);
    return true;
}

bool vm_set_glue_layout(struct module *m, const struct target *target, struct glue_layout layout)
{
    uint32_t word = target->pointer_size;
    if (!check_glue_offset(m, "runtime table", layout.runtime_table, word) ||
        !check_glue_offset(m, "stub table", layout.stub_table, word) ||
        !check_glue_offset(m, "current frame", layout.current_frame, word) ||
        !check_glue_offset(m, "pending exception", layout.pending_exception, TAGGED_SIZE))
        return false;
    if (layout.current_frame / TAGGED_SIZE == layout.pending_exception / TAGGED_SIZE)
        return module_fail(m, GATE_ERROR_ARGUMENT,
                           "glue: the current frame and the pending exception overlap");
    layout.is_set = true;
    m->vm.glue[target->index] = layout;
    return true;
}

const struct glue_layout *vm_glue_layout(const struct module *m)
{
    return &m->vm.glue[m->target->index];
}

bool vm_set_glue(struct graph *g, uint32_t index)
{
    const struct type *signature = graph_signature(g);
    if (index >= signature->count)
        return graph_fail(g, GATE_ERROR_ARGUMENT, "glue: no argument %u among %u", index,
                          signature->count);
    type_id type = signature->members[index].type;
    if (type != TYPE_PTR)
        return graph_fail(g, GATE_ERROR_TYPE, "glue: argument %u is %s, expected ptr", index,
                          type_name(g->module, type));
    g->vm.glue = index + 1;
    return true;
}

bool vm_set_address_mask(struct module *m, uint64_t mask)
{
    if (!mask)
        return module_fail(m, GATE_ERROR_ARGUMENT, "an address mask of 0 leaves no address");
    m->vm.address_mask = mask == UINT64_MAX ? 0 : mask;
    return true;
}

/* Names are keys below 2^32, and places in the two tables lie above. */
static uint64_t place_key(struct stub stub)
{
    return map_pair(stub.kind == GATE_STUB_CIRCUIT ? 2 : 1, stub.index);
}

static bool check_stub_place(struct module *m, struct stub stub)
{
    const char *name = name_text(m, stub.name);
    if (!stub.name)
        return module_fail(m, GATE_ERROR_ARGUMENT, "a stub needs a name");
    if (vm_find_stub(m, stub.name))
        return module_fail(m, GATE_ERROR_SYMBOL, "stub %s is described twice", name);
    if (stub.kind < GATE_STUB_RUNTIME || stub.kind > GATE_STUB_CIRCUIT)
        return module_fail(m, GATE_ERROR_ARGUMENT, "stub %s: unknown kind %d", name, stub.kind);
    if (stub.index >= LIMIT_STUB_INDEX)
        return module_fail(m, GATE_ERROR_LIMIT, "stub %s: index %u is past the limit of %d", name,
                           stub.index, LIMIT_STUB_INDEX - 1);
    stub_id other = map_get(&m->vm.stub_by_key, place_key(stub));
    if (other)
        return module_fail(m, GATE_ERROR_ARGUMENT, "stub %s: index %u is taken by %s", name,
                           stub.index, name_text(m, stub_at(m, other)->name));
    return true;
}

static bool check_stub_signature(struct module *m, struct stub stub)
{
    const char *name = name_text(m, stub.name);
    const struct type *type = type_at(m, stub.signature);
    if (type->kind != GATE_TYPE_FUNCTION)
        return module_fail(m, GATE_ERROR_TYPE, "stub %s: the type is %s, expected a signature",
                           name, type_name(m, stub.signature));
    const char *fault = type_signature_fault(m, stub.signature);
    if (!fault && stub.kind == GATE_STUB_NO_GC && (type->flags & GATE_SIGNATURE_COLLECTS))
        fault = "a no-GC function cannot be `collects`";
    if (!fault && stub.kind != GATE_STUB_CIRCUIT && type->convention == GATE_CONVENTION_HANDLER)
        fault = "a host function cannot have the `handler` convention";
    return !fault || module_fail(m, GATE_ERROR_TYPE, "stub %s: %s", name, fault);
}

stub_id vm_add_stub(struct module *m, struct stub stub)
{
    if (!stub.signature || !check_stub_place(m, stub) || !check_stub_signature(m, stub))
        return 0;
    if (stub.kind == GATE_STUB_RUNTIME) {
        struct signature signature = type_signature(m, stub.signature);
        signature.flags |= GATE_SIGNATURE_COLLECTS;
        if (!(stub.signature = type_function(m, &signature)))
            return 0;
    }
    vec_push(m->arena, &m->vm.stubs, stub);
    stub_id id = m->vm.stubs.count;
    map_put(m->arena, &m->vm.stub_by_key, stub.name, id);
    map_put(m->arena, &m->vm.stub_by_key, place_key(stub), id);
    return id;
}

stub_id vm_find_stub(const struct module *m, name_id name)
{
    return map_get(&m->vm.stub_by_key, name);
}

symbol_id vm_stub_circuit(const struct module *m, stub_id stub)
{
    if (!stub || stub_at(m, stub)->kind != GATE_STUB_CIRCUIT)
        return 0;
    symbol_id symbol = symbol_find(m, name_text(m, stub_at(m, stub)->name));
    return symbol && symbol_at(m, symbol)->kind == GATE_SYMBOL_CIRCUIT ? symbol : 0;
}

uint32_t vm_stub_offset(const struct module *m, stub_id stub)
{
    const struct glue_layout *layout = vm_glue_layout(m);
    const struct stub *entry = stub_at(m, stub);
    uint32_t table = entry->kind == GATE_STUB_CIRCUIT ? layout->stub_table : layout->runtime_table;
    return table + entry->index * m->target->pointer_size;
}

stub_id vm_runtime_stub_at(const struct module *m, uint32_t offset)
{
    uint32_t table = vm_glue_layout(m)->runtime_table;
    struct stub place = {.kind = GATE_STUB_RUNTIME,
                         .index = (offset - table) / m->target->pointer_size};
    return offset < table ? 0 : map_get(&m->vm.stub_by_key, place_key(place));
}

static bool suits_deoptimizer(const struct type *signature)
{
    static const type_id params[] = {TYPE_PTR, TYPE_I32, TYPE_PTR, TYPE_I32};
    if (signature->count != COUNT_OF(params))
        return false;
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->members[i].type != params[i] || signature->members[i].pointee)
            return false;
    return signature->result.type == TYPE_TAGGED || signature->result.type == TYPE_I64;
}

bool vm_set_deoptimizer(struct module *m, stub_id stub)
{
    if (!stub)
        return false;
    const struct stub *entry = stub_at(m, stub);
    if (!suits_deoptimizer(type_at(m, entry->signature)))
        return module_fail(m, GATE_ERROR_TYPE,
                           "the deoptimizer %s is %s, expected func(ptr, i32, ptr, i32) -> tagged "
                           "or i64",
                           name_text(m, entry->name), type_name(m, entry->signature));
    m->vm.deoptimizer = stub;
    return true;
}

bool vm_set_invalidation_flag(struct module *m, symbol_id flag)
{
    if (!flag)
        return false;
    type_id type = symbol_at(m, flag)->type;
    if (type < TYPE_I8 || type > TYPE_I64)
        return module_fail(m, GATE_ERROR_TYPE,
                           "the invalidation flag %s is %s, expected i8, i16, i32 or i64",
                           symbol_name(m, flag), type_name(m, type));
    m->vm.invalidation_flag = flag;
    return true;
}

uint32_t vm_add_kind(struct module *m, struct kind kind)
{
    const char *name = name_text(m, kind.name);
    if (!kind.name)
        return module_fail(m, GATE_ERROR_ARGUMENT, "a kind needs a name");
    if (vm_find_kind(m, kind.name))
        return module_fail(m, GATE_ERROR_SYMBOL, "kind %s is named twice", name);
    if (m->vm.kinds.count == LIMIT_KINDS)
        return module_fail(m, GATE_ERROR_LIMIT, "kind %s: a module has at most %d kinds", name,
                           LIMIT_KINDS);
    if (kind.pattern & ~kind.mask)
        return module_fail(m, GATE_ERROR_ARGUMENT,
                           "kind %s: the pattern %#" PRIx64 " has bits outside the mask %#" PRIx64,
                           name, kind.pattern, kind.mask);
    for (uint32_t i = 0; i < m->vm.kinds.count; i++) {
        struct kind other = m->vm.kinds.items[i];
        if (!((kind.pattern ^ other.pattern) & kind.mask & other.mask))
            return module_fail(m, GATE_ERROR_ARGUMENT,
                               "kind %s overlaps kind %s: %#" PRIx64 " would have both", name,
                               name_text(m, other.name), kind.pattern | other.pattern);
    }
    vec_push(m->arena, &m->vm.kinds, kind);
    return UINT32_C(1) << (m->vm.kinds.count - 1);
}

uint32_t vm_find_kind(const struct module *m, name_id name)
{
    for (uint32_t i = 0; i < m->vm.kinds.count; i++)
        if (m->vm.kinds.items[i].name == name)
            return UINT32_C(1) << i;
    return 0;
}

uint32_t vm_kind_of(const struct module *m, uint64_t bits)
{
    for (uint32_t i = 0; i < m->vm.kinds.count; i++)
        if ((bits & m->vm.kinds.items[i].mask) == m->vm.kinds.items[i].pattern)
            return UINT32_C(1) << i;
    return 0;
}

static gate_id last_operand(const struct graph *g, gate_id id, gate_opcode wanted)
{
    if (graph_op(g, id) != GATE_OP_CALL && graph_op(g, id) != GATE_OP_CALL_STUB)
        return 0;
    gate_id last = graph_input(g, id, graph_input_count(g, id) - 1);
    return graph_value_count(g, id) && graph_op(g, last) == wanted ? last : 0;
}

gate_id vm_call_state(const struct graph *g, gate_id id)
{
    return last_operand(g, id, GATE_OP_FRAME_STATE);
}

gate_id vm_call_object(const struct graph *g, gate_id id)
{
    return last_operand(g, id, GATE_OP_VIRTUAL_OBJECT);
}

gate_id vm_state_of(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_GUARD ? graph_value(g, id, 1) : vm_call_state(g, id);
}

gate_id vm_outer_state(const struct graph *g, gate_id state)
{
    gate_id first = graph_value_count(g, state) ? graph_value(g, state, 0) : 0;
    return graph_op(g, first) == GATE_OP_FRAME_STATE ? first : 0;
}

id_vec vm_state_parts(struct arena *arena, const struct graph *g, gate_id state)
{
    enum {
        UNSEEN,
        OPEN,
        LISTED
    };
    id_vec parts = {0};
    id_vec stack = {0};
    struct map progress = {0};
    vec_push(arena, &stack, state);
    while (stack.count) {
        gate_id id = vec_last(&stack);
        uint64_t seen = map_get(&progress, id);
        if (seen == OPEN)
            vec_push(arena, &parts, id);
        stack.count -= seen != UNSEEN;
        map_put(arena, &progress, id, seen == UNSEEN ? OPEN : LISTED);
        for (uint32_t i = graph_value_count(g, id); seen == UNSEEN && i--;)
            if (vm_is_state(graph_op(g, graph_value(g, id, i))))
                vec_push(arena, &stack, graph_value(g, id, i));
    }
    return parts;
}

int32_t vm_find_field(const struct graph *g, gate_id object, uint64_t offset, type_id type)
{
    uint64_t at = 0;
    for (uint32_t i = 0; i < graph_value_count(g, object) && at <= offset; i++) {
        type_id id = graph_type(g, graph_value(g, object, i));
        const struct type *field = type_at(g->module, id);
        at += -at & (field->alignment - 1);
        if (at == offset)
            return id == type ? (int32_t)i : -1;
        at += field->size;
    }
    return -1;
}

bool vm_fits_word(const struct module *m, type_id type)
{
    return type_is_scalar(m, type) && type_at(m, type)->size <= TAGGED_SIZE;
}

access_id vm_table_access(struct module *m)
{
    return access_intern(m, (struct access){.ordering = GATE_ORDERING_ACQUIRE});
}

const char *vm_attribute(const struct graph *g, gate_id id, const char *key)
{
    return attributes_find(g->module, graph_note(g, id).attributes, key);
}

/* Reads a 32-bit decimal number, and returns what follows it; or NULL. */
static const char *read_number(const char *text, uint32_t *number)
{
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return *text < '0' || *text > '9' || value > UINT32_MAX ? NULL : end;
}

bool vm_read_site(const struct graph *g, gate_id call, uint32_t *id)
{
    const char *text = vm_attribute(g, call, VM_SITE_ATTRIBUTE);
    if (!text && !(text = vm_attribute(g, call, VM_COUNTED_ATTRIBUTE)))
        return true;
    text = read_number(text, id);
    return text && !*text;
}

bool vm_read_inlined_at(struct arena *arena, const struct graph *g, gate_id call, id_vec *sites)
{
    const char *text = vm_attribute(g, call, VM_INLINED_ATTRIBUTE);
    while (text && *text) {
        uint32_t site = 0;
        if (!(text = read_number(text, &site)))
            return false;
        vec_push(arena, sites, site);
        text += *text == ' ';
    }
    return true;
}
