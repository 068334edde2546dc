libinternal_la_SOURCES += \
	libmsfreq/input/detect/class_columns.c libmsfreq/input/detect/class_columns.h \
	libmsfreq/input/detect/columns.c libmsfreq/input/detect/columns.h \
	libmsfreq/input/detect/detect.c libmsfreq/input/detect/detect.h \
	libmsfreq/input/detect/edge_columns.c libmsfreq/input/detect/edge_columns.h \
	libmsfreq/input/detect/event_columns.c libmsfreq/input/detect/event_columns.h \
	libmsfreq/input/detect/first_row.c libmsfreq/input/detect/first_row.h \
	libmsfreq/input/detect/formats.c libmsfreq/input/detect/formats.h \
	libmsfreq/input/detect/header.c libmsfreq/input/detect/header.h \
	libmsfreq/input/detect/other_formats.c libmsfreq/input/detect/other_formats.h \
	libmsfreq/input/detect/sample.c libmsfreq/input/detect/sample.h \
	libmsfreq/input/detect/survey.c libmsfreq/input/detect/survey.h \
	libmsfreq/input/detect/traits.c libmsfreq/input/detect/traits.h
