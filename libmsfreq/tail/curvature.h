/* Whether a tail is too straight, on log-log axes, to be that of a log-normal. */
#ifndef MSF_CURVATURE_H
#define MSF_CURVATURE_H

#include "tail/double_bootstrap.h"

/* The p-value of a log-normal, from the items above a point of the curve. */
double msf_log_normal_worse_p(const msf_hill_curve *curve, const msf_hill_point *point);

#endif
