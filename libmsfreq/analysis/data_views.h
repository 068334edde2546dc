/* Views of a dataset, to which a job may add its models. */
#ifndef MSF_DATA_VIEWS_H
#define MSF_DATA_VIEWS_H

#include "analysis/view.h"
#include "data/bins.h"

enum {
    MSF_CURVE_POINTS = 160
};

#define MSF_COUNTS_CAPTION "How many items have each size."
#define MSF_CCDF_CAPTION "The share of items at or above each size."
#define MSF_ATTACHMENT_CAPTION "The attachment rule that the data imply."
#define MSF_RANK_CAPTION "The size of each item against its rank, the largest first."

/* Each sets the labels and adds the data. A NULL binner is the default one. */
msfreq_status msf_view_counts(msfreq_view *view, msf_table table, const msfreq_binner *binner,
                              msfreq_error *error);
msfreq_status msf_view_attachment(msfreq_view *view, msf_table table, const msfreq_binner *binner,
                                  msfreq_error *error);
void msf_view_ccdf(msfreq_view *view, msf_table table);
void msf_view_rank(msfreq_view *view, msf_table table);

/* Makes the x axis that of the data's values, in their own units. */
void msf_view_values_across(msfreq_view *view, const msf_kind *kind);

/* Values evenly spaced on a logarithmic axis, which are whole unless `real`. */
typedef struct msf_curve_grid {
    size_t length;
    double values[MSF_CURVE_POINTS];
} msf_curve_grid;

msf_curve_grid msf_grid_between(bool real, double first, double last);

/* Adds `scale` times a model's `quantity`, from its xmin to `last`, as the view's last series. */
msfreq_status msf_view_add_model(msfreq_view *view, const msfreq_model *model,
                                 msfreq_quantity quantity, double scale, double last,
                                 msfreq_error *error);

#endif
