libinternal_la_SOURCES += \
	libmsfreq/estimate/balanced.c libmsfreq/estimate/balanced.h \
	libmsfreq/estimate/covariance.c libmsfreq/estimate/covariance.h \
	libmsfreq/estimate/estimator.h \
	libmsfreq/estimate/evidence.c libmsfreq/estimate/evidence.h \
	libmsfreq/estimate/grid.c libmsfreq/estimate/grid.h \
	libmsfreq/estimate/knots.c libmsfreq/estimate/knots.h \
	libmsfreq/estimate/least_squares.c libmsfreq/estimate/least_squares.h \
	libmsfreq/estimate/likelihood.c libmsfreq/estimate/likelihood.h \
	libmsfreq/estimate/maximise.c libmsfreq/estimate/maximise.h \
	libmsfreq/estimate/moments.c libmsfreq/estimate/moments.h \
	libmsfreq/estimate/newton.c libmsfreq/estimate/newton.h \
	libmsfreq/estimate/points.c libmsfreq/estimate/points.h \
	libmsfreq/estimate/problem.c libmsfreq/estimate/problem.h \
	libmsfreq/estimate/residuals.c libmsfreq/estimate/residuals.h \
	libmsfreq/estimate/search.c libmsfreq/estimate/search.h \
	libmsfreq/estimate/settings.h \
	libmsfreq/estimate/spline_fit.c libmsfreq/estimate/spline_fit.h \
	libmsfreq/estimate/tangent.c libmsfreq/estimate/tangent.h \
	libmsfreq/estimate/theta_constraint.c libmsfreq/estimate/theta_constraint.h
