/* All of Duktape, and a main that runs the JavaScript files named on the command line. */
#include <duktape.c> // NOLINT(bugprone-suspicious-include): one file is the whole program
#include <stdio.h>

static duk_ret_t print(duk_context *context)
{
    duk_push_string(context, " ");
    duk_insert(context, 0);
    duk_join(context, duk_get_top(context) - 1);
    puts(duk_safe_to_string(context, -1));
    return 0;
}

static int run(duk_context *context, const char *path)
{
    static char source[1 << 16];
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return 1;
    }
    size_t size = fread(source, 1, sizeof source, file);
    fclose(file);
    if (!duk_peval_lstring(context, source, size))
        return 0;
    fprintf(stderr, "%s: %s\n", path, duk_safe_to_stacktrace(context, -1));
    return 1;
}

int main(int argc, char **argv)
{
    duk_context *context = duk_create_heap_default();
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    int status = 0;
    for (int i = 1; i < argc && !status; i++)
        status = run(context, argv[i]);
    duk_destroy_heap(context);
    return status;
}
