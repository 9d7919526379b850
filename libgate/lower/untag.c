/* Turns `tagged` into i64 throughout a module, once no collector can tell the difference. Kind
 * tests become masks or shifts, and tagged bases addresses.
 *
 *     %c = is_kind %x kinds(object)    =>    %tag = lshr i64 %x, 48
 *                                            %c = eq i64 %tag, 0x7ff1 */
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/typing.h"
#include "lower/lower.h"
#include "opt/cleanup.h"

struct untagging {
    struct arena *arena;
    struct module *m;
    type_id *types; /* by type id: its counterpart, or 0 if it stays */
    uint32_t type_bound;
    struct map constants;
    struct map stripped; /* from a selector of the circuit at hand to one of its addresses */
    id_vec inputs;
};

static type_id untag_type(const struct untagging *u, type_id type)
{
    return type < u->type_bound && u->types[type] ? u->types[type] : type;
}

static bool member_changes(const struct untagging *u, const struct member *member)
{
    return u->types[member->type] || u->types[member->pointee];
}

static struct member untag_member(const struct untagging *u, struct member member)
{
    member.type = untag_type(u, member.type);
    member.pointee = untag_type(u, member.pointee);
    return member;
}

static type_id untag_signature(struct untagging *u, type_id id)
{
    const struct type *type = type_at(u->m, id);
    bool changes = member_changes(u, &type->result);
    for (uint32_t i = 0; i < type->count; i++)
        changes |= member_changes(u, &type->members[i]);
    if (!changes)
        return 0;
    struct member *params = NEW_ARRAY(u->arena, struct member, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        params[i] = untag_member(u, type->members[i]);
    struct signature signature = type_signature(u->m, id);
    signature.result = untag_member(u, signature.result);
    signature.params = params;
    return type_function(u->m, &signature);
}

static type_id find_counterpart(struct untagging *u, type_id id)
{
    const struct type *type = type_at(u->m, id);
    if (type->kind == GATE_TYPE_FUNCTION)
        return untag_signature(u, id);
    if (!type->holds_tagged)
        return 0;
    if (type->kind == GATE_TYPE_ARRAY)
        return type_array(u->m, untag_type(u, type->element), type->count);
    type_id *fields = NEW_ARRAY(u->arena, type_id, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        fields[i] = untag_type(u, type->members[i].type);
    return type_struct(u->m, fields, type->count, type->packed);
}

static struct untagging *untag_begin(struct arena *arena, struct module *m)
{
    struct untagging *u = NEW(arena, struct untagging);
    *u = (struct untagging){.arena = arena, .m = m, .type_bound = pool_count(&m->types) + 1};
    u->types = NEW_ARRAY(arena, type_id, u->type_bound);
    u->types[TYPE_TAGGED] = TYPE_I64;
    /* A type is interned after its members. */
    for (type_id id = TYPE_TAGGED + 1; id < u->type_bound; id++)
        u->types[id] = find_counterpart(u, id);
    return u;
}

/* Recursion is bounded by LIMIT_NESTING. */
static constant_id untag_constant(struct untagging *u, constant_id id)
{
    const struct constant *constant = constant_at(u->m, id);
    type_id type = untag_type(u, constant->type);
    if (type == constant->type)
        return id;
    if (constant->form == CONSTANT_BITS)
        return constant_scalar(u->m, type, constant_bits(constant));
    if (constant->form == CONSTANT_ZERO)
        return constant_zero(u->m, type);
    constant_id known = map_get(&u->constants, id);
    if (known)
        return known;
    uint32_t count = type_at(u->m, type)->count;
    constant_id *items = NEW_ARRAY(u->arena, constant_id, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = untag_constant(u, constant->items[i]);
    constant_id list = constant_list(u->m, type, items, count);
    map_put(u->arena, &u->constants, id, list);
    return list;
}

static void untag_symbols(struct untagging *u)
{
    struct module *m = u->m;
    FOR_EACH_SYMBOL(m, id) {
        struct symbol *symbol = symbol_at(m, id);
        type_id type = untag_type(u, symbol->type);
        if (type != symbol->type && symbol->kind == GATE_SYMBOL_GLOBAL)
            symbol->value = untag_constant(u, symbol->value);
        symbol->type = type;
    }
    for (uint32_t i = 0; i < m->variables.count; i++)
        m->variables.items[i].type = untag_type(u, m->variables.items[i].type);
}

/* Tags usually fill the top bits, which a shift tests without two 64-bit immediates. */
static gate_id test_pattern(struct graph *g, gate_id bits, struct kind kind)
{
    uint32_t low_zeros = kind.mask ? (uint32_t)__builtin_ctzll(kind.mask) : 0;
    if (kind.mask == UINT64_MAX << low_zeros) {
        gate_id top = make_binary(g, GATE_OP_LSHR, bits, make_int(g, TYPE_I64, low_zeros));
        return make_binary(g, GATE_OP_EQ, top, make_int(g, TYPE_I64, kind.pattern >> low_zeros));
    }
    gate_id masked = make_binary(g, GATE_OP_AND, bits, make_int(g, TYPE_I64, kind.mask));
    return make_binary(g, GATE_OP_EQ, masked, make_int(g, TYPE_I64, kind.pattern));
}

/* Makes one pattern of two that differ in a single bit. False if there are no such two. */
static bool join_neighbours(struct kind *patterns, uint32_t *count)
{
    for (uint32_t i = 0; i < *count; i++) {
        for (uint32_t j = i + 1; j < *count; j++) {
            uint64_t difference = patterns[i].pattern ^ patterns[j].pattern;
            if (patterns[i].mask != patterns[j].mask || (difference & (difference - 1)))
                continue;
            patterns[i].mask &= ~difference;
            patterns[i].pattern &= ~difference;
            patterns[j] = patterns[--*count];
            return true;
        }
    }
    return false;
}

static gate_id test_kinds(struct graph *g, gate_id bits, uint32_t kinds)
{
    const struct vm *vm = &g->module->vm;
    struct kind patterns[LIMIT_KINDS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < vm->kinds.count; i++)
        if (kinds >> i & 1)
            patterns[count++] = vm->kinds.items[i];
    while (join_neighbours(patterns, &count))
        continue;
    gate_id any = count ? test_pattern(g, bits, patterns[0]) : make_zero(g, TYPE_I1);
    for (uint32_t i = 1; i < count; i++)
        any = make_binary(g, GATE_OP_OR, any, test_pattern(g, bits, patterns[i]));
    return any;
}

static gate_id strip_tag(struct untagging *u, struct graph *g, gate_id bits)
{
    if (graph_op(g, bits) != GATE_OP_SELECTOR || !(graph_gate(g, bits)->flags & FLAG_TEMPORARY))
        return make_binary(g, GATE_OP_AND, bits, make_int(g, TYPE_I64, u->m->vm.address_mask));
    /* The value changes only where a rare call has collected. Its address is found anew there,
     * rather than in each round of a loop. */
    if (!map_get(&u->stripped, bits))
        map_put(u->arena, &u->stripped, bits,
                graph_add(g, &(struct spec){GATE_OP_SELECTOR, TYPE_I64,
                                            INPUTS(graph_input(g, bits, 0))}));
    return (gate_id)map_get(&u->stripped, bits);
}

static void fill_stripped_selectors(struct untagging *u, struct graph *g)
{
    for (uint32_t at = 0; at < u->stripped.entries.count; at++) {
        struct map_entry entry = u->stripped.entries.items[at];
        for (uint32_t i = 0; i < graph_value_count(g, (gate_id)entry.key); i++)
            graph_append_input(g, (gate_id)entry.value,
                               strip_tag(u, g, graph_value(g, (gate_id)entry.key, i)));
    }
    u->stripped = (struct map){0};
}

/* An access has one more value, an offset, for each of its bases that was tagged. */
static void lower_access(struct untagging *u, struct graph *g, gate_id id)
{
    uint32_t index = opcode_table[graph_op(g, id)].rule == RULE_COPY;
    for (; graph_value_count(g, id) > typing_arity(graph_op(g, id)).least; index--) {
        gate_id bits = graph_value(g, id, index);
        if (graph_type(g, bits) == TYPE_PTR)
            continue;
        gate_id base = make_convert(g, GATE_OP_INTTOPTR,
                                    u->m->vm.address_mask ? strip_tag(u, g, bits) : bits, TYPE_PTR);
        uint32_t last = graph_input_count(g, id) - 1;
        gate_id address = make_binary(g, GATE_OP_OFFSET, base, graph_input(g, id, last));
        graph_remove_input(g, id, last);
        graph_set_input(g, id, graph_first_value(g, id) + index, address);
    }
}

static void retype_gate(struct untagging *u, struct graph *g, gate_id id)
{
    struct gate gate = *graph_gate(g, id);
    const struct opcode_info *info = &opcode_table[gate.op];
    type_id type = untag_type(u, gate.type);
    uint32_t payload = gate.payload;
    if (info->payload == IMMEDIATE_TYPE)
        payload = untag_type(u, payload);
    else if (gate.op == GATE_OP_CONST)
        payload = untag_constant(u, payload);
    bool has_kinds = info->extra == IMMEDIATE_KINDS && !(gate.flags & FLAG_STATEPOINT);
    uint32_t extra = has_kinds ? 0 : gate.extra;
    if (type == gate.type && payload == gate.payload && extra == gate.extra)
        return;
    struct spec spec = graph_spec(g, id, u->arena, &u->inputs);
    spec.type = type;
    spec.payload = payload;
    spec.extra = extra;
    graph_rewrite(g, id, &spec);
}

static void lower_gate(struct untagging *u, struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    pass_work_on(g, id);
    if (op == GATE_OP_TAGGED_BITS || op == GATE_OP_TAGGED_FROM) {
        chain_remove(g, id, graph_value(g, id, 0));
    } else if (op == GATE_OP_IS_KIND) {
        gate_id test = test_kinds(g, graph_value(g, id, 0), graph_gate(g, id)->payload);
        if (test)
            graph_replace(g, id, test);
    } else if (opcode_table[op].payload == IMMEDIATE_ACCESS) {
        lower_access(u, g, id);
    }
}

static void untag_graph(struct untagging *u, struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        retype_gate(u, g, id);
    }
    FOR_EACH_GATE(g, id) {
        lower_gate(u, g, id);
    }
    fill_stripped_selectors(u, g);
}

static bool mentions_tagged(const struct untagging *u, const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (untag_type(u, gate->type) != gate->type ||
            (opcode_table[gate->op].payload == IMMEDIATE_TYPE &&
             untag_type(u, gate->payload) != gate->payload))
            return true;
    }
    return false;
}

/* Signatures change first, so that the new gates of each circuit pass their type rules. */
bool lower_tagged(struct pass *pass)
{
    struct module *m = pass->module;
    struct untagging *u = untag_begin(pass->arena, m);
    bool changed = false;
    untag_symbols(u);
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (!g || !(g->vm.glue || mentions_tagged(u, g)))
            continue;
        untag_graph(u, g);
        if (module_failed(m))
            break;
        cleanup_graph(g);
        changed = true;
    }
    return changed;
}
