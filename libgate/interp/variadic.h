/* Variadic circuits. Their extra arguments become a `va_list` of the host's ABI, so that lowered
 * `va_arg`, code that a C compiler has expanded, and C functions such as vprintf can all read it.
 */
#ifndef LIBGATE_INTERP_VARIADIC_H
#define LIBGATE_INTERP_VARIADIC_H

#include "base/align.h"
#include "interp/program.h"

#include <stdarg.h>

/* Its fields lie where the host's description says. */
struct variadic_list {
    _Alignas(va_list) char bytes[sizeof(va_list)];
};

/* Copies the list to a `va_list`. */
void variadic_start(void *destination, const struct variadic_list *list);

/* A call from interpreted code lays out every extra argument as if no register were left. */

struct variadic_argument {
    uint32_t size;
    uint32_t alignment;
};

/* One item for each parameter of a signature. */
const struct variadic_argument *variadic_describe(struct arena *arena, const struct module *m,
                                                  type_id signature);
/* The room for the arguments that follow the first `named`. */
struct extent variadic_measure(const struct call *call, uint32_t named);
/* Copies them to that much room, and makes them a list. */
void variadic_gather(struct variadic_list *list, void *room, const struct call *call,
                     uint32_t named, const uint64_t *arguments);

/* A call from machine code has left them in registers and on its stack. */

struct variadic_entry {
    /* The circuit's own parameters, then every argument register that those leave free, then a
     * `byval` one, whose address is where the rest lie. */
    const struct native_signature *signature;
    uint32_t first_word;        /* of the added parameters */
    struct register_count used; /* by the circuit's own */
};

/* Room for any host's argument registers: the integers, and straight after them the floats. */
struct variadic_registers {
    _Alignas(16) char bytes[8 * 8 + 8 * 16];
};

/* The entry's signature has a fault where libffi cannot do this. */
struct variadic_entry variadic_describe_entry(struct arena *arena, struct module *m,
                                              type_id signature);
/* Makes a list of what a closure with the entry's signature has received. */
void variadic_capture(struct variadic_list *list, struct variadic_registers *registers,
                      const struct variadic_entry *entry, const uint64_t *arguments);

#endif
