/* A plugin for qemu-user 7 that prints how many instructions a program of one thread has executed.
 * Debian packages no header for plugins, so the little that this needs is declared here. */
#include <inttypes.h>
#include <stdio.h>

struct translated_block;
typedef uint64_t plugin_id;

enum {
    ADD_TO_WORD = 0
};

void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id id,
                                           void (*callback)(plugin_id, struct translated_block *));
void qemu_plugin_register_vcpu_tb_exec_inline(struct translated_block *block, int operation,
                                              void *word, uint64_t number);
void qemu_plugin_register_atexit_cb(plugin_id id, void (*callback)(plugin_id, void *), void *user);
size_t qemu_plugin_tb_n_insns(const struct translated_block *block);
int qemu_plugin_install(plugin_id id, const void *information, int argc, char **argv);

int qemu_plugin_version = 1;

static uint64_t executed;

static void instrument(plugin_id id, struct translated_block *block)
{
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_inline(block, ADD_TO_WORD, &executed,
                                             qemu_plugin_tb_n_insns(block));
}

static void report(plugin_id id, void *user)
{
    (void)id, (void)user;
    fprintf(stderr, "%" PRIu64 "\n", executed);
}

int qemu_plugin_install(plugin_id id, const void *information, int argc, char **argv)
{
    (void)information, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}
