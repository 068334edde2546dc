UNIT_TESTS += tests/host/test_interruptions tests/host/test_threads
COMMAND_TESTS += tests/host/test_surroundings.py
TEST_HELPERS += tests/host/guest
EXTRA_DIST += tests/host/analysis.h

tests_host_test_interruptions_LDFLAGS = $(SHORTAGE_WRAPS)
tests_host_guest_LDADD = -ldl
