/* What the parts of the printer share. Order and names come from the shape of what is printed,
 * never from ids, so that printing what was parsed gives the same text. */
#ifndef LIBGATE_TEXT_PRINTER_H
#define LIBGATE_TEXT_PRINTER_H

#include "analysis/schedule.h"
#include "analysis/verify.h"
#include "text/syntax.h"

struct printer {
    const struct module *module;
    struct arena *arena;
    struct buffer *out;
    /* Large structs are written once, as `type $N = ...`, numbered in the order of first use. */
    id_vec type_numbers; /* by type id */
    uint32_t type_count;
    struct buffer definitions;
};

/* A circuit that verifies, scheduled and with a name for each value and block. */
struct listing {
    struct printer *printer;
    const struct graph *graph;
    const struct schedule *schedule;
    const struct cfg *cfg;
    const char **values;     /* by gate id; NULL for one that has no value or is written in place */
    const char **labels;     /* by block; NULL for an elided block and an unnamed entry */
    const char **parameters; /* by index */
    gate_id *arguments;      /* by index: the gate that a parameter's name stands for, or 0 */
};

/* print_atom.c */

/* A printer that lives in a new child of the output's arena, which the caller frees. */
struct printer print_start(const struct module *m, struct buffer *out);
/* A name, quoted if it has to be. */
void print_name_to(struct buffer *out, const char *name);
void print_name(struct printer *p, name_id name);
void print_string(struct printer *p, name_id string);
void print_bytes(struct printer *p, const uint8_t *bytes, size_t size);
void print_symbol_name(struct printer *p, symbol_id symbol);
void print_type(struct printer *p, type_id type);
/* A parameter's or result's type and attributes. */
void print_member(struct printer *p, const struct member *member);
void print_float(struct printer *p, type_id type, uint64_t bits);
void print_constant(struct printer *p, constant_id id);

/* These write a space before each word, and nothing for 0. */
void print_flags(struct printer *p, uint32_t flags, const char *const *words, size_t count);
void print_property(struct printer *p, const char *word, uint32_t number);
void print_region_list(struct printer *p, const char *word, uint64_t regions);
void print_kinds(struct printer *p, uint32_t kinds);
void print_notes(struct printer *p, source_id source, attributes_id attributes);

static inline void print_text(struct printer *p, const char *text)
{
    buffer_add_text(p->out, text);
}

/* print_gate.c */

/* The opcode, its flags, and the operation that it applies. */
void print_opcode(struct printer *p, const struct gate *gate);
/* The immediates that follow the operands. */
void print_gate_properties(struct printer *p, const struct gate *gate);
void print_operand(const struct listing *l, gate_id id, struct demand demand);
/* The statement of any gate but a selector, jump, branch or switch, up to its notes. */
void print_gate(const struct listing *l, gate_id id);

/* print_circuit.c */

struct listing print_listing(struct printer *p, struct arena *arena, const struct graph *g);
/* The block that is written where an exit goes to `block`: itself, unless it is elided. */
block_id print_shown_block(const struct listing *l, block_id block);
/* The label, if there is one, and the statements. */
void print_block(const struct listing *l, block_id block);

/* print_raw.c */

/* A gate's name, opcode, type and immediates, without its inputs. */
void print_raw_gate(struct printer *p, const struct graph *g, gate_id id);
/* The faults of each gate, by id, one message a line; NULL for a sound gate. Item 0 holds those of
 * the circuit as a whole. The result is NULL if the circuit verifies. */
const char **print_find_faults(struct arena *arena, const struct graph *g);
void print_raw_body(struct printer *p, const struct graph *g, const char *const *faults);

/* print.c */

/* A function's first line, up to its brace. `l` is NULL if there are no names for parameters. */
void print_function_head(struct printer *p, symbol_id id, const struct listing *l);

#endif
