libinternal_la_SOURCES += \
	libmsfreq/attach/measure/ascent.c libmsfreq/attach/measure/ascent.h \
	libmsfreq/attach/measure/biography.c libmsfreq/attach/measure/biography.h \
	libmsfreq/attach/measure/bursts.c libmsfreq/attach/measure/bursts.h \
	libmsfreq/attach/measure/calendar.c libmsfreq/attach/measure/calendar.h \
	libmsfreq/attach/measure/crowding.c libmsfreq/attach/measure/crowding.h \
	libmsfreq/attach/measure/degree_alone.c libmsfreq/attach/measure/degree_alone.h \
	libmsfreq/attach/measure/explain.c libmsfreq/attach/measure/explain.h \
	libmsfreq/attach/measure/explanation.h \
	libmsfreq/attach/measure/exposure.c libmsfreq/attach/measure/exposure.h \
	libmsfreq/attach/measure/fitness_law.c libmsfreq/attach/measure/fitness_law.h \
	libmsfreq/attach/measure/history.c libmsfreq/attach/measure/history.h \
	libmsfreq/attach/measure/kernel.c libmsfreq/attach/measure/kernel.h \
	libmsfreq/attach/measure/levels.h \
	libmsfreq/attach/measure/likelihood.c libmsfreq/attach/measure/likelihood.h \
	libmsfreq/attach/measure/lives.c libmsfreq/attach/measure/lives.h \
	libmsfreq/attach/measure/margins.c libmsfreq/attach/measure/margins.h \
	libmsfreq/attach/measure/measure.c \
	libmsfreq/attach/measure/own_ageing.c libmsfreq/attach/measure/own_ageing.h \
	libmsfreq/attach/measure/parameters.c libmsfreq/attach/measure/parameters.h \
	libmsfreq/attach/measure/profile.c libmsfreq/attach/measure/profile.h \
	libmsfreq/attach/measure/rehearsal.c libmsfreq/attach/measure/rehearsal.h \
	libmsfreq/attach/measure/settings.c \
	libmsfreq/attach/measure/sweep.c libmsfreq/attach/measure/sweep.h \
	libmsfreq/attach/measure/ties.c libmsfreq/attach/measure/ties.h
