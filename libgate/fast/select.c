/* Turns the schedule into steps, from the last gate to the first.
 *
 * A pure gate becomes a step only if a later step has asked for its value. So to fold a comparison
 * into a branch, or an addition into an address, the user just asks for that gate's operands
 * instead; whether anything else needs the gate does not matter. */
#include "fast/select.h"

#include "analysis/order.h"
#include "ir/query.h"

enum {
    MOST_USES_TRIED = 12,
    LOAD_DISTANCE = 12 /* from a load to the step that it is folded into, in gates */
};

static bool is_vector(const struct compiler *c, gate_id value)
{
    return is_vector_type(c->module, graph_type(c->graph, value));
}

/* Whether a gate leaves its operand's register as it is, going by what is zero above a width. */
static bool keeps_bits(const struct compiler *c, gate_id id)
{
    switch (graph_op(c->graph, id)) {
    case GATE_OP_FREEZE:
    case GATE_OP_INTTOPTR:
        return true;
    case GATE_OP_ZEXT:
        return !is_vector(c, id);
    case GATE_OP_PTRTOINT:
        return graph_type(c->graph, id) == TYPE_I64;
    case GATE_OP_BITCAST:
        return is_vector(c, id) && is_vector(c, graph_input(c->graph, id, 0));
    default:
        return false;
    }
}

static gate_id source_of(const struct compiler *c, gate_id id)
{
    for (uint32_t depth = 0; depth < PATTERN_DEPTH; depth++) {
        if (!keeps_bits(c, id))
            break;
        id = graph_input(c->graph, id, 0);
    }
    return id;
}

/* Only an object still has these. A JIT has turned them into calls. */
static bool is_thread_local(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    return gate->op == GATE_OP_ADDRESS && symbol_is_thread_local(g->module, gate->payload);
}

/* Where the frame grows up, the stack arguments are at no known distance from it. */
static bool is_rematerialized(const struct compiler *c, gate_id id)
{
    if (graph_op(c->graph, id) == GATE_OP_ARG)
        return is_byval_argument(c->graph, id) && !c->machine->frame_grows_up;
    return !graph_input_count(c->graph, id) && !is_thread_local(c->graph, id);
}

gate_id select_only_user(const struct compiler *c, gate_id id)
{
    gate_id user = 0;
    FOR_EACH_USE(c->graph, id, use) {
        if (!edge_is_value(c->graph, use))
            continue;
        if (user)
            return 0;
        user = edge_user(c->graph, use);
    }
    return user;
}

gate_id select_use(struct compiler *c, gate_id input)
{
    gate_id id = source_of(c, input);
    struct value *value = &c->values[id];
    use_id use = c->uses.count;
    vec_push(c->arena, &c->uses, (struct use){id, value->next_use, c->block});
    value->next_use = use;
    if (!value->last_use) {
        value->last_use = use;
        value->is_rematerialized = is_rematerialized(c, id);
    }
    return id;
}

static void add_values(struct compiler *c, gate_id id, uint32_t first)
{
    for (uint32_t i = graph_first_value(c->graph, id) + first; i < graph_input_count(c->graph, id);
         i++)
        select_use(c, graph_input(c->graph, id, i));
}

/* A load can wait for its only user, if that comes soon and nothing is written in between. */
static bool can_fold_load(const struct compiler *c, gate_id load)
{
    const struct graph *g = c->graph;
    if (c->cfg->block_of[load] != c->block || c->values[load].last_use ||
        !select_only_user(c, load) || query_effects(g, load) != EFFECTS_READS)
        return false;
    for (const gate_id *at = c->selecting - 1; c->selecting - at <= LOAD_DISTANCE; at--) {
        if (*at == load)
            return true;
        if (!opcode_floats(graph_op(g, *at)) && graph_op(g, *at) != GATE_OP_LOAD)
            break;
    }
    return false;
}

/* Which of two operands is a load that the step can do itself; or 0. The second may be missing. */
static gate_id match_load(const struct compiler *c, const struct step *step, gate_id left,
                          gate_id right)
{
    if (!c->machine->reads_memory || !c->optimises)
        return 0;
    if (graph_op(c->graph, right) == GATE_OP_LOAD && c->machine->reads_memory(c, step, 1) &&
        can_fold_load(c, right))
        return right;
    return graph_op(c->graph, left) == GATE_OP_LOAD && c->machine->reads_memory(c, step, 0) &&
                   can_fold_load(c, left)
               ? left
               : 0;
}

/* For an instruction that reads no more than an operand's own bits, a truncation is free. */
static gate_id skip_truncation(const struct compiler *c, gate_id id)
{
    bool skips =
        graph_op(c->graph, id) == GATE_OP_TRUNC && !c->values[id].last_use && !is_vector(c, id);
    return skips ? graph_input(c->graph, id, 0) : id;
}

/* Whether a scalar step's result is right whatever lies above the width of its operands. */
static bool ignores_upper_bits(const struct compiler *c, const struct step *step)
{
    uint64_t count;
    switch (step->op) {
    case GATE_OP_ADD:
    case GATE_OP_SUB:
    case GATE_OP_MUL:
    case GATE_OP_NEG:
    case GATE_OP_SEXT:
        return true;
    case GATE_OP_AND:
    case GATE_OP_OR:
    case GATE_OP_XOR:
        return step->bits == 32;
    case GATE_OP_SHL:
    case GATE_OP_LSHR:
    case GATE_OP_ASHR:
        return step->bits == 32 &&
               (!constant_of(c, graph_input(c->graph, step->gate, 1), &count) || count % 32);
    default:
        return false;
    }
}

/* After a step's other uses, among which the load is. */
static void fold_load(struct compiler *c, struct step *step, gate_id load)
{
    if (!load)
        return;
    c->values[load].is_folded = c->values[load].is_rematerialized = true;
    select_address(c, step, graph_value(c->graph, load, 0));
}

static void add_operands(struct compiler *c, struct step *step)
{
    const struct graph *g = c->graph;
    uint32_t count = graph_input_count(g, step->gate);
    gate_id left = graph_input(g, step->gate, 0);
    gate_id right = count > 1 ? graph_input(g, step->gate, 1) : 0;
    gate_id load = step->sets_flags ? 0 : match_load(c, step, left, right);
    bool is_lenient = ignores_upper_bits(c, step);
    /* An instruction that overwrites its operand has its result where that was. */
    struct value *first = &c->values[left];
    if (!first->last_use && graph_type(g, left) == graph_type(g, step->gate) &&
        graph_shape(g, left) == SHAPE_PURE)
        first->coalesced = c->values[step->gate].coalesced;
    for (uint32_t i = 0; i < count; i++) {
        gate_id input = graph_input(g, step->gate, i);
        select_use(c, is_lenient ? skip_truncation(c, input) : input);
    }
    fold_load(c, step, load);
}

static bool is_constant(const struct compiler *c, gate_id id, uint64_t expected)
{
    uint64_t bits;
    return constant_of(c, id, &bits) && bits == expected;
}

static bool is_overflow_flag(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_EXTRACT &&
           opcode_table[graph_op(g, graph_input(g, id, 0))].group == GROUP_CHECKED;
}

/* Looks through negations of a condition. */
static gate_id match_negation(const struct compiler *c, struct step *step, gate_id condition)
{
    const struct graph *g = c->graph;
    for (uint32_t depth = 0; depth < PATTERN_DEPTH; depth++) {
        gate_opcode op = graph_op(g, condition);
        if (op != GATE_OP_NOT &&
            (op != GATE_OP_XOR || !is_constant(c, graph_input(g, condition, 1), 1)))
            break;
        step->is_negated = !step->is_negated;
        condition = graph_input(g, condition, 0);
    }
    return condition;
}

/* The gate whose two operands decide a condition, or 0 if it is just a bit. */
static gate_id match_test(const struct compiler *c, struct step *step, gate_id condition)
{
    const struct graph *g = c->graph;
    gate_opcode op = graph_op(g, condition);
    if (is_overflow_flag(g, condition))
        return graph_input(g, condition, 0);
    if (op != GATE_OP_AND && opcode_table[op].group != GROUP_COMPARE)
        return 0;
    gate_id left = graph_input(g, condition, 0);
    if ((op == GATE_OP_EQ || op == GATE_OP_NE) && graph_op(g, left) == GATE_OP_AND &&
        !c->values[left].last_use && is_constant(c, graph_input(g, condition, 1), 0)) {
        step->is_negated ^= op == GATE_OP_EQ;
        return left;
    }
    return condition;
}

/* Whether nothing but the step asks for a test, which is the condition or its first operand. */
static bool owns_test(const struct compiler *c, const struct step *step, gate_id condition,
                      gate_id test)
{
    return (condition == step->gate || select_only_user(c, condition) == step->gate) &&
           (test == condition || select_only_user(c, test) == condition);
}

/* Returns the load that is to be folded, or 0. */
static gate_id add_test(struct compiler *c, struct step *step, gate_id condition)
{
    condition = match_negation(c, step, condition);
    gate_id test = match_test(c, step, condition);
    gate_id left = test ? graph_input(c->graph, test, 0) : condition;
    gate_id right = test ? graph_input(c->graph, test, 1) : condition;
    step->test = test ? graph_op(c->graph, test) : GATE_OP_AND;
    step->test_bits = (uint8_t)bits_of(c, left);
    if (step->has_flags)
        return 0;
    gate_id load = test ? match_load(c, step, left, right) : 0;
    if (load && !owns_test(c, step, condition, test))
        load = 0;
    select_use(c, step->test_bits == 32 ? skip_truncation(c, left) : left);
    select_use(c, step->test_bits == 32 ? skip_truncation(c, right) : right);
    return load;
}

/* A `select` leaves the flags as its test has set them, which the next step may need too. */
static void share_test(const struct compiler *c, const struct step *step)
{
    struct step *next = &c->steps.items[c->steps.count - 2];
    if ((next->op == GATE_OP_SELECT || next->op == GATE_OP_BRANCH) && !next->vector_size &&
        opcode_table[step->test].rule != RULE_FLOAT_COMPARE &&
        graph_value(c->graph, next->gate, 0) == graph_value(c->graph, step->gate, 0))
        next->has_flags = true;
}

static void add_choice(struct compiler *c, struct step *step)
{
    gate_id load = add_test(c, step, graph_value(c->graph, step->gate, 0));
    for (uint32_t i = 1; i < graph_value_count(c->graph, step->gate); i++) {
        gate_id choice = graph_value(c->graph, step->gate, i);
        select_use(c, step->bits == 32 ? skip_truncation(c, choice) : choice);
    }
    fold_load(c, step, load);
    if (step->op == GATE_OP_SELECT)
        share_test(c, step);
}

static void add_access(struct compiler *c, struct step *step)
{
    select_address(c, step, graph_value(c->graph, step->gate, 0));
    gate_id stored = step->op == GATE_OP_STORE ? graph_value(c->graph, step->gate, 1) : 0;
    if (stored && bits_of(c, stored) % 8 == 0)
        select_use(c, skip_truncation(c, stored));
    else
        add_values(c, step->gate, 1);
}

static void add_selector_values(struct compiler *c)
{
    struct block_gates selectors =
        schedule_selectors(c->schedule, c->cfg->blocks[c->block].successors[0]);
    for (uint32_t i = 0; i < selectors.count; i++) {
        gate_id value = select_use(c, selector_value(c->cfg, selectors.items[i], c->block));
        c->values[value].coalesced = selectors.items[i];
    }
}

/* The members of a call's result come into being at the call, wherever they were scheduled. */
static void adopt_members(struct compiler *c, gate_id call)
{
    if (type_kind(c->module, graph_type(c->graph, call)) != GATE_TYPE_STRUCT)
        return;
    FOR_EACH_USE(c->graph, call, use)
        if (graph_op(c->graph, edge_user(c->graph, use)) == GATE_OP_EXTRACT)
            c->cfg->block_of[edge_user(c->graph, use)] = c->block;
}

static void add_uses(struct compiler *c, struct step *step)
{
    gate_id id = step->gate;
    gate_opcode op = step->op;
    if (step->vector_size) {
        add_operands(c, step);
    } else if (op == GATE_OP_LOAD || op == GATE_OP_STORE || op == GATE_OP_ATOMIC_RMW ||
               op == GATE_OP_CMPXCHG || op == GATE_OP_PREFETCH) {
        add_access(c, step);
    } else if (op == GATE_OP_OFFSET) {
        select_address(c, step, id);
    } else if (op == GATE_OP_BRANCH || op == GATE_OP_SELECT) {
        add_choice(c, step);
    } else if (opcode_table[op].group == GROUP_COMPARE || op == GATE_OP_EXTRACT) {
        fold_load(c, step, add_test(c, step, id));
    } else if (graph_gate(c->graph, id)->flags & FLAG_CAPTURE) {
        add_values(c, id, 1);
    } else if (opcode_is_jump(op)) {
        add_selector_values(c);
    } else if (graph_shape(c->graph, id) == SHAPE_PURE && op != GATE_OP_ADDRESS) {
        add_operands(c, step);
    } else {
        add_values(c, id, 0);
    }
}

static bool needs_step(const struct compiler *c, gate_id id)
{
    gate_opcode op = graph_op(c->graph, id);
    if (!opcode_floats(op))
        return op != GATE_OP_SELECTOR && op != GATE_OP_WATCH && !c->values[id].is_folded;
    return c->values[id].last_use && c->cfg->block_of[id] == c->block &&
           (graph_input_count(c->graph, id) || is_thread_local(c->graph, id)) &&
           (op != GATE_OP_EXTRACT ||
            type_kind(c->module, graph_type(c->graph, graph_input(c->graph, id, 0))) !=
                GATE_TYPE_STRUCT ||
            is_overflow_flag(c->graph, id));
}

/* Only the choice of registers depends on this, so it need not be exact. */
static bool is_likely_call(const struct compiler *c, const struct step *step)
{
    if (step->op == GATE_OP_MEMCPY || step->op == GATE_OP_MEMSET)
        return graph_op(c->graph, graph_value(c->graph, step->gate, 2)) != GATE_OP_CONST;
    return step->op == GATE_OP_CALL || step->op == GATE_OP_MEMMOVE || step->op == GATE_OP_FREM ||
           step->op == GATE_OP_ADDRESS;
}

/* To load, store, pass or choose a whole vector is no different from doing so with a float. */
static void measure_vectors(struct compiler *c, struct step *step)
{
    const struct gate *gate = graph_gate(c->graph, step->gate);
    uint32_t size = is_vector(c, step->gate) ? size_of(c, step->gate) : 0;
    for (uint32_t i = 0; i < graph_value_count(c->graph, step->gate); i++) {
        gate_id value = graph_value(c->graph, step->gate, i);
        if (is_vector(c, value) && size_of(c, value) > size)
            size = size_of(c, value);
    }
    if (size > c->largest_vector)
        c->largest_vector = size;
    bool moves_whole = !opcode_floats(gate->op) || gate->op == GATE_OP_FREEZE ||
                       (gate->op == GATE_OP_SELECT && !(gate->flags & FLAG_LANE_MASKS));
    step->vector_size = moves_whole ? 0 : size;
}

static void add_step(struct compiler *c, gate_id id, use_id *next_call)
{
    struct step *step = &c->steps.items[c->steps.count++];
    *step = (struct step){id,
                          c->uses.count,
                          .next_call = *next_call,
                          .op = graph_op(c->graph, id),
                          .bits = (uint8_t)bits_of(c, id),
                          .is_idiom = graph_gate(c->graph, id)->flags & FLAG_IDIOM};
    if (c->graph->may_have_vectors)
        measure_vectors(c, step);
    gate_id checked = c->blocks[c->block].checked;
    step->sets_flags = id == checked;
    step->has_flags = step->op == GATE_OP_BRANCH && checked && c->values[checked].last_use;
    if (step->sets_flags || !c->machine->select(c, step))
        add_uses(c, step);
    step->use_count = c->uses.count - step->first_use;
    if (step->op == GATE_OP_CALL || step->op == GATE_OP_TAIL_CALL)
        call_hint_arguments(c, step);
    if (step->op == GATE_OP_CALL)
        adopt_members(c, id);
    if (is_likely_call(c, step) && !c->blocks[c->block].is_cold)
        *next_call = step->first_use;
}

/* The gate that gives the wrapped result of a checked operation on words, or 0. */
static gate_id find_wrapped_result(const struct compiler *c, gate_id checked)
{
    static const uint8_t wrapping[OPCODE_LIMIT] = {[GATE_OP_SADD_OVERFLOW] = GATE_OP_ADD,
                                                   [GATE_OP_UADD_OVERFLOW] = GATE_OP_ADD,
                                                   [GATE_OP_SSUB_OVERFLOW] = GATE_OP_SUB,
                                                   [GATE_OP_USUB_OVERFLOW] = GATE_OP_SUB,
                                                   [GATE_OP_SMUL_OVERFLOW] = GATE_OP_MUL};
    const struct graph *g = c->graph;
    gate_id left = graph_input(g, checked, 0);
    uint32_t room = MOST_USES_TRIED;
    if (bits_of(c, left) != 32 && bits_of(c, left) != 64)
        return 0;
    FOR_EACH_USE(g, left, use) {
        gate_id user = edge_user(g, use);
        if (graph_op(g, user) == wrapping[graph_op(g, checked)] &&
            graph_input(g, user, 0) == left &&
            graph_input(g, user, 1) == graph_input(g, checked, 1) &&
            schedule_is_live(c->schedule, user))
            return user;
        if (!--room)
            break;
    }
    return 0;
}

/* A branch on overflow takes the result from a later block, so that one instruction gives both. */
static void adopt_checked_results(struct compiler *c)
{
    const struct graph *g = c->graph;
    for (block_id id = 0; id < c->cfg->count; id++) {
        gate_id end = c->cfg->blocks[id].end;
        if (graph_op(g, end) != GATE_OP_BRANCH)
            continue;
        gate_id condition = match_negation(c, &(struct step){0}, graph_value(g, end, 0));
        gate_id result = is_overflow_flag(g, condition)
                             ? find_wrapped_result(c, graph_input(g, condition, 0))
                             : 0;
        block_id *home = &c->cfg->block_of[result];
        if (result && *home != id && cfg_dominates(c->cfg, id, *home)) {
            c->blocks[id].checked = result;
            *home = id;
        }
    }
}

static void select_block(struct compiler *c, use_id *next_call)
{
    struct block_plan *plan = &c->blocks[c->block];
    struct block_gates gates = schedule_block(c->schedule, c->block);
    plan->first_step = c->steps.count;
    plan->last_use = c->uses.count;
    c->selecting = &gates.items[gates.count - 1];
    add_step(c, *c->selecting, next_call);
    if (c->steps.items[plan->first_step].has_flags)
        add_step(c, plan->checked, next_call);
    while (c->selecting != gates.items)
        if (needs_step(c, *--c->selecting))
            add_step(c, *c->selecting, next_call);
    plan->step_count = c->steps.count - plan->first_step;
    plan->next_call = *next_call;
}

void select_steps(struct compiler *c)
{
    vec_reserve(c->arena, &c->steps, c->schedule->starts[c->cfg->count]);
    vec_reserve(c->arena, &c->uses, c->graph->edges.count);
    vec_push(c->arena, &c->uses, (struct use){0});
    use_id next_call = 0;
    if (graph_may_have(c->graph, GATE_OP_EXTRACT))
        adopt_checked_results(c);
    for (c->block = c->cfg->count; c->block-- && !is_cancelled(c);)
        select_block(c, &next_call);
}
