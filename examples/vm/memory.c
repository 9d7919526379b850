/* The two circuits that know the heap: bump allocation and the write barrier. They are compiled
 * once, with the handlers, and each later module borrows their bodies for its inliner. */
#include "circuits.h"

/* (glue, length, shape) gives a record whose fields the caller is to fill at once. */
static gate_symbol build_new_record(const struct description *d)
{
    gate_circuit *c = gate_circuit_new(d->m, "new_record", gate_stub_signature(d->m, d->allocate));
    struct emitter e = emit_begin(d, c, FRAME_OF_FUNCTION);
    gate_ref length = gate_arg(c, 1);
    gate_ref shape = gate_arg(c, 2);
    gate_ref start = emit_load_glue(&e, GLUE_NURSERY_FREE);
    gate_ref words = gate_add(c, gate_zext(c, length, d->i64), emit_word(&e, 1));
    gate_ref end = emit_index(&e, start, words, sizeof(value));
    e.miss = gate_label_new(c, "full");
    emit_expect(&e, gate_ule(c, end, emit_load_glue(&e, GLUE_NURSERY_LIMIT)));
    gate_store_at(c, emit_glue_field(&e, GLUE_NURSERY_FREE), emit_word(&e, 0), end, d->state);
    gate_store_at(c, start, emit_word(&e, offsetof(struct object, length)), length, d->fields);
    gate_store_at(c, start, emit_word(&e, offsetof(struct object, shape)), shape, d->fields);
    gate_ref bits = gate_or(c, gate_ptrtoint(c, start, d->i64), emit_word(&e, BOX(TAG_RECORD, 0)));
    gate_return(c, gate_tagged_from(c, bits));

    gate_bind(c, e.miss);
    gate_return(c, gate_call_stub(c, d->allocate, (gate_ref[]){e.glue, length, shape}, 3));
    return gate_circuit_symbol(c);
}

static gate_ref is_young(struct emitter *e, gate_ref object)
{
    gate_circuit *c = e->c;
    gate_ref address = gate_and(c, gate_tagged_bits(c, object), emit_word(e, PAYLOAD_MASK));
    gate_ref nursery = gate_ptrtoint(c, emit_load_glue(e, GLUE_NURSERY), e->d->i64);
    return gate_ult(c, gate_sub(c, address, nursery), emit_word(e, NURSERY_WORDS * sizeof(value)));
}

/* (glue, object, offset, item) comes before a store of one object in another. */
static gate_symbol build_barrier(const struct description *d)
{
    gate_type params[] = {d->ptr, d->tagged, d->i32, d->tagged};
    gate_circuit *c = gate_circuit_new(d->m, "barrier",
                                       gate_type_function(d->m, gate_type_void(d->m), params, 4));
    struct emitter e = emit_begin(d, c, FRAME_OF_FUNCTION);
    gate_ref object = gate_arg(c, 1);
    e.miss = gate_label_new(c, "remember");
    gate_ref stays_old = gate_not(c, is_young(&e, gate_arg(c, 3)));
    emit_expect(&e, gate_or(c, stays_old, is_young(&e, object)));
    gate_return_void(c);

    gate_bind(c, e.miss);
    gate_call_stub(c, d->remember, (gate_ref[]){e.glue, object, gate_arg(c, 2)}, 3);
    gate_return_void(c);
    return gate_circuit_symbol(c);
}

void build_memory_helpers(struct description *d)
{
    d->new_record = build_new_record(d);
    d->barrier = build_barrier(d);
    gate_symbol_set_flags(d->m, d->new_record, GATE_SYMBOL_ALWAYS_INLINE);
    gate_symbol_set_flags(d->m, d->barrier, GATE_SYMBOL_ALWAYS_INLINE);
}

static gate_symbol borrow(gate_module *m, gate_module *owner, gate_symbol symbol,
                          enum frame_kind kind)
{
    gate_circuit *copy = gate_module_copy_circuit(m, gate_symbol_circuit(owner, symbol),
                                                  gate_symbol_name(owner, symbol));
    gate_circuit_set_frame_kind(copy, kind);
    gate_symbol_set_flags(m, gate_circuit_symbol(copy),
                          GATE_SYMBOL_ALWAYS_INLINE | GATE_SYMBOL_INLINE_ONLY);
    return gate_circuit_symbol(copy);
}

void borrow_memory_helpers(struct description *d, const struct description *owner,
                           enum frame_kind kind)
{
    d->new_record = borrow(d->m, owner->m, owner->new_record, kind);
    d->barrier = borrow(d->m, owner->m, owner->barrier, kind);
}
