/* Reads operands, and keeps the names of a circuit's values. */
#include "ir/make.h"
#include "text/parser.h"

/* The entry for a name, which is new and has no gate if the name has not come up before. */
static struct value *find_value(struct body *b, struct token name)
{
    uint32_t id = parse_local_id(b, &b->value_names, name);
    if (id > b->values.count)
        vec_push(b->arena, &b->values, (struct value){.first = name});
    return &b->values.items[id - 1];
}

uint32_t parse_local_id(struct body *b, struct pool *names, struct token name)
{
    const struct buffer *bytes = scan_decode(b->scan, name);
    /* The zero byte after a buffer sets %1 apart from %"1". */
    size_t size = bytes->size + scan_is_anonymous(b->scan, name);
    return pool_intern(b->arena, names, buffer_text(bytes), size);
}

name_id parse_local_name(struct body *b, struct token name)
{
    return scan_is_anonymous(b->scan, name) ? 0 : scan_name(b->scan, name);
}

void parse_define(struct body *b, struct token name, gate_id gate)
{
    struct scanner *s = b->scan;
    struct graph *g = b->graph;
    name_id given = parse_local_name(b, name);
    if (!scan_check(s, name.start))
        return;
    struct value *value = find_value(b, name);
    if (value->is_defined) {
        scan_fail(s, GATE_ERROR_SYNTAX, name.start, "%s is defined twice", scan_quote(s, name));
        return;
    }
    if (value->gate && graph_type(g, value->gate) != graph_type(g, gate)) {
        scan_fail(s, GATE_ERROR_TYPE, value->first.start,
                  "%s is taken for %s here, but line %u defines it as %s", scan_quote(s, name),
                  type_name(b->module, graph_type(g, value->gate)), name.line,
                  type_name(b->module, graph_type(g, gate)));
        return;
    }
    if (given && !graph_note(g, gate).name)
        graph_edit_note(g, gate)->name = given;
    if (value->gate)
        graph_replace(g, value->gate, gate);
    value->gate = gate;
    value->is_defined = true;
}

void parse_watch(struct body *b, struct token name, gate_id gate, source_id source)
{
    struct graph *g = b->graph;
    name_id given = b->debug ? parse_local_name(b, name) : 0;
    if (!given || scan_failed(b->scan))
        return;
    gate = graph_resolve(g, gate);
    if (graph_type(g, gate) == TYPE_VOID)
        return;
    variable_id variable = variable_add(
        b->module, (struct variable){.name = given, .type = graph_type(g, gate), .source = source});
    vec_push(g->arena, &g->variables, variable);
    gate_id watch =
        builder_add(b->builder, &(struct spec){GATE_OP_WATCH, .payload = variable, INPUTS(gate)});
    if (watch)
        graph_edit_note(g, watch)->source = source;
}

bool parse_check_defined(struct body *b)
{
    for (uint32_t i = 0; i < b->values.count; i++) {
        struct value value = b->values.items[i];
        if (!value.is_defined)
            return scan_fail(b->scan, GATE_ERROR_SYNTAX, value.first.start, "%s is not defined",
                             scan_quote(b->scan, value.first));
    }
    return !scan_failed(b->scan);
}

static gate_id parse_use(struct body *b, struct demand demand)
{
    struct scanner *s = b->scan;
    struct token name = scan_next(s);
    struct value *value = find_value(b, name);
    if (!value->gate && !(demand.type && type_is_value(b->module, demand.type)))
        return scan_fail(s, GATE_ERROR_SYNTAX, name.start, "%s is not defined above",
                         scan_quote(s, name));
    if (!value->gate)
        value->gate = make_placeholder(b->graph, demand.type);
    return value->gate ? graph_resolve(b->graph, value->gate) : 0;
}

static gate_id parse_literal_operand(struct body *b, struct demand demand)
{
    struct scanner *s = b->scan;
    if (scan_at_line_end(s) || !demand.type)
        return scan_unexpected(s, "an operand");
    if (demand.is_loose && s->token.kind == TOKEN_SYMBOL)
        demand.type = TYPE_PTR;
    else if (demand.is_loose && parse_is_float(b->parser))
        demand.type = TYPE_F64;
    constant_id constant = parse_constant(b->parser, demand.type);
    return constant ? make_constant(b->graph, constant) : 0;
}

gate_id parse_operand(struct body *b, struct demand demand)
{
    struct scanner *s = b->scan;
    struct token start = s->token;
    struct demand own = demand;
    if (start.kind != TOKEN_VALUE && parse_is_type(b->parser))
        own = (struct demand){parse_type(b->parser), .is_exact = true};
    gate_id gate = s->token.kind == TOKEN_VALUE ? parse_use(b, own) : parse_literal_operand(b, own);
    if (!scan_check(s, start.start))
        return 0;

    type_id type = graph_type(b->graph, gate);
    struct demand broken = own.type != type ? own : demand;
    if (broken.is_exact && broken.type != type)
        return scan_fail(s, GATE_ERROR_TYPE, start.start, "this operand is %s, expected %s",
                         type_name(b->module, type), type_name(b->module, broken.type));
    return gate;
}
