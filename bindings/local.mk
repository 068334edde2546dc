# pip and R build the packages, and .ci/bindings tests them. Make only ships them.
dist_manual_DATA += docs/python.md docs/r.md
EXTRA_DIST += \
	$(addprefix bindings/python/, COPYING MANIFEST.in README.md native.c pyproject.toml setup.py) \
	$(addprefix bindings/r/, DESCRIPTION LICENSE NAMESPACE R cleanup configure man tests) \
	$(patsubst $(srcdir)/%, %, $(wildcard $(addprefix $(srcdir)/, bindings/r/src/*.[ch] \
		bindings/python/src/msfreq/*.py* bindings/python/src/msfreq/py.typed tests/bindings/*.*)))
