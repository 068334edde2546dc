# Configures a build in $(BUILD) and forwards every goal to it. An in-tree ./configure writes
# GNUmakefile, which make prefers to this file.

BUILD ?= build
CONFIGURE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.NOTPARALLEL:
.PHONY: all deps clean distclean

all: $(BUILD)/GNUmakefile
	@$(MAKE) --no-print-directory -C $(BUILD) -j$(JOBS) $@

deps:
	@scripts/install-deps build

configure:
	autoreconf -i

$(BUILD)/GNUmakefile: | configure
	mkdir -p $(BUILD)
	cd $(BUILD) && $(CURDIR)/configure $(CONFIGURE_FLAGS)

clean:
	@if test -f $(BUILD)/GNUmakefile; then $(MAKE) -C $(BUILD) clean; fi

distclean:
	rm -rf $(BUILD)

Makefile: ;

%:: $(BUILD)/GNUmakefile
	@$(MAKE) --no-print-directory -C $(BUILD) -j$(JOBS) $@
