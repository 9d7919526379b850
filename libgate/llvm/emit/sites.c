/* Sites: see engine/trap_sites.h. LLVM has no sure way to say where an instruction ends up, so two
 * pieces of assembly stand around it, and the second writes the site. As they may read any memory,
 * no store crosses them. */
#include "engine/trap_sites.h"
#include "llvm/compat.h"
#include "llvm/emit/emitter.h"

#include <string.h>

enum {
    WRITES_INACCESSIBLE_MEMORY = 3 << 2
};

static void emit_mark(struct emitter *e, const char *text)
{
    LLVMValueRef call = emit_assembly(e, (struct inline_assembly){.text = text, .constraints = ""});
    emit_flag(e, call, "nomerge");
    emit_flag(e, call, "nounwind");
    unsigned memory = LLVMGetEnumAttributeKindForName("memory", strlen("memory"));
    LLVMAddCallSiteAttribute(
        call, LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(e->context, memory,
                                COMPAT_MEMORY_READ | WRITES_INACCESSIBLE_MEMORY));
}

LLVMValueRef emit_at_site(struct emitter *e, gate_id id,
                          LLVMValueRef (*emit)(struct emitter *, gate_id))
{
    struct code_site site;
    if (!site_of_gate(e->g, id, &site))
        return emit(e, id);
    emit_mark(e, "1:");
    LLVMValueRef value = emit(e, id);
    emit_mark(e, arena_format(e->scratch,
                              "2:\n.pushsection " TRAP_TABLE_SECTION
                              ",\"a\"\n.long 1b-., 2b-1b, %u, %u, %u\n.popsection",
                              site.trap, site.position, site.circuit));
    return value;
}
