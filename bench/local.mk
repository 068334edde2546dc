include bench/bindings/local.mk
include bench/fit/local.mk
include bench/growth/local.mk
include bench/input/local.mk
include bench/tail/local.mk
EXTRA_DIST += bench/harness.py bench/run.py

MSFREQ_PEERS ?= $(abs_top_builddir)/bench/peers
BENCH_FLAGS =

.PHONY: bench bench-deps
bench-deps:
	$(srcdir)/scripts/install-deps bench
	test -d "$(MSFREQ_PEERS)" || micromamba create -y -p "$(MSFREQ_PEERS)" -c conda-forge \
		cffi duckdb-cli narwhals networkit numpy pip polars powerlaw r-powerlaw r-preseqr r-zipfr \
		scipy setuptools

bench: msfreq$(EXEEXT) bench/fit/analyse$(EXEEXT) bench/growth/generate_links$(EXEEXT)
	@MSFREQ_BUILD=$(abs_top_builddir) MSFREQ_PEERS="$(MSFREQ_PEERS)" \
		LD_LIBRARY_PATH=$(abs_top_builddir)/.libs $(PYTHON) -B $(srcdir)/bench/run.py $(BENCH_FLAGS)
