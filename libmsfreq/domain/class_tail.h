/* The quick fit of a power law to classes of real values. */
#ifndef MSF_CLASS_TAIL_H
#define MSF_CLASS_TAIL_H

#include "domain/domain.h"

extern const msf_power_tails msf_class_power_tails;

#endif
