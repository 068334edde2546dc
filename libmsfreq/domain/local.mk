libinternal_la_SOURCES += \
	libmsfreq/domain/choice.h \
	libmsfreq/domain/class_tail.c libmsfreq/domain/class_tail.h \
	libmsfreq/domain/classes.c \
	libmsfreq/domain/domain.c libmsfreq/domain/domain.h \
	libmsfreq/domain/heaps.c libmsfreq/domain/heaps.h \
	libmsfreq/domain/ks.c libmsfreq/domain/ks.h \
	libmsfreq/domain/misfit.c libmsfreq/domain/misfit.h \
	libmsfreq/domain/power_tail.c libmsfreq/domain/power_tail.h \
	libmsfreq/domain/real.c \
	libmsfreq/domain/rounding.c libmsfreq/domain/rounding.h \
	libmsfreq/domain/row_mass.c libmsfreq/domain/row_mass.h \
	libmsfreq/domain/whole.c
