/* Decompressing gzip members, with their checksums verified. ISA-L does it two to three times as
 * fast as zlib, which stands in for it where it is not installed. */
#ifndef MSF_GZIP_H
#define MSF_GZIP_H

#include "base/error.h"

typedef struct msf_gzip msf_gzip;

/* Bytes to take from, or room to write to. */
typedef struct msf_window {
    char *next;
    size_t length; /* below 2^32 */
} msf_window;

/* NULL if memory has run out. */
msf_gzip *msf_gzip_new(void);

/* Decompresses what it can, and moves both windows on. It stops at the end of a member, and then
 * sets `has_ended`; the next call starts another. */
msfreq_status msf_gzip_inflate(msf_gzip *gzip, msf_window *input, msf_window *output,
                               bool *has_ended, msfreq_error *error);

void msf_gzip_free(msf_gzip *gzip);

#endif
