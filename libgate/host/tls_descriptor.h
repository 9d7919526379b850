/* Thread-local descriptors, on the hosts whose objects use them. */
#ifndef LIBGATE_HOST_TLS_DESCRIPTOR_H
#define LIBGATE_HOST_TLS_DESCRIPTOR_H

/* What goes in a descriptor's first word, or NULL. It hands the descriptor to the JIT's
 * thread_entry_address. */
extern void (*const host_descriptor_function)(void);

#endif
