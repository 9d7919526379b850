# The one Makefile. Each area lists its own files in a fragment under mk/, by appending with +=
# to the variables that start empty here.
#
# Adding a test, which prints TAP and lies in the folder of t/ that mirrors what it tests
# (no two in a folder may share a NAME, since each writes NAME.log):
#
#     C_TESTS += t/DIR/NAME.t               built from NAME.c with t/tap.h and libgate.la
#     t_DIR_NAME_t_LDADD = $(INTERNAL_LIBS)    ... and this, if it calls internal functions
#     SCRIPT_TESTS += t/DIR/NAME.py         or NAME.sh; see t/tap.py and t/tap.sh
#
# Running one test by hand, from the build directory (t/run sets the environment of `make check`):
#
#     make t/DIR/NAME.t && t/run t/DIR/NAME.t
#     t/run ../t/DIR/NAME.py
#     t/run gdb t/DIR/NAME.t

ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -DGATE_LIBDIR='"$(libdir)"' -I$(srcdir)/include -I$(srcdir)/libgate \
    $(LLVM_CPPFLAGS) $(FFI_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra $(WERROR_CFLAGS) -fvisibility=hidden -fexceptions -pthread \
    $(SANITIZER_CFLAGS)

gateincludedir = $(includedir)/gate

gateinclude_HEADERS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES = libgate/libcore.la
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_DATA =
check_PROGRAMS = $(C_TESTS)
EXTRA_PROGRAMS =
C_TESTS =
SCRIPT_TESTS =
TESTS = $(C_TESTS) $(SCRIPT_TESTS)
C_BENCHMARKS =
SCRIPT_BENCHMARKS =
dist_man_MANS =
nobase_dist_doc_DATA =
pkgconfig_DATA = pkgconfig/gate.pc pkgconfig/gate-rt.pc
EXTRA_DIST = $(SCRIPT_TESTS) LICENSE libgate/libgate.map
CLEANFILES =
CLEAN_DIRECTORIES =
PHONY_TARGETS =

# All the code is in convenience libraries, so that tests can reach what libgate.so hides.
include mk/sources.am
libgate_libcore_la_SOURCES = $(CORE_FILES)
libgate_libcore_la_LIBADD = $(FFI_LIBS) -lm
libgate_libcore_la_LDFLAGS =
libgate_libllvm_la_SOURCES = $(LLVM_FILES)
libgate_libllvm_la_LIBADD = $(LLVM_LIBS)
libgate_libllvm_la_LDFLAGS =

# The LLVM module takes from the core's archive just the objects that it needs.
gate_llvm_la_SOURCES =
gate_llvm_la_LIBADD = libgate/libllvm.la -lm
gate_llvm_la_LDFLAGS = -module -avoid-version -shared -export-symbols-regex '^gate_llvm_module$$' \
    -Wl,libgate/.libs/libcore.a
EXTRA_gate_llvm_la_DEPENDENCIES = libgate/libcore.la

WHOLE_LIBRARY = $(LLVM_PART) libgate/libcore.la
if WITH_LLVM
noinst_LTLIBRARIES += libgate/libllvm.la
pkglib_LTLIBRARIES = gate-llvm.la
LLVM_PART = libgate/libllvm.la
LLVM_MODULE = gate-llvm.la
endif

# It is never unloaded, since threads and the C library keep handlers of its.
libgate_la_SOURCES =
libgate_la_LIBADD = libgate/libcore.la
libgate_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete \
    -Wl,--version-script=$(srcdir)/libgate/libgate.map
EXTRA_libgate_la_DEPENDENCIES = libgate/libgate.map $(LLVM_MODULE)

# Programs that are never installed need no wrapper script. An installed one sets its own _LDFLAGS
# and _LDADD. One that links the whole library gets the LLVM module with it.
AM_LDFLAGS = -no-install -Wl,-u,gate_llvm_module
LDADD = t/libtap.la libgate.la -lm
INTERNAL_LIBS = t/libtap.la $(WHOLE_LIBRARY)

check_LTLIBRARIES = t/libtap.la
t_libtap_la_SOURCES = t/tap.c t/tap.h
t_libtap_la_LDFLAGS =
EXTRA_DIST += t/tap.py t/tap.sh

TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_EXTENSIONS = .t .sh .py .pl .lua
T_LOG_DRIVER = $(TAP_DRIVER)
T_LOG_COMPILER = t/run
SH_LOG_DRIVER = $(TAP_DRIVER)
SH_LOG_COMPILER = t/run
PY_LOG_DRIVER = $(TAP_DRIVER)
PY_LOG_COMPILER = t/run
PL_LOG_DRIVER = $(TAP_DRIVER)
PL_LOG_COMPILER = t/run
LUA_LOG_DRIVER = $(TAP_DRIVER)
LUA_LOG_COMPILER = t/run

include mk/runtime.am
# Libraries are installed in this order, each after those that it needs.
lib_LTLIBRARIES += libgate.la
include mk/core.am
include mk/text.am
include mk/llvm.am
include mk/import.am
include mk/interp.am
include mk/opt.am
include mk/jit.am
include mk/wasm.am
include mk/bench.am
include mk/bindings.am
include mk/package.am
include mk/lint.am
include mk/aarch64.am

clean-local:
	rm -rf $(CLEAN_DIRECTORIES)

.PHONY: $(PHONY_TARGETS)
