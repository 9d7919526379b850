/* Looks each gate up in the tables of its target and engine, and applies the rule that they ask
 * for. With `[GATE_OP_SMIN] = {.expand = ON_ALL}` and `[GATE_OP_SLT] = {.widen = ON_ODD}`:
 *
 *                                      %x.wide = zext i24 %x to i64
 *                                      %y.wide = zext i24 %y to i64
 *     %r = smin i24 %x, %y      =>     %x.top = shl i64 %x.wide, 40
 *                                      %y.top = shl i64 %y.wide, 40
 *                                      %less = slt i64 %x.top, %y.top
 *                                      %r = select i24 %less, %x, %y
 *
 * New gates have higher ids, so one walk meets them too. A table must not ask for two rules that
 * lead to each other, such as the expansions of both `sadd_sat` and `sadd_overflow`. */
#include "lower/legalize/legalize.h"

#include "ir/chain.h"
#include "ir/query.h"
#include "lower/legalize/rules.h"

static const struct rules {
    legalize_rule *expand, *widen, *narrow;
} rules[OPCODE_LIMIT] = {
    [GATE_OP_MUL] = {.widen = widen_lanes},
    [GATE_OP_SDIV] = {.expand = expand_division},
    [GATE_OP_UDIV] = {.expand = expand_division},
    [GATE_OP_SREM] = {.expand = expand_division},
    [GATE_OP_UREM] = {.expand = expand_division},
    [GATE_OP_SMULH] = {.expand = expand_high_product,
                       .widen = widen_high_product,
                       .narrow = narrow_high_product},
    [GATE_OP_UMULH] = {.expand = expand_high_product,
                       .widen = widen_high_product,
                       .narrow = narrow_high_product},
    [GATE_OP_SHL] = {.expand = expand_shift, .widen = widen_lanes},
    [GATE_OP_LSHR] = {.expand = expand_shift, .widen = widen_lanes},
    [GATE_OP_ASHR] = {.expand = expand_shift, .widen = widen_lanes},
    [GATE_OP_ROTL] = {.expand = expand_funnel_shift},
    [GATE_OP_ROTR] = {.expand = expand_funnel_shift},
    [GATE_OP_FSHL] = {.expand = expand_funnel_shift},
    [GATE_OP_FSHR] = {.expand = expand_funnel_shift},
    [GATE_OP_CLZ] = {.expand = expand_bit_count},
    [GATE_OP_CTZ] = {.expand = expand_bit_count},
    [GATE_OP_POPCNT] = {.expand = expand_bit_count},
    [GATE_OP_BSWAP] = {.expand = expand_byte_swap},
    [GATE_OP_BITREV] = {.expand = expand_bit_reversal},
    [GATE_OP_ABS] = {.expand = expand_min_max},
    [GATE_OP_SMIN] = {.expand = expand_min_max},
    [GATE_OP_SMAX] = {.expand = expand_min_max},
    [GATE_OP_UMIN] = {.expand = expand_min_max},
    [GATE_OP_UMAX] = {.expand = expand_min_max},
    [GATE_OP_SADD_SAT] = {.expand = expand_saturating},
    [GATE_OP_UADD_SAT] = {.expand = expand_saturating},
    [GATE_OP_SSUB_SAT] = {.expand = expand_saturating},
    [GATE_OP_USUB_SAT] = {.expand = expand_saturating},
    [GATE_OP_PEXT] = {.expand = expand_bit_move},
    [GATE_OP_PDEP] = {.expand = expand_bit_move},
    [GATE_OP_CLMUL] = {.expand = expand_carryless_product},
    [GATE_OP_CLMULH] = {.expand = expand_carryless_product},
    [GATE_OP_CRC32C] = {.expand = expand_crc},
    [GATE_OP_SADD_OVERFLOW] = {.expand = expand_overflow, .widen = widen_overflow},
    [GATE_OP_UADD_OVERFLOW] = {.expand = expand_overflow, .widen = widen_overflow},
    [GATE_OP_SSUB_OVERFLOW] = {.expand = expand_overflow, .widen = widen_overflow},
    [GATE_OP_USUB_OVERFLOW] = {.expand = expand_overflow, .widen = widen_overflow},
    [GATE_OP_SMUL_OVERFLOW] = {.expand = expand_overflow, .widen = widen_overflow},
    [GATE_OP_UMUL_OVERFLOW] = {.expand = expand_overflow, .widen = widen_overflow},
    [GATE_OP_COPYSIGN] = {.expand = expand_copysign},
    [GATE_OP_FMULADD] = {.expand = expand_fmuladd},
    [GATE_OP_FMIN] = {.expand = expand_fmin_fmax},
    [GATE_OP_FMAX] = {.expand = expand_fmin_fmax},
    [GATE_OP_FMINNUM] = {.expand = expand_minnum_maxnum},
    [GATE_OP_FMAXNUM] = {.expand = expand_minnum_maxnum},
    [GATE_OP_ROUND] = {.expand = expand_round},
    [GATE_OP_SLT] = {.widen = widen_comparison},
    [GATE_OP_SLE] = {.widen = widen_comparison},
    [GATE_OP_SGT] = {.widen = widen_comparison},
    [GATE_OP_SGE] = {.widen = widen_comparison},
    [GATE_OP_STOF] = {.widen = widen_lane_conversion, .narrow = narrow_integer_to_float},
    [GATE_OP_UTOF] = {.expand = expand_unsigned_to_float,
                      .widen = widen_lane_conversion,
                      .narrow = narrow_integer_to_float},
    [GATE_OP_FTOS] = {.expand = expand_float_to_integer,
                      .widen = widen_lane_conversion,
                      .narrow = narrow_float_to_integer},
    [GATE_OP_FTOU] = {.expand = expand_float_to_integer,
                      .widen = widen_lane_conversion,
                      .narrow = narrow_float_to_integer},
    [GATE_OP_BITCAST] = {.expand = expand_vector_bitcast},
    [GATE_OP_SLOT] = {.expand = expand_slot},
    [GATE_OP_OFFSET] = {.widen = widen_offset},
    [GATE_OP_ELEMENT] = {.expand = expand_element},
    [GATE_OP_LOAD] = {.expand = expand_packed_access, .narrow = narrow_access},
    [GATE_OP_STORE] = {.expand = expand_packed_access, .narrow = narrow_access},
    [GATE_OP_MASKED_LOAD] = {.expand = expand_masked_access},
    [GATE_OP_MASKED_STORE] = {.expand = expand_masked_access},
    [GATE_OP_GATHER] = {.expand = expand_masked_access},
    [GATE_OP_SCATTER] = {.expand = expand_masked_access},
    [GATE_OP_EXTRACT] = {.expand = expand_wrapped_result, .narrow = expand_lane_extraction},
    [GATE_OP_INSERT] = {.expand = expand_lane_insertion},
    [GATE_OP_REDUCE] = {.expand = expand_reduction, .narrow = narrow_reduction},
    [GATE_OP_SWIZZLE] = {.expand = expand_swizzle},
    [GATE_OP_COMPRESS] = {.expand = expand_compress},
};

static type_set classify_type(const struct module *m, type_id id)
{
    static const type_set builtin[TYPE_TAGGED + 1] = {
        [TYPE_I1] = ON_I1,   [TYPE_I8] = ON_I8,     [TYPE_I16] = ON_I16, [TYPE_I32] = ON_I32,
        [TYPE_I64] = ON_I64, [TYPE_I128] = ON_I128, [TYPE_F32] = ON_F32, [TYPE_F64] = ON_F64};
    if (id <= TYPE_TAGGED)
        return ON_SCALARS | builtin[id];
    const struct type *type = type_at(m, id);
    if (type->kind == GATE_TYPE_VECTOR)
        return (classify_type(m, type->element) & ~ON_SCALARS) |
               (type->count == 1 ? ON_ONE_LANE : ON_MANY_LANES);
    if (type->kind != GATE_TYPE_INT)
        return ON_SCALARS;
    return ON_SCALARS | (type->bits < 32   ? ON_ODD_BELOW_32
                         : type->bits < 64 ? ON_ODD_BELOW_64
                                           : ON_ODD_BELOW_128);
}

/* The types that a gate works on: as a rule, that of its first operand. */
static type_set classify(const struct graph *g, gate_id id)
{
    const struct module *m = g->module;
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_LOAD || !graph_value_count(g, id))
        return classify_type(m, graph_type(g, id));
    bool follows_address = opcode_table[op].group == GROUP_MEMORY && op != GATE_OP_ELEMENT &&
                           graph_value_count(g, id) > 1;
    gate_id operand = graph_value(g, id, follows_address);
    type_set types = classify_type(m, graph_type(g, operand));
    if (opcode_table[op].group != GROUP_CONVERT && (op != GATE_OP_SELECT || types & ON_SCALARS))
        return types;
    return types | classify_type(m, graph_type(g, id));
}

static inline bool includes(type_set set, type_set types)
{
    type_set shared = set & types;
    return shared && (shared & ON_INTEGERS || !(set & ON_INTEGERS)) &&
           (shared & ON_FLOATS || !(set & ON_FLOATS)) && (shared & ON_ALL || !(set & ON_ALL));
}

static bool is_lanewise(gate_opcode op)
{
    enum group group = (enum group)opcode_table[op].group;
    return op == GATE_OP_SELECT ||
           (group >= GROUP_INTEGER && group <= GROUP_CONVERT && op != GATE_OP_BITCAST);
}

static bool is_integer_arithmetic(gate_opcode op)
{
    bool is_logic = op == GATE_OP_AND || op == GATE_OP_OR || op == GATE_OP_XOR || op == GATE_OP_NOT;
    return opcode_table[op].group == GROUP_CHECKED ||
           (opcode_table[op].group == GROUP_INTEGER && !is_logic);
}

bool legalize_is_float_arithmetic(gate_opcode op)
{
    bool moves_bits = op == GATE_OP_FNEG || op == GATE_OP_FABS || op == GATE_OP_COPYSIGN;
    return opcode_table[op].rule == RULE_FLOAT_COMPARE ||
           (opcode_table[op].group == GROUP_FLOAT && !moves_bits);
}

static bool is_constant_below(const struct graph *g, gate_id id, uint32_t bound)
{
    constant_id constant = query_constant(g, id);
    uint32_t lanes = type_at(g->module, graph_type(g, id))->count;
    for (uint32_t lane = 0; constant && (!lane || lane < lanes); lane++)
        if (constant_lane(g->module, constant, lane) >= bound)
            return false;
    return constant;
}

/* Whether a gate needs its whole meaning: see `expand_strict`. */
static bool is_strict(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    if (gate->flags & GATE_FLAG_UNCHECKED)
        return false;
    switch (gate->op) {
    case GATE_OP_SHL:
    case GATE_OP_LSHR:
    case GATE_OP_ASHR:
        return !is_constant_below(g, graph_value(g, id, 1), lane_bits(g, gate->type));
    case GATE_OP_FMINNUM:
    case GATE_OP_FMAXNUM:
        return !(gate->flags & GATE_FLAG_NSZ) ||
               !(gate->flags & GATE_FLAG_NNAN ||
                 symbol_at(g->module, g->symbol)->flags & GATE_SYMBOL_C_RULES);
    case GATE_OP_REDUCE:
        return !(gate->flags & GATE_FLAG_REASSOC) ||
               (gate->payload != GATE_OP_FADD && gate->payload != GATE_OP_FMUL);
    default:
        return true;
    }
}

static bool must_scalarize(const struct engine_legality *table, gate_opcode op, type_set types)
{
    return includes(table->by_opcode[op].scalarize, types) ||
           (includes(table->scalarize_all, types) && is_lanewise(op)) ||
           (includes(table->scalarize_arithmetic, types) && is_integer_arithmetic(op)) ||
           (includes(table->scalarize_floats, types) && legalize_is_float_arithmetic(op));
}

static gate_id report_missing_rule(const struct rewrite *r)
{
    return graph_fail(r->g, GATE_ERROR_BACKEND,
                      "the legaliser has no rule for `%s`, though a table asks for one",
                      opcode_table[r->op].name);
}

static const struct engine_legality *table_for(const struct legality *legality,
                                               const struct graph *g, type_set types)
{
    if (g->engine != GATE_ENGINE_FAST)
        return &legality->llvm;
    return types & ON_VECTORS ? &legality->fast_vectors : &legality->fast;
}

/* The rule for gate `r->id` if it had this opcode; NULL if it would be legal. */
static legalize_rule *choose_rule(const struct rewrite *r, gate_opcode op)
{
    type_set types = classify(r->g, r->id);
    const struct engine_legality *for_all = table_for(&common_legality, r->g, types);
    const struct engine_legality *for_target = table_for(r->legality, r->g, types);
    if (types & ON_VECTORS &&
        (must_scalarize(for_all, op, types) || must_scalarize(for_target, op, types)))
        return scalarize;
    if (types & for_all->halve)
        return choose_wide_rule(op);
    const struct actions *common = &for_all->by_opcode[op];
    const struct actions *own = &for_target->by_opcode[op];
#define ASKS(action)                                                                               \
    ((common->action | own->action) & types &&                                                     \
     (includes(common->action, types) || includes(own->action, types)))
#define RULE(action) (rules[op].action ? rules[op].action : report_missing_rule)
    if (ASKS(expand_strict) && is_strict(r->g, r->id))
        return RULE(expand);
    if (ASKS(widen))
        return RULE(widen);
    if (ASKS(narrow))
        return RULE(narrow);
    return ASKS(expand) ? RULE(expand) : NULL;
}

bool is_legal_as(const struct rewrite *r, gate_opcode op)
{
    return !choose_rule(r, op);
}

static bool apply_rule(struct rewrite *r, legalize_rule *rule)
{
    struct graph *g = r->g;
    uint32_t count = graph_value_count(g, r->id);
    r->flags = graph_gate(g, r->id)->flags;
    r->type = graph_type(g, r->id);
    r->a = count > 0 ? graph_value(g, r->id, 0) : 0;
    r->b = count > 1 ? graph_value(g, r->id, 1) : 0;
    r->c = count > 2 ? graph_value(g, r->id, 2) : 0;
    r->bits = lane_bits(g, graph_type(g, r->a));
    /* The folder would undo some of this work. */
    graph_start_editing(g, graph_note(g, r->id).source, false);
    gate_id replacement = rule(r);
    if (!replacement)
        return false;
    if (opcode_shape(r->op) == SHAPE_EFFECT)
        chain_remove(g, r->id, r->type == TYPE_VOID ? 0 : replacement);
    else if (graph_gate(g, r->id)->first_use)
        graph_replace(g, r->id, replacement);
    else
        graph_erase(g, r->id);
    return true;
}

static bool is_wide(const struct module *m, type_id type)
{
    return type == TYPE_I128 ||
           (type > TYPE_TAGGED && classify_type(m, type) & (ON_VECTORS | ON_OVER_64));
}

/* A parameter that is never used has no gate, yet takes its registers. */
bool legalize_has_wide_types(const struct graph *g)
{
    const struct type *signature = graph_signature(g);
    for (uint32_t i = 0; i < signature->count; i++)
        if (is_wide(g->module, signature->members[i].type))
            return true;
    for (gate_id id = 1; g->may_have_unusual_types && id < graph_bound(g); id++)
        if (is_wide(g->module, graph_type(g, id)))
            return true;
    return false;
}

static bool has_row(const struct engine_legality *table, gate_opcode op)
{
    const struct actions *row = &table->by_opcode[op];
    return row->expand_strict | row->widen | row->narrow | row->expand;
}

bool legalize_operations(struct graph *g, const struct legality *legality)
{
    struct rewrite r = {.g = g, .legality = legality};
    const struct engine_legality *for_all = table_for(&common_legality, g, ON_SCALARS);
    const struct engine_legality *for_target = table_for(legality, g, ON_SCALARS);
    bool looks_at_all = g->engine == GATE_ENGINE_FAST && legalize_has_wide_types(g);
    bool changed = false;
    for (gate_id id = 1; id < graph_bound(g); id++) {
        const struct gate *gate = graph_gate(g, id);
        /* Most gates are scalars that no table mentions. */
        if (!looks_at_all && gate->type <= TYPE_TAGGED && !has_row(for_all, gate->op) &&
            !has_row(for_target, gate->op))
            continue;
        if (gate->flags & (FLAG_LANE_MASKS | FLAG_IDIOM) || !gate->op)
            continue;
        r.id = id;
        r.op = gate->op;
        legalize_rule *rule = choose_rule(&r, r.op);
        if (rule && !module_failed(g->module))
            changed |= apply_rule(&r, rule);
    }
    return changed;
}

bool legalize(struct pass *pass)
{
    return legalize_operations(pass->graph, pass->module->target->legality);
}
