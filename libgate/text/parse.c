/* Reads a module: its declarations in order, then the definitions that they left for later. */
#include "text/parse.h"

#include "analysis/verify.h"
#include "text/parser.h"

/* A line that names symbols, and so is read once they are all declared. */
struct reference {
    struct token line;
    void (*parse)(struct parser *);
};

/* An alias, which has the type of a symbol that may be declared after it. */
struct alias {
    struct token name;
    gate_linkage linkage;
    symbol_id after; /* the symbol before it in the text, aliases aside */
};

struct file {
    struct parser parser;
    bool target_is_given;
    uint32_t line_count;   /* of those read so far that are not blank */
    uint32_t header_count; /* how many of them are `version`, `module` or `target` */
    VEC(struct definition) definitions;
    VEC(struct alias) aliases;
    VEC(struct reference) references;
};

/* Symbols */

static void parse_symbol_properties(struct parser *p, symbol_id id)
{
    struct scanner *s = &p->scan;
    struct module *m = p->module;
    struct symbol *symbol = symbol_at(m, id);
    struct gate_note note = {0};
    for (;;) {
        uint32_t start = s->token.start;
        uint32_t flags = scan_flags(s, syntax_symbol_flags, SYMBOL_FLAG_COUNT);
        uint32_t alignment;
        if (flags) {
            symbol_set_flags(m, id, symbol->flags | flags);
        } else if (parse_property(p, syntax_alignment_word(m, symbol), &alignment)) {
            symbol_set_alignment(m, id, alignment);
        } else if (scan_accept_word(s, "given") && scan_expect(s, '(')) {
            symbol->given_name = parse_string(p);
            scan_expect(s, ')');
        } else if (!parse_note(p, &note) &&
                   !(symbol->graph && parse_vm_property(p, symbol->graph))) {
            break;
        }
        scan_check(s, start);
    }
    symbol->source = note.source;
    symbol->attributes = note.attributes;
}

static struct token parse_symbol_name(struct scanner *s)
{
    if (s->token.kind != TOKEN_SYMBOL)
        scan_unexpected(s, "a symbol's name, such as `@main`");
    return scan_next(s);
}

static symbol_id add_symbol(struct parser *p, gate_symbol_kind kind, struct token name,
                            type_id type, gate_linkage linkage)
{
    const char *text = name_text(p->module, scan_name(&p->scan, name));
    symbol_id id = scan_failed(&p->scan) ? 0 : symbol_add(p->module, kind, text, type);
    if (id)
        symbol_set_linkage(p->module, id, linkage);
    return scan_check(&p->scan, name.start) ? id : 0;
}

/* Notes where a circuit's body starts, and moves past it. */
static void skip_body(struct scanner *s, struct definition *definition)
{
    scan_expect(s, '{');
    scan_end_line(s);
    definition->rest = s->token;
    while (s->token.kind != '}' && s->token.kind != TOKEN_END)
        scan_skip_line(s);
    if (!scan_accept(s, '}'))
        scan_fail(s, GATE_ERROR_SYNTAX, definition->name.start, "%s has no closing `}`",
                  scan_quote(s, definition->name));
}

/* Reads from the symbol's name on. `convention` is -1 for data. */
static void declare_typed(struct file *f, gate_symbol_kind kind, gate_linkage linkage,
                          int convention)
{
    struct parser *p = &f->parser;
    struct scanner *s = &p->scan;
    struct definition definition = {.name = parse_symbol_name(s)};
    type_id type =
        convention < 0 ? parse_type(p) : parse_signature(p, convention, &definition.parameters);
    definition.symbol = add_symbol(p, kind, definition.name, type, linkage);
    if (!definition.symbol)
        return;
    if (kind == GATE_SYMBOL_GLOBAL) {
        definition.rest = s->token;
        scan_skip_rest(s);
    } else {
        parse_symbol_properties(p, definition.symbol);
    }
    if (kind == GATE_SYMBOL_CIRCUIT)
        skip_body(s, &definition);
    if (kind != GATE_SYMBOL_IMPORT)
        vec_push(p->arena, &f->definitions, definition);
}

static void refuse_line(struct file *f, struct token start)
{
    struct scanner *s = &f->parser.scan;
    if (f->line_count || s->token.start != start.start)
        scan_unexpected(s, "a declaration, such as `func` or `global`");
    else
        scan_fail(s, GATE_ERROR_SYNTAX, start.start,
                  "this is not .gate text, which cannot start with `%s` (a comment starts with "
                  "`;`, C source must first go through `clang -emit-llvm`, and LLVM IR goes to "
                  "the importer)",
                  scan_quote(s, start));
}

static void declare_symbol(struct file *f)
{
    struct parser *p = &f->parser;
    struct scanner *s = &p->scan;
    struct token start = s->token;
    int named = scan_accept_listed(s, syntax_linkages, COUNT_OF(syntax_linkages));
    gate_symbol_kind import = scan_accept_word(s, "import") ? GATE_SYMBOL_IMPORT : 0;
    gate_linkage linkage = named < 0 ? syntax_default_linkage(import) : (gate_linkage)named;
    if (scan_accept_word(s, "global")) {
        declare_typed(f, import ? import : GATE_SYMBOL_GLOBAL, linkage, -1);
    } else if (!import && scan_accept_word(s, "alias")) {
        struct alias alias = {parse_symbol_name(s), linkage, p->module->last_symbol};
        vec_push(p->arena, &f->aliases, alias);
        scan_skip_rest(s);
    } else {
        gate_convention convention = parse_convention(p);
        if (scan_accept_word(s, "func"))
            declare_typed(f, import ? import : GATE_SYMBOL_CIRCUIT, linkage, convention);
        else
            refuse_line(f, start);
    }
}

static void define_alias(struct file *f, const struct alias *alias)
{
    struct parser *p = &f->parser;
    struct scanner *s = &p->scan;
    struct module *m = p->module;
    scan_seek(s, alias->name);
    scan_next(s);
    scan_expect(s, '=');
    symbol_id target = parse_symbol(p);
    int64_t offset = parse_symbol_offset(p);
    if (!target)
        return;
    symbol_id id =
        add_symbol(p, GATE_SYMBOL_ALIAS, alias->name, symbol_at(m, target)->type, alias->linkage);
    if (!id)
        return;
    symbol_move(m, id, alias->after ? symbol_at(m, alias->after)->next : m->first_symbol);
    symbol_set_alias(m, id, target, offset);
    scan_check(s, alias->name.start);
    parse_symbol_properties(p, id);
    scan_end_line(s);
    vec_push(p->arena, &f->definitions, (struct definition){.symbol = id, .name = alias->name});
}

static void define_global(struct parser *p, symbol_id id)
{
    struct scanner *s = &p->scan;
    if (scan_accept(s, '=')) {
        constant_id value = parse_constant(p, symbol_at(p->module, id)->type);
        if (value)
            symbol_set_initializer(p->module, id, value);
    }
    parse_symbol_properties(p, id);
    scan_end_line(s);
}

/* Other declarations, each from its second word on */

static void parse_type_definition(struct parser *p)
{
    struct scanner *s = &p->scan;
    if (s->token.kind != TOKEN_TYPE_NAME)
        scan_unexpected(s, "a type's name, such as `$point`");
    struct token token = scan_next(s);
    name_id name = scan_name(s, token);
    if (map_get(&p->named_types, name))
        scan_fail(s, GATE_ERROR_SYNTAX, token.start, "%s is defined twice", scan_quote(s, token));
    scan_expect(s, '=');
    map_put(p->arena, &p->named_types, name, parse_type(p));
}

static void parse_region(struct parser *p)
{
    name_id name = parse_name(p, "a region's name");
    if (name)
        access_region(p->module, name);
}

static void parse_initializer(struct parser *p, bool is_destructor)
{
    struct constructor constructor = {parse_symbol(p), DEFAULT_PRIORITY, is_destructor};
    parse_property(p, "priority", &constructor.priority);
    if (!scan_failed(&p->scan))
        module_add_constructor(p->module, constructor);
}

static void parse_constructor(struct parser *p)
{
    parse_initializer(p, false);
}

static void parse_destructor(struct parser *p)
{
    parse_initializer(p, true);
}

static void parse_trap_handler(struct parser *p)
{
    symbol_id handler = parse_symbol(p);
    if (handler)
        module_set_trap_handler(p->module, handler);
}

static const struct {
    const char *word;
    void (*parse)(struct parser *);
    bool names_symbols;
} declarations[] = {
    {"type", parse_type_definition, false},
    {"region", parse_region, false},
    {"literal", parse_literal, false},
    {"scope", parse_scope, false},
    {"variable", parse_variable, false},
    {"glue", parse_glue, false},
    {"empty", parse_empty, false},
    {"address_mask", parse_address_mask, false},
    {"kind", parse_kind, false},
    {"stub", parse_stub, false},
    {"deoptimizer", parse_deoptimizer, false},
    {"constructor", parse_constructor, true},
    {"destructor", parse_destructor, true},
    {"trap_handler", parse_trap_handler, true},
    {"invalidation_flag", parse_invalidation_flag, true},
};

static void parse_target(struct file *f, struct token start)
{
    struct parser *p = &f->parser;
    struct module *m = p->module;
    const char *triple = name_text(m, parse_string(p));
    if (!f->target_is_given && f->header_count == f->line_count)
        module_set_target(m, triple);
    if (!scan_accept_word(&p->scan, "only"))
        return;
    m->target_is_built_in = true;
    if (target_find(triple) != m->target)
        scan_fail(&p->scan, GATE_ERROR_TARGET, start.start,
                  "the text has the layouts of %s built in, and so cannot be compiled for %s",
                  triple, m->target->triple);
}

/* Reads `version`, `module` or `target` if that is next. */
static bool parse_header_line(struct file *f)
{
    struct parser *p = &f->parser;
    struct scanner *s = &p->scan;
    struct token start = s->token;
    if (scan_accept_word(s, "version")) {
        uint32_t version = parse_number(p);
        if (version != TEXT_VERSION)
            scan_fail(s, GATE_ERROR_UNSUPPORTED, start.start,
                      "the file has version %u, and this libgate reads version %d", version,
                      TEXT_VERSION);
    } else if (scan_accept_word(s, "module")) {
        p->module->name = parse_string(p);
    } else if (scan_accept_word(s, "target")) {
        parse_target(f, start);
    } else {
        return false;
    }
    if (f->header_count++ != f->line_count)
        scan_fail(s, GATE_ERROR_SYNTAX, start.start, "`%s` must come before the declarations",
                  scan_quote(s, start));
    return true;
}

static void parse_declaration(struct file *f)
{
    struct parser *p = &f->parser;
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        struct reference reference = {p->scan.token, declarations[i].parse};
        if (!scan_accept_word(&p->scan, declarations[i].word))
            continue;
        if (declarations[i].names_symbols) {
            vec_push(p->arena, &f->references, reference);
            scan_skip_rest(&p->scan);
        } else {
            reference.parse(p);
        }
        return;
    }
    if (!parse_header_line(f))
        declare_symbol(f);
}

/* The passes */

static void parse_declarations(struct file *f)
{
    struct scanner *s = &f->parser.scan;
    if (s->token.kind == TOKEN_END)
        scan_fail(s, GATE_ERROR_SYNTAX, s->token.start, "the file is empty%s",
                  s->token.start ? " but for blanks and comments" : "");
    for (; s->token.kind != TOKEN_END; f->line_count++) {
        uint32_t start = s->token.start;
        parse_declaration(f);
        if (scan_check(s, start))
            scan_end_line(s);
    }
}

static void parse_definitions(struct file *f)
{
    struct parser *p = &f->parser;
    struct scanner *s = &p->scan;
    /* Each goes right after its symbol, so the last comes first. */
    for (uint32_t i = f->aliases.count; i-- && !scan_failed(s);)
        define_alias(f, &f->aliases.items[i]);
    for (uint32_t i = 0; i < f->references.count && !scan_failed(s); i++) {
        struct reference reference = f->references.items[i];
        scan_seek(s, reference.line);
        scan_next(s);
        reference.parse(p);
        if (scan_check(s, reference.line.start))
            scan_end_line(s);
    }
    for (uint32_t i = 0; i < f->definitions.count && !scan_failed(s); i++) {
        struct definition *definition = &f->definitions.items[i];
        gate_symbol_kind kind = symbol_at(p->module, definition->symbol)->kind;
        scan_seek(s, definition->rest);
        if (kind == GATE_SYMBOL_CIRCUIT)
            parse_body(p, definition);
        else if (kind == GATE_SYMBOL_GLOBAL)
            define_global(p, definition->symbol);
    }
}

/* Points at the statement that a fault is in, or else at the symbol's name. */
static void verify_definition(struct parser *p, const struct definition *definition)
{
    const struct graph *g = symbol_at(p->module, definition->symbol)->graph;
    fault_vec faults = {0};
    if (!g) {
        verify_symbol(p->module, definition->symbol);
        scan_check(&p->scan, definition->name.start);
    } else if (!verify_collect(p->arena, g, &faults)) {
        struct fault fault = faults.items[0];
        scan_fail(&p->scan, GATE_ERROR_VERIFY,
                  fault.gate < definition->offsets.count ? definition->offsets.items[fault.gate]
                                                         : definition->name.start,
                  "%s", fault.message);
    }
}

/* Only a module that fails is verified again, piece by piece, to find the location. */
static bool verify_file(struct file *f)
{
    struct parser *p = &f->parser;
    if (verify_module(p->module))
        return true;
    error_clear(&p->module->error);
    for (uint32_t i = 0; i < f->definitions.count && !scan_failed(&p->scan); i++)
        verify_definition(p, &f->definitions.items[i]);
    verify_module(p->module);
    return scan_check(&p->scan, 0);
}

bool parse_module(struct module *m, const struct parse_input *input)
{
    struct arena *arena = arena_new(m->arena);
    struct file f = {
        .parser = {.scan = {m, .file = input->file},
                   .module = m,
                   .arena = arena,
                   .debug = input->debug},
        .target_is_given = m->target_is_explicit,
    };
    if (scan_start(&f.parser.scan, arena, input->bytes, input->size)) {
        parse_declarations(&f);
        parse_definitions(&f);
    }
    bool is_read = !module_failed(m) && verify_file(&f);
    arena_free(arena);
    return is_read;
}
