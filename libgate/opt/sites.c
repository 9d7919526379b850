/* Site numbers. A circuit's collecting calls are counted from 1 in the order of its blocks, and
 * its guards share the next number, for their call of the deoptimiser. Passes delete, move and
 * inline calls, so the numbers are pinned to them as attributes before any pass runs:
 *
 *     func @inner:             func @outer:
 *         call_stub a    =>        call_stub c    counted_site 1
 *         call_stub b              call_stub a    counted_site 1, inlined_at 2
 *     func @outer:                 call_stub b    counted_site 2, inlined_at 2
 *         call_stub c
 *         call @inner
 *
 * Attributes survive cloning and text, so a module that was optimised in place shows the same. */
#include "opt/sites.h"

#include "analysis/cfg.h"
#include "base/buffer.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/query.h"
#include "opt/pass.h"

static void set_attribute(struct graph *g, gate_id id, const char *key, const char *text)
{
    struct module *m = g->module;
    struct gate_note *note = graph_edit_note(g, id);
    note->attributes =
        attributes_with(m, note->attributes, name_intern(m, key), text ? name_intern(m, text) : 0);
}

struct site {
    gate_id gate;
    uint32_t number;
};

typedef VEC(struct site) site_vec;

static site_vec count_sites(struct arena *arena, const struct graph *g)
{
    site_vec sites = {0};
    uint32_t next = 1;
    const struct cfg *cfg = cfg_build(arena, g);
    for (block_id b = 0; b < cfg->count; b++)
        for (gate_id id = control_start(g, cfg->blocks[b].head); id != cfg->blocks[b].end;
             id = chain_next(g, id))
            if (query_is_collecting_call(g, id))
                vec_push(arena, &sites, (struct site){id, next++});
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_GUARD)
            vec_push(arena, &sites, (struct site){id, next});
    }
    return sites;
}

static bool is_site(const struct graph *g, gate_id id)
{
    return query_is_collecting_call(g, id) || graph_op(g, id) == GATE_OP_GUARD;
}

static bool lacks_number(const struct graph *g, gate_id id)
{
    return is_site(g, id) && !vm_attribute(g, id, VM_COUNTED_ATTRIBUTE) &&
           !vm_attribute(g, id, VM_SITE_ATTRIBUTE);
}

static bool is_pinned(const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (lacks_number(g, id))
            return false;
    }
    return true;
}

bool sites_pin(struct arena *arena, struct graph *g)
{
    if (!g->vm.glue || is_pinned(g))
        return false;
    site_vec sites = count_sites(arena, g);
    for (uint32_t i = 0; i < sites.count; i++)
        if (lacks_number(g, sites.items[i].gate))
            set_attribute(g, sites.items[i].gate, VM_COUNTED_ATTRIBUTE,
                          arena_format(arena, "%u", sites.items[i].number));
    return true;
}

bool pin_sites(struct pass *pass)
{
    return sites_pin(pass->arena, pass->graph);
}

/* Takes off the numbers that counting would give again. */
bool unpin_sites(struct pass *pass)
{
    struct graph *g = pass->graph;
    site_vec sites = count_sites(pass->arena, g);
    for (uint32_t i = 0; i < sites.count; i++) {
        struct site site = sites.items[i];
        uint32_t number = 0;
        if (vm_read_site(g, site.gate, &number) && number == site.number)
            set_attribute(g, site.gate, VM_COUNTED_ATTRIBUTE, NULL);
    }
    return sites.count;
}

id_vec sites_of_call(struct arena *arena, const struct graph *g, gate_id call)
{
    id_vec sites = {0};
    if (!is_site(g, call))
        return sites;
    vec_push(arena, &sites, 0);
    vm_read_site(g, call, sites.items);
    vm_read_inlined_at(arena, g, call, &sites);
    return sites;
}

void sites_inherit(struct arena *arena, struct graph *g, gate_id first, const id_vec *outer)
{
    if (!outer->count)
        return;
    struct buffer list = {.arena = arena};
    for (uint32_t i = 0; i < outer->count; i++)
        buffer_format(&list, i ? " %u" : "%u", outer->items[i]);
    for (gate_id id = first; id < graph_bound(g); id++) {
        if (!is_site(g, id))
            continue;
        const char *inner = vm_attribute(g, id, VM_INLINED_ATTRIBUTE);
        set_attribute(g, id, VM_INLINED_ATTRIBUTE,
                      inner ? arena_format(arena, "%s %s", inner, list.bytes) : list.bytes);
    }
}

bool sites_is_unrecorded_call(const struct graph *g, gate_id id)
{
    const struct module *m = g->module;
    if (graph_shape(g, id) != SHAPE_EFFECT || !query_signature(g, id) ||
        query_is_collecting_call(g, id))
        return false;
    if (graph_op(g, id) == GATE_OP_CALL_STUB)
        return !stub_at(m, graph_gate(g, id)->payload)->unread;
    symbol_id callee = query_callee(g, id);
    return !callee || !(symbol_at(m, callee)->flags & GATE_SYMBOL_READNONE);
}

bool sites_has_unrecorded_call(const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (sites_is_unrecorded_call(g, id))
            return true;
    }
    return false;
}
