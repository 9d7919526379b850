/* What the files that split types share. split.c has the method. */
#ifndef LIBGATE_LOWER_LEGALIZE_SPLIT_H
#define LIBGATE_LOWER_LEGALIZE_SPLIT_H

#include "lower/legalize/rules.h"

struct part {
    type_id type;
    uint32_t offset;
};

typedef VEC(struct part) part_vec;

struct replacement {
    gate_id old;
    gate_id value; /* or 0 for an effect whose value, if any, has only dead users left */
};

struct splitter {
    struct arena *arena;
    struct graph *g;
    struct module *m;
    const struct register_types *registers;
    bool splits_wide;       /* this round is for whatever fits no register, not just aggregates */
    id_vec *lists;          /* by gate id, for the old values whose types are split */
    uint32_t *first_params; /* by old index */
    gate_id result_pointer; /* the argument that says where the result goes, or 0 */
    VEC(struct replacement) replacements;
};

/* split.c */

bool split_applies(const struct splitter *s, type_id type);
part_vec split_type(const struct splitter *s, type_id type);
/* The gates that stand for a value; a value that is not split stands for itself. A vector's are its
 * lanes in order, cut anywhere that leaves each piece aligned to its size. */
id_vec split_pieces(const struct splitter *s, gate_id value);
/* The same, with the types that split_type gives. */
id_vec split_parts(const struct splitter *s, gate_id value);
/* Says what stands for an old gate. An effect leaves its chain. */
void split_define(struct splitter *s, gate_id old, id_vec pieces);
/* Loads the parts of a type, or stores them, just before an effect or an end. */
id_vec split_load(const struct splitter *s, gate_id before, gate_id address, access_id access,
                  type_id type);
void split_store(const struct splitter *s, gate_id before, gate_id address, access_id access,
                 gate_id value);

static inline id_vec list_of(const struct splitter *s, const gate_id *items, uint32_t count)
{
    return (id_vec){arena_copy(s->arena, items, count * sizeof *items), count, count};
}

#define LIST(s, ...)                                                                               \
    list_of(s, (const gate_id[]){__VA_ARGS__}, COUNT_OF(((const gate_id[]){__VA_ARGS__})))

/* idioms.c */

void find_idioms(struct graph *g);

/* split_calls.c */

/* Whether a value of this type is passed as something else. */
bool split_changes_passing(const struct splitter *s, type_id type);
bool split_changes_signature(const struct splitter *s, const struct type *signature);
/* The circuit's new signature. This comes before its arguments are split. */
type_id split_own_signature(struct splitter *s);
void split_argument(struct splitter *s, gate_id id);
void split_call(struct splitter *s, gate_id id);
void split_return(struct splitter *s, gate_id id);

/* split_integers.c */

void split_integer_operation(struct splitter *s, gate_id id);

/* split_vectors.c */

void split_vector_type(const struct splitter *s, part_vec *parts, type_id id, uint32_t offset);
id_vec split_vector_constant(const struct splitter *s, constant_id constant);
/* The pieces of a vector, cut as split_vector_type has it. */
id_vec split_regroup(const struct splitter *s, id_vec pieces, type_id type);
void split_vector_operation(struct splitter *s, gate_id id);

#endif
