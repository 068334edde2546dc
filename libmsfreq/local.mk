# The tests link the convenience library, in which internal functions are still reachable.
noinst_LTLIBRARIES = libinternal.la
libinternal_la_SOURCES =
libinternal_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/libmsfreq $(DEPS_CFLAGS)
libinternal_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-math-errno
libinternal_la_LIBADD = $(DEPS_LIBS) $(OTHER_LIBS) -lm

lib_LTLIBRARIES = libmsfreq.la
libmsfreq_la_SOURCES =
libmsfreq_la_LIBADD = libinternal.la
libmsfreq_la_LDFLAGS = -version-info $(MSFREQ_LIBTOOL_VERSION) -no-undefined
if HAVE_VERSION_SCRIPT
libmsfreq_la_LDFLAGS += -Wl,--version-script=$(top_srcdir)/libmsfreq/msfreq.map
endif
EXTRA_libmsfreq_la_DEPENDENCIES = libmsfreq/msfreq.map
EXTRA_DIST += libmsfreq/msfreq.abi libmsfreq/msfreq.map

include libmsfreq/base/local.mk
include libmsfreq/numeric/local.mk
include libmsfreq/data/local.mk
include libmsfreq/input/local.mk
include libmsfreq/model/local.mk
include libmsfreq/domain/local.mk
include libmsfreq/estimate/local.mk
include libmsfreq/infer/local.mk
include libmsfreq/tail/local.mk
include libmsfreq/attach/local.mk
include libmsfreq/growth/local.mk
include libmsfreq/analysis/local.mk
