/* Fuzzes the parser, and through it everything that a .gate file can reach. */
#include "fuzz.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static uint64_t hash_text(const char *text)
{
    uint64_t hash = 0;
    while (*text)
        hash = (hash ^ hash >> 29 ^ (uint8_t)*text++) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

/* Many mutations change nothing but a comment, and compiling is what takes the time. */
static bool is_new(uint64_t hash)
{
    static uint64_t seen[1 << 16];
    uint64_t *slot = &seen[hash >> 48];
    bool was_there = *slot == hash;
    *slot = hash;
    return !was_there;
}

static void check_message(gate_module *m)
{
    unsigned line = 0;
    unsigned column = 0;
    int end = 0;
    sscanf(gate_module_error(m), "input:%u:%u: error: %n", &line, &column, &end);
    if (!end || !line || !column)
        fuzz_fail("an error has its position", gate_module_error(m), NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gate_module *m = gate_module_parse("input", data, size, NULL, 0);
    uint64_t hash = hash_text(gate_module_text(m));
    bool is_sound = !gate_module_error(m);
    if (!is_sound) {
        check_message(m);
        fuzz_check_module(m, hash >> 32);
    }
    gate_module_free(m);
    if (!is_sound || !is_new(hash))
        return 0;
    for (size_t i = 0; i < COUNT_OF(fuzz_targets); i++) {
        uint32_t choice = hash >> (16 + 12 * i);
        m = gate_module_parse("input", data, size, fuzz_targets[i],
                              choice >> 8 & 1 ? GATE_PARSE_DEBUG : 0);
        fuzz_check_module(m, choice);
        gate_module_free(m);
    }
    return 0;
}

/* Mutations that know words and lines, and so often give text that still verifies */

static const char *const types[] = {
    "i1",         "i2",
    "i7",         "i8",
    "i16",        "i24",
    "i32",        "i33",
    "i48",        "i64",
    "i65",        "i96",
    "i128",       "f32",
    "f64",        "ptr",
    "tagged",     "intptr",
    "void",       "{}",
    "{i8, f64}",  "packed {i8, i64}",
    "{f32, f32}", "[0 x i8]",
    "[3 x f32]",  "[40 x i64]",
    "<1 x i1>",   "<9 x i1>",
    "<3 x i7>",   "<16 x i8>",
    "<4 x i32>",  "<1 x i64>",
    "<2 x i128>", "<3 x f32>",
    "<4 x f32>",  "<8 x f64>",
    "<1 x f64>",
};
static const char *const numbers[] = {
    "0",     "1",          "-1",          "2",          "3",
    "7",     "31",         "32",          "64",         "128",
    "65536", "2147483647", "-2147483648", "4294967295", "0x8000000000000000",
    "zero",  "nan",        "-inf",        "1e-40",      "0.5",
};
static const char *const words[] = {
    "export",
    "hidden",
    "weak",
    "fast",
    "handler",
    "sext",
    "zext",
    "direct",
    "noalias",
    "byval({i64, i8})",
    "sret([9 x f32])",
    "collects",
    "throws",
    "returns_twice",
    "noreturn",
    "cold",
    "noinline",
    "always_inline",
    "readonly",
    "readnone",
    "constant",
    "thread_local",
    "mergeable",
    "keep",
    "align(1)",
    "align(4096)",
    "volatile",
    "relaxed",
    "acquire",
    "release",
    "seq_cst",
    "regions(a)",
    "unchecked",
    "nsw",
    "nuw",
    "exact",
    "inbounds",
    "nnan",
    "reassoc",
    "caught",
    "weight(0)",
    "weight(4294967295)",
    "glue(0)",
    "entry",
    ", ...",
    "at(\"f\", 1, 2)",
    "scope(1)",
};

struct text {
    uint8_t *bytes;
    size_t size;
    size_t room;
    unsigned seed;
};

struct span {
    size_t at;
    size_t size;
};

#define PICK(text, table) (table)[fuzz_random(&(text)->seed, COUNT_OF(table))]

static bool in_word(uint8_t c)
{
    return isalnum(c) || (c && strchr("_.%@$-", c));
}

static bool in_line(uint8_t c)
{
    return c != '\n';
}

/* The first run of bytes of a kind that holds or follows `at`. */
static struct span find_span(const struct text *t, size_t at, bool (*belongs)(uint8_t))
{
    while (at < t->size && !belongs(t->bytes[at]))
        at++;
    size_t end = at;
    while (at && belongs(t->bytes[at - 1]))
        at--;
    while (end < t->size && belongs(t->bytes[end]))
        end++;
    return (struct span){at, end - at};
}

static struct span any_span(struct text *t, bool (*belongs)(uint8_t))
{
    return find_span(t, fuzz_random(&t->seed, t->size), belongs);
}

static void replace(struct text *t, struct span old, const void *bytes, size_t size)
{
    t->size = fuzz_splice(t->bytes, t->size, t->room, old.at, old.size, bytes, size);
}

static bool is_type(const struct text *t, struct span word)
{
    const uint8_t *at = t->bytes + word.at;
    return word.size > 1 && word.size < 5 && (*at == 'i' || *at == 'f') && isdigit(at[1]);
}

static void replace_everywhere(struct text *t, struct span word, const char *with)
{
    char old[8];
    memcpy(old, t->bytes + word.at, word.size);
    for (struct span s = find_span(t, 0, in_word); s.at < t->size;) {
        size_t after = t->size - s.at - s.size;
        if (s.size == word.size && !memcmp(t->bytes + s.at, old, s.size))
            replace(t, s, with, strlen(with));
        s = find_span(t, t->size - after + (after > 0), in_word);
        if (!after)
            break;
    }
}

/* Puts another word of the same kind in a word's place. */
static void replace_word(struct text *t, struct span word)
{
    uint8_t first = word.size ? t->bytes[word.at] : 0;
    const char *with = gate_opcode_name((gate_opcode)fuzz_random(&t->seed, 256));
    if (is_type(t, word) && fuzz_random(&t->seed, 4)) {
        replace_everywhere(t, word, PICK(t, types));
        return;
    }
    if (is_type(t, word))
        with = PICK(t, types);
    else if (isdigit(first) || first == '-' || (first == '%' && !fuzz_random(&t->seed, 3)))
        with = PICK(t, numbers);
    else if (!isalpha(first) || fuzz_random(&t->seed, 2))
        with = NULL;
    for (int attempt = 0; !with && attempt < 20; attempt++) {
        struct span other = any_span(t, in_word);
        if (other.size &&
            (isalpha(first) ? isalpha(t->bytes[other.at]) : t->bytes[other.at] == first)) {
            replace(t, word, t->bytes + other.at, other.size);
            return;
        }
    }
    if (with)
        replace(t, word, with, strlen(with));
}

static void insert_word(struct text *t, size_t at)
{
    char spaced[40];
    replace(t, (struct span){at, 0}, spaced, sprintf(spaced, " %s ", PICK(t, words)));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    struct text t = {data, size, room, seed};
    struct span word = any_span(&t, in_word);
    struct span line = any_span(&t, in_line);
    struct span other = any_span(&t, in_line);
    switch (fuzz_random(&t.seed, 12)) {
    case 0:
    case 1:
        return LLVMFuzzerMutate(data, size, room);
    case 2:
        insert_word(&t, fuzz_random(&t.seed, 2) ? word.at : word.at + word.size);
        break;
    case 3:
        insert_word(&t, line.at + line.size - (line.size && data[line.at + line.size - 1] == '{'));
        break;
    case 4:
        replace(&t, line, data + other.at, fuzz_random(&t.seed, 2) ? other.size : 0);
        break;
    case 5:
        replace(&t, (struct span){line.at, 0}, data + other.at,
                other.size + (other.at + other.size < size));
        break;
    default:
        replace_word(&t, word);
    }
    return t.size;
}
