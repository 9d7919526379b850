/* Reads types and signatures. The recursion is bounded by LIMIT_NESTING. */
#include "text/parser.h"

static const char *const simple_names[] = {
    [TYPE_VOID] = "void", [TYPE_F32] = "f32",       [TYPE_F64] = "f64",
    [TYPE_PTR] = "ptr",   [TYPE_TAGGED] = "tagged",
};

/* The N of a word iN, held to three digits; else 0. */
static uint32_t integer_width(const struct scanner *s)
{
    const char *text = s->text + s->token.start;
    uint32_t size = s->token.end - s->token.start;
    if (s->token.kind != TOKEN_WORD || text[0] != 'i' || size > 4)
        return 0;
    uint32_t width = 0;
    for (uint32_t i = 1; i < size; i++) {
        if (!syntax_is_digit(text[i]))
            return 0;
        width = width * 10 + syntax_digit_value(text[i]);
    }
    return width;
}

/* Brackets open both types and literals, so this looks inside them. */
bool parse_is_type(struct parser *p)
{
    static const char *const others[] = {"intptr", "va_list", "packed", "func", "fast", "handler"};
    struct scanner *s = &p->scan;
    struct token start = s->token;
    bool in_braces = false;
    while (scan_accept(s, '{'))
        in_braces = true;
    bool is_type;
    if (scan_accept(s, '<') || scan_accept(s, '['))
        is_type = scan_accept(s, TOKEN_WORD) && scan_is_word(s, "x");
    else
        is_type = (in_braces && s->token.kind == '}') || s->token.kind == TOKEN_TYPE_NAME ||
                  integer_width(s) ||
                  scan_accept_listed(s, simple_names, COUNT_OF(simple_names)) >= 0 ||
                  scan_accept_listed(s, others, COUNT_OF(others)) >= 0;
    scan_seek(s, start);
    return is_type;
}

static type_id parse_sequence(struct parser *p, char closer)
{
    struct scanner *s = &p->scan;
    uint32_t count = parse_number(p);
    if (!scan_accept_word(s, "x"))
        return scan_unexpected(s, "`x`");
    type_id element = parse_type(p);
    if (!scan_expect(s, closer))
        return 0;
    return (closer == '>' ? type_vector : type_array)(p->module, element, count);
}

static type_id parse_struct(struct parser *p, bool packed)
{
    struct scanner *s = &p->scan;
    id_vec fields = {0};
    scan_expect(s, '{');
    for (bool more = s->token.kind != '}'; more; more = scan_accept(s, ',')) {
        type_id field = parse_type(p);
        vec_push(p->arena, &fields, field);
    }
    return scan_expect(s, '}') ? type_struct(p->module, fields.items, fields.count, packed) : 0;
}

static type_id parse_named_type(struct parser *p)
{
    struct scanner *s = &p->scan;
    struct token name = scan_next(s);
    type_id type = map_get(&p->named_types, scan_name(s, name));
    if (!type)
        scan_fail(s, GATE_ERROR_SYNTAX, name.start, "the type %s is not defined above",
                  scan_quote(s, name));
    return type;
}

gate_convention parse_convention(struct parser *p)
{
    int convention = scan_accept_listed(&p->scan, convention_names, COUNT_OF(convention_names));
    return convention < 0 ? GATE_CONVENTION_C : (gate_convention)convention;
}

/* Such a type is printed as what it is on this target. */
static type_id pin_target(struct module *m, type_id type)
{
    m->target_is_built_in = true;
    return type;
}

static type_id parse_any_type(struct parser *p)
{
    struct scanner *s = &p->scan;
    uint32_t width = integer_width(s);
    if (width && scan_accept(s, TOKEN_WORD))
        return type_int(p->module, width);
    int simple = scan_accept_listed(s, simple_names, COUNT_OF(simple_names));
    if (simple >= 0)
        return simple;
    if (s->token.kind == TOKEN_TYPE_NAME)
        return parse_named_type(p);
    if (scan_accept(s, '<'))
        return parse_sequence(p, '>');
    if (scan_accept(s, '['))
        return parse_sequence(p, ']');
    if (s->token.kind == '{')
        return parse_struct(p, false);
    if (scan_accept_word(s, "packed"))
        return parse_struct(p, true);
    if (scan_accept_word(s, "intptr"))
        return pin_target(p->module, type_intptr(p->module));
    if (scan_accept_word(s, "va_list"))
        return pin_target(p->module, type_va_list(p->module));
    gate_convention convention = parse_convention(p);
    if (scan_accept_word(s, "func"))
        return parse_signature(p, convention, NULL);
    return scan_unexpected(s, "a type");
}

type_id parse_type(struct parser *p)
{
    struct scanner *s = &p->scan;
    uint32_t start = s->token.start;
    /* A signature and its scalars may stand around and inside the deepest aggregate. */
    if (p->type_depth > LIMIT_NESTING + 2)
        return scan_fail(s, GATE_ERROR_LIMIT, start, "types nest at most %d deep", LIMIT_NESTING);
    p->type_depth++;
    type_id type = parse_any_type(p);
    p->type_depth--;
    return scan_check(s, start) ? type : 0;
}

static struct member parse_member(struct parser *p)
{
    struct scanner *s = &p->scan;
    struct member member = {.type = parse_type(p)};
    for (;;) {
        if (parse_property(p, "align", &member.alignment))
            continue;
        int bit = scan_accept_listed(s, param_flag_names, COUNT_OF(param_flag_names));
        if (bit < 0)
            return member;
        member.flags |= UINT32_C(1) << bit;
        if ((1 << bit & (GATE_PARAM_BYVAL | GATE_PARAM_SRET)) && scan_accept(s, '(')) {
            member.pointee = parse_type(p);
            scan_expect(s, ')');
        }
    }
}

static struct parameter parse_parameter_name(struct parser *p)
{
    struct parameter parameter = {0};
    struct gate_note note = {0};
    if (p->scan.token.kind == TOKEN_VALUE)
        parameter.name = scan_next(&p->scan);
    while (parse_kinds(p, &parameter.kinds) ||
           (scan_is_word(&p->scan, "attribute") && parse_note(p, &note)))
        parameter.attributes = note.attributes;
    return parameter;
}

type_id parse_signature(struct parser *p, gate_convention convention, parameter_vec *names)
{
    struct scanner *s = &p->scan;
    uint32_t start = s->token.start;
    struct signature signature = {.convention = convention, .result.type = TYPE_VOID};
    VEC(struct member) params = {0};
    scan_expect(s, '(');
    for (bool more = s->token.kind != ')'; more; more = scan_accept(s, ',')) {
        if (!signature.flags && scan_accept_word(s, "...")) {
            signature.flags = GATE_SIGNATURE_VARIADIC;
            continue;
        }
        struct member param = parse_member(p);
        vec_push(p->arena, &params, param);
        signature.extras += signature.flags == GATE_SIGNATURE_VARIADIC;
        if (names) {
            struct parameter parameter = parse_parameter_name(p);
            vec_push(p->arena, names, parameter);
        }
    }
    scan_expect(s, ')');
    if (scan_accept(s, TOKEN_ARROW))
        signature.result = parse_member(p);
    /* The first flag is the dots, which stand among the parameters. */
    signature.flags |= scan_flags(s, signature_flag_names + 1, COUNT_OF(signature_flag_names) - 1)
                       << 1;
    if (scan_failed(s))
        return 0;
    signature.params = params.items;
    signature.count = params.count;
    type_id type = type_function(p->module, &signature);
    return scan_check(s, start) ? type : 0;
}
