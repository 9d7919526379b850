/* Reads what a front end attaches: attributes, source ranges, scopes, variables and literals. */
#include "text/parser.h"

name_id parse_string(struct parser *p)
{
    struct scanner *s = &p->scan;
    if (s->token.kind != TOKEN_STRING)
        return scan_unexpected(s, "a string");
    return scan_name(s, scan_next(s));
}

name_id parse_name(struct parser *p, const char *what)
{
    struct scanner *s = &p->scan;
    if (s->token.kind != TOKEN_WORD && s->token.kind != TOKEN_STRING)
        return scan_unexpected(s, what);
    struct token token = scan_next(s);
    name_id name = scan_name(s, token);
    return name ? name : scan_fail(s, GATE_ERROR_SYNTAX, token.start, "the name is empty");
}

static attributes_id parse_attribute(struct parser *p, attributes_id attributes)
{
    struct scanner *s = &p->scan;
    scan_expect(s, '(');
    name_id key = parse_name(p, "a key");
    scan_expect(s, ',');
    name_id value = parse_string(p);
    return scan_expect(s, ')') ? attributes_with(p->module, attributes, key, value) : 0;
}

static void parse_range(struct parser *p, struct source *source)
{
    uint32_t *numbers[] = {&source->line, &source->column, &source->end_line, &source->end_column};
    scan_expect(&p->scan, '(');
    source->file = parse_string(p);
    for (size_t i = 0; i < COUNT_OF(numbers) && scan_accept(&p->scan, ','); i++)
        *numbers[i] = parse_number(p);
    scan_expect(&p->scan, ')');
}

/* Reads `(N)`, where N is 0 or one of the first `count` scopes. */
static scope_id parse_scope_number(struct parser *p, uint32_t count)
{
    uint32_t start = p->scan.token.start;
    scope_id scope = parse_argument(p);
    if (scope > count)
        return scan_fail(&p->scan, GATE_ERROR_SYNTAX, start, "scope %u is not declared above",
                         scope);
    return scope;
}

bool parse_note(struct parser *p, struct gate_note *note)
{
    struct scanner *s = &p->scan;
    if (scan_accept_word(s, "attribute")) {
        note->attributes = parse_attribute(p, note->attributes);
        return true;
    }
    struct source source = source_at(p->module, note->source);
    if (scan_accept_word(s, "at"))
        parse_range(p, &source);
    else if (scan_accept_word(s, "scope"))
        source.scope = parse_scope_number(p, p->module->scopes.count);
    else
        return false;
    note->source = source_intern(p->module, source);
    return true;
}

struct gate_note parse_notes(struct parser *p)
{
    struct gate_note note = {0};
    while (parse_note(p, &note))
        continue;
    return note;
}

source_id parse_own_source(struct parser *p, struct token start)
{
    return source_intern(p->module, (struct source){.file = name_intern(p->module, p->scan.file),
                                                    .line = start.line,
                                                    .column = scan_column(&p->scan, start.start)});
}

/* Numbered things are declared in order, so that the text shows the ids that they get. */
static void parse_next_number(struct parser *p, const char *what, uint32_t next)
{
    uint32_t start = p->scan.token.start;
    if (parse_number(p) != next)
        scan_fail(&p->scan, GATE_ERROR_SYNTAX, start, "the next %s has the number %u", what, next);
}

void parse_scope(struct parser *p)
{
    struct module *m = p->module;
    struct scope scope = {0};
    parse_next_number(p, "scope", m->scopes.count + 1);
    if (scan_accept_word(&p->scan, "parent"))
        scope.parent = parse_scope_number(p, m->scopes.count);
    /* Its own range may lie in it. */
    scope_id id = scope_add(m, scope);
    struct gate_note note = {0};
    while (!scan_is_word(&p->scan, "attribute") && parse_note(p, &note))
        scope_at(m, id)->source = note.source;
}

void parse_variable(struct parser *p)
{
    struct module *m = p->module;
    parse_next_number(p, "variable", m->variables.count + 1);
    name_id name = parse_string(p);
    uint32_t start = p->scan.token.start;
    type_id type = parse_type(p);
    struct gate_note note = parse_notes(p);
    struct objection fault = type ? type_value_fault(m, type) : (struct objection){0};
    if (fault.code)
        scan_fail(&p->scan, fault.code, start, "no variable can have this type: %s", fault.why);
    else if (type)
        variable_add(m, (struct variable){name, type, note.source, note.attributes});
}

static void parse_literal_list(struct parser *p, struct buffer *bytes)
{
    struct scanner *s = &p->scan;
    scan_expect(s, '(');
    for (bool more = s->token.kind != ')'; more; more = scan_accept(s, ',')) {
        uint32_t start = s->token.start;
        uint32_t number = parse_number(p);
        if (number >= pool_count(&p->module->literals))
            scan_fail(s, GATE_ERROR_SYNTAX, start, "literal %u is not declared above", number);
        buffer_append(bytes, &(literal_id){number + 1}, sizeof(literal_id));
    }
    scan_expect(s, ')');
}

void parse_literal(struct parser *p)
{
    struct scanner *s = &p->scan;
    uint32_t number = pool_count(&p->module->literals);
    parse_next_number(p, "literal", number);
    uint32_t start = s->token.start;
    int kind = scan_accept_listed(s, syntax_literal_kinds, COUNT_OF(syntax_literal_kinds));
    struct buffer bytes = {.arena = p->arena};
    if (kind < 0)
        scan_unexpected(s, "`number`, `string`, `bigint` or `list`");
    else if (kind == GATE_LITERAL_NUMBER)
        buffer_append(&bytes, &(uint64_t){parse_float(p, TYPE_F64)}, sizeof(uint64_t));
    else if (kind == GATE_LITERAL_LIST)
        parse_literal_list(p, &bytes);
    else if (s->token.kind == TOKEN_STRING)
        bytes = *scan_decode(s, scan_next(s));
    else
        scan_unexpected(s, "a string");
    if (scan_failed(s))
        return;
    literal_id id = literal_intern(p->module, kind, buffer_text(&bytes), bytes.size);
    if (id != number + 1)
        scan_fail(s, GATE_ERROR_SYNTAX, start, "this is the same as literal %u", id - 1);
}
