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

dnl The makefile names the standard. Left alone, Autoconf would add an option for an older one.
ac_cv_prog_cc_c11= ac_cv_prog_cxx_cxx11=
AC_PROG_CC
AC_PROG_CXX
AC_MSG_CHECKING([whether $CC is GCC 16, Clang 22 or later])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if defined __clang__ ? __clang_major__ < 22 : __GNUC__ < 16
#error too old
#endif
int unused;]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([libmsfreq is written in C23, for GCC 16 or Clang 22. Name one as CC.])])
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

dnl LAPACKE is a library of its own on Debian and Fedora, and is inside OpenBLAS on conda-forge and
dnl Homebrew. Some systems describe neither to pkg-config. Only its header is used, and the routines
dnl come from LAPACK itself, which is linked first because it has by far the most symbols to look up.
lapacke=
for packages in "lapacke openblas" "lapacke lapack" openblas; do
  AS_IF([test -z "$lapacke"], [PKG_CHECK_EXISTS([$packages], [lapacke=$packages])])
done
AC_SUBST([MSFREQ_PACKAGES], ["nlopt sleef zlib libutf8proc jansson"])
AC_SUBST([MSFREQ_REQUIRES], ["$lapacke $fast_gzip $MSFREQ_PACKAGES"])
PKG_CHECK_MODULES([DEPS], [$MSFREQ_REQUIRES])
# Not every compiler drops a library that is not called, and loading this one slows start-up.
DEPS_LIBS=$(echo " $DEPS_LIBS " | sed 's/ -llapacke / /g')
PKG_CHECK_MODULES([TOOL], [jansson libutf8proc])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
# Its macros draw warnings from clang unless it is a system header, as it is not under conda.
CHECK_CFLAGS=$(echo " $CHECK_CFLAGS" | sed 's/ -I/ -isystem /g')
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

dnl MSFREQ_LINK(VARIABLE, FUNCTION, LIBRARIES, IF-MISSING) adds to VARIABLE whichever of the libraries
dnl is needed, beside those above, to link the function.
AC_DEFUN([MSFREQ_LINK],
  [saved_LIBS=$LIBS
   LIBS="$DEPS_LIBS $LIBS"
   AC_SEARCH_LIBS([$2], [$3],
     [test "$ac_cv_search_$2" = "none required" || $1="$$1 $ac_cv_search_$2"], [$4])
   LIBS=$saved_LIBS])

saved_CPPFLAGS=$CPPFLAGS
CPPFLAGS="$CPPFLAGS $DEPS_CFLAGS"
AC_CHECK_HEADER([lapacke.h], [], [MSFREQ_MISSING([LAPACKE])])
AC_CHECK_HEADER([xxhash.h], [], [MSFREQ_MISSING([xxHash])])
MSFREQ_LINK([OTHER_LIBS], [dgeqr2_], [openblas lapack], [MSFREQ_MISSING([LAPACK])])

dnl GNU libiconv renames its functions in its header, so only a real call shows what to link.
AC_MSG_CHECKING([for iconv])
saved_LIBS=$LIBS
iconv=no
for library in "" -liconv; do
  LIBS="$DEPS_LIBS $library $saved_LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[return !iconv_open("UTF-8", "UTF-16");]])],
    [iconv="yes $library"; OTHER_LIBS="$OTHER_LIBS $library"; break])
done
LIBS=$saved_LIBS
AC_MSG_RESULT([$iconv])
AS_IF([test "$iconv" = no], [MSFREQ_MISSING([iconv])])
AC_SUBST([OTHER_LIBS])

AC_MSG_CHECKING([whether the linker takes a version script])
saved_LDFLAGS=$LDFLAGS
echo 'NODE { global: main; };' >conftest.map
LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [version_script=yes], [version_script=no])
LDFLAGS=$saved_LDFLAGS
AC_MSG_RESULT([$version_script])
AM_CONDITIONAL([HAVE_VERSION_SCRIPT], [test "$version_script" = yes])

AC_ARG_ENABLE([command], [AS_HELP_STRING([--disable-command], [build only the library])])
AS_IF([test "$enable_command" != no],
  [MSFREQ_LINK([TOOL_LIBS], [argp_parse], [argp],
     [AS_IF([test "$enable_command" = yes], [MSFREQ_MISSING([argp])])
      AC_MSG_WARN([argp is missing, so only the library is built. Install argp-standalone.])
      enable_command=no])
   MSFREQ_LINK([TOOL_LIBS], [dlopen], [dl], [with_cairo=no])
   AC_CHECK_FUNCS([on_exit])])
AM_CONDITIONAL([COMMAND], [test "$enable_command" != no])
AM_CONDITIONAL([CROSS], [test "$cross_compiling" = yes])

dnl cairo is loaded when a plot is asked for, so only its headers are needed here. pkg-config would
dnl also want those of every library under it.
AC_ARG_WITH([cairo], [AS_HELP_STRING([--without-cairo], [build the command without plots])])
AC_MSG_CHECKING([for the headers of cairo])
cairo=no
AS_IF([test "$with_cairo" != no],
  [for folder in $($PKG_CONFIG --variable=includedir cairo 2>/dev/null) \
       $($PKG_CONFIG --variable=includedir jansson) /usr/include; do
     CPPFLAGS="$saved_CPPFLAGS -I$folder/cairo"
     AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <cairo-pdf.h>
#include <cairo-svg.h>]])], [cairo=yes; CAIRO_CFLAGS=-I$folder/cairo; break])
   done])
AC_MSG_RESULT([$cairo])
AS_IF([test "$with_cairo$cairo" = yesno], [MSFREQ_MISSING([cairo])])
AC_SUBST([CAIRO_CFLAGS])
AM_CONDITIONAL([HAVE_CAIRO], [test "$cairo" = yes])
AS_CASE([$host_os], [darwin*], [cairo_file=libcairo.2.dylib], [cairo_file=libcairo.so.2])
AC_DEFINE_UNQUOTED([CAIRO_FILE], ["$cairo_file"], [The name by which cairo is loaded.])
CPPFLAGS=$saved_CPPFLAGS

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
