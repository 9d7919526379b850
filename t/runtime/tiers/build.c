/* The upper tier: a program as circuits. */
#include "tiers.h"

#include <stdio.h>

#define IN_MACHINE(b, field) number(b, offsetof(struct machine, field))
#define IN_OBJECT(b, field) number(b, offsetof(struct object, field))

struct builder {
    const struct program *program;
    gate_module *m;
    gate_type i32, i64, ptr, tagged;
    gate_access numbers, links, fields, nursery, invariant;
    uint32_t object_kind;
    gate_stub stubs[STUB_COUNT];
    gate_symbol allocator, functions[MOST_FUNCTIONS];

    gate_circuit *c;
    const struct function *function;
    gate_var r[MOST_REGISTERS];
    gate_label labels[MOST_INSTRUCTIONS];
    gate_ref at_entry;
    gate_ref live_at_entry[1 + MOST_REGISTERS];
};

static gate_ref number(const struct builder *b, uint64_t value)
{
    return gate_int(b->c, b->i64, (int64_t)value);
}

static gate_ref glue(const struct builder *b)
{
    return gate_arg(b->c, 0);
}

static gate_ref get(const struct builder *b, uint32_t r)
{
    return gate_get(b->c, b->r[r]);
}

static void mix(const struct builder *b, gate_ref value)
{
    gate_ref product = gate_mul(b->c, get(b, HASH), number(b, MULTIPLIER));
    gate_set(b->c, b->r[HASH], gate_add(b->c, product, gate_resize(b->c, value, b->i64, false)));
}

static gate_ref state(const struct builder *b, uint32_t id)
{
    gate_ref values[MOST_REGISTERS];
    for (uint32_t r = 0; r < b->function->register_count; r++)
        values[r] = get(b, r);
    return gate_frame_state(b->c, id, values, b->function->register_count);
}

static gate_ref acts(const struct builder *b, const struct instruction *in)
{
    return gate_eq(b->c, gate_and(b->c, get(b, HASH), number(b, in->mask)), number(b, 0));
}

/* Goes on if a condition holds, and else to the next instruction. */
static void only_if(const struct builder *b, uint32_t pc, gate_ref condition, bool is_rare)
{
    gate_label then = gate_label_new(b->c, NULL);
    gate_branch_weighted(b->c, condition, then, b->labels[pc + 1], is_rare, is_rare * 1000);
    gate_bind(b->c, then);
}

static gate_ref is_not_forced(const struct builder *b, uint32_t pc)
{
    gate_ref forced = gate_load_at(b->c, b->i32, glue(b), IN_MACHINE(b, forced), b->invariant);
    return gate_ne(b->c, forced, gate_int(b->c, b->i32, pc));
}

static void build_new(const struct builder *b, const struct instruction *in)
{
    gate_circuit *c = b->c;
    gate_ref fields[] = {number(b, in->k), number(b, 0), gate_int(c, b->tagged, 0)};
    gate_ref object = gate_virtual_object(c, STATE_OF_OBJECT, fields, 3);
    gate_ref arguments[] = {glue(b), fields[0]};
    gate_ref made = in->form & 8 ? gate_call(c, b->allocator, arguments, 2)
                                 : gate_call_stub(c, b->stubs[STUB_NEW], arguments, 2);
    gate_declare_kinds(c, made, b->object_kind);
    if (in->form & 0x70)
        gate_ref_set_state(c, made, object);
    gate_store_at(c, made, IN_OBJECT(b, number), get(b, HASH), b->numbers);
    if (links_object(in))
        gate_store_at(c, made, IN_OBJECT(b, link), get(b, in->b), b->links);
    gate_set(c, b->r[in->a], made);
}

static void build_follow(const struct builder *b, const struct instruction *in, uint32_t pc)
{
    gate_circuit *c = b->c;
    gate_ref link = gate_load_at(c, b->tagged, get(b, in->b), IN_OBJECT(b, link), b->links);
    gate_ref is_object = gate_is_kind(c, link, b->object_kind);
    if (in->form & 1)
        gate_guard(c, gate_and(c, is_object, is_not_forced(b, pc)), state(b, pc));
    gate_set(c, b->r[in->a], gate_select(c, is_object, link, get(b, in->a)));
}

static void build_runtime_call(const struct builder *b, const struct instruction *in, uint32_t pc)
{
    gate_circuit *c = b->c;
    if (in->op == OP_POLL) {
        gate_access relaxed =
            gate_access_with_ordering(b->m, gate_access_plain(b->m), GATE_ORDERING_RELAXED);
        gate_type i8 = gate_type_int(b->m, 8);
        gate_ref wants = gate_load_at(c, i8, glue(b), IN_MACHINE(b, wants_poll), relaxed);
        only_if(b, pc, gate_ne(c, wants, gate_int(c, i8, 0)), true);
    } else if (in->op == OP_INVALIDATE) {
        only_if(b, pc, acts(b, in), in->form & 1);
    }
    gate_ref arguments[] = {glue(b), gate_int(c, b->i32, pc)};
    gate_stub stub = b->stubs[in->op == OP_POLL ? STUB_POLL : STUB_OPERATE];
    gate_ref call = gate_call_stub(c, stub, arguments, 2);
    if (in->op != OP_COLLECT || in->form % 4)
        gate_ref_set_state(c, call, state(b, STATE_IN_CALL + pc));
}

static void build_call(const struct builder *b, const struct instruction *in, uint32_t pc)
{
    gate_circuit *c = b->c;
    gate_ref arguments[] = {glue(b), get(b, HASH), get(b, in->a), get(b, in->b)};
    gate_ref before = state(b, STATE_IN_CALL + pc);
    if (catches(in))
        gate_begin_catch(c, b->labels[pc + 1], b->r[in->a]);
    gate_ref result = gate_call(c, b->functions[in->k], arguments, 4);
    gate_ref_set_state(c, result, before);
    if (catches(in))
        gate_end_catch(c);
    if (b->program->functions[in->k].gives_object)
        gate_set(c, b->r[in->a], result);
    else
        mix(b, result);
}

static void build_loop(struct builder *b, const struct instruction *in, uint32_t pc)
{
    gate_circuit *c = b->c;
    if (pc == b->program->entered) {
        b->live_at_entry[0] = glue(b);
        for (uint32_t r = 0; r < b->function->register_count; r++)
            b->live_at_entry[1 + r] = get(b, r);
        b->at_entry = gate_tagged_bits(c, get(b, FIRST_OBJECT));
    }
    gate_label body = gate_label_new(c, NULL);
    gate_branch(c, gate_eq(c, get(b, in->a), number(b, 0)), b->labels[in->k], body);
    gate_bind(c, body);
    gate_set(c, b->r[in->a], gate_sub(c, get(b, in->a), number(b, 1)));
}

static void build_instruction(struct builder *b, const struct instruction *in, uint32_t pc)
{
    gate_circuit *c = b->c;
    gate_ref x = get(b, in->a);
    gate_ref y = get(b, in->b);
    gate_ref at_number = IN_OBJECT(b, number);
    switch (in->op) {
    case OP_NEW:
        build_new(b, in);
        break;
    case OP_MOVE:
        gate_set(c, b->r[in->a], y);
        break;
    case OP_READ:
        mix(b, gate_load_at(c, b->i64, x, at_number, b->numbers));
        break;
    case OP_READ_ID:
        mix(b, gate_load_at(c, b->i64, x, IN_OBJECT(b, id), b->invariant));
        break;
    case OP_WRITE:
        gate_store_at(c, x, at_number, get(b, HASH), b->numbers);
        break;
    case OP_LINK:
        gate_store_at(c, x, IN_OBJECT(b, link), y, b->links);
        break;
    case OP_FOLLOW:
        build_follow(b, in, pc);
        break;
    case OP_COPY:
        gate_memcpy_at(c, x, at_number, y, at_number, number(b, 16), b->fields, b->fields);
        break;
    case OP_SAME:
        mix(b, gate_eq(c, x, y));
        break;
    case OP_CONSTANT:
        mix(b, number(b, 0));
        break;
    case OP_SAY:
        gate_call_stub(c, b->stubs[STUB_SAY], (gate_ref[]){glue(b), get(b, HASH)}, 2);
        break;
    case OP_GUARD: {
        gate_ref holds = is_not_forced(b, pc);
        holds = in->form & 1 ? holds : gate_or(c, holds, acts(b, in));
        gate_guard(c, holds, state(b, pc));
        break;
    }
    case OP_POLL:
    case OP_COLLECT:
    case OP_INVALIDATE:
    case OP_TRACE:
        build_runtime_call(b, in, pc);
        break;
    case OP_CALL:
        build_call(b, in, pc);
        break;
    case OP_THROW:
        only_if(b, pc, acts(b, in), in->form & 1);
        gate_throw(c, x);
        break;
    case OP_SKIP:
        gate_branch_weighted(c, acts(b, in), b->labels[in->k], b->labels[pc + 1],
                             in->form & 1 ? 1000 : 1, in->form & 2 ? 1000 : 1);
        break;
    case OP_COUNT:
        gate_set(c, b->r[in->a], number(b, in->k));
        break;
    case OP_LOOP:
        build_loop(b, in, pc);
        break;
    case OP_JUMP:
        gate_jump(c, b->labels[in->k]);
        break;
    case OP_RETURN:
        gate_return(c, b->function->gives_object ? x : gate_trunc(c, get(b, HASH), b->i32));
        break;
    }
}

static gate_type signature(const struct builder *b, gate_type result, const gate_type *params,
                           size_t count, uint64_t flags)
{
    return gate_signature_with_flags(b->m, gate_type_function(b->m, result, params, count), flags);
}

static gate_type function_signature(const struct builder *b, const struct function *f,
                                    const gate_type *params, size_t count)
{
    return signature(b, f->gives_object ? b->tagged : b->i32, params, count,
                     GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS);
}

static void begin(struct builder *b, gate_circuit *c)
{
    b->c = c;
    gate_circuit_set_glue(c, 0);
}

/* C cannot make a call of so many parameters as only the program knows. */
static void build_loop_entry(struct builder *b)
{
    uint32_t count = b->function->register_count;
    gate_circuit *entry =
        gate_circuit_enter_at(b->c, "entry", b->at_entry, b->live_at_entry, 1 + count);
    gate_type params[] = {b->ptr, b->ptr};
    begin(b, gate_circuit_new(b->m, "loop", function_signature(b, b->function, params, 2)));
    gate_ref arguments[1 + MOST_REGISTERS] = {glue(b)};
    for (uint32_t r = 0; r < count; r++)
        arguments[1 + r] =
            gate_load_at(b->c, r < FIRST_OBJECT ? b->i64 : b->tagged, gate_arg(b->c, 1),
                         number(b, r * sizeof(uint64_t)), gate_access_plain(b->m));
    gate_return(b->c, gate_call(b->c, gate_circuit_symbol(entry), arguments, 1 + count));
}

static void build_function(struct builder *b, uint32_t index)
{
    const struct function *f = b->function = &b->program->functions[index];
    char name[16];
    snprintf(name, sizeof name, "f%u", index);
    gate_type params[] = {b->ptr, b->i64, b->tagged, b->tagged};
    begin(b, gate_circuit_new(b->m, name, function_signature(b, f, params, 4)));
    gate_circuit *c = b->c;
    b->functions[index] = gate_circuit_symbol(c);
    if (b->program->code[f->start].form % 4)
        gate_symbol_set_flags(b->m, b->functions[index], GATE_SYMBOL_ALWAYS_INLINE);
    for (uint32_t r = 0; r < f->register_count; r++)
        b->r[r] = gate_var_new(c, NULL,
                               r >= FIRST_OBJECT ? gate_arg(c, r % 2 ? 2 : 3)
                               : r == HASH       ? gate_arg(c, 1)
                                                 : number(b, 0));
    for (uint32_t pc = f->start; pc < f->end; pc++)
        b->labels[pc] = gate_label_new(c, NULL);
    for (uint32_t pc = f->start; pc < f->end; pc++) {
        if (gate_circuit_is_open(c))
            gate_jump(c, b->labels[pc]);
        gate_bind(c, b->labels[pc]);
        build_instruction(b, &b->program->code[pc], pc);
    }
    if (b->program->entered > f->start && b->program->entered < f->end)
        build_loop_entry(b);
}

static void build_allocator(struct builder *b)
{
    gate_type type = gate_stub_signature(b->m, b->stubs[STUB_NEW]);
    begin(b, gate_circuit_new_unique(b->m, "allocate", type));
    gate_circuit *c = b->c;
    b->allocator = gate_circuit_symbol(c);
    gate_label room = gate_label_new(c, NULL);
    gate_label full = gate_label_new(c, NULL);
    gate_ref next = gate_load_at(c, b->ptr, glue(b), IN_MACHINE(b, next), b->nursery);
    gate_ref limit = gate_load_at(c, b->ptr, glue(b), IN_MACHINE(b, limit), b->nursery);
    gate_branch_weighted(c, gate_ult(c, next, limit), room, full, 1000, 1);
    gate_bind(c, full);
    gate_return(c, gate_call_stub(c, b->stubs[STUB_NEW], (gate_ref[]){glue(b), gate_arg(c, 1)}, 2));
    gate_bind(c, room);
    gate_store_at(c, glue(b), IN_MACHINE(b, next),
                  gate_offset(c, next, number(b, sizeof(struct object))), b->nursery);
    gate_ref made =
        gate_tagged_from(c, gate_or(c, gate_ptrtoint(c, next, b->i64), number(b, OBJECT_TAG)));
    gate_memset_at(c, made, number(b, 0), gate_int(c, gate_type_int(b->m, 8), 0),
                   number(b, sizeof(struct object)), gate_access_plain(b->m));
    gate_store_at(c, made, IN_OBJECT(b, id), gate_arg(c, 1), gate_access_plain(b->m));
    gate_return(c, made);
}

static void describe_stubs(struct builder *b, gate_region nursery)
{
    gate_module *m = b->m;
    gate_type none = gate_type_void(m);
    gate_type operation = signature(b, none, (gate_type[]){b->ptr, b->i32}, 2, 0);
    gate_type of_number[] = {b->ptr, b->i64};
    gate_type of_state[] = {b->ptr, b->i32, b->ptr, b->i32};
    b->stubs[STUB_NEW] = gate_stub_new(m, "new", GATE_STUB_RUNTIME, STUB_NEW,
                                       signature(b, b->tagged, of_number, 2, 0));
    b->stubs[STUB_OPERATE] =
        gate_stub_new(m, "operate", GATE_STUB_RUNTIME, STUB_OPERATE, operation);
    b->stubs[STUB_POLL] = gate_stub_new(m, "poll", GATE_STUB_RUNTIME, STUB_POLL, operation);
    b->stubs[STUB_SAY] =
        gate_stub_new(m, "say", GATE_STUB_NO_GC, STUB_SAY, signature(b, none, of_number, 2, 0));
    gate_module_set_deoptimizer(
        m, gate_stub_new(m, "deoptimize", GATE_STUB_RUNTIME, STUB_DEOPTIMIZE,
                         signature(b, b->i64, of_state, 4, GATE_SIGNATURE_THROWS)));
    gate_stub_set_regions(m, b->stubs[STUB_NEW], GATE_EFFECT_WRITES, &nursery, 1);
    gate_stub_set_regions(m, b->stubs[STUB_POLL], GATE_EFFECT_WRITES, &nursery, 1);
    gate_region log = gate_region_get(m, "log");
    gate_stub_set_regions(m, b->stubs[STUB_SAY], GATE_EFFECT_READS | GATE_EFFECT_WRITES, &log, 1);
}

gate_module *program_build(const struct program *program)
{
    gate_module *m = gate_module_new("tiers", NULL);
    gate_access plain = gate_access_plain(m);
    gate_region nursery = gate_region_get(m, "nursery");
    gate_region links = gate_region_get(m, "links");
    struct builder b = {
        program,
        m,
        gate_type_int(m, 32),
        gate_type_int(m, 64),
        gate_type_ptr(m),
        gate_type_tagged(m),
        .numbers = gate_access_with_region(m, plain, gate_region_get(m, "numbers")),
        .links = gate_access_with_region(m, plain, links),
        .nursery = gate_access_with_region(m, plain, nursery),
        .invariant = gate_access_with_invariant(m, plain, true),
        .object_kind = gate_kind_new(m, "object", ~ADDRESS_MASK, OBJECT_TAG),
    };
    b.fields = gate_access_with_region(m, b.numbers, links);
    gate_module_set_glue_layout(m, NULL, offsetof(struct machine, stubs), sizeof(struct machine),
                                offsetof(struct machine, frame),
                                offsetof(struct machine, exception));
    gate_module_set_empty_value(m, EMPTY);
    gate_module_set_address_mask(m, ADDRESS_MASK);
    gate_module_set_invalidation_flag(m, gate_global_new(m, "invalid", gate_type_int(m, 8)));
    describe_stubs(&b, nursery);
    build_allocator(&b);
    for (uint32_t i = program->function_count; i--;)
        build_function(&b, i);
    return m;
}
