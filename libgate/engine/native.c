/* Signatures as libffi sees them, and the moves between its arguments and words.
 *
 * Every integer up to 64 bits travels as a whole extended register, which is right on the 64-bit
 * hosts and lets odd widths through. */
#include "engine/native.h"

#include "host/code_pool.h"

#include "lower/abi.h"

#include <ffi.h>
#include <string.h>

enum {
    LIMIT_PIECES = 1 << 14,    /* they are staged on the stack, */
    LIMIT_WORDS = 1 << 16,     /* and so are these */
    LARGEST_IN_REGISTERS = 32, /* no host passes a larger struct in registers */
    RESULT_PIECES = 2,         /* what a C function can return */
};

enum staging {
    PASS_SCALAR,  /* staged in a register's worth of bytes */
    PASS_IMAGE,   /* libffi reads and writes the words themselves */
    PASS_POINTEE, /* byval: the word points to what libffi copies */
};

/* One argument of libffi's, or one register of a result. */
struct piece {
    ffi_type *type;
    enum staging staging;
    uint32_t offset; /* in bytes, among the words */
    uint32_t size;
    uint32_t bits;
    bool is_signed;
};

typedef VEC(struct piece) piece_vec;

struct native_plan {
    ffi_cif cif;
    piece_vec arguments;
    piece_vec results;
};

struct describer {
    struct arena *arena;
    const struct module *m;
    const char *fault;
    struct call_state call; /* the registers of the arguments so far */
};

static ffi_type *new_struct(struct describer *d, uint32_t size, uint32_t alignment, uint32_t count)
{
    ffi_type *type = NEW(d->arena, ffi_type);
    *type =
        (ffi_type){size, alignment, FFI_TYPE_STRUCT, NEW_ARRAY(d->arena, ffi_type *, count + 1)};
    return type;
}

/* A struct that goes in memory however small it is, because its one member claims to be large. */
static ffi_type *struct_in_memory(struct describer *d, uint32_t size, uint32_t alignment)
{
    ffi_type *type = new_struct(d, size, alignment, 1);
    type->elements[0] = new_struct(d, 4 * LARGEST_IN_REGISTERS, 1, 1);
    type->elements[0]->elements[0] = &ffi_type_uint8;
    return type;
}

static void need_stand_in(struct describer *d, const char *fault)
{
    if (!d->m->target->conventions->structs_stand_in)
        d->fault = fault;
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
    need_stand_in(d, "libffi cannot pass integers wider than 64 bits here");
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
    vec_push(d->arena, pieces, piece);
    struct flat_type flat = abi_flatten(d->m, id);
    d->m->target->conventions->take(&flat, &d->call);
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
    if (!d->m->target->conventions->structs_stand_in || classified.way != WAY_CARRIER ||
        classified.first.size != 8)
        return false;
    add_scalars(d, pieces, classified.first.is_floating ? TYPE_F64 : TYPE_I64, offset, 0);
    if (classified.second.size)
        add_scalars(d, pieces, classified.second.is_floating ? TYPE_F64 : TYPE_I64, offset + 8, 0);
    return true;
}

static struct native_value add_value(struct describer *d, piece_vec *pieces,
                                     const struct type *signature, const struct member *member,
                                     uint32_t word)
{
    const struct type *type = type_at(d->m, member->type);
    bool is_whole = signature->convention == GATE_CONVENTION_C &&
                    !(member->flags & GATE_PARAM_DIRECT) && type_is_aggregate(d->m, member->type);
    struct piece piece = {.offset = word * 8, .size = type->size};
    if (member->flags & GATE_PARAM_BYVAL) {
        need_stand_in(d, "libffi cannot pass byval parameters here");
        const struct type *pointee = type_at(d->m, member->pointee);
        uint32_t alignment = member->alignment ? member->alignment : pointee->alignment;
        if (alignment > 16)
            d->fault = "libffi cannot align an argument to more than 16 bytes";
        piece.type = struct_in_memory(d, pointee->size ? pointee->size : 1, alignment);
        piece.staging = PASS_POINTEE;
        vec_push(d->arena, pieces, piece);
    } else if (is_whole && type->size) {
        if (member == &signature->result || !add_halves(d, pieces, member->type, word * 8)) {
            piece.type = image_type(d, member->type);
            piece.staging = PASS_IMAGE;
            vec_push(d->arena, pieces, piece);
        }
    } else {
        if (member->flags & GATE_PARAM_SRET)
            need_stand_in(d, "libffi cannot pass sret parameters here");
        add_scalars(d, pieces, member->type, word * 8, member->flags);
    }
    return (struct native_value){.kind = type->kind,
                                 .bits = type_is_scalar(d->m, member->type) ? type->bits : 0,
                                 .flags = member->flags,
                                 .word = word,
                                 .word_count = (type->size + 7) / 8};
}

static ffi_type *result_type(struct describer *d, const piece_vec *results)
{
    if (results->count < 2)
        return results->count ? results->items[0].type : &ffi_type_void;
    need_stand_in(d, "libffi cannot take a result field by field here");
    ffi_type *pair = new_struct(d, 16, 8, RESULT_PIECES);
    for (uint32_t i = 0; i < RESULT_PIECES; i++) {
        ffi_type *type = results->items[i].type;
        if (results->count > RESULT_PIECES || type->type == FFI_TYPE_STRUCT)
            d->fault = "libffi cannot take a result of more than two registers";
        pair->elements[i] = type == &ffi_type_uint64 ? type : &ffi_type_double;
    }
    return pair;
}

static void prepare(struct describer *d, struct native_plan *plan, bool is_variadic, uint32_t fixed)
{
    uint32_t count = plan->arguments.count;
    ffi_type **types = NEW_ARRAY(d->arena, ffi_type *, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = plan->arguments.items[i].type;
    ffi_type *result = result_type(d, &plan->results);
    if (d->fault)
        return;
    ffi_status status =
        is_variadic && fixed
            ? ffi_prep_cif_var(&plan->cif, FFI_DEFAULT_ABI, fixed, count, result, types)
            : ffi_prep_cif(&plan->cif, FFI_DEFAULT_ABI, count, result, types);
    if (status != FFI_OK)
        d->fault = "libffi refuses the signature";
}

static bool returns_image(const struct native_plan *plan)
{
    return plan->results.count && plan->results.items[0].staging == PASS_IMAGE;
}

struct native_signature *native_describe(struct arena *arena, const struct module *m,
                                         type_id signature)
{
    const struct type *type = type_at(m, signature);
    struct describer d = {.arena = arena, .m = m};
    struct native_signature *native = NEW(arena, struct native_signature);
    struct native_plan *plan = NEW(arena, struct native_plan);
    *native =
        (struct native_signature){.is_variadic = type->flags & GATE_SIGNATURE_VARIADIC,
                                  .count = type->count,
                                  .params = NEW_ARRAY(arena, struct native_value, type->count),
                                  .plan = plan};
    if (type->convention == GATE_CONVENTION_HANDLER)
        d.fault = "only circuits can call the handler convention";
    native->result = add_value(&d, &plan->results, type, &type->result, 0);
    struct call_state result = {.role = ROLE_RESULT};
    bool has_sret =
        returns_image(plan) && place(&d, type->result.type, result).way == WAY_REFERENCE;
    d.call = (struct call_state){.role = ROLE_NAMED, .used.integer = has_sret};
    uint32_t fixed = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        native->params[i] =
            add_value(&d, &plan->arguments, type, &type->members[i], native->word_count);
        native->word_count += native->params[i].word_count;
        if (i < type->fixed)
            fixed = plan->arguments.count;
        if (plan->arguments.count > LIMIT_PIECES || native->word_count > LIMIT_WORDS) {
            d.fault = "the arguments are too many for a generic call";
            plan->arguments.count = 0;
        }
    }
    prepare(&d, plan, native->is_variadic, fixed);
    native->fault = d.fault;
    return native;
}

/* The piece from the words, extended to fill its registers. */
static uint128 read_scalar(const struct piece *piece, const uint64_t *words)
{
    uint128 bits = 0;
    if (piece->offset % 8 == 0 && piece->size <= 8)
        bits = words[piece->offset / 8];
    else
        memcpy(&bits, (const char *)words + piece->offset, piece->size);
    return piece->is_signed ? (uint128)bits_signed(bits, piece->bits)
                            : bits & bits_mask(piece->bits);
}

/* Puts the piece into zeroed words, without what its registers held above it. */
static void write_scalar(const struct piece *piece, const void *from, uint64_t *words)
{
    uint128 bits = 0;
    memcpy(&bits, from, piece->size);
    bits &= bits_mask(piece->bits);
    memcpy((char *)words + piece->offset, &bits, piece->size);
}

void native_call(const struct native_signature *signature, void *function,
                 const uint64_t *arguments, uint64_t *result)
{
    struct native_plan *plan = signature->plan;
    uint128 staged[plan->arguments.count + 1];
    const void *values[plan->arguments.count + 1];
    for (uint32_t i = 0; i < plan->arguments.count; i++) {
        const struct piece *piece = &plan->arguments.items[i];
        values[i] = &arguments[piece->offset / 8];
        if (piece->staging == PASS_POINTEE) {
            memcpy(&values[i], values[i], sizeof(void *));
        } else if (piece->staging == PASS_SCALAR) {
            staged[i] = read_scalar(piece, arguments);
            values[i] = &staged[i];
        }
    }

    /* The callee may count on a result in memory being aligned, which the words are not. */
    uint32_t result_size = signature->result.word_count * 8;
    uint128 returned[result_size / sizeof(uint128) + 1];
    memset(returned, 0, sizeof returned);
    ffi_call(&plan->cif, FFI_FN(function), returned, (void **)values);
    if (returns_image(plan)) {
        memcpy(result, returned, result_size);
        return;
    }
    for (uint32_t i = 0; i < signature->result.word_count; i++)
        result[i] = 0;
    for (uint32_t i = 0; i < plan->results.count; i++)
        write_scalar(&plan->results.items[i], (char *)returned + 8 * i, result);
}

struct closure {
    const struct native_signature *signature;
    native_handler *handler;
    void *context;
};

static void enter_closure(ffi_cif *cif, void *returned, void **values, void *data)
{
    (void)cif;
    const struct closure *closure = data;
    const struct native_plan *plan = closure->signature->plan;
    uint64_t arguments[closure->signature->word_count + 1];
    uint64_t result[closure->signature->result.word_count + 1];
    memset(arguments, 0, sizeof arguments);
    memset(result, 0, sizeof result);
    for (uint32_t i = 0; i < plan->arguments.count; i++) {
        const struct piece *piece = &plan->arguments.items[i];
        if (piece->staging == PASS_SCALAR)
            write_scalar(piece, values[i], arguments);
        else
            memcpy(&arguments[piece->offset / 8],
                   piece->staging == PASS_IMAGE ? values[i] : &values[i], piece->size);
    }

    closure->handler(closure->context, arguments, result);
    if (returns_image(plan)) {
        memcpy(returned, result, plan->results.items[0].size);
        return;
    }
    for (uint32_t i = 0; i < plan->results.count; i++) {
        uint128 bits = read_scalar(&plan->results.items[i], result);
        memcpy((char *)returned + 8 * i, &bits, plan->results.items[i].type->size);
    }
}

void *native_closure(struct arena *owner, const struct native_signature *signature,
                     native_handler *handler, void *context, struct error *error)
{
    struct closure *closure = NEW(owner, struct closure);
    *closure = (struct closure){signature, handler, context};
    /* ffi_closure_alloc would map pages that are writable and executable at once. */
    struct code *code = code_allocate(owner, sizeof(ffi_closure), 0, error);
    if (!code)
        return NULL;
    ffi_prep_closure_loc((ffi_closure *)code->writable, &signature->plan->cif, enter_closure,
                         closure, code->executable);
    code_publish(code, &(struct code_contents){&(struct code_frame){code->executable, NULL},
                                               .frame_count = 1});
    return code->executable;
}
