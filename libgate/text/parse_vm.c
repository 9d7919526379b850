/* Reads the runtime interface: the glue, kinds and stub descriptors. */
#include "text/parser.h"

#include <string.h>

/* Reads a name, and gives what `find` has under it. */
static uint32_t parse_declared(struct parser *p, const char *what,
                               uint32_t (*find)(const struct module *, name_id))
{
    struct scanner *s = &p->scan;
    struct token token = s->token;
    name_id name = parse_name(p, "a name");
    uint32_t found = name ? find(p->module, name) : 0;
    if (!found)
        scan_fail(s, GATE_ERROR_SYMBOL, token.start, "the %s %s is not declared above", what,
                  scan_quote(s, token));
    return found;
}

bool parse_kinds(struct parser *p, uint32_t *kinds)
{
    struct scanner *s = &p->scan;
    if (!scan_accept_word(s, "kinds"))
        return false;
    scan_expect(s, '(');
    for (bool more = s->token.kind != ')'; more; more = scan_accept(s, ','))
        *kinds |= parse_declared(p, "kind", vm_find_kind);
    return scan_expect(s, ')');
}

bool parse_regions(struct parser *p, const char *word, uint64_t *regions)
{
    struct scanner *s = &p->scan;
    if (!scan_accept_word(s, word) || !scan_expect(s, '('))
        return false;
    for (bool more = s->token.kind != ')' || !strcmp(word, "regions"); more;
         more = scan_accept(s, ',')) {
        name_id name = parse_name(p, "a region");
        *regions |= name ? access_region(p->module, name) : 0;
    }
    return scan_expect(s, ')');
}

/* The regions that are not in a list, if there is one. */
static uint64_t parse_untouched(struct parser *p, const char *word)
{
    uint64_t regions = 0;
    return parse_regions(p, word, &regions) ? ~regions : 0;
}

stub_id parse_stub_name(struct parser *p)
{
    return parse_declared(p, "stub", vm_find_stub);
}

bool parse_vm_property(struct parser *p, struct graph *g)
{
    uint32_t glue;
    if (parse_property(p, "glue", &glue))
        return vm_set_glue(g, glue);
    if (scan_accept_word(&p->scan, "entry")) {
        g->vm.is_entry = true;
        return true;
    }
    return parse_property(p, "frame_kind", &g->vm.frame_kind);
}

/* Reads `word(N)`, which must be next. */
static uint64_t parse_field(struct parser *p, const char *word, uint32_t width)
{
    if (!scan_accept_word(&p->scan, word))
        return scan_unexpected(&p->scan, arena_format(p->arena, "`%s`", word));
    scan_expect(&p->scan, '(');
    uint64_t value = parse_integer(p, width);
    scan_expect(&p->scan, ')');
    return value;
}

void parse_glue(struct parser *p)
{
    struct scanner *s = &p->scan;
    struct token triple = s->token;
    const struct target *target = target_find(name_text(p->module, parse_string(p)));
    if (!target)
        scan_fail(s, GATE_ERROR_TARGET, triple.start, "unknown target %s", scan_quote(s, triple));
    struct glue_layout layout = {0};
    for (uint32_t i = 0; i < GLUE_FIELD_COUNT; i++)
        *syntax_glue_field(&layout, i) = parse_field(p, syntax_glue_fields[i], 32);
    if (!scan_failed(s))
        vm_set_glue_layout(p->module, target, layout);
}

void parse_empty(struct parser *p)
{
    p->module->vm.empty = parse_integer(p, 64);
}

void parse_address_mask(struct parser *p)
{
    uint64_t mask = parse_integer(p, 64);
    if (!scan_failed(&p->scan))
        vm_set_address_mask(p->module, mask);
}

void parse_kind(struct parser *p)
{
    struct kind kind = {.name = parse_name(p, "a kind's name")};
    kind.mask = parse_field(p, "mask", 64);
    kind.pattern = parse_field(p, "pattern", 64);
    if (!scan_failed(&p->scan))
        vm_add_kind(p->module, kind);
}

void parse_stub(struct parser *p)
{
    struct scanner *s = &p->scan;
    struct stub stub = {.name = parse_name(p, "a stub's name")};
    int kind = scan_accept_listed(s, syntax_stub_kinds, COUNT_OF(syntax_stub_kinds));
    if (kind < 0)
        scan_unexpected(s, "`runtime`, `runtime_no_gc` or `circuit`");
    stub.kind = (gate_stub_kind)kind;
    stub.index = parse_argument(p);
    stub.signature = parse_type(p);
    stub.unread = parse_untouched(p, "reads");
    stub.unwritten = parse_untouched(p, "writes");
    if (!scan_failed(s))
        vm_add_stub(p->module, stub);
}

void parse_deoptimizer(struct parser *p)
{
    stub_id stub = parse_stub_name(p);
    if (stub)
        vm_set_deoptimizer(p->module, stub);
}

void parse_invalidation_flag(struct parser *p)
{
    vm_set_invalidation_flag(p->module, parse_symbol(p));
}
