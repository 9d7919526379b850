/* Runs, in the host, the object that this program is linked with. */
#include "host.h"

#include <dlfcn.h>

extern const char stack_maps[] __asm__("__start_gate_stack_maps") __attribute__((weak));
extern const char stack_maps_end[] __asm__("__stop_gate_stack_maps") __attribute__((weak));

static void *find(const char *name)
{
    return dlsym(RTLD_DEFAULT, name);
}

int main(void)
{
    return host_run(find, stack_maps, (size_t)(stack_maps_end - stack_maps));
}
