libinternal_la_SOURCES += \
	libmsfreq/data/dataset.c libmsfreq/data/dataset.h \
	libmsfreq/data/tally.c libmsfreq/data/tally.h
