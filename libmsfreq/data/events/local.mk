libinternal_la_SOURCES += \
	libmsfreq/data/events/events.c libmsfreq/data/events/events.h \
	libmsfreq/data/events/from_arrays.c \
	libmsfreq/data/events/recorder.c libmsfreq/data/events/recorder.h \
	libmsfreq/data/events/sightings.c libmsfreq/data/events/sightings.h \
	libmsfreq/data/events/timeline.c libmsfreq/data/events/timeline.h
