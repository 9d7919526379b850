/* Conversions between a script's values and C's. Each reader fails the call if it gives false. */
#ifndef GATE_BINDINGS_CONVERT_H
#define GATE_BINDINGS_CONVERT_H

#include "handle.h"

typedef unsigned __int128 wide;

/* A signless integer is one that fits as signed or as unsigned. */
enum sign {
    SIGNLESS,
    SIGNED,
    UNSIGNED
};

/* Gives the integer's low `bits` bits. */
bool read_integer(struct call *call, script_value value, unsigned bits, enum sign sign, wide *out);
bool read_float(struct call *call, script_value value, double *out);
bool read_bool(struct call *call, script_value value, bool *out);
/* Nothing gives NULL. */
bool read_string(struct call *call, script_value value, const char **out);
bool read_bytes(struct call *call, script_value value, const void **bytes, size_t *size);
/* An integer, or nothing for NULL. `expected` is for the message about anything else. */
bool read_address(struct call *call, script_value value, const char *expected, void **out);

/* Numbers as the words of gate_function_call. An integer of one bit may be given as a boolean. */
bool read_integer_words(struct call *call, script_value value, unsigned bits, enum sign sign,
                        uint64_t *words);
bool read_float_word(struct call *call, script_value value, unsigned bits, uint64_t *word);
uint64_t word_of_float(double real, unsigned bits);
double float_of_word(uint64_t word, unsigned bits);

/* A list of unsigned or signless integers of `size` bytes each, or of handles of one C type. */
bool read_integers(struct call *call, script_value value, size_t size, void **items, size_t *count);
bool read_handles(struct call *call, script_value value, const char *type, void **items,
                  size_t *count);

/* From the low `bits` bits of `value`. */
script_value make_integer(struct call *call, wide value, unsigned bits, enum sign sign);
script_value make_string(struct call *call, const char *text);
script_value make_script_address(struct call *call, const void *address);

/* Ends a call that gives `result`. False if it has failed: its error is then ready to raise. */
bool call_finish(struct call *call, script_value result);

#endif
