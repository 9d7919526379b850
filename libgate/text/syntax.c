/* The keywords of .gate text, the layout of statements, and the spelling of floats. */
#include "text/syntax.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const syntax_linkages[] = {"export", "hidden", "internal", "weak"};
const char *const syntax_symbol_flags[] = {
    "noreturn", "cold",         "noinline",  "always_inline", "readonly",    "readnone",
    "constant", "thread_local", "mergeable", "keep",          "inline_hint", "c_rules",
    "hidden",   "protected",    "common",    "retain",        "no_builtin",  "inline_only",
};
const char *const syntax_stub_kinds[] = {[GATE_STUB_RUNTIME] = "runtime",
                                         [GATE_STUB_NO_GC] = "runtime_no_gc",
                                         [GATE_STUB_CIRCUIT] = "circuit"};
const char *const syntax_literal_kinds[] = {
    [GATE_LITERAL_NUMBER] = "number",
    [GATE_LITERAL_STRING] = "string",
    [GATE_LITERAL_BIGINT] = "bigint",
    [GATE_LITERAL_LIST] = "list",
};
const char *const syntax_glue_fields[] = {"runtime_table", "stub_table", "current_frame",
                                          "pending_exception"};

uint32_t *syntax_glue_field(struct glue_layout *layout, uint32_t index)
{
    uint32_t *fields[] = {&layout->runtime_table, &layout->stub_table, &layout->current_frame,
                          &layout->pending_exception};
    return fields[index];
}

gate_linkage syntax_default_linkage(gate_symbol_kind kind)
{
    return kind == GATE_SYMBOL_IMPORT ? GATE_LINKAGE_EXPORT : GATE_LINKAGE_INTERNAL;
}

const char *syntax_alignment_word(const struct module *m, const struct symbol *symbol)
{
    return type_kind(m, symbol->type) == GATE_TYPE_FUNCTION ? "code_align" : "align";
}

/* Statements */

/* One letter for each operand, of which the last also serves any further ones:
 *
 *     T  the stated type   m  its element   r  the circuit's result   b  i1    y  i8
 *     p  ptr               t  tagged        w  intptr                 i  i32   l  i64
 *     *  any scalar        -  no literal
 */
struct form {
    enum stated_type stated;
    const char *operands;
};

static struct form form_of(gate_opcode op)
{
    switch ((enum rule)opcode_table[op].rule) {
    case RULE_NOTHING:
    case RULE_PAUSE:
    case RULE_TRAP:
    case RULE_ARG:
    case RULE_ADDRESS:
    case RULE_MACHINE_POINTER:
    case RULE_PENDING:
    case RULE_CATCH:
    case RULE_CALL:
    case RULE_CALL_STUB:
    case RULE_TAIL_CALL:
        return (struct form){STATES_NOTHING, "-"};
    case RULE_CONST:
    case RULE_SELECTOR:
    case RULE_PLACEHOLDER:
        return (struct form){STATES_RESULT, "-"};
    case RULE_SWITCH:
    case RULE_FREEZE:
    case RULE_OPAQUE:
    case RULE_INT_UNARY:
    case RULE_INT_BINARY:
    case RULE_INT_TERNARY:
    case RULE_BSWAP:
    case RULE_OVERFLOW:
    case RULE_FLOAT_UNARY:
    case RULE_FLOAT_BINARY:
    case RULE_FLOAT_TERNARY:
    case RULE_EQUALITY:
    case RULE_SIGNED_ORDER:
    case RULE_UNSIGNED_ORDER:
    case RULE_FLOAT_COMPARE:
    case RULE_SHUFFLE:
    case RULE_REDUCE:
        return (struct form){STATES_OPERAND, "T"};
    case RULE_WIDEN:
    case RULE_NARROW:
    case RULE_PROMOTE:
    case RULE_DEMOTE:
    case RULE_INT_TO_FLOAT:
    case RULE_FLOAT_TO_INT:
    case RULE_BITCAST:
    case RULE_PTR_TO_INT:
    case RULE_INT_TO_PTR:
    case RULE_SPLAT:
        return (struct form){STATES_CONVERSION, "T"};
    case RULE_POINTER:
    case RULE_PREFETCH:
    case RULE_VA_START:
    case RULE_VA_COPY:
        return (struct form){STATES_NOTHING, "p"};
    case RULE_THROW:
    case RULE_TAGGED_BITS:
    case RULE_IS_KIND:
        return (struct form){STATES_NOTHING, "t"};
    case RULE_WATCH:
    case RULE_FRAME_STATE:
    case RULE_VIRTUAL_OBJECT:
        return (struct form){STATES_NOTHING, "*"};
    case RULE_BRANCH:
    case RULE_TRAP_IF:
    case RULE_GUARD:
        return (struct form){STATES_NOTHING, "b-"};
    case RULE_SLOT:
    case RULE_ELEMENT:
        return (struct form){STATES_PAYLOAD, "pw"};
    case RULE_LOAD:
    case RULE_VA_ARG:
        return (struct form){STATES_RESULT, "pw"};
    case RULE_STORE:
    case RULE_RMW:
        return (struct form){STATES_OPERAND, "pTw"};
    case RULE_CMPXCHG:
        return (struct form){STATES_OPERAND, "pTTw"};
    case RULE_MASKED_LOAD:
    case RULE_GATHER:
        return (struct form){STATES_RESULT, "p-"};
    case RULE_MASKED_STORE:
    case RULE_SCATTER:
        return (struct form){STATES_OPERAND, "pT-"};
    case RULE_SWIZZLE:
    case RULE_COMPRESS:
        return (struct form){STATES_OPERAND, "T-"};
    case RULE_SELECT:
        return (struct form){STATES_OPERAND, "bT"};
    case RULE_EXTRACT:
    case RULE_CRC:
        return (struct form){STATES_OPERAND, "Ti"};
    case RULE_INSERT:
        return (struct form){STATES_OPERAND, "Tmi"};
    case RULE_RETURN:
        return (struct form){STATES_NOTHING, "r"};
    case RULE_ALLOCA:
    case RULE_LOAD_STUB:
        return (struct form){STATES_NOTHING, "w"};
    case RULE_OFFSET:
        return (struct form){STATES_NOTHING, "pw"};
    case RULE_COPY:
        return (struct form){STATES_NOTHING, "ppw"};
    case RULE_FILL:
        return (struct form){STATES_NOTHING, "pyw"};
    case RULE_TAGGED_FROM:
        return (struct form){STATES_NOTHING, "l"};
    }
    __builtin_unreachable();
}

enum stated_type syntax_stated_type(gate_opcode op)
{
    return form_of(op).stated;
}

uint32_t syntax_stated_operand(gate_opcode op)
{
    return strcspn(form_of(op).operands, "T");
}

bool syntax_leads_with_number(gate_opcode op)
{
    enum immediate payload = opcode_table[op].payload;
    return (payload == IMMEDIATE_NUMBER && op != GATE_OP_PREFETCH) || payload == IMMEDIATE_VARIABLE;
}

struct demand syntax_operand_demand(const struct graph *g, gate_opcode op, type_id stated,
                                    uint32_t index)
{
    static const type_id fixed[128] = {['b'] = TYPE_I1,  ['y'] = TYPE_I8,  ['i'] = TYPE_I32,
                                       ['l'] = TYPE_I64, ['p'] = TYPE_PTR, ['t'] = TYPE_TAGGED};
    const char *letters = form_of(op).operands;
    size_t last = strlen(letters) - 1;
    unsigned char letter = letters[index < last ? index : last];
    type_id result = graph_signature(g)->result.type;
    switch (letter) {
    case 'T':
        return (struct demand){stated, .is_exact = true};
    case 'm':
        return (struct demand){.type = type_at(g->module, stated)->element};
    case 'r':
        return (struct demand){result == TYPE_VOID ? TYPE_I64 : result,
                               .is_loose = result == TYPE_VOID};
    case 'w':
        return (struct demand){.type = type_intptr(g->module)};
    case '*':
        return (struct demand){TYPE_I64, .is_loose = true};
    default:
        return (struct demand){.type = fixed[letter]};
    }
}

struct demand syntax_argument_demand(const struct module *m, type_id signature, uint32_t index)
{
    if (index < type_at(m, signature)->count)
        return (struct demand){.type = type_member(m, signature, index)};
    return (struct demand){TYPE_I32, .is_loose = true};
}

/* Floats */

union float_bits {
    float single;
    double twice;
    uint32_t low;
    uint64_t all;
};

/* Makes the thread use the C locale, and returns the one to give to leave_c_locale. */
static locale_t enter_c_locale(struct arena *arena)
{
    locale_t c = newlocale(LC_ALL_MASK, "C", NULL);
    if (!c)
        arena_exhausted(arena);
    return uselocale(c);
}

static void leave_c_locale(locale_t before)
{
    freelocale(uselocale(before));
}

static bool read_float(const char *text, type_id type, uint64_t *bits)
{
    char *end;
    union float_bits value = {.all = 0};
    if (type == TYPE_F32)
        value.single = strtof(text, &end);
    else
        value.twice = strtod(text, &end);
    *bits = type == TYPE_F32 ? value.low : value.all;
    return !*end && (*bits & syntax_infinity(type)) != syntax_infinity(type);
}

bool syntax_read_float(struct arena *arena, const char *text, type_id type, uint64_t *bits)
{
    locale_t before = enter_c_locale(arena);
    bool is_read = read_float(text, type, bits);
    leave_c_locale(before);
    return is_read;
}

void syntax_write_float(struct buffer *out, type_id type, uint64_t bits)
{
    double value = type == TYPE_F32 ? (union float_bits){.low = bits}.single
                                    : (union float_bits){.all = bits}.twice;
    char text[40];
    uint64_t read_back;
    locale_t before = enter_c_locale(out->arena);
    /* %g drops trailing zeros, so the search can start at the digits that always survive. */
    int digits = type == TYPE_F32 ? 6 : 15;
    do
        snprintf(text, sizeof text, "%.*g", digits++, value);
    while (digits <= 17 && !(read_float(text, type, &read_back) && read_back == bits));
    leave_c_locale(before);
    buffer_add_text(out, text);
    buffer_add_text(out, strpbrk(text, ".e") ? "" : ".0");
}

/* Characters */

uint32_t syntax_character(const char *text)
{
    static const uint32_t least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    unsigned char first = *text;
    if (first < 0x80)
        return first >= ' ' && first != 0x7f ? first : 0;
    size_t size = __builtin_clz(~((uint32_t)first << 24));
    if (size < 2 || size > 4)
        return 0;
    uint32_t code = first & (0x7f >> size);
    for (size_t i = 1; i < size; i++) {
        if (!syntax_continues_character(text[i]))
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[size] && code <= 0x10ffff && !is_surrogate ? code : 0;
}

size_t syntax_printable_size(const char *text)
{
    uint32_t code = syntax_character(text);
    return (code > 0) + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

void syntax_add_printable(struct buffer *out, const char *text, size_t size)
{
    for (const char *end = text + size; text < end;) {
        size_t step = *text == '\t' ? 1 : syntax_printable_size(text);
        buffer_append(out, step ? text : "?", step ? step : 1);
        text += step ? step : 1;
    }
}
