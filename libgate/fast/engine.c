/* The fast engine, which leaves to LLVM each circuit that it has no code for. */
#include "engine/engine.h"

static bool compile(struct load *load)
{
    FOR_EACH_SYMBOL(load->module, id) {
        if (symbol_at(load->module, id)->graph)
            load->placements[id].declined = "the fast engine has no code for this machine";
    }
    return true;
}

const struct engine fast_engine = {.compile = compile};
