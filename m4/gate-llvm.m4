# GATE_MISSING(WHAT, PACKAGE)
# Stops configure, naming the Debian package that provides WHAT.
AC_DEFUN([GATE_MISSING], [AC_MSG_ERROR([$1 is missing: on Debian, install $2])])

# GATE_FIND_LLVM
# Finds the newest supported LLVM, unless LLVM_CONFIG names one, and sets LLVM_CPPFLAGS, LLVM_LIBS,
# LLVM_VERSION and GATE_LLVM_MAJOR.
AC_DEFUN([GATE_FIND_LLVM], [
AC_ARG_VAR([LLVM_CONFIG], [the llvm-config of LLVM 19 to 22])
AC_ARG_VAR([LLVM_LIBS], [how to link libLLVM, if not as llvm-config says: for a cross build])

dnl llvm-config is packaged apart from the headers, so finding one does not make its LLVM usable.
AC_MSG_CHECKING([for LLVM 19 to 22])
gate_candidates="llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config"
gate_found=no
for gate_config in ${LLVM_CONFIG:-$gate_candidates}; do
    LLVM_VERSION=`$gate_config --version 2>&AS_MESSAGE_LOG_FD`
    AS_CASE([$LLVM_VERSION], [19.*|20.*|21.*|22.*], [], [continue])
    GATE_LLVM_MAJOR=${LLVM_VERSION%%.*}
    gate_include=`$gate_config --includedir`
    AS_IF([test -f "$gate_include/llvm-c/Core.h"], [gate_found=$gate_config; break])
done
AC_MSG_RESULT([$gate_found])
AS_IF([test "$gate_found" = no],
    [GATE_MISSING([LLVM 19 to 22 with its headers (tried ${LLVM_CONFIG:-$gate_candidates})],
        [llvm-${GATE_LLVM_MAJOR:-19}-dev])])

LLVM_CONFIG=$gate_found
LLVM_CPPFLAGS="-isystem $gate_include"
test -n "$LLVM_LIBS" ||
    LLVM_LIBS="-L`$LLVM_CONFIG --libdir` `$LLVM_CONFIG --link-shared --libs`"

gate_saved_libs=$LIBS
LIBS="$LLVM_LIBS $LIBS"
AC_CHECK_FUNC([LLVMContextCreate], [],
    [GATE_MISSING([the shared libLLVM], [llvm-$GATE_LLVM_MAJOR-dev])])
LIBS=$gate_saved_libs

AC_SUBST([LLVM_BINDIR], [`$LLVM_CONFIG --bindir`])
AC_SUBST([LLVM_CPPFLAGS])
])

# GATE_WITH_LLVM
# The same unless --without-llvm is given, and then the oldest version stands for messages.
AC_DEFUN([GATE_WITH_LLVM], [
AC_ARG_WITH([llvm],
    [AS_HELP_STRING([--without-llvm], [build only the fast engine and the interpreter])])
AS_IF([test "$with_llvm" = no], [GATE_LLVM_MAJOR=19 LLVM_VERSION=none LLVM_CONFIG=--without-llvm],
    [GATE_FIND_LLVM])
AM_CONDITIONAL([WITH_LLVM], [test "$with_llvm" != no])
AC_DEFINE_UNQUOTED([GATE_LLVM_MAJOR], [$GATE_LLVM_MAJOR], [The major version of LLVM.])
AC_SUBST([GATE_LLVM_MAJOR])
])
