include_HEADERS = include/msfreq.h
handledir = $(includedir)/msfreq
handle_HEADERS = \
	include/msfreq/counter.h \
	include/msfreq/dataset.h \
	include/msfreq/error.h \
	include/msfreq/library.h \
	include/msfreq/reader.h
