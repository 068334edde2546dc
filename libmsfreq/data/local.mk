libinternal_la_SOURCES += \
	libmsfreq/data/binner.c \
	libmsfreq/data/bins.c libmsfreq/data/bins.h \
	libmsfreq/data/budget.c libmsfreq/data/budget.h \
	libmsfreq/data/counter.c libmsfreq/data/counter.h \
	libmsfreq/data/dataset.c libmsfreq/data/dataset.h \
	libmsfreq/data/events.c libmsfreq/data/events.h \
	libmsfreq/data/feeder.c \
	libmsfreq/data/key.h \
	libmsfreq/data/key_table.c libmsfreq/data/key_table.h \
	libmsfreq/data/link_set.c libmsfreq/data/link_set.h \
	libmsfreq/data/numbering.c libmsfreq/data/numbering.h \
	libmsfreq/data/ranking.c \
	libmsfreq/data/recorder.c libmsfreq/data/recorder.h \
	libmsfreq/data/rows.h \
	libmsfreq/data/tally.c libmsfreq/data/tally.h \
	libmsfreq/data/timeline.c libmsfreq/data/timeline.h
