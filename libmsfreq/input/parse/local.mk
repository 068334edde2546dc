libinternal_la_SOURCES += \
	libmsfreq/input/parse/account.h \
	libmsfreq/input/parse/batch.h \
	libmsfreq/input/parse/chunk.c libmsfreq/input/parse/chunk.h \
	libmsfreq/input/parse/class_label.c libmsfreq/input/parse/class_label.h \
	libmsfreq/input/parse/column_names.c libmsfreq/input/parse/column_names.h \
	libmsfreq/input/parse/dates.c libmsfreq/input/parse/dates.h \
	libmsfreq/input/parse/dialect.c libmsfreq/input/parse/dialect.h \
	libmsfreq/input/parse/folding.c libmsfreq/input/parse/folding.h \
	libmsfreq/input/parse/graph_header.c libmsfreq/input/parse/graph_header.h \
	libmsfreq/input/parse/ids.c libmsfreq/input/parse/ids.h \
	libmsfreq/input/parse/layout.h \
	libmsfreq/input/parse/names.c libmsfreq/input/parse/names.h \
	libmsfreq/input/parse/number.c libmsfreq/input/parse/number.h \
	libmsfreq/input/parse/real.c libmsfreq/input/parse/real.h \
	libmsfreq/input/parse/row.c libmsfreq/input/parse/row.h \
	libmsfreq/input/parse/row_shape.c libmsfreq/input/parse/row_shape.h \
	libmsfreq/input/parse/rows.c libmsfreq/input/parse/rows.h \
	libmsfreq/input/parse/simd.h \
	libmsfreq/input/parse/simd_avx2.c \
	libmsfreq/input/parse/simd_body.h \
	libmsfreq/input/parse/simd_portable.c \
	libmsfreq/input/parse/times.c libmsfreq/input/parse/times.h \
	libmsfreq/input/parse/words.c libmsfreq/input/parse/words.h
