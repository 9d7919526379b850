/* Reads a circuit's body: its labels, the ends of its blocks, and the order of its statements. */
#include "ir/make.h"
#include "text/parser.h"

#include <string.h>

/* The label of the entry block, which is the builder's first block and no label of its own. */
enum {
    ENTRY_LABEL = 0
};

/* Gives the gates made since the last call a location in the text, for the verifier's faults. */
static void place_new_gates(struct body *b, uint32_t offset)
{
    id_vec *offsets = &b->definition->offsets;
    while (offsets->count < graph_bound(b->graph))
        vec_push(b->parser->arena, offsets, offset);
}

/* A shared pure gate keeps what was first said about it. */
static void add_note(struct graph *g, gate_id gate, struct gate_note note)
{
    if (!note.name && !note.source && !note.attributes)
        return;
    struct gate_note *own = graph_edit_note(g, gate);
    own->name = own->name ? own->name : note.name;
    own->source = own->source ? own->source : note.source;
    own->attributes = own->attributes ? own->attributes : note.attributes;
}

/* Labels */

static bool at_label(struct scanner *s)
{
    struct token first = s->token;
    if (first.kind != TOKEN_WORD && first.kind != TOKEN_STRING)
        return false;
    /* Most lines have no colon, and need not be cut into tokens twice. */
    const char *rest = s->text + first.end;
    if (rest[strcspn(rest, ":\r\n")] != ':')
        return false;
    int last = TOKEN_END;
    while (!scan_at_line_end(s))
        last = scan_next(s).kind;
    scan_seek(s, first);
    return last == ':';
}

static bool at_body_end(const struct scanner *s)
{
    return s->token.kind == '}' || s->token.kind == TOKEN_END;
}

static void declare_block_parameter(struct body *b, label_id label)
{
    struct scanner *s = b->scan;
    type_id type = parse_type(b->parser);
    if (s->token.kind != TOKEN_VALUE) {
        scan_unexpected(s, "the parameter's name");
        return;
    }
    struct token name = scan_next(s);
    gate_id selector = builder_parameter(b->builder, label, type);
    parse_define(b, name, selector);
    if (selector)
        add_note(b->graph, selector, parse_notes(b->parser));
    place_new_gates(b, name.start);
    vec_push(b->arena, &b->selectors, (struct value){.gate = selector, .first = name});
}

static void declare_label(struct body *b, bool is_first)
{
    struct scanner *s = b->scan;
    struct token name = scan_next(s);
    struct label label = {.id = ENTRY_LABEL, .first_parameter = b->selectors.count};
    name_id given = parse_local_name(b, name);
    if (parse_local_id(b, &b->label_names, name) <= b->labels.count)
        scan_fail(s, GATE_ERROR_SYNTAX, name.start, "the label %s is defined twice",
                  scan_quote(s, name));
    if (!is_first)
        label.id = builder_label(b->builder, given);
    if (scan_accept(s, '(')) {
        bool more = s->token.kind != ')';
        if (more && is_first)
            scan_fail(s, GATE_ERROR_SYNTAX, name.start, "the first block takes no parameters");
        for (; more; more = scan_accept(s, ','))
            declare_block_parameter(b, label.id);
        scan_expect(s, ')');
    }
    label.parameter_count = b->selectors.count - label.first_parameter;
    label.note = parse_notes(b->parser);
    label.note.name = given;
    place_new_gates(b, name.start);
    vec_push(b->arena, &b->labels, label);
    scan_expect(s, ':');
    scan_end_line(s);
}

static void declare_labels(struct body *b)
{
    struct scanner *s = b->scan;
    struct token first = s->token;
    while (!at_body_end(s)) {
        if (at_label(s))
            declare_label(b, s->token.start == first.start);
        else
            scan_skip_line(s);
    }
    scan_seek(s, first);
}

static const struct label *parse_label_name(struct body *b)
{
    struct scanner *s = b->scan;
    if (s->token.kind != TOKEN_WORD && s->token.kind != TOKEN_STRING) {
        scan_unexpected(s, "a label");
        return NULL;
    }
    struct token name = scan_next(s);
    uint32_t id = parse_local_id(b, &b->label_names, name);
    if (id > b->labels.count)
        scan_fail(s, GATE_ERROR_SYNTAX, name.start, "there is no label %s", scan_quote(s, name));
    return scan_failed(s) ? NULL : &b->labels.items[id - 1];
}

static bool check_block_ended(struct body *b)
{
    return !builder_is_open(b->builder) ||
           scan_fail(b->scan, GATE_ERROR_SYNTAX, b->scan->token.start,
                     "the block before this has no end, such as `jump` or `return`");
}

static void bind_label(struct body *b)
{
    struct token start = b->scan->token;
    bool is_entry = start.start == b->definition->rest.start;
    const struct label *label = is_entry || check_block_ended(b) ? parse_label_name(b) : NULL;
    if (!label || (!is_entry && !builder_bind(b->builder, label->id)))
        return;
    b->block_note = label->note;
    b->open_switch = 0;
    source_id source = b->debug ? parse_own_source(b->parser, start) : 0;
    for (uint32_t i = 0; i < label->parameter_count; i++) {
        struct value parameter = b->selectors.items[label->first_parameter + i];
        parse_watch(b, parameter.first, parameter.gate, source);
    }
    scan_skip_line(b->scan);
}

/* Ways out of a block */

static struct exit parse_exit(struct body *b, bool has_weight)
{
    struct scanner *s = b->scan;
    struct token name = s->token;
    const struct label *label = parse_label_name(b);
    if (label && label->id == ENTRY_LABEL)
        scan_fail(s, GATE_ERROR_SYNTAX, name.start,
                  "nothing can go to the first block; put a `jump` before its label");
    if (!label || scan_failed(s))
        return (struct exit){0};

    id_vec arguments = {0};
    bool has_list = scan_accept(s, '(');
    bool more = has_list && s->token.kind != ')';
    for (; more && arguments.count < label->parameter_count; more = scan_accept(s, ',')) {
        gate_id selector = b->selectors.items[label->first_parameter + arguments.count].gate;
        gate_id argument =
            parse_operand(b, (struct demand){graph_type(b->graph, selector), .is_exact = true});
        vec_push(b->arena, &arguments, argument);
    }
    if (has_list && !more)
        scan_expect(s, ')');
    if (more || arguments.count < label->parameter_count)
        scan_fail(s, GATE_ERROR_ARGUMENT, name.start, "the label %s takes %u argument%s",
                  scan_quote(s, name), label->parameter_count,
                  label->parameter_count == 1 ? "" : "s");
    struct exit exit = {label->id, .argument_count = arguments.count, .arguments = arguments.items};
    if (has_weight)
        parse_property(b->parser, "weight", &exit.weight);
    return exit;
}

static gate_id parse_jump(struct body *b)
{
    struct exit to = parse_exit(b, false);
    return parse_statement_end(b) ? builder_jump(b->builder, to) : 0;
}

static gate_id parse_branch(struct body *b)
{
    gate_id condition = parse_operand(b, (struct demand){TYPE_I1, .is_exact = true});
    scan_expect(b->scan, ',');
    struct exit if_true = parse_exit(b, true);
    scan_expect(b->scan, ',');
    struct exit if_false = parse_exit(b, true);
    return parse_statement_end(b) ? builder_branch(b->builder, condition, if_true, if_false) : 0;
}

static gate_id parse_switch(struct body *b)
{
    gate_id value = parse_operand(b, (struct demand){parse_type(b->parser), .is_exact = true});
    scan_expect(b->scan, ',');
    struct exit otherwise = parse_exit(b, true);
    b->open_switch = parse_statement_end(b) ? builder_switch(b->builder, value, otherwise) : 0;
    return b->open_switch;
}

static void parse_case(struct body *b, struct token start)
{
    if (!b->open_switch) {
        scan_fail(b->scan, GATE_ERROR_SYNTAX, start.start, "a `case` must follow its `switch`");
        return;
    }
    type_id type = graph_type(b->graph, graph_value(b->graph, b->open_switch, 0));
    constant_id value = parse_constant(b->parser, type);
    scan_expect(b->scan, ',');
    struct exit to = parse_exit(b, true);
    to.value = value;
    if (!scan_failed(b->scan))
        builder_case(b->builder, b->open_switch, to);
}

/* Statements */

bool parse_statement_end(struct body *b)
{
    b->note = parse_notes(b->parser);
    if (!scan_at_line_end(b->scan))
        scan_unexpected(b->scan, "the end of the statement");
    return !scan_failed(b->scan);
}

/* The opcodes that labels and the order of lines stand for have no statement. */
static bool is_statement(gate_opcode op)
{
    enum shape shape = opcode_shape(op);
    return (shape == SHAPE_END || shape == SHAPE_EFFECT || opcode_floats(op)) &&
           !opcode_is_jump(op) && op != GATE_OP_PLACEHOLDER;
}

static gate_id parse_operation(struct body *b)
{
    struct scanner *s = b->scan;
    if (scan_accept_word(s, "jump"))
        return parse_jump(b);
    if (s->token.kind != TOKEN_WORD)
        return scan_unexpected(s, "a statement");
    struct token word = scan_next(s);
    gate_opcode op = opcode_find(s->text + word.start, word.end - word.start);
    if (op == GATE_OP_INVALID)
        return scan_fail(s, GATE_ERROR_SYNTAX, word.start, "unknown opcode `%s`",
                         scan_quote(s, word));
    if (!is_statement(op))
        return scan_fail(
            s, GATE_ERROR_SYNTAX, word.start,
            "`%s` is not written out: labels, their parameters and `jump` stand for it",
            scan_quote(s, word));
    if (op == GATE_OP_BRANCH)
        return parse_branch(b);
    return op == GATE_OP_SWITCH ? parse_switch(b) : parse_gate(b, op);
}

static void parse_statement(struct body *b)
{
    struct scanner *s = b->scan;
    struct graph *g = b->graph;
    struct token start = s->token;
    if (!builder_is_open(b->builder))
        scan_fail(s, GATE_ERROR_SYNTAX, start.start, "the block has ended, so expected a label");
    bool is_named = scan_accept(s, TOKEN_VALUE) && scan_expect(s, '=');
    uint32_t operation = s->token.start;
    gate_id gate = parse_operation(b);
    if (!scan_check(s, operation))
        return;

    if (b->debug && !b->note.source)
        b->note.source = parse_own_source(b->parser, start);
    add_note(g, gate, b->note);
    if (graph_shape(g, gate) == SHAPE_END)
        add_note(g, graph_input(g, gate, 0), b->block_note);
    if (is_named && !syntax_gives_value(g, gate)) {
        scan_fail(s, GATE_ERROR_TYPE, start.start, "this statement gives no value to name");
    } else if (is_named) {
        parse_define(b, start, gate);
        parse_watch(b, start, gate, b->note.source);
    }
}

static void parse_declare(struct body *b)
{
    uint32_t start = b->scan->token.start;
    variable_id variable = parse_number(b->parser);
    if (!variable || variable > b->module->variables.count)
        scan_fail(b->scan, GATE_ERROR_SYNTAX, start, "there is no variable %u", variable);
    else
        vec_push(b->graph->arena, &b->graph->variables, variable);
}

static void parse_line(struct body *b)
{
    struct scanner *s = b->scan;
    struct token start = s->token;
    if (at_label(s)) {
        bind_label(b);
    } else {
        if (scan_accept_word(s, "case"))
            parse_case(b, start);
        else if (scan_accept_word(s, "declare"))
            parse_declare(b);
        else
            parse_statement(b);
        if (scan_check(s, start.start))
            scan_end_line(s);
    }
    place_new_gates(b, start.start);
}

static void define_parameters(struct body *b)
{
    struct graph *g = b->graph;
    const parameter_vec *parameters = &b->definition->parameters;
    for (uint32_t i = 0; i < parameters->count && !scan_failed(b->scan); i++) {
        struct parameter parameter = parameters->items[i];
        if (parameter.attributes)
            graph_edit_param_note(g, i)->attributes = parameter.attributes;
        if (parameter.name.kind != TOKEN_VALUE)
            continue;
        graph_edit_param_note(g, i)->name = parse_local_name(b, parameter.name);
        gate_id arg =
            make_gate(g, &(struct spec){GATE_OP_ARG, .payload = i, .extra = parameter.kinds});
        parse_define(b, parameter.name, arg);
        place_new_gates(b, parameter.name.start);
    }
}

bool parse_body(struct parser *p, struct definition *definition)
{
    struct scanner *s = &p->scan;
    struct symbol *symbol = symbol_at(p->module, definition->symbol);
    struct body b = {
        .parser = p,
        .scan = s,
        .module = p->module,
        .graph = symbol->graph,
        .builder = builder_new(symbol->graph),
        .arena = arena_new(p->arena),
        .definition = definition,
        .debug = p->debug && !symbol->source,
    };
    graph_start_editing(b.graph, 0, false);
    if (b.debug)
        symbol->source = parse_own_source(p, definition->name);
    place_new_gates(&b, definition->name.start);
    define_parameters(&b);
    declare_labels(&b);
    while (!at_body_end(s))
        parse_line(&b);
    if (parse_check_defined(&b) && check_block_ended(&b))
        builder_finish(b.builder);
    builder_free(b.builder);
    arena_free(b.arena);
    return scan_check(s, definition->name.start);
}
