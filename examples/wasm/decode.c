/* Decodes a module's sections, and validates each against those before it. */
#include "instruction.h"
#include "validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct decoder {
    struct reader r;
    struct arena *arena;
    struct module *module;
    uint32_t body_count;
    struct bytes names; /* the name section */
};

static struct types read_types(struct reader *r, char *room)
{
    uint32_t count = read_count(r);
    if (count > MAX_ARITY)
        refuse(r, "too many parameters or results: the limit is %d", MAX_ARITY);
    for (uint32_t i = 0; i < count; i++)
        room[i] = read_type(r);
    return (struct types){room, count};
}

static void decode_type(struct decoder *d)
{
    if (read_integer(&d->r, 7, true) != (uint64_t)-0x20)
        refuse(&d->r, "malformed function type");
    char room[2 * MAX_ARITY + 1];
    uint32_t params = read_types(&d->r, room).count;
    room[params] = ':';
    uint32_t results = read_types(&d->r, room + params + 1).count;
    char *text = memcpy(NEW(d->arena, char, params + results + 2), room, params + results + 1);
    *APPEND(d->arena, d->module->types) =
        (struct signature){{text, params}, {text + params + 1, results}, text};
}

static struct limits read_limits(struct reader *r)
{
    struct limits limits = {.has_most = read_integer(r, 1, false)};
    limits.least = read_u32(r);
    limits.most = limits.has_most ? read_u32(r) : UINT32_MAX;
    if (limits.least > limits.most)
        refuse(r, "size minimum must not be greater than maximum");
    return limits;
}

static struct constant refer_to(struct decoder *d, uint32_t function)
{
    d->module->functions.items[function].is_referenced = true;
    return (struct constant){.kind = CONSTANT_FUNCTION, .index = function};
}

static struct constant constant_of(struct decoder *d, const struct instruction *instruction)
{
    uint32_t index = instruction->immediates[0];
    switch (instruction->opcode) {
    case OP_I32_CONST:
    case OP_I64_CONST:
    case OP_F32_CONST:
    case OP_F64_CONST:
    case OP_V128_CONST:
    case OP_REF_NULL:
        return (struct constant){.value = instruction->constant};
    case OP_REF_FUNC:
        return refer_to(d, index);
    case OP_GLOBAL_GET:
        if (index >= d->module->imported[KIND_GLOBAL])
            refuse(&d->r, "unknown global %u: a constant may name only imported ones", index);
        if (!d->module->globals.items[index].is_mutable)
            return (struct constant){.kind = CONSTANT_GLOBAL, .index = index};
        break;
    default:
        break;
    }
    refuse(&d->r, "constant expression required");
}

static struct constant read_constant(struct decoder *d, enum type type)
{
    struct constant constant = {0};
    struct instruction instruction = {0};
    uint32_t count = 0;
    bool fits = false;
    for (; read_instruction(&d->r, &instruction), instruction.opcode != OP_END; count++) {
        constant = constant_of(d, &instruction);
        fits = instruction_type(&instruction, *instruction.description->result) == type;
    }
    if (count != 1 || !fits)
        refuse(&d->r, "type mismatch in a constant expression");
    return constant;
}

static void decode_function(struct decoder *d)
{
    uint32_t type = read_index(&d->r, d->module->types.count, "type");
    APPEND(d->arena, d->module->functions)->type = type;
}

static void decode_table(struct decoder *d)
{
    struct table_declaration *table = APPEND(d->arena, d->module->tables);
    table->type = read_reference_type(&d->r);
    table->limits = read_limits(&d->r);
}

static void decode_memory(struct decoder *d)
{
    struct limits limits = read_limits(&d->r);
    if (limits.least > MAX_PAGES || (limits.has_most && limits.most > MAX_PAGES))
        refuse(&d->r, "memory size must be at most 65536 pages (4GiB)");
    if (d->module->memories.count)
        refuse(&d->r, "multiple memories");
    *APPEND(d->arena, d->module->memories) = limits;
}

static void decode_global_type(struct decoder *d)
{
    enum type type = read_type(&d->r);
    uint8_t mutability = read_byte(&d->r);
    if (mutability > 1)
        refuse(&d->r, "malformed mutability");
    *APPEND(d->arena, d->module->globals) =
        (struct global_declaration){.type = type, .is_mutable = mutability};
}

static void decode_global(struct decoder *d)
{
    decode_global_type(d);
    struct global_declaration *global = FROM_END(d->module->globals, 0);
    global->value = read_constant(d, global->type);
}

static enum kind read_kind(struct reader *r, const char *link)
{
    uint8_t kind = read_byte(r);
    if (kind > KIND_GLOBAL)
        refuse(r, "malformed %s kind", link);
    return kind;
}

static void decode_import(struct decoder *d)
{
    static void (*const declare[])(struct decoder *) = {decode_function, decode_table,
                                                        decode_memory, decode_global_type};
    struct link *import = APPEND(d->arena, d->module->imports);
    import->module = read_name(&d->r);
    import->name = read_name(&d->r);
    import->kind = read_kind(&d->r, "import");
    import->index = d->module->imported[import->kind]++;
    declare[import->kind](d);
}

static void enter_at(struct decoder *d, uint32_t function)
{
    d->module->functions.items[function].is_entered = true;
}

static void decode_export(struct decoder *d)
{
    static const char *const things[] = {"function", "table", "memory", "global"};
    struct module *module = d->module;
    uint32_t counts[] = {module->functions.count, module->tables.count, module->memories.count,
                         module->globals.count};
    struct link *export = APPEND(d->arena, module->exports);
    export->name = read_name(&d->r);
    export->kind = read_kind(&d->r, "export");
    export->index = read_index(&d->r, counts[export->kind], things[export->kind]);
    if (export->kind == KIND_FUNCTION)
        enter_at(d, refer_to(d, export->index).index);
}

static void decode_start(struct decoder *d)
{
    struct module *module = d->module;
    module->has_start = true;
    module->start = read_index(&d->r, module->functions.count, "function");
    if (strcmp(module_signature(module, module->start)->text, ":") != 0)
        refuse(&d->r, "start function must have no parameters or results");
    enter_at(d, module->start);
}

/* The table or memory of an active segment, which is the first unless the segment names one. */
static uint32_t read_destination(struct reader *r, bool is_named, uint32_t count, const char *thing)
{
    if (!is_named && !count)
        refuse(r, "unknown %s 0", thing);
    return is_named ? read_index(r, count, thing) : 0;
}

static void decode_elements(struct decoder *d)
{
    enum {
        INACTIVE = 1,
        NAMES_TABLE = 2,
        DECLARATIVE = 2,
        EXPRESSIONS = 4
    };
    struct module *module = d->module;
    struct reader *r = &d->r;
    struct element_segment *segment = APPEND(d->arena, module->elements);
    uint32_t flags = read_index(r, 8, "kind of elements segment");
    if (flags & INACTIVE) {
        segment->mode = flags & DECLARATIVE ? SEGMENT_DECLARATIVE : SEGMENT_PASSIVE;
    } else {
        segment->table = read_destination(r, flags & NAMES_TABLE, module->tables.count, "table");
        segment->offset = read_constant(d, I32);
    }

    bool has_type = flags & (INACTIVE | NAMES_TABLE);
    segment->type = has_type && flags & EXPRESSIONS ? read_reference_type(r) : FUNCREF;
    if (has_type && !(flags & EXPRESSIONS) && read_byte(r))
        refuse(r, "malformed element kind");
    if (!(flags & INACTIVE) && module->tables.items[segment->table].type != segment->type)
        refuse(r, "type mismatch between a segment and its table");

    segment->count = read_count(r);
    segment->items = NEW(d->arena, struct constant, segment->count);
    for (uint32_t i = 0; i < segment->count; i++)
        segment->items[i] = flags & EXPRESSIONS
                                ? read_constant(d, segment->type)
                                : refer_to(d, read_index(r, module->functions.count, "function"));
}

static void decode_data_count(struct decoder *d)
{
    d->module->has_data_count = true;
    d->module->data_count = read_u32(&d->r);
}

static void decode_body(struct decoder *d)
{
    struct bytes body = read_bytes(&d->r, read_count(&d->r));
    uint32_t function = d->module->imported[KIND_FUNCTION] + d->body_count++;
    if (function < d->module->functions.count)
        d->module->functions.items[function].body = body;
}

static void decode_data(struct decoder *d)
{
    enum {
        PASSIVE = 1,
        NAMES_MEMORY = 2
    };
    struct data_segment *segment = APPEND(d->arena, d->module->data);
    uint32_t flags = read_index(&d->r, 3, "kind of data segment");
    segment->is_active = flags != PASSIVE;
    if (segment->is_active) {
        read_destination(&d->r, flags == NAMES_MEMORY, d->module->memories.count, "memory");
        segment->offset = read_constant(d, I32);
    }
    segment->bytes = read_bytes(&d->r, read_count(&d->r));
}

static void decode_custom(struct decoder *d)
{
    struct bytes name = read_name(&d->r);
    struct bytes contents = read_bytes(&d->r, d->r.end - d->r.at);
    if (bytes_are(name, "name"))
        d->names = contents;
}

/* By their ids. A custom section may stand anywhere, and the others once, in the order of rank. */
static const struct section {
    void (*decode)(struct decoder *d);
    bool is_vector;
    int rank;
} sections[] = {
    {decode_custom, false, 0},      {decode_type, true, 1},   {decode_import, true, 2},
    {decode_function, true, 3},     {decode_table, true, 4},  {decode_memory, true, 5},
    {decode_global, true, 6},       {decode_export, true, 7}, {decode_start, false, 8},
    {decode_elements, true, 9},     {decode_body, true, 11},  {decode_data, true, 12},
    {decode_data_count, false, 10},
};

static void decode_sections(struct decoder *d)
{
    struct reader *r = &d->r;
    if (memcmp(read_bytes(r, 4).items, "\0asm", 4) != 0)
        refuse(r, "magic header not detected");
    if (memcmp(read_bytes(r, 4).items, "\1\0\0\0", 4) != 0)
        refuse(r, "unknown binary version");

    const uint8_t *end = r->end;
    for (int rank = 0; r->at < end; r->end = end) {
        uint8_t id = read_byte(r);
        if (id >= COUNT_OF(sections))
            refuse(r, "malformed section id");
        const struct section *section = &sections[id];
        if (section->rank && section->rank <= rank)
            refuse(r, "unexpected content after last section: section %d is out of order", id);
        rank = section->rank ? section->rank : rank;

        uint32_t size = read_count(r);
        r->end = r->at + size;
        for (uint32_t count = section->is_vector ? read_count(r) : 1; count; count--)
            section->decode(d);
        read_end(r);
    }
}

static void check_whole(struct decoder *d)
{
    struct module *module = d->module;
    if (module->imported[KIND_FUNCTION] + d->body_count != module->functions.count)
        refuse(&d->r, "function and code section have inconsistent lengths");
    if (module->has_data_count && module->data_count != module->data.count)
        refuse(&d->r, "data count and data section have inconsistent lengths");

    struct link *exports = module->exports.items;
    if (!exports)
        return;
    qsort(exports, module->exports.count, sizeof *exports, link_compare);
    for (uint32_t i = 1; i < module->exports.count; i++)
        if (!link_compare(&exports[i - 1], &exports[i]))
            refuse(&d->r, "duplicate export name %s", printable(exports[i].name).text);
}

static void decode_module(struct decoder *d)
{
    decode_sections(d);
    check_whole(d);
    validate_functions(d->r, d->arena);
}

static void decode_names(struct decoder *d)
{
    enum {
        FUNCTION_NAMES = 1
    };
    struct reader *r = &d->r;
    r->at = d->names.items;
    r->end = r->at + d->names.count;
    while (read_byte(r) != FUNCTION_NAMES)
        read_bytes(r, read_count(r));
    read_count(r); /* of bytes */
    for (uint32_t count = read_count(r); count; count--) {
        uint32_t function = read_index(r, d->module->functions.count, "function");
        d->module->functions.items[function].name = read_name(r);
    }
}

static bool attempt(struct decoder *d, void (*decode)(struct decoder *d))
{
    if (setjmp(d->r.refusal->exit))
        return false;
    decode(d);
    return true;
}

const struct module *module_decode(struct arena *arena, const uint8_t *bytes, size_t size,
                                   struct error *error)
{
    if (size > MAX_MODULE_BYTES) {
        sprintf(error->message, "too many bytes: the limit is %d", MAX_MODULE_BYTES);
        return NULL;
    }
    struct module *module = NEW(arena, struct module, 1);
    module->bytes = (struct bytes){bytes, size};
    struct refusal refusal = {.error = error};
    struct decoder d = {.r = {bytes, bytes + size, module, &refusal}, arena, module};
    if (!attempt(&d, decode_module))
        return NULL;
    /* A fault in a custom section is none of the module's. */
    if (d.names.count)
        attempt(&d, decode_names);
    return module;
}
