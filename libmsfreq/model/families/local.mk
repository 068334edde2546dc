libinternal_la_SOURCES += \
	libmsfreq/model/families/beta.c \
	libmsfreq/model/families/log_polynomial.c libmsfreq/model/families/log_polynomial.h \
	libmsfreq/model/families/poisson.c \
	libmsfreq/model/families/registry.c libmsfreq/model/families/registry.h \
	libmsfreq/model/families/spline.c libmsfreq/model/families/spline.h \
	libmsfreq/model/families/stretched_exponential.c
