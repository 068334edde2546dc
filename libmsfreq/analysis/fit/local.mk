libinternal_la_SOURCES += \
	libmsfreq/analysis/fit/analyse.c \
	libmsfreq/analysis/fit/fit_json.c libmsfreq/analysis/fit/fit_json.h \
	libmsfreq/analysis/fit/fit_verdict.c libmsfreq/analysis/fit/fit_verdict.h \
	libmsfreq/analysis/fit/fit_views.c libmsfreq/analysis/fit/fit_views.h \
	libmsfreq/analysis/fit/risk.c libmsfreq/analysis/fit/risk.h \
	libmsfreq/analysis/fit/study.c libmsfreq/analysis/fit/study.h
