#include "plot/canvas.h"

#include "messages.h"
#include <config.h>

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static constexpr double PIXELS_PER_POINT = 300.0 / 72;

struct cairo_functions cairo;

static void *found(void *address)
{
    if (!address)
        die(EXIT_BAD_INPUT, "plots need the cairo library: %s", dlerror());
    return address;
}

static void load_cairo(void)
{
    void *library = found(dlopen(CAIRO_FILE, RTLD_LAZY));
#define LOAD_FUNCTION(name) *(void **)&cairo.name = found(dlsym(library, "cairo_" #name));
    CAIRO_FUNCTIONS(LOAD_FUNCTION)
}

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned length)
{
    fwrite(bytes, 1, length, stream);
    return CAIRO_STATUS_SUCCESS;
}

canvas open_canvas(picture_format format, double width, double height, FILE *stream)
{
    if (!cairo.create)
        load_cairo();
    canvas self = {.format = format, .stream = stream};
    if (format == PICTURE_SVG) {
        self.surface = cairo.svg_surface_create_for_stream(write_bytes, stream, width, height);
        cairo.svg_surface_set_document_unit(self.surface, CAIRO_SVG_UNIT_PT);
    } else if (format == PICTURE_PDF) {
        self.surface = cairo.pdf_surface_create_for_stream(write_bytes, stream, width, height);
        cairo.pdf_surface_set_metadata(self.surface, CAIRO_PDF_METADATA_CREATOR, "msfreq");
    } else {
        self.surface =
            cairo.image_surface_create(CAIRO_FORMAT_RGB24, (int)lround(width * PIXELS_PER_POINT),
                                       (int)lround(height * PIXELS_PER_POINT));
    }
    self.pen = cairo.create(self.surface);
    if (format == PICTURE_PNG)
        cairo.scale(self.pen, PIXELS_PER_POINT, PIXELS_PER_POINT);
    cairo.select_font_face(self.pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_NORMAL);
    set_colour(&self, 0xffffff);
    cairo.paint(self.pen);
    return self;
}

void close_canvas(canvas *self)
{
    cairo_status_t status = cairo.status(self->pen);
    cairo.destroy(self->pen);
    if (status == CAIRO_STATUS_SUCCESS && self->format == PICTURE_PNG)
        status = cairo.surface_write_to_png_stream(self->surface, write_bytes, self->stream);
    cairo.surface_finish(self->surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo.surface_status(self->surface);
    cairo.surface_destroy(self->surface);
    if (status != CAIRO_STATUS_SUCCESS)
        die(EXIT_BAD_INPUT, "cannot draw the plot: %s", cairo.status_to_string(status));
}

/* Goes through the text's runs from x, drawing them if asked, and returns its width. */
static double set_text(const canvas *self, line_of_text line, double x, double y, bool draws)
{
    double width = 0;
    for (const char *text = line.text; *text;) {
        const bool is_script = line.has_scripts && strchr("^_", text[0]) && text[1] == '{';
        const double rise = !is_script ? 0 : (text[0] == '^' ? 0.42 : -0.2) * line.size;
        text += is_script ? 2 : 0;
        const size_t length = is_script ? strcspn(text, "}") : 1 + strcspn(text + 1, "^_");
        char *run = allocated(strndup(text, length));
        text += length + (is_script && text[length]);

        cairo_text_extents_t extents;
        cairo.set_font_size(self->pen, is_script ? 0.75 * line.size : line.size);
        cairo.text_extents(self->pen, run, &extents);
        if (draws) {
            cairo.move_to(self->pen, x + width, y - rise);
            cairo.show_text(self->pen, run);
        }
        free(run);
        width += extents.x_advance;
    }
    return width;
}

double text_width(const canvas *self, line_of_text line)
{
    return fmin(set_text(self, line, 0, 0, false), line.room);
}

void draw_text(const canvas *self, line_of_text line, double x, double y, double anchor)
{
    const double width = set_text(self, line, 0, 0, false);
    if (width > line.room)
        line.size *= line.room / width;
    set_text(self, line, x - anchor * text_width(self, line), y, true);
}

void set_colour(const canvas *self, unsigned colour)
{
    cairo.set_source_rgb(self->pen, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0);
}
