/* The tables of source ranges, scopes, variables, attributes and literals. */
#include "ir/module.h"

#include <string.h>

source_id source_intern(struct module *m, struct source source)
{
    if (!memcmp(&source, &(struct source){0}, sizeof source))
        return 0;
    return pool_intern(m->arena, &m->sources, &source, sizeof source);
}

struct source source_at(const struct module *m, source_id id)
{
    return id ? *(const struct source *)pool_record(&m->sources, id) : (struct source){0};
}

scope_id scope_add(struct module *m, struct scope scope)
{
    vec_push(m->arena, &m->scopes, scope);
    return m->scopes.count;
}

struct scope *scope_at(const struct module *m, scope_id id)
{
    return &m->scopes.items[id - 1];
}

variable_id variable_add(struct module *m, struct variable variable)
{
    vec_push(m->arena, &m->variables, variable);
    return m->variables.count;
}

struct variable *variable_at(const struct module *m, variable_id id)
{
    return &m->variables.items[id - 1];
}

struct attributes attributes_at(const struct module *m, attributes_id id)
{
    if (!id)
        return (struct attributes){0};
    return (struct attributes){pool_record(&m->attribute_lists, id),
                               pool_size(&m->attribute_lists, id) / sizeof(struct attribute)};
}

attributes_id attributes_with(struct module *m, attributes_id id, name_id key, name_id value)
{
    struct attributes old = attributes_at(m, id);
    struct attribute *items = module_scratch(m, (old.count + 1) * sizeof *items);
    size_t count = 0;
    size_t next = 0;
    while (next < old.count && strcmp(name_text(m, old.items[next].key), name_text(m, key)) < 0)
        items[count++] = old.items[next++];
    if (value)
        items[count++] = (struct attribute){key, value};
    for (; next < old.count; next++)
        if (old.items[next].key != key)
            items[count++] = old.items[next];
    return count ? pool_intern(m->arena, &m->attribute_lists, items, count * sizeof *items) : 0;
}

name_id attributes_get(const struct module *m, attributes_id id, name_id key)
{
    struct attributes list = attributes_at(m, id);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].key == key)
            return list.items[i].value;
    return 0;
}

const char *attributes_find(const struct module *m, attributes_id id, const char *key)
{
    name_id name = id ? pool_find(&m->names, key, strlen(key)) : 0;
    name_id value = name ? attributes_get(m, id, name) : 0;
    return value ? name_text(m, value) : NULL;
}

/* Drops the high bytes of a two's complement number that only repeat its sign. */
static size_t shortest_size(const uint8_t *bytes, size_t size)
{
    while (size > 1 && bytes[size - 1] == (bytes[size - 2] & 0x80 ? 0xff : 0))
        size--;
    return size == 1 && !bytes[0] ? 0 : size;
}

literal_id literal_intern(struct module *m, gate_literal_kind kind, const void *bytes, size_t size)
{
    if (kind == GATE_LITERAL_BIGINT)
        size = shortest_size(bytes, size);
    struct literal *literal = module_scratch(m, sizeof *literal + size);
    *literal = (struct literal){kind, (uint32_t)size};
    if (size)
        memcpy(literal->bytes, bytes, size);
    return pool_intern(m->arena, &m->literals, literal, sizeof *literal + size);
}

const struct literal *literal_at(const struct module *m, literal_id id)
{
    return pool_record(&m->literals, id);
}
