#include "plot/draw.h"

#include "plot/axis.h"
#include "plot/canvas.h"

#include <math.h>

/* In points: five inches by four. */
enum {
    WIDTH = 360,
    HEIGHT = 288,
    MARGIN = 8
};
static const double TICK_SIZE = 9, LABEL_SIZE = 10, LEGEND_SIZE = 8, LEGEND_ROW = 12,
                    KEY_WIDTH = 22;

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
    double left, right, top, bottom;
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
    return each->style == CURVE || each->style == GUIDE;
}

static void choose_ranges(const figure *shown, chart *self)
{
    bool has_points = false;
    self->x = empty_axis(!shown->linear_x);
    self->y = empty_axis(!shown->linear_y);
    for (const series *each = shown->at; each < shown->at + shown->count; each++)
        has_points |= !is_line(each) && each->length > 1;
    for (const series *each = shown->at; each < shown->at + shown->count; each++) {
        for (size_t i = 0; i < each->length && !(has_points && is_line(each)); i++) {
            const double y = each->points[i].y;
            include_value(&self->x, each->points[i].x);
            include_value(&self->y,
                          shown->y_limit > 0 ? fmin(fmax(y, -shown->y_limit), shown->y_limit) : y);
        }
    }
    finish_axis(&self->x);
    finish_axis(&self->y);
}

static void take_pen(const chart *self, const series *each)
{
    cairo_t *pen = self->page.pen;
    const struct ink *ink = &INKS[each->ink % MOST_CURVES];
    const double widths[] = {[RAW_POINTS] = 2.4,
                             [BROAD_POINTS] = 5,
                             [BINNED_POINTS] = 3.2,
                             [CURVE] = 1.3,
                             [GUIDE] = 0.6};
    set_colour(&self->page, each->style == CURVE          ? ink->colour
                            : each->style < BINNED_POINTS ? 0xaaaaaa
                                                          : 0);
    cairo.set_line_width(pen, widths[each->style]);
    cairo.set_line_cap(pen, is_line(each) ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo.set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    cairo.set_dash(pen, ink->dashes, each->style == CURVE ? ink->dash_count : 0, 0);
}

static void take_thin_pen(const chart *self)
{
    take_pen(self, &(series){.style = GUIDE});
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
    double last_column[HEIGHT + 1] = {0}; /* for each row of the page, a point high */
    take_thin_pen(self);
    for (const point *at = each->points; at < each->points + each->length; at++)
        if (at->low != at->high)
            add_segment(self, page_x(self, at->x), page_y(self, at->low), 0,
                        page_y(self, at->high) - page_y(self, at->low));
    cairo.stroke(self->page.pen);
    take_pen(self, each);
    for (const point *at = each->points; at < each->points + each->length; at++) {
        const double x = round(4 * page_x(self, at->x)) / 4, y = round(4 * page_y(self, at->y)) / 4;
        if (y >= 0 && y <= HEIGHT && fabs(x - last_column[(int)y]) >= 1) {
            last_column[(int)y] = x;
            add_segment(self, x, y, 0, 0);
        }
    }
    cairo.stroke(self->page.pen);
}

static void draw_line(const chart *self, const series *each)
{
    double last_x = INFINITY, last_y = INFINITY;
    take_pen(self, each);
    for (size_t i = 0; i < each->length; i++) {
        const double x = page_x(self, each->points[i].x), y = page_y(self, each->points[i].y);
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
        const point *at = &each->points[is_upper ? i : 2 * each->length - 1 - i];
        if (at->low == at->high)
            continue;
        (is_open ? cairo.line_to : cairo.move_to)(pen, page_x(self, at->x),
                                                  page_y(self, is_upper ? at->high : at->low));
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
        if (each->style == CURVE)
            draw_band(self, each);
    for (int on_top = 0; on_top <= 1; on_top++)
        for (const series *each = shown->at; each < shown->at + shown->count; each++)
            if ((each->style == BINNED_POINTS) == on_top)
                (is_line(each) ? draw_line : draw_points)(self, each);
    cairo.restore(pen);
}

/* The legend runs above the frame, where it can cover nothing. Returns where it ends. */
static double draw_legend(const chart *self, const figure *shown)
{
    double x = self->left, y = MARGIN + 6;
    for (const series *each = shown->at; each < shown->at + shown->count; each++) {
        const double key = is_line(each) ? KEY_WIDTH : 4;
        const double width = key + 4 + text_width(&self->page, each->name, LEGEND_SIZE);
        if (x + width > self->right && x > self->left) {
            x = self->left;
            y += LEGEND_ROW;
        }
        take_pen(self, each);
        add_segment(self, is_line(each) ? x : x + 2, y - 2.8, is_line(each) ? key : 0, 0);
        cairo.stroke(self->page.pen);
        set_colour(&self->page, 0);
        draw_text(&self->page, each->name, LEGEND_SIZE, x + key + 4, y, 0);
        x += width + 10;
    }
    return y + 7;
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
        draw_text(page, at->label, TICK_SIZE, self->left + width * at->place, self->bottom + 16,
                  0.5);
    for (const tick *at = self->y.ticks; at < self->y.ticks + self->y.tick_count; at++)
        draw_text(page, at->label, TICK_SIZE, self->left - 6, self->bottom - height * at->place + 3,
                  1);
    draw_text(page, shown->x_label, LABEL_SIZE, self->left + width / 2, HEIGHT - MARGIN, 0.5);
    cairo.translate(page->pen, MARGIN + 7, self->top + height / 2);
    cairo.rotate(page->pen, -M_PI / 2);
    draw_text(page, shown->y_label, LABEL_SIZE, 0, 0, 0.5);
}

void draw_figure(const figure *shown, picture_format format, FILE *stream)
{
    chart self = {.page = open_canvas(format, WIDTH, HEIGHT, stream)};
    choose_ranges(shown, &self);
    double widest = 0;
    for (const tick *at = self.y.ticks; at < self.y.ticks + self.y.tick_count; at++)
        widest = fmax(widest, text_width(&self.page, at->label, TICK_SIZE));
    self.left = MARGIN + 21 + widest;
    self.right = WIDTH - MARGIN - 6;
    self.bottom = HEIGHT - MARGIN - 31;
    self.top = draw_legend(&self, shown);
    draw_series(&self, shown);
    draw_frame(&self, shown);
    close_canvas(&self.page);
}
