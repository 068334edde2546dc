EXTRA_PROGRAMS += bench/fit/analyse
bench_fit_analyse_LDADD = libmsfreq.la
EXTRA_DIST += bench/fit/fitting.py bench/fit/from_python.py bench/fit/with_powerlaw.py
