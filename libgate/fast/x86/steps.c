/* The machine, and which function writes each opcode that is legal on it. */
#include "fast/select.h"
#include "fast/x86/vectors.h"

static void write_bitcast(struct compiler *c)
{
    register_set to = registers_for(c, c->step->gate);
    if (to == registers_for(c, step_value(c, 0)))
        write_identity(c);
    else if (to == FLOAT_REGISTERS)
        write_to_float(c);
    else
        write_from_float(c);
}

static void write_stop(struct compiler *c)
{
    encode_short(c, UD2, 0);
    assembler_end(&c->code, 0);
}

static step_writer *const writers[OPCODE_LIMIT] = {
    SHARED_WRITERS(write_comparison),
    [GATE_OP_BRANCH] = write_branch,
    [GATE_OP_TRAP] = write_stop,
    [GATE_OP_UNREACHABLE] = write_stop,
    [GATE_OP_SELECT] = write_select,
    [GATE_OP_ADD] = write_arithmetic,
    [GATE_OP_SUB] = write_arithmetic,
    [GATE_OP_MUL] = write_multiply,
    [GATE_OP_SDIV] = write_wide,
    [GATE_OP_UDIV] = write_wide,
    [GATE_OP_SREM] = write_wide,
    [GATE_OP_UREM] = write_wide,
    [GATE_OP_SMULH] = write_wide,
    [GATE_OP_UMULH] = write_wide,
    [GATE_OP_NEG] = write_unary,
    [GATE_OP_NOT] = write_unary,
    [GATE_OP_AND] = write_arithmetic,
    [GATE_OP_OR] = write_arithmetic,
    [GATE_OP_XOR] = write_arithmetic,
    [GATE_OP_SHL] = write_shift,
    [GATE_OP_LSHR] = write_shift,
    [GATE_OP_ASHR] = write_shift,
    [GATE_OP_ROTL] = write_rotate,
    [GATE_OP_ROTR] = write_rotate,
    [GATE_OP_CLZ] = write_count,
    [GATE_OP_CTZ] = write_count,
    [GATE_OP_POPCNT] = write_count,
    [GATE_OP_BSWAP] = write_byte_swap,
    [GATE_OP_PEXT] = write_bit_move,
    [GATE_OP_PDEP] = write_bit_move,
    [GATE_OP_CLMUL] = write_carryless_product,
    [GATE_OP_CLMULH] = write_carryless_product,
    [GATE_OP_CRC32C] = write_crc,
    [GATE_OP_FADD] = write_float_arithmetic,
    [GATE_OP_FSUB] = write_float_arithmetic,
    [GATE_OP_FMUL] = write_float_arithmetic,
    [GATE_OP_FDIV] = write_float_arithmetic,
    [GATE_OP_FNEG] = write_float_sign,
    [GATE_OP_FABS] = write_float_sign,
    [GATE_OP_SQRT] = write_float_unary,
    [GATE_OP_FMA] = write_fma,
    [GATE_OP_FLOOR] = write_rounding,
    [GATE_OP_CEIL] = write_rounding,
    [GATE_OP_FTRUNC] = write_rounding,
    [GATE_OP_NEAREST] = write_rounding,
    [GATE_OP_SEXT] = write_sign_extension,
    [GATE_OP_TRUNC] = write_truncation,
    [GATE_OP_FPROMOTE] = write_float_unary,
    [GATE_OP_FDEMOTE] = write_float_unary,
    [GATE_OP_STOF] = write_to_float,
    [GATE_OP_FTOS] = write_from_float,
    [GATE_OP_BITCAST] = write_bitcast,
    [GATE_OP_PTRTOINT] = write_truncation,
    [GATE_OP_ALLOCA] = write_alloca,
    [GATE_OP_STACK_SAVE] = write_machine_pointer,
    [GATE_OP_STACK_RESTORE] = write_stack_restore,
    [GATE_OP_OFFSET] = write_offset,
    [GATE_OP_LOAD] = write_load,
    [GATE_OP_STORE] = write_store,
    [GATE_OP_MEMCPY] = write_copy,
    [GATE_OP_MEMMOVE] = write_copy,
    [GATE_OP_MEMSET] = write_fill,
    [GATE_OP_ATOMIC_RMW] = write_atomic,
    [GATE_OP_CMPXCHG] = write_compare_exchange,
    [GATE_OP_FENCE] = write_fence,
    [GATE_OP_PREFETCH] = write_prefetch,
    [GATE_OP_MASKED_LOAD] = write_masked_access,
    [GATE_OP_MASKED_STORE] = write_masked_access,
    [GATE_OP_GATHER] = write_gather,
    [GATE_OP_PAUSE] = write_pause,
    [GATE_OP_VA_START] = write_va_start,
    [GATE_OP_FRAME_ADDRESS] = write_machine_pointer,
    [GATE_OP_STACK_POINTER] = write_machine_pointer,
};

static step_writer *const vector_writers[OPCODE_LIMIT] = {
    [GATE_OP_SELECT] = write_blend,
    [GATE_OP_ADD] = write_vector_binary,
    [GATE_OP_SUB] = write_vector_binary,
    [GATE_OP_SMULH] = write_vector_binary,
    [GATE_OP_UMULH] = write_vector_binary,
    [GATE_OP_AND] = write_vector_binary,
    [GATE_OP_OR] = write_vector_binary,
    [GATE_OP_XOR] = write_vector_binary,
    [GATE_OP_SMIN] = write_vector_binary,
    [GATE_OP_SMAX] = write_vector_binary,
    [GATE_OP_UMIN] = write_vector_binary,
    [GATE_OP_UMAX] = write_vector_binary,
    [GATE_OP_SADD_SAT] = write_vector_binary,
    [GATE_OP_UADD_SAT] = write_vector_binary,
    [GATE_OP_SSUB_SAT] = write_vector_binary,
    [GATE_OP_USUB_SAT] = write_vector_binary,
    [GATE_OP_MUL] = write_vector_multiply,
    [GATE_OP_NEG] = write_vector_unary,
    [GATE_OP_NOT] = write_vector_unary,
    [GATE_OP_ABS] = write_vector_unary,
    [GATE_OP_SHL] = write_vector_shift,
    [GATE_OP_LSHR] = write_vector_shift,
    [GATE_OP_ASHR] = write_vector_shift,
    [GATE_OP_FADD] = write_vector_float,
    [GATE_OP_FSUB] = write_vector_float,
    [GATE_OP_FMUL] = write_vector_float,
    [GATE_OP_FDIV] = write_vector_float,
    [GATE_OP_SQRT] = write_vector_float,
    [GATE_OP_FPROMOTE] = write_vector_float,
    [GATE_OP_FDEMOTE] = write_vector_float,
    [GATE_OP_FNEG] = write_vector_sign,
    [GATE_OP_FABS] = write_vector_sign,
    [GATE_OP_FMA] = write_vector_fma,
    [GATE_OP_FLOOR] = write_vector_rounding,
    [GATE_OP_CEIL] = write_vector_rounding,
    [GATE_OP_FTRUNC] = write_vector_rounding,
    [GATE_OP_NEAREST] = write_vector_rounding,
    [GATE_OP_EQ] = write_vector_comparison,
    [GATE_OP_ZEXT] = write_vector_extension,
    [GATE_OP_SEXT] = write_vector_extension,
    [GATE_OP_TRUNC] = write_vector_truncation,
    [GATE_OP_STOF] = write_vector_conversion,
    [GATE_OP_FTOS] = write_vector_conversion,
    [GATE_OP_BITCAST] = write_vector_bitcast,
    [GATE_OP_EXTRACT] = write_lane_extraction,
    [GATE_OP_INSERT] = write_lane_insertion,
    [GATE_OP_SPLAT] = write_splat,
    [GATE_OP_SHUFFLE] = write_shuffle,
    [GATE_OP_SWIZZLE] = write_swizzle,
};

static void write_step(struct compiler *c)
{
    step_write(c, writers, vector_writers, write_idiom);
}

/* A saturation takes two halves that a shuffle would only lay end to end. */
static bool select_halves(struct compiler *c, const struct step *step)
{
    const struct graph *g = c->graph;
    gate_id joined = graph_input(g, step->gate, 0);
    if (graph_op(g, joined) != GATE_OP_SHUFFLE || size_of(c, joined) <= HALF_SIZE ||
        size_of(c, graph_input(g, joined, 0)) != HALF_SIZE ||
        size_of(c, graph_input(g, joined, 1)) != HALF_SIZE)
        return false;
    for (uint32_t lane = 0; lane < type_at(c->module, graph_type(g, joined))->count; lane++)
        if (constant_lane(c->module, graph_gate(g, joined)->payload, lane) != lane)
            return false;
    select_use(c, graph_input(g, joined, 0));
    select_use(c, graph_input(g, joined, 1));
    return true;
}

static bool select_pattern(struct compiler *c, struct step *step)
{
    if (step->is_idiom)
        return step->op == GATE_OP_TRUNC && select_halves(c, step);
    bool shifts = step->op == GATE_OP_SHL || step->op == GATE_OP_LSHR || step->op == GATE_OP_ASHR;
    gate_id counts = step->vector_size && shifts ? graph_input(c->graph, step->gate, 1) : 0;
    if (!counts || graph_op(c->graph, counts) != GATE_OP_SPLAT)
        return false;
    step->pattern = PATTERN_ONE_COUNT;
    select_use(c, graph_input(c->graph, step->gate, 0));
    select_use(c, graph_input(c->graph, counts, 0));
    return true;
}

static struct address_modes address_modes(const struct compiler *c, const struct step *step)
{
    (void)c, (void)step;
    return (struct address_modes){1 | 2 | 4 | 8, .has_displacement = true, .has_both = true};
}

const struct machine x86_machine = {
    .elf_machine = EM_X86_64,
    .required_features = "avx avx2 bmi bmi2 cx16 fma lzcnt popcnt",
    .required_level = "x86-64-v3",
    .property_type = GNU_PROPERTY_X86_FEATURE_1_AND,
    .property_bits = GNU_PROPERTY_X86_FEATURE_1_IBT | GNU_PROPERTY_X86_FEATURE_1_SHSTK,
    .register_count = XMM15 + 1,
    .integer_registers = INTEGER_REGISTERS,
    .float_registers = FLOAT_REGISTERS,
    .preserved_registers = PRESERVED_REGISTERS,
    .dwarf_frame_pointer = DWARF_RBP,
    .frame_header_size = 5 * STACK_WORD, /* for the preserved registers */
    .entry_alignment = 16,
    .most_code_bytes = 1 << 30,
    .jumps = &x86_jumps,
    .calls = &x86_calls,
    .switches = &x86_switches,
    .select = select_pattern,
    .address_modes = address_modes,
    .enter = x86_enter,
    .step = write_step,
    .finish = x86_finish,
    .move = x86_move,
    .rematerialize = x86_rematerialize,
    .extend = x86_extend,
};
