bin_PROGRAMS += msfreq
msfreq_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/include -I$(top_srcdir)/tools $(DEPS_CFLAGS) \
	$(JANSSON_CFLAGS) $(CAIRO_CFLAGS)
msfreq_LDADD = libmsfreq.la $(JANSSON_LIBS) -lutf8proc -ldl -lm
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
dist_completion_DATA = completion/msfreq

include tools/input/local.mk
include tools/fit/local.mk
include tools/tail/local.mk
include tools/plot/local.mk
include tools/growth/local.mk
