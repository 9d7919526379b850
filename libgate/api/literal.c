/* The exports of <gate/source.h> that deal with literals. */
#include "api/boundary.h"

#include <gate/source.h>
#include <string.h>

static literal_id literal_of(gate_module *m, gate_literal literal)
{
    return handle_of_module(m, literal, HANDLE_LITERAL, pool_count(&m->ir->literals));
}

static gate_literal intern(gate_module *m, gate_literal_kind kind, const void *bytes, size_t size)
{
    if (!boundary_check_array(m, bytes, size, LIMIT_OBJECT))
        return NULL;
    return handle_make(m->tag, HANDLE_LITERAL, literal_intern(m->ir, kind, bytes, size));
}

/* All zero, with an error, for a bad handle. */
static const struct literal *read_literal(gate_module *m, gate_literal literal)
{
    static const struct literal none;
    literal_id id = literal_of(m, literal);
    return id ? literal_at(m->ir, id) : &none;
}

gate_literal gate_literal_number_bits(gate_module *m, uint64_t bits)
{
    ENTER_MODULE(m, NULL);
    return intern(m, GATE_LITERAL_NUMBER, &bits, sizeof bits);
}

gate_literal gate_literal_number(gate_module *m, double value)
{
    ENTER_MODULE(m, NULL);
    return intern(m, GATE_LITERAL_NUMBER, &value, sizeof value);
}

gate_literal gate_literal_string(gate_module *m, const void *bytes, size_t size)
{
    ENTER_MODULE(m, NULL);
    return intern(m, GATE_LITERAL_STRING, bytes, size);
}

gate_literal gate_literal_bigint(gate_module *m, const void *bytes, size_t size)
{
    ENTER_MODULE(m, NULL);
    return intern(m, GATE_LITERAL_BIGINT, bytes, size);
}

gate_literal gate_literal_list(gate_module *m, const gate_literal *items, size_t count)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_array(m, items, count, LIMIT_OBJECT / sizeof(literal_id)))
        return NULL;
    literal_id *ids = boundary_ids(m, count);
    for (size_t i = 0; i < count; i++) {
        ids[i] = literal_of(m, items[i]);
        if (!ids[i])
            return NULL;
    }
    return intern(m, GATE_LITERAL_LIST, ids, count * sizeof *ids);
}

size_t gate_module_literal_count(gate_module *m)
{
    ENTER_MODULE(m, 0);
    return pool_count(&m->ir->literals);
}

gate_literal gate_module_literal(gate_module *m, size_t index)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_index(m, "literal", index, pool_count(&m->ir->literals)))
        return NULL;
    return handle_make(m->tag, HANDLE_LITERAL, (literal_id)index + 1);
}

size_t gate_literal_index(gate_module *m, gate_literal literal)
{
    ENTER_MODULE(m, 0);
    literal_id id = literal_of(m, literal);
    return id ? id - 1 : 0;
}

gate_literal_kind gate_literal_get_kind(gate_module *m, gate_literal literal)
{
    ENTER_MODULE(m, GATE_LITERAL_INVALID);
    return (gate_literal_kind)read_literal(m, literal)->kind;
}

size_t gate_literal_size(gate_module *m, gate_literal literal)
{
    ENTER_MODULE(m, 0);
    const struct literal *read = read_literal(m, literal);
    return read->kind == GATE_LITERAL_LIST ? read->size / sizeof(literal_id) : read->size;
}

const void *gate_literal_bytes(gate_module *m, gate_literal literal)
{
    ENTER_MODULE(m, NULL);
    const struct literal *read = read_literal(m, literal);
    if (read->kind != GATE_LITERAL_INVALID && read->kind != GATE_LITERAL_LIST)
        return read->bytes;
    boundary_fail(m, GATE_ERROR_TYPE, "a list has items, not bytes");
    return NULL;
}

gate_literal gate_literal_item(gate_module *m, gate_literal list, size_t index)
{
    ENTER_MODULE(m, NULL);
    const struct literal *read = read_literal(m, list);
    literal_id item;
    size_t count = read->kind == GATE_LITERAL_LIST ? read->size / sizeof item : 0;
    if (!boundary_check_index(m, "item", index, count))
        return NULL;
    memcpy(&item, read->bytes + index * sizeof item, sizeof item);
    return handle_make(m->tag, HANDLE_LITERAL, item);
}
