/* A circuit's faults and its schedule. Both are worked out when asked for, and any change to the
 * circuit outdates them: it is then an error to use a block or a fault from before. */
#ifndef GATE_ANALYSIS_H
#define GATE_ANALYSIS_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A block of a circuit's schedule. */
typedef struct gate_block_handle *gate_block_id;

/* Verifies a circuit, and says how many faults it has. They do not become the module's error. The
 * rules come in layers, so mending these faults may reveal others. */
GATE_API size_t gate_circuit_find_faults(gate_circuit *c);
/* What is wrong in one of the faults that were found. The string lasts until they are outdated. */
GATE_API const char *gate_fault_message(gate_circuit *c, size_t index);
/* The gate at fault. */
GATE_API gate_ref gate_fault_ref(gate_circuit *c, size_t index);
/* A second gate that is involved in a fault. NULL, without an error, if there is none. */
GATE_API gate_ref gate_fault_other_ref(gate_circuit *c, size_t index);

/* How many blocks can be reached. This and the next two calls schedule the circuit, which must
 * verify. */
GATE_API size_t gate_circuit_block_count(gate_circuit *c);
/* A block by its place in reverse postorder, in which the entry block is 0. */
GATE_API gate_block_id gate_circuit_block(gate_circuit *c, size_t index);
/* The block of a gate. NULL, without an error, for a dead one. */
GATE_API gate_block_id gate_ref_block(gate_circuit *c, gate_ref ref);

/* A block's place in reverse postorder. */
GATE_API size_t gate_block_index(gate_circuit *c, gate_block_id block);
/* The state gate that heads a block. */
GATE_API gate_ref gate_block_head(gate_circuit *c, gate_block_id block);
/* How many gates a block lists: its selectors, then its effects and pure gates in an order to run
 * them, then its end. */
GATE_API size_t gate_block_ref_count(gate_circuit *c, gate_block_id block);
/* One of the gates that a block lists. */
GATE_API gate_ref gate_block_ref(gate_circuit *c, gate_block_id block, size_t index);
/* How many blocks control can go to from this one. */
GATE_API size_t gate_block_successor_count(gate_circuit *c, gate_block_id block);
/* After a branch: true, then false. After a switch: the cases in unsigned order, then default. */
GATE_API gate_block_id gate_block_successor(gate_circuit *c, gate_block_id block, size_t index);
/* How many reachable blocks control can come from. */
GATE_API size_t gate_block_predecessor_count(gate_circuit *c, gate_block_id block);
/* One of those, in block order. */
GATE_API gate_block_id gate_block_predecessor(gate_circuit *c, gate_block_id block, size_t index);
/* A block's immediate dominator. NULL, without an error, for the entry block. */
GATE_API gate_block_id gate_block_dominator(gate_circuit *c, gate_block_id block);
/* Whether every path from the entry to `other` passes through `block`. */
GATE_API bool gate_block_dominates(gate_circuit *c, gate_block_id block, gate_block_id other);
/* The header of the innermost natural loop that holds a block. NULL, without an error, if none. */
GATE_API gate_block_id gate_block_loop(gate_circuit *c, gate_block_id block);
/* How many natural loops hold a block. */
GATE_API uint32_t gate_block_loop_depth(gate_circuit *c, gate_block_id block);
/* The set of kinds that a tagged value can have at the end of a block, given what it declares and
 * the tests and guards on the way there. */
GATE_API uint32_t gate_block_kinds(gate_circuit *c, gate_block_id block, gate_ref value);
/* Whether at that point the value can also have bits that no kind names. */
GATE_API bool gate_block_allows_unnamed_kind(gate_circuit *c, gate_block_id block, gate_ref value);

#ifdef __cplusplus
}
#endif

#endif
