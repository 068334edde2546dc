libinternal_la_SOURCES += \
	libmsfreq/analysis/tail/difference_analysis.c \
	libmsfreq/analysis/tail/question.c libmsfreq/analysis/tail/question.h \
	libmsfreq/analysis/tail/tail_analysis.c \
	libmsfreq/analysis/tail/tail_study.c libmsfreq/analysis/tail/tail_study.h \
	libmsfreq/analysis/tail/vocabulary_analysis.c
