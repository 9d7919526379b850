/* The memory that holds code: many units, hardened and limited processes, and zero data. */
#include "scenario.h"
#include "step.h"

#include <errno.h>
#include <execinfo.h>
#include <linux/membarrier.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FEW_UNITS = 100,
    MANY_UNITS = 100000,
    DEBUGGED_UNITS = 3000,
    LLVM_SHARE = 5000,
    /* Of <linux/prctl.h>, since Linux 6.3. */
    SET_MDWE = 65,
    GET_MDWE = 66,
    REFUSE_EXEC_GAIN = 1,
};

/* Many units */

static gate_jit *current;

static void take_backtrace(void)
{
    void *addresses[4];
    int count = backtrace(addresses, COUNT_OF(addresses));
    EXPECT(count >= 3 && (is_sanitized() || gate_jit_unit_at(current, addresses[1])));
}

static void remove_unit(gate_unit unit)
{
    EXPECT(gate_jit_remove(current, unit));
}

struct cost {
    long unwinding;
    long removal;
};

/* In instructions, once one round has done whatever is done only once. */
static struct cost count_cost(gate_jit *jit, enum way way)
{
    struct cost cost = {0};
    for (int round = 0; round < 2; round++) {
        gate_unit unit =
            add_by(jit, way,
                   "import func @take_backtrace()\n"
                   "export func @walk() {\ncall @take_backtrace()\nopaque\nreturn\n}\n");
        void (*walk)(void) = (void (*)(void))gate_jit_lookup(jit, "walk");
        if (!round || !can_step) {
            walk();
            remove_unit(unit);
            continue;
        }
        cost.unwinding = step_through((void *)walk, 0, NULL);
        cost.removal = step_through((void *)remove_unit, (uintptr_t)unit, NULL);
    }
    return cost;
}

static const char *name_of(int number)
{
    static char name[16];
    snprintf(name, sizeof name, "f%d", number);
    return name;
}

static void keep_many_units(gate_jit *jit, enum way way)
{
    static gate_unit units[MANY_UNITS];
    struct mappings before = {0};
    struct cost few = {0};
    current = jit;
    gate_jit_define(jit, "take_backtrace", (void *)take_backtrace);
    for (int i = 0; i < MANY_UNITS; i++) {
        enum way rare = i / LLVM_SHARE % 2 ? BY_OBJECT : BY_LLVM;
        units[i] = add_divider(jit, i % LLVM_SHARE ? way : rare, name_of(i), i);
        if (i == FEW_UNITS) {
            before = read_mappings(NULL);
            few = count_cost(jit, way);
        }
    }
    struct cost many = count_cost(jit, way);
    int added = read_mappings(NULL).count - before.count;
    if ((added > 300 && !is_sanitized()) || many.unwinding > 2 * few.unwinding ||
        many.removal > 2 * few.removal)
        fail_scenario("%d more mappings; unwinding went from %ld to %ld, removal from %ld to %ld",
                      added, few.unwinding, many.unwinding, few.removal, many.removal);
    for (int i = 0; i < MANY_UNITS; i++) {
        if (i % (LLVM_SHARE / 50) == 0)
            expect_divider(jit, name_of(i), i);
        EXPECT(gate_jit_unit_at(jit, gate_jit_lookup(jit, name_of(i))) == units[i]);
        remove_unit(units[i]);
    }
    EXPECT(read_mappings(NULL).code_bytes <= before.code_bytes + (16 << 20));
}

static void keep_debugged_units(gate_jit *jit, enum way way)
{
    int before = read_mappings(NULL).count;
    gate_jit_set_gdb(jit, true);
    for (int i = 0; i < DEBUGGED_UNITS; i++) {
        gate_unit unit = add_divider(jit, way, name_of(i), i);
        expect_divider(jit, name_of(i), i);
        if (i % 3 == 0)
            gate_jit_remove(jit, unit);
    }
    EXPECT(read_mappings(NULL).count - before < 300 || is_sanitized());
}

/* New code */

/* Each unit leaves room of just the size that the next one needs. */
static void replace_code(gate_jit *jit, enum way way)
{
    for (int round = 1; round <= 4; round++) {
        if (round == 3)
            add_divider(jit, way, "neighbour", 1);
        gate_unit unit = add_divider(jit, way, "f", round);
        expect_divider(jit, "f", round);
        gate_jit_remove(jit, unit);
    }
}

#ifdef __aarch64__
/* No test can see what a core has fetched. The kernel does show who has asked it for the barrier,
 * since it refuses a process that has not registered. */
static void synchronize_cores(gate_jit *jit, enum way way)
{
    EXPECT(syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0) < 0);
    add_divider(jit, way, "f", 1);
    EXPECT(syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0) == 0);
}
#endif

static void check_new_code(void)
{
    check_scenario(replace_code, IN_EVERY_WAY, "", "new code runs, not what was removed before it");
#ifdef __aarch64__
    long commands = syscall(SYS_membarrier, MEMBARRIER_CMD_QUERY, 0, 0);
    if (commands < 0 || !(commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE))
        tap_skip("the kernel lacks it", "membarrier");
    else
        check_scenario(synchronize_cores, IN_EVERY_WAY, "", "other cores are made to fetch anew");
#endif
}

/* Limits. No scenario inherits a pool, so each has to map one under its limit. */

/* gdb's breakpoints need other pages than code usually has. */
static bool tells_gdb;

static void use_jit(gate_jit *jit, enum way way)
{
    gate_jit_set_gdb(jit, tells_gdb);
    for (int round = 1; round <= 3; round++) {
        gate_unit unit = add_divider(jit, way, "f", round);
        expect_divider(jit, "f", round);
        gate_jit_remove(jit, unit);
    }
    add_by(jit, way, "export global @table {i8, [400000 x i8]} = {120, zero} constant\n");
    EXPECT(*(char *)gate_jit_lookup(jit, "table") == 'x');
}

/* perf reads its map only for memory that it takes to be anonymous. */
static void look_at_mappings(gate_jit *jit, enum way way)
{
    gate_jit_set_gdb(jit, tells_gdb);
    add_divider(jit, way, "f", 1);
    struct mappings all = read_mappings(gate_jit_lookup(jit, "f"));
    EXPECT(all.writable_code == 0);
    EXPECT(!*all.name_there || strstr(all.name_there, "/dev/zero") == all.name_there);
}

static void deny_write_execute(gate_jit *jit, enum way way)
{
    EXPECT(!prctl(SET_MDWE, REFUSE_EXEC_GAIN, 0L, 0L, 0L));
    use_jit(jit, way);
}

static rlim_t file_size;

static void limit_file_size(gate_jit *jit, enum way way)
{
    EXPECT(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_size, file_size}));
    use_jit(jit, way);
}

static void lack_descriptors(gate_jit *jit, enum way way)
{
    if (way & (BY_LLVM | BY_OBJECT))
        load_llvm();
    use_up_descriptors();
    use_jit(jit, way);
}

/* LLVM may have to be loaded, which cannot be done now. */
static void lack_descriptors_from_the_start(gate_jit *jit, enum way way)
{
    use_up_descriptors();
    if (!try_add_by(jit, way, 0, "export func @f() {\nreturn\n}\n"))
        EXPECT(gate_jit_error_code(jit) != GATE_ERROR_MEMORY &&
               strstr(gate_jit_error(jit), strerror(EMFILE)));
}

/* Zero data */

enum {
    ZEROS = 1 << 30
};

static const char zeros_text[] = "export global @zeros [1073741824 x i8]\n"
                                 "global @step i8 = 3\n"
                                 "export func @raise_byte(i64 %at) -> i8 sext {\n"
                                 "    %place = offset @zeros, %at\n"
                                 "    %old = load i8 %place\n"
                                 "    %step = load i8 @step volatile\n"
                                 "    %new = add i8 %old, %step\n"
                                 "    store i8 %place, %new\n"
                                 "    return %new\n"
                                 "}\n";

/* The second unit is likely to get the memory of the first. */
static void leave_zeros_alone(gate_jit *jit, enum way way)
{
    add_divider(jit, way, "f", 1);
    int64_t before = resident_bytes();
    for (int round = 0; round < 2; round++) {
        gate_unit unit = add_by(jit, way, zeros_text);
        int8_t (*raise_byte)(int64_t) = (int8_t (*)(int64_t))gate_jit_lookup(jit, "raise_byte");
        EXPECT(raise_byte(0) == 3 && raise_byte(ZEROS / 2) == 3 && raise_byte(ZEROS - 1) == 3);
        EXPECT(resident_bytes() - before < ZEROS / (is_sanitized() ? 4 : 32));
        gate_jit_remove(jit, unit);
    }
}

static void check_limits(void)
{
    check_unless_emulated(CODE_IS_A_FILE, look_at_mappings, IN_EVERY_WAY, "",
                          "code is anonymous, and never writable");
    if (prctl(GET_MDWE, 0L, 0L, 0L, 0L) < 0)
        tap_skip("the kernel lacks it", "PR_SET_MDWE");
    else
        check_scenario(deny_write_execute, IN_EVERY_WAY, "", "it works under PR_SET_MDWE");
    file_size = 0;
    check_unless_emulated(CODE_IS_A_FILE, limit_file_size, IN_EVERY_WAY, "",
                          "and when no file may be written");
    file_size = 4096;
    check_unless_emulated(CODE_IS_A_FILE, limit_file_size, IN_EVERY_WAY, "", "or only a small one");
    check_unless_emulated(CODE_IS_A_FILE, lack_descriptors, IN_EVERY_WAY, "",
                          "and without descriptors");
}

int main(void)
{
    check_unless_emulated(
        "it takes minutes under qemu-user", keep_many_units, BY_FAST, "",
        "100,000 units need few mappings, and slow neither unwinding nor removal");
    check_scenario(keep_debugged_units, BY_FAST, "",
                   "units that gdb is told of share mappings too");
    check_new_code();
    check_limits();
    tap_note("with gate_jit_set_gdb");
    tells_gdb = true;
    check_limits();
    check_scenario(lack_descriptors_from_the_start, BY_LLVM, "",
                   "whose lack is not called memory's");
    check_scenario(leave_zeros_alone, IN_EVERY_WAY, "", "zero data costs nothing until it is used");
    return tap_done();
}
