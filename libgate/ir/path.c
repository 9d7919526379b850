/* What each index of an `element` adds to the address. */
#include "ir/path.h"

#include "ir/query.h"

bool path_step(struct path *path, gate_id index, int128 *bytes)
{
    const struct module *m = path->graph->module;
    uint128 bits = 0;
    bool is_constant = query_bits(path->graph, index, &bits);
    if (path->has_begun && type_kind(m, path->type) == GATE_TYPE_STRUCT) {
        *bytes = type_offset(m, path->type, (uint32_t)bits);
        path->type = type_member(m, path->type, (uint32_t)bits);
        return true;
    }
    if (path->has_begun)
        path->type = type_at(m, path->type)->element;
    path->has_begun = true;
    uint32_t width = type_at(m, graph_type(path->graph, index))->bits;
    *bytes = bits_signed(bits, width) * type_at(m, path->type)->size;
    return is_constant;
}
