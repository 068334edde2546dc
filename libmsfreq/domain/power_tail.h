/* The closed form for a power law of whole numbers. */
#ifndef MSF_POWER_TAIL_H
#define MSF_POWER_TAIL_H

#include "domain/domain.h"

extern const msf_power_tails msf_whole_power_tails;

#endif
