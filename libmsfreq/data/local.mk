libinternal_la_SOURCES += \
	libmsfreq/data/binner.c \
	libmsfreq/data/bins.c libmsfreq/data/bins.h \
	libmsfreq/data/classes.c \
	libmsfreq/data/dataset.c libmsfreq/data/dataset.h \
	libmsfreq/data/degrees.c \
	libmsfreq/data/rows.h \
	libmsfreq/data/sort.c libmsfreq/data/sort.h \
	libmsfreq/data/table.c libmsfreq/data/table.h \
	libmsfreq/data/tally.c libmsfreq/data/tally.h \
	libmsfreq/data/values.c libmsfreq/data/values.h

include libmsfreq/data/count/local.mk
include libmsfreq/data/events/local.mk
