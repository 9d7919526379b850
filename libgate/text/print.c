/* Writes a module's declarations and symbols. */
#include "text/print.h"

#include "text/printer.h"

#include <inttypes.h>
#include <string.h>

/* Symbols */

static void print_linkage(struct printer *p, const struct symbol *symbol)
{
    if (symbol->linkage != syntax_default_linkage(symbol->kind))
        buffer_format(p->out, "%s ", syntax_linkages[symbol->linkage]);
    print_text(p, symbol->kind == GATE_SYMBOL_IMPORT ? "import " : "");
}

static void print_symbol_properties(struct printer *p, const struct symbol *symbol)
{
    print_flags(p, symbol->flags, syntax_symbol_flags, SYMBOL_FLAG_COUNT);
    print_property(p, syntax_alignment_word(p->module, symbol), symbol->alignment);
    if (symbol->graph) {
        const struct vm_circuit *vm = &symbol->graph->vm;
        if (vm->glue)
            buffer_format(p->out, " glue(%u)", vm->glue - 1);
        print_property(p, "frame_kind", vm->frame_kind);
        print_text(p, vm->is_entry ? " entry" : "");
    }
    if (symbol->given_name != symbol->name) {
        print_text(p, " given(");
        print_string(p, symbol->given_name);
        print_text(p, ")");
    }
    print_notes(p, symbol->source, symbol->attributes);
}

static void print_parameter_name(const struct listing *l, uint32_t index)
{
    gate_id arg = l->arguments[index];
    buffer_format(l->printer->out, " %s", l->parameters[index]);
    print_kinds(l->printer, arg ? graph_gate(l->graph, arg)->extra : 0);
    print_notes(l->printer, 0, graph_param_note(l->graph, index).attributes);
}

void print_function_head(struct printer *p, symbol_id id, const struct listing *l)
{
    const struct symbol *symbol = symbol_at(p->module, id);
    const struct type *type = type_at(p->module, symbol->type);
    print_linkage(p, symbol);
    if (type->convention != GATE_CONVENTION_C)
        buffer_format(p->out, "%s ", convention_names[type->convention]);
    print_text(p, "func ");
    print_symbol_name(p, id);
    print_text(p, "(");
    for (uint32_t i = 0; i < type->count; i++) {
        print_text(p, i ? ", " : "");
        print_member(p, &type->members[i]);
        if (l)
            print_parameter_name(l, i);
    }
    if (type->flags & GATE_SIGNATURE_VARIADIC)
        print_text(p, type->count ? ", ..." : "...");
    print_text(p, ")");
    if (type->result.type != TYPE_VOID) {
        print_text(p, " -> ");
        print_member(p, &type->result);
    }
    print_flags(p, type->flags & ~GATE_SIGNATURE_VARIADIC, signature_flag_names,
                COUNT_OF(signature_flag_names));
    print_symbol_properties(p, symbol);
}

static void print_definition(struct printer *p, const struct graph *g)
{
    struct arena *arena = arena_new(p->arena);
    const char **faults = print_find_faults(arena, g);
    struct listing l = faults ? (struct listing){0} : print_listing(p, arena, g);
    print_function_head(p, g->symbol, faults ? NULL : &l);
    print_text(p, " {\n");
    if (faults)
        print_raw_body(p, g, faults);
    for (block_id block = 0; !faults && block < l.cfg->count; block++) {
        if (print_shown_block(&l, block) == block)
            print_block(&l, block);
    }
    print_text(p, "}\n");
    arena_free(arena);
}

static void print_declaration(struct printer *p, symbol_id id)
{
    const struct symbol *symbol = symbol_at(p->module, id);
    bool is_alias = symbol->kind == GATE_SYMBOL_ALIAS;
    if (!is_alias && symbol_is_function(p->module, id)) {
        print_function_head(p, id, NULL);
        return;
    }
    print_linkage(p, symbol);
    print_text(p, is_alias ? "alias " : "global ");
    print_symbol_name(p, id);
    if (!is_alias) {
        print_text(p, " ");
        print_type(p, symbol->type);
    }
    if (symbol->value && !constant_is_zero(p->module, symbol->value)) {
        print_text(p, " = ");
        print_constant(p, symbol->value);
    }
    print_symbol_properties(p, symbol);
}

static void print_symbols(struct printer *p)
{
    gate_symbol_kind previous = GATE_SYMBOL_INVALID;
    FOR_EACH_SYMBOL(p->module, id) {
        const struct symbol *symbol = symbol_at(p->module, id);
        print_text(p, symbol->graph || symbol->kind != previous ? "\n" : "");
        previous = symbol->kind;
        if (symbol->graph) {
            print_definition(p, symbol->graph);
        } else {
            print_declaration(p, id);
            print_text(p, "\n");
        }
    }
}

/* Other declarations. Each starts with the end of the line before. */

static void print_hooks(struct printer *p)
{
    const struct module *m = p->module;
    for (uint32_t i = 0; i < m->constructors.count; i++) {
        struct constructor constructor = m->constructors.items[i];
        print_text(p, constructor.is_destructor ? "\ndestructor " : "\nconstructor ");
        print_symbol_name(p, constructor.function);
        if (constructor.priority != DEFAULT_PRIORITY)
            buffer_format(p->out, " priority(%u)", constructor.priority);
    }
    if (m->trap_handler) {
        print_text(p, "\ntrap_handler ");
        print_symbol_name(p, m->trap_handler);
    }
    if (m->vm.invalidation_flag) {
        print_text(p, "\ninvalidation_flag ");
        print_symbol_name(p, m->vm.invalidation_flag);
    }
}

static void print_glue(struct printer *p)
{
    const struct vm *vm = &p->module->vm;
    for (uint32_t target = 0; target < TARGET_COUNT; target++) {
        struct glue_layout layout = vm->glue[target];
        if (layout.is_set)
            buffer_format(p->out, "\nglue \"%s\"", target_table[target]->triple);
        for (uint32_t i = 0; layout.is_set && i < GLUE_FIELD_COUNT; i++)
            buffer_format(p->out, " %s(%u)", syntax_glue_fields[i], *syntax_glue_field(&layout, i));
    }
    if (vm->empty)
        buffer_format(p->out, "\nempty %#" PRIx64, vm->empty);
    if (vm->address_mask)
        buffer_format(p->out, "\naddress_mask %#" PRIx64, vm->address_mask);
    for (uint32_t i = 0; i < vm->kinds.count; i++) {
        struct kind kind = vm->kinds.items[i];
        print_text(p, "\nkind ");
        print_name(p, kind.name);
        buffer_format(p->out, " mask(0x%" PRIx64 ") pattern(0x%" PRIx64 ")", kind.mask,
                      kind.pattern);
    }
}

static void print_stubs(struct printer *p)
{
    const struct vm *vm = &p->module->vm;
    for (uint32_t i = 0; i < vm->stubs.count; i++) {
        struct stub stub = vm->stubs.items[i];
        print_text(p, "\nstub ");
        print_name(p, stub.name);
        buffer_format(p->out, " %s(%u) ", syntax_stub_kinds[stub.kind], stub.index);
        print_type(p, stub.signature);
        if (stub.unread)
            print_region_list(p, "reads", ~stub.unread);
        if (stub.unwritten)
            print_region_list(p, "writes", ~stub.unwritten);
    }
    if (vm->deoptimizer) {
        print_text(p, "\ndeoptimizer ");
        print_name(p, stub_at(p->module, vm->deoptimizer)->name);
    }
}

static void print_regions(struct printer *p)
{
    for (uint32_t i = 0; i < p->module->regions.count; i++) {
        print_text(p, "\nregion ");
        print_name(p, p->module->regions.items[i]);
    }
}

static void print_literal_value(struct printer *p, const struct literal *literal)
{
    if (literal->kind == GATE_LITERAL_LIST) {
        print_text(p, "(");
        for (uint32_t at = 0; at < literal->size; at += sizeof(literal_id)) {
            literal_id member;
            memcpy(&member, literal->bytes + at, sizeof member);
            buffer_format(p->out, "%s%u", at ? ", " : "", member - 1);
        }
        print_text(p, ")");
        return;
    }
    print_text(p, " ");
    if (literal->kind == GATE_LITERAL_NUMBER) {
        uint64_t bits;
        memcpy(&bits, literal->bytes, sizeof bits);
        print_float(p, TYPE_F64, bits);
    } else {
        print_bytes(p, literal->bytes, literal->size);
    }
}

static void print_literals(struct printer *p)
{
    for (literal_id id = 1; id <= pool_count(&p->module->literals); id++) {
        const struct literal *literal = literal_at(p->module, id);
        buffer_format(p->out, "\nliteral %u %s", id - 1, syntax_literal_kinds[literal->kind]);
        print_literal_value(p, literal);
    }
}

static void print_scopes_and_variables(struct printer *p)
{
    const struct module *m = p->module;
    for (scope_id id = 1; id <= m->scopes.count; id++) {
        buffer_format(p->out, "\nscope %u", id);
        print_property(p, "parent", scope_at(m, id)->parent);
        print_notes(p, scope_at(m, id)->source, 0);
    }
    for (variable_id id = 1; id <= m->variables.count; id++) {
        const struct variable *variable = variable_at(m, id);
        buffer_format(p->out, "\nvariable %u ", id);
        print_string(p, variable->name);
        print_text(p, " ");
        print_type(p, variable->type);
        print_notes(p, variable->source, variable->attributes);
    }
}

static void print_section(struct printer *p, void (*print_lines)(struct printer *))
{
    size_t start = p->out->size;
    print_lines(p);
    print_text(p, p->out->size > start ? "\n" : "");
}

/* Types get their names as the text is written, so their definitions go in afterwards. */
static void finish(struct printer *p, size_t definitions_at, const char *before, const char *after)
{
    if (p->definitions.size) {
        const char *text = arena_format(p->arena, "%s%s%s", before, p->definitions.bytes, after);
        size_t size = strlen(text);
        size_t moved = p->out->size - definitions_at;
        buffer_add_zeros(p->out, size);
        char *gap = p->out->bytes + definitions_at;
        memmove(gap + size, gap, moved);
        memcpy(gap, text, size); // NOLINT(bugprone-not-null-terminated-result): it fills a gap
    }
    arena_free(p->arena);
}

void print_module(const struct module *m, struct buffer *out)
{
    struct printer p = print_start(m, out);
    buffer_format(out, "version %d\nmodule ", TEXT_VERSION);
    print_string(&p, m->name);
    print_text(&p, "\n");
    if (m->target_is_explicit || m->target_is_built_in)
        buffer_format(out, "target \"%s\"%s\n", m->target->triple,
                      m->target_is_built_in ? " only" : "");
    size_t definitions_at = out->size;
    print_section(&p, print_glue);
    print_section(&p, print_stubs);
    print_section(&p, print_regions);
    print_section(&p, print_literals);
    print_section(&p, print_scopes_and_variables);
    print_symbols(&p);
    print_section(&p, print_hooks);
    finish(&p, definitions_at, "\n", "");
}

void print_circuit(const struct graph *g, struct buffer *out)
{
    struct printer p = print_start(g->module, out);
    size_t definitions_at = out->size;
    print_definition(&p, g);
    finish(&p, definitions_at, "", "\n");
}
