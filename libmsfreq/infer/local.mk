libinternal_la_SOURCES += \
	libmsfreq/infer/bootstrap.c libmsfreq/infer/bootstrap.h \
	libmsfreq/infer/comparison.c \
	libmsfreq/infer/fit.c libmsfreq/infer/fit.h \
	libmsfreq/infer/fitter.c libmsfreq/infer/fitter.h \
	libmsfreq/infer/interval.c \
	libmsfreq/infer/ks.c libmsfreq/infer/ks.h \
	libmsfreq/infer/power_tail.c libmsfreq/infer/power_tail.h \
	libmsfreq/infer/resample.c libmsfreq/infer/resample.h \
	libmsfreq/infer/scan.c \
	libmsfreq/infer/threshold.c libmsfreq/infer/threshold.h
