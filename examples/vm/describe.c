/* Tells a module about the VM: the glue, the kinds of value and the stubs. */
#include "circuits.h"

#include <stdio.h>

/* libgate lays the struct out as the target's C compiler does. */
static void describe_glue(struct description *d)
{
    gate_module *m = d->m;
    gate_type fields[] = {
        [GLUE_EXCEPTION] = d->tagged,
        [GLUE_FRAME] = d->ptr,
        [GLUE_STACK_LIMIT] = d->ptr,
        [GLUE_CODE] = d->ptr,
        [GLUE_RUNTIME] = gate_type_array(m, d->ptr, RUNTIME_COUNT),
        [GLUE_STUBS] = gate_type_array(m, d->ptr, STUB_COUNT),
    };
    d->glue = gate_type_struct(m, fields, sizeof fields / sizeof *fields);
    gate_module_set_glue_layout(m, NULL, gate_type_offset(m, d->glue, GLUE_RUNTIME),
                                gate_type_offset(m, d->glue, GLUE_STUBS),
                                gate_type_offset(m, d->glue, GLUE_FRAME),
                                gate_type_offset(m, d->glue, GLUE_EXCEPTION));
}

/* Doubles are the values of no kind. */
static void describe_values(struct description *d)
{
    gate_module *m = d->m;
    gate_module_set_empty_value(m, EMPTY);
    gate_module_set_address_mask(m, PAYLOAD_MASK);
    d->integer = gate_kind_new(m, "integer", ~PAYLOAD_MASK, BOX(TAG_INTEGER, 0));
    d->name = gate_kind_new(m, "name", ~PAYLOAD_MASK, BOX(TAG_NAME, 0));
    d->function = gate_kind_new(m, "function", ~PAYLOAD_MASK, BOX(TAG_FUNCTION, 0));
    d->array = gate_kind_new(m, "array", ~PAYLOAD_MASK, BOX(TAG_ARRAY, 0));
    d->record = gate_kind_new(m, "record", ~PAYLOAD_MASK, BOX(TAG_RECORD, 0));
}

/* A C function that gives a value, and may collect and throw. */
static gate_type signature(const struct description *d, const gate_type *params, size_t count)
{
    return gate_signature_with_flags(d->m, gate_type_function(d->m, d->tagged, params, count),
                                     GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS);
}

static gate_stub circuit_stub(const struct description *d, const char *prefix, const char *name,
                              uint32_t index, gate_type type)
{
    char text[32];
    snprintf(text, sizeof text, "%s_%s", prefix, name);
    return gate_stub_new(d->m, text, GATE_STUB_CIRCUIT, index, type);
}

static void describe_stubs(struct description *d)
{
    gate_module *m = d->m;
    gate_type operands[] = {d->ptr, d->ptr, d->ptr, d->tagged, d->tagged, d->tagged};
    gate_type run[] = {d->ptr, d->ptr, d->ptr, d->i32};
    gate_type state[] = {d->ptr, d->i32, d->ptr, d->i32};
    gate_type printed[] = {d->ptr, d->tagged};
    d->operation = signature(d, operands, 6);
    d->handler =
        gate_signature_with_convention(m, signature(d, operands, 3), GATE_CONVENTION_HANDLER);

    d->operate = gate_stub_new(m, "operate", GATE_STUB_RUNTIME, RUNTIME_OPERATE, d->operation);
    d->print = gate_stub_new(m, "print", GATE_STUB_NO_GC, RUNTIME_PRINT,
                             gate_type_function(m, gate_type_void(m), printed, 2));
    gate_module_set_deoptimizer(m, gate_stub_new(m, "deoptimize", GATE_STUB_RUNTIME,
                                                 RUNTIME_DEOPTIMIZE, signature(d, state, 4)));

    static const char *const names[] = {
#define X(NAME, name) name,
        OPCODES(X)
#undef X
    };
    d->run = circuit_stub(d, "stub", "run", STUB_RUN, signature(d, run, 4));
    for (enum opcode op = 0; op < OP_COUNT; op++) {
        d->handlers[op] = circuit_stub(d, "handle", names[op], op, d->handler);
        d->operations[op] =
            fast_paths[op] ? circuit_stub(d, "stub", names[op], STUB_OPERATIONS + op, d->operation)
                           : d->operate;
    }
}

static gate_access region(gate_module *m, const char *name)
{
    return gate_access_with_region(m, gate_access_plain(m), gate_region_get(m, name));
}

struct description describe_vm(const char *target)
{
    gate_module *m = gate_module_new("program", target);
    struct description d = {
        .m = m,
        .i8 = gate_type_int(m, 8),
        .i16 = gate_type_int(m, 16),
        .i32 = gate_type_int(m, 32),
        .i64 = gate_type_int(m, 64),
        .f64 = gate_type_f64(m),
        .ptr = gate_type_ptr(m),
        .tagged = gate_type_tagged(m),
        .code = region(m, "code"),
        .registers = region(m, "registers"),
        .heap = region(m, "heap"),
    };
    describe_glue(&d);
    describe_values(&d);
    describe_stubs(&d);
    return d;
}
