msfreq_SOURCES += \
	tools/tail/compare_command.c \
	tools/tail/question.c tools/tail/question.h \
	tools/tail/tail_command.c \
	tools/tail/vocabulary_command.c
