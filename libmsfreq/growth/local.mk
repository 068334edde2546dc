libinternal_la_SOURCES += \
	libmsfreq/growth/advance.c libmsfreq/growth/advance.h \
	libmsfreq/growth/individuals.c libmsfreq/growth/individuals.h \
	libmsfreq/growth/limits.h \
	libmsfreq/growth/market.c libmsfreq/growth/market.h \
	libmsfreq/growth/population.c libmsfreq/growth/population.h \
	libmsfreq/growth/process.c libmsfreq/growth/process.h \
	libmsfreq/growth/rates.c libmsfreq/growth/rates.h \
	libmsfreq/growth/simulator.c libmsfreq/growth/simulator.h \
	libmsfreq/growth/sum_tree.h \
	libmsfreq/growth/theory.c \
	libmsfreq/growth/trace.c \
	libmsfreq/growth/traits.c libmsfreq/growth/traits.h \
	libmsfreq/growth/urn.c libmsfreq/growth/urn.h \
	libmsfreq/growth/worlds.c libmsfreq/growth/worlds.h
