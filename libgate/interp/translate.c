/* Gives each value of a circuit its words, and each gate its instruction, in schedule order. */
#include "interp/translate.h"

#include "analysis/schedule.h"
#include "engine/trap_sites.h"
#include "interp/compound.h"
#include "interp/stack.h"
#include "ir/path.h"
#include "ir/query.h"

struct translator {
    struct translation *unit;
    struct arena *arena; /* goes when the circuit is done */
    struct module *m;
    struct graph *g;
    struct routine *routine;
    const struct schedule *schedule;
    uint32_t *word_of;      /* by gate id: the first word of its value */
    uint32_t *size_of;      /* by gate id: the word that holds the size of a slot */
    uint32_t *block_starts; /* the number of each block's first instruction */
    uint64_t word_count;
    uint32_t spare; /* words for the moves before one call or jump */
    uint64_t spare_count;
    VEC(uint64_t) constants;
    VEC(struct instruction) code;
};

static const struct type *type_of(const struct translator *t, gate_id id)
{
    return type_at(t->m, graph_type(t->g, id));
}

static uint32_t operand_word(const struct translator *t, gate_id id, uint32_t index)
{
    return t->word_of[graph_value(t->g, id, index)];
}

static uint32_t take_words(struct translator *t, uint64_t count)
{
    t->word_count += count;
    return (uint32_t)(t->word_count - count);
}

static uint32_t take_spare_words(struct translator *t, uint64_t count)
{
    if (count > t->spare_count) {
        t->spare = take_words(t, count);
        t->spare_count = count;
    }
    return t->spare;
}

/* Constants take their words before any other value, and so follow the arguments. */
static uint32_t add_constant_word(struct translator *t, uint64_t value)
{
    vec_push(t->arena, &t->constants, value);
    return take_words(t, 1);
}

static uint32_t add_constant(struct translator *t, gate_id id)
{
    uint32_t first = t->constants.count;
    uint32_t count = words_of(type_of(t, id));
    vec_resize(t->arena, &t->constants, (size_t)first + count);
    constant_store(t->m, query_constant(t->g, id), (uint8_t *)(t->constants.items + first));
    return take_words(t, count);
}

static void emit(struct translator *t, struct instruction instruction)
{
    vec_push(t->arena, &t->code, instruction);
}

static void emit_move(struct translator *t, uint32_t to, uint32_t from, uint32_t count)
{
    if (count && to != from)
        emit(t, (struct instruction){.step = count == 1 ? STEP_MOVE : STEP_MOVE_WORDS,
                                     .result = to,
                                     .a = from,
                                     .count = count});
}

/* Places the gates that need no instruction. They all stand in the first block. */
static void place_leaves(struct translator *t)
{
    struct block_gates gates = schedule_block(t->schedule, 0);
    for (uint32_t i = 0; i < gates.count; i++) {
        gate_id id = gates.items[i];
        uint32_t payload = graph_gate(t->g, id)->payload;
        switch (graph_op(t->g, id)) {
        case GATE_OP_ARG:
            t->word_of[id] = t->routine->signature->params[payload].word;
            break;
        case GATE_OP_CONST:
            t->word_of[id] = add_constant(t, id);
            break;
        case GATE_OP_ADDRESS:
            t->word_of[id] = add_constant_word(t, (uintptr_t)t->unit->load->addresses[payload]);
            break;
        case GATE_OP_SLOT:
            t->size_of[id] = add_constant_word(t, type_at(t->m, payload)->size);
            break;
        default:
            break;
        }
    }
}

/* The callee makes the copy of a `byval` argument, and points the argument at it. */
static void emit_byval_copies(struct translator *t)
{
    const struct type *signature = graph_signature(t->g);
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        if (!(param->flags & GATE_PARAM_BYVAL))
            continue;
        const struct type *pointee = type_at(t->m, param->pointee);
        uint32_t argument = t->routine->signature->params[i].word;
        uint32_t size = add_constant_word(t, pointee->size);
        uint32_t copy = add_constant_word(t, 0);
        uint32_t alignment =
            param->alignment > pointee->alignment ? param->alignment : pointee->alignment;
        emit(t, (struct instruction){
                    .step = STEP_ALLOCATE, .result = copy, .a = size, .count = alignment});
        emit(t, (struct instruction){.step = STEP_COPY, .a = copy, .b = argument, .c = size});
        emit_move(t, argument, copy, 1);
    }
}

static bool is_leaf(gate_opcode op)
{
    return op == GATE_OP_ARG || op == GATE_OP_CONST || op == GATE_OP_ADDRESS;
}

static void place_values(struct translator *t)
{
    const struct schedule *schedule = t->schedule;
    for (uint32_t i = 0; i < schedule->starts[schedule->cfg->count]; i++) {
        gate_id id = schedule->gates[i];
        if (!is_leaf(graph_op(t->g, id)) && graph_type(t->g, id) != TYPE_VOID)
            t->word_of[id] = take_words(t, words_of(type_of(t, id)));
    }
}

/* An instruction with the gate's result and its first three operands. Those that the gate lacks
 * repeat the first, so that any of them can be read. */
static struct instruction outline(const struct translator *t, gate_id id, enum step step)
{
    struct instruction instruction = {.step = step, .result = t->word_of[id]};
    uint32_t count = graph_value_count(t->g, id);
    instruction.operation.op = graph_op(t->g, id);
    if (count) {
        instruction.operation =
            evaluate_operation(t->m, graph_op(t->g, id), graph_type(t->g, graph_value(t->g, id, 0)),
                               graph_type(t->g, id));
        instruction.a = operand_word(t, id, 0);
        instruction.b = operand_word(t, id, count > 1 ? 1 : 0);
        instruction.c = operand_word(t, id, count > 2 ? 2 : 0);
    }
    return instruction;
}

static void emit_counted(struct translator *t, gate_id id, enum step step, uint32_t count)
{
    struct instruction instruction = outline(t, id, step);
    instruction.count = count;
    emit(t, instruction);
}

static const uint32_t *shuffle_picks(const struct translator *t, gate_id id)
{
    uint32_t count = type_of(t, id)->count;
    uint32_t *picks = NEW_ARRAY(t->unit->load->arena, uint32_t, count);
    for (uint32_t lane = 0; lane < count; lane++)
        picks[lane] = (uint32_t)constant_lane(t->m, graph_gate(t->g, id)->payload, lane);
    return picks;
}

static void emit_compound(struct translator *t, gate_id id)
{
    gate_opcode op = graph_op(t->g, id);
    type_id whole = graph_type(t->g, graph_value(t->g, id, 0));
    struct compound *compound = NEW(t->unit->load->arena, struct compound);
    compound->result = type_of(t, id);
    compound->operand = type_at(t->m, whole);
    if (op == GATE_OP_REDUCE) {
        compound->combiner = graph_gate(t->g, id)->payload;
    } else if (op == GATE_OP_SHUFFLE) {
        compound->picks = shuffle_picks(t, id);
    } else if (opcode_table[op].group == GROUP_MEMORY) {
        struct masked_access access = query_masked_access(t->g, id);
        compound->member = type_at(t->m, access.type);
        compound->mask = t->word_of[access.mask];
        compound->offset_width = access.offsets ? type_of(t, access.offsets)->bits : 0;
    } else if (type_is_aggregate(t->m, whole)) {
        uint128 index = 0;
        query_bits(t->g, graph_value(t->g, id, graph_value_count(t->g, id) - 1), &index);
        compound->member = type_at(t->m, type_member(t->m, whole, (uint32_t)index));
        compound->offset = type_offset(t->m, whole, (uint32_t)index);
    }
    struct instruction instruction = outline(t, id, STEP_COMPOUND);
    instruction.compound = compound;
    emit(t, instruction);
}

static bool is_one_word(const struct translator *t, gate_id id)
{
    return type_is_scalar(t->m, graph_type(t->g, id)) && type_of(t, id)->bits <= 64;
}

static void emit_operation(struct translator *t, gate_id id)
{
    gate_opcode op = graph_op(t->g, id);
    if (evaluate_is_lanewise(op) && is_one_word(t, id) && is_one_word(t, graph_value(t->g, id, 0)))
        emit(t, outline(t, id, opcode_floats(op) ? STEP_SCALAR : STEP_DIVIDE));
    else
        emit_compound(t, id);
}

static void emit_atomic(struct translator *t, gate_id id, const struct type *type)
{
    struct instruction instruction = outline(t, id, STEP_ATOMIC);
    instruction.operation.width = type->bits;
    instruction.count = graph_gate(t->g, id)->extra;
    emit(t, instruction);
}

/* The steps for 8, 16, 32 and 64 bits, and for any other value, follow one another from `first`. */
static void emit_access(struct translator *t, gate_id id, gate_id value, enum step first)
{
    const struct type *type = type_of(t, value);
    if (access_at(t->m, graph_gate(t->g, id)->payload).ordering != GATE_ORDERING_NONE) {
        emit_atomic(t, id, type);
        return;
    }
    struct instruction instruction = outline(t, id, first);
    for (uint32_t bits = 8; bits <= 64 && (bits != type->bits || !is_one_word(t, value)); bits *= 2)
        instruction.step++;
    instruction.type = type;
    emit(t, instruction);
}

static void emit_allocation(struct translator *t, gate_id id)
{
    const struct gate *gate = graph_gate(t->g, id);
    struct instruction instruction = outline(t, id, STEP_ALLOCATE);
    instruction.count = STACK_ALIGNMENT;
    if (gate->op == GATE_OP_SLOT) {
        instruction.a = t->size_of[id];
        instruction.count = type_at(t->m, gate->payload)->alignment;
    }
    if (gate->extra > instruction.count)
        instruction.count = gate->extra;
    emit(t, instruction);
}

static void emit_call(struct translator *t, gate_id id)
{
    const struct call *call = translate_call(t->unit, t->g, id);
    if (!call)
        return;
    const struct native_signature *signature = call->signature;
    bool is_tail = graph_op(t->g, id) == GATE_OP_TAIL_CALL;
    struct instruction instruction = outline(t, id, is_tail ? STEP_TAIL_CALL : STEP_CALL);
    instruction.call = call;
    instruction.b = take_spare_words(t, signature->word_count);
    for (uint32_t i = 0; i < signature->count; i++)
        emit_move(t, instruction.b + signature->params[i].word, operand_word(t, id, i + 1),
                  signature->params[i].word_count);
    if (is_tail)
        instruction.result = take_words(t, signature->result.word_count);
    emit(t, instruction);
    if (is_tail)
        emit(t, (struct instruction){.step = STEP_RETURN,
                                     .a = instruction.result,
                                     .count = signature->result.word_count});
}

/* A block's selectors change all at once. If one reads another, they go through spare words. */
static void emit_selector_moves(struct translator *t, block_id to, uint32_t position)
{
    struct block_gates gates = schedule_selectors(t->schedule, to);
    uint64_t total = 0;
    bool entangled = false;
    for (uint32_t i = 0; i < gates.count; i++) {
        gate_id source = graph_value(t->g, gates.items[i], position);
        total += words_of(type_of(t, source));
        entangled |= source != gates.items[i] && graph_op(t->g, source) == GATE_OP_SELECTOR &&
                     t->schedule->cfg->block_of[source] == to;
    }
    /* Selectors took their words one after another, so the spare ones move back in one piece. */
    uint32_t first = t->word_of[gates.items[0]];
    uint32_t base = entangled ? take_spare_words(t, total) : first;
    for (uint32_t i = 0; i < gates.count; i++) {
        gate_id id = gates.items[i];
        emit_move(t, base + (t->word_of[id] - first), operand_word(t, id, position),
                  words_of(type_of(t, id)));
    }
    emit_move(t, first, base, (uint32_t)total);
}

static const struct switch_case *switch_cases(const struct translator *t, const struct block *block)
{
    struct switch_case *cases =
        NEW_ARRAY(t->unit->load->arena, struct switch_case, block->successor_count);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const struct gate *arm =
            graph_gate(t->g, t->schedule->cfg->blocks[block->successors[i]].head);
        cases[i].value = arm->op == GATE_OP_CASE ? constant_lane(t->m, arm->payload, 0) : 0;
        cases[i].target = block->successors[i];
    }
    return cases;
}

/* Targets are blocks here, until resolve_targets. */
static void emit_transfer(struct translator *t, gate_id id)
{
    block_id here = t->schedule->cfg->block_of[id];
    const struct block *block = &t->schedule->cfg->blocks[here];
    struct instruction instruction = outline(t, id, STEP_JUMP);
    instruction.b = block->successors[0];
    if (graph_op(t->g, id) == GATE_OP_BRANCH) {
        instruction.step = STEP_BRANCH;
        instruction.c = block->successors[1];
    } else if (graph_op(t->g, id) == GATE_OP_SWITCH) {
        instruction.step = STEP_SWITCH;
        instruction.count = block->successor_count - 1;
        instruction.cases = switch_cases(t, block);
    } else {
        emit_selector_moves(t, block->successors[0], block->position);
        if (block->successors[0] == here + 1)
            return;
    }
    emit(t, instruction);
}

static void resolve_targets(struct translator *t)
{
    for (uint32_t i = 0; i < t->code.count; i++) {
        struct instruction *instruction = &t->code.items[i];
        if (instruction->step == STEP_JUMP || instruction->step == STEP_BRANCH)
            instruction->b = t->block_starts[instruction->b];
        if (instruction->step == STEP_BRANCH)
            instruction->c = t->block_starts[instruction->c];
        if (instruction->step != STEP_SWITCH)
            continue;
        struct switch_case *cases = (struct switch_case *)instruction->cases;
        for (uint32_t k = 0; k <= instruction->count; k++)
            cases[k].target = t->block_starts[cases[k].target];
    }
}

/* Adds an index times a stride to the address in the word `base`. */
static void emit_offset(struct translator *t, gate_id id, uint32_t base, gate_id index,
                        uint32_t stride)
{
    emit(t, (struct instruction){.step = STEP_OFFSET,
                                 .operation.width = type_of(t, index)->bits,
                                 .result = t->word_of[id],
                                 .a = base,
                                 .b = t->word_of[index],
                                 .count = stride});
}

static void emit_element(struct translator *t, gate_id id)
{
    struct path path = path_begin(t->g, graph_gate(t->g, id)->payload);
    uint32_t base = operand_word(t, id, 0);
    uint64_t displacement = 0;
    for (uint32_t i = 1; i < graph_value_count(t->g, id); i++) {
        gate_id index = graph_value(t->g, id, i);
        int128 bytes;
        if (path_step(&path, index, &bytes)) {
            displacement += (uint64_t)bytes;
        } else {
            emit_offset(t, id, base, index, type_at(t->m, path.type)->size);
            base = t->word_of[id];
        }
    }
    if (displacement || base != t->word_of[id])
        emit(t, (struct instruction){.step = STEP_DISPLACE,
                                     .result = t->word_of[id],
                                     .a = base,
                                     .displacement = displacement});
}

/* The opcodes whose instruction is their outline. */
static const enum step plain_steps[OPCODE_LIMIT] = {
    [GATE_OP_MEMCPY] = STEP_COPY,
    [GATE_OP_MEMMOVE] = STEP_COPY,
    [GATE_OP_MEMSET] = STEP_FILL,
    [GATE_OP_FENCE] = STEP_ATOMIC,
    [GATE_OP_STACK_SAVE] = STEP_STACK_POINTER,
    [GATE_OP_STACK_POINTER] = STEP_STACK_POINTER,
    [GATE_OP_STACK_RESTORE] = STEP_STACK_RESTORE,
    [GATE_OP_FRAME_ADDRESS] = STEP_FRAME_ADDRESS,
    [GATE_OP_VA_START] = STEP_VA_START,
    [GATE_OP_UNREACHABLE] = STEP_UNREACHABLE,
    [GATE_OP_TRAP] = STEP_TRAP,
};

static void emit_gate(struct translator *t, gate_id id)
{
    gate_opcode op = graph_op(t->g, id);
    switch (op) {
    case GATE_OP_ARG:
    case GATE_OP_CONST:
    case GATE_OP_ADDRESS:
    case GATE_OP_SELECTOR:
    case GATE_OP_WATCH:
    case GATE_OP_PAUSE:
    case GATE_OP_PREFETCH:
        break;
    case GATE_OP_FREEZE:
    case GATE_OP_OPAQUE:
    case GATE_OP_BITCAST:
        if (graph_value_count(t->g, id))
            emit_move(t, t->word_of[id], operand_word(t, id, 0), words_of(type_of(t, id)));
        break;
    case GATE_OP_SELECT:
        if (graph_type(t->g, graph_value(t->g, id, 0)) == TYPE_I1)
            emit_counted(t, id, STEP_SELECT, words_of(type_of(t, id)));
        else
            emit_compound(t, id);
        break;
    case GATE_OP_SLOT:
    case GATE_OP_ALLOCA:
        emit_allocation(t, id);
        break;
    case GATE_OP_OFFSET:
        emit_offset(t, id, operand_word(t, id, 0), graph_value(t->g, id, 1), 1);
        break;
    case GATE_OP_ELEMENT:
        emit_element(t, id);
        break;
    case GATE_OP_LOAD:
        emit_access(t, id, id, STEP_LOAD_8);
        break;
    case GATE_OP_STORE:
        emit_access(t, id, graph_value(t->g, id, 1), STEP_STORE_8);
        break;
    case GATE_OP_ATOMIC_RMW:
    case GATE_OP_CMPXCHG:
        emit_atomic(t, id, type_of(t, id));
        break;
    case GATE_OP_CALL:
    case GATE_OP_TAIL_CALL:
        emit_call(t, id);
        break;
    case GATE_OP_RETURN:
        emit_counted(t, id, STEP_RETURN, t->routine->signature->result.word_count);
        break;
    case GATE_OP_BLOCK:
    case GATE_OP_LOOP_BACK:
    case GATE_OP_BRANCH:
    case GATE_OP_SWITCH:
        emit_transfer(t, id);
        break;
    default:
        if (plain_steps[op])
            emit(t, outline(t, id, plain_steps[op]));
        else
            emit_operation(t, id);
        break;
    }
}

/* Divisions and `unreachable` trap here without a call. */
static void emit_at_site(struct translator *t, gate_id id)
{
    struct code_site site;
    bool has_site = site_of_gate(t->g, id, &site);
    if (site.circuit && (has_site || query_effects(t->g, id) & GATE_EFFECT_TRAPS ||
                         graph_op(t->g, id) == GATE_OP_UNREACHABLE)) {
        emit(t, (struct instruction){STEP_POSITION, .count = site.position});
        vec_push(t->m->arena, &t->m->trap_sources, site.position);
    }
    if (site.trap)
        emit(t, (struct instruction){STEP_FAULT_CODE, .count = site.trap});
    emit_gate(t, id);
    if (site.trap)
        emit(t, (struct instruction){STEP_FAULT_CODE, .count = 0});
}

static void emit_blocks(struct translator *t)
{
    uint32_t count = t->schedule->cfg->count;
    t->block_starts = NEW_ARRAY(t->arena, uint32_t, count);
    for (block_id block = 0; block < count; block++) {
        struct block_gates gates = schedule_block(t->schedule, block);
        t->block_starts[block] = t->code.count;
        for (uint32_t i = 0; i < gates.count; i++)
            emit_at_site(t, gates.items[i]);
    }
    resolve_targets(t);
}

/* Every instruction reads its word `a`, even for a value of no size, so one word is added. */
static bool finish_routine(struct translator *t)
{
    struct arena *arena = t->unit->load->arena;
    if (++t->word_count * sizeof(uint64_t) > STACK_LIMIT)
        return graph_fail(t->g, GATE_ERROR_LIMIT,
                          "its values take more than the interpreter's stack of %d MiB",
                          STACK_LIMIT >> 20);
    t->routine->instructions =
        arena_copy(arena, t->code.items, t->code.count * sizeof *t->code.items);
    t->routine->constants =
        arena_copy(arena, t->constants.items, t->constants.count * sizeof(uint64_t));
    t->routine->constant_count = t->constants.count;
    t->routine->word_count = (uint32_t)t->word_count;
    return !module_failed(t->m);
}

bool translate_circuit(struct translation *unit, struct graph *g)
{
    struct translator t = {.unit = unit,
                           .arena = arena_new(unit->load->scratch),
                           .m = g->module,
                           .g = g,
                           .routine = &unit->routines[g->symbol]};
    t.schedule = schedule_build(t.arena, g);
    t.word_of = NEW_ARRAY(t.arena, uint32_t, graph_bound(g));
    t.size_of = NEW_ARRAY(t.arena, uint32_t, graph_bound(g));
    take_words(&t, t.routine->signature->word_count);
    /* The first constant gives the pool a place even if the circuit has none of its own. */
    add_constant_word(&t, 0);
    place_leaves(&t);
    emit_byval_copies(&t);
    place_values(&t);
    emit_blocks(&t);
    bool ok = finish_routine(&t);
    arena_free(t.arena);
    return ok;
}
