libinternal_la_SOURCES += \
	libmsfreq/input/bytes/ascii.h \
	libmsfreq/input/bytes/gzip.c libmsfreq/input/bytes/gzip.h \
	libmsfreq/input/bytes/scanner.c libmsfreq/input/bytes/scanner.h \
	libmsfreq/input/bytes/stream.c libmsfreq/input/bytes/stream.h
