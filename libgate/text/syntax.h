/* What the parser and the printer must agree on: characters, keywords, and how each type rule's
 * statement is laid out. docs/text.md describes the result. */
#ifndef LIBGATE_TEXT_SYNTAX_H
#define LIBGATE_TEXT_SYNTAX_H

#include "ir/graph.h"

#include <gate/symbol.h>

enum {
    TEXT_VERSION = 1,
    DEFAULT_PRIORITY = 65535,
    SYMBOL_FLAG_COUNT = 18,
    GLUE_FIELD_COUNT = 4
};

/* Each letter, after a backslash, stands for the byte at the same index. */
#define ESCAPE_LETTERS "\\\"nt"
#define ESCAPED_BYTES "\\\"\n\t"

/* Keywords by value; for flags, by bit. */
extern const char *const syntax_linkages[GATE_LINKAGE_WEAK + 1];
extern const char *const syntax_symbol_flags[SYMBOL_FLAG_COUNT];
extern const char *const syntax_stub_kinds[GATE_STUB_CIRCUIT + 1];
extern const char *const syntax_literal_kinds[GATE_LITERAL_LIST + 1];
extern const char *const syntax_glue_fields[GLUE_FIELD_COUNT];

/* The field that syntax_glue_fields[index] names. */
uint32_t *syntax_glue_field(struct glue_layout *layout, uint32_t index);
/* The linkage of a symbol whose line names none. */
gate_linkage syntax_default_linkage(gate_symbol_kind kind);

/* The word for a symbol's alignment. After a signature, `align` would be that of its result. */
const char *syntax_alignment_word(const struct module *m, const struct symbol *symbol);

/* Which type follows the opcode and its flags. */
enum stated_type {
    STATES_NOTHING,
    STATES_OPERAND,    /* that of the operands marked T */
    STATES_CONVERSION, /* the same, and the gate's own follows `to` */
    STATES_RESULT,
    STATES_PAYLOAD,
};

enum stated_type syntax_stated_type(gate_opcode op);
/* The position of the first operand that has the stated type. */
uint32_t syntax_stated_operand(gate_opcode op);
/* Whether the payload stands as a number before the operands. */
bool syntax_leads_with_number(gate_opcode op);

/* The type that a position gives to a literal. */
struct demand {
    type_id type;  /* 0 if none */
    bool is_loose; /* a float or an address may stand there too */
    bool is_exact; /* the statement names this type, so any other operand is a mistake */
};

struct demand syntax_operand_demand(const struct graph *g, gate_opcode op, type_id stated,
                                    uint32_t index);
struct demand syntax_argument_demand(const struct module *m, type_id signature, uint32_t index);

/* Whether a gate has a value to name. */
static inline bool syntax_gives_value(const struct graph *g, gate_id id)
{
    return graph_type(g, id) != TYPE_VOID || vm_is_state(graph_op(g, id));
}

/* Conversions between floats and decimal text, whatever the program's locale. The float is finite,
 * and is given by its bits. Reading fails unless all of `text` is a number in the type's range. */
bool syntax_read_float(struct arena *arena, const char *text, type_id type, uint64_t *bits);
void syntax_write_float(struct buffer *out, type_id type, uint64_t bits);

/* The bits of a float type's fraction, and those of its infinity. */
static inline uint64_t syntax_fraction_mask(type_id type)
{
    return bits_mask(type == TYPE_F32 ? 23 : 52);
}

static inline uint64_t syntax_infinity(type_id type)
{
    return bits_mask(type == TYPE_F32 ? 31 : 63) & ~syntax_fraction_mask(type);
}

/* The fraction of the NaN that is written without one. */
static inline uint64_t syntax_quiet_bit(type_id type)
{
    return syntax_fraction_mask(type) / 2 + 1;
}

/* The number of the UTF-8 character at `text`; 0 if it is malformed or a control character. */
uint32_t syntax_character(const char *text);
/* Its size, or likewise 0. */
size_t syntax_printable_size(const char *text);
/* Adds the characters that start in the first `size` bytes of a string, with `?` for the others. */
void syntax_add_printable(struct buffer *out, const char *text, size_t size);

static inline bool syntax_continues_character(char c)
{
    return (c & 0xc0) == 0x80;
}

static inline bool syntax_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* 10 to 35 for letters, and more for anything else. */
static inline uint32_t syntax_digit_value(char c)
{
    if (syntax_is_digit(c))
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z' ? (c | 0x20) - 'a' + 10 : UINT8_MAX;
}

/* The characters that the printer leaves unquoted. */
static inline bool syntax_is_name_character(char c)
{
    return syntax_digit_value(c) < 36 || c == '_' || c == '.';
}

#endif
