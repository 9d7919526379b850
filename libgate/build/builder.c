/* The builder's calls, which record blocks, edges and variables for finish.c and ssa.c. */
#include "build/state.h"
#include "ir/control.h"
#include "ir/make.h"

struct builder *builder_new(struct graph *g)
{
    struct arena *arena = arena_new(g->arena);
    struct builder *b = NEW(arena, struct builder);
    *b = (struct builder){.arena = arena, .graph = g, .depend = ENTRY_START};
    vec_push(arena, &b->labels,
             (struct label){.head = ENTRY_GATE, .start = ENTRY_START, .is_bound = true});
    vec_resize(arena, &b->flows, 1);
    vec_resize(arena, &b->vars, 1);
    vec_resize(arena, &b->reads, 1);
    vec_resize(arena, &b->finals, 1);
    return b;
}

void builder_free(struct builder *b)
{
    if (b)
        arena_free(b->arena);
}

bool builder_is_open(const struct builder *b)
{
    return b->depend != 0;
}

bool builder_is_closed(const struct builder *b)
{
    return !builder_is_open(b) && !b->awaited && !b->handlers.count;
}

const char *label_name(const struct builder *b, label_id id)
{
    name_id name = label_at(b, id)->name;
    if (name)
        return arena_format(b->arena, "'%s'", name_text(b->graph->module, name));
    return id ? arena_format(b->arena, "#%u", id) : "'entry'";
}

static bool expect_open(const struct builder *b, const char *operation)
{
    return builder_is_open(b) ||
           graph_fail(b->graph, GATE_ERROR_STATE, "%s: the block %s has ended; bind a label first",
                      operation, label_name(b, b->current));
}

static bool has_room(const struct builder *b, uint32_t bound, const char *what)
{
    return bound <= LIMIT_GATES ||
           graph_fail(b->graph, GATE_ERROR_LIMIT, "a circuit has at most %d %s", LIMIT_GATES, what);
}

label_id builder_label(struct builder *b, name_id name)
{
    if (!has_room(b, b->labels.count, "labels"))
        return 0;
    vec_push(b->arena, &b->labels, (struct label){.name = name});
    return b->labels.count - 1;
}

uint32_t builder_label_count(const struct builder *b)
{
    return b->labels.count - 1;
}

static gate_id head_of(struct builder *b, label_id id)
{
    struct label *label = label_at(b, id);
    if (!label->head) {
        struct open_block block = control_open_merge(b->graph);
        label->head = block.head;
        label->start = block.depend;
        if (label->name)
            graph_edit_note(b->graph, block.head)->name = label->name;
    }
    return label->head;
}

gate_id builder_parameter(struct builder *b, label_id label, type_id type)
{
    if (!type)
        return 0;
    gate_id selector =
        make_gate(b->graph, &(struct spec){GATE_OP_SELECTOR, type, INPUTS(head_of(b, label))});
    if (selector)
        vec_push(b->arena, &label_at(b, label)->parameters, selector);
    return selector;
}

bool builder_bind(struct builder *b, label_id label)
{
    if (builder_is_bound(b, label))
        return graph_fail(b->graph, GATE_ERROR_STATE, "bind: the label %s is bound already",
                          label_name(b, label));
    if (builder_is_open(b))
        return graph_fail(b->graph, GATE_ERROR_STATE,
                          "bind: the block %s has no end, so %s cannot begin",
                          label_name(b, b->current), label_name(b, label));
    head_of(b, label);
    label_at(b, label)->is_bound = true;
    b->awaited -= label_at(b, label)->first_in != 0;
    b->current = label;
    b->depend = label_at(b, label)->start;
    return true;
}

bool builder_is_bound(const struct builder *b, label_id label)
{
    return label_at(b, label)->is_bound;
}

static gate_id end_block(struct builder *b, const struct spec *values)
{
    if (!expect_open(b, values->op == GATE_OP_BLOCK ? "jump" : opcode_table[values->op].name))
        return 0;
    gate_id end = make_end(b->graph, label_at(b, b->current)->head, b->depend, values);
    if (!end)
        return 0;
    b->depend = 0;
    while (b->touched.count) {
        struct var *var = &b->vars.items[vec_pop(&b->touched)];
        vec_push(b->arena, &b->finals, (struct final){b->current, var->value, var->last_final});
        var->last_final = b->finals.count - 1;
    }
    return end;
}

static bool is_usable(struct exit to)
{
    for (uint32_t i = 0; i < to.argument_count; i++)
        if (!to.arguments[i])
            return false;
    return to.label != 0;
}

static void add_flow(struct builder *b, label_id from, gate_id end, gate_opcode arm, struct exit to)
{
    flow_id id = b->flows.count;
    vec_push(b->arena, &b->flows,
             (struct flow){.from = from,
                           .to = to.label,
                           .next_out = label_at(b, from)->first_out,
                           .arm = arm,
                           .end = end,
                           .weight = to.weight,
                           .value = arm == GATE_OP_CASE ? to.value : 0,
                           .first_argument = b->arguments.count,
                           .argument_count = to.argument_count});
    for (uint32_t i = 0; i < to.argument_count; i++)
        vec_push(b->arena, &b->arguments, to.arguments[i]);
    struct label *target = label_at(b, to.label);
    b->awaited += !target->is_bound && !target->first_in;
    *(target->last_in ? &b->flows.items[target->last_in].next_in : &target->first_in) = id;
    target->last_in = id;
    label_at(b, from)->first_out = id;
}

gate_id builder_jump(struct builder *b, struct exit to)
{
    gate_id end = is_usable(to) ? end_block(b, &(struct spec){.op = GATE_OP_BLOCK}) : 0;
    if (end)
        add_flow(b, b->current, end, GATE_OP_INVALID, to);
    return end;
}

gate_id builder_branch(struct builder *b, gate_id condition, struct exit if_true,
                       struct exit if_false)
{
    if (!is_usable(if_true) || !is_usable(if_false))
        return 0;
    gate_id end = end_block(b, &(struct spec){GATE_OP_BRANCH, INPUTS(condition)});
    if (end) {
        add_flow(b, b->current, end, GATE_OP_IF_TRUE, if_true);
        add_flow(b, b->current, end, GATE_OP_IF_FALSE, if_false);
    }
    return end;
}

gate_id builder_switch(struct builder *b, gate_id value, struct exit otherwise)
{
    gate_id end =
        is_usable(otherwise) ? end_block(b, &(struct spec){GATE_OP_SWITCH, INPUTS(value)}) : 0;
    if (end) {
        add_flow(b, b->current, end, GATE_OP_DEFAULT, otherwise);
        map_put(b->arena, &b->cases, map_pair(end, 0), b->current + 1);
    }
    return end;
}

bool builder_case(struct builder *b, gate_id a_switch, struct exit to)
{
    if (!a_switch || !to.value || !is_usable(to))
        return false;
    struct graph *g = b->graph;
    uint64_t block = map_get(&b->cases, map_pair(a_switch, 0));
    if (!block)
        return graph_fail(g, GATE_ERROR_ARGUMENT, "case: got `%s`, expected a switch",
                          opcode_table[graph_op(g, a_switch)].name);
    const struct constant *value = constant_at(g->module, to.value);
    type_id type = graph_type(g, graph_value(g, a_switch, 0));
    if (value->type != type || value->holds_symbol)
        return graph_fail(g, GATE_ERROR_TYPE, "case: the value is %s, expected %s",
                          value->holds_symbol ? "an address" : type_name(g->module, value->type),
                          type_name(g->module, type));
    if (map_get(&b->cases, map_pair(a_switch, to.value)))
        return graph_fail(
            g, GATE_ERROR_ARGUMENT, "case: the switch has the value %lld already",
            (long long)bits_signed(constant_bits(value), type_at(g->module, type)->bits));
    map_put(b->arena, &b->cases, map_pair(a_switch, to.value), 1);
    add_flow(b, (label_id)block - 1, a_switch, GATE_OP_CASE, to);
    return true;
}

gate_id builder_end(struct builder *b, const struct spec *values)
{
    if (values->op != GATE_OP_THROW || values->count != 1 || !b->handlers.count)
        return end_block(b, values);
    struct handler handler = vec_last(&b->handlers);
    if (!builder_set(b, handler.exception, values->inputs[0]))
        return 0;
    return builder_jump(b, (struct exit){.label = handler.label});
}

static bool may_throw(const struct module *m, const struct spec *call)
{
    type_id signature = call->op == GATE_OP_CALL_STUB ? stub_at(m, call->payload)->signature
                        : call->op == GATE_OP_CALL    ? call->payload
                                                      : 0;
    return signature && (type_at(m, signature)->flags & GATE_SIGNATURE_THROWS);
}

/* The call, and a test after it that takes a pending exception to the current handler. */
static gate_id add_caught_call(struct builder *b, struct spec call)
{
    call.flags |= GATE_FLAG_CAUGHT;
    gate_id result = make_effect(b->graph, &b->depend, &call);
    if (!result)
        return 0;
    struct exit thrown = {builder_label(b, 0), .weight = WEIGHT_UNLIKELY};
    struct exit returned = {builder_label(b, 0), .weight = WEIGHT_LIKELY};
    gate_id pending = make_effect(b->graph, &b->depend, &(struct spec){.op = GATE_OP_PENDING});
    if (!builder_branch(b, pending, thrown, returned) || !builder_bind(b, thrown.label))
        return 0;
    gate_id exception = make_effect(b->graph, &b->depend, &(struct spec){.op = GATE_OP_CATCH});
    builder_end(b, &(struct spec){GATE_OP_THROW, INPUTS(exception)});
    return builder_bind(b, returned.label) ? result : 0;
}

gate_id builder_add(struct builder *b, const struct spec *values)
{
    if (opcode_shape(values->op) != SHAPE_EFFECT)
        return make_gate(b->graph, values);
    if (!expect_open(b, opcode_table[values->op].name))
        return 0;
    if (b->handlers.count && !(values->flags & GATE_FLAG_CAUGHT) &&
        may_throw(b->graph->module, values))
        return add_caught_call(b, *values);
    return make_effect(b->graph, &b->depend, values);
}

bool builder_begin_catch(struct builder *b, label_id handler, var_id exception)
{
    if (!handler || !exception)
        return false;
    type_id type = b->vars.items[exception].type;
    if (type != TYPE_TAGGED)
        return graph_fail(b->graph, GATE_ERROR_TYPE, "catch: the variable is %s, expected tagged",
                          type_name(b->graph->module, type));
    vec_push(b->arena, &b->handlers, (struct handler){handler, exception});
    return true;
}

bool builder_end_catch(struct builder *b)
{
    if (!b->handlers.count)
        return graph_fail(b->graph, GATE_ERROR_STATE, "catch: no catch label is set");
    b->handlers.count--;
    return true;
}

var_id builder_variable(struct builder *b, name_id name, type_id type)
{
    if (!type || !has_room(b, b->vars.count, "variables"))
        return 0;
    struct objection fault = type_value_fault(b->graph->module, type);
    if (fault.code)
        return graph_fail(b->graph, fault.code, "a variable cannot be %s: %s",
                          type_name(b->graph->module, type), fault.why);
    vec_push(b->arena, &b->vars, (struct var){.name = name, .type = type});
    return b->vars.count - 1;
}

uint32_t builder_variable_count(const struct builder *b)
{
    return b->vars.count - 1;
}

static bool is_known_here(const struct builder *b, var_id var)
{
    return b->vars.items[var].value && b->vars.items[var].block == b->current;
}

static void note_value(struct builder *b, var_id var, gate_id value)
{
    if (!is_known_here(b, var))
        vec_push(b->arena, &b->touched, var);
    b->vars.items[var].block = b->current;
    b->vars.items[var].value = value;
}

gate_id builder_get(struct builder *b, var_id var)
{
    if (!var || !expect_open(b, "get"))
        return 0;
    if (is_known_here(b, var))
        return graph_resolve(b->graph, b->vars.items[var].value);
    if (!has_room(b, graph_bound(b->graph), "gates"))
        return 0;
    gate_id placeholder = graph_add_unshared(
        b->graph, &(struct spec){GATE_OP_PLACEHOLDER, .type = b->vars.items[var].type});
    uint32_t *last = &b->vars.items[var].last_read;
    vec_push(b->arena, &b->reads, (struct read){b->current, var, placeholder, *last});
    *last = b->reads.count - 1;
    note_value(b, var, placeholder);
    return placeholder;
}

static bool watch(struct builder *b, variable_id variable, gate_id value)
{
    return builder_add(b, &(struct spec){GATE_OP_WATCH, .payload = variable, INPUTS(value)}) != 0;
}

bool builder_set(struct builder *b, var_id var, gate_id value)
{
    if (!var || !value || !expect_open(b, "set"))
        return false;
    struct module *m = b->graph->module;
    const struct var *record = &b->vars.items[var];
    if (graph_type(b->graph, value) != record->type)
        return graph_fail(b->graph, GATE_ERROR_TYPE, "set: the value for '%s' is %s, expected %s",
                          name_text(m, record->name), type_name(m, graph_type(b->graph, value)),
                          type_name(m, record->type));
    note_value(b, var, value);
    return !record->declared || watch(b, record->declared, value);
}

variable_id builder_declare(struct builder *b, var_id var)
{
    if (!var)
        return 0;
    struct graph *g = b->graph;
    struct var *record = &b->vars.items[var];
    if (!record->declared) {
        record->declared =
            variable_add(g->module, (struct variable){record->name, record->type, g->source, 0});
        vec_push(g->arena, &g->variables, record->declared);
        if (builder_is_open(b) && record->value)
            watch(b, record->declared, builder_get(b, var));
    }
    return record->declared;
}
