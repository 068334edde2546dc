/* A page to draw on with cairo, measured in points from its top left. */
#ifndef CANVAS_H
#define CANVAS_H

#include "plot/figure.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <stdio.h>

// clang-format off
#define CAIRO_FUNCTIONS(F)                                                                         \
    F(clip) F(create) F(destroy) F(image_surface_create) F(line_to) F(move_to) F(paint)            \
    F(pdf_surface_create_for_stream) F(pdf_surface_set_metadata) F(rectangle) F(restore) F(rotate) \
    F(save) F(scale) F(select_font_face) F(set_dash) F(set_font_size) F(set_line_cap)              \
    F(set_line_join) F(set_line_width) F(set_source_rgb) F(show_text) F(status)                    \
    F(status_to_string) F(stroke) F(surface_destroy) F(surface_finish) F(surface_status)           \
    F(surface_write_to_png_stream) F(svg_surface_create_for_stream)                                \
    F(svg_surface_set_document_unit) F(text_extents) F(translate) F(fill) F(set_source_rgba)
// clang-format on

/* cairo and the twenty libraries under it would add a third to the time of a small run, so they
 * are loaded by the first open_canvas. Call cairo_stroke as cairo.stroke. */
#define DECLARE_FUNCTION(name) typeof(cairo_##name) *(name);
extern struct cairo_functions {
    CAIRO_FUNCTIONS(DECLARE_FUNCTION)
} cairo;

typedef struct canvas {
    cairo_t *pen;
    cairo_surface_t *surface;
    picture_format format;
    FILE *stream;
} canvas;

/* Both exit with a message on failure, except that errors in writing are left on the stream. */
canvas open_canvas(picture_format format, double width, double height, FILE *stream);
void close_canvas(canvas *self);

/* Only text that `has_scripts` is markup, so that the user's is drawn as it was typed. A line that
 * is wider than `room` is set smaller. `anchor` is the share of it that lies left of x. */
typedef struct line_of_text {
    const char *text;
    bool has_scripts; /* _{...} is a subscript and ^{...} a superscript */
    double size, room;
} line_of_text;

double text_width(const canvas *self, line_of_text line);
void draw_text(const canvas *self, line_of_text line, double x, double y, double anchor);

/* A colour written 0xRRGGBB. */
void set_colour(const canvas *self, unsigned colour);

#endif
