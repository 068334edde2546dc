if COMMAND
bin_PROGRAMS += msfreq
endif
msfreq_CPPFLAGS = $(SYSTEM_CPPFLAGS) -I$(top_srcdir)/include -I$(top_srcdir)/tools \
	$(TOOL_CFLAGS) $(CAIRO_CFLAGS)
msfreq_LDADD = libmsfreq.la $(TOOL_LIBS) -lm
msfreq_SOURCES = \
	tools/arguments.c tools/arguments.h \
	tools/commands.h \
	tools/degree_table.c tools/degree_table.h \
	tools/json_values.c tools/json_values.h \
	tools/main.c \
	tools/messages.c tools/messages.h \
	tools/number_rows.c tools/number_rows.h \
	tools/output_file.c tools/output_file.h \
	tools/progress_bar.c tools/progress_bar.h \
	tools/table.c tools/table.h \
	tools/values.c tools/values.h

completiondir = $(datadir)/bash-completion/completions
if COMMAND
dist_completion_DATA = completion/msfreq
endif

include tools/input/local.mk
include tools/fit/local.mk
include tools/tail/local.mk
include tools/plot/local.mk
include tools/growth/local.mk
