libinternal_la_SOURCES += \
	libmsfreq/growth/advance.c \
	libmsfreq/growth/limits.h \
	libmsfreq/growth/market.c \
	libmsfreq/growth/population.c libmsfreq/growth/population.h \
	libmsfreq/growth/process.c libmsfreq/growth/process.h \
	libmsfreq/growth/rates.c libmsfreq/growth/rates.h \
	libmsfreq/growth/simulator.c libmsfreq/growth/simulator.h \
	libmsfreq/growth/theory.c \
	libmsfreq/growth/trace.c \
	libmsfreq/growth/urn.c libmsfreq/growth/urn.h \
	libmsfreq/growth/worlds.c libmsfreq/growth/worlds.h

# Events, and the kernel that is measured from them.
libinternal_la_SOURCES += \
	libmsfreq/attach/exposure.c libmsfreq/attach/exposure.h \
	libmsfreq/attach/kernel.c libmsfreq/attach/kernel.h \
	libmsfreq/attach/measure.c \
	libmsfreq/data/events.c libmsfreq/data/events.h \
	libmsfreq/data/numbering.c libmsfreq/data/numbering.h \
	libmsfreq/data/recorder.c libmsfreq/data/recorder.h \
	libmsfreq/data/timeline.c libmsfreq/data/timeline.h \
	libmsfreq/input/dates.c libmsfreq/input/dates.h \
	libmsfreq/input/event_columns.c libmsfreq/input/event_columns.h \
	libmsfreq/input/event_rows.c libmsfreq/input/event_rows.h \
	libmsfreq/input/times.c libmsfreq/input/times.h
