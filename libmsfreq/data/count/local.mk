libinternal_la_SOURCES += \
	libmsfreq/data/count/bucket_table.c libmsfreq/data/count/bucket_table.h \
	libmsfreq/data/count/budget.c libmsfreq/data/count/budget.h \
	libmsfreq/data/count/counter.c libmsfreq/data/count/counter.h \
	libmsfreq/data/count/feeder.c libmsfreq/data/count/feeder.h \
	libmsfreq/data/count/inlet.c libmsfreq/data/count/inlet.h \
	libmsfreq/data/count/key.h \
	libmsfreq/data/count/key_table.c libmsfreq/data/count/key_table.h \
	libmsfreq/data/count/link_set.c libmsfreq/data/count/link_set.h \
	libmsfreq/data/count/numbering.c libmsfreq/data/count/numbering.h \
	libmsfreq/data/count/ranking.c \
	libmsfreq/data/count/shards.c libmsfreq/data/count/shards.h \
	libmsfreq/data/count/stage.c libmsfreq/data/count/stage.h \
	libmsfreq/data/count/stem.h
