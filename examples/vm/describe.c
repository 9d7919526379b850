/* Tells a module about the VM: the glue, the kinds of value and the stubs. */
#include "circuits.h"

/* libgate lays the struct out as the target's C compiler does. */
static void describe_glue(struct description *d)
{
    gate_module *m = d->m;
    gate_type fields[] = {
        [GLUE_EXCEPTION] = d->tagged,
        [GLUE_FRAME] = d->ptr,
        [GLUE_STACK_LIMIT] = d->ptr,
        [GLUE_CODE] = d->ptr,
        [GLUE_NURSERY] = d->ptr,
        [GLUE_NURSERY_FREE] = d->ptr,
        [GLUE_NURSERY_LIMIT] = d->ptr,
        [GLUE_RUNTIME] = gate_type_array(m, d->ptr, RUNTIME_COUNT),
        [GLUE_GLOBALS] = gate_type_array(m, d->tagged, MAX_FUNCTIONS),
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

gate_type describe_function(const struct description *d, const gate_type *params, size_t count)
{
    return gate_signature_with_flags(d->m, gate_type_function(d->m, d->tagged, params, count),
                                     GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS);
}

/* A host function that writes only the VM's own state, so that no load of a value need wait. */
static gate_stub quiet_stub(const struct description *d, const char *name, gate_stub_kind kind,
                            uint32_t index, gate_type type)
{
    gate_stub stub = gate_stub_new(d->m, name, kind, index, type);
    gate_region regions[] = {gate_region_get(d->m, "state"), gate_region_get(d->m, "items"),
                             gate_region_get(d->m, "fields")};
    gate_stub_set_regions(d->m, stub, GATE_EFFECT_WRITES, regions, 1);
    gate_stub_set_regions(d->m, stub, GATE_EFFECT_READS, regions, 3);
    return stub;
}

static void describe_runtime(struct description *d)
{
    gate_module *m = d->m;
    gate_type none = gate_type_void(m);
    gate_type operands[] = {d->ptr, d->ptr, d->ptr, d->tagged, d->tagged, d->tagged};
    gate_type state[] = {d->ptr, d->i32, d->ptr, d->i32};
    gate_type numbers[] = {d->ptr, d->i32, d->i32};
    gate_type field[] = {d->ptr, d->tagged, d->i32};
    d->operate = gate_stub_new(m, "operate", GATE_STUB_RUNTIME, RUNTIME_OPERATE,
                               describe_function(d, operands, 6));
    gate_module_set_deoptimizer(m,
                                gate_stub_new(m, "deoptimize", GATE_STUB_RUNTIME,
                                              RUNTIME_DEOPTIMIZE, describe_function(d, state, 4)));
    d->allocate = quiet_stub(d, "allocate", GATE_STUB_RUNTIME, RUNTIME_ALLOCATE,
                             gate_type_function(m, d->tagged, numbers, 3));
    d->poll = quiet_stub(d, "poll", GATE_STUB_RUNTIME, RUNTIME_POLL,
                         gate_type_function(m, none, numbers, 2));
    d->remember = quiet_stub(d, "remember", GATE_STUB_NO_GC, RUNTIME_REMEMBER,
                             gate_type_function(m, none, field, 3));
    d->print = quiet_stub(d, "print", GATE_STUB_NO_GC, RUNTIME_PRINT,
                          gate_type_function(m, none, field, 2));
}

static void describe_circuits(struct description *d)
{
    static const char *const names[] = {
#define X(NAME, name) "handle_" name,
        OPCODES(X)
#undef X
    };
    gate_module *m = d->m;
    gate_type run[] = {d->ptr, d->ptr, d->ptr, d->i32};
    d->handler =
        gate_signature_with_convention(m, describe_function(d, run, 3), GATE_CONVENTION_HANDLER);
    d->run =
        gate_stub_new(m, "stub_run", GATE_STUB_CIRCUIT, STUB_RUN, describe_function(d, run, 4));
    for (enum opcode op = 0; op < OP_COUNT; op++)
        d->handlers[op] = gate_stub_new(m, names[op], GATE_STUB_CIRCUIT, op, d->handler);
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
        .i1 = gate_type_int(m, 1),
        .i8 = gate_type_int(m, 8),
        .i16 = gate_type_int(m, 16),
        .i32 = gate_type_int(m, 32),
        .i64 = gate_type_int(m, 64),
        .f64 = gate_type_f64(m),
        .ptr = gate_type_ptr(m),
        .tagged = gate_type_tagged(m),
        .code = region(m, "code"),
        .registers = region(m, "registers"),
        .state = region(m, "state"),
        .items = region(m, "items"),
        .fields = region(m, "fields"),
        .invariant = gate_access_with_invariant(m, gate_access_plain(m), true),
    };
    describe_glue(&d);
    describe_values(&d);
    describe_runtime(&d);
    describe_circuits(&d);
    return d;
}
