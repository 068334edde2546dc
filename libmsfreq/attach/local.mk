libinternal_la_SOURCES += \
	libmsfreq/attach/analyse.c \
	libmsfreq/attach/analyser.c libmsfreq/attach/analyser.h \
	libmsfreq/attach/attachment.c libmsfreq/attach/attachment.h \
	libmsfreq/attach/exponent_interval.c

include libmsfreq/attach/measure/local.mk
