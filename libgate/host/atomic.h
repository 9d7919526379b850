/* A compare-and-exchange of 16 bytes, for code that has no instruction of its own for it. */
#ifndef LIBGATE_HOST_ATOMIC_H
#define LIBGATE_HOST_ATOMIC_H

#include <stdbool.h>

/* LLVM calls it by libatomic's name, with two orderings more, which it need not read. */
#define HOST_EXCHANGE_PAIR_NAME "__atomic_compare_exchange_16"

/* Leaves what memory held in `*expected`, and says whether that was it. */
__extension__ bool host_exchange_pair(void *address, unsigned __int128 *expected,
                                      unsigned __int128 value);

#endif
