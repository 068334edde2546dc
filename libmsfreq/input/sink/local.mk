libinternal_la_SOURCES += \
	libmsfreq/input/sink/counts.c libmsfreq/input/sink/counts.h \
	libmsfreq/input/sink/event_rows.c libmsfreq/input/sink/event_rows.h
