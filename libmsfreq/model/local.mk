libinternal_la_SOURCES += \
	libmsfreq/model/beta.c \
	libmsfreq/model/cells.c libmsfreq/model/cells.h \
	libmsfreq/model/evaluate.c \
	libmsfreq/model/family.c libmsfreq/model/family.h \
	libmsfreq/model/log_polynomial.c \
	libmsfreq/model/model.c libmsfreq/model/model.h \
	libmsfreq/model/poisson.c \
	libmsfreq/model/quantile.c \
	libmsfreq/model/sample.c libmsfreq/model/sample.h \
	libmsfreq/model/stretched_exponential.c
