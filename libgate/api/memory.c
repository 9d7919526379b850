/* The exports of <gate/memory.h>. */
#include "api/boundary.h"
#include "api/construct.h"
#include "ir/make.h"
#include "ir/typing.h"

#include <gate/memory.h>

gate_region gate_region_get(gate_module *m, const char *name)
{
    ENTER_MODULE(m, NULL);
    if (!boundary_check_name(m, name))
        return NULL;
    uint64_t bit = *name ? access_region(m->ir, name_intern(m->ir, name))
                         : boundary_fail(m, GATE_ERROR_ARGUMENT, "a region needs a name");
    return handle_make(m->tag, HANDLE_REGION, (uint32_t)__builtin_ffsll((long long)bit));
}

/* The plain description, with an error, for a bad handle. */
static bool read_access(gate_module *m, gate_access access, struct access *read)
{
    access_id id;
    bool is_valid = access_of(m, access, &id);
    *read = access_at(m->ir, id);
    return is_valid;
}

static gate_access intern(gate_module *m, struct access access)
{
    return access_check(m->ir, access) ? access_handle(m, access_intern(m->ir, access)) : NULL;
}

gate_access gate_access_plain(gate_module *m)
{
    ENTER_MODULE(m, NULL);
    return access_handle(m, 0);
}

gate_access gate_access_with_alignment(gate_module *m, gate_access access, uint32_t alignment)
{
    ENTER_MODULE(m, NULL);
    struct access changed;
    if (!read_access(m, access, &changed))
        return NULL;
    changed.alignment = alignment;
    return intern(m, changed);
}

gate_access gate_access_with_volatile(gate_module *m, gate_access access, bool is_volatile)
{
    ENTER_MODULE(m, NULL);
    struct access changed;
    if (!read_access(m, access, &changed))
        return NULL;
    changed.is_volatile = is_volatile;
    return intern(m, changed);
}

gate_access gate_access_with_ordering(gate_module *m, gate_access access, gate_ordering ordering)
{
    ENTER_MODULE(m, NULL);
    struct access changed;
    if (!read_access(m, access, &changed))
        return NULL;
    changed.ordering = ordering;
    return intern(m, changed);
}

gate_access gate_access_with_invariant(gate_module *m, gate_access access, bool is_invariant)
{
    ENTER_MODULE(m, NULL);
    struct access changed;
    if (!read_access(m, access, &changed))
        return NULL;
    changed.is_invariant = is_invariant;
    return intern(m, changed);
}

gate_access gate_access_with_region(gate_module *m, gate_access access, gate_region region)
{
    ENTER_MODULE(m, NULL);
    struct access changed;
    if (!read_access(m, access, &changed))
        return NULL;
    uint32_t number = handle_of_module(m, region, HANDLE_REGION, m->ir->regions.count);
    if (!number)
        return NULL;
    changed.regions |= UINT64_C(1) << (number - 1);
    return intern(m, changed);
}

gate_access gate_access_with_trap(gate_module *m, gate_access access, uint32_t code)
{
    ENTER_MODULE(m, NULL);
    struct access changed;
    if (!read_access(m, access, &changed))
        return NULL;
    changed.trap = code;
    return intern(m, changed);
}

uint32_t gate_access_trap(gate_module *m, gate_access access)
{
    ENTER_MODULE(m, 0);
    struct access read;
    return read_access(m, access, &read) ? read.trap : 0;
}

uint32_t gate_access_alignment(gate_module *m, gate_access access)
{
    ENTER_MODULE(m, 0);
    struct access read;
    return read_access(m, access, &read) ? read.alignment : 0;
}

bool gate_access_is_volatile(gate_module *m, gate_access access)
{
    ENTER_MODULE(m, false);
    struct access read;
    return read_access(m, access, &read) && read.is_volatile;
}

gate_ordering gate_access_ordering(gate_module *m, gate_access access)
{
    ENTER_MODULE(m, GATE_ORDERING_NONE);
    struct access read;
    return read_access(m, access, &read) ? (gate_ordering)read.ordering : GATE_ORDERING_NONE;
}

bool gate_access_may_alias(gate_module *m, gate_access a, gate_access b)
{
    ENTER_MODULE(m, false);
    struct access first;
    struct access second;
    return read_access(m, a, &first) && read_access(m, b, &second) &&
           access_may_alias(first, second);
}

gate_ref gate_slot(gate_circuit *c, gate_type type, uint32_t alignment)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_slot(c->graph, type_of(c->module, type), alignment));
}

gate_ref gate_alloca(gate_circuit *c, gate_ref size, uint32_t alignment)
{
    ENTER_CIRCUIT(c, NULL);
    return circuit_add(c,
                       &(struct spec){GATE_OP_ALLOCA, .extra = alignment, INPUTS(ref_of(c, size))});
}

gate_ref gate_element(gate_circuit *c, gate_type type, gate_ref pointer, const gate_ref *items,
                      size_t count, uint64_t flags)
{
    ENTER_CIRCUIT(c, NULL);
    type_id whole = type_of(c->module, type);
    gate_id base = ref_of(c, pointer);
    gate_id *inputs = refs_of(c, 1, items, count);
    if (!whole || !inputs || !circuit_check_flags(c, flags))
        return NULL;
    inputs[0] = base;
    return circuit_add(c,
                       &(struct spec){GATE_OP_ELEMENT, .flags = (uint32_t)flags, .payload = whole,
                                      .count = (uint32_t)count + 1, .inputs = inputs});
}

gate_ref gate_field(gate_circuit *c, gate_type type, gate_ref pointer, uint32_t index)
{
    ENTER_CIRCUIT(c, NULL);
    type_id whole = type_of(c->module, type);
    gate_id inputs[] = {ref_of(c, pointer), make_int(c->graph, TYPE_I32, 0),
                        make_int(c->graph, TYPE_I32, index)};
    return circuit_add(c, &(struct spec){GATE_OP_ELEMENT, .payload = whole,
                                         .count = COUNT_OF(inputs), .inputs = inputs});
}

gate_ref gate_load(gate_circuit *c, gate_type type, gate_ref address)
{
    return construct_typed(c, GATE_OP_LOAD, 0, address, type);
}

gate_ref gate_store(gate_circuit *c, gate_ref address, gate_ref value)
{
    return construct_plain(c, GATE_OP_STORE, 0, (gate_ref[]){address, value}, 2);
}

/* Adds an access whose `operands` are the base, its values and the offset. A ptr absorbs the
 * offset; a tagged base keeps it, so that no interior pointer exists. */
static gate_ref add_access(gate_circuit *c, struct spec spec, gate_access access,
                           const gate_ref *operands, uint32_t count)
{
    gate_id *inputs = refs_of(c, 0, operands, count);
    if (!inputs || !access_of(c->module, access, &spec.payload))
        return NULL;
    if (graph_type(c->graph, inputs[0]) == TYPE_PTR) {
        count--;
        inputs[0] = make_binary(c->graph, GATE_OP_OFFSET, inputs[0], inputs[count]);
    }
    spec.inputs = inputs;
    spec.count = count;
    return circuit_add(c, &spec);
}

gate_ref gate_load_at(gate_circuit *c, gate_type type, gate_ref base, gate_ref offset,
                      gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    struct spec load = {GATE_OP_LOAD, .type = type_of(c->module, type)};
    return add_access(c, load, access, (gate_ref[]){base, offset}, 2);
}

gate_ref gate_store_at(gate_circuit *c, gate_ref base, gate_ref offset, gate_ref value,
                       gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_access(c, (struct spec){.op = GATE_OP_STORE}, access,
                      (gate_ref[]){base, value, offset}, 3);
}

gate_ref gate_atomic_rmw(gate_circuit *c, gate_rmw operation, gate_ref base, gate_ref offset,
                         gate_ref value, gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_access(c, (struct spec){GATE_OP_ATOMIC_RMW, .extra = operation}, access,
                      (gate_ref[]){base, value, offset}, 3);
}

gate_ref gate_cmpxchg(gate_circuit *c, gate_ref base, gate_ref offset, gate_ref expected,
                      gate_ref value, gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_access(c, (struct spec){.op = GATE_OP_CMPXCHG}, access,
                      (gate_ref[]){base, expected, value, offset}, 4);
}

/* `type` is NULL for a store. */
static gate_ref add_masked(gate_circuit *c, gate_opcode op, const gate_type *type,
                           const gate_ref *operands, gate_access access)
{
    uint32_t count = typing_arity(op).least;
    struct spec spec = {op, type ? type_of(c->module, *type) : TYPE_VOID, .count = count,
                        .inputs = refs_of(c, 0, operands, count)};
    if (!spec.type || !spec.inputs || !access_of(c->module, access, &spec.payload))
        return NULL;
    return circuit_add(c, &spec);
}

gate_ref gate_masked_load(gate_circuit *c, gate_type type, gate_ref address, gate_ref mask,
                          gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_masked(c, GATE_OP_MASKED_LOAD, &type, (gate_ref[]){address, mask}, access);
}

gate_ref gate_masked_store(gate_circuit *c, gate_ref address, gate_ref value, gate_ref mask,
                           gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_masked(c, GATE_OP_MASKED_STORE, NULL, (gate_ref[]){address, value, mask}, access);
}

gate_ref gate_gather(gate_circuit *c, gate_type type, gate_ref base, gate_ref offsets,
                     gate_ref mask, gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_masked(c, GATE_OP_GATHER, &type, (gate_ref[]){base, offsets, mask}, access);
}

gate_ref gate_scatter(gate_circuit *c, gate_ref base, gate_ref offsets, gate_ref value,
                      gate_ref mask, gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_masked(c, GATE_OP_SCATTER, NULL, (gate_ref[]){base, value, offsets, mask}, access);
}

/* The operands are three, and then the offsets of the first few. As in add_access, only a tagged
 * base keeps its own. */
static gate_ref add_range(gate_circuit *c, gate_opcode op, const gate_ref *operands,
                          uint32_t offsets, gate_access to_access, gate_access from_access)
{
    gate_id *inputs = refs_of(c, 0, operands, 3 + offsets);
    struct spec range = {op, .count = 3, .inputs = inputs};
    if (!inputs || !access_of(c->module, to_access, &range.payload) ||
        !access_of(c->module, from_access, &range.extra))
        return NULL;
    for (uint32_t i = 0; i < offsets; i++) {
        if (graph_type(c->graph, inputs[i]) == TYPE_PTR)
            inputs[i] = make_binary(c->graph, GATE_OP_OFFSET, inputs[i], inputs[3 + i]);
        else
            inputs[range.count++] = inputs[3 + i];
    }
    return circuit_add(c, &range);
}

gate_ref gate_memcpy(gate_circuit *c, gate_ref to, gate_ref from, gate_ref length,
                     gate_access to_access, gate_access from_access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_range(c, GATE_OP_MEMCPY, (gate_ref[]){to, from, length}, 0, to_access, from_access);
}

gate_ref gate_memmove(gate_circuit *c, gate_ref to, gate_ref from, gate_ref length,
                      gate_access to_access, gate_access from_access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_range(c, GATE_OP_MEMMOVE, (gate_ref[]){to, from, length}, 0, to_access, from_access);
}

gate_ref gate_memset(gate_circuit *c, gate_ref to, gate_ref byte, gate_ref length,
                     gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_range(c, GATE_OP_MEMSET, (gate_ref[]){to, byte, length}, 0, access,
                     access_handle(c->module, 0));
}

gate_ref gate_memcpy_at(gate_circuit *c, gate_ref to, gate_ref to_offset, gate_ref from,
                        gate_ref from_offset, gate_ref length, gate_access to_access,
                        gate_access from_access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_range(c, GATE_OP_MEMCPY, (gate_ref[]){to, from, length, to_offset, from_offset}, 2,
                     to_access, from_access);
}

gate_ref gate_memmove_at(gate_circuit *c, gate_ref to, gate_ref to_offset, gate_ref from,
                         gate_ref from_offset, gate_ref length, gate_access to_access,
                         gate_access from_access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_range(c, GATE_OP_MEMMOVE, (gate_ref[]){to, from, length, to_offset, from_offset}, 2,
                     to_access, from_access);
}

gate_ref gate_memset_at(gate_circuit *c, gate_ref to, gate_ref offset, gate_ref byte,
                        gate_ref length, gate_access access)
{
    ENTER_CIRCUIT(c, NULL);
    return add_range(c, GATE_OP_MEMSET, (gate_ref[]){to, byte, length, offset}, 1, access,
                     access_handle(c->module, 0));
}

gate_ref gate_fence(gate_circuit *c, gate_ordering ordering)
{
    ENTER_CIRCUIT(c, NULL);
    return circuit_add(c, &(struct spec){GATE_OP_FENCE, .payload = ordering});
}

gate_ref gate_prefetch(gate_circuit *c, gate_ref address, bool for_writing, uint32_t locality)
{
    ENTER_CIRCUIT(c, NULL);
    return circuit_add(c, &(struct spec){GATE_OP_PREFETCH, .payload = for_writing,
                                         .extra = locality, INPUTS(ref_of(c, address))});
}
