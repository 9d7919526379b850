/* The CPUs and features of RISC-V. None has the vector extension, with which LLVM would pass
 * vectors in other registers. Nor is `relax` offered: parts are joined at fixed offsets. */
#include "target/answers.h"

static const struct implication implications[] = {
    {"sifive-p450 xiangshan-nanhu", "zba zbb zbs"},
    {NULL, NULL},
};

const struct processors riscv64_processors = {
    /* baseline */ "generic-rv64",
    /* baseline_features */ "+m,+a,+f,+d,+c,+zicsr,+zifencei",
    /* levels */ "",
    /* cpus */ "generic-rv64 sifive-p450 sifive-u54 sifive-u74 xiangshan-nanhu",
    /* features */ "zba zbb zbs zicond",
    implications,
    /* harmless */ "",
    /* required */ "a c d f m zicsr zifencei",
    /* ignored */
    "64bit i relax za64rs zaamo zalrsc zbc zbkb zbkc zbkx zca zcd zfhmin zic64b zicbom zicbop "
    "zicboz ziccamoa ziccif zicclsm ziccrse zicntr zihintntl zihintpause zihpm zkn zknd zkne zknh "
    "zksed zksh zmmul svinval unaligned-scalar-mem unaligned-vector-mem xventanacondops",
    /* essential */ "64bit a c d f m",
};
