FUZZERS = $(addprefix tests/fuzz/fuzz_, calls growth reader saved_model tail)
EXTRA_PROGRAMS += tests/fuzz/fuzz_calls tests/fuzz/fuzz_growth tests/fuzz/fuzz_reader \
	tests/fuzz/fuzz_saved_model tests/fuzz/fuzz_tail
EXTRA_DIST += tests/fuzz/fuzz.h tests/fuzz/run tests/fuzz/words.dict

tests_fuzz_fuzz_calls_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_calls_LDADD = libinternal.la
tests_fuzz_fuzz_growth_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_growth_LDADD = libinternal.la
tests_fuzz_fuzz_reader_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_reader_LDADD = libinternal.la
tests_fuzz_fuzz_saved_model_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_saved_model_LDADD = libinternal.la
tests_fuzz_fuzz_tail_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_tail_LDADD = libinternal.la

.PHONY: fuzzers
fuzzers: $(FUZZERS)
