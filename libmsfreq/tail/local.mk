libinternal_la_SOURCES += \
	libmsfreq/tail/bands.c libmsfreq/tail/bands.h \
	libmsfreq/tail/curvature.c libmsfreq/tail/curvature.h \
	libmsfreq/tail/double_bootstrap.c libmsfreq/tail/double_bootstrap.h \
	libmsfreq/tail/exponent.c libmsfreq/tail/exponent.h \
	libmsfreq/tail/index.c libmsfreq/tail/index.h \
	libmsfreq/tail/permutation.c libmsfreq/tail/permutation.h \
	libmsfreq/tail/rates.c libmsfreq/tail/rates.h
