/* Loans: the copies of read-only buffers that code gets when nothing says that it only reads.
 *
 * Scripts share their immutable strings, so a store into one would change values that were never
 * passed. A signature does not say whether code stores, and so the copy shows it afterwards. */
#ifndef GATE_BINDINGS_LOAN_H
#define GATE_BINDINGS_LOAN_H

#include "call.h"

/* A copy with a zero after it, which lasts until the call ends. NULL if the call has failed. */
void *loan_make(struct call *call, const struct script_buffer *buffer);

/* Whether each copy is still like its original. If not, the call fails. */
bool loans_check(struct call *call);

/* For an address within a copy, that within its original. Any other stays as it is. */
uintptr_t loans_original(const struct call *call, uintptr_t address);

#endif
