/* What the fast engine can compile, and for which processors. */
#include "fast/coverage.h"

#include "base/words.h"
#include "fast/fast.h"
#include "host/cpu.h"
#include "ir/codegen.h"
#include "lower/abi.h"
#include "target/cpu.h"

#include <stdatomic.h>
#include <string.h>

/* Offsets in a frame have 32 bits, and a sign. */
enum {
    LIMIT_SLOT_BYTES = 1 << 30,
    LIMIT_ARGUMENT_BYTES = 1 << 29,
};

const struct machine *machine_for(const struct target *target)
{
    static const struct machine *const machines[] = {&x86_machine, &aarch64_machine};
    for (size_t i = 0; target->linking && i < COUNT_OF(machines); i++)
        if (machines[i]->elf_machine == target->linking->elf_machine)
            return machines[i];
    return NULL;
}

static const char *list_features(const struct compile *compile, const struct target *target)
{
    const struct gate_options *options = compile->options;
    const char *name = options->cpu || !compile->in_process ? options->cpu : "native";
    struct error ignored = {0};
    struct cpu cpu;
    bool is_known = cpu_choose(compile->arena, target, name, options->features, &cpu, &ignored);
    error_clear(&ignored);
    return is_known ? cpu_spell_needs(compile->arena, target, cpu_features(compile->arena, &cpu))
                    : "";
}

/* The required features that are not in a list, or NULL. */
static const char *find_missing(struct arena *arena, const struct machine *machine,
                                const char *features)
{
    const char *missing = NULL;
    FOR_EACH_WORD(name, size, machine->required_features)
        if (!words_have(features, name, size))
            missing = arena_format(arena, "%s%s%.*s", missing ? missing : "", missing ? ", " : "",
                                   (int)size, name);
    return missing;
}

/* The answer for this machine is kept, since it would take longer than a small circuit does. */
struct processor examine_processor(const struct compile *compile, const struct target *target)
{
    enum {
        KNOWN = 1 << 16
    };
    static atomic_uint own_features;
    bool is_own = compile->in_process && !compile->options->cpu && !compile->options->features;
    if (is_own && own_features)
        return (struct processor){own_features & ~KNOWN, NULL};
    const struct machine *machine = machine_for(target);
    const char *features =
        is_own ? host_cpu_features(compile->arena) : list_features(compile, target);
    struct processor found = {0, find_missing(compile->arena, machine, features)};
    for (uint32_t i = 0; i < COUNT_OF(machine->optional_features); i++) {
        const char *name = machine->optional_features[i];
        found.features |= (uint32_t)(name && words_have(features, name, strlen(name))) << i;
    }
    if (is_own && !found.missing)
        own_features = found.features | KNOWN;
    return found;
}

const char *fast_declines_cpu(const struct compile *compile, const struct target *target)
{
    if (!machine_for(target))
        return "it has no code generator for this target";
    const char *missing = examine_processor(compile, target).missing;
    return missing ? arena_format(compile->arena,
                                  "it needs %s, and the CPU that it is to compile for lacks %s",
                                  machine_for(target)->required_level, missing)
                   : NULL;
}

/* An upper bound. */
static uint64_t room_for(const struct module *m, type_id type, uint32_t alignment)
{
    return (uint64_t)type_at(m, type)->size + type_at(m, type)->alignment + alignment +
           (uint64_t)STACK_WORD * type_at(m, type)->parts * !alignment;
}

/* The C ABI's lowering leaves an unusual vector only where a parameter says `direct`. LLVM passes
 * it in a way that depends on the processor. */
static const char *signature_fault(const struct module *m, const struct type *signature)
{
    bool is_unusual = abi_has_unusual_vector(m, signature->result.type);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct member *param = &signature->members[i];
        is_unusual |= abi_has_unusual_vector(m, param->type);
        bytes += param->flags & GATE_PARAM_BYVAL
                     ? room_for(m, param->pointee, param->alignment + STACK_WORD)
                     : room_for(m, param->type, 0);
    }
    if (is_unusual)
        return "it passes a vector `direct` that fits no register of every processor";
    return bytes > LIMIT_ARGUMENT_BYTES ? "a call's arguments take more than 512 MiB" : NULL;
}

/* The attribute that asks for hardening which the engine lacks, or NULL. */
static const char *find_hardening(const struct graph *g)
{
    for (enum codegen which = 0; which < CODEGEN_COUNT; which++) {
        const char *value = codegen_get(g->module, g->symbol, which);
        if (value && (codegen_table[which].needs_llvm || !strcmp(value, "b_key")))
            return codegen_table[which].key;
    }
    return NULL;
}

const char *fast_declines(struct arena *arena, const struct graph *g)
{
    const struct module *m = g->module;
    const char *hardening = symbol_at(m, g->symbol)->attributes ? find_hardening(g) : NULL;
    if (hardening)
        return arena_format(arena, "it asks for hardening that only LLVM does (%s)", hardening);
    const char *fault = signature_fault(m, graph_signature(g));
    if (!graph_may_have(g, GATE_OP_SLOT) && !graph_may_have(g, GATE_OP_CALL))
        return fault;
    uint64_t slot_bytes = 0;
    for (gate_id id = 1; !fault && id < graph_bound(g); id++) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_SLOT)
            slot_bytes += room_for(m, gate->payload, gate->extra + STACK_WORD);
        else if (gate->op == GATE_OP_CALL)
            fault = signature_fault(m, type_at(m, gate->payload));
    }
    return slot_bytes > LIMIT_SLOT_BYTES ? "its slots take more than 1 GiB" : fault;
}
