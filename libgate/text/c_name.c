/* Users' names in C source. Nothing here depends on the locale. */
#include "text/c_name.h"

#include "base/vec.h"

#include <string.h>

#define DIGITS "0123456789"
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS

/* The keywords of C23 and C++20, and macros that compilers define. Each stands between spaces. */
static const char reserved_words[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await"
    " co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum explicit export extern false float"
    " for friend goto if inline int linux long mutable namespace new noexcept not not_eq nullptr"
    " operator or or_eq private protected public register reinterpret_cast requires restrict return"
    " short signed sizeof static static_assert static_cast std struct switch template this"
    " thread_local throw true try typedef typeid typename typeof typeof_unqual union unix unsigned"
    " using virtual void volatile while xor xor_eq NULL X ";

/* How the names of <stdint.h> end. */
static const char *const reserved_endings[] = {"_t", "_C", "_MAX", "_MIN", "_WIDTH"};

static bool is_in(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool is_word(const char *name)
{
    return !name[strspn(name, WORD_CHARACTERS "_")];
}

const char *c_name_prefix(struct arena *arena, const char *module_name)
{
    const char *slash = strrchr(module_name, '/');
    const char *stem = slash ? slash + 1 : module_name;
    struct buffer prefix = {.arena = arena};
    if (!is_in(*stem, WORD_CHARACTERS) || is_in(*stem, DIGITS))
        buffer_add_text(&prefix, "MODULE");
    for (; *stem && *stem != '.'; stem++) {
        if (*stem >= 'a' && *stem <= 'z')
            buffer_add_char(&prefix, (char)(*stem - 'a' + 'A'));
        else if (is_in(*stem, WORD_CHARACTERS "_"))
            buffer_add_char(&prefix, *stem);
        else
            buffer_format(&prefix, "_%02X", (unsigned char)*stem);
    }
    return buffer_text(&prefix);
}

static bool is_reserved(const char *name)
{
    size_t size = strlen(name);
    for (const char *at = reserved_words; (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    for (size_t i = 0; i < COUNT_OF(reserved_endings); i++) {
        size_t length = strlen(reserved_endings[i]);
        if (size >= length && !strcmp(name + size - length, reserved_endings[i]))
            return true;
    }
    return name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

bool c_name_is_plain(const char *name, const char *prefix)
{
    size_t length = strlen(prefix);
    return *name && is_word(name) && !is_in(*name, DIGITS) && !is_reserved(name) &&
           (strncmp(name, prefix, length) != 0 || name[length] != '_');
}

bool c_name_is_label(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < 0x80 && !is_in(*at, WORD_CHARACTERS "_."))
            return false;
    return !is_in(*name, DIGITS ".");
}

const char *c_name_derived(struct arena *arena, const char *prefix, const char *what,
                           const char *name)
{
    if (is_word(name))
        return arena_format(arena, "%s_%s_%s", prefix, what, name);
    struct buffer text = {.arena = arena};
    buffer_format(&text, "%s_%sX_", prefix, what);
    for (; *name; name++) {
        if (is_in(*name, WORD_CHARACTERS))
            buffer_add_char(&text, *name);
        else
            buffer_format(&text, "_%02x", (unsigned char)*name);
    }
    return buffer_text(&text);
}

const char *c_name_quoted(struct arena *arena, const char *name)
{
    struct buffer text = {.arena = arena};
    buffer_add_char(&text, '"');
    for (; *name; name++) {
        /* A star could end a comment, and question marks make trigraphs. */
        if (*name < ' ' || *name > '~' || is_in(*name, "\"\\*?"))
            buffer_format(&text, "\\%03o", (unsigned char)*name);
        else
            buffer_add_char(&text, *name);
    }
    buffer_add_char(&text, '"');
    return buffer_text(&text);
}
