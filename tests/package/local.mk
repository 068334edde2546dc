COMMAND_TESTS += tests/package/test_arguments.py tests/package/test_interface.py \
	tests/package/test_layers.py
INSTALLED_TESTS = tests/package/test_installed.py tests/package/test_manual.py
EXTRA_DIST += tests/package/interface.py $(INSTALLED_TESTS)

installcheck-local:
	for test in $(INSTALLED_TESTS); do \
	MSFREQ=$(bindir)/msfreq MSFREQ_LIBDIR=$(libdir) MSFREQ_DATADIR=$(datadir) \
	MSFREQ_SOURCE=$(abs_top_srcdir) MSFREQ_BUILD=$(abs_top_builddir) \
	PKG_CONFIG_PATH=$(pkgconfigdir) PYTHONPATH=$(abs_top_srcdir)/tests/support \
	$(PYTHON) -B $(srcdir)/$$test || exit 1; done
