/* What the parts of the parser share.
 *
 * The text is read twice: first every declaration, skipping initialisers and bodies, and then
 * those. A body is read twice too, its labels first. So every use meets a known type, except for a
 * value that is defined further down, which is a placeholder until then.
 *
 * Functions give 0 or false on failure, with the module's error set, and pass a 0 on. */
#ifndef LIBGATE_TEXT_PARSER_H
#define LIBGATE_TEXT_PARSER_H

#include "build/builder.h"
#include "text/scan.h"
#include "text/syntax.h"

/* A named parameter of a circuit. */
struct parameter {
    struct token name; /* of kind TOKEN_END if there is none */
    uint32_t kinds;
    attributes_id attributes;
};

typedef VEC(struct parameter) parameter_vec;

/* What is left to read of a declaration. */
struct definition {
    symbol_id symbol;
    struct token name;
    struct token rest;
    parameter_vec parameters;
    id_vec offsets; /* by gate id: where in the text the gate was made, or 0 */
};

struct parser {
    struct scanner scan;
    struct module *module;
    struct arena *arena;
    bool debug;
    uint32_t type_depth;
    struct map named_types; /* by name */
};

struct value {
    gate_id gate;
    bool is_defined;    /* else the gate is a placeholder */
    struct token first; /* where it is first named */
};

struct label {
    label_id id;
    uint32_t first_parameter; /* in the body's `selectors` */
    uint32_t parameter_count;
    struct gate_note note;
};

/* The state of reading one circuit. Values and labels are numbered by the pools of their names. */
struct body {
    struct parser *parser;
    struct scanner *scan;
    struct module *module;
    struct graph *graph;
    struct builder *builder;
    struct arena *arena;
    struct definition *definition;
    bool debug;
    struct pool value_names;
    struct pool label_names;
    VEC(struct value) values;
    VEC(struct label) labels;
    VEC(struct value) selectors;
    id_vec operands;             /* of the statement at hand */
    struct gate_note note;       /* of the statement at hand */
    struct gate_note block_note; /* of the open block */
    gate_id open_switch;         /* which `case` lines add to, or 0 */
};

/* parse_type.c */

bool parse_is_type(struct parser *p);
type_id parse_type(struct parser *p);
/* Takes `fast` or `handler`, if that is next. */
gate_convention parse_convention(struct parser *p);
/* A signature from its opening parenthesis on. Parameters may have names if `names` is given. */
type_id parse_signature(struct parser *p, gate_convention convention, parameter_vec *names);

/* parse_constant.c */

/* An integer that fits this many bits as signed or as unsigned. */
uint128 parse_integer(struct parser *p, uint32_t width);
uint32_t parse_number(struct parser *p);
/* A number in parentheses. */
uint32_t parse_argument(struct parser *p);
/* Reads `word(N)` if that is next. */
bool parse_property(struct parser *p, const char *word, uint32_t *value);
uint64_t parse_float(struct parser *p, type_id type);
bool parse_is_float(struct parser *p);
symbol_id parse_symbol(struct parser *p);
/* What may follow a symbol: `+ N` or `- N`. */
int64_t parse_symbol_offset(struct parser *p);
constant_id parse_constant(struct parser *p, type_id type);

/* parse_note.c */

/* A string, which may be empty. */
name_id parse_string(struct parser *p);
/* A bare or quoted name. */
name_id parse_name(struct parser *p, const char *what);
/* Reads one `attribute`, `at` or `scope` property if that is next. */
bool parse_note(struct parser *p, struct gate_note *note);
struct gate_note parse_notes(struct parser *p);
/* The range of the statement that starts with this token, in the file itself. */
source_id parse_own_source(struct parser *p, struct token start);
/* These read a declaration from its second word on. */
void parse_literal(struct parser *p);
void parse_scope(struct parser *p);
void parse_variable(struct parser *p);

/* parse_vm.c */

/* Reads `kinds(...)` if that is next. */
/* Reads `word(region, ...)`, if that is next. Only a stub's lists may be empty. */
bool parse_regions(struct parser *p, const char *word, uint64_t *regions);
void parse_invalidation_flag(struct parser *p);
bool parse_kinds(struct parser *p, uint32_t *kinds);
stub_id parse_stub_name(struct parser *p);
/* Reads one of a circuit's runtime properties if that is next. */
bool parse_vm_property(struct parser *p, struct graph *g);
/* These read a declaration from its second word on. */
void parse_glue(struct parser *p);
void parse_empty(struct parser *p);
void parse_address_mask(struct parser *p);
void parse_kind(struct parser *p);
void parse_stub(struct parser *p);
void parse_deoptimizer(struct parser *p);

/* parse_value.c */

/* The number of a value's or label's name in its pool, which it joins if it is new. */
uint32_t parse_local_id(struct body *b, struct pool *names, struct token name);
/* The name that a value or label keeps in the graph; 0 if it is anonymous. */
name_id parse_local_name(struct body *b, struct token name);
gate_id parse_operand(struct body *b, struct demand demand);
/* Gives a gate its name in the text. */
void parse_define(struct body *b, struct token name, gate_id gate);
/* Under `debug`, makes a named value a variable from here on. */
void parse_watch(struct body *b, struct token name, gate_id gate, source_id source);
/* Fails if a value was used and never defined. */
bool parse_check_defined(struct body *b);

/* parse_gate.c */

/* Reads a statement after its opcode, and makes the gate. */
gate_id parse_gate(struct body *b, gate_opcode op);

/* parse_circuit.c */

/* Reads the notes that end a statement, before its gate is made: so a stray word is reported as
 * such, and not as whatever the gate lacks. */
bool parse_statement_end(struct body *b);
bool parse_body(struct parser *p, struct definition *definition);

#endif
