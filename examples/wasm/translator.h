/* The translator runs a valid function once, on a stack of gates where the machine has values.
 * Locals are the builder's variables, and libgate makes SSA of them:
 *
 *     local.get 0                    %address = zext i32 %0 to i64
 *     i32.load offset=8              %at = offset BASE, %address
 *     local.get 1             =>     %loaded = load i32 %at + 8 align(1) trap(256)
 *     i32.add                        %1 = add i32 %loaded, %1
 *     local.set 1
 *
 * No call of the builder is checked. After a failure NULL flows on, and the compile reports it. */
#ifndef WASM_TRANSLATOR_H
#define WASM_TRANSLATOR_H

#include "instruction.h"
#include "store.h"

/* An operand keeps the view in which it was made, such as CONDITION or F32X4, until an instruction
 * wants another. So a comparison reaches its branch as an i1. */
struct operand {
    gate_ref value;
    enum type type;
};

/* A block, loop or if that has not ended. */
struct block {
    struct signature signature;
    uint32_t height; /* of the stack below its parameters */
    bool is_loop;
    gate_label label;          /* where branches to it go; NULL until there is one */
    gate_var *carried;         /* the values that they take along */
    gate_label otherwise;      /* of an if whose else has not begun */
    struct operand *arguments; /* of such an if */
};

struct translator {
    /* For the module */
    struct instance *instance;
    const struct module *module;
    struct arena arena;
    gate_module *m;
    gate_type types[128];  /* for each enum type */
    gate_type *signatures; /* for each of the module's types, once it is asked for */
    gate_symbol *symbols;  /* for each function that is compiled here */
    struct {
        gate_access memory;   /* the guest's own bytes */
        gate_access guest;    /* the same, by a load or store that may hit a guard page */
        gate_access globals;  /* their values */
        gate_access elements; /* of tables */
        gate_access runtime;  /* sizes and the like, which only calls change */
    } access;

    /* For the function */
    gate_circuit *c;
    struct reader r;
    gate_ref memory_base;
    LIST(gate_var) locals;
    LIST(struct operand) stack;
    LIST(struct block) blocks;
    bool is_reachable;

    /* For the instruction, as its row has them */
    struct instruction instruction;
    gate_opcode operation;
    gate_ref operands[3];
    enum type result;
};

/* A rule builds an instruction from the operands in the translator, and gives its result, if its
 * row has one. */
typedef gate_ref rule(struct translator *t);
#define ROW(code, name, first, second, operands, result, its_rule, operation) rule rule_##its_rule;
#include "instructions.def"

/* translate.c */

/* Builds the body of a function in t->c. */
void translate_function(struct translator *t, uint32_t function);
void push(struct translator *t, enum type type, gate_ref value);
gate_ref pop(struct translator *t, enum type type);
/* An operand in the view that is wanted. */
gate_ref view(struct translator *t, struct operand operand, enum type type);
/* Gives the instruction's position to the gates that follow. Only those that may show in a
 * backtrace need it. */
void locate(struct translator *t);
void trap_if(struct translator *t, gate_ref condition, uint32_t code);

static inline gate_ref integer(struct translator *t, enum type type, int64_t value)
{
    return gate_int(t->c, t->types[type], value);
}

static inline gate_ref pointer(struct translator *t, const void *address)
{
    return integer(t, POINTER, (intptr_t)address);
}

/* A load from so many bytes past an address. */
static inline gate_ref load_at(struct translator *t, enum type type, gate_ref base, size_t offset,
                               gate_access access)
{
    return gate_load_at(t->c, t->types[type], base, integer(t, I64, offset), access);
}

static inline gate_ref store_at(struct translator *t, gate_ref base, size_t offset, gate_ref value,
                                gate_access access)
{
    return gate_store_at(t->c, base, integer(t, I64, offset), value, access);
}

/* numbers.c */

/* Converts a value to the result's type, by the row's operation. */
gate_ref convert(struct translator *t, gate_ref value);

/* control.c */

struct block *open_block(struct translator *t, struct signature signature);

/* calls.c */

gate_type signature_of(struct translator *t, uint32_t type);
/* Returns the values on the top of the stack. */
void return_values(struct translator *t, struct types types);
/* Calls code of one of the module's types with the values on the top of the stack, and pushes its
 * results. */
void call_code(struct translator *t, uint32_t type, gate_ref code);
/* Calls a C function, whose parameters are pointers and uint32_t. */
gate_ref call_c(struct translator *t, enum type result, uintptr_t function,
                const gate_ref *arguments, size_t count);
#define CALL_C(t, result, function, ...)                                                           \
    call_c(t, result, (uintptr_t)(function), (gate_ref[]){__VA_ARGS__},                            \
           COUNT_OF(((gate_ref[]){__VA_ARGS__})))

/* tables.c */

/* The address of a table's element, after a check that traps with this code. */
gate_ref element_address(struct translator *t, uint32_t table_index, gate_ref index, uint32_t code);

#endif
