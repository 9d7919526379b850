/* Lists of words, which spaces or commas separate. */
#ifndef LIBGATE_BASE_WORDS_H
#define LIBGATE_BASE_WORDS_H

#include <stdbool.h>
#include <string.h>

/* Moves on to the start of a word, and returns its length, which is 0 at the end of the list. */
static inline size_t words_next(const char **at)
{
    *at += strspn(*at, ", ");
    return strcspn(*at, ", ");
}

/* Declares `word`, which has no terminator of its own, and its `length`. */
#define FOR_EACH_WORD(word, length, list)                                                          \
    for (const char *word = (list); word; word = NULL)                                             \
        for (size_t length; (length = words_next(&word)); word += length)

static inline bool words_have(const char *list, const char *wanted, size_t size)
{
    FOR_EACH_WORD(word, length, list)
        if (length == size && !memcmp(word, wanted, size))
            return true;
    return false;
}

#endif
