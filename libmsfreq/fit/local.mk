libinternal_la_SOURCES += \
	libmsfreq/fit/bootstrap.c libmsfreq/fit/bootstrap.h \
	libmsfreq/fit/comparison.c \
	libmsfreq/fit/covariance.c libmsfreq/fit/covariance.h \
	libmsfreq/fit/estimate.c libmsfreq/fit/estimate.h \
	libmsfreq/fit/fit.c libmsfreq/fit/fit.h \
	libmsfreq/fit/fitter.c libmsfreq/fit/fitter.h \
	libmsfreq/fit/interval.c \
	libmsfreq/fit/ks.c libmsfreq/fit/ks.h \
	libmsfreq/fit/least_squares.c libmsfreq/fit/least_squares.h \
	libmsfreq/fit/likelihood.c libmsfreq/fit/likelihood.h \
	libmsfreq/fit/moments.c libmsfreq/fit/moments.h \
	libmsfreq/fit/newton.c libmsfreq/fit/newton.h \
	libmsfreq/fit/points.c libmsfreq/fit/points.h \
	libmsfreq/fit/power_tail.c libmsfreq/fit/power_tail.h \
	libmsfreq/fit/resample.c libmsfreq/fit/resample.h \
	libmsfreq/fit/scan.c \
	libmsfreq/fit/search.c libmsfreq/fit/search.h \
	libmsfreq/fit/theta_constraint.c libmsfreq/fit/theta_constraint.h \
	libmsfreq/fit/threshold.c libmsfreq/fit/threshold.h
