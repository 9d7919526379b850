/* Reads the statements that make one gate. The opcode table says which parts each has. */
#include "ir/make.h"
#include "text/parser.h"

/* A statement as far as it has been read. Its operands are the body's. */
struct statement {
    struct spec spec;
    type_id stated;
    struct access accesses[2];
    uint32_t side; /* which of those the properties describe */
};

static void add_operand(struct body *b, struct demand demand)
{
    gate_id operand = parse_operand(b, demand);
    vec_push(b->arena, &b->operands, operand);
}

/* Operands */

static bool at_operand(struct body *b)
{
    struct scanner *s = b->scan;
    if (s->token.kind != TOKEN_WORD)
        return !scan_at_line_end(s);
    return syntax_is_digit(s->text[s->token.start]) || scan_is_word(s, "zero") ||
           parse_is_float(b->parser) || parse_is_type(b->parser);
}

/* A literal that goes into a struct has the type of a field whose index is only the next operand.
 */
static type_id peek_inserted_field(struct body *b, type_id whole)
{
    struct scanner *s = b->scan;
    struct token start = s->token;
    for (int depth = 0; !scan_at_line_end(s) && (depth || s->token.kind != ',');) {
        int kind = scan_next(s).kind;
        depth += (kind == '{' || kind == '[' || kind == '<') -
                 (kind == '}' || kind == ']' || kind == '>');
    }
    type_id field = 0;
    if (scan_accept(s, ',') && s->token.kind == TOKEN_WORD && !parse_is_type(b->parser)) {
        uint32_t at = s->token.start;
        uint32_t index = parse_number(b->parser);
        if (index < type_at(b->module, whole)->count)
            field = type_member(b->module, whole, index);
        else
            scan_fail(s, GATE_ERROR_ARGUMENT, at, "%s has no field %u", type_name(b->module, whole),
                      index);
    }
    scan_seek(s, start);
    return field;
}

static void parse_operands(struct body *b, const struct statement *statement)
{
    gate_opcode op = statement->spec.op;
    type_id stated = statement->stated;
    do {
        uint32_t index = b->operands.count;
        struct demand demand = syntax_operand_demand(b->graph, op, stated, index);
        if (op == GATE_OP_INSERT && index == 1 && type_kind(b->module, stated) == GATE_TYPE_STRUCT)
            demand.type = peek_inserted_field(b, stated);
        add_operand(b, demand);
    } while (scan_accept(b->scan, ','));
}

static void parse_arguments(struct body *b, type_id signature)
{
    struct scanner *s = b->scan;
    uint32_t index = 0;
    if (!scan_expect(s, '('))
        return;
    for (bool more = s->token.kind != ')'; more; more = scan_accept(s, ','))
        add_operand(b, syntax_argument_demand(b->module, signature, index++));
    if (scan_expect(s, ')') && scan_accept_word(s, "state") && scan_expect(s, '(')) {
        add_operand(b, (struct demand){0});
        scan_expect(s, ')');
    }
}

static void parse_call(struct body *b, struct spec *spec)
{
    struct scanner *s = b->scan;
    struct token start = s->token;
    if (start.kind == TOKEN_SYMBOL) {
        symbol_id callee = parse_symbol(b->parser);
        spec->payload = callee ? symbol_at(b->module, callee)->type : 0;
        scan_seek(s, start);
    } else if (start.kind == TOKEN_VALUE) {
        scan_unexpected(s, "the signature of the indirect call");
    } else {
        spec->payload = parse_type(b->parser);
    }
    if (spec->payload && type_kind(b->module, spec->payload) != GATE_TYPE_FUNCTION)
        scan_fail(s, GATE_ERROR_TYPE, start.start, "expected a function, found %s",
                  type_name(b->module, spec->payload));
    add_operand(b, (struct demand){.type = TYPE_PTR});
    parse_arguments(b, spec->payload);
}

static void parse_stub_call(struct body *b, struct spec *spec)
{
    spec->payload = parse_stub_name(b->parser);
    if (spec->payload)
        parse_arguments(b, stub_at(b->module, spec->payload)->signature);
}

/* `caught` is a flag unless it is the name of the stub that is called. */
static uint32_t parse_flags(struct scanner *s, gate_opcode op)
{
    if (op != GATE_OP_CALL_STUB)
        return scan_flags(s, flag_names, FLAG_COUNT);
    return scan_peek(s).kind != '(' && scan_accept_word(s, "caught") ? GATE_FLAG_CAUGHT : 0;
}

/* The word that picks the operation of `atomic_rmw` or `reduce`. */
static void parse_operation(struct scanner *s, struct spec *spec)
{
    if (opcode_table[spec->op].extra == IMMEDIATE_RMW) {
        int operation = scan_accept_listed(s, rmw_names, COUNT_OF(rmw_names));
        spec->extra = operation < 0 ? scan_unexpected(s, "an atomic operation") : operation;
    } else if (opcode_table[spec->op].payload == IMMEDIATE_OPCODE) {
        spec->payload = opcode_find(s->text + s->token.start, s->token.end - s->token.start);
        if (spec->payload == GATE_OP_INVALID || !scan_accept(s, TOKEN_WORD))
            scan_unexpected(s, "the opcode to reduce by");
    }
}

/* [TYPE] [NUMBER,] OPERAND, ... [to TYPE] */
static void parse_plain(struct body *b, struct statement *statement)
{
    struct scanner *s = b->scan;
    struct spec *spec = &statement->spec;
    enum stated_type role = syntax_stated_type(spec->op);
    parse_operation(s, spec);
    if (spec->op == GATE_OP_OPAQUE && !at_operand(b))
        return;
    if (role != STATES_NOTHING && !(statement->stated = parse_type(b->parser)))
        return;
    if (role == STATES_RESULT)
        spec->type = statement->stated;
    if (role == STATES_PAYLOAD)
        spec->payload = statement->stated;

    bool has_number = syntax_leads_with_number(spec->op);
    if (has_number)
        spec->payload = parse_number(b->parser);
    if (has_number ? scan_accept(s, ',') : at_operand(b))
        parse_operands(b, statement);
    if (role == STATES_CONVERSION)
        spec->type = scan_accept_word(s, "to") ? parse_type(b->parser) : scan_unexpected(s, "`to`");
}

/* Properties */

static bool parse_access_property(struct parser *p, struct access *access)
{
    int ordering = scan_accept_listed(&p->scan, ordering_names, COUNT_OF(ordering_names));
    if (ordering >= 0)
        access->ordering = ordering;
    else if (scan_accept_word(&p->scan, "volatile"))
        access->is_volatile = true;
    else if (scan_accept_word(&p->scan, "inline"))
        access->is_inline = true;
    else if (scan_accept_word(&p->scan, "invariant"))
        access->is_invariant = true;
    else
        return parse_property(p, "align", &access->alignment) ||
               parse_property(p, "trap", &access->trap) ||
               parse_regions(p, "regions", &access->regions);
    return true;
}

static bool parse_lanes(struct body *b, constant_id *mask)
{
    struct module *m = b->module;
    if (!scan_accept_word(b->scan, "lanes") || !scan_expect(b->scan, '('))
        return false;
    id_vec lanes = {0};
    do {
        constant_id lane = constant_scalar(m, TYPE_I32, parse_number(b->parser));
        vec_push(b->arena, &lanes, lane);
    } while (scan_accept(b->scan, ','));
    *mask = constant_list(m, type_vector(m, TYPE_I32, lanes.count), lanes.items, lanes.count);
    return scan_expect(b->scan, ')');
}

/* Reads a property that sets an immediate of this kind, if one is next. */
static bool parse_immediate(struct body *b, enum immediate kind, uint32_t *word)
{
    if (kind == IMMEDIATE_ORDERING) {
        int ordering = scan_accept_listed(b->scan, ordering_names, COUNT_OF(ordering_names));
        *word = ordering < 0 ? *word : (uint32_t)ordering;
        return ordering >= 0;
    }
    return (kind == IMMEDIATE_ALIGNMENT && parse_property(b->parser, "align", word)) ||
           (kind == IMMEDIATE_KINDS && parse_kinds(b->parser, word)) ||
           (kind == IMMEDIATE_CONSTANT && parse_lanes(b, word));
}

static bool parse_gate_property(struct body *b, struct statement *statement)
{
    struct spec *spec = &statement->spec;
    const struct opcode_info *info = &opcode_table[spec->op];
    if (spec->op == GATE_OP_PREFETCH && scan_accept_word(b->scan, "write"))
        spec->payload = 1;
    else if (info->extra == IMMEDIATE_ACCESS && scan_accept_word(b->scan, "from"))
        statement->side = 1;
    else
        return (spec->op == GATE_OP_PREFETCH &&
                parse_property(b->parser, "locality", &spec->extra)) ||
               (info->payload == IMMEDIATE_ACCESS &&
                parse_access_property(b->parser, &statement->accesses[statement->side])) ||
               parse_immediate(b, info->payload, &spec->payload) ||
               parse_immediate(b, info->extra, &spec->extra);
    return true;
}

static access_id checked_access(struct module *m, struct access access)
{
    return access_check(m, access) ? access_intern(m, access) : 0;
}

static void parse_gate_properties(struct body *b, struct statement *statement)
{
    struct spec *spec = &statement->spec;
    while (parse_gate_property(b, statement))
        continue;
    if (opcode_table[spec->op].payload == IMMEDIATE_ACCESS)
        spec->payload = checked_access(b->module, statement->accesses[0]);
    if (opcode_table[spec->op].extra == IMMEDIATE_ACCESS)
        spec->extra = checked_access(b->module, statement->accesses[1]);
}

gate_id parse_gate(struct body *b, gate_opcode op)
{
    struct parser *p = b->parser;
    if (op == GATE_OP_CONST || op == GATE_OP_ADDRESS) {
        type_id type = op == GATE_OP_CONST ? parse_type(p) : TYPE_PTR;
        constant_id constant = parse_constant(p, type);
        return parse_statement_end(b) ? make_constant(b->graph, constant) : 0;
    }

    struct statement statement = {.spec = {op, .flags = parse_flags(b->scan, op)}};
    struct spec *spec = &statement.spec;
    b->operands.count = 0;
    if (op == GATE_OP_CALL || op == GATE_OP_TAIL_CALL)
        parse_call(b, spec);
    else if (op == GATE_OP_CALL_STUB)
        parse_stub_call(b, spec);
    else
        parse_plain(b, &statement);
    parse_gate_properties(b, &statement);
    if (!parse_statement_end(b))
        return 0;
    spec->inputs = b->operands.items;
    spec->count = b->operands.count;
    return (opcode_shape(op) == SHAPE_END ? builder_end : builder_add)(b->builder, spec);
}
