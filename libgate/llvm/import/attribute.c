/* Attributes of functions, calls and their parameters. Each is carried, or is listed here as a mere
 * hint; any other is refused by name. */
#include "base/words.h"
#include "ir/codegen.h"
#include "llvm/import/importer.h"

#include <string.h>

#define NO_BUILTIN "no-builtin"

static const char *const trait_names[TRAIT_COUNT] = {
    [TRAIT_SIGNEXT] = "signext",
    [TRAIT_ZEROEXT] = "zeroext",
    [TRAIT_BYVAL] = "byval",
    [TRAIT_SRET] = "sret",
    [TRAIT_NOALIAS] = "noalias",
    [TRAIT_ALIGN] = "align",
    [TRAIT_ALIGNSTACK] = "alignstack",
    [TRAIT_ELEMENTTYPE] = "elementtype",
    [TRAIT_RETURNS_TWICE] = "returns_twice",
    [TRAIT_NORETURN] = "noreturn",
    [TRAIT_COLD] = "cold",
    [TRAIT_NOINLINE] = "noinline",
    [TRAIT_ALWAYSINLINE] = "alwaysinline",
    [TRAIT_INLINEHINT] = "inlinehint",
    [TRAIT_WILLRETURN] = "willreturn",
    [TRAIT_MEMORY] = "memory",
    [TRAIT_NOBUILTIN] = "nobuiltin",
    [TRAIT_NULL_IS_VALID] = "null_pointer_is_valid",
    [TRAIT_SSP] = "ssp",
    [TRAIT_SSPSTRONG] = "sspstrong",
    [TRAIT_SSPREQ] = "sspreq",
    [TRAIT_NOREDZONE] = "noredzone",
    [TRAIT_NOIMPLICITFLOAT] = "noimplicitfloat",
};

/* Code that ignores these is still right. A name that this LLVM lacks matches nothing. */
static const char *const enum_hints[] = {
    /* Promises, which only allow more. */
    "allocalign", "allockind", "allocptr", "allocsize", "builtin", "captures", "dead_on_return",
    "dead_on_unwind", "dereferenceable", "dereferenceable_or_null", "immarg", "initializes",
    "mustprogress", "nocallback", "nocapture", "nocreateundeforpoison", "nodivergencesource",
    "noext", "nofpclass", "nofree", "nonnull", "norecurse", "nosync", "noundef", "nounwind",
    "range", "readnone", "readonly", "returned", "speculatable", "vscale_range", "writable",
    "writeonly",
    /* Advice on speed, size and debugging. The options decide on unwind tables. */
    "hot", "minsize", "nomerge", "nonlazybind", "optdebug", "optforfuzzing", "optnone", "optsize",
    "uwtable",
    /* These bind only threads that run in lockstep, and instrumentation that is never added. */
    "convergent", "noduplicate", "disable_sanitizer_instrumentation", "noprofile",
    "nosanitize_bounds", "nosanitize_coverage", "skipprofile"};

static const char string_hints[] =
    /* Leave to be less exact with floats. Instructions have flags that say the same. */
    "approx-func-fp-math less-precise-fpmad no-infs-fp-math no-nans-fp-math "
    "no-signed-zeros-fp-math no-trapping-math unsafe-fp-math reciprocal-estimates "
    "denormal-fp-math denormal-fp-math-f32 "
    /* Tuning. Without a least legal width, every vector that the features allow is legal. */
    "tune-cpu prefer-vector-width min-legal-vector-width "
    /* Notes for optimisers, profiles, debuggers and diagnostics. */
    "alloc-family alloc-variant-zeroed modular-format vector-function-abi-variant "
    "function-inline-cost-multiplier "
    "no-inline-line-tables profile-sample-accurate use-sample-profile "
    "sample-profile-suffix-elision-policy dontcall-error dontcall-warn warn-stack-size";

/* String attributes that become those of ir/codegen.h. */
static const struct {
    const char *name;
    enum codegen which;
    const char *when;  /* the value that this row is for, or NULL for any that is allowed */
    const char *value; /* what that becomes; empty if it is the default */
} translations[] = {
    {"stack-protector-buffer-size", CODEGEN_PROTECTED_BUFFER, "8", ""},
    {"stack-protector-buffer-size", CODEGEN_PROTECTED_BUFFER, NULL, NULL},
    {"probe-stack", CODEGEN_STACK_PROBES, "inline-asm", "true"},
    {"stack-probe-size", CODEGEN_PROBE_INTERVAL, NULL, NULL},
    {"branch-target-enforcement", CODEGEN_BRANCH_TARGETS, "", "true"},
    {"branch-target-enforcement", CODEGEN_BRANCH_TARGETS, NULL, NULL},
    {"guarded-control-stack", CODEGEN_SHADOW_STACK, "", "true"},
    {"guarded-control-stack", CODEGEN_SHADOW_STACK, NULL, NULL},
    {"sign-return-address", CODEGEN_SIGN_RETURN, "none", ""},
    {"sign-return-address", CODEGEN_SIGN_RETURN, NULL, NULL},
    {"sign-return-address-key", CODEGEN_SIGNING_KEY, "a_key", ""},
    {"sign-return-address-key", CODEGEN_SIGNING_KEY, NULL, NULL},
    {"zero-call-used-regs", CODEGEN_ZERO_REGISTERS, "skip", ""},
    {"zero-call-used-regs", CODEGEN_ZERO_REGISTERS, NULL, NULL},
    {"frame-pointer", CODEGEN_FRAME_POINTER, "none", ""},
    {"frame-pointer", CODEGEN_FRAME_POINTER, "reserved", "all"},
    {"frame-pointer", CODEGEN_FRAME_POINTER, "non-leaf-no-reserve", "non-leaf"},
    {"frame-pointer", CODEGEN_FRAME_POINTER, NULL, NULL},
    {"stackrealign", CODEGEN_REALIGN_STACK, "", "true"},
    {"no-jump-tables", CODEGEN_NO_JUMP_TABLES, NULL, NULL},
};

/* Those that import_function_attributes reads by name. */
static const char other_carried[] = "target-cpu target-features disable-tail-calls no-builtins";

struct attribute_list {
    LLVMAttributeRef *items;
    unsigned count;
};

struct string_attribute {
    const char *name;
    const char *value;
    size_t translation; /* one more than a row, or 0 */
};

static void learn(struct importer *im, const char *name, uint32_t trait)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    if (kind >= im->traits.count)
        vec_resize(im->arena, &im->traits, kind + 1);
    im->traits.items[kind] = kind ? trait + 1 : 0;
}

void import_learn_traits(struct importer *im)
{
    for (uint32_t i = 0; i < TRAIT_COUNT; i++)
        learn(im, trait_names[i], i);
    for (size_t i = 0; i < COUNT_OF(enum_hints); i++)
        learn(im, enum_hints[i], TRAIT_COUNT);
}

/* The list holds until the next one is made. */
static struct attribute_list list_attributes(struct importer *im, LLVMValueRef owner,
                                             LLVMAttributeIndex index)
{
    bool is_function = LLVMIsAFunction(owner);
    struct attribute_list list = {.count = is_function
                                               ? LLVMGetAttributeCountAtIndex(owner, index)
                                               : LLVMGetCallSiteAttributeCount(owner, index)};
    if (!list.count)
        return list;
    vec_reserve(im->arena, &im->listed, list.count);
    list.items = im->listed.items;
    (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(owner, index, list.items);
    return list;
}

/* LLVM-C names an attribute only by printing a function that has it. */
static bool refuse_attribute(struct importer *im, LLVMAttributeRef attribute)
{
    static const char before[] = "(i8 ";
    LLVMTypeRef byte = LLVMInt8TypeInContext(im->context);
    LLVMValueRef bearer = LLVMAddFunction(im->input, "", LLVMFunctionType(byte, &byte, 1, false));
    LLVMAddAttributeAtIndex(bearer, 1, attribute);
    const char *text = strstr(import_own_text(im, LLVMPrintValueToString(bearer)), before);
    LLVMDeleteFunction(bearer);
    text += strlen(before);
    return import_refuse(im, "the attribute %.*s", (int)(strrchr(text, ')') - text), text);
}

/* One more than the row that translates an attribute, or 0. */
static size_t find_translation(struct string_attribute string)
{
    for (size_t i = 0; i < COUNT_OF(translations); i++)
        if (!strcmp(string.name, translations[i].name) &&
            (translations[i].when ? !strcmp(string.value, translations[i].when)
                                  : codegen_allows(translations[i].which, string.value)))
            return i + 1;
    return 0;
}

static bool forbids_builtins(const char *name)
{
    return !strcmp(name, NO_BUILTIN "s") || !strncmp(name, NO_BUILTIN "-", strlen(NO_BUILTIN "-"));
}

/* LLVM makes each attribute once, so each is read and judged once. One that is "false" asks for
 * nothing. */
static struct string_attribute read_string(struct importer *im, LLVMAttributeRef attribute)
{
    uint32_t known = import_recall(&im->string_numbers, attribute);
    if (known)
        return im->strings.items[known - 1];
    unsigned size, value_size;
    const char *name = LLVMGetStringAttributeKind(attribute, &size);
    const char *value = LLVMGetStringAttributeValue(attribute, &value_size);
    struct string_attribute string = {
        .name = arena_format(im->arena, "%.*s", (int)size, size ? name : ""),
        .value = arena_format(im->arena, "%.*s", (int)value_size, value_size ? value : "")};
    string.translation = find_translation(string);
    if (!string.translation && strcmp(string.value, "false") != 0 &&
        !words_have(string_hints, string.name, size) &&
        !words_have(other_carried, string.name, size) && !forbids_builtins(string.name))
        refuse_attribute(im, attribute);
    vec_push(im->arena, &im->strings, string);
    import_remember(im->arena, &im->string_numbers, attribute, im->strings.count);
    return string;
}

void import_read_traits(struct importer *im, LLVMValueRef owner, LLVMAttributeIndex index,
                        struct traits *traits)
{
    struct attribute_list list = list_attributes(im, owner, index);
    for (unsigned i = 0; i < list.count; i++) {
        LLVMAttributeRef attribute = list.items[i];
        if (LLVMIsStringAttribute(attribute)) {
            read_string(im, attribute);
            continue;
        }
        unsigned kind = LLVMGetEnumAttributeKind(attribute);
        uint32_t found = kind < im->traits.count ? im->traits.items[kind] : 0;
        /* On a parameter `alignstack` places an argument, and on a function it asks for more. */
        if (!found || (found - 1 == TRAIT_ALIGNSTACK &&
                       index == (LLVMAttributeIndex)LLVMAttributeFunctionIndex))
            refuse_attribute(im, attribute);
        else if (found <= TRAIT_COUNT)
            traits->of[found - 1] = attribute;
    }
}

bool import_check_call_attributes(struct importer *im, LLVMValueRef call)
{
    struct traits unused;
    import_read_traits(im, call, LLVMAttributeFunctionIndex, &unused);
    for (unsigned index = 0, last = LLVMGetNumArgOperands(call); index <= last; index++)
        import_read_traits(im, call, index, &unused);
    return !module_failed(im->module);
}

/* A circuit forgoes all of the library if its function forgoes any, which costs only speed. */
static void forbid_builtins(struct importer *im, symbol_id circuit, const char *name)
{
    struct module *m = im->module;
    symbol_at(m, circuit)->flags |= GATE_SYMBOL_NO_BUILTIN;
    const char *rest = name + strlen(NO_BUILTIN);
    symbol_id named = *rest == '-' ? symbol_find(m, rest + 1) : 0;
    if (named && symbol_at(m, named)->kind == GATE_SYMBOL_IMPORT)
        symbol_at(m, named)->flags &= ~GATE_SYMBOL_C_RULES;
    im->has_no_builtins |= *rest != '-';
}

static void carry_traits(struct importer *im, LLVMValueRef function, symbol_id circuit)
{
    static const struct {
        enum codegen which;
        const char *value;
    } carried[TRAIT_COUNT] = {
        [TRAIT_SSP] = {CODEGEN_STACK_PROTECTOR, "basic"},
        [TRAIT_SSPSTRONG] = {CODEGEN_STACK_PROTECTOR, "strong"},
        [TRAIT_SSPREQ] = {CODEGEN_STACK_PROTECTOR, "all"},
        [TRAIT_NOREDZONE] = {CODEGEN_NO_RED_ZONE, "true"},
        [TRAIT_NOIMPLICITFLOAT] = {CODEGEN_NO_IMPLICIT_FLOAT, "true"},
    };
    struct traits traits = {0};
    import_read_traits(im, function, LLVMAttributeFunctionIndex, &traits);
    for (uint32_t i = 0; i < TRAIT_COUNT; i++)
        if (traits.of[i] && carried[i].value)
            codegen_set(im->module, circuit, carried[i].which, carried[i].value);
    if (traits.of[TRAIT_NULL_IS_VALID])
        symbol_at(im->module, circuit)->flags &= ~GATE_SYMBOL_C_RULES;
}

bool import_function_attributes(struct importer *im, LLVMValueRef function, symbol_id circuit)
{
    struct module *m = im->module;
    const char *cpu = "";
    const char *features = "";
    carry_traits(im, function, circuit);
    struct attribute_list list = list_attributes(im, function, LLVMAttributeFunctionIndex);
    for (unsigned i = 0; i < list.count; i++) {
        if (!LLVMIsStringAttribute(list.items[i]))
            continue;
        struct string_attribute string = read_string(im, list.items[i]);
        size_t row = string.translation;
        if (row--)
            codegen_set(m, circuit, translations[row].which,
                        translations[row].when ? translations[row].value : string.value);
        else if (!strcmp(string.name, "target-cpu"))
            cpu = string.value;
        else if (!strcmp(string.name, "target-features"))
            features = string.value;
        else if (!strcmp(string.name, "disable-tail-calls") && !strcmp(string.value, "true"))
            symbol_at(m, circuit)->flags &= ~GATE_SYMBOL_C_RULES;
        else if (forbids_builtins(string.name))
            forbid_builtins(im, circuit, string.name);
    }
    return import_processor(im, circuit, cpu, features) && !module_failed(m);
}
