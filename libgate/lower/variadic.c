/* Expands va_arg, va_copy and va_end by the layout of the target's va_list. Where that is just a
 * pointer:
 *
 *     %x = va_arg i64 %list        =>        %at = load ptr %list
 *                                            %next = offset %at, 8
 *                                            store ptr %list, %next
 *                                            %x = load i64 %at
 *
 * Elsewhere an argument lies either in saved registers or on the stack; `select` picks its address,
 * so no block is added. */
#include "base/align.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "lower/abi.h"
#include "lower/lower.h"

struct reader {
    struct graph *graph;
    gate_id before; /* the va_arg */
    gate_id list;
    const struct va_list_layout *layout;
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

/* A move through the saved registers of one sort. */
struct step {
    const struct save_area *area;
    gate_id offset;
    gate_id next; /* 0 if the argument needs none of them */
};

/* Gives the address of the first register, and notes whether there are enough. */
static gate_id plan_step(struct reader *r, struct step *step, uint32_t count, bool is_pair)
{
    struct graph *g = r->graph;
    if (!count)
        return 0;
    gate_id offset = step->offset = read_field(r, step->area->offset_field, TYPE_I32);
    if (is_pair)
        offset = with_number(g, GATE_OP_AND, with_number(g, GATE_OP_ADD, offset, 15), -16);
    step->next = with_number(g, GATE_OP_ADD, offset, (int64_t)count * step->area->stride);
    gate_id fits = with_number(g, GATE_OP_SLE, step->next, step->area->end);
    r->in_registers = r->in_registers ? make_binary(g, GATE_OP_AND, r->in_registers, fits) : fits;
    return make_binary(g, GATE_OP_OFFSET, read_field(r, step->area->base_field, TYPE_PTR), offset);
}

static void take_registers(struct reader *r, type_id carrier)
{
    struct flat_type flat = abi_flatten(r->graph->module, carrier);
    struct step steps[] = {{.area = &r->layout->integers}, {.area = &r->layout->floats}};
    r->integers = plan_step(r, &steps[0], flat.needs.integer,
                            r->layout->aligns_pairs && flat.alignment == 16);
    r->floats = plan_step(r, &steps[1], flat.needs.floating, false);
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++)
        if (step->next)
            write_field(r, step->area->offset_field,
                        r->layout->never_goes_back
                            ? with_number(r->graph, GATE_OP_SMIN, step->next, step->area->end)
                            : choose(r, step->next, step->offset));
}

/* Where a value of this type lies if it is on the stack. */
static gate_id take_stack(const struct reader *r, type_id id)
{
    struct graph *g = r->graph;
    const struct target *target = g->module->target;
    const struct type *type = type_at(g->module, id);
    uint32_t field = r->layout->stack_field;
    gate_id old = read_field(r, field, TYPE_PTR);
    gate_id start = old;
    if (type->alignment > target->pointer_size) {
        gate_id bits = make_convert(g, GATE_OP_PTRTOINT, old, type_intptr(g->module));
        gate_id padding =
            with_number(g, GATE_OP_AND, make_unary(g, GATE_OP_NEG, bits), type->alignment - 1);
        start = make_binary(g, GATE_OP_OFFSET, old, padding);
    }
    uint32_t size = (uint32_t)align_up(type->size, target->pointer_size);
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
    *saved =
        make_offset(g, *saved, is_floating ? r->layout->floats.stride : r->layout->integers.stride);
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
    struct reader r = {g, va_arg, graph_value(g, va_arg, 0),
                       .layout = &g->module->target->conventions->va_list};
    type_id type = graph_type(g, va_arg);
    struct passing passing = abi_extra_argument(g->module, type);
    if (passing.way == WAY_NONE)
        return make_zero(g, type);
    if (passing.carrier && r.layout->integers.stride)
        take_registers(&r, passing.carrier);
    if (passing.way == WAY_REFERENCE)
        return chain_load(g, va_arg, type, read_part(&r, TYPE_PTR, take_stack(&r, TYPE_PTR)));
    if (!r.in_registers)
        return chain_load(g, va_arg, type, take_stack(&r, type));
    gate_id carried = read_carrier(&r, passing.carrier, take_stack(&r, type));
    return abi_reinterpret(g, va_arg, carried, type, 0);
}

static void copy_list(struct graph *g, gate_id va_copy)
{
    gate_id size = make_int(g, TYPE_I32, g->module->target->conventions->va_list.size);
    chain_insert(g, va_copy,
                 &(struct spec){GATE_OP_MEMCPY, INPUTS(graph_value(g, va_copy, 0),
                                                       graph_value(g, va_copy, 1), size)});
}

bool lower_variadics(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool changed = false;
    FOR_EACH_GATE(g, id) {
        gate_opcode op = graph_op(g, id);
        if (op != GATE_OP_VA_ARG && op != GATE_OP_VA_COPY && op != GATE_OP_VA_END)
            continue;
        pass_work_on(g, id);
        gate_id value = op == GATE_OP_VA_ARG ? read_argument(g, id) : 0;
        if (op == GATE_OP_VA_COPY)
            copy_list(g, id);
        if (module_failed(g->module))
            return false;
        chain_remove(g, id, value);
        changed = true;
    }
    return changed;
}
