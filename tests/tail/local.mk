UNIT_TESTS += tests/tail/test_calibration tests/tail/test_difference tests/tail/test_index \
	tests/tail/test_interruptions tests/tail/test_real_data tests/tail/test_vocabulary
COMMAND_TESTS += tests/tail/test_commands.py
EXTRA_DIST += tests/tail/samples.h

tests_tail_test_interruptions_LDFLAGS = $(SHORTAGE_WRAPS)

.PHONY: calibrate-tail
calibrate: calibrate-tail
calibrate-tail: tests/tail/test_calibration$(EXEEXT)
	MSFREQ_FULL_CALIBRATION=1 CK_TIMEOUT_MULTIPLIER=10 tests/tail/test_calibration
