/* Stand-ins for names that LLVM or an assembler would misread. */
#include "llvm/names.h"

#include <stdlib.h>
#include <string.h>

#define STAND_IN "gate.symbol."

static bool starts_with(const char *name, const char *prefix)
{
    return !strncmp(name, prefix, strlen(prefix));
}

/* Whether LLVM may call a library function of this name unasked. */
static bool is_library_name(const char *name)
{
    static const char *const prefixes[] = {"__", "mem", "str", "stp", "wcs", "put", "fput"};
    static const char *const names[] = {"bcmp",   "calloc", "ceil",      "cos",  "exp10", "exp2",
                                        "fabs",   "floor",  "fma",       "fmax", "fmin",  "fmod",
                                        "fwrite", "ldexp",  "nearbyint", "rint", "round", "sin",
                                        "sincos", "sqrt",   "trunc"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(name, prefixes[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t size = strlen(names[i]);
        if (starts_with(name, names[i]) && (!name[size] || !strcmp(name + size, "f")))
            return true;
    }
    return false;
}

/* Whether an assembler reads the name, in quotes if need be, as just that symbol. */
static bool is_plain(const char *name)
{
    if (strchr(".$%0123456789", name[0]) || starts_with(name, STAND_IN))
        return false;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at < ' ' || strchr("\"\\@", *at))
            return false;
    return true;
}

const char *names_for_llvm(struct arena *arena, const struct module *m, symbol_id id,
                           gate_output output)
{
    const char *name = symbol_name(m, id);
    bool is_internal = symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL;
    bool stands_in;
    if (output == GATE_OUTPUT_OBJECT)
        stands_in = is_internal || !is_plain(name);
    else if (is_internal)
        stands_in = is_library_name(name) || starts_with(name, STAND_IN) ||
                    (output == GATE_OUTPUT_ASSEMBLY && !is_plain(name));
    else if (output == GATE_OUTPUT_ASSEMBLY ? !is_plain(name) : starts_with(name, STAND_IN))
        return NULL;
    else
        stands_in = false;

    if (stands_in)
        return arena_format(arena, STAND_IN "%u", id);
    /* LLVM drops a first byte of 1, and takes what follows literally. */
    return name[0] == 1 || starts_with(name, "llvm.") ? arena_format(arena, "\1%s", name) : name;
}

symbol_id names_stood_for(const char *name, const char **suffix)
{
    if (!starts_with(name, STAND_IN))
        return 0;
    return (symbol_id)strtoul(name + strlen(STAND_IN), (char **)suffix, 10);
}
