/* driver ENGINE LEVEL guard-pages|checks: works examples/wasm for spec.py, which judges the
 * answers.
 *
 *     module FILE                   instantiates it, under the number of `module` lines before
 *     register INSTANCE NAME        lets later modules import from it
 *     invoke INSTANCE NAME VALUE... calls an export
 *     get INSTANCE NAME             reads an exported global
 *
 * Each line of the standard input gets a line: `ok VALUE...`, or `refused`, `unlinkable` or `trap`
 * with the message. A name is a dot and its bytes in hexadecimal, and so is a value. */
#include "../../examples/wasm/store.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct registration {
    struct bytes name;
    const struct instance *instance;
};

static struct store store;
static LIST(struct instance *) instances;
static LIST(struct registration) registrations;

static char *next_word(void)
{
    return strtok(NULL, " \n");
}

static struct bytes from_hexadecimal(const char *word)
{
    uint32_t count = strlen(word) / 2;
    uint8_t *bytes = NEW(&store.arena, uint8_t, count);
    for (uint32_t i = 0; i < count; i++)
        bytes[i] = strtoul((char[]){word[2 * i + 1], word[2 * i + 2], 0}, NULL, 16);
    return (struct bytes){bytes, count};
}

static bool resolve(void *user, const struct link *import, struct external *external)
{
    (void)user;
    for (uint32_t i = registrations.count; i--;)
        if (!bytes_compare(registrations.items[i].name, import->module))
            return instance_export(registrations.items[i].instance, import->name, external);
    return false;
}

static void answer(uint32_t trap, const union value *values, size_t count)
{
    if (trap) {
        printf("trap %s\n", trap_name(trap));
        return;
    }
    fputs("ok", stdout);
    for (size_t i = 0; i < count; i++) {
        fputs(" .", stdout);
        for (size_t byte = 0; byte < sizeof *values; byte++)
            printf("%02x", values[i].v128[byte]);
    }
    puts("");
}

static struct instance *instantiate(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status))
        err(EXIT_FAILURE, "%s", path);
    uint8_t *bytes = NEW(&store.arena, uint8_t, status.st_size);
    size_t size = fread(bytes, 1, status.st_size, file);
    fclose(file);

    struct error error;
    const struct module *module = module_decode(&store.arena, bytes, size, &error);
    struct instance *instance =
        module ? instance_new(&store, module, "module", resolve, NULL, &error) : NULL;
    if (instance)
        answer(instance_start(instance), NULL, 0);
    else
        printf("%s %s\n", module ? "unlinkable" : "refused", error.message);
    return instance;
}

static void invoke(const struct function *function)
{
    static union value values[MAX_ARITY];
    union value *value = values;
    for (const char *word; (word = next_word()); value++)
        memcpy(value, from_hexadecimal(word).items, sizeof *value);
    answer(function_call(function, values), values, strlen(strchr(function->signature, ':') + 1));
}

static void obey(const char *command)
{
    if (!strcmp(command, "module")) {
        struct instance *instance = instantiate(next_word());
        *APPEND(&store.arena, instances) = instance;
        return;
    }
    const struct instance *instance = instances.items[strtoul(next_word(), NULL, 10)];
    struct bytes name = from_hexadecimal(next_word());
    struct external external;
    if (!instance) {
        puts("no instance");
    } else if (!strcmp(command, "register")) {
        *APPEND(&store.arena, registrations) = (struct registration){name, instance};
        answer(0, NULL, 0);
    } else if (!instance_export(instance, name, &external)) {
        puts("no export");
    } else if (!strcmp(command, "get")) {
        answer(0, &external.global->value, 1);
    } else {
        invoke(external.function);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        errx(2, "usage: driver ENGINE LEVEL guard-pages|checks");
    gate_engine engine = 0;
    while (strcmp(gate_engine_name(engine), argv[1]) != 0)
        engine++;
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_fallback(options, false);
    gate_options_set_level(options, strtoul(argv[2], NULL, 10));
    store_open(&store, options, strcmp(argv[3], "checks") ? BOUNDS_GUARD_PAGES : BOUNDS_CHECKS);

    setlinebuf(stdout); /* so that a crash shows where it was */
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;)
        obey(strtok(line, " "));
    free(line);
    store_close(&store);
    return 0;
}
