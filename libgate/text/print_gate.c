/* Writes the statement of one gate. The opcode table says which parts it has. */
#include "ir/query.h"
#include "text/printer.h"

void print_opcode(struct printer *p, const struct gate *gate)
{
    const struct opcode_info *info = &opcode_table[gate->op];
    print_text(p, info->name);
    print_flags(p, gate->flags, flag_names, FLAG_COUNT);
    print_text(p, gate->flags & FLAG_CAPTURE ? " capture" : "");
    if (info->extra == IMMEDIATE_RMW)
        buffer_format(p->out, " %s", rmw_names[gate->extra]);
    if (info->payload == IMMEDIATE_OPCODE)
        buffer_format(p->out, " %s", opcode_table[gate->payload].name);
}

void print_region_list(struct printer *p, const char *word, uint64_t regions)
{
    buffer_format(p->out, " %s(", word);
    for (uint64_t rest = regions; rest; rest &= rest - 1) {
        print_text(p, rest == regions ? "" : ", ");
        print_name(p, p->module->regions.items[__builtin_ctzll(rest)]);
    }
    print_text(p, ")");
}

static void print_access(struct printer *p, access_id id)
{
    struct access access = access_at(p->module, id);
    print_property(p, "align", access.alignment);
    print_property(p, "trap", access.trap);
    print_text(p, access.is_volatile ? " volatile" : "");
    print_text(p, access.is_inline ? " inline" : "");
    print_text(p, access.is_invariant ? " invariant" : "");
    if (access.ordering)
        buffer_format(p->out, " %s", ordering_names[access.ordering]);
    if (access.regions)
        print_region_list(p, "regions", access.regions);
}

static void print_lanes(struct printer *p, constant_id mask)
{
    uint32_t count = type_at(p->module, constant_at(p->module, mask)->type)->count;
    for (uint32_t i = 0; i < count; i++)
        buffer_format(p->out, "%s%u", i ? ", " : " lanes(",
                      (uint32_t)constant_lane(p->module, mask, i));
    print_text(p, ")");
}

static void print_immediate(struct printer *p, enum immediate kind, uint32_t word)
{
    if (kind == IMMEDIATE_ACCESS)
        print_access(p, word);
    else if (kind == IMMEDIATE_ORDERING)
        buffer_format(p->out, " %s", ordering_names[word]);
    else if (kind == IMMEDIATE_ALIGNMENT)
        print_property(p, "align", word);
    else if (kind == IMMEDIATE_WEIGHT)
        print_property(p, "weight", word);
    else if (kind == IMMEDIATE_KINDS)
        print_kinds(p, word);
}

void print_gate_properties(struct printer *p, const struct gate *gate)
{
    const struct opcode_info *info = &opcode_table[gate->op];
    if (gate->op == GATE_OP_SHUFFLE)
        print_lanes(p, gate->payload);
    if (gate->op == GATE_OP_PREFETCH) {
        print_text(p, gate->payload ? " write" : "");
        print_property(p, "locality", gate->extra);
    }
    print_immediate(p, info->payload, gate->payload);
    print_text(p, info->extra == IMMEDIATE_ACCESS && gate->extra ? " from" : "");
    /* Lowering gives this word another meaning. */
    if (!(gate->flags & FLAG_STATEPOINT))
        print_immediate(p, info->extra, gate->extra);
}

void print_operand(const struct listing *l, gate_id id, struct demand demand)
{
    struct printer *p = l->printer;
    const struct gate *gate = graph_gate(l->graph, id);
    if (l->values[id]) {
        print_text(p, l->values[id]);
        return;
    }
    if (gate->type != demand.type && !(gate->op == GATE_OP_ADDRESS && demand.is_loose)) {
        print_type(p, gate->type);
        print_text(p, " ");
    }
    if (gate->op == GATE_OP_ADDRESS)
        print_symbol_name(p, gate->payload);
    else
        print_constant(p, gate->payload);
}

static void print_call(const struct listing *l, gate_id id)
{
    struct printer *p = l->printer;
    const struct graph *g = l->graph;
    type_id signature = query_signature(g, id);
    uint32_t first = graph_op(g, id) != GATE_OP_CALL_STUB;
    print_text(p, " ");
    if (first) {
        symbol_id callee = query_callee(g, id);
        if (!callee || symbol_at(p->module, callee)->type != signature ||
            l->values[graph_value(g, id, 0)]) {
            print_type(p, signature);
            print_text(p, " ");
        }
        print_operand(l, graph_value(g, id, 0), (struct demand){.type = TYPE_PTR});
    } else {
        print_name(p, stub_at(p->module, graph_gate(g, id)->payload)->name);
    }
    print_text(p, "(");
    for (uint32_t i = first; i < graph_value_count(g, id); i++) {
        bool is_state = vm_is_state(graph_op(g, graph_value(g, id, i)));
        print_text(p, is_state ? ") state(" : i > first ? ", " : "");
        print_operand(l, graph_value(g, id, i),
                      syntax_argument_demand(p->module, signature, i - first));
    }
    print_text(p, ")");
}

static type_id stated_type(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    switch (syntax_stated_type(op)) {
    case STATES_NOTHING:
        return 0;
    case STATES_RESULT:
        return graph_type(g, id);
    case STATES_PAYLOAD:
        return graph_gate(g, id)->payload;
    case STATES_OPERAND:
    case STATES_CONVERSION:
        break;
    }
    if (graph_gate(g, id)->flags & FLAG_CAPTURE)
        return 0;
    uint32_t index = syntax_stated_operand(op);
    return index < graph_value_count(g, id) ? graph_type(g, graph_value(g, id, index)) : 0;
}

/* [TYPE] [NUMBER,] OPERAND, ... [to TYPE] */
static void print_plain(const struct listing *l, gate_id id)
{
    struct printer *p = l->printer;
    const struct graph *g = l->graph;
    const struct gate *gate = graph_gate(g, id);
    type_id stated = stated_type(g, id);
    if (stated) {
        print_text(p, " ");
        print_type(p, stated);
    }
    bool has_number = syntax_leads_with_number(gate->op);
    if (has_number)
        buffer_format(p->out, " %u", gate->payload);
    for (uint32_t i = 0; i < graph_value_count(g, id); i++) {
        print_text(p, i || has_number ? ", " : " ");
        print_operand(l, graph_value(g, id, i), syntax_operand_demand(g, gate->op, stated, i));
    }
    if (syntax_stated_type(gate->op) == STATES_CONVERSION) {
        print_text(p, " to ");
        print_type(p, gate->type);
    }
    if (gate->op == GATE_OP_CONST || gate->op == GATE_OP_ADDRESS) {
        print_text(p, " ");
        (gate->op == GATE_OP_CONST ? print_constant : print_symbol_name)(p, gate->payload);
    }
}

void print_gate(const struct listing *l, gate_id id)
{
    if (l->values[id])
        buffer_format(l->printer->out, "%s = ", l->values[id]);
    print_opcode(l->printer, graph_gate(l->graph, id));
    if (query_signature(l->graph, id))
        print_call(l, id);
    else
        print_plain(l, id);
    print_gate_properties(l->printer, graph_gate(l->graph, id));
}
