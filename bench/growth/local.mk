EXTRA_PROGRAMS += bench/growth/generate_links
bench_growth_generate_links_LDADD = libmsfreq.la
# Without libtool's wrapper script, whose start would be timed too.
bench_growth_generate_links_LDFLAGS = -no-install
CLEANFILES += bench/growth/generate_links
EXTRA_DIST += bench/growth/growing.py bench/growth/with_peers.py
