/* A compiler's front end: stb's lexer of C, with its hash maps and arrays for the names. */
#define STB_C_LEXER_IMPLEMENTATION
#define STB_DS_IMPLEMENTATION
#include "checksum.h"

#include <stb/stb_c_lexer.h>
#include <stb/stb_ds.h>

enum {
    FUNCTIONS = 1000
};

static char text[FUNCTIONS * 300];

static uint32_t count_names(size_t size)
{
    struct {
        char *key;
        uint32_t value;
    } *counts = NULL;
    uint32_t *tokens = NULL, sum = 0;
    char storage[256];
    stb_lexer lexer;
    sh_new_arena(counts);
    stb_c_lexer_init(&lexer, text, text + size, storage, sizeof storage);
    while (stb_c_lexer_get_token(&lexer)) {
        arrput(tokens, (uint32_t)lexer.token);
        if (lexer.token == CLEX_id) {
            uint32_t count = shget(counts, lexer.string);
            shput(counts, lexer.string, count + 1);
            sum += count;
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(tokens); i++)
        sum = sum * 31 + tokens[i];
    arrfree(tokens);
    shfree(counts);
    return sum;
}

int main(void)
{
    size_t size = 0;
    for (unsigned i = 0; i < FUNCTIONS; i++)
        size += sprintf(text + size,
                        "/* Step %u of the whole. */\nstatic int step_%x(struct state *s_%u)\n{\n"
                        "    if (s_%u->count >= limit && name[i++] != '\\n') // rarely\n"
                        "        return report(\"step %u\\tfailed\", total <<= shift);\n}\n",
                        i, i * 40503, i % 50, i % 50, i);
    uint32_t sums[100];
    for (size_t round = 0; round < sizeof sums / sizeof *sums; round++)
        sums[round] = count_names(size);
    print_checksum("names", sums, sizeof sums);
    return 0;
}
