/* Refuses the properties of globals that LLVM-C has no call for, and shows only in print:
 *
 *     @table = global [64 x i32] zeroinitializer, partition "p", code_model "large" #0
 *
 * Printing one global takes as long as numbering all, so the module is printed once. That is done
 * last, when its functions and initialisers can be thrown away first. */
#include "llvm/import/importer.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static const struct {
    const char *spelling;
    const char *description;
} properties[] = {
    {" partition ", "a partition"},
    {" code_model ", "a global's own code_model"},
    {" sanitize_memtag", "a global with sanitize_memtag"},
    {" #", "attributes of a global, such as the section of `#pragma clang section`"},
};

/* Strings in LLVM's text hold neither a quote nor the end of a line. */
static bool check_line(struct importer *im, const char *line)
{
    for (const char *at = line; *at; at++) {
        if (*at == '"' && !(at = strchr(at + 1, '"')))
            break;
        for (size_t i = 0; *at == ' ' && i < COUNT_OF(properties); i++)
            if (!strncmp(at, properties[i].spelling, strlen(properties[i].spelling)))
                return import_refuse(im, "%s (%.*s)", properties[i].description,
                                     (int)(strstr(line, " = ") - line), line);
    }
    return true;
}

bool import_check_placement(struct importer *im)
{
    im->owner = NULL;
    if (!LLVMGetFirstGlobal(im->input))
        return true;
    FOR_EACH_INPUT(im, Global, global)
        LLVMSetInitializer(global, NULL);
    for (LLVMValueRef function; (function = LLVMGetFirstFunction(im->input));) {
        LLVMReplaceAllUsesWith(function, LLVMGetUndef(LLVMTypeOf(function)));
        LLVMDeleteFunction(function);
    }
    LLVMStripModuleDebugInfo(im->input);
    char *rest = LLVMPrintModuleToString(im->input);
    import_own_text(im, rest);
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line == '@' && !check_line(im, line))
            return false;
    return true;
}
