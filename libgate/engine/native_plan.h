/* How libffi's arguments and results map to words: what native.c plans and native_call.c does. */
#ifndef LIBGATE_ENGINE_NATIVE_PLAN_H
#define LIBGATE_ENGINE_NATIVE_PLAN_H

#include "engine/native.h"

#include <ffi.h>

enum {
    WORD_REGISTERS = 6 /* that every host has for arguments */
};

enum staging {
    PASS_SCALAR,  /* staged in a register's worth of bytes */
    PASS_IMAGE,   /* libffi reads and writes the words themselves */
    PASS_POINTEE, /* byval: the word points to what libffi copies */
    PASS_COPY,    /* libffi passes the address of a copy of the words */
};

/* One argument of libffi's, or one register of a result. */
struct piece {
    ffi_type *type;
    enum staging staging;
    uint32_t offset; /* in bytes, among the words */
    uint32_t size;
    uint32_t bits;
    bool is_signed;
    uint32_t within; /* where a slice of a pointee starts */
};

static inline uint32_t copy_units(const struct piece *piece)
{
    return (piece->size + sizeof(uint128) - 1) / sizeof(uint128);
}

typedef VEC(struct piece) piece_vec;

struct native_plan {
    ffi_cif cif;
    piece_vec arguments;
    piece_vec results;
    uint32_t copied; /* the room for PASS_COPY, in units of 16 bytes */
    /* AAPCS64 has a register for sret alone, which libffi sets only for a large result. */
    bool has_result_address;
    bool is_all_words; /* integer registers carry everything, so C can make the call itself */
};

static inline bool returns_image(const struct native_plan *plan)
{
    return plan->results.count && plan->results.items[0].staging == PASS_IMAGE;
}

#endif
