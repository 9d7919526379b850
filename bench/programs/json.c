/* A state machine over characters: the jsmn tokeniser of JSON. */
#define JSMN_PARENT_LINKS
#include "checksum.h"

#include <jsmn.h>

enum {
    RECORDS = 2000
};

static char text[RECORDS * 200];
static jsmntok_t tokens[RECORDS * 24];

int main(void)
{
    size_t size = 0;
    for (unsigned i = 0; i < RECORDS; i++)
        size += sprintf(text + size,
                        "%c{\"id\": %u, \"name\": \"user\\t%x\\u00e9\", \"active\": %s,\n"
                        "  \"place\": {\"at\": [%u.5, -%u], \"note\": \"%.*s\"}}",
                        i ? ',' : '[', i * i, i * 2654435761u, i % 3 ? "true" : "null", i % 90,
                        i % 181, (int)(i * 7 % 40), "a few words of no interest to any reader");
    text[size++] = ']';

    for (int round = 0; round < 400; round++) {
        jsmn_parser parser;
        jsmn_init(&parser);
        if (jsmn_parse(&parser, text, size, tokens, sizeof tokens / sizeof *tokens) < 0)
            return 1;
    }
    print_checksum("tokens", tokens, sizeof tokens);
    return 0;
}
