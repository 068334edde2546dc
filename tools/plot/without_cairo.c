/* What a build without cairo does when it is asked to draw. */
#include "messages.h"
#include "plot/draw.h"

void draw_figure(const figure *, picture_format, FILE *)
{
    die(EXIT_BAD_USAGE,
        "this msfreq was built without cairo, so it cannot draw; --series gives the points");
}
