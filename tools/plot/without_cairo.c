/* What a build without cairo does when it is asked to draw. */
#include "messages.h"
#include "plot/draw.h"

void draw_figure(const figure *shown, picture_format format, FILE *stream)
{
    (void)shown, (void)format, (void)stream;
    die(EXIT_BAD_USAGE,
        "this msfreq was built without cairo, so it cannot draw; --series gives the points");
}
