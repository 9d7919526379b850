/* The runtime as its host sees it: a store of instances, and the things that they share.
 *
 * Each instance is compiled for itself, so the addresses of these things are constants in its
 * code. They all stay put, and last as long as the store: even an instance that fails to start may
 * have left its functions in another's table. One thread uses a store at a time. */
#ifndef WASM_STORE_H
#define WASM_STORE_H

#include "module.h"

#include <gate/gate.h>
#include <stdatomic.h>

/* The traps that libgate has no code for. */
enum {
    TRAP_MEMORY_BOUNDS = GATE_TRAP_USER,
    TRAP_TABLE_BOUNDS,
    TRAP_UNDEFINED_ELEMENT,
    TRAP_NULL_ELEMENT,
    TRAP_SIGNATURE,
    TRAP_CONVERSION
};

enum {
    MAX_TABLE_ELEMENTS = 10000000 /* in a whole store */
};

/* How an access beyond a memory's end is caught. */
enum bounds {
    BOUNDS_GUARD_PAGES,
    BOUNDS_CHECKS
};

struct memory {
    uint8_t *base;
    uint64_t size; /* in bytes */
    uint64_t reserved;
    struct limits limits;
};

struct table {
    void **elements;
    uint32_t size;
    struct table_declaration declaration;
    struct store *store;
};

struct global {
    union value value;
    const struct global_declaration *declaration;
};

/* A function of the host. It finds its arguments in `values`, and leaves its results there. False
 * stops the guest, with GATE_TRAP_HOST. */
typedef bool host_function(void *user, struct memory *memory, union value *values);

/* What a funcref points to. */
struct function {
    void *code;
    uint32_t type;         /* store_type of its signature */
    gate_function *entry;  /* if the host may call it */
    const char *signature; /* its text */
    host_function *host;   /* if it is the host's; each importer gets a copy, with code */
    void *user;
};

/* What an import is bound to. */
struct external {
    enum kind kind;
    union {
        struct function *function;
        struct table *table;
        struct memory *memory;
        struct global *global;
    };
};

struct instance {
    struct store *store;
    const struct module *module;
    const char *name;
    struct function **functions;
    struct table **tables;
    struct memory *memory;
    struct global **globals;
    bool *dropped_elements, *dropped_data; /* for each segment */
    gate_jit *jit;
    uint32_t *types;         /* for each type: its store_type */
    gate_function **entries; /* for each type: the way in, if the host calls such a function */
};

/* The name by which code imports a store's `is_interrupted`. */
#define INTERRUPTION_WORD "is_interrupted"

struct store {
    struct arena arena;
    gate_options *options;
    enum bounds bounds;
    atomic_int is_interrupted; /* any thread or signal handler may set it, to stop the guest */
    void *types;
    uint32_t type_count;
    uint32_t element_count; /* in all its tables */
    LIST(struct instance *) instances;
    LIST(struct table *) tables;
    LIST(struct memory *) memories;
};

/* store.c */

/* The options choose the engine and level. The store takes them, and adds what a sandbox needs. */
void store_open(struct store *store, gate_options *options, enum bounds bounds);
/* Has later instances watch `is_interrupted`, at a small cost in each loop and call. */
void store_allow_interruption(struct store *store);
void store_close(struct store *store);
/* A number that equal signatures share, whatever their modules. */
uint32_t store_type(struct store *store, const char *signature);
/* Calls an exported function with the arguments in `values`, and leaves its results there. Gives 0,
 * or the code of a trap. */
uint32_t function_call(const struct function *function, union value *values);
const char *trap_name(uint32_t code);

/* instance.c */

/* Finds what an import names. False if there is no such thing. */
typedef bool resolver(void *user, const struct link *import, struct external *external);

/* Links and compiles a module, or gives NULL. The name is for backtraces. */
struct instance *instance_new(struct store *store, const struct module *module, const char *name,
                              resolver *resolve, void *user, struct error *error);
/* Copies the active segments and calls the start function. Gives 0, or the code of a trap. */
uint32_t instance_start(struct instance *instance);
bool instance_export(const struct instance *instance, struct bytes name, struct external *external);

/* Generated code calls the rest too. Those that give a bool do nothing if a range is out of bounds,
 * and those that grow give the old size, or UINT32_MAX. */

bool instance_copy_data(struct instance *instance, uint32_t segment, uint32_t to, uint32_t from,
                        uint32_t count);
bool instance_copy_elements(struct instance *instance, uint32_t segment, struct table *table,
                            uint32_t to, uint32_t from, uint32_t count);

/* storage.c. A new memory or table is NULL if there is no room. */

struct memory *memory_new(struct store *store, struct limits limits);
uint32_t memory_grow(struct memory *memory, uint32_t pages);
struct table *table_new(struct store *store, struct table_declaration declaration);
uint32_t table_grow(struct table *table, void *value, uint32_t count);
bool table_fill(struct table *table, uint32_t at, void *value, uint32_t count);
bool table_copy(struct table *table, const struct table *source, uint32_t to, uint32_t from,
                uint32_t count);

static inline bool is_within(uint64_t start, uint64_t count, uint64_t size)
{
    return start + count <= size;
}

#endif
