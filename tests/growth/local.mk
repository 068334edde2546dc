UNIT_TESTS += tests/growth/test_causes tests/growth/test_traits \
	tests/growth/test_enumeration tests/growth/test_events tests/growth/test_kernel \
	tests/growth/test_market tests/growth/test_shortage tests/growth/test_simulator \
	tests/growth/test_theory
COMMAND_TESTS += tests/growth/test_growth.py tests/growth/test_real_data.py \
	tests/growth/test_simulate.py
EXTRA_DIST += tests/growth/growing.h tests/growth/plain_generator.h

tests_growth_test_shortage_LDFLAGS = $(SHORTAGE_WRAPS)

# Regrows the fit of every real dataset for 1e8 steps, which takes minutes.
.PHONY: round-trip
round-trip: msfreq$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) MSFREQ_FULL_ROUND_TRIP=1 \
		$(PYTHON) $(top_srcdir)/tests/growth/test_real_data.py RoundTrip

# The accuracy and the coverage of the exponent, on many logs of 100,000 events.
.PHONY: calibrate-growth
calibrate-growth: tests/growth/test_causes
	MSFREQ_FULL_CALIBRATION=1 CK_TIMEOUT_MULTIPLIER=10 tests/growth/test_causes
