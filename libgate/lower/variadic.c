/* Expands va_arg, va_copy and va_end by the layout of the target's va_list. An argument lies either
 * in saved registers or on the stack; `select` picks its address, so no block is added. */
#include "ir/chain.h"
#include "ir/make.h"
#include "lower/abi.h"
#include "lower/lower.h"
#include "opt/tidy.h"

/* Offsets in the va_lists, and the layout of the saved registers. */
enum {
    X86_64_INTEGER_OFFSET = 0,
    X86_64_FLOAT_OFFSET = 4,
    X86_64_STACK = 8,
    X86_64_SAVED = 16,
    X86_64_INTEGERS_END = 48,
    X86_64_FLOATS_END = 176,

    AARCH64_STACK = 0,
    AARCH64_INTEGER_TOP = 8,
    AARCH64_FLOAT_TOP = 16,
    AARCH64_INTEGER_OFFSET = 24,
    AARCH64_FLOAT_OFFSET = 28,

    INTEGER_STRIDE = 8,
    FLOAT_STRIDE = 16,
};

struct reader {
    struct graph *graph;
    gate_id before; /* the va_arg */
    gate_id list;
    gate_id in_registers; /* whether the argument is there; 0 if it cannot be */
    gate_id integers;     /* if so, the address of its first saved register of each sort */
    gate_id floats;
};

static gate_id read_field(const struct reader *r, uint32_t offset, type_id type)
{
    return chain_load(r->graph, r->before, type, make_offset(r->graph, r->list, offset));
}

static void write_field(const struct reader *r, uint32_t offset, gate_id value)
{
    chain_store(r->graph, r->before, make_offset(r->graph, r->list, offset), value);
}

static gate_id with_number(struct graph *g, gate_opcode op, gate_id value, int64_t number)
{
    return value ? make_binary(g, op, value, make_int(g, graph_type(g, value), (uint128)number))
                 : 0;
}

static gate_id choose(const struct reader *r, gate_id if_in_registers, gate_id otherwise)
{
    return r->in_registers ? make_select(r->graph, r->in_registers, if_in_registers, otherwise)
                           : otherwise;
}

static void take_registers_x86_64(struct reader *r, struct registers needs)
{
    struct graph *g = r->graph;
    gate_id saved = read_field(r, X86_64_SAVED, TYPE_PTR);
    gate_id integer = read_field(r, X86_64_INTEGER_OFFSET, TYPE_I32);
    gate_id floating = read_field(r, X86_64_FLOAT_OFFSET, TYPE_I32);
    gate_id next_integer =
        with_number(g, GATE_OP_ADD, integer, (int64_t)needs.integer * INTEGER_STRIDE);
    gate_id next_floating =
        with_number(g, GATE_OP_ADD, floating, (int64_t)needs.floating * FLOAT_STRIDE);
    r->in_registers =
        make_binary(g, GATE_OP_AND, with_number(g, GATE_OP_ULE, next_integer, X86_64_INTEGERS_END),
                    with_number(g, GATE_OP_ULE, next_floating, X86_64_FLOATS_END));
    r->integers = make_binary(g, GATE_OP_OFFSET, saved, integer);
    r->floats = make_binary(g, GATE_OP_OFFSET, saved, floating);
    if (needs.integer)
        write_field(r, X86_64_INTEGER_OFFSET, choose(r, next_integer, integer));
    if (needs.floating)
        write_field(r, X86_64_FLOAT_OFFSET, choose(r, next_floating, floating));
}

/* An offset counts up to 0. An argument that does not fit uses up the registers of its sort. */
static void take_registers_aarch64(struct reader *r, struct passing passing)
{
    struct graph *g = r->graph;
    bool is_floating = passing.needs.floating;
    uint32_t field = is_floating ? AARCH64_FLOAT_OFFSET : AARCH64_INTEGER_OFFSET;
    gate_id top = read_field(r, is_floating ? AARCH64_FLOAT_TOP : AARCH64_INTEGER_TOP, TYPE_PTR);
    gate_id offset = read_field(r, field, TYPE_I32);
    if (!is_floating && type_at(g->module, passing.carrier)->alignment > INTEGER_STRIDE)
        offset = with_number(g, GATE_OP_AND, with_number(g, GATE_OP_ADD, offset, 15), -16);
    gate_id next = with_number(g, GATE_OP_ADD, offset,
                               (int64_t)passing.needs.integer * INTEGER_STRIDE +
                                   (int64_t)passing.needs.floating * FLOAT_STRIDE);
    r->in_registers = with_number(g, GATE_OP_SLE, next, 0);
    r->integers = r->floats = make_binary(g, GATE_OP_OFFSET, top, offset);
    write_field(r, field, with_number(g, GATE_OP_SMIN, next, 0));
}

/* Where a value of this type lies if it is on the stack. */
static gate_id take_stack(const struct reader *r, type_id id)
{
    struct graph *g = r->graph;
    const struct target *target = g->module->target;
    const struct type *type = type_at(g->module, id);
    uint32_t field = target->architecture == ARCH_X86_64 ? X86_64_STACK : AARCH64_STACK;
    gate_id old = read_field(r, field, TYPE_PTR);
    gate_id start = old;
    if (type->alignment > target->pointer_size) {
        gate_id bits = make_convert(g, GATE_OP_PTRTOINT, old, type_intptr(g->module));
        gate_id padding =
            with_number(g, GATE_OP_AND, make_unary(g, GATE_OP_NEG, bits), type->alignment - 1);
        start = make_binary(g, GATE_OP_OFFSET, old, padding);
    }
    uint32_t size = (type->size + target->pointer_size - 1) & -target->pointer_size;
    write_field(r, field, choose(r, old, make_offset(g, start, size)));
    return start;
}

/* One register's worth, which on the stack would lie at `stack`. */
static gate_id read_part(struct reader *r, type_id type, gate_id stack)
{
    struct graph *g = r->graph;
    bool is_floating = abi_is_floating(type_at(g->module, type));
    gate_id *saved = is_floating ? &r->floats : &r->integers;
    gate_id address = choose(r, *saved, stack);
    *saved = make_offset(g, *saved, is_floating ? FLOAT_STRIDE : INTEGER_STRIDE);
    uint32_t word = g->module->target->pointer_size;
    struct access access = {.alignment = type_at(g->module, type)->alignment > word ? word : 0};
    return chain_insert(g, r->before,
                        &(struct spec){GATE_OP_LOAD, type,
                                       .payload = access_intern(g->module, access),
                                       INPUTS(address)});
}

static gate_id read_carrier(struct reader *r, type_id carrier, gate_id stack)
{
    struct graph *g = r->graph;
    const struct module *m = g->module;
    if (!type_is_aggregate(m, carrier))
        return read_part(r, carrier, stack);
    gate_id whole = make_zero(g, carrier);
    for (uint32_t i = 0; i < type_at(m, carrier)->count; i++) {
        gate_id address = make_offset(g, stack, type_offset(m, carrier, i));
        whole = make_insert(g, whole, read_part(r, type_member(m, carrier, i), address), i);
    }
    return whole;
}

static gate_id read_argument(struct graph *g, gate_id va_arg)
{
    struct reader r = {.graph = g, .before = va_arg, .list = graph_value(g, va_arg, 0)};
    enum architecture architecture = g->module->target->architecture;
    type_id type = graph_type(g, va_arg);
    struct passing passing = abi_argument(g->module, type, true);
    if (passing.way == WAY_NONE)
        return make_zero(g, type);
    if (passing.way == WAY_STACK || architecture == ARCH_ARMV7)
        return chain_load(g, va_arg, type, take_stack(&r, type));
    if (architecture == ARCH_X86_64)
        take_registers_x86_64(&r, passing.needs);
    else
        take_registers_aarch64(&r, passing);
    if (passing.way == WAY_REFERENCE)
        return chain_load(g, va_arg, type, read_part(&r, TYPE_PTR, take_stack(&r, TYPE_PTR)));
    gate_id carried = read_carrier(&r, passing.carrier, take_stack(&r, type));
    return abi_reinterpret(g, va_arg, carried, type, 0);
}

static void copy_list(struct graph *g, gate_id va_copy)
{
    gate_id size = make_int(g, TYPE_I32, g->module->target->va_list_size);
    chain_insert(g, va_copy,
                 &(struct spec){GATE_OP_MEMCPY, INPUTS(graph_value(g, va_copy, 0),
                                                       graph_value(g, va_copy, 1), size)});
}

void lower_variadics(struct graph *g)
{
    bool changed = false;
    FOR_EACH_GATE(g, id) {
        gate_opcode op = graph_op(g, id);
        if (op != GATE_OP_VA_ARG && op != GATE_OP_VA_COPY && op != GATE_OP_VA_END)
            continue;
        g->source = graph_note(g, id).source;
        gate_id value = op == GATE_OP_VA_ARG ? read_argument(g, id) : 0;
        if (op == GATE_OP_VA_COPY)
            copy_list(g, id);
        if (module_failed(g->module))
            return;
        chain_remove(g, id, value);
        changed = true;
    }
    g->source = 0;
    if (changed)
        tidy_graph(g);
}
