bin_PROGRAMS += msfreq
msfreq_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/include -I$(top_srcdir)/tools $(DEPS_CFLAGS)
msfreq_LDADD = libmsfreq.la -lutf8proc -lm
msfreq_SOURCES = \
	tools/arguments.c tools/arguments.h \
	tools/commands.h \
	tools/main.c \
	tools/messages.c tools/messages.h

include tools/input/local.mk
