libinternal_la_SOURCES += \
	libmsfreq/analysis/growth/growth_report.c \
	libmsfreq/analysis/growth/growth_verdict.c libmsfreq/analysis/growth/growth_verdict.h \
	libmsfreq/analysis/growth/growth_views.c libmsfreq/analysis/growth/growth_views.h \
	libmsfreq/analysis/growth/market_report.c \
	libmsfreq/analysis/growth/population_views.c libmsfreq/analysis/growth/population_views.h \
	libmsfreq/analysis/growth/regrow.c \
	libmsfreq/analysis/growth/simulation.c
