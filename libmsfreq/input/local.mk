libinternal_la_SOURCES += \
	libmsfreq/input/inputs.c libmsfreq/input/inputs.h \
	libmsfreq/input/read.c \
	libmsfreq/input/reading.c libmsfreq/input/reading.h

include libmsfreq/input/bytes/local.mk
include libmsfreq/input/detect/local.mk
include libmsfreq/input/parse/local.mk
include libmsfreq/input/settings/local.mk
include libmsfreq/input/sink/local.mk
