/* One part's way through LLVM: emit, optimise, write. All that LLVM allocates is tied to an arena,
 * so running out of memory in between leaks nothing. */
#include "llvm/emitter.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

static void free_context(void *context)
{
    LLVMContextDispose(context);
}

static void free_builder(void *builder)
{
    LLVMDisposeBuilder(builder);
}

static void free_memory_buffer(void *buffer)
{
    LLVMDisposeMemoryBuffer(buffer);
}

static void free_message(void *message)
{
    LLVMDisposeMessage(message);
}

/* Without a handler LLVM prints, and exits on an error. With one it goes on as if all were well. */
static void hear_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *error)
{
    if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError)
        return;
    char *message = LLVMGetDiagInfoDescription(diagnostic);
    error_set(error, GATE_ERROR_BACKEND, "LLVM: %s", message);
    LLVMDisposeMessage(message);
}

static LLVMTargetMachineRef borrow_machine(struct emitter *e, struct cpu cpu, enum effort effort)
{
    struct machine_settings wanted = {cpu, passes_codegen_level(effort), e->settings->pic};
    return llvm_machines_borrow(e->settings->machines, e->arena, &wanted);
}

static void open_module(struct emitter *e, LLVMTargetMachineRef machine)
{
    e->context = LLVMContextCreate();
    arena_defer(e->arena, free_context, e->context);
    LLVMContextSetDiagnosticHandler(e->context, hear_diagnostic, e->error);
    LLVMContextSetDiscardValueNames(e->context, e->settings->output != GATE_OUTPUT_LLVM);
    e->builder = LLVMCreateBuilderInContext(e->context);
    arena_defer(e->arena, free_builder, e->builder);

    /* The module's own name would stand in a comment, unquoted; a source file's is escaped. */
    const char *name = name_text(e->m, e->m->name);
    e->module = LLVMModuleCreateWithNameInContext("gate", e->context);
    LLVMSetSourceFileName(e->module, name, strlen(name));
    char *triple = LLVMGetTargetMachineTriple(machine);
    LLVMSetTarget(e->module, triple);
    LLVMDisposeMessage(triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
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
    arena_defer(e->arena, free_message, text);
    buffer_add_text(out, text);
}

/* LLVM can loop for ever over logic on an uneven mask that it has widened to fit one of AVX-512's
 * registers. No signature travels otherwise without those. */
static struct cpu without_avx512(const struct emitter *e)
{
    struct cpu cpu = e->settings->cpu;
    cpu.features = arena_format(e->arena, "%s%s-avx512f", cpu.features, *cpu.features ? "," : "");
    return cpu;
}

static void write_code(struct emitter *e, LLVMTargetMachineRef machine, struct buffer *out)
{
    LLVMCodeGenFileType type =
        e->settings->output == GATE_OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
    /* At level 0 on ARMv7, LLVM aborts on a division of vectors. And its exchange loop overwrites
     * the flags, and the upper bits of a narrow operand, though they are still needed. */
    bool is_raised =
        e->part->effort == EFFORT_NONE && targets(e, ARCH_ARMV7) && e->defeats_armv7_level_0;
    if (is_raised)
        machine = borrow_machine(e, e->settings->cpu, EFFORT_QUICK);
    if (e->has_uneven_masks && targets(e, ARCH_X86_64))
        machine = borrow_machine(e, without_avx512(e), e->part->effort);
    emit_unpacking(e);
    if (is_raised || e->part->effort != EFFORT_NONE)
        emit_cut_blocks(e);
    emit_fences(e);
    char *message = NULL;
    LLVMMemoryBufferRef code = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, e->module, type, &message, &code)) {
        error_set(e->error, GATE_ERROR_BACKEND, "LLVM: %s", message);
        LLVMDisposeMessage(message);
    }
    arena_defer(e->arena, free_memory_buffer, code);
    buffer_append(out, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
}

bool llvm_generate(const struct module *m, const struct llvm_settings *settings,
                   const struct part *part, struct buffer *out, struct error *error)
{
    struct emitter e = {
        .arena = arena_new(out->arena), .m = m, .settings = settings, .part = part, .error = error};
    LLVMTargetMachineRef machine = borrow_machine(&e, settings->cpu, part->effort);
    open_module(&e, machine);
    if (emit_module(&e) && (settings->output == GATE_OUTPUT_OBJECT || verify(&e)) &&
        passes_run(e.module, machine, part->effort, error)) {
        if (settings->output == GATE_OUTPUT_LLVM)
            write_ir(&e, out);
        else
            write_code(&e, machine, out);
    }
    arena_free(e.arena);
    return error->code == GATE_OK;
}
