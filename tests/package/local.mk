EXTRA_DIST += tests/package/interface.py tests/package/test_installed.py

installcheck-local:
	MSFREQ=$(bindir)/msfreq MSFREQ_LIBDIR=$(libdir) MSFREQ_DATADIR=$(datadir) \
	MSFREQ_SOURCE=$(abs_top_srcdir) MSFREQ_BUILD=$(abs_top_builddir) \
	PKG_CONFIG_PATH=$(pkgconfigdir) PYTHONPATH=$(abs_top_srcdir)/tests/support \
	$(PYTHON) -B $(srcdir)/tests/package/test_installed.py
