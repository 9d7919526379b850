/* Two passes that stop a runaway circuit with a trap. One polls a word in each cycle, and at the
 * entry of a circuit that calls. The other checks the stack once the frame has been made:
 *
 *                                       %top = stack_pointer
 *     func @f() {                       %limit = load ptr @limit
 *         %big = slot [99999 x i8]  =>  %least = offset %limit, 99999
 *         ...                           %overflows = ult ptr %top, %least
 *                                       trap_if 6, %overflows
 *                                       %big = alloca 99999
 *
 * What could reach far below the limit is checked before it is taken: large slots, `alloca` and the
 * arguments of calls. The engines refuse a frame that is too large even so. */
#include "host/stack_limit.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/sandbox.h"

#include <stdio.h>

enum {
    MOST_SLOT_BYTES = MOST_CHECKED_FRAME / 8
};

/* The address of the module's data of a name, which is imported if it has none. */
static gate_id address_of_word(struct graph *g, const char *name, type_id type)
{
    struct module *m = g->module;
    symbol_id id = symbol_find_or_import(m, name, type);
    if (id && (symbol_is_function(m, id) ||
               type_at(m, symbol_at(m, id)->type)->size != type_at(m, type)->size))
        return module_fail(m, GATE_ERROR_TYPE,
                           "the options name '%s' as a word of type %s, but it is %s", name,
                           type_name(m, type), type_name(m, symbol_at(m, id)->type));
    return make_address(g, id);
}

/* Another thread may write the word. */
static gate_id load_word(struct graph *g, gate_id before, gate_id address, type_id type)
{
    struct access access = {.ordering = GATE_ORDERING_RELAXED, .is_volatile = true};
    return chain_insert(g, before,
                        &(struct spec){GATE_OP_LOAD, type,
                                       .payload = access_intern(g->module, access),
                                       INPUTS(address)});
}

static void trap_if(struct graph *g, gate_id before, gate_id condition, gate_trap_code code)
{
    chain_insert(g, before, &(struct spec){GATE_OP_TRAP_IF, .payload = code, INPUTS(condition)});
}

static bool may_call(const struct graph *g)
{
    return graph_may_have(g, GATE_OP_CALL) || graph_may_have(g, GATE_OP_TAIL_CALL);
}

/* A check at a circuit's entry has the circuit's own position. */
static gate_id first_in(struct graph *g, gate_id head)
{
    gate_id first = chain_next(g, control_start(g, head));
    pass_work_on(g, first);
    if (head == ENTRY_GATE)
        g->source = symbol_at(g->module, g->symbol)->source;
    return first;
}

bool insert_polls(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    for (block_id b = 0; b < cfg->count; b++) {
        const struct block *block = &cfg->blocks[b];
        if (b ? block->predecessors[block->predecessor_count - 1] < b : !may_call(g))
            continue;
        gate_id first = first_in(g, block->head);
        gate_id address = address_of_word(g, pass->settings->interruption, TYPE_I32);
        gate_id word = load_word(g, first, address, TYPE_I32);
        trap_if(g, first, make_binary(g, GATE_OP_NE, word, make_zero(g, TYPE_I32)),
                GATE_TRAP_INTERRUPTED);
    }
    return true;
}

/* The attribute is "INDEX+OFFSET": the word lies so many bytes past where an argument points. */
static gate_id limit_by_argument(struct graph *g, const char *text)
{
    unsigned index;
    unsigned offset;
    int length = 0;
    // NOLINTNEXTLINE(cert-err34-c): the widths keep both numbers in range
    if (sscanf(text, "%5u+%9u%n", &index, &offset, &length) != 2 || text[length] ||
        index >= graph_signature(g)->count || graph_signature(g)->members[index].type != TYPE_PTR)
        return graph_fail(
            g, GATE_ERROR_ARGUMENT,
            "gate.stack_limit is '%s', expected INDEX+OFFSET with the index of a ptr argument",
            text);
    return make_offset(g, make_arg(g, index), offset);
}

/* Whether fewer than so many bytes lie between the stack pointer and a limit. */
static gate_id lacks_room(struct graph *g, gate_id top, gate_id limit, gate_id bytes)
{
    type_id word = type_intptr(g->module);
    gate_id least = make_binary(g, GATE_OP_UADD_SAT, make_to_word(g, limit, word), bytes);
    uint128 known;
    if (query_bits(g, bytes, &known) && known <= LIMIT_OBJECT)
        least = make_binary(g, GATE_OP_ADD, make_to_word(g, limit, word), bytes);
    return make_binary(g, GATE_OP_ULT, make_to_word(g, top, word), least);
}

static void check_stack(struct pass *pass, gate_id before, gate_id bytes)
{
    struct graph *g = pass->graph;
    struct module *m = g->module;
    const char *own = attributes_find(m, symbol_at(m, g->symbol)->attributes, "gate.stack_limit");
    const char *name = pass->settings->stack_limit;
    gate_id address = own ? limit_by_argument(g, own)
                          : address_of_word(g, name ? name : LOWER_HIGHEST_LIMIT, TYPE_PTR);
    gate_id top = chain_insert(g, before, &(struct spec){.op = GATE_OP_STACK_POINTER});
    gate_id overflows =
        address ? lacks_room(g, top, load_word(g, before, address, TYPE_PTR), bytes) : 0;
    if (own || name || !overflows) {
        trap_if(g, before, overflows, GATE_TRAP_STACK_OVERFLOW);
        return;
    }
    if (!pass->settings->in_process) {
        graph_fail(g, GATE_ERROR_ARGUMENT,
                   "the stack checks of an object need the name of a limit");
        return;
    }
    stack_limit_start();
    gate_id end = chain_end(g, before);
    struct open_block block = control_cut(g, before, end);
    struct open_block doubt = control_branch_off(g, &block, overflows, true);
    struct open_block after = control_open_merge(g);
    control_jump(g, block, after.head);
    gate_id jump = control_jump(g, doubt, after.head);
    type_id signature = type_plain_function(m, TYPE_PTR, NULL, 0);
    gate_id helper = make_address(g, symbol_find_or_import(m, LOWER_LIMIT_HELPER, signature));
    gate_id limit =
        chain_insert(g, jump, &(struct spec){GATE_OP_CALL, .payload = signature, INPUTS(helper)});
    trap_if(g, jump, lacks_room(g, top, limit, bytes), GATE_TRAP_STACK_OVERFLOW);
    control_mend(g, after, before, end);
}

static uint32_t alignment_of(const struct graph *g, gate_id slot)
{
    const struct gate *gate = graph_gate(g, slot);
    return gate->extra || gate->op == GATE_OP_ALLOCA ? gate->extra
                                                     : type_at(g->module, gate->payload)->alignment;
}

/* An upper bound on what a call's arguments take on the stack, if that could be much. */
static uint64_t argument_bytes(const struct graph *g, gate_id call)
{
    const struct type *signature = type_at(g->module, query_signature(g, call));
    uint64_t bytes = (uint64_t)sizeof(uint128) * graph_value_count(g, call);
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        bytes += type_at(g->module, param->pointee ? param->pointee : param->type)->size +
                 param->alignment;
    }
    return bytes > MOST_SLOT_BYTES ? bytes : 0;
}

bool insert_stack_checks(struct pass *pass)
{
    struct graph *g = pass->graph;
    type_id word = type_intptr(g->module);
    id_vec late_slots = {0};
    uint64_t in_frame = 0;
    uint64_t ahead = 0;
    uint64_t arguments = 0;
    for (gate_id id = 1, bound = graph_bound(g); id < bound; id++) {
        if (graph_op(g, id) == GATE_OP_ALLOCA) {
            pass_work_on(g, id);
            gate_id size = make_resize(g, graph_value(g, id, 0), word, false);
            check_stack(
                pass, id,
                make_binary(g, GATE_OP_UADD_SAT, size, make_int(g, word, alignment_of(g, id))));
        } else if (graph_op(g, id) == GATE_OP_SLOT && id != g->vm.root_slot) {
            uint64_t size = (uint64_t)type_at(g->module, graph_gate(g, id)->payload)->size +
                            alignment_of(g, id);
            bool is_late = in_frame + size > MOST_SLOT_BYTES;
            *(is_late ? &ahead : &in_frame) += size;
            if (is_late)
                vec_push(pass->arena, &late_slots, id);
        } else if (query_signature(g, id) && argument_bytes(g, id) > arguments) {
            arguments = argument_bytes(g, id);
        }
    }
    if (!late_slots.count && !may_call(g))
        return graph_may_have(g, GATE_OP_ALLOCA);
    gate_id first = first_in(g, ENTRY_GATE);
    check_stack(pass, first, make_int(g, word, ahead + arguments));
    for (uint32_t i = 0; i < late_slots.count && !module_failed(g->module); i++) {
        gate_id slot = late_slots.items[i];
        gate_id size = make_int(g, word, type_at(g->module, graph_gate(g, slot)->payload)->size);
        graph_replace(g, slot,
                      chain_insert(g, first,
                                   &(struct spec){GATE_OP_ALLOCA, .extra = alignment_of(g, slot),
                                                  INPUTS(size)}));
    }
    return true;
}
