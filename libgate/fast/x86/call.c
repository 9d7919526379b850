/* The instructions of a call, and of its stack arguments. */
#include "fast/x86/convention.h"
#include "fast/x86/steps.h"

static void store_argument(struct compiler *c, gate_id value, const struct member *param,
                           int32_t offset)
{
    struct operand to = in_memory(RSP, offset);
    if (param->flags & GATE_PARAM_BYVAL) {
        move_bytes(c, to, in_memory(step_read(c, value), 0),
                   type_at(c->module, param->pointee)->size);
    } else if (is_vector_type(c->module, param->type)) {
        move_vector(c, VMOV_TO, step_read(c, value), to, VECTOR_ARGUMENT_SIZE);
    } else if (c->values[value].home && !(param->flags & GATE_PARAM_SEXT)) {
        move_to_memory(c, to, step_read(c, value));
    } else {
        step_copy(c, RAX, value);
        if (param->flags & GATE_PARAM_SEXT)
            x86_extend(c, RAX, RAX, type_at(c->module, param->type)->bits, true);
        move_to_memory(c, to, RAX);
    }
}

void transfer(struct compiler *c, struct reference callee, bool is_call)
{
    register_id digit = is_call ? INDIRECT_CALL : INDIRECT_JUMP;
    if (!callee.symbol) {
        encode(c, INDIRECT, digit, in_register(CALLEE_REGISTER));
    } else if (callee.is_near || !c->shared->compile->in_process) {
        encode_short(c, is_call ? CALL_RELATIVE : JUMP_RELATIVE, 0);
        encode_distance(c, R_X86_64_PLT32, callee.symbol, 0);
    } else {
        encode(c, INDIRECT, digit, in_memory(NEXT_INSTRUCTION, 0));
        encode_distance(c, R_X86_64_GOTPCREL, callee.symbol, 0);
    }
}

static void call(struct compiler *c, struct reference callee, const struct passed *passed)
{
    if (passed->integers & register_bit(STANDS_FOR_RAX))
        move_word(c, RAX, STANDS_FOR_RAX);
    if (passed->is_variadic)
        encode_constant(c, RAX, passed->float_count);
    encode_clear_upper_halves(c);
    transfer(c, callee, true);
}

static void restore_stack(struct compiler *c, location_id slot)
{
    move_word(c, RSP, slot);
}

/* A linker knows this sequence by its very bytes, padding included, and may replace it. */
static void find_thread_local(struct compiler *c, uint32_t symbol)
{
    encode(c, PREFIX_66 | WIDE | LEA, RDI, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, R_X86_64_TLSGD, symbol, 0);
    encode_short(c, OPERAND_SIZE, 0);
    encode_short(c, PREFIX_66 | WIDE | CALL_RELATIVE, 0);
    encode_distance(c, R_X86_64_PLT32, image_helper(c->code.builder, "__tls_get_addr"), 0);
}

static void choose_capture(struct compiler *c, uint32_t offset)
{
    encode_constant(c, RAX, offset);
}

#define IN_RECORD(field) in_memory(RSI, offsetof(struct capture_record, field))

/* RCX counts the values down, and so is the number of each one's word. */
static void run_capture(struct compiler *c, struct image_offset table)
{
    encode(c, WIDE | LEA, RSI, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, R_X86_64_PC32, table.symbol, (int32_t)table.offset);
    encode(c, WIDE | arithmetic_form(ADD), RSI, in_register(RAX));
    encode(c, WIDE | MOVSX_32, RDX, IN_RECORD(to));
    encode(c, WIDE | arithmetic_form(ADD), RDX, in_register(RBP));
    encode(c, MOV, RAX, IN_RECORD(first));
    encode(c, MOV_TO, RAX, in_memory(RDX, 0));
    encode(c, MOV, RCX, IN_RECORD(count));
    uint32_t loop = c->code.bytes.count;
    encode(c, WIDE | MOVSX_32, RAX,
           (struct operand){RSI, RCX, 2, true, offsetof(struct capture_record, count)});
    encode(c, WIDE | MOV, RAX, (struct operand){RBP, RAX, 0, true, 0});
    encode(c, WIDE | MOV_TO, RAX, (struct operand){RDX, RCX, 3, true, 0});
    encode_arithmetic_immediate(c, SUB, 32, in_register(RCX), 1);
    encode_repeat(c, NOT_EQUAL, loop);
}

const struct calls x86_calls = {
    .callee_register = CALLEE_REGISTER,
    .pass = x86_pass,
    .pass_result = x86_pass_result,
    .move_stack = x86_move_stack,
    .align_stack = x86_align_stack,
    .restore_stack = restore_stack,
    .store_argument = store_argument,
    .call = call,
    .find_thread_local = find_thread_local,
    .choose_capture = choose_capture,
    .run_capture = run_capture,
};
