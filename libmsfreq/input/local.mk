libinternal_la_SOURCES += \
	libmsfreq/input/batch.h \
	libmsfreq/input/chunk.c \
	libmsfreq/input/columns.c libmsfreq/input/columns.h \
	libmsfreq/input/counts.c libmsfreq/input/counts.h \
	libmsfreq/input/dates.c libmsfreq/input/dates.h \
	libmsfreq/input/dialect.c libmsfreq/input/dialect.h \
	libmsfreq/input/edge_columns.c libmsfreq/input/edge_columns.h \
	libmsfreq/input/event_columns.c libmsfreq/input/event_columns.h \
	libmsfreq/input/event_rows.c libmsfreq/input/event_rows.h \
	libmsfreq/input/first_row.c libmsfreq/input/first_row.h \
	libmsfreq/input/folding.c libmsfreq/input/folding.h \
	libmsfreq/input/formats.c libmsfreq/input/formats.h \
	libmsfreq/input/graph_header.c libmsfreq/input/graph_header.h \
	libmsfreq/input/header.c libmsfreq/input/header.h \
	libmsfreq/input/kernel.h \
	libmsfreq/input/kernel_avx2.c \
	libmsfreq/input/kernel_body.h \
	libmsfreq/input/kernel_portable.c \
	libmsfreq/input/layout.c libmsfreq/input/layout.h \
	libmsfreq/input/names.c libmsfreq/input/names.h \
	libmsfreq/input/number.c libmsfreq/input/number.h \
	libmsfreq/input/read.c \
	libmsfreq/input/reader.c libmsfreq/input/reader.h \
	libmsfreq/input/reading.c libmsfreq/input/reading.h \
	libmsfreq/input/row.c \
	libmsfreq/input/rows.c libmsfreq/input/rows.h \
	libmsfreq/input/sample.c libmsfreq/input/sample.h \
	libmsfreq/input/scanner.c libmsfreq/input/scanner.h \
	libmsfreq/input/source.c libmsfreq/input/source.h \
	libmsfreq/input/stream.c libmsfreq/input/stream.h \
	libmsfreq/input/survey.c libmsfreq/input/survey.h \
	libmsfreq/input/times.c libmsfreq/input/times.h \
	libmsfreq/input/words.c libmsfreq/input/words.h
