/* The label of a class as people type it: 1-4, "5 to 9", [10, 25), "under 5" or 500+. */
#ifndef MSF_CLASS_LABEL_H
#define MSF_CLASS_LABEL_H

#include "input/parse/number.h"

/* Sets the edges, or returns false if the text is no such label.
 *
 * | Label    | `lower`                      | `upper`  |
 * | 5        | 5                            | NaN      |
 * | 5+       | 5                            | infinity |
 * | over 5   | the next double above 5      | infinity |
 * | under 5  | -1, so that it is left out   | -1       | */
bool msf_parse_class_label(msf_slice text, const msf_number_style *style, double *lower,
                           double *upper);

#endif
