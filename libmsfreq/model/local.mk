libinternal_la_SOURCES += \
	libmsfreq/model/cells.c libmsfreq/model/cells.h \
	libmsfreq/model/density.c libmsfreq/model/density.h \
	libmsfreq/model/evaluate.c \
	libmsfreq/model/family.c libmsfreq/model/family.h \
	libmsfreq/model/handle.c \
	libmsfreq/model/model.c libmsfreq/model/model.h \
	libmsfreq/model/quantile.c \
	libmsfreq/model/real_values.c \
	libmsfreq/model/sample.c libmsfreq/model/sample.h

include libmsfreq/model/families/local.mk
