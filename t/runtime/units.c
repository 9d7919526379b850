/* Two units with stack maps, whose circuits call each other. Prints what walks give while the
 * walker has the maps of both, of one, and of neither. */
#include <gate/gate.h>
#include <gate/runtime.h>
#include <stdio.h>
#include <string.h>

#define GLUE                                                                                       \
    "glue \"x86_64-linux-gnu\" runtime_table(16) stub_table(24) current_frame(8) "                 \
    "pending_exception(0)\n"                                                                       \
    "glue \"aarch64-linux-gnu\" runtime_table(16) stub_table(24) current_frame(8) "                \
    "pending_exception(0)\n"                                                                       \
    "stub walk runtime(0) func(ptr)\n"

static const char *const texts[] = {
    GLUE "func @leaf(ptr %g) collects noinline glue(0) frame_kind(1) {\n"
         "    call_stub walk(%g)\n    return\n}\n"
         "export handler func @inner(ptr %g) collects glue(0) frame_kind(2) {\n"
         "    call @leaf(%g)\n    return\n}\n",
    GLUE "import handler func @inner(ptr) collects\n"
         "handler func @jumps(ptr %g) collects noinline glue(0) {\n"
         "    tail_call @inner(%g)\n}\n"
         "func @middle(ptr %g) collects noinline glue(0) frame_kind(3) {\n"
         "    call @jumps(%g)\n    return\n}\n"
         "export func @outer(ptr %g) collects glue(0) frame_kind(4) {\n"
         "    call @middle(%g)\n    return\n}\n",
};

static gate_walker *walker;

static bool show_frame(void *user, const gate_frame *frame)
{
    (void)user;
    printf("%u ", gate_frame_kind(frame));
    return true;
}

static void walk(void *glue)
{
    puts(gate_walker_visit_frames(walker, glue, show_frame, NULL) ? "complete" : "failed");
}

int main(void)
{
    gate_jit *jit = gate_jit_new();
    gate_options *options = gate_options_new();
    gate_options_set_stack_maps(options, true);
    const void *maps[2];
    size_t sizes[2];
    for (int i = 0; i < 2; i++) {
        gate_module *m = gate_module_parse("unit", texts[i], strlen(texts[i]), NULL, 0);
        gate_unit unit = gate_jit_add(jit, m, options);
        gate_module_free(m);
        if (!unit) {
            puts(gate_jit_error(jit));
            return 1;
        }
        maps[i] = gate_jit_stack_maps(jit, unit);
        sizes[i] = gate_jit_stack_maps_size(jit, unit);
    }
    void (*outer)(void *glue) = gate_jit_lookup(jit, "outer");
    void *glue[] = {NULL, NULL, walk, NULL};
    walker = gate_walker_new(sizeof(void *), 0, 0);
    for (int step = 0; step < 4; step++) {
        (step < 2 ? gate_walker_add_maps : gate_walker_remove_maps)(walker, maps[step % 2],
                                                                    sizes[step % 2]);
        outer(glue);
    }
    gate_walker_free(walker);
    gate_options_free(options);
    gate_jit_free(jit);
    return 0;
}
