/* Calls across the boundary, in which values travel as the words of gate_function_call. */
#include "function.h"

#include "loan.h"

#include <stdlib.h>
#include <string.h>

/* Calls with no more words than this, the result's included, allocate none. */
enum {
    FEW_WORDS = 16
};

/* The type of a parameter or a result. */
struct shape {
    gate_type_kind kind;
    uint32_t bits;
    uint64_t flags;
    size_t words;
};

static struct shape parameter_shape(gate_function *function, size_t index)
{
    return (struct shape){
        gate_function_param_kind(function, index), gate_function_param_bits(function, index),
        gate_function_param_flags(function, index), gate_function_param_words(function, index)};
}

static struct shape result_shape(gate_function *function)
{
    return (struct shape){gate_function_result_kind(function), gate_function_result_bits(function),
                          gate_function_result_flags(function),
                          gate_function_result_words(function)};
}

struct parameter {
    struct shape shape;
    struct buffer_rule rule;
};

/* What every call of a function needs, asked for once. */
struct prototype {
    const char *name;
    struct shape result;
    size_t words; /* of all parameters */
    size_t count;
    struct parameter parameters[];
};

static struct prototype *new_prototype(gate_function *function)
{
    size_t count = gate_function_param_count(function);
    struct prototype *prototype = calloc(1, sizeof *prototype + count * sizeof(struct parameter));
    if (!prototype)
        return NULL;
    prototype->name = gate_function_name(function);
    prototype->result = result_shape(function);
    prototype->count = count;
    for (size_t i = 0; i < count; i++) {
        prototype->parameters[i].shape = parameter_shape(function, i);
        prototype->words += prototype->parameters[i].shape.words;
    }
    return prototype;
}

/* Opens a function's handle for the call. NULL if that fails. */
static struct prototype *open_function(struct call *call, const struct handle *handle)
{
    void *function;
    if (!handle_open(call, handle, "gate_function *", &function))
        return NULL;
    struct prototype **kept = owner_prototype(handle->owner);
    script_guard_owners();
    struct prototype *prototype = *kept = *kept ? *kept : new_prototype(function);
    script_unguard_owners();
    if (!prototype)
        call_fail(call, FAULT_MEMORY, "out of memory");
    return prototype;
}

bool check_buffer(struct call *call, const struct script_buffer *buffer,
                  const struct buffer_rule *rule)
{
    if (rule->use == BUFFER_WRITTEN && !buffer->writable)
        return call_fail(call, FAULT_TYPE, "the buffer is read-only");
    if (!rule->element)
        return true;
    if (buffer->element != rule->element || buffer->element_size != rule->element_size)
        return call_fail(call, FAULT_TYPE, "expected a buffer of %c%zu, got one of %c%zu",
                         rule->element, rule->element_size * 8, buffer->element,
                         buffer->element_size * 8);
    return (uintptr_t)buffer->bytes % rule->element_size == 0 || buffer->size == 0 ||
           call_fail(call, FAULT_TYPE, "the buffer is not aligned");
}

/* Only an argument has a rule. A callback's result is used after the callback has ended, when a
 * buffer or a function may be gone, so it must be a plain address. */
bool read_pointer(struct call *call, script_value value, const struct buffer_rule *rule,
                  uint64_t *word)
{
    struct script_buffer buffer;
    void *pointer;
    if (rule && script_get_buffer(call, value, &buffer)) {
        if (!check_buffer(call, &buffer, rule))
            return false;
        bool needs_copy = !buffer.writable && rule->use == BUFFER_UNKNOWN;
        pointer = needs_copy ? loan_make(call, &buffer) : buffer.bytes;
        if (needs_copy && !pointer)
            return false;
    } else if (rule && script_get_handle(call, value)) {
        if (!read_handle(call, value, "gate_function *", &pointer))
            return false;
        pointer = gate_function_address(pointer);
    } else {
        const char *expected = rule ? "a buffer, a function or an address" : "an address";
        if (call->fault != FAULT_NONE || !read_address(call, value, expected, &pointer))
            return false;
    }
    *word = (uintptr_t)pointer;
    return true;
}

/* An extension is all that a signature says about the sign of an integer. */
static enum sign sign_of(struct shape shape)
{
    if (shape.flags & GATE_PARAM_ZEXT)
        return UNSIGNED;
    return shape.flags & GATE_PARAM_SEXT ? SIGNED : SIGNLESS;
}

static bool read_image(struct call *call, script_value value, size_t count, uint64_t *words)
{
    const void *bytes;
    size_t size;
    if (!read_bytes(call, value, &bytes, &size))
        return false;
    if ((size + 7) / 8 != count)
        return call_fail(call, FAULT_TYPE, "expected the bytes of %zu words, got %zu bytes", count,
                         size);
    if (count) {
        words[count - 1] = 0;
        memcpy(words, bytes, size);
    }
    return true;
}

static bool read_words(struct call *call, script_value value, struct shape shape,
                       const struct buffer_rule *rule, uint64_t *words)
{
    switch (shape.kind) {
    case GATE_TYPE_VOID:
        return true;
    case GATE_TYPE_INT:
    case GATE_TYPE_TAGGED:
        return read_integer_words(call, value, shape.bits, sign_of(shape), words);
    case GATE_TYPE_FLOAT:
        return read_float_word(call, value, shape.bits, words);
    case GATE_TYPE_PTR:
        return read_pointer(call, value, rule, words);
    default:
        return read_image(call, value, shape.words, words);
    }
}

static script_value make_value(struct call *call, struct shape shape, const uint64_t *words)
{
    switch (shape.kind) {
    case GATE_TYPE_VOID:
        return script_nothing(call);
    case GATE_TYPE_INT:
        if (shape.bits == 1)
            return script_bool(call, words[0] & 1);
        return make_integer(call, words[0] | (shape.words == 2 ? (wide)words[1] << 64 : 0),
                            shape.bits, sign_of(shape));
    case GATE_TYPE_TAGGED:
        return script_unsigned(call, words[0]);
    case GATE_TYPE_FLOAT:
        return script_float(call, float_of_word(words[0], shape.bits));
    case GATE_TYPE_PTR:
        return make_script_address(call, (void *)(uintptr_t)words[0]);
    default:
        return script_bytes(call, words, shape.words * sizeof *words);
    }
}

static bool read_arguments(struct call *call, const struct prototype *prototype,
                           const script_value *arguments, uint64_t *words)
{
    for (size_t i = 0; i < prototype->count; i++) {
        const struct parameter *parameter = &prototype->parameters[i];
        call->argument = (int)i + 1;
        if (!read_words(call, arguments[i], parameter->shape, &parameter->rule, words))
            return false;
        words += parameter->shape.words;
    }
    return true;
}

static uint32_t run(struct call *call, gate_function *function, uint64_t *words, size_t count)
{
    call_enter(call);
    void *state = script_unlock();
    uint32_t trap = gate_function_call(function, words, count, words + count);
    script_lock(state);
    call_leave(call);
    return trap;
}

bool function_check_trap(struct call *call, uint32_t trap)
{
    if (trap && call->fault == FAULT_NONE) {
        call_fail(call, FAULT_TRAP, "trap %u: %s", trap, gate_trap_name(trap));
        call->code = trap;
    }
    return call->fault == FAULT_NONE;
}

script_value function_invoke(struct call *call, const struct handle *handle,
                             const script_value *arguments, size_t count)
{
    const struct prototype *prototype = open_function(call, handle);
    if (!prototype)
        return NULL;
    call->name = prototype->name;
    if (count != prototype->count) {
        call_fail(call, FAULT_TYPE, "expected %zu arguments, got %zu", prototype->count, count);
        return NULL;
    }

    uint64_t few[FEW_WORDS];
    size_t room = prototype->words + prototype->result.words;
    uint64_t *words = room <= FEW_WORDS ? few : call_keep(call, room * sizeof *words, NULL);
    if (!words || !read_arguments(call, prototype, arguments, words) ||
        !function_check_trap(call, run(call, handle->pointer, words, prototype->words)) ||
        !loans_check(call))
        return NULL;
    uint64_t *result = words + prototype->words;
    if (prototype->result.kind == GATE_TYPE_PTR)
        *result = loans_original(call, *result);
    return make_value(call, prototype->result, result);
}

bool function_expect_buffer(struct call *call, const struct handle *handle, size_t index,
                            struct buffer_rule rule)
{
    struct prototype *prototype = open_function(call, handle);
    if (!prototype)
        return false;
    if (index >= prototype->count || prototype->parameters[index].shape.kind != GATE_TYPE_PTR)
        return call_fail(call, FAULT_TYPE, "parameter %zu is not a pointer", index);
    if (rule.element && !rule.element_size)
        return call_fail(call, FAULT_RANGE, "an element has no size");
    prototype->parameters[index].rule = rule;
    return true;
}

bool read_callback(struct call *call, script_value value, void **user)
{
    *user = NULL;
    if (script_is_nothing(call, value))
        return true;
    *user = script_retain(call, value);
    return *user || call_expected(call, "a function", value);
}

void callback_release(void *user)
{
    if (user)
        script_release(user);
}

/* Once a callback has failed, its error is on its way out and the script does not run again. */
static bool call_back(void *user, void (*body)(struct call *call, void *data), void *data)
{
    struct call *outer = call_innermost();
    return (!outer || outer->fault == FAULT_NONE) && script_enter(user, outer, body, data);
}

struct host_call {
    struct script_function *function;
    gate_function *import;
    const uint64_t *arguments;
    uint64_t *result;
};

static void run_host_call(struct call *call, void *data)
{
    const struct host_call *host = data;
    call->name = gate_function_name(host->import);
    size_t count = gate_function_param_count(host->import);
    script_value *values = call_keep(call, count * sizeof *values, NULL);
    if (!values)
        return;
    const uint64_t *words = host->arguments;
    for (size_t i = 0; i < count; i++) {
        struct shape shape = parameter_shape(host->import, i);
        values[i] = make_value(call, shape, words);
        words += shape.words;
    }
    script_value result = script_invoke(call, host->function, values, count);
    if (result)
        read_words(call, result, result_shape(host->import), NULL, host->result);
}

bool callback_gate_host_fn(void *user, gate_function *import, const uint64_t *arguments,
                           uint64_t *result)
{
    for (size_t i = 0; i < gate_function_result_words(import); i++)
        result[i] = 0;
    return call_back(user, run_host_call, &(struct host_call){user, import, arguments, result});
}

struct progress_call {
    struct script_function *function;
    uint32_t done;
    uint32_t total;
    bool proceed;
};

static void run_progress_call(struct call *call, void *data)
{
    struct progress_call *progress = data;
    call->name = "the progress callback";
    script_value values[2];
    values[0] = script_signed(call, progress->done);
    values[1] = script_signed(call, progress->total);
    script_value result = script_invoke(call, progress->function, values, 2);
    if (result && !script_is_nothing(call, result))
        read_bool(call, result, &progress->proceed);
}

bool callback_gate_progress_fn(void *user, uint32_t done, uint32_t total)
{
    struct progress_call progress = {user, done, total, true};
    return call_back(user, run_progress_call, &progress) && progress.proceed;
}

struct phase_call {
    struct script_function *function;
    const char *name;
    double seconds;
};

static void run_phase_call(struct call *call, void *data)
{
    const struct phase_call *phase = data;
    call->name = "the timing callback";
    script_value values[2];
    values[0] = script_text(call, phase->name);
    values[1] = script_float(call, phase->seconds);
    script_invoke(call, phase->function, values, 2);
}

void callback_gate_phase_fn(void *user, const char *phase, double seconds)
{
    call_back(user, run_phase_call, &(struct phase_call){user, phase, seconds});
}

struct dump_call {
    struct script_function *function;
    const char *pass;
    const char *text;
};

static void run_dump_call(struct call *call, void *data)
{
    const struct dump_call *dump = data;
    call->name = "the print_after callback";
    script_value values[2];
    values[0] = script_text(call, dump->pass);
    values[1] = script_text(call, dump->text);
    script_invoke(call, dump->function, values, 2);
}

void callback_gate_dump_fn(void *user, const char *pass, const char *text)
{
    call_back(user, run_dump_call, &(struct dump_call){user, pass, text});
}
