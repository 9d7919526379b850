# GATE_MODULE_DIRECTORY(VARIABLE, SEARCHED, OTHERWISE)
# Sets VARIABLE to where a language's modules are installed, unless the user has: the first of the
# directories that the language searches that lies under the prefix, or else OTHERWISE.
AC_DEFUN([GATE_MODULE_DIRECTORY], [
AC_ARG_VAR([$1], [where to install that language's binding])
gate_prefix=$exec_prefix
AS_IF([test "$gate_prefix" = NONE], [gate_prefix=$prefix])
AS_IF([test "$gate_prefix" = NONE], [gate_prefix=$ac_default_prefix])
for gate_directory in $2; do
    AS_CASE([$gate_directory], ["$gate_prefix"/lib*/*],
        [test -n "$$1" || $1='${exec_prefix}'${gate_directory@%:@"$gate_prefix"}])
done
test -n "$$1" || $1='${exec_prefix}'/$3
])

# GATE_HEADER_EXISTS(HEADER, FLAGS, IF-SO)
AC_DEFUN([GATE_HEADER_EXISTS], [
gate_saved_cppflags=$CPPFLAGS
CPPFLAGS="$CPPFLAGS $2"
AC_PREPROC_IFELSE([AC_LANG_SOURCE([[#include <$1>]])], [$3])
CPPFLAGS=$gate_saved_cppflags
])

# GATE_BINDING(LANGUAGE, PACKAGES, PROBE)
# Runs PROBE if the binding is wanted; PROBE sets gate_found=yes if it can be built. A binding that
# was asked for by name is an error if it cannot.
AC_DEFUN([GATE_BINDING], [
gate_found=no
AS_CASE([,$with_bindings,],
    [,auto,|,yes,|*,$1,*], [
        AS_IF([test -n "$SWIG"], [$3])
        AS_IF([test $gate_found = yes],
            [BINDINGS="$BINDINGS $1"; gate_$1_summary="yes, in $m4_toupper([$1])_DIRECTORY"],
            [test "$with_bindings" = auto], [gate_$1_summary="no (install swig $2)"],
            [GATE_MISSING([what the $1 binding needs], [swig $2])])],
    [gate_$1_summary="no (not asked for)"])
AM_CONDITIONAL([WITH_]m4_toupper([$1]), [test $gate_found = yes])
AC_SUBST(m4_toupper([$1])[_CPPFLAGS])
])

# GATE_FIND_BINDINGS
# Sets BINDINGS to the languages whose bindings are built. For each there is the conditional
# WITH_<LANGUAGE>, <LANGUAGE>_CPPFLAGS, <LANGUAGE>_DIRECTORY and gate_<language>_summary.
AC_DEFUN([GATE_FIND_BINDINGS], [
AC_ARG_WITH([bindings],
    [AS_HELP_STRING([--with-bindings=LIST],
        [build these of python,perl,lua @<:@default: those whose headers exist@:>@])],
    [], [with_bindings=auto])
for gate_language in `echo "$with_bindings" | tr , ' '`; do
    AS_CASE([$gate_language], [auto|yes|no|python|perl|lua], [],
        [AC_MSG_ERROR([there is no binding for $gate_language: choose from python,perl,lua])])
done
AC_ARG_VAR([SWIG], [SWIG 4.1 or later])
AC_PATH_PROG([SWIG], [swig])
AC_ARG_VAR([PERL], [the Perl interpreter])
AC_PATH_PROG([PERL], [perl], [perl])
AC_ARG_VAR([LUA], [the Lua 5.4 interpreter])
AC_PATH_PROGS([LUA], [lua5.4 lua], [lua5.4])

GATE_BINDING([python], [python3-dev], [
    PYTHON_CPPFLAGS="-isystem `$PYTHON -c 'import sysconfig; print(sysconfig.get_path("include"))'`"
    GATE_HEADER_EXISTS([Python.h], [$PYTHON_CPPFLAGS], [gate_found=yes])
    GATE_MODULE_DIRECTORY([PYTHON_DIRECTORY],
        [`$PYTHON -c 'import site; print(*site.getsitepackages())'`],
        [lib/python`$PYTHON -c 'import sysconfig; print(sysconfig.get_python_version())'`/site-packages])])

GATE_BINDING([perl], [libperl-dev], [
    PERL_CPPFLAGS=`$PERL -MConfig -e 'print "$Config{ccflags} -isystem $Config{archlibexp}/CORE"'`
    GATE_HEADER_EXISTS([EXTERN.h], [$PERL_CPPFLAGS], [gate_found=yes])
    GATE_MODULE_DIRECTORY([PERL_DIRECTORY],
        [`$PERL -MConfig -e 'print "$Config{installsitearch} $Config{installvendorarch}"'`],
        [lib/perl5])])

GATE_BINDING([lua], [lua5.4 liblua5.4-dev], [
    LUA_CPPFLAGS=`$PKG_CONFIG --cflags lua5.4 2>&AS_MESSAGE_LOG_FD` && $LUA -e '' && gate_found=yes
    GATE_MODULE_DIRECTORY([LUA_DIRECTORY],
        [`$LUA -e 'print((package.cpath:gsub("/%?%.so", ""):gsub(";", " ")))' 2>&AS_MESSAGE_LOG_FD`],
        [lib/lua/5.4])])

AC_SUBST([BINDINGS])
AM_CONDITIONAL([WITH_BINDINGS], [test -n "$BINDINGS"])
])
