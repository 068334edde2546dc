msfreq_SOURCES += \
	tools/growth/edge_file.c tools/growth/edge_file.h \
	tools/growth/growth_command.c \
	tools/growth/growth_tables.c tools/growth/growth_tables.h \
	tools/growth/market_report.c tools/growth/market_report.h \
	tools/growth/number_list.c tools/growth/number_list.h \
	tools/growth/process_setup.c tools/growth/process_setup.h \
	tools/growth/simulate_command.c \
	tools/growth/simulate_options.c tools/growth/simulate_options.h
