/* An analysis as one HTML page that needs no other file. */
#ifndef REPORT_H
#define REPORT_H

#include "fit/analysis.h"

void write_report(const analysis *self, const char *path);

#endif
