exampledir = $(docdir)/examples
dist_example_DATA = examples/fit.c examples/fit.cpp
exampledatadir = $(exampledir)/data
dist_exampledata_DATA = examples/data/README.md examples/data/debian-dependents.tsv \
	examples/data/kjv-words.tsv
EXTRA_DIST += examples/data/remake

.PHONY: demo
demo: msfreq$(EXEEXT)
	./msfreq fit $(srcdir)/examples/data/debian-dependents.tsv
