libinternal_la_SOURCES += \
	libmsfreq/estimate/covariance.c libmsfreq/estimate/covariance.h \
	libmsfreq/estimate/estimate.c libmsfreq/estimate/estimate.h \
	libmsfreq/estimate/least_squares.c libmsfreq/estimate/least_squares.h \
	libmsfreq/estimate/likelihood.c libmsfreq/estimate/likelihood.h \
	libmsfreq/estimate/moments.c libmsfreq/estimate/moments.h \
	libmsfreq/estimate/newton.c libmsfreq/estimate/newton.h \
	libmsfreq/estimate/points.c libmsfreq/estimate/points.h \
	libmsfreq/estimate/search.c libmsfreq/estimate/search.h \
	libmsfreq/estimate/theta_constraint.c libmsfreq/estimate/theta_constraint.h
