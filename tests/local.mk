# A C test is one source file that defines test_suite(). It takes the defaults below, so listing
# it in UNIT_TESTS is enough. A Python test drives the command that $MSFREQ names.

AM_DEFAULT_SOURCE_EXT = .c
UNIT_TESTS = tests/base/test_base tests/data/test_dataset
COMMAND_TESTS =

include tests/input/local.mk
include tests/growth/local.mk

check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/support.c tests/support/support.h
AM_CPPFLAGS += -I$(top_srcdir)/libmsfreq -I$(top_srcdir)/tests/support $(CHECK_CFLAGS)
LDADD = tests/libsupport.la libinternal.la $(CHECK_LIBS)

check_PROGRAMS = $(UNIT_TESTS)
TESTS = $(UNIT_TESTS) $(COMMAND_TESTS)
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export MSFREQ=$(abs_top_builddir)/msfreq \
	MSFREQ_SOURCE=$(abs_top_srcdir) MSFREQ_BUILD=$(abs_top_builddir) \
	PYTHONPATH=$(abs_top_srcdir)/tests/support PYTHONDONTWRITEBYTECODE=1;
EXTRA_DIST += $(COMMAND_TESTS) tests/support/support.py
