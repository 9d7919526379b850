/* One part's way through LLVM: emit, optimise, write. All that LLVM allocates is tied to an arena,
 * so running out of memory in between leaks nothing. */
#include "llvm/llvm.h"
#include "llvm/repair/repair.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

static void free_memory_buffer(void *buffer)
{
    LLVMDisposeMemoryBuffer(buffer);
}

/* Without a handler LLVM prints, and exits on an error. With one it goes on as if all were well. */
static void hear_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *error)
{
    LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
    if (severity != LLVMDSError && severity != LLVMDSWarning)
        return;
    char *message = LLVMGetDiagInfoDescription(diagnostic);
    if (severity == LLVMDSError)
        error_set(error, GATE_ERROR_BACKEND, "LLVM: %s", message);
    else if (strstr(message, "stack frame size"))
        error_set(error, GATE_ERROR_LIMIT, "a frame is too large for stack checks: %s", message);
    LLVMDisposeMessage(message);
}

static LLVMTargetMachineRef borrow_machine(struct emitter *e, enum effort effort)
{
    struct machine_settings wanted = {e->settings->cpu, passes_of(effort)->codegen_level,
                                      e->settings->pic};
    return llvm_machines_borrow(e->arena, &wanted);
}

static void open_module(struct emitter *e)
{
    e->machine = borrow_machine(e, e->part->effort);
    e->context = LLVMContextCreate();
    arena_defer(e->arena, llvm_free_context, e->context);
    LLVMContextSetDiagnosticHandler(e->context, hear_diagnostic, e->error);
    LLVMContextSetDiscardValueNames(e->context, e->settings->output != GATE_OUTPUT_LLVM);
    e->builder = LLVMCreateBuilderInContext(e->context);
    arena_defer(e->arena, llvm_free_builder, e->builder);

    /* The module's own name would stand in a comment, unquoted; a source file's is escaped. */
    const char *name = name_text(e->m, e->m->name);
    e->module = LLVMModuleCreateWithNameInContext("gate", e->context);
    LLVMSetSourceFileName(e->module, name, strlen(name));
    char *triple = LLVMGetTargetMachineTriple(e->machine);
    LLVMSetTarget(e->module, triple);
    LLVMDisposeMessage(triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(e->machine);
    LLVMSetModuleDataLayout(e->module, layout);
    LLVMDisposeTargetData(layout);
}

/* Objects are spared this, since circuits are verified. Text is where a fault would be looked for.
 */
static bool verify(struct emitter *e)
{
    char *message = NULL;
    if (LLVMVerifyModule(e->module, LLVMReturnStatusAction, &message))
        error_set(e->error, GATE_ERROR_BACKEND, "LLVM refuses what libgate made: %s", message);
    LLVMDisposeMessage(message);
    return e->error->code == GATE_OK;
}

static void write_ir(struct emitter *e, struct buffer *out)
{
    char *text = LLVMPrintModuleToString(e->module);
    arena_defer(e->arena, llvm_free_message, text);
    buffer_add_text(out, text);
}

/* LLVM cannot be stopped within a stage. */
static bool goes_on(struct emitter *e)
{
    if (*e->settings->cancelled)
        error_set(e->error, GATE_ERROR_CANCELLED, "the compile was cancelled");
    return e->error->code == GATE_OK;
}

static bool optimize(struct emitter *e)
{
    const struct passes *passes = passes_of(e->part->effort);
    repair_run(e, BEFORE_PASSES);
    if (passes->scalar && goes_on(e) &&
        passes_run(e->module, e->machine, passes->scalar, e->error) && goes_on(e)) {
        repair_run(e, BEFORE_VECTORIZER);
        passes_run(e->module, e->machine,
                   repair_allows_slp(e) ? passes->vector : passes->vector_without_slp, e->error);
    }
    if (goes_on(e))
        repair_run(e, AFTER_PASSES);
    return goes_on(e);
}

static void write_code(struct emitter *e, struct buffer *out)
{
    LLVMCodeGenFileType type =
        e->settings->output == GATE_OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
    enum effort effort = repair_codegen_effort(e);
    LLVMTargetMachineRef machine =
        effort == e->part->effort ? e->machine : borrow_machine(e, effort);
    char *message = NULL;
    LLVMMemoryBufferRef code = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, e->module, type, &message, &code)) {
        error_set(e->error, GATE_ERROR_BACKEND, "LLVM: %s", message);
        LLVMDisposeMessage(message);
    }
    arena_defer(e->arena, free_memory_buffer, code);
    if (type == LLVMAssemblyFile)
        repair_append_assembly(out, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
    else
        buffer_append(out, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
}

bool llvm_generate(const struct module *m, const struct llvm_settings *settings,
                   const struct part *part, struct buffer *out, struct error *error)
{
    struct emitter e = {
        .arena = arena_new(out->arena), .m = m, .settings = settings, .part = part, .error = error};
    bool is_text = settings->output != GATE_OUTPUT_OBJECT;
    open_module(&e);
    if (emit_module(&e) && (!is_text || verify(&e)) && optimize(&e) && (!is_text || verify(&e))) {
        if (settings->output == GATE_OUTPUT_LLVM)
            write_ir(&e, out);
        else
            write_code(&e, out);
    }
    arena_free(e.arena);
    return error->code == GATE_OK;
}
