libinternal_la_SOURCES += \
	libmsfreq/input/settings/checks.c libmsfreq/input/settings/checks.h \
	libmsfreq/input/settings/reader.c libmsfreq/input/settings/reader.h \
	libmsfreq/input/settings/source.c libmsfreq/input/settings/source.h
