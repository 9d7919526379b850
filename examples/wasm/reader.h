/* The primitives of the binary format. What cannot be read is refused, by a jump out of the
 * decoder, so no caller checks. Reading a valid module again cannot fail. */
#ifndef WASM_READER_H
#define WASM_READER_H

#include "module.h"

#include <setjmp.h>

struct refusal {
    jmp_buf exit;
    struct error *error;
};

struct reader {
    const uint8_t *at, *end;
    const struct module *module; /* as much as has been decoded */
    struct refusal *refusal;
    LIST(uint8_t) locals; /* in a function's body: the types of its parameters and locals */
};

/* A reader of bytes that have been read before. */
static inline struct reader reader_of(struct bytes bytes)
{
    return (struct reader){.at = bytes.items, .end = bytes.items + bytes.count};
}

/* Gives up on the module. The messages are those of the specification's tests. */
__attribute__((format(printf, 2, 3))) _Noreturn void refuse(const struct reader *r,
                                                            const char *format, ...);

static inline uint8_t read_byte(struct reader *r)
{
    if (r->at == r->end)
        refuse(r, "unexpected end of section or function");
    return *r->at++;
}

/* An integer of so many bits in LEB128. */
uint64_t read_integer(struct reader *r, unsigned bits, bool is_signed);

static inline uint32_t read_u32(struct reader *r)
{
    return r->at < r->end && *r->at < 0x80 ? *r->at++ : read_integer(r, 32, false);
}

/* An index below `count`, of the thing named. */
static inline uint32_t read_index(struct reader *r, uint32_t count, const char *thing)
{
    uint32_t index = read_u32(r);
    if (index >= count)
        refuse(r, "unknown %s %u", thing, index);
    return index;
}

/* The length of a vector, which is no more than the bytes that are left. */
uint32_t read_count(struct reader *r);
struct bytes read_bytes(struct reader *r, uint32_t count);
/* A vector of bytes that are UTF-8. */
struct bytes read_name(struct reader *r);
enum type read_type(struct reader *r);
enum type read_reference_type(struct reader *r);
/* Refuses whatever is left of a section or a body. */
void read_end(const struct reader *r);
/* Points the reader at a function's first instruction, and gives it the function's locals. */
void read_locals(struct reader *r, struct arena *arena, uint32_t function);

#endif
