/* An analysis as one HTML page that needs no other file. */
#ifndef REPORT_H
#define REPORT_H

#include "fit/fit_options.h"

void write_report(const fit_options *options, const msfreq_analysis *analysis);

#endif
