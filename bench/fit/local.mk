EXTRA_PROGRAMS += bench/fit/analyse
bench_fit_analyse_LDADD = libmsfreq.la
bench_fit_analyse_LDFLAGS = -no-install
CLEANFILES += bench/fit/analyse
EXTRA_DIST += bench/fit/fitting.py bench/fit/from_python.py bench/fit/with_powerlaw.py
