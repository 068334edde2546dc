libinternal_la_SOURCES += \
	libmsfreq/data/binner.c \
	libmsfreq/data/bins.c libmsfreq/data/bins.h \
	libmsfreq/data/dataset.c libmsfreq/data/dataset.h \
	libmsfreq/data/rows.h \
	libmsfreq/data/tally.c libmsfreq/data/tally.h

include libmsfreq/data/count/local.mk
include libmsfreq/data/events/local.mk
