# A C test is one source file that defines test_suite(). It takes the defaults below, so listing
# it in UNIT_TESTS is enough. A Python test drives the command that $MSFREQ names.

AM_DEFAULT_SOURCE_EXT = .c
UNIT_TESTS = \
	tests/base/test_base \
	tests/numeric/test_numeric tests/numeric/test_series_reference \
	tests/data/test_binner tests/data/test_dataset \
	tests/model/test_density tests/model/test_model tests/model/test_sample \
	tests/fit/test_calibration tests/fit/test_inference tests/fit/test_least_squares \
	tests/fit/test_likelihood tests/fit/test_properties tests/fit/test_balanced tests/fit/test_real \
	tests/fit/test_rounded tests/fit/test_classes tests/fit/test_analysis \
	tests/fit/test_outside_values tests/fit/test_search tests/attach/test_analyser
COMMAND_TESTS = tests/command/test_fit.py tests/command/test_pictures.py \
	tests/command/test_reference.py

TEST_HELPERS =
SHORTAGE_WRAPS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc \
	-Wl,--wrap=strdup,--wrap=nlopt_create,--wrap=pthread_create

include tests/fuzz/local.mk
include tests/host/local.mk
include tests/input/local.mk
include tests/growth/local.mk
include tests/tail/local.mk
include tests/package/local.mk
include tests/release/local.mk

check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/support.c tests/support/support.h \
	tests/support/fixtures.c tests/support/fixtures.h tests/support/recordings.h \
	tests/support/shortage.h
AM_CPPFLAGS += -I$(top_srcdir)/libmsfreq -I$(top_srcdir)/tests/support $(CHECK_CFLAGS) $(DEPS_CFLAGS)
LDADD = tests/libsupport.la libinternal.la $(CHECK_LIBS)

check_PROGRAMS = $(UNIT_TESTS) $(TEST_HELPERS)
TESTS = $(UNIT_TESTS)
if COMMAND
TESTS += $(COMMAND_TESTS)
endif
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = export MSFREQ=$(abs_top_builddir)/msfreq \
	MSFREQ_SOURCE=$(abs_top_srcdir) MSFREQ_BUILD=$(abs_top_builddir) \
	LSAN_OPTIONS=suppressions=$(abs_top_srcdir)/tests/support/leaks.supp:print_suppressions=0 \
	MSFREQ_CC='$(CC)' MSFREQ_CFLAGS='$(CFLAGS)' \
	PYTHONPATH=$(abs_top_srcdir)/tests/support PYTHONDONTWRITEBYTECODE=1;
EXTRA_DIST += $(COMMAND_TESTS) tests/support/leaks.supp tests/support/support.py

.PHONY: calibrate test-programs
test-programs: all
	$(MAKE) $(check_PROGRAMS)

calibrate: tests/fit/test_calibration
	MSFREQ_FULL_CALIBRATION=1 CK_TIMEOUT_MULTIPLIER=10 tests/fit/test_calibration
