libinternal_la_SOURCES += \
	libmsfreq/numeric/banded.c libmsfreq/numeric/banded.h \
	libmsfreq/numeric/binomial.c libmsfreq/numeric/binomial.h \
	libmsfreq/numeric/linear.c libmsfreq/numeric/linear.h \
	libmsfreq/numeric/minimise.c libmsfreq/numeric/minimise.h \
	libmsfreq/numeric/roots.c libmsfreq/numeric/roots.h \
	libmsfreq/numeric/series.c libmsfreq/numeric/series.h \
	libmsfreq/numeric/series_rules.h \
	libmsfreq/numeric/series_support.c libmsfreq/numeric/series_support.h \
	libmsfreq/numeric/slope.h \
	libmsfreq/numeric/special.c libmsfreq/numeric/special.h \
	libmsfreq/numeric/term.h \
	libmsfreq/numeric/vector_math.c libmsfreq/numeric/vector_math.h \
	libmsfreq/numeric/zeta.h
