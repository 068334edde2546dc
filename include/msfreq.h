/* libmsfreq: frequency analysis of heavy-tailed data. This is the one header to include; each
 * header below documents one handle, and msfreq(3) gives the rules that they share. */
#ifndef MSFREQ_H
#define MSFREQ_H

#include "msfreq/analyser.h"
#include "msfreq/analysis.h"
#include "msfreq/attachment.h"
#include "msfreq/binner.h"
#include "msfreq/bins.h"
#include "msfreq/bootstrap.h"
#include "msfreq/comparison.h"
#include "msfreq/counter.h"
#include "msfreq/dataset.h"
#include "msfreq/error.h"
#include "msfreq/events.h"
#include "msfreq/fit.h"
#include "msfreq/fitter.h"
#include "msfreq/kernel.h"
#include "msfreq/library.h"
#include "msfreq/market.h"
#include "msfreq/model.h"
#include "msfreq/reader.h"
#include "msfreq/scan.h"
#include "msfreq/simulator.h"
#include "msfreq/tail.h"
#include "msfreq/theory.h"
#include "msfreq/view.h"
#include "msfreq/worlds.h"

#endif
