/* The columns of the opcode table, opcodes.def. */
#ifndef LIBGATE_IR_OPCODE_H
#define LIBGATE_IR_OPCODE_H

#include <gate/opcodes.h>

/* A gate's part in the graph, which fixes its state and depend inputs. Values follow those.
 *
 * A block is a head, the start of its depend chain, the effects on that chain, and an end:
 *
 *     head  <-state-  start  <-depend-  effect  <-depend-  ...  <-depend-  end  -state->  head
 *
 * A branch or switch is used by its arms, and a jump (`block`, `loop_back`) by one join. So no edge
 * between blocks is critical. */
enum shape {
    SHAPE_ENTRY,    /* head: no inputs */
    SHAPE_ARM,      /* head: state (a branch or switch) */
    SHAPE_JOIN,     /* head: any number of states (jumps) */
    SHAPE_START,    /* state (its head) */
    SHAPE_EFFECT,   /* depend, values */
    SHAPE_REJOIN,   /* any number of depends */
    SHAPE_END,      /* state (its head), depend, values */
    SHAPE_SELECTOR, /* state (a join), one value for each input of the join */
    SHAPE_PURE,     /* values; shared by hash consing */
    SHAPE_UNIQUE,   /* no inputs; floats, but is never shared */
};

/* Which values an opcode takes and gives. T is the gate's own type, which the maker must state. A
 * memory access takes a ptr as its base, or a tagged base and, as one more, last value, an offset.
 * Indices and offsets are integers of any width up to 64. */
enum rule {
    RULE_NOTHING,
    RULE_BRANCH,    /* i1 */
    RULE_SWITCH,    /* integer */
    RULE_RETURN,    /* [result] */
    RULE_TAIL_CALL, /* callee, arguments */
    RULE_THROW,     /* tagged */
    RULE_TRAP,
    RULE_TRAP_IF, /* i1 */
    RULE_ARG,
    RULE_CONST,
    RULE_ADDRESS,
    RULE_SELECTOR, /* T... -> T */
    RULE_SELECT,   /* condition, a, b */
    RULE_FREEZE,
    RULE_OPAQUE,      /* [scalar] */
    RULE_PLACEHOLDER, /* -> T; void stands for a state or depend */
    RULE_WATCH,
    RULE_INT_UNARY,
    RULE_INT_BINARY,
    RULE_INT_TERNARY,
    RULE_BSWAP,
    RULE_CRC,      /* i8, i16, i32 or i64; i32 -> i32 */
    RULE_OVERFLOW, /* a, b -> {result, i1}, or for vectors {result, vector of i1} */
    RULE_FLOAT_UNARY,
    RULE_FLOAT_BINARY,
    RULE_FLOAT_TERNARY,
    RULE_EQUALITY,       /* integers, ptr or tagged */
    RULE_SIGNED_ORDER,   /* integers */
    RULE_UNSIGNED_ORDER, /* integers or ptr */
    RULE_FLOAT_COMPARE,
    RULE_WIDEN, /* this and the next eight: value -> T */
    RULE_NARROW,
    RULE_PROMOTE,
    RULE_DEMOTE,
    RULE_INT_TO_FLOAT,
    RULE_FLOAT_TO_INT,
    RULE_BITCAST,
    RULE_PTR_TO_INT,
    RULE_INT_TO_PTR,
    RULE_SLOT,
    RULE_ALLOCA,          /* size -> ptr; by default aligned as the stack is */
    RULE_MACHINE_POINTER, /* -> ptr */
    RULE_POINTER,         /* ptr */
    RULE_OFFSET,          /* ptr, bytes */
    RULE_ELEMENT,         /* ptr, indices */
    RULE_LOAD,            /* base -> T */
    RULE_STORE,           /* base, value */
    RULE_COPY,            /* to, from, i32 or i64 length; the payload describes `to` */
    RULE_FILL,            /* to, i8, length */
    RULE_RMW,             /* base, value -> old */
    RULE_CMPXCHG,         /* base, expected, new -> old */
    RULE_PREFETCH,        /* ptr */
    RULE_MASKED_LOAD,     /* ptr, mask -> T */
    RULE_MASKED_STORE,    /* ptr, value, mask */
    RULE_GATHER,          /* ptr, offsets, mask -> T */
    RULE_SCATTER,         /* ptr, value, offsets, mask */
    RULE_PAUSE,
    RULE_EXTRACT, /* whole, index */
    RULE_INSERT,  /* whole, member, index */
    RULE_SPLAT,   /* scalar -> T */
    RULE_SHUFFLE, /* a, b */
    RULE_REDUCE,
    RULE_SWIZZLE,  /* vector, indices of the same shape */
    RULE_COMPRESS, /* vector, mask */
    RULE_CALL,     /* callee, arguments */
    RULE_VA_START,
    RULE_VA_ARG, /* ptr -> T */
    RULE_VA_COPY,
    RULE_CALL_STUB,   /* arguments */
    RULE_GUARD,       /* i1, frame_state */
    RULE_FRAME_STATE, /* [frame_state], scalars and virtual objects -> void */
    RULE_VIRTUAL_OBJECT,
    RULE_TAGGED_BITS,
    RULE_TAGGED_FROM,
    RULE_IS_KIND,
    RULE_PENDING,
    RULE_CATCH,
    RULE_LOAD_STUB, /* index -> ptr */
};

/* What a gate's `payload` or `extra` word holds. */
enum immediate {
    IMMEDIATE_NONE,
    IMMEDIATE_NUMBER,
    IMMEDIATE_WEIGHT, /* relative to the other arms; 0 if unknown */
    IMMEDIATE_ALIGNMENT,
    IMMEDIATE_TYPE,
    IMMEDIATE_CONSTANT,
    IMMEDIATE_SYMBOL,
    IMMEDIATE_ACCESS,
    IMMEDIATE_ORDERING,
    IMMEDIATE_RMW,
    IMMEDIATE_OPCODE,
    IMMEDIATE_VARIABLE,
    IMMEDIATE_STUB,
    IMMEDIATE_KINDS,
};

/* The sets of gate_flag that opcodes allow. */
enum {
    FLAGS_NONE = 0,
    FLAGS_UNCHECKED = GATE_FLAG_UNCHECKED,
    FLAGS_NSW = GATE_FLAG_NSW,
    FLAGS_WRAP = GATE_FLAG_NSW | GATE_FLAG_NUW,
    FLAGS_SHIFT = FLAGS_WRAP | GATE_FLAG_UNCHECKED,
    FLAGS_EXACT = GATE_FLAG_EXACT | GATE_FLAG_UNCHECKED,
    FLAGS_INBOUNDS = GATE_FLAG_INBOUNDS,
    FLAGS_FAST = GATE_FLAG_FAST_MATH,
    FLAGS_CAUGHT = GATE_FLAG_CAUGHT,
    /* Only lowering sets this, on a call, whose `extra` is then the call-site id. */
    FLAG_STATEPOINT = 1 << 30,
    /* Only lowering sets this, on a slot whose address the user's gates never see; and on a
     * selector whose operands are one tagged value, before and after collections. */
    FLAG_TEMPORARY = 1 << 29,
    /* Only legalize_types sets this. In place of a vector of i1, the gate has integer lanes that
     * are all ones or all zeros. A comparison gives them, a `select` takes them, each as wide as
     * its other lanes, and a `bitcast` makes the low bits of an i32 of them. */
    FLAG_LANE_MASKS = 1 << 28,
    /* Only legalize_types sets this, on a gate that stands for a pattern of
     * lower/legalize/idioms.c, or for a `cmpxchg` of two words. */
    FLAG_IDIOM = 1 << 27,
    /* Only lowering sets this, on a call of the trap helper that passes it a source position. */
    FLAG_PASSES_POSITION = 1 << 20,
    /* Only lowering sets this, on an `opaque` that ends a guard's exit. It stores its operands from
     * the second on, as words, at the first. */
    FLAG_CAPTURE = 1 << 23,
    /* Only lowering sets this, on a `frame_address`. It gives the canary of the stack protector
     * instead, on a target that keeps that with the thread. */
    FLAG_CANARY = 1 << 22,
};

/* The sets of gate_effect that opcodes have at most; query_effects knows a gate's own. */
enum {
    EFFECTS_NONE = 0,
    EFFECTS_READS = GATE_EFFECT_READS,
    EFFECTS_WRITES = GATE_EFFECT_WRITES,
    EFFECTS_UPDATES = GATE_EFFECT_READS | GATE_EFFECT_WRITES,
    EFFECTS_ACQUIRES = GATE_EFFECT_READS | GATE_EFFECT_UNKNOWN,
    EFFECTS_TRAPS = GATE_EFFECT_TRAPS,
    EFFECTS_EXITS = GATE_EFFECT_READS | GATE_EFFECT_TRAPS,
    EFFECTS_UNKNOWN = EFFECTS_UPDATES | GATE_EFFECT_TRAPS | GATE_EFFECT_UNKNOWN,
};

enum group {
    GROUP_STATE,
    GROUP_DEPEND,
    GROUP_VALUES,
    GROUP_INTEGER,
    GROUP_CHECKED,
    GROUP_FLOAT,
    GROUP_COMPARE,
    GROUP_CONVERT,
    GROUP_MEMORY,
    GROUP_AGGREGATE,
    GROUP_CALL,
    GROUP_RUNTIME,
};

struct opcode_info {
    const char *name; /* NULL where a number is unused */
    const char *meaning;
    uint32_t flags;
    uint8_t group;
    uint8_t shape;
    uint8_t rule;
    uint8_t payload; /* enum immediate */
    uint8_t extra;   /* enum immediate */
    uint8_t effects;
    int8_t first_value; /* how many inputs come before the values; -1 for all of them */
};

enum {
    OPCODE_LIMIT = 256,
    FLAG_COUNT = 13
};

extern const struct opcode_info opcode_table[OPCODE_LIMIT];
/* The name in text of the gate_flag 1 << i. */
extern const char *const flag_names[FLAG_COUNT];

/* GATE_OP_INVALID if no opcode has the name. */
gate_opcode opcode_find(const char *name, size_t size);
bool opcode_is_commutative(gate_opcode op);
/* The comparison that gives the opposite answer, NaN included. */
gate_opcode opcode_negated(gate_opcode op);
/* The comparison that gives the same answer with its operands exchanged. */
gate_opcode opcode_swapped(gate_opcode op);

static inline bool opcode_is_valid(uint32_t op)
{
    return op < OPCODE_LIMIT && opcode_table[op].name;
}

static inline enum shape opcode_shape(gate_opcode op)
{
    return (enum shape)opcode_table[op].shape;
}

static inline bool opcode_is_head(gate_opcode op)
{
    return op != GATE_OP_INVALID && opcode_shape(op) <= SHAPE_JOIN;
}

static inline bool opcode_is_jump(gate_opcode op)
{
    return op == GATE_OP_BLOCK || op == GATE_OP_LOOP_BACK;
}

/* Whether the scheduler chooses the gate's block. */
static inline bool opcode_floats(gate_opcode op)
{
    return opcode_shape(op) >= SHAPE_PURE;
}

/* The index of the first value among `count` inputs. */
static inline uint32_t opcode_first_value(gate_opcode op, uint32_t count)
{
    return opcode_table[op].first_value < 0 ? count : (uint32_t)opcode_table[op].first_value;
}

#endif
