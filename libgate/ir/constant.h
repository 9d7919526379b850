/* Interned constants. Each value has one form, so equal constants have equal ids.
 *
 * Constructors check their arguments. On failure they record the module's error and return 0, and
 * they pass a 0 on. */
#ifndef LIBGATE_IR_CONSTANT_H
#define LIBGATE_IR_CONSTANT_H

#include "ir/ids.h"

#include <stdbool.h>
#include <stddef.h>

enum constant_form {
    CONSTANT_BITS,   /* any scalar, as its bit pattern */
    CONSTANT_SYMBOL, /* an address plus an offset, as ptr or the pointer-sized integer */
    CONSTANT_ZERO,   /* a vector or aggregate whose bits are all zero */
    CONSTANT_BYTES,  /* any other array of i8 */
    CONSTANT_LIST,   /* any other vector or aggregate */
};

struct constant {
    type_id type;
    uint8_t form;
    bool holds_symbol; /* such a constant can initialise a global, but no `const` gate holds it */
    uint16_t reserved;
    union {
        uint64_t words[2]; /* BITS: low, then high */
        struct {
            int64_t offset;
            symbol_id symbol;
        };
    };
    constant_id items[]; /* LIST: one for each member. BYTES: see constant_bytes. */
};

/* A scalar. Bits above the type's width are dropped. */
constant_id constant_scalar(struct module *m, type_id type, uint128 bits);
/* A float, rounded to the type. */
constant_id constant_float(struct module *m, type_id type, double value);
constant_id constant_zero(struct module *m, type_id type);
constant_id constant_symbol(struct module *m, type_id type, symbol_id symbol, int64_t offset);
/* An array of i8. */
constant_id constant_string(struct module *m, const void *bytes, size_t size);
constant_id constant_list(struct module *m, type_id type, const constant_id *items, size_t count);
/* A scalar, or a vector with it in every lane. */
constant_id constant_splat(struct module *m, type_id type, uint128 bits);

/* A member of a vector or aggregate of any form. */
constant_id constant_member(struct module *m, constant_id constant, uint32_t index);
/* The bits of a vector's lane, or of a scalar whatever the lane. Interns nothing. */
uint128 constant_lane(const struct module *m, constant_id constant, uint32_t lane);
bool constant_is_zero(const struct module *m, constant_id constant);

/* Calls `visit` for each address in a constant, with its offset in bytes from the start. */
typedef void constant_visitor(void *context, uint32_t at, symbol_id symbol, int64_t offset);
void constant_visit_symbols(const struct module *m, constant_id constant, constant_visitor *visit,
                            void *context);
/* Writes the constant's image into zeroed memory of its type's size. Addresses stay zero. */
void constant_store(const struct module *m, constant_id constant, uint8_t *memory);

static inline uint128 constant_bits(const struct constant *constant)
{
    return (uint128)constant->words[1] << 64 | constant->words[0];
}

static inline const uint8_t *constant_bytes(const struct constant *constant)
{
    return (const uint8_t *)constant->items;
}

/* The low `width` bits set, for a width of up to 128. */
static inline uint128 bits_mask(uint32_t width)
{
    return width < 128 ? ((uint128)1 << width) - 1 : ~(uint128)0;
}

static inline int128 bits_signed(uint128 bits, uint32_t width)
{
    return (int128)(bits << (128 - width)) >> (128 - width);
}

#endif
