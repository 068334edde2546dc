/* msfreq simulate market. */
#ifndef MARKET_REPORT_H
#define MARKET_REPORT_H

#include "growth/simulate_options.h"

/* Runs the worlds with feedback and as many without, and prints how they turned out. */
void report_market(const simulate_options *options);

#endif
