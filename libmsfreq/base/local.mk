libinternal_la_SOURCES += \
	libmsfreq/base/cpu.h \
	libmsfreq/base/error.c libmsfreq/base/error.h \
	libmsfreq/base/memory.c libmsfreq/base/memory.h \
	libmsfreq/base/progress.h \
	libmsfreq/base/random.c libmsfreq/base/random.h \
	libmsfreq/base/resources.c libmsfreq/base/resources.h \
	libmsfreq/base/text.c libmsfreq/base/text.h \
	libmsfreq/base/threads.c libmsfreq/base/threads.h \
	libmsfreq/base/version.c
