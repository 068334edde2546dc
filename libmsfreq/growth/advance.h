/* Advancing a simulator in batches. */
#ifndef MSF_ADVANCE_H
#define MSF_ADVANCE_H

#include "growth/simulator.h"

/* Takes `steps` steps on the way to step number `goal`, and gives their links to `sink` too. */
msfreq_status msf_simulator_advance(msfreq_simulator *simulator, uint64_t steps, uint64_t goal,
                                    msf_link_sink sink, msfreq_error *error);

#endif
