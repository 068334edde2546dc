EXTRA_PROGRAMS += bench/bindings/calls
bench_bindings_calls_LDADD = libmsfreq.la -lm
bench_bindings_calls_LDFLAGS = -no-install
CLEANFILES += bench/bindings/calls
EXTRA_DIST += bench/bindings/calls.R bench/bindings/calls.py bench/bindings/overhead.py

bench: bench/bindings/calls$(EXEEXT)
