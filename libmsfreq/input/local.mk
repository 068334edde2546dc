libinternal_la_SOURCES += \
	libmsfreq/input/reader.c libmsfreq/input/reader.h \
	libmsfreq/input/reading.c \
	libmsfreq/input/source.c libmsfreq/input/source.h
