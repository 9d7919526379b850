/* Modules, circuits, and their blocks. Control is any graph at all: blocks may be empty or never
 * reached, and loops may be entered anywhere. Each step backward burns fuel, so every call ends. */
#include "generator.h"

#include "api/boundary.h"

#include <gate/module.h>

enum {
    MOST_EXITS = 5,
    MOST_PARAMS = 8,
    FUEL = 12,
};

struct plan {
    label_id label;
    uint32_t exit_count; /* none to return, one to jump, two to branch, or more to switch */
    uint32_t exits[MOST_EXITS];
    uint64_t dominators;
};

struct control {
    struct plan blocks[MOST_BLOCKS];
    uint32_t count; /* the last one returns */
    var_id fuel;
};

/* Gives what follows a stream of its own, so that leaving a statement out changes no other. */
static void restart(struct generator *gen, uint64_t where)
{
    gen->state = hash_mix(hash_mix(gen->recipe->seed, gen->g->symbol), where);
}

static gate_id add_call(struct generator *gen)
{
    uint32_t choice = below(gen, gen->helper_count + 1);
    symbol_id callee = choice < gen->helper_count ? gen->helpers[choice] : gen->observer;
    struct symbol symbol = *symbol_at(gen->m, callee);
    if (gen->is_pure && !(symbol.flags & GATE_SYMBOL_READNONE))
        return 0;
    const struct type *signature = type_at(gen->m, symbol.type);
    gate_id inputs[1 + MOST_PARAMS] = {make_address(gen->g, callee)};
    if (one_in(gen, 8) && !gen->is_pure)
        inputs[0] = ADD(gen, GATE_OP_OPAQUE, INPUTS(inputs[0]));
    for (uint32_t i = 0; i < signature->count; i++) {
        type_id type = signature->members[i].type;
        if (type != TYPE_PTR)
            inputs[1 + i] = value_pick(gen, type);
        else
            inputs[1 + i] = (symbol.graph && !i) || gen->is_pure ? gen->glue : memory_pointer(gen);
    }
    return ADD(gen, GATE_OP_CALL, .payload = symbol.type, .count = 1 + signature->count,
               .inputs = inputs);
}

static gate_id add_runtime(struct generator *gen)
{
    gate_id word = value_pick(gen, TYPE_I64);
    if (one_in(gen, 3))
        return ADD(gen, GATE_OP_TAGGED_FROM, INPUTS(word));
    if (gen->is_pure)
        return 0;
    if (one_in(gen, 4)) {
        gate_id entry = ADD(gen, GATE_OP_LOAD_STUB, INPUTS(make_int(gen->g, TYPE_I32, 0)));
        return make_convert(gen->g, GATE_OP_PTRTOINT, entry, TYPE_I32);
    }
    if (graph_signature(gen->g)->result.type != TYPE_I64 || one_in(gen, 3))
        return ADD(gen, GATE_OP_CALL_STUB, .payload = gen->observer_stub,
                   INPUTS(memory_pointer(gen), word));
    gate_id state = ADD(gen, GATE_OP_FRAME_STATE, .payload = gen->statement_count,
                        INPUTS(word, value_sum(gen)));
    gate_id condition = value_condition(gen);
    if (one_in(gen, 2))
        condition = make_binary(gen->g, GATE_OP_OR, condition, value_condition(gen));
    return ADD(gen, GATE_OP_GUARD, INPUTS(condition, state));
}

static void assign(struct generator *gen, uint32_t variable)
{
    type_id type = gen->variable_types[variable];
    gate_id value =
        one_in(gen, 3) ? make_constant(gen->g, value_constant(gen, type)) : value_pick(gen, type);
    builder_set(gen->b, gen->variables[variable], value);
}

static gate_id add_any_opcode(struct generator *gen)
{
    gate_opcode op;
    do
        op = below(gen, OPCODE_LIMIT);
    while (!opcode_is_valid(op) || op < GATE_OP_SELECT);
    gate_id value = operation_add(gen, op);
    return value ? value : memory_add(gen, op);
}

static gate_id add_statement(struct generator *gen)
{
    static const gate_opcode common[] = {GATE_OP_ADD,  GATE_OP_SUB,  GATE_OP_MUL,  GATE_OP_AND,
                                         GATE_OP_OR,   GATE_OP_XOR,  GATE_OP_SHL,  GATE_OP_LSHR,
                                         GATE_OP_ASHR, GATE_OP_ZEXT, GATE_OP_SEXT, GATE_OP_TRUNC,
                                         GATE_OP_SREM, GATE_OP_UDIV, GATE_OP_SDIV, GATE_OP_SELECT};
    static const gate_opcode accesses[] = {GATE_OP_LOAD,  GATE_OP_LOAD,   GATE_OP_LOAD,
                                           GATE_OP_LOAD,  GATE_OP_STORE,  GATE_OP_STORE,
                                           GATE_OP_STORE, GATE_OP_MEMCPY, GATE_OP_ELEMENT};
    uint32_t choice = below(gen, 20);
    if (choice < 6)
        return add_any_opcode(gen);
    if (choice < 9)
        return operation_add(gen, PICK(gen, common));
    if (choice < 14)
        return memory_add(gen, PICK(gen, accesses));
    if (choice == 14)
        return add_call(gen);
    if (choice == 15 && gen->has_vm)
        return add_runtime(gen);
    if (choice == 16 && !gen->is_pure)
        memory_redirect_pointer(gen);
    else if (gen->variable_count)
        assign(gen, below(gen, gen->variable_count));
    return 0;
}

static bool next_statement(struct generator *gen)
{
    uint32_t number = gen->statement_count++;
    restart(gen, number);
    return number < MOST_STATEMENTS && !gen->recipe->omits[number];
}

static void plan_exits(struct generator *gen, struct control *control, uint32_t at)
{
    static const uint32_t counts[] = {1, 1, 1, 2, 2, 2, 2, 2, 2, 3, MOST_EXITS};
    struct plan *block = &control->blocks[at];
    uint32_t ahead = control->count - 1 - at;
    block->exit_count = !ahead || (at > 2 && one_in(gen, 24)) ? 0 : PICK(gen, counts);
    for (uint32_t i = 0; i < block->exit_count; i++) {
        uint32_t reach = one_in(gen, 8) || ahead < 3 ? ahead : 3;
        if (at && one_in(gen, 6))
            block->exits[i] = 1 + below(gen, at);
        else
            block->exits[i] = at + 1 + (i || one_in(gen, 2) ? below(gen, reach) : 0);
    }
}

/* A block that nothing reaches counts as dominated by the entry alone. */
static void find_dominators(struct control *control)
{
    for (uint32_t at = 0; at < control->count; at++)
        control->blocks[at].dominators = at ? UINT64_MAX : 1;
    for (uint32_t round = 0; round < control->count; round++) {
        for (const struct plan *from = control->blocks; from < control->blocks + control->count;
             from++)
            for (uint32_t i = 0; i < from->exit_count; i++)
                control->blocks[from->exits[i]].dominators &=
                    from->dominators | UINT64_C(1) << from->exits[i];
    }
    /* Running out of fuel leads to the last block from anywhere. */
    for (uint32_t at = 0; at < control->count; at++)
        if (control->blocks[at].dominators == UINT64_MAX || at == control->count - 1)
            control->blocks[at].dominators = 1 | UINT64_C(1) << at;
}

static void burn_fuel(struct generator *gen, const struct control *control, label_id onward)
{
    struct graph *g = gen->g;
    gate_id fuel = builder_get(gen->b, control->fuel);
    builder_set(gen->b, control->fuel, make_binary(g, GATE_OP_SUB, fuel, make_int(g, TYPE_I32, 1)));
    builder_branch(gen->b, make_binary(g, GATE_OP_SGT, fuel, make_zero(g, TYPE_I32)),
                   (struct exit){.label = onward},
                   (struct exit){.label = control->blocks[control->count - 1].label});
}

static void add_return(struct generator *gen, bool is_last)
{
    if (!is_last && gen->may_trap && !gen->is_pure && one_in(gen, 2)) {
        builder_end(gen->b, &(struct spec){GATE_OP_TRAP, .payload = GATE_TRAP_USER + gen->block});
        return;
    }
    for (uint32_t i = 0; i < gen->variable_count; i++)
        if (one_in(gen, 2))
            value_observe(gen, builder_get(gen->b, gen->variables[i]));
    type_id type = graph_signature(gen->g)->result.type;
    gate_id result = type == TYPE_I64 ? value_sum(gen) : value_pick(gen, type);
    builder_end(gen->b, &(struct spec){GATE_OP_RETURN, INPUTS(result)});
}

static void add_switch(struct generator *gen, struct exit *exits, uint32_t count)
{
    type_id type = type_lane(gen->m, value_type(gen));
    if (type_kind(gen->m, type) != GATE_TYPE_INT || type_at(gen->m, type)->bits < 3)
        type = TYPE_I32;
    gate_id value = value_pick(gen, type);
    if (one_in(gen, 2))
        value = make_binary(gen->g, GATE_OP_AND, value, make_int(gen->g, type, 3));
    gate_id end = builder_switch(gen->b, value, exits[0]);
    uint128 first = (uint128)below(gen, 3) - 2;
    for (uint32_t i = 1; i < count; i++) {
        exits[i].value = constant_scalar(gen->m, type, first + i);
        builder_case(gen->b, end, exits[i]);
    }
}

static void end_block(struct generator *gen, const struct control *control)
{
    const struct plan *block = &control->blocks[gen->block];
    struct exit exits[MOST_EXITS] = {0};
    bool is_weighted = one_in(gen, 8);
    for (uint32_t i = 0; i < block->exit_count; i++) {
        exits[i].label = block->exits[i] > gen->block ? control->blocks[block->exits[i]].label
                                                      : builder_label(gen->b, 0);
        exits[i].weight = is_weighted && block->exit_count > 1 ? 1 + 100 * below(gen, 3) : 0;
    }
    if (!block->exit_count)
        add_return(gen, gen->block == control->count - 1);
    else if (block->exit_count == 1)
        builder_jump(gen->b, exits[0]);
    else if (block->exit_count == 2)
        builder_branch(gen->b, value_condition(gen), exits[0], exits[1]);
    else
        add_switch(gen, exits, block->exit_count);
    for (uint32_t i = 0; i < block->exit_count; i++) {
        if (block->exits[i] <= gen->block) {
            builder_bind(gen->b, exits[i].label);
            burn_fuel(gen, control, control->blocks[block->exits[i]].label);
        }
    }
}

static void add_blocks(struct generator *gen, uint32_t count)
{
    struct control control = {.count = count, .fuel = builder_variable(gen->b, 0, TYPE_I32)};
    builder_set(gen->b, control.fuel, make_int(gen->g, TYPE_I32, FUEL));
    for (uint32_t at = 0; at < count; at++) {
        control.blocks[at].label = builder_label(gen->b, 0);
        plan_exits(gen, &control, at);
    }
    find_dominators(&control);
    uint32_t density = 2U << below(gen, 4);
    builder_jump(gen->b, (struct exit){.label = control.blocks[0].label});
    for (gen->block = 0; gen->block < count; gen->block++) {
        builder_bind(gen->b, control.blocks[gen->block].label);
        gen->dominators = control.blocks[gen->block].dominators;
        restart(gen, map_pair(1, gen->block));
        for (uint32_t left = one_in(gen, 4) ? 0 : 1 + below(gen, density); left; left--)
            if (next_statement(gen))
                value_keep(gen, add_statement(gen));
        restart(gen, map_pair(2, gen->block));
        end_block(gen, &control);
    }
}

static void add_variables(struct generator *gen)
{
    gen->sum = gen->is_pure || one_in(gen, 2) ? builder_variable(gen->b, 0, TYPE_I64) : 0;
    if (!gen->sum) {
        gen->sum_slot = one_in(gen, 2)
                            ? make_slot(gen->g, TYPE_I64, 0)
                            : make_offset(gen->g, make_address(gen->g, gen->data), OBJECT_SIZE);
        ADD(gen, GATE_OP_STORE, INPUTS(gen->sum_slot, make_zero(gen->g, TYPE_I64)));
    }
    for (uint32_t left = below(gen, MOST_VARIABLES + 1); left; left--) {
        type_id type = gen->has_vm && one_in(gen, 4) ? TYPE_TAGGED : value_any_type(gen);
        gate_id value = value_pick(gen, type);
        var_id variable = builder_variable(gen->b, name_intern(gen->m, "v"), type);
        if (one_in(gen, 8))
            builder_declare(gen->b, variable);
        builder_set(gen->b, variable, value);
        gen->variables[gen->variable_count] = variable;
        gen->variable_types[gen->variable_count++] = type;
    }
}

/* Every circuit takes the glue, a pointer to an object and an i64, and then any values. */
static void add_body(struct generator *gen, symbol_id symbol, uint32_t block_count)
{
    struct graph *g = gen->g = symbol_at(gen->m, symbol)->graph;
    g->folds = false;
    gen->b = builder_new(g);
    gen->is_pure = symbol_at(gen->m, symbol)->flags & GATE_SYMBOL_READNONE;
    gen->values.count = gen->variable_count = gen->block = 0;
    gen->dominators = 1;
    gen->glue = make_arg(g, 0);
    if (gen->has_vm)
        vm_set_glue(g, 0);
    for (uint32_t i = 2; i < graph_signature(g)->count; i++)
        vec_push(gen->arena, &gen->values, (struct known_value){make_arg(g, i), 0});
    restart(gen, UINT64_MAX);
    add_variables(gen);
    if (!gen->is_pure)
        memory_begin(gen, make_arg(g, 1));
    add_blocks(gen, block_count);
    builder_finish(gen->b);
    builder_free(gen->b);
}

static struct member any_member(struct generator *gen)
{
    struct member member = {.type = value_any_type(gen)};
    const struct type *type = type_at(gen->m, member.type);
    if (type->kind == GATE_TYPE_INT && type->bits > 1 && type->bits < 32)
        member.flags = one_in(gen, 2) ? GATE_PARAM_SEXT : GATE_PARAM_ZEXT;
    return member;
}

static symbol_id declare_helper(struct generator *gen)
{
    static const gate_convention conventions[] = {GATE_CONVENTION_C, GATE_CONVENTION_FAST};
    static const uint32_t flags[] = {0, 0, GATE_SYMBOL_NOINLINE, GATE_SYMBOL_ALWAYS_INLINE};
    struct member params[MOST_PARAMS] = {
        {.type = TYPE_PTR}, {.type = TYPE_PTR}, {.type = TYPE_I64}};
    struct signature signature = {PICK(gen, conventions), .params = params};
    signature.count = 3 + below(gen, MOST_PARAMS - 2);
    signature.result = one_in(gen, 3) ? any_member(gen) : (struct member){.type = TYPE_I64};
    for (uint32_t i = 3; i < signature.count; i++)
        params[i] = any_member(gen);
    symbol_id id =
        symbol_add_unique(gen->m, GATE_SYMBOL_CIRCUIT, "helper", type_function(gen->m, &signature));
    uint32_t promise = one_in(gen, 4) ? GATE_SYMBOL_READNONE : 0;
    symbol_set_flags(gen->m, id, promise | PICK(gen, flags));
    return id;
}

static symbol_id add_global(struct generator *gen, const char *name, type_id type, uint32_t flags)
{
    symbol_id id = symbol_add_unique(gen->m, GATE_SYMBOL_GLOBAL, name, type);
    symbol_set_initializer(gen->m, id, value_constant(gen, type));
    symbol_set_alignment(gen->m, id, OBJECT_ALIGNMENT);
    symbol_set_flags(gen->m, id, flags);
    return id;
}

static void describe_vm(struct generator *gen)
{
    static const type_id params[] = {TYPE_PTR, TYPE_I32, TYPE_PTR, TYPE_I32};
    struct module *m = gen->m;
    for (size_t i = 0; i < TARGET_COUNT; i++)
        vm_set_glue_layout(m, target_table[i], (struct glue_layout){true, 0, 16, 24, 32});
    vm_add_kind(m, (struct kind){name_intern(m, "odd"), 1, 1});
    vm_add_kind(m, (struct kind){name_intern(m, "even"), 3, 2});
    vm_add_kind(m, (struct kind){name_intern(m, "round"), 7, 0});
    type_id handler = type_plain_function(m, TYPE_I64, params, COUNT_OF(params));
    vm_set_deoptimizer(m,
                       vm_add_stub(m, (struct stub){name_intern(m, "deoptimize"), GATE_STUB_NO_GC,
                                                    DEOPTIMIZER_INDEX, .signature = handler}));
    gen->observer_stub =
        vm_add_stub(m, (struct stub){name_intern(m, "observer"), GATE_STUB_NO_GC, OBSERVER_INDEX,
                                     .signature = symbol_at(m, gen->observer)->type});
}

static void add_surroundings(struct generator *gen)
{
    struct module *m = gen->m;
    gen->is_narrow = !one_in(gen, 3);
    gen->has_vm = one_in(gen, 4);
    gen->may_trap = one_in(gen, 4);
    for (uint32_t left = 1 + below(gen, MOST_TYPES); left; left--)
        gen->types[gen->type_count++] = value_new_type(gen);
    gen->aggregate = value_new_aggregate(gen, 2);
    gen->observer =
        symbol_add(m, GATE_SYMBOL_IMPORT, "observe",
                   type_plain_function(m, TYPE_I64, (type_id[]){TYPE_PTR, TYPE_I64}, 2));
    /* The word after the object can hold a circuit's sum. */
    gen->data = add_global(gen, "data", type_array(m, TYPE_I64, OBJECT_SIZE / 8 + 1), 0);
    gen->table =
        add_global(gen, "table", type_array(m, TYPE_I32, OBJECT_SIZE / 4), GATE_SYMBOL_CONSTANT);
    if (gen->has_vm)
        describe_vm(gen);
}

static void add_circuits(void *context)
{
    static const type_id params[] = {TYPE_PTR, TYPE_PTR, TYPE_I64, TYPE_I64, TYPE_I64};
    struct generator *gen = context;
    gen->arena = arena_new(gen->m->arena);
    add_surroundings(gen);
    symbol_id circuits[MOST_HELPERS + 1];
    uint32_t sizes[MOST_HELPERS + 1];
    uint32_t helpers = below(gen, MOST_HELPERS + 1);
    for (uint32_t i = 0; i <= helpers; i++) {
        circuits[i] = i < helpers ? declare_helper(gen)
                                  : symbol_add(gen->m, GATE_SYMBOL_CIRCUIT, "main",
                                               type_plain_function(gen->m, TYPE_I64, params, 5));
        sizes[i] =
            i < helpers ? 1 + below(gen, 5) : 2 + below(gen, one_in(gen, 4) ? MOST_BLOCKS - 1 : 12);
    }
    for (uint32_t i = 0; i <= helpers; i++) {
        add_body(gen, circuits[i], sizes[i]);
        if (i < helpers)
            gen->helpers[gen->helper_count++] = circuits[i];
    }
    arena_free(gen->arena);
}

struct sample generate_module(const struct recipe *recipe)
{
    gate_module *module = gate_module_new("random", NULL);
    struct generator gen = {recipe, .m = module->ir, .state = hash_mix(0, recipe->seed)};
    if (!arena_protect(module->arena, add_circuits, &gen))
        error_out_of_memory(&module->ir->error);
    return (struct sample){module, gen.statement_count, gen.is_narrow};
}

bool generate_covers(gate_opcode op)
{
    /* These need a caller or host of a special kind, show the machine, or are never part of a run.
     */
    static const gate_opcode others[] = {
        GATE_OP_TAIL_CALL,   GATE_OP_THROW,          GATE_OP_UNREACHABLE,   GATE_OP_DEPEND_AND,
        GATE_OP_VA_START,    GATE_OP_VA_ARG,         GATE_OP_VA_COPY,       GATE_OP_VA_END,
        GATE_OP_PENDING,     GATE_OP_CATCH,          GATE_OP_FRAME_ADDRESS, GATE_OP_STACK_POINTER,
        GATE_OP_PLACEHOLDER, GATE_OP_VIRTUAL_OBJECT,
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] == op)
            return false;
    return opcode_is_valid(op);
}
