/* Fails each of libgate's allocations in turn, in each of several jobs. A job must then either
 * report that memory ran out or get the right answer anyway, and must free all that it took.
 *
 * The linker sends libgate's calls of the allocator here; LLVM's go past. */
#include "../circuits.h"

#include <stdlib.h>

enum {
    MOST_BLOCKS = 1 << 14
};

static struct {
    long countdown; /* the allocation at which this reaches 0 fails */
    bool stays_out; /* and so do all after it */
    bool has_failed;
    void *blocks[MOST_BLOCKS];
    size_t count;
} heap = {.countdown = -1};

static bool fails(void)
{
    if (heap.countdown-- == 0 || (heap.has_failed && heap.stays_out))
        return heap.has_failed = true;
    return false;
}

static void *remember(void *block)
{
    if (heap.count == MOST_BLOCKS)
        abort();
    if (block)
        heap.blocks[heap.count++] = block;
    return block;
}

static void forget(const void *block)
{
    for (size_t i = heap.count; i--;)
        if (heap.blocks[i] == block) {
            heap.blocks[i] = heap.blocks[--heap.count];
            return;
        }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : remember(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : remember(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (fails())
        return NULL;
    forget(block);
    return remember(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    forget(block);
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

enum outcome {
    RIGHT,
    OUT_OF_MEMORY,
    WRONG
};

static enum outcome judge(bool is_right, gate_error_code code, const char *message)
{
    if (is_right && code == GATE_OK)
        return RIGHT;
    if (code == GATE_ERROR_MEMORY && strstr(message, "out of memory"))
        return OUT_OF_MEMORY;
    tap_note("error %d: %s", code, message ? message : "none, but the result is wrong");
    return WRONG;
}

static enum outcome finish(gate_module *m, bool is_right)
{
    enum outcome outcome = judge(is_right, gate_module_error_code(m), gate_module_error(m));
    gate_module_free(m);
    return outcome;
}

/* f(x, y) is the greatest common divisor, by way of a slot, a call and a loop. */
static struct fixture build(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c =
        gate_circuit_new(f.m, "rest", gate_type_function(f.m, f.i64, TYPES(f.i64, f.i64)));
    gate_symbol rest = gate_circuit_symbol(c);
    gate_return(c, gate_urem(c, gate_arg(c, 0), gate_arg(c, 1)));
    gate_global_set_initializer(f.m, gate_global_new(f.m, "table", f.ptr),
                                gate_constant_address(f.m, rest, 0));
    gate_literal_string(f.m, "text", 4);

    c = f.c;
    gate_source_set(c, "gcd.src", 1, 1);
    gate_ref a = gate_slot(c, f.i64, 0);
    gate_var b = gate_var_new(c, "b", f.y);
    gate_var_set_attribute(c, b, "key", "value");
    gate_label test = gate_label_new(c, "test");
    gate_label step = gate_label_new(c, "step");
    gate_label done = gate_label_new(c, "done");
    gate_store(c, a, f.x);
    gate_jump(c, test);
    gate_bind(c, test);
    gate_switch_case(c, gate_switch(c, gate_get(c, b), step, 0), number(&f, 0), done, 0);
    gate_bind(c, step);
    gate_ref next = gate_call(c, rest, REFS(gate_load(c, f.i64, a), gate_get(c, b)));
    gate_store(c, a, gate_get(c, b));
    gate_set(c, b, next);
    gate_jump(c, test);
    gate_bind(c, done);
    gate_return(c, gate_load(c, f.i64, a));
    return f;
}

static enum outcome build_and_read(void)
{
    struct fixture f = build();
    return finish(f.m, !gate_circuit_find_faults(f.c) && gate_circuit_block_count(f.c) == 4);
}

static enum outcome edit_and_optimise(void)
{
    struct fixture f = build();
    gate_circuit *clone = gate_circuit_clone(f.c, "clone");
    gate_symbol_erase(f.m, gate_circuit_symbol(clone));
    return finish(f.m, gate_module_optimize(f.m, 3, 0) && !count_opcode(f.c, GATE_OP_LOAD));
}

static enum outcome copy_to_another_module(void)
{
    struct fixture f = build();
    if (!gate_module_verify(f.m))
        return finish(f.m, false);
    gate_module *other = gate_module_new("other", NULL);
    bool is_copied = gate_module_copy_circuit(other, f.c, "copy") && gate_module_verify(other);
    if (gate_module_error(f.m)) {
        gate_module_free(other);
        return finish(f.m, false);
    }
    gate_module_free(f.m);
    return finish(other, is_copied);
}

static enum outcome print_and_parse(void)
{
    struct fixture f = build();
    const char *text = gate_module_dot(f.m, GATE_VIEW_BLOCKS) ? gate_module_text(f.m) : NULL;
    if (!text)
        return finish(f.m, false);
    gate_module *parsed = gate_module_parse("text", text, strlen(text), NULL, 0);
    const char *again = gate_module_text(parsed);
    bool is_same = again && strcmp(text, again) == 0;
    gate_module_free(f.m);
    return finish(parsed, is_same);
}

static enum outcome import(void)
{
    static const char text[] = "@s = global [2 x i32] [i32 1, i32 2]\n"
                               "define i32 @f(i1 %c) {\n"
                               "  br i1 %c, label %a, label %b\n"
                               "a:\n  %v = load i32, ptr @s\n  br label %b\n"
                               "b:\n  %r = phi i32 [%v, %a], [0, %0]\n  ret i32 %r\n}\n";
    gate_module *m = gate_module_import("text.ll", text, sizeof text - 1, NULL);
    return finish(m, gate_module_verify(m) && gate_module_find_symbol(m, "f"));
}

static enum outcome compile(void)
{
    struct fixture f = build();
    gate_options *options = gate_options_new();
    if (!gate_options_set_level(options, 0) || !gate_options_set_debug(options, true)) {
        gate_module_free(f.m);
        return options ? WRONG : OUT_OF_MEMORY;
    }
    gate_object *object = gate_compile(f.m, options);
    bool is_whole = object && gate_object_symbol_count(object) == 3;
    gate_object_free(object);
    gate_options_free(options);
    return finish(f.m, is_whole);
}

static enum outcome run_on(gate_engine engine)
{
    struct fixture f = build();
    gate_jit *jit = gate_jit_new();
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, 0);
    enum outcome outcome = OUT_OF_MEMORY;
    if (jit && options) {
        gate_function *function =
            gate_jit_add(jit, f.m, options) ? gate_jit_function(jit, "f") : NULL;
        uint64_t result = 0;
        uint32_t trap =
            function ? gate_function_call(function, ITEMS(uint64_t, 1071, 462, 0), &result) : 0;
        gate_function_free(function);
        if (trap != GATE_TRAP_STACK_OVERFLOW) /* the interpreter's stack is on the heap */
            outcome = judge(result == 21, gate_jit_error_code(jit), gate_jit_error(jit));
    }
    gate_options_free(options);
    gate_jit_free(jit);
    gate_module_free(f.m);
    return outcome;
}

static enum outcome run_interpreted(void)
{
    return run_on(GATE_ENGINE_INTERP);
}

static enum outcome run_fast(void)
{
    return run_on(GATE_ENGINE_FAST);
}

static enum outcome run_on_llvm(void)
{
    return run_on(GATE_ENGINE_LLVM);
}

static void test_job(enum outcome (*job)(void), const char *name, bool stays_out)
{
    long failures = 0;
    long faults = job() != RIGHT; /* this also does the set-up that lasts as long as the process */
    size_t lasting = heap.count;
    for (long turn = 0; turn == failures; turn++) {
        heap.countdown = turn;
        heap.stays_out = stays_out;
        enum outcome outcome = job();
        bool has_failed = heap.has_failed;
        heap.has_failed = false;
        heap.countdown = -1;
        failures += has_failed;
        if (outcome == WRONG || (outcome != RIGHT && !has_failed) || heap.count > lasting) {
            tap_note("at allocation %ld: %s", turn, heap.count > lasting ? "a leak" : "wrong");
            lasting = heap.count;
            faults++;
        }
    }
    tap_ok(!faults && failures, "%s: memory runs out %s at each of %ld allocations", name,
           stays_out ? "for good" : "once", failures);
}

#define JOB(job) {job, #job}

int main(void)
{
    static const struct {
        enum outcome (*run)(void);
        const char *name;
    } jobs[] = {
        JOB(build_and_read),
        JOB(edit_and_optimise),
        JOB(copy_to_another_module),
        JOB(print_and_parse),
        JOB(import),
        JOB(compile),
        JOB(run_interpreted),
        JOB(run_fast),
        JOB(run_on_llvm),
    };
    for (size_t i = 0; i < LENGTH(jobs); i++) {
        test_job(jobs[i].run, jobs[i].name, false);
        test_job(jobs[i].run, jobs[i].name, true);
    }
    return tap_done();
}
