/* Has LLVM read and verify the input, chooses the target, and imports one function after another.
 */
#include "llvm/import/import.h"

#include "base/bytes.h"
#include "llvm/import/importer.h"
#include "llvm/llvm.h"
#include "llvm/passes.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 200
};

bool import_refuse(struct importer *im, const char *format, ...)
{
    struct buffer what = {.arena = im->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&what, format, arguments);
    va_end(arguments);
    if (im->body.graph)
        return graph_fail(im->body.graph, GATE_ERROR_UNSUPPORTED, "cannot import %s", what.bytes);
    const char *owner = im->owner ? LLVMGetValueName2(im->owner, &(size_t){0}) : "";
    return module_fail(im->module, GATE_ERROR_UNSUPPORTED, "%s%scannot import %s", owner,
                       *owner ? ": " : "", what.bytes);
}

const char *import_own_text(struct importer *im, char *text)
{
    arena_defer(im->arena, llvm_free_message, text);
    return text;
}

bool import_descend(struct importer *im)
{
    if (im->depth > LIMIT_NESTING)
        return module_fail(im->module, GATE_ERROR_LIMIT,
                           "types or constants nest more than %d deep", LIMIT_NESTING);
    im->depth++;
    return true;
}

/* Without a handler, LLVM would print. */
static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context)
{
    struct module *m = context;
    if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError)
        return;
    char *text = LLVMGetDiagInfoDescription(diagnostic);
    module_fail(m, GATE_ERROR_SYNTAX, "%s: error: %s", name_text(m, m->name), text);
    LLVMDisposeMessage(text);
}

static int trimmed_length(const char *text)
{
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n')
        length--;
    return (int)length;
}

static bool parse(struct importer *im, const char *bytes, size_t size)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct module *m = im->module;
    const char *name = name_text(m, m->name);
    if (bytes_start_with(bytes, size, byte_order_mark)) {
        bytes += strlen(byte_order_mark);
        size -= strlen(byte_order_mark);
    }
    if (!size)
        return module_fail(m, GATE_ERROR_SYNTAX, "%s: error: the input is empty", name);
    if (bytes_start_with(bytes, size, "\xff\xfe") || bytes_start_with(bytes, size, "\xfe\xff") ||
        memchr(bytes, 0, size < 2 ? size : 2))
        return module_fail(m, GATE_ERROR_SYNTAX,
                           "%s: error: the input looks like UTF-16; save it as UTF-8", name);

    /* The reader frees the buffer, and the context the module. */
    char *fault = NULL;
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes, size, name);
    if (!LLVMParseIRInContext(im->context, buffer, &im->input, &fault))
        return !module_failed(m);
    import_own_text(im, fault);
    bool is_c = strstr(fault, "expected top-level entity") &&
                (memmem(bytes, size, "#include", 8) || memmem(bytes, size, ");", 2));
    return module_fail(m, GATE_ERROR_SYNTAX, "%.*s%s", trimmed_length(fault), fault,
                       is_c ? "\nnote: this looks like C; clang -emit-llvm makes LLVM IR of it"
                            : "");
}

static bool verify(struct importer *im)
{
    char *fault = NULL;
    bool is_broken = LLVMVerifyModule(im->input, LLVMReturnStatusAction, &fault);
    import_own_text(im, fault);
    return !is_broken || module_fail(im->module, GATE_ERROR_VERIFY, "invalid LLVM IR: %.*s",
                                     trimmed_length(fault), fault);
}

static bool choose_target(struct importer *im, const char *triple)
{
    struct module *m = im->module;
    const char *own = LLVMGetTarget(im->input);
    if (!triple && *own)
        triple = own;
    if (triple && !module_set_target(m, triple))
        return false;
    if (*own && target_find(own) != target_table[m->target->index])
        return module_fail(m, GATE_ERROR_TARGET,
                           "the input is for %s, whose ABI its front end has built in, and so "
                           "cannot be compiled for %s",
                           own, m->target->triple);
    m->target_is_built_in = true;
    if (!*LLVMGetDataLayoutStr(im->input))
        return true;
    im->layout = LLVMGetModuleDataLayout(im->input);
    if (LLVMByteOrder(im->layout) != LLVMLittleEndian)
        return module_fail(m, GATE_ERROR_TARGET, "the input is big-endian, and %s is not",
                           m->target->triple);
    return LLVMPointerSize(im->layout) == m->target->pointer_size ||
           module_fail(m, GATE_ERROR_TARGET, "the input has pointers of %u bytes, and %s of %u",
                       LLVMPointerSize(im->layout), m->target->triple, m->target->pointer_size);
}

static bool asks_for_object_sizes(const struct importer *im)
{
    FOR_EACH_INPUT(im, Function, function)
        if (LLVMGetFirstUse(function) &&
            import_calls_intrinsic(LLVMGetUser(LLVMGetFirstUse(function)), "llvm.objectsize"))
            return true;
    return false;
}

/* _FORTIFY_SOURCE asks for the size of an object inside wrappers that are always inlined. Circuits
 * cannot ask that, and to answer "unknown" would drop the checks, so LLVM answers first. */
static bool resolve_object_sizes(struct importer *im)
{
    return !asks_for_object_sizes(im) ||
           passes_run(im->input, NULL,
                      "always-inline,function(sroa,early-cse,lower-constant-intrinsics)",
                      &im->module->error);
}

static bool import_bodies(struct importer *im)
{
    FOR_EACH_INPUT(im, Function, function) {
        symbol_id circuit = import_circuit_of(im, function);
        im->owner = function;
        if (circuit && !(import_function_attributes(im, function, circuit) &&
                         import_body(im, function, circuit)))
            return false;
    }
    return true;
}

static bool import_contents(struct importer *im)
{
    struct module *m = im->module;
    if (!import_check_module_metadata(im) || !resolve_object_sizes(im) || !import_symbols(im))
        return false;
    import_module_flags(im);
    if (!import_bodies(im))
        return false;
    FOR_EACH_SYMBOL(m, id)
        if (im->has_no_builtins && symbol_at(m, id)->kind == GATE_SYMBOL_IMPORT &&
            symbol_is_function(m, id))
            symbol_at(m, id)->flags &= ~GATE_SYMBOL_C_RULES;
    return import_check_placement(im);
}

/* Puts the input's name before the error, and the instruction at fault after it. */
static void locate_error(struct importer *im)
{
    struct module *m = im->module;
    gate_error_code code = m->error.code;
    if (code == GATE_ERROR_MEMORY)
        return;
    /* The input is valid, so what breaks a rule of circuits is beyond them. */
    if (code == GATE_ERROR_TYPE || code == GATE_ERROR_ARGUMENT)
        code = GATE_ERROR_UNSUPPORTED;
    const char *cause = arena_string(im->arena, error_message(&m->error));
    const char *quote =
        im->instruction ? import_own_text(im, LLVMPrintValueToString(im->instruction)) : "";
    error_clear(&m->error);
    module_fail(m, code, "%s: error: %s%s%.*s", name_text(m, m->name), cause, *quote ? "\n" : "",
                LONGEST_QUOTE, quote);
}

bool import_module(struct module *m, const char *bytes, size_t size, const char *target)
{
    struct importer im = {.module = m, .arena = arena_new(m->arena)};
    im.context = LLVMContextCreate();
    arena_defer(im.arena, llvm_free_context, im.context);
    LLVMContextSetDiagnosticHandler(im.context, on_diagnostic, m);
    im.folder = LLVMCreateBuilderInContext(im.context);
    arena_defer(im.arena, llvm_free_builder, im.folder);
    im.tbaa_kind = LLVMGetMDKindIDInContext(im.context, "tbaa", strlen("tbaa"));
    im.profile_kind = LLVMGetMDKindIDInContext(im.context, "prof", strlen("prof"));
    im.lifetime_start = LLVMLookupIntrinsicID("llvm.lifetime.start", strlen("llvm.lifetime.start"));
    im.lifetime_end = LLVMLookupIntrinsicID("llvm.lifetime.end", strlen("llvm.lifetime.end"));
    import_learn_traits(&im);
    import_learn_metadata(&im);

    if (parse(&im, bytes, size) &&
        !(verify(&im) && choose_target(&im, target) && import_contents(&im)))
        locate_error(&im);
    arena_free(im.arena);
    return !module_failed(m);
}
