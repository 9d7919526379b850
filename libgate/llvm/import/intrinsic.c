/* LLVM's intrinsics, in one table. Those that are not in it are refused by name. */
#include "ir/query.h"
#include "llvm/import/importer.h"

#include <string.h>

struct intrinsic {
    const char *name; /* without "llvm." and the types */
    gate_id (*import)(struct importer *im, LLVMValueRef call, const struct intrinsic *row);
    gate_opcode op;
};

/* LLVM's minnum and maxnum may give either of two zeros. */
static uint32_t float_flags(LLVMValueRef call, gate_opcode op)
{
    bool ignores_sign = op == GATE_OP_FMINNUM || op == GATE_OP_FMAXNUM;
    return import_fast_math(call) | (ignores_sign ? GATE_FLAG_NSZ : 0);
}

static gate_id as_gate(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    gate_id inputs[3];
    uint32_t count = LLVMGetNumArgOperands(call);
    for (uint32_t i = 0; i < count; i++)
        inputs[i] = import_operand(im, call, i);
    type_id type = import_type_of(im, call);
    uint32_t flags = float_flags(call, row->op) & opcode_table[row->op].flags;
    return type ? ADD(im, row->op, type, flags, .count = count, .inputs = inputs) : 0;
}

/* The second argument says whether the one awkward operand gives poison. */
static gate_id with_promise(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    uint32_t flags = LLVMIsNull(LLVMGetOperand(call, 1)) ? 0 : opcode_table[row->op].flags;
    gate_id value = import_operand(im, call, 0);
    return ADD(im, row->op, .flags = flags, INPUTS(value));
}

static gate_id as_range(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    return import_range(im, call, row->op);
}

static gate_id as_masked(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    return import_masked(im, call, row->op);
}

/* The checksum comes first, and may stand in a wider register, as narrow data may. */
static gate_id as_crc(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    struct graph *g = im->body.graph;
    char last = row->name[strlen(row->name) - 1];
    gate_id crc = make_resize(g, import_operand(im, call, 0), TYPE_I32, false);
    gate_id data = import_operand(im, call, 1);
    if (last == 'b' || last == 'h')
        data = make_resize(g, data, last == 'b' ? TYPE_I8 : TYPE_I16, false);
    return make_resize(g, make_binary(g, row->op, data, crc), import_type_of(im, call), false);
}

static gate_id as_library_call(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    return import_library_call(im, call, strcmp(row->name, "powi") ? row->name : "pow");
}

static gate_id as_class_test(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    (void)row;
    return import_float_class(im, call);
}

static gate_id as_nothing(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    (void)row;
    type_id type = import_type_of(im, call);
    return type == TYPE_VOID ? 0 : make_zero(im->body.graph, type);
}

static gate_id as_operand(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    (void)row;
    return import_operand(im, call, 0);
}

static gate_id as_trap(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    (void)call;
    builder_end(im->body.builder, &(struct spec){row->op, .payload = GATE_TRAP_USER});
    return 0;
}

/* Less gives -1, and greater 1. */
static gate_id as_three_way(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    struct graph *g = im->body.graph;
    type_id type = import_type_of(im, call);
    gate_id a = import_operand(im, call, 0);
    gate_id b = import_operand(im, call, 1);
    gate_id less = make_resize(g, make_binary(g, row->op, a, b), type, false);
    gate_id greater = make_resize(g, make_binary(g, row->op, b, a), type, false);
    return make_binary(g, GATE_OP_SUB, greater, less);
}

static gate_id as_reduction(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    gate_id vector = import_operand(im, call, 0);
    return ADD(im, GATE_OP_REDUCE, .flags = float_flags(call, row->op), .payload = row->op,
               INPUTS(vector));
}

/* The starting value comes before the first lane, and so is combined with that. */
static gate_id as_ordered_reduction(struct importer *im, LLVMValueRef call,
                                    const struct intrinsic *row)
{
    struct graph *g = im->body.graph;
    uint32_t flags = import_fast_math(call);
    gate_id start = import_operand(im, call, 0);
    gate_id vector = import_operand(im, call, 1);
    gate_id first = make_extract(g, vector, 0);
    vector = make_insert(g, vector, ADD(im, row->op, .flags = flags, INPUTS(start, first)), 0);
    return ADD(im, GATE_OP_REDUCE, .flags = flags, .payload = row->op, INPUTS(vector));
}

static uint32_t immediate(LLVMValueRef call, unsigned index)
{
    return (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, index));
}

static gate_id as_prefetch(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    gate_id address = import_operand(im, call, 0);
    return ADD(im, row->op, .payload = immediate(call, 1), .extra = immediate(call, 2),
               INPUTS(address));
}

static gate_id as_frame_address(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    if (immediate(call, 0))
        return import_refuse(im, "llvm.frameaddress of a caller");
    return ADD(im, .op = row->op);
}

/* An unknown size is 0 as a least one, and all ones as a greatest. */
static gate_id as_unknown_size(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    (void)row;
    return make_int(im->body.graph, import_type_of(im, call), immediate(call, 1) ? 0 : ~(uint128)0);
}

static gate_id as_constant_test(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    (void)row;
    gate_id value = import_operand(im, call, 0);
    return value ? make_int(im->body.graph, TYPE_I1, query_constant(im->body.graph, value) != 0)
                 : 0;
}

static gate_id as_masked_pointer(struct importer *im, LLVMValueRef call,
                                 const struct intrinsic *row)
{
    gate_id bits = import_to_integer(im, import_operand(im, call, 0));
    gate_id masked = make_binary(im->body.graph, row->op, bits, import_operand(im, call, 1));
    return import_from_integer(im, masked, LLVMTypeOf(call));
}

/* The offset counts the bytes of 32-bit entries, which have become pointers. */
static gate_id as_table_lookup(struct importer *im, LLVMValueRef call, const struct intrinsic *row)
{
    struct graph *g = im->body.graph;
    type_id word = type_intptr(im->module);
    gate_id table = import_operand(im, call, 0);
    gate_id offset = make_resize(g, import_operand(im, call, 1), word, true);
    if (!import_is_relative_table(LLVMGetOperand(call, 0))) {
        gate_id entry = make_binary(g, GATE_OP_OFFSET, table, offset);
        return make_binary(g, GATE_OP_OFFSET, table, ADD(im, row->op, TYPE_I32, INPUTS(entry)));
    }
    offset = make_binary(g, GATE_OP_MUL, offset,
                         make_int(g, word, im->module->target->pointer_size / 4));
    gate_id entry = make_binary(g, GATE_OP_OFFSET, table, offset);
    return ADD(im, row->op, TYPE_PTR, INPUTS(entry));
}

#define ROW(name, import) {name, import, GATE_OP_INVALID}

static const struct intrinsic intrinsics[] = {
    {"abs", with_promise, GATE_OP_ABS},
    {"ctlz", with_promise, GATE_OP_CLZ},
    {"cttz", with_promise, GATE_OP_CTZ},
    {"ctpop", as_gate, GATE_OP_POPCNT},
    {"bswap", as_gate, GATE_OP_BSWAP},
    {"bitreverse", as_gate, GATE_OP_BITREV},
    {"fshl", as_gate, GATE_OP_FSHL},
    {"fshr", as_gate, GATE_OP_FSHR},
    {"smin", as_gate, GATE_OP_SMIN},
    {"smax", as_gate, GATE_OP_SMAX},
    {"umin", as_gate, GATE_OP_UMIN},
    {"umax", as_gate, GATE_OP_UMAX},
    {"scmp", as_three_way, GATE_OP_SLT},
    {"ucmp", as_three_way, GATE_OP_ULT},
    {"sadd.sat", as_gate, GATE_OP_SADD_SAT},
    {"uadd.sat", as_gate, GATE_OP_UADD_SAT},
    {"ssub.sat", as_gate, GATE_OP_SSUB_SAT},
    {"usub.sat", as_gate, GATE_OP_USUB_SAT},
    {"sadd.with.overflow", as_gate, GATE_OP_SADD_OVERFLOW},
    {"uadd.with.overflow", as_gate, GATE_OP_UADD_OVERFLOW},
    {"ssub.with.overflow", as_gate, GATE_OP_SSUB_OVERFLOW},
    {"usub.with.overflow", as_gate, GATE_OP_USUB_OVERFLOW},
    {"smul.with.overflow", as_gate, GATE_OP_SMUL_OVERFLOW},
    {"umul.with.overflow", as_gate, GATE_OP_UMUL_OVERFLOW},

    {"fabs", as_gate, GATE_OP_FABS},
    {"copysign", as_gate, GATE_OP_COPYSIGN},
    {"sqrt", as_gate, GATE_OP_SQRT},
    {"fma", as_gate, GATE_OP_FMA},
    {"fmuladd", as_gate, GATE_OP_FMULADD},
    {"minimum", as_gate, GATE_OP_FMIN},
    {"maximum", as_gate, GATE_OP_FMAX},
    {"minnum", as_gate, GATE_OP_FMINNUM},
    {"maxnum", as_gate, GATE_OP_FMAXNUM},
    {"floor", as_gate, GATE_OP_FLOOR},
    {"ceil", as_gate, GATE_OP_CEIL},
    {"trunc", as_gate, GATE_OP_FTRUNC},
    {"roundeven", as_gate, GATE_OP_NEAREST},
    {"round", as_gate, GATE_OP_ROUND},
    {"fptosi.sat", as_gate, GATE_OP_FTOS},
    {"fptoui.sat", as_gate, GATE_OP_FTOU},
    ROW("is.fpclass", as_class_test),

    ROW("sin", as_library_call),
    ROW("cos", as_library_call),
    ROW("tan", as_library_call),
    ROW("asin", as_library_call),
    ROW("acos", as_library_call),
    ROW("atan", as_library_call),
    ROW("atan2", as_library_call),
    ROW("sinh", as_library_call),
    ROW("cosh", as_library_call),
    ROW("tanh", as_library_call),
    ROW("sincos", as_library_call),
    ROW("exp", as_library_call),
    ROW("exp2", as_library_call),
    ROW("exp10", as_library_call),
    ROW("log", as_library_call),
    ROW("log2", as_library_call),
    ROW("log10", as_library_call),
    ROW("pow", as_library_call),
    ROW("powi", as_library_call),
    ROW("ldexp", as_library_call),
    ROW("frexp", as_library_call),
    ROW("modf", as_library_call),
    ROW("rint", as_library_call),
    ROW("nearbyint", as_library_call),
    ROW("lrint", as_library_call),
    ROW("llrint", as_library_call),
    ROW("lround", as_library_call),
    ROW("llround", as_library_call),

    {"vector.reduce.add", as_reduction, GATE_OP_ADD},
    {"vector.reduce.mul", as_reduction, GATE_OP_MUL},
    {"vector.reduce.and", as_reduction, GATE_OP_AND},
    {"vector.reduce.or", as_reduction, GATE_OP_OR},
    {"vector.reduce.xor", as_reduction, GATE_OP_XOR},
    {"vector.reduce.smin", as_reduction, GATE_OP_SMIN},
    {"vector.reduce.smax", as_reduction, GATE_OP_SMAX},
    {"vector.reduce.umin", as_reduction, GATE_OP_UMIN},
    {"vector.reduce.umax", as_reduction, GATE_OP_UMAX},
    {"vector.reduce.fmin", as_reduction, GATE_OP_FMINNUM},
    {"vector.reduce.fmax", as_reduction, GATE_OP_FMAXNUM},
    {"vector.reduce.fminimum", as_reduction, GATE_OP_FMIN},
    {"vector.reduce.fmaximum", as_reduction, GATE_OP_FMAX},
    {"vector.reduce.fadd", as_ordered_reduction, GATE_OP_FADD},
    {"vector.reduce.fmul", as_ordered_reduction, GATE_OP_FMUL},

    {"memcpy", as_range, GATE_OP_MEMCPY},
    {"memcpy.inline", as_range, GATE_OP_MEMCPY},
    {"memmove", as_range, GATE_OP_MEMMOVE},
    {"memset", as_range, GATE_OP_MEMSET},
    {"memset.inline", as_range, GATE_OP_MEMSET},
    {"masked.load", as_masked, GATE_OP_MASKED_LOAD},
    {"masked.store", as_masked, GATE_OP_MASKED_STORE},
    {"masked.gather", as_masked, GATE_OP_GATHER},
    {"masked.scatter", as_masked, GATE_OP_SCATTER},
    {"prefetch", as_prefetch, GATE_OP_PREFETCH},
    {"load.relative", as_table_lookup, GATE_OP_LOAD},
    {"ptrmask", as_masked_pointer, GATE_OP_AND},
    {"stacksave", as_gate, GATE_OP_STACK_SAVE},
    {"stackrestore", as_gate, GATE_OP_STACK_RESTORE},
    {"frameaddress", as_frame_address, GATE_OP_FRAME_ADDRESS},
    {"va_start", as_gate, GATE_OP_VA_START},
    {"va_copy", as_gate, GATE_OP_VA_COPY},
    {"va_end", as_gate, GATE_OP_VA_END},
    {"trap", as_trap, GATE_OP_TRAP},
    {"ubsantrap", as_trap, GATE_OP_TRAP},

    {"x86.bmi.pext.32", as_gate, GATE_OP_PEXT},
    {"x86.bmi.pext.64", as_gate, GATE_OP_PEXT},
    {"x86.bmi.pdep.32", as_gate, GATE_OP_PDEP},
    {"x86.bmi.pdep.64", as_gate, GATE_OP_PDEP},
    {"x86.sse42.crc32.32.8", as_crc, GATE_OP_CRC32C},
    {"x86.sse42.crc32.32.16", as_crc, GATE_OP_CRC32C},
    {"x86.sse42.crc32.32.32", as_crc, GATE_OP_CRC32C},
    {"x86.sse42.crc32.64.64", as_crc, GATE_OP_CRC32C},
    {"aarch64.crc32cb", as_crc, GATE_OP_CRC32C},
    {"aarch64.crc32ch", as_crc, GATE_OP_CRC32C},
    {"aarch64.crc32cw", as_crc, GATE_OP_CRC32C},
    {"aarch64.crc32cx", as_crc, GATE_OP_CRC32C},
    {"x86.sse2.pause", as_gate, GATE_OP_PAUSE},

    ROW("objectsize", as_unknown_size),
    ROW("is.constant", as_constant_test),
    ROW("threadlocal.address", as_operand),
    ROW("expect", as_operand),
    ROW("expect.with.probability", as_operand),
    ROW("annotation", as_operand),
    ROW("ptr.annotation", as_operand),
    ROW("launder.invariant.group", as_operand),
    ROW("strip.invariant.group", as_operand),
    ROW("assume", as_nothing),
    ROW("lifetime.start", as_nothing),
    ROW("lifetime.end", as_nothing),
    ROW("invariant.start", as_nothing),
    ROW("invariant.end", as_nothing),
    ROW("var.annotation", as_nothing),
    ROW("experimental.noalias.scope.decl", as_nothing),
    ROW("dbg.declare", as_nothing),
    ROW("dbg.value", as_nothing),
    ROW("dbg.assign", as_nothing),
    ROW("dbg.label", as_nothing),
    ROW("fake.use", as_nothing),
    ROW("sideeffect", as_nothing),
    ROW("donothing", as_nothing),
};

static bool starts_with(LLVMValueRef function, size_t skipped, const char *text)
{
    size_t size;
    const char *name = LLVMGetValueName2(function, &size);
    return size >= skipped + strlen(text) && !memcmp(name + skipped, text, strlen(text));
}

/* To ask LLVM for a name's number is slow, so that comes last. */
static bool is_named(LLVMValueRef function, const char *name)
{
    unsigned id = LLVMGetIntrinsicID(function);
    return id && starts_with(function, 0, name) && id == LLVMLookupIntrinsicID(name, strlen(name));
}

bool import_calls_intrinsic(LLVMValueRef value, const char *name)
{
    return LLVMIsAIntrinsicInst(value) && is_named(LLVMGetCalledValue(value), name);
}

static const struct intrinsic *find(struct importer *im, LLVMValueRef callee)
{
    uint32_t known = import_recall(&im->intrinsics, callee);
    for (uint32_t i = 0; !known && i < COUNT_OF(intrinsics); i++)
        if (starts_with(callee, strlen("llvm."), intrinsics[i].name) &&
            is_named(callee, arena_format(im->body.arena, "llvm.%s", intrinsics[i].name)))
            known = import_remember(im->arena, &im->intrinsics, callee, i + 1);
    return known ? &intrinsics[known - 1] : NULL;
}

gate_id import_intrinsic(struct importer *im, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const struct intrinsic *row = find(im, callee);
    if (!row)
        return import_refuse(im, "the intrinsic %s", LLVMGetValueName2(callee, &(size_t){0}));
    return import_check_call_attributes(im, call) ? row->import(im, call, row) : 0;
}
