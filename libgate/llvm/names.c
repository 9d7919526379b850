/* Stand-ins for names that LLVM or an assembler would misread. */
#include "llvm/names.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

#define STAND_IN "gate.symbol."

static bool starts_with(const char *name, const char *prefix)
{
    return !strncmp(name, prefix, strlen(prefix));
}

/* Code generators call these and the runtime's "__" functions. Passes make the rest out of loops,
 * and out of other calls to the C library. Each function of libm also has a form in "f". */
static const char library_names[] =
    "memcpy memmove memset memcmp bcmp fmod fma fmin fmax fminimum fmaximum fminimum_num"
    " fmaximum_num floor ceil trunc round roundeven rint nearbyint sqrt"
    " bzero memccpy memchr mempcpy memrchr stpcpy stpncpy strcat strchr strcmp strcpy strdup"
    " strlcpy strlen strncat strncmp strncpy strnlen strrchr wcslen malloc calloc"
    " fputc fputs fwrite putchar puts snprintf sprintf vsnprintf vsprintf"
    " acos acosh asin asinh atan atan2 atanh cbrt copysign cos cosh exp exp10 exp2 expm1 fabs fdim"
    " frexp ldexp llrint llround log log10 log1p log2 logb lrint lround modf pow sin sincos sinh"
    " tan tanh";

bool names_is_in_library(const char *name)
{
    size_t size = strlen(name);
    return starts_with(name, "__") || words_have(library_names, name, size) ||
           (size && name[size - 1] == 'f' && words_have(library_names, name, size - 1));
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

bool names_stands_in_object(const struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    return symbol->linkage == GATE_LINKAGE_INTERNAL || !(symbol->flags & GATE_SYMBOL_C_RULES) ||
           !is_plain(symbol_name(m, id));
}

const char *names_for_llvm(struct arena *arena, const struct module *m, symbol_id id,
                           gate_output output)
{
    const char *name = symbol_name(m, id);
    bool is_internal = symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL;
    bool stands_in;
    if (output == GATE_OUTPUT_OBJECT)
        stands_in = names_stands_in_object(m, id);
    else if (is_internal)
        stands_in = names_is_in_library(name) || starts_with(name, STAND_IN) ||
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
