EXTRA_DIST += bench/input/counting.py bench/input/generate.py bench/input/with_polars.py

EXTRA_PROGRAMS += bench/input/read_values
bench_input_read_values_LDADD = libmsfreq.la
CLEANFILES += bench/input/read_values$(EXEEXT)
bench: bench/input/read_values$(EXEEXT)
