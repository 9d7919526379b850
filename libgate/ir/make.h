/* Checked construction of gates: the type rule, then the folder if the graph has it on, then hash
 * consing. On failure these record the module's error and return 0, and they pass a 0 on, so a pass
 * asks module_failed once, at its end. */
#ifndef LIBGATE_IR_MAKE_H
#define LIBGATE_IR_MAKE_H

#include "ir/graph.h"

/* Any gate, from all of its inputs. Only pure gates fold here. */
gate_id make_gate(struct graph *g, const struct spec *spec);

/* An effect after `*depend`, from a spec that holds its values alone. Moves `*depend` on to it,
 * unless it folds to a value. */
gate_id make_effect(struct graph *g, gate_id *depend, const struct spec *values);
/* The end of the block with this head and last depend, from a spec that holds its values alone. */
gate_id make_end(struct graph *g, gate_id head, gate_id depend, const struct spec *values);

/* Any constant. Addresses inside it become `address` gates. */
gate_id make_constant(struct graph *g, constant_id constant);
/* A scalar, or a vector with it in every lane, by its bits. */
gate_id make_int(struct graph *g, type_id type, uint128 bits);
gate_id make_zero(struct graph *g, type_id type);
gate_id make_arg(struct graph *g, uint32_t index);
gate_id make_address(struct graph *g, symbol_id symbol);
gate_id make_placeholder(struct graph *g, type_id type);
gate_id make_slot(struct graph *g, type_id type, uint32_t alignment);
/* A slot for lowering's own use. */
gate_id make_temporary(struct graph *g, type_id type, uint32_t alignment);
gate_id make_unary(struct graph *g, gate_opcode op, gate_id a);
gate_id make_binary(struct graph *g, gate_opcode op, gate_id a, gate_id b);
gate_id make_select(struct graph *g, gate_id condition, gate_id a, gate_id b);
gate_id make_convert(struct graph *g, gate_opcode op, gate_id value, type_id type);
/* Extends or truncates an integer, or leaves it, as the widths demand. */
gate_id make_resize(struct graph *g, gate_id value, type_id type, bool is_signed);
/* The bits of a number, pointer or vector of whole bytes as the integer `word`, which is at least
 * as wide; and the other way round. */
gate_id make_to_word(struct graph *g, gate_id value, type_id word);
gate_id make_from_word(struct graph *g, gate_id word, type_id type);
gate_id make_offset(struct graph *g, gate_id pointer, int64_t bytes);
gate_id make_extract(struct graph *g, gate_id whole, uint32_t index);
gate_id make_insert(struct graph *g, gate_id whole, gate_id member, uint32_t index);

#endif
