FUZZERS = tests/fuzz/fuzz_calls tests/fuzz/fuzz_reader tests/fuzz/fuzz_saved_model
EXTRA_PROGRAMS += $(FUZZERS)
EXTRA_DIST += tests/fuzz/fuzz.h tests/fuzz/run tests/fuzz/words.dict

tests_fuzz_fuzz_calls_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_calls_LDADD = libinternal.la
tests_fuzz_fuzz_reader_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_reader_LDADD = libinternal.la
tests_fuzz_fuzz_saved_model_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_saved_model_LDADD = libinternal.la

.PHONY: fuzzers
fuzzers: $(FUZZERS)
