msfreq_SOURCES += \
	tools/input/account.c tools/input/account.h \
	tools/input/count.c \
	tools/input/input_options.c tools/input/input_options.h
