UNIT_TESTS += tests/growth/test_enumeration tests/growth/test_market \
	tests/growth/test_simulator tests/growth/test_theory
EXTRA_DIST += tests/growth/growing.h
