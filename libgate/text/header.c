/* Writes the C header. A function that C cannot call, or data of a type that C lacks, is declared
 * for its address alone. */
#include "text/header.h"

#include "text/c_name.h"

#include <inttypes.h>
#include <string.h>

struct header {
    struct arena *arena;
    struct module *m;
    const char *prefix;
    const char **type_names; /* by type id: NULL until it is asked for, and "" if C has none */
    uint32_t typedef_count;
    struct buffer *out; /* typedefs go straight here, ahead of the declaration that needs them */
};

static const char *c_type(struct header *h, type_id id);

static const char *integer_type(const struct header *h, uint32_t bits, bool is_unsigned)
{
    if (bits == 1)
        return "bool";
    if (bits < 8 || !is_power_of_two(bits))
        return "";
    if (bits == 128)
        return h->m->target->pointer_size == 8 ? "__int128_t" : "";
    return arena_format(h->arena, "%sint%u_t", is_unsigned ? "u" : "", bits);
}

static const char *new_type_name(struct header *h)
{
    return arena_format(h->arena, "%s_TYPE_%u", h->prefix, ++h->typedef_count);
}

static const char *declarator(const struct header *h, const char *type, const char *name)
{
    bool is_pointer = type[strlen(type) - 1] == '*';
    return arena_format(h->arena, "%s%s%s", type, is_pointer ? "" : " ", name);
}

/* Declares an object of a type, or gives NULL. Arrays are spelled out rather than wrapped. */
static const char *declare_object(struct header *h, type_id type, const char *name)
{
    for (; type_kind(h->m, type) == GATE_TYPE_ARRAY; type = type_at(h->m, type)->element)
        name = arena_format(h->arena, "%s[%u]", name, type_at(h->m, type)->count);
    const char *element = c_type(h, type);
    return *element ? declarator(h, element, name) : NULL;
}

static const char *aggregate_type(struct header *h, type_id id)
{
    const struct type *type = type_at(h->m, id);
    bool is_array = type->kind == GATE_TYPE_ARRAY;
    struct buffer fields = {.arena = h->arena};
    for (uint32_t i = 0; i < (is_array ? 1 : type->count); i++) {
        const char *field = is_array ? declare_object(h, id, "items")
                                     : declare_object(h, type->members[i].type,
                                                      arena_format(h->arena, "field%u", i));
        if (!field)
            return "";
        buffer_format(&fields, "    %s;\n", field);
    }
    const char *name = new_type_name(h);
    buffer_format(h->out, "typedef struct %s{\n%s} %s;\n",
                  type->packed ? "__attribute__((packed)) " : "", buffer_text(&fields), name);
    return name;
}

static const char *vector_type(struct header *h, const struct type *type)
{
    const char *lane = c_type(h, type->element);
    if (!*lane || type->bits < 8 || type->bits > 64 || !is_power_of_two(type->count))
        return "";
    const char *name = new_type_name(h);
    buffer_format(h->out, "typedef %s %s __attribute__((vector_size(%u), aligned(%u)));\n", lane,
                  name, type->size, type->alignment);
    return name;
}

static const char *spell_type(struct header *h, type_id id)
{
    const struct type *type = type_at(h->m, id);
    switch (type->kind) {
    case GATE_TYPE_VOID:
        return "void";
    case GATE_TYPE_INT:
        return integer_type(h, type->bits, false);
    case GATE_TYPE_FLOAT:
        return id == TYPE_F32 ? "float" : "double";
    case GATE_TYPE_PTR:
        return "void *";
    case GATE_TYPE_TAGGED:
        return "uint64_t";
    case GATE_TYPE_VECTOR:
        return vector_type(h, type);
    case GATE_TYPE_STRUCT:
    case GATE_TYPE_ARRAY:
        /* C++ gives an empty struct a byte. */
        return type->size ? aggregate_type(h, id) : "";
    case GATE_TYPE_FUNCTION:
    case GATE_TYPE_INVALID:
        break;
    }
    return "";
}

/* Recursion is bounded by LIMIT_NESTING. */
static const char *c_type(struct header *h, type_id id)
{
    if (!h->type_names[id])
        h->type_names[id] = spell_type(h, id);
    return h->type_names[id];
}

static const char *member_type(struct header *h, const struct member *member)
{
    if (member->flags & (GATE_PARAM_BYVAL | GATE_PARAM_SRET | GATE_PARAM_DIRECT))
        return "";
    if (member->flags & GATE_PARAM_ZEXT)
        return integer_type(h, type_at(h->m, member->type)->bits, true);
    return member->type == TYPE_I1 && member->flags ? "" : c_type(h, member->type);
}

/* A prototype, or NULL. */
static const char *declare_function(struct header *h, const struct type *signature,
                                    const char *name)
{
    bool is_variadic = signature->flags & GATE_SIGNATURE_VARIADIC;
    if (signature->convention != GATE_CONVENTION_C || (is_variadic && !signature->fixed))
        return NULL;
    struct buffer text = {.arena = h->arena};
    buffer_format(&text, "%s(%s", name, signature->fixed ? "" : "void");
    for (uint32_t i = 0; i < signature->fixed; i++) {
        const char *param = member_type(h, &signature->members[i]);
        if (!*param)
            return NULL;
        buffer_format(&text, "%s%s", i ? ", " : "", param);
    }
    buffer_add_text(&text, is_variadic ? ", ...)" : ")");
    const char *result = member_type(h, &signature->result);
    return *result ? declarator(h, result, buffer_text(&text)) : NULL;
}

/* What C calls a symbol, or NULL if it cannot name it. */
static const char *identifier(const struct header *h, symbol_id id)
{
    const char *name = symbol_name(h->m, id);
    if (c_name_is_plain(name, h->prefix))
        return name;
    return c_name_is_label(name) ? c_name_derived(h->arena, h->prefix, "SYMBOL", name) : NULL;
}

static const char *declare_data(struct header *h, const struct symbol *symbol, const char *name)
{
    if (symbol->flags & GATE_SYMBOL_CONSTANT)
        name = arena_format(h->arena, "const %s", name);
    const char *object =
        symbol->kind == GATE_SYMBOL_GLOBAL ? declare_object(h, symbol->type, name) : NULL;
    if (!object)
        object = arena_format(h->arena, "unsigned char %s[]", name);
    return arena_format(h->arena, "extern %s%s",
                        symbol->flags & GATE_SYMBOL_THREAD_LOCAL ? "__thread " : "", object);
}

static void write_symbol(struct header *h, symbol_id id)
{
    const struct symbol *symbol = symbol_at(h->m, id);
    const char *quoted = c_name_quoted(h->arena, symbol_name(h->m, id));
    const char *name = identifier(h, id);
    if (!name) {
        buffer_format(h->out, "/* C cannot name %s. */\n", quoted);
        return;
    }
    const char *declaration = symbol_is_function(h->m, id)
                                  ? declare_function(h, type_at(h->m, symbol->type), name)
                                  : declare_data(h, symbol, name);
    if (declaration)
        buffer_add_text(h->out, declaration);
    else
        buffer_format(h->out, "void %s(struct %s_NOT_CALLABLE)", name, h->prefix);
    if (strcmp(name, symbol_name(h->m, id)) != 0)
        buffer_format(h->out, " __asm__(%s)", quoted);
    buffer_add_text(h->out, ";\n");
}

static void write_symbols(struct header *h)
{
    buffer_format(h->out,
                  "\n/* A function that takes this has a signature that C cannot spell. */\n"
                  "struct %s_NOT_CALLABLE;\n\n",
                  h->prefix);
    FOR_EACH_SYMBOL(h->m, id) {
        const struct symbol *symbol = symbol_at(h->m, id);
        if (symbol->kind != GATE_SYMBOL_IMPORT && symbol->linkage != GATE_LINKAGE_INTERNAL)
            write_symbol(h, id);
    }
}

static void define_number(struct header *h, const char *what, const char *name, uint32_t value)
{
    buffer_format(h->out, "#define %s %u\n", c_name_derived(h->arena, h->prefix, what, name),
                  value);
}

static void define_bits(struct header *h, const char *what, const char *name, uint64_t bits)
{
    buffer_format(h->out, "#define %s UINT64_C(0x%" PRIx64 ")\n",
                  c_name_derived(h->arena, h->prefix, what, name), bits);
}

static void write_glue(struct header *h)
{
    const struct vm *vm = &h->m->vm;
    const struct glue_layout *glue = vm_glue_layout(h->m);
    if (glue->is_set) {
        buffer_add_text(h->out, "\n/* Offsets in the glue. */\n");
        define_number(h, "GLUE", "RUNTIME_TABLE", glue->runtime_table);
        define_number(h, "GLUE", "STUB_TABLE", glue->stub_table);
        define_number(h, "GLUE", "CURRENT_FRAME", glue->current_frame);
        define_number(h, "GLUE", "PENDING_EXCEPTION", glue->pending_exception);
    }
    if (!glue->is_set && !vm->kinds.count)
        return;
    buffer_add_text(h->out, "\n/* Tagged values. */\n");
    define_bits(h, "TAGGED", "EMPTY", vm->empty);
    define_bits(h, "TAGGED", "ADDRESS_MASK", vm->address_mask ? vm->address_mask : UINT64_MAX);
    for (uint32_t i = 0; i < vm->kinds.count; i++) {
        struct kind kind = vm->kinds.items[i];
        define_bits(h, "MASK", name_text(h->m, kind.name), kind.mask);
        define_bits(h, "PATTERN", name_text(h->m, kind.name), kind.pattern);
    }
}

static void write_table(struct header *h, const char *table, bool of_circuits)
{
    uint32_t length = 0;
    for (stub_id id = 1; id <= h->m->vm.stubs.count; id++) {
        const struct stub *stub = stub_at(h->m, id);
        if ((stub->kind == GATE_STUB_CIRCUIT) != of_circuits)
            continue;
        define_number(h, table, name_text(h->m, stub->name), stub->index);
        length = stub->index >= length ? stub->index + 1 : length;
    }
    define_number(h, "LENGTH", table, length);
}

static void write_stubs(struct header *h)
{
    if (!h->m->vm.stubs.count)
        return;
    buffer_add_text(h->out, "\n/* Indices in the glue's tables, and their lengths. */\n");
    write_table(h, "RUNTIME", false);
    write_table(h, "STUB", true);
    buffer_format(h->out,
                  "\n/* The entry table: X(index, name, function) for each stub defined here. */\n"
                  "#define %s_ENTRIES(X)",
                  h->prefix);
    for (stub_id id = 1; id <= h->m->vm.stubs.count; id++) {
        symbol_id symbol = vm_stub_circuit(h->m, id);
        const char *function = symbol ? identifier(h, symbol) : NULL;
        if (function)
            buffer_format(h->out, " \\\n    X(%u, %s, %s)", stub_at(h->m, id)->index,
                          c_name_quoted(h->arena, symbol_name(h->m, symbol)), function);
    }
    buffer_add_char(h->out, '\n');
}

bool header_write(struct module *m, struct buffer *out)
{
    struct arena *arena = arena_new(m->arena);
    const char *name = name_text(m, m->name);
    struct header h = {
        .arena = arena,
        .m = m,
        .prefix = c_name_prefix(arena, name),
        .type_names = NEW_ARRAY(arena, const char *, pool_count(&m->types) + 1),
        .out = out,
    };
    buffer_format(out,
                  "/* Generated by libgate for %s. */\n"
                  "#ifndef %s_GATE_HEADER\n#define %s_GATE_HEADER\n\n"
                  "#include <stdbool.h>\n#include <stdint.h>\n\n"
                  "#ifdef __cplusplus\nextern \"C\" {\n#endif\n",
                  m->target->triple, h.prefix, h.prefix);
    write_symbols(&h);
    write_glue(&h);
    write_stubs(&h);
    buffer_add_text(out, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
    arena_free(arena);
    return true;
}
