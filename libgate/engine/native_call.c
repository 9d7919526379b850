/* Calls and closures: the moves between libffi's arguments and words, by a signature's plan. */
#include "engine/native_plan.h"

#include "host/code_pool.h"

#include <string.h>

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

/* A callee ignores the registers that it has no parameters for. */
__attribute__((no_sanitize("undefined"))) static void
call_with_words(const struct native_signature *signature, void *function, const uint64_t *arguments,
                uint64_t *result)
{
    const struct native_plan *plan = signature->plan;
    uint64_t w[WORD_REGISTERS] = {0};
    for (uint32_t i = 0; i < plan->arguments.count; i++)
        w[i] = (uint64_t)read_scalar(&plan->arguments.items[i], arguments);
    uint64_t returned = ((uint64_t (*)(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                       uint64_t))function)(w[0], w[1], w[2], w[3], w[4], w[5]);
    if (signature->result.word_count)
        result[0] = 0;
    if (plan->results.count)
        write_scalar(plan->results.items, &returned, result);
}

void native_call(const struct native_signature *signature, void *function,
                 const uint64_t *arguments, uint64_t *result)
{
    struct native_plan *plan = signature->plan;
    if (plan->is_all_words) {
        call_with_words(signature, function, arguments, result);
        return;
    }
    uint128 staged[plan->arguments.count + plan->copied + 1];
    uint128 *copy = staged + plan->arguments.count;
    const void *values[plan->arguments.count + 1];
    for (uint32_t i = 0; i < plan->arguments.count; i++) {
        const struct piece *piece = &plan->arguments.items[i];
        values[i] = &arguments[piece->offset / 8];
        if (piece->staging == PASS_POINTEE) {
            memcpy(&values[i], values[i], sizeof(void *));
            values[i] = (const char *)values[i] + piece->within;
        } else if (piece->staging == PASS_COPY) {
            staged[i] = (uintptr_t)memcpy(copy, values[i], piece->size);
            values[i] = &staged[i];
            copy += copy_units(piece);
        } else if (piece->staging == PASS_SCALAR) {
            staged[i] = read_scalar(piece, arguments);
            values[i] = &staged[i];
        }
    }

    /* The callee may count on a result in memory being aligned, which the words are not. */
    uint32_t result_size = signature->result.word_count * 8;
    uint128 returned[result_size / sizeof(uint128) + 1];
    memset(returned, 0, sizeof returned);
    void *destination = returned;
    if (plan->has_result_address)
        memcpy(&destination, arguments, sizeof destination);
    ffi_call(&plan->cif, FFI_FN(function), destination, (void **)values);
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
    if (plan->has_result_address)
        arguments[0] = (uintptr_t)returned;
    for (uint32_t i = 0; i < plan->arguments.count; i++) {
        const struct piece *piece = &plan->arguments.items[i];
        uint64_t *words = &arguments[piece->offset / 8];
        if (piece->staging == PASS_SCALAR)
            write_scalar(piece, values[i], arguments);
        else if (piece->staging == PASS_IMAGE)
            memcpy(words, values[i], piece->size);
        else if (piece->staging == PASS_COPY)
            memcpy(words, *(void **)values[i], piece->size);
        else if (!piece->within)
            *words = (uintptr_t)values[i];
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
