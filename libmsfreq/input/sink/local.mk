libinternal_la_SOURCES += \
	libmsfreq/input/sink/audit.c libmsfreq/input/sink/audit.h \
	libmsfreq/input/sink/counts.c libmsfreq/input/sink/counts.h \
	libmsfreq/input/sink/event_rows.c libmsfreq/input/sink/event_rows.h \
	libmsfreq/input/sink/list.c libmsfreq/input/sink/list.h \
	libmsfreq/input/sink/mirror.c libmsfreq/input/sink/mirror.h \
	libmsfreq/input/sink/numbers.c libmsfreq/input/sink/numbers.h
