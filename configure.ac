AC_PREREQ([2.71])
AC_INIT([libgate], [0.2.0])
AC_CONFIG_SRCDIR([libgate/libgate.map])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])

GATE_WITH_LLVM
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg.m4 is missing: install pkgconf])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [GATE_MISSING([pkg-config], [pkgconf])])
PKG_CHECK_MODULES([FFI], [libffi], [], [GATE_MISSING([libffi], [libffi-dev])])
PKG_INSTALLDIR

AC_ARG_VAR([PYTHON], [the Python 3 interpreter])
AC_PATH_PROG([PYTHON], [python3], [python3])
AC_ARG_VAR([GATE_CLANG], [the clang that makes LLVM IR for tests; no newer than LLVM itself])
: "${GATE_CLANG:=clang-19}"
AC_ARG_VAR([EMULATOR], [the command that runs the programs of a cross build, for tests])

GATE_FIND_BINDINGS

AC_ARG_ENABLE([werror],
    [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR_CFLAGS], [-Werror])])

AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers=LIST], [build with -fsanitize=LIST (address,undefined)])],
    [], [enable_sanitizers=no])
AS_CASE([$enable_sanitizers], [yes], [SANITIZERS=address,undefined], [no], [SANITIZERS=],
    [SANITIZERS=$enable_sanitizers])
AS_IF([test -n "$SANITIZERS"],
    [SANITIZER_CFLAGS="-fsanitize=$SANITIZERS -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZERS])
AC_SUBST([SANITIZER_CFLAGS])

AC_CONFIG_FILES([Makefile pkgconfig/gate.pc pkgconfig/gate-rt.pc])
AC_CONFIG_FILES([t/run], [chmod +x t/run])
AC_CONFIG_FILES([t/emulated-gatec], [chmod +x t/emulated-gatec])
AC_OUTPUT

AC_MSG_NOTICE([libgate $PACKAGE_VERSION

    prefix      $prefix
    LLVM        $LLVM_VERSION ($LLVM_CONFIG)
    sanitizers  ${SANITIZERS:-none}
    Python      $gate_python_summary
    Perl        $gate_perl_summary
    Lua         $gate_lua_summary
])
