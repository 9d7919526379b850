/* Names, attributes and ranges are interned anew. Scopes and variables have identity, so each is
 * copied once. */
#include "ir/remap.h"

name_id remap_name(struct remap *r, name_id name)
{
    return r->to == r->from ? name : name_intern(r->to, name_text(r->from, name));
}

attributes_id remap_attributes(struct remap *r, attributes_id attributes)
{
    if (r->to == r->from)
        return attributes;
    struct attributes list = attributes_at(r->from, attributes);
    attributes_id copy = 0;
    for (size_t i = 0; i < list.count; i++) {
        name_id key = remap_name(r, list.items[i].key);
        copy = attributes_with(r->to, copy, key, remap_name(r, list.items[i].value));
    }
    return copy;
}

static source_id source_in(struct remap *r, source_id id, scope_id scope)
{
    struct source source = source_at(r->from, id);
    source.file = remap_name(r, source.file);
    source.scope = scope;
    return source_intern(r->to, source);
}

static scope_id remap_scope(struct remap *r, scope_id id)
{
    id_vec missing = {0};
    for (; id && !map_get(&r->scopes, id); id = scope_at(r->from, id)->parent)
        vec_push(r->arena, &missing, id);
    scope_id copy = id ? (scope_id)map_get(&r->scopes, id) : r->outermost;
    while (missing.count) {
        id = vec_pop(&missing);
        source_id source = source_in(r, scope_at(r->from, id)->source, copy);
        copy = scope_add(
            r->to, (struct scope){copy, source, remap_name(r, scope_at(r->from, id)->inlined)});
        map_put(r->arena, &r->scopes, id, copy);
    }
    return copy;
}

source_id remap_source(struct remap *r, source_id source)
{
    scope_id scope = r->flattens ? 0 : source_at(r->from, source).scope;
    return source_in(r, source, remap_scope(r, scope));
}

struct gate_note remap_note(struct remap *r, struct gate_note note)
{
    note.name = remap_name(r, note.name);
    note.source = note.source ? remap_source(r, note.source) : 0;
    note.attributes = remap_attributes(r, note.attributes);
    return note;
}

variable_id remap_variable(struct remap *r, struct graph *g, variable_id variable, type_id type)
{
    variable_id id = (variable_id)map_get(&r->variables, variable);
    if (id)
        return id;
    struct variable copy = *variable_at(r->from, variable);
    copy.name = remap_name(r, copy.name);
    copy.type = type;
    copy.source = remap_source(r, copy.source);
    copy.attributes = remap_attributes(r, copy.attributes);
    id = variable_add(r->to, copy);
    map_put(r->arena, &r->variables, variable, id);
    vec_push(g->arena, &g->variables, id);
    return id;
}
