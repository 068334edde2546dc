msfreq_SOURCES += \
	tools/fit/fit_command.c \
	tools/fit/fit_options.c tools/fit/fit_options.h \
	tools/fit/fit_tables.c tools/fit/fit_tables.h \
	tools/fit/report.c tools/fit/report.h \
	tools/fit/summary.c tools/fit/summary.h
