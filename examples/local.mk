exampledir = $(docdir)/examples
dist_example_DATA = examples/analyse.c examples/fit.c examples/fit.cpp examples/fit.py \
	examples/load.c examples/mpi_count.c examples/pipeline.c
examplecmakedir = $(exampledir)/cmake
dist_examplecmake_DATA = examples/cmake/CMakeLists.txt
exampledatadir = $(exampledir)/data
dist_exampledata_DATA = examples/data/README.md examples/data/debian-dependents.tsv \
	examples/data/kjv-words.tsv
EXTRA_DIST += examples/data/remake

.PHONY: demo
demo: msfreq$(EXEEXT)
	./msfreq fit $(srcdir)/examples/data/debian-dependents.tsv
