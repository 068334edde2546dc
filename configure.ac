AC_PREREQ([2.69])
AC_INIT([libmsfreq], [0.2.0])
AC_CONFIG_SRCDIR([include/msfreq.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

dnl current:revision:age. docs/stability.md says when each one moves.
AC_SUBST([MSFREQ_LIBTOOL_VERSION], [1:0:1])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_AWK
AC_PROG_LN_S
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_DEFUN([MSFREQ_MISSING], [AC_MSG_ERROR([$1 is missing. On Debian, "make deps" installs it.])])

AC_ARG_WITH([isal],
  [AS_HELP_STRING([--without-isal], [read gzip with zlib even if the faster ISA-L is found])])
fast_gzip=
AS_IF([test "$with_isal" != no],
  [PKG_CHECK_EXISTS([libisal],
    [fast_gzip=libisal
     AC_DEFINE([HAVE_ISAL], [1], [Define to read gzip with ISA-L.])])])

AC_SUBST([MSFREQ_REQUIRES], ["$fast_gzip lapacke openblas nlopt sleef zlib libutf8proc jansson"])
PKG_CHECK_MODULES([DEPS], [$MSFREQ_REQUIRES])
PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([CAIRO], [cairo])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AC_CHECK_HEADER([Random123/philox.h], [], [MSFREQ_MISSING([Random123])])
AC_CHECK_HEADER([xxhash.h], [], [MSFREQ_MISSING([xxHash])])
AC_PATH_PROG([PYTHON], [python3], [python3])

AC_ARG_WITH([mpi],
  [AS_HELP_STRING([--with-mpi], [build and test the Open MPI example @<:@default: if found@:>@])],
  [], [with_mpi=auto])
have_mpi=no
AS_IF([test "$with_mpi" != no],
  [PKG_CHECK_MODULES([MPI], [ompi-c], [have_mpi=yes],
    [AS_IF([test "$with_mpi" = yes], [AC_MSG_ERROR([Open MPI is missing.])])])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla"
WARNING_CFLAGS="$WARNING_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([GNUmakefile pkgconfig/msfreq.pc])
AC_OUTPUT
