UNIT_TESTS += tests/host/test_interruptions tests/host/test_threads
COMMAND_TESTS += tests/host/test_surroundings.py
TEST_HELPERS += tests/host/guest
EXTRA_DIST += tests/host/analysis.h

tests_host_test_interruptions_LDFLAGS = $(SHORTAGE_WRAPS)
tests_host_guest_LDADD = -ldl

# The tests that start threads, for a build with ThreadSanitizer.
.PHONY: check-threads
check-threads:
	$(MAKE) check TESTS="tests/base/test_base tests/host/test_threads tests/fit/test_inference \
		tests/fit/test_analysis tests/fit/test_classes \
		tests/input/test_scanner tests/input/test_sources tests/growth/test_events \
		tests/growth/test_market tests/growth/test_causes tests/tail/test_interruptions"
