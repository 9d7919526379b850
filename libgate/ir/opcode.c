/* The opcode table as data, and the relations between opcodes. */
#include "ir/opcode.h"

#include "base/vec.h"

#include <string.h>

enum {
    FIRST_VALUE_ENTRY = 0,
    FIRST_VALUE_ARM = 1,
    FIRST_VALUE_JOIN = -1,
    FIRST_VALUE_START = 1,
    FIRST_VALUE_EFFECT = 1,
    FIRST_VALUE_REJOIN = -1,
    FIRST_VALUE_END = 2,
    FIRST_VALUE_SELECTOR = 1,
    FIRST_VALUE_PURE = 0,
    FIRST_VALUE_UNIQUE = 0
};

const struct opcode_info opcode_table[OPCODE_LIMIT] = {
#define OP(number, NAME, text, group_, shape_, rule_, flags_, payload_, extra_, effects_,          \
           meaning_)                                                                               \
    [number] = {.name = #text,                                                                     \
                .meaning = (meaning_),                                                             \
                .flags = FLAGS_##flags_,                                                           \
                .group = GROUP_##group_,                                                           \
                .shape = SHAPE_##shape_,                                                           \
                .rule = RULE_##rule_,                                                              \
                .payload = IMMEDIATE_##payload_,                                                   \
                .extra = IMMEDIATE_##extra_,                                                       \
                .effects = EFFECTS_##effects_,                                                     \
                .first_value = FIRST_VALUE_##shape_},
#include "ir/opcodes.def"
#undef OP
};

const char *const flag_names[FLAG_COUNT] = {
    "unchecked", "nsw",  "nuw",      "exact", "inbounds", "nnan",   "ninf",
    "nsz",       "arcp", "contract", "afn",   "reassoc",  "caught",
};

gate_opcode opcode_find(const char *name, size_t size)
{
    for (uint32_t op = 0; size && op < OPCODE_LIMIT; op++) {
        const char *known = opcode_table[op].name;
        if (known && known[0] == name[0] && strlen(known) == size && !memcmp(known, name, size))
            return (gate_opcode)op;
    }
    return GATE_OP_INVALID;
}

/* Float arithmetic is left out: the order of operands decides which NaN comes out. */
bool opcode_is_commutative(gate_opcode op)
{
    static const bool commutes[OPCODE_LIMIT] = {
        [GATE_OP_ADD] = true,           [GATE_OP_MUL] = true,
        [GATE_OP_SMULH] = true,         [GATE_OP_UMULH] = true,
        [GATE_OP_AND] = true,           [GATE_OP_OR] = true,
        [GATE_OP_XOR] = true,           [GATE_OP_SMIN] = true,
        [GATE_OP_SMAX] = true,          [GATE_OP_UMIN] = true,
        [GATE_OP_UMAX] = true,          [GATE_OP_SADD_SAT] = true,
        [GATE_OP_UADD_SAT] = true,      [GATE_OP_SADD_OVERFLOW] = true,
        [GATE_OP_UADD_OVERFLOW] = true, [GATE_OP_SMUL_OVERFLOW] = true,
        [GATE_OP_UMUL_OVERFLOW] = true, [GATE_OP_CLMUL] = true,
        [GATE_OP_CLMULH] = true,
    };
    return commutes[op] || (opcode_table[op].group == GROUP_COMPARE && opcode_swapped(op) == op);
}

static gate_opcode other_of_pair(const gate_opcode (*pairs)[2], size_t count, gate_opcode op)
{
    for (size_t i = 0; i < count; i++) {
        if (pairs[i][0] == op)
            return pairs[i][1];
        if (pairs[i][1] == op)
            return pairs[i][0];
    }
    return op;
}

gate_opcode opcode_negated(gate_opcode op)
{
    static const gate_opcode opposites[][2] = {
        {GATE_OP_EQ, GATE_OP_NE},    {GATE_OP_SLT, GATE_OP_SGE},   {GATE_OP_SLE, GATE_OP_SGT},
        {GATE_OP_ULT, GATE_OP_UGE},  {GATE_OP_ULE, GATE_OP_UGT},   {GATE_OP_FEQ, GATE_OP_FNE},
        {GATE_OP_FLT, GATE_OP_FUGE}, {GATE_OP_FLE, GATE_OP_FUGT},  {GATE_OP_FGT, GATE_OP_FULE},
        {GATE_OP_FGE, GATE_OP_FULT}, {GATE_OP_FORD, GATE_OP_FUNO}, {GATE_OP_FONE, GATE_OP_FUEQ},
    };
    return other_of_pair(opposites, COUNT_OF(opposites), op);
}

gate_opcode opcode_swapped(gate_opcode op)
{
    static const gate_opcode mirrors[][2] = {
        {GATE_OP_SLT, GATE_OP_SGT},   {GATE_OP_SLE, GATE_OP_SGE},   {GATE_OP_ULT, GATE_OP_UGT},
        {GATE_OP_ULE, GATE_OP_UGE},   {GATE_OP_FLT, GATE_OP_FGT},   {GATE_OP_FLE, GATE_OP_FGE},
        {GATE_OP_FULT, GATE_OP_FUGT}, {GATE_OP_FULE, GATE_OP_FUGE},
    };
    return other_of_pair(mirrors, COUNT_OF(mirrors), op);
}
