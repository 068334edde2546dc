#include "plot/draw.h"

#include "messages.h"
#include "plot/axis.h"
#include "plot/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In points. The usual page is five inches by four. */
static constexpr int WIDTH = 360;
static constexpr int HEIGHT = 288;
static constexpr int MARGIN = 8;
static constexpr int LEAST_FRAME = 30;
static constexpr double TICK_SIZE = 9;
static constexpr double LABEL_SIZE = 10;
static constexpr double TITLE_SIZE = 11;
static constexpr double LEGEND_SIZE = 8;
static constexpr double LEGEND_ROW = 12;
static constexpr double KEY_WIDTH = 22;

/* The colours of Okabe and Ito, which colour-blind readers can tell apart. Each has its own dashes
 * for greyscale. They are in the order of the model families, so cubic-cut-off is the solid one. */
static const struct ink {
    unsigned colour;
    int dash_count;
    double dashes[6];
} INKS[MOST_CURVES] = {
    {0x009e73, 4, {6, 2, 1.3, 2}},
    {0x0072b2, 2, {5, 2.5}},
    {0xcc79a7, 2, {1.3, 1.7}},
    {0xe69f00, 2, {10, 2.5}},
    {0xd55e00, 0, {0}},
    {0x56b4e9, 2, {2.5, 2.5}},
    {0x555555, 6, {6, 2, 1.3, 2, 1.3, 2}},
    {0x882255, 2, {1.3, 4}},
    {0x332288, 4, {10, 2, 3, 2}},
    {0x117733, 2, {16, 1.5}},
};

typedef struct chart {
    canvas page;
    axis x, y;
    double width, height, left, right, top, bottom;
} chart;

static double page_x(const chart *self, double value)
{
    return self->left + (self->right - self->left) * place_on(&self->x, value);
}

static double page_y(const chart *self, double value)
{
    return self->bottom - (self->bottom - self->top) * place_on(&self->y, value);
}

static bool is_line(const series *each)
{
    return each->style == MSFREQ_SERIES_CURVE || each->style == MSFREQ_SERIES_GUIDE;
}

static void choose_ranges(const figure *shown, chart *self)
{
    const double limit = msfreq_view_y_limit(shown->first_view);
    bool has_points = false;
    self->x = empty_axis(strcmp(msfreq_view_text(shown->first_view, "x_scale"), "log") == 0);
    self->y = empty_axis(strcmp(msfreq_view_text(shown->first_view, "y_scale"), "log") == 0);
    for (const series *each = shown->at; each < shown->at + shown->count; each++)
        has_points |= !is_line(each) && each->length > 1;
    for (const series *each = shown->at; each < shown->at + shown->count; each++) {
        for (size_t i = 0; i < each->length && !(has_points && is_line(each)); i++) {
            include_value(&self->x, each->x[i]);
            /* On a log scale, a lower bound near 0 would crowd out the rest. */
            const double heights[] = {each->y[i], each->high[i],
                                      self->y.is_logarithmic ? each->y[i] : each->low[i]};
            for (size_t k = 0; k < 3; k++)
                include_value(&self->y, limit > 0 && fabs(heights[k]) > limit
                                            ? copysign(limit, heights[k])
                                            : heights[k]);
        }
    }
    finish_axis(&self->x);
    finish_axis(&self->y);
}

/* Points that a curve will lie over are grey or, in an overlay, a tint of its colour. */
static unsigned colour_of(const series *each)
{
    const unsigned own = INKS[each->ink % MOST_CURVES].colour;
    if (each->style == MSFREQ_SERIES_RAW || each->style == MSFREQ_SERIES_STEPS)
        return each->dataset ? 0x808080 + (own >> 1 & 0x7f7f7f) : 0xaaaaaa;
    return each->dataset || each->style == MSFREQ_SERIES_CURVE ? own : 0;
}

static void take_pen(const chart *self, const series *each)
{
    cairo_t *pen = self->page.pen;
    const struct ink *ink = &INKS[each->ink % MOST_CURVES];
    const double widths[] = {[MSFREQ_SERIES_RAW] = 2.4,
                             [MSFREQ_SERIES_STEPS] = 5,
                             [MSFREQ_SERIES_ESTIMATE] = 3.2,
                             [MSFREQ_SERIES_CURVE] = 1.3,
                             [MSFREQ_SERIES_GUIDE] = 0.6};
    set_colour(&self->page, colour_of(each));
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): every style has a width
    cairo.set_line_width(pen, widths[each->style]);
    cairo.set_line_cap(pen, is_line(each) ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo.set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo.set_dash(pen, ink->dashes, each->style == MSFREQ_SERIES_CURVE ? ink->dash_count : 0, 0);
}

static void take_thin_pen(const chart *self)
{
    take_pen(self, &(series){.style = MSFREQ_SERIES_GUIDE});
}

static void add_segment(const chart *self, double x, double y, double across, double down)
{
    cairo.move_to(self->page.pen, x, y);
    cairo.line_to(self->page.pen, x + across, y + down);
}

/* A dot is the round cap of a line of no length: a tenth of the bytes of a circle. Dots that would
 * land on one another are drawn once, so the file stays small however many there are. */
static void draw_points(const chart *self, const series *each)
{
    /* For each row of the page, a point high. */
    double *last_column = allocated(calloc((size_t)self->height + 1, sizeof *last_column));
    take_thin_pen(self);
    for (size_t i = 0; i < each->length; i++)
        if (!isnan(each->low[i]))
            add_segment(self, page_x(self, each->x[i]), page_y(self, each->low[i]), 0,
                        page_y(self, each->high[i]) - page_y(self, each->low[i]));
    cairo.stroke(self->page.pen);
    take_pen(self, each);
    for (size_t i = 0; i < each->length; i++) {
        const double x = round(4 * page_x(self, each->x[i])) / 4;
        const double y = round(4 * page_y(self, each->y[i])) / 4;
        if (y >= 0 && y <= self->height && fabs(x - last_column[(int)y]) >= 1) {
            last_column[(int)y] = x;
            add_segment(self, x, y, 0, 0);
        }
    }
    cairo.stroke(self->page.pen);
    free(last_column);
}

static void draw_line(const chart *self, const series *each)
{
    double last_x = INFINITY, last_y = INFINITY;
    take_pen(self, each);
    for (size_t i = 0; i < each->length; i++) {
        const double x = page_x(self, each->x[i]), y = page_y(self, each->y[i]);
        if (hypot(x - last_x, y - last_y) > 0.5 || i + 1 == each->length) {
            (i ? cairo.line_to : cairo.move_to)(self->page.pen, x, y);
            last_x = x;
            last_y = y;
        }
    }
    cairo.stroke(self->page.pen);
}

/* The intervals of a curve, as a pale band behind it. */
static void draw_band(const chart *self, const series *each)
{
    cairo_t *pen = self->page.pen;
    bool is_open = false;
    for (size_t i = 0; i < 2 * each->length; i++) {
        const bool is_upper = i < each->length;
        const size_t at = is_upper ? i : 2 * each->length - 1 - i;
        if (isnan(each->low[at]))
            continue;
        (is_open ? cairo.line_to
                 : cairo.move_to)(pen, page_x(self, each->x[at]),
                                  page_y(self, is_upper ? each->high[at] : each->low[at]));
        is_open = true;
    }
    if (!is_open)
        return;
    const unsigned colour = INKS[each->ink % MOST_CURVES].colour;
    cairo.set_source_rgba(pen, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                          (colour & 0xff) / 255.0, 0.2);
    cairo.fill(pen);
}

static void draw_series(const chart *self, const figure *shown)
{
    cairo_t *pen = self->page.pen;
    cairo.save(pen);
    cairo.rectangle(pen, self->left, self->top, self->right - self->left, self->bottom - self->top);
    cairo.clip(pen);
    for (const series *each = shown->at; each < shown->at + shown->count; each++)
        if (each->style == MSFREQ_SERIES_CURVE)
            draw_band(self, each);
    for (int on_top = 0; on_top <= 1; on_top++)
        for (const series *each = shown->at; each < shown->at + shown->count; each++)
            if ((each->style == MSFREQ_SERIES_ESTIMATE) == on_top)
                (is_line(each) ? draw_line : draw_points)(self, each);
    cairo.restore(pen);
}

/* An overlay has one entry for each dataset, with the key of its last series. */
static bool is_in_legend(const figure *shown, const series *each)
{
    return !each->dataset || each + 1 == shown->at + shown->count || each[1].ink != each->ink;
}

/* The legend runs above the frame, from `y`, where it can cover nothing. Returns where it ends. */
static double draw_legend(const chart *self, const figure *shown, double y)
{
    double x = self->left;
    for (const series *each = shown->at; each < shown->at + shown->count; each++) {
        if (!is_in_legend(shown, each))
            continue;
        const double key = is_line(each) ? KEY_WIDTH : 4;
        const line_of_text name = {each->dataset ? each->dataset : each->name, !each->dataset,
                                   LEGEND_SIZE, self->right - self->left - key - 4};
        const double width = key + 4 + text_width(&self->page, name);
        if (x + width > self->right && x > self->left) {
            x = self->left;
            y += LEGEND_ROW;
        }
        take_pen(self, each);
        add_segment(self, is_line(each) ? x : x + 2, y - 2.8, is_line(each) ? key : 0, 0);
        cairo.stroke(self->page.pen);
        set_colour(&self->page, 0);
        draw_text(&self->page, name, x + key + 4, y, 0);
        x += width + 10;
    }
    return y + 7;
}

/* Centres the user's own text, which may hold any bytes. */
static void draw_typed(const chart *self, const char *typed, double size, double room, double x,
                       double y)
{
    char *text = visible_text(typed, strlen(typed));
    draw_text(&self->page, (line_of_text){text, false, size, room}, x, y, 0.5);
    free(text);
}

/* The axis of the data's own values, which the library names in one of two ways, is named after
 * their column. */
static void draw_label(const chart *self, const figure *shown, const char *which, const char *typed,
                       double room, double x, double y)
{
    const char *usual = msfreq_view_text(shown->first_view, which);
    if (!typed && *shown->column &&
        (strcmp(usual, "degree, j") == 0 || strcmp(usual, "value, x") == 0))
        typed = shown->column;
    if (typed)
        draw_typed(self, typed, LABEL_SIZE, room, x, y);
    else
        draw_text(&self->page, (line_of_text){usual, true, LABEL_SIZE, room}, x, y, 0.5);
}

static line_of_text tick_label(const tick *at)
{
    return (line_of_text){at->label, true, TICK_SIZE, INFINITY};
}

static void draw_frame(const chart *self, const figure *shown)
{
    const canvas *page = &self->page;
    const double width = self->right - self->left, height = self->bottom - self->top;
    take_thin_pen(self);
    cairo.rectangle(page->pen, self->left, self->top, width, height);
    for (const tick *at = self->x.ticks; at < self->x.ticks + self->x.tick_count; at++)
        add_segment(self, self->left + width * at->place, self->bottom, 0, at->label[0] ? 4 : 2);
    for (const tick *at = self->y.ticks; at < self->y.ticks + self->y.tick_count; at++)
        add_segment(self, self->left, self->bottom - height * at->place, at->label[0] ? -4 : -2, 0);
    cairo.stroke(page->pen);

    for (const tick *at = self->x.ticks; at < self->x.ticks + self->x.tick_count; at++)
        draw_text(page, tick_label(at), self->left + width * at->place, self->bottom + 16, 0.5);
    for (const tick *at = self->y.ticks; at < self->y.ticks + self->y.tick_count; at++)
        draw_text(page, tick_label(at), self->left - 6, self->bottom - height * at->place + 3, 1);
    draw_label(self, shown, "x_label", shown->layout.x_label, width + 2 * MARGIN,
               self->left + width / 2, self->height - MARGIN);
    cairo.translate(page->pen, MARGIN + 7, self->top + height / 2);
    cairo.rotate(page->pen, -M_PI / 2);
    draw_label(self, shown, "y_label", shown->layout.y_label, height + 4 * MARGIN, 0, 0);
}

void draw_figure(const figure *shown, picture_format format, FILE *stream)
{
    const figure_layout *layout = &shown->layout;
    chart self = {.width = layout->width > 0 ? layout->width : WIDTH,
                  .height = layout->height > 0 ? layout->height : HEIGHT};
    self.page = open_canvas(format, self.width, self.height, stream);
    choose_ranges(shown, &self);
    double widest = 0;
    for (const tick *at = self.y.ticks; at < self.y.ticks + self.y.tick_count; at++)
        widest = fmax(widest, text_width(&self.page, tick_label(at)));
    self.left = MARGIN + 21 + widest;
    self.right = self.width - MARGIN - 6;
    self.bottom = self.height - MARGIN - 31;
    if (layout->title) {
        set_colour(&self.page, 0);
        draw_typed(&self, layout->title, TITLE_SIZE, self.right - self.left + 2 * MARGIN,
                   (self.left + self.right) / 2, MARGIN + 8);
    }
    self.top = draw_legend(&self, shown, MARGIN + 6 + (layout->title ? TITLE_SIZE + 7 : 0));
    if (self.bottom - self.top < LEAST_FRAME)
        die(EXIT_BAD_USAGE, "the legend leaves no room for the plot; give a larger --size");
    draw_series(&self, shown);
    draw_frame(&self, shown);
    close_canvas(&self.page);
}
