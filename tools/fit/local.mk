msfreq_SOURCES += \
	tools/fit/analysis.c tools/fit/analysis.h \
	tools/fit/fit_command.c \
	tools/fit/fit_figures.c tools/fit/fit_figures.h \
	tools/fit/fit_json.c tools/fit/fit_json.h \
	tools/fit/fit_options.c tools/fit/fit_options.h \
	tools/fit/fit_tables.c tools/fit/fit_tables.h \
	tools/fit/report.c tools/fit/report.h \
	tools/fit/verdict.c tools/fit/verdict.h
