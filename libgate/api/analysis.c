/* The exports of <gate/analysis.h>. */
#include "analysis/kinds.h"
#include "analysis/verify.h"
#include "api/boundary.h"

#include <gate/analysis.h>

/* What has been worked out about one revision of a circuit. */
struct reading {
    struct arena *arena; /* holds all of it */
    uint64_t revision;
    uint32_t tag; /* of its blocks' handles */
    fault_vec faults;
    struct schedule *schedule; /* made when first needed, like `kinds` */
    struct kinds *kinds;
};

static struct reading *current(const gate_circuit *c)
{
    return c->reading && c->reading->revision == c->graph->revision ? c->reading : NULL;
}

/* The circuit must be complete. */
static struct reading *read_circuit(gate_circuit *c)
{
    if (current(c))
        return c->reading;
    if (c->reading)
        arena_free(c->reading->arena);
    c->reading = NULL;
    struct arena *arena = arena_new(c->module->arena);
    c->reading = NEW(arena, struct reading);
    *c->reading =
        (struct reading){.arena = arena, .revision = c->graph->revision, .tag = boundary_new_tag()};
    return c->reading;
}

size_t gate_circuit_find_faults(gate_circuit *c)
{
    ENTER_CIRCUIT(c, 0);
    if (!circuit_complete(c))
        return 0;
    struct reading *reading = read_circuit(c);
    reading->faults.count = 0;
    verify_collect(reading->arena, c->graph, &reading->faults);
    return reading->faults.count;
}

/* All zero, with an error, if there is no such fault. */
static struct fault read_fault(gate_circuit *c, size_t index)
{
    const struct reading *reading = current(c);
    if (!reading)
        boundary_fail(c->module, GATE_ERROR_STATE,
                      "no faults were looked for since the circuit changed");
    else if (boundary_check_index(c->module, "fault", index, reading->faults.count))
        return reading->faults.items[index];
    return (struct fault){0};
}

const char *gate_fault_message(gate_circuit *c, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    return read_fault(c, index).message;
}

gate_ref gate_fault_ref(gate_circuit *c, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, read_fault(c, index).gate);
}

gate_ref gate_fault_other_ref(gate_circuit *c, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, read_fault(c, index).other);
}

/* NULL, with an error, if the circuit does not verify. */
static const struct cfg *schedule(gate_circuit *c)
{
    if (!circuit_complete(c))
        return NULL;
    struct reading *reading = read_circuit(c);
    if (!reading->schedule)
        reading->schedule = verify_and_schedule(reading->arena, c->graph);
    return reading->schedule ? reading->schedule->cfg : NULL;
}

static gate_block_id block_handle(const gate_circuit *c, block_id id)
{
    return id == NO_BLOCK ? NULL : handle_make(c->reading->tag, HANDLE_BLOCK, id + 1);
}

/* NO_BLOCK, with an error, for a bad handle. */
static block_id block_of(gate_circuit *c, gate_block_id block)
{
    const struct reading *reading = current(c);
    uint32_t number = reading && reading->schedule ? handle_id(block, reading->tag, HANDLE_BLOCK,
                                                               reading->schedule->cfg->count)
                                                   : 0;
    if (number)
        return number - 1;
    boundary_fail(c->module, GATE_ERROR_HANDLE, "the block is %s",
                  block ? "another circuit's, or of a schedule that a change has outdated"
                        : "NULL");
    return NO_BLOCK;
}

/* A block without neighbours, and an error, for a bad handle. */
static const struct block *read_block(gate_circuit *c, gate_block_id block)
{
    static const struct block none = {.dominator = NO_BLOCK, .loop = NO_BLOCK};
    block_id id = block_of(c, block);
    return id == NO_BLOCK ? &none : &c->reading->schedule->cfg->blocks[id];
}

static struct block_gates read_gates(gate_circuit *c, gate_block_id block)
{
    block_id id = block_of(c, block);
    return id == NO_BLOCK ? (struct block_gates){0} : schedule_block(c->reading->schedule, id);
}

size_t gate_circuit_block_count(gate_circuit *c)
{
    ENTER_CIRCUIT(c, 0);
    const struct cfg *cfg = schedule(c);
    return cfg ? cfg->count : 0;
}

gate_block_id gate_circuit_block(gate_circuit *c, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    const struct cfg *cfg = schedule(c);
    if (!cfg || !boundary_check_index(c->module, "block", index, cfg->count))
        return NULL;
    return block_handle(c, (block_id)index);
}

gate_block_id gate_ref_block(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    const struct cfg *cfg = schedule(c);
    gate_id id = cfg ? ref_of(c, ref) : 0;
    return id ? block_handle(c, cfg->block_of[id]) : NULL;
}

size_t gate_block_index(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, 0);
    block_id id = block_of(c, block);
    return id == NO_BLOCK ? 0 : id;
}

gate_ref gate_block_head(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, read_block(c, block)->head);
}

size_t gate_block_ref_count(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, 0);
    return read_gates(c, block).count;
}

gate_ref gate_block_ref(gate_circuit *c, gate_block_id block, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    struct block_gates gates = read_gates(c, block);
    if (!boundary_check_index(c->module, "gate", index, gates.count))
        return NULL;
    return ref_handle(c, gates.items[index]);
}

size_t gate_block_successor_count(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, 0);
    return read_block(c, block)->successor_count;
}

gate_block_id gate_block_successor(gate_circuit *c, gate_block_id block, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    const struct block *read = read_block(c, block);
    if (!boundary_check_index(c->module, "successor", index, read->successor_count))
        return NULL;
    return block_handle(c, read->successors[index]);
}

size_t gate_block_predecessor_count(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, 0);
    return read_block(c, block)->predecessor_count;
}

gate_block_id gate_block_predecessor(gate_circuit *c, gate_block_id block, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    const struct block *read = read_block(c, block);
    if (!boundary_check_index(c->module, "predecessor", index, read->predecessor_count))
        return NULL;
    return block_handle(c, read->predecessors[index]);
}

gate_block_id gate_block_dominator(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, NULL);
    const struct block *read = read_block(c, block);
    return read->head == ENTRY_GATE ? NULL : block_handle(c, read->dominator);
}

bool gate_block_dominates(gate_circuit *c, gate_block_id block, gate_block_id other)
{
    ENTER_CIRCUIT(c, false);
    block_id a = block_of(c, block);
    block_id b = block_of(c, other);
    return a != NO_BLOCK && b != NO_BLOCK && cfg_dominates(c->reading->schedule->cfg, a, b);
}

gate_block_id gate_block_loop(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, NULL);
    return block_handle(c, read_block(c, block)->loop);
}

uint32_t gate_block_loop_depth(gate_circuit *c, gate_block_id block)
{
    ENTER_CIRCUIT(c, 0);
    return read_block(c, block)->loop_depth;
}

static kind_set read_kinds(gate_circuit *c, gate_block_id block, gate_ref value)
{
    block_id asked = block_of(c, block);
    gate_id id = ref_of(c, value);
    if (asked == NO_BLOCK || !id)
        return 0;
    struct reading *reading = c->reading;
    const struct cfg *cfg = reading->schedule->cfg;
    if (graph_type(c->graph, id) != TYPE_TAGGED)
        return boundary_fail(c->module, GATE_ERROR_TYPE, "the value is %s, expected tagged",
                             type_name(c->module->ir, graph_type(c->graph, id)));
    if (cfg->block_of[id] == NO_BLOCK || !cfg_dominates(cfg, cfg->block_of[id], asked))
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the value does not reach the block");
    if (!reading->kinds)
        reading->kinds = kinds_build(reading->arena, reading->schedule);
    return kinds_before(reading->kinds, id, cfg->blocks[asked].end);
}

uint32_t gate_block_kinds(gate_circuit *c, gate_block_id block, gate_ref value)
{
    ENTER_CIRCUIT(c, 0);
    return (uint32_t)read_kinds(c, block, value);
}

bool gate_block_allows_unnamed_kind(gate_circuit *c, gate_block_id block, gate_ref value)
{
    ENTER_CIRCUIT(c, false);
    return read_kinds(c, block, value) & KINDS_OTHER;
}
