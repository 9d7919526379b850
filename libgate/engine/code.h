/* Memory for machine code. It is mapped twice, once to write and once to run, so no mapping is both
 * and a small function costs no system call. Any thread may use a pool. */
#ifndef LIBGATE_ENGINE_CODE_H
#define LIBGATE_ENGINE_CODE_H

#include "base/arena.h"

#include <stdint.h>

struct code_pool;

enum {
    CODE_ALIGNMENT = 64
};

/* Two views of the same bytes. */
struct code {
    uint8_t *writable;
    uint8_t *executable;
    size_t size;
};

/* NULL without memory. */
struct code_pool *code_pool_new(void);
/* Everything taken from the pool has gone back. Accepts NULL. */
void code_pool_free(struct code_pool *pool);

/* Bytes that go back to the pool when `owner` is freed. Takes its escape if there are none. */
struct code code_allocate(struct code_pool *pool, struct arena *owner, size_t size);
/* Makes what has been written fit to run. */
void code_publish(struct code code);

#endif
