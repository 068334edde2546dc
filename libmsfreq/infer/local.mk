libinternal_la_SOURCES += \
	libmsfreq/infer/bootstrap.c libmsfreq/infer/bootstrap.h \
	libmsfreq/infer/comparison.c libmsfreq/infer/comparison.h \
	libmsfreq/infer/fit.c libmsfreq/infer/fit.h \
	libmsfreq/infer/fitter.c \
	libmsfreq/infer/interval.c \
	libmsfreq/infer/neighbours.c libmsfreq/infer/neighbours.h \
	libmsfreq/infer/plan.c libmsfreq/infer/plan.h \
	libmsfreq/infer/replicates.c libmsfreq/infer/replicates.h \
	libmsfreq/infer/resample.c libmsfreq/infer/resample.h \
	libmsfreq/infer/rounded.c libmsfreq/infer/rounded.h \
	libmsfreq/infer/rounded_classes.c libmsfreq/infer/rounded_classes.h \
	libmsfreq/infer/scan.c libmsfreq/infer/scan.h \
	libmsfreq/infer/smoothness.c libmsfreq/infer/smoothness.h \
	libmsfreq/infer/threshold.c libmsfreq/infer/threshold.h
