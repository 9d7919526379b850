/* Runs the program that `vm --object program.o --header program.h` has compiled. It links with
 * libgate-rt alone. */
#include "program.h"
#include "vm.h"

#include <string.h>

_Static_assert(offsetof(struct glue, stubs) == PROGRAM_GLUE_STUB_TABLE, "made for this target");

/* The linker defines these if there are stack maps. */
extern const char __start_gate_stack_maps[] __attribute__((weak));
extern const char __stop_gate_stack_maps[] __attribute__((weak));

static bool has_option(char **argv, const char *option)
{
    while (*++argv)
        if (!strcmp(*argv, option))
            return true;
    return false;
}

int main(int argc, char **argv)
{
    (void)argc;
    struct vm *vm = vm_new(has_option(argv, "--stress"));
    vm_parse(vm, (const char *)program_text);
    if (!gate_walker_add_maps(vm->walker, __start_gate_stack_maps,
                              (size_t)(__stop_gate_stack_maps - __start_gate_stack_maps)))
        vm_fail("cannot read the stack maps");

#define INSTALL(index, name, function) vm->glue.stubs[index] = function;
    PROGRAM_ENTRIES(INSTALL)
    for (int i = STUB_FUNCTIONS; i < STUB_COUNT && has_option(argv, "--handlers"); i++)
        vm->glue.stubs[i] = NULL;

    bool ok = vm_run_program(vm);
    if (has_option(argv, "--report"))
        vm_report(vm);
    vm_free(vm);
    return !ok;
}
