/* From the options of msfreq simulate to a simulator that is ready to run. */
#ifndef PROCESS_SETUP_H
#define PROCESS_SETUP_H

#include "growth/simulate_options.h"

/* Exits if the options make no process. The caller frees the simulator. */
msfreq_simulator *open_simulator(const simulate_options *options);

#endif
