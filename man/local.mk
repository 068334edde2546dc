# Section 3 is made from the headers, and the options of msfreq(1) from --help.

MANUAL_AWK = $(AWK) -v date=2027-01-02 -v version=$(PACKAGE_VERSION)
handle_names = $(filter-out library,$(basename $(notdir $(handle_HEADERS))))
handle_pages = $(handle_names:%=man/msfreq_%.3) man/msfreq.3
HEADER_TO_MAN = $(MANUAL_AWK) -v pages='$(handle_names:%=msfreq_%)' \
	-f $(srcdir)/man/header-to-man.awk

if COMMAND
nodist_man1_MANS = man/msfreq.1
endif
nodist_man3_MANS = $(handle_pages)
CLEANFILES += man/msfreq.1 $(handle_pages)
EXTRA_DIST += man/header-to-man.awk man/help-to-man.awk man/msfreq.1.in

man/msfreq_%.3: include/msfreq/%.h man/header-to-man.awk
	$(AM_V_GEN)$(MKDIR_P) man && $(HEADER_TO_MAN) $< >$@.new && mv $@.new $@

man/msfreq.3: include/msfreq/library.h man/header-to-man.awk include/local.mk
	$(AM_V_GEN)$(MKDIR_P) man && $(HEADER_TO_MAN) $< >$@.new && mv $@.new $@

# A program for another machine cannot be asked for its options.
if CROSS
help_program =
else
help_program = ./msfreq
endif

man/msfreq.1: man/msfreq.1.in man/help-to-man.awk msfreq$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) man && \
	$(MANUAL_AWK) -v program=$(help_program) -f $(srcdir)/man/help-to-man.awk $< >$@.new && mv $@.new $@

# Runs $(1) for each function, with $$page and $$function set.
for_each_function = for header in $(handle_HEADERS); do \
	$(HEADER_TO_MAN) -v list=1 $(srcdir)/$$header | { read -r page; \
	while read -r function; do $(1) || exit 1; done; } || exit 1; done

install-data-hook:
	@$(call for_each_function,ln -sf $$page.3 "$(DESTDIR)$(man3dir)/$$function.3")

uninstall-hook:
	@$(call for_each_function,rm -f "$(DESTDIR)$(man3dir)/$$function.3")
