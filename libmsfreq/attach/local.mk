libinternal_la_SOURCES += \
	libmsfreq/attach/analyser.c libmsfreq/attach/analyser.h \
	libmsfreq/attach/attachment.c libmsfreq/attach/attachment.h \
	libmsfreq/attach/exponent_interval.c \
	libmsfreq/attach/exposure.c libmsfreq/attach/exposure.h \
	libmsfreq/attach/kernel.c libmsfreq/attach/kernel.h \
	libmsfreq/attach/measure.c
