/* Module flags, named metadata and the metadata of instructions and symbols. Each is carried, or is
 * listed here as a mere hint; any other is refused by name. */
#include "base/words.h"
#include "ir/codegen.h"
#include "llvm/import/importer.h"

#include <string.h>

/* Promises, advice and notes for debuggers. hint.c makes use of `tbaa` and `prof`. */
static const char *const attachment_hints[] = {"DIAssignID",      "alias.scope",
                                               "align",           "alloc_token",
                                               "annotation",      "callback",
                                               "callee_type",     "callees",
                                               "callsite",        "captures",
                                               "clang.decl.ptr",  "dbg",
                                               "dereferenceable", "dereferenceable_or_null",
                                               "fpmath",          "heapallocsite",
                                               "invariant.group", "invariant.load",
                                               "irr_loop",        "llvm.access.group",
                                               "llvm.loop",       "llvm.mem.parallel_loop_access",
                                               "memprof",         "mmra",
                                               "noalias",         "noalias.addrspace",
                                               "nofree",          "nonnull",
                                               "nontemporal",     "nosanitize",
                                               "noundef",         "PGOFuncName",
                                               "PGOName",         "prof",
                                               "range",           "section_prefix",
                                               "srcloc",          "tbaa",
                                               "tbaa.struct",     "type",
                                               "unpredictable",   "vcall_visibility"};

static const char named_hints[] =
    "llvm.commandline llvm.dbg.cu llvm.errno.tbaa llvm.ident llvm.module.flags";

static const char *const flag_hints[] = {
    /* The options decide on these, and what they choose suits any link. */
    "PIC Level", "PIE Level", "direct-access-external-data", "RtLibUseGOT", "uwtable",
    "SmallDataLimit",
    /* These are for functions that LLVM itself adds. The others have attributes. */
    "frame-pointer", "probe-stack", "stack-probe-size", "riscv-isa",
    /* Facts about C, debugging, profiles and link-time optimisation. */
    "wchar_size", "min_enum_size", "Debug Info Version", "Dwarf Version", "DWARF64",
    "debug-info-assignment-tracking", "CG Profile", "ProfileSummary", "EnableSplitLTOUnit",
    "ThinLTO", "UnifiedLTO", "Virtual Function Elim", "Large Data Threshold"};

/* Where two rows set one attribute, the later one is the stronger. */
static const struct {
    const char *name;
    enum codegen which;
    const char *value;
} carried_flags[] = {
    {"cf-protection-branch", CODEGEN_BRANCH_TARGETS, "true"},
    {"cf-protection-return", CODEGEN_SHADOW_STACK, "true"},
    {"branch-target-enforcement", CODEGEN_BRANCH_TARGETS, "true"},
    {"guarded-control-stack", CODEGEN_SHADOW_STACK, "true"},
    {"sign-return-address", CODEGEN_SIGN_RETURN, "non-leaf"},
    {"sign-return-address-all", CODEGEN_SIGN_RETURN, "all"},
    {"sign-return-address-with-bkey", CODEGEN_SIGNING_KEY, "b_key"},
};

static unsigned kind_named(const struct importer *im, const char *name, size_t size)
{
    return LLVMGetMDKindIDInContext(im->context, name, (unsigned)size);
}

void import_learn_metadata(struct importer *im)
{
    for (size_t i = 0; i < COUNT_OF(attachment_hints); i++)
        map_put(im->arena, &im->hint_kinds,
                kind_named(im, attachment_hints[i], strlen(attachment_hints[i])) + 1, true);
}

/* LLVM-C names a kind only by printing what it is attached to. */
static bool refuse_attachment(struct importer *im, LLVMValueRef owner, unsigned kind)
{
    const char *text = import_own_text(im, LLVMPrintValueToString(owner));
    while ((text = strchr(text, '!'))) {
        size_t size = strcspn(++text, " ");
        if (kind_named(im, text, size) == kind)
            return import_refuse(im, "the metadata !%.*s", (int)size, text);
    }
    return import_refuse(im, "metadata of an unknown kind");
}

bool import_check_metadata(struct importer *im, LLVMValueRef owner)
{
    bool is_instruction = LLVMIsAInstruction(owner);
    if (is_instruction && !LLVMHasMetadata(owner))
        return true;
    size_t count;
    LLVMValueMetadataEntry *entries =
        is_instruction ? LLVMInstructionGetAllMetadataOtherThanDebugLoc(owner, &count)
                       : LLVMGlobalCopyAllMetadata(owner, &count);
    unsigned unknown = 0; /* kind 0 is `dbg` */
    for (unsigned i = 0; i < count && !unknown; i++)
        if (!map_get(&im->hint_kinds, LLVMValueMetadataEntriesGetKind(entries, i) + 1))
            unknown = LLVMValueMetadataEntriesGetKind(entries, i);
    LLVMDisposeValueMetadataEntries(entries);
    return !unknown || refuse_attachment(im, owner, unknown);
}

/* The number that a module flag holds: 0 if it is absent, and all ones if it holds no number. */
static uint64_t flag_number(const struct importer *im, const char *name)
{
    LLVMMetadataRef flag = LLVMGetModuleFlag(im->input, name, strlen(name));
    if (!flag)
        return 0;
    /* LLVM-C unwraps a constant only as the operand of a node. */
    LLVMValueRef number;
    LLVMGetMDNodeOperands(
        LLVMMetadataAsValue(im->context, LLVMMDNodeInContext2(im->context, &flag, 1)), &number);
    return LLVMIsAConstantInt(number) ? LLVMConstIntGetZExtValue(number) : UINT64_MAX;
}

/* The flag "target-abi" must name the one that libgate has for the target. */
static bool has_our_abi(const struct importer *im, const char *name)
{
    const char *ours = im->module->target->llvm->abi;
    unsigned size;
    const char *abi = LLVMGetMDString(
        LLVMMetadataAsValue(im->context, LLVMGetModuleFlag(im->input, name, strlen(name))), &size);
    return ours && abi && size == strlen(ours) && !memcmp(abi, ours, size);
}

/* A flag that is 0 asks for nothing. */
static bool is_known_flag(const struct importer *im, const char *name)
{
    enum {
        SMALL_CODE_MODEL = 1
    };
    if (!strcmp(name, "target-abi"))
        return has_our_abi(im, name);
    for (size_t i = 0; i < COUNT_OF(flag_hints); i++)
        if (!strcmp(name, flag_hints[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(carried_flags); i++)
        if (!strcmp(name, carried_flags[i].name))
            return true;
    return flag_number(im, name) <= (strcmp(name, "Code Model") ? 0 : SMALL_CODE_MODEL);
}

static void release_flags(void *entries)
{
    LLVMDisposeModuleFlagsMetadata(entries);
}

bool import_check_module_metadata(struct importer *im)
{
    size_t count, size;
    for (LLVMNamedMDNodeRef node = LLVMGetFirstNamedMetadata(im->input); node;
         node = LLVMGetNextNamedMetadata(node)) {
        const char *name = LLVMGetNamedMetadataName(node, &size);
        if (!words_have(named_hints, name, size) &&
            LLVMGetNamedMetadataNumOperands(im->input, name))
            return import_refuse(im, "the metadata !%s", name);
    }
    LLVMModuleFlagEntry *flags = LLVMCopyModuleFlagsMetadata(im->input, &count);
    arena_defer(im->arena, release_flags, flags);
    for (unsigned i = 0; i < count; i++) {
        const char *key = LLVMModuleFlagEntriesGetKey(flags, i, &size);
        const char *name = arena_format(im->arena, "%.*s", (int)size, key);
        if (!is_known_flag(im, name))
            return import_refuse(im, "the module flag \"%s\"", name);
    }
    return true;
}

/* One object without the mark of these flags turns them off for a whole program. So if passes could
 * remove every definition, one is added that stays. */
static void ensure_lasting_definition(struct module *m)
{
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if (symbol->kind != GATE_SYMBOL_IMPORT &&
            (symbol->linkage != GATE_LINKAGE_INTERNAL || symbol->flags & GATE_SYMBOL_KEEP))
            return;
    }
    symbol_set_flags(m, symbol_add_unique(m, GATE_SYMBOL_GLOBAL, "hardened", TYPE_I8),
                     GATE_SYMBOL_CONSTANT | GATE_SYMBOL_KEEP);
}

void import_module_flags(struct importer *im)
{
    struct module *m = im->module;
    for (size_t i = 0; i < COUNT_OF(carried_flags); i++) {
        if (!flag_number(im, carried_flags[i].name))
            continue;
        ensure_lasting_definition(m);
        FOR_EACH_SYMBOL(m, id)
            if (symbol_at(m, id)->kind != GATE_SYMBOL_IMPORT)
                codegen_set(m, id, carried_flags[i].which, carried_flags[i].value);
    }
}
