/* It takes no lock, so it agrees with compiled code on the same memory. */
#include "host/atomic.h"

__extension__ typedef unsigned __int128 pair;

#ifdef __x86_64__
__attribute__((target("cx16")))
#endif
bool host_exchange_pair(void *address, pair *expected, pair value)
{
    pair wanted = *expected;
    *expected = __sync_val_compare_and_swap((pair *)address, wanted, value);
    return *expected == wanted;
}
