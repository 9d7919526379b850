/* The interface that every engine fills: from a prepared module to addresses in this process.
 *
 * The driver does what is the same for all. It binds imports, names and constructors, and turns
 * thread-locals into calls, so an engine meets none. For one unit it runs:
 *
 *     bind imports, place data, engine->compile, [another engine for what that one declined],
 *     engine->link, initialise data, run constructors
 *
 * An engine has no call to free a unit: it ties what it holds to `load->arena` with arena_defer.
 * Several threads may load at once, each its own unit, and any thread may run or free one. */
#ifndef LIBGATE_ENGINE_ENGINE_H
#define LIBGATE_ENGINE_ENGINE_H

#include "engine/code.h"
#include "engine/options.h"
#include "ir/graph.h"

/* Where one symbol of the module lies. */
struct placement {
    void *address;        /* NULL for a weak import that nothing defines */
    size_t code_size;     /* of a circuit's machine code, or 0 */
    const char *declined; /* why the engine has left this circuit to another; a static string */
};

/* One unit on its way in. Both arenas are in one tree, whose escape is set while loading. */
struct load {
    /* Verified, lowered and private, so the engine may edit it. It takes the engine's errors. */
    struct module *module;
    struct arena *arena;   /* lasts as long as the unit */
    struct arena *scratch; /* holds the module and this struct; see `keeps_module` */
    struct code_pool *code;
    /* By symbol id. Imports are filled in before `compile`, and so are globals and their aliases
     * unless the engine `places_data`. The engine fills in its circuits. */
    struct placement *placements;
    const struct gate_options *options;
    void *shared; /* what `open` gave for this JIT, or NULL */
    void *state;  /* the engine's own, from `compile` to `link` */
};

struct engine {
    bool places_data;  /* it lays out and initialises globals itself */
    bool keeps_module; /* `scratch` lasts as long as the unit, instead of going after the load */

    /* Optional: state for all units of one JIT, made at first use and closed after the last unit.
     * The engine locks it itself. `open` gives NULL and an error on failure. */
    void *(*open)(struct error *error);
    void (*close)(void *shared);

    /* Gives each circuit its address, or declines it. False with the module's error. */
    bool (*compile)(struct load *load);
    /* Optional: runs once every symbol has its address, aliases of circuits included. */
    bool (*link)(struct load *load);
};

extern const struct engine interp_engine;
extern const struct engine fast_engine;

#endif
