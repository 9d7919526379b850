/* What a front end attaches to circuits: names, source ranges, scopes, attributes and literals.
 * None of it changes what the code computes, and all of it survives cloning and text. Returned
 * strings belong to the module. */
#ifndef GATE_SOURCE_H
#define GATE_SOURCE_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The kinds of literals. */
typedef enum gate_literal_kind {
    GATE_LITERAL_INVALID = 0,
    GATE_LITERAL_NUMBER = 1,
    GATE_LITERAL_STRING = 2,
    GATE_LITERAL_BIGINT = 3,
    GATE_LITERAL_LIST = 4
} gate_literal_kind;

/* The numbers of a source range. Lines and columns count from 1, and 0 is unknown. */
typedef enum gate_source_part {
    GATE_SOURCE_LINE = 0,
    GATE_SOURCE_COLUMN = 1,
    GATE_SOURCE_END_LINE = 2,
    GATE_SOURCE_END_COLUMN = 3
} gate_source_part;

/* Sets the position that new gates get, and that errors name. The first one that is set is also the
 * circuit's own. */
GATE_API bool gate_source_set(gate_circuit *c, const char *file, uint32_t line, uint32_t column);
/* The same for a range. */
GATE_API bool gate_source_set_range(gate_circuit *c, const char *file, uint32_t line,
                                    uint32_t column, uint32_t end_line, uint32_t end_column);
/* The file of a gate's source range; "" if it has none. */
GATE_API const char *gate_ref_source_file(gate_circuit *c, gate_ref ref);
/* One number of a gate's source range. */
GATE_API uint32_t gate_ref_source(gate_circuit *c, gate_ref ref, gate_source_part part);

/* Opens a scope inside the current one, at the current position. New gates and declared variables
 * belong to it until gate_scope_end. */
GATE_API gate_scope gate_scope_begin(gate_circuit *c);
/* Goes back to the scope around the current one. */
GATE_API bool gate_scope_end(gate_circuit *c);
/* Makes a scope that was begun earlier the current one again. */
GATE_API bool gate_scope_resume(gate_circuit *c, gate_scope scope);
/* The scope that a gate belongs to. NULL, without an error, for the circuit's outermost. */
GATE_API gate_scope gate_ref_scope(gate_circuit *c, gate_ref ref);
/* The scope around this one. NULL, without an error, for the circuit's outermost. */
GATE_API gate_scope gate_scope_parent(gate_circuit *c, gate_scope scope);
/* Shows a named variable to debuggers from here on, in the current scope. */
GATE_API bool gate_var_declare(gate_circuit *c, gate_var var);

/* Names a gate, for text, pictures and messages. Equal pure gates are one, and so have one name. */
GATE_API bool gate_ref_set_name(gate_circuit *c, gate_ref ref, const char *name);
/* A gate's name; "" if it has none. */
GATE_API const char *gate_ref_name(gate_circuit *c, gate_ref ref);
/* Names a parameter. */
GATE_API bool gate_param_set_name(gate_circuit *c, uint32_t index, const char *name);
/* A parameter's name; "" if it has none. */
GATE_API const char *gate_param_name(gate_circuit *c, uint32_t index);

/* Sets an attribute of a symbol, a circuit's included. An empty value removes it. */
GATE_API bool gate_symbol_set_attribute(gate_module *m, gate_symbol symbol, const char *key,
                                        const char *value);
/* An attribute of a symbol; "" if it has none. */
GATE_API const char *gate_symbol_attribute(gate_module *m, gate_symbol symbol, const char *key);
/* One of a symbol's keys, in the order of their bytes. NULL, without an error, past the last. */
GATE_API const char *gate_symbol_attribute_key(gate_module *m, gate_symbol symbol, size_t position);
/* Sets an attribute of a parameter. An empty value removes it. */
GATE_API bool gate_param_set_attribute(gate_circuit *c, uint32_t index, const char *key,
                                       const char *value);
/* An attribute of a parameter; "" if it has none. */
GATE_API const char *gate_param_attribute(gate_circuit *c, uint32_t index, const char *key);
/* One of a parameter's keys, as for a symbol. */
GATE_API const char *gate_param_attribute_key(gate_circuit *c, uint32_t index, size_t position);
/* Sets an attribute of an effect or of a block's end. An empty value removes it. */
GATE_API bool gate_ref_set_attribute(gate_circuit *c, gate_ref ref, const char *key,
                                     const char *value);
/* An attribute of a gate; "" if it has none. */
GATE_API const char *gate_ref_attribute(gate_circuit *c, gate_ref ref, const char *key);
/* One of a gate's keys, as for a symbol. */
GATE_API const char *gate_ref_attribute_key(gate_circuit *c, gate_ref ref, size_t position);
/* Sets an attribute of a variable, which this declares. An empty value removes it. */
GATE_API bool gate_var_set_attribute(gate_circuit *c, gate_var var, const char *key,
                                     const char *value);
/* How many declared variables a circuit has. They outlast its builder, in the order declared. */
GATE_API size_t gate_declared_count(gate_circuit *c);
/* The name of a declared variable. */
GATE_API const char *gate_declared_name(gate_circuit *c, size_t index);
/* An attribute of a declared variable; "" if it has none. */
GATE_API const char *gate_declared_attribute(gate_circuit *c, size_t index, const char *key);
/* One of a declared variable's keys, as for a symbol. */
GATE_API const char *gate_declared_attribute_key(gate_circuit *c, size_t index, size_t position);

/* The literal number with these f64 bits. Literals are uniqued, and numbered from 0 as they come.
 */
GATE_API gate_literal gate_literal_number_bits(gate_module *m, uint64_t bits);
/* The literal number with this value's bits: 0.0 and -0.0 are two literals. */
GATE_API gate_literal gate_literal_number(gate_module *m, double value);
/* The literal string with these bytes. */
GATE_API gate_literal gate_literal_string(gate_module *m, const void *bytes, size_t size);
/* The literal big integer with these bytes, in little-endian two's complement. */
GATE_API gate_literal gate_literal_bigint(gate_module *m, const void *bytes, size_t size);
/* The literal list of these literals. */
GATE_API gate_literal gate_literal_list(gate_module *m, const gate_literal *items, size_t count);
/* How many literals a module has. */
GATE_API size_t gate_module_literal_count(gate_module *m);
/* The literal with this number. */
GATE_API gate_literal gate_module_literal(gate_module *m, size_t index);
/* A literal's number. */
GATE_API size_t gate_literal_index(gate_module *m, gate_literal literal);
/* A literal's kind. */
GATE_API gate_literal_kind gate_literal_get_kind(gate_module *m, gate_literal literal);
/* How many items a list has, or how many bytes another literal has. */
GATE_API size_t gate_literal_size(gate_module *m, gate_literal literal);
/* The gate_literal_size bytes of a literal that is no list, and a zero after them. A number's are
 * its little-endian bits. */
GATE_API const void *gate_literal_bytes(gate_module *m, gate_literal literal);
/* An item of a list. */
GATE_API gate_literal gate_literal_item(gate_module *m, gate_literal list, size_t index);

#ifdef __cplusplus
}
#endif

#endif
