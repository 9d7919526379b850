/* Signatures as libffi sees them.
 *
 * Every integer up to 64 bits travels as a whole extended register, which is right on the 64-bit
 * hosts and lets odd widths through. For what libffi has no type of its own, it is given a struct
 * that the host's ABI passes in the same way. */
#include "engine/native_plan.h"

#include "lower/abi.h"

enum {
    LIMIT_PIECES = 1 << 14,    /* they are staged on the stack, */
    LIMIT_WORDS = 1 << 16,     /* and so are these */
    LARGEST_IN_REGISTERS = 32, /* no host passes a larger struct in registers */
    RESULT_PIECES = 2,         /* what a C function can return */
};

struct describer {
    struct arena *arena;
    const struct module *m;
    const char *fault;
    struct call_state call; /* the registers of the arguments so far */
    piece_vec stacked;      /* AAPCS64's arguments on the stack, which libffi is given last */
    uint32_t copied;
    bool has_result_address;
};

/* AAPCS64 differs from x86-64 in which structs stand in for what. */
static bool is_aapcs64(const struct describer *d)
{
    return !d->m->target->conventions->structs_stand_in;
}

static ffi_type *new_struct(struct describer *d, uint32_t size, uint32_t alignment, uint32_t count)
{
    ffi_type *type = NEW(d->arena, ffi_type);
    *type =
        (ffi_type){size, alignment, FFI_TYPE_STRUCT, NEW_ARRAY(d->arena, ffi_type *, count + 1)};
    return type;
}

/* A struct whose one member claims to be large. On x86-64 it goes in memory however small it is;
 * under AAPCS64 it goes as any of its size that holds integers. */
static ffi_type *struct_in_memory(struct describer *d, uint32_t size, uint32_t alignment)
{
    ffi_type *type = new_struct(d, size, alignment, 1);
    type->elements[0] = new_struct(d, 4 * LARGEST_IN_REGISTERS, 1, 1);
    type->elements[0]->elements[0] = &ffi_type_uint8;
    return type;
}

/* An argument of no bits, which only takes up a register. */
static void skip_register(struct describer *d, piece_vec *pieces, bool is_floating)
{
    vec_push(d->arena, pieces,
             (struct piece){.type = is_floating ? &ffi_type_double : &ffi_type_uint64});
    ++*(is_floating ? &d->call.used.floating : &d->call.used.integer);
}

/* Whether there are so many registers of a sort. If not, AAPCS64 gives out no more of them. */
static bool has_registers(struct describer *d, piece_vec *pieces, bool is_floating, uint32_t count)
{
    const uint32_t *used = is_floating ? &d->call.used.floating : &d->call.used.integer;
    struct register_count all = d->m->target->conventions->arguments;
    uint32_t limit = is_floating ? all.floating : all.integer;
    if (*used + count <= limit)
        return true;
    while (*used < limit)
        skip_register(d, pieces, is_floating);
    return false;
}

/* `floats` is how many float registers the piece takes; with none, it takes integer ones. Under
 * AAPCS64 a value that is aligned to 16 bytes starts at an even one, which libffi 3.4 overlooks. */
static void add_piece(struct describer *d, piece_vec *pieces, struct piece piece, uint32_t floats)
{
    if (is_aapcs64(d) && d->call.role != ROLE_RESULT) {
        uint32_t count = floats ? floats : (piece.type->size + 7) / 8;
        if (!floats && piece.type->alignment == 16 && d->call.used.integer % 2)
            skip_register(d, pieces, false);
        if (has_registers(d, pieces, floats, count))
            *(floats ? &d->call.used.floating : &d->call.used.integer) += count;
        else
            pieces = &d->stacked;
    }
    vec_push(d->arena, pieces, piece);
}

/* AAPCS64: bytes that go on the stack whatever registers are left. libffi would pass the address
 * of more than 16, so it gets them in slices. */
static void add_slices(struct describer *d, struct piece whole, uint32_t alignment)
{
    for (uint32_t at = 0; at < whole.size && d->stacked.count <= LIMIT_PIECES; at += 16) {
        struct piece slice = whole;
        slice.size = whole.size - at < 16 ? whole.size - at : 16;
        slice.type = struct_in_memory(d, slice.size, alignment);
        *(whole.staging == PASS_POINTEE ? &slice.within : &slice.offset) += at;
        vec_push(d->arena, &d->stacked, slice);
    }
}

/* libffi turns to the stack only once it has no registers left. */
static void add_stacked(struct describer *d, piece_vec *pieces)
{
    if (!d->stacked.count)
        return;
    struct register_count all = d->m->target->conventions->arguments;
    while (d->call.used.integer < all.integer)
        skip_register(d, pieces, false);
    while (d->call.used.floating < all.floating)
        skip_register(d, pieces, true);
    for (uint32_t i = 0; i < d->stacked.count; i++)
        vec_push(d->arena, pieces, d->stacked.items[i]);
}

static ffi_type *register_type(struct describer *d, const struct type *type)
{
    if (type->kind == GATE_TYPE_FLOAT)
        return type->bits == 32 ? &ffi_type_float : &ffi_type_double;
    if (type->kind == GATE_TYPE_VECTOR) {
        if (type->store_size != 8 || !abi_is_usual_vector(type) || type->count < 2)
            d->fault = "libffi cannot pass vectors";
        return &ffi_type_double;
    }
    if (type->size <= 8)
        return &ffi_type_uint64;
    ffi_type *pair = new_struct(d, 16, 16, 2);
    pair->elements[0] = pair->elements[1] = &ffi_type_uint64;
    return pair;
}

static bool is_misaligned(const struct module *m, type_id type, uint32_t offset)
{
    if (!type_is_aggregate(m, type))
        return offset % type_at(m, type)->alignment != 0;
    for (uint32_t i = 0; type_at(m, type)->size && i < type_at(m, type)->count; i++)
        if (is_misaligned(m, type_member(m, type, i), offset + type_offset(m, type, i)))
            return true;
    return false;
}

/* A type as a member of a C struct, or as the struct itself. It is not empty. */
static ffi_type *image_type(struct describer *d, type_id id)
{
    static ffi_type *const narrow[] = {
        [1] = &ffi_type_uint8, [2] = &ffi_type_uint16, [4] = &ffi_type_uint32};
    const struct type *type = type_at(d->m, id);
    if (!type_is_aggregate(d->m, id))
        return type->kind == GATE_TYPE_INT && type->size < 8 ? narrow[type->size]
                                                             : register_type(d, type);
    if (type->size > LARGEST_IN_REGISTERS || is_misaligned(d->m, id, 0))
        return struct_in_memory(d, type->size, type->alignment);
    ffi_type *whole = new_struct(d, type->size, type->alignment, type->count);
    for (uint32_t i = 0, count = 0; i < type->count; i++)
        if (type_at(d->m, type_member(d->m, id, i))->size)
            whole->elements[count++] = image_type(d, type_member(d->m, id, i));
    return whole;
}

static void add_scalars(struct describer *d, piece_vec *pieces, type_id id, uint32_t offset,
                        uint32_t flags)
{
    const struct type *type = type_at(d->m, id);
    if (!type->size)
        return;
    if (type_is_aggregate(d->m, id)) {
        for (uint32_t i = 0; i < type->count; i++)
            add_scalars(d, pieces, type_member(d->m, id, i), offset + type_offset(d->m, id, i), 0);
        return;
    }
    struct piece piece = {.type = register_type(d, type),
                          .offset = offset,
                          .size = type->size,
                          .bits = type->kind == GATE_TYPE_VECTOR ? 64 : type->bits,
                          .is_signed = flags & GATE_PARAM_SEXT};
    add_piece(d, pieces, piece, type->kind == GATE_TYPE_FLOAT || type->kind == GATE_TYPE_VECTOR);
    struct flat_type flat = abi_flatten(d->m, id);
    d->m->target->conventions->take(&flat, &d->call);
}

/* libffi passes a wide integer as the psABI does. These are the ways in which LLVM differs, on
 * x86-64, for an argument that it is given as it is. */
static void add_as_llvm(struct describer *d, piece_vec *pieces, type_id id, uint32_t offset,
                        uint32_t flags, bool is_field)
{
    const struct type *type = type_at(d->m, id);
    if (type_is_aggregate(d->m, id)) {
        for (uint32_t i = 0; type->size && i < type->count; i++)
            add_as_llvm(d, pieces, type_member(d->m, id, i), offset + type_offset(d->m, id, i), 0,
                        true);
        return;
    }
    bool is_wide = type->kind == GATE_TYPE_INT && type->bits > 64;
    if (is_wide && !abi_pairs_halves(d->m, id, is_field)) {
        add_scalars(d, pieces, TYPE_I64, offset, 0);
        add_scalars(d, pieces, TYPE_I64, offset + 8, flags);
        pieces->items[pieces->count - 1].bits = type->bits - 64;
        return;
    }
    if (is_wide && GATE_LLVM_MAJOR < 21)
        has_registers(d, pieces, false, 2);
    add_scalars(d, pieces, id, offset, flags);
}

static struct classification place(const struct describer *d, type_id id, struct call_state call)
{
    struct flat_type flat = abi_flatten(d->m, id);
    return d->m->target->conventions->classify(&flat, &call);
}

/* libffi 3.4 overwrites the first float argument if a struct's first half takes x86-64's last
 * integer register. So it gets the halves one by one. False if they do not go in registers. */
static bool add_halves(struct describer *d, piece_vec *pieces, type_id id, uint32_t offset)
{
    struct classification classified = place(d, id, d->call);
    if (is_aapcs64(d) || classified.way != WAY_CARRIER || classified.first.size != 8)
        return false;
    add_scalars(d, pieces, classified.first.is_floating ? TYPE_F64 : TYPE_I64, offset, 0);
    if (classified.second.size)
        add_scalars(d, pieces, classified.second.is_floating ? TYPE_F64 : TYPE_I64, offset + 8, 0);
    return true;
}

/* A struct that C passes as a whole. Under AAPCS64, libffi 3.4 takes a short vector for a double in
 * judging what is homogeneous, and lets its copy of a large struct overlap the stack arguments. So
 * neither is left to it. */
static void add_image(struct describer *d, piece_vec *pieces, type_id id, uint32_t offset)
{
    const struct type *type = type_at(d->m, id);
    struct classification classified = place(d, id, d->call);
    struct piece piece = {.staging = PASS_IMAGE, .offset = offset, .size = type->size};
    if (!is_aapcs64(d) || classified.first.is_floating) {
        piece.type = image_type(d, id);
    } else if (classified.way == WAY_REFERENCE && d->call.role != ROLE_RESULT) {
        piece.type = &ffi_type_pointer;
        piece.staging = PASS_COPY;
        d->copied += copy_units(&piece);
    } else {
        piece.type = struct_in_memory(d, type->size, type->alignment);
    }
    add_piece(d, pieces, piece, classified.first.is_floating ? classified.count : 0);
}

static void add_byval(struct describer *d, piece_vec *pieces, const struct member *member,
                      uint32_t offset)
{
    const struct type *pointee = type_at(d->m, member->pointee);
    uint32_t alignment = member->alignment ? member->alignment : pointee->alignment;
    uint32_t size = pointee->size ? pointee->size : 1;
    if (alignment > 16)
        d->fault = "libffi cannot align an argument to more than 16 bytes";
    struct piece piece = {struct_in_memory(d, size, alignment), PASS_POINTEE, offset, .size = size};
    if (is_aapcs64(d))
        add_slices(d, piece, alignment);
    else
        vec_push(d->arena, pieces, piece);
}

/* The type that all of a value's scalars have, where a pointer is an i64; or 0 if they differ. */
static type_id common_leaf(const struct module *m, type_id id)
{
    if (!type_is_aggregate(m, id))
        return id == TYPE_PTR ? TYPE_I64 : id;
    type_id common = 0;
    for (uint32_t i = 0; i < type_at(m, id)->count; i++) {
        if (!type_at(m, type_member(m, id, i))->size)
            continue;
        type_id leaf = common_leaf(m, type_member(m, id, i));
        if (!leaf || (common && leaf != common))
            return 0;
        common = leaf;
    }
    return common;
}

/* On AArch64, LLVM keeps an array of words or of floats together, and packs it on the stack if it
 * does not fit in registers. False if this argument is to go scalar by scalar. */
static bool add_array_on_stack(struct describer *d, piece_vec *pieces, type_id id, uint32_t offset)
{
    const struct type *type = type_at(d->m, id);
    type_id leaf = is_aapcs64(d) && type->kind == GATE_TYPE_ARRAY ? common_leaf(d->m, id) : 0;
    if (!leaf || d->call.role == ROLE_RESULT)
        return false;
    const struct type *member = type_at(d->m, leaf);
    register_type(d, member);
    if (member->size > 8)
        d->fault = "libffi cannot pass an array of wide values field by field here";
    bool is_floating = member->kind != GATE_TYPE_INT;
    if ((!is_floating && member->size < 8) ||
        has_registers(d, pieces, is_floating, type->size / member->size))
        return false;
    add_slices(d, (struct piece){.staging = PASS_IMAGE, .offset = offset, .size = type->size}, 8);
    return true;
}

static struct native_value add_value(struct describer *d, piece_vec *pieces,
                                     const struct type *signature, const struct member *member,
                                     uint32_t word)
{
    const struct type *type = type_at(d->m, member->type);
    bool is_whole = signature->convention == GATE_CONVENTION_C &&
                    !(member->flags & GATE_PARAM_DIRECT) && type_is_aggregate(d->m, member->type);
    if (member->flags & GATE_PARAM_BYVAL) {
        add_byval(d, pieces, member, word * 8);
    } else if (member->flags & GATE_PARAM_SRET && is_aapcs64(d)) {
        d->has_result_address = true;
    } else if (is_whole && type->size) {
        if (member == &signature->result || !add_halves(d, pieces, member->type, word * 8))
            add_image(d, pieces, member->type, word * 8);
    } else if (!is_aapcs64(d) && member != &signature->result &&
               (signature->convention != GATE_CONVENTION_C || member->flags & GATE_PARAM_DIRECT)) {
        add_as_llvm(d, pieces, member->type, word * 8, member->flags, false);
    } else if (!add_array_on_stack(d, pieces, member->type, word * 8)) {
        add_scalars(d, pieces, member->type, word * 8, member->flags);
    }
    return (struct native_value){.kind = type->kind,
                                 .bits = type_is_scalar(d->m, member->type) ? type->bits : 0,
                                 .flags = member->flags,
                                 .word = word,
                                 .word_count = (type->size + 7) / 8};
}

static ffi_type *result_type(struct describer *d, const struct native_plan *plan)
{
    const piece_vec *results = &plan->results;
    if (plan->has_result_address)
        return struct_in_memory(d, 2 * LARGEST_IN_REGISTERS, 1);
    if (results->count < 2)
        return results->count ? results->items[0].type : &ffi_type_void;
    ffi_type *pair = new_struct(d, 16, 8, RESULT_PIECES);
    for (uint32_t i = 0; i < RESULT_PIECES; i++) {
        ffi_type *type = results->items[i].type;
        if (results->count > RESULT_PIECES || type->type == FFI_TYPE_STRUCT)
            d->fault = "libffi cannot take a result of more than two registers";
        pair->elements[i] = type == &ffi_type_uint64 ? type : &ffi_type_double;
    }
    if (is_aapcs64(d) && pair->elements[0] != pair->elements[1] && !d->fault)
        d->fault = "libffi cannot take a result in an integer and a float register here";
    return pair;
}

static void prepare(struct describer *d, struct native_plan *plan, bool is_variadic, uint32_t fixed)
{
    uint32_t count = plan->arguments.count;
    ffi_type **types = NEW_ARRAY(d->arena, ffi_type *, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = plan->arguments.items[i].type;
    ffi_type *result = result_type(d, plan);
    if (d->fault)
        return;
    ffi_status status =
        is_variadic && fixed
            ? ffi_prep_cif_var(&plan->cif, FFI_DEFAULT_ABI, fixed, count, result, types)
            : ffi_prep_cif(&plan->cif, FFI_DEFAULT_ABI, count, result, types);
    if (status != FFI_OK)
        d->fault = "libffi refuses the signature";
}

static bool are_words(const piece_vec *pieces, uint32_t most)
{
    bool are = pieces->count <= most;
    for (uint32_t i = 0; are && i < pieces->count; i++) {
        const ffi_type *type = pieces->items[i].type;
        are = pieces->items[i].staging == PASS_SCALAR && type->type != FFI_TYPE_FLOAT &&
              type->type != FFI_TYPE_DOUBLE && type->type != FFI_TYPE_STRUCT &&
              type->size <= sizeof(uint64_t);
    }
    return are;
}

struct native_signature *native_describe(struct arena *arena, const struct module *m,
                                         type_id signature)
{
    const struct type *type = type_at(m, signature);
    struct describer d = {.arena = arena, .m = m, .call.role = ROLE_RESULT};
    struct native_signature *native = NEW(arena, struct native_signature);
    struct native_plan *plan = NEW(arena, struct native_plan);
    *native =
        (struct native_signature){.is_variadic = type->flags & GATE_SIGNATURE_VARIADIC,
                                  .count = type->count,
                                  .params = NEW_ARRAY(arena, struct native_value, type->count),
                                  .plan = plan};
    if (type->convention >= GATE_CONVENTION_HANDLER)
        d.fault = type->convention == GATE_CONVENTION_TAIL
                      ? "only circuits can call the tail convention"
                      : "only circuits can call the handler convention";
    native->result = add_value(&d, &plan->results, type, &type->result, 0);
    struct call_state result = {.role = ROLE_RESULT};
    bool has_sret =
        returns_image(plan) && place(&d, type->result.type, result).way == WAY_REFERENCE;
    d.call = (struct call_state){.role = ROLE_NAMED, .used.integer = has_sret && !is_aapcs64(&d)};
    uint32_t fixed = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        native->params[i] =
            add_value(&d, &plan->arguments, type, &type->members[i], native->word_count);
        native->word_count += native->params[i].word_count;
        if (i < type->fixed)
            fixed = plan->arguments.count;
        if (plan->arguments.count + d.stacked.count > LIMIT_PIECES ||
            native->word_count > LIMIT_WORDS) {
            d.fault = "the arguments are too many for a generic call";
            plan->arguments.count = d.stacked.count = 0;
        }
    }
    native->used = d.call.used;
    add_stacked(&d, &plan->arguments);
    plan->copied = d.copied;
    plan->has_result_address = d.has_result_address;
    /* AAPCS64 passes what `...` takes as it does the rest. */
    prepare(&d, plan, native->is_variadic && !is_aapcs64(&d), fixed);
    native->fault = d.fault;
    plan->is_all_words = !d.fault && !native->is_variadic && !plan->has_result_address &&
                         native->result.word_count <= 1 && are_words(&plan->results, 1) &&
                         are_words(&plan->arguments, WORD_REGISTERS);
    return native;
}
