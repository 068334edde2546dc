/* A pair of keys as one key, so that a counter can find the distinct links. */
#ifndef MSF_PAIRS_H
#define MSF_PAIRS_H

#include "input/scanner.h"

/* Unless `ordered`, the two orders give the same pair. A long pair lasts until `room` is next
 * used. Returns false if memory runs out. */
bool msf_join_pair(msf_key from, msf_key to, bool ordered, msf_buffer *room, msf_key *pair);

/* Long keys point into the pair's text. */
void msf_split_pair(msf_key pair, msf_key *from, msf_key *to);

#endif
