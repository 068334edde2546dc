msfreq_SOURCES += \
	tools/plot/draw.h \
	tools/plot/figure.c tools/plot/figure.h \
	tools/plot/plot_options.c tools/plot/plot_options.h
if HAVE_CAIRO
msfreq_SOURCES += tools/plot/axis.c tools/plot/axis.h tools/plot/canvas.c tools/plot/canvas.h \
	tools/plot/draw.c
else
msfreq_SOURCES += tools/plot/without_cairo.c
endif
