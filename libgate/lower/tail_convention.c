/* Lowers the `tail` convention to one that has nothing on the stack, so that any tail call is a
 * jump. What fits no register goes in an area whose address is the first argument:
 *
 *     tail func @f(i32 %a, <4 x f32> %v)        tail func @f(ptr %area, ptr %word)
 *         tail_call @g(%v, %v)             =>       %v = load <4 x f32> %area
 *                                                   store <4 x f32> %area, %v
 *                                                   store <4 x f32> %area.16, %v
 *                                                   tail_call @g(%area)
 *
 * A circuit reads its arguments before all else, and a caller its result at once. So the area is
 * free at every call, and one serves all the circuits below the first caller of another convention,
 * in whose frame it lies. Integers travel as pointers and floats as f64, and since LLVM jumps
 * only between equal signatures, the registers that are left over are parameters too, except in
 * the fast engine's plain calls. */
#include "base/align.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/sandbox.h"
#include "opt/cleanup.h"

enum {
    AREA_SIZE = 16384,
    AREA_ALIGNMENT = 16,
    MOST_REGISTERS = 32,
    IN_AREA = UINT8_MAX
};

struct place {
    uint8_t param; /* of the lowered signature, or IN_AREA */
    uint32_t offset;
};

struct layout {
    const struct type *original;
    struct place *places;
    type_id lowered;
    bool is_padded;
    bool has_result_in_area;
};

struct lowering {
    struct module *module;
    struct arena *arena;
    struct map layouts; /* by a signature, and whether it is padded */
};

static bool is_float(type_id type)
{
    return type == TYPE_F32 || type == TYPE_F64;
}

static bool fits_pointer(const struct module *m, type_id type)
{
    return type_is_scalar(m, type) && !is_float(type) &&
           type_at(m, type)->size <= m->target->pointer_size;
}

static bool has_tail_convention(const struct module *m, type_id signature)
{
    return type_kind(m, signature) == GATE_TYPE_FUNCTION &&
           type_at(m, signature)->convention == GATE_CONVENTION_TAIL;
}

/* Gives the parameters of one class their registers. */
static void take_registers(const struct module *m, struct layout *layout, struct signature *lowered,
                           struct member *params, type_id carrier)
{
    const struct conventions *conventions = m->target->conventions;
    uint32_t floats = conventions->arguments.floating / (sizeof(double) / m->target->pointer_size);
    uint32_t end = carrier == TYPE_PTR ? conventions->arguments.integer : lowered->count + floats;
    for (uint32_t i = 0; i < layout->original->count && lowered->count < end; i++) {
        type_id type = layout->original->members[i].type;
        if (carrier == TYPE_PTR ? fits_pointer(m, type) : is_float(type)) {
            layout->places[i].param = (uint8_t)lowered->count;
            params[lowered->count++] = (struct member){.type = carrier};
        }
    }
    while (layout->is_padded && lowered->count < end)
        params[lowered->count++] = (struct member){.type = carrier, .flags = PARAM_PADDING};
}

static const char *place_in_area(const struct module *m, const struct layout *layout)
{
    uint64_t used = 0;
    for (uint32_t i = 0; i < layout->original->count; i++) {
        const struct member *param = &layout->original->members[i];
        if (param->pointee)
            return "it has no byval or sret parameters";
        if (layout->places[i].param != IN_AREA)
            continue;
        layout->places[i].offset = (uint32_t)used;
        used += align_up(type_at(m, param->type)->size, sizeof(uint64_t));
    }
    if (layout->original->flags & GATE_SIGNATURE_VARIADIC)
        return "it has no variadic arguments";
    return used > AREA_SIZE || type_at(m, layout->original->result.type)->size > AREA_SIZE
               ? "its arguments, and its result, take at most 16 KiB"
               : NULL;
}

static struct layout lay_out(const struct lowering *l, type_id signature, bool is_padded)
{
    struct module *m = l->module;
    const struct type *original = type_at(m, signature);
    struct layout layout = {original, .places = NEW_UNSET(l->arena, struct place, original->count),
                            .is_padded = is_padded};
    for (uint32_t i = 0; i < original->count; i++)
        layout.places[i].param = IN_AREA;
    type_id result = original->result.type;
    layout.has_result_in_area =
        result != TYPE_VOID && !is_float(result) && !fits_pointer(m, result);
    struct member params[MOST_REGISTERS] = {{.type = TYPE_PTR}};
    struct signature lowered = {GATE_CONVENTION_TAIL, original->flags, .params = params,
                                .count = 1};
    lowered.result.type = layout.has_result_in_area ? TYPE_VOID
                          : fits_pointer(m, result) ? TYPE_PTR
                                                    : result;
    lowered.is_split = true;
    take_registers(m, &layout, &lowered, params, TYPE_PTR);
    take_registers(m, &layout, &lowered, params, TYPE_F64);
    const char *fault = place_in_area(m, &layout);
    if (fault)
        module_fail(m, GATE_ERROR_UNSUPPORTED, "%s breaks a rule of the tail convention: %s",
                    type_name(m, signature), fault);
    else
        layout.lowered = type_function(m, &lowered);
    return layout;
}

static struct layout layout_of(struct lowering *l, type_id signature, bool is_padded)
{
    uint64_t key = map_pair(signature, is_padded);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    struct layout *layout = (struct layout *)(uintptr_t)map_get(&l->layouts, key);
    if (!layout) {
        layout = NEW(l->arena, struct layout);
        *layout = lay_out(l, signature, is_padded);
        map_put(l->arena, &l->layouts, key, (uintptr_t)layout);
    }
    return *layout;
}

/* From a value to its carrier, or back. */
static gate_id convert(struct graph *g, gate_id value, type_id type)
{
    if (!value || graph_type(g, value) == type)
        return value;
    return make_from_word(g, make_to_word(g, value, TYPE_I64), type);
}

static gate_id access_area(struct graph *g, gate_id before, gate_id area, uint32_t offset,
                           type_id type, gate_id value)
{
    gate_id inputs[] = {make_offset(g, area, offset), value};
    access_id access = access_intern(g->module, (struct access){.alignment = sizeof(uint64_t)});
    return chain_insert(g, before,
                        &(struct spec){value ? GATE_OP_STORE : GATE_OP_LOAD, value ? 0 : type,
                                       .payload = access, .count = value ? 2 : 1,
                                       .inputs = inputs});
}

static void lower_call(struct lowering *l, struct graph *g, gate_id call, gate_id area)
{
    struct gate old = *graph_gate(g, call);
    struct layout layout =
        layout_of(l, old.payload, old.op != GATE_OP_CALL || g->engine != GATE_ENGINE_FAST);
    if (!layout.lowered)
        return;
    const struct type *lowered = type_at(g->module, layout.lowered);
    gate_id inputs[3 + MOST_REGISTERS] = {graph_input(g, call, 0), graph_input(g, call, 1)};
    gate_id *values = inputs + graph_first_value(g, call);
    values[0] = graph_value(g, call, 0);
    values[1] = area;
    for (uint32_t i = 1; i < lowered->count; i++)
        if (lowered->members[i].flags & PARAM_PADDING)
            values[1 + i] = make_zero(g, lowered->members[i].type);
    for (uint32_t i = 0; i < layout.original->count; i++) {
        struct place place = layout.places[i];
        gate_id argument = graph_value(g, call, 1 + i);
        if (place.param == IN_AREA)
            access_area(g, call, area, place.offset, 0, argument);
        else
            values[1 + place.param] = convert(g, argument, lowered->members[place.param].type);
    }
    values[-1] = chain_previous(g, call);
    struct spec spec = {old.op,    old.op == GATE_OP_CALL ? lowered->result.type : TYPE_VOID,
                        old.flags, layout.lowered,
                        old.extra, (uint32_t)(values - inputs) + 1 + lowered->count,
                        inputs};
    if (old.type == TYPE_VOID) {
        graph_rewrite(g, call, &spec);
        return;
    }
    gate_id made = graph_add(g, &spec);
    graph_set_input(g, call, 0, made);
    chain_remove(g, call,
                 layout.has_result_in_area ? access_area(g, call, area, 0, old.type, 0)
                                           : convert(g, made, old.type));
}

/* Old and new `arg` gates would be confused, so placeholders stand in while the signature changes.
 */
static void lower_parameters(struct lowering *l, struct graph *g, const struct layout *layout)
{
    gate_id *standing = NEW_ARRAY(l->arena, gate_id, layout->original->count);
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_ARG)
            continue;
        gate_id *placeholder = &standing[graph_gate(g, id)->payload];
        if (!*placeholder)
            *placeholder = make_placeholder(g, graph_type(g, id));
        graph_replace(g, id, *placeholder);
    }
    symbol_at(g->module, g->symbol)->type = layout->lowered;
    g->params.count = 0;
    gate_id first = chain_next(g, ENTRY_START);
    for (uint32_t i = 0; i < layout->original->count; i++) {
        struct place place = layout->places[i];
        type_id type = layout->original->members[i].type;
        if (standing[i])
            graph_replace(g, standing[i],
                          place.param == IN_AREA
                              ? access_area(g, first, make_arg(g, 0), place.offset, type, 0)
                              : convert(g, make_arg(g, place.param), type));
    }
}

static void lower_return(struct graph *g, gate_id end, const struct layout *layout)
{
    gate_id value = graph_value(g, end, 0);
    if (!layout->has_result_in_area) {
        graph_set_input(g, end, 2, convert(g, value, graph_signature(g)->result.type));
        return;
    }
    access_area(g, end, make_arg(g, 0), 0, 0, value);
    graph_remove_input(g, end, 2);
}

/* `own` is NULL for a circuit of another convention. */
static void lower_circuit(struct lowering *l, struct graph *g, const struct layout *own)
{
    struct module *m = g->module;
    uint32_t bound = graph_bound(g);
    const struct cfg *cfg = cfg_kept(g);
    graph_start_editing(g, 0, true);
    if (own)
        lower_parameters(l, g, own);
    gate_id area = own ? make_arg(g, 0) : 0;
    for (gate_id id = 1; id < bound && !module_failed(m); id++) {
        if (graph_shape(g, id) != SHAPE_EFFECT && graph_shape(g, id) != SHAPE_END)
            continue;
        pass_work_on(g, id);
        if (own && graph_op(g, id) == GATE_OP_RETURN && graph_value_count(g, id))
            lower_return(g, id, own);
        if (!query_signature(g, id) || !has_tail_convention(m, query_signature(g, id)))
            continue;
        if (!area)
            area = make_temporary(g, type_array(m, TYPE_I8, AREA_SIZE), AREA_ALIGNMENT);
        lower_call(l, g, id, area);
    }
    if (cfg)
        cfg_confirm(g, cfg);
    if (area && !module_failed(m))
        cleanup_graph(g);
}

bool lower_tail_convention(struct pass *pass)
{
    struct module *m = pass->module;
    struct lowering *l = &(struct lowering){m, .arena = pass->arena};
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (!has_tail_convention(m, symbol_at(m, id)->type)) {
            if (g)
                lower_circuit(l, g, NULL);
            continue;
        }
        struct layout layout = layout_of(l, symbol_at(m, id)->type, true);
        if (!layout.lowered)
            return false;
        if (g)
            lower_circuit(l, g, &layout);
        symbol_at(m, id)->type = layout.lowered;
        symbol_at(m, id)->flags &= ~(uint32_t)(GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE);
    }
    return true;
}
