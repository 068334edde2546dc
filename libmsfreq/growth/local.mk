libinternal_la_SOURCES += \
	libmsfreq/growth/advance.c \
	libmsfreq/growth/limits.h \
	libmsfreq/growth/market.c \
	libmsfreq/growth/population.c libmsfreq/growth/population.h \
	libmsfreq/growth/process.c libmsfreq/growth/process.h \
	libmsfreq/growth/rates.c libmsfreq/growth/rates.h \
	libmsfreq/growth/simulator.c libmsfreq/growth/simulator.h \
	libmsfreq/growth/theory.c \
	libmsfreq/growth/trace.c \
	libmsfreq/growth/urn.c libmsfreq/growth/urn.h \
	libmsfreq/growth/worlds.c libmsfreq/growth/worlds.h
