libinternal_la_SOURCES += \
	libmsfreq/analysis/analysis.c libmsfreq/analysis/analysis.h \
	libmsfreq/analysis/data_views.c libmsfreq/analysis/data_views.h \
	libmsfreq/analysis/json.c libmsfreq/analysis/json.h \
	libmsfreq/analysis/saved_model.c \
	libmsfreq/analysis/view.c libmsfreq/analysis/view.h

include libmsfreq/analysis/fit/local.mk
include libmsfreq/analysis/growth/local.mk
include libmsfreq/analysis/tail/local.mk
